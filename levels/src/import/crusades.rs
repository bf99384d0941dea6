//! A level of Tanks: The Crusades: `{HEAD|OBSTACLES|TANKS|TEAMS}`, with entries split on `,` and
//! their fields on `-`. Whole coordinates there are the middles of tiles.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use super::Notes;
use super::rectangles::Rectangles;
use crate::arena::{
    ArenaLevel, BoxKind, Driver, Piece, Preset, Rules, TankSettings, Team, Tile, presets,
};
use crate::error::quoted;
use crate::file::Opened;
use crate::settings::{Overrides, Settings as _};
use crate::{AnyLevel, Grid, Level, LevelError, limits};

pub const EXTENSION: &str = "tanks";

/// Where two share a tile, the earlier wins.
const OBSTACLES: [(&str, Tile); 3] =
    [("hard", Tile::Wall), ("normal", Tile::Loose), ("hole", Tile::Pit)];
const STAND_IN: &str = "crusades/brown";
const SECTIONS: [&str; 5] = ["coins", "shop", "items", "tanks", "builds"];

pub fn read(name: &str, text: &str) -> Result<Opened, LevelError> {
    let mut reader = Reader { text, notes: Notes::default() };
    let mut parts = reader.level_string()?.split('|');
    let [head, obstacles, tanks, teams] = std::array::from_fn(|_| parts.next().unwrap_or(""));
    let (size, rules) = reader.head(head)?;
    let mut level = reader.obstacles(obstacles, size)?;
    level.rules = Overrides::between(&Rules::DEFAULT, &rules);
    let teams = reader.teams(teams);
    for entry in entries(tanks) {
        let tank = reader.tank(entry, &teams)?;
        level.add(tank).map_err(|error| reader.place(error, entry))?;
    }
    let name = name.trim().chars().take(limits::NAME_CHARS).collect();
    let level = AnyLevel::Arena(Level { name, ..Level::untitled(level) });
    Ok(Opened { level, source: None, notes: reader.notes.into_sentences() })
}

fn entries(part: &str) -> impl Iterator<Item = &str> {
    part.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The first `N` fields, with empty ones for those that are missing.
fn fields<const N: usize>(entry: &str, separator: char) -> [&str; N] {
    let mut fields = entry.split(separator).map(str::trim);
    std::array::from_fn(|_| fields.next().unwrap_or(""))
}

struct Reader<'a> {
    text: &'a str,
    notes: Notes,
}

impl<'a> Reader<'a> {
    /// Puts an error on the line of `part`, which is a slice of the file.
    fn place(&self, error: LevelError, part: &str) -> LevelError {
        error.at(self.text, part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn number(&self, field: &str, entry: &str, form: &str) -> Result<f32, LevelError> {
        field.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
            let problem = format!("{} in {} is not a number", quoted(field), quoted(entry));
            self.place(LevelError::new(problem, format!("Write it as {form}.")), entry)
        })
    }

