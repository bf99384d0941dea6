//! Hover in the shell.

mod cameras;
mod edit;
mod examine;
mod hud;
mod models;
mod overlays;
mod plan;
mod play;
mod scenery;

use std::fmt;

use bankshot_levels::hover::{HoverLevel, Piece};
use bankshot_runtime::games::hover::slabs;
use bankshot_runtime::geometry::Aabb;
use serde::Serialize;

use super::Presented;
use crate::draw::Sketch;
use crate::edit::{Editable as _, Placed as _};
use crate::games::TankFacts;
use crate::widgets::tally;

impl Presented for HoverLevel {
    type Stage = play::HoverStage;
    const TANK_LENGTH: f32 = 6.0;
    const PREVIEW: Option<super::Preview<Self>> = Some(cameras::preview);

    fn extent(&self) -> Aabb {
        self.area().inflated(4.0)
    }

    fn draw(&self, sketch: &mut Sketch) {
        plan::platform(sketch, self.extent(), &slabs(&self.platform));
        self.pieces().iter().rev().for_each(|(_, piece)| piece.draw(sketch));
    }

    fn describe(&self) -> impl Serialize + fmt::Display {
        let tanks = |players| {
            let chosen = self.tanks().filter(|(.., it)| it.is_player == players);
            chosen
                .map(|(_, piece, it)| TankFacts {
                    x: piece.at.x,
                    y: piece.at.y,
                    heading: piece.degrees,
                    team: it.team.clone(),
                    preset: Some(it.preset.name.to_owned()),
                    shells: Vec::new(),
                })
                .collect()
        };
        let block = |(piece, it): (&Piece, &bankshot_levels::hover::Block)| Block {
            kind: piece.list(),
            x: piece.at.x,
            y: piece.at.y,
            length: it.size.x,
            width: it.size.y,
            height: it.settings().height,
            angle: piece.degrees,
        };
        let size = self.platform.size();
        Description {
            width: size.x,
            height: size.y,
            grid: self.platform.spelt(),
            players: tanks(true),
            bots: tanks(false),
            boxes: self.blocks().map(block).collect(),
            cubes: self.cubes(),
        }
    }
}

/// The names of these fields are promised to scripts.
#[derive(Serialize)]
struct Description {
    width: i32,
    height: i32,
    grid: Vec<String>,
    players: Vec<TankFacts>,
    bots: Vec<TankFacts>,
    boxes: Vec<Block>,
    cubes: usize,
}

#[derive(Serialize)]
struct Block {
    kind: &'static str,
    x: f32,
    y: f32,
    length: f32,
    width: f32,
    height: u32,
    angle: f32,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Platform:   {} x {}", self.width, self.height)?;
        writeln!(f, "Players:    {}", self.players.len())?;
        writeln!(
            f,
            "Bots:       {}",
            tally(self.bots.iter().filter_map(|bot| bot.preset.as_deref()))
        )?;
        write!(
            f,
            "Blocks:     {}, with {} cubes",
            tally(self.boxes.iter().map(|it| it.kind)),
            self.cubes
        )
    }
}
