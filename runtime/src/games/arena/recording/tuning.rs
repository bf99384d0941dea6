//! Changes to a match that is under way.

use bankshot_levels::arena::TankSettings;
use bankshot_levels::settings::Settings as _;
use glam::Vec2;

use crate::games::arena::{Arena, TankId};
use crate::geometry::Obb;
use crate::replay::Tweak;
use crate::ticks;

pub(super) fn apply(change: &Tweak, arena: &mut Arena) {
    let id = change.tank();
    let Some(tank) = arena.state.world.tanks.get(id) else { return };
    match *change {
        Tweak::Move { to, .. } if tank.is_alive() && Vec2::from(to).is_finite() => {
            place(arena, id, Obb { centre: to.into(), ..tank.hull() });
        }
        Tweak::Set { ref key, value, .. } if let Some(setting) = TankSettings::setting(key) => {
            let old = arena.roster[id].settings;
            arena
                .state
                .tuned
                .entry(id)
                .or_default()
                .insert(key.clone(), setting.range.nearest(value));
            arena.roster.retune([id], &arena.state.tuned, &arena.state.cast);
            take_effect(arena, id, &old);
        }
        _ => {}
    }
}

/// Puts a tank as near to `hull` as there is room. False if there is none.
fn place(arena: &mut Arena, id: TankId, hull: Obb) -> bool {
    let Some(position) = arena.terrain.nearest_room(&hull) else { return false };
    let tank = &mut arena.state.world.tanks[id];
    tank.leap_to(position);
    tank.half = hull.half;
    arena.grids.rebuild_tanks(&arena.state.world, &arena.terrain);
    true
}

/// Brings what the tank carries over from its old settings into line, so that a change shows at once.
fn take_effect(arena: &mut Arena, id: TankId, old: &TankSettings) {
    let new = arena.roster[id].settings;
    let tank = &mut arena.state.world.tanks[id];
    tank.reloading = tank.reloading.min(ticks(new.reload + new.reload_spread));
    tank.mine_wait = tank.mine_wait.min(ticks(new.mine_interval));
    if new.stun < old.stun {
        tank.stunned = tank.stunned.min(ticks(new.stun));
    }
    if tank.is_alive() {
        tank.health =
            (tank.health + (new.health - old.health)).max(new.health.min(tank.health).min(1.0));
    }
    let hull = Obb { half: new.hull_size() / 2.0, ..tank.hull() };
    if new.hull_size() != old.hull_size() && !place(arena, id, hull) {
        let tank = &mut arena.state.world.tanks[id];
        tank.half = tank.half.min(hull.half);
    }
    let mines = arena.state.world.mines.iter_mut().filter(|it| it.owner == id && !it.is_blast());
    mines.for_each(|mine| mine.blast_radius = new.blast_radius);
}
