//! Tread marks, flashes, sparks and debris. Each is drawn from its age alone, so a moment looks the
//! same however it was reached.

use std::collections::VecDeque;

use bankshot_levels::arena::{TankSettings, Weapon};

use bankshot_runtime::Ticks;
use bankshot_runtime::games::arena::{Arena, Event, TankId};
use bankshot_runtime::geometry::Obb;
use egui::Color32;
use glam::Vec2;

use crate::draw::Sketch;
use crate::games::arena::look::weapons::{FLAME, FLASH, SMOKE};
use crate::games::arena::look::{self, DETAILED, INK};

/// The life of a tread mark, which outlasts every other effect.
pub const LONGEST: Ticks = 120;
const BURST_LIFE: Ticks = 45;
const SPARKLE: Color32 = Color32::from_rgb(0xb0, 0x8c, 0xff);
const SHAKE_LIFE: f32 = 18.0;
const RECOIL_LIFE: f32 = 10.0;
const TICKS_BETWEEN_TRACKS: Ticks = 5;

#[derive(Debug, Default)]
pub struct Effects {
    /// Oldest first, each with the tick of its birth.
    tracks: VecDeque<(Ticks, Obb)>,
    bursts: VecDeque<(Ticks, Burst)>,
    /// The last explosion near the first tank.
    jolted: Option<Ticks>,
    /// When each tank last fired.
    fired: Vec<Option<Ticks>>,
}

/// Whether a gun pours, and does not bang.
pub fn is_stream(gun: &TankSettings) -> bool {
    gun.weapon == Weapon::Flame || (gun.weapon == Weapon::Beam && gun.damage < 0.0)
}

/// A puff that swells and fades, and bits that fly from it.
#[derive(Clone, Copy, Debug)]
struct Burst {
    at: Vec2,
    /// Bits fly this way, or all round if it is zero.
    towards: Vec2,
    radius: f32,
    life: Ticks,
    puff: Color32,
    bits: (u32, Color32),
}

impl Burst {
    fn of(event: &Event, arena: &Arena) -> Option<Self> {
        let tanks = &arena.world().tanks;
        let small =
            |at, towards, puff, bits| Self { at, towards, radius: 0.26, life: 14, puff, bits };
        let large = |at, radius, puff, bits| Self {
            radius,
            life: BURST_LIFE,
            ..small(at, Vec2::ZERO, puff, bits)
        };
        Some(match *event {
            Event::Fired { tank, .. } | Event::Spent { owner: tank, .. }
                if is_stream(&arena.roster()[tank].settings) =>
            {
                return None;
            }
            Event::Fired { tank, .. } => {
                let (tank, turret) = (&tanks[tank], tanks[tank].pose.turret);
                let muzzle = tank.position() + turret * tank.half.x * 1.5;
                Self { life: 8, ..small(muzzle, turret, FLASH, (3, FLAME)) }
            }
            Event::Ricochet { at, normal, .. } => small(at, normal, FLASH, (4, FLAME)),

            Event::Spent { at, .. } => small(at, Vec2::ZERO, SMOKE, (5, INK)),
            Event::Hit { tank, .. } => {
                small(tanks[tank].position(), Vec2::ZERO, Color32::WHITE, (6, FLAME))
            }
            Event::Destroyed { tank, .. } => {
                let paint = crate::draw::rgb(arena.roster()[tank].colour);
                large(tanks[tank].position(), 2.0 * tanks[tank].radius(), FLAME, (14, paint))
            }
            Event::Removed { obstacle } => {
                let terrain = arena.terrain();
                let paint = look::board::colour(terrain.kind(obstacle));
                large(terrain.shape(obstacle).centre, 0.6, SMOKE, (9, paint))
            }
            Event::Arrived { tank } | Event::Shielded { tank } => Self {
                radius: 0.7,
                life: 24,
                ..small(tanks[tank].position(), Vec2::ZERO, Color32::WHITE, (8, SPARKLE))
            },
            Event::Swapped { tanks: [_, tank] } => {
                large(tanks[tank].position(), 0.9, SPARKLE, (10, SPARKLE))
            }
            Event::Teleported { from, .. } => large(from, 0.8, SPARKLE, (8, SPARKLE)),
            Event::Bared { cell } => Self {
                life: 24,
                ..small(glam::IVec2::from(cell).as_vec2() + 0.5, Vec2::ZERO, SMOKE, (0, SMOKE))
            },
            Event::Affected { .. }
            | Event::Chained { .. }
            | Event::MineLaid { .. }
            | Event::Detonated { .. }
            | Event::Signalled { .. } => {
                return None;
            }
        })
    }

