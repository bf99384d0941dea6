//! The ground under the tiles, and what it does to the tanks on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use bankshot_levels::Grid;
use bankshot_levels::arena::Ground;
use glam::{IVec2, Vec2};

use super::harm::Harm;
use super::{Condition, Event, TankId, World};
use crate::Ticks;
use crate::geometry::Obb;

/// The ticks for which tanks have stood on each tile. At [`WORN_AWAY`] its ground is gone.
pub type Wear = BTreeMap<[i32; 2], Ticks>;
pub(super) const WORN_AWAY: Ticks = 120;

/// A teleporter rests this long after use, and this long after the last tank has left it.
const REST: Ticks = 300;
const REST_AFTER_LEAVING: Ticks = 60;

/// Off the ground that caused them, an unusual pace fades by this share a tick, and slip by this much.
const PACE_FADE: f32 = 0.2;
const SLIP_FADE: f32 = 1.0 / 18.0;

#[derive(Clone, Debug)]
pub struct Turf {
    designed: Grid<Ground>,
    now: Grid<Ground>,
    /// The teleporters of each group. Empty if all the ground is plain.
    groups: Arc<[Vec<IVec2>]>,
}

impl Turf {
    pub(super) fn new(ground: &Grid<Ground>) -> Self {
        let mut groups =
            vec![Vec::new(); if ground.is_blank() { 0 } else { Ground::GROUPS.into() }];
        for cell in ground.cells().take(if groups.is_empty() { 0 } else { usize::MAX }) {
            if let Some(Ground::Teleporter(group)) = ground.get(cell) {
                groups[usize::from(group)].push(cell);
            }
        }
        Self { designed: ground.clone(), now: ground.clone(), groups: groups.into() }
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn grid(&self) -> &Grid<Ground> {
        &self.now
    }

    #[inline]
    pub fn under(&self, point: Vec2) -> Ground {
        if self.is_plain() {
            Ground::Plain
        } else {
            self.now.get(point.as_ivec2()).unwrap_or_default()
        }
    }

    /// The teleporters of the group that a tile is in, itself among them.
    pub fn group_of(&self, cell: IVec2) -> &[IVec2] {
        match self.now.get(cell) {
            Some(Ground::Teleporter(group)) => &self.groups[usize::from(group)],
            _ => &[],
        }
    }

    pub(super) fn groups(&self) -> &[Vec<IVec2>] {
        &self.groups
    }

    pub(super) fn clear(&mut self, cell: IVec2) {
        self.now.set(cell, Ground::Plain);
    }

    /// Puts back everything that `wear` has not worn away.
    pub(super) fn reset(&mut self, wear: &Wear) {
        self.now = self.designed.clone();
        wear.iter()
            .filter(|(_, ticks)| **ticks >= WORN_AWAY)
            .for_each(|(cell, _)| self.clear((*cell).into()));
    }
}

/// The tiles whose middles are within `reach` of a point.
pub(super) fn cells_near(point: Vec2, reach: f32) -> impl Iterator<Item = IVec2> {
    let [first, last] = [point - reach, point + reach].map(|it| it.as_ivec2());
    let cells =
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    cells.filter(move |cell| (cell.as_vec2() + 0.5).distance(point) < reach)
}

impl Condition {
    /// Takes on the effects of the ground that it is about to drive on.
    pub(super) fn tread(&mut self, ground: Ground) {
        let left = (self.pace - 1.0) * (1.0 - PACE_FADE);
        self.pace = match ground.tank_pace() {
            1.0 if left.abs() > 0.01 => 1.0 + left,
            pace => pace,
        };
        self.slip = if ground == Ground::Ice { 1.0 } else { (self.slip - SLIP_FADE).max(0.0) };
    }
}

/// Hides, wears and teleports, after the tanks have moved. True if any tank was teleported.
pub(super) fn act(world: &mut World, harm: &mut Harm<'_>) -> bool {
    let (now, mut any_warped) = (world.tick, false);
    world.resting.retain(|_, until| *until > now);
    for id in 0..world.tanks.len() {
        let tank = &mut world.tanks[id];
        if !tank.is_alive() {
            continue;
        }
        let (here, ground) = (tank.position(), harm.terrain.turf.under(tank.position()));
        let lurks = ground == Ground::Shrub && tank.velocity().length_squared() < 1e-6;
        tank.condition.exposed =
            tank.condition.exposed.saturating_sub(1).max(if lurks { 0 } else { Condition::HIDING });
        let width = 2.0 * tank.half.y;
        if ground == Ground::Snow {
            harm.ground(world, here.as_ivec2(), 1);
        }
        for cell in cells_near(here, width) {
            if let Some(until) = world.resting.get_mut(&cell.to_array()) {
                *until = (*until).max(now + REST_AFTER_LEAVING);
            } else if teleport(world, harm, id, cell) {
                any_warped = true;
                break;
            }
        }
    }
    any_warped
}

fn teleport(world: &mut World, harm: &Harm<'_>, id: TankId, from: IVec2) -> bool {
    let (group, tank) = (harm.terrain.turf.group_of(from), &mut world.tanks[id]);
    let Some((&last, others)) = group.split_last() else { return false };
    // Where the draw falls on this teleporter, the last one takes its place.
    let Some(to) = tank.random.pick(others.iter()).map(|&it| if it == from { last } else { it })
    else {
        return false;
    };
    let exit = to.as_vec2() + 0.5;
    // Any further off, and it might come out beyond a wall.
    let room = harm
        .terrain
        .nearest_room(&Obb { centre: exit, ..tank.hull() })
        .filter(|it| it.distance(exit) < tank.radius());
    let Some(position) = room else { return false };
    world.events.push(Event::Teleported { tank: id, from: tank.position() });
    tank.leap_to(position);
    tank.condition.last_warp = Some(world.tick);
    world.resting.extend([from, to].map(|end| (end.to_array(), world.tick + REST)));
    true
}
