//! The cannon and the minigun.

use glam::Vec3;

use super::layout::{LAVA, flat, raised};
use super::physics::{Motion, TANK_MASS, Thing};
use super::{Event, Hover, Shot, Weapon};
use crate::{Input, Ticks, seconds, ticks};

const MUZZLE: f32 = 3.0;
/// The guns tilt by themselves towards an enemy that is this near the line of the hull: the tangent of 12 degrees.
const CONE: f32 = 0.21;
const STEEPEST: f32 = 0.4;
const BLAST_RADIUS: f32 = 3.0;
/// No blast adds more speed than this, or light cubes would simply vanish.
const FASTEST_SHOVE: f32 = 16.0;
const LIFE: Ticks = 120;

impl Hover {
    /// Where a tank's shot would start, and the unit vector along it.
    pub fn line_of_fire(&self, lane: usize, weapon: Weapon) -> [Vec3; 2] {
        let pose = self.state.tanks[lane].pose;
        let (heading, enemies) =
            (pose.heading(), self.in_play().filter(|it| self.members.are_enemies(lane, *it)));
        let ahead = enemies.map(|it| self.state.tanks[it].pose.at - pose.at).filter(|it| {
            heading.perp_dot(flat(*it)).abs() < 3.0 + CONE * heading.dot(flat(*it))
                && heading.dot(flat(*it)) > 0.0
        });
        let slope = ahead.min_by(|a, b| a.length().total_cmp(&b.length())).map_or(0.0, |it| {
            let (distance, flight) = (flat(it).length().max(MUZZLE), it.length() / weapon.speed());
            ((it.y + self.rules.gravity * flight * flight / 2.0) / distance)
                .clamp(-STEEPEST, STEEPEST)
        });
        let way = raised(heading, slope).normalize();
        [pose.at + way * MUZZLE, way]
    }

    pub(super) fn shoot(&mut self, lane: usize, input: Input) {
        let settings = self.members[lane].settings;
        for (weapon, is_pressed, wait) in [
            (Weapon::Cannon, input.fire, settings.cannon_reload),
            (Weapon::Minigun, input.special, settings.minigun_cooldown),
        ] {
            let (now, tank) = (self.state.tick, &mut self.state.tanks[lane]);
            if is_pressed && tank.is_in_play() && now >= tank.ready[weapon as usize] {
                tank.ready[weapon as usize] = now + ticks(wait);
                self.state.fired += 1;
                let ([at, way], id) = (self.line_of_fire(lane, weapon), self.state.fired);
                // From the hull's middle, or a nose that touches a wall would shoot through it.
                let start = self.state.tanks[lane].pose.at;
                self.state.shots.push(Shot {
                    id,
                    owner: lane,
                    weapon,
                    at: start,
                    previous: start,
                    velocity: way * weapon.speed(),
                    fired: now,
                });
                self.report(Event::Fired { lane, shot: id, weapon, at });
            }
        }
    }

    /// Each tick's whole way is tested, so nothing is passed through.
    pub(super) fn fly(&mut self) {
        for mut shot in std::mem::take(&mut self.state.shots) {
            shot.velocity.y -= self.rules.gravity * seconds(1);
            let (way, length) = (shot.velocity * seconds(1)).normalize_and_length();
            let met =
                self.state.physics.cast(shot.at, way, length, self.state.tanks[shot.owner].body);
            (shot.previous, shot.at) =
                (shot.at, shot.at + way * met.map_or(length, |(_, distance)| distance));
            match met {
                Some((on, _)) => self.strike(&shot, on),
                None if shot.at.y > LAVA && self.state.tick < shot.fired + LIFE => {
                    self.state.shots.push(shot)
                }
                None => {}
            }
        }
    }

    fn strike(&mut self, shot: &Shot, on: Thing) {
        let settings = self.members[shot.owner].settings;
        self.report(Event::Impact {
            by: shot.owner,
            shot: shot.id,
            weapon: shot.weapon,
            at: shot.at,
            on,
        });
        if let Thing::Tank(lane) = on
            && self.members.are_enemies(lane, shot.owner)
        {
            let (tank, damage) = (
                &mut self.state.tanks[lane],
                [settings.cannon_damage, settings.minigun_damage][shot.weapon as usize],
            );
            (tank.health, tank.attacker) = (
                tank.health.saturating_sub(damage * u32::from(!self.options.immortal)),
                Some((shot.owner, shot.id, self.state.tick)),
            );
        }
        if shot.weapon == Weapon::Cannon && settings.blast > 0.0 {
            self.blast(shot, settings.blast);
        }
    }

    /// It only pushes, by the inverse square of the distance to each thing's middle.
    fn blast(&mut self, shot: &Shot, impulse: f32) {
        self.loosen_near(shot.at, BLAST_RADIUS / 2.0);
        let (state, onward) = (&mut self.state, shot.velocity.normalize_or_zero());
        let shove = |at: Vec3, mass: f32, reach: f32| {
            let (away, distance) = (at - shot.at).normalize_and_length();
            let speed = (impulse / distance.max(1.0) / distance.max(1.0) / mass).min(FASTEST_SHOVE);
            (distance < reach).then(|| Motion {
                velocity: (away + onward * 0.5).normalize_or_zero() * speed,
                spin: onward.cross(away) * speed * -0.3,
            })
        };
        for tower in &self.layout.solids {
            for cube in state.cubes[tower.cubes.clone()].iter().flatten() {
                cube.body
                    .zip(shove(cube.pose.at, tower.mass, BLAST_RADIUS))
                    .inspect(|(body, more)| state.physics.push(*body, *more));
            }
        }
        for tank in &state.tanks {
            tank.body.zip(shove(tank.pose.at, TANK_MASS, BLAST_RADIUS + 2.0)).inspect(
                |(body, more)| state.physics.push(*body, Motion { spin: more.spin * 0.3, ..*more }),
            );
        }
    }
}
