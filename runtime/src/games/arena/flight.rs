//! Shells fly for one tick.
//!
//! Each shell's motion is cut at its ricochets into straight stretches, and every stretch is swept
//! against tanks, mines and other stretches. All that is found is then played out in order of time,
//! so a shell ends exactly once, on the first thing it meets, at any speed.

use bankshot_levels::arena::{self, TankSettings};
use glam::Vec2;

use super::harm::Harm;
use super::turf::{WORN_AWAY, cells_near};
use super::world::Grids;
use super::{Ending, Event, Mine, Obstacle, Shell, Tank, TankId, Terrain, Weapon, World};
use crate::TICKS_PER_SECOND;
use crate::geometry::{Aabb, Ray, direction, turn_towards};

/// How far a homing shell looks for an enemy.
const HOMING_REACH: f32 = 14.0;
/// Flame burns the tiles whose middles are this near.
const SCORCH: f32 = 0.75;

/// Whether a gun's shells meet other shells and mines.
#[inline]
pub(super) fn meets_shells(gun: &TankSettings) -> bool {
    matches!(gun.weapon, arena::Weapon::Shell | arena::Weapon::Beam) && gun.damage >= 0.0
}

/// Turns a shell towards the nearest enemy that is ahead of it and in the open.
fn home(shell: &mut Shell, degrees: f32, tanks: &[Tank], grids: &Grids, terrain: &Terrain) {
    let (ray, mut nearest) = (Ray { origin: shell.position(), ..shell.leg.ray }, None::<Vec2>);
    grids.tanks.within(ray.origin, HOMING_REACH, |id| {
        let (tank, offset) = (&tanks[id], tanks[id].position() - ray.origin);
        let is_prey =
            tank.is_alive() && tank.team != tanks[shell.owner].team && !tank.condition.is_hidden();
        if is_prey
            && offset.dot(ray.direction) > 0.0
            && nearest.is_none_or(|it| offset.length() < it.length())
            && terrain.is_clear(ray.origin, tank.position())
        {
            nearest = Some(offset);
        }
    });
    if let Some(offset) = nearest {
        let direction = turn_towards(ray.direction, offset.normalize(), direction(degrees));
        shell.ballistics.range -= std::mem::take(&mut shell.travelled);
        shell.leg = terrain.leg(Ray { direction, ..ray }, shell.ballistics);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flight {
    stretches: Vec<Stretch>,
    meetings: Vec<Meeting>,
    spent: Vec<bool>,
}

/// Part of a tick in which a shell flies straight. Times are shares of the tick.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    shell: usize,
    ray: Ray,
    /// In tiles a tick.
    speed: f32,
    radius: f32,
    start: f32,
    end: f32,
    bounds: Aabb,
    /// Its owner, until it has bounced. Shells of one volley leave each other alone.
    volley: Option<TankId>,
}

#[derive(Clone, Copy, Debug)]
struct Meeting {
    time: f32,
    shell: usize,
    at: Vec2,
    direction: Vec2,
    with: Met,
}

#[derive(Clone, Copy, Debug)]
enum Met {
    Ricochet {
        normal: Vec2,
        obstacle: Obstacle,
    },
    Obstacle(Obstacle),
    /// Where a lob comes down.
    Landing,
    Tank(TankId),
    Mine(usize),
    Shell(usize),
    /// The point that it was aimed at, or the end of its range.
    Mark,
}

impl Stretch {
    fn at(&self, time: f32) -> Vec2 {
        self.ray.at((time - self.start) * self.speed)
    }

    fn meeting(&self, distance: f32, with: Met) -> Meeting {
        Meeting {
            time: self.start + distance / self.speed,
            shell: self.shell,
            at: self.ray.at(distance),
            direction: self.ray.direction,
            with,
        }
    }

    /// When two shells first touch. Seen from one of them, the other is a ray towards a circle.
    fn time_of_touch(&self, other: &Self) -> Option<f32> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        let closing = other.ray.direction * other.speed - self.ray.direction * self.speed;
        let (direction, speed) = closing.normalize_and_length();
        let ray = Ray { origin: other.at(start), direction };
        let time =
            start + ray.distance_into_circle(self.at(start), self.radius + other.radius)? / speed;
        (time <= end).then_some(time)
    }
}

