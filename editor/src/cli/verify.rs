use std::path::PathBuf;

use bankshot_levels::pack::Pack;
use bankshot_levels::{Level, LevelError, file, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::proof::{self, Standing};
use bankshot_runtime::replay::file::Verification;
use bankshot_runtime::replay::{self, check};

use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .replay file, a pack, or a level that has checks or a winning run
    path: PathBuf,
}

pub fn run(Arguments { path }: &Arguments) -> Result<(), Failure> {
    if !file::has_extension(path, replay::file::EXTENSION) {
        let pack = Pack::open(path)?;
        let results: Vec<_> = pack
            .levels
            .iter()
            .flat_map(|it| with_game!(&it.opened.level, level => run_checks(level, pack.is_lone())))
            .collect();
        if results.is_empty() && pack.is_lone() {
            let error = LevelError::new(
                "it has no checks and no winning run",
                "Add a check in a playtest, or a run with `bankshot prove PATH --write`.",
            );
            return Err(error.in_file(path).into());
        }
        return report(&results);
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

/// Each check's title, and how it broke.
type Results = Vec<(String, Result<(), String>)>;

/// A level by itself need not have a winning run.
fn run_checks<C: Playable>(level: &Level<C>, is_lone: bool) -> Results {
    let run = match proof::standing(level, || true) {
        Standing::Missing if is_lone => None,
        Standing::NotNeeded => {
            (!is_lone).then(|| (format!("{} needs no winning run", level.name), Ok(())))
        }
        standing @ Standing::Wins { .. } => {
            Some((format!("{}: {}", level.name, standing.describe()), Ok(())))
        }
        standing => Some((
            level.name.clone(),
            Err(format!("{}. Store one with `bankshot prove PATH --write`.", standing.describe())),
        )),
    };
    run.into_iter()
        .chain(level.checks.iter().map(|it| (check::title(it), check::run(&level.content, it))))
        .collect()
}

fn report(results: &Results) -> Result<(), Failure> {
    let printed = results.iter().try_for_each(|(title, result)| match result {
        Ok(()) => output::line(format_args!("holds:  {title}")),
        Err(how) => output::line(format_args!("broken: {title}: {how}")),
    });
    Failure::unless(results.iter().all(|(_, result)| result.is_ok()), printed)
}
