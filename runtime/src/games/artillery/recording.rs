//! Artillery on the timeline and in replays.

use bankshot_levels::limits;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::flight::{Projectile, Wind};
use super::turns::elevation;
use super::{Artillery, Dent, Event, Shell, chassis, middle, power};
use crate::replay::{Channel, Digest, Lane, MarkKind, Recordable, Tweak, Verdict};
use crate::{Outcome, Ticks};

const TICKS_A_FRAME: Ticks = 3;

/// Stored replays hold this, so a field may be added but never renamed or removed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Track {
    frames: Vec<Frame>,
    /// The tick, then x, y and radius, and whether it builds.
    dents: Vec<(Ticks, [i16; 3], bool)>,
    ended: Verdict,
}

/// In whole pixels and degrees.
#[derive(Clone, Serialize, Deserialize)]
struct Frame {
    /// x, y, health, angle, and 1 if it faces left.
    tanks: Vec<[i16; 5]>,
    /// The owner's lane, its slot, x and y.
    shells: Vec<[i16; 4]>,
    /// Speed and angle.
    wind: [i16; 2],
}

impl Artillery {
    /// What a tank is doing, while it is its turn.
    pub fn activity(&self, lane: usize) -> Option<&'static str> {
        let tank = &self.state.tanks[lane];
        let has_plan = lane < self.members.players
            || tank.decision.as_ref().is_some_and(|it| it.round == self.state.round);
        (self.acting() == Some(lane)).then_some(match self.state.turn.charge {
            1.. => "charging",
            _ if tank.at.x != tank.previous.x => "driving",
            _ if has_plan => "aiming",
            _ => "thinking",
        })
    }
}

impl Recordable for Artillery {
    type Track = Track;
    const CHANNELS: &[Channel] = &[
        Channel { name: "Health", unit: "", help: "What it has left." },
        Channel { name: "Delay", unit: "", help: "The lowest goes first in the next round." },
        Channel { name: "Angle", unit: "°", help: "Of its barrel." },
        Channel { name: "Power", unit: "", help: "Of its last shot." },
        Channel { name: "Wind", unit: "", help: "Its speed." },
    ];

    fn apply(&mut self, change: &Tweak) {
        let lane = change.tank();
        let Some(tank) = self.state.tanks.get_mut(lane) else { return };
        tank.brain.forget_plan();
        match change {
            Tweak::Move { to, .. } if tank.is_alive() && Vec2::from(*to).is_finite() => {
                tank.at = (Vec2::from(*to) - middle(Vec2::ZERO))
                    .clamp(Vec2::ZERO, self.terrain.size().as_vec2());
                (tank.previous, tank.footing) = (tank.at, chassis::footing(&self.terrain, tank.at));
            }
            Tweak::Set { key, value, .. } => {
                let old_health = self.members[lane].settings.health;
                self.members.tweak(&mut self.state.tuned, lane, key, *value);
                let tank = &mut self.state.tanks[lane];
                if tank.is_alive() {
                    tank.health = (tank.health + self.members[lane].settings.health)
                        .saturating_sub(old_health)
                        .max(1);
                }
            }
            _ => {}
        }
    }

    fn digest(&self) -> u32 {
        let (state, mut digest) = (&self.state, Digest::default());
        state
            .tanks
            .iter()
            .for_each(|it| digest.add(&[it.at.x, it.at.y, it.angle, it.health as f32]));
        state.shells.iter().for_each(|it| digest.add(&it.body.at.to_array()));
        state.dents.last().inspect(|it| digest.add(&[it.at.x, it.at.y, it.radius]));
        digest.add(&[
            state.wind.speed,
            state.wind.degrees,
            f32::from(state.outcome == Outcome::Running),
        ]);
        digest.finish()
    }

    fn lanes(&self) -> Vec<Lane> {
        self.members.lanes()
    }

