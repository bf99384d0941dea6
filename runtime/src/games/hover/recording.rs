//! Hover on the timeline and in replays.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::physics::Body;
use super::{Cube, Event, Hover, Pose, Shot, Thing, Weapon, flat};
use crate::Ticks;
use crate::replay::{Channel, Digest, Lane, MarkKind, Recordable, Tweak, Verdict};

const TICKS_A_FRAME: Ticks = 4;

/// Stored replays hold this, so a field may be added but never renamed or removed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Track {
    frames: Vec<Frame>,
    ended: Verdict,
}

#[derive(Clone, Serialize, Deserialize)]
struct Frame {
    /// Each with its health and lives.
    tanks: Vec<(Packed, u32, u32)>,
    /// The numbers of the towers that are loose.
    loose: Vec<usize>,
    /// Those that moved since the last frame, by number.
    cubes: Vec<(usize, Packed)>,
    /// Whether it is a bullet, and its place.
    shots: Vec<(bool, [i16; 3])>,
}

/// A place in twentieths of a unit, and a quaternion in hundredths.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Packed([i16; 3], [i8; 4]);

fn packed_place(at: Vec3) -> [i16; 3] {
    at.to_array().map(|it| (it * 20.0).round() as i16)
}

fn place_of(packed: [i16; 3]) -> Vec3 {
    Vec3::from(packed.map(f32::from)) / 20.0
}

impl Packed {
    fn of(pose: Pose) -> Self {
        Self(packed_place(pose.at), pose.turn.to_array().map(|it| (it * 100.0).round() as i8))
    }

    fn pose(self) -> Pose {
        Pose {
            at: place_of(self.0),
            turn: glam::Vec4::from(self.1.map(f32::from))
                .try_normalize()
                .map_or(Quat::IDENTITY, Quat::from_vec4),
        }
    }
}

impl Thing {
    /// A stable name for scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Platform => "platform",
            Self::Solid(_) => "block",
            Self::Cube(_) => "cube",
            Self::Tank(_) => "tank",
        }
    }
}

impl Recordable for Hover {
    type Track = Track;
    const CHANNELS: &[Channel] = &[
        Channel { name: "Health", unit: "", help: "What it has left of this life." },
        Channel { name: "Speed", unit: "u/s", help: "Over the ground." },
        Channel { name: "Height", unit: "units", help: "Of its middle, above the platform." },
        Channel { name: "Lives", unit: "", help: "Those that it has left." },
    ];

    fn bytes(&self) -> usize {
        self.state.physics.bytes() + size_of_val(&self.state.cubes[..])
    }

    fn apply(&mut self, change: &Tweak) {
        let lane = change.tank();
        let Some((is_in_play, heading)) =
            self.state.tanks.get(lane).map(|it| (it.is_in_play(), it.pose.heading()))
        else {
            return;
        };
        match change {
            Tweak::Move { to, .. }
                if is_in_play && Vec2::from(*to).abs().cmplt(Vec2::splat(2_000.0)).all() =>
            {
                self.set_down(lane, [Vec2::from(*to), heading])
            }
            Tweak::Move { .. } => {}
            Tweak::Set { key, value, .. } => {
                let old = self.members[lane].settings.health;
                self.members.tweak(&mut self.state.tuned, lane, key, *value);
                let health = &mut self.state.tanks[lane].health;
                *health = (*health + self.members[lane].settings.health).saturating_sub(old).max(1)
                    * u32::from(is_in_play);
            }
        }
    }

    fn digest(&self) -> u32 {
        let (state, mut digest) = (&self.state, Digest::default());
        state.tanks.iter().for_each(|it| {
            digest.add(&[
                it.pose.at.x,
                it.pose.at.y,
                it.pose.at.z,
                it.pose.turn.y,
                it.health as f32,
                it.lives as f32,
            ])
        });
        state.shots.iter().for_each(|it| digest.add(&it.at.to_array()));
        state
            .cubes
            .iter()
            .flatten()
            .filter(|it| it.moved == state.tick)
            .for_each(|it| digest.add(&it.pose.at.to_array()));
        digest.finish()
    }

    fn lanes(&self) -> Vec<Lane> {
        self.members.lanes()
    }

