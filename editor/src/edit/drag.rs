//! A drag on the canvas. Each frame it is done afresh to the level as the drag found it, so the
//! level itself is its preview.

use bankshot_levels::ItemId;
use bankshot_runtime::geometry::{Aabb, Ray, degrees};
use glam::{IVec2, Vec2};

use super::handles::{self, Handle, Pointer};
use super::motion::{Motion, rounded, tidy};
use super::selection::content;
use super::{
    Desk, Editable, Hand, Handling, Lattice, Paint, Placed, Pose, Selection, Tool, brush, figures,
};

pub enum Action<C: Editable> {
    /// With no paint, it erases.
    Paint {
        tool: Tool,
        paint: Option<Paint<C>>,
        lattice: Lattice,
    },
    /// One that begins on a piece spares the cells.
    Erase {
        began_on: Option<ItemId>,
    },
    Place(C::Piece),
    /// Moves the selection, by the piece that it was gripped at if there is one.
    Carry {
        lifted: C,
        symmetry: super::Symmetry,
        grip: Option<(ItemId, Vec2)>,
    },
    Hold(Handle),
    /// Selects what is in a box.
    Frame,
}

pub struct Drag<C: Editable> {
    /// For the undo history.
    step: String,
    pub action: Action<C>,
    before: C,
    selected: Selection,
    pub start: Vec2,
    pub pointer: Pointer,
    /// Where the pointer has been since the drag was last applied.
    trail: Vec<Vec2>,
    /// The pointer has gone far enough that this is more than a click.
    pub moved: bool,
}

impl<C: Editable> Drag<C> {
    pub fn new(desk: &Desk<C>, step: String, action: Action<C>, pointer: Pointer) -> Self {
        let (before, selected) = (desk.document.content().clone(), desk.hand.selection.clone());
        Self {
            step,
            action,
            before,
            selected,
            start: pointer.at,
            pointer,
            trail: vec![pointer.at; 2],
            moved: false,
        }
    }

    pub fn follow(&mut self, pointer: Pointer) {
        self.moved |= pointer.at.distance(self.start) > pointer.reach / 2.0;
        self.trail.push(pointer.at);
        self.pointer = pointer;
    }

    pub fn apply(&mut self, desk: &mut Desk<C>) {
        if self.trail.len() < 2 {
            return;
        }
        let trail = std::mem::replace(&mut self.trail, vec![self.pointer.at]);
        let (mut level, hand) = (self.before.clone(), &mut desk.hand);
        match &self.action {
            Action::Frame => return hand.selection = self.framed(),
            Action::Carry { .. } | Action::Hold(_) if !self.moved => return,
            Action::Paint { tool: Tool::Fill, paint, .. }
                if self.flood(&mut level, hand, paint.as_ref()) => {}
            Action::Paint { tool, paint, lattice } => {
                let cells = self.cells(hand, *tool, *lattice, &trail);
                match paint.as_ref().map(|it| it.apply(&mut level, *lattice, &cells, hand.symmetry))
                {
                    None => brush::erase(&mut level, *lattice, &cells, hand.symmetry),
                    Some(placed) => {
                        if let Some(last) = hand.report(placed).flatten() {
                            hand.selection = Selection::of([last]);
                        }
                    }
                }
            }
            Action::Erase { began_on } => self.erase(&mut level, hand, *began_on, &trail),
            Action::Place(piece) => {
                let placed = level.put(self.shaped(hand, piece));
                hand.selection = Selection::of(hand.report(placed));
            }
            Action::Carry { lifted, grip, symmetry } => {
                let Some(motion) = self.shift(hand, grip.map(|it| it.1)) else { return };
                level = lifted.clone();
                hand.selection =
                    self.selected.put_down(&self.before, &mut level, motion, *symmetry);
            }
            Action::Hold(handle) => self.hold(&mut level, hand, *handle),
        }
        hand.symmetry.reflect(&self.before, &mut level);
        if matches!(self.action, Action::Paint { tool: Tool::Brush, .. } | Action::Erase { .. }) {
            self.before = level.clone();
        }
        desk.document.edit(&self.step).content = level;
    }