    fn marks(&self, (): &(), mut report: impl FnMut(usize, MarkKind, &'static str, u32)) {
        for event in &self.state.events {
            match *event {
                Event::Fired { lane, shot } => report(lane, MarkKind::Shot, "fired", shot),
                Event::Bounced { lane, shot, .. } => {
                    report(lane, MarkKind::Ricochet, "bounced", shot)
                }
                Event::Hurt { by, shot, is_first: true, .. } => {
                    report(by, MarkKind::Hit, "hit an enemy", shot)
                }
                Event::Destroyed { lane, by, shot, fell, .. } => {
                    report(lane, MarkKind::Death, if fell { "fell" } else { "destroyed" }, shot);
                    (!self.are_enemies(lane, by))
                        .then(|| report(by, MarkKind::OwnGoal, "own goal", shot));
                }
                _ => {}
            }
        }
        if let Some((lane, activity)) =
            self.acting().and_then(|lane| Some((lane, self.activity(lane)?)))
        {
            report(
                lane,
                if activity == "driving" { MarkKind::Driving } else { MarkKind::Aiming },
                activity,
                0,
            );
        }
    }

    fn measure(&self, (): &(), lane: usize) -> impl IntoIterator<Item = f32> {
        let tank = &self.state.tanks[lane];
        [
            tank.health as f32,
            tank.delay as f32,
            tank.angle,
            tank.last_power.unwrap_or(f32::NAN),
            self.state.wind.speed,
        ]
    }

    /// A decision is reported on the tick of its shot.
    fn evidence(&self, (): &()) -> impl Serialize {
        let fired = self
            .state
            .events
            .iter()
            .find_map(|it| if let Event::Fired { lane, .. } = *it { Some(lane) } else { None });
        let decided =
            fired.and_then(|lane| Some((lane, self.state.tanks[lane].decision.as_ref()?)));
        let verdicts = decided.map(|(lane, it)| {
            let (member, best) = (&self.members[lane], &it.candidates[0]);
            json!({ "tank": lane, "name": member.name, "target": best.target, "shell": self.racks[lane][best.slot].name, "verdict": best.verdict.parts().0, "angle": elevation(it.aim), "power": power(it.charge), "misses": it.misses })
        });
        let rays = decided.into_iter().flat_map(|(lane, it)| it.candidates.iter().enumerate().map(move |(ray, it)| {
            let (end, (verdict, other)) = (it.path[it.path.len() - 1], it.verdict.parts());
            json!({ "tank": lane, "ray": ray, "slot": it.slot + 1, "angle": elevation(it.aim), "power": power(it.charge), "verdict": verdict, "other": other, "score": it.score, "x0": it.path[0].x, "y0": it.path[0].y, "x1": end.x, "y1": end.y })
        }));
        let contacts = self.living().filter_map(|lane| {
            let tank = &self.state.tanks[lane];
            let footing = tank.footing.filter(|_| tank.is_resting())?;
            let normal = -footing.slope().perp();
            Some(json!({ "tank": lane, "x": footing.support.x, "y": footing.support.y, "normal_x": normal.x, "normal_y": normal.y }))
        });
        json!({ "verdicts": verdicts.as_slice(), "rays": rays.collect::<Vec<_>>(), "contacts": contacts.collect::<Vec<_>>() })
    }

    fn film(&self, track: &mut Track) {
        let (state, whole) = (&self.state, |number: f32| number.round() as i16);
        track.ended.film(state.tick, state.outcome);
        let fresh = state.dents.iter().skip(track.dents.len());
        track.dents.extend(
            fresh.map(|it| (state.tick, [it.at.x, it.at.y, it.radius].map(whole), it.builds)),
        );
        if state.tick.is_multiple_of(TICKS_A_FRAME) {
            track.frames.push(Frame {
                tanks: state
                    .tanks
                    .iter()
                    .map(|it| {
                        [it.at.x, it.at.y, it.health as f32, it.angle, it.faces_left.into()]
                            .map(whole)
                    })
                    .collect(),
                shells: state
                    .shells
                    .iter()
                    .map(|it| {
                        [it.owner as f32, it.slot as f32, it.body.at.x, it.body.at.y].map(whole)
                    })
                    .collect(),
                wind: [state.wind.speed, state.wind.degrees].map(whole),
            });
        }
    }

    fn mimic(&mut self, track: &Track) {
        self.state.events.clear();
        self.state.tick += 1;
        let (now, point) = (self.state.tick, |x: i16, y: i16| Vec2::new(x.into(), y.into()));
        self.state.outcome = track.ended.outcome_at(now);
        let due = track
            .dents
            .iter()
            .skip(self.state.dents.len())
            .take(limits::ARTILLERY_TANKS)
            .take_while(|(when, ..)| *when <= now);
        for &(_, [x, y, radius], builds) in due {
            let dent = Dent { at: point(x, y), radius: radius.clamp(1, 200).into(), builds };
            self.dent(dent);
            self.state.events.push(Event::Blast(dent));
        }
        let (Some(frame), state) =
            (track.frames.get((now / TICKS_A_FRAME) as usize), &mut self.state)
        else {
            return;
        };
        state.wind = Wind { speed: frame.wind[0].into(), degrees: frame.wind[1].into() };
        for (tank, &[x, y, health, angle, faces_left]) in state.tanks.iter_mut().zip(&frame.tanks) {
            (tank.at, tank.previous, tank.health) =
                (point(x, y), point(x, y), health.max(0) as u32);
            (tank.angle, tank.faces_left) = (angle.into(), faces_left == 1);
            tank.slope = chassis::footing(&self.terrain, tank.at).map_or(Vec2::X, |it| it.slope());
        }
        let shell = |&[owner, slot, x, y]: &[i16; 4]| {
            let (owner, slot) = (owner as usize, slot as usize);
            self.racks.get(owner)?.get(slot)?;
            Some(Shell {
                id: 0,
                owner,
                slot,
                is_fragment: false,
                body: Projectile::new(point(x, y), Vec2::ZERO, None),
            })
        };
        state.shells = frame.shells.iter().take(100).filter_map(shell).collect();
    }
}