    fn marks(&self, (): &(), mut report: impl FnMut(usize, MarkKind, &'static str, u32)) {
        for event in self.events() {
            match event {
                Event::Fired { lane, shot, weapon: Weapon::Cannon, .. } => {
                    report(lane, MarkKind::Shot, "fired the cannon", shot)
                }
                Event::Fired { lane, shot, .. } => {
                    report(lane, MarkKind::Special, "fired the minigun", shot)
                }
                Event::Impact { by, shot, on: Thing::Tank(lane), .. }
                    if self.members.are_enemies(by, lane) =>
                {
                    report(by, MarkKind::Hit, "hit an enemy", shot)
                }
                Event::LostLife { lane, by, shot, fell, .. } => {
                    report(lane, MarkKind::Death, if fell { "fell" } else { "destroyed" }, shot);
                    (by == lane).then(|| report(lane, MarkKind::OwnGoal, "fell by itself", 0));
                }
                _ => {}
            }
        }
        for lane in self.in_play().filter(|lane| *lane >= self.members.players) {
            let brain = &self.state.tanks[lane].brain;
            report(lane, MarkKind::Aiming, brain.gun.label(), 0);
            report(lane, MarkKind::Driving, brain.driving.label(), 0);
        }
    }

    fn measure(&self, (): &(), lane: usize) -> impl IntoIterator<Item = f32> {
        let tank = &self.state.tanks[lane];
        [tank.health as f32, flat(tank.velocity).length(), tank.pose.at.y, tank.lives as f32]
    }

    fn evidence(&self, (): &()) -> impl Serialize {
        let bots = self
            .in_play()
            .filter(|lane| *lane >= self.members.players)
            .map(|lane| (lane, &self.state.tanks[lane].brain));
        let verdicts = bots.clone().map(|(lane, it)| json!({ "tank": lane, "name": self.members[lane].name, "target": it.sight.map(|it| it.target), "gun": it.gun.label(), "driving": it.driving.label() }));
        let rays = bots.filter_map(|(lane, it)| it.sight.map(|it| json!({ "tank": lane, "verdict": it.met.map(Thing::name), "x0": it.ray[0].x, "y0": it.ray[0].z, "x1": it.ray[1].x, "y1": it.ray[1].z })));
        let contacts = self.state.physics.contacts().filter_map(|it| match it.things {
            [Thing::Tank(lane), other] | [other, Thing::Tank(lane)] => Some(json!({ "tank": lane, "with": other.name(), "depth": it.depth, "x": it.at.x, "y": it.at.z })),
            _ => None,
        });
        json!({ "verdicts": verdicts.collect::<Vec<_>>(), "rays": rays.collect::<Vec<_>>(), "contacts": contacts.collect::<Vec<_>>() })
    }

    fn film(&self, track: &mut Track) {
        let state = &self.state;
        track.ended.film(state.tick, state.outcome);
        if state.tick.is_multiple_of(TICKS_A_FRAME) {
            let moved = state.cubes.iter().enumerate().filter_map(|(index, it)| {
                Some((
                    index,
                    Packed::of(it.filter(|it| it.moved + TICKS_A_FRAME > state.tick)?.pose),
                ))
            });
            track.frames.push(Frame {
                tanks: state
                    .tanks
                    .iter()
                    .map(|it| (Packed::of(it.pose), it.health, it.lives))
                    .collect(),
                loose: (0..state.standing.len())
                    .filter(|it| state.standing[*it].is_none())
                    .collect(),
                cubes: moved.collect(),
                shots: state
                    .shots
                    .iter()
                    .map(|it| (it.weapon == Weapon::Minigun, packed_place(it.at)))
                    .collect(),
            });
        }
    }

    fn mimic(&mut self, track: &Track) {
        self.age();
        let state = &mut self.state;
        state.outcome = track.ended.outcome_at(state.tick);
        let Some(frame) = track
            .frames
            .get((state.tick / TICKS_A_FRAME) as usize)
            .filter(|_| state.tick.is_multiple_of(TICKS_A_FRAME))
        else {
            return;
        };
        for (tank, &(packed, health, lives)) in state.tanks.iter_mut().zip(&frame.tanks) {
            (tank.pose, tank.previous, tank.health, tank.lives) =
                (packed.pose(), packed.pose(), health, lives.min(self.rules.lives));
        }
        // Nothing asks the engine about a filmed match, so a standing tower needs no real body.
        state.standing.fill(Some(Body::invalid()));
        frame.loose.iter().for_each(|index| _ = state.standing.get_mut(*index).map(Option::take));
        for &(index, packed) in &frame.cubes {
            state.cubes.get_mut(index).into_iter().for_each(|cube| {
                *cube = Some(Cube { body: None, pose: packed.pose(), moved: state.tick })
            });
        }
        self.layout
            .solids
            .iter()
            .zip(&state.standing)
            .filter(|(_, body)| body.is_some())
            .for_each(|(tower, _)| state.cubes[tower.cubes.clone()].fill(None));
        let shot = |&(is_bullet, at): &(bool, [i16; 3])| Shot {
            id: 0,
            owner: 0,
            weapon: if is_bullet { Weapon::Minigun } else { Weapon::Cannon },
            at: place_of(at),
            previous: place_of(at),
            velocity: Vec3::ZERO,
            fired: 0,
        };
        state.shots = frame.shots.iter().take(1_000).map(shot).collect();
    }
}