impl Flight {
    pub fn fly(&mut self, world: &mut World, grids: &mut Grids, harm: &mut Harm<'_>) {
        grids.rebuild_mines(world, harm.terrain);
        self.stretches.clear();
        for index in 0..world.shells.len() {
            self.advance(world, grids, harm, index);
            let shell = &world.shells[index];
            let gun = &harm.roster[shell.owner].settings;
            if gun.weapon == arena::Weapon::Flame && gun.damage > 0.0 {
                cells_near(shell.position(), SCORCH)
                    .for_each(|cell| harm.ground(world, cell, WORN_AWAY));
            }
        }
        self.find_shells_meeting();
        if !self.meetings.is_empty() {
            self.play_out(world, grids, harm);
            if world.events.iter().any(|event| matches!(event, Event::Swapped { .. })) {
                grids.rebuild_tanks(world, harm.terrain);
            }
        }
        world.stats.shell_ticks += world.shells.len() as u64;
    }

    /// Moves one shell as if only the terrain were there, and notes all that it passes.
    fn advance(&mut self, world: &mut World, grids: &Grids, harm: &Harm<'_>, index: usize) {
        let World { shells, tanks, mines, .. } = world;
        let shell = &mut shells[index];
        shell.previous = shell.position();
        let (gun, radius) = (&harm.roster[shell.owner].settings, shell.ballistics.radius);
        let (is_solid, is_low) = (meets_shells(gun), !shell.ballistics.is_lobbed);
        if is_low {
            shell.speed = shell.muzzle_speed * harm.terrain.turf.under(shell.previous).shell_pace();
        }
        if gun.homing > 0.0 && is_low && shell.head_start == 0.0 {
            home(shell, gun.homing / TICKS_PER_SECOND as f32, tanks, grids, harm.terrain);
        }
        if !shell.armed && shell.head_start == 0.0 {
            shell.armed =
                !tanks[shell.owner].hull().inflated(2.0 * radius).contains(shell.previous);
        }
        let speed = shell.speed + std::mem::take(&mut shell.head_start);
        let mut start = 0.0;
        loop {
            let (left_in_tick, left_in_leg) =
                ((1.0 - start) * speed, shell.leg.impact.distance - shell.travelled);
            let length = left_in_tick.min(left_in_leg).max(0.0);
            let ray = Ray { origin: shell.position(), ..shell.leg.ray };
            let stretch = Stretch {
                shell: index,
                ray,
                speed,
                radius,
                start,
                end: start + length / speed,
                bounds: Aabb::spanning(ray.origin, ray.at(length)).inflated(radius),
                volley: (shell.bounces == 0).then_some(shell.owner),
            };
            self.stretches.extend(is_solid.then_some(stretch));

            let tank = grids.tanks.first_along(
                &ray,
                length,
                harm.roster.hull_reach + 1.5 * radius,
                |id| {
                    let can_hit =
                        is_low && tanks[id].is_alive() && (shell.armed || id != shell.owner);
                    can_hit.then(|| ray.distance_into(&tanks[id].hull().inflated(radius)))?
                },
            );
            self.meetings
                .extend(tank.map(|(id, distance)| stretch.meeting(distance, Met::Tank(id))));
            let muzzle = stretch.volley.map(|_| shell.leg.ray.origin);
            let mine = (grids.mines).first_along(&ray, length, Mine::RADIUS + radius, |it| {
                mines[it].shell_distance(&ray, radius, muzzle).filter(|_| is_solid)
            });
            self.meetings
                .extend(mine.map(|(mine, distance)| stretch.meeting(distance, Met::Mine(mine))));

            if let Some(left) = shell.bursts_after {
                self.meetings
                    .extend((left <= length).then(|| stretch.meeting(left.max(0.0), Met::Mark)));
                shell.bursts_after = Some(left - length);
            }
            if left_in_tick < left_in_leg {
                shell.travelled += length;
                return;
            }
            let leg = shell.leg;
            let at_leg_end = |with| Meeting { at: leg.end(), ..stretch.meeting(length, with) };
            let Some(left) = shell.ballistics.after(&leg) else {
                return self.meetings.push(at_leg_end(match leg.ending {
                    Ending::Spent if is_low => Met::Mark,
                    Ending::Spent => Met::Landing,
                    _ => Met::Obstacle(leg.obstacle),
                }));
            };
            self.meetings.push(at_leg_end(Met::Ricochet {
                normal: leg.impact.normal,
                obstacle: leg.obstacle,
            }));
            (shell.leg, shell.ballistics) =
                (harm.terrain.leg(leg.ray.reflected(&leg.impact), left), left);
            shell.bounces += 1;
            (shell.travelled, shell.armed, start) = (0.0, true, stretch.end);
        }
    }

