//! Invaders in the lab, and its stand-in player.

use bankshot_levels::ItemId;
use bankshot_levels::invaders::{FIELD, INVADER_SIZE, InvaderSettings, InvadersLevel, Rules};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;

use super::{Body, Event, Invaders, LANE, TANK_SIZE, TANK_TOP};
use crate::lab::{Deed, Dial, Holder, Skill, StandIn, Tunable, Watched};
use crate::random::Random;
use crate::{Game as _, Input, Ticks};

impl Watched for Invaders {
    type StandIn = Player;
    const HEAT_PITCH: f32 = 10.0;

    fn players(&self) -> usize {
        self.state.tanks.len()
    }

    fn field(&self) -> Vec2 {
        FIELD
    }

    fn place(&self, lane: usize) -> Option<Vec2> {
        self.area(self.body_of(lane)).map(|it| it.min.midpoint(it.max))
    }

    fn deeds(&self, mut report: impl FnMut(Deed)) {
        for event in &self.state.events {
            match *event {
                Event::Fired { lane, .. } => report(Deed::Shot { lane }),
                Event::Hit { body, at, by, shot, destroyed }
                    if let Some(victim) = self.lane_of(body) =>
                {
                    (shot > 0).then(|| report(Deed::Hit { lane: by }));
                    destroyed
                        .then(|| report(Deed::Kill { lane: by, victim, at, is_own_goal: false }));
                }
                _ => {}
            }
        }
    }
}

impl Tunable for InvadersLevel {
    const USUAL_KNOBS: &[&str] = &[
        "rules.fire_interval",
        "invaders.shot_speed",
        "rules.tank_shot_speed",
        "rules.march_steps",
    ];

    fn holders(&self) -> Vec<Holder> {
        let invaders = self.invaders().map(|(item, _, it)| Holder {
            item: Some(item),
            names: vec!["invaders".to_owned(), it.kind.name.to_owned()],
        });
        invaders.chain([Holder { item: None, names: vec!["rules".to_owned()] }]).collect()
    }

    fn dials(&self, holder: Option<ItemId>) -> Vec<Dial> {
        match holder.and_then(|item| self.pieces().get(item)?.invader.as_ref()) {
            Some(invader) => Dial::all(&invader.settings(), true),
            None => Dial::all(&self.rules.applied_to(Rules::DEFAULT), true),
        }
    }

    fn turn(&mut self, holder: Option<ItemId>, key: &str, value: f32) {
        match (holder, Rules::setting(key), InvaderSettings::setting(key)) {
            (None, Some(rule), _) => self.rules.reach(&Rules::DEFAULT, rule, value),
            (Some(item), _, Some(setting)) => self.change(item, |piece| {
                piece
                    .invader
                    .iter_mut()
                    .for_each(|it| it.overrides.reach(&it.kind.settings, setting, value));
            }),
            _ => {}
        }
    }
}

/// Longer than any shot flies.
const OVERLOOKED: Ticks = 2_000;

#[derive(Clone, Copy)]
struct Reflexes {
    /// From one decision to the next, and from one tap of the trigger to the next.
    beat: Ticks,
    tap: Ticks,
    /// How long a shot flies before it is noticed, and how far ahead its landing is foreseen.
    notice: Ticks,
    foresight: f32,
    /// The most by which it misjudges where a target will be, in pixels.
    error: f32,
    /// The share of shots that it overlooks.
    lapses: f32,
}

pub struct Player {
    seat: usize,
    reflexes: Reflexes,
    random: Random,
    /// Its target, and by how much it misjudges that.
    target: Option<(usize, f32)>,
    /// The x that it drives to.
    goal: f32,
    /// Its shots in flight, each with the invader that it was meant for.
    meant: Vec<(Ticks, usize)>,
    /// Each shot of the invaders', with the tick at which it will have noticed it.
    noticing: Vec<(u32, Ticks)>,
    next_tap: Ticks,
}

impl StandIn<Invaders> for Player {
    fn new(game: &Invaders, seat: usize, skill: Skill, seed: u64) -> Self {
        let reflexes = match skill {
            Skill::Novice => Reflexes {
                beat: 18,
                tap: 24,
                notice: 30,
                foresight: 30.0,
                error: 20.0,
                lapses: 0.3,
            },
            Skill::Average => Reflexes {
                beat: 12,
                tap: 17,
                notice: 20,
                foresight: 42.0,
                error: 13.0,
                lapses: 0.12,
            },
            Skill::Expert => {
                Reflexes { beat: 6, tap: 11, notice: 12, foresight: 60.0, error: 7.0, lapses: 0.02 }
            }
        };
        let (random, goal) = (
            Random::new(seed, u64::MAX - 10 - seat as u64),
            game.state.tanks[seat].x + TANK_SIZE.x / 2.0,
        );
        Self {
            seat,
            reflexes,
            random,
            target: None,
            goal,
            meant: Vec::new(),
            noticing: Vec::new(),
            next_tap: 0,
        }
    }

