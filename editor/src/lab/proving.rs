//! The search for winning runs, against the clock.

use std::time::{Duration, Instant};

use bankshot_levels::{AnyLevel, Level, Proof, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::proof::{self, Standing};
use bankshot_runtime::lab::{Cancelled, Progress};
use rayon::prelude::{
    IndexedParallelIterator as _, IntoParallelRefIterator as _, ParallelIterator as _,
};

pub const USUAL_BUDGET: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Attempt {
    /// With the new run, if there is one.
    pub standing: Standing,
    pub new: Option<Proof>,
}

/// Searches only if the level has no run that wins.
pub fn attempt<C: Playable>(level: &Level<C>, budget: Duration, progress: &Progress) -> Attempt {
    let standing = proof::standing(level, || progress.go_on().is_ok());
    let start = Instant::now();
    let go_on = || !standing.is_in_order() && start.elapsed() < budget && progress.go_on().is_ok();
    match proof::search(&level.content, go_on) {
        Some(script) => Attempt {
            standing: Standing::Wins { ticks: script.ticks() },
            new: proof::of(&level.content, &script),
        },
        None => Attempt { standing, new: None },
    }
}

pub fn attempt_all(
    levels: &[AnyLevel],
    budget: Duration,
    progress: &Progress,
) -> Result<Vec<Attempt>, Cancelled> {
    progress.expect(levels.len() as u64);
    let each = |level: &AnyLevel| {
        let attempt = with_game!(level, level => attempt(level, budget, progress));
        progress.step();
        progress.go_on().map(|()| attempt)
    };
    levels.par_iter().with_max_len(1).map(each).collect()
}