    fn level_string(&mut self) -> Result<&'a str, LevelError> {
        let has_line = |word| self.text.lines().any(|line| line.trim().eq_ignore_ascii_case(word));
        let is_level = |line: &&str| line.trim_start().starts_with('{') && line.contains('|');
        if has_line("levels") || self.text.lines().filter(is_level).nth(1).is_some() {
            return Err(LevelError::new(
                "this is a whole crusade, and Bankshot opens single levels",
                "Copy one level's {...} line into a .tanks file of its own.",
            ));
        }
        for section in SECTIONS.into_iter().filter(|section| has_line(section)) {
            self.notes.add(format!("The `{section}` section was left out"));
        }
        let inside = self.text.split_once('{').and_then(|(_, rest)| rest.split_once('}'));
        inside.map(|(inside, _)| inside).filter(|inside| inside.contains('|')).ok_or_else(|| {
            let remedy = "A Crusades level looks like {28,18|4-5-hard|2-2-player-0}.";
            LevelError::new("there is no whole level string here", remedy)
                .at(self.text, self.text.find('{').unwrap_or(0))
        })
    }

    fn head(&mut self, head: &str) -> Result<(IVec2, Rules), LevelError> {
        const FORM: &str = "WIDTH,HEIGHT and then any colours and time limit";
        let [width, height, red, .., timer, light, _] =
            fields::<11>(head.trim().trim_start_matches('*'), ',');
        let size =
            Vec2::new(self.number(width, head, FORM)?, self.number(height, head, FORM)?).trunc();
        let most = limits::BOARD_SIDE;
        if size.min_element() < 1.0 || size.max_element() > most as f32 {
            let problem = format!("the board is {} x {} tiles", size.x, size.y);
            let remedy = format!("Make each side 1 to {most} tiles.");
            return Err(self.place(LevelError::new(problem, remedy), head));
        }
        if !red.is_empty() {
            self.notes.add("The floor colour was left out");
        }
        if !light.is_empty() && self.number(light, head, FORM)? != 100.0 {
            self.notes.add("The lighting was left out");
        }
        let time_limit =
            if timer.is_empty() { 0.0 } else { self.number(timer, head, FORM)?.trunc() };
        Ok((size.as_ivec2(), Rules { time_limit, ..Rules::DEFAULT }))
    }

    /// `a` or `a...b`, as the first coordinate and how many there are.
    fn run(&self, field: &str, entry: &str) -> Result<(f32, f32), LevelError> {
        const FORM: &str = "X-Y or X-Y-TYPE, where X and Y may be ranges like 3...7";
        let (first, last) = field.split_once("...").unwrap_or((field, field));
        let (first, last) = (self.number(first, entry, FORM)?, self.number(last, entry, FORM)?);
        Ok((first, (last - first).floor() + 1.0))
    }

    fn obstacles(&mut self, part: &str, size: IVec2) -> Result<ArenaLevel, LevelError> {
        let mut layers = OBSTACLES.map(|_| Rectangles::new(size));
        let mut level = ArenaLevel::new(Grid::from_fn(size, |_| Tile::Floor));
        for entry in entries(part) {
            let [x, y, kind] = fields(entry, '-');
            let ((x, columns), (y, rows)) = (self.run(x, entry)?, self.run(y, entry)?);
            let (start, count) = (Vec2::new(x, y), Vec2::new(columns, rows));
            let kind = if kind.is_empty() { "normal" } else { kind };
            let Some(layer) =
                OBSTACLES.iter().position(|(name, _)| name.eq_ignore_ascii_case(kind))
            else {
                self.notes.add(format!("Obstacles of type {} were left out", quoted(kind)));
                continue;
            };
            if count.min_element() < 1.0 {
                continue;
            }
            if (start + count).cmpgt(size.as_vec2()).any() {
                self.notes.add("Obstacles beyond the board's edge were left out");
            }
            if start != start.round() && OBSTACLES[layer].1 == Tile::Wall {
                let count = count.min(size.as_vec2());
                let wall = Piece::free_box(BoxKind::Wall, start + count / 2.0, count, 0.0);
                level.add(wall).map_err(|error| self.place(error, entry))?;
                continue;
            }
            if start != start.round() {
                self.notes.add("Blocks and holes between tiles were moved to the nearest tile");
            }
            layers[layer].add(start.round().as_ivec2(), (start.round() + count).as_ivec2());
        }
        let covers = layers.map(Rectangles::into_cover);
        level.tiles = Grid::from_fn(size, |cell| {
            covers
                .iter()
                .position(|covers| covers(cell))
                .map_or(Tile::Floor, |layer| OBSTACLES[layer].1)
        });
        Ok(level)
    }

    fn teams(&mut self, part: &str) -> BTreeSet<Team> {
        let team = |entry| {
            let [name, friendly_fire] = fields(entry, '-');
            if friendly_fire.eq_ignore_ascii_case("false") {
                self.notes.add(format!("Friendly fire is on for team {}", quoted(name)));
            }
            Team::named(name)
        };
        entries(part).map(team).collect()
    }

    fn tank(&mut self, entry: &str, teams: &BTreeSet<Team>) -> Result<Piece, LevelError> {
        const FORM: &str = "X-Y-TYPE-ANGLE";
        let [x, y, kind, quarter_turns, team] = fields(entry, '-');
        let at = Vec2::new(self.number(x, entry, FORM)?, self.number(y, entry, FORM)?) + 0.5;
        let quarter_turns =
            if quarter_turns.is_empty() { 0.0 } else { self.number(quarter_turns, entry, FORM)? };
        let driver = self.driver(&kind.to_lowercase());
        let mut piece = Piece::tank(driver, at, quarter_turns % 4.0 * 90.0);
        if let Some(tank) = piece.as_tank_mut() {
            if driver == Driver::Player {
                tank.overrides =
                    Overrides::between(&TankSettings::DEFAULT, &presets::CRUSADES_PLAYER);
            }
            if !teams.is_empty() {
                tank.team =
                    teams.get(&Team::named(team)).cloned().unwrap_or(Team::named(Team::NONE));
            }
        }
        Ok(piece)
    }

    fn driver(&mut self, kind: &str) -> Driver {
        if kind == "player" {
            return Driver::Player;
        }
        if kind == "white" {
            self.notes.add("Tanks of type `white` are visible");
        }
        let preset = Preset::named(&format!("crusades/{kind}")).or_else(|| {
            self.notes.add(format!("Tanks of type {} became `{STAND_IN}`", quoted(kind)));
            Preset::named(STAND_IN)
        });
        Driver::Bot(preset.unwrap_or(&presets::BOTS[0]))
    }
}
