//! Everything in a match of Hover that changes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::bot::Brain;
use super::layout::Pose;
use super::physics::{Body, Physics, Thing};
use crate::replay::Tuned;
use crate::{Outcome, Tally, Ticks};

/// An event stays in the state for this long, so that a moment can be drawn without replaying those before it.
pub const AFTERGLOW: Ticks = 70;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub tick: Ticks,
    pub tanks: Vec<Tank>,
    /// For each solid. A tower that has come loose has none, and has cubes.
    pub standing: Vec<Option<Body>>,
    pub cubes: Vec<Option<Cube>>,
    pub shots: Vec<Shot>,
    /// Of the last moments, each with its tick.
    pub recent: Vec<(Ticks, Event)>,
    pub physics: Physics,
    pub(super) outcome: Outcome,
    pub(super) tally: Tally,
    pub(super) fired: u32,
    pub(super) tuned: Tuned,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tank {
    /// None while it waits to return, and when it is out.
    pub body: Option<Body>,
    pub pose: Pose,
    pub previous: Pose,
    pub velocity: Vec3,
    pub health: u32,
    pub lives: u32,
    /// The tick from which the cannon can fire, and the minigun.
    pub ready: [Ticks; 2],
    pub returns: Ticks,
    /// Under each corner: where the spring starts, and how long it is if it reaches anything.
    pub springs: [(Vec3, Option<f32>); 4],
    /// The enemy that last hit or shoved it, with that shot and its tick.
    pub attacker: Option<(usize, u32, Ticks)>,
    pub brain: Brain,
}

impl Tank {
    pub fn is_in_play(&self) -> bool {
        self.health > 0
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cube {
    /// None once it has sunk.
    pub(super) body: Option<Body>,
    pub pose: Pose,
    /// The last tick on which it moved.
    pub(super) moved: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Cannon,
    Minigun,
}

impl Weapon {
    /// In units a second.
    pub fn speed(self) -> f32 {
        [200.0, 300.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub id: u32,
    pub owner: usize,
    pub weapon: Weapon,
    pub at: Vec3,
    pub previous: Vec3,
    pub velocity: Vec3,
    pub fired: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Fired {
        lane: usize,
        shot: u32,
        weapon: Weapon,
        at: Vec3,
    },
    Impact {
        by: usize,
        shot: u32,
        weapon: Weapon,
        at: Vec3,
        on: Thing,
    },
    /// With nobody to blame, `by` is the tank itself.
    LostLife {
        lane: usize,
        by: usize,
        shot: u32,
        at: Vec3,
        fell: bool,
    },
    Returned {
        lane: usize,
    },
    Toppled {
        at: Vec3,
    },
    Nuked {
        at: Vec3,
    },
    Rebuilt,
}

/// What [`crate::Input::choice`] means here, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mischief {
    ResetFirst = 1,
    ResetSecond,
    Nuke,
    Rebuild,
}
