//! An Arena level's tables in a file.

use super::piece::List;
use super::{
    ArenaLevel, BoxKind, Driver, FreeBox, OwnPresets, Piece, PieceKind, TankSettings, TankSpec,
    Team, presets,
};
use crate::settings::{Settings as _, keys_with};
use crate::text::{Field, Fields, Section};
use crate::{AnyLevel, Content, ItemId, Level, LevelError, Shared, Symbol as _, limits};

impl List {
    fn key(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Bot => "bot",
            Self::Box(kind) => kind.key(),
        }
    }
}

impl Content for ArenaLevel {
    const GAME: &str = "arena";
    const SECTIONS: &[&str] = &[
        "rules",
        "board",
        "preset",
        "player",
        "bot",
        "wall",
        "barrier",
        "block",
        "door",
        "switch",
        "trigger",
        "exit",
        "spawn_area",
    ];

    fn read(root: &Fields<'_>, shared: &Shared) -> Result<Self, LevelError> {
        let board = root.require("board", "[board]")?.table()?;
        board.allow_only(&["tiles", "ground", "colour"])?;
        let mut level = Self::new(board.require("tiles", "tiles = '''...'''")?.grid()?);
        if let Some(field) = board.get("ground") {
            level.ground = field.grid()?;
            let [ground, tiles] = [level.ground.size(), level.tiles.size()];
            if ground != tiles {
                let problem = format!(
                    "the ground is {} x {}, and the tiles are {} x {}",
                    ground.x, ground.y, tiles.x, tiles.y
                );
                return Err(field.error(problem, "Make them the same size."));
            }
        }
        level.colour = board.get("colour").map_or(Ok(level.colour), Field::colour)?;
        level.rules = root.rules()?;
        (level.presets, level.shared) =
            (OwnPresets::read(root, &shared.arena)?, shared.arena.clone());
        for list in [List::Player, List::Bot].into_iter().chain(BoxKind::ALL.map(List::Box)) {
            for table in root.get(list.key()).map(Field::tables).transpose()?.unwrap_or_default() {
                let piece = match list {
                    List::Player | List::Bot => read_tank(&table, list, &level)?,
                    List::Box(kind) => read_box(&table, kind)?,
                };
                level.add(piece).map_err(|error| table.error(error.problem, error.remedy))?;
            }
        }
        Ok(level)
    }

    fn shared(&self) -> Shared {
        Shared { arena: self.shared.clone() }
    }

    fn detached(&self) -> Self {
        let mut level = Self { shared: OwnPresets::default(), ..self.clone() };
        if self.own_presets().count() > limits::PRESETS {
            self.own_presets().for_each(|it| level.forget_preset(&it.name));
        }
        // If there are still too many, saving finds that the level does not come back the same.
        let unplaced: Vec<_> = level.presets.iter().filter_map(|own| self.bot(&own.name)).collect();
        let tanks: Vec<_> = self.tanks().map(|(.., tank)| tank).chain(&unplaced).collect();
        self.presets_needed_by(tanks).into_iter().for_each(|own| _ = level.presets.define(own));
        level
    }

    fn into_any(level: Level<Self>) -> AnyLevel {
        AnyLevel::Arena(level)
    }

    fn sections(&self) -> Vec<Section> {
        let rules = Section::table("rules").overrides(&self.rules);
        let mut board = Section::table("board");
        if self.colour != Self::USUAL_COLOUR {
            board = board.colour("colour", self.colour);
        }
        board = board.grid("tiles", &self.tiles);
        if !self.ground.is_blank() {
            board = board.grid("ground", &self.ground);
        }
        [rules, board]
            .into_iter()
            .chain(self.presets.sections())
            .chain(self.pieces().map(|(id, piece)| section(id, piece)))
            .collect()
    }
}

