//! Mines and their blasts.

use bankshot_levels::arena::TankSettings;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::harm::Harm;
use super::turf::{WORN_AWAY, cells_near};
use super::world::Grids;
use super::{Event, TankId, Weapon, World};
use crate::geometry::{Aabb, Ray};
use crate::{Ticks, ticks};

/// A mine, and then its blast. Tanks do not set it off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mine {
    pub id: u32,
    pub owner: TankId,
    pub position: Vec2,
    pub blast_radius: f32,
    damage: f32,
    /// Until it goes off. At 0 it is a blast.
    pub fuse: Ticks,
    /// How long it has been a blast.
    pub blast_age: Ticks,
    pub blast_life: Ticks,
    /// A blast harms each tank once.
    struck: Vec<TankId>,
}

impl Mine {
    pub const RADIUS: f32 = 0.28;
    pub const BLAST_GROWTH: Ticks = 9;
    pub const BLAST_LIFE: Ticks = 48;
    pub(super) const BURST_LIFE: Ticks = 19;

    pub(super) fn new(id: u32, owner: TankId, position: Vec2, settings: &TankSettings) -> Self {
        let (blast_radius, fuse) = (settings.blast_radius, ticks(settings.mine_fuse));
        Self {
            id,
            owner,
            position,
            blast_radius,
            damage: settings.blast_damage,
            fuse,
            blast_age: 0,
            blast_life: Self::BLAST_LIFE,
            struck: Vec::new(),
        }
    }

    /// The blast of a shell, a tank or a block, which is briefer than a mine's.
    pub(super) fn burst(
        Weapon { owner, id }: Weapon,
        position: Vec2,
        blast_radius: f32,
        damage: f32,
    ) -> Self {
        Self {
            id,
            owner,
            position,
            blast_radius,
            damage,
            fuse: 0,
            blast_age: 0,
            blast_life: Self::BURST_LIFE,
            struck: Vec::new(),
        }
    }

    pub fn is_blast(&self) -> bool {
        self.fuse == 0
    }

    /// How far the blast has spread.
    pub fn blast_reach(&self) -> f32 {
        self.blast_radius * self.blast_age.min(Self::BLAST_GROWTH) as f32
            / Self::BLAST_GROWTH as f32
    }

    /// It goes off when fuses next burn.
    pub(super) fn set_off(&mut self) {
        self.fuse = self.fuse.min(1);
    }

    /// Where a shell on `ray` sets this mine off. One fired from above it, at `muzzle`, does not.
    pub(super) fn shell_distance(
        &self,
        ray: &Ray,
        radius: f32,
        muzzle: Option<Vec2>,
    ) -> Option<f32> {
        let reach = Self::RADIUS + radius;
        let fired_from_above = muzzle.is_some_and(|muzzle| muzzle.distance(self.position) <= reach);
        ray.distance_into_circle(self.position, reach)
            .filter(|_| !self.is_blast() && !fired_from_above)
    }
}

/// Burns every fuse and spreads every blast by a tick.
pub(super) fn burn(world: &mut World, grids: &mut Grids, harm: &mut Harm<'_>) {
    for mine in world.mines.iter_mut().filter(|mine| !mine.is_blast()) {
        mine.fuse -= 1;
        if mine.is_blast() {
            world.tanks[mine.owner].live_mines -= 1;
            world.events.push(Event::Detonated { at: mine.position, radius: mine.blast_radius });
        }
    }
    for index in 0..world.mines.len() {
        if world.mines[index].is_blast() {
            spread(world, grids, harm, index);
        }
    }
    world.mines.retain(|mine| mine.blast_age < mine.blast_life);
    grids.rebuild_mines(world, harm.terrain);
}

fn spread(world: &mut World, grids: &Grids, harm: &mut Harm<'_>, index: usize) {
    let blast = &mut world.mines[index];
    blast.blast_age += 1;
    let (centre, reach, by) =
        (blast.position, blast.blast_reach(), Weapon { owner: blast.owner, id: blast.id });
    let (growing, damage) = (blast.blast_age <= Mine::BLAST_GROWTH, blast.damage);
    grids.tanks.within(centre, reach + harm.roster.hull_reach, |id| {
        if world.tanks[id].hull().touches_circle(centre, reach)
            && !world.mines[index].struck.contains(&id)
        {
            world.mines[index].struck.push(id);
            harm.blast(world, id, by, damage);
        }
    });
    grids.mines.within(centre, reach + Mine::RADIUS, |other| world.mines[other].set_off());
    if growing {
        let terrain = &*harm.terrain;
        let caught: Vec<_> = (terrain.obstacles(Aabb::around(centre, reach)))
            .filter(|&it| terrain.kind(it).yields_to_blasts())
            .filter(|&it| terrain.shape(it).touches_circle(centre, reach))
            .collect();
        caught.into_iter().for_each(|obstacle| harm.obstacle(world, obstacle, u8::MAX, by.owner));
        if !harm.terrain.turf.is_plain() {
            cells_near(centre, reach).for_each(|cell| harm.ground(world, cell, WORN_AWAY));
        }
    }
}
