//! Invaders: tanks behind barriers, against a swarm that marches down on them.
//!
//! In a tick the tanks move and fire, the swarm steps, an invader may fire, divers dive, and shots fly.

mod combat;
mod lab;
mod march;
mod recording;
mod swarm;
mod world;

pub use march::March;
pub use world::{Body, Choice, Event, Invader, Projectile, State, Tank, Tested, Trace};

use bankshot_levels::ItemId;
use bankshot_levels::invaders::{
    BLOCK_SIZE, FIELD, INVADER_SIZE, InvaderSettings, InvadersLevel, Kind,
};
use bankshot_levels::settings::sentence_case;
use glam::Vec2;
use serde::Serialize;
use serde_json::json;

use crate::geometry::Aabb;
use crate::lab::{Problem, Severity};
use crate::random::Random;
use crate::{Game, Input, MatchOptions, Outcome, Playable, Tally, Ticks, ticks};

pub const TANK_SIZE: Vec2 = Vec2::new(22.0, 14.0);
pub const TANK_TOP: f32 = 450.0;
/// The tanks stay between these two.
pub const LANE: [f32; 2] = [180.0, 460.0];

/// What stays true of an invader throughout.
#[derive(Clone, Debug)]
pub struct Member {
    pub item: ItemId,
    pub name: String,
    pub kind: &'static Kind,
    /// Its settings before any change in mid-match.
    pub designed: InvaderSettings,
    pub settings: InvaderSettings,
}

/// A match of Invaders.
#[derive(Clone)]
pub struct Invaders {
    state: State,
    options: MatchOptions,
    march: March,
    members: Vec<Member>,
    blocks: Vec<Vec2>,
    /// The invaders that ever dive.
    divers: Vec<usize>,
    /// Of the living swarm.
    landing_tick: Ticks,
    /// The y of its highest and its lowest row, before the first step.
    swarm_rows: [f32; 2],
    /// Of the swarm from where it started.
    offset: Vec2,
}

impl Playable for InvadersLevel {
    type Game = Invaders;

    fn start(&self, options: MatchOptions) -> Invaders {
        let (march, mut counts) = (March::of(self), std::collections::BTreeMap::<_, u32>::new());
        let members: Vec<_> = self
            .invaders()
            .map(|(item, _, invader)| {
                let (count, settings) =
                    (counts.entry(invader.kind.name).or_default(), invader.settings());
                *count += 1;
                Member {
                    item,
                    name: format!("{} {count}", sentence_case(invader.kind.name)),
                    kind: invader.kind,
                    designed: settings,
                    settings,
                }
            })
            .collect();
        let tank = |seat: usize| {
            let x = (FIELD.x - TANK_SIZE.x) / 2.0
                + 32.0 * (seat as f32 - (options.seats() - 1) as f32 / 2.0);
            Tank { x, previous_x: x, hearts: march.rules.hearts, reloading: 0, hit_at: None }
        };
        let invader = |((_, home, _), member): ((_, Vec2, _), &Member)| Invader {
            home,
            armour: member.settings.armour,
            dive: None,
            joined_at: 0,
        };
        let blocks: Vec<_> = self.blocks().collect();
        let state = State::new(
            (0..options.seats()).map(tank).collect(),
            self.invaders().zip(&members).map(invader).collect(),
            vec![march.rules.block_hits; blocks.len()],
            Random::new(options.seed, 0),
        );
        let mut game = Invaders {
            state,
            options,
            march,
            members,
            blocks,
            divers: Vec::new(),
            landing_tick: 0,
            swarm_rows: [0.0; 2],
            offset: Vec2::ZERO,
        };
        game.retune();
        game
    }

    fn seats(&self) -> usize {
        2
    }

    fn is_versus(&self) -> bool {
        false
    }

    fn problems(&self) -> Vec<Problem> {
        let (march, mut problems) = (March::of(self), Vec::new());
        for (item, at, _) in self.invaders() {
            let mut report = |kind, what: &str| {
                let message = format!("The invader at ({}, {}) {what}", at.x, at.y);
                problems.push(
                    Problem::new(Severity::Error, kind, message).of(item, at + INVADER_SIZE / 2.0),
                );
            };
            // Shots leave from the middle of a tank.
            let reach = [LANE[0] + TANK_SIZE.x / 2.0, LANE[1] - TANK_SIZE.x / 2.0];
            let right = at.x + INVADER_SIZE.x + march.rules.march_steps as f32;
            if right > FIELD.x {
                report(
                    "leaves-field",
                    "marches off the field. Move it left, or shorten the march.",
                );
            } else if right < reach[0] || at.x > reach[1] {
                report(
                    "out-of-reach",
                    "never passes over the tanks' lane. Move it towards the middle.",
                );
            }
            if march.landing_tick(at.y + INVADER_SIZE.y) <= ticks(3.0) {
                report(
                    "lands-at-once",
                    "lands within 3 seconds. Move it up, or move the highest block down.",
                );
            }
        }
        if self.invaders().next().is_none() {
            let message = "There is nobody to defeat, so the match ends at once. Place an invader.";
            problems.push(Problem::new(Severity::Warning, "no-enemy", message));
        }
        problems
    }
}

