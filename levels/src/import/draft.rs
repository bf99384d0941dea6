//! A level while it is being imported.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use crate::arena::{
    ArenaLevel, BoxKind, Driver, Ground, OwnPreset, Piece, Preset, TankSettings, Team, Tile,
};
use crate::error::quoted;
use crate::settings::{Overrides, Settings as _};
use crate::{Grid, Level, LevelError, Symbol, limits};

/// Counts what an import changed, so that a thousand lamps make one note.
#[derive(Clone, Default)]
pub struct Notes {
    counts: BTreeMap<String, usize>,
}

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let mut note = note.into();
        if self.counts.len() >= limits::NOTES - 1 && !self.counts.contains_key(&note) {
            note = "Other things were changed or left out".to_owned();
        }
        *self.counts.entry(note).or_default() += 1;
    }

    pub fn add_all(&mut self, others: &Self) {
        others.counts.keys().for_each(|note| self.add(note.clone()));
    }

    fn into_sentences(self) -> Vec<String> {
        let sentence = |(note, count)| match count {
            1 => format!("{note}."),
            _ => format!("{note} ({count} times)."),
        };
        self.counts
            .into_iter()
            .map(sentence)
            .map(|it| super::clipped(&it, limits::DESCRIPTION_CHARS))
            .collect()
    }
}

/// The tiles that a file may still name. A few bytes can ask for a whole board, again and again.
pub struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(limits::IMPORTED_TILES)
    }
}

impl Budget {
    /// A range can make thousands of free blocks, and one tank can bring hundreds of presets.
    pub fn spend_on(&mut self, level: &ArenaLevel) -> Result<(), LevelError> {
        const TILES_EACH: i32 = 100;
        self.spend(IVec2::new(
            (level.pieces().count() - level.tanks().count() + level.own_presets().count()) as i32,
            TILES_EACH,
        ))
    }

    pub fn spend(&mut self, size: IVec2) -> Result<(), LevelError> {
        let problem =
            || format!("its boards and obstacles come to over {} tiles", limits::IMPORTED_TILES);
        let left = self.0.checked_sub(size.element_product() as u64);
        self.0 = left.ok_or_else(|| {
            LevelError::new(problem(), "Split the file, or make its boards smaller.")
        })?;
        Ok(())
    }
}

pub struct Draft {
    pub level: ArenaLevel,
    pub notes: Notes,
    /// Our group for each of the file's groups of teleporters.
    groups: BTreeMap<i64, u8>,
}

impl Draft {
    pub fn new(size: Vec2, budget: &mut Budget) -> Result<Self, LevelError> {
        let most = limits::BOARD_SIDE;
        if size.min_element() < 1.0 || size.max_element() > most as f32 {
            let problem = format!("the board is {} x {} tiles", size.x, size.y);
            return Err(LevelError::new(problem, format!("Make each side 1 to {most} tiles.")));
        }
        budget.spend(size.as_ivec2())?;
        Ok(Self {
            level: ArenaLevel::new(Grid::blank(size.as_ivec2())),
            notes: Notes::default(),
            groups: BTreeMap::new(),
        })
    }

    pub fn note_off_board(&mut self) {
        self.notes.add("Obstacles beyond the board's edge were left out");
    }

    /// `corner` is its top left. Off the grid, it becomes a free block.
    pub fn block(&mut self, corner: Vec2, tile: Tile) -> Result<(), LevelError> {
        let cell = corner.round().as_ivec2();
        if corner.min_element() <= -1.0 || corner.cmpge(self.level.tiles.size().as_vec2()).any() {
            self.note_off_board();
        } else if corner != corner.round() {
            let kind = if tile == Tile::Wall { BoxKind::Wall } else { BoxKind::Block(tile) };
            self.level.add(Piece::free_box(kind, corner + 0.5, Vec2::ONE, 0.0))?;
        } else if let Some(old) = self.level.tiles.get(cell) {
            let rank = |tile| {
                [Tile::Floor, Tile::Pit, Tile::Loose, Tile::Wall]
                    .iter()
                    .position(|it| *it == tile)
                    .map_or(1, |it| 2 * it)
            };
            let [under, over] = if rank(tile) > rank(old) { [old, tile] } else { [tile, old] };
            self.level.tiles.set(cell, over);
            // Whatever lies under a block that can go must still be there afterwards.
            if under != Tile::Floor
                && under != over
                && over != Tile::Wall
                && self
                    .level
                    .add(Piece::free_box(BoxKind::Block(under), corner + 0.5, Vec2::ONE, 0.0))
                    .is_err()
            {
                self.notes.add("Some obstacles that lie under others were left out");
            }
        }
        Ok(())
    }

