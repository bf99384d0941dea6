use glam::{IVec2, Vec2};

use super::{Aabb, Ray};

/// Finds moving things by their centres, and is rebuilt whenever they move.
///
/// There are about as many cells as points, so a rebuild costs the same on any board. Points are
/// stored cell after cell, which makes each row of a query one slice.
#[derive(Clone, Debug, Default)]
pub struct PointGrid {
    cells: IVec2,
    cells_per_tile: f32,
    /// Where each cell's points start in `points`, and then their total.
    starts: Vec<u32>,
    points: Vec<(Vec2, u32)>,
}

impl PointGrid {
    /// Up to this many points share one cell: looking at them all is quicker than sorting them.
    const FEW: usize = 16;

    /// Each point comes with the index by which queries report it.
    pub fn rebuild(&mut self, board: Vec2, points: impl Iterator<Item = (usize, Vec2)> + Clone) {
        self.points.clear();
        self.points.extend(points.clone().map(|(index, at)| (at, index as u32)));
        self.starts.clear();
        if self.points.len() <= Self::FEW {
            return;
        }
        self.cells_per_tile = (self.points.len() as f32 / board.element_product()).sqrt().min(0.5);
        self.cells = (board * self.cells_per_tile).as_ivec2() + 1;
        self.starts.resize(self.cells.element_product() as usize + 2, 0);
        // A counting sort. Counts sit two places up and cursors one, so that the cursors end as starts.
        for (_, at) in points.clone() {
            let cell = self.cell_index(at);
            self.starts[cell + 2] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        for (index, at) in points {
            let cursor = self.cell_index(at) + 1;
            self.points[self.starts[cursor] as usize] = (at, index as u32);
            self.starts[cursor] += 1;
        }
    }

    #[inline]
    fn cell(&self, at: Vec2) -> IVec2 {
        (at * self.cells_per_tile).as_ivec2().clamp(IVec2::ZERO, self.cells - 1)
    }

    #[inline]
    fn cell_index(&self, at: Vec2) -> usize {
        let cell = self.cell(at);
        (cell.y * self.cells.x + cell.x) as usize
    }

    /// Visits the points that are `wanted`, all of which must lie in `area`.
    #[inline]
    fn candidates(&self, area: Aabb, wanted: impl Fn(Vec2) -> bool, mut visit: impl FnMut(usize)) {
        let (first, last) = if self.starts.is_empty() {
            Default::default()
        } else {
            (self.cell(area.min), self.cell(area.max))
        };
        for row in first.y..last.y + 1 {
            let start_of = |column| {
                self.starts.get((row * self.cells.x + column) as usize).map(|it| *it as usize)
            };
            let row =
                start_of(first.x).unwrap_or(0)..start_of(last.x + 1).unwrap_or(self.points.len());
            // Whether a point is wanted is a coin toss, so the answers are gathered before anything branches on them.
            for points in self.points[row].chunks(32) {
                let mut bits = points
                    .iter()
                    .rev()
                    .fold(0u32, |bits, (at, _)| bits << 1 | u32::from(wanted(*at)));
                while bits != 0 {
                    visit(points[bits.trailing_zeros() as usize].1 as usize);
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Visits the points within `radius` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, radius: f32, visit: impl FnMut(usize)) {
        let is_near = |at: Vec2| at.distance_squared(centre) <= radius * radius;
        self.candidates(Aabb::around(centre, radius), is_near, visit);
    }

    /// The first thing that a ray meets within `length`. Things extend at most `reach` from their
    /// points, and `distance_to` says where the ray meets one, if it does.
    #[inline]
    pub fn first_along(
        &self,
        ray: &Ray,
        length: f32,
        reach: f32,
        mut distance_to: impl FnMut(usize) -> Option<f32>,
    ) -> Option<(usize, f32)> {
        let stride = if self.starts.is_empty() { length } else { 2.0 / self.cells_per_tile };
        let (mut start, mut nearest, mut found) = (0.0, length, None);
        while !self.points.is_empty() {
            let end = length.min(start + stride);
            let furthest = nearest + reach;
            let is_beside = |at| {
                let Vec2 { x: along, y: aside } = ray.locate(at);
                (aside.abs() <= reach) & (along >= start - reach) & (along <= furthest)
            };
            let area = Aabb::spanning(ray.at(start), ray.at(end)).inflated(reach);
            self.candidates(area, is_beside, |index| {
                if let Some(distance) = distance_to(index).filter(|it| *it <= nearest) {
                    (nearest, found) = (distance, Some(index));
                }
            });
            if nearest <= end {
                break;
            }
            start = end;
        }
        found.map(|index| (index, nearest))
    }
}
