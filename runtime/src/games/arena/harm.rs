//! What shells and blasts do to tanks, obstacles and the ground.

use bankshot_levels::arena::{ShellEffect, Tile, presets};
use glam::{IVec2, Vec2};

use super::turf::WORN_AWAY;
use super::{Condition, Event, Mine, Obstacle, Roster, Tank, TankId, Terrain, Weapon, World};
use crate::geometry::{Aabb, Obb, sat};
use crate::{TICKS_PER_SECOND, Ticks, ticks};

/// Healing can take a tank this far above the health that it began with.
pub(super) const OVERHEAL: f32 = 1.0;
/// The furthest that a hit jumps along a chain.
const CHAIN_REACH: f32 = 8.0;
/// Less health than this is what rounding leaves of none, as after five hits of 0.2.
const SPENT_HEALTH: f32 = 1e-3;

pub(super) struct Harm<'a> {
    pub roster: &'a Roster,
    pub terrain: &'a mut Terrain,
    pub immortal: bool,
    /// An obstacle went this tick, so shells' legs may now be longer.
    pub cleared: bool,
}

impl Harm<'_> {
    /// A shell that flies along `direction` hits a tank, and then whomever its chain reaches.
    pub fn shell(&self, world: &mut World, first: TankId, by: Weapon, direction: Vec2) {
        let gun = &self.roster[by.owner].settings;
        if gun.shell_effect == ShellEffect::Swap {
            return self.swap(world, [by.owner, first]);
        }
        self.strike(world, first, by, direction);
        let (mut struck, mut last) = (Vec::new(), first);
        for _ in 0..gun.chain {
            struck.push(last);
            let (from, team) = (world.tanks[last].position(), world.tanks[first].team);
            let distance = |id: &TankId| world.tanks[*id].position().distance(from);
            let is_next = |id: &TankId| {
                let tank = &world.tanks[*id];
                tank.is_alive()
                    && tank.team == team
                    && distance(id) <= CHAIN_REACH
                    && *id != by.owner
                    && !struck.contains(id)
                    && self.terrain.is_clear(from, tank.position())
            };
            let Some(next) = (0..world.tanks.len())
                .filter(is_next)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            else {
                return;
            };
            world.events.push(Event::Chained { tanks: [last, next] });
            self.strike(world, next, by, (world.tanks[next].position() - from).normalize_or_zero());
            last = next;
        }
    }

    fn strike(&self, world: &mut World, id: TankId, by: Weapon, direction: Vec2) {
        let (gun, victim) = (&self.roster[by.owner].settings, &self.roster[id].settings);
        let is_harmful = gun.damage > 0.0 || gun.hit_stun + gun.hit_freeze + gun.knockback > 0.0;
        if !world.tanks[id].is_alive()
            || (is_harmful && self.is_spared(world, id, by, victim.shell_proof))
        {
            return;
        }
        let tank = &mut world.tanks[id];
        let (condition, freeze) =
            (&mut tank.condition, if victim.freeze_proof { 0 } else { ticks(gun.hit_freeze) });
        tank.stunned = tank.stunned.max(ticks(gun.hit_stun)).max(freeze);
        condition.frozen = condition.frozen.max(freeze);
        condition.boosted = condition.boosted.max(ticks(gun.hit_boost));
        if gun.knockback > 0.0 {
            let lacking =
                gun.knockback / TICKS_PER_SECOND as f32 - condition.momentum.dot(direction);
            (condition.momentum, condition.slip) =
                (condition.momentum + direction * lacking.max(0.0), 1.0);
        }
        if gun.damage > 0.0 {
            self.wound(world, id, by, gun.damage);
        } else {
            tank.health = (tank.health - gun.damage).min(victim.health + OVERHEAL);
            world.events.push(Event::Affected { tank: id });
        }
    }

    pub fn blast(&self, world: &mut World, id: TankId, by: Weapon, damage: f32) {
        if world.tanks[id].is_alive()
            && !self.is_spared(world, id, by, self.roster[id].settings.blast_proof)
        {
            self.wound(world, id, by, damage);
        }
    }

    fn is_spared(&self, world: &mut World, id: TankId, by: Weapon, is_proof: bool) -> bool {
        let is_friendly = world.tanks[by.owner].team == world.tanks[id].team
            && !self.roster[by.owner].settings.harms_friends;
        let is_spared = is_proof || is_friendly || world.shielder_of(id, self.roster).is_some();
        world.events.extend(is_spared.then_some(Event::Shielded { tank: id }));
        is_spared
    }

    fn wound(&self, world: &mut World, id: TankId, by: Weapon, damage: f32) {
        let tank = &mut world.tanks[id];
        world.events.push(Event::Hit { tank: id, by });
        tank.condition.exposed = tank.condition.exposed.max(Condition::HIDING);
        if !self.immortal {
            tank.health -= damage;
            if tank.health < SPENT_HEALTH {
                self.destroy(world, id, by);
            }
        }
    }

    pub fn destroy(&self, world: &mut World, id: TankId, by: Weapon) {
        let (entrant, tank) = (&self.roster[id], &mut world.tanks[id]);
        tank.health = 0.0;
        let (is_bot, team, at) = (id >= self.roster.players(), tank.team, tank.position());
        let is_sacrifice = tank.condition.last_stand == Some(0);
        world.events.push(Event::Destroyed { tank: id, by });
        world.stats.kills += 1;
        if is_bot && team != world.tanks[0].team {
            let kills = world.tally.entry(presets::label(&entrant.preset)).or_default();
            *kills = crate::Kills {
                colour: entrant.colour,
                count: kills.count + 1,
                points: kills.points + entrant.settings.score,
            };
        }
        world.stats.own_goals +=
            u32::from(is_bot && world.tanks[by.owner].team == team && !is_sacrifice);
        if entrant.settings.explodes || is_sacrifice {
            let weapon = Weapon { owner: id, id: world.new_id() };
            world.detonate(Mine::burst(
                weapon,
                at,
                entrant.settings.blast_radius,
                entrant.settings.blast_damage,
            ));
        }
    }

    /// Two living tanks change places, if each has room near the other's.
    fn swap(&self, world: &mut World, pair: [TankId; 2]) {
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

    /// An explosive block's blast counts as that of the tank that set it off.
    pub fn obstacle(&mut self, world: &mut World, obstacle: Obstacle, hits: u8, culprit: TankId) {
        let (taken, kind) =
            (world.damage.entry(obstacle).or_default(), self.terrain.kind(obstacle));
        let (stood, hits) =
            (*taken < kind.strength(), if kind == Tile::Explosive { u8::MAX } else { hits });
        *taken = taken.saturating_add(hits).min(kind.strength());
        if stood && *taken == kind.strength() {
            self.terrain.remove(obstacle);
            self.cleared = true;
            world.events.push(Event::Removed { obstacle });
            if kind == Tile::Explosive {
                let (by, at) = (
                    Weapon { owner: culprit, id: world.new_id() },
                    self.terrain.shape(obstacle).centre,
                );
                world.detonate(Mine::burst(by, at, Tile::BLAST_RADIUS, Tile::BLAST_DAMAGE));
            }
        }
    }

    /// Sets off every explosive block that a tank touches.
    pub fn touch_explosives(&mut self, world: &mut World) {
        const TOUCH: f32 = 0.01;
        for id in 0..world.tanks.len() {
            let (hull, terrain) = (world.tanks[id].hull().inflated(TOUCH), &*self.terrain);
            let near = terrain
                .explosives(Aabb::around(hull.centre, hull.half.length()))
                .filter(|_| world.tanks[id].is_alive());
            let touched: Vec<_> = near
                .filter(|it| sat::test(&hull, &terrain.shape(*it)).separation().depth > 0.0)
                .collect();
            touched.into_iter().for_each(|block| self.obstacle(world, block, u8::MAX, id));
        }
    }

    /// Wears a tile's shrub or snow by this many ticks.
    pub fn ground(&mut self, world: &mut World, cell: IVec2, wear: Ticks) {
        if self.terrain.turf.grid().get(cell).is_some_and(|it| it.burns()) {
            let worn = world.wear.entry(cell.into()).or_default();
            *worn += wear;
            if *worn >= WORN_AWAY {
                self.terrain.turf.clear(cell);
                world.events.push(Event::Bared { cell: cell.into() });
            }
        }
    }
}
