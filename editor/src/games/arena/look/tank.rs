//! A tank. Its build tells its settings, so that colour is never the only clue: treads if it drives,
//! a longer barrel for faster shells, a stud on the turret for each ricochet, a cross if it helps
//! friends, and a white ring on the players' side.

use bankshot_levels::arena::{AimsAt, TankSettings, Weapon};
use bankshot_runtime::games::arena::Tank;
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::ticks;
use egui::Color32;
use glam::Vec2;

use super::weapons::{ALARM, FLAME, FLASH, FROST, SPARK};
use super::{DETAILED, INK, SHADOW, SHADOW_FALL, darker, lighter};
use crate::draw::{Dash, Pen, Sketch, rgb};

pub const HEALTHY: Color32 = Color32::from_rgb(0x6f, 0xd6, 0x6a);

pub struct Figurine<'a> {
    pub hull: Obb,
    pub turret: Vec2,
    /// From 0, at rest, to 1.
    pub recoil: f32,
    pub colour: Color32,
    settings: &'a TankSettings,
    on_players_side: bool,
}

impl<'a> Figurine<'a> {
    pub fn new(
        hull: Obb,
        paint: [u8; 3],
        settings: &'a TankSettings,
        on_players_side: bool,
    ) -> Self {
        let colour = rgb(paint);
        Self { hull, turret: hull.axis, recoil: 0.0, colour, settings, on_players_side }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        let Self { hull, colour, .. } = *self;
        if !sketch.sees(hull.centre, self.settings.shield_radius.max(3.0 * hull.half.max_element()))
        {
            return;
        }
        if sketch.view.scale < DETAILED {
            let body = Obb { half: hull.half.max(Vec2::splat(sketch.points(2.0))), ..hull };
            sketch.polygon(body.inflated(sketch.points(0.8)).corners(), INK);
            return sketch.polygon(body.corners(), colour);
        }
        let unit = hull.half.min_element();
        let is_close = unit > sketch.points(7.0);
        let shadow = Obb { centre: hull.centre + SHADOW_FALL * 0.55, ..hull };
        sketch.rounded(&shadow, unit * 0.35, SHADOW);
        let part = |at: [f32; 2], half: [f32; 2]| Obb {
            centre: hull.point(hull.half * Vec2::from(at)),
            half: hull.half * Vec2::from(half),
            ..hull
        };
        if self.settings.speed > 0.0 {
            // Links stay where they are on the floor, as real ones do.
            let rolled = hull.centre.dot(hull.axis) / hull.half.x;
            for side in [-0.74, 0.74] {
                sketch.rounded(&part([0.0, side], [1.0, 0.26]), unit * 0.16, lighter(INK, 0.08));
                for link in (0..4).filter(|_| is_close) {
                    let along = (link as f32 * 0.44 - rolled).rem_euclid(1.76) - 0.88;
                    sketch.polygon(part([along, side], [0.06, 0.24]).corners(), lighter(INK, 0.32));
                }
            }
        } else {
            sketch.rounded(&hull, unit * 0.45, darker(colour, 0.5));
        }
        sketch.rounded(&part([0.0, 0.0], [0.9, 0.68]), unit * 0.28, darker(colour, 0.38));
        sketch.rounded(&part([0.0, 0.0], [0.83, 0.58]), unit * 0.22, colour);
        sketch.polygon(part([0.7, 0.0], [0.07, 0.44]).corners(), lighter(colour, 0.55));
        self.draw_turret(sketch, unit, is_close);
        if self.settings.shield_radius > 0.0 {
            sketch.disc(hull.centre, self.settings.shield_radius, colour.gamma_multiply(0.05));
            sketch.ring(
                hull.centre,
                self.settings.shield_radius,
                Pen::new(colour, 1.5).faded(0.55),
            );
        }
        if self.settings.protected {
            let badge = Obb::new(
                hull.centre - Vec2::Y * (hull.half.length() + 0.35),
                Vec2::splat(0.26),
                45.0,
            );
            sketch.quad(&badge.inflated(0.04), INK);
            sketch.quad(&badge, HEALTHY);
        }
    }

