//! What the editor draws over a level: the grid, names, the selection and the brush.

use bankshot_levels::arena::{ArenaLevel, Piece};
use bankshot_runtime::games::arena::{piece_shape, tank_names};
use bankshot_runtime::geometry::{Aabb, Obb};
use egui::Color32;
use glam::Vec2;

use super::pointer::{link_handle, on_board, piece_at, spot, turn_handle};
use super::{ArenaDesk, Brush};
use crate::draw::{Dash, Pen, Sketch};
use crate::edit::{AnyDocument as _, Pointer, Tool};
use crate::games::arena::look::{self, DETAILED, INK, PLATE, board};
use crate::widgets::ACCENT;

const ALARM: Color32 = Color32::from_rgb(0xd9, 0x22, 0x22);

pub fn draw(
    sketch: &mut Sketch,
    desk: &ArenaDesk,
    brush: Brush,
    pointer: Option<Pointer>,
    shows_grid: bool,
) {
    let level = desk.document.content();
    if shows_grid {
        grid(sketch, level);
    }
    links(sketch, level);
    names(sketch, desk);
    if let Some(pointer) = pointer {
        preview(sketch, level, brush, pointer);
    }
    if let Some(piece) = desk.hand.selected.and_then(|item| level.piece(item)) {
        highlight(sketch, &piece_shape(piece));
        if let Some(handle) = link_handle(piece, sketch.points(Pointer::REACH_POINTS)) {
            sketch.block(Aabb::around(handle, sketch.points(7.0)), INK);
            sketch.block(
                Aabb::around(handle, sketch.points(5.0)),
                look::mission::signal_colour(piece.signal.max(1)),
            );
            sketch.label(handle - Vec2::Y * sketch.points(18.0), PLATE, "drag to a door or a bot");
        }
        if desk.hand.tool == Tool::Select {
            handles(sketch, piece);
        }
    }
}

fn grid(sketch: &mut Sketch, level: &ArenaLevel) {
    let size = level.tiles.size();
    let ([first, end], hair) = (board::in_view(sketch, size), sketch.points(1.0));
    let every = if sketch.view.scale < 8.0 { 8 } else { 1 };
    for axis in 0..2 {
        for line in (first[axis].max(1)..end[axis]).filter(|line| line % every == 0) {
            let mut area = Aabb::spanning(Vec2::ZERO, size.as_vec2());
            (area.min[axis], area.max[axis]) = (line as f32, line as f32 + hair);
            sketch.block(area, INK.gamma_multiply(0.09));
        }
    }
}

/// An arrow from each switch or trigger to whatever waits for its signal.
fn links(sketch: &mut Sketch, level: &ArenaLevel) {
    const MOST: usize = 300;
    let ends = |end: fn(&Piece) -> bool| {
        level.pieces().map(|(_, it)| it).filter(move |it| it.signal > 0 && end(it))
    };
    let listeners: Vec<_> = ends(Piece::heeds_signal).collect();
    let pairs = ends(Piece::sends_signal).flat_map(|from| {
        listeners.iter().filter(|to| to.signal == from.signal).map(move |to| (from, to))
    });
    for (from, to) in pairs.take(MOST) {
        let colour = look::mission::signal_colour(from.signal).lerp_to_gamma(INK, 0.3);
        sketch.arrow(
            from.at,
            to.at.move_towards(from.at, 0.5),
            Pen::new(colour, 2.0).with(Dash::Dashed),
        );
    }
}

/// Tanks' names, with a star for one that has overrides, and a ring round one with a problem.
fn names(sketch: &mut Sketch, desk: &ArenaDesk) {
    let level = desk.document.content();
    let mut faulty: Vec<_> = desk.document.problems().iter().filter_map(|it| it.item).collect();
    faulty.sort();
    for (_, piece, _) in level.tanks().filter(|(item, ..)| faulty.binary_search(item).is_ok()) {
        sketch.ring(
            piece.at,
            piece.size().length() / 2.0 + sketch.points(5.0),
            Pen::new(ALARM, 2.0),
        );
    }
    if sketch.view.scale >= 1.5 * DETAILED {
        for ((_, piece, tank), name) in level.tanks().zip(tank_names(level)) {
            let below = piece.at + Vec2::Y * (piece.size().length() / 2.0 + sketch.points(12.0));
            let (star, delay) =
                (if tank.overrides.is_empty() { "" } else { " *" }, tank.settings().arrives_after);
            let later = if delay > 0.0 { format!(", after {delay} s") } else { String::new() };
            sketch.label(below, PLATE, format!("{name}{star}{later}"));
        }
    }
}

fn preview(sketch: &mut Sketch, level: &ArenaLevel, brush: Brush, pointer: Pointer) {
    let under = piece_at(level, pointer).map(|(_, piece)| piece);
    let cell = board::square(pointer.at.floor().as_ivec2());
    let hover = Pen::new(INK, 1.5).with(Dash::Dotted);
    let picks = |piece: &Piece| {
        pointer.tool == Tool::Select || (brush.is_tank() && piece.as_tank().is_some())
    };
    match (pointer.tool, under) {
        (Tool::Erase, _) => {
            sketch.outline(&under.map_or(cell.into(), piece_shape), Pen::new(ALARM, 2.0));
        }
        (_, Some(piece)) if picks(piece) => {
            sketch.outline(&piece_shape(piece).inflated(sketch.points(3.0)), hover);
        }
        (Tool::Brush, _) if on_board(level, pointer.at) => {
            let piece = brush.piece(level, spot(brush, pointer));
            if let Brush::Tile(tile) = brush {
                board::lone_tile(sketch, cell, tile);
            }
            piece.iter().for_each(|piece| look::piece(sketch, piece));
            let shape = piece.as_ref().map_or(cell.into(), piece_shape);
            sketch.outline(&shape.inflated(sketch.points(2.0)), hover);
        }
        _ => {}
    }
}

fn highlight(sketch: &mut Sketch, shape: &Obb) {
    let frame = shape.inflated(sketch.points(3.0));
    sketch.outline(&frame, Pen::new(INK, 3.5));
    sketch.outline(&frame, Pen::new(ACCENT, 2.0));
}

fn handles(sketch: &mut Sketch, piece: &Piece) {
    let (shape, point) = (piece_shape(piece), sketch.points(1.0));
    let knob = turn_handle(piece, Pointer::REACH_POINTS * point);
    sketch.line(shape.point(Vec2::X * (shape.half.x + 4.0 * point)), knob, Pen::new(INK, 1.5));
    sketch.disc(knob, 6.5 * point, INK);
    sketch.disc(knob, 5.0 * point, ACCENT);
    for corner in shape.corners().into_iter().filter(|_| piece.as_tank().is_none()) {
        sketch.block(Aabb::around(corner, 4.5 * point), INK);
        sketch.block(Aabb::around(corner, 3.2 * point), Color32::WHITE);
    }
}
