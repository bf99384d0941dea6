//! The separating axis overlay, for any game's pairs of boxes.
//!
//! A full diagram lays each of the four axes beside the pair, with both shapes' shadows on it. Pairs
//! too close to another diagram get only their answer: the line that parts them, or the push.

use bankshot_runtime::geometry::{Obb, SKIN, sat};
use egui::Color32;
use glam::Vec2;

use super::{Focus, LegendEntry};
use crate::draw::{Dash, Pen, Sketch};

pub const FIRST: Pen = Pen::new(Color32::from_rgb(0x00, 0x6e, 0xe6), 2.0);
pub const SECOND: Pen = Pen::new(Color32::from_rgb(0xb0, 0x2b, 0xc4), 2.0).with(Dash::Dashed);
pub const GAP: Color32 = Color32::from_rgb(0x0b, 0x8a, 0x3a);
pub const OVERLAP: Color32 = Color32::from_rgb(0xd9, 0x22, 0x22);
const AXIS: Pen = Pen::new(Color32::from_rgb(0x70, 0x6c, 0x68), 1.0);
const PUSH: Pen = Pen::new(Color32::from_rgb(0x16, 0x14, 0x12), 2.5);
/// A tick's push is a few hundredths of a tile, too short to see.
const PUSH_MAGNIFIED: f32 = 20.0;

pub const LEGEND: &[LegendEntry] = &[
    LegendEntry {
        meaning: "A hull, and its shadow on an axis",
        sample: |sketch, from, to| shadow(sketch, [from, to], 0, 1.0),
    },
    LegendEntry {
        meaning: "The other shape, and its shadow",
        sample: |sketch, from, to| shadow(sketch, [from, to], 1, 1.0),
    },
    LegendEntry {
        meaning: "A gap: one proves them apart",
        sample: |sketch, from, to| gap(sketch, [from, to], 2.0),
    },
    LegendEntry {
        meaning: "The shallowest of four overlaps",
        sample: |sketch, from, to| overlap(sketch, [from * 0.3, to * 0.3]),
    },
    LegendEntry {
        meaning: "The push out, 20 times its length",
        sample: |sketch, from, to| sketch.arrow(from, to, PUSH),
    },
    LegendEntry {
        meaning: "A line that fits between a pair",
        sample: |sketch, from, to| sketch.line(from, to, Pen::new(GAP, 1.5)),
    },
];

/// One recorded test.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub shapes: [Obb; 2],
    pub test: sat::Test,
    pub push: Vec2,
    pub selected: bool,
}

/// A pair that someone picked.
pub struct Inspected {
    pub names: [String; 2],
    pub pair: Pair,
    /// False if the simulation had no need to test it.
    pub was_tested: bool,
}

impl Pair {
    /// The deciding axis's colour and words.
    pub fn answer(&self) -> (Color32, String) {
        match self.test.separation().depth {
            depth if depth < -SKIN => (GAP, format!("gap {:.2}", -depth)),
            depth if depth < SKIN && self.push == Vec2::ZERO => {
                (AXIS.colour, "touching".to_owned())
            }
            depth => (OVERLAP, format!("overlap {depth:.3}")),
        }
    }

    /// About where the shapes come closest.
    pub fn meeting_point(&self) -> Vec2 {
        let [first, second] = self.shapes;
        let on_second = second.nearest_point(first.centre);
        first.nearest_point(on_second).midpoint(on_second)
    }

    /// The length by which a diagram is laid out.
    fn unit(&self) -> f32 {
        // A shot is too small to go by.
        self.shapes[0]
            .half
            .length()
            .max(self.shapes[1].half.min_element().min(4.0 * self.shapes[0].half.length()))
    }
}

pub fn draw(sketch: &mut Sketch, pairs: impl Iterator<Item = Pair>, focus: &Focus) {
    // Below this many points, a hull is too small for its marks to be read.
    const LEGIBLE: f32 = 6.0;
    const MOST_DIAGRAMS: usize = 4;
    let mut pairs: Vec<(f32, Pair)> = pairs
        .filter(|it| sketch.sees(it.shapes[0].centre, 6.0 * it.unit()))
        .filter(|it| it.unit() > sketch.points(LEGIBLE) || it.push != Vec2::ZERO)
        .map(|it| (interest(&it, focus), it))
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut diagrams: Vec<Vec2> = Vec::new();
    for (_, pair) in &pairs {
        let centre = pair.shapes[0].centre;
        let has_room = || {
            diagrams.len() < MOST_DIAGRAMS
                && diagrams.iter().all(|other| other.distance(centre) > 9.0 * pair.unit())
        };
        if pair.unit() > sketch.points(LEGIBLE) && (focus.overlays.every_pair || has_room()) {
            diagram(sketch, pair);
            diagrams.push(centre);
        }
        answer(sketch, pair);
    }
}

/// The pair under the pointer comes first, then the selected tank's, then the closest.
fn interest(pair: &Pair, focus: &Focus) -> f32 {
    let away = focus.pointer.map(|it| it.distance(pair.meeting_point()) / pair.unit());
    match away {
        Some(away) if away < 2.0 => 1_000.0 - away,
        _ => 100.0 * f32::from(pair.selected) + pair.test.separation().depth,
    }
}

