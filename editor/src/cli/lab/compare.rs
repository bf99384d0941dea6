use std::any::Any;
use std::path::PathBuf;

use bankshot_levels::{Level, LevelError, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::study;
use serde_json::json;

use super::{Format, Table, Trial, with_settings};
use crate::cli::Failure;
use crate::cli::source::LevelPath;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// Another version of the level or pack, as side B. Without it, both sides start from PATH
    #[arg(required_unless_present_any = ["a", "b"])]
    other: Option<PathBuf>,
    /// A setting of side A, like bots.reload=2
    #[arg(short, long, value_name = "WHO.SETTING=VALUE")]
    a: Vec<String>,
    /// A setting of side B
    #[arg(short, long, value_name = "WHO.SETTING=VALUE")]
    b: Vec<String>,
    #[command(flatten)]
    trial: Trial<200>,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    with_game!(&arguments.source.open()?.level, level => compare(level, arguments))
}

fn compare<C: Playable>(
    level: &Level<C>,
    Arguments { source, other, a, b, trial, format }: &Arguments,
) -> Result<(), Failure> {
    let second = match other {
        None => level.content.clone(),
        Some(path) => {
            let other = LevelPath { path: path.clone(), level: source.level }.open()?.level;
            let content =
                with_game!(&other, it => (&it.content as &dyn Any).downcast_ref::<C>().cloned());
            content.ok_or_else(|| {
                LevelError::new(
                    "this is a level of another game",
                    "Compare two levels of one game.",
                )
                .in_file(path)
            })?
        }
    };
    let sides = [with_settings(&level.content, a)?, with_settings(&second, b)?];
    let contrasts = trial
        .seeds
        .threads
        .run("matches", |progress| study::compare(sides.each_ref(), trial.batch(), progress))?;
    let rows = contrasts.iter().map(|it| {
        let [low, high] = it.difference.interval;
        json!({"result": it.measure.key(), "a": it.each[0].value, "b": it.each[1].value, "difference": it.difference.value, "low": low, "high": high, "clear": it.difference.is_clear()})
    });
    let object = json!({"name": level.name, "player": trial.player.name(), "runs": trial.seeds.runs, "results": rows.clone().collect::<Vec<_>>()});
    Ok(format.print(
        &object,
        &format!("{} The difference is B less A.", trial.caveat()),
        &Table::of(rows),
    )?)
}
