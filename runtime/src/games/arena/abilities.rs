//! What some bots do besides driving and firing: spawning tanks, and a last stand.

use std::collections::BTreeSet;

use glam::Vec2;

use super::harm::Harm;
use super::{Arena, TankId, Weapon, World};
use crate::geometry::{Obb, Ray, sat};
use crate::{Outcome, TICKS_PER_SECOND, ticks};

/// Places round its parent that are tried for a new tank.
const TRIES: usize = 24;

/// Lights the fuse of each bot that has no friend left to fight for it, and burns those that are lit.
pub(super) fn last_stands(world: &mut World, harm: &Harm<'_>) {
    let roster = harm.roster;
    let fights = |id: &TankId| {
        world.tanks[*id].is_alive()
            && roster[*id].settings.is_armed()
            && roster[*id].settings.last_stand == 0.0
    };
    let fighting: BTreeSet<_> =
        (0..world.tanks.len()).filter(fights).map(|id| world.tanks[id].team).collect();
    for &id in &roster.last_standers {
        let tank = &mut world.tanks[id];
        if tank.is_alive()
            && (tank.condition.last_stand.is_some() || !fighting.contains(&tank.team))
        {
            let left = tank
                .condition
                .last_stand
                .unwrap_or(ticks(roster[id].settings.last_stand))
                .saturating_sub(1);
            (tank.condition.last_stand, tank.condition.boosted) = (Some(left), 2);
            if left == 0 && !harm.immortal {
                harm.destroy(world, id, Weapon { owner: id, id: 0 });
            }
        }
    }
}

impl Arena {
    pub(super) fn spawn_broods(&mut self) {
        for parent in self.roster.spawners.clone() {
            let (settings, now) = (self.roster[parent].settings, self.state.world.tick);
            let tank = &mut self.state.world.tanks[parent];
            if tank.is_alive() && self.state.outcome == Outcome::Running {
                let is_due =
                    tank.random.chance(1.0 / (settings.spawn_interval * TICKS_PER_SECOND as f32));
                let count = if tank.arrived == Some(now - 1) {
                    settings.spawn_at_start
                } else {
                    is_due.into()
                };
                (0..count).for_each(|_| _ = self.spawn(parent, settings.spawn_limit));
            }
        }
    }

    /// `None` if it is at its limit, or there is no slot or no room.
    fn spawn(&mut self, parent: TankId, limit: u32) -> Option<()> {
        let (world, slots) = (&mut self.state.world, self.roster.brood_slots());
        let children = world.tanks[slots.clone()]
            .iter()
            .filter(|it| it.is_alive() && it.condition.parent == Some(parent));
        if children.count() >= limit as usize {
            return None;
        }
        // A wreck's slot is free once nothing that it fired or laid is left.
        let is_free = |id: &TankId| {
            !world.tanks[*id].is_alive()
                && world.tanks[*id].live_shells == 0
                && world.mines.iter().all(|it| it.owner != *id)
        };
        let slot = slots.filter(is_free).min_by_key(|id| world.tanks[*id].arrived)?;
        let name = world.tanks[parent].random.pick(self.roster[parent].brood.iter())?.clone();
        let hull =
            self.room_beside(parent, self.roster.breed(&name)?.settings().hull_size() / 2.0)?;
        self.state.cast.insert(slot, name);
        // The young of a tank that spares its friends spare them too.
        let tuned = self.state.tuned.entry(slot).or_default();
        if self.roster[parent].settings.harms_friends {
            tuned.remove("harms_friends")
        } else {
            tuned.insert("harms_friends".to_owned(), 0.0)
        };
        self.roster.retune([slot], &self.state.tuned, &self.state.cast);
        self.state.world.tanks[slot].team = self.state.world.tanks[parent].team;
        self.bring_in(slot, hull);
        self.state.world.tanks[slot].condition.parent = Some(parent);
        Some(())
    }

    /// On the parent's side of any wall, and clear of every tank.
    fn room_beside(&mut self, parent: TankId, half: Vec2) -> Option<Obb> {
        let tanks = &mut self.state.world.tanks;
        let (origin, nearest) =
            (tanks[parent].position(), tanks[parent].half.min_element() + half.x);
        (0..TRIES).find_map(|_| {
            let random = &mut tanks[parent].random;
            let (direction, distance) =
                (random.turned(Vec2::X, 180.0), nearest + random.between(0.1, 1.5));
            let hull = Obb { centre: origin + direction * distance, axis: direction, half };
            let mut is_free = self.terrain.has_room_for(&hull)
                && self.terrain.free_run(&Ray { origin, direction }, Vec2::ZERO, distance)
                    >= distance;
            self.grids.tanks.within(hull.centre, half.length() + self.roster.hull_reach, |other| {
                is_free &= !tanks[other].is_alive()
                    || sat::test(&hull, &tanks[other].hull()).separation().depth <= 0.0;
            });
            is_free.then_some(hull)
        })
    }
}
