use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ballistics, Leg, TankId, Terrain};

/// A shell slides along a [`Leg`] that was traced once. Bots aim with the same legs, so the path
/// that one predicts is the path that the shell flies, to the bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shell {
    pub id: u32,
    pub owner: TankId,
    pub leg: Leg,
    /// Along the leg.
    pub travelled: f32,
    /// In tiles a tick: over the ground where it is, and as it left the gun.
    pub speed: f32,
    pub(super) muzzle_speed: f32,
    pub bounces: u32,
    pub ballistics: Ballistics,
    /// It has bounced or left its owner behind, and can now harm it too.
    pub armed: bool,
    /// How much further it flies before it bursts, if it is of that kind.
    pub bursts_after: Option<f32>,
    /// Distance covered at once on its first tick, from the tank's centre to the muzzle.
    pub(super) head_start: f32,
    /// Where it was at the start of the last tick.
    pub previous: Vec2,
}

impl Shell {
    /// Of the usual shell, in tiles.
    pub const RADIUS: f32 = 0.09;

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.leg.ray.at(self.travelled)
    }

    /// Where it was at a share of the way through the last tick, round any ricochet.
    pub fn position_at(&self, share: f32) -> Vec2 {
        let behind = self.travelled - self.speed * (1.0 - share);
        if behind >= 0.0 {
            return self.leg.ray.at(behind);
        }
        self.leg.ray.origin.move_towards(self.previous, -behind)
    }

    /// Extends the leg after an obstacle was removed.
    pub(super) fn retrace(&mut self, terrain: &Terrain) {
        self.leg = terrain.leg(self.leg.ray, self.ballistics);
    }
}
