//! Missions and campaigns of Tanks Rebirth. Both encodings are read into the types here.

mod binary;
mod json;

use glam::Vec2;

use super::{Budget, Draft, Imported, Notes};
use crate::arena::{ArenaLevel, Rules, Team, Tile, presets};
use crate::pack::About;
use crate::settings::{Overrides, Settings as _};
use crate::{Level, LevelError, file, limits};

const BOARD: Vec2 = Vec2::new(22.0, 17.0);
const TEAMS: [&str; 9] =
    [Team::NONE, "red", "blue", "green", "yellow", "purple", "orange", "cyan", "magenta"];
/// By their numbers from version 5 on.
const TYPES: [&str; 19] = [
    "none", "brown", "ash", "marine", "pink", "yellow", "violet", "green", "white", "black",
    "bronze", "silver", "sapphire", "ruby", "citrine", "amethyst", "emerald", "gold", "obsidian",
];

struct Campaign {
    name: String,
    description: String,
    author: String,
    version: String,
    tags: Vec<String>,
    lives: f32,
    missions: Vec<Mission>,
}

struct Mission {
    name: String,
    briefing: String,
    grants_life: bool,
    size: Vec2,
    tanks: Vec<Tank>,
    blocks: Vec<Block>,
    notes: Notes,
}

struct Tank {
    /// Its column and row.
    cell: Vec2,
    /// Clockwise from down.
    degrees: f32,
    /// `None` for a player.
    kind: Option<String>,
    team: u8,
}

struct Block {
    kind: u8,
    cell: Vec2,
    link: i64,
}

/// Reads a file in whichever encoding its first byte names.
fn decode<T>(
    bytes: &[u8],
    binary: fn(&[u8]) -> Result<T, LevelError>,
    json: fn(&str) -> Result<T, LevelError>,
) -> Result<T, LevelError> {
    match bytes.first() {
        Some(b'T') => binary(bytes),
        Some(0x1f) => json(super::text(
            &file::bytes_of(Ok(flate2::read::GzDecoder::new(bytes)))
                .map_err(|error| error.within("its gzip data"))?,
        )?),
        _ => json(super::text(bytes)?),
    }
}

pub fn read_mission(bytes: &[u8], about: About) -> Result<Imported, LevelError> {
    let mission = decode(bytes, binary::mission, json::mission)?;
    let level = level(mission, &about.name, "", &mut Budget::default())
        .map_err(|error| error.within("the mission"))?;
    Ok(Imported { about, levels: vec![level], is_lone: true })
}

pub fn read_campaign(bytes: &[u8], usual: About) -> Result<Imported, LevelError> {
    let campaign = decode(bytes, binary::campaign, json::campaign)?;
    super::check_level_count(campaign.missions.len())?;
    let (mut notes, mut budget) = (Notes::default(), Budget::default());
    let or = |given: &str, usual: String| {
        Some(super::short(given)).filter(|it| !it.is_empty()).unwrap_or(usual)
    };
    let tags = if campaign.tags.is_empty() {
        String::new()
    } else {
        format!("\nTags: {}", campaign.tags.join(", "))
    };
    let about = About {
        name: or(&campaign.name, usual.name),
        author: super::short(&campaign.author),
        description: super::clipped(&(campaign.description + &tags), limits::DESCRIPTION_CHARS),
        version: or(&campaign.version, usual.version),
        lives: super::lives(campaign.lives, &mut notes),
        ..usual
    };
    let levels = (1..).zip(campaign.missions).map(|(number, mut mission)| {
        mission.notes.add_all(&notes);
        let name = format!("Mission {number}");
        level(mission, &name, &about.author, &mut budget)
            .map_err(|error| error.within(name.to_lowercase()))
    });
    Ok(Imported { levels: levels.collect::<Result<_, _>>()?, about, is_lone: false })
}

fn level(
    mission: Mission,
    usual_name: &str,
    author: &str,
    budget: &mut Budget,
) -> Result<Level<ArenaLevel>, LevelError> {
    let mut draft = Draft::new(mission.size, budget)?;
    draft.notes = mission.notes;
    draft.level.rules = Overrides::between(
        &Rules::DEFAULT,
        &Rules { extra_life: mission.grants_life, ..Rules::DEFAULT },
    );
    for Block { kind, cell, link } in mission.blocks {
        match [Tile::Wall, Tile::Loose, Tile::Pit].get(usize::from(kind)) {
            Some(tile) => draft.block(cell, *tile)?,
            None if kind == 3 => draft.teleporter(cell, link),
            None => {
                draft.notes.add(format!("Blocks of type {kind} are unknown, and were left out"))
            }
        }
    }
    for tank in mission.tanks {
        let team = TEAMS
            .get(usize::from(tank.team))
            .map_or_else(|| Team::named(&format!("team {}", tank.team)), |it| Team::named(it));
        let pose = (tank.cell + 0.5, tank.degrees + 90.0);
        match tank.kind {
            None => draft.player(&presets::rebirth::PLAYER, pose, Some(team))?,
            Some(kind) => draft.bot(
                &format!("rebirth/{kind}"),
                presets::plainest_of("rebirth"),
                pose,
                Some(team),
            )?,
        }
    }
    if super::short(&mission.briefing) != mission.briefing.trim() {
        draft.notes.add(format!("The note was cut short. In full: {}", mission.briefing));
    }
    let name = if mission.name.trim().is_empty() { usual_name } else { &mission.name };
    Ok(Level { briefing: super::short(&mission.briefing), ..draft.finish(name, author) })
}
