//! A tank on its springs, and its lives.

use glam::{Vec2, Vec3};

use super::layout::{Pose, raised};
use super::physics::{Motion, TANK_HALF, TANK_MASS};
use super::{Event, Hover};
use crate::{Input, Ticks, seconds};

pub const SPRING_LENGTH: f32 = 4.0;
/// The impulse in a tick for each unit of compression, at full health.
const STIFFNESS: f32 = 300.0;
/// A weak spring still stiffens this near the ground, so that no hull drags.
const BUMP_STOP: f32 = 1.7;
/// Of its middle, at rest and at full health.
pub const RIDE_HEIGHT: f32 = 3.3;
const FALLEN: f32 = -21.0;
const WAIT_TO_RETURN: Ticks = 90;
/// A fall is put down to an enemy that struck within this long.
const BLAME: Ticks = 300;

impl Hover {
    pub(super) fn drive(&mut self, lane: usize, input: Input) {
        let (settings, state) = (&self.members[lane].settings, &mut self.state);
        let tank = &mut state.tanks[lane];
        let Some(body) = tank.body else { return };
        let (pose, motion, tick) = (tank.pose, state.physics.motion(body), seconds(1));
        let strength = 0.25 + 0.75 * (tank.health as f32 / settings.health as f32).min(1.0);
        let mut more = Motion::default();
        for (spring, corner) in
            tank.springs.iter_mut().zip([(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)])
        {
            let from = pose.point(raised(corner.into(), 0.0) * TANK_HALF);
            *spring = (
                from,
                state
                    .physics
                    .cast(from, Vec3::NEG_Y, SPRING_LENGTH, Some(body))
                    .map(|(_, length)| length),
            );
            let Some(length) = spring.1 else { continue };
            let rising = (motion.velocity + motion.spin.cross(from - pose.at)).y;
            let impulse = STIFFNESS
                * (strength * (SPRING_LENGTH - length) + 4.0 * (BUMP_STOP - length).max(0.0)
                    - 0.3 * rising);
            let lift = Vec3::Y * impulse.max(0.0) / TANK_MASS;
            // The hull's radius of gyration is about 1.8.
            (more.velocity, more.spin) =
                (more.velocity + lift, more.spin + (from - pose.at).cross(lift) / 3.3);
        }
        let grip = if tank.springs.iter().any(|(_, length)| length.is_some()) { 1.0 } else { 0.3 };
        let thrust = pose.heading().rotate(
            Vec2::new(Input::axis(input.drive), Input::axis(input.strafe)).clamp_length_max(1.0),
        );
        more.velocity += raised(thrust, 0.0) * settings.thrust * grip * tick;
        more.spin.y += (-Input::axis(input.turn) * settings.turn_speed.to_radians()
            - motion.spin.y)
            * 7.0
            * tick;
        // It rights itself, firmly near the ground.
        more.spin += ((pose.turn * Vec3::Y).cross(Vec3::Y) * 14.0 - motion.spin.with_y(0.0) * 5.0)
            * grip
            * tick;
        state.physics.push(body, more);
    }

    /// Upright and still, above whatever is there.
    pub(super) fn set_down(&mut self, lane: usize, [at, heading]: [Vec2; 2]) {
        let (state, footprint) = (
            &mut self.state,
            crate::geometry::Obb {
                centre: at,
                axis: heading,
                half: Vec2::new(TANK_HALF.x, TANK_HALF.z),
            },
        );
        state.tanks[lane].body.take().inspect(|body| state.physics.remove(*body));
        let solids = self.layout.solids.iter().zip(&state.standing).filter(|(it, body)| {
            body.is_some()
                && crate::geometry::sat::test(&it.shape, &footprint).separation().depth > 0.0
        });
        let bodies = state
            .cubes
            .iter()
            .flatten()
            .map(|it| it.pose.at)
            .chain(state.tanks.iter().filter(|it| it.body.is_some()).map(|it| it.pose.at));
        let tops = bodies
            .filter(|it| footprint.inflated(1.0).contains(super::flat(*it)))
            .map(|it| it.y + 0.5)
            .chain(solids.map(|(it, _)| it.height));
        let pose = Pose::upright(raised(at, tops.fold(0.0, f32::max) + RIDE_HEIGHT), heading);
        let tank = &mut state.tanks[lane];
        (tank.body, tank.pose, tank.previous, tank.velocity) =
            (Some(state.physics.add_tank(lane, pose)), pose, pose, Vec3::ZERO);
    }

    /// After the bodies have moved.
    pub(super) fn follow_tank(&mut self, lane: usize) {
        let state = &mut self.state;
        let tank = &mut state.tanks[lane];
        tank.previous = tank.pose;
        match tank.body {
            Some(body) => {
                (tank.pose, tank.velocity) =
                    (state.physics.pose(body), state.physics.motion(body).velocity)
            }
            None if tank.lives > 0 && state.tick >= tank.returns => {
                (tank.health, tank.attacker) = (self.members[lane].settings.health, None);
                self.set_down(lane, self.layout.starts[lane]);
                return self.report(Event::Returned { lane });
            }
            None => return,
        }
        let fell = tank.pose.at.y <= FALLEN;
        if fell || tank.health == 0 {
            tank.body.take().inspect(|body| state.physics.remove(*body));
            (tank.health, tank.lives, tank.returns) =
                (0, tank.lives - u32::from(!self.options.immortal), state.tick + WAIT_TO_RETURN);
            let ((by, shot, _), at) = (
                tank.attacker
                    .filter(|(.., when)| state.tick < when + BLAME)
                    .unwrap_or((lane, 0, 0)),
                tank.pose.at,
            );
            self.members.score(&mut state.tally, [by, lane], 10);
            self.report(Event::LostLife { lane, by, shot, at, fell });
        }
    }
}
