//! An Artillery level's part of a file.

use super::{ArtilleryLevel, Kinds, SLOTS, Tank, TankSettings, spelling};
use crate::settings::keys_with;
use crate::text::{Field, Fields, Section, canonical};
use crate::{AnyLevel, Content, Level, LevelError, Shared, limits};

const FACINGS: [&str; 2] = ["right", "left"];

impl Content for ArtilleryLevel {
    const GAME: &str = "artillery";
    const SECTIONS: &[&str] = &["rules", "shell", "preset", "player", "bot", "terrain"];

    fn read(root: &Fields<'_>, _: &Shared) -> Result<Self, LevelError> {
        let terrain = root.require("terrain", "[terrain]")?.table()?;
        terrain.allow_only(&["columns"])?;
        let terrain = spelling::read(terrain.require("columns", "columns = '1200x 450a 200e'")?)?;
        let shells = Kinds::read(root, |_| Ok(Vec::new()))?;
        let rack = |table: &Fields<'_>| {
            let Some(field) = table.get("shells") else { return Ok(Vec::new()) };
            match field.names()? {
                names if (1..=SLOTS).contains(&names.len()) => {
                    names.into_iter().map(|it| shells.spelling(field, it)).collect()
                }
                _ => Err(field.error(
                    "a tank has one to three shells",
                    "Write `shells = [\"light\", \"heavy\", \"special\"]`.",
                )),
            }
        };
        let mut level = Self {
            rules: root.rules()?,
            presets: Kinds::read(root, rack)?,
            shells: shells.clone(),
            ..Self::of(terrain)
        };
        for list in ["player", "bot"] {
            for table in root.get(list).map(Field::tables).transpose()?.unwrap_or_default() {
                table.allow_only(&keys_with::<TankSettings>(&[
                    "preset", "at", "facing", "team", "shells",
                ]))?;
                let preset = table
                    .get("preset")
                    .map(|it| level.presets.spelling(it, it.name()?))
                    .transpose()?;
                let tank = Tank {
                    at: table
                        .require("at", "at = [200, 450]")?
                        .pair(-limits::TERRAIN_REACH, limits::TERRAIN_REACH)?,
                    faces_left: table
                        .get("facing")
                        .map_or(Ok(0), |it| it.choice(FACINGS.into_iter()))?
                        == 1,
                    is_player: list == "player",
                    team: canonical(table.get("team").map_or(Ok(""), Field::name)?),
                    preset: level.presets.named(preset.as_deref().unwrap_or("gunner")),
                    overrides: table.overrides()?,
                    shells: rack(&table)?,
                };
                level.add(tank).map_err(|error| table.error(error.problem, error.remedy))?;
            }
        }
        Ok(level)
    }

    fn sections(&self) -> Vec<Section> {
        let tanks = self.tanks.iter().map(|(id, it)| {
            let section = Section::item(if it.is_player { "player" } else { "bot" }, id)
                .text("preset", &it.preset.name)
                .pair("at", it.at)
                .text("facing", FACINGS[usize::from(it.faces_left)]);
            if it.team.is_empty() { section } else { section.text("team", &it.team) }
                .names("shells", &it.shells)
                .overrides(&it.overrides)
        });
        let (rules, terrain) = (
            Section::table("rules").overrides(&self.rules),
            Section::table("terrain").lines("columns", spelling::spell(&self.terrain)),
        );
        std::iter::once(rules)
            .chain(self.shells.sections())
            .chain(self.presets.sections())
            .chain(tanks)
            .chain([terrain])
            .collect()
    }

    fn into_any(level: Level<Self>) -> AnyLevel {
        AnyLevel::Artillery(level)
    }
}
