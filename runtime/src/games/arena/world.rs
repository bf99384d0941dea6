//! What is on the board, and the ways of finding and harming it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::terrain::Damage;
use super::turf::Wear;
use super::{Event, Mine, Roster, Shell, Tank, TankId, Terrain};
use crate::geometry::PointGrid;
use crate::{Tally, Ticks};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct World {
    pub tick: Ticks,
    pub tanks: Vec<Tank>,
    pub shells: Vec<Shell>,
    pub mines: Vec<Mine>,
    pub damage: Damage,
    pub wear: Wear,
    /// The teleporters that rest, each until a tick.
    pub resting: BTreeMap<[i32; 2], Ticks>,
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

    pub(super) fn detonate(&mut self, blast: Mine) {
        self.events.push(Event::Detonated { at: blast.position, radius: blast.blast_radius });
        self.mines.push(blast);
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
