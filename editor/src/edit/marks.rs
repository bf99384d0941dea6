//! What the editor draws over any level: routes, problems, the selection, and what a click would do.

use bankshot_runtime::geometry::{Aabb, Obb};
use egui::{Color32, Context};
use glam::{IVec2, Vec2};

use super::drag::{Action, Drag, fill};
use super::handles::{self, Handle, Pointer};
use super::motion::Motion;
use super::{Desk, Editor, Lattice, Paint, Placed as _, Selection, Symmetry, Tool, figures, press};
use crate::draw::{ALARM, Dash, INK, PLATE, Pen, Sketch};
use crate::games::Presented;
use crate::widgets::ACCENT;

const GUIDE: Color32 = Color32::from_rgb(0x2a, 0x7d, 0xe1);
/// More cells than this get a tint and no outline, which would cost a frame its time.
const MOST_OUTLINED: usize = 3_000;

/// A line that shows on a light board and on a dark one.
fn edged(colour: Color32, mut draw: impl FnMut(Pen)) {
    draw(Pen::new(INK, 3.5));
    draw(Pen::new(colour, 2.0));
}

/// `cells` are row after row.
fn patch(sketch: &mut Sketch, lattice: Lattice, cells: &[IVec2], colour: Color32) {
    for run in cells.chunk_by(|a, b| *b == *a + IVec2::X) {
        sketch.block(
            lattice.square(run[0]).union(lattice.square(run[run.len() - 1])),
            colour.gamma_multiply(0.3),
        );
    }
    let has =
        |cell: IVec2| cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok();
    for &cell in cells.iter().filter(|_| cells.len() <= MOST_OUTLINED) {
        for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .into_iter()
            .filter(|it| !has(cell + *it))
        {
            let [out, along] = [side, side.perp()].map(|it| it.as_vec2() * lattice.pitch / 2.0);
            let middle = lattice.middle(cell) + out;
            sketch.block(
                Aabb::spanning(middle - along, middle + along).inflated(sketch.points(1.0)),
                colour,
            );
        }
    }
}

fn hover(sketch: &mut Sketch, shape: Obb) {
    sketch.outline(&shape.inflated(sketch.points(3.0)), Pen::new(GUIDE, 1.5).with(Dash::Dotted));
}

impl<C: Presented> Editor<C> {
    pub(super) fn draw_marks(
        &mut self,
        ctx: &Context,
        sketch: &mut Sketch,
        desk: &Desk<C>,
        pointer: Option<Pointer>,
    ) {
        let (level, selection) = (desk.document.content(), &desk.hand.selection);
        axes(sketch, level, desk.hand.symmetry);
        routes(sketch, desk);
        for at in self.problems().iter().filter_map(|it| it.at) {
            sketch.ring(at, 0.65 * C::TANK_LENGTH + sketch.points(5.0), Pen::new(ALARM, 2.0));
        }
        if let Some((at, since)) = self.spotlight {
            let left = 1.0 - (ctx.input(|input| input.time) - since) as f32;
            sketch.ring(
                at,
                C::TANK_LENGTH + sketch.points(90.0 * left * left),
                Pen::new(GUIDE, 4.0),
            );
            self.spotlight.take_if(|_| left <= 0.0);
            ctx.request_repaint();
        }
        patch(sketch, Lattice::CELLS, selection.cells(), ACCENT);
        for (_, piece) in desk.selected() {
            let frame = piece.shape().inflated(sketch.points(3.0));
            if selection.items.len() > 200 {
                sketch.block(frame.bounds(), ACCENT.gamma_multiply(0.6));
            } else {
                edged(ACCENT, |pen| sketch.outline(&frame, pen));
            }
        }
        match (&self.drag, pointer) {
            (Some(drag), _) => dragging(sketch, drag),
            (None, Some(pointer)) if handles::under(desk, pointer).is_none() => {
                self.preview(sketch, desk, pointer)
            }
            _ => {}
        }
        draw_handles(sketch, desk);
    }

