//! What the editor draws over an Arena level: the grid, links, names, and a tank's ranges.

use bankshot_levels::arena::{Aim, ArenaLevel, Driver, Movement, Piece, TankSettings, Tile};
use bankshot_levels::settings::{Setting, Settings as _};
use bankshot_runtime::games::arena::tank_names;
use bankshot_runtime::geometry::{Aabb, direction};
use glam::Vec2;

use super::ArenaDesk;
use crate::draw::{Dash, INK, PLATE, Pen, Sketch};
use crate::games::arena::look::{self, DETAILED, board};
use crate::widgets::unit_after;

pub fn draw(sketch: &mut Sketch, desk: &ArenaDesk, shows_grid: bool, lit: Option<&str>) {
    const MOST_RANGES: usize = 40;
    let level = desk.document.content();
    if shows_grid {
        grid(sketch, level);
    }
    buried_ground(sketch, level);
    links(sketch, level);
    let is_lone = desk.hand.selection.items.len() == 1;
    for (_, piece) in desk.selected().take(MOST_RANGES) {
        ranges(sketch, piece, lit, is_lone && !desk.hand.tool.paints());
    }
    names(sketch, level);
}

/// The setting under the pointer as a ring or an arc, and with `all` the others that steer the tank.
fn ranges(sketch: &mut Sketch, piece: &Piece, lit: Option<&str>, all: bool) {
    let Some(tank) = piece.as_tank() else { return };
    let (settings, is_bot) = (tank.settings(), tank.driver != Driver::Player);
    let drives = is_bot && settings.speed > 0.0;
    let matters = |key| match key {
        "sight" | "aim_error" => is_bot,
        "sweep_arc" => is_bot && settings.aim == Aim::Sweep,
        "distance" => drives && settings.movement == Movement::KeepDistance,
        "dodge_range" | "alert_range" => drives,
        "blast_radius" => settings.live_mines > 0 || settings.explodes,
        "shell_range" => true,
        "intercept_range" => is_bot,
        _ => false,
    };
    let is_shown = |it: &&Setting<TankSettings>| {
        let is_spatial = ["tiles", "°"].contains(&it.range.unit())
            && !it.key.starts_with("hull")
            && it.key != "shell_size";
        is_spatial && (it.get)(&settings) > 0.0 && (lit == Some(it.key) || (all && matters(it.key)))
    };
    for (index, setting) in TankSettings::ALL.iter().filter(is_shown).enumerate() {
        let (value, unit, is_lit) =
            ((setting.get)(&settings), setting.range.unit(), lit == Some(setting.key));
        let pen = if is_lit { Pen::new(INK, 2.5) } else { Pen::new(INK, 1.0).faded(0.55) };
        let towards =
            |degrees: f32, radius: f32| piece.at + direction(piece.degrees + degrees) * radius;
        let label_at = if unit == "tiles" {
            sketch.ring(piece.at, value, pen);
            let inwards = (sketch.view.centre - piece.at).normalize_or(Vec2::X);
            piece.at + direction(12.0 * index as f32).rotate(inwards) * value
        } else {
            let radius = 1.6 + 0.5 * index as f32;
            let arc = (-24..=24).map(|step| towards(value * step as f32 / 24.0, radius));
            sketch.path(std::iter::once(piece.at).chain(arc).chain([piece.at]), pen);
            towards(0.0, radius + sketch.points(40.0))
        };
        sketch.label(
            label_at,
            PLATE,
            format!("{} {value}{}", setting.label(), unit_after(value, unit)),
        );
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
            sketch.block(area, look::ink_on(level.colour).gamma_multiply(0.09));
        }
    }
}

/// A tag on each tile that has ground under it.
fn buried_ground(sketch: &mut Sketch, level: &ArenaLevel) {
    if sketch.view.scale < DETAILED || level.ground.is_blank() {
        return;
    }
    let runs = board::runs(sketch, level.ground.size(), |cell| level.ground.get(cell));
    for (cell, ground) in runs
        .iter()
        .flat_map(board::Run::cells)
        .filter(|(cell, _)| level.tiles.get(*cell) != Some(Tile::Floor))
    {
        let tag = Aabb::around(cell.as_vec2() + 0.78, 0.14);
        sketch.block(tag.inflated(0.03), INK);
        sketch.block(tag, look::ground::colour(ground));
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

/// Tanks' names, with a star for one that has overrides.
fn names(sketch: &mut Sketch, level: &ArenaLevel) {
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
