use bankshot_levels::pack::{About, PackLevel};
use bankshot_levels::{Level, with_game};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::source::LevelPath;
use super::{Failure, output};
use crate::games::Presented;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Header<'a> {
    name: &'a str,
    author: &'a str,
    description: &'a str,
    version: &'a str,
    licence: &'a str,
    lives: u32,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    header: Header<'a>,
    levels: Vec<Box<RawValue>>,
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

fn entry<'a, C: Presented>(level: &'a Level<C>) -> Entry<'a, impl Serialize + std::fmt::Display> {
    Entry {
        name: &level.name,
        author: &level.author,
        game: C::GAME,
        description: level.content.describe(),
        notes: &level.import_notes,
    }
}

pub fn run(Arguments { source, json }: &Arguments) -> Result<(), Failure> {
    let pack = source.pack()?;
    let About { name, author, description, version, licence, lives, .. } = &pack.about;
    let header = Header { name, author, description, version, licence, lives: *lives };
    let mut levels = source.chosen(&pack);
    if *json {
        let levels = levels
            .map(|(_, it)| with_game!(&it.opened.level, level => to_raw_value(&entry(level))));
        let levels = levels.collect::<Result<_, _>>().map_err(std::io::Error::from)?;
        return Ok(output::json(&Report { header, levels })?);
    }
    let is_pack = !pack.is_lone();
    if is_pack {
        output::fields(&header)?;
    }
    Ok(levels.try_for_each(|(number, level)| print(level, is_pack.then_some(number)))?)
}

fn print(listed: &PackLevel, number: Option<u32>) -> std::io::Result<()> {
    if let Some(number) = number {
        output::line("")?;
        output::line(format_args!("Level {number}: {}", listed.file()))?;
    }
    with_game!(&listed.opened.level, level => {
        let Entry { name, author, game, description, notes } = entry(level);
        output::line(format_args!("Name:       {name}"))?;
        if !author.is_empty() {
            output::line(format_args!("Author:     {author}"))?;
        }
        output::line(format_args!("Game:       {game}"))?;
        description.to_string().lines().try_for_each(output::line)?;
        notes.iter().try_for_each(|note| output::line(format_args!("Note:       {note}")))
    })
}
