//! An Arena level: a board of tiles, and pieces placed freely on it.
//!
//! Positions are centres, in tiles from the board's top-left corner with y down. Angles are degrees
//! clockwise from right.

mod format;
mod ground;
mod own_preset;
mod piece;
pub mod presets;
mod settings;
mod tile;

pub use ground::Ground;
pub use own_preset::{OwnPreset, OwnPresets};
pub use piece::{BoxKind, Driver, FreeBox, Piece, PieceKind, TankSpec, Team, wrap_degrees};
pub use presets::Preset;
pub use settings::{Aim, AimsAt, Movement, Rules, ShellEffect, TankSettings, Weapon};
pub use tile::Tile;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::settings::{Overrides, Settings as _};
use crate::{Grid, ItemId, Items, LevelError, limits};

#[derive(Clone, Debug)]
pub struct ArenaLevel {
    pub rules: Overrides<Rules>,
    pub tiles: Grid<Tile>,
    /// Of the same size as the tiles.
    pub ground: Grid<Ground>,
    /// Of the floor: red, green and blue.
    pub colour: [u8; 3],
    presets: OwnPresets,
    /// Those of its pack, which its own hide.
    shared: OwnPresets,
    /// Players, bots, then each kind of box; the oldest of each first.
    pieces: Items<Arc<Piece>>,
}

impl PartialEq for ArenaLevel {
    /// What its pack shares is no part of what a level says.
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.tiles == other.tiles
            && self.ground == other.ground
            && self.colour == other.colour
            && self.presets == other.presets
            && self.pieces == other.pieces
    }
}

impl Default for ArenaLevel {
    /// An open board with one player on it.
    fn default() -> Self {
        let mut level = Self::new(Grid::from_fn(IVec2::new(26, 18), |_| Tile::Floor));
        level.insert(Piece::tank(Driver::Player, Vec2::new(3.5, 8.5), 0.0));
        level
    }
}

