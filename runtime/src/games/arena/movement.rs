//! Tanks drive, slide along obstacles and shove each other.
//!
//! A tank is always clear of the terrain. Every change of pose, by its own treads or by a shove, is
//! followed by pushes out of the deepest overlap, and is given up if those do not free it. So no
//! crowd can press a tank into a wall; at worst tanks overlap each other for a moment.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::terrain::Solids;
use super::trace::{Body, SatRecord, Trace};
use super::world::Grids;
use super::{Roster, Tank, TankId, Terrain, World};
use crate::geometry::{Aabb, Obb, SKIN, sat};
use crate::{Input, TICKS_PER_SECOND};

/// How far pushes may move a tank from where it tried to be. Shapes are gathered this far out.
const SLACK: f32 = 0.25;
/// The most that one round of shoves moves a tank: too little to cross the thinnest wall.
const MOST_SHOVE: f32 = 0.15;
const SHOVE_ROUNDS: usize = 3;
const PUSHES: usize = 6;
/// A faster tank moves in several steps, so that it cannot cross the thinnest wall either. In tiles.
const LONGEST_STEP: f32 = 0.17;
/// In tiles a tick.
const TOP_SPEED: f32 = 40.0 / TICKS_PER_SECOND as f32;
/// On ice: what treads add to a tank's speed in a tick, the share that friction takes, and its top speed
/// against the usual.
const ICE_GRIP: f32 = 2.5 / (TICKS_PER_SECOND * TICKS_PER_SECOND) as f32;
const ICE_FRICTION: f32 = 0.625 / TICKS_PER_SECOND as f32;
const ICE_PACE: f32 = 4.0;
/// Shallower overlaps are left alone, so that rounding cannot keep a resting tank jittering.
const RESTING: f32 = SKIN / 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Movement {
    solids: Solids,
    pairs: Vec<(TankId, TankId)>,
    shoves: Vec<Vec2>,
}

impl Movement {
    pub fn drive(
        &mut self,
        world: &mut World,
        roster: &Roster,
        terrain: &Terrain,
        grids: &mut Grids,
        inputs: &[Input],
        mut trace: Option<&mut Trace>,
    ) {
        for (id, tank) in world.tanks.iter_mut().enumerate().filter(|(_, tank)| tank.is_alive()) {
            let (settings, input) = (&roster[id].settings, &inputs[id]);
            let per_tick = |stick: f32, rate: f32| {
                if stick.is_finite() {
                    stick.clamp(-1.0, 1.0) * rate / TICKS_PER_SECOND as f32
                } else {
                    0.0
                }
            };
            tank.condition.tread(terrain.turf.under(tank.position()));
            let turn = if tank.condition.frozen > 0 {
                0.0
            } else {
                per_tick(input.turn, settings.turn_rate.to_radians())
            };
            let speed = if input.drive < 0.0 {
                settings.speed * (settings.reverse_speed / 100.0)
            } else {
                settings.speed
            };
            let step = if tank.stunned > 0 { 0.0 } else { per_tick(input.drive, speed) };
            let (condition, before) = (tank.condition, tank.position());
            let slide = if condition.slip > 0.0 {
                sliding(tank, step, settings.speed) * condition.slip
            } else {
                Vec2::ZERO
            };
            let step =
                (step * condition.haste() * (1.0 - condition.slip)).clamp(-TOP_SPEED, TOP_SPEED);
            let length = step.abs() + slide.length();
            // Nearly every tank takes one step, and then need not wait for these divisions.
            let (steps, share) =
                if length < 0.9 * LONGEST_STEP { (1, 1.0) } else { in_steps(length) };
            for _ in 0..steps {
                self.advance(
                    id,
                    tank,
                    (turn * share, step * share, slide * share),
                    terrain,
                    trace.as_deref_mut(),
                );
            }
            // Only rounding says whether an unhindered move is too long, so nothing may branch on it.
            let moved = tank.position() - before;
            let is_too_long = moved.length_squared() > length * length;
            tank.condition.momentum =
                select_unpredictable(is_too_long, length * (moved / moved.length()), moved);
            for timer in
                [&mut tank.stunned, &mut tank.condition.frozen, &mut tank.condition.boosted]
            {
                *timer = timer.saturating_sub(1);
            }
        }
        grids.rebuild_tanks(world, terrain);
        self.find_pairs(world, roster, grids);
        let rounds = (0..SHOVE_ROUNDS)
            .take_while(|_| self.shove(world, terrain, trace.as_deref_mut()))
            .count();
        if rounds > 0 {
            grids.rebuild_tanks(world, terrain);
        }
    }

    /// Turns a tank, drives it along its heading and slides it. In a tight spot, as much of that as fits.
    #[inline]
    fn advance(
        &mut self,
        id: TankId,
        tank: &mut Tank,
        (turn, step, slide): (f32, f32, Vec2),
        terrain: &Terrain,
        mut trace: Option<&mut Trace>,
    ) {
        for (part, moves) in [(1.0, 1.0), (0.25, 1.0), (1.0, 0.0), (0.0, 1.0)] {
            let turn = turn * part;
            let heading = tank.pose.heading;
            let axis = if turn == 0.0 {
                heading
            } else {
                Vec2::from_angle(turn).rotate(heading).normalize()
            };
            let hull = Obb {
                centre: tank.position() + (axis * step + slide) * moves,
                axis,
                half: tank.half,
            };
            if trace.is_none() && terrain.is_plainly_clear(Aabb::around(hull.centre, tank.radius()))
            {
                (tank.pose.position, tank.pose.heading) = (hull.centre, hull.axis);
                break;
            }
            if self.settle(id, tank, hull, terrain, trace.as_deref_mut()) {
                break;
            }
        }
    }