impl Game for Invaders {
    type State = State;
    type Trace = Trace;

    fn step(&mut self, inputs: &[Input], mut trace: Option<&mut Trace>) {
        trace.iter_mut().for_each(|trace| trace.tests.clear());
        self.state.events.clear();
        self.state.tick += 1;
        self.drive_tanks(inputs);
        if self.state.outcome == Outcome::Running {
            self.state.marched = self.state.tick;
            self.offset = self.march.offset(self.march.steps_by(self.state.marched));
            self.choose_shooter();
            self.dive(trace.as_deref_mut());
        }
        self.fly(trace);
        let state = &mut self.state;
        if state.outcome == Outcome::Running
            && (!state.events.is_empty() || state.tick >= self.landing_tick || state.tick == 1)
        {
            if state.tanks.iter().any(|tank| tank.hearts == 0) || state.tick >= self.landing_tick {
                state.outcome = Outcome::Lost;
            } else if !state.invaders.iter().any(Invader::is_alive) {
                state.outcome = Outcome::Won;
            }
        }
    }

    fn tick(&self) -> Ticks {
        self.state.tick
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    fn winners(&self) -> Vec<usize> {
        (0..self.state.tanks.len()).filter(|_| self.state.outcome == Outcome::Won).collect()
    }

    fn tally(&self) -> &Tally {
        &self.state.tally
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(&mut self, state: State) {
        self.state = state;
        self.retune();
    }

    fn summary(&self) -> impl Serialize {
        let sum = |of: fn(&crate::Kills) -> u32| self.state.tally.values().map(of).sum::<u32>();
        let lost_tanks = self.state.tanks.iter().filter(|tank| tank.hearts == 0).count() as u32;
        json!({ "shots": self.state.next_id, "kills": sum(|it| it.count) + lost_tanks, "score": sum(|it| it.points) })
    }

    fn view(&self) -> impl Serialize {
        let thing = |id: usize, at: Vec2, health: u32| json!({ "id": id, "x": at.x, "y": at.y, "health": health });
        let state = &self.state;
        let tanks = state
            .tanks
            .iter()
            .enumerate()
            .map(|(seat, tank)| thing(seat, tank.area().min, tank.hearts));
        let invaders = self.living().map(|index| {
            thing(
                state.tanks.len() + index,
                self.invader_area(index).min,
                state.invaders[index].armour,
            )
        });
        let shots = state.shots.iter().map(|it| json!({ "id": it.id, "owner": it.owner, "x": it.area().min.x, "y": it.area().min.y }));
        json!({ "tanks": tanks.collect::<Vec<_>>(), "invaders": invaders.collect::<Vec<_>>(), "shells": shots.collect::<Vec<_>>() })
    }
}

impl Invaders {
    pub fn march(&self) -> &March {
        &self.march
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// When the living swarm will land, unless its lowest row is cleared.
    pub fn landing_tick(&self) -> Ticks {
        self.landing_tick
    }

    pub fn living(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(|&index| self.state.invaders[index].is_alive())
    }

    pub fn invader_area(&self, index: usize) -> Aabb {
        let invader = &self.state.invaders[index];
        let min = invader.dive.unwrap_or(invader.home + self.offset);
        Aabb { min, max: min + INVADER_SIZE }
    }

    /// `None` once it is destroyed.
    pub fn area(&self, body: Body) -> Option<Aabb> {
        let state = &self.state;
        match body {
            Body::Tank(seat) => {
                state.tanks.get(seat).filter(|tank| tank.hearts > 0).map(Tank::area)
            }
            Body::Invader(index) => state
                .invaders
                .get(index)
                .filter(|it| it.is_alive())
                .map(|_| self.invader_area(index)),
            Body::Block(index) => self
                .blocks
                .get(index)
                .filter(|_| state.blocks[index] > 0)
                .map(|&min| Aabb { min, max: min + BLOCK_SIZE }),
            Body::Shot(id) => state.shots.iter().find(|shot| shot.id == id).map(Projectile::area),
        }
    }

    /// Every tank, invader and block, destroyed or not.
    pub fn bodies(&self) -> impl Iterator<Item = Body> + use<> {
        let (tanks, invaders, blocks) =
            (0..self.state.tanks.len(), 0..self.members.len(), 0..self.blocks.len());
        tanks.map(Body::Tank).chain(invaders.map(Body::Invader)).chain(blocks.map(Body::Block))
    }

    /// The tanks have the first lanes, and the invaders the rest.
    pub fn lane_of(&self, body: Body) -> Option<usize> {
        match body {
            Body::Tank(seat) => Some(seat),
            Body::Invader(index) => Some(self.state.tanks.len() + index),
            Body::Block(_) | Body::Shot(_) => None,
        }
    }

    pub fn body_of(&self, lane: usize) -> Body {
        lane.checked_sub(self.state.tanks.len()).map_or(Body::Tank(lane), Body::Invader)
    }
}