impl ArenaLevel {
    pub const USUAL_COLOUR: [u8; 3] = [0xec, 0xdf, 0xc4];

    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            rules: Overrides::default(),
            ground: Grid::blank(tiles.size()),
            colour: Self::USUAL_COLOUR,
            tiles,
            presets: OwnPresets::default(),
            shared: OwnPresets::default(),
            pieces: Items::default(),
        }
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = (ItemId, &Piece)> {
        self.pieces.iter().map(|(id, piece)| (id, &**piece))
    }

    /// Player spawns, then bots.
    pub fn tanks(&self) -> impl Iterator<Item = (ItemId, &Piece, &TankSpec)> {
        self.pieces().filter_map(|(id, piece)| Some((id, piece, piece.as_tank()?)))
    }

    pub fn piece(&self, id: ItemId) -> Option<&Piece> {
        self.pieces.get(id).map(Arc::as_ref)
    }

    /// Adds a piece, unless the level has as many of its sort as the limits allow.
    pub fn add(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        let tanks = self.pieces.partition_point(|other| other.as_tank().is_some());
        let (count, most, sort) = match piece.kind {
            PieceKind::Tank(_) => (tanks, limits::TANKS, "tanks"),
            PieceKind::Box(_) => (self.pieces.count() - tanks, limits::FREE_BOXES, "free boxes"),
        };
        if count >= most {
            return Err(LevelError::new(
                format!("a level can hold {most} {sort} at most"),
                "Remove some.",
            ));
        }
        Ok(self.insert(piece))
    }

    /// Adds a piece from another level. A tank brings along the presets that it needs. Where the name
    /// of its own means something else here, it keeps its settings as overrides.
    pub fn adopt(&mut self, piece: Piece, from: &Self) -> Result<ItemId, LevelError> {
        let Some(tank) = piece.as_tank().cloned() else { return self.add(piece) };
        for own in from.presets_needed_by([&tank]) {
            if self.bot(&own.name).is_none() {
                self.presets.define(own)?;
            }
        }
        let id = self.add(piece)?;
        self.change(id, |piece| {
            if let Some(here) = piece.as_tank_mut() {
                let (base, wanted, is_bot) =
                    (here.preset_settings(), tank.settings(), here.driver != Driver::Player);
                for setting in TankSettings::ALL.iter().filter(|it| is_bot || !it.bots_only) {
                    here.overrides.reach(&base, setting, (setting.get)(&wanted));
                }
            }
        });
        Ok(id)
    }

    fn insert(&mut self, piece: Piece) -> ItemId {
        let place = self.pieces.partition_point(|other| other.list() <= piece.list());
        self.pieces.insert(place, self.admitted(piece))
    }

    /// A piece as a file would give it back: within the limits, and with the preset that its name means.
    fn admitted(&self, mut piece: Piece) -> Arc<Piece> {
        if let Some(tank) = piece.as_tank_mut() {
            let is_named = tank.driver != Driver::Player || tank.own.is_some();
            tank.own =
                self.own_presets().find(|it| is_named && it.name == tank.preset_name()).cloned();
            if let (Driver::Bot(preset), Some(own)) = (&mut tank.driver, &tank.own) {
                *preset = own.base;
            }
        }
        Arc::new(piece.within_limits())
    }

    /// Changes a piece, which must stay in its list: a player, a bot or its kind of box.
    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Piece)) {
        let Some(old) = self.piece(id) else { return };
        let mut changed = old.clone();
        change(&mut changed);
        debug_assert_eq!(changed.list(), old.list());
        let changed = self.admitted(changed);
        if let Some(piece) = self.pieces.find_mut(|other, _| other == id) {
            *piece = changed;
        }
    }

    /// The level's presets, then those of its pack that they do not hide.
    pub fn own_presets(&self) -> impl Iterator<Item = &Arc<OwnPreset>> + Clone {
        self.presets
            .iter()
            .chain(self.shared.iter().filter(|it| self.presets.named(&it.name).is_none()))
    }

    /// A bot of the preset that a name means here.
    pub fn bot(&self, name: &str) -> Option<TankSpec> {
        let own = self.own_presets().find(|it| it.name == name).cloned();
        let driver = Driver::Bot(own.as_ref().map(|it| it.base).or_else(|| Preset::named(name))?);
        Some(TankSpec { own, ..TankSpec::of(driver) })
    }

    /// By name, every preset that these tanks name to spawn, and that those name in turn.
    pub fn descendants<'a>(
        &self,
        tanks: impl IntoIterator<Item = &'a TankSpec>,
    ) -> BTreeMap<String, TankSpec> {
        let (mut found, mut waiting) = (BTreeMap::new(), Vec::new());
        let names =
            |tank: &TankSpec| tank.brood().into_iter().map(str::to_owned).collect::<Vec<_>>();
        waiting.extend(tanks.into_iter().flat_map(names));
        while let Some(name) = waiting.pop() {
            if !found.contains_key(&name)
                && let Some(tank) = self.bot(&name)
            {
                waiting.extend(names(&tank));
                found.insert(name, tank);
            }
        }
        found
    }

    /// The presets of the level or its pack without which a file could not hold these tanks. Some come twice.
    fn presets_needed_by<'a>(
        &self,
        tanks: impl IntoIterator<Item = &'a TankSpec> + Clone,
    ) -> Vec<Arc<OwnPreset>> {
        let mut needed: Vec<_> =
            tanks.clone().into_iter().filter_map(|it| it.own.clone()).collect();
        // A preset's own list counts even where every tank that has it overrides that.
        let plain: Vec<_> = needed.iter().filter_map(|it| self.bot(&it.name)).collect();
        let spawned =
            self.descendants(tanks).into_values().chain(self.descendants(&plain).into_values());
        needed.extend(spawned.filter_map(|it| it.own));
        needed
    }

    /// Adds a preset to the level or replaces it, for every tank that has it.
    pub fn define_preset(&mut self, preset: OwnPreset) -> Result<(), LevelError> {
        self.presets.define(Arc::new(preset))?;
        let mut pieces = std::mem::take(&mut self.pieces);
        pieces.update(|piece| Some(self.admitted(Piece::clone(piece))).filter(|it| it != piece));
        self.pieces = pieces;
        Ok(())
    }

    /// Whether a preset is the level's own, and nothing else has it or spawns it.
    pub fn can_forget_preset(&self, name: &str) -> bool {
        self.presets.named(name).is_some()
            && self.tanks().all(|(.., tank)| {
                tank.preset_name() != name && tank.spawns.iter().all(|it| it != name)
            })
            && self
                .presets
                .iter()
                .all(|other| other.name == name || other.spawns.iter().all(|it| it != name))
    }

    pub fn forget_preset(&mut self, name: &str) {
        if self.can_forget_preset(name) {
            self.presets.remove(name);
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(ItemId, &Piece) -> bool) {
        self.pieces.retain(|id, piece| wanted(id, piece));
    }

    /// Gives the board a new size and moves everything on it by `shift` tiles. Pieces that end up
    /// off the board are kept.
    pub fn resize(&mut self, size: IVec2, shift: IVec2) {
        let size = size.min(IVec2::splat(limits::BOARD_SIDE as i32));
        (self.tiles, self.ground) =
            (self.tiles.resized(size, shift), self.ground.resized(size, shift));
        if shift != IVec2::ZERO {
            // Rounded, or 2.3 + 1 would be saved with a tail of digits.
            let moved = |at: &mut Vec2| {
                *at = (((at.as_dvec2() + shift.as_dvec2()) * 1e4).round() / 1e4).as_vec2()
            };
            self.pieces.update(|piece| {
                let mut piece = Piece::clone(piece);
                moved(&mut piece.at);
                piece.as_tank_mut().into_iter().flat_map(|tank| &mut tank.route).for_each(moved);
                Some(Arc::new(piece.within_limits()))
            });
        }
    }
}
