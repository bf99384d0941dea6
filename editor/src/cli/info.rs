use std::path::PathBuf;

use bankshot_levels::{Level, file, with_game};
use serde::Serialize;

use super::{Failure, output};
use crate::games::Presented;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level: a .toml file, or a .tanks file from Tanks: The Crusades
    path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a, D> {
    name: &'a str,
    levels: [Entry<'a, D>; 1],
}

#[derive(Serialize)]
struct Entry<'a, D> {
    name: &'a str,
    author: &'a str,
    game: &'a str,
    #[serde(flatten)]
    description: D,
    notes: &'a [String],
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let opened = file::open(&arguments.path)?;
    with_game!(&opened.level, level => report(level, &opened.notes, arguments.json))
}

fn report<C: Presented>(level: &Level<C>, notes: &[String], json: bool) -> Result<(), Failure> {
    let Level { name, author, content, .. } = level;
    let description = content.describe();
    if json {
        let entry = Entry { name, author, game: C::GAME, description, notes };
        return Ok(output::json(&Report { name, levels: [entry] })?);
    }
    output::line(format_args!("Name:       {name}"))?;
    if !author.is_empty() {
        output::line(format_args!("Author:     {author}"))?;
    }
    output::line(format_args!("Game:       {}", C::GAME))?;
    description.to_string().lines().try_for_each(output::line)?;
    Ok(notes.iter().try_for_each(|note| output::line(format_args!("Note:       {note}")))?)
}