fn read_tank(table: &Fields<'_>, list: List, level: &ArenaLevel) -> Result<Piece, LevelError> {
    table.allow_only(&keys_with::<TankSettings>(&[
        "preset", "at", "heading", "team", "signal", "route", "spawns",
    ]))?;
    let own_names = level.own_presets().map(|it| it.name.as_str());
    let (driver, own) = if list == List::Bot {
        let built_in = presets::bots().map(|it| it.name);
        let choice = table
            .require("preset", "preset = \"grey\"")?
            .choice(own_names.clone().chain(built_in))?;
        let own = level.own_presets().nth(choice);
        let base = own
            .map(|own| own.base)
            .or_else(|| presets::bots().nth(choice - own_names.clone().count()));
        (Driver::Bot(base.unwrap_or(&presets::PLAYER)), own)
    } else {
        let bots_only = TankSettings::ALL.iter().filter(|it| it.bots_only).map(|it| it.key);
        let own = table
            .get("preset")
            .and_then(|it| level.own_presets().nth(it.choice(own_names.clone()).ok()?));
        let mut forbidden =
            bots_only.chain(["signal", "route", "spawns"]).chain(own.is_none().then_some("preset"));
        if let Some((key, field)) = forbidden.find_map(|key| Some((key, table.get(key)?))) {
            let remedy = if key == "preset" {
                "Name a [[preset]] of this level or its pack, or make this a [[bot]]."
            } else {
                "Remove it, or make this a [[bot]]."
            };
            return Err(field.error(
                if key == "preset" {
                    "a player has no such preset".to_owned()
                } else {
                    format!("only a bot has `{key}`")
                },
                remedy,
            ));
        }
        (Driver::Player, own)
    };
    let team =
        table.get("team").map(Field::name).transpose()?.map_or(driver.default_team(), Team::named);
    let route = table.get("route").map(|it| it.pairs(limits::COORDINATE, limits::ROUTE_STOPS));
    let route = route.transpose()?.unwrap_or_default();
    let spawns = super::own_preset::read_spawns(table, own_names)?;
    let tank =
        TankSpec { driver, own: own.cloned(), team, route, spawns, overrides: table.overrides()? };
    read_placement(table, "heading", PieceKind::Tank(tank))
}

fn read_box(table: &Fields<'_>, mut kind: BoxKind) -> Result<Piece, LevelError> {
    let extra = match kind {
        BoxKind::Door | BoxKind::Switch | BoxKind::Trigger => Some("signal"),
        BoxKind::Block(_) => Some("tile"),
        _ => None,
    };
    table.allow_only(&[&["at", "size", "angle"], extra.as_slice()].concat())?;
    if let BoxKind::Block(tile) = &mut kind {
        let field = table.require("tile", "tile = \"%\"")?;
        *tile = field.cell()?;
        if *tile == super::Tile::Floor {
            return Err(field.error("a block cannot be floor", "Remove it, or give another tile."));
        }
    }
    let size =
        table.require("size", "size = [3, 0.5]")?.pair(FreeBox::MIN_SIDE, FreeBox::MAX_SIDE)?;
    read_placement(table, "angle", PieceKind::Box(FreeBox { kind, size }))
}

fn read_placement(
    table: &Fields<'_>,
    angle_key: &str,
    kind: PieceKind,
) -> Result<Piece, LevelError> {
    let at =
        table.require("at", "at = [2.5, 4.5]")?.pair(-limits::COORDINATE, limits::COORDINATE)?;
    let signal = table.get("signal").map_or(Ok(0), |it| it.whole(0..=limits::SIGNAL))?;
    Ok(Piece { at, signal, degrees: table.get(angle_key).map_or(Ok(0.0), Field::degrees)?, kind })
}

fn section(id: ItemId, piece: &Piece) -> Section {
    let mut section = Section::item(piece.list().key(), id);
    section = match &piece.kind {
        PieceKind::Box(free_box) => {
            if let BoxKind::Block(tile) = free_box.kind {
                section = section.text("tile", &tile.symbol().to_string());
            }
            section.pair("at", piece.at).pair("size", free_box.size).number("angle", piece.degrees)
        }
        PieceKind::Tank(tank) => {
            if tank.driver != Driver::Player || tank.own.is_some() {
                section = section.text("preset", tank.preset_name());
            }
            section = section.pair("at", piece.at).number("heading", piece.degrees);
            if tank.team != tank.driver.default_team() {
                section = section.text("team", tank.team.name());
            }
            section
                .pairs("route", &tank.route)
                .names("spawns", &tank.spawns)
                .overrides(&tank.overrides)
        }
    };
    if piece.signal == 0 { section } else { section.number("signal", piece.signal as f32) }
}
