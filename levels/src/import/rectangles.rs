use glam::IVec2;

/// The tiles that any of a number of rectangles covers.
///
/// A few bytes of a file can name the whole board, a million times over. Marking only the corners
/// and summing once makes the cost that of the file plus the board, not their product.
pub struct Rectangles {
    size: IVec2,
    corners: Vec<i32>,
}

impl Rectangles {
    pub fn new(size: IVec2) -> Self {
        Self { size, corners: vec![0; ((size.x + 1) * (size.y + 1)) as usize] }
    }

    /// Covers `start` up to but not including `end`, as far as that is on the board.
    pub fn add(&mut self, start: IVec2, end: IVec2) {
        let [start, end] = [start, end].map(|corner| corner.clamp(IVec2::ZERO, self.size));
        for (x, y, step) in
            [(start.x, start.y, 1), (end.x, start.y, -1), (start.x, end.y, -1), (end.x, end.y, 1)]
        {
            self.corners[(y * (self.size.x + 1) + x) as usize] += step;
        }
    }

    /// Answers whether a tile on the board is covered.
    pub fn into_cover(mut self) -> impl Fn(IVec2) -> bool {
        let stride = self.size.x as usize + 1;
        for row in self.corners.chunks_mut(stride) {
            (1..stride).for_each(|x| row[x] += row[x - 1]);
        }
        (stride..self.corners.len()).for_each(|at| self.corners[at] += self.corners[at - stride]);
        move |cell| self.corners[cell.y as usize * stride + cell.x as usize] > 0
    }
}
