//! Small pictures of levels, each rasterised once.

use std::sync::Arc;

use bankshot_levels::pack::PackLevel;
use bankshot_levels::with_game;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui};

use super::{Sketch, TABLE, View, raster};
use crate::games::Presented;

#[derive(Default)]
pub struct Thumbnails {
    /// Oldest first.
    made: Vec<(Arc<PackLevel>, TextureHandle)>,
    last_pass: u64,
}

impl Thumbnails {
    /// Large enough for an ordinary level to be drawn in detail.
    const PIXELS: egui::Vec2 = egui::vec2(432.0, 300.0);
    pub const ASPECT: f32 = Self::PIXELS.x / Self::PIXELS.y;
    const MOST: usize = 120;

    /// Makes at most one new picture in a frame.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, level: &Arc<PackLevel>) {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.painter().rect_filled(rect, 4.0, TABLE);
        if let Some((_, texture)) = self.made.iter().find(|(other, _)| Arc::ptr_eq(other, level)) {
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        } else if ui.is_rect_visible(rect) {
            ui.ctx().request_repaint();
            if std::mem::replace(&mut self.last_pass, pass) != pass
                && let Some(image) = raster::pixels(
                    &with_game!(&level.opened.level, level => Self::sketch(&level.content)),
                )
            {
                let image = ColorImage::from_rgba_premultiplied(
                    [image.width(), image.height()].map(|it| it as usize),
                    image.data(),
                );
                self.made.drain(..usize::from(self.made.len() == Self::MOST));
                self.made.push((
                    level.clone(),
                    ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR),
                ));
            }
        }
    }

    fn sketch(level: &impl Presented) -> Sketch {
        let mut sketch = Sketch::new(View::fitting(
            Rect::from_min_size(Pos2::ZERO, Self::PIXELS),
            level.extent(),
        ));
        level.draw(&mut sketch);
        sketch
    }
}
