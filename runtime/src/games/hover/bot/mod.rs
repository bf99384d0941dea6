//! A bot keeps its nose on its target, since its guns are fixed, and drives with thrust in any direction.

mod chart;
mod pilot;

pub use chart::Chart;

use bankshot_levels::hover::{Form, TankSettings};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Hover, Thing, Weapon, flat};
use crate::random::Random;
use crate::{Input, Ticks, ticks};

/// From one choice of where to go to the next.
const BEAT: Ticks = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gun {
    #[default]
    NoTarget,
    Hidden,
    Noticing,
    Turning,
    Reloading,
    Cannon,
    Minigun,
    Breaching,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driving {
    #[default]
    Waiting,
    Hunting,
    Circling,
    TakingCover,
    Braking,
}

impl Gun {
    pub fn label(self) -> &'static str {
        [
            "no target",
            "target hidden",
            "noticing",
            "turning",
            "reloading",
            "cannon",
            "minigun",
            "breaching",
        ][self as usize]
    }
}

impl Driving {
    pub fn label(self) -> &'static str {
        ["waiting", "hunting", "circling", "taking cover", "braking"][self as usize]
    }
}

/// What it saw on its last tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sight {
    pub target: usize,
    /// From its middle to the first thing on the way to its target.
    pub ray: [Vec3; 2],
    pub met: Option<Thing>,
    /// Where it means to fire, with its lead and its error.
    pub aim: Vec3,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brain {
    random: Random,
    pub sight: Option<Sight>,
    pub gun: Gun,
    pub driving: Driving,
    /// The velocity that it wants.
    pub course: Vec2,
    /// Where it hides, and until when.
    pub refuge: Option<(Vec2, Ticks)>,
    seen_for: Ticks,
    /// From -1 to 1: the share of its aim error, and the way that it circles.
    wander: f32,
    circling: f32,
    /// Its health when it last thought of cover.
    composure: u32,
}

impl Brain {
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        let (mut random, (sight, gun, driving, course, refuge, seen_for, wander, composure)) =
            (Random::new(seed, stream), Default::default());
        Self {
            circling: random.sign(),
            random,
            sight,
            gun,
            driving,
            course,
            refuge,
            seen_for,
            wander,
            composure,
        }
    }

    pub(super) fn press(&mut self, game: &Hover, lane: usize, settings: &TankSettings) -> Input {
        let (state, me) = (&game.state, &game.state.tanks[lane]);
        if !me.is_in_play() {
            (self.sight, self.gun, self.driving, self.refuge) = Default::default();
            return Input::default();
        }
        self.sight = self.look(game, lane, settings);
        if state.tick.is_multiple_of(BEAT) {
            self.wander = self.wander * 0.4 + self.random.between(-0.6, 0.6);
            self.plot_course(game, lane, settings);
        }
        let (heading, thrust) = (me.pose.heading(), self.thrust(game, lane));
        let Some(sight) = self.sight else {
            self.gun = Gun::NoTarget;
            return Input {
                drive: heading.dot(thrust),
                strafe: heading.perp_dot(thrust),
                ..Input::default()
            };
        };
        let (way, is_visible) =
            (flat(sight.aim - me.pose.at), sight.met == Some(Thing::Tank(sight.target)));
        let is_behind_cubes = match sight.met {
            Some(Thing::Solid(index)) => game.layout.solids[index].form == Form::Tower,
            met => matches!(met, Some(Thing::Cube(_))),
        };
        self.seen_for = if is_visible || is_behind_cubes { self.seen_for + 1 } else { 0 };
        let (off, is_loaded) = (
            heading.angle_to(way.normalize_or(heading)),
            state.tick + 1 >= me.ready[Weapon::Cannon as usize],
        );
        self.gun = match is_visible {
            false if !(is_behind_cubes && settings.breaches) || self.refuge.is_some() => {
                Gun::Hidden
            }
            _ if self.seen_for <= ticks(settings.reaction_time) => Gun::Noticing,
            _ if off.abs() * way.length() > 2.5 => Gun::Turning,
            _ if is_loaded => {
                if is_visible {
                    Gun::Cannon
                } else {
                    Gun::Breaching
                }
            }
            true if way.length() < settings.minigun_range => Gun::Minigun,
            _ => Gun::Reloading,
        };
        // It turns as fast as its target crosses, and more to close the gap.
        let crossing = way.perp_dot(flat(state.tanks[sight.target].velocity - me.velocity))
            / way.length_squared().max(25.0);
        let turn = ((crossing + 6.0 * off) / settings.turn_speed.to_radians()).clamp(-1.0, 1.0);
        let (fire, special) =
            (matches!(self.gun, Gun::Cannon | Gun::Breaching), self.gun == Gun::Minigun);
        Input {
            drive: heading.dot(thrust),
            strafe: heading.perp_dot(thrust),
            turn,
            fire,
            special,
            ..Input::default()
        }
    }

    /// At the nearest enemy.
    fn look(&self, game: &Hover, lane: usize, settings: &TankSettings) -> Option<Sight> {
        let (tanks, eye) = (&game.state.tanks, game.state.tanks[lane].pose.at);
        let distance = |it: &usize| tanks[*it].pose.at.distance(eye);
        let target = game
            .in_play()
            .filter(|it| game.members.are_enemies(lane, *it))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let (way, length) = (tanks[target].pose.at - eye).normalize_and_length();
        let met = game.state.physics.cast(eye, way, length, tanks[lane].body);
        let led = way * length
            + tanks[target].velocity.with_y(0.0)
                * (length / Weapon::Cannon.speed() * settings.lead / 100.0);
        let aim = eye + led.rotate_y((self.wander * settings.aim_error).to_radians());
        Some(Sight {
            target,
            ray: [eye, eye + way * met.map_or(length, |it| it.1)],
            met: met.map(|it| it.0),
            aim,
        })
    }
}

impl Hover {
    pub(super) fn think(&mut self, lane: usize) -> Input {
        let mut brain = self.state.tanks[lane].brain.clone();
        let input = brain.press(self, lane, &self.members[lane].settings);
        self.state.tanks[lane].brain = brain;
        input
    }

    fn chart(&self) -> &Chart {
        self.chart.get_or_init(|| Chart::of(&self.layout))
    }
}