    /// A plain fill, if the game has a quick way to do it.
    fn flood(&self, level: &mut C, hand: &Hand, paint: Option<&Paint<C>>) -> bool {
        let start = Lattice::CELLS.cell(self.start);
        match paint {
            _ if hand.symmetry != super::Symmetry::Off || self.selected.has_cell(start) => false,
            Some(Paint::Piece(_)) => false,
            Some(Paint::Cell(over)) => level.flood(start, |under| C::coated(under, *over)),
            None => level.flood(start, |_| C::Cell::default()),
        }
    }

    /// A figure's first and last square.
    pub fn corners(&self, tool: Tool, lattice: Lattice) -> [IVec2; 2] {
        let area = self.before.area();
        // Part of a figure may hang over the edge, but not so much that it takes long.
        let slack = area.inflated((area.max - area.min).min_element().min(16.0 * lattice.pitch));
        let [from, to] =
            [self.start, self.pointer.at].map(|it| lattice.cell(it.clamp(slack.min, slack.max)));
        let (span, longest) = (to - from, (to - from).abs().max_element());
        match (self.pointer.modifiers.shift, tool) {
            (false, _) => [from, to],
            (true, Tool::Line) => [from, from + (2 * span / longest.max(1)).signum() * longest],
            (true, _) => [from, from + span.map(|it| if it < 0 { -longest } else { longest })],
        }
    }

    fn cells(&self, hand: &Hand, tool: Tool, lattice: Lattice, trail: &[Vec2]) -> Vec<IVec2> {
        let ([from, to], rim) = (self.corners(tool, lattice), (!hand.fills).then_some(hand.width));
        match tool {
            Tool::Line => {
                Self::stroke(&[from, to].map(|it| lattice.middle(it)), lattice, hand.width)
            }
            Tool::Rectangle => figures::rectangle(from, to, rim).collect(),
            Tool::Ellipse => figures::ellipse(from, to, rim).collect(),
            Tool::Fill => {
                let of_pieces =
                    !matches!(self.action, Action::Paint { paint: Some(Paint::Cell(_)), .. });
                fill(&self.before, &self.selected, lattice, self.start, of_pieces)
            }
            _ => Self::stroke(trail, lattice, hand.width),
        }
    }

    fn stroke(trail: &[Vec2], lattice: Lattice, width: i32) -> Vec<IVec2> {
        let legs = trail.windows(2).map(|leg| (lattice.cell(leg[0]), lattice.cell(leg[1])));
        if C::HAS_PIXELS {
            legs.flat_map(|(from, to)| figures::capsule(from, to, width)).collect()
        } else {
            legs.flat_map(|(from, to)| figures::line(from, to, width)).collect()
        }
    }

    fn erase(&self, level: &mut C, hand: &Hand, began_on: Option<ItemId>, trail: &[Vec2]) {
        // Where the brush is always broad, it takes either ground or a piece.
        let is_broad = C::BRUSH[0] > 1;
        let touches = |piece: &C::Piece, leg: &[Vec2]| {
            let width = (hand.width - 1) as f32 * piece.lattice(leg[0]).pitch;
            let shape = piece.shape().inflated(self.pointer.reach / 3.0 + width / 2.0);
            let (direction, length) = (leg[1] - leg[0]).normalize_and_length();
            let crossed = || {
                Ray { origin: leg[0], direction }
                    .distance_into(&shape)
                    .is_some_and(|it| it <= length)
            };
            shape.contains(leg[1]) || (length > 0.0 && crossed())
        };
        // An area goes only if the drag began on it, or it would be lost with whatever stood in it.
        let doomed = self.before.items().filter(|(id, piece)| match piece.handling() {
            Handling::Spread => Some(*id) == began_on,
            _ if is_broad => Some(*id) == began_on,
            _ => trail.windows(2).any(|leg| touches(piece, leg)),
        });
        level.take(&doomed.map(|(id, _)| id).collect());
        if began_on.is_none() || (hand.width > 1 && !is_broad) {
            let cells = Self::stroke(trail, Lattice::CELLS, hand.width);
            brush::repaint(level, &cells, hand.symmetry, |_| C::Cell::default());
        }
    }

