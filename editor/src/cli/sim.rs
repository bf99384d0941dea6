use std::fs::File;
use std::io::{self, BufWriter, Write as _};
use std::path::PathBuf;

use bankshot_levels::{LevelError, with_game};
use bankshot_runtime::{Game, MatchOptions, Outcome, Playable, Ticks};
use serde::Serialize;

use super::source::LevelPath;
use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// The same seed plays the same match
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Stop after this many ticks, of which there are 60 in a second
    #[arg(long, value_name = "T", default_value_t = 18_000)]
    ticks: Ticks,
    /// Who drives the player's tank
    #[arg(long, value_enum, ignore_case = true, default_value_t = Player::Idle)]
    player: Player,
    /// Hits use up shells and kill no tank
    #[arg(long)]
    immortal: bool,
    /// Write a line of JSON for each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Player {
    /// Presses nothing
    Idle,
}

#[derive(Serialize)]
struct Report<S> {
    outcome: Outcome,
    ticks: Ticks,
    hash: String,
    #[serde(flatten)]
    summary: S,
}

#[derive(Serialize)]
struct TraceLine<V> {
    tick: Ticks,
    #[serde(flatten)]
    view: V,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    with_game!(&arguments.source.open()?.level, level => simulate(&level.content, arguments))
}

fn simulate(level: &impl Playable, arguments: &Arguments) -> Result<(), Failure> {
    let mut game = level.start(MatchOptions { seed: arguments.seed, immortal: arguments.immortal });
    match &arguments.trace {
        None => play(&mut game, arguments.ticks, |_| Ok(()))?,
        Some(path) => {
            arguments.source.protect_from(path)?;
            let traced = File::create(path).map(BufWriter::new).and_then(|mut file| {
                play(&mut game, arguments.ticks, |game| {
                    serde_json::to_writer(
                        &mut file,
                        &TraceLine { tick: game.tick(), view: game.view() },
                    )?;
                    writeln!(file)
                })?;
                file.flush()
            });
            traced.map_err(|error| LevelError::unwritable(path, &error))?;
        }
    }
    let (outcome, hash) = (game.outcome(), format!("{:016x}", game.hash()));
    let report = Report { outcome, ticks: game.tick(), hash, summary: game.summary() };
    Ok(if arguments.json { output::json(&report) } else { output::fields(&report) }?)
}

fn play<G: Game>(
    game: &mut G,
    ticks: Ticks,
    mut after_tick: impl FnMut(&G) -> io::Result<()>,
) -> io::Result<()> {
    while game.tick() < ticks && game.outcome() == Outcome::Running {
        game.step(&[], None);
        after_tick(game)?;
    }
    Ok(())
}