    fn preview(&self, sketch: &mut Sketch, desk: &Desk<C>, pointer: Pointer) {
        let (level, hand, tool) =
            (desk.document.content(), &desk.hand, self.tool_for(desk, pointer));
        let (under, motions) =
            (pointer.piece(level).map(|(_, it)| it), hand.symmetry.motions(level));
        let lattice = self.paint.lattice(pointer.at, pointer.snaps());
        let dab = |lattice: Lattice| figures::dab(lattice.cell(pointer.at), hand.width);
        let footprint = |lattice: Lattice, motion: Motion| {
            let squares = dab(lattice)
                .map(|cell| Aabb::around(motion.point(lattice.middle(cell)), lattice.pitch / 2.0));
            squares.reduce(Aabb::union).map(Obb::from)
        };
        let picks_up = |piece: &C::Piece| {
            let is_tank = |it: &C::Piece| it.handling() == super::Handling::Aimed;
            tool == Tool::Brush
                && is_tank(piece)
                && matches!(&self.paint, Paint::Piece(it) if is_tank(it))
        };
        match (tool, under, &self.paint) {
            (Tool::Erase, Some(piece), _) if hand.width == 1 || C::BRUSH[0] > 1 => {
                sketch.outline(&piece.shape(), Pen::new(ALARM, 2.0))
            }
            // Flooding a whole map for each move of the pointer would cost a frame its time.
            (Tool::Wand | Tool::Fill, None, Paint::Cell(_)) | (Tool::Wand, None, _)
                if C::HAS_PIXELS => {}
            (Tool::Erase, ..)
            | (Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse, _, Paint::Cell(_))
                if C::HAS_PIXELS =>
            {
                let radius = if tool.draws_figures() && tool != Tool::Line {
                    sketch.points(2.0)
                } else {
                    hand.width as f32 / 2.0
                };
                motions.iter().for_each(|it| {
                    edged(if tool == Tool::Erase { ALARM } else { Color32::WHITE }, |pen| {
                        sketch.ring(it.point(pointer.at), radius, pen)
                    })
                });
            }
            (Tool::Erase, ..) => {
                let shapes = motions
                    .iter()
                    .filter_map(|it| footprint(self.erasing_lattice(level, pointer), *it));
                shapes.for_each(|shape| sketch.outline(&shape, Pen::new(ALARM, 2.0)));
            }
            (Tool::Wand, ..) => {
                let found: Selection = press::wand(level, pointer);
                patch(sketch, Lattice::CELLS, found.cells(), GUIDE);
                found.pieces(level).for_each(|(_, piece)| hover(sketch, piece.shape()));
            }
            (_, Some(piece), _) if !tool.paints() || picks_up(piece) => {
                hover(sketch, piece.shape())
            }
            _ if !level.area().contains(pointer.at) => {}
            (Tool::Route, ..) => {
                if let Some((_, bot)) =
                    hand.selection.lone(level).filter(|(_, it)| it.route().is_some())
                {
                    let from =
                        bot.route().and_then(<[_]>::last).copied().unwrap_or(bot.pose().centre);
                    sketch.arrow(
                        from,
                        pointer.stop::<C>(),
                        Pen::new(GUIDE, 1.5).with(Dash::Dotted),
                    );
                }
            }
            (Tool::Pick, ..) => hover(sketch, lattice.square(lattice.cell(pointer.at)).into()),
            _ if !tool.paints() => {}
            (_, _, Paint::Piece(piece)) if self.places_one(tool) => {
                let placed =
                    Motion::NONE.shifted(handles::spot::<C>(hand, piece, pointer)).piece(piece);
                motions
                    .iter()
                    .for_each(|it| sketch.faded(0.45, |sketch| it.piece(&placed).draw(sketch)));
                hover(sketch, placed.shape());
            }
            (Tool::Fill, _, paint) => {
                let cells = fill(
                    level,
                    &hand.selection,
                    lattice,
                    pointer.at,
                    matches!(paint, Paint::Piece(_)),
                );
                patch(sketch, lattice, &cells, GUIDE);
            }
            (_, _, paint) => {
                for motion in motions {
                    for middle in
                        dab(lattice).map(|cell| lattice.middle(cell)).filter(|_| hand.width <= 8)
                    {
                        sketch.faded(0.45, |sketch| match paint {
                            Paint::Cell(cell) => {
                                C::draw_cell(sketch, Aabb::around(motion.point(middle), 0.5), *cell)
                            }
                            Paint::Piece(it) => {
                                motion.piece(&Motion::NONE.shifted(middle).piece(it)).draw(sketch)
                            }
                        });
                    }
                    footprint(lattice, motion).into_iter().for_each(|shape| hover(sketch, shape));
                }
            }
        }
    }
}

