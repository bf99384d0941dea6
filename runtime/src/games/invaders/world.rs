//! Everything in a match of Invaders that changes, and the record of a tick.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{TANK_SIZE, TANK_TOP};
use crate::geometry::{Aabb, Obb, sat};
use crate::random::Random;
use crate::replay::Tuned;
use crate::{Outcome, Tally, Ticks};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub tick: Ticks,
    /// The swarm stops when the match is decided.
    pub marched: Ticks,
    pub tanks: Vec<Tank>,
    pub invaders: Vec<Invader>,
    /// The hits that each block can still take.
    pub blocks: Vec<u32>,
    pub shots: Vec<Projectile>,
    /// Of the last tick.
    pub events: Vec<Event>,
    pub last_choice: Option<Choice>,
    pub(super) outcome: Outcome,
    pub(super) tally: Tally,
    /// The number of shots so far.
    pub(super) next_id: u32,
    /// By invader.
    pub(super) tuned: Tuned,
    pub(super) random: Random,
}

impl State {
    pub(super) fn new(
        tanks: Vec<Tank>,
        invaders: Vec<Invader>,
        blocks: Vec<u32>,
        random: Random,
    ) -> Self {
        let (shots, events, tally, tuned) = Default::default();
        Self {
            tick: 0,
            marched: 0,
            tanks,
            invaders,
            blocks,
            shots,
            events,
            last_choice: None,
            outcome: Outcome::Running,
            tally,
            next_id: 0,
            tuned,
            random,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tank {
    /// Of its left side.
    pub x: f32,
    pub previous_x: f32,
    pub hearts: u32,
    pub reloading: Ticks,
    pub hit_at: Option<Ticks>,
}

impl Tank {
    pub fn area(&self) -> Aabb {
        let min = Vec2::new(self.x, TANK_TOP);
        Aabb { min, max: min + TANK_SIZE }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invader {
    /// Its place in the swarm before the first step.
    pub home: Vec2,
    pub armour: u32,
    /// Where it is, while it is away from the swarm.
    pub dive: Option<Vec2>,
    pub joined_at: Ticks,
}

impl Invader {
    pub fn is_alive(&self) -> bool {
        self.armour > 0
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Projectile {
    pub id: u32,
    /// The lane of whoever fired it.
    pub owner: usize,
    pub centre: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub damage: u32,
}

impl Projectile {
    /// Its picture and its hit box alike.
    pub fn area(&self) -> Aabb {
        let half = if self.damage >= 3 { Vec2::new(1.0, 2.5) } else { Vec2::new(0.5, 1.5) };
        Aabb { min: self.centre - half, max: self.centre + half }
    }
}

/// The draw that chose a shooter.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub tick: Ticks,
    pub invader: usize,
    pub candidates: u32,
    /// From 0 to 1.
    pub chance: f32,
    /// False if none was over the tanks' lane, so that all took part.
    pub over_lane: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Body {
    Tank(usize),
    Invader(usize),
    Block(usize),
    Shot(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Fired {
        lane: usize,
        shot: u32,
    },
    Dived {
        invader: usize,
    },
    /// `by` is a lane. `shot` is 0 for a dive.
    Hit {
        body: Body,
        at: Vec2,
        by: usize,
        shot: u32,
        destroyed: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub tests: Vec<Tested>,
}

/// One separating axis test. A shot's shape is all that it swept in the tick.
#[derive(Clone, Copy, Debug)]
pub struct Tested {
    pub bodies: [Body; 2],
    pub shapes: [Obb; 2],
    pub test: sat::Test,
}
