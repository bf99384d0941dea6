//! The floor, and the blocks and pits on it.

use bankshot_levels::arena::{ArenaLevel, Tile};
use bankshot_runtime::geometry::{Aabb, Obb};
use egui::Color32;
use glam::{IVec2, Vec2};

use super::{DETAILED, INK, RIM, SHADOW, SHADOW_FALL, darker, lighter};
use crate::draw::{Pen, Sketch, rgb};

pub fn colour(tile: Tile) -> Color32 {
    match tile {
        Tile::Floor => rgb(ArenaLevel::USUAL_COLOUR),
        Tile::Wall => Color32::from_rgb(0x8c, 0x99, 0xad),
        Tile::Barrier => Color32::from_rgb(0xcf, 0x6f, 0x52),
        Tile::Loose => Color32::from_rgb(0xd6, 0xa8, 0x62),
        Tile::Pit => Color32::from_rgb(0x2e, 0x27, 0x22),
        Tile::Bouncy => Color32::from_rgb(0xe8, 0x7f, 0xc4),
        Tile::Absorbing => Color32::from_rgb(0x4b, 0x50, 0x5e),
        Tile::Explosive => Color32::from_rgb(0xd8, 0x3a, 0x2c),
        Tile::Brittle(_) => Color32::from_rgb(0x8f, 0xbf, 0xb0),
    }
}

pub fn square(cell: IVec2) -> Aabb {
    Aabb::around(cell.as_vec2() + 0.5, 0.5)
}

/// The first tile in view and the one past the last.
pub fn in_view(sketch: &Sketch, size: IVec2) -> [IVec2; 2] {
    let visible = sketch.view.visible().inflated(0.3);
    [visible.min.floor(), visible.max.ceil()].map(|it| it.as_ivec2().clamp(IVec2::ZERO, size))
}

pub fn floor(sketch: &mut Sketch, size: IVec2, paint: [u8; 3]) {
    let board = Aabb::spanning(Vec2::ZERO, size.as_vec2());
    let wood = Color32::from_rgb(0x9a, 0x6b, 0x3f);
    sketch.rounded(&board.inflated(RIM).into(), RIM * 0.7, darker(wood, 0.2));
    sketch.rounded(&board.inflated(RIM - 0.07).into(), RIM * 0.5, wood);
    sketch.block(board, rgb(paint));
    if sketch.view.scale >= DETAILED {
        let ([first, end], shade) = (in_view(sketch, size), darker(rgb(paint), 0.022));
        for y in first.y..end.y {
            for x in (first.x..end.x).filter(|x| (x + y) % 2 == 1) {
                sketch.block(square(IVec2::new(x, y)), shade);
            }
        }
    }
    sketch.block(Aabb { max: board.max.with_y(SHADOW_FALL.y), ..board }, SHADOW);
    let left = Aabb::spanning(SHADOW_FALL, Vec2::new(0.0, board.max.y));
    sketch.block(left, SHADOW);
}

/// Neighbours in a row that are all of one kind.
pub struct Run<T> {
    start: IVec2,
    length: i32,
    pub kind: T,
}

impl<T: Copy> Run<T> {
    pub fn area(&self) -> Aabb {
        square(self.start).union(square(self.start + IVec2::X * (self.length - 1)))
    }

    pub fn cells(&self) -> impl Iterator<Item = (IVec2, T)> {
        (0..self.length).map(|step| (self.start + IVec2::X * step, self.kind))
    }
}

/// Of one layer, whatever is in view and not the default.
pub fn runs<T: Copy + Default + Eq>(
    sketch: &Sketch,
    size: IVec2,
    kind_at: impl Fn(IVec2) -> Option<T>,
) -> Vec<Run<T>> {
    let ([first, end], mut runs) = (in_view(sketch, size), Vec::<Run<T>>::new());
    for y in first.y..end.y {
        for cell in (first.x..end.x).map(|x| IVec2::new(x, y)) {
            match (kind_at(cell).filter(|it| *it != T::default()), runs.last_mut()) {
                (None, _) => {}
                (Some(kind), Some(run))
                    if run.kind == kind && run.start + IVec2::X * run.length == cell =>
                {
                    run.length += 1
                }
                (Some(kind), _) => runs.push(Run { start: cell, length: 1, kind }),
            }
        }
    }
    runs
}

pub fn tiles(
    sketch: &mut Sketch,
    size: IVec2,
    tile_at: impl Fn(IVec2) -> Option<Tile>,
    hits_on: impl Fn(IVec2) -> u8,
) {
    let runs = runs(sketch, size, &tile_at);
    if sketch.view.scale < DETAILED {
        return runs
            .iter()
            .for_each(|run| sketch.block(run.area(), darker(colour(run.kind), 0.12)));
    }
    let cells = || runs.iter().flat_map(Run::cells);
    for (cell, _) in cells().filter(|(_, tile)| *tile == Tile::Pit) {
        pit(sketch, square(cell), tile_at(cell - IVec2::Y) != Some(Tile::Pit));
    }
    for run in runs.iter().filter(|run| run.kind != Tile::Pit) {
        let Aabb { min, max } = run.area();
        let max = (max + SHADOW_FALL).min(size.as_vec2());
        sketch.block(Aabb { min: min + SHADOW_FALL, max }, SHADOW);
    }
    for (cell, tile) in cells().filter(|(_, tile)| *tile != Tile::Pit) {
        block(sketch, &square(cell).into(), tile, hits_on(cell));
    }
}