    fn press(&mut self, game: &Invaders) -> Input {
        let (now, x) = (game.tick(), game.state.tanks[self.seat].x + TANK_SIZE.x / 2.0);
        for event in &game.state.events {
            if let Event::Fired { shot, lane } = *event
                && lane >= game.players()
            {
                self.noticing.push((
                    shot,
                    now + if self.random.chance(self.reflexes.lapses) {
                        OVERLOOKED
                    } else {
                        self.reflexes.notice
                    },
                ));
            }
        }
        if now.is_multiple_of(self.reflexes.beat) {
            self.noticing.retain(|(_, until)| *until > now);
            self.meant.retain(|(until, _)| *until > now);
            self.choose_target(game, x);
            let wanted = self.target.map_or(x, |(index, error)| meeting(game, index).0 + error);
            self.goal = self.safest(game, x, wanted);
        }
        let is_lined_up = |&(index, error): &(usize, f32)| {
            (meeting(game, index).0 + error - x).abs() < INVADER_SIZE.x / 3.0
        };
        let fire = now >= self.next_tap;
        if fire {
            self.next_tap =
                now + (self.reflexes.tap as f32 * self.random.between(0.8, 1.3)) as Ticks;
            self.meant.extend(
                self.target
                    .filter(is_lined_up)
                    .map(|(index, _)| (now + meeting(game, index).1 as Ticks, index)),
            );
        }
        let (gap, speed) = (self.goal - x, game.march.rules.tank_speed);
        Input {
            turn: if gap.abs() > speed.max(2.0) { gap.signum() } else { 0.0 },
            fire,
            ..Input::default()
        }
    }
}

/// The x at which a shot that is fired now would meet an invader, and the ticks that it would take.
fn meeting(game: &Invaders, index: usize) -> (f32, f32) {
    let (march, area) = (&game.march, game.invader_area(index));
    let marched =
        |flight: f32| march.offset(march.steps_by(game.tick() + flight as Ticks)) - game.offset;
    // The swarm comes down while the shot goes up, so the guess is refined.
    let flight = (0..3).fold(0.0, |flight, _| {
        (TANK_TOP - area.max.y - marched(flight).y).max(0.0) / march.rules.tank_shot_speed
    });
    (
        area.min.x.midpoint(area.max.x)
            + if game.state.invaders[index].dive.is_some() { 0.0 } else { marched(flight).x },
        flight,
    )
}

impl Player {
    /// The lowest and nearest that its shots in flight will not finish.
    fn choose_target(&mut self, game: &Invaders, x: f32) {
        let cost = |index: usize| {
            let pending = self.meant.iter().filter(|(_, meant)| *meant == index).count() as u32;
            let at = meeting(game, index).0;
            let is_out_of_reach = !(LANE[0]..LANE[1]).contains(&at);
            (at - x).abs() - 1.5 * game.invader_area(index).min.y
                + 300.0 * f32::from(pending > game.state.invaders[index].armour)
                + 100.0 * f32::from(is_out_of_reach)
        };
        let best = game.living().min_by(|a, b| cost(*a).total_cmp(&cost(*b)));
        if best != self.target.map(|(index, _)| index) || self.random.chance(0.1) {
            self.target = best.map(|index| {
                (index, self.random.between(-self.reflexes.error, self.reflexes.error))
            });
        }
    }

    /// The x nearest to `wanted` on the way to which nothing that it has noticed would hit it.
    fn safest(&self, game: &Invaders, x: f32, wanted: f32) -> f32 {
        let (state, speed, half) = (&game.state, game.march.rules.tank_speed, TANK_SIZE.x / 2.0);
        let shots = state
            .shots
            .iter()
            .filter(|it| it.velocity.y > 0.0 && self.noticing.iter().all(|(id, _)| *id != it.id));
        let divers = game.living().filter(|it| state.invaders[*it].dive.is_some());
        let divers = divers.filter_map(|it| {
            Some((
                game.place(game.lane_of(Body::Invader(it))?)?,
                Vec2::Y * game.members[it].settings.dive_speed,
                14.0,
            ))
        });
        let falling: Vec<_> = shots.map(|it| (it.centre, it.velocity, 3.0)).chain(divers).collect();
        let danger = |goal: f32| {
            let passes = falling.iter().flat_map(|&(at, velocity, reach)| {
                let times = [0.0, 0.5, 1.0]
                    .map(|depth| (TANK_TOP + depth * TANK_SIZE.y - at.y) / velocity.y);
                times.map(|time| {
                    let then = x + (goal - x).clamp(-speed * time.max(0.0), speed * time.max(0.0));
                    (0.0..self.reflexes.foresight).contains(&time)
                        && (at.x + velocity.x * time - then).abs() < half + reach
                })
            });
            1_000.0 * passes.filter(|hits| *hits).count() as f32 + (goal - wanted).abs()
        };
        let goals = [wanted, x, x - 20.0, x + 20.0, x - 60.0, x + 60.0]
            .map(|it| it.clamp(LANE[0] + half, LANE[1] - half));
        goals.into_iter().min_by(|a, b| danger(*a).total_cmp(&danger(*b))).unwrap_or(x)
    }
}
