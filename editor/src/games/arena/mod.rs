//! Arena in the shell: its look, its editing tools, its overlays and its play screen.

mod describe;
mod edit;
mod examine;
mod look;
mod play;

use std::fmt::Display;

use bankshot_levels::arena::ArenaLevel;
use bankshot_runtime::geometry::Aabb;
use glam::Vec2;
use serde::Serialize;

use super::Presented;
use crate::draw::Sketch;

impl Presented for ArenaLevel {
    type Stage = play::ArenaStage;

    const TANK_LENGTH: f32 = 0.78;

    fn extent(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, self.tiles.size().as_vec2()).inflated(look::RIM + 0.1)
    }

    fn draw(&self, sketch: &mut Sketch) {
        look::level(sketch, self);
    }

    fn describe(&self) -> impl Serialize + Display {
        describe::Description::of(self)
    }
}
