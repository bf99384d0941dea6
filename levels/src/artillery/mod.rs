//! An Artillery level: terrain seen from the side, and tanks on it.
//!
//! Positions are in pixels from the top left corner, with y down. A tank's is the middle of its tracks.

mod format;
mod generate;
mod kinds;
mod picture;
mod settings;
mod spelling;
mod stock;
mod terrain;

pub use generate::Landform;
pub use kinds::{Kind, Kinds};
pub use settings::{Hull, Rules, Scenery, ShellSettings, TankSettings, Target, Weather};
pub use stock::{Stock, Stocked};
pub use terrain::{Column, Soil, Terrain};

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::settings::{Overrides, Settings as _, sentence_case};
use crate::{ItemId, Items, LevelError, limits};

/// The shells that a tank chooses from.
pub const SLOTS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct ArtilleryLevel {
    pub rules: Overrides<Rules>,
    pub terrain: Terrain,
    shells: Kinds<ShellSettings>,
    presets: Kinds<TankSettings>,
    /// Players, then bots.
    tanks: Items<Tank>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    /// It drops from here when the match starts.
    pub at: Vec2,
    pub faces_left: bool,
    pub is_player: bool,
    /// With none, it is everyone's enemy.
    pub team: String,
    pub preset: Arc<Kind<TankSettings>>,
    pub overrides: Overrides<TankSettings>,
    /// With none, it has its preset's.
    pub shells: Vec<String>,
}

impl Tank {
    pub fn new(preset: Arc<Kind<TankSettings>>, is_player: bool, at: Vec2) -> Self {
        Self {
            at,
            faces_left: false,
            is_player,
            team: String::new(),
            preset,
            overrides: Overrides::default(),
            shells: Vec::new(),
        }
    }

    pub fn settings(&self) -> TankSettings {
        self.overrides.applied_to(self.preset.settings())
    }

    pub fn shells(&self) -> Vec<String> {
        if self.shells.is_empty() { self.preset.shells() } else { self.shells.clone() }
    }

    /// "Player", or its preset.
    pub fn title(&self) -> String {
        sentence_case(if self.is_player { "player" } else { &self.preset.name })
    }
}

impl Default for ArtilleryLevel {
    /// A flat island with a player and a bot.
    fn default() -> Self {
        let mut level = Self::of(Terrain::empty(IVec2::new(1_200, 650)));
        (60..1_140).for_each(|x| level.terrain.change(x, 460..650, |_| Soil::Earth));
        for (is_player, x) in [(true, 200.0), (false, 1_000.0)] {
            level.tanks.push(Tank {
                faces_left: !is_player,
                ..Tank::new(level.presets.named(""), is_player, Vec2::new(x, 460.0))
            });
        }
        level
    }
}

impl ArtilleryLevel {
    pub fn of(terrain: Terrain) -> Self {
        let (rules, shells, presets, tanks) = Default::default();
        Self { rules, terrain, shells, presets, tanks }
    }

    pub fn rules(&self) -> Rules {
        self.rules.applied_to(Rules::DEFAULT)
    }
    pub fn tanks(&self) -> &Items<Tank> {
        &self.tanks
    }
    pub fn shells(&self) -> &Kinds<ShellSettings> {
        &self.shells
    }
    pub fn presets(&self) -> &Kinds<TankSettings> {
        &self.presets
    }

    pub fn add(&mut self, tank: Tank) -> Result<ItemId, LevelError> {
        if self.tanks.count() >= limits::ARTILLERY_TANKS {
            return Err(LevelError::new(
                format!("a level can hold {} tanks at most", limits::ARTILLERY_TANKS),
                "Remove some.",
            ));
        }
        let id = self
            .tanks
            .insert(self.tanks.partition_point(|it| it.is_player || !tank.is_player), tank);
        self.change(id, |_| {});
        Ok(id)
    }

    /// Changes a tank, which must stay a player or a bot as it was. It is left with nothing that the
    /// level's file could not say.
    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Tank)) {
        if let Some(tank) = self.tanks.find_mut(|other, _| other == id) {
            change(tank);
            tank.at = tank
                .at
                .clamp(Vec2::splat(-limits::TERRAIN_REACH), Vec2::splat(limits::TERRAIN_REACH));
            tank.preset = self.presets.named(&tank.preset.name);
            tank.shells.iter_mut().for_each(|name| *name = self.shells.named(name).name.clone());
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(ItemId) -> bool) {
        self.tanks.retain(|id, _| wanted(id));
    }

    pub fn change_all(&mut self, change: impl Fn(&mut Tank)) {
        self.tanks.clone().iter().for_each(|(id, _)| self.change(id, &change));
    }

    /// Its users follow.
    pub fn define_preset(&mut self, preset: Kind<TankSettings>) -> Result<(), LevelError> {
        self.presets.define(preset).map(|()| self.change_all(|_| {}))
    }

    pub fn define_shell(&mut self, shell: Kind<ShellSettings>) -> Result<(), LevelError> {
        self.shells.define(shell)
    }

    /// Its users go back to its base.
    pub fn remove_preset(&mut self, name: &str) {
        self.presets.remove(name);
        self.change_all(|tank| {
            if tank.preset.name == name {
                tank.preset = Arc::new(Kind::of(tank.preset.base));
            }
        });
    }

    /// Its users go back to its base.
    pub fn remove_shell(&mut self, name: &str) {
        let base = self.shells.named(name).base.name;
        let swap = |shells: &mut [String]| {
            shells.iter_mut().filter(|it| *it == name).for_each(|it| base.clone_into(it))
        };
        for mut preset in self.presets.clone().own().map(|it| Kind::clone(it)) {
            swap(&mut preset.shells);
            // One that exists always has room.
            _ = self.presets.define(preset);
        }
        self.change_all(|tank| swap(&mut tank.shells));
        self.shells.remove(name);
    }
}
