//! Artillery in the shell.

mod edit;
mod effects;
mod examine;
mod forms;
mod hud;
mod land;
mod overlays;
mod play;
mod sky;
mod tank;

use std::fmt;

use bankshot_levels::artillery::{ArtilleryLevel, Soil};
use bankshot_runtime::geometry::Aabb;
use glam::Vec2;
use serde::Serialize;

use super::Presented;
use crate::draw::Sketch;
use crate::edit::{Editable as _, Placed as _};
use crate::games::TankFacts;
use crate::widgets::tally;

impl Presented for ArtilleryLevel {
    type Stage = play::ArtilleryStage;
    const TANK_LENGTH: f32 = 26.0;

    fn extent(&self) -> Aabb {
        self.area()
    }

    fn draw(&self, sketch: &mut Sketch) {
        let colours = land::Colours::of(self.rules().scenery);
        sky::backdrop(sketch, self.area(), self.area().max, colours, 0.0);
        land::draw(sketch, &self.terrain, &self.terrain, colours);
        self.tanks().values().for_each(|tank| tank.draw(sketch));
    }

    fn describe(&self) -> impl Serialize + fmt::Display {
        let tanks = |players| {
            let chosen = self.tanks().values().filter(|it| it.is_player == players);
            chosen
                .map(|it| TankFacts {
                    x: it.at.x,
                    y: it.at.y,
                    heading: 180.0 * f32::from(it.faces_left),
                    team: it.team.clone(),
                    preset: Some(it.preset.name.clone()),
                    shells: it.shells(),
                })
                .collect()
        };
        let pixels = |wanted| {
            self.terrain
                .columns()
                .iter()
                .flat_map(|it| it.runs())
                .filter(|(_, soil)| *soil == wanted)
                .map(|(span, _)| span.len())
                .sum()
        };
        let Vec2 { x, y } = self.area().max;
        Description {
            width: x as u32,
            height: y as u32,
            earth: pixels(Soil::Earth),
            rock: pixels(Soil::Rock),
            players: tanks(true),
            bots: tanks(false),
        }
    }
}

/// The names of these fields are promised to scripts.
#[derive(Serialize)]
struct Description {
    width: u32,
    height: u32,
    earth: usize,
    rock: usize,
    players: Vec<TankFacts>,
    bots: Vec<TankFacts>,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Terrain:    {} x {} pixels, {} of earth and {} of rock",
            self.width, self.height, self.earth, self.rock
        )?;
        writeln!(f, "Players:    {}", self.players.len())?;
        write!(
            f,
            "Bots:       {}",
            crate::cli::inert(tally(self.bots.iter().filter_map(|bot| bot.preset.as_deref())))
        )
    }
}
