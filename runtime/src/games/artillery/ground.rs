//! What tanks and shells ask of the terrain, and what blasts do to it.

use std::ops::Range;

use bankshot_levels::artillery::{Soil, Terrain};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The width of a crater's scorched rim.
const RIM: f32 = 4.0;

/// A round change to the terrain. A match's terrain is its level's with each of these made in turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dent {
    pub at: Vec2,
    pub radius: f32,
    pub builds: bool,
}

/// The pixels of column `x` whose middles lie in a circle.
pub fn chord(centre: Vec2, radius: f32, x: i32) -> Range<i32> {
    let aside = x as f32 + 0.5 - centre.x;
    let half = (radius * radius - aside * aside).max(0.0).sqrt();
    (centre.y - half).round() as i32..(centre.y + half).round() as i32
}

fn columns(from: f32, to: f32, radius: f32) -> Range<i32> {
    // Truncation differs from the floor only left of the map.
    ((from.min(to) - radius) as i32).max(0)..(from.max(to) + radius) as i32 + 1
}

impl Dent {
    pub fn make(self, terrain: &mut Terrain) {
        for x in columns(self.at.x, self.at.x, self.radius + RIM) {
            let inside = chord(self.at, self.radius, x);
            if self.builds {
                terrain.change(
                    x,
                    inside,
                    |soil| if soil == Soil::Air { Soil::Heaped } else { soil },
                );
            } else {
                terrain.change(x, chord(self.at, self.radius + RIM, x), |soil| {
                    if matches!(soil, Soil::Air | Soil::Rock) { soil } else { Soil::Scorched }
                });
                terrain.change(x, inside, |soil| if soil == Soil::Rock { soil } else { Soil::Air });
            }
        }
    }
}

/// Whether a circle meets the middle of any pixel that `stops` it, anywhere on its way between two points.
fn sweeps(
    terrain: &Terrain,
    [from, to]: [Vec2; 2],
    radius: f32,
    stops: impl Fn(Soil) -> bool,
) -> bool {
    let (top, bottom) =
        ((from.y.min(to.y) - radius) as i32, (from.y.max(to.y) + radius) as i32 + 1);
    let way = to - from;
    let inverse = 1.0 / way.length_squared().max(1e-9);
    let touches = |x: i32, span: Range<i32>| {
        // The distance from the path is convex down a column, so it is least at the pixel nearest to the path's crossing.
        let x = x as f32 + 0.5;
        let crossing = from.y
            + way.y * if way.x == 0.0 { 0.5 } else { ((x - from.x) / way.x).clamp(0.0, 1.0) };
        let offset =
            Vec2::new(x, crossing.clamp(span.start as f32 + 0.5, span.end as f32 - 0.5)) - from;
        offset.distance_squared(way * (offset.dot(way) * inverse).clamp(0.0, 1.0))
            <= radius * radius
    };
    bottom > 0
        && columns(from.x, to.x, radius).map_while(|x| Some((x, terrain.column(x)?))).any(
            |(x, column)| {
                column
                    .runs()
                    .take_while(|(span, _)| span.start < bottom)
                    .any(|(span, soil)| span.end > top && stops(soil) && touches(x, span))
            },
        )
}

/// The share of its way that a circle covers before it touches such a pixel, to a quarter of a pixel.
pub fn first_touch(
    terrain: &Terrain,
    [from, to]: [Vec2; 2],
    radius: f32,
    stops: impl Fn(Soil) -> bool + Copy,
) -> Option<f32> {
    sweeps(terrain, [from, to], radius, stops).then(|| {
        let (mut clear, mut touching, length) = (0.0_f32, 1.0, from.distance(to));
        while (touching - clear) * length > 0.25 {
            let middle = clear.midpoint(touching);
            *(if sweeps(terrain, [clear, middle].map(|it| from.lerp(to, it)), radius, stops) {
                &mut touching
            } else {
                &mut clear
            }) = middle;
        }
        clear
    })
}

/// Away from the ground round a circle that touches it.
pub fn normal(terrain: &Terrain, centre: Vec2, radius: f32) -> Vec2 {
    let (reach, mut away) = (radius + 4.0, Vec2::ZERO);
    for (x, column) in
        columns(centre.x, centre.x, reach).map_while(|x| Some((x, terrain.column(x)?)))
    {
        let inside = chord(centre, reach, x);
        for (span, _) in column.ground() {
            let [top, bottom] =
                [span.start.max(inside.start), span.end.min(inside.end)].map(|it| it as f32);
            away += (centre - Vec2::new(x as f32 + 0.5, top.midpoint(bottom)))
                * (bottom - top).max(0.0);
        }
    }
    away.normalize_or(Vec2::NEG_Y)
}
