//! The threat map and the problems, on boards with 15% walls and every native preset in turn.

use std::hint::black_box;

use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, Driver, Piece, Tile, presets};
use bankshot_runtime::Playable as _;
use glam::IVec2;

pub fn run() {
    for (size, bots) in [(IVec2::new(28, 18), 10), (IVec2::splat(256), 640)] {
        let mut draw = crate::uniform();
        let mut level = ArenaLevel::new(Grid::from_fn(size, |_| {
            if draw() < 0.15 { Tile::Wall } else { Tile::Floor }
        }));
        let drivers = std::iter::once(Driver::Player)
            .chain(presets::NATIVE[..9].iter().cycle().map(Driver::Bot));
        let mut free: Vec<_> =
            level.tiles.cells().filter(|it| level.tiles.get(*it) == Some(Tile::Floor)).collect();
        for driver in drivers.take(bots + 1) {
            let cell = free.swap_remove((draw() * free.len() as f32) as usize);
            _ = level.add(Piece::tank(driver, cell.as_vec2() + 0.5, 0.0));
        }
        let map =
            1e3 * crate::median_seconds(|| _ = black_box(level.threat_map(&Default::default())));
        let problems = 1e3 * crate::median_seconds(|| _ = black_box(level.problems()));
        println!(
            "{} x {}, {bots} bots: threat map {map:.2} ms, problems {problems:.2} ms",
            size.x, size.y
        );
    }
}
