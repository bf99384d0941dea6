//! Ground to the pixel, as runs down each column. That is the shape of every question that a tank, a
//! shell or the picture asks, and it keeps a map as small in memory as it is in its file.

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Soil {
    #[default]
    Air,
    Earth,
    /// No shell harms it.
    Rock,
    /// Earth on the rim of a crater. Only a match makes it.
    Scorched,
    /// Earth that a shell built. Only a match makes it.
    Heaped,
}

/// It starts where the one above it ends, and differs from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    end: u16,
    soil: Soil,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column(Arc<[Run]>);

/// Clones share the columns that neither has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    height: i32,
    columns: Arc<[Column]>,
}

impl Column {
    /// From lengths, top down.
    pub(super) fn of(lengths: impl IntoIterator<Item = (i32, Soil)>) -> Self {
        let (mut runs, mut end) = (Vec::<Run>::new(), 0);
        for (length, soil) in lengths.into_iter().filter(|(length, _)| *length > 0) {
            end += length as u16;
            runs.pop_if(|last| last.soil == soil);
            runs.push(Run { end, soil });
        }
        Self(runs.into())
    }

    /// Top down.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (Range<i32>, Soil)> + Clone {
        self.0.iter().scan(0, |start, run| {
            Some((std::mem::replace(start, run.end.into())..run.end.into(), run.soil))
        })
    }

    /// Those that are not air.
    #[inline]
    pub fn ground(&self) -> impl Iterator<Item = (Range<i32>, Soil)> + Clone {
        self.runs().filter(|(_, soil)| *soil != Soil::Air)
    }
}

impl Terrain {
    /// Every column is `height` high.
    pub(super) fn of(height: i32, columns: impl IntoIterator<Item = Column>) -> Self {
        Self { height, columns: columns.into_iter().collect() }
    }

    pub fn empty(size: IVec2) -> Self {
        let size = size.max(IVec2::ONE);
        Self::of(size.y, vec![Column::of([(size.y, Soil::Air)]); size.x as usize])
    }

    pub fn from_fn(size: IVec2, soil_at: impl Fn(IVec2) -> Soil) -> Self {
        Self::of(
            size.y,
            (0..size.x).map(|x| Column::of((0..size.y).map(|y| (1, soil_at(IVec2::new(x, y)))))),
        )
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.columns.len() as i32, self.height)
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    #[inline]
    pub fn column(&self, x: i32) -> Option<&Column> {
        self.columns.get(usize::try_from(x).ok()?)
    }

    /// `None` off the map.
    pub fn get(&self, at: IVec2) -> Option<Soil> {
        let runs = &self.column(at.x).filter(|_| at.y >= 0)?.0;
        runs.get(runs.partition_point(|run| i32::from(run.end) <= at.y)).map(|run| run.soil)
    }

    /// The first pixel of ground in column `x`, from `y` down.
    #[inline]
    pub fn surface(&self, x: i32, y: i32) -> Option<i32> {
        self.column(x)?.ground().find(|(span, _)| span.end > y).map(|(span, _)| span.start.max(y))
    }

    /// Changes whatever part of a span is on the map.
    pub fn change(&mut self, x: i32, span: Range<i32>, change: impl Fn(Soil) -> Soil) {
        let Some(old) = self.column(x).filter(|_| !span.is_empty()) else { return };
        let new = Column::of(old.runs().flat_map(|(run, soil)| {
            let [from, to] = [span.start, span.end].map(|it| it.clamp(run.start, run.end));
            [(from - run.start, soil), (to - from, change(soil)), (run.end - to, soil)]
        }));
        if new != *old {
            Arc::make_mut(&mut self.columns)[x as usize] = new;
        }
    }

    /// The runs of one soil that are joined to a pixel by their sides, each with its column.
    pub fn joined(&self, start: IVec2) -> Vec<(i32, Range<i32>)> {
        let (soil, mut found) = (self.get(start), std::collections::BTreeMap::new());
        let mut open = vec![(start.x, start.y..start.y + 1)];
        while let Some((x, beside)) = open.pop() {
            for (run, its) in self.column(x).into_iter().flat_map(Column::runs) {
                let touches = run.start < beside.end && beside.start < run.end;
                if touches && Some(its) == soil && found.insert((x, run.start), run.end).is_none() {
                    open.extend([(x - 1, run.clone()), (x + 1, run)]);
                }
            }
        }
        found.into_iter().map(|((x, start), end)| (x, start..end)).collect()
    }

    /// With its right half made the image of its left.
    pub fn mirrored(&self) -> Self {
        let last = self.columns.len() - 1;
        Self::of(self.height, (0..=last).map(|x| self.columns[x.min(last - x)].clone()))
    }

    /// Its bottom left corner stays where it is.
    pub fn resized(&self, size: IVec2) -> Self {
        let rise = size.y - self.height;
        let shifted = |column: &Column| {
            let runs = column
                .runs()
                .map(|(span, soil)| ((span.end + rise).max(0) - (span.start + rise).max(0), soil));
            Column::of(std::iter::once((rise, Soil::Air)).chain(runs))
        };
        let air = std::iter::repeat(Column::of([(size.y, Soil::Air)]));
        Self::of(size.y, self.columns.iter().map(shifted).chain(air).take(size.x as usize))
    }
}
