//! How a bot finds room, keeps off walls and other tanks, and works its treads.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::{Bot, Pathfinder};
use crate::TICKS_PER_SECOND;
use crate::geometry::{Aabb, Ray};

/// An obstacle or tank starts to bend a bot's course at this distance from its side.
const PERSONAL_SPACE: f32 = 0.4;
/// The share of its error of heading that a bot removes in a tick, turn rate allowing.
const TURN_GAIN: f32 = 0.4;

impl Bot<'_> {
    /// How far it could drive in a direction before an obstacle, a tank or a mine, up to `limit`.
    pub(super) fn room_along(&self, direction: Vec2, limit: f32) -> f32 {
        let (scene, half) = (self.scene, self.tank.half);
        let ray = Ray { origin: self.tank.position(), direction };
        let run = self.run_clear_of_mines(&ray, scene.terrain.free_run(&ray, half, limit));
        let tank = scene.grids.tanks.first_along(
            &ray,
            run,
            scene.roster.hull_reach + 1.5 * half.y,
            |id| {
                let other = &scene.world.tanks[id];
                let in_the_way =
                    id != self.id && other.is_alive() && ray.locate(other.position()).x > 0.0;
                in_the_way.then(|| ray.distance_into(&other.hull().inflated(0.9 * half.y)))?
            },
        );
        tank.map_or(run, |(_, distance)| distance)
    }

    /// A drive of up to `length` that has room, as near to the direction `wish` as can be.
    pub(super) fn open_way(&self, wish: Vec2, length: f32) -> Vec2 {
        const D: f32 = FRAC_1_SQRT_2;
        let room = self.room_along(wish, length);
        if room >= length.min(2.0) - 0.01 {
            return wish * room;
        }
        // Corridors of tiles run along the compass, and any other along the hull that is in it.
        let lines = [Vec2::X, Vec2::Y, Vec2::new(D, D), Vec2::new(D, -D), self.tank.pose.heading];
        let score = |way: Vec2, room: f32| room.min(2.0) + 0.6 * way.dot(wish);
        let (mut best, mut best_score) = (wish * room, score(wish, room));
        let (onward, back) = (lines.map(|it| it * 1f32.copysign(it.dot(wish))), |it: Vec2| -it);
        for way in onward.into_iter().chain(onward.map(back)) {
            if score(way, length) > best_score {
                let room = self.room_along(way, length);
                if score(way, room) > best_score {
                    (best, best_score) = (way * room, score(way, room));
                }
            }
        }
        best
    }

    /// The direction to `point`, bent sideways by whatever the hull would brush.
    pub(super) fn course_to(&self, point: Vec2, pathfinder: &mut Pathfinder) -> Vec2 {
        let (scene, here) = (self.scene, self.tank.position());
        let ray =
            Ray { origin: here, direction: (point - here).normalize_or(self.tank.pose.heading) };
        let (side, reach) = (self.tank.half.y, self.tank.radius() + PERSONAL_SPACE);
        let mut bend = 0.0;
        let mut keep_off = |nearest: Vec2, bias: f32| {
            let (local, distance) = (ray.locate(nearest), nearest.distance(here));
            if local.x > -side && distance < reach {
                let closeness = (reach - distance) / (reach - side.min(self.tank.half.x));
                bend -= closeness * (2.0 * local.y / distance.max(0.01) + bias).clamp(-1.0, 1.0);
            }
        };
        scene.terrain.solids(Aabb::around(here, reach), &mut pathfinder.solids);
        pathfinder.solids.iter().for_each(|(_, solid)| keep_off(solid.nearest_point(here), 0.0));
        scene.grids.tanks.within(here, reach + scene.roster.hull_reach, |id| {
            let other = &scene.world.tanks[id];
            if id != self.id && other.is_alive() {
                // Tanks that meet head on both keep right.
                keep_off(other.hull().nearest_point(here), -0.4);
            }
        });
        (ray.direction + ray.direction.perp() * bend).normalize()
    }

    /// The drive and turn that follow `course`, tail first if that is allowed and quicker.
    pub(super) fn treads_for(&self, course: Vec2, may_reverse: bool) -> (f32, f32) {
        let heading = self.tank.pose.heading;
        let gear = if may_reverse && heading.dot(course) < 0.0 { -1.0 } else { 1.0 };
        let (cos, sin) = (gear * heading.dot(course), gear * heading.perp_dot(course));
        let most = self.settings.turn_rate.to_radians() / TICKS_PER_SECOND as f32;
        let turn =
            if cos > 0.0 { (TURN_GAIN * sin / most).clamp(-1.0, 1.0) } else { 1f32.copysign(sin) };
        (if cos >= self.scene.roster[self.id].cos_pivot { gear } else { 0.0 }, turn)
    }
}
