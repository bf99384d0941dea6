//! A Hover level: a platform over lava, with walls, ramps, towers and tanks on it, seen from above.

mod format;
mod settings;

pub use settings::{BlockSettings, PRESETS, Preset, Rules, TankSettings};

use glam::{IVec2, Vec2};

use crate::settings::{Overrides, Settings as _, sentence_case};
use crate::{Grid, ItemId, Items, LevelError, Symbol, limits};

/// Its length and its width.
pub const TANK_SIZE: Vec2 = Vec2::new(6.0, 3.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Deck {
    #[default]
    Void,
    Floor,
}

impl Symbol for Deck {
    const ALL: &[Self] = &[Self::Void, Self::Floor];
    fn symbol(self) -> char {
        ['.', '#'][self as usize]
    }
    fn name(self) -> &'static str {
        ["lava", "platform"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HoverLevel {
    pub rules: Overrides<Rules>,
    pub platform: Grid<Deck>,
    /// In the order of [`Piece::LISTS`].
    pieces: Items<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub at: Vec2,
    /// Clockwise from right. A ramp rises this way.
    pub degrees: f32,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Tank(Tank),
    Block(Block),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    pub is_player: bool,
    pub preset: &'static Preset,
    /// With none, it is everyone's enemy.
    pub team: String,
    pub overrides: Overrides<TankSettings>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub form: Form,
    /// Its length and its width. A tower's are whole.
    pub size: Vec2,
    pub overrides: Overrides<BlockSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Tower,
    Wall,
    Ramp,
}

impl Tank {
    pub fn new(preset: &'static Preset, is_player: bool) -> Self {
        Self { is_player, preset, team: String::new(), overrides: Overrides::default() }
    }
    pub fn settings(&self) -> TankSettings {
        self.overrides.applied_to(self.preset.settings)
    }
    /// "Player", or its preset.
    pub fn title(&self) -> String {
        sentence_case(if self.is_player { "player" } else { self.preset.name })
    }
}

impl Block {
    pub fn settings(&self) -> BlockSettings {
        self.overrides.applied_to(BlockSettings::DEFAULT)
    }
    pub fn cubes(&self) -> usize {
        if self.form == Form::Tower {
            self.size.element_product() as usize * self.settings().height as usize
        } else {
            0
        }
    }
}

impl Piece {
    /// What a file calls each kind.
    pub const LISTS: [&str; 5] = ["player", "bot", "tower", "wall", "ramp"];

    fn rank(&self) -> usize {
        match &self.role {
            Role::Tank(tank) => usize::from(!tank.is_player),
            Role::Block(block) => 2 + block.form as usize,
        }
    }

    pub fn list(&self) -> &'static str {
        Self::LISTS[self.rank()]
    }
    pub fn tank(&self) -> Option<&Tank> {
        if let Role::Tank(tank) = &self.role { Some(tank) } else { None }
    }
    pub fn block(&self) -> Option<&Block> {
        if let Role::Block(block) = &self.role { Some(block) } else { None }
    }

    /// With nothing that a file could not say.
    fn tidied(mut self) -> Self {
        self.at = self.at.clamp(Vec2::splat(-limits::COORDINATE), Vec2::splat(limits::COORDINATE));
        self.degrees = crate::arena::wrap_degrees(self.degrees.rem_euclid(360.0));
        if let Role::Block(block) = &mut self.role {
            block.size = if block.form == Form::Tower {
                block.size.round().max(Vec2::ONE)
            } else {
                block.size
            }
            .clamp(Vec2::splat(0.5), Vec2::splat(limits::PLATFORM_SIDE as f32));
        }
        self
    }
}

impl Default for HoverLevel {
    /// A square platform with two seats.
    fn default() -> Self {
        let mut level = Self::of(Grid::from_fn(IVec2::splat(130), |cell| {
            if cell == cell.clamp(IVec2::splat(15), IVec2::splat(114)) {
                Deck::Floor
            } else {
                Deck::Void
            }
        }));
        for (x, degrees) in [(30.0, 0.0), (100.0, 180.0)] {
            level.pieces.push(Piece {
                at: Vec2::new(x, 65.0),
                degrees,
                role: Role::Tank(Tank::new(&PRESETS[0], true)),
            });
        }
        level
    }
}

impl HoverLevel {
    pub fn of(platform: Grid<Deck>) -> Self {
        Self { rules: Overrides::default(), platform, pieces: Items::default() }
    }
    pub fn rules(&self) -> Rules {
        self.rules.applied_to(Rules::DEFAULT)
    }
    pub fn pieces(&self) -> &Items<Piece> {
        &self.pieces
    }

    pub fn tanks(&self) -> impl Iterator<Item = (ItemId, &Piece, &Tank)> + Clone {
        self.pieces.iter().map_while(|(id, piece)| Some((id, piece, piece.tank()?)))
    }

    pub fn blocks(&self) -> impl Iterator<Item = (&Piece, &Block)> {
        self.pieces.values().filter_map(|piece| Some((piece, piece.block()?)))
    }

    pub fn cubes(&self) -> usize {
        self.blocks().map(|(_, block)| block.cubes()).sum()
    }

    fn within_limits(&self) -> Result<(), LevelError> {
        let counts = [
            (self.tanks().count(), limits::HOVER_TANKS, "tanks"),
            (self.blocks().count(), limits::HOVER_BLOCKS, "towers, walls and ramps"),
            (self.cubes(), limits::CUBES, "cubes"),
        ];
        counts.into_iter().find(|(count, most, _)| count > most).map_or(
            Ok(()),
            |(_, most, what)| {
                Err(LevelError::new(
                    format!("a level can hold {most} {what} at most"),
                    "Remove some.",
                ))
            },
        )
    }

    /// Makes a change only if the level stays within its limits.
    fn attempt<T>(&mut self, change: impl FnOnce(&mut Items<Piece>) -> T) -> Result<T, LevelError> {
        let mut changed = self.clone();
        let result = change(&mut changed.pieces);
        changed.within_limits().map(|()| (*self = changed, result).1)
    }

    pub fn add(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        self.attempt(|pieces| {
            pieces.insert(pieces.partition_point(|it| it.rank() <= piece.rank()), piece.tidied())
        })
    }

    /// The piece must stay in its list. A tower that would take the level past its cubes is left as it was.
    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Piece)) {
        _ = self.attempt(|pieces| {
            pieces.find_mut(|other, _| other == id).map(|piece| {
                change(piece);
                *piece = piece.clone().tidied();
            })
        });
    }

    pub fn retain(&mut self, wanted: impl Fn(ItemId, &Piece) -> bool) {
        self.pieces.retain(wanted);
    }
}