    fn find_shells_meeting(&mut self) {
        // Among a few, finding that none is near another is quicker than sorting them.
        let is_alone = |(index, a): (usize, &Stretch)| {
            !self.stretches[..index].iter().any(|b| a.bounds.overlaps(b.bounds))
        };
        if self.stretches.len() <= 12 && self.stretches.iter().enumerate().all(is_alone) {
            return;
        }
        self.stretches.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        for (index, a) in self.stretches.iter().enumerate() {
            for b in
                self.stretches[index + 1..].iter().take_while(|b| b.bounds.min.x <= a.bounds.max.x)
            {
                let strangers = a.shell != b.shell && (a.volley.is_none() || a.volley != b.volley);
                if a.bounds.overlaps(b.bounds)
                    && strangers
                    && let Some(time) = a.time_of_touch(b)
                {
                    let at = a.at(time).midpoint(b.at(time));
                    self.meetings.push(Meeting {
                        time,
                        shell: a.shell,
                        at,
                        direction: a.ray.direction,
                        with: Met::Shell(b.shell),
                    });
                }
            }
        }
    }

    fn play_out(&mut self, world: &mut World, grids: &Grids, harm: &mut Harm<'_>) {
        let roster = harm.roster;
        self.spent.clear();
        self.spent.resize(world.shells.len(), false);
        self.meetings.sort_by(|a, b| a.time.total_cmp(&b.time));
        for Meeting { shell: index, at, direction, with, .. } in self.meetings.drain(..) {
            if self.spent[index] || matches!(with, Met::Shell(other) if self.spent[other]) {
                continue;
            }
            let Shell { id, owner, ballistics, .. } = world.shells[index];
            let (by, gun) = (Weapon { owner, id }, &roster[owner].settings);
            let mut spend = |world: &mut World, index: usize| {
                let shell = &world.shells[index];
                self.spent[index] = true;
                world.tanks[shell.owner].live_shells -= 1;
                world.events.push(Event::Spent { owner: shell.owner, shell: shell.id, at });
                if shell.bursts_after.is_some() {
                    let (by, gun) = (
                        Weapon { owner: shell.owner, id: shell.id },
                        &roster[shell.owner].settings,
                    );
                    world.detonate(Mine::burst(by, at, gun.burst_radius, gun.blast_damage));
                }
            };
            if let Met::Ricochet { obstacle, .. } | Met::Obstacle(obstacle) = with
                && harm.terrain.kind(obstacle).yields_to_shells()
                && gun.damage > 0.0
            {
                harm.obstacle(world, obstacle, 1, owner);
            }
            match with {
                Met::Ricochet { normal, .. } => {
                    world.events.push(Event::Ricochet { owner, shell: id, at, normal });
                    world.stats.ricochets += 1;
                    continue;
                }
                Met::Obstacle(_) | Met::Mark => {}
                Met::Landing => {
                    grids.tanks.within(at, ballistics.radius + roster.hull_reach, |tank| {
                        if world.tanks[tank].hull().touches_circle(at, ballistics.radius) {
                            harm.shell(world, tank, by, direction);
                        }
                    })
                }
                Met::Tank(tank) => harm.shell(world, tank, by, direction),
                Met::Mine(mine) => world.mines[mine].set_off(),
                Met::Shell(other) => {
                    let other_is_heavy = roster[world.shells[other].owner].settings.heavy;
                    if gun.heavy || !other_is_heavy {
                        spend(world, other);
                    }
                    if gun.heavy && !other_is_heavy {
                        continue;
                    }
                }
            }
            spend(world, index);
        }
        let mut spent = self.spent.iter();
        world.shells.retain(|_| spent.next() == Some(&false));
    }
}
