use bankshot_levels::with_game;
use bankshot_runtime::Outcome;
use bankshot_runtime::lab::{Cancelled, Measure, Survey};
use serde_json::{Value, json};

use super::{Format, Table, Trial};
use crate::cli::source::LevelPath;
use crate::cli::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    #[command(flatten)]
    trial: Trial<200>,
    /// What the rows are. With --json, `matches` and `heat` add those lists
    #[arg(long, value_enum, ignore_case = true, default_value_t = Rows::Levels)]
    table: Rows,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rows {
    Levels,
    Tanks,
    Matches,
    Heat,
}

fn rows(kind: Rows, name: &str, survey: &Survey) -> Vec<Value> {
    match kind {
        Rows::Levels => {
            let (rate, [short, median, long]) = (survey.estimate(Measure::WinRate), survey.lengths().map(|it| (f64::from(it) * 100.0).round() / 100.0));
            let sum = |measure: Measure| survey.matches.iter().map(|it| measure.of(it)).sum::<f64>() as u64;
            vec![json!({"name": name, "runs": survey.matches.len(), "wins": survey.count(Outcome::Won), "draws": survey.count(Outcome::Draw),
                "win_rate": rate.value, "low": rate.interval[0], "high": rate.interval[1], "seconds_p10": short, "seconds_p50": median,
                "seconds_p90": long, "bot_deaths": sum(Measure::BotDeaths), "own_goals": sum(Measure::OwnGoals)})]
        }
        Rows::Tanks => survey.active_lanes().map(|it| {
            json!({"tank": it.name, "shots": it.shots, "hits": it.hits, "accuracy": it.accuracy(), "player_kills": it.player_kills, "own_goals": it.own_goals, "deaths": it.deaths})
        }).collect(),
        Rows::Matches => survey.matches.iter().map(|it| {
            let killer = it.killer.map(|lane| &survey.lanes[lane].name);
            json!({"seed": it.seed, "outcome": it.outcome, "ticks": it.ticks, "killer": killer, "bot_deaths": it.bot_deaths, "own_goals": it.own_goals})
        }).collect(),
        Rows::Heat => {
            let maps = ["player_deaths", "bot_deaths", "player_movement", "bot_movement"].into_iter().zip(survey.deaths.iter().chain(&survey.movement));
            maps.flat_map(|(map, heat)| heat.squares().map(move |(at, count)| json!({"map": map, "x": at.x, "y": at.y, "count": count}))).collect()
        }
    }
}

fn numbered(level: u32, row: Value) -> Value {
    let fields = if let Value::Object(fields) = row { fields } else { Default::default() };
    std::iter::once(("level".to_owned(), level.into()))
        .chain(fields)
        .collect::<serde_json::Map<_, _>>()
        .into()
}

pub fn run(Arguments { source, trial, table, format }: &Arguments) -> Result<(), Failure> {
    let (pack, batch) = (source.pack()?, trial.batch());
    let chosen: Vec<_> = source.chosen(&pack).collect();
    // Only what will be printed is kept of each level's matches.
    let results = trial.seeds.threads.run("matches", |progress| {
        progress.expect(chosen.len() as u64 * u64::from(batch.runs));
        let measure = |&(number, listed): &(u32, &bankshot_levels::pack::PackLevel)| {
            let survey =
                with_game!(&listed.opened.level, level => batch.run(&level.content, progress))?;
            let rows = |kind| rows(kind, listed.name(), &survey);
            let mut object = numbered(number, rows(Rows::Levels).remove(0));
            (object["interval"], object["tanks"]) =
                (json!(survey.estimate(Measure::WinRate).interval), rows(Rows::Tanks).into());
            for (kind, key) in [(Rows::Matches, "matches"), (Rows::Heat, "heat")]
                .into_iter()
                .filter(|(kind, _)| kind == table && format.json)
            {
                object[key] = rows(kind).into();
            }
            Ok((
                object,
                rows(*table).into_iter().map(|row| numbered(number, row)).collect::<Vec<_>>(),
            ))
        };
        chosen.iter().map(measure).collect::<Result<Vec<_>, Cancelled>>()
    })?;
    let (levels, rows): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let object = json!({"player": trial.player.name(), "seed": batch.seed, "levels": levels});
    format.print(&object, &trial.caveat(), &Table::of(rows.into_iter().flatten()))?;
    if let ([level], Rows::Levels, true) = (&levels[..], table, format.is_plain()) {
        output::line("")?;
        Table::of(level["tanks"].as_array().cloned().unwrap_or_default()).print()?;
    }
    Ok(())
}
