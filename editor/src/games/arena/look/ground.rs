//! What covers the floor. Each kind has a pattern as well as a colour.

use bankshot_levels::Grid;
use bankshot_levels::arena::Ground;
use bankshot_runtime::geometry::Aabb;
use egui::Color32;
use glam::Vec2;

use super::board::{self, square};
use super::{DETAILED, INK, darker, lighter, mission};
use crate::draw::{Pen, Sketch};

pub fn colour(ground: Ground) -> Color32 {
    match ground {
        Ground::Plain => Color32::TRANSPARENT,
        Ground::Shrub => Color32::from_rgb(0x4f, 0x94, 0x45),
        Ground::Snow => Color32::from_rgb(0xf6, 0xf9, 0xfc),
        Ground::Mud => Color32::from_rgb(0x8a, 0x66, 0x42),
        Ground::Ice => Color32::from_rgb(0xb4, 0xe0, 0xf0),
        Ground::Boost => Color32::from_rgb(0xf5, 0xb0, 0x3a),
        Ground::Teleporter(_) => Color32::from_rgb(0x3d, 0x3a, 0x52),
    }
}

pub fn all(sketch: &mut Sketch, ground: &Grid<Ground>) {
    if ground.is_blank() {
        return;
    }
    let runs = board::runs(sketch, ground.size(), |cell| ground.get(cell));
    runs.iter().for_each(|run| sketch.block(run.area(), colour(run.kind)));
    if sketch.view.scale >= DETAILED {
        runs.iter()
            .flat_map(board::Run::cells)
            .for_each(|(cell, kind)| pattern(sketch, square(cell), kind));
    }
}

/// One tile's by itself, as in the palette or under the brush.
pub fn lone(sketch: &mut Sketch, area: Aabb, ground: Ground) {
    sketch.block(area, colour(ground));
    pattern(sketch, area, ground);
}

fn pattern(sketch: &mut Sketch, area: Aabb, ground: Ground) {
    let (middle, half, paint) =
        (area.min.midpoint(area.max), (area.max.x - area.min.x) / 2.0, colour(ground));
    // Mirrored by its place, so that a field of it does not look printed.
    let mirror =
        ((middle * Vec2::new(0.618, 0.755) + middle.perp() * 0.41).fract_gl() - 0.5).signum();
    let at = |x: f32, y: f32| middle + Vec2::new(x, y) * half;
    let mut patches = |patches: &[[f32; 4]], colour| {
        for &[x, y, width, height] in patches {
            let (centre, reach) = (at(x * mirror.x, y * mirror.y), Vec2::new(width, height) * half);
            sketch.block(Aabb { min: centre - reach, max: centre + reach }, colour);
        }
    };
    match ground {
        Ground::Plain => {}
        Ground::Shrub => {
            for (x, y, radius, shade) in
                [(-0.35, 0.3, 0.62, darker(paint, 0.16)), (0.38, -0.3, 0.56, lighter(paint, 0.1))]
            {
                sketch.disc(at(x * mirror.x, y * mirror.y), radius * half, shade);
            }
        }
        Ground::Snow => patches(
            &[[-0.5, -0.4, 0.08, 0.08], [0.4, -0.6, 0.06, 0.06], [0.2, 0.45, 0.08, 0.08]],
            Color32::from_rgb(0xbf, 0xd0, 0xe4),
        ),
        Ground::Mud => patches(
            &[[-0.35, -0.45, 0.36, 0.07], [0.3, 0.05, 0.42, 0.07], [-0.2, 0.58, 0.26, 0.07]],
            darker(paint, 0.22),
        ),
        Ground::Ice => {
            for (from, to) in [(at(-0.55, 0.15), at(0.15, -0.55)), (at(0.05, 0.5), at(0.5, 0.05))] {
                sketch.line(from, to, Pen::new(lighter(paint, 0.7), 1.5));
            }
        }
        Ground::Boost => {
            let bolt = lighter(paint, 0.7);
            sketch.polygon([at(0.25, -0.7), at(0.05, 0.12), at(-0.45, 0.12)], bolt);
            sketch.polygon([at(-0.25, 0.7), at(-0.05, -0.12), at(0.45, -0.12)], bolt);
        }
        // Those of a group share a colour and a number of pips.
        Ground::Teleporter(group) => {
            let signal = u32::from(group);
            sketch.disc(middle, 0.88 * half, mission::signal_colour(signal));
            sketch.disc(middle, 0.7 * half, lighter(mission::signal_colour(signal), 0.6));
            mission::pips(sketch, &area.into(), signal);
        }
    }
}

/// Darkens a teleporter while it rests.
pub fn resting(sketch: &mut Sketch, cell: glam::IVec2) {
    sketch.disc(cell.as_vec2() + 0.5, 0.44, INK.gamma_multiply(0.6));
}
