//! Turrets turn, guns fire and mines are laid.

use bankshot_levels::arena::TankSettings;

use super::{Event, Mine, Roster, Shell, TankId, Terrain, World};
use crate::geometry::Ray;
use crate::{Input, TICKS_PER_SECOND, ticks};

pub(super) fn operate(world: &mut World, roster: &Roster, terrain: &Terrain, inputs: &[Input]) {
    for (id, input) in inputs.iter().enumerate() {
        let (tank, entrant) = (&mut world.tanks[id], &roster[id]);
        tank.previous = tank.pose;
        if !tank.is_alive() {
            continue;
        }
        tank.pose.turret = entrant.turret_after(tank.pose.turret, input.aim);
        let fires =
            input.fire && tank.reloading == 0 && tank.live_shells < entrant.settings.live_shells;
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
    tank.reloading = ticks(settings.reload + tank.random.between(0.0, settings.reload_spread));
    tank.stunned = tank.stunned.max(ticks(settings.stun));
    let barrels = settings.barrels.min(settings.live_shells - tank.live_shells);
    tank.live_shells += barrels;
    let (centre, direction, head_start) = (tank.position(), tank.pose.turret, tank.half.x);
    // A bare direction names no point, and no point is so near that the blast would reach back.
    let safe_range = settings.burst_radius + tank.radius() + 0.3;
    let range = if range > 1.01 { range.max(safe_range) } else { f32::MAX };
    for barrel in 0..barrels {
        // From the centre, not the muzzle, which may poke into a wall. So may a side barrel.
        let aside = (barrel as f32 - (barrels - 1) as f32 / 2.0) * TankSettings::BARREL_GAP;
        let sideways = Ray { origin: centre, direction: direction.perp() * aside.signum() };
        let origin = if aside == 0.0 {
            centre
        } else {
            sideways.at(aside.abs().min(terrain.leg(sideways).impact.distance - 0.01).max(0.0))
        };
        let id = world.new_id();
        world.shells.push(Shell {
            id,
            owner,
            leg: terrain.leg(Ray { origin, direction }),
            travelled: 0.0,
            speed: settings.shell_speed / TICKS_PER_SECOND as f32,
            bounces: 0,
            bounces_left: settings.ricochets,
            armed: false,
            bursts_after: (settings.burst_radius > 0.0).then_some(range),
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
