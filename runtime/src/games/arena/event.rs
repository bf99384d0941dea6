use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Obstacle, TankId};

/// Something that happened in a tick. Effects follow events and never feed back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Fired {
        tank: TankId,
        shell: u32,
    },
    Ricochet {
        owner: TankId,
        shell: u32,
        at: Vec2,
        normal: Vec2,
    },
    /// A shell ended, on whatever it was.
    Spent {
        owner: TankId,
        shell: u32,
        at: Vec2,
    },
    MineLaid {
        tank: TankId,
        mine: u32,
    },
    Detonated {
        at: Vec2,
        radius: f32,
    },
    Hit {
        tank: TankId,
        by: Weapon,
    },
    Destroyed {
        tank: TankId,
        by: Weapon,
    },
    Removed {
        obstacle: Obstacle,
    },
    Signalled {
        signal: u32,
    },
    Arrived {
        tank: TankId,
    },
    Swapped {
        tanks: [TankId; 2],
    },
    Teleported {
        tank: TankId,
        from: Vec2,
    },
    /// A hit jumped from one to the other.
    Chained {
        tanks: [TankId; 2],
    },
    /// A shell that does no damage hit it.
    Affected {
        tank: TankId,
    },
    /// A tile lost its shrub or snow.
    Bared {
        cell: [i32; 2],
    },
    /// A shield spared it, or it is proof against what hit it.
    Shielded {
        tank: TankId,
    },
}

/// The shell or mine that did harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub owner: TankId,
    /// Shells and mines are numbered together.
    pub id: u32,
}
