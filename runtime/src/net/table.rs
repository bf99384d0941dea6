//! A match of any game, as a host or a client with no window holds it.

use std::path::Path;
use std::sync::Arc;

use bankshot_levels::file::Opened;
use bankshot_levels::{AnyLevel, Level, LevelError, text, with_game};

use super::{Remote, Start};
use crate::lab::{Deed, Watched as _};
use crate::replay::file;
use crate::replay::{Recordable as _, Script};
use crate::{Game as _, Input, MatchOptions, Outcome, Playable, Ticks};

pub trait AnyTable: Send {
    /// Returns the digest, and reports each lane that fires.
    fn step(&mut self, inputs: &[Input], fired: &mut dyn FnMut(usize)) -> u32;
    fn tick(&self) -> Ticks;
    fn outcome(&self) -> Outcome;
    /// Whether a pack goes on to its next level after it.
    fn is_passed(&self) -> bool;
    fn hash(&self) -> u64;
    fn summary(&self) -> serde_json::Value;
    /// The game's name and the level's.
    fn title(&self) -> [&str; 2];
    fn remote(&self) -> Remote;
    /// The seats that have a person's tank whether or not anyone sits there.
    fn players(&self) -> usize;
    /// For each seat that can be taken, its team or nothing.
    fn teams(&self) -> Vec<String>;
    /// The slow part is left to whoever calls it, on any thread.
    fn start(&self, round: u32) -> Box<dyn FnOnce() -> Start + Send>;
    fn save_replay(&self, path: &Path) -> Result<(), LevelError>;
}

struct Table<C: Playable> {
    level: Arc<Level<C>>,
    game: C::Game,
    script: Script,
}

/// A match that has come as far as its script.
pub fn table<C: Playable>(level: &Level<C>, script: Script) -> Box<dyn AnyTable> {
    let mut game = level.content.start(script.options);
    for tick in 0..script.ticks() {
        script.arrive(&mut game);
        game.step(script.inputs(tick), None);
    }
    Box::new(Table { level: Arc::new(level.bare()), game, script })
}

/// With a seat for each of `people`, and for each that the level offers.
pub(super) fn fresh(level: &AnyLevel, people: usize, options: MatchOptions) -> Box<dyn AnyTable> {
    with_game!(level, level => {
        let seats = people.max(level.content.seats()).clamp(1, crate::MOST_SEATS);
        table(level, Script::new(MatchOptions { guests: seats as u8 - 1, ..options }))
    })
}

impl Start {
    /// Through the usual limits of a level file.
    pub fn open_level(&self) -> Result<AnyLevel, LevelError> {
        if self.level.len() as u64 > bankshot_levels::limits::FILE_BYTES {
            return Err(LevelError::new("the host's level is too large", "Ask for another."));
        }
        Opened::from_text(&self.level).map(|it| it.level)
    }

    /// Through those of a replay.
    pub fn open_script(&self) -> Result<Script, LevelError> {
        serde_json::from_str::<Script>(&self.script)
            .ok()
            .filter(|it| it.ticks() == self.ticks)
            .ok_or_else(|| LevelError::new("the host's match is damaged", "Join again."))
    }

    pub fn table(&self) -> Result<Box<dyn AnyTable>, LevelError> {
        with_game!(&self.open_level()?, level => Ok(table(level, self.open_script()?)))
    }
}

impl<C: Playable> AnyTable for Table<C> {
    fn step(&mut self, inputs: &[Input], fired: &mut dyn FnMut(usize)) -> u32 {
        self.script.arrive(&mut self.game);
        self.script.push(inputs);
        self.game.step(inputs, None);
        self.game.deeds(|deed| {
            if let Deed::Shot { lane } = deed {
                fired(lane);
            }
        });
        self.game.digest()
    }

    fn tick(&self) -> Ticks {
        self.game.tick()
    }
    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }
    fn is_passed(&self) -> bool {
        self.outcome() != Outcome::Lost || self.level.content.makes_rivals_of(self.script.options)
    }
    fn hash(&self) -> u64 {
        self.game.hash()
    }
    fn summary(&self) -> serde_json::Value {
        serde_json::to_string(&self.game.summary())
            .and_then(|it| serde_json::from_str(&it))
            .unwrap_or_default()
    }
    fn title(&self) -> [&str; 2] {
        [C::GAME, &self.level.name]
    }
    fn remote(&self) -> Remote {
        C::REMOTE
    }
    fn players(&self) -> usize {
        self.game.players()
    }
    fn teams(&self) -> Vec<String> {
        self.game.seat_teams()
    }

    fn start(&self, round: u32) -> Box<dyn FnOnce() -> Start + Send> {
        let (level, script) = (self.level.clone(), self.script.clone());
        Box::new(move || Start {
            round,
            level: text::write(&level, None).unwrap_or_default(),
            script: serde_json::to_string(&script).unwrap_or_default(),
            ticks: script.ticks(),
        })
    }

    fn save_replay(&self, path: &Path) -> Result<(), LevelError> {
        file::save(path, &self.level, &self.script)
    }
}
