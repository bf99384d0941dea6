use bankshot_runtime::geometry::{Aabb, Obb};
use egui::{Color32, Pos2, Rect, Stroke};
use glam::Vec2;

use super::View;

/// Figures in the order of drawing. They are given in world units and kept in screen points, and
/// whatever is out of view is dropped.
#[derive(Debug)]
pub struct Sketch {
    pub view: View,
    visible: Aabb,
    pub(super) figures: Vec<Figure>,
    /// Drawn over every figure.
    pub(super) labels: Vec<Label>,
}

#[derive(Debug)]
pub(super) enum Figure {
    /// Has hard edges, so that neighbours leave no seam.
    Block(Rect, Color32),
    /// Convex, and clockwise.
    Polygon(Vec<Pos2>, Color32),
    Disc(Pos2, f32, Color32),
    Ring(Pos2, f32, Stroke),
    Segment([Pos2; 2], Stroke),
}

#[derive(Debug)]
pub(super) struct Label {
    pub centre: Pos2,
    pub text: String,
    pub plate: Color32,
}

impl Label {
    pub const FONT: egui::FontId = egui::FontId::proportional(11.5);
    pub const INK: Color32 = Color32::WHITE;
    pub const PADDING: egui::Vec2 = egui::vec2(4.0, 1.0);

    /// Roughly the room that it takes.
    fn extent(&self) -> Rect {
        Rect::from_center_size(self.centre, egui::vec2(5.6 * self.text.len() as f32 + 8.0, 15.0))
    }
}

/// A line's look. Its width is in screen points, whatever the zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Color32,
    pub width: f32,
    pub dash: Dash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

impl Pen {
    pub const fn new(colour: Color32, width: f32) -> Self {
        Self { colour, width, dash: Dash::Solid }
    }

    pub const fn with(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { colour: self.colour.gamma_multiply(opacity), ..self }
    }

    fn stroke(self) -> Stroke {
        Stroke::new(self.width, self.colour)
    }
}

impl Sketch {
    /// More than this could not be read, and would cost a frame its time.
    const MOST_LABELS: usize = 80;

    pub fn new(view: View) -> Self {
        let visible = view.visible().inflated(4.0 / view.scale);
        Self { view, visible, figures: Vec::new(), labels: Vec::new() }
    }

    /// A length on screen, in world units.
    pub fn points(&self, points: f32) -> f32 {
        points / self.view.scale
    }

    pub fn sees(&self, centre: Vec2, reach: f32) -> bool {
        self.visible.overlaps(Aabb::around(centre, reach))
    }

    pub fn block(&mut self, area: Aabb, fill: Color32) {
        if self.visible.overlaps(area) {
            let [min, max] = [area.min, area.max].map(|corner| self.view.to_screen(corner));
            self.figures.push(Figure::Block(Rect { min, max }, fill));
        }
    }

    /// A convex polygon whose corners run clockwise.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, fill: Color32) {
        let corners: Vec<_> = corners.into_iter().map(|it| self.view.to_screen(it)).collect();
        if Rect::from_points(&corners).intersects(self.view.screen) {
            self.figures.push(Figure::Polygon(corners, fill));
        }
    }

    pub fn quad(&mut self, shape: &Obb, fill: Color32) {
        if shape.axis == Vec2::X {
            self.block(shape.bounds(), fill);
        } else {
            self.polygon(shape.corners(), fill);
        }
    }

    pub fn rounded(&mut self, shape: &Obb, radius: f32, fill: Color32) {
        let radius = radius.min(shape.half.min_element() * 0.98);
        let steps = (radius * self.view.scale / 2.0).min(6.0) as usize;
        if steps == 0 {
            return self.polygon(shape.corners(), fill);
        }
        let turn = Vec2::from_angle(std::f32::consts::FRAC_PI_2 / steps as f32);
        let starts = [-shape.axis.perp(), shape.axis, shape.axis.perp(), -shape.axis];
        let hubs = shape.inflated(-radius).corners().into_iter().zip(starts);
        let arcs = hubs.flat_map(|(hub, start)| {
            let spokes = std::iter::successors(Some(start), move |it| Some(turn.rotate(*it)));
            spokes.take(steps + 1).map(move |spoke| hub + spoke * radius)
        });
        self.polygon(arcs, fill);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, fill: Color32) {
        if self.sees(centre, radius) {
            let at = self.view.to_screen(centre);
            self.figures.push(Figure::Disc(at, radius * self.view.scale, fill));
        }
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        if self.sees(centre, radius) {
            let at = self.view.to_screen(centre);
            self.figures.push(Figure::Ring(at, radius * self.view.scale, pen.stroke()));
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let (direction, length) = (to - from).normalize_and_length();
        // Only the part in view is cut into dashes.
        let [near, far] = [self.visible.min, self.visible.max].map(|it| (it - from) / direction);
        let start = near.min(far).max_element().max(0.0);
        let end = near.max(far).min_element().min(length);
        let (ink, period) = match pen.dash {
            Dash::Solid => (length, length),
            Dash::Dashed => (self.points(8.0), self.points(13.0)),
            Dash::Dotted => (self.points(3.0), self.points(7.0)),
        };
        if start < end {
            for dash in (start / period) as u32..(end / period).ceil() as u32 {
                let begins = dash as f32 * period;
                let ends = [begins, (begins + ink).min(end)]
                    .map(|along| self.view.to_screen(from + direction * along));
                self.figures.push(Figure::Segment(ends, pen.stroke()));
            }
        }
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, pen);
            to
        });
    }

    pub fn outline(&mut self, shape: &Obb, pen: Pen) {
        self.path(shape.corners().into_iter().cycle().take(5), pen);
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let (direction, length) = (to - from).normalize_and_length();
        let head = direction * self.points(3.5 + 2.0 * pen.width).min(length);
        self.line(from, to - head * 0.8, pen);
        self.polygon(
            [to, to - head + head.perp() * 0.55, to - head - head.perp() * 0.55],
            pen.colour,
        );
    }

    /// An X whose arms reach this many points.
    pub fn cross(&mut self, centre: Vec2, points: f32, pen: Pen) {
        for arm in [Vec2::ONE, Vec2::ONE.perp()].map(|it| it * self.points(points)) {
            self.line(centre - arm, centre + arm, pen.with(Dash::Solid));
        }
    }

    /// Draws something see-through.
    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let first = self.figures.len();
        if opacity > 0.0 {
            draw(self);
        }
        for figure in self.figures[first..].iter_mut().filter(|_| opacity < 1.0) {
            let (Figure::Block(_, colour)
            | Figure::Polygon(_, colour)
            | Figure::Disc(.., colour)
            | Figure::Ring(.., Stroke { color: colour, .. })
            | Figure::Segment(_, Stroke { color: colour, .. })) = figure;
            *colour = colour.gamma_multiply(opacity);
        }
    }

    /// Text on a plate. One that would cover an earlier label is left out.
    pub fn label(&mut self, centre: Vec2, plate: Color32, text: impl Into<String>) {
        if self.labels.len() < Self::MOST_LABELS && self.sees(centre, 0.0) {
            let mut label = Label { centre: self.view.to_screen(centre), text: text.into(), plate };
            let room = self.view.screen.shrink2(label.extent().size() / 2.0 + Label::PADDING);
            label.centre = label.centre.max(room.min).min(room.max);
            if !self.labels.iter().any(|other| other.extent().intersects(label.extent())) {
                self.labels.push(label);
            }
        }
    }
}
