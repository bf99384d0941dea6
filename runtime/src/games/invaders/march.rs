//! The swarm's march, as a formula of time: sideways, down, back, and down again.

use bankshot_levels::invaders::{InvadersLevel, Rules};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;

use super::TANK_TOP;
use crate::Ticks;

#[derive(Clone, Copy, Debug)]
pub struct March {
    pub rules: Rules,
    /// The swarm has landed when an invader's bottom edge is past this y.
    pub landing_line: f32,
    pub(super) highest_block: f32,
}

impl March {
    pub fn of(level: &InvadersLevel) -> Self {
        let rules = level.rules.applied_to(Rules::DEFAULT);
        let top = level.blocks().map(|block| block.y).fold(TANK_TOP, f32::min);
        Self { rules, highest_block: top, landing_line: top - rules.landing_gap as f32 }
    }

    /// The first step is on the first tick.
    pub fn steps_by(&self, tick: Ticks) -> u32 {
        tick.div_ceil(self.rules.step_ticks)
    }

    fn pass(&self) -> u32 {
        self.rules.march_steps + self.rules.drop
    }

    /// From where the swarm started.
    pub fn offset(&self, steps: u32) -> Vec2 {
        let Rules { march_steps, drop, .. } = self.rules;
        let (passes, into) = (steps / self.pass(), steps % self.pass());
        let across = into.min(march_steps);
        let x = if passes.is_multiple_of(2) { across } else { march_steps - across };
        Vec2::new(x as f32, (passes * drop + into - across) as f32)
    }

    /// Whether the last step was down, which the invaders take in their other pose.
    pub fn is_descending(&self, tick: Ticks) -> bool {
        self.steps_by(tick)
            .checked_sub(1)
            .is_some_and(|last| last % self.pass() >= self.rules.march_steps)
    }

    /// For an invader whose bottom edge started at this y.
    pub fn landing_tick(&self, bottom: f32) -> Ticks {
        let Some(before) =
            (self.landing_line >= bottom).then_some((self.landing_line - bottom) as u32)
        else {
            return 1;
        };
        let steps_before = before / self.rules.drop * self.pass()
            + self.rules.march_steps
            + before % self.rules.drop;
        steps_before * self.rules.step_ticks + 1
    }

    /// The offset at `from`, at each turn after it, and at `to`.
    pub fn path(&self, from: Ticks, to: Ticks) -> impl Iterator<Item = Vec2> {
        let (first, last) = (self.steps_by(from), self.steps_by(to.max(from)));
        let turns = (first / self.pass()..=last / self.pass())
            .flat_map(|pass| [0, self.rules.march_steps].map(|into| pass * self.pass() + into));
        let between = turns.filter(move |step| (first..last).contains(step));
        std::iter::once(first).chain(between).chain([last]).map(|step| self.offset(step))
    }
}
