//! Putting paint on cells, and taking it off.

use std::collections::BTreeSet;

use bankshot_levels::{ItemId, LevelError};
use bankshot_runtime::geometry::{Obb, sat};
use glam::{IVec2, Vec2};

use super::motion::Motion;
use super::{Editable, Handling, Lattice, Paint, Placed, Symmetry, figures};

impl<C: Editable> Paint<C> {
    /// A piece, as the brush holds it.
    pub fn of(piece: &C::Piece) -> Self {
        Self::Piece(Motion::NONE.shifted(-piece.pose().centre).piece(piece))
    }

    pub(super) fn lattice(&self, start: Vec2, snaps: bool) -> Lattice {
        match self {
            Self::Cell(_) => Lattice::CELLS,
            Self::Piece(piece) if snaps => piece.lattice(start),
            Self::Piece(piece) => Lattice::through(
                super::motion::rounded(start, C::FINE_STEP),
                piece.lattice(start).pitch,
            ),
        }
    }

    /// Pieces get their twins later. Returns the last piece that was placed.
    pub(super) fn apply(
        &self,
        level: &mut C,
        lattice: Lattice,
        cells: &[IVec2],
        symmetry: Symmetry,
    ) -> Result<Option<ItemId>, LevelError> {
        match self {
            Self::Cell(over) => {
                repaint(level, cells, symmetry, |under| C::coated(under, *over));
                Ok(None)
            }
            Self::Piece(piece) => {
                let ground = level.clone();
                let places = cells.iter().map(|cell| lattice.middle(*cell));
                let open = places
                    .filter(|at| ground.cell(Lattice::CELLS.cell(*at)).is_none_or(C::is_open));
                scatter(level, open.map(|at| Motion::NONE.shifted(at).piece(piece)))
            }
        }
    }
}

/// Changes cells and their images.
pub fn repaint<C: Editable>(
    level: &mut C,
    cells: &[IVec2],
    symmetry: Symmetry,
    change: impl Fn(C::Cell) -> C::Cell,
) {
    for motion in symmetry.motions(level) {
        if motion == Motion::NONE {
            level.change_cells(cells.iter().copied(), &change);
        } else {
            level.change_cells(cells.iter().map(|cell| motion.cell(*cell)), &change);
        }
    }
}

/// Adds each piece that has room and is not there already. Returns the last.
pub fn scatter<C: Editable>(
    level: &mut C,
    pieces: impl Iterator<Item = C::Piece>,
) -> Result<Option<ItemId>, LevelError> {
    let footprint = |piece: &C::Piece| (piece.shape().bounds(), piece.shape(), piece.handling());
    let (mut taken, mut last) =
        (level.items().map(|(_, it)| footprint(it)).collect::<Vec<_>>(), None);
    let area = level.area().inflated(C::FINE_STEP / 2.0);
    for piece in pieces {
        let (bounds, shape, handling) = footprint(&piece);
        let clashes = |other: &Obb, its: Handling| match handling.is_box() {
            true => {
                its == handling
                    && other.corners().iter().all(|it| {
                        shape.corners().iter().any(|corner| corner.abs_diff_eq(*it, C::FINE_STEP))
                    })
            }
            false => {
                !its.is_box() && sat::test(&shape, other).separation().depth > C::FINE_STEP / 10.0
            }
        };
        let is_within = area.contains(shape.centre)
            && (handling != Handling::Stamped
                || (area.contains(bounds.min) && area.contains(bounds.max)));
        if is_within
            && !taken.iter().any(|(near, other, its)| near.overlaps(bounds) && clashes(other, *its))
        {
            last = Some(level.put(piece)?);
            taken.push((bounds, shape, handling));
        }
    }
    Ok(last)
}

/// Empties squares of a lattice. An area stays, or it would be lost with whatever stood in it.
pub fn erase<C: Editable>(level: &mut C, lattice: Lattice, cells: &[IVec2], symmetry: Symmetry) {
    let mut pieces = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (id, piece) in level.items().filter(|(_, it)| it.handling() != Handling::Spread) {
        pieces.entry(lattice.cell(piece.pose().centre).to_array()).or_default().push(id);
    }
    let doomed: BTreeSet<_> =
        cells.iter().filter_map(|cell| pieces.remove(&cell.to_array())).flatten().collect();
    level.take(&doomed);
    repaint(level, cells, symmetry, |_| C::Cell::default());
}

/// The squares that a fill at a point covers. Pieces that need room stop a fill of pieces.
pub fn region<C: Editable>(
    level: &C,
    lattice: Lattice,
    point: Vec2,
    of_pieces: bool,
) -> Vec<IVec2> {
    let is_of_cells = lattice == Lattice::CELLS;
    let under = |cell| {
        level.cell(if is_of_cells { cell } else { Lattice::CELLS.cell(lattice.middle(cell)) })
    };
    let standing = level.items().filter(|(_, it)| of_pieces && !it.handling().is_box());
    let taken: BTreeSet<_> =
        standing.map(|(_, it)| lattice.cell(it.pose().centre).to_array()).collect();
    let (start, inside) = (lattice.cell(point), level.area().inflated(-lattice.pitch / 2.0));
    let seed = (under(start), taken.contains(&start.to_array()));
    let corners = [inside.min, inside.max].map(|it| lattice.cell(it));
    figures::flood(start, corners, |cell| (under(cell), taken.contains(&cell.to_array())) == seed)
}
