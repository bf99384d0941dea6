use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Bot, THINK};
use crate::{Ticks, ticks};

/// Notices that a bot has stayed near one spot for longer than it should.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stall {
    /// Where it last made progress. `None` before it first drives.
    checkpoint: Option<Vec2>,
    patience: Ticks,
}

impl Stall {
    /// Asked on each thought: has the bot failed to get `distance` away in the time that takes, a
    /// half turn and some `grace` seconds more?
    pub fn has_stalled(
        &mut self,
        bot: &Bot<'_>,
        distance: f32,
        grace: impl FnOnce() -> f32,
    ) -> bool {
        let here = bot.tank.position();
        let moved = self
            .checkpoint
            .is_none_or(|checkpoint| here.distance_squared(checkpoint) > distance * distance);
        if bot.tank.stunned == 0 {
            self.patience = self.patience.saturating_sub(THINK);
        }
        let stalled = !moved && self.patience == 0;
        if moved || stalled {
            let needed =
                distance / bot.speed().min(bot.settings.speed) + 180.0 / bot.settings.turn_rate;
            *self = Self { checkpoint: Some(here), patience: ticks(needed + grace()) };
        }
        stalled
    }
}
