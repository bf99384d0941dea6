//! A game is drawn once, as a [`Sketch`] of plain figures. The window paints it, and `render`
//! rasterises the same list with no display.

mod camera;
mod paint;
mod raster;
mod sketch;
mod thumbnails;
mod view;

pub use camera::Camera;
pub use raster::png;
pub use sketch::{Dash, Pen, Sketch};
pub use thumbnails::Thumbnails;
pub use view::View;

/// What a board lies on.
pub const TABLE: egui::Color32 = egui::Color32::from_rgb(0x1b, 0x1c, 0x20);

pub const INK: egui::Color32 = egui::Color32::from_rgb(0x26, 0x23, 0x22);
/// Behind a label.
pub const PLATE: egui::Color32 = egui::Color32::from_rgba_premultiplied(0x1e, 0x1c, 0x1b, 0xcc);
pub const ALARM: egui::Color32 = egui::Color32::from_rgb(0xd9, 0x22, 0x22);

pub fn rgb([red, green, blue]: [u8; 3]) -> egui::Color32 {
    egui::Color32::from_rgb(red, green, blue)
}
