//! A coarse film of a match: enough to watch it when the rules have moved on.
//!
//! Stored replays hold these types, so a field or a variant may be added but never renamed or removed.
//! Every number but health is whole: lengths in thousandths of a tile, and angles in hundredths of a degree.

use bankshot_levels::arena::TankSettings;
use bankshot_levels::settings::Settings as _;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::games::arena::terrain::Damage;
use crate::games::arena::turf::WORN_AWAY;
use crate::games::arena::{
    Arena, Ballistics, Ending, Event, Leg, Mine, Obstacle, Pose, Shell, TankId, Weapon,
};
use crate::geometry::{Feature, Impact, Ray, degrees, direction};
use crate::replay::Verdict;
use crate::{Outcome, TICKS_PER_SECOND, Ticks};

const TICKS_A_POSE: Ticks = 6;
/// Bounds the cost of a tick of a stranger's track.
const MOST_IN_PLAY: usize = 20_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Track {
    /// For each tank, until it moves no more: x, y, heading and turret.
    poses: Vec<Vec<[i32; 4]>>,
    /// In order of time.
    happenings: Vec<(Ticks, Happening)>,
    ended: Verdict,
    #[serde(skip)]
    filmed_damage: Damage,
}

type Point = [i32; 2];

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Happening {
    Fired {
        tank: TankId,
        shell: u32,
    },
    Ricochet {
        tank: TankId,
        shell: u32,
        at: Point,
        normal: i32,
    },
    /// A shell flies straight on from here, at a speed for each second.
    Flies {
        tank: TankId,
        shell: u32,
        from: Point,
        heading: i32,
        speed: i32,
    },
    Spent {
        #[serde(default)]
        tank: TankId,
        shell: u32,
        at: Point,
    },
    Laid {
        tank: TankId,
        mine: u32,
        at: Point,
        radius: i32,
        fuse: Ticks,
    },
    Blast {
        mine: u32,
    },
    Hit {
        tank: TankId,
        health: f32,
        by: TankId,
        weapon: u32,
    },
    TileHit {
        tile: Point,
        hits: u8,
    },
    BoxHit {
        index: u32,
        hits: u8,
    },
    Burst {
        tank: TankId,
        shell: u32,
        at: Point,
        radius: i32,
    },
    Signalled {
        signal: u32,
    },
    Arrived {
        tank: TankId,
        health: f32,
        preset: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        parent: Option<TankId>,
    },
    Healed {
        tank: TankId,
        health: f32,
    },
    Bared {
        tile: Point,
    },
}

fn thousandths(length: f32) -> i32 {
    (length * 1e3).round() as i32
}

fn point(at: Vec2) -> Point {
    at.to_array().map(thousandths)
}

fn angle(unit: Vec2) -> i32 {
    (degrees(unit) * 1e2).round() as i32
}

fn place(point: Point) -> Vec2 {
    glam::IVec2::from(point).as_vec2() / 1e3
}

fn unit(angle: i32) -> Vec2 {
    direction(angle as f32 / 1e2)
}

impl Track {
    pub fn film(&mut self, arena: &Arena) {
        let (world, now) = (arena.world(), arena.world().tick);
        self.poses.resize(world.tanks.len(), Vec::new());
        for (tank, poses) in
            world.tanks.iter().zip(&mut self.poses).filter(|_| now.is_multiple_of(TICKS_A_POSE))
        {
            let [x, y] = point(tank.position());
            let pose = [x, y, angle(tank.pose.heading), angle(tank.pose.turret)];
            if tank.is_alive() || poses.last() != Some(&pose) {
                // It stood still while it was away.
                poses.resize((now / TICKS_A_POSE) as usize, poses.last().copied().unwrap_or(pose));
                poses.push(pose);
            }
        }
        let mut add = |happening| self.happenings.push((now, happening));
        world
            .events
            .iter()
            .flat_map(|event| happenings_of(event, arena))
            .flatten()
            .for_each(&mut add);
        // These change course or speed between ricochets.
        let wavers = |shell: &&Shell| {
            arena.roster[shell.owner].settings.homing > 0.0 || !arena.terrain.turf.is_plain()
        };
        world
            .shells
            .iter()
            .filter(|it| now.is_multiple_of(TICKS_A_POSE) && wavers(it))
            .map(flight_of)
            .for_each(&mut add);
        world.mines.iter().filter(|it| it.blast_age == 1).for_each(|it| {
            add(match it.blast_life {
                Mine::BLAST_LIFE => Happening::Blast { mine: it.id },
                _ => Happening::Burst {
                    tank: it.owner,
                    shell: it.id,
                    at: point(it.position),
                    radius: thousandths(it.blast_radius),
                },
            })
        });
        let harmful = |event: &Event| {
            matches!(event, Event::Spent { .. } | Event::Ricochet { .. } | Event::Removed { .. })
        };
        for (&obstacle, &hits) in
            world.damage.iter().take_while(|_| world.events.iter().any(harmful))
        {
            if self.filmed_damage.insert(obstacle, hits) != Some(hits) {
                add(match obstacle {
                    Obstacle::Tile(tile) => Happening::TileHit { tile, hits },
                    Obstacle::Box(index) => Happening::BoxHit { index, hits },
                });
            }
        }
        self.ended.film(now, arena.state.outcome);
    }

