//! A tank from the side.

use bankshot_levels::artillery::Hull;
use bankshot_runtime::games::artillery::flight::BARREL;
use bankshot_runtime::games::artillery::{middle, pivot};
use bankshot_runtime::geometry::Obb;
use egui::Color32;
use glam::Vec2;

use crate::draw::{INK, Sketch, shade};

#[derive(Clone, Copy)]
pub struct Figure {
    pub at: Vec2,
    pub slope: Vec2,
    /// A wreck has no barrel.
    pub aim: Option<Vec2>,
    pub hull: Hull,
    pub colour: Color32,
}

pub fn draw(sketch: &mut Sketch, Figure { at, slope, aim, hull, colour }: Figure) {
    let (length, turret, bore, wheels) = match hull {
        Hull::Standard => (13.0, Vec2::new(7.0, 4.5), 1.8, 4),
        Hull::Heavy => (15.0, Vec2::new(9.0, 5.5), 2.6, 5),
        Hull::Scout => (12.0, Vec2::new(5.0, 4.5), 1.3, 3),
    };
    let part = |x: f32, y: f32, half: Vec2| Obb {
        centre: middle(at) + slope.rotate(Vec2::new(x, y)),
        axis: slope,
        half,
    };
    let barrel = aim.map(|aim| Obb {
        centre: pivot(at) + aim * BARREL / 2.0,
        axis: aim,
        half: Vec2::new(BARREL / 2.0, bore),
    });
    let muzzle = barrel.map(|it| Obb {
        centre: it.point(Vec2::X * (it.half.x - 1.5)),
        half: Vec2::new(2.0, bore + 0.8),
        ..it
    });
    let parts = [
        (barrel, 1.0, shade(colour, -0.35)),
        (muzzle, 1.0, shade(colour, -0.1)),
        (
            aim.map(|_| part(0.0, -5.5, turret)),
            if hull == Hull::Heavy { 2.5 } else { 4.5 },
            shade(colour, 0.18),
        ),
        (Some(part(0.0, 6.0, Vec2::new(length, 4.0))), 4.0, Color32::from_rgb(0x45, 0x42, 0x46)),
        (Some(part(0.0, 0.5, Vec2::new(length - 0.5, 3.6))), 2.5, colour),
    ];
    let parts =
        parts.into_iter().filter_map(|(shape, radius, colour)| Some((shape?, radius, colour)));
    parts
        .clone()
        .for_each(|(shape, radius, _)| sketch.rounded(&shape.inflated(1.1), radius + 1.1, INK));
    parts.for_each(|(shape, radius, colour)| sketch.rounded(&shape, radius, colour));
    sketch.rounded(&part(0.0, -1.6, Vec2::new(length - 3.0, 0.8)), 0.8, shade(colour, 0.4));
    for wheel in 0..wheels {
        let hub = part(
            (2.0 * wheel as f32 / (wheels - 1) as f32 - 1.0) * (length - 4.0),
            6.8,
            Vec2::ZERO,
        )
        .centre;
        sketch.disc(hub, 2.3, Color32::from_gray(165));
        sketch.disc(hub + Vec2::from_angle(at.x / 2.3), 0.8, INK);
    }
}
