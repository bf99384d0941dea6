//! Turrets turn, guns fire and mines are laid.

use bankshot_levels::arena::{TankSettings, Weapon};

use super::{Ballistics, Condition, Event, Mine, Roster, Shell, TankId, Terrain, World};
use crate::geometry::Ray;
use crate::{Input, TICKS_PER_SECOND, Ticks, ticks};

/// In tiles a tick: a beam is a shell that ends in the tick in which it was fired.
const BEAM_SPEED: f32 = 10_000.0;
/// A gun that has rested this long loses its quickening, which never leaves less than this share.
const COOLING: Ticks = 180;
const LEAST_DELAY: f32 = 0.1;

pub(super) fn operate(world: &mut World, roster: &Roster, terrain: &Terrain, inputs: &[Input]) {
    for (id, input) in inputs.iter().enumerate() {
        let (tank, entrant) = (&mut world.tanks[id], &roster[id]);
        tank.previous = tank.pose;
        if !tank.is_alive() {
            continue;
        }
        if tank.condition.frozen > 0 {
            tank.condition.charge = 0;
            continue;
        }
        tank.pose.turret = entrant.turret_after(tank.pose.turret, input.aim);
        let pulls =
            input.fire && tank.reloading == 0 && tank.live_shells < entrant.settings.live_shells;
        let condition = &mut tank.condition;
        if world.tick > condition.last_shot + COOLING + tank.reloading + condition.charge {
            condition.delay = 1.0;
        }
        let fires =
            pulls && condition.charge >= condition.charge_needed(entrant.settings.charge_time);
        // A charge drains and is not lost at once, so that a moment off the target does not undo it.
        condition.charge =
            if pulls { condition.charge + 1 } else { condition.charge.saturating_sub(2) };
        let lays =
            input.special && tank.mine_wait == 0 && tank.live_mines < entrant.settings.live_mines;
        if fires {
            fire(world, roster, terrain, id, input.aim.length());
        }
        if lays {
            lay_mine(world, roster, id);
        }
        let tank = &mut world.tanks[id];
        tank.reloading = tank.reloading.saturating_sub(1);
        tank.mine_wait = tank.mine_wait.saturating_sub(1);
    }
}

/// `range` is how far off the point is that was aimed at.
fn fire(world: &mut World, roster: &Roster, terrain: &Terrain, owner: TankId, range: f32) {
    let (settings, tank) = (&roster[owner].settings, &mut world.tanks[owner]);
    let delay = (tank.condition.delay * (1.0 - settings.quickening / 100.0)).max(LEAST_DELAY);
    tank.condition = Condition {
        delay,
        charge: 0,
        last_shot: world.tick,
        exposed: Condition::HIDING_AFTER_A_SHOT,
        ..tank.condition
    };
    tank.reloading =
        ticks((settings.reload + tank.random.between(0.0, settings.reload_spread)) * delay);
    tank.stunned = tank.stunned.max(ticks(settings.stun));
    let barrels = settings.barrels.min(settings.live_shells - tank.live_shells);
    tank.live_shells += barrels;
    let (centre, direction, head_start) = (tank.position(), tank.pose.turret, tank.half.x);
    // A bare direction names no point, and no point is so near that the blast would reach back.
    let safe_range = settings.burst_radius + tank.radius() + 0.3;
    let range = if range > 1.01 { range.max(safe_range) } else { f32::MAX };
    let mut ballistics = Ballistics::of(settings);
    if ballistics.is_lobbed {
        ballistics.range = ballistics.range.min(range);
    }
    let speed = if settings.weapon == Weapon::Beam {
        BEAM_SPEED
    } else {
        settings.shell_speed / TICKS_PER_SECOND as f32
    };
    for barrel in 0..barrels {
        // From the centre, not the muzzle, which may poke into a wall. So may a side barrel.
        let aside = (barrel as f32 - (barrels - 1) as f32 / 2.0) * TankSettings::BARREL_GAP;
        let sideways = Ray { origin: centre, direction: direction.perp() * aside.signum() };
        let origin = if aside == 0.0 {
            centre
        } else {
            sideways.at(aside
                .abs()
                .min(terrain.leg(sideways, ballistics).impact.distance - 0.01)
                .max(0.0))
        };
        let id = world.new_id();
        world.shells.push(Shell {
            id,
            owner,
            leg: terrain.leg(Ray { origin, direction }, ballistics),
            travelled: 0.0,
            speed,
            muzzle_speed: speed,
            bounces: 0,
            ballistics,
            armed: false,
            bursts_after: (settings.burst_radius > 0.0).then_some(if ballistics.is_lobbed {
                f32::MAX
            } else {
                range
            }),
            head_start,
            previous: origin,
        });
        world.events.push(Event::Fired { tank: owner, shell: id });
        world.stats.shots += 1;
    }
}

fn lay_mine(world: &mut World, roster: &Roster, owner: TankId) {
    /// Laying a mine holds a tank this much longer than a shot does.
    const EXTRA_STUN_SECONDS: f32 = 1.0 / 6.0;
    let (id, settings) = (world.new_id(), &roster[owner].settings);
    let tank = &mut world.tanks[owner];
    tank.mine_wait = ticks(settings.mine_interval);
    tank.stunned = tank.stunned.max(ticks(settings.stun + EXTRA_STUN_SECONDS));
    tank.live_mines += 1;
    world.mines.push(Mine::new(id, owner, tank.position(), settings));
    world.events.push(Event::MineLaid { tank: owner, mine: id });
}