    /// Moves a tank to `hull`, pushed clear of the terrain. Leaves it, and is false, if that fails.
    fn settle(
        &mut self,
        id: TankId,
        tank: &mut Tank,
        mut hull: Obb,
        terrain: &Terrain,
        trace: Option<&mut Trace>,
    ) -> bool {
        let wanted = hull.centre;
        terrain.solids(Aabb::around(wanted, tank.radius() + SLACK), &mut self.solids);
        let mut records = trace.map(|trace| trace.attempt());
        for _ in 0..=PUSHES {
            let mut deepest: Option<(sat::Separation, usize)> = None;
            for (index, (obstacle, solid)) in self.solids.iter().enumerate() {
                let test = sat::test(&hull, &solid);
                let separation = test.separation();
                if separation.depth > deepest.map_or(RESTING, |(deepest, _)| deepest.depth) {
                    deepest = Some((separation, index));
                }
                if let Some(records) = &mut records {
                    records.tested(
                        index,
                        SatRecord::new(id, Body::Obstacle(obstacle), [hull, solid], test),
                    );
                }
            }
            let Some((separation, index)) = deepest else {
                (tank.pose.position, tank.pose.heading) = (hull.centre, hull.axis);
                if let Some(records) = records {
                    records.keep();
                }
                return true;
            };
            let push = -separation.normal * separation.depth;
            hull.centre += push;
            if let Some(records) = &mut records {
                records.pushed(index, push);
            }
            if hull.centre.distance_squared(wanted) > SLACK * SLACK {
                break;
            }
        }
        false
    }

    fn find_pairs(&mut self, world: &World, roster: &Roster, grids: &Grids) {
        self.pairs.clear();
        for (a, tank) in world.tanks.iter().enumerate().filter(|(_, tank)| tank.is_alive()) {
            let reach = tank.radius() + SLACK;
            grids.tanks.within(tank.position(), reach + roster.hull_reach, |b| {
                let other = &world.tanks[b];
                if a < b
                    && other.is_alive()
                    && tank.position().distance(other.position()) < reach + other.radius()
                {
                    self.pairs.push((a, b));
                }
            });
        }
    }

    /// Parts overlapping tanks by half the overlap each, and says whether any did overlap. Shoves
    /// are summed before any is applied, so the order of the list favours nobody.
    fn shove(
        &mut self,
        world: &mut World,
        terrain: &Terrain,
        mut trace: Option<&mut Trace>,
    ) -> bool {
        self.shoves.clear();
        for &(a, b) in &self.pairs {
            let hulls = [world.tanks[a].hull(), world.tanks[b].hull()];
            let test = sat::test(&hulls[0], &hulls[1]);
            let separation = test.separation();
            let mut push = Vec2::ZERO;
            if separation.depth > RESTING {
                push = -separation.normal * separation.depth / 2.0;
                self.shoves.resize(world.tanks.len(), Vec2::ZERO);
                self.shoves[a] += push;
                self.shoves[b] -= push;
            }
            if let Some(trace) = &mut trace {
                trace.add_test(SatRecord { push, ..SatRecord::new(a, Body::Tank(b), hulls, test) });
            }
        }
        for id in 0..self.shoves.len() {
            if self.shoves[id] != Vec2::ZERO {
                let tank = &mut world.tanks[id];
                let hull = Obb {
                    centre: tank.position() + self.shoves[id].clamp_length_max(MOST_SHOVE),
                    ..tank.hull()
                };
                self.settle(id, tank, hull, terrain, trace.as_deref_mut());
            }
        }
        !self.shoves.is_empty()
    }
}

/// The steps that a move takes, and each one's share of it.
#[cold]
fn in_steps(length: f32) -> (u32, f32) {
    let steps = (length / LONGEST_STEP) as u32 + 1;
    (steps, 1.0 / steps as f32)
}

/// A tank's motion in this tick if it had no grip. `step` is what its treads would give it on firm ground.
fn sliding(tank: &Tank, step: f32, speed: f32) -> Vec2 {
    let (momentum, heading, usual) =
        (tank.condition.momentum, tank.pose.heading, speed / TICKS_PER_SECOND as f32);
    let push = if step == 0.0 { Vec2::ZERO } else { heading * step / usual * ICE_GRIP };
    // Friction spares the motion that the treads are adding to.
    let driven =
        if momentum.dot(push) > 0.0 { heading * momentum.dot(heading) } else { Vec2::ZERO };
    let motion = driven + (momentum - driven) * (1.0 - ICE_FRICTION) + push;
    let is_at_rest = step == 0.0 && motion.length() < ICE_GRIP;
    motion.clamp_length_max(if is_at_rest {
        0.0
    } else {
        momentum.length().max(ICE_PACE * usual).min(TOP_SPEED)
    })
}