    pub fn mimic(&self, arena: &mut Arena) {
        let world = &mut arena.state.world;
        world.events.clear();
        world.tick += 1;
        let now = world.tick;
        for (tank, poses) in world.tanks.iter_mut().zip(&self.poses) {
            tank.previous = tank.pose;
            tank.pose = pose_at(poses, now).unwrap_or(tank.pose);
        }
        for shell in &mut world.shells {
            shell.previous = shell.position();
            shell.travelled += shell.speed;
        }
        for mine in &mut world.mines {
            mine.blast_age += Ticks::from(mine.is_blast());
            mine.fuse -= Ticks::from(mine.fuse > 1);
        }
        world.mines.retain(|mine| mine.blast_age < mine.blast_life);
        let from_now = &self.happenings[self.happenings.partition_point(|(when, _)| *when < now)..];
        for (_, happening) in
            from_now.iter().take_while(|(when, _)| *when == now).take(MOST_IN_PLAY)
        {
            happening.act_out(arena);
        }
        let world = &mut arena.state.world;
        world.tanks.iter_mut().for_each(|tank| (tank.live_shells, tank.live_mines) = (0, 0));
        world.shells.iter().for_each(|shell| world.tanks[shell.owner].live_shells += 1);
        world
            .mines
            .iter()
            .filter(|it| !it.is_blast())
            .for_each(|mine| world.tanks[mine.owner].live_mines += 1);
        if let Some(outcome) = self.ended.given_on(now) {
            let survivor =
                world.tanks.iter().find(|tank| tank.is_alive() && outcome != Outcome::Draw);
            (arena.state.outcome, arena.state.winner) = (outcome, survivor.map(|tank| tank.team));
        }
    }
}

fn pose_at(poses: &[[i32; 4]], tick: Ticks) -> Option<Pose> {
    let sample = |index: Ticks| {
        let &[x, y, heading, turret] = poses.get(index as usize).or(poses.last())?;
        Some(Pose { position: place([x, y]), heading: unit(heading), turret: unit(turret) })
    };
    let (index, share) = (tick / TICKS_A_POSE, (tick % TICKS_A_POSE) as f32 / TICKS_A_POSE as f32);
    Some(sample(index)?.towards(sample(index + 1)?, share))
}

fn flight_of(shell: &Shell) -> Happening {
    let (from, heading) = (point(shell.position()), angle(shell.leg.ray.direction));
    let speed = thousandths(shell.speed * TICKS_PER_SECOND as f32);
    Happening::Flies { tank: shell.owner, shell: shell.id, from, heading, speed }
}

fn happenings_of(event: &Event, arena: &Arena) -> [Option<Happening>; 2] {
    let world = arena.world();
    let flies = |id| world.shells.iter().find(|it| it.id == id).map(flight_of);
    match *event {
        Event::Fired { tank, shell } => [Some(Happening::Fired { tank, shell }), flies(shell)],
        Event::Ricochet { owner, shell, at, normal } => [
            Some(Happening::Ricochet { tank: owner, shell, at: point(at), normal: angle(normal) }),
            flies(shell),
        ],
        Event::Spent { owner, shell, at } => {
            [Some(Happening::Spent { tank: owner, shell, at: point(at) }), None]
        }
        Event::MineLaid { tank, mine } => {
            let laid = world.mines.iter().find(|it| it.id == mine).map(|it| Happening::Laid {
                tank,
                mine,
                at: point(it.position),
                radius: thousandths(it.blast_radius),
                fuse: it.fuse,
            });
            [laid, None]
        }
        Event::Hit { tank, by } => [
            Some(Happening::Hit {
                tank,
                health: world.tanks[tank].health,
                by: by.owner,
                weapon: by.id,
            }),
            None,
        ],
        Event::Signalled { signal } => [Some(Happening::Signalled { signal }), None],
        Event::Arrived { tank } => [
            Some(Happening::Arrived {
                tank,
                health: world.tanks[tank].health,
                preset: arena.roster[tank].preset.clone(),
                parent: world.tanks[tank].condition.parent,
            }),
            None,
        ],
        Event::Affected { tank } => {
            [Some(Happening::Healed { tank, health: world.tanks[tank].health }), None]
        }
        Event::Bared { cell } => [Some(Happening::Bared { tile: cell }), None],
        Event::Teleported { .. }
        | Event::Chained { .. }
        | Event::Detonated { .. }
        | Event::Destroyed { .. }
        | Event::Removed { .. }
        | Event::Swapped { .. }
        | Event::Shielded { .. } => [None, None],
    }
}

