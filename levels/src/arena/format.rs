//! An Arena level's tables in a file.

use super::piece::List;
use super::{
    ArenaLevel, BoxKind, Driver, FreeBox, Piece, PieceKind, Rules, TankSettings, TankSpec, Team,
    presets,
};
use crate::settings::Settings;
use crate::text::{Field, Fields, Section};
use crate::{Content, ItemId, LevelError, limits};

/// In the order of [`List`].
const LISTS: [(List, &str); 4] = [
    (List::Player, "player"),
    (List::Bot, "bot"),
    (List::Wall, "wall"),
    (List::Barrier, "barrier"),
];

impl Content for ArenaLevel {
    const GAME: &str = "arena";
    const SECTIONS: &[&str] = &["rules", "board", "player", "bot", "wall", "barrier"];

    fn read(root: &Fields<'_>) -> Result<Self, LevelError> {
        let board = root.require("board", "[board]")?.table()?;
        board.allow_only(&["tiles"])?;
        let mut level = Self::new(board.require("tiles", "tiles = '''...'''")?.grid()?);
        if let Some(rules) = root.get("rules") {
            let rules = rules.table()?;
            rules.allow_only(&keys_with::<Rules>(&[]))?;
            level.rules = rules.overrides()?;
        }
        for (list, name) in LISTS {
            for table in root.get(name).map(Field::tables).transpose()?.unwrap_or_default() {
                let piece = match list {
                    List::Player | List::Bot => read_tank(&table, list)?,
                    List::Wall => read_box(&table, BoxKind::Wall)?,
                    List::Barrier => read_box(&table, BoxKind::Barrier)?,
                };
                level.add(piece).map_err(|error| table.error(error.problem, error.remedy))?;
            }
        }
        Ok(level)
    }

    fn sections(&self) -> Vec<Section> {
        let rules = Section::table("rules").overrides(&self.rules);
        let board = Section::table("board").grid("tiles", &self.tiles);
        [rules, board]
            .into_iter()
            .chain(self.pieces().map(|(id, piece)| section(id, piece)))
            .collect()
    }
}

fn keys_with<S: Settings>(others: &[&'static str]) -> Vec<&'static str> {
    others.iter().copied().chain(S::ALL.iter().map(|setting| setting.key)).collect()
}

fn read_tank(table: &Fields<'_>, list: List) -> Result<Piece, LevelError> {
    table.allow_only(&keys_with::<TankSettings>(&["preset", "at", "heading", "team"]))?;
    let driver = if list == List::Bot {
        let preset = table.require("preset", "preset = \"grey\"")?;
        Driver::Bot(&presets::BOTS[preset.choice(presets::BOTS.iter().map(|it| it.name))?])
    } else {
        let bots_only = TankSettings::ALL.iter().filter(|it| it.bots_only).map(|it| it.key);
        if let Some((key, field)) =
            bots_only.chain(["preset"]).find_map(|key| Some((key, table.get(key)?)))
        {
            return Err(field
                .error(format!("only a bot has `{key}`"), "Remove it, or make this a [[bot]]."));
        }
        Driver::Player
    };
    let team =
        table.get("team").map(Field::name).transpose()?.map_or(driver.default_team(), Team::named);
    let tank = TankSpec { driver, team, overrides: table.overrides()? };
    read_placement(table, "heading", PieceKind::Tank(tank))
}

fn read_box(table: &Fields<'_>, kind: BoxKind) -> Result<Piece, LevelError> {
    table.allow_only(&["at", "size", "angle"])?;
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
    Ok(Piece { at, degrees: table.get(angle_key).map_or(Ok(0.0), Field::degrees)?, kind })
}

fn section(id: ItemId, piece: &Piece) -> Section {
    let mut section = Section::item(LISTS[piece.list() as usize].1, id);
    match &piece.kind {
        PieceKind::Box(free_box) => {
            section.pair("at", piece.at).pair("size", free_box.size).number("angle", piece.degrees)
        }
        PieceKind::Tank(tank) => {
            if let Driver::Bot(preset) = tank.driver {
                section = section.text("preset", preset.name);
            }
            section = section.pair("at", piece.at).number("heading", piece.degrees);
            if tank.team != tank.driver.default_team() {
                section = section.text("team", tank.team.name());
            }
            section.overrides(&tank.overrides)
        }
    }
}
