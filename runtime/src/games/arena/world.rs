//! What is on the board, and the ways of finding and harming it.

use std::collections::BTreeSet;

use bankshot_levels::arena::{Tile, presets};
use serde::{Deserialize, Serialize};

use super::terrain::Damage;
use super::{Event, Mine, Obstacle, Roster, Shell, Tank, TankId, Terrain, Weapon};
use crate::geometry::{Obb, PointGrid};
use crate::{Tally, Ticks};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct World {
    pub tick: Ticks,
    pub tanks: Vec<Tank>,
    pub shells: Vec<Shell>,
    pub mines: Vec<Mine>,
    pub damage: Damage,
    /// Of the last tick.
    pub events: Vec<Event>,
    pub stats: Stats,
    pub tally: Tally,
    /// Those that have been sent.
    pub signals: BTreeSet<u32>,
    next_id: u32,
}

/// Totals for the match so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    pub shots: u32,
    pub kills: u32,
    pub ricochets: u32,
    /// Bots killed by a shell or mine of their own team.
    pub own_goals: u32,
    /// Shells in the air, summed over every tick.
    pub shell_ticks: u64,
}

impl World {
    pub(super) fn new(tanks: Vec<Tank>) -> Self {
        Self { tanks, ..Self::default() }
    }

    /// A number that no other shell or mine of the match has.
    pub(super) fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    /// The friend whose shield covers a tank.
    pub fn shielder_of(&self, id: TankId, roster: &Roster) -> Option<TankId> {
        let (tank, radius) = (&self.tanks[id], |id: TankId| roster[id].settings.shield_radius);
        roster.shielders.iter().copied().find(|&other| {
            let shielder = &self.tanks[other];
            radius(id) == 0.0
                && shielder.is_alive()
                && shielder.team == tank.team
                && tank.hull().touches_circle(shielder.position(), radius(other))
        })
    }

    pub fn mean_live_shells(&self) -> f64 {
        self.stats.shell_ticks as f64 / f64::from(self.tick.max(1))
    }
}

/// Indices into a [`World`]'s lists, by place.
#[derive(Clone, Debug, Default)]
pub(super) struct Grids {
    /// Destroyed tanks stay in it, so that it need not be rebuilt after a kill.
    pub tanks: PointGrid,
    pub shells: PointGrid,
    pub mines: PointGrid,
}

impl Grids {
    pub fn rebuild(&mut self, world: &World, terrain: &Terrain) {
        self.rebuild_tanks(world, terrain);
        self.rebuild_shells(world, terrain);
        self.rebuild_mines(world, terrain);
    }

    pub fn rebuild_tanks(&mut self, world: &World, terrain: &Terrain) {
        self.tanks.rebuild(terrain.size(), world.tanks.iter().map(Tank::position).enumerate());
    }

    pub fn rebuild_shells(&mut self, world: &World, terrain: &Terrain) {
        self.shells.rebuild(terrain.size(), world.shells.iter().map(Shell::position).enumerate());
    }

    pub fn rebuild_mines(&mut self, world: &World, terrain: &Terrain) {
        self.mines
            .rebuild(terrain.size(), world.mines.iter().map(|mine| mine.position).enumerate());
    }
}

/// Everything that a bot can look at.
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub terrain: &'a Terrain,
    pub grids: &'a Grids,
}

/// Deals the damage of shells and blasts.
pub(super) struct Harm<'a> {
    pub roster: &'a Roster,
    pub terrain: &'a mut Terrain,
    pub immortal: bool,
    /// An obstacle went this tick, so shells' legs may now be longer.
    pub cleared: bool,
}

impl Harm<'_> {
    pub fn tank(&self, world: &mut World, id: TankId, by: Weapon) {
        let by_own_team = world.tanks[by.owner].team == world.tanks[id].team;
        if !world.tanks[id].is_alive() {
            return;
        }
        if world.shielder_of(id, self.roster).is_some() {
            return world.events.push(Event::Shielded { tank: id });
        }
        let is_enemy_bot =
            id >= self.roster.players() && world.tanks[id].team != world.tanks[0].team;
        let tank = &mut world.tanks[id];
        world.events.push(Event::Hit { tank: id, by });
        tank.health -= u32::from(!self.immortal);
        if !tank.is_alive() {
            world.events.push(Event::Destroyed { tank: id, by });
            world.stats.kills += 1;
            if is_enemy_bot {
                let entrant = &self.roster[id];
                let kills = world.tally.entry(presets::label(&entrant.preset)).or_default();
                *kills = crate::Kills {
                    colour: entrant.colour,
                    count: kills.count + 1,
                    points: kills.points + entrant.settings.score,
                };
            }
            world.stats.own_goals += u32::from(by_own_team && id >= self.roster.players());
        }
    }

    /// Two living tanks change places, if each has room near the other's.
    pub fn swap(&self, world: &mut World, pair: [TankId; 2]) {
        let [a, b] = pair.map(|id| &world.tanks[id]);
        let room = |tank: &Tank, at: &Tank| {
            self.terrain.nearest_room(&Obb { centre: at.position(), ..tank.hull() })
        };
        if world.shielder_of(pair[1], self.roster).is_some() {
            world.events.push(Event::Shielded { tank: pair[1] });
        } else if let (Some(first), Some(second), true) =
            (room(a, b), room(b, a), a.is_alive() && b.is_alive())
        {
            pair.into_iter().zip([first, second]).for_each(|(id, at)| world.tanks[id].leap_to(at));
            world.events.push(Event::Swapped { tanks: pair });
        }
    }

    pub fn obstacle(&mut self, world: &mut World, obstacle: Obstacle, hits: u8) {
        let taken = world.damage.entry(obstacle).or_default();
        let stood = *taken < Tile::BARRIER_HITS;
        *taken = (*taken + hits).min(Tile::BARRIER_HITS);
        if stood && *taken == Tile::BARRIER_HITS {
            self.terrain.remove(obstacle);
            self.cleared = true;
            world.events.push(Event::Removed { obstacle });
        }
    }
}
