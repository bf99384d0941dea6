//! Invaders on the timeline and in replays.

use bankshot_levels::ItemId;
use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::invaders::{FIELD, INVADER_SIZE, InvaderSettings};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Body, Event, Invaders, LANE, Projectile, TANK_SIZE, Trace};
use crate::replay::{Channel, Digest, Lane, MarkKind, Recordable, Tweak, Verdict};
use crate::{Outcome, Ticks, seconds};

const TICKS_A_FRAME: Ticks = 3;

/// Stored replays hold this, so a field may be added but never renamed or removed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Track {
    frames: Vec<Frame>,
    ended: Verdict,
}

/// In whole pixels.
#[derive(Clone, Serialize, Deserialize)]
struct Frame {
    /// x and hearts.
    tanks: Vec<[u16; 2]>,
    /// x, y and armour.
    invaders: Vec<[u16; 3]>,
    blocks: Vec<u16>,
    /// The owner's lane, x, y and damage.
    shots: Vec<[u16; 4]>,
}

impl Recordable for Invaders {
    type Track = Track;
    const CHANNELS: &[Channel] = &[
        Channel { name: "Position", unit: "px", help: "Its x." },
        Channel { name: "Landing", unit: "s", help: "Until the swarm lands." },
        Channel { name: "Health", unit: "hits", help: "Its hearts or armour." },
    ];

    fn apply(&mut self, change: &Tweak) {
        let body = self.body_of(change.tank());
        match (change, body) {
            _ if self.area(body).is_none() && !matches!(change, Tweak::Set { .. }) => {}
            (Tweak::Move { to, .. }, Body::Tank(seat)) if to[0].is_finite() => {
                let tank = &mut self.state.tanks[seat];
                tank.x = (to[0] - TANK_SIZE.x / 2.0).clamp(LANE[0], LANE[1] - TANK_SIZE.x);
                tank.previous_x = tank.x;
            }
            (Tweak::Move { to, .. }, Body::Invader(index)) if Vec2::from(*to).is_finite() => {
                let shift = (Vec2::from(*to) - INVADER_SIZE / 2.0).clamp(Vec2::ZERO, FIELD)
                    - self.invader_area(index).min;
                let invader = &mut self.state.invaders[index];
                *invader.dive.as_mut().unwrap_or(&mut invader.home) += shift;
                self.find_landing();
            }
            (Tweak::Set { key, value, .. }, Body::Invader(index))
                if index < self.members.len()
                    && let Some(setting) = InvaderSettings::setting(key) =>
            {
                let old_armour = self.members[index].settings.armour;
                self.state
                    .tuned
                    .entry(index)
                    .or_default()
                    .insert(key.clone(), setting.range.nearest(*value));
                self.retune();
                let invader = &mut self.state.invaders[index];
                if invader.is_alive() {
                    invader.armour = (invader.armour + self.members[index].settings.armour)
                        .saturating_sub(old_armour)
                        .max(1);
                }
            }
            _ => {}
        }
    }

    fn digest(&self) -> u32 {
        let (state, mut digest) = (&self.state, Digest::default());
        state.tanks.iter().for_each(|tank| digest.add(&[tank.x, tank.hearts as f32]));
        for index in self.living() {
            digest.add(
                &self
                    .invader_area(index)
                    .min
                    .extend(state.invaders[index].armour as f32)
                    .to_array(),
            );
        }
        state.shots.iter().for_each(|shot| digest.add(&shot.centre.to_array()));
        digest.add(&[
            state.blocks.iter().sum::<u32>() as f32,
            f32::from(state.outcome == Outcome::Running),
        ]);
        digest.finish()
    }

    fn lanes(&self) -> Vec<Lane> {
        let tank = |seat: usize| Lane {
            name: format!("Player {}", seat + 1),
            item: ItemId::unplaced(seat as u16),
            colour: SEAT_COLOURS[seat],
        };
        let invaders = self.members.iter().map(|it| Lane {
            name: it.name.clone(),
            item: it.item,
            colour: it.kind.colour,
        });
        (0..self.state.tanks.len()).map(tank).chain(invaders).collect()
    }

