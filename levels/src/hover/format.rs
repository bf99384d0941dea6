//! A Hover level's part of a file.

use super::{Block, BlockSettings, Form, HoverLevel, PRESETS, Piece, Role, Tank, TankSettings};
use crate::settings::keys_with;
use crate::text::{Field, Fields, Section, canonical};
use crate::{AnyLevel, Content, Level, LevelError, Shared, limits};

fn role(table: &Fields<'_>, list: usize) -> Result<Role, LevelError> {
    let Some(form) = list.checked_sub(2).map(|it| [Form::Tower, Form::Wall, Form::Ramp][it]) else {
        table.allow_only(&keys_with::<TankSettings>(&["preset", "at", "heading", "team"]))?;
        let preset = &PRESETS[table
            .get("preset")
            .map_or(Ok(0), |it| it.choice(PRESETS.iter().map(|it| it.name)))?];
        let team = canonical(table.get("team").map_or(Ok(""), Field::name)?);
        return Ok(Role::Tank(Tank {
            is_player: list == 0,
            preset,
            team,
            overrides: table.overrides()?,
        }));
    };
    table.allow_only(&keys_with::<BlockSettings>(&["at", "size", "angle"]))?;
    let field = table.require("size", "size = [4, 4]")?;
    let size = field.pair(0.5, limits::PLATFORM_SIDE as f32)?;
    if form == Form::Tower && size != size.round() {
        return Err(
            field.error("a tower is made of whole cubes", "Write two whole numbers, like [4, 4].")
        );
    }
    Ok(Role::Block(Block { form, size, overrides: table.overrides()? }))
}

impl Content for HoverLevel {
    const GAME: &str = "hover";
    const SECTIONS: &[&str] = &["rules", "player", "bot", "tower", "wall", "ramp", "platform"];

    fn read(root: &Fields<'_>, _: &Shared) -> Result<Self, LevelError> {
        let platform = root.require("platform", "[platform]")?.table()?;
        platform.allow_only(&["tiles"])?;
        let tiles = platform.require("tiles", "tiles = '###'")?;
        let mut level = Self { rules: root.rules()?, ..Self::of(tiles.grid()?) };
        if level.platform.size().max_element() > limits::PLATFORM_SIDE {
            return Err(tiles.error(
                format!(
                    "the platform is larger than the limit of {0} x {0}",
                    limits::PLATFORM_SIDE
                ),
                "Make it smaller.",
            ));
        }
        for (list, name) in Piece::LISTS.into_iter().enumerate() {
            for table in root.get(name).map(Field::tables).transpose()?.unwrap_or_default() {
                let role = role(&table, list)?;
                let at = table
                    .require("at", "at = [20, 65]")?
                    .pair(-limits::COORDINATE, limits::COORDINATE)?;
                let degrees =
                    table.get("heading").or(table.get("angle")).map_or(Ok(0.0), Field::degrees)?;
                level
                    .add(Piece { at, degrees, role })
                    .map_err(|error| table.error(error.problem, error.remedy))?;
            }
        }
        Ok(level)
    }

    fn sections(&self) -> Vec<Section> {
        let pieces = self.pieces.iter().map(|(id, piece)| {
            let section = Section::item(piece.list(), id).pair("at", piece.at);
            match &piece.role {
                Role::Block(it) => section
                    .pair("size", it.size)
                    .number("angle", piece.degrees)
                    .overrides(&it.overrides),
                Role::Tank(it) => {
                    let section =
                        section.number("heading", piece.degrees).text("preset", it.preset.name);
                    if it.team.is_empty() { section } else { section.text("team", &it.team) }
                        .overrides(&it.overrides)
                }
            }
        });
        let (rules, platform) = (
            Section::table("rules").overrides(&self.rules),
            Section::table("platform").grid("tiles", &self.platform),
        );
        std::iter::once(rules).chain(pieces).chain([platform]).collect()
    }

    fn into_any(level: Level<Self>) -> AnyLevel {
        AnyLevel::Hover(level)
    }
}
