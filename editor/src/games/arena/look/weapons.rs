//! Shells, mines and blasts.

use bankshot_runtime::games::arena::{Mine, Shell};
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::ticks;
use egui::Color32;
use glam::Vec2;

use super::{DETAILED, INK, SHADOW, SHADOW_FALL, lighter};
use crate::draw::{Dash, Pen, Sketch};

pub const FLAME: Color32 = Color32::from_rgb(0xff, 0x8a, 0x1e);
pub const FLASH: Color32 = Color32::from_rgb(0xff, 0xe9, 0x9a);
pub const SMOKE: Color32 = Color32::from_rgb(0x6b, 0x66, 0x60);

pub fn shell(sketch: &mut Sketch, shell: &Shell, share: f32, owner: Color32) {
    let (at, direction) = (shell.position_at(share), shell.leg.ray.direction);
    if sketch.view.scale < DETAILED {
        return sketch.disc(at, sketch.points(1.5).max(Shell::RADIUS), INK);
    }
    let tail = (shell.speed * 9.0).min((at - shell.leg.ray.origin).dot(direction)).max(0.01);
    let aside = direction.perp() * Shell::RADIUS * 0.8;
    sketch.polygon([at - aside, at + aside, at - direction * tail], SMOKE.gamma_multiply(0.3));
    sketch.disc(at + SHADOW_FALL * 0.6, Shell::RADIUS, SHADOW);
    let body = Obb { centre: at, axis: direction, half: Vec2::new(1.45, 1.0) * Shell::RADIUS };
    sketch.rounded(&body, Shell::RADIUS, INK);
    sketch.rounded(&body.inflated(-0.03), Shell::RADIUS, lighter(owner, 0.45));
}

pub fn mine(sketch: &mut Sketch, mine: &Mine) {
    let about_to_go = mine.fuse < ticks(2.0);
    let lit = (mine.fuse / if about_to_go { 5 } else { 30 }).is_multiple_of(2);
    let alarm = Color32::from_rgb(0xe0, 0x30, 0x24);
    if about_to_go {
        let reach = Pen::new(alarm, 1.0).with(Dash::Dotted).faded(0.5);
        sketch.ring(mine.position, mine.blast_radius, reach);
    }
    sketch.disc(mine.position, Mine::RADIUS, INK);
    sketch.disc(mine.position, Mine::RADIUS * 0.82, Color32::from_rgb(0xf0, 0xc4, 0x30));
    sketch.disc(mine.position, Mine::RADIUS * 0.38, if lit { alarm } else { INK });
}

/// As wide as it is deadly, for as long as it is.
pub fn blast(sketch: &mut Sketch, blast: &Mine) {
    let left = 1.0 - blast.blast_age as f32 / blast.blast_life as f32;
    let (centre, reach) = (blast.position, blast.blast_reach());
    sketch.disc(centre, reach, FLAME.gamma_multiply(0.2 + 0.55 * left));
    sketch.disc(centre, reach * (0.3 + 0.55 * left), FLASH.gamma_multiply(0.85 * left));
    sketch.disc(centre, reach * 0.55 * left, Color32::WHITE.gamma_multiply(left));
}