    fn marks(&self, _: &Trace, mut report: impl FnMut(usize, MarkKind, &'static str, u32)) {
        for event in &self.state.events {
            match *event {
                Event::Fired { lane, shot } => report(lane, MarkKind::Shot, "fired", shot),
                Event::Hit { body, by, shot, destroyed, .. }
                    if let Some(lane) = self.lane_of(body) =>
                {
                    if by != lane {
                        report(by, MarkKind::Hit, "hit an enemy", shot);
                    }
                    if destroyed {
                        report(lane, MarkKind::Death, "destroyed", shot);
                    }
                }
                _ => {}
            }
        }
        for index in self.living() {
            let state =
                if self.state.invaders[index].dive.is_some() { "diving" } else { "marching" };
            report(self.state.tanks.len() + index, MarkKind::Driving, state, 0);
        }
    }

    fn measure(&self, _: &Trace, lane: usize) -> impl IntoIterator<Item = f32> {
        let health = match self.body_of(lane) {
            Body::Invader(index) => self.state.invaders[index].armour,
            _ => self.state.tanks[lane].hearts,
        };
        let landing = Some(self.landing_tick)
            .filter(|it| *it < Ticks::MAX)
            .map_or(f32::NAN, |it| seconds(it.saturating_sub(self.state.marched)));
        [self.area(self.body_of(lane)).map_or(f32::NAN, |it| it.min.x), landing, health as f32]
    }

    fn evidence(&self, trace: &Trace) -> impl Serialize {
        let state = &self.state;
        let choice = state.last_choice.filter(|choice| choice.tick == state.tick);
        let verdicts = choice.map(|it| json!({ "tank": state.tanks.len() + it.invader, "name": self.members[it.invader].name, "candidates": it.candidates, "chance": it.chance }));
        let rays = state.shots.iter().map(|shot| {
            let (end, met) = self.line_of_fire(*shot);
            json!({ "tank": shot.owner, "ray": shot.id, "other": met.and_then(|it| self.lane_of(it)), "x0": shot.centre.x, "y0": shot.centre.y, "x1": end.x, "y1": end.y })
        });
        let touching = trace.tests.iter().filter(|it| it.test.separation().depth > 0.0);
        let contacts = touching.map(|it| json!({ "other": self.lane_of(it.bodies[1]), "depth": it.test.separation().depth }));
        json!({ "verdicts": verdicts.as_slice(), "rays": rays.collect::<Vec<_>>(), "contacts": contacts.collect::<Vec<_>>() })
    }

    fn film(&self, track: &mut Track) {
        let state = &self.state;
        track.ended.film(state.tick, state.outcome);
        if state.tick.is_multiple_of(TICKS_A_FRAME) {
            let invader = |index| {
                self.invader_area(index)
                    .min
                    .extend(state.invaders[index].armour as f32)
                    .to_array()
                    .map(|it| it as u16)
            };
            track.frames.push(Frame {
                tanks: state.tanks.iter().map(|tank| [tank.x as u16, tank.hearts as u16]).collect(),
                invaders: (0..state.invaders.len()).map(invader).collect(),
                blocks: state.blocks.iter().map(|hits| *hits as u16).collect(),
                shots: state
                    .shots
                    .iter()
                    .map(|it| {
                        [it.owner as u16, it.centre.x as u16, it.centre.y as u16, it.damage as u16]
                    })
                    .collect(),
            });
        }
    }

    fn mimic(&mut self, track: &Track) {
        let state = &mut self.state;
        state.events.clear();
        state.tick += 1;
        state.outcome = track.ended.outcome_at(state.tick);
        state.marched += Ticks::from(state.outcome == Outcome::Running);
        let Some(frame) = track.frames.get((state.tick / TICKS_A_FRAME) as usize) else { return };
        for (tank, &[x, hearts]) in state.tanks.iter_mut().zip(&frame.tanks) {
            (tank.x, tank.previous_x, tank.hearts) = (x.into(), x.into(), hearts.into());
        }
        for (invader, &[x, y, armour]) in state.invaders.iter_mut().zip(&frame.invaders) {
            (invader.dive, invader.armour) = (Some(Vec2::new(x.into(), y.into())), armour.into());
        }
        state
            .blocks
            .iter_mut()
            .zip(&frame.blocks)
            .for_each(|(block, hits)| *block = (*hits).into());
        let lanes = state.tanks.len() + state.invaders.len();
        let shot = |&[owner, x, y, damage]: &[u16; 4]| Projectile {
            id: 0,
            owner: usize::from(owner) % lanes,
            centre: Vec2::new(x.into(), y.into()),
            velocity: Vec2::ZERO,
            damage: damage.into(),
        };
        state.shots = frame.shots.iter().take(10_000).map(shot).collect();
        self.find_landing();
    }
}
