//! All that lies behind the terrain, and the wind and weather in front of it.

use bankshot_levels::artillery::Weather;
use bankshot_runtime::games::artillery::flight::Air;
use bankshot_runtime::geometry::{Aabb, Obb};
use egui::Color32;
use glam::Vec2;

use super::land::Colours;
use crate::draw::{Pen, Sketch, scatter, shade};

/// Fills `area` for a map of `size`.
pub fn backdrop(sketch: &mut Sketch, area: Aabb, size: Vec2, colours: Colours, seconds: f32) {
    const BANDS: u8 = 64;
    let across =
        |top: f32, bottom: f32| Aabb::spanning(area.min.with_y(top), area.max.with_y(bottom));
    for band in 0..BANDS {
        let [top, bottom] = [band, band + 1]
            .map(|it| egui::lerp(area.min.y..=area.max.y, f32::from(it) / f32::from(BANDS)));
        sketch.block(
            across(top, bottom),
            colours.sky[0].lerp_to_gamma(colours.sky[1], (top / size.y * 1.2).clamp(0.0, 1.0)),
        );
    }
    for (radius, opacity) in [(0.1, 0.12), (0.07, 0.2), (0.045, 1.0)] {
        sketch.disc(
            size * Vec2::new(0.78, 0.2),
            radius * size.min_element(),
            colours.sun.gamma_multiply(opacity),
        );
    }
    for cloud in 0..7 {
        let at = Vec2::new(
            (scatter(cloud, 1) * size.x + seconds * 3.0).rem_euclid(size.x),
            (0.08 + 0.3 * scatter(cloud, 2)) * size.y,
        );
        let fade = ((at.x.min(size.x - at.x) - 70.0) / 60.0).clamp(0.0, 1.0);
        for (offset, puff) in
            [((0.0, 0.0), (120.0, 20.0)), ((18.0 - 30.0 * scatter(cloud, 3), -17.0), (64.0, 14.0))]
        {
            sketch.rounded(
                &Obb::new(at + Vec2::from(offset), puff.into(), 0.0),
                10.0,
                colours.sun.gamma_multiply(0.3 * fade),
            );
        }
    }
    let (step, seen, shore) = (sketch.points(2.0), sketch.view.visible(), size.y - 26.0);
    for (height, length, haze) in [(0.5, 170.0, 0.62), (0.66, 110.0, 0.32)] {
        let (colour, first) =
            (colours.hills.lerp_to_gamma(colours.sky[1], haze), area.min.x.max(seen.min.x));
        for x in (0..((area.max.x.min(seen.max.x) - first) / step).ceil() as u32)
            .map(|it| first + it as f32 * step)
        {
            let ridge = size.y
                * (height + 0.07 * (x / length).sin() + 0.03 * (x / length * 2.7 + 1.0).sin());
            sketch.block(
                Aabb::spanning(Vec2::new(x, ridge), Vec2::new((x + step).min(area.max.x), size.y)),
                colour,
            );
        }
    }
    sketch.block(across(shore.max(area.min.y), area.max.y), shade(colours.sea, 0.15));
}

/// In front of whatever falls off the map.
pub fn sea(sketch: &mut Sketch, area: Aabb, size: Vec2, colours: Colours, seconds: f32) {
    let step = sketch.points(4.0);
    for x in (0..((area.max.x - area.min.x) / step).ceil() as u32)
        .map(|it| area.min.x + it as f32 * step)
    {
        let crest = size.y - 3.0 + 2.0 * (x / 17.0 + seconds * 1.6).sin();
        sketch.block(
            Aabb::spanning(Vec2::new(x, crest), Vec2::new(x + step, area.max.y.max(crest))),
            colours.sea,
        );
    }
}

/// Motes that ride the wind, and rain or snow.
pub fn weather(sketch: &mut Sketch, area: Aabb, air: Air, seconds: f32) {
    let (count, fall, streak) = match air.weather {
        Weather::Clear => (26, 0.0, 0.1),
        Weather::Gusts => (70, 0.0, 0.2),
        Weather::Rain => (150, 520.0, 0.03),
        Weather::Snow => (150, 45.0, 0.0),
    };
    for mote in 0..count {
        let velocity = (air.wind * 7.0 + Vec2::Y * fall) * (0.7 + 0.6 * scatter(mote, 4));
        let start = Vec2::new(scatter(mote, 5), scatter(mote, 6)) * 3_000.0;
        let at = area.min + (start + velocity * seconds).rem_euclid(area.max - area.min);
        if streak == 0.0 {
            sketch.disc(at, 1.0 + 1.2 * scatter(mote, 7), Color32::from_white_alpha(210));
        } else {
            sketch.line(at, at - velocity * streak, Pen::new(Color32::from_white_alpha(110), 1.2));
        }
    }
}
