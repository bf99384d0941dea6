//! Turrets turn, guns fire and mines are laid.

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
            fire(world, roster, terrain, id);
        }
        if lays {
            lay_mine(world, roster, id);
        }
        let tank = &mut world.tanks[id];
        tank.reloading = tank.reloading.saturating_sub(1);
        tank.mine_wait = tank.mine_wait.saturating_sub(1);
    }
}

fn fire(world: &mut World, roster: &Roster, terrain: &Terrain, owner: TankId) {
    let (id, settings) = (world.new_id(), &roster[owner].settings);
    let tank = &mut world.tanks[owner];
    tank.reloading = ticks(settings.reload + tank.random.between(0.0, settings.reload_spread));
    tank.stunned = tank.stunned.max(ticks(settings.stun));
    tank.live_shells += 1;
    // From the centre, not the muzzle, which may poke into a wall.
    let ray = Ray { origin: tank.position(), direction: tank.pose.turret };
    world.shells.push(Shell {
        id,
        owner,
        leg: terrain.leg(ray),
        travelled: 0.0,
        speed: settings.shell_speed / TICKS_PER_SECOND as f32,
        bounces: 0,
        bounces_left: settings.ricochets,
        armed: false,
        head_start: tank.half.x,
        previous: ray.origin,
    });
    world.events.push(Event::Fired { tank: owner, shell: id });
    world.stats.shots += 1;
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
