//! Towers stand as one fixed body until something disturbs them, and then come loose as cubes. So they
//! stand perfectly still, and cost nothing until then.

use bankshot_levels::hover::Form;
use glam::Vec3;

use super::layout::{LAVA, flat, raised};
use super::physics::{Motion, TANK_HALF};
use super::{Cube, Event, Hover};
use crate::seconds;

/// A tank or a cube that is slower than this only leans on a tower.
const RAMMING_SPEED: f32 = 5.0;
const NUKE_SPEED: f32 = 75.0;

impl Hover {
    /// The standing ones that are within `reach` of a point.
    pub(super) fn loosen_near(&mut self, point: Vec3, reach: f32) {
        let (layout, now) = (self.layout.clone(), self.state.tick);
        for (index, tower) in
            layout.solids.iter().enumerate().filter(|(_, it)| it.form == Form::Tower)
        {
            let state = &mut self.state;
            let Some(body) = state.standing[index].take_if(|_| tower.distance(point) < reach)
            else {
                continue;
            };
            state.physics.remove(body);
            for (cube, pose) in tower.cubes.clone().zip(tower.stack()) {
                state.cubes[cube] = Some(Cube {
                    body: Some(state.physics.add_cube(cube, pose, tower.mass)),
                    pose,
                    moved: now,
                });
            }
            self.report(Event::Toppled { at: tower.pose().at });
        }
    }

    /// After the bodies have moved.
    pub(super) fn follow_cubes(&mut self) {
        let (state, mut rams) = (&mut self.state, Vec::new());
        for cube in state.cubes.iter_mut().flatten() {
            let Some(body) = cube.body.filter(|it| state.physics.is_awake(*it)) else { continue };
            (cube.pose, cube.moved) = (state.physics.pose(body), state.tick);
            rams.push((cube.pose.at, state.physics.motion(body).velocity, 0.9));
            cube.body
                .take_if(|_| cube.pose.at.y < LAVA - 1.0)
                .inspect(|body| state.physics.remove(*body));
        }
        for tank in state.tanks.iter().filter(|it| it.body.is_some()) {
            rams.extend([-1.0, 0.0, 1.0].map(|it| {
                (tank.pose.point(Vec3::X * it * (TANK_HALF.x - TANK_HALF.z)), tank.velocity, 1.7)
            }));
        }
        let has_towers = self
            .layout
            .solids
            .iter()
            .zip(&self.state.standing)
            .any(|(it, body)| it.form == Form::Tower && body.is_some());
        for (at, velocity, reach) in rams
            .into_iter()
            .filter(|(_, velocity, _)| has_towers && velocity.length() > RAMMING_SPEED)
        {
            self.loosen_near(at + velocity * seconds(2), reach);
        }
    }

    /// It harms nothing, and flings everything.
    pub(super) fn nuke(&mut self) {
        let at = raised(self.layout.platform.size().as_vec2() / 2.0, 2.0);
        self.loosen_near(at, f32::MAX);
        let state = &mut self.state;
        let cubes = state.cubes.iter().flatten().filter_map(|it| Some((it.body?, it.pose.at, 0.6)));
        // A tank's drag would stop it short of the edge.
        for (index, (body, place, share)) in cubes
            .chain(state.tanks.iter().filter_map(|it| Some((it.body?, it.pose.at, 1.6))))
            .enumerate()
        {
            let (away, luck) = (
                flat(place - at).normalize_or(glam::Vec2::X),
                (index * 7_919 % 101) as f32 / 100.0,
            );
            let velocity = raised(
                away.rotate(crate::geometry::direction(24.0 * luck - 12.0)),
                0.15 + 0.03 * place.y.clamp(0.0, 8.0),
            ) * NUKE_SPEED
                * share
                * (0.8 + 0.4 * luck);
            state.physics.push(
                body,
                Motion { velocity, spin: raised(away.perp(), luck - 0.5) * -9.0 * luck },
            );
        }
        self.report(Event::Nuked { at });
    }

    /// Clears every cube, and stands up each solid that is down. A tank in the way ends on top.
    pub(super) fn build(&mut self) {
        let (state, layout) = (&mut self.state, self.layout.clone());
        state
            .cubes
            .iter_mut()
            .filter_map(|it| it.take()?.body)
            .for_each(|body| state.physics.remove(body));
        for (index, solid) in layout.solids.iter().enumerate() {
            if self.state.standing[index].is_none() {
                self.state.standing[index] = Some(self.state.physics.add_solid(index, solid));
                for lane in 0..self.state.tanks.len() {
                    let (tank, pose) = (&self.state.tanks[lane], self.state.tanks[lane].pose);
                    (tank.body.is_some() && solid.distance(pose.at) < TANK_HALF.x)
                        .then(|| self.set_down(lane, [flat(pose.at), pose.heading()]));
                }
            }
        }
    }
}
