//! The pointer on the canvas, and what it can take hold of.

use bankshot_levels::ItemId;
use egui::Modifiers;
use glam::Vec2;

use super::motion::rounded;
use super::{Desk, Editable, Hand, Handling, Lattice, Placed, Tool};

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Vec2,
    pub modifiers: Modifiers,
    /// How near to a handle counts as on it, in world units.
    pub reach: f32,
}

impl Pointer {
    /// [`Self::reach`] on screen.
    pub const REACH_POINTS: f32 = 9.0;

    pub fn snaps(self) -> bool {
        !self.modifiers.command
    }

    /// The topmost piece under it.
    pub fn piece<C: Editable>(self, level: &C) -> Option<(ItemId, &C::Piece)> {
        let is_on_cell = super::selection::content(level, Lattice::CELLS.cell(self.at))
            .is_some_and(|it| !C::is_open(it));
        let is_under = |it: &C::Piece| it.shape().inflated(self.reach / 3.0).contains(self.at);
        level
            .items()
            .find(|(_, it)| is_under(it) && !(is_on_cell && it.handling() == Handling::Spread))
    }

    /// The angle of a direction, snapped.
    pub fn angle(self, direction: Vec2) -> f32 {
        let step = if self.snaps() { 15.0 } else { 1.0 };
        (bankshot_runtime::geometry::degrees(direction) / step).round() * step
    }

    /// The middle of the cell under it.
    pub fn stop<C: Editable>(self) -> Vec2 {
        if self.snaps() {
            Lattice::CELLS.middle(Lattice::CELLS.cell(self.at))
        } else {
            rounded(self.at, C::FINE_STEP)
        }
    }
}

impl Hand {
    pub(super) fn step<C: Editable>(&self, snaps: bool) -> f32 {
        if snaps { C::STEP * (1.0 + f32::from(self.snaps_whole)) } else { C::FINE_STEP }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Turn,
    Corner {
        opposite: Vec2,
    },
    Link,
    /// Of its route.
    Stop(usize),
}

/// Those of the one selected piece, and where each is.
pub fn of<C: Editable>(desk: &Desk<C>, reach: f32) -> Vec<(Handle, Vec2)> {
    let Some((_, piece)) = desk.hand.selection.lone(desk.document.content()) else {
        return Vec::new();
    };
    let (shape, tool, mut handles) = (piece.shape(), desk.hand.tool, Vec::new());
    if matches!(tool, Tool::Select | Tool::Route) {
        let stops = piece.route().into_iter().flatten().enumerate();
        handles.extend(stops.map(|(index, at)| (Handle::Stop(index), *at)));
    }
    if piece.links() && matches!(tool, Tool::Select | Tool::Brush) {
        handles.push((Handle::Link, shape.point(Vec2::NEG_Y * (shape.half.y + 2.4 * reach))));
    }
    if tool == Tool::Select && piece.handling() != Handling::Stamped {
        handles.push((Handle::Turn, shape.point(Vec2::X * (shape.half.x + 3.2 * reach))));
        let corners = shape.corners().into_iter().filter(|_| piece.handling().is_box());
        handles
            .extend(corners.map(|at| (Handle::Corner { opposite: 2.0 * shape.centre - at }, at)));
    }
    handles
}

pub fn under<C: Editable>(desk: &Desk<C>, pointer: Pointer) -> Option<Handle> {
    let distances =
        of(desk, pointer.reach).into_iter().map(|(handle, at)| (handle, at.distance(pointer.at)));
    distances.filter(|it| it.1 <= pointer.reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// Where a click puts a new piece: a small one in the middle of a square, a large one on the nearest step.
pub fn spot<C: Editable>(hand: &Hand, piece: &impl Placed, pointer: Pointer) -> Vec2 {
    let lattice = piece.lattice(pointer.at);
    if pointer.snaps()
        && (!piece.handling().is_box() || piece.pose().size.max_element() < lattice.pitch)
    {
        lattice.middle(lattice.cell(pointer.at))
    } else {
        rounded(pointer.at, hand.step::<C>(pointer.snaps()))
    }
}
