//! The marks of the timeline: their look, and moving between them.

use bankshot_runtime::Ticks;
use bankshot_runtime::replay::{Log, Mark, MarkKind};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::Bench;

/// Each kind, and its name in the filter.
pub const KINDS: [(MarkKind, &str); 9] = [
    (MarkKind::Aiming, "Gun state"),
    (MarkKind::Driving, "Driving state"),
    (MarkKind::Contact, "Contacts"),
    (MarkKind::Ricochet, "Ricochets"),
    (MarkKind::Special, "Mines"),
    (MarkKind::Shot, "Shots"),
    (MarkKind::Hit, "Hits"),
    (MarkKind::OwnGoal, "Own goals"),
    (MarkKind::Death, "Deaths"),
];

/// The ghost's marks and curves.
pub const GHOST: Color32 = Color32::from_rgb(0x8f, 0xb8, 0xe8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// Each kind has a shape of its own. A ghost's is hollow.
pub fn glyph(painter: &Painter, kind: MarkKind, at: Pos2, is_ghost: bool) {
    let colour = match kind {
        _ if is_ghost => GHOST,
        MarkKind::Shot | MarkKind::Special => Color32::from_rgb(0xff, 0xd2, 0x5a),
        MarkKind::Hit => crate::widgets::GOOD,
        MarkKind::Death | MarkKind::OwnGoal => Color32::from_rgb(0xff, 0x6b, 0x5e),
        _ => Color32::from_gray(150),
    };
    let (fill, edge) =
        (if is_ghost { Color32::TRANSPARENT } else { colour }, Stroke::new(1.0, colour));
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| at + vec2(x, y)).collect(), fill, edge)
    };
    let bar = |y: f32, half_height: f32| {
        Shape::rect_filled(
            Rect::from_center_size(at + vec2(0.0, y), vec2(11.0, 2.0 * half_height)),
            0.0,
            colour,
        )
    };
    let strokes = |arm: egui::Vec2| {
        [arm, arm.rot90()].map(|arm| {
            Shape::line_segment([at - arm, at + arm], (if is_ghost { 1.0 } else { 2.0 }, colour))
        })
    };
    painter.add(match kind {
        MarkKind::Shot => polygon(&[(0.0, -4.0), (3.5, 3.5), (-3.5, 3.5)]),
        MarkKind::Special => polygon(&[(-2.5, -2.5), (2.5, -2.5), (2.5, 2.5), (-2.5, 2.5)]),
        MarkKind::Ricochet => polygon(&[(0.0, -3.0), (2.2, 0.0), (0.0, 3.0), (-2.2, 0.0)]),
        MarkKind::Hit => {
            egui::epaint::CircleShape { center: at, radius: 3.0, fill, stroke: edge }.into()
        }
        MarkKind::OwnGoal => Shape::Vec(strokes(vec2(4.0, 0.0)).into()),
        MarkKind::Death => Shape::Vec(strokes(vec2(3.5, 3.5)).into()),
        MarkKind::Contact => bar(0.0, 1.0),
        MarkKind::Aiming => bar(-2.5, 2.5),
        MarkKind::Driving => bar(2.5, 2.5),
    });
}

/// The marks that reach into a stretch, skipping those that begin within `apart` ticks of the last.
pub fn spaced(marks: &[Mark], [first, last]: [f32; 2], apart: f32) -> impl Iterator<Item = &Mark> {
    let mut rest = &marks[marks.partition_point(|mark| (mark.until as f32) < first)..];
    std::iter::from_fn(move || {
        let (mark, others) =
            rest.split_first().filter(|(mark, _)| mark.tick as f32 <= last + 1.0)?;
        rest = &others
            [others.partition_point(|next| (next.until as f32) < mark.tick as f32 + apart)..];
        Some(mark)
    })
}

impl<Shape> Bench<Shape> {
    pub(super) fn shown_kinds(&self) -> impl Iterator<Item = MarkKind> + Clone {
        KINDS.into_iter().map(|(kind, _)| kind).filter(|kind| !self.hidden_marks.contains(kind))
    }

    /// The tick of the nearest shown mark on these lanes.
    pub fn next_mark(
        &self,
        log: &Log,
        lanes: std::ops::Range<usize>,
        now: Ticks,
        direction: Direction,
    ) -> Option<Ticks> {
        let lists =
            lanes.flat_map(|lane| self.shown_kinds().map(move |kind| log.marks(lane, kind)));
        let nearest = lists.filter_map(|marks| match direction {
            Direction::Back => marks[..marks.partition_point(|it| it.tick < now)].last(),
            Direction::Forward => marks.get(marks.partition_point(|it| it.tick <= now)),
        });
        nearest.map(|mark| mark.tick).min_by_key(|tick| tick.abs_diff(now))
    }
}
