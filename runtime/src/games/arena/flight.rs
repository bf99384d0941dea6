//! Shells fly for one tick.
//!
//! Each shell's motion is cut at its ricochets into straight stretches, and every stretch is swept
//! against tanks, mines and other stretches. All that is found is then played out in order of time,
//! so a shell ends exactly once, on the first thing it meets, at any speed.

use bankshot_levels::arena::ShellEffect;
use glam::Vec2;

use super::world::{Grids, Harm};
use super::{Event, Mine, Obstacle, Shell, TankId, Weapon, World};
use crate::geometry::{Aabb, Ray};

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
    with: Met,
}

#[derive(Clone, Copy, Debug)]
enum Met {
    Ricochet {
        normal: Vec2,
    },
    Obstacle {
        obstacle: Obstacle,
        absorbs: bool,
    },
    Tank(TankId),
    Mine(usize),
    Shell(usize),
    /// The point that it was aimed at.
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
            with,
        }
    }

    /// When two shells first touch. Seen from one of them, the other is a ray towards a circle.
    fn time_of_touch(&self, other: &Self) -> Option<f32> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        let closing = other.ray.direction * other.speed - self.ray.direction * self.speed;
        let (direction, speed) = closing.normalize_and_length();
        let ray = Ray { origin: other.at(start), direction };
        let time = start + ray.distance_into_circle(self.at(start), 2.0 * Shell::RADIUS)? / speed;
        (time <= end).then_some(time)
    }
}

impl Flight {
    pub fn fly(&mut self, world: &mut World, grids: &mut Grids, harm: &mut Harm<'_>) {
        grids.rebuild_mines(world, harm.terrain);
        self.stretches.clear();
        for index in 0..world.shells.len() {
            self.advance(world, grids, harm, index);
        }
        self.find_shells_meeting();
        if !self.meetings.is_empty() {
            self.play_out(world, harm);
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
        if !shell.armed && shell.head_start == 0.0 {
            shell.armed =
                !tanks[shell.owner].hull().inflated(2.0 * Shell::RADIUS).contains(shell.previous);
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
                start,
                end: start + length / speed,
                bounds: Aabb::spanning(ray.origin, ray.at(length)).inflated(Shell::RADIUS),
                volley: (shell.bounces == 0).then_some(shell.owner),
            };
            self.stretches.push(stretch);

            let tank = grids.tanks.first_along(
                &ray,
                length,
                harm.roster.hull_reach + 1.5 * Shell::RADIUS,
                |id| {
                    let can_hit = tanks[id].is_alive() && (shell.armed || id != shell.owner);
                    can_hit.then(|| ray.distance_into(&tanks[id].hull().inflated(Shell::RADIUS)))?
                },
            );
            self.meetings
                .extend(tank.map(|(id, distance)| stretch.meeting(distance, Met::Tank(id))));
            let muzzle = stretch.volley.map(|_| shell.leg.ray.origin);
            let mine =
                (grids.mines).first_along(&ray, length, Mine::RADIUS + Shell::RADIUS, |it| {
                    mines[it].shell_distance(&ray, muzzle)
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
            if leg.absorbs || shell.bounces_left == 0 {
                return self.meetings.push(at_leg_end(Met::Obstacle {
                    obstacle: leg.obstacle,
                    absorbs: leg.absorbs,
                }));
            }
            self.meetings.push(at_leg_end(Met::Ricochet { normal: leg.impact.normal }));
            shell.leg = harm.terrain.leg(leg.ray.reflected(&leg.impact));
            shell.bounces += 1;
            shell.bounces_left -= 1;
            (shell.travelled, shell.armed, start) = (0.0, true, stretch.end);
        }
    }

    fn find_shells_meeting(&mut self) {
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
                        with: Met::Shell(b.shell),
                    });
                }
            }
        }
    }

    fn play_out(&mut self, world: &mut World, harm: &mut Harm<'_>) {
        let roster = harm.roster;
        self.spent.clear();
        self.spent.resize(world.shells.len(), false);
        self.meetings.sort_by(|a, b| a.time.total_cmp(&b.time));
        for Meeting { shell: index, at, with, .. } in self.meetings.drain(..) {
            if self.spent[index] || matches!(with, Met::Shell(other) if self.spent[other]) {
                continue;
            }
            let Shell { id, owner, .. } = world.shells[index];
            let mut spend = |world: &mut World, index: usize| {
                let shell = &world.shells[index];
                self.spent[index] = true;
                world.tanks[shell.owner].live_shells -= 1;
                world.events.push(Event::Spent { shell: shell.id, at });
                if shell.bursts_after.is_some() {
                    let burst = Mine::burst(shell, at, roster[shell.owner].settings.burst_radius);
                    world.events.push(Event::Detonated { at, radius: burst.blast_radius });
                    world.mines.push(burst);
                }
            };
            match with {
                Met::Ricochet { normal } => {
                    world.events.push(Event::Ricochet { owner, shell: id, at, normal });
                    world.stats.ricochets += 1;
                    continue;
                }
                Met::Obstacle { obstacle, absorbs: true } => harm.obstacle(world, obstacle, 1),
                Met::Obstacle { absorbs: false, .. } | Met::Mark => {}
                Met::Tank(tank)
                    if harm.roster[owner].settings.shell_effect == ShellEffect::Swap =>
                {
                    harm.swap(world, [owner, tank])
                }
                Met::Tank(tank) => harm.tank(world, tank, Weapon { owner, id }),
                Met::Mine(mine) => world.mines[mine].set_off(),
                Met::Shell(other) => spend(world, other),
            }
            spend(world, index);
        }
        let mut spent = self.spent.iter();
        world.shells.retain(|_| spent.next() == Some(&false));
    }
}
