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

    /// Visits at least the points in `area`.
    #[inline]
    fn candidates(&self, area: Aabb, mut visit: impl FnMut(usize, Vec2)) {
        let mut visit_all =
            |points: &[(Vec2, u32)]| points.iter().for_each(|&(at, it)| visit(it as usize, at));
        if self.starts.is_empty() {
            return visit_all(&self.points);
        }
        let (first, last) = (self.cell(area.min), self.cell(area.max));
        for row in first.y..last.y + 1 {
            let start_of = |column| self.starts[(row * self.cells.x + column) as usize] as usize;
            visit_all(&self.points[start_of(first.x)..start_of(last.x + 1)]);
        }
    }

    /// Visits the points within `radius` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize)) {
        self.candidates(Aabb::around(centre, radius), |index, at| {
            if at.distance_squared(centre) <= radius * radius {
                visit(index);
            }
        });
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
            self.candidates(
                Aabb::spanning(ray.at(start), ray.at(end)).inflated(reach),
                |index, at| {
                    let Vec2 { x: along, y: aside } = ray.locate(at);
                    if (aside.abs() <= reach)
                        & (along >= start - reach)
                        & (along <= nearest + reach)
                        && let Some(distance) = distance_to(index).filter(|it| *it <= nearest)
                    {
                        (nearest, found) = (distance, Some(index));
                    }
                },
            );
            if nearest <= end {
                break;
            }
            start = end;
        }
        found.map(|index| (index, nearest))
    }
}
