//! An Arena level as `info` reports it. The names of these fields are promised to scripts.

use std::fmt;

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{ArenaLevel, Driver, Ground, PieceKind, Rules, Tile};
use bankshot_levels::settings::Settings as _;
use serde::Serialize;

use crate::games::TankFacts;
use crate::widgets::tally;

#[derive(Default, Serialize)]
pub struct Description {
    width: i32,
    height: i32,
    grid: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ground: Vec<String>,
    colour: String,
    time_limit: f32,
    players: Vec<TankFacts>,
    bots: Vec<TankFacts>,
    boxes: Vec<FreeBox>,
}

#[derive(Serialize)]
struct FreeBox {
    kind: &'static str,
    x: f32,
    y: f32,
    length: f32,
    width: f32,
    angle: f32,
}

/// The tiles, and the ground where it shows. Teleporters are all `T`, since their groups are spelt like tiles.
fn spelt(level: &ArenaLevel) -> Vec<String> {
    let symbol = |cell| match (
        level.tiles.get(cell).unwrap_or_default(),
        level.ground.get(cell).unwrap_or_default(),
    ) {
        (Tile::Floor, Ground::Teleporter(_)) => 'T',
        (Tile::Floor, ground) => ground.symbol(),
        (tile, _) => tile.symbol(),
    };
    let size = level.tiles.size();
    (0..size.y).map(|y| (0..size.x).map(|x| symbol(glam::IVec2::new(x, y))).collect()).collect()
}

impl Description {
    pub fn of(level: &ArenaLevel) -> Self {
        let [width, height] = level.tiles.size().into();
        let (ground, [red, green, blue]) =
            (if level.ground.is_blank() { Vec::new() } else { level.ground.spelt() }, level.colour);
        let mut all = Self {
            width,
            height,
            grid: spelt(level),
            ground,
            colour: format!("#{red:02x}{green:02x}{blue:02x}"),
            time_limit: level.rules.applied_to(Rules::DEFAULT).time_limit,
            ..Self::default()
        };
        for (_, piece) in level.pieces() {
            let ([x, y], angle) = (piece.at.into(), piece.degrees);
            match &piece.kind {
                PieceKind::Tank(tank) => {
                    let (list, preset) = match tank.driver {
                        Driver::Player => (&mut all.players, None),
                        Driver::Bot(_) => (&mut all.bots, Some(tank.preset_name().to_owned())),
                    };
                    let team = tank.team.name().to_owned();
                    list.push(TankFacts { x, y, heading: angle, team, preset, shells: Vec::new() });
                }
                PieceKind::Box(free_box) => {
                    let (kind, [length, width]) = (free_box.kind.key(), free_box.size.into());
                    all.boxes.push(FreeBox { kind, x, y, length, width, angle });
                }
            }
        }
        all
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Board:      {} x {} tiles", self.width, self.height)?;
        writeln!(f, "Players:    {}", self.players.len())?;
        writeln!(
            f,
            "Bots:       {}",
            tally(self.bots.iter().filter_map(|bot| bot.preset.as_deref()))
        )?;
        write!(f, "Free boxes: {}", tally(self.boxes.iter().map(|it| it.kind)))
    }
}
