use std::sync::Arc;

use glam::IVec2;

/// A kind of cell that a file spells with one character.
pub trait Symbol: Copy + Default + Eq + 'static {
    const ALL: &[Self];

    fn symbol(self) -> char;
    fn name(self) -> &'static str;
}

/// Cells along the side of a patch.
const SIDE: i32 = 32;

/// One layer of a board, in square patches. Clones share the patches that neither has changed,
/// which keeps an undo step in proportion to its edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: IVec2,
    /// Row after row. Where a patch overhangs the board, it holds the default.
    patches: Arc<[Arc<[T; (SIDE * SIDE) as usize]>]>,
}

impl<T: Copy + Default + Eq> Grid<T> {
    /// A grid of at least one cell, filled by `cell_at` row after row.
    pub fn from_fn(size: IVec2, mut cell_at: impl FnMut(IVec2) -> T) -> Self {
        let mut grid = Self::blank(size);
        grid.cells().for_each(|cell| grid.set(cell, cell_at(cell)));
        grid
    }

    pub fn blank(size: IVec2) -> Self {
        let (size, patch) = (size.max(IVec2::ONE), Arc::new([T::default(); _]));
        let count = ((size + SIDE - 1) / SIDE).element_product();
        Self { size, patches: vec![patch; count as usize].into() }
    }

    /// Whether every cell holds the default.
    pub fn is_blank(&self) -> bool {
        self.patches.chunk_by(Arc::ptr_eq).all(|alike| *alike[0] == [T::default(); _])
    }

    /// With a new size, and what it holds moved by `shift`.
    pub fn resized(&self, size: IVec2, shift: IVec2) -> Self {
        Self::from_fn(size, |cell| self.get(cell - shift).unwrap_or_default())
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Row after row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// A cell's patch, and its place there.
    #[inline]
    fn locate(&self, cell: IVec2) -> Option<(usize, usize)> {
        let [x, y, width, height] =
            [cell.x, cell.y, self.size.x, self.size.y].map(i32::cast_unsigned);
        let side = SIDE as u32;
        (x < width && y < height).then(|| {
            (
                (y / side * width.div_ceil(side) + x / side) as usize,
                (y % side * side + x % side) as usize,
            )
        })
    }

    /// `None` off the board.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<T> {
        self.locate(cell).map(|(patch, place)| self.patches[patch][place])
    }

    /// Does nothing off the board.
    #[inline]
    pub fn set(&mut self, cell: IVec2, value: T) {
        if let Some((patch, place)) = self.locate(cell)
            && self.patches[patch][place] != value
        {
            Arc::make_mut(&mut Arc::make_mut(&mut self.patches)[patch])[place] = value;
        }
    }
}

impl<T: Symbol> Grid<T> {
    /// The grid as a file shows it, a string a row.
    pub fn spelt(&self) -> Vec<String> {
        let symbol = |x, y| self.get(IVec2::new(x, y)).unwrap_or_default().symbol();
        (0..self.size.y).map(|y| (0..self.size.x).map(|x| symbol(x, y)).collect()).collect()
    }
}
