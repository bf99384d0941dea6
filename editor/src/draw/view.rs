use bankshot_runtime::geometry::Aabb;
use egui::{Pos2, Rect};
use glam::Vec2;

/// Which part of a game's world fills a rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub screen: Rect,
    /// The world point in the middle.
    pub centre: Vec2,
    /// Screen points in one world unit.
    pub scale: f32,
}

impl View {
    /// The closest view that shows all of `area`.
    pub fn fitting(screen: Rect, area: Aabb) -> Self {
        let room = Vec2::new(screen.width(), screen.height()).max(Vec2::ONE);
        let scale = (room / (area.max - area.min)).min_element();
        // At a whole number, every tile gets the same pixels.
        let scale = if scale > 8.0 { scale.floor() } else { scale };
        Self { screen, centre: (area.min + area.max) / 2.0, scale }
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.screen.center() + egui::vec2(offset.x, offset.y)
    }

    pub fn to_world(&self, point: Pos2) -> Vec2 {
        let offset = point - self.screen.center();
        self.centre + Vec2::new(offset.x, offset.y) / self.scale
    }

    pub fn visible(&self) -> Aabb {
        Aabb { min: self.to_world(self.screen.min), max: self.to_world(self.screen.max) }
    }
}
