//! The world as a person has taken it in.

use glam::Vec2;

use super::Reflexes;
use crate::games::arena::world::Grids;
use crate::games::arena::{Arena, Condition, Event, TankId, World};
use crate::random::Random;
use crate::{Ticks, ticks};

/// An invisible tank has faded this long after it arrived.
const FADING: Ticks = 60;
/// For this long a shot's flash gives away the tank that fired it.
const FLASH: Ticks = 20;
/// How far off a place that is guessed from a flash or from tread marks may be.
const GUESSWORK: f32 = 0.5;
const MEMORY_SECONDS: f32 = 6.0;
/// A fuse cannot be read until it flashes, so every mine seems to have no longer than this.
const SEEMING_FUSE: Ticks = 200;

pub(super) struct Eyes {
    pub world: World,
    pub grids: Grids,
    /// When and where it last had a sign of each tank.
    sightings: Vec<Option<(Ticks, Vec2)>>,
    /// The shells that it has not noticed yet, each with the tick at which it will.
    unnoticed: Vec<(u32, Ticks)>,
}

impl Eyes {
    pub fn new(arena: &Arena) -> Self {
        Self {
            world: World::default(),
            grids: Grids::default(),
            sightings: vec![None; arena.world().tanks.len()],
            unnoticed: Vec::new(),
        }
    }

    /// Called on every tick.
    pub fn glance(&mut self, world: &World, reflexes: Reflexes, random: &mut Random) {
        for event in &world.events {
            if let Event::Fired { shell, .. } = *event {
                self.unnoticed.push((
                    shell,
                    world.tick + (reflexes.notice as f32 * random.between(0.6, 1.4)) as Ticks,
                ));
            }
        }
    }

    pub fn look(&mut self, arena: &Arena, seat: TankId, random: &mut Random) {
        let (real, seen, now) = (arena.world(), &mut self.world, arena.world().tick);
        self.unnoticed.retain(|(_, until)| *until > now);
        seen.tick = now;
        seen.tanks.clone_from(&real.tanks);
        seen.signals.clone_from(&real.signals);
        seen.resting.clone_from(&real.resting);
        seen.mines.clone_from(&real.mines);
        seen.mines.iter_mut().for_each(|mine| mine.fuse = mine.fuse.min(SEEMING_FUSE));
        seen.shells.clear();
        let noticed = real
            .shells
            .iter()
            .filter(|it| it.owner == seat || self.unnoticed.iter().all(|(id, _)| *id != it.id));
        seen.shells.extend(noticed.cloned());
        for (id, tank) in seen
            .tanks
            .iter_mut()
            .enumerate()
            .skip(arena.roster().players())
            .filter(|(_, it)| it.is_alive())
        {
            let (settings, sighting) = (&arena.roster()[id].settings, &mut self.sightings[id]);
            if !tank.condition.is_hidden()
                && (!settings.invisible || now < tank.arrived.unwrap_or_default() + FADING)
            {
                *sighting = Some((now, tank.position()));
                continue;
            }
            let shows = now < tank.condition.last_shot + FLASH
                || (settings.tread_marks && tank.velocity() != Vec2::ZERO);
            if shows {
                *sighting = Some((
                    now,
                    tank.position()
                        + random.turned(Vec2::X, 180.0) * random.between(0.0, GUESSWORK),
                ));
            }
            match sighting
                .filter(|(when, _)| settings.speed == 0.0 || now < when + ticks(MEMORY_SECONDS))
            {
                Some((_, place)) if shows => tank.leap_to(place),
                Some((_, place)) => (tank.pose.position, tank.previous.position) = (place, place),
                None => tank.health = 0.0,
            }
            tank.condition = Condition::default();
        }
        self.grids.rebuild(seen, arena.terrain());
    }
}