    pub fn ground(&mut self, corner: Vec2, ground: Ground) {
        let cell = corner.round().as_ivec2();
        let Some(old) = self.level.ground.get(cell) else { return self.note_off_board() };
        if corner != corner.round() {
            self.notes.add("Ground between tiles was moved to the nearest tile");
        }
        if old != Ground::Plain && old != ground {
            let [kept, lost] = [old.max(ground), old.min(ground)].map(Symbol::name);
            self.notes
                .add(format!("Where {lost} and {kept} share a tile, only the {kept} was kept"));
        }
        self.level.ground.set(cell, old.max(ground));
    }

    pub fn teleporter(&mut self, corner: Vec2, group: i64) {
        let taken = self.groups.len();
        if taken == usize::from(Ground::GROUPS) && !self.groups.contains_key(&group) {
            return self
                .notes
                .add(format!("Teleporters beyond the first {taken} groups were left out"));
        }
        let group = *self.groups.entry(group).or_insert(taken as u8);
        self.ground(corner, Ground::Teleporter(group));
    }

    /// A spawn whose tank has these settings.
    pub fn player(
        &mut self,
        settings: &TankSettings,
        pose: (Vec2, f32),
        team: Option<Team>,
    ) -> Result<(), LevelError> {
        let mut piece = Piece::tank(Driver::Player, pose.0, pose.1);
        if let Some(tank) = piece.as_tank_mut() {
            tank.overrides = Overrides::between(&TankSettings::DEFAULT, settings);
        }
        self.tank(piece, team)
    }

    /// A bot of a built-in preset or one of the level's. Any other name gets a preset like `stand_in`.
    pub fn bot(
        &mut self,
        name: &str,
        stand_in: &'static Preset,
        pose: (Vec2, f32),
        team: Option<Team>,
    ) -> Result<(), LevelError> {
        let name = self.known(name, stand_in)?;
        let Some(tank) = self.level.bot(&name) else { return Ok(()) };
        self.tank(
            Piece {
                kind: crate::arena::PieceKind::Tank(tank),
                ..Piece::tank(Driver::Player, pose.0, pose.1)
            },
            team,
        )
    }

    /// The name as presets spell it, after making sure that the level has such a preset.
    pub fn known(&mut self, name: &str, stand_in: &'static Preset) -> Result<String, LevelError> {
        let name = OwnPreset::spelling(name);
        if self.level.bot(&name).is_none() {
            let kind = quoted(name.split_once('/').map_or("", |(_, kind)| kind));
            self.notes
                .add(format!("Tanks of type {kind} are unknown, and act like `{}`", stand_in.name));
            self.level.define_preset(OwnPreset::like(stand_in, &name))?;
        }
        Ok(name)
    }

    /// With no team, it has its driver's usual one.
    fn tank(&mut self, mut piece: Piece, team: Option<Team>) -> Result<(), LevelError> {
        if let Some((tank, team)) = piece.as_tank_mut().zip(team) {
            tank.team = team;
        }
        if piece.at.min_element() < 0.0 || piece.at.cmpgt(self.level.tiles.size().as_vec2()).any() {
            self.notes.add("A tank is off the board, and starts on the nearest free floor");
        }
        self.level.add(piece).map(drop)
    }

    pub fn finish(self, name: &str, author: &str) -> Level<ArenaLevel> {
        let (name, author) = (super::short(name), super::short(author));
        Level {
            name,
            author,
            import_notes: self.notes.into_sentences(),
            ..Level::untitled(self.level)
        }
    }
}
