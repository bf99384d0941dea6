//! Tanks drive, slide along obstacles and shove each other.
//!
//! A tank is always clear of the terrain. Every change of pose, by its own treads or by a shove, is
//! followed by pushes out of the deepest overlap, and is given up if those do not free it. So no
//! crowd can press a tank into a wall; at worst tanks overlap each other for a moment.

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
            let turn = per_tick(input.turn, settings.turn_rate.to_radians());
            let speed = if input.drive < 0.0 {
                settings.speed * (settings.reverse_speed / 100.0)
            } else {
                settings.speed
            };
            let step = if tank.stunned > 0 { 0.0 } else { per_tick(input.drive, speed) };
            tank.stunned = tank.stunned.saturating_sub(1);
            // In a tight spot, as much of the move as fits.
            for (turn, step) in [(turn, step), (turn / 4.0, step), (turn, 0.0), (0.0, step)] {
                let heading = tank.pose.heading;
                let axis = if turn == 0.0 {
                    heading
                } else {
                    Vec2::from_angle(turn).rotate(heading).normalize()
                };
                let hull = Obb { centre: tank.position() + axis * step, axis, half: tank.half };
                if self.settle(id, tank, hull, terrain, trace.as_deref_mut()) {
                    break;
                }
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
