//! A sketch in the window.

use egui::emath::GuiRounding as _;
use egui::{Mesh, Painter, Rect, Shape};

use super::Sketch;
use super::sketch::{Figure, Label};

impl Sketch {
    pub fn paint(self, painter: &Painter) {
        let pixels_per_point = painter.pixels_per_point();
        let mut shapes = Vec::with_capacity(self.figures.len());
        // A run of blocks is far cheaper as one mesh.
        let mut blocks = Mesh::default();
        for figure in self.figures {
            let shape = match figure {
                Figure::Block(rect, fill) => {
                    blocks.add_colored_rect(rect.round_to_pixels(pixels_per_point), fill);
                    continue;
                }
                Figure::Polygon(corners, fill) => {
                    Shape::convex_polygon(corners, fill, egui::Stroke::NONE)
                }
                Figure::Disc(centre, radius, fill) => Shape::circle_filled(centre, radius, fill),
                Figure::Ring(centre, radius, stroke) => {
                    Shape::circle_stroke(centre, radius, stroke)
                }
                Figure::Segment(ends, stroke) => Shape::line_segment(ends, stroke),
            };
            if !blocks.is_empty() {
                shapes.push(Shape::mesh(std::mem::take(&mut blocks)));
            }
            shapes.push(shape);
        }
        shapes.push(Shape::mesh(blocks));
        for label in self.labels {
            let galley = painter.layout_no_wrap(label.text, Label::FONT, Label::INK);
            let text = Rect::from_center_size(label.centre, galley.size());
            shapes.push(Shape::rect_filled(text.expand2(Label::PADDING), 3.0, label.plate));
            shapes.push(Shape::galley(text.min, galley, Label::INK));
        }
        painter.extend(shapes);
    }
}
