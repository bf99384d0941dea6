use std::sync::Arc;

use glam::IVec2;

/// A kind of cell that a file spells with one character.
pub trait Symbol: Copy + Default + Eq + 'static {
    const ALL: &[Self];

    fn symbol(self) -> char;
    fn name(self) -> &'static str;
}

/// One layer of a board. Clones share the rows that neither of them has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T: Symbol> {
    rows: Vec<Arc<[T]>>,
}

impl<T: Symbol> Grid<T> {
    /// A grid of at least one cell, filled by `cell_at`.
    pub fn from_fn(size: IVec2, mut cell_at: impl FnMut(IVec2) -> T) -> Self {
        let size = size.max(IVec2::ONE);
        let row = |y| (0..size.x).map(|x| cell_at(IVec2::new(x, y))).collect();
        Self { rows: (0..size.y).map(row).collect() }
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// `None` off the board.
    pub fn get(&self, cell: IVec2) -> Option<T> {
        self.rows.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    /// Does nothing off the board.
    pub fn set(&mut self, cell: IVec2, value: T) {
        if self.get(cell).is_some_and(|old| old != value) {
            Arc::make_mut(&mut self.rows[cell.y as usize])[cell.x as usize] = value;
        }
    }

    /// The grid as a file shows it, a string a row.
    pub fn spelt(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }
}
