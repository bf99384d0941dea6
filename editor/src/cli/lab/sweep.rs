use bankshot_levels::{Level, LevelError, with_game};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::Measure;
use bankshot_runtime::lab::study::{self, Axis, MOST_STEPS, Point};
use serde_json::{Map, Value, json};

use super::{Format, Table, Trial, assignment};
use crate::cli::Failure;
use crate::cli::source::LevelPath;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// A setting and its values, like bots.reload=0.5..4 or green.aim=direct,bank. Give one or two
    #[arg(long, value_name = "WHO.SETTING=VALUES", required = true)]
    vary: Vec<String>,
    /// How many values a range stands for
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_STEPS)))]
    steps: u32,
    /// The result that gets its interval in the table. JSON has every one's
    #[arg(long, ignore_case = true, default_value = "win_rate", value_parser = Measure::ALL.map(Measure::key))]
    result: String,
    #[command(flatten)]
    trial: Trial<200>,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    with_game!(&arguments.source.open()?.level, level => sweep(level, arguments))
}

fn axis(level: &impl Playable, typed: &str, steps: u32) -> Result<Axis, LevelError> {
    let (knob, values) = assignment(level, typed, "bots.reload=0.5..4")?;
    let values = match values.split_once("..") {
        Some((first, last)) => knob.steps([knob.parse(first)?, knob.parse(last)?], steps),
        None => values.split(',').map(|it| knob.parse(it)).collect::<Result<_, _>>()?,
    };
    Ok(Axis { knob, values })
}

fn sweep<C: Playable>(
    level: &Level<C>,
    Arguments { vary, steps, result, trial, format, .. }: &Arguments,
) -> Result<(), Failure> {
    let axes =
        vary.iter().map(|it| axis(&level.content, it, *steps)).collect::<Result<Vec<_>, _>>()?;
    if axes.len() > 2
        || axes.iter().any(|it| it.values.len() > MOST_STEPS as usize)
        || axes.windows(2).any(|it| it[0].knob == it[1].knob)
    {
        return Err(LevelError::new(
            format!(
                "a sweep varies one setting or two different ones, over {MOST_STEPS} values at most"
            ),
            "Give fewer.",
        )
        .into());
    }
    let points = trial
        .seeds
        .threads
        .run("matches", |progress| study::sweep(&level.content, &axes, trial.batch(), progress))?;
    let settings = |point: &Point| -> Map<_, _> {
        let shown = axes
            .iter()
            .zip(&point.values)
            .map(|(axis, value)| (axis.knob.name.clone(), axis.knob.range.show(*value)));
        shown
            .map(|(name, value)| {
                (name, serde_json::from_str(&value).unwrap_or(Value::String(value)))
            })
            .collect()
    };
    let chosen = Measure::ALL
        .into_iter()
        .find(|it| it.key().eq_ignore_ascii_case(result))
        .unwrap_or(Measure::WinRate);
    let rows = points.iter().map(|point| {
        let (mut row, estimate) = (Value::from(settings(point)), point.results[chosen as usize]);
        (row[chosen.key()], row["low"], row["high"]) =
            (estimate.value.into(), estimate.interval[0].into(), estimate.interval[1].into());
        Measure::ALL
            .into_iter()
            .zip(point.results)
            .for_each(|(measure, estimate)| row[measure.key()] = estimate.value.into());
        row
    });
    let whole = |point: &Point| {
        let results: Map<_, _> = Measure::ALL
            .into_iter()
            .zip(point.results)
            .map(|(measure, it)| (measure.key().to_owned(), json!(it)))
            .collect();
        json!({"settings": settings(point), "results": results})
    };
    let object = json!({"name": level.name, "player": trial.player.name(), "runs": trial.seeds.runs, "points": points.iter().map(whole).collect::<Vec<_>>()});
    Ok(format.print(&object, &trial.caveat(), &Table::of(rows))?)
}
