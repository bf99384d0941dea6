//! The JSON encoding. A name that is unknown means the first of its kind, as it does in that game.

use glam::Vec2;
use serde::Deserialize;

use super::{BOARD, Notes, TEAMS, TYPES};
use crate::LevelError;
use crate::error::quoted;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Campaign {
    #[serde(default)]
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    version: String,
    #[serde(default)]
    tags: Vec<String>,
    starting_lives: Option<f32>,
    missions: Vec<Mission>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Mission {
    #[serde(default)]
    name: String,
    #[serde(default)]
    note: String,
    #[serde(default)]
    grants_extra_life: bool,
    width: Option<f32>,
    height: Option<f32>,
    tanks: Option<Vec<Tank>>,
    blocks: Option<Vec<Block>>,
}

#[derive(Deserialize)]
struct Tank {
    x: f32,
    y: f32,
    facing: Option<Name>,
    team: Option<Name>,
    player: Option<Name>,
    tier: Option<Name>,
}

/// Type, drawn height, x, y and link.
#[derive(Deserialize)]
struct Block(Name, serde::de::IgnoredAny, f32, f32, #[serde(default)] f32);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name or a number")]
enum Name {
    Text(String),
    Number(f32),
}

impl Name {
    /// Its place in `names`, or the number that it is, or else `usual`.
    fn among(&self, names: &[&str], usual: u8, notes: &mut Notes) -> u8 {
        let text = match self {
            Self::Text(text) => text.trim(),
            Self::Number(number) => &number.to_string(),
        };
        let place = names.iter().position(|it| it.eq_ignore_ascii_case(text)).map(|it| it as u8);
        place.or(text.parse().ok()).unwrap_or_else(|| {
            notes.add(format!(
                "The name {} is unknown, and was taken as `{}`",
                quoted(text),
                names[usize::from(usual)]
            ));
            usual
        })
    }
}

pub fn mission(text: &str) -> Result<super::Mission, LevelError> {
    let mission: Mission = crate::import::json(text, "a mission of Tanks Rebirth")?;
    if mission.tanks.is_none() && mission.blocks.is_none() {
        let remedy = "If it is a campaign, end its name in `.campaign`.";
        return Err(
            LevelError::new("this mission has neither `tanks` nor `blocks`", remedy).at(text, 0)
        );
    }
    Ok(mission.into())
}

pub fn campaign(text: &str) -> Result<super::Campaign, LevelError> {
    let Campaign { name, description, author, version, tags, starting_lives, missions } =
        crate::import::json(text, "a campaign of Tanks Rebirth")?;
    let (lives, missions) =
        (starting_lives.unwrap_or(3.0), missions.into_iter().map(Into::into).collect());
    Ok(super::Campaign { name, description, author, version, tags, lives, missions })
}

impl From<Mission> for super::Mission {
    fn from(mission: Mission) -> Self {
        let (mut notes, mut teams) = (Notes::default(), TEAMS);
        teams[0] = "noteam";
        let tank = |tank: Tank| {
            let mut among = |name: Option<Name>, names: &[&str], usual| {
                name.map_or(usual, |it| it.among(names, usual, &mut notes))
            };
            let facing = among(tank.facing, &["down", "left", "up", "right"], 0);
            let kind = tank.player.is_none().then(|| among(tank.tier, &TYPES, 1));
            super::Tank {
                cell: Vec2::new(tank.x, tank.y),
                degrees: 90.0 * f32::from(facing),
                kind: kind.map(|it| {
                    TYPES
                        .get(usize::from(it))
                        .map_or_else(|| it.to_string(), |name| (*name).to_owned())
                }),
                team: among(tank.team, &teams, 0),
            }
        };
        let tanks = mission.tanks.into_iter().flatten().map(tank).collect();
        let block = |Block(kind, _, x, y, link)| super::Block {
            kind: kind.among(&["wood", "cork", "hole", "teleporter"], 0, &mut notes),
            cell: Vec2::new(x, y),
            link: link as i64,
        };
        let blocks = mission.blocks.into_iter().flatten().map(block).collect();
        let size = Vec2::new(mission.width.unwrap_or(BOARD.x), mission.height.unwrap_or(BOARD.y));
        Self {
            name: mission.name,
            briefing: mission.note,
            grants_life: mission.grants_extra_life,
            size,
            tanks,
            blocks,
            notes,
        }
    }
}
