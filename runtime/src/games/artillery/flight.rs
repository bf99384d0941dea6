//! A shell in the air. Real shells, bots' plans and the probe all fly by this.
//!
//! Each tick a shell moves by its launch velocity, by the wind times 0.02 t, and down by half its weight
//! times t squared, where t grows by 0.5 a tick. So its drop is cubic in time, and no parabola.

use bankshot_levels::artillery::{ShellSettings, Soil, Terrain, Weather};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{chassis, ground};
use crate::Ticks;
use crate::geometry::Ray;

/// Pixels a tick for each point of power.
pub const SPEED_OF_POWER: f32 = 0.25;
/// From the barrel's pivot to the muzzle.
pub const BARREL: f32 = 20.0;
/// A shell this far to the side of the map is lost.
const MARGIN: f32 = 1_800.0;
const ELASTICITY: f32 = 0.55;
/// In a tick.
const BURROWING: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wind {
    pub speed: f32,
    /// 0 is to the right, and 90 is up.
    pub degrees: f32,
}

impl Wind {
    pub fn vector(self) -> Vec2 {
        crate::geometry::direction(-self.degrees) * self.speed
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Air {
    pub wind: Vec2,
    pub weather: Weather,
}

/// What moves a shell in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Push {
    /// The share of its launch velocity that it still has.
    pub kept: f32,
    pub drift: Vec2,
    pub drop: f32,
}

impl Air {
    pub fn push(self, weight: f32, age: Ticks) -> Push {
        let t = age as f32 / 2.0;
        let clear = Push { kept: 1.0, drift: self.wind * (0.02 * t), drop: 0.5 * weight * t * t };
        match self.weather {
            Weather::Clear => clear,
            Weather::Rain => Push { drop: clear.drop * 4.0 / 3.0, ..clear },
            Weather::Snow => Push { kept: 1.0 / (1.0 + t / 60.0), ..clear },
            Weather::Gusts => Push {
                drift: clear.drift * (((age % 48) as f32 - 24.0).abs() / 10.0 - 0.2),
                ..clear
            },
        }
    }
}

/// All that a shell can meet.
pub struct Range<'a> {
    pub terrain: &'a Terrain,
    pub air: Air,
    /// The middle of each living tank, by lane.
    pub tanks: &'a [Option<Vec2>],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub at: Vec2,
    pub previous: Vec2,
    launch: Vec2,
    /// Since its launch or its last bounce.
    age: Ticks,
    /// How far the wind has moved it.
    pub drift: Vec2,
    pub bounces: u32,
    pub is_digging: bool,
    /// How far it has tunnelled.
    dug: f32,
    /// The tank that it starts in, and cannot hit until it has left.
    leaving: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Tank(usize),
    Ground,
    Lost,
}

impl Projectile {
    pub fn new(at: Vec2, launch: Vec2, leaving: Option<usize>) -> Self {
        Self {
            at,
            previous: at,
            launch,
            age: 0,
            drift: Vec2::ZERO,
            bounces: 0,
            is_digging: false,
            dug: 0.0,
            leaving,
        }
    }

    /// From a barrel along the unit vector `aim`. A wall nearer than the muzzle is not skipped.
    pub fn fired(terrain: &Terrain, lane: usize, pivot: Vec2, aim: Vec2, power: f32) -> Self {
        let clear = ground::first_touch(terrain, [pivot, pivot + aim * BARREL], 1.0, |soil| {
            soil != Soil::Air
        });
        Self::new(
            pivot + aim * BARREL * clear.unwrap_or(1.0),
            aim * power * SPEED_OF_POWER,
            Some(lane),
        )
    }

    /// Flies one tick, swept so that it passes through nothing.
    pub fn advance(&mut self, shell: &ShellSettings, range: &Range<'_>) -> Option<Ending> {
        let push = if self.is_digging {
            Push { kept: 1.0, ..Push::default() }
        } else {
            range.air.push(shell.weight, self.age)
        };
        let (from, way) = (self.at, self.launch * push.kept + push.drift + Vec2::Y * push.drop);
        let (direction, length) = way.normalize_and_length();
        let (ray, reach) = (Ray { origin: from, direction }, shell.radius + chassis::RADIUS);
        self.leaving.take_if(|lane| range.tanks[*lane].is_none_or(|it| it.distance(from) > reach));
        let others = range.tanks.iter().enumerate().filter(|(lane, _)| Some(*lane) != self.leaving);
        let met = others.filter_map(|(lane, at)| {
            Some((
                lane,
                ray.distance_into_circle((*at)?, reach).filter(|it| *it <= length)?
                    / length.max(1e-6),
            ))
        });
        let tank = met.min_by(|a, b| a.1.total_cmp(&b.1));
        let is_digging = self.is_digging;
        let stops = move |soil| if is_digging { soil == Soil::Rock } else { soil != Soil::Air };
        let wall = ground::first_touch(range.terrain, [from, from + way], shell.radius, stops)
            .filter(|it| tank.is_none_or(|tank| *it < tank.1));
        let share = wall.or(tank.map(|it| it.1)).unwrap_or(1.0);
        (self.previous, self.at, self.age) = (from, from + way * share, self.age + 1);
        self.drift += push.drift * share;
        self.dug += length * f32::from(is_digging);
        let size = range.terrain.size().as_vec2();
        match (wall, tank) {
            (None, Some((lane, _))) => return Some(Ending::Tank(lane)),
            (None, None)
                if self.at.y > size.y + 40.0
                    || !(-MARGIN..size.x + MARGIN).contains(&self.at.x) =>
            {
                return Some(Ending::Lost);
            }
            (None, None) if is_digging && self.dug >= shell.burrow => return Some(Ending::Ground),
            (None, None) if is_digging => {
                let ahead = (self.at + direction * (shell.radius + 3.0)).as_ivec2();
                (self.is_digging, self.age) =
                    (range.terrain.get(ahead).is_some_and(|it| it != Soil::Air), 0);
            }
            (None, None) => {}
            _ if is_digging => return Some(Ending::Ground),
            _ if self.bounces < shell.bounces => {
                let normal = ground::normal(range.terrain, self.at, shell.radius);
                (self.launch, self.age, self.bounces) = (
                    (way - normal * 2.0 * way.dot(normal).min(0.0)) * ELASTICITY,
                    0,
                    self.bounces + 1,
                );
            }
            _ if shell.burrow > 0.0 => {
                (self.launch, self.is_digging) = (direction * BURROWING, true)
            }
            _ => return Some(Ending::Ground),
        }
        None
    }

    /// Flies to its end, and returns its path.
    pub fn fly_out(&mut self, shell: &ShellSettings, range: &Range<'_>) -> (Vec<Vec2>, Ending) {
        let mut path = Vec::with_capacity(96);
        path.push(self.at);
        loop {
            let ending = self.advance(shell, range);
            path.push(self.at);
            if let Some(ending) = ending {
                return (path, ending);
            }
        }
    }
}

/// What a blast costs a tank whose middle is at `tank`.
pub fn harm(shell: &ShellSettings, blast: Vec2, tank: Vec2, is_direct: bool) -> u32 {
    let gap = (blast.distance(tank) - shell.radius - chassis::RADIUS).max(0.0);
    if is_direct {
        shell.damage
    } else if gap < shell.splash {
        (shell.damage as f32 * (1.0 - gap / shell.splash)) as u32
    } else {
        0
    }
}
