use bankshot_levels::{LevelError, with_game};
use bankshot_runtime::lab::{Batch, study};
use serde_json::json;

use super::{Format, Seeds, Table};
use crate::cli::Failure;
use crate::cli::source::LevelPath;
use crate::lab::words;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    #[command(flatten)]
    seeds: Seeds<200>,
    #[command(flatten)]
    format: Format,
}

pub fn run(Arguments { source, seeds, format }: &Arguments) -> Result<(), Failure> {
    let (level, batch) =
        (source.open()?.level, Batch { player: None, seed: seeds.seed, runs: seeds.runs });
    let starts = seeds.threads.run(
        "matches",
        |progress| with_game!(&level, level => study::fairness(&level.content, batch, progress)),
    )?;
    let starts = starts.ok_or_else(|| {
        LevelError::new("its fairness cannot be measured", words::NO_RIVAL_STARTS)
    })?;
    let rows = (1..).zip(&starts).map(|(number, it)| json!({"start": number, "x": it.at.x, "y": it.at.y, "win_rate": it.wins.value, "low": it.wins.interval[0], "high": it.wins.interval[1]}));
    Ok(format.print(
        &json!({"runs": seeds.runs, "starts": rows.clone().collect::<Vec<_>>()}),
        &words::fairness(&starts),
        &Table::of(rows),
    )?)
}
