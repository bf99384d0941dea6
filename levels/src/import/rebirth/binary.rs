//! The binary encoding: little-endian, with no padding. Stale bytes may follow the data.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::{BOARD, Block, Campaign, Mission, Notes, TYPES, Tank};
use crate::{LevelError, limits};

/// Those that follow obsidian in versions 1 and 2.
const REMOVED_TYPES: [&str; 15] = [
    "granite",
    "bubblegum",
    "water",
    "tiger",
    "crimson",
    "fade",
    "creeper",
    "gamma",
    "marble",
    "cherry",
    "explosive",
    "electro",
    "rocketdefender",
    "assassin",
    "commando",
];
const MOST_BLOCKS: usize = limits::BOARD_SIDE * limits::BOARD_SIDE;

pub fn mission(bytes: &[u8]) -> Result<Mission, LevelError> {
    Cursor { bytes, offset: 0 }.mission()
}

pub fn campaign(bytes: &[u8]) -> Result<Campaign, LevelError> {
    Cursor { bytes, offset: 0 }.campaign()
}

/// What a tank's number meant to the release that wrote this version.
fn type_name(number: u8, version: i32) -> String {
    let number = usize::from(number);
    let known = match (version, number) {
        (1 | 2, 0) => Some(TYPES[0]),
        (1 | 2, 1) => Some("random"),
        (1 | 2, 5) | (3 | 4, 4) => Some("yellow"),
        (1 | 2, 6) | (3 | 4, 5) => Some("pink"),
        (1 | 2, 14) => Some("citrine"),
        (1 | 2, 15) => Some("ruby"),
        (1 | 2, ..20) => Some(TYPES[number - 1]),
        (1 | 2, _) => {
            REMOVED_TYPES.into_iter().filter(|it| version == 2 || *it != "cherry").nth(number - 20)
        }
        _ => TYPES.get(number).copied(),
    };
    known.map_or_else(|| number.to_string(), str::to_owned)
}

struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Of the `length` bytes that were just read.
    fn error(&self, length: usize, problem: impl std::fmt::Display) -> LevelError {
        let remedy = "Check that the name ends in the right one of `.mission` and `.campaign`, or get a whole copy.";
        LevelError::new(format!("at byte {}, {problem}", self.offset - length), remedy)
    }

    fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8], LevelError> {
        let taken = self.bytes[self.offset..].get(..length);
        let taken =
            taken.ok_or_else(|| self.error(0, format_args!("the file ends within {what}")))?;
        self.offset += length;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], LevelError> {
        self.take(N, what).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn whole(&mut self, what: &str) -> Result<i32, LevelError> {
        self.array(what).map(i32::from_le_bytes)
    }

    fn number(&mut self, what: &str) -> Result<f32, LevelError> {
        let number = f32::from_le_bytes(self.array(what)?);
        number
            .is_finite()
            .then_some(number)
            .ok_or_else(|| self.error(4, format_args!("{what} is not a number")))
    }

    fn text(&mut self, what: &str) -> Result<String, LevelError> {
        let mut length = 0u64;
        for group in 0..5 {
            let [byte] = self.array(what)?;
            length |= u64::from(byte & 0x7f) << (7 * group);
            if byte < 0x80 {
                let bytes = self.take(length.try_into().unwrap_or(usize::MAX), what)?;
                return Ok(String::from_utf8_lossy(bytes).into_owned());
            }
        }
        Err(self.error(5, format_args!("the length of {what} has no end")))
    }

    /// The count is checked before anything is kept, and nothing is reserved for it.
    fn count(&mut self, what: &str, most: usize) -> Result<usize, LevelError> {
        let count = self.whole(&format!("the count of {what}"))?;
        let allowed = usize::try_from(count).ok().filter(|it| *it <= most);
        allowed.ok_or_else(|| {
            self.error(4, format_args!("it claims {count} {what}, and the limit is {most}"))
        })
    }

    fn list<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, LevelError>,
    ) -> Result<Vec<T>, LevelError> {
        (0..count).map(|_| read(self)).collect()
    }

    fn version(&mut self, known: RangeInclusive<i32>) -> Result<i32, LevelError> {
        if self.array("the header")? != *b"TANK" {
            return Err(self.error(4, "the mark `TANK` is missing"));
        }
        let version = self.whole("the version")?;
        let problem = format!(
            "it is of version {version}, and Bankshot reads {} to {}",
            known.start(),
            known.end()
        );
        known.contains(&version).then_some(version).ok_or_else(|| self.error(4, problem))
    }

    /// The column and row of a position, which is near the middle of a cell.
    fn cell(&mut self, version: i32, what: &str) -> Result<Vec2, LevelError> {
        let first = Vec2::new(-228.15, if version < 5 { -43.0 } else { -174.0 });
        Ok(((Vec2::new(self.number(what)?, self.number(what)?) - first) / 21.7 + 0.5).floor())
    }

    fn mission(&mut self) -> Result<Mission, LevelError> {
        let version = self.version(1..=5)?;
        let name = self.text("the mission's name")?;
        let grants_life = version >= 4 && self.array("the extra life")? != [0];
        let count = self.count("tanks", limits::TANKS)?;
        let tanks = self.list(count, |it| it.tank(version))?;
        let count = self.count("blocks", MOST_BLOCKS)?;
        let blocks = self.list(count, |it| {
            let [kind, _height] = it.array("a block")?;
            let cell = it.cell(version, "a block's position")?;
            let [link] = if version >= 2 { it.array("a block")? } else { [0] };
            Ok(Block { kind, cell, link: link.into() })
        })?;
        let mut notes = Notes::default();
        if version == 2 {
            notes.add("Early files of version 2 may have their tanks facing the other way");
        }
        Ok(Mission {
            name,
            briefing: String::new(),
            grants_life,
            size: BOARD,
            tanks,
            blocks,
            notes,
        })
    }

    fn tank(&mut self, version: i32) -> Result<Tank, LevelError> {
        let [is_player] = self.array("a tank")?;
        let cell = self.cell(version, "a tank's position")?;
        let radians = self.number("a tank's rotation")? % std::f32::consts::TAU;
        let [kind, _colour, team] = self.array("a tank")?;
        let degrees = (if version == 1 { -radians } else { radians }).to_degrees().round();
        Ok(Tank { cell, degrees, kind: (is_player == 0).then(|| type_name(kind, version)), team })
    }

    fn campaign(&mut self) -> Result<Campaign, LevelError> {
        let format = self.version(2..=5)?;
        let count = self.count("missions", limits::PACK_LEVELS)?;
        let (name, description, author) =
            (self.text("the name")?, self.text("the description")?, self.text("the author")?);
        let tags = self.count("tags", limits::PACK_LEVELS)?;
        let tags = self.list(tags, |it| it.text("a tag"))?;
        let lives = self.whole("the lives")? as f32;
        let bonuses = if format < 4 { self.count("extra lives", limits::PACK_LEVELS)? } else { 0 };
        let bonuses = self.list(bonuses, |it| it.whole("an extra life"))?;
        let version = self.text("the author's version")?;
        self.take(7, "the victory screen's colours")?;
        let mut missions = self.list(count, Self::mission)?;
        for (number, mission) in (1..).zip(&mut missions) {
            mission.grants_life |= bonuses.contains(&number);
        }
        Ok(Campaign { name, description, author, version, tags, lives, missions })
    }
}