fn answer(sketch: &mut Sketch, pair: &Pair) {
    let (separation, at) = (pair.test.separation(), pair.meeting_point());
    if pair.push != Vec2::ZERO {
        let push = (pair.push * PUSH_MAGNIFIED).clamp_length_max(4.0 * pair.unit());
        sketch.disc(at, sketch.points(3.5).min(pair.unit()), OVERLAP);
        sketch.arrow(at, at + push, PUSH);
    } else if separation.depth < 0.0 {
        let middle = pair.test.projections[separation.index].reach[0] - separation.depth / 2.0;
        let along = separation.normal.dot(at - pair.shapes[0].centre);
        let at = at + separation.normal * (middle - along);
        let arm = separation.normal.perp() * pair.unit();
        sketch.line(at - arm, at + arm, Pen::new(GAP, 1.5));
    }
}

pub fn diagram(sketch: &mut Sketch, pair: &Pair) {
    let ([first, second], unit) = (pair.shapes, pair.unit());
    let separation = pair.test.separation();
    sketch.outline(&second, SECOND);
    sketch.outline(&first, FIRST);
    // Each shape's axes lie on its own side of the pair, so that parallel axes stay apart.
    let towards_second = pair.meeting_point() - first.centre + Vec2::new(1e-3, 2e-3);
    let mut order = [0, 1, 2, 3];
    // The deciding axis is labelled first, so that no other label displaces it.
    order.swap(0, separation.index);
    for index in order {
        let projection = pair.test.projections[index];
        let (axis, decides) = (projection.axis, index == separation.index);
        let outward = if index < 2 { -towards_second } else { towards_second };
        let side = axis.perp() * 1f32.copysign(axis.perp().dot(outward));
        let corners = pair.shapes.map(|shape| shape.corners().map(|it| it - first.centre));
        let clear = corners.as_flattened().iter().map(|it| it.dot(side)).fold(0.0, f32::max);
        let base = first.centre + side * (clear.clamp(unit, 8.0 * unit) + 1.1 * unit);
        // A long wall's shadow is cut short.
        let on_axis = |along: f32| base + axis * along.clamp(-5.0 * unit, 5.0 * unit);
        let intervals = projection.intervals();
        let [start, end] =
            [intervals[0][0].min(intervals[1][0]), intervals[0][1].max(intervals[1][1])];
        let opacity = if decides { 1.0 } else { 0.55 };
        sketch.line(
            on_axis(start) - axis * unit * 0.5,
            on_axis(end) + axis * unit * 0.5,
            AXIS.faded(opacity),
        );
        for (which, interval) in intervals.into_iter().enumerate() {
            let beside = side * sketch.points([-3.0, 3.0][which]);
            shadow(sketch, interval.map(|along| on_axis(along) + beside), which, opacity);
            for along in interval.into_iter().filter(|it| decides && it.abs() < 5.0 * unit) {
                let miss =
                    |corner: &Vec2| (corner.dot(axis) - along).abs() - corner.dot(side) * 1e-3;
                let cast_by = corners[which].iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
                let guide = Pen::new([FIRST, SECOND][which].colour, 1.0).with(Dash::Dotted);
                cast_by.inspect(|it| sketch.line(first.centre + **it, on_axis(along), guide));
            }
        }
        let depth = projection.overlap();
        let ends = [intervals[0][1], intervals[1][0]].map(on_axis);
        if depth < -SKIN {
            gap(sketch, ends, if decides { 2.5 } else { 1.5 });
        } else if decides {
            overlap(sketch, ends);
        }
        if decides {
            let (plate, text) = pair.answer();
            let clear_of_axis = side * Vec2::new(48.0, 20.0) * sketch.points(1.0);
            sketch.label(ends[0].midpoint(ends[1]) + clear_of_axis, plate, text);
        }
    }
}

/// The first shape's is a solid bar, and the second's a hollow one.
fn shadow(sketch: &mut Sketch, [from, to]: [Vec2; 2], which: usize, opacity: f32) {
    let (axis, length) = (to - from).normalize_and_length();
    let bar =
        Obb { centre: from.midpoint(to), axis, half: Vec2::new(length / 2.0, sketch.points(2.0)) };
    if which == 0 {
        sketch.polygon(bar.corners(), FIRST.faded(opacity).colour);
    } else {
        sketch.outline(&bar, Pen::new(SECOND.colour, 1.5).faded(opacity));
    }
}

fn gap(sketch: &mut Sketch, [from, to]: [Vec2; 2], width: f32) {
    let (pen, arm) =
        (Pen::new(GAP, width), (to - from).normalize_or_zero().perp() * sketch.points(7.0));
    sketch.line(from, to, pen);
    sketch.line(from - arm, from + arm, pen);
    sketch.line(to - arm, to + arm, pen);
}

fn overlap(sketch: &mut Sketch, [from, to]: [Vec2; 2]) {
    sketch.line(from, to, Pen::new(OVERLAP, 12.0));
    sketch.ring(from.midpoint(to), sketch.points(7.5), Pen::new(OVERLAP, 1.5));
}

impl Inspected {
    /// Of a pair that the last tick did not test.
    pub fn untested(names: [String; 2], shapes: [Obb; 2]) -> Self {
        let test = sat::test(&shapes[0], &shapes[1]);
        Self {
            names,
            pair: Pair { shapes, test, push: Vec2::ZERO, selected: true },
            was_tested: false,
        }
    }
}
