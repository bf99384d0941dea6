//! Pixel art, drawn as hard-edged blocks so that it is crisp at any size. The invaders are sea
//! creatures, each kind with an outline of its own.

use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::invaders::{FIELD, KINDS, Kind, Piece};
use bankshot_runtime::games::invaders::{LANE, TANK_SIZE, TANK_TOP};
use bankshot_runtime::geometry::Aabb;
use egui::Color32;
use glam::Vec2;

use crate::draw::{Dash, Pen, Sketch, rgb};

pub const NIGHT: Color32 = Color32::from_rgb(0x0e, 0x12, 0x2a);
const SAND: Color32 = Color32::from_rgb(0xe8, 0xb8, 0x6d);

/// For each kind, its top six rows and then its bottom two in either pose. `#` is the body, `+` is
/// lit and `o` is dark.
#[rustfmt::skip]
const CREATURES: [[&str; 3]; KINDS.len()] = [
    ["..++##.. .+#####. +####### #o####o# ######## .######.", ".#.##.#. .#.##.#.", "#..##..# #.#..#.#"],
    ["++++++++ +#o##o#+ ######## oooooooo ######## ########", "##....## ##....##", ".##..##. ..#..#.."],
    ["+..++..+ .+####+. .#o##o#. +######+ .##oo##. .######.", "+.#..#.+ ...##...", "..####.. +..##..+"],
    ["...++... ..+###.. .##++##. ##+oo+## .##++##. ..####..", "...##... ...##...", "..#..#.. ...##..."],
    ["+......+ #+....+# ##+..+## ###++### .#o##o#. ..####..", "...##... ....#...", "...##... ...#...."],
];
const TANK: &str =
    ".....+..... .....#..... ...++###... ..+######.. +++++++++++ #o#o#o#o#o# .#########.";
/// From whole to nearly gone.
const BLOCKS: [&str; 3] = ["++++ +### +### ####", "++.+ +#o# .### ##o#", "+..+ .#o. .o#. #..#"];

fn sprite(sketch: &mut Sketch, corner: Vec2, rows: &[&str], body: Color32) {
    const PIXEL: f32 = 2.0;
    for (y, row) in rows.iter().flat_map(|it| it.split(' ')).enumerate() {
        let mut x = 0;
        for run in row.as_bytes().chunk_by(|a, b| a == b) {
            let min = corner + Vec2::new(x as f32, y as f32) * PIXEL;
            let area = Aabb { min, max: min + Vec2::new(run.len() as f32, 1.0) * PIXEL };
            match run[0] {
                b'#' => sketch.block(area, body),
                b'+' => sketch.block(area, body.lerp_to_gamma(Color32::WHITE, 0.45)),
                b'o' => sketch.block(area, body.lerp_to_gamma(NIGHT, 0.8)),
                _ => {}
            }
            x += run.len();
        }
    }
}

pub fn sky(sketch: &mut Sketch, landing_line: f32) {
    sketch.block(Aabb::spanning(Vec2::ZERO, FIELD), NIGHT);
    sketch.block(
        Aabb::spanning(Vec2::new(LANE[0], 0.0), FIELD.with_x(LANE[1])),
        Color32::from_rgb(0x14, 0x1a, 0x38),
    );
    for star in 0..70_u32 {
        let min = Vec2::new((star * 397 % 638) as f32, (star * star * 61 % 440) as f32);
        sketch.block(Aabb { min, max: min + 1.0 }, Color32::from_gray(50 + (star * 37 % 70) as u8));
    }
    let ground = TANK_TOP + TANK_SIZE.y;
    sketch
        .block(Aabb::spanning(Vec2::new(0.0, ground), FIELD), Color32::from_rgb(0x25, 0x24, 0x3c));
    sketch
        .block(Aabb::spanning(Vec2::new(LANE[0], ground), Vec2::new(LANE[1], ground + 2.0)), SAND);
    let pen = Pen::new(Color32::from_rgb(0x6a, 0x34, 0x48), 1.0).with(Dash::Dashed);
    sketch.line(Vec2::new(0.0, landing_line), FIELD.with_y(landing_line), pen);
}

/// `wear` runs from 0, unhurt, towards 1.
pub fn invader(sketch: &mut Sketch, corner: Vec2, kind: &Kind, other_pose: bool, wear: f32) {
    let [top, poses @ ..] =
        CREATURES[KINDS.iter().position(|it| it.name == kind.name).unwrap_or_default()];
    sprite(
        sketch,
        corner,
        &[top, poses[usize::from(other_pose)]],
        rgb(kind.colour).lerp_to_gamma(NIGHT, wear * 0.5),
    );
    // Bites out of its shell.
    for bite in
        [(0.0, 0.0), (12.0, 8.0), (10.0, 0.0)].into_iter().take((wear * 3.0).ceil() as usize)
    {
        let min = corner + Vec2::from(bite);
        sketch.block(Aabb { min, max: min + 4.0 }, NIGHT);
    }
}

pub fn block(sketch: &mut Sketch, corner: Vec2, wear: f32) {
    sprite(sketch, corner, &[BLOCKS[((wear * 3.0 - 0.01).ceil() as usize).min(2)]], SAND);
}

pub fn tank(sketch: &mut Sketch, x: f32, seat: usize, is_hurt: bool) {
    let paint = if is_hurt {
        Color32::WHITE
    } else {
        rgb(SEAT_COLOURS[seat]).lerp_to_gamma(Color32::WHITE, 0.25)
    };
    sprite(sketch, Vec2::new(x, TANK_TOP), &[TANK], paint);
}

pub fn piece(sketch: &mut Sketch, piece: &Piece) {
    match &piece.invader {
        Some(it) => invader(sketch, piece.at, it.kind, false, 0.0),
        None => block(sketch, piece.at, 0.0),
    }
}