/// One tile by itself, as in the palette or under the brush.
pub fn lone_tile(sketch: &mut Sketch, area: Aabb, tile: Tile) {
    match tile {
        Tile::Floor => {}
        Tile::Pit => pit(sketch, area, true),
        _ => block(sketch, &area.into(), tile, 0),
    }
}

pub fn free_box(sketch: &mut Sketch, shape: &Obb, tile: Tile, hits: u8) {
    if sketch.view.scale < DETAILED {
        let visible = Obb { half: shape.half.max(Vec2::splat(sketch.points(0.6))), ..*shape };
        return sketch.quad(&visible, darker(colour(tile), 0.12));
    }
    if tile == Tile::Pit {
        return sketch.quad(shape, colour(tile));
    }
    sketch.quad(&Obb { centre: shape.centre + SHADOW_FALL, ..*shape }, SHADOW);
    block(sketch, shape, tile, hits);
}

fn pit(sketch: &mut Sketch, area: Aabb, shows_far_side: bool) {
    sketch.block(area, colour(Tile::Pit));
    if shows_far_side {
        let side = |depth: f32| Aabb { max: area.max.with_y(area.min.y + depth), ..area };
        sketch.block(side(0.34), Color32::from_rgb(0x4a, 0x3d, 0x30));
        sketch.block(side(0.17), Color32::from_rgb(0x86, 0x70, 0x52));
    }
}

/// Each kind has a pattern as well as a colour: walls are plain, barriers are brick, loose blocks
/// are speckled cork, and so on.
fn block(sketch: &mut Sketch, shape: &Obb, tile: Tile, hits: u8) {
    let paint = darker(colour(tile), 0.3 * f32::from(hits) / f32::from(tile.strength()));
    let bevel = (shape.half.min_element() * 0.3).min(0.075);
    let moved = |by: Vec2, inset: f32| Obb {
        centre: shape.centre + by * bevel,
        ..shape.inflated(-inset * bevel)
    };
    let top = moved(Vec2::new(0.0, -0.3), 1.3);
    sketch.quad(shape, darker(paint, 0.32));
    sketch.quad(&moved(Vec2::new(-0.25, -0.6), 1.0), lighter(paint, 0.28));
    sketch.quad(&top, paint);
    let mut mark = |at: Vec2, half: Vec2, colour| {
        sketch.quad(&Obb { centre: top.point(at * top.half), half, ..top }, colour);
    };
    match tile {
        Tile::Barrier => {
            let (mortar, joint) = (darker(paint, 0.3), 0.02);
            mark(Vec2::ZERO, top.half.with_y(joint), mortar);
            let joints = (top.half.x * 4.0).clamp(3.0, 64.0) as i32;
            for index in 0..joints {
                let along = 2.0 * (index + 1) as f32 / (joints + 1) as f32 - 1.0;
                let course = if index % 2 == 0 { 0.5 } else { -0.5 };
                mark(Vec2::new(along, course), Vec2::new(joint, top.half.y / 2.0), mortar);
            }
        }
        Tile::Loose => {
            for speck in [(-0.5, -0.45), (0.45, -0.55), (0.05, 0.0), (-0.45, 0.5), (0.55, 0.45)] {
                mark(speck.into(), Vec2::splat(0.05), darker(paint, 0.28));
            }
        }
        Tile::Absorbing => [-0.55, 0.0, 0.55]
            .into_iter()
            .for_each(|y| mark(Vec2::Y * y, top.half * Vec2::new(0.75, 0.13), darker(paint, 0.5))),
        Tile::Explosive => {
            for (y, height) in [(-0.22, 0.42), (0.55, 0.14)] {
                mark(
                    Vec2::Y * y,
                    Vec2::new(0.14, height) * top.half.min_element(),
                    super::weapons::FLASH,
                );
            }
        }
        Tile::Brittle(strength) => {
            let (left, columns) =
                (strength.saturating_sub(hits), strength.div_ceil(strength.isqrt()).min(3));
            for pip in 0..left {
                let place = Vec2::new(f32::from(pip % columns), f32::from(pip / columns))
                    - (Vec2::new(columns.into(), strength.div_ceil(columns).into()) - 1.0) / 2.0;
                mark(place * 0.58, Vec2::splat(0.065), darker(paint, 0.5));
            }
            return;
        }
        Tile::Bouncy => {
            for (share, shade) in [(0.75, lighter(paint, 0.5)), (0.5, paint)] {
                sketch.disc(top.centre, top.half.min_element() * share, shade);
            }
        }
        _ => {}
    }
    let cracks = [
        [(-0.7, -1.0), (-0.35, -0.4), (-0.5, -0.05), (0.1, 0.35)],
        [(0.9, -0.8), (0.35, -0.25), (0.55, 0.2), (-0.2, 1.0)],
    ];
    for crack in cracks.into_iter().take(hits.into()) {
        let pen = Pen::new(INK, (0.05 * sketch.view.scale).max(1.2));
        sketch.path(crack.map(|it| top.point(Vec2::from(it) * top.half)), pen);
    }
}
