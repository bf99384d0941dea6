//! Pictures where each way of pressing the keys would lead, against the shells that it has noticed.

use glam::Vec2;

use super::{Keys, Reflexes};
use crate::games::arena::bot::Bot;
use crate::games::arena::{Entrant, Shell, Tank};
use crate::geometry::{Obb, Ray, direction};
use crate::{TICKS_PER_SECOND, Ticks};

/// It looks this many steps ahead, each of this many ticks.
const STEPS: usize = 12;
const STEP: Ticks = 4;
/// A shell that passes nearer than this is taken for a hit, and one nearer than that for a fright.
const GRAZE: f32 = 0.06;
const FRIGHT: f32 = 0.3;
const HIT_COST: f32 = 100.0;

struct Threat {
    /// Now, and after each step. A shell that has ended is nowhere.
    places: [Option<Vec2>; STEPS + 1],
    radius: f32,
}

fn threat(bot: &Bot<'_>, shell: &Shell, foresight: u32) -> Option<Threat> {
    let (terrain, gun, here) =
        (bot.scene.terrain, &bot.scene.roster[shell.owner].settings, bot.tank.position());
    let (mut leg, mut left, mut along, mut bounces) =
        (Some(shell.leg), shell.ballistics, shell.travelled, 0);
    let places: [_; STEPS + 1] = std::array::from_fn(|_| {
        let mut has_ended = false;
        while let Some(now) = leg.filter(|it| along > it.impact.distance && !has_ended) {
            match left.after(&now).filter(|_| bounces < foresight) {
                Some(after) => {
                    (leg, left, along, bounces) = (
                        Some(terrain.leg(now.ray.reflected(&now.impact), after)),
                        after,
                        along - now.impact.distance,
                        bounces + 1,
                    )
                }
                None => has_ended = true,
            }
        }
        let place = leg.map(|it| it.ray.at(along.min(it.impact.distance)));
        let is_harmless = (shell.owner == bot.id && shell.bounces + bounces == 0)
            || (left.is_lobbed && leg.is_some_and(|it| along < it.impact.distance - 1.0));
        (leg, along) = (leg.filter(|_| !has_ended), along + shell.speed * STEP as f32);
        place.filter(|_| !is_harmless)
    });
    let radius = shell.ballistics.radius + if left.is_lobbed { gun.burst_radius } else { 0.0 };
    let reach = |step: usize| {
        bot.tank.radius()
            + FRIGHT
            + radius
            + (shell.speed / 2.0 + bot.speed() / TICKS_PER_SECOND as f32 * step as f32)
                * STEP as f32
    };
    let is_near = places
        .iter()
        .enumerate()
        .any(|(step, place)| place.is_some_and(|it| it.distance(here) < reach(step)));
    is_near.then_some(Threat { places, radius })
}

/// How bad it would be to hold some keys. The sooner a hit, the worse.
fn cost(bot: &Bot<'_>, keys: Keys, threats: &[Threat], beams: &[(Vec2, usize)]) -> f32 {
    let (mut hull, mut cost, seconds) =
        (bot.tank.hull(), 0.0, STEP as f32 / TICKS_PER_SECOND as f32);
    let gear = keys.drive * if keys.drive < 0.0 { bot.settings.reverse_speed / 100.0 } else { 1.0 };
    let (turn, slip) =
        (direction(keys.turn * bot.settings.turn_rate * seconds), bot.tank.condition.slip);
    for step in 0..STEPS {
        let elapsed = step as Ticks * STEP;
        let axis =
            if elapsed + STEP / 2 <= keys.turn_ticks { turn.rotate(hull.axis) } else { hull.axis };
        let driven = axis * gear * bot.speed() * seconds * f32::from(elapsed >= bot.tank.stunned);
        let motion = driven
            .lerp(bot.tank.condition.momentum * STEP as f32 + driven * 0.04 * step as f32, slip);
        // Against a wall it slides along whichever axis is free.
        let fits = |motion: &Vec2| {
            *motion == Vec2::ZERO
                || bot.scene.terrain.has_room_for(&Obb {
                    centre: hull.centre + *motion,
                    axis,
                    half: hull.half - 0.08,
                })
        };
        hull = Obb {
            centre: hull.centre
                + [motion, motion.with_x(0.0), motion.with_y(0.0)]
                    .into_iter()
                    .find(fits)
                    .unwrap_or_default(),
            axis,
            ..hull
        };
        let urgency = 2.0 - step as f32 / STEPS as f32;
        for threat in threats {
            let (Some(from), Some(to)) = (threat.places[step], threat.places[step + 1]) else {
                continue;
            };
            let (direction, length) = (to - from).normalize_and_length();
            let passes = |margin| {
                Ray { origin: from, direction }
                    .distance_into(&hull.inflated(threat.radius + margin))
                    .is_some_and(|it| it <= length)
            };
            if passes(FRIGHT) {
                cost += urgency * if passes(GRAZE) { HIT_COST } else { 2.0 };
            }
        }
        cost += HIT_COST
            * beams
                .iter()
                .filter(|(gun, when)| {
                    *when == step && bot.scene.terrain.is_clear(*gun, hull.centre)
                })
                .count() as f32;
        if step % 4 == 3 {
            let depth = bot
                .mine_threatening(hull.centre)
                .map_or(0.0, |(mine, depth)| depth * if mine.fuse < 90 { 30.0 } else { 1.0 });
            cost += depth + HIT_COST * f32::from(bot.is_by_explosive(hull.centre) && step == 3);
        }
    }
    cost
}

/// `wanted`, unless other keys are safer, and whether those would escape every shell.
pub(super) fn safest(bot: &Bot<'_>, wanted: Keys, reflexes: Reflexes) -> (Keys, bool) {
    let threats: Vec<_> = bot
        .scene
        .world
        .shells
        .iter()
        .filter_map(|it| threat(bot, it, reflexes.foresight))
        .collect();
    // A charging beam cannot be dodged, only hidden from.
    let beam = |(tank, entrant): (&Tank, &Entrant)| {
        let left = tank
            .condition
            .charge_needed(entrant.settings.charge_time)
            .saturating_sub(tank.condition.charge);
        let is_charging = entrant.settings.charge_time > 0.0
            && tank.condition.charge >= reflexes.notice
            && tank.is_alive()
            && bot.aims_at(tank);
        is_charging.then_some((tank.position(), ((left / STEP) as usize).min(STEPS - 1)))
    };
    let beams: Vec<_> =
        bot.scene.world.tanks.iter().zip(bot.scene.roster.entrants()).filter_map(beam).collect();
    let least = if threats.is_empty() && beams.is_empty() && !bot.scene.terrain.has_explosives() {
        0.0
    } else {
        cost(bot, wanted, &threats, &beams)
    };
    if least < 2.0 {
        return (wanted, true);
    }
    let turns = [(0.0, 0), (1.0, 12), (-1.0, 12), (1.0, 32), (-1.0, 32)];
    let others = [1.0, -1.0, 0.0]
        .into_iter()
        .flat_map(|drive| turns.map(|(turn, turn_ticks)| Keys { drive, turn, turn_ticks }));
    let (keys, least) = others.fold((wanted, least - 1.0), |best, keys| {
        let cost = if best.1 > 0.0 { cost(bot, keys, &threats, &beams) } else { f32::MAX };
        if cost < best.1 { (keys, cost) } else { best }
    });
    (keys, least < 10.0)
}