    fn draw_turret(&self, sketch: &mut Sketch, unit: f32, is_close: bool) {
        let Self { hull, turret, colour, settings, .. } = *self;
        let edge = darker(colour, 0.55);
        if settings.live_shells > 0 {
            let speed = (settings.shell_speed / 7.0).clamp(0.8, 2.0);
            let length = hull.half.x * (1.05 + 0.3 * speed - 0.35 * self.recoil);
            let half = Vec2::new(length / 2.0, unit * (0.27 - 0.04 * speed));
            for index in 0..settings.barrels {
                let aside = turret.perp()
                    * (index as f32 - (settings.barrels - 1) as f32 / 2.0)
                    * unit
                    * 0.46;
                let half = match settings.weapon {
                    Weapon::Beam => half.with_y(unit * 0.15),
                    Weapon::Flame => Vec2::new(half.x * 0.8, unit * 0.34),
                    Weapon::Lob => Vec2::new(half.x * 0.65, unit * 0.46),
                    Weapon::Shell if settings.burst_radius > 0.0 || settings.heavy => {
                        half.with_y(unit * 0.36)
                    }
                    Weapon::Shell => half,
                };
                let barrel =
                    Obb { centre: hull.centre + turret * half.x + aside, axis: turret, half };
                sketch.polygon(barrel.corners(), edge);
                sketch.polygon(barrel.inflated(-unit * 0.08).corners(), lighter(colour, 0.25));
            }
        }
        let ring = if self.on_players_side { Color32::WHITE } else { edge };
        sketch.disc(hull.centre, unit * 0.64, ring);
        sketch.disc(hull.centre, unit * 0.52, lighter(colour, 0.18));
        if settings.aims_at == AimsAt::Friends && is_close {
            for half in [Vec2::new(0.36, 0.11), Vec2::new(0.11, 0.36)] {
                sketch.polygon(Obb { half: half * unit, ..hull }.corners(), edge);
            }
        }
        let studs = settings.ricochets.min(3) * u32::from(is_close);
        for stud in 0..studs {
            let aside = (stud as f32 - (studs - 1) as f32 / 2.0) * unit * 0.3;
            sketch.disc(hull.centre + turret.perp() * aside, unit * 0.11, edge);
        }
    }
}

/// Marks of what has been done to a tank, and of what it is about to do.
pub fn condition(
    sketch: &mut Sketch,
    hull: &Obb,
    turret: Vec2,
    tank: &Tank,
    settings: &TankSettings,
) {
    let (condition, reach) = (&tank.condition, hull.half.length());
    if condition.frozen > 0 {
        sketch.rounded(&hull.inflated(0.12), 0.1, FROST.gamma_multiply(0.6));
        sketch.outline(&hull.inflated(0.12), Pen::new(Color32::WHITE, 1.5));
    } else if tank.stunned > ticks(settings.stun + 0.2) {
        sketch.ring(hull.centre, reach * 1.1, Pen::new(SPARK, 2.0).with(Dash::Dotted));
    }
    if condition.boosted > 0 {
        sketch.ring(hull.centre, reach * 1.25, Pen::new(FLAME, 2.0).with(Dash::Dashed));
    }
    if condition.charge > 0 && settings.charge_time > 0.0 {
        let share = (condition.charge as f32
            / condition.charge_needed(settings.charge_time).max(1) as f32)
            .min(1.0);
        let muzzle = hull.centre + turret * hull.half.x * 1.35;
        sketch.disc(muzzle, 0.06 + 0.12 * share, ALARM);
        sketch.disc(muzzle, 0.1 * share, FLASH);
        sketch.ring(muzzle, 0.18 + 0.45 * (1.0 - share), Pen::new(ALARM, 1.5).faded(share));
    }
    if condition
        .last_stand
        .is_some_and(|left| (left / if left < 120 { 5 } else { 20 }).is_multiple_of(2))
    {
        sketch.disc(hull.centre, reach * 0.4, ALARM);
        sketch.ring(hull.centre, settings.blast_radius, Pen::new(ALARM, 1.0).with(Dash::Dotted));
    }
}

/// What is left where a tank died.
pub fn wreck(sketch: &mut Sketch, hull: &Obb, colour: Color32) {
    let reach = hull.half.length();
    for share in [1.25, 0.95, 0.6] {
        sketch.disc(hull.centre, reach * share, SHADOW);
    }
    let points = reach * 0.42 * sketch.view.scale;
    sketch.cross(hull.centre, points, Pen::new(darker(colour, 0.15), (points / 2.5).max(1.0)));
}

/// A gauge over a tank, or with `side` 1 under it.
pub fn gauge(sketch: &mut Sketch, hull: &Obb, side: f32, share: f32, colour: Color32) {
    let reach = hull.half.length();
    let bar = Obb {
        centre: hull.centre + Vec2::Y * side * (reach + 0.12),
        axis: Vec2::X,
        half: Vec2::new(reach, 0.055),
    };
    sketch.quad(&bar.inflated(0.025), INK);
    let left = Obb {
        centre: bar.centre - Vec2::X * reach * (1.0 - share),
        half: bar.half * Vec2::new(share, 1.0),
        ..bar
    };
    sketch.quad(&left, colour);
}
