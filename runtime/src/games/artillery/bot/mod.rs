//! A bot's turn: it thinks, plans once, and then presses the buttons that carry the plan out.

mod arcs;
mod planner;

pub use planner::{Candidate, Decision, Verdict};

use std::sync::Arc;

use bankshot_levels::artillery::TankSettings;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::flight::Wind;
use super::turns::elevation;
use super::{Artillery, FULL_CHARGE, chassis};
use crate::random::Random;
use crate::{Input, Ticks, ticks};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brain {
    random: Random,
    plan: Option<Plan>,
    /// Its last target and that one's health then, the wind, and the misses before that shot.
    lesson: Option<(usize, u32, Wind, u32)>,
}

/// With its errors in it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Plan {
    round: u32,
    x: f32,
    slot: usize,
    aim: Vec2,
    charge: Ticks,
}

impl Brain {
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self { random: Random::new(seed, stream), plan: None, lesson: None }
    }

    pub(super) fn forget_plan(&mut self) {
        self.plan = None;
    }

    /// How often it has missed `target` running, in this wind.
    fn misses(&self, game: &Artillery, target: usize) -> u32 {
        let is_same = |(old, _, wind, _): &(usize, u32, Wind, u32)| {
            *old == target && *wind == game.state.wind
        };
        self.lesson.filter(is_same).map_or(0, |(_, health, _, misses)| {
            misses + u32::from(game.state.tanks[target].health == health)
        })
    }

    /// For the tank whose turn it is. On the tick that it plans, it also returns why.
    pub(super) fn press(
        &mut self,
        game: &Artillery,
        lane: usize,
        settings: &TankSettings,
    ) -> (Input, Option<Decision>) {
        let (tank, turn) = (&game.state.tanks[lane], &game.state.turn);
        let Some(plan) = self.plan.filter(|it| it.round == game.state.round) else {
            let is_ready = turn.ticks >= ticks(settings.think_time.min(game.rules.turn_time / 6.0))
                && tank.is_resting();
            // One that is made to think again in mid-charge holds on.
            return (
                Input { fire: turn.charge > 0, ..Input::default() },
                is_ready.then(|| self.decide(game, lane, settings)).flatten(),
            );
        };
        let (gap, choice) = (plan.x - tank.at.x, plan.slot as u8 + 1);
        let can_drive =
            turn.charge == 0 && turn.driven < settings.fuel && game.ticks_left() > 3 * FULL_CHARGE;
        let input = if gap.abs() > chassis::SPEED / 2.0 && can_drive {
            Input { turn: gap.signum(), choice, ..Input::default() }
        } else {
            let is_aimed = tank.is_resting() && (tank.angle - elevation(plan.aim)).abs() < 0.01;
            Input {
                aim: plan.aim,
                choice,
                fire: (is_aimed || turn.charge > 0) && turn.charge < plan.charge,
                ..Input::default()
            }
        };
        (input, None)
    }

    fn decide(
        &mut self,
        game: &Artillery,
        lane: usize,
        settings: &TankSettings,
    ) -> Option<Decision> {
        let clumsiness =
            |target| libm::powf(1.0 - settings.learning / 100.0, self.misses(game, target) as f32);
        let candidates = planner::weigh(game, lane, settings, clumsiness);
        let best = candidates.first()?;
        let (misses, error) = (self.misses(game, best.target), clumsiness(best.target));
        let aim = self.random.turned(best.aim, settings.aim_error * error);
        let slip =
            self.random.between(-1.0, 1.0) * settings.power_error * error * FULL_CHARGE as f32
                / 100.0;
        let charge = ((best.charge as f32 + slip).round() as Ticks).clamp(1, FULL_CHARGE);
        self.plan =
            Some(Plan { round: game.state.round, x: best.from.x, slot: best.slot, aim, charge });
        self.lesson =
            Some((best.target, game.state.tanks[best.target].health, game.state.wind, misses));
        Some(Decision {
            round: game.state.round,
            start: game.state.tanks[lane].at,
            wind: game.state.wind,
            misses,
            aim,
            charge,
            candidates,
        })
    }
}

impl Artillery {
    pub(super) fn think(&mut self, lane: usize) -> Input {
        let mut brain = self.state.tanks[lane].brain.clone();
        let (input, decision) = brain.press(self, lane, &self.members[lane].settings);
        let tank = &mut self.state.tanks[lane];
        (tank.brain, tank.decision) = (brain, decision.map(Arc::new).or(tank.decision.take()));
        input
    }
}