    /// A new piece, as far as the drag has shaped it.
    fn shaped(&self, hand: &Hand, piece: &C::Piece) -> C::Piece {
        let spot = handles::spot::<C>(hand, piece, Pointer { at: self.start, ..self.pointer });
        let mut piece = Motion::NONE.shifted(spot).piece(piece);
        let [from, to] = [self.start, self.pointer.at]
            .map(|it| rounded(it, hand.step::<C>(self.pointer.snaps())));
        let (pose, centre) = (piece.pose(), tidy(from.midpoint(to)));
        piece.set_pose(match piece.handling() {
            _ if !self.moved => pose,
            Handling::Stamped | Handling::Aimed => {
                Pose { degrees: self.pointer.angle(self.pointer.at - spot), ..pose }
            }
            Handling::Spanned => {
                let size = tidy(pose.size.with_x(from.distance(to).max(C::STEP)));
                Pose { centre, size, degrees: tidy(Vec2::splat(degrees(to - from))).x }
            }
            Handling::Spread => Pose {
                centre,
                size: tidy((to - from).abs().max(Vec2::splat(C::STEP))),
                degrees: 0.0,
            },
        });
        piece
    }

    /// Cells stop at the edge of the board.
    fn shift(&self, hand: &Hand, grip: Option<Vec2>) -> Option<Motion> {
        let (wanted, snaps) = (self.pointer.at - self.start, self.pointer.snaps());
        let mut cells = self.selected.without_gaps(&self.before);
        cells.items.clear();
        let shift = match (cells.span(&self.before), grip) {
            (Some(span), _) => {
                let room = self.before.area().inflated(-0.5);
                wanted.round().clamp(room.min - span.min, room.max - span.max)
            }
            (None, grip) => {
                let aligned = rounded(grip?, if snaps { C::STEP } else { C::FINE_STEP });
                aligned - grip? + rounded(wanted + grip? - aligned, hand.step::<C>(snaps))
            }
        };
        Some(Motion::NONE.shifted(shift))
    }

    fn hold(&self, level: &mut C, hand: &Hand, handle: Handle) {
        let Some((id, piece)) = self.selected.lone(&self.before) else { return };
        let (mut piece, pose, pointer) = (piece.clone(), piece.pose(), self.pointer);
        match handle {
            Handle::Link => {
                return pointer
                    .piece(&self.before)
                    .into_iter()
                    .for_each(|(to, _)| level.link(id, to));
            }
            Handle::Turn => {
                piece.set_pose(Pose { degrees: pointer.angle(pointer.at - pose.centre), ..pose })
            }
            Handle::Corner { opposite } => {
                let (shape, step) = (piece.shape(), hand.step::<C>(pointer.snaps()) / 2.0);
                let diagonal = shape.to_local(pointer.at - opposite);
                let size =
                    rounded(diagonal.abs(), step).max(Vec2::splat(step.max(10.0 * C::FINE_STEP)));
                let centre = tidy(opposite + shape.axis.rotate(size.copysign(diagonal)) / 2.0);
                piece.set_pose(Pose { centre, size, ..pose });
            }
            Handle::Stop(index) => {
                let mut stops = piece.route().unwrap_or_default().to_vec();
                stops.get_mut(index).into_iter().for_each(|stop| *stop = pointer.stop::<C>());
                piece.set_route(stops);
            }
        }
        level.replace(id, piece);
    }

    fn framed(&self) -> Selection {
        let found = if self.moved {
            Selection::within(&self.before, Aabb::spanning(self.start, self.pointer.at))
        } else {
            let cell = Lattice::CELLS.cell(self.start);
            Selection::default().with_cells(content(&self.before, cell).map(|_| cell))
        };
        match (self.pointer.modifiers.shift, self.moved) {
            (false, _) => found,
            (true, false) => self.selected.clone().toggled(&found),
            (true, true) => found.joined(&self.selected),
        }
    }
}

/// The selected cells if the point is on one, and else the region round it.
pub fn fill<C: Editable>(
    level: &C,
    selection: &Selection,
    lattice: Lattice,
    at: Vec2,
    of_pieces: bool,
) -> Vec<IVec2> {
    if selection.has_cell(Lattice::CELLS.cell(at)) {
        selection.cells().iter().map(|cell| lattice.cell(Lattice::CELLS.middle(*cell))).collect()
    } else {
        brush::region(level, lattice, at, of_pieces)
    }
}
