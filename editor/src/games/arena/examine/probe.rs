//! The ray probe's guns and its path.

use bankshot_levels::arena::{TankSettings, Weapon, presets};
use bankshot_runtime::games::arena::{Arena, Ballistics, Shell};
use bankshot_runtime::geometry::Ray;
use egui::Color32;
use glam::Vec2;

use crate::draw::{Pen, Sketch};
use crate::games::arena::look::INK;
use crate::widgets::counted;

const PATH: Pen = Pen::new(Color32::from_rgb(0xc2, 0x18, 0x7a), 2.5);

/// The level's own tanks, then every preset.
pub fn guns(arena: &Arena) -> impl Iterator<Item = (&str, &TankSettings)> {
    let own = arena.roster().entrants().iter().map(|it| (it.name.as_str(), &it.settings));
    own.chain(presets::bots().map(|it| (it.name, &it.settings)))
}

pub fn describe(name: &str, gun: &TankSettings) -> String {
    format!("{name}: {}, {} tiles/s", counted(gun.ricochets as usize, "ricochet"), gun.shell_speed)
}

pub fn draw(sketch: &mut Sketch, arena: &Arena, [origin, towards]: [Vec2; 2], gun: usize) {
    let Some(((_, gun), direction)) = guns(arena).nth(gun).zip((towards - origin).try_normalize())
    else {
        return;
    };
    sketch.disc(origin, Shell::RADIUS.max(sketch.points(4.0)), PATH.colour);
    let above = Vec2::Y * sketch.points(-18.0);
    let Some(probed) = arena.probe(Ray { origin, direction }, Ballistics::of(gun)) else {
        return sketch.label(origin + above, PATH.colour, "no shell could be here");
    };
    let (mut from, mut flown) = (origin, 0.0);
    for (index, bend) in probed.bends.iter().enumerate() {
        sketch.arrow(from, bend.at, PATH);
        if let Some(normal) = bend.normal.filter(|_| index + 1 < probed.bends.len()) {
            sketch.arrow(bend.at, bend.at + normal * sketch.points(18.0), Pen::new(INK, 1.0));
        }
        (from, flown) = (bend.at, flown + from.distance(bend.at));
    }
    let end =
        probed.tank.map_or("ends".to_owned(), |tank| format!("hits {}", arena.roster()[tank].name));
    sketch.label(
        from + above,
        PATH.colour,
        format!(
            "{end} after {flown:.1} tiles, {:.1} s",
            if gun.weapon == Weapon::Beam { 0.0 } else { flown / gun.shell_speed }
        ),
    );
}
