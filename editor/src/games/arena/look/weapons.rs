//! Shells, mines and blasts.

use bankshot_levels::arena::{TankSettings, Weapon};
use bankshot_runtime::games::arena::{Mine, Shell};
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::ticks;
use egui::Color32;
use glam::Vec2;

use super::{DETAILED, INK, SHADOW, SHADOW_FALL, lighter};
use crate::draw::{Dash, Pen, Sketch};

pub const FLAME: Color32 = Color32::from_rgb(0xff, 0x8a, 0x1e);
pub const FLASH: Color32 = Color32::from_rgb(0xff, 0xe9, 0x9a);
pub const ALARM: Color32 = Color32::from_rgb(0xe0, 0x30, 0x24);
pub const FROST: Color32 = Color32::from_rgb(0x9c, 0xdc, 0xf5);
pub const SPARK: Color32 = Color32::from_rgb(0x1f, 0x9c, 0xf0);
pub const SMOKE: Color32 = Color32::from_rgb(0x6b, 0x66, 0x60);

/// What tells a gun's beam or flame from others.
pub fn glow(gun: &TankSettings) -> Color32 {
    match () {
        () if gun.damage < 0.0 => super::tank::HEALTHY,
        () if gun.hit_freeze > 0.0 => FROST,
        () if gun.hit_stun > 0.0 => SPARK,
        () if gun.damage == 0.0 => Color32::from_rgb(0xa9, 0xbd, 0xd4),
        () if gun.weapon == Weapon::Flame => FLAME,
        () => ALARM,
    }
}

pub fn shell(sketch: &mut Sketch, shell: &Shell, share: f32, owner: Color32, gun: &TankSettings) {
    let (mut at, direction, mut radius) =
        (shell.position_at(share), shell.leg.ray.direction, gun.shell_radius());
    if sketch.view.scale < DETAILED {
        return sketch.disc(at, sketch.points(1.5).max(radius), INK);
    }
    let flown = (at - shell.leg.ray.origin).dot(direction).max(0.01);
    let shadow = at + SHADOW_FALL * 0.6;
    match gun.weapon {
        Weapon::Flame => {
            let age = (1.0 - (shell.ballistics.range - flown) / gun.reach()).clamp(0.0, 1.0);
            let colour = if gun.damage > 0.0 {
                FLASH.lerp_to_gamma(glow(gun), (age * 2.5).min(1.0))
            } else {
                glow(gun)
            };
            return sketch.disc(at, radius * (1.0 + age), colour.gamma_multiply(0.9 - 0.6 * age));
        }
        Weapon::Lob => {
            let way = (flown / shell.leg.impact.distance).min(1.0);
            let height = (flown * (1.0 - way) * 0.8).min(3.0);
            sketch.ring(
                shell.leg.end(),
                radius.max(gun.burst_radius) + 0.6 * (1.0 - way),
                Pen::new(ALARM, 1.5).faded(0.3 + 0.7 * way),
            );
            sketch.disc(shadow, radius, SHADOW);
            (at, radius) = (at - Vec2::Y * height, radius * (1.0 + 0.25 * height));
        }
        Weapon::Shell | Weapon::Beam => {
            let (tail, aside) = ((shell.speed * 9.0).min(flown), direction.perp() * radius * 0.8);
            let trail = if gun.hit_freeze > 0.0 {
                FROST
            } else if gun.homing > 0.0 {
                FLAME
            } else {
                SMOKE
            };
            sketch.polygon(
                [at - aside, at + aside, at - direction * tail],
                trail.gamma_multiply(if trail == SMOKE { 0.3 } else { 0.7 }),
            );
            sketch.disc(shadow, radius, SHADOW);
        }
    }
    let is_round = gun.heavy || gun.weapon == Weapon::Lob;
    let body = Obb {
        centre: at,
        axis: direction,
        half: Vec2::new(if is_round { 1.0 } else { 1.45 }, 1.0) * radius,
    };
    sketch.rounded(&body, radius, INK);
    sketch.rounded(&body.inflated(-(radius / 3.0).min(0.05)), radius, lighter(owner, 0.45));
}

pub fn mine(sketch: &mut Sketch, mine: &Mine) {
    let about_to_go = mine.fuse < ticks(2.0);
    let lit = (mine.fuse / if about_to_go { 5 } else { 30 }).is_multiple_of(2);

    if about_to_go {
        let reach = Pen::new(ALARM, 1.0).with(Dash::Dotted).faded(0.5);
        sketch.ring(mine.position, mine.blast_radius, reach);
    }
    sketch.disc(mine.position, Mine::RADIUS, INK);
    sketch.disc(mine.position, Mine::RADIUS * 0.82, Color32::from_rgb(0xf0, 0xc4, 0x30));
    sketch.disc(mine.position, Mine::RADIUS * 0.38, if lit { ALARM } else { INK });
}

/// As wide as it is deadly, for as long as it is.
pub fn blast(sketch: &mut Sketch, blast: &Mine) {
    let left = 1.0 - blast.blast_age as f32 / blast.blast_life as f32;
    let (centre, reach) = (blast.position, blast.blast_reach());
    sketch.disc(centre, reach, FLAME.gamma_multiply(0.2 + 0.55 * left));
    sketch.disc(centre, reach * (0.3 + 0.55 * left), FLASH.gamma_multiply(0.85 * left));
    sketch.disc(centre, reach * 0.55 * left, Color32::WHITE.gamma_multiply(left));
}
