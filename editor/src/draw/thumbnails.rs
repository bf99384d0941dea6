//! Small pictures of levels, each rasterised once.

use std::sync::Arc;
use std::task::Poll;

use bankshot_levels::pack::PackLevel;
use bankshot_levels::with_game;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui};

use super::{Sketch, TABLE, View, raster};
use crate::background::Pending;
use crate::games::Presented;

#[derive(Default)]
pub struct Thumbnails {
    /// Oldest first.
    made: Vec<(Arc<PackLevel>, TextureHandle)>,
    drawing: Option<(Arc<PackLevel>, Pending<Option<ColorImage>>)>,
}

impl Thumbnails {
    /// Large enough for an ordinary level to be drawn in detail.
    const PIXELS: egui::Vec2 = egui::vec2(432.0, 300.0);
    pub const ASPECT: f32 = Self::PIXELS.x / Self::PIXELS.y;
    const MOST: usize = 120;

    /// A thread makes one new picture at a time.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, level: &Arc<PackLevel>) {
        if let Some(Poll::Ready(image)) = self.drawing.as_ref().map(|(_, it)| it.poll())
            && let Some((level, _)) = self.drawing.take()
        {
            let image = image.flatten().unwrap_or(ColorImage::filled([1, 1], TABLE));
            self.made.drain(..usize::from(self.made.len() == Self::MOST));
            self.made
                .push((level, ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR)));
            ui.ctx().request_repaint();
        }
        ui.painter().rect_filled(rect, 4.0, TABLE);
        if let Some((_, texture)) = self.made.iter().find(|(other, _)| Arc::ptr_eq(other, level)) {
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        } else if ui.is_rect_visible(rect) && self.drawing.is_none() {
            let drawn = level.clone();
            let draw = move || {
                let image = raster::pixels(
                    &with_game!(&drawn.opened.level, it => Self::sketch(&it.content)),
                )?;
                let size = [image.width(), image.height()].map(|it| it as usize);
                Some(ColorImage::from_rgba_premultiplied(size, image.data()))
            };
            self.drawing = Some((level.clone(), Pending::start(ui.ctx(), draw)));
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
