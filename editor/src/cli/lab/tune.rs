use std::path::PathBuf;

use bankshot_levels::text::Source;
use bankshot_levels::{Level, LevelError, file, text, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::{Knob, autotune};
use serde_json::json;

use super::{Format, Table, Trial};
use crate::cli::source::LevelPath;
use crate::cli::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// How often the player should win, in percent
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    target: f64,
    /// A setting that may change, like green.reload. Give any number [default: the game's usual ones]
    #[arg(long, value_name = "WHO.SETTING", value_delimiter = ',')]
    vary: Vec<String>,
    /// Write the tuned level to this .toml file, if the target was reached
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    trial: Trial<1_000>,
    #[command(flatten)]
    format: Format,
}

fn percent(typed: &str) -> Result<f64, &'static str> {
    match typed.trim().trim_end_matches('%').parse::<f64>() {
        Ok(number) if number > 0.0 && number < 1.0 && !typed.contains('%') => {
            Err("this is in percent: write 60 for 60%, or 0.6% if you mean that")
        }
        Ok(number @ 0.0..=100.0) => Ok(number / 100.0),
        _ => Err("give a number from 0 to 100"),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.output {
        arguments.source.protect_from(path)?;
        if !file::has_extension(path, file::EXTENSION) {
            return Err(LevelError::new(
                "this is not the name of a level",
                "End the name with `.toml`.",
            )
            .in_file(path)
            .into());
        }
    }
    let opened = arguments.source.open()?;
    with_game!(&opened.level, level => tune(level, opened.source.as_ref(), arguments))
}

fn tune<C: Playable>(
    level: &Level<C>,
    source: Option<&Source>,
    Arguments { target, vary, output, trial, format, .. }: &Arguments,
) -> Result<(), Failure> {
    let chosen =
        vary.iter().map(|it| Knob::find(&level.content, it)).collect::<Result<Vec<_>, _>>()?;
    let knobs = if chosen.is_empty() { Knob::usual(&level.content) } else { chosen };
    let tuning = trial.seeds.threads.run("matches", |progress| {
        autotune::tune(&level.content, &knobs, *target, trial.batch(), progress)
    })?;
    let verdict = crate::lab::words::verdict(&tuning, *target, trial.player.name());
    let changes: Vec<_> = tuning
        .changes
        .iter()
        .map(|it| serde_json::to_string(it).and_then(|it| serde_json::from_str(&it)))
        .collect::<Result<_, _>>()
        .map_err(std::io::Error::from)?;
    let object = json!({"name": level.name, "player": trial.player.name(), "target": target, "reached": tuning.is_reached, "before": tuning.before, "after": tuning.after, "changes": changes});
    if let Some(path) = output.as_ref().filter(|_| tuning.is_reached) {
        let tuned = Level { content: tuning.level, ..level.clone() };
        let backup = file::back_up(path, text::write(&tuned, source)?.as_bytes())?;
        file::save(path, &tuned, source)?;
        backup.inspect(|it| output::remark_on_backup(it));
    }
    Failure::unless(tuning.is_reached, format.print(&object, &verdict, &Table::of(changes)))
}
