//! The subcommands that play many matches, and what they share.

pub mod compare;
pub mod fairness;
pub mod measure;
pub mod prove;
pub mod sweep;
mod table;
pub mod tournament;
pub mod tune;

use std::sync::mpsc;
use std::time::Duration;

use bankshot_levels::LevelError;
use bankshot_runtime::Playable;
use bankshot_runtime::lab::{Batch, Cancelled, Knob, Progress, Skill};
use indicatif::{ProgressBar, ProgressStyle};

use self::table::{Format, Table};
use super::Failure;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Player {
    /// Presses nothing
    Idle,
    Novice,
    Average,
    Expert,
}

impl Player {
    pub fn skill(self) -> Option<Skill> {
        (self as usize).checked_sub(1).map(|it| Skill::ALL[it])
    }

    fn name(self) -> &'static str {
        self.skill().map_or("idle", Skill::name)
    }
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads play. Results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
}

#[derive(clap::Args)]
struct Seeds<const RUNS: u32> {
    /// How many matches make each result
    #[arg(long, value_name = "N", default_value = RUNS.to_string(), value_parser = clap::value_parser!(u32).range(1..=i64::from(Batch::MOST_RUNS)))]
    runs: u32,
    /// The seed of the first match. The others count on from it
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
struct Trial<const RUNS: u32> {
    /// The simulated player
    #[arg(long, value_enum, ignore_case = true, default_value_t = Player::Average)]
    player: Player,
    #[command(flatten)]
    seeds: Seeds<RUNS>,
}

impl<const RUNS: u32> Trial<RUNS> {
    fn batch(&self) -> Batch {
        Batch { player: self.player.skill(), seed: self.seeds.seed, runs: self.seeds.runs }
    }

    fn caveat(&self) -> String {
        format!(
            "Simulated {} player, {} matches from seed {}. Intervals are 95%.",
            self.player.name(),
            self.seeds.runs,
            self.seeds.seed
        )
    }
}

impl Threads {
    /// Runs `work` on them, with a progress bar if standard error is a terminal.
    fn run<T: Send>(
        &self,
        noun: &str,
        work: impl FnOnce(&Progress) -> Result<T, Cancelled> + Send,
    ) -> Result<T, Failure> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| {
            LevelError::new(format!("cannot start the threads: {error}"), "Ask for fewer.")
        })?;
        let style =
            ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} left");
        let bar = ProgressBar::new(0)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()))
            .with_message(noun.to_owned());
        let (progress, (is_working, finished)) = (&Progress::default(), mpsc::channel::<()>());
        let result = std::thread::scope(|scope| {
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(100))
                    == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    let [done, all] = progress.steps();
                    bar.set_length(all);
                    bar.set_position(done);
                }
                bar.finish_and_clear();
            });
            (pool.install(|| work(progress)), drop(is_working)).0
        });
        result.map_err(|Cancelled| Failure::Check)
    }
}

/// A knob, and what follows the `=` after its name.
fn assignment<'a>(
    level: &impl Playable,
    typed: &'a str,
    example: &str,
) -> Result<(Knob, &'a str), LevelError> {
    let (name, rest) = typed.split_once('=').ok_or_else(|| {
        LevelError::new(format!("`{typed}` gives no value"), format!("Write it like `{example}`."))
    })?;
    Ok((Knob::find(level, name)?, rest))
}

/// The level with each `WHO.SETTING=VALUE` made so.
fn with_settings<C: Playable>(level: &C, assignments: &[String]) -> Result<C, LevelError> {
    let mut level = level.clone();
    for typed in assignments {
        let (knob, value) = assignment(&level, typed, "bots.reload=2")?;
        let value = knob.parse(value)?;
        knob.turn(&mut level, |_| value);
    }
    Ok(level)
}
