use std::sync::Arc;

use glam::Vec2;

use super::{OwnPreset, Preset, TankSettings, Tile, presets};
use crate::limits;
use crate::settings::Overrides;

/// Something placed anywhere, at any angle.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub at: Vec2,
    pub degrees: f32,
    pub kind: PieceKind,
    /// Links pieces: a switch or trigger sends it, and doors and bots wait for it. 0 is none.
    pub signal: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PieceKind {
    Tank(TankSpec),
    Box(FreeBox),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TankSpec {
    pub driver: Driver,
    /// A preset of the level's or the pack's, which takes the place of the driver's.
    pub own: Option<Arc<OwnPreset>>,
    pub team: Team,
    pub overrides: Overrides<TankSettings>,
    /// The stops that a bot drives round in turn. One alone is a guard post.
    pub route: Vec<Vec2>,
    /// The presets of the tanks that it spawns. With none, those of its preset.
    pub spawns: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// A spawn, which stays empty unless a person takes it.
    Player,
    Bot(&'static Preset),
}

/// A solid or an area that is not tied to the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeBox {
    pub kind: BoxKind,
    /// Along its angle, then across.
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoxKind {
    Wall,
    Barrier,
    /// It behaves like this tile, which is never floor.
    Block(Tile),
    Door,
    Switch,
    Trigger,
    Exit,
    SpawnArea,
}

/// Tanks whose teams have the same name are friends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Team(String);

impl Piece {
    /// A tank with its driver's usual team and settings.
    pub fn tank(driver: Driver, at: Vec2, degrees: f32) -> Self {
        Self { at, degrees, kind: PieceKind::Tank(TankSpec::of(driver)), signal: 0 }
    }

    pub fn free_box(kind: BoxKind, at: Vec2, size: Vec2, degrees: f32) -> Self {
        Self { at, degrees, kind: PieceKind::Box(FreeBox { kind, size }), signal: 0 }
    }

    pub fn as_tank(&self) -> Option<&TankSpec> {
        if let PieceKind::Tank(tank) = &self.kind { Some(tank) } else { None }
    }

    pub fn as_tank_mut(&mut self) -> Option<&mut TankSpec> {
        if let PieceKind::Tank(tank) = &mut self.kind { Some(tank) } else { None }
    }

    /// Its length along its angle, and its width.
    pub fn size(&self) -> Vec2 {
        match &self.kind {
            PieceKind::Tank(tank) => tank.settings().hull_size(),
            PieceKind::Box(free_box) => free_box.size,
        }
    }

    pub(super) fn list(&self) -> List {
        match self.kind {
            PieceKind::Tank(TankSpec { driver: Driver::Player, .. }) => List::Player,
            PieceKind::Tank(_) => List::Bot,
            PieceKind::Box(FreeBox { kind: BoxKind::Block(_), .. }) => List::Box(BoxKind::BLOCK),
            PieceKind::Box(free_box) => List::Box(free_box.kind),
        }
    }

    pub fn sends_signal(&self) -> bool {
        matches!(self.list(), List::Box(BoxKind::Switch | BoxKind::Trigger))
    }

    pub fn heeds_signal(&self) -> bool {
        matches!(self.list(), List::Bot | List::Box(BoxKind::Door))
    }

    /// The nearest piece that a file can hold.
    pub(super) fn within_limits(mut self) -> Self {
        let far = Vec2::splat(limits::COORDINATE);
        self.at = self.at.clamp(-far, far);
        self.degrees = wrap_degrees(self.degrees);
        self.signal = if self.sends_signal() || self.heeds_signal() {
            self.signal.min(limits::SIGNAL)
        } else {
            0
        };
        if let Some(tank) = self.as_tank_mut() {
            tank.route.truncate(if tank.driver == Driver::Player {
                0
            } else {
                limits::ROUTE_STOPS
            });
            tank.spawns.truncate(if tank.driver == Driver::Player { 0 } else { limits::SPAWNS });
            tank.route.iter_mut().for_each(|stop| *stop = stop.clamp(-far, far));
        }
        if let PieceKind::Box(FreeBox { size, .. }) = &mut self.kind {
            *size = size.clamp(Vec2::splat(FreeBox::MIN_SIDE), Vec2::splat(FreeBox::MAX_SIDE));
        }
        self
    }
}

/// The list of a file in which a piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum List {
    Player,
    Bot,
    Box(BoxKind),
}

impl TankSpec {
    pub(super) fn of(driver: Driver) -> Self {
        Self {
            driver,
            own: None,
            team: driver.default_team(),
            overrides: Overrides::default(),
            route: Vec::new(),
            spawns: Vec::new(),
        }
    }

    pub fn settings(&self) -> TankSettings {
        self.overrides.applied_to(self.preset_settings())
    }

    pub fn preset_settings(&self) -> TankSettings {
        self.own.as_ref().map_or(self.driver.preset().settings, |own| own.settings())
    }

    pub fn preset_name(&self) -> &str {
        self.own.as_ref().map_or(self.driver.preset().name, |own| &own.name)
    }

    /// The presets that it draws from when it spawns a tank. If nothing names any, its own.
    pub fn brood(&self) -> Vec<&str> {
        let given = [Some(&self.spawns), self.own.as_ref().map(|own| &own.spawns)]
            .into_iter()
            .flatten()
            .find(|it| !it.is_empty());
        match (given, self.driver.preset().spawns) {
            (Some(names), _) => names.iter().map(String::as_str).collect(),
            (None, []) => vec![self.preset_name()],
            (None, names) => names.to_vec(),
        }
    }

    pub fn colour(&self) -> [u8; 3] {
        self.own.as_ref().map_or(self.driver.preset().colour, |own| own.colour)
    }
}

impl Driver {
    pub fn preset(self) -> &'static Preset {
        match self {
            Self::Player => &presets::PLAYER,
            Self::Bot(preset) => preset,
        }
    }

    pub fn default_team(self) -> Team {
        Team::named(if self == Self::Player { Team::PLAYERS } else { Team::ENEMIES })
    }
}

