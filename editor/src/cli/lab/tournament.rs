use bankshot_levels::{Level, LevelError, text, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::Batch;
use bankshot_runtime::lab::study::Tournament;
use serde_json::json;

use super::{Format, Seeds, Table};
use crate::cli::Failure;
use crate::cli::source::LevelPath;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// Who takes part, like grey,teal,black [default: the presets of the level's bots]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    presets: Vec<String>,
    #[command(flatten)]
    seeds: Seeds<200>,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    with_game!(&arguments.source.open()?.level, level => play(level, arguments))
}

fn play<C: Playable>(
    level: &Level<C>,
    Arguments { presets, seeds, format, .. }: &Arguments,
) -> Result<(), Failure> {
    let (contenders, wanted) = (
        level.content.contenders(),
        presets.iter().map(|it| text::canonical(it)).collect::<Vec<_>>(),
    );
    let no_bouts = || {
        LevelError::new(
            "this game's enemies do not fight each other",
            "Give a level of another game, with two tanks on it.",
        )
    };
    let known: Vec<_> = contenders.iter().map(|(name, _)| name.as_str()).collect();
    known.first().ok_or_else(no_bouts)?;
    if let Some(name) = wanted.iter().find(|it| !known.contains(&it.as_str())) {
        return Err(LevelError::new(
            format!("there is no preset `{name}`"),
            text::suggest(name, &known),
        )
        .into());
    }
    let chosen = contenders.iter().filter(|(name, is_placed)| {
        if wanted.is_empty() { *is_placed } else { wanted.contains(name) }
    });
    let presets: Vec<_> = chosen.map(|(name, _)| name.clone()).collect();
    if !(2..=Tournament::MOST_PRESETS).contains(&presets.len()) {
        let problem = format!(
            "a tournament takes 2 to {} presets, and this has {}",
            Tournament::MOST_PRESETS,
            presets.len()
        );
        return Err(LevelError::new(problem, "Name them with `--presets grey,teal`.").into());
    }
    let batch = Batch { player: None, seed: seeds.seed, runs: seeds.runs };
    let table = seeds
        .threads
        .run("matches", |progress| Tournament::play(&level.content, presets, batch, progress))?
        .ok_or_else(no_bouts)?;
    let standings = table.standings();
    let rows = standings.iter().map(|&(preset, score)| {
        let mut row = json!({"preset": table.presets[preset], "score": score});
        for &(other, _) in &standings {
            row[format!("v {}", table.presets[other])] =
                (other != preset).then(|| table.score(preset, other)).into();
        }
        row
    });
    let ranked: Vec<_> = standings
        .iter()
        .map(|&(preset, score)| json!({"preset": table.presets[preset], "score": score}))
        .collect();
    let object = json!({"name": level.name, "runs": table.runs, "presets": table.presets, "wins": table.wins, "standings": ranked});
    let heading = format!(
        "Each row's share of the points in {} matches a pair. A draw is half a win.",
        table.runs
    );
    Ok(format.print(&object, &heading, &Table::of(rows))?)
}
