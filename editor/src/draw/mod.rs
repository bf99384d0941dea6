//! A game is drawn once, as a [`Sketch`] of plain figures. The window paints it, and `render`
//! rasterises the same list with no display.

mod camera;
mod diorama;
mod lens;
mod paint;
mod raster;
mod sketch;
mod thumbnails;
mod view;

pub use camera::Camera;
pub use diorama::{Diorama, Row, blend};
pub use lens::Lens;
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

/// Lighter above 0, and darker below.
pub fn shade(colour: egui::Color32, by: f32) -> egui::Color32 {
    colour.lerp_to_gamma(
        if by > 0.0 { egui::Color32::WHITE } else { rgb([0x16, 0x10, 0x14]) },
        by.abs(),
    )
}

/// From 0 up to 1, and always the same for the same two numbers.
pub fn scatter(index: u32, salt: u32) -> f32 {
    let mixed = (index ^ salt.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}
