//! What decides a shell's path. Shells, bots' aim, the aim guide and the threat map all use it.

use bankshot_levels::arena::{TankSettings, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Obstacle, Shell};
use crate::geometry::{Impact, Ray};

/// What a shell has left at the start of a leg.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballistics {
    /// Against a box, a shell is a square of this half side, set square to that box.
    pub radius: f32,
    pub range: f32,
    pub ricochets: u32,
    /// Bounces off bouncy blocks, which are counted apart so that no shell flies for ever.
    springs: u32,
    /// It flies over everything but the board's edge.
    pub is_lobbed: bool,
}

/// One straight part of a shell's path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub ray: Ray,
    pub impact: Impact,
    /// What stands at its end, unless it is [`Ending::Spent`].
    pub obstacle: Obstacle,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Ricochet,
    /// A bounce that uses up no ricochet.
    Spring,
    Absorbed,
    /// The shell has flown as far as it can.
    Spent,
}

impl Leg {
    pub fn end(&self) -> Vec2 {
        self.ray.at(self.impact.distance)
    }
}

impl Ballistics {
    /// Of the usual shell.
    pub const fn bouncing(ricochets: u32) -> Self {
        Self { radius: Shell::RADIUS, range: f32::MAX, ricochets, springs: 100, is_lobbed: false }
    }

    #[inline]
    pub fn of(gun: &TankSettings) -> Self {
        Self {
            radius: gun.shell_radius(),
            range: gun.reach(),
            is_lobbed: gun.weapon == Weapon::Lob,
            ..Self::bouncing(gun.ricochets)
        }
    }

    pub fn with_ricochets(self, ricochets: u32) -> Self {
        Self { ricochets, ..self }
    }

    /// What is left after a leg, if the shell flies on.
    #[inline]
    pub fn after(self, leg: &Leg) -> Option<Self> {
        let flown = Self { range: self.range - leg.impact.distance, ..self };
        match leg.ending {
            Ending::Ricochet => Some(Self { ricochets: self.ricochets.checked_sub(1)?, ..flown }),
            Ending::Spring => Some(Self { springs: self.springs.checked_sub(1)?, ..flown }),
            Ending::Absorbed | Ending::Spent => None,
        }
    }
}
