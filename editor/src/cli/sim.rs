use std::fs::File;
use std::io::{BufWriter, Write as _};
use std::path::PathBuf;

use bankshot_levels::{Level, LevelError, file, with_game};
use bankshot_runtime::lab::{Batch, Crew};
use bankshot_runtime::replay::{self, Script};
use bankshot_runtime::{Game, MatchOptions, Outcome, Playable, Ticks};
use serde::Serialize;

use super::lab::Player;
use super::source::LevelPath;
use super::{Failure, output, trace};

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
    #[command(flatten)]
    tracing: trace::Options,
    /// Save the match as a .replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<S> {
    outcome: Outcome,
    ticks: Ticks,
    hash: String,
    #[serde(flatten)]
    summary: S,
}

pub(super) fn check_replay_name(path: Option<&std::path::Path>) -> Result<(), LevelError> {
    let error = |path| {
        LevelError::new("this is not the name of a replay", "End the name with `.replay`.")
            .in_file(path)
    };
    path.filter(|it| !file::has_extension(it, replay::file::EXTENSION))
        .map_or(Ok(()), |path| Err(error(path)))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    for output in [&arguments.tracing.path, &arguments.record].into_iter().flatten() {
        arguments.source.protect_from(output)?;
    }
    check_replay_name(arguments.record.as_deref())?;
    let is_document = |path: &&PathBuf| {
        // Most JSON files are no level.
        if file::has_extension(path, "json") {
            return bankshot_levels::pack::Pack::open(path).is_ok();
        }

        file::OPENABLE
            .iter()
            .chain(&[replay::file::EXTENSION, "zip"])
            .any(|it| file::has_extension(path, it))
    };
    if let Some(path) = arguments.tracing.path.as_ref().filter(is_document) {
        let error = LevelError::new(
            "a trace must not take the name of a level, pack or replay",
            "End the name with `.jsonl`.",
        );
        return Err(error.in_file(path).into());
    }
    with_game!(&arguments.source.open()?.level, level => simulate(level, arguments))
}

fn simulate<C: Playable>(level: &Level<C>, arguments: &Arguments) -> Result<(), Failure> {
    let mut script = Script::new(MatchOptions {
        immortal: arguments.immortal,
        ..Batch::options(&level.content, arguments.seed)
    });
    let (mut game, tracing) = (level.content.start(script.options), &arguments.tracing);
    let mut crew = Crew::new(&game, arguments.player.skill(), arguments.seed);
    let mut play = |mut out: Option<&mut BufWriter<File>>| {
        let mut trace = Default::default();
        while game.tick() < arguments.ticks && game.outcome() == Outcome::Running {
            let inputs = crew.press(&game);
            script.push(inputs);
            game.step(inputs, tracing.needs_evidence().then_some(&mut trace));
            out.iter_mut().try_for_each(|out| tracing.write(out, &game, &trace))?;
        }
        out.map_or(Ok(()), |out| out.flush())
    };
    match &tracing.path {
        None => play(None)?,
        Some(path) => File::create(path)
            .and_then(|file| play(Some(&mut BufWriter::new(file))))
            .map_err(|error| LevelError::unwritable(path, &error))?,
    }
    if let Some(path) = &arguments.record {
        replay::file::save(path, level, &script)?;
    }
    let (outcome, hash) = (game.outcome(), format!("{:016x}", game.hash()));
    let report = Report { outcome, ticks: game.tick(), hash, summary: game.summary() };
    Ok(if arguments.json { output::json(&report) } else { output::fields(&report) }?)
}
