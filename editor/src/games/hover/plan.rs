//! Hover from above.

use bankshot_levels::hover::{Form, TANK_SIZE};
use bankshot_runtime::Game as _;
use bankshot_runtime::games::hover::{Event, Hover, Weapon, flat};
use bankshot_runtime::geometry::{Aabb, Obb};
use egui::Color32;
use glam::Vec2;

use crate::draw::{INK, Pen, Sketch, rgb, shade};

pub const DECK: Color32 = Color32::from_rgb(0xb4, 0xb0, 0xb8);
const LAVA: Color32 = Color32::from_rgb(0xb8, 0x3c, 0x14);

/// Light towers are orange, and heavy ones green.
pub fn colour_of(form: Form, mass: f32) -> Color32 {
    match form {
        Form::Tower => Color32::from_rgb(0xf5, 0xa0, 0x38).lerp_to_gamma(
            Color32::from_rgb(0x4c, 0xb0, 0x62),
            ((mass - 1_500.0) / 4_000.0).clamp(0.0, 1.0),
        ),
        Form::Wall => Color32::from_rgb(0x74, 0x84, 0xa4),
        Form::Ramp => Color32::from_rgb(0xd8, 0xcc, 0xb0),
    }
}

pub fn platform(sketch: &mut Sketch, extent: Aabb, slabs: &[Aabb]) {
    sketch.block(extent, LAVA);
    slabs.iter().for_each(|slab| sketch.block(slab.inflated(0.7), shade(LAVA, -0.7)));
    slabs.iter().for_each(|slab| sketch.block(*slab, DECK));
}

pub fn solid(sketch: &mut Sketch, form: Form, shape: Obb, mass: f32) {
    let colour = colour_of(form, mass);
    sketch.quad(&shape.inflated(sketch.points(1.0)), shade(colour, -0.55));
    sketch.quad(&shape, colour);
    let pen = Pen::new(shade(colour, -0.35), 1.0);
    match form {
        Form::Ramp => sketch.arrow(
            shape.point(Vec2::X * -0.7 * shape.half.x),
            shape.point(Vec2::X * 0.7 * shape.half.x),
            Pen { width: 2.0, ..pen },
        ),
        Form::Tower if sketch.points(3.0) < 1.0 => {
            for axis in [Vec2::X, Vec2::Y] {
                let (length, across) = (shape.half.dot(axis), shape.half * (Vec2::ONE - axis));
                (1..(2.0 * length) as u32).map(|it| axis * (it as f32 - length)).for_each(|at| {
                    sketch.line(shape.point(at - across), shape.point(at + across), pen)
                });
            }
        }
        _ => {}
    }
}

pub fn tank(sketch: &mut Sketch, centre: Vec2, axis: Vec2, colour: Color32) {
    let hull = Obb { centre, axis, half: TANK_SIZE / 2.0 };
    for (grown, colour) in [(0.25, INK), (0.0, colour)] {
        sketch.polygon(
            [(3.0, -0.6), (3.0, 0.6), (1.0, 1.5), (-3.0, 1.5), (-3.0, -1.5), (1.0, -1.5)]
                .map(|it| hull.point(Vec2::from(it) + Vec2::from(it).signum() * grown)),
            colour,
        );
    }
    sketch
        .quad(&Obb { centre: hull.point(Vec2::X * 1.8), half: Vec2::new(1.7, 0.22), ..hull }, INK);
    sketch.disc(hull.point(Vec2::X * -0.6), 0.85, shade(colour, 0.6));
}

pub fn moment(sketch: &mut Sketch, game: &Hover, share: f32) {
    let (layout, state) = (game.layout(), game.state());
    platform(
        sketch,
        Aabb::spanning(Vec2::ZERO, layout.platform.size().as_vec2()).inflated(4.0),
        &layout.slabs,
    );
    game.standing_solids().for_each(|it| solid(sketch, it.form, it.shape, it.mass));
    for (tower, _, pose) in game.loose_cubes() {
        sketch.quad(
            &Obb { centre: flat(pose.at), axis: pose.heading(), half: Vec2::splat(0.48) },
            shade(colour_of(tower.form, tower.mass), (pose.at.y / 12.0 - 0.4).clamp(-0.7, 0.2)),
        );
    }
    for lane in game.in_play() {
        let it = &state.tanks[lane];
        tank(
            sketch,
            flat(it.previous.at.lerp(it.pose.at, share)),
            it.pose.heading(),
            rgb(game.members()[lane].colour),
        );
    }
    state.shots.iter().for_each(|it| {
        sketch.line(
            flat(it.previous),
            flat(it.at),
            Pen::new(INK, if it.weapon == Weapon::Cannon { 3.5 } else { 1.5 }),
        )
    });
    for (when, event) in &state.recent {
        let (at, radius) = match *event {
            Event::Impact { at, weapon: Weapon::Cannon, .. } => (at, 3.0),
            Event::LostLife { at, .. } => (at, 7.0),
            _ => continue,
        };
        sketch.disc(
            flat(at),
            radius,
            Color32::from_rgb(0xff, 0xc8, 0x50)
                .gamma_multiply((1.0 - (state.tick - when) as f32 / 20.0).max(0.0)),
        );
    }
}
