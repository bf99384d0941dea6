//! A sketch as an image, a pixel to a point.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use egui::{Color32, Pos2, Rect};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use super::sketch::{Figure, Label};
use super::{Sketch, TABLE};

/// The bytes of a PNG file. `None` if the sketch's screen has no area.
pub fn png(sketch: &Sketch) -> Option<Vec<u8>> {
    pixels(sketch)?.encode_png().ok()
}

pub(super) fn pixels(sketch: &Sketch) -> Option<Pixmap> {
    let screen = sketch.view.screen;
    let mut image = Pixmap::new(screen.width() as u32, screen.height() as u32)?;
    block(&mut image, screen, TABLE);
    for figure in &sketch.figures {
        let circle = |at: Pos2, radius| PathBuilder::from_circle(at.x, at.y, radius);
        match *figure {
            Figure::Block(rect, colour) => block(&mut image, rect, colour),
            Figure::Polygon(ref corners, colour) => fill(&mut image, through(corners), colour),
            Figure::Disc(at, radius, colour) => fill(&mut image, circle(at, radius), colour),
            Figure::Ring(at, radius, pen) => stroke(&mut image, circle(at, radius), pen),
            Figure::Segment(ends, pen) => stroke(&mut image, through(&ends), pen),
        }
    }
    let mut fonts =
        std::cell::LazyCell::new(|| Fonts::new(TextOptions::default(), FontDefinitions::default()));
    sketch.labels.iter().for_each(|it| label(&mut image, it, &mut fonts));
    Some(image)
}

fn paint(colour: Color32) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn through(points: &[Pos2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.x, points.first()?.y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn block(image: &mut Pixmap, rect: Rect, colour: Color32) {
    let (min, max) = (rect.min.round(), rect.max.round());
    let rect = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
    if let Some(rect) = rect.filter(|it| it.width() > 0.0 && it.height() > 0.0) {
        let paint = Paint { anti_alias: false, ..paint(colour) };
        image.fill_rect(rect, &paint, Transform::identity(), None);
    }
}

fn fill(image: &mut Pixmap, path: Option<Path>, colour: Color32) {
    if let Some(path) = path {
        image.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
}

fn stroke(image: &mut Pixmap, path: Option<Path>, pen: egui::Stroke) {
    if let Some(path) = path {
        let stroke = tiny_skia::Stroke { width: pen.width, ..Default::default() };
        image.stroke_path(&path, &paint(pen.color), &stroke, Transform::identity(), None);
    }
}

/// The window's own fonts lay the text out, and their atlas supplies each glyph's pixels.
fn label(image: &mut Pixmap, label: &Label, fonts: &mut Fonts) {
    let galley = fonts.with_pixels_per_point(1.0).layout_no_wrap(
        label.text.clone(),
        Label::FONT,
        Label::INK,
    );
    let text = Rect::from_center_size(label.centre, galley.size());
    block(image, text.expand2(Label::PADDING), label.plate);
    let atlas = fonts.texture_atlas().image();
    for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
        let uv = glyph.uv_rect;
        let corner = (text.min.round() + glyph.pos.to_vec2() + uv.offset).round();
        for (y, row) in (uv.min[1]..uv.max[1]).enumerate() {
            for (x, column) in (uv.min[0]..uv.max[0]).enumerate() {
                let at = corner + egui::vec2(x as f32, y as f32);
                let ink = atlas[(column.into(), row.into())];
                block(image, Rect::from_min_size(at, egui::Vec2::splat(1.0)), ink);
            }
        }
    }
}
