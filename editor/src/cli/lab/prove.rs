use std::time::Duration;

use bankshot_levels::pack::{self, Pack};
use bankshot_levels::{LevelError, file, import, with_game};
use bankshot_runtime::lab::proof::Standing;
use serde_json::json;

use super::{Format, Table, Threads};
use crate::cli::source::LevelPath;
use crate::cli::{Failure, output};
use crate::lab::proving;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// Give up on a level after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    budget: Duration,
    /// Store each new run in its level. A run that still wins is kept
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    typed
        .trim()
        .parse()
        .ok()
        .filter(|it| (0.0..=86_400.0).contains(it))
        .map(Duration::from_secs_f64)
        .ok_or("give a number from 0 to 86400")
}

pub fn run(
    Arguments { source, budget, write, threads, format }: &Arguments,
) -> Result<(), Failure> {
    let (pack, path) = (source.pack()?, &source.path);
    if *write
        && (import::reads(path)
            || !path.exists()
            || (path.is_dir() && pack::find(path, pack::MANIFEST).is_none()))
    {
        let error = LevelError::new(
            "runs cannot be stored in another game's file or in a bundled pack",
            "Make a copy with `bankshot convert`, and prove that.",
        );
        return Err(error.in_file(path).into());
    }
    let chosen: Vec<_> = source.chosen(&pack).collect();
    let levels: Vec<_> = chosen.iter().map(|(_, it)| it.opened.level.clone()).collect();
    let attempts =
        threads.run("levels", |progress| proving::attempt_all(&levels, *budget, progress))?;
    let mut proven = pack.clone();
    for ((number, _), attempt) in chosen.iter().zip(&attempts).filter(|(_, it)| it.new.is_some()) {
        proven.set_proof(*number as usize - 1, attempt.new.clone());
    }
    if *write && proven != pack {
        store(&proven, &pack, path)?;
    }
    let rows = chosen.iter().zip(&attempts).map(|((number, listed), attempt)| {
        let (run, ticks) = match attempt.standing {
            Standing::Wins { ticks } => (if attempt.new.is_none() { "stored" } else if *write { "written" } else { "found" }, Some(ticks)),
            Standing::NotNeeded => ("not needed", None),
            _ => ("none found", None),
        };
        json!({"level": number, "name": listed.name(), "beaten": ticks.is_some(), "run": run, "ticks": ticks})
    });
    let beaten = attempts.iter().filter(|it| it.standing.is_proven()).count();
    let heading = format!(
        "Beaten: {beaten} of {}.",
        crate::widgets::counted(
            attempts.iter().filter(|it| it.standing != Standing::NotNeeded).count(),
            "level"
        )
    );
    let printed = format.print(
        &json!({"levels": rows.clone().collect::<Vec<_>>()}),
        &heading,
        &Table::of(rows),
    );
    Failure::unless(attempts.iter().all(|it| it.standing.is_in_order()), printed)
}

fn store(proven: &Pack, before: &Pack, path: &std::path::Path) -> Result<(), LevelError> {
    let backups = if before.is_lone() {
        // Read again, since a pack of one level has its own copy of any shared presets.
        let (mut opened, proof) = (
            file::open(path)?,
            with_game!(&proven.levels[0].opened.level, level => level.proof.clone()),
        );
        with_game!(&mut opened.level, level => { level.proof = proof; file::save(path, level, opened.source.as_ref())? });
        Vec::new()
    } else if file::has_extension(path, pack::EXTENSION) && !path.is_dir() {
        file::write_atomically(path, &proven.rezipped(path)?)?;
        Vec::new()
    } else {
        proven.save_folder(
            &if path.is_dir() { path.to_owned() } else { path.with_file_name(".") },
            Some(before),
        )?
    };
    backups.iter().for_each(|it| output::remark_on_backup(it));
    Ok(())
}
