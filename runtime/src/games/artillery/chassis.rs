//! How a tank stands on the ground and drives over it.
//!
//! Its underside is a shallow V, so it stands on its middle on an ordinary slope, bridges a narrow
//! hole, and falls only when no pixel is left under it.

use bankshot_levels::artillery::{Soil, Terrain};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::ground::{Dent, chord};

pub const HALF_WIDTH: i32 = 12;
/// Of the circle that shells hit.
pub const RADIUS: f32 = 12.5;
/// In a tick.
pub const SPEED: f32 = 0.75;
pub const FALL: f32 = 6.0;
/// Ground this far above the tracks is a wall, and nothing to stand on.
const HEADROOM: i32 = 24;
const KEEL: f32 = 0.6;
/// A slope is measured over this many pixels ahead of the nose.
const SLOPE_RUN: i32 = 8;
const STEP: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footing {
    /// The pixel that bears it.
    pub support: Vec2,
    /// The y of its tracks when it rests there.
    pub rest: f32,
    /// Where the probes under its left and right end met the ground, or ended.
    pub probes: [Vec2; 2],
}

impl Footing {
    /// The unit vector along its tracks.
    pub fn slope(&self) -> Vec2 {
        (self.probes[1] - self.probes[0]).normalize_or(Vec2::X)
    }
}

/// The first ground below head height, unless that is a wall.
fn floor(terrain: &Terrain, at: Vec2, aside: i32) -> Option<f32> {
    let head = at.y as i32 - HEADROOM;
    // A thin roof is neither.
    let (span, _) = terrain
        .column(at.x.floor() as i32 + aside)?
        .ground()
        .find(|(span, _)| span.end as f32 > at.y - STEP)?;
    (span.start > head).then_some(span.start as f32)
}

fn is_wall(terrain: &Terrain, at: Vec2, aside: i32) -> bool {
    terrain
        .get(IVec2::new(at.x.floor() as i32 + aside, at.y as i32 - HEADROOM))
        .is_some_and(|it| it != Soil::Air)
}

pub fn is_buried(terrain: &Terrain, at: Vec2) -> bool {
    is_wall(terrain, at, 0)
        && terrain.surface(at.x as i32, at.y as i32).is_some_and(|y| y as f32 <= at.y + 1.0)
}

/// Where a tank would come to rest. `None` over the void.
pub fn footing(terrain: &Terrain, at: Vec2) -> Option<Footing> {
    if is_buried(terrain, at) {
        return Some(Footing {
            support: at,
            rest: at.y,
            probes: [at - Vec2::X * 9.0, at + Vec2::X * 9.0],
        });
    }
    // Under an overhang, what counts is the ground below the tracks.
    let below = |aside: i32| {
        floor(terrain, at, aside).or_else(|| {
            terrain
                .column(at.x.floor() as i32 + aside)?
                .ground()
                .map(|(span, _)| span.start as f32)
                .find(|top| *top > at.y - STEP)
        })
    };
    let bearings =
        (-HALF_WIDTH..=HALF_WIDTH).filter_map(|aside| Some((aside as f32, below(aside)?)));
    let rest = |(aside, y): (f32, f32)| y + KEEL * aside.abs();
    let bearing = bearings.min_by(|a, b| rest(*a).total_cmp(&rest(*b)))?;
    let probe = |aside: i32| {
        Vec2::new(
            at.x + aside as f32,
            below(aside).unwrap_or(f32::MAX).clamp(rest(bearing) - 12.0, rest(bearing) + 12.0),
        )
    };
    Some(Footing {
        support: Vec2::new(at.x + bearing.0, bearing.1),
        rest: rest(bearing),
        probes: [probe(-9), probe(9)],
    })
}

/// One tick's drive along x, unless a wall or a slope steeper than `climb` degrees stops it.
pub fn drive(terrain: &Terrain, at: Vec2, distance: f32, climb: f32) -> Option<Vec2> {
    let (to, way) = (at + Vec2::X * distance, distance.signum() as i32);
    let is_steep = floor(terrain, to, way * HALF_WIDTH).is_some_and(|nose| {
        let ahead = terrain
            .surface(to.x.floor() as i32 + way * (HALF_WIDTH + SLOPE_RUN), nose as i32 - HEADROOM);
        let rise = ahead.map_or(0.0, |y| nose - y as f32);
        at.y - nose > STEP + 0.5
            || (nose < at.y - 2.0 && rise > SLOPE_RUN as f32 * libm::tanf(climb.to_radians()) + 0.5)
    });
    (!is_steep && !is_wall(terrain, to, way * HALF_WIDTH)).then_some(to)
}

/// The most earth that would be left in any column under a tank after `dent`. Rock counts as endless.
pub fn depth_under(terrain: &Terrain, at: Vec2, dent: Option<Dent>) -> f32 {
    let depth = |x: i32| {
        let hole = dent.map_or(0..0, |it| chord(it.at, it.radius, x));
        let left = |(span, soil): (std::ops::Range<i32>, Soil)| {
            let span = span.start.max(at.y as i32 - STEP as i32)..span.end;
            let lost = (span.start.max(hole.start)..span.end.min(hole.end)).len();
            if soil == Soil::Rock && !span.is_empty() { 1e4 } else { (span.len() - lost) as f32 }
        };
        terrain.column(x).map_or(0.0, |column| column.ground().map(left).sum())
    };
    (-HALF_WIDTH..=HALF_WIDTH)
        .step_by(6)
        .map(|aside| depth(at.x as i32 + aside))
        .fold(0.0, f32::max)
}
