use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Condition, TeamId};
use crate::Ticks;
use crate::geometry::Obb;
use crate::random::Random;

/// A tank's place in the match's lists. A destroyed tank keeps its place.
pub type TankId = usize;

/// Directions are unit vectors rather than angles, so that most ticks need no trigonometry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    pub heading: Vec2,
    pub turret: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tank {
    pub pose: Pose,
    /// At the start of the last tick.
    pub previous: Pose,
    /// Half the hull's length and width.
    pub half: Vec2,
    pub team: TeamId,
    pub health: f32,
    pub condition: Condition,
    /// The tick on which it came onto the board, if it has.
    pub arrived: Option<Ticks>,
    /// Until it comes, once that is known.
    pub due: Option<Ticks>,
    /// Until it can fire again.
    pub reloading: Ticks,
    /// Until it can drive again.
    pub stunned: Ticks,
    /// Until it can lay another mine.
    pub mine_wait: Ticks,
    pub live_shells: u32,
    pub live_mines: u32,
    /// Draws the spread of its reloads, where it is teleported to and what it spawns.
    pub(super) random: Random,
}

impl Tank {
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_awaited(&self) -> bool {
        self.arrived.is_none()
    }

    pub fn is_wreck(&self) -> bool {
        !self.is_alive() && !self.is_awaited()
    }

    pub fn position(&self) -> Vec2 {
        self.pose.position
    }

    /// Moves it without giving it speed, which bots would lead.
    pub(super) fn leap_to(&mut self, position: Vec2) {
        self.previous.position += position - self.pose.position;
        self.pose.position = position;
    }

    pub fn hull(&self) -> Obb {
        Obb { centre: self.pose.position, axis: self.pose.heading, half: self.half }
    }

    /// From the centre to a corner of the hull.
    pub fn radius(&self) -> f32 {
        self.half.length()
    }

    /// In tiles a tick.
    pub fn velocity(&self) -> Vec2 {
        self.pose.position - self.previous.position
    }

    /// The pose at a share of the way through the last tick.
    pub fn pose_at(&self, share: f32) -> Pose {
        self.previous.towards(self.pose, share)
    }
}

impl Pose {
    /// A share of the way to another pose.
    pub fn towards(self, to: Self, share: f32) -> Self {
        Pose {
            position: self.position.lerp(to.position, share),
            heading: self.heading.lerp(to.heading, share).normalize_or(to.heading),
            turret: self.turret.lerp(to.turret, share).normalize_or(to.turret),
        }
    }
}
