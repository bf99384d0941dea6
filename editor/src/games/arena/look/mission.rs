//! Doors, switches and areas. Those on one signal share a colour and a number of pips.

use bankshot_levels::arena::{BoxKind, Tile};
use bankshot_runtime::geometry::Obb;
use egui::Color32;
use glam::Vec2;

use super::{DETAILED, INK, board, darker, lighter};
use crate::draw::{Dash, Pen, Sketch};

pub fn signal_colour(signal: u32) -> Color32 {
    let colours = [
        (0xf2, 0xb3, 0x1b),
        (0x22, 0xa7, 0xe0),
        (0xe0, 0x4f, 0x9a),
        (0x5c, 0xb8, 0x3c),
        (0x8e, 0x63, 0xe6),
    ];
    let (red, green, blue) =
        signal.checked_sub(1).map_or((0xa0, 0xa0, 0xa0), |it| colours[it as usize % colours.len()]);
    Color32::from_rgb(red, green, blue)
}

pub(super) fn pips(sketch: &mut Sketch, shape: &Obb, signal: u32) {
    let count =
        signal.checked_sub(1).map_or(0, |it| it % 4 + 1) * u32::from(sketch.view.scale >= DETAILED);
    for pip in 0..count {
        sketch.disc(
            shape.point(Vec2::X * (pip as f32 - (count - 1) as f32 / 2.0) * 0.15),
            0.05,
            INK,
        );
    }
}

pub fn door(sketch: &mut Sketch, shape: &Obb, signal: u32) {
    board::free_box(sketch, shape, Tile::Wall, 0);
    sketch
        .quad(&shape.inflated(-(shape.half.min_element() * 0.35).min(0.1)), signal_colour(signal));
    pips(sketch, shape, signal);
}

/// `is_on` once its signal has been sent.
pub fn zone(sketch: &mut Sketch, kind: BoxKind, shape: &Obb, signal: u32, is_on: bool) {
    let (colour, unit) = (signal_colour(signal), shape.half.min_element());
    let mut area = |colour: Color32, dash| {
        sketch.polygon(shape.corners(), colour.gamma_multiply(0.16));
        sketch.outline(shape, Pen::new(darker(colour, 0.2), 1.5).with(dash));
    };
    match kind {
        BoxKind::Switch => {
            sketch.rounded(shape, unit * 0.4, darker(colour, 0.55));
            let button = Obb {
                centre: shape.centre - Vec2::Y * unit * 0.1 * f32::from(!is_on),
                ..shape.inflated(-unit * 0.2)
            };
            sketch.rounded(
                &button,
                unit * 0.3,
                if is_on { darker(colour, 0.35) } else { lighter(colour, 0.1) },
            );
            pips(sketch, &button, signal);
        }
        BoxKind::Exit => {
            let green = Color32::from_rgb(0x2e, 0xa0, 0x4c);
            area(green, Dash::Solid);
            let at = |x: f32, y: f32| shape.centre + Vec2::new(x, y) * unit.min(0.9) * 0.7;
            sketch.polygon([at(-0.5, -0.9), at(0.8, -0.4), at(-0.5, 0.1)], green);
            sketch.polygon([at(-0.62, -0.9), at(-0.48, -0.9), at(-0.48, 0.9), at(-0.62, 0.9)], INK);
        }
        BoxKind::Trigger => {
            area(colour, Dash::Dotted);
            pips(sketch, shape, signal);
        }
        _ => {
            let rust = Color32::from_rgb(0xb8, 0x5a, 0x3c);
            area(rust.gamma_multiply(0.7), Dash::Dashed);
            sketch.ring(shape.centre, unit.min(0.5) * 0.6, Pen::new(rust, 1.5).faded(0.6));
        }
    }
}
