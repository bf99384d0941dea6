//! A heat map on the canvas. Size says as much as colour.

use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::lab::{Heat, Survey};
use egui::Color32;

use crate::draw::Sketch;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Map {
    Nothing,
    #[default]
    PlayerDeaths,
    BotDeaths,
    PlayerMovement,
    BotMovement,
}

impl Map {
    pub const ALL: [Self; 5] = [
        Self::Nothing,
        Self::PlayerDeaths,
        Self::BotDeaths,
        Self::PlayerMovement,
        Self::BotMovement,
    ];

    pub fn name(self) -> &'static str {
        ["Nothing", "Where players die", "Where bots die", "Where players go", "Where bots go"]
            [self as usize]
    }

    pub fn of(self, survey: &Survey) -> Option<&Heat> {
        survey.deaths.iter().chain(&survey.movement).nth((self as usize).checked_sub(1)?)
    }
}

pub fn draw(sketch: &mut Sketch, heat: &Heat) {
    let most = heat.counts.iter().copied().max().unwrap_or_default() as f32;
    for (middle, count) in heat.squares() {
        // By the root, or a spawn's square would outshine all the rest.
        let share = (count as f32 / most).sqrt();
        let colour = Color32::from_rgb(0xff, 0xb0, 0x20)
            .lerp_to_gamma(Color32::from_rgb(0xc0, 0x10, 0x40), share);
        sketch.block(
            Aabb::around(middle, heat.pitch * (0.12 + 0.38 * share)),
            colour.gamma_multiply(0.45 + 0.35 * share),
        );
    }
}
