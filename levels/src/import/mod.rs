//! Readers of other games' levels. What they change or leave out goes into each level's notes.

mod crusades;
mod draft;
mod rebirth;
mod wanshot;

use std::path::Path;

use serde::Deserialize;

use self::draft::{Budget, Draft, Notes};
use crate::arena::ArenaLevel;
use crate::pack::{About, Pack};
use crate::{Level, LevelError, file, limits};

type Reader = fn(&[u8], About) -> Result<Imported, LevelError>;

/// By extension.
pub(crate) const READERS: [(&str, Reader); 4] = [
    ("tanks", crusades::read),
    ("mission", rebirth::read_mission),
    ("campaign", rebirth::read_campaign),
    ("json", wanshot::read),
];

/// What a file holds.
pub(crate) struct Imported {
    about: About,
    levels: Vec<Level<ArenaLevel>>,
    /// It is a level, and not a list of them.
    is_lone: bool,
}

fn reader_of(path: &Path) -> Option<Reader> {
    READERS
        .iter()
        .find(|(extension, _)| file::has_extension(path, extension))
        .map(|(_, reader)| *reader)
}

/// Whether a path is named like another game's file.
pub fn reads(path: &Path) -> bool {
    reader_of(path).is_some() && !path.is_dir()
}

/// `None` unless the path is named like another game's file.
pub(crate) fn open(path: &Path) -> Option<Result<Pack, LevelError>> {
    let read = reader_of(path).filter(|_| !path.is_dir())?;
    let about = About {
        name: short(&path.file_stem()?.to_string_lossy()),
        extra_life_every: 0,
        ..About::default()
    };
    let imported = file::bytes_of(std::fs::File::open(path)).and_then(|bytes| read(&bytes, about));
    Some(
        imported
            .map(|it| Pack::of_imports(it.about, it.levels, it.is_lone))
            .map_err(|error| error.in_file(path)),
    )
}

/// As much of a text as a name can hold.
fn short(text: &str) -> String {
    clipped(text, limits::NAME_CHARS)
}

fn clipped(text: &str, most_chars: usize) -> String {
    text.trim().chars().take(most_chars).collect::<String>().trim_end().to_owned()
}

/// The lives of a pack, noted if they are more or fewer than it can have.
fn lives(given: f32, notes: &mut Notes) -> u32 {
    let lives = (given as u32).clamp(1, limits::LIVES);
    if lives as f32 != given {
        notes.add(format!("The {given} lives became {lives}"));
    }
    lives
}

fn check_level_count(count: usize) -> Result<(), LevelError> {
    match count {
        0 => Err(LevelError::new("there is no level", "Add one in the game that made it.")
            .within("its list")),
        1..=limits::PACK_LEVELS => Ok(()),
        _ => Err(crate::pack::too_many_levels()),
    }
}

/// Text without its byte order mark.
fn text(bytes: &[u8]) -> Result<&str, LevelError> {
    file::utf8(bytes).map(|text| text.trim_start_matches('\u{feff}'))
}

/// `what` completes "this is not".
fn json<'a, T: Deserialize<'a>>(text: &'a str, what: &str) -> Result<T, LevelError> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        let problem = format!("this is not {what}: {}, at column {}", short(cause), error.column());
        LevelError {
            line: Some(error.line().max(1)),
            ..LevelError::new(problem, "Mend it there, or save it again from that game.")
        }
    })
}
