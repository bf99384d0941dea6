//! A level string: `HEAD|OBSTACLES|TANKS|TEAMS`, with entries split on `,` and their fields on `-`.
//! Whole coordinates there are the middles of tiles.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{CustomTanks, File, fields};
use crate::arena::{Ground, Rules, TankSettings, Team, Tile, presets};
use crate::error::quoted;
use crate::import::{Budget, Draft, Notes};
use crate::settings::{Overrides, Settings as _};
use crate::{LevelError, limits};

fn entries(part: &str) -> impl Iterator<Item = &str> {
    part.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

pub fn read(
    file: File<'_>,
    string: &str,
    customs: &CustomTanks,
    notes: &Notes,
    budget: &mut Budget,
) -> Result<Draft, LevelError> {
    let [head, obstacles, tanks, teams] = fields(string, '|');
    let mut draft = read_head(file, head, budget)?;
    draft.notes.add_all(notes);
    let teams = read_teams(teams, &mut draft.notes);
    for entry in entries(tanks) {
        tank(file, entry, &teams, customs, &mut draft).map_err(|error| file.place(error, entry))?;
    }
    // After the tanks, since each new preset goes over all the pieces.
    for entry in entries(obstacles) {
        obstacle(file, entry, &mut draft, budget).map_err(|error| file.place(error, entry))?;
    }
    budget.spend_on(&draft.level).map_err(|error| file.place(error, string))?;
    let mut rules = draft.level.rules.applied_to(Rules::DEFAULT);
    rules.random_spawn =
        draft.level.tanks().filter(|(.., it)| it.driver == crate::arena::Driver::Player).count()
            > 1;
    draft.level.rules = Overrides::between(&Rules::DEFAULT, &rules);
    let peaceful: Vec<_> = teams
        .into_values()
        .filter(|(_, friendly_fire)| !friendly_fire)
        .map(|(team, _)| team)
        .collect();
    let tanks: Vec<_> = draft
        .level
        .tanks()
        .filter(|(.., it)| peaceful.contains(&it.team))
        .map(|(id, ..)| id)
        .collect();
    for id in tanks {
        draft.level.change(id, |piece| {
            if let Some(tank) = piece.as_tank_mut() {
                tank.overrides = Overrides::between(
                    &tank.preset_settings(),
                    &TankSettings { harms_friends: false, ..tank.settings() },
                );
            }
        });
    }
    Ok(draft)
}

fn read_head(file: File<'_>, head: &str, budget: &mut Budget) -> Result<Draft, LevelError> {
    const FORM: &str = "WIDTH,HEIGHT and then any colours and time limit";
    let given = fields::<11>(head.trim_start_matches('*'), ',');
    let size =
        Vec2::new(file.number(given[0], head, FORM)?, file.number(given[1], head, FORM)?).trunc();
    let mut numbers = [235.0, 207.0, 166.0, 20.0, 20.0, 20.0, 0.0, 100.0, 50.0];
    for (number, field) in numbers.iter_mut().zip(&given[2..]) {
        *number = file.number_or(*number, field, head, FORM)?.trunc();
    }
    let [.., time_limit, light, shadow] = numbers;
    let mut draft = Draft::new(size, budget).map_err(|error| file.place(error, head))?;
    // Each tile there adds a random part of the second three numbers.
    draft.level.colour = std::array::from_fn(|it| (numbers[it] + numbers[it + 3] / 2.0) as u8);
    draft.level.rules =
        Overrides::between(&Rules::DEFAULT, &Rules { time_limit, ..Rules::DEFAULT });
    if [light, shadow] != [100.0, 50.0] {
        draft.notes.add("The lighting was left out");
    }
    Ok(draft)
}

/// `a` or `a...b`, as the first coordinate and how many there are.
fn run(file: File<'_>, field: &str, entry: &str) -> Result<(f32, f32), LevelError> {
    const FORM: &str = "X-Y or X-Y-TYPE, where X and Y may be ranges like 3...7";
    let (first, last) = field.split_once("...").unwrap_or((field, field));
    let (first, last) = (file.number(first, entry, FORM)?, file.number(last, entry, FORM)?);
    if last - first >= limits::IMPORTED_RANGE {
        let problem = format!(
            "the range {} is over the limit of {} tiles",
            quoted(field),
            limits::IMPORTED_RANGE
        );
        return Err(LevelError::new(problem, "Keep it within the board."));
    }
    Ok((first, ((last - first + 1e-3).floor() + 1.0).max(0.0)))
}

enum Obstacle {
    Tile(Tile),
    Ground(Ground),
    Teleporter(i64),
}

fn obstacle(
    file: File<'_>,
    entry: &str,
    draft: &mut Draft,
    budget: &mut Budget,
) -> Result<(), LevelError> {
    let [x, y, kind, extra] = fields(entry, '-');
    let ((x, columns), (y, rows)) = (run(file, x, entry)?, run(file, y, entry)?);
    let extra_or = |usual| file.number_or(usual, extra, entry, "X-Y-TYPE-NUMBER");
    let obstacle = match kind.to_ascii_lowercase().as_str() {
        "" | "normal" => Obstacle::Tile(Tile::Loose),
        "hard" => Obstacle::Tile(Tile::Wall),
        "hole" => Obstacle::Tile(Tile::Pit),
        "bouncy" => Obstacle::Tile(Tile::Bouncy),
        "nobounce" => Obstacle::Tile(Tile::Absorbing),
        "explosive" => Obstacle::Tile(Tile::Explosive),
        "breakable" => {
            let hits = extra_or(1.0)?.ceil() as u8;
            if hits > Tile::MOST_HITS {
                draft
                    .notes
                    .add(format!("The highest breakable blocks go after {} hits", Tile::MOST_HITS));
            }
            Obstacle::Tile(Tile::Brittle(hits.clamp(1, Tile::MOST_HITS)))
        }
        "shrub" => Obstacle::Ground(Ground::Shrub),
        "snow" => Obstacle::Ground(Ground::Snow),
        "mud" => Obstacle::Ground(Ground::Mud),
        "ice" => Obstacle::Ground(Ground::Ice),
        "boostpanel" => Obstacle::Ground(Ground::Boost),
        "teleporter" => Obstacle::Teleporter(extra_or(0.0)? as i64),
        _ => {
            draft.notes.add(format!("Obstacles of type {} were left out", quoted(kind)));
            return Ok(());
        }
    };
    let (start, count) = (Vec2::new(x, y), Vec2::new(columns, rows));
    let on_board = count.min((draft.level.tiles.size().as_vec2() - start).ceil().max(Vec2::ZERO));
    if on_board != count && count.min_element() > 0.0 {
        draft.note_off_board();
    }
    budget.spend(on_board.as_ivec2())?;
    for step in (0..on_board.y as u16)
        .flat_map(|y| (0..on_board.x as u16).map(move |x| Vec2::new(x.into(), y.into())))
    {
        match obstacle {
            Obstacle::Tile(tile) => draft.block(start + step, tile)?,
            Obstacle::Ground(ground) => draft.ground(start + step, ground),
            Obstacle::Teleporter(group) => draft.teleporter(start + step, group),
        }
    }
    Ok(())
}

/// By the name in the file: our team, and whether it has friendly fire.
type Teams<'a> = BTreeMap<&'a str, (Team, bool)>;

fn read_teams<'a>(part: &'a str, notes: &mut Notes) -> Teams<'a> {
    let (mut teams, mut taken) = (Teams::new(), std::collections::BTreeSet::new());
    for (number, entry) in (1..).zip(entries(part)) {
        let [name, friendly_fire, red] = fields(entry, '-');
        if !red.is_empty() {
            notes.add("The teams' colours were left out");
        }
        // There, `Red` and `red` are two teams, and `none` is a name like any other.
        let team = Some(Team::named(name)).filter(|it| !it.is_none() && taken.insert(it.clone()));
        let team = team.unwrap_or_else(|| Team::named(&format!("team-{number}")));
        teams.entry(name).or_insert((team, !friendly_fire.eq_ignore_ascii_case("false")));
    }
    teams
}

fn tank(
    file: File<'_>,
    entry: &str,
    teams: &Teams<'_>,
    customs: &CustomTanks,
    draft: &mut Draft,
) -> Result<(), LevelError> {
    const FORM: &str = "X-Y-TYPE-ANGLE";
    let [x, y, kind, quarter_turns, team] = fields(entry, '-');
    let at = Vec2::new(file.number(x, entry, FORM)?, file.number(y, entry, FORM)?) + 0.5;
    let pose = (at, file.number_or(0.0, quarter_turns, entry, FORM)? % 4.0 * 90.0);
    let is_player = kind.eq_ignore_ascii_case("player");
    let team = match teams.get(team) {
        Some((team, _)) => team.clone(),
        None if teams.is_empty() => Team::named(if is_player { "ally" } else { "enemy" }),
        None => Team::named(Team::NONE),
    };
    if is_player {
        return draft.player(&presets::crusades::PLAYER, pose, Some(team));
    }
    let name = customs.bring(&kind.to_lowercase(), draft)?;
    draft.bot(&name, presets::plainest_of("crusades"), pose, Some(team))
}