impl FreeBox {
    /// Any thinner and a tank at top speed could be pushed out on the far side.
    pub const MIN_SIDE: f32 = 0.1;
    /// Longer than the largest board's diagonal.
    pub const MAX_SIDE: f32 = 1_024.0;
}

impl BoxKind {
    /// The block that stands for every kind of block.
    pub const BLOCK: Self = Self::Block(Tile::Loose);
    pub const ALL: [Self; 8] = [
        Self::Wall,
        Self::Barrier,
        Self::BLOCK,
        Self::Door,
        Self::Switch,
        Self::Trigger,
        Self::Exit,
        Self::SpawnArea,
    ];

    /// The tile that it behaves like, if it is solid.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Wall | Self::Door => Some(Tile::Wall),
            Self::Barrier => Some(Tile::Barrier),
            Self::Block(tile) => Some(tile),
            _ => None,
        }
    }

    /// The name of its list in a file.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Barrier => "barrier",
            Self::Block(_) => "block",
            Self::Door => "door",
            Self::Switch => "switch",
            Self::Trigger => "trigger",
            Self::Exit => "exit",
            Self::SpawnArea => "spawn_area",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Wall => Tile::Wall.help(),
            Self::Barrier => Tile::Barrier.help(),
            Self::Block(tile) => tile.help(),
            Self::Door => "A wall until its signal is sent.",
            Self::Switch => "Sends its signal when a player drives or shoots over it.",
            Self::Trigger => "Unseen in play. Sends its signal when a player drives into it.",
            Self::Exit => "The match is won when a player reaches it, and not before.",
            Self::SpawnArea => "Endless waves of bots appear in it.",
        }
    }
}

impl Team {
    pub const PLAYERS: &str = "players";
    pub const ENEMIES: &str = "enemies";
    /// A tank on this team has no friends, not even others on it.
    pub const NONE: &str = "none";

    /// Letter case and outer spaces make no difference.
    pub fn named(name: &str) -> Self {
        let name: String = name.trim().to_lowercase().chars().take(limits::NAME_CHARS).collect();
        Self(if name.is_empty() { Self::NONE } else { name.trim_end() }.to_owned())
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn is_none(&self) -> bool {
        self.0 == Self::NONE
    }
}

/// The same direction, from 0 up to 360.
pub fn wrap_degrees(degrees: f32) -> f32 {
    // A tiny negative angle rounds up to 360 itself, and adding zero clears the sign of -0.
    degrees.rem_euclid(360.0) % 360.0 + 0.0
}
