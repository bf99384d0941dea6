use std::collections::BTreeSet;

use bankshot_levels::ItemId;
use bankshot_runtime::geometry::{Aabb, sat};
use glam::IVec2;

use super::motion::{Motion, tidy};
use super::{Editable, Handling, Lattice, Placed as _, Symmetry, figures};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub items: BTreeSet<ItemId>,
    /// Row after row.
    cells: Vec<IVec2>,
}

impl Selection {
    pub fn of(items: impl IntoIterator<Item = ItemId>) -> Self {
        Self { items: items.into_iter().collect(), cells: Vec::new() }
    }

    pub fn with_cells(mut self, cells: impl IntoIterator<Item = IVec2>) -> Self {
        self.cells.extend(cells);
        self.cells.sort_by_key(|cell| (cell.y, cell.x));
        self.cells.dedup();
        self
    }

    /// The pieces that a box touches, the areas that it holds whole, and its cells that are not empty.
    pub fn within<C: Editable>(level: &C, area: Aabb) -> Self {
        let is_caught = |piece: &C::Piece| match piece.handling() {
            Handling::Spread => piece.shape().corners().iter().all(|it| area.contains(*it)),
            _ => sat::test(&piece.shape(), &area.into()).separation().depth > 0.0,
        };
        let board = level.area();
        let [first, last] =
            [area.min, area.max].map(|it| Lattice::CELLS.cell(it.clamp(board.min, board.max)));
        let cells = level.cell(IVec2::ZERO).into_iter().flat_map(|_| figures::block(first, last));
        Self::of(level.items().filter(|(_, it)| is_caught(it)).map(|(id, _)| id))
            .with_cells(cells.filter(|at| area.overlaps(board) && content(level, *at).is_some()))
    }

    pub fn everything<C: Editable>(level: &C) -> Self {
        Self {
            items: level.items().map(|(id, _)| id).collect(),
            ..Self::within(level, level.area())
        }
    }

    /// Everything in the level that is of a kind that this holds.
    pub fn alike<C: Editable>(&self, level: &C) -> Self {
        let kinds: BTreeSet<_> = self.pieces(level).map(|(_, it)| it.kind()).collect();
        let mut contents = Vec::new();
        for cell in self.cells.iter().map(|at| level.cell(*at)) {
            contents.extend(Some(cell).filter(|it| !contents.contains(it)));
        }
        let cells = Self::everything(level)
            .cells
            .into_iter()
            .filter(|at| contents.contains(&level.cell(*at)));
        Self::of(level.items().filter(|(_, it)| kinds.contains(&it.kind())).map(|(id, _)| id))
            .with_cells(cells)
    }

    pub fn joined(mut self, other: &Self) -> Self {
        self.items.extend(&other.items);
        self.with_cells(other.cells.iter().copied())
    }

    /// With `other` added, or taken out if all of it is in already.
    pub fn toggled(mut self, other: &Self) -> Self {
        if !other.items.is_subset(&self.items) || !other.cells.iter().all(|it| self.has_cell(*it)) {
            return self.joined(other);
        }
        self.items.retain(|it| !other.items.contains(it));
        self.cells.retain(|it| !other.has_cell(*it));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.cells.is_empty()
    }

