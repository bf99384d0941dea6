//! Replay files. One holds its level, its script, and a film of what came of them.

use std::fmt::Display;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bankshot_levels::file::{Opened, write_atomically};
use bankshot_levels::{Level, LevelError, text};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Recordable, Run, Script, packing};
use crate::lab::Progress;
use crate::{Playable, Ticks};

pub const EXTENSION: &str = "replay";
const KIND: &str = "bankshot replay";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

/// What happened, apart from the rules that made it happen.
#[derive(Default, Serialize, Deserialize)]
pub struct Film<T> {
    /// One for each tick, the start included.
    digests: Vec<u32>,
    pub(super) track: T,
}

impl<T> Film<T> {
    pub(super) fn agrees_with(&self, game: &impl Recordable) -> bool {
        self.digests.get(game.tick() as usize) == Some(&game.digest())
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<S, F> {
    kind: String,
    format: u32,
    /// The text of a level file.
    level: String,
    script: S,
    film: F,
}

#[derive(Deserialize)]
struct Header {
    kind: String,
    format: u32,
}

pub fn save<C: Playable>(path: &Path, level: &Level<C>, script: &Script) -> Result<(), LevelError> {
    write_atomically(
        path,
        &film(level, script, &Progress::default()).map_err(|it| it.in_file(path))?,
    )
}

/// Plays the script through, and returns the bytes of its file.
pub fn film<C: Playable>(
    level: &Level<C>,
    script: &Script,
    progress: &Progress,
) -> Result<Vec<u8>, LevelError> {
    let too_long =
        |problem: &dyn Display| LevelError::new(problem.to_string(), "Record a shorter match.");
    script.within_limits().map_err(|problem| too_long(&problem))?;
    let mut film = Film::default();
    progress.expect(script.ticks().into());
    let played = script.play(level.content.start(script.options), script.ticks(), |game| {
        film.digests.push(game.digest());
        game.film(&mut film.track);
        progress.step();
        progress.go_on()
    });
    played.map_err(|_| LevelError::new("it was cancelled", "Save it again."))?;
    let level = text::write(&level.bare(), None)?;
    Opened::from_text(&level).map_err(|error| LevelError { line: None, ..error })?;
    let stored = Stored { kind: KIND.to_owned(), format: FORMAT, level, script, film };
    packing::pack(&stored, MOST_BYTES).map_err(|error| too_long(&error))
}

/// The parts of a replay file that only its level's game can read.
pub struct Replay {
    path: PathBuf,
    script: Box<RawValue>,
    film: Box<RawValue>,
}

fn damaged(cause: impl Display) -> LevelError {
    let cause: String = cause.to_string().chars().take(200).collect();
    LevelError::new(format!("this replay is damaged: {cause}"), "Get a whole copy of it.")
}

pub fn open(path: &Path) -> Result<(Opened, Replay), LevelError> {
    let foreign = || {
        LevelError::new(
            "this is not a Bankshot replay",
            "Give a `.replay` file that Bankshot saved.",
        )
    };
    let read = || {
        let json = File::open(path).and_then(|file| packing::unpack(file, MOST_BYTES));
        let json = json.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => damaged("it is cut short"),
            ErrorKind::InvalidInput if error.to_string().contains("header") => foreign(),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => damaged(error),
            _ => LevelError::new(format!("cannot read it: {error}"), "Give the path of a replay."),
        })?;
        let header = serde_json::from_slice::<Header>(&json).ok().filter(|it| it.kind == KIND);
        let format = header.ok_or_else(foreign)?.format;
        if format != FORMAT {
            let problem = format!(
                "this replay is in format {format}, and this Bankshot reads format {FORMAT}"
            );
            return Err(LevelError::new(problem, "Open it with a newer Bankshot."));
        }
        let Stored { level, script, film, .. } = serde_json::from_slice(&json).map_err(damaged)?;
        let level = Opened::from_text(&level).map_err(|error| {
            LevelError::new(format!("its level does not open: {}", error.problem), error.remedy)
        })?;
        Ok((level, Replay { path: path.to_owned(), script, film }))
    };
    read().map_err(|error| error.in_file(path))
}

/// What re-simulating a replay came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verification {
    pub ticks: Ticks,
    pub first_difference: Option<Ticks>,
}

type FilmOf<C> = Film<<<C as Playable>::Game as Recordable>::Track>;

impl Replay {
    fn decode<C: Playable>(&self) -> Result<(Script, FilmOf<C>), LevelError> {
        let decode = || {
            let script: Script = serde_json::from_str(self.script.get()).map_err(damaged)?;
            let film: FilmOf<C> = serde_json::from_str(self.film.get()).map_err(damaged)?;
            let same_length = film.digests.len() == script.ticks() as usize + 1;
            same_length
                .then_some((script, film))
                .ok_or_else(|| damaged("its inputs and its film differ in length"))
        };
        decode().map_err(|error| error.in_file(&self.path))
    }

    /// `level` is the one that was opened with it.
    pub fn run<C: Playable>(&self, level: &C) -> Result<Run<C::Game>, LevelError> {
        let (script, film) = self.decode::<C>()?;
        Ok(Run::new(level.start(script.options), script, Some(film)))
    }

    pub fn verify<C: Playable>(&self, level: &C) -> Result<Verification, LevelError> {
        let (script, film) = self.decode::<C>()?;
        let compare =
            |game: &C::Game| film.agrees_with(game).then_some(()).ok_or(crate::Game::tick(game));
        let first_difference =
            script.play(level.start(script.options), script.ticks(), compare).err();
        Ok(Verification { ticks: script.ticks(), first_difference })
    }
}