    fn draw(&self, sketch: &mut Sketch, age: f32) {
        let left = 1.0 - age / self.life as f32;
        if left <= 0.0
            || self.radius < sketch.points(1.5)
            || !sketch.sees(self.at, 3.0 * self.radius)
        {
            return;
        }
        let spread = 1.0 - left.powi(3);
        let puff = self
            .puff
            .lerp_to_gamma(SMOKE.gamma_multiply(f32::from(self.puff.a()) / 255.0), 1.0 - left)
            .gamma_multiply(0.85 * left);
        sketch.disc(self.at, self.radius * (0.35 + 0.65 * spread), puff);
        let (count, colour) = self.bits;
        for bit in (0..count * u32::from(sketch.view.scale >= DETAILED)).map(|it| it as f32) {
            // The golden angle scatters them evenly, and the place makes each burst different.
            let scatter = Vec2::from_angle(2.4 * bit + 7.0 * self.at.element_sum());
            let reach = self.radius * (1.1 + (bit * 0.618).fract());
            let centre = self.at + (self.towards + scatter * 0.8) * reach * spread;
            let half = Vec2::new(1.6, 1.0) * self.radius.sqrt() * 0.07 * left.sqrt();
            sketch.polygon(Obb { centre, axis: scatter, half }.corners(), colour);
        }
    }
}

impl Effects {
    pub fn observe(&mut self, arena: &Arena) {
        let (world, now) = (arena.world(), arena.world().tick);
        while self.tracks.pop_front_if(|(born, _)| *born + LONGEST <= now).is_some() {}
        while self.bursts.pop_front_if(|(born, _)| *born + BURST_LIFE <= now).is_some() {}
        if now.is_multiple_of(TICKS_BETWEEN_TRACKS) {
            let tanks = world.tanks.iter().zip(arena.roster().entrants());
            let moving = tanks.filter(|(tank, it)| {
                it.settings.tread_marks && tank.velocity().length_squared() > 1e-5
            });
            self.tracks.extend(moving.map(|(tank, _)| (now, tank.hull())));
            let puff = |at, radius, life, opacity| {
                (
                    now,
                    Burst {
                        at,
                        towards: Vec2::ZERO,
                        radius,
                        life,
                        puff: SMOKE.gamma_multiply(opacity),
                        bits: (0, SMOKE),
                    },
                )
            };
            let players = world.tanks[..arena.roster().players()].iter().filter(|it| it.is_alive());
            let exhausts = players.filter(|it| {
                it.velocity() != Vec2::ZERO || now.is_multiple_of(4 * TICKS_BETWEEN_TRACKS)
            });
            self.bursts.extend(exhausts.map(|tank| {
                puff(tank.hull().point(tank.half * Vec2::new(-1.25, 0.3)), 0.17, 30, 0.5)
            }));
            self.bursts.extend(
                world
                    .shells
                    .iter()
                    .filter(|it| arena.roster()[it.owner].settings.weapon == Weapon::Shell)
                    .take(200)
                    .map(|shell| puff(shell.previous, 0.13, 28, 0.35)),
            );
        }
        self.fired.resize(world.tanks.len(), None);
        for event in &world.events {
            self.bursts.extend(Burst::of(event, arena).map(|burst| (now, burst)));
            let is_near = |at: Vec2| world.tanks[0].position().distance(at) < 30.0;
            match *event {
                Event::Fired { tank, .. } => self.fired[tank] = Some(now),
                Event::Detonated { at, .. } if is_near(at) => self.jolted = Some(now),
                Event::Destroyed { tank, .. } if is_near(world.tanks[tank].position()) => {
                    self.jolted = Some(now)
                }
                _ => {}
            }
        }
    }

    /// In screen points.
    pub fn shake(&self, now: f32) -> Vec2 {
        let left =
            self.jolted.map_or(0.0, |tick| (1.0 - (now - tick as f32) / SHAKE_LIFE).max(0.0));
        Vec2::new((now * 1.9).sin(), (now * 2.3).cos()) * 4.0 * left * left
    }

    /// From 1 at a shot down to 0.
    pub fn recoil(&self, tank: TankId, now: f32) -> f32 {
        let fired = self.fired.get(tank).copied().flatten();
        fired.map_or(0.0, |tick| (1.0 - (now - tick as f32) / RECOIL_LIFE).max(0.0))
    }

    pub fn draw_tracks(&self, sketch: &mut Sketch, now: f32, ink: Color32) {
        if sketch.view.scale < DETAILED {
            return;
        }
        for (born, hull) in &self.tracks {
            let ink =
                ink.gamma_multiply(0.2 * (1.0 - (now - *born as f32) / LONGEST as f32).max(0.0));
            for side in [-0.74, 0.74] {
                let centre = hull.point(hull.half * Vec2::new(-0.6, side));
                if sketch.sees(centre, 0.5) {
                    let half = Vec2::new(0.05, hull.half.y * 0.24);
                    sketch.polygon(Obb { centre, half, ..*hull }.corners(), ink);
                }
            }
        }
    }

    pub fn draw_bursts(&self, sketch: &mut Sketch, now: f32) {
        self.bursts.iter().for_each(|(born, burst)| burst.draw(sketch, now - *born as f32));
    }
}
