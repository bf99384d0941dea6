use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::TankId;
use crate::Ticks;

/// What the ground, hits and its own abilities have done to a tank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// What the ground multiplies its speed by.
    pub(super) pace: f32,
    /// How much of its motion is sliding, from 0 to 1.
    pub slip: f32,
    /// Its own motion in the last tick, without shoves.
    pub(super) momentum: Vec2,
    /// Until it can turn and fire again.
    pub frozen: Ticks,
    /// Until it drives at its usual speed again.
    pub boosted: Ticks,
    /// How much longer it must keep still in a shrub to be hidden.
    pub exposed: Ticks,
    /// For how long its trigger has been held.
    pub charge: Ticks,
    /// The share of its reload and charge that quickening has left.
    pub(super) delay: f32,
    pub(super) last_shot: Ticks,
    pub(super) last_warp: Option<Ticks>,
    /// Until it blows itself up.
    pub last_stand: Option<Ticks>,
    /// The tank that spawned it.
    pub parent: Option<TankId>,
}

impl Condition {
    /// How long a tank takes to hide, and how long after a shot.
    pub const HIDING: Ticks = 30;
    pub(super) const HIDING_AFTER_A_SHOT: Ticks = 90;

    pub fn is_hidden(&self) -> bool {
        self.exposed == 0
    }

    /// What its speed is multiplied by, all told.
    pub fn haste(&self) -> f32 {
        if self.boosted > 0 { 2.0 * self.pace } else { self.pace }
    }

    /// The ticks that a charge of this many seconds takes it at present.
    pub fn charge_needed(&self, seconds: f32) -> Ticks {
        crate::ticks(seconds * self.delay)
    }
}

impl Default for Condition {
    fn default() -> Self {
        Self {
            pace: 1.0,
            slip: 0.0,
            momentum: Vec2::ZERO,
            frozen: 0,
            boosted: 0,
            exposed: Self::HIDING,
            charge: 0,
            delay: 1.0,
            last_shot: 0,
            last_warp: None,
            last_stand: None,
            parent: None,
        }
    }
}
