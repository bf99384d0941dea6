//! Spawns that a bot can hit before a person could react.

use bankshot_levels::arena::{Aim, Weapon};

use crate::games::arena::{Arena, Shell, TankId};
use crate::lab::{Problem, Remedy, Severity, Shot};

const GRACE_SECONDS: f32 = 1.0;

/// `spawns` is how many of the match's players have a spawn of their own.
pub(super) fn spawns_under_fire(arena: &Arena, spawns: usize) -> impl Iterator<Item = Problem> {
    arena.gunners(None).filter_map(move |bot| {
        let tanks = &arena.world().tanks;
        let enemies = (0..spawns).filter(|&seat| tanks[seat].team != tanks[bot].team);
        let hits = enemies.filter_map(|seat| Some((seat, soonest_hit(arena, bot, seat)?)));
        let (seat, seconds) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let [gunner, player] = [bot, seat].map(|id| &arena.roster()[id]);
        let message = format!(
            "{} can hit {} within {seconds:.1} s of the start. Put cover between them, or let it wake later.",
            gunner.name, player.name
        );
        let problem = Problem::new(Severity::Warning, "spawn-under-fire", message);
        let later = Remedy::Set("wake_time", 1.5 * GRACE_SECONDS);
        Some(problem.of(gunner.item, tanks[bot].position()).fixed_by("Wake it later", Some(later)))
    })
}

/// In seconds, if that is within the grace.
fn soonest_hit(arena: &Arena, bot: TankId, seat: TankId) -> Option<f32> {
    let (entrant, [tank, target]) =
        (&arena.roster()[bot], [bot, seat].map(|id| &arena.world().tanks[id]));
    let settings = &entrant.settings;
    // From the muzzle to the side of the hull.
    let flight = |length: f32| {
        (length - tank.half.x - target.half.min_element() - Shell::RADIUS).max(0.0)
            / if settings.weapon == Weapon::Beam { f32::MAX } else { settings.shell_speed }
    };
    let least = settings.arrives_after
        + settings.wake_time
        + flight(tank.position().distance(target.position()));
    if entrant.signal > 0 || least > GRACE_SECONDS {
        return None;
    }
    let seconds = |shot: &Shot| {
        let turn = tank.pose.turret.angle_to(shot.path[1] - shot.path[0]).abs().to_degrees();
        let aimed = turn / settings.turret_speed + settings.reaction_time;
        settings.arrives_after
            + aimed.max(settings.wake_time)
            + settings.charge_time
            + flight(shot.length())
    };
    let planned =
        if settings.aim == Aim::Direct { 0 } else { settings.aim_bounces.min(settings.ricochets) };
    let shots = arena.shots_by(bot, target.position(), planned);
    shots.iter().map(seconds).reduce(f32::min).filter(|it| *it <= GRACE_SECONDS)
}