impl Happening {
    /// Does nothing if it names something that the match does not have.
    fn act_out(&self, arena: &mut Arena) {
        let world = &mut arena.state.world;
        let (tanks, has_room) =
            (world.tanks.len(), world.shells.len() + world.mines.len() < MOST_IN_PLAY);
        match *self {
            Self::Fired { tank, shell } if tank < tanks => {
                world.events.push(Event::Fired { tank, shell })
            }
            Self::Ricochet { tank, shell, at, normal } if tank < tanks => {
                world.events.push(Event::Ricochet {
                    owner: tank,
                    shell,
                    at: place(at),
                    normal: unit(normal),
                });
            }
            Self::Flies { tank, shell, from, heading, speed } if tank < tanks && has_room => {
                let ray = Ray { origin: place(from), direction: unit(heading) };
                world.shells.retain(|it| it.id != shell);
                world.shells.push(unruled_shell(
                    shell,
                    tank,
                    ray,
                    speed as f32 / 1e3 / TICKS_PER_SECOND as f32,
                ));
            }
            Self::Spent { tank, shell, at } if tank < tanks => {
                world.shells.retain(|it| it.id != shell);
                world.events.push(Event::Spent { owner: tank, shell, at: place(at) });
            }
            Self::Laid { tank, mine, at, radius, fuse } if tank < tanks && has_room => {
                let mut laid = Mine::new(mine, tank, place(at), &TankSettings::DEFAULT);
                (laid.blast_radius, laid.fuse) =
                    (radius.clamp(0, 100_000) as f32 / 1e3, fuse.max(1));
                world.mines.push(laid);
                world.events.push(Event::MineLaid { tank, mine });
            }
            Self::Blast { mine }
                if let Some(mine) = world.mines.iter_mut().find(|it| it.id == mine) =>
            {
                (mine.fuse, mine.blast_age) = (0, 1);
                world
                    .events
                    .push(Event::Detonated { at: mine.position, radius: mine.blast_radius });
            }
            Self::Hit { tank, health, by, weapon } if tank < tanks && by < tanks => {
                let (by, was_alive) =
                    (Weapon { owner: by, id: weapon }, world.tanks[tank].is_alive());
                world.tanks[tank].health = health.clamp(0.0, u16::MAX.into());
                world.events.push(Event::Hit { tank, by });
                world
                    .events
                    .extend((was_alive && health <= 0.0).then_some(Event::Destroyed { tank, by }));
            }
            Self::Burst { tank, shell, at, radius } if tank < tanks && has_room => {
                let mut burst = Mine::burst(
                    Weapon { owner: tank, id: shell },
                    place(at),
                    radius.clamp(0, 100_000) as f32 / 1e3,
                    0.0,
                );
                burst.blast_age = 1;
                world.detonate(burst);
            }
            Self::Signalled { signal } => world
                .events
                .extend(world.signals.insert(signal).then_some(Event::Signalled { signal })),
            Self::Healed { tank, health } if tank < tanks && world.tanks[tank].is_alive() => {
                world.tanks[tank].health = health.clamp(0.01, u16::MAX.into());
                world.events.push(Event::Affected { tank });
            }
            Self::Bared { tile } if arena.terrain.has(Obstacle::Tile(tile)) => {
                world.wear.insert(tile, WORN_AWAY);
                arena.terrain.turf.clear(tile.into());
            }
            Self::Arrived { tank, health, ref preset, parent } if tank < tanks => {
                world.tanks[tank].team =
                    world.tanks.get(parent.unwrap_or(tank)).unwrap_or(&world.tanks[tank]).team;
                (world.tanks[tank].health, world.tanks[tank].arrived) =
                    (health.clamp(0.0, u16::MAX.into()), Some(world.tick));
                world.events.push(Event::Arrived { tank });
                arena.state.cast.insert(tank, preset.clone());
                arena.roster.retune([tank], &arena.state.tuned, &arena.state.cast);
                arena.state.world.tanks[tank].half = arena.roster[tank].settings.hull_size() / 2.0;
            }
            Self::TileHit { tile, hits } => damage(arena, Obstacle::Tile(tile), hits),
            Self::BoxHit { index, hits } => damage(arena, Obstacle::Box(index), hits),
            _ => {}
        }
    }
}

/// A shell whose leg has no end.
fn unruled_shell(id: u32, owner: TankId, ray: Ray, speed: f32) -> Shell {
    let impact = Impact { distance: f32::MAX, normal: Vec2::ZERO, feature: Feature::Face };
    let leg = Leg { ray, impact, obstacle: Obstacle::Tile([-1, -1]), ending: Ending::Spent };
    Shell {
        id,
        owner,
        leg,
        travelled: 0.0,
        speed,
        bounces: 0,
        muzzle_speed: speed,
        ballistics: Ballistics::bouncing(0),
        armed: true,
        bursts_after: None,
        head_start: 0.0,
        previous: ray.origin,
    }
}

fn damage(arena: &mut Arena, obstacle: Obstacle, hits: u8) {
    if arena.terrain.has(obstacle) {
        let strength = arena.terrain.kind(obstacle).strength();
        arena.state.world.damage.insert(obstacle, hits.min(strength));
        if hits >= strength {
            arena.terrain.remove(obstacle);
            arena.state.world.events.push(Event::Removed { obstacle });
        }
    }
}
