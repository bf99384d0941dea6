//! Everything in a match of Artillery that changes.

use std::sync::Arc;

use bankshot_levels::artillery::SLOTS;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::bot::{Brain, Decision};
use super::chassis::Footing;
use super::flight::{Projectile, Wind};
use super::ground::Dent;
use crate::random::Random;
use crate::replay::Tuned;
use crate::{Outcome, Tally, Ticks};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub tick: Ticks,
    pub tanks: Vec<Tank>,
    pub shells: Vec<Shell>,
    pub dents: Vec<Dent>,
    pub wind: Wind,
    /// Counted from 1.
    pub round: u32,
    /// This round's lanes, in the order of their turns.
    pub order: Vec<usize>,
    pub turn: Turn,
    /// Of the last tick.
    pub events: Vec<Event>,
    /// Each place that the last shot passed, and how far the wind had moved it by then.
    pub trail: Vec<[Vec2; 2]>,
    /// Where the last shot touched the ground or a tank, and the normal there.
    pub contacts: Vec<[Vec2; 2]>,
    pub(super) outcome: Outcome,
    pub(super) tally: Tally,
    pub(super) shots: u32,
    /// The last shot that harmed an enemy.
    pub(super) last_hit: u32,
    pub(super) tuned: Tuned,
    pub(super) random: Random,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    /// In the round's order.
    pub place: usize,
    pub phase: Phase,
    /// Since it began.
    pub ticks: Ticks,
    pub driven: f32,
    /// How long fire has been held.
    pub charge: Ticks,
    /// How long the barrel has been moving by its keys.
    pub(super) raising: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Acting,
    /// Shells fly and tanks fall. The next turn comes when all has been still for long enough.
    Settling {
        still: Ticks,
    },
}

impl Default for Phase {
    fn default() -> Self {
        Self::Settling { still: 0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tank {
    /// The middle of its tracks.
    pub at: Vec2,
    pub previous: Vec2,
    /// `None` over the void.
    pub footing: Option<Footing>,
    /// The unit vector along its tracks.
    pub slope: Vec2,
    pub faces_left: bool,
    /// Of its barrel: degrees up from the way that it faces, whatever the slope.
    pub angle: f32,
    pub health: u32,
    pub delay: u32,
    pub slot: usize,
    /// The shots that must be fired before each slot is ready.
    pub cooling: [u32; SLOTS],
    pub last_power: Option<f32>,
    /// The enemy that harmed it last.
    pub attacker: Option<usize>,
    pub brain: Brain,
    /// The evidence for its latest plan, which the match never reads.
    #[serde(skip)]
    pub decision: Option<Arc<Decision>>,
}

/// The middle of a tank whose tracks are at `at`.
pub fn middle(at: Vec2) -> Vec2 {
    at - Vec2::Y * 10.0
}

/// What its barrel turns on.
pub fn pivot(at: Vec2) -> Vec2 {
    at - Vec2::Y * 16.0
}

impl Tank {
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_resting(&self) -> bool {
        self.footing.is_some_and(|it| it.rest == self.at.y)
    }

    /// The unit vector along its barrel.
    pub fn aim(&self) -> Vec2 {
        crate::geometry::direction(-self.angle)
            * Vec2::new(if self.faces_left { -1.0 } else { 1.0 }, 1.0)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shell {
    /// That of its shot, counted from 1.
    pub id: u32,
    pub owner: usize,
    pub slot: usize,
    pub is_fragment: bool,
    pub body: Projectile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    TurnBegan {
        lane: usize,
    },
    TimedOut {
        lane: usize,
    },
    WindChanged,
    Fired {
        lane: usize,
        shot: u32,
    },
    Bounced {
        lane: usize,
        shot: u32,
        at: Vec2,
    },
    Blast(Dent),
    /// `is_first` is true of the first harm that a shot does to an enemy.
    Hurt {
        lane: usize,
        by: usize,
        shot: u32,
        damage: u32,
        at: Vec2,
        is_first: bool,
    },
    /// One that falls is put down to the tank whose turn it is.
    Destroyed {
        lane: usize,
        by: usize,
        shot: u32,
        at: Vec2,
        fell: bool,
    },
}
