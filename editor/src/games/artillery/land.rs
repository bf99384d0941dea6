//! Terrain, drawn column by column from its runs, so that a crater costs no texture and no frame.

use std::ops::Range;

use bankshot_levels::artillery::{Scenery, Soil, Terrain};
use bankshot_runtime::geometry::Aabb;
use egui::Color32;
use glam::Vec2;

use crate::draw::{Sketch, scatter, shade};

#[derive(Clone, Copy)]
pub struct Colours {
    /// At the top, and at the horizon.
    pub sky: [Color32; 2],
    pub sun: Color32,
    pub hills: Color32,
    pub crust: Color32,
    pub earth: Color32,
    pub rock: Color32,
    pub sea: Color32,
}

impl Colours {
    pub fn of(scenery: Scenery) -> Self {
        let codes: [u32; 8] = match scenery {
            Scenery::Meadow => {
                [0x5aa7e6, 0xd9eef7, 0xfff6cf, 0x7fb39b, 0x63b845, 0x9a6a42, 0x7d8794, 0x2f7fc1]
            }
            Scenery::Desert => {
                [0x64b0d8, 0xfde6b8, 0xfffbe6, 0xb9b4c4, 0xf2d287, 0xc9784a, 0x857268, 0x2aa0a8]
            }
            Scenery::Tundra => {
                [0x6f8fb8, 0xdde6f0, 0xffffff, 0x9fb2cc, 0xf6faff, 0x6f7594, 0x4d5566, 0x2c5680]
            }
            Scenery::Dusk => {
                [0x35316e, 0xf7a877, 0xffe2a3, 0x86588a, 0x4f9a6a, 0x7a4f4c, 0x5d6078, 0x373d80]
            }
            Scenery::Volcano => {
                [0x2a1e2e, 0xc2603f, 0xffc98a, 0xa8544a, 0x9c928c, 0x6b4a44, 0x3f4250, 0xff7a24]
            }
        };
        let [top, horizon, sun, hills, crust, earth, rock, sea] = codes.map(|code| {
            let [_, rgb @ ..] = code.to_be_bytes();
            crate::draw::rgb(rgb)
        });
        Self { sky: [top, horizon], sun, hills, crust, earth, rock, sea }
    }
}

const STRATUM: i32 = 44;
const COURSE: i32 = 16;

/// `designed` is the terrain before any shot: it says where the crust is, and shows dimly behind a crater.
pub fn draw(sketch: &mut Sketch, terrain: &Terrain, designed: &Terrain, colours: Colours) {
    let (seen, step) = (sketch.view.visible(), (sketch.points(1.0) as i32).max(1));
    let strata = [0.0, -0.09, 0.05, -0.15, -0.04].map(|it| shade(colours.earth, it));
    let stones = [0.0, -0.08, 0.06, -0.14].map(|it| shade(colours.rock, it));
    let [crust, gleam, under_crust, hollow, scorched, heaped, rock_gleam] = [
        colours.crust,
        shade(colours.crust, 0.3),
        shade(colours.earth, -0.3),
        colours.earth.gamma_multiply(0.25),
        shade(colours.earth, -0.72),
        shade(colours.earth, 0.22),
        shade(colours.rock, 0.3),
    ];
    for x in ((seen.min.x as i32).max(0) / step * step..terrain.size().x.min(seen.max.x as i32 + 1))
        .step_by(step as usize)
    {
        let Some((column, old)) = terrain.column(x).zip(designed.column(x)) else { continue };
        let mut strip = |within: &Range<i32>, span: Range<i32>, colour| {
            let [top, bottom] =
                [span.start.max(within.start), span.end.min(within.end)].map(|it| it as f32);
            if top < bottom {
                sketch.block(
                    Aabb {
                        min: Vec2::new(x as f32, top),
                        max: Vec2::new((x + step).min(terrain.size().x) as f32, bottom),
                    },
                    colour,
                );
            }
        };
        old.ground()
            .filter(|_| old != column)
            .for_each(|(span, _)| strip(&span, span.clone(), hollow));
        let sway = (9.0 * (x as f32 / 83.0).sin() + 4.0 * (x as f32 / 29.0).sin()) as i32 + STRATUM;
        for (span, soil) in column.ground() {
            let exposed = old
                .runs()
                .filter(|(above, soil)| *soil == Soil::Air && above.end <= span.start)
                .last()
                .map(|(air, _)| air.end);
            match soil {
                Soil::Scorched => strip(&span, span.clone(), scorched),
                Soil::Heaped => strip(&span, span.clone(), heaped),
                Soil::Rock => {
                    for row in span.start / COURSE..=span.end / COURSE {
                        let stone = scatter(((x + row * 19) / 34 * 131 + row) as u32, 0);
                        strip(
                            &span,
                            row * COURSE..(row + 1) * COURSE,
                            stones[(stone * 3.99) as usize],
                        );
                    }
                    exposed.inspect(|top| strip(&span, *top..top + 2, rock_gleam));
                }
                Soil::Earth | Soil::Air => {
                    for layer in (span.start + sway) / STRATUM..=(span.end + sway) / STRATUM {
                        strip(
                            &span,
                            layer * STRATUM - sway..(layer + 1) * STRATUM - sway,
                            strata[layer as usize % strata.len()],
                        );
                    }
                    if let Some(top) = exposed {
                        let depth = 7 + (3.0 * (x as f32 / 5.0).sin().abs()) as i32;
                        [(depth + 3, under_crust), (depth, crust), (2, gleam)]
                            .into_iter()
                            .for_each(|(depth, colour)| strip(&span, top..top + depth, colour));
                    }
                }
            }
        }
    }
}
