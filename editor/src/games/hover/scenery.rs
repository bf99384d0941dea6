//! The sky, the lava and the top of the platform, which are worked out along each row of the picture.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use bankshot_levels::hover::Deck;
use bankshot_runtime::games::hover::{LAVA, Layout, flat};
use egui::Color32;
use glam::{IVec2, Vec2, Vec3};

use super::plan::DECK;
use crate::draw::{Row, blend, shade};

const HAZE: Color32 = Color32::from_rgb(0xd0, 0x6c, 0x48);
const ZENITH: Color32 = Color32::from_rgb(0x24, 0x18, 0x3c);
const SIDE: i32 = 256;
const TEXELS_A_UNIT: f32 = 2.5;
/// The side of a square of the platform's paving.
const PAVING: i32 = 5;

/// Heat from 0 to 255: bright cracks between dark plates. It tiles.
static MAGMA: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let heat = |index: i32| {
        let at = IVec2::new(index % SIDE, index / SIDE).as_vec2() * TAU / SIDE as f32;
        let bent = at
            + Vec2::new(
                (3.0 * at.y).sin() + 0.4 * (7.0 * at.y + at.x).sin(),
                (2.0 * at.x).cos() + 0.4 * (5.0 * at.x - at.y).cos(),
            ) * 0.22;
        let wave =
            (3.0 * bent.x).sin() + (4.0 * bent.y).sin() + (5.0 * bent.x - 2.0 * bent.y).sin() * 0.8;
        (255.0 / (1.0 + 5.0 * wave.abs())) as u8
    };
    (0..SIDE * SIDE).map(heat).collect()
});

pub fn hazed(colour: Color32, depth: f32) -> Color32 {
    blend(colour, HAZE, (256.0 * depth * depth / (depth * depth + 600_000.0)) as u32)
}

fn magma(heat: f32) -> Color32 {
    let [crust, fire, white] = [(0x48, 0x10, 0x10), (0xf0, 0x50, 0x10), (0xff, 0xe0, 0x70)]
        .map(|(red, green, blue)| Color32::from_rgb(red, green, blue));
    if heat < 0.55 {
        crust.lerp_to_gamma(fire, heat / 0.55)
    } else {
        fire.lerp_to_gamma(white, (heat - 0.55) / 0.45)
    }
}

/// `eye` is above the platform.
pub fn backdrop(layout: &Layout, eye: Vec3, seconds: f32) -> impl Fn(Row<'_>) + Sync {
    let (size, flow) =
        (layout.platform.size(), Vec2::new(0.7, 0.4) * seconds % (SIDE as f32 / TEXELS_A_UNIT));
    let is_floor = |cell: IVec2| layout.platform.get(cell) == Some(Deck::Floor);
    // For each cell, 0 for lava, or else its place among the paints.
    let paint = |cell: IVec2| match [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
        .map(|step| is_floor(cell + step))
    {
        [false, ..] => 0,
        [true, true, true, true, true] => 1 + (cell / PAVING).element_sum() as u8 % 2,
        _ => 3 + (cell / 2).element_sum() as u8 % 2,
    };
    let paints: Vec<u8> = layout.platform.cells().map(paint).collect();
    let heats: [_; 64] = std::array::from_fn(|it| magma(it as f32 / 63.0));
    move |Row { colours, nearness, is_ground, ray: [first, step] }| {
        if first.y > -0.004 {
            nearness.fill(0.0);
            is_ground.fill(false);
            return colours
                .fill(HAZE.lerp_to_gamma(ZENITH, (first.y.max(0.0) * 2.2).powf(0.7).min(1.0)));
        }
        let [deck, deep] = [0.0, LAVA].map(|height| (eye.y - height) / -first.y);
        let heats = heats.map(|it| hazed(it, deep * 2.2));
        let decks = [
            DECK,
            DECK,
            shade(DECK, -0.08),
            Color32::from_rgb(0xf2, 0xc2, 0x30),
            Color32::from_rgb(0x34, 0x30, 0x38),
        ]
        .map(|it| hazed(it, deck));
        // In 65,536ths, since a pixel must cost only a few additions.
        let walk = |depth: f32, shift: Vec2, scale: f32| {
            [flat(eye + first * depth) + shift, flat(step * depth)]
                .map(|it| (it * scale * 65_536.0).to_array().map(|it| it as i64))
        };
        let ([mut on_deck, deck_step], [mut on_lava, lava_step], texture) =
            (walk(deck, Vec2::ZERO, 1.0), walk(deep, flow, TEXELS_A_UNIT), &**MAGMA);
        for ((colour, nearness), is_ground) in colours.iter_mut().zip(nearness).zip(is_ground) {
            let [x, y] = on_deck.map(|it| (it >> 16) as usize);
            let paint = if x < size.x as usize && y < size.y as usize {
                paints[y * size.x as usize + x]
            } else {
                0
            };
            let [across, down] = on_lava.map(|it| (it >> 16) as usize % SIDE as usize);
            (*colour, *nearness, *is_ground) = match paint {
                0 => (
                    heats[usize::from(texture[down * SIDE as usize + across] / 4)],
                    1.0 / deep,
                    false,
                ),
                _ => (decks[usize::from(paint)], 1.0 / deck, true),
            };
            (on_deck, on_lava) = (
                [0, 1].map(|it| on_deck[it] + deck_step[it]),
                [0, 1].map(|it| on_lava[it] + lava_step[it]),
            );
        }
    }
}
