//! What a tick sounds like.

use bankshot_levels::arena::Weapon;
use bankshot_runtime::games::arena::{Arena, Event};

use super::effects::is_stream;
use crate::sound::{Cue, Sound};

/// A shell faster than this, in tiles a second, is a missile.
pub const MISSILE_SPEED: f32 = 12.0;
/// Further than this from the first tank, in tiles, nothing is heard.
const EARSHOT: f32 = 40.0;

pub fn of_last_tick(arena: &Arena) -> impl Iterator<Item = Sound> {
    let world = arena.world();
    let place = move |tank: usize| world.tanks[tank].position();
    world.events.iter().filter_map(move |event| {
        let (cue, at) = match *event {
            Event::Fired { tank, .. } if is_stream(&arena.roster()[tank].settings) => {
                (Cue::Drip, Some(place(tank)).filter(|_| world.tick % 15 < 3)?)
            }
            Event::Fired { tank, .. } if arena.roster()[tank].settings.weapon == Weapon::Beam => {
                (Cue::Zap, place(tank))
            }
            Event::Teleported { tank, .. } => (Cue::Warp, place(tank)),
            Event::Chained { .. } | Event::Affected { .. } | Event::Bared { .. } => return None,

            Event::Fired { tank, .. }
                if arena.roster()[tank].settings.shell_speed > MISSILE_SPEED =>
            {
                (Cue::Missile, place(tank))
            }
            Event::Fired { tank, .. } => (Cue::Shot, place(tank)),
            Event::Ricochet { at, .. } => (Cue::Ricochet, at),
            Event::Spent { owner, .. } if is_stream(&arena.roster()[owner].settings) => {
                return None;
            }
            Event::Spent { at, .. } => (Cue::Spent, at),
            Event::MineLaid { tank, .. } => (Cue::Mine, place(tank)),
            Event::Detonated { at, .. } => (Cue::Blast, at),
            Event::Hit { tank, .. } => (Cue::Hit, place(tank)),
            Event::Destroyed { tank, .. } => (Cue::Wreck, place(tank)),
            Event::Removed { obstacle } => (Cue::Crumble, arena.terrain().shape(obstacle).centre),
            Event::Arrived { tank } => (Cue::Arrival, place(tank)),
            Event::Swapped { tanks } => (Cue::Warp, place(tanks[1])),
            Event::Shielded { tank } => (Cue::Shield, place(tank)),
            Event::Signalled { .. } => return Some((Cue::Signal, 0.0)),
        };
        let offset = at - world.tanks.first()?.position();
        (offset.length() < EARSHOT).then_some((cue, (offset.x / 14.0).clamp(-1.0, 1.0)))
    })
}