fn dragging<C: Presented>(sketch: &mut Sketch, drag: &Drag<C>) {
    let (from, to) = (drag.start, drag.pointer.at);
    match drag.action {
        Action::Hold(Handle::Link) => sketch.arrow(from, to, Pen::new(INK, 2.0)),
        Action::Frame if drag.moved => {
            sketch.block(Aabb::spanning(from, to), GUIDE.gamma_multiply(0.12));
            sketch
                .outline(&Aabb::spanning(from, to).into(), Pen::new(GUIDE, 1.5).with(Dash::Dashed));
        }
        Action::Paint { tool, lattice, .. } if tool.draws_figures() => {
            let [first, last] = drag.corners(tool, lattice);
            let size = (last - first).abs() + 1;
            sketch.label(to + sketch.points(26.0), PLATE, format!("{} x {}", size.x, size.y));
        }
        _ => {}
    }
}

fn axes<C: Presented>(sketch: &mut Sketch, level: &C, symmetry: Symmetry) {
    let (area, middle, pen) =
        (level.area(), level.middle(), Pen::new(GUIDE, 1.5).with(Dash::Dashed));
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothWays) {
        sketch.line(middle.with_y(area.min.y), middle.with_y(area.max.y), pen);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothWays) {
        sketch.line(middle.with_x(area.min.x), middle.with_x(area.max.x), pen);
    }
    if matches!(symmetry, Symmetry::HalfTurn | Symmetry::QuarterTurn) {
        sketch.ring(middle, sketch.points(10.0), pen);
        sketch.disc(middle, sketch.points(3.0), GUIDE);
    }
}

/// A patrol is a loop of arrows, and a guard post is a flag.
fn routes<C: Presented>(sketch: &mut Sketch, desk: &Desk<C>) {
    /// Only selected bots show more than this.
    const MOST_LEGS: usize = 600;
    let mut legs = 0;
    for (id, piece) in desk.document.content().items() {
        let (stops, is_selected) =
            (piece.route().unwrap_or_default(), desk.hand.selection.items.contains(&id));
        legs += stops.len();
        let Some(&first) =
            stops.first().filter(|_| legs < MOST_LEGS * (1 + usize::from(is_selected)))
        else {
            continue;
        };
        let pen = Pen::new(GUIDE, 2.0).faded(if is_selected { 1.0 } else { 0.55 });
        sketch.line(piece.pose().centre, first, pen.with(Dash::Dotted));
        for (from, to) in stops.iter().zip(stops.iter().cycle().skip(1)).filter(|_| stops.len() > 1)
        {
            sketch.arrow(*from, to.move_towards(*from, sketch.points(8.0)), pen);
        }
        stops.iter().for_each(|stop| sketch.disc(*stop, sketch.points(4.0), pen.colour));
        if stops.len() == 1 {
            let point = sketch.points(1.0);
            let at = |x: f32, y: f32| first + Vec2::new(x, y) * point;
            sketch.line(first, at(0.0, -24.0), pen);
            sketch.polygon([at(0.0, -24.0), at(14.0, -19.0), at(0.0, -14.0)], pen.colour);
        }
    }
}

fn draw_handles<C: Presented>(sketch: &mut Sketch, desk: &Desk<C>) {
    let Some((_, piece)) = desk.hand.selection.lone(desk.document.content()) else { return };
    let (shape, point) = (piece.shape(), sketch.points(1.0));
    for (handle, at) in handles::of(desk, Pointer::REACH_POINTS * point) {
        let mut knob = |round: bool, radius: f32, colour| {
            for (radius, colour) in [(radius + 1.5, INK), (radius, colour)] {
                if round {
                    sketch.disc(at, radius * point, colour)
                } else {
                    sketch.block(Aabb::around(at, radius * point), colour)
                }
            }
        };
        match handle {
            Handle::Corner { .. } => knob(false, 3.2, Color32::WHITE),
            Handle::Stop(_) => knob(true, 5.0, Color32::WHITE),
            Handle::Turn => {
                knob(true, 5.0, ACCENT);
                let hull = shape.point(Vec2::X * (shape.half.x + 4.0 * point));
                sketch.line(hull, at.move_towards(hull, 6.0 * point), Pen::new(INK, 1.5));
            }
            Handle::Link => {
                knob(false, 5.0, ACCENT);
                sketch.label(at - Vec2::Y * 18.0 * point, PLATE, "drag to a door or a bot");
            }
        }
    }
}
