//! Invaders in the shell.

mod edit;
mod examine;
mod look;
mod play;

use std::fmt;

use bankshot_levels::invaders::{FIELD, InvadersLevel};
use bankshot_runtime::games::invaders::March;
use bankshot_runtime::geometry::Aabb;
use glam::Vec2;
use serde::Serialize;

use super::Presented;
use crate::draw::Sketch;
use crate::widgets::tally;

impl Presented for InvadersLevel {
    type Stage = play::InvadersStage;
    const TANK_LENGTH: f32 = 22.0;

    fn extent(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, FIELD)
    }

    fn draw(&self, sketch: &mut Sketch) {
        look::sky(sketch, March::of(self).landing_line);
        self.pieces().values().for_each(|piece| look::piece(sketch, piece));
        look::tank(sketch, (FIELD.x - Self::TANK_LENGTH) / 2.0, 0, false);
    }

    fn describe(&self) -> impl Serialize + fmt::Display {
        let bots = self.invaders().map(|(_, at, it)| Bot {
            x: at.x,
            y: at.y,
            heading: 90.0,
            preset: it.kind.name,
        });
        let players = [Bot {
            x: (FIELD.x - Self::TANK_LENGTH) / 2.0,
            y: bankshot_runtime::games::invaders::TANK_TOP,
            heading: 270.0,
            preset: "player",
        }];
        let blocks = self.blocks().map(Into::into).collect();
        Description {
            width: FIELD.x as u32,
            height: FIELD.y as u32,
            players,
            bots: bots.collect(),
            blocks,
        }
    }
}

/// The names of these fields are promised to scripts.
#[derive(Serialize)]
struct Description {
    width: u32,
    height: u32,
    players: [Bot; 1],
    bots: Vec<Bot>,
    blocks: Vec<[f32; 2]>,
}

#[derive(Serialize)]
struct Bot {
    x: f32,
    y: f32,
    heading: f32,
    preset: &'static str,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Invaders:   {}", tally(self.bots.iter().map(|bot| bot.preset)))?;
        write!(f, "Blocks:     {}", self.blocks.len())
    }
}
