use serde::{Deserialize, Serialize};

use crate::{Outcome, Ticks};

/// When a filmed match was decided, and how. Stored replays hold this.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Verdict(Option<(Ticks, Outcome)>);

impl Verdict {
    pub fn film(&mut self, now: Ticks, outcome: Outcome) {
        if outcome != Outcome::Running {
            self.0.get_or_insert((now, outcome));
        }
    }

    pub fn outcome_at(self, now: Ticks) -> Outcome {
        self.0.filter(|(when, _)| *when <= now).map_or(Outcome::Running, |(_, outcome)| outcome)
    }

    /// The outcome, on the one tick that decided it.
    pub fn given_on(self, now: Ticks) -> Option<Outcome> {
        self.0.filter(|(when, _)| *when == now).map(|(_, outcome)| outcome)
    }
}
