//! Terrain from a seed.

use glam::{IVec2, Vec2};

use super::{Soil, Terrain};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Landform {
    #[default]
    Hills,
    Peaks,
    Islands,
    Mesas,
    Caverns,
}

/// Smooth, from -1 to 1, with a new value about every unit.
fn noise(seed: u64, at: Vec2) -> f32 {
    let (corner, part) = (at.floor().as_ivec2(), at - at.floor());
    let value = |x: i32, y: i32| {
        let place = (i64::from(corner.x + x) << 32) + i64::from(corner.y + y);
        f32::from(xxhash_rust::xxh3::xxh3_64_with_seed(&place.to_le_bytes(), seed) as i16)
            / 32_768.0
    };
    let ease = part * part * (3.0 - 2.0 * part);
    let across = |y| value(0, y) + (value(1, y) - value(0, y)) * ease.x;
    across(0) + (across(1) - across(0)) * ease.y
}

impl Landform {
    pub const ALL: [Self; 5] =
        [Self::Hills, Self::Peaks, Self::Islands, Self::Mesas, Self::Caverns];

    pub fn name(self) -> &'static str {
        ["Hills", "Peaks", "Islands", "Mesas", "Caverns"][self as usize]
    }

    pub fn generate(self, size: IVec2, seed: u64) -> Terrain {
        let outlines: Vec<_> = (0..size.x)
            .map(|x| self.outline(seed, x as f32, size.x as f32).map(|it| it * size.y as f32))
            .collect();
        Terrain::from_fn(size, |at| {
            let ([top, bottom], point) = (outlines[at.x as usize], at.as_vec2());
            let is_cave = || {
                self == Self::Caverns
                    && noise(!seed, point / Vec2::new(130.0, 70.0))
                        > 0.2 + (60.0 - (point.y - top)).max(0.0) / 40.0
            };
            if (top..bottom).contains(&point.y) && !is_cave() { Soil::Earth } else { Soil::Air }
        })
    }

    /// The top and the bottom of the ground at `x`, as shares of the height.
    fn outline(self, seed: u64, x: f32, width: f32) -> [f32; 2] {
        let wave = |length: f32| noise(seed, Vec2::new(x / length, length));
        let rough = 0.012 * wave(45.0) + 0.003 * wave(13.0);
        let shore = (1.0 - x.min(width - x) / 60.0).max(0.0);
        let beach = 0.5 * shore * shore;
        match self {
            Self::Hills => [0.66 + 0.14 * wave(260.0) + 0.04 * wave(110.0) + rough + beach, 1.0],
            Self::Peaks => {
                [0.4 + 0.55 * wave(300.0).abs() + 0.03 * wave(90.0) + rough + beach, 1.0]
            }
            Self::Caverns => [0.5 + 0.09 * wave(240.0) + rough + beach, 1.0],
            Self::Mesas => {
                let rise = 2.5 * wave(220.0);
                let step = rise.floor() + ((rise - rise.floor() - 0.5) * 5.0).clamp(-0.5, 0.5);
                [0.7 + 0.09 * step + rough / 3.0 + beach, 1.0]
            }
            Self::Islands => {
                let along = x / width * (width / 300.0).round().max(1.0);
                let (level, across) = (
                    0.58 + 0.14 * noise(seed, Vec2::splat(along.floor())),
                    (along.fract() - 0.5) / 0.4,
                );
                let belly = 1.0 - across * across;
                [level - 0.03 * belly + rough, level + belly * (0.22 + 0.05 * wave(30.0))]
            }
        }
    }
}
