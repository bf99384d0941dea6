use std::path::PathBuf;

use bankshot_levels::{Level, LevelError, file, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::replay::file::Verification;
use bankshot_runtime::replay::{self, check};

use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .replay file, or a level that has checks
    path: PathBuf,
}

pub fn run(Arguments { path }: &Arguments) -> Result<(), Failure> {
    if !file::has_extension(path, replay::file::EXTENSION) {
        let nothing = LevelError::new(
            "this level has no checks",
            "Add one in a playtest's Checks pane, or give a `.replay` file.",
        );
        return with_game!(&file::open(path)?.level, level => {
            if level.checks.is_empty() { Err(nothing.in_file(path).into()) } else { run_checks(level) }
        });
    }
    let (opened, replay) = replay::file::open(path)?;
    let Verification { ticks, first_difference } =
        with_game!(&opened.level, level => replay.verify(&level.content))?;
    let printed = output::line(match first_difference {
        None => format!("Verified: all {ticks} ticks play as recorded."),
        Some(tick) => {
            format!("Differs: tick {tick} of {ticks} is the first that does not play as recorded.")
        }
    });
    Failure::unless(first_difference.is_none(), printed)
}

fn run_checks<C: Playable>(level: &Level<C>) -> Result<(), Failure> {
    let results: Vec<_> =
        level.checks.iter().map(|it| (check::title(it), check::run(&level.content, it))).collect();
    let printed = results.iter().try_for_each(|(title, result)| match result {
        Ok(()) => output::line(format_args!("holds:  {title}")),
        Err(how) => output::line(format_args!("broken: {title}: {how}")),
    });
    Failure::unless(results.iter().all(|(_, result)| result.is_ok()), printed)
}