    pub fn first(&self) -> Option<ItemId> {
        self.items.first().copied()
    }

    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }

    pub fn has_cell(&self, cell: IVec2) -> bool {
        self.cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
    }

    pub fn pieces<'a, C: Editable>(
        &self,
        level: &'a C,
    ) -> impl Iterator<Item = (ItemId, &'a C::Piece)> {
        level.items().filter(|(id, _)| self.items.contains(id))
    }

    /// Its one piece, if it is no more than that.
    pub fn lone<'a, C: Editable>(&self, level: &'a C) -> Option<(ItemId, &'a C::Piece)> {
        self.pieces(level).next().filter(|_| self.items.len() == 1 && self.cells.is_empty())
    }

    /// Round the middles of all that it holds.
    pub fn span<C: Editable>(&self, level: &C) -> Option<Aabb> {
        let cells = self.cells.iter().map(|cell| Lattice::CELLS.middle(*cell));
        let middles = self.pieces(level).map(|(_, it)| it.pose().centre).chain(cells);
        middles.map(|at| Aabb::around(at, 0.0)).reduce(Aabb::union)
    }

    /// A flip or a quarter turn about its middle, shifted so that cells land on cells.
    pub(super) fn on_the_grid<C: Editable>(&self, level: &C, motion: Motion) -> Motion {
        let Some(span) = self.span(level).filter(|_| !self.cells.is_empty()) else { return motion };
        let stray = tidy(motion.point(Lattice::CELLS.middle(IVec2::ZERO)) - 0.5);
        // Wide and tall round opposite ways, so that turning on and on does not wander off.
        let is_wide = (span.max - span.min).max_position() == 0;
        motion.shifted(if is_wide { stray.floor() } else { stray.ceil() } - stray)
    }

    /// The level with its cells and their images lifted off. They leave whatever `beneath` has there.
    pub(super) fn lifted<C: Editable>(
        &self,
        level: &C,
        beneath: Option<&C>,
        symmetry: Symmetry,
    ) -> C {
        let mut lifted = level.clone();
        for image in symmetry.motions(level) {
            for at in self.cells.iter().map(|cell| image.cell(*cell)) {
                lifted.set_cell(at, beneath.and_then(|it| it.cell(at)).unwrap_or_default());
            }
        }
        lifted
    }

    /// Puts it down on `level` as it is in `source`, moved. Returns what is then selected.
    pub(super) fn put_down<C: Editable>(
        &self,
        source: &C,
        level: &mut C,
        motion: Motion,
        symmetry: Symmetry,
    ) -> Self {
        for (id, piece) in self.pieces(source) {
            level.replace(id, motion.piece(piece));
        }
        Self::of(self.items.clone()).with_cells(self.copy_cells(source, level, motion, symmetry))
    }

    /// Empty cells are see-through. Returns where the others landed.
    pub(super) fn copy_cells<C: Editable>(
        &self,
        source: &C,
        level: &mut C,
        motion: Motion,
        symmetry: Symmetry,
    ) -> Vec<IVec2> {
        let carried =
            self.cells.iter().filter_map(|at| Some((motion.cell(*at), content(source, *at)?)));
        let carried: Vec<_> = carried.filter(|(at, _)| level.cell(*at).is_some()).collect();
        for image in symmetry.motions(level) {
            carried.iter().for_each(|(at, cell)| level.set_cell(image.cell(*at), *cell));
        }
        carried.into_iter().map(|(at, _)| at).collect()
    }

    /// Whether a motion would lose none of its cells over the edge.
    pub(super) fn stays_on<C: Editable>(&self, level: &C, motion: Motion) -> bool {
        self.cells
            .iter()
            .all(|at| content(level, *at).is_none() || level.cell(motion.cell(*at)).is_some())
    }

    /// Less its empty cells.
    pub(super) fn without_gaps<C: Editable>(&self, level: &C) -> Self {
        Self::of(self.items.clone())
            .with_cells(self.cells.iter().copied().filter(|at| content(level, *at).is_some()))
    }

    /// Off if it holds both a tile and its twin, which would each be put down twice.
    pub(super) fn symmetry_to_move_by<C: Editable>(
        &self,
        level: &C,
        symmetry: Symmetry,
    ) -> Symmetry {
        let has_twin = |image: &Motion| {
            self.cells.iter().any(|at| image.cell(*at) != *at && self.has_cell(image.cell(*at)))
        };
        if symmetry.images(level).iter().any(has_twin) { Symmetry::Off } else { symmetry }
    }
}

/// What a cell holds, unless that is nothing.
pub(super) fn content<C: Editable>(level: &C, at: IVec2) -> Option<C::Cell> {
    level.cell(at).filter(|cell| *cell != C::Cell::default())
}

/// Cells that were just moved or pasted, and what they cover, which comes back if they move on.
pub(super) struct Floating<C> {
    pub selection: Selection,
    pub over: C,
    pub beneath: C,
}

impl<C: Editable> Floating<C> {
    /// Only while nothing else has been selected or changed.
    pub fn beneath<'a>(floating: &'a Option<Self>, desk: &super::Desk<C>) -> Option<&'a C> {
        let is_live =
            |it: &&Self| it.selection == desk.hand.selection && it.over == *desk.document.content();
        floating.as_ref().filter(is_live).map(|it| &it.beneath)
    }

    pub fn on(desk: &super::Desk<C>, beneath: C) -> Option<Self> {
        Some(Self {
            selection: desk.hand.selection.clone(),
            over: desk.document.content().clone(),
            beneath,
        })
    }
}
