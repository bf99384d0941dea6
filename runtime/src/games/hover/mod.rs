//! Hover: a duel of hovering tanks on a platform over lava, among towers of loose cubes.
//!
//! In a tick bots decide, tanks thrust and fire, shots fly, the bodies move, and lives are counted.

pub mod bot;
mod craft;
mod guns;
mod lab;
mod layout;
mod physics;
mod recording;
mod towers;
mod world;

pub use craft::{RIDE_HEIGHT, SPRING_LENGTH};
pub use layout::{LAVA, Layout, Pose, Solid, THICKNESS, flat, raised, slabs};
pub use physics::{CUBE_HALF, Contact, TANK_HALF, Thing, wedge};
pub use world::{AFTERGLOW, Cube, Event, Mischief, Shot, State, Tank, Weapon};

use std::sync::{Arc, OnceLock};

use bankshot_levels::hover::{Form, HoverLevel, Rules, TANK_SIZE, TankSettings};
use serde::Serialize;
use serde_json::json;

use super::sides::{Entrant, Sides};
use crate::geometry::{Obb, sat};
use crate::lab::{Problem, Severity};
use crate::net::Remote;
use crate::{Game, Input, MatchOptions, Outcome, Playable, Tally, Ticks};

/// A match of Hover.
#[derive(Clone)]
pub struct Hover {
    state: State,
    options: MatchOptions,
    rules: Rules,
    members: Sides<TankSettings>,
    layout: Arc<Layout>,
    /// Made when a bot first needs it, since the editor starts a match after every edit.
    chart: Arc<OnceLock<bot::Chart>>,
}

fn sides(level: &HoverLevel, options: MatchOptions) -> Sides<TankSettings> {
    let entrants = level.tanks().map(|(item, _, it)| Entrant {
        item,
        is_player: it.is_player,
        title: it.title(),
        colour: it.preset.colour,
        team: it.team.clone(),
        settings: it.settings(),
    });
    Sides::new(&entrants.collect::<Vec<_>>(), options)
}

impl Playable for HoverLevel {
    type Game = Hover;
    const REMOTE: Remote = Remote {
        sticks: |left, right| Input {
            drive: left.y,
            strafe: left.x,
            turn: right.x,
            ..Input::default()
        },
        is_held: [true; 2],
        cannon_ticks: 1,
        guards_choices: true,
    };

    fn start(&self, options: MatchOptions) -> Hover {
        let (members, rules, layout) = (sides(self, options), self.rules(), Layout::of(self));
        let tank = |lane: usize| {
            let (body, pose, previous, velocity, ready, returns, springs, attacker) =
                Default::default();
            let brain = bot::Brain::new(options.seed, lane as u64);
            Tank {
                health: members[lane].settings.health,
                lives: rules.lives,
                brain,
                body,
                pose,
                previous,
                velocity,
                ready,
                returns,
                springs,
                attacker,
            }
        };
        let (tick, shots, recent, tally, fired, tuned) = Default::default();
        let state = State {
            tanks: (0..members.len()).map(tank).collect(),
            standing: vec![None; layout.solids.len()],
            cubes: vec![None; self.cubes()],
            physics: physics::Physics::new(&layout, rules.gravity),
            outcome: Outcome::Running,
            tick,
            shots,
            recent,
            tally,
            fired,
            tuned,
        };
        let mut game = Hover {
            state,
            options,
            rules,
            members,
            layout: Arc::new(layout),
            chart: Arc::default(),
        };
        game.build();
        game.state.physics.settle();
        (0..game.members.len()).for_each(|lane| game.set_down(lane, game.layout.starts[lane]));
        game
    }

    fn seats(&self) -> usize {
        self.tanks().filter(|(.., it)| it.is_player).count()
    }

    /// A bot takes a seat that nobody does.
    fn is_versus(&self) -> bool {
        false
    }

    fn makes_rivals_of(&self, options: MatchOptions) -> bool {
        sides(self, options).has_rival_people()
    }

    fn problems(&self) -> Vec<Problem> {
        let (members, layout, mut problems) =
            (sides(self, MatchOptions::default()), Layout::of(self), Vec::new());
        let is_off = |shape: &Obb| {
            !shape.inflated(-0.1).corners().into_iter().all(|it| layout.has_floor(it))
        };
        let hulls: Vec<_> = layout
            .starts
            .iter()
            .map(|&[centre, axis]| Obb { centre, axis, half: TANK_SIZE / 2.0 })
            .collect();
        for (lane, (member, hull)) in members.iter().zip(&hulls).enumerate() {
            let touches = |shape: &Obb| sat::test(shape, hull).separation().depth > 0.0;
            let is_under =
                |it: &Solid| it.form != Form::Ramp && it.height > 2.0 && touches(&it.shape);
            let is_held_up = |at| {
                layout.has_floor(at)
                    || layout
                        .solids
                        .iter()
                        .any(|it| it.form != Form::Tower && it.shape.contains(at))
            };
            let (severity, kind, what) =
                if !hull.inflated(-0.1).corners().into_iter().all(is_held_up) {
                    (Severity::Error, "over-the-void", "starts over the lava")
                } else if layout.solids.iter().any(is_under) {
                    (Severity::Warning, "tank-on-block", "starts on top of a wall or a tower")
                } else if hulls[..lane].iter().any(touches) {
                    (Severity::Warning, "tanks-overlap", "starts on top of another tank")
                } else {
                    continue;
                };
            problems.push(
                Problem::new(severity, kind, format!("{} {what}.", member.name))
                    .of(member.item, hull.centre),
            );
        }
        for (item, piece) in self.pieces().iter().filter(|(_, it)| {
            it.block().is_some_and(|block| {
                block.form == Form::Tower && is_off(&Obb::new(it.at, block.size, it.degrees))
            })
        }) {
            problems.push(
                Problem::new(
                    Severity::Warning,
                    "tower-overhangs",
                    "A tower hangs over the edge, and will spill when it is touched.",
                )
                .of(item, piece.at),
            );
        }
        let has_one_seat = self.seats() == 1;
        problems.extend(members.problem().or(has_one_seat.then(|| {
            Problem::new(
                Severity::Warning,
                "one-seat",
                "There is no seat for a second player. Place another.",
            )
        })));
        problems
    }
}

impl Game for Hover {
    type State = State;
    /// Springs, contacts and bots' thoughts are part of the state.
    type Trace = ();

    fn step(&mut self, inputs: &[Input], _: Option<&mut ()>) {
        let lanes = 0..self.members.len();
        let input =
            |lane: usize| self.members.input(inputs, lane).unwrap_or_else(|| self.think(lane));
        let pressed: Vec<_> = lanes.clone().map(input).collect();
        self.age();
        for (lane, input) in pressed.iter().enumerate() {
            self.drive(lane, *input);
            self.shoot(lane, *input);
        }
        self.fly();
        pressed.iter().for_each(|input| self.make_mischief(input.choice));
        self.state.physics.step();
        lanes.for_each(|lane| self.follow_tank(lane));
        self.follow_cubes();
        if self.state.outcome == Outcome::Running {
            self.state.outcome = self.members.judge(inputs, self.living());
        }
    }

    fn tick(&self) -> Ticks {
        self.state.tick
    }
    fn outcome(&self) -> Outcome {
        self.state.outcome
    }
    fn winners(&self) -> Vec<usize> {
        self.last_team().into_iter().filter(|lane| *lane < self.members.players).collect()
    }
    fn tally(&self) -> &Tally {
        &self.state.tally
    }
    fn state(&self) -> &State {
        &self.state
    }

    fn restore(&mut self, state: State) {
        self.state = state;
        self.members.retune(&self.state.tuned);
    }

    fn summary(&self) -> impl Serialize {
        let kills: u32 =
            self.state.tanks.iter().map(|it| self.rules.lives.saturating_sub(it.lives)).sum();
        json!({ "shots": self.state.fired, "kills": kills, "winner": self.members.name_of(&self.last_team()) })
    }

    fn view(&self) -> impl Serialize {
        let tanks = self.state.tanks.iter().enumerate().map(|(id, it)| {
            let (at, heading) = (it.pose.at, crate::geometry::degrees(it.pose.heading()));
            json!({ "id": id, "x": at.x, "y": at.z, "height": at.y, "heading": heading, "health": it.health, "lives": it.lives })
        });
        let shots = self.state.shots.iter().map(|it| json!({ "id": it.id, "owner": it.owner, "x": it.at.x, "y": it.at.z, "height": it.at.y }));
        json!({ "tanks": tanks.collect::<Vec<_>>(), "shells": shots.collect::<Vec<_>>() })
    }

    /// The engine's own bookkeeping is left out.
    fn hash(&self) -> u64 {
        let State { tick, tanks, cubes, shots, .. } = &self.state;
        xxhash_rust::xxh3::xxh3_64(
            &postcard::to_stdvec(&(tick, tanks, cubes, shots)).unwrap_or_default(),
        )
    }
}

impl Hover {
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
    pub fn members(&self) -> &Sides<TankSettings> {
        &self.members
    }

    /// Those with a life left.
    pub fn living(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(|lane| self.state.tanks[*lane].lives > 0)
    }

    pub fn in_play(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(|lane| self.state.tanks[*lane].is_in_play())
    }

    /// The lanes of the team that won.
    pub fn last_team(&self) -> Vec<usize> {
        self.members.last_team(self.living())
    }

    /// Of the last tick.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let recent = &self.state.recent;
        recent[recent.partition_point(|(when, _)| *when < self.state.tick)..]
            .iter()
            .map(|(_, event)| *event)
    }

    /// Each loose cube that is above the lava, with its tower and its number.
    pub fn loose_cubes(&self) -> impl Iterator<Item = (&Solid, usize, Pose)> {
        let all = self.layout.solids.iter().flat_map(move |tower| {
            tower.cubes.clone().filter_map(move |it| Some((tower, it, self.state.cubes[it]?.pose)))
        });
        all.filter(|(.., pose)| pose.at.y > LAVA - 0.5)
    }

    pub fn standing_solids(&self) -> impl Iterator<Item = &Solid> + Clone {
        self.layout
            .solids
            .iter()
            .zip(&self.state.standing)
            .filter(|(_, body)| body.is_some())
            .map(|(solid, _)| solid)
    }

    fn age(&mut self) {
        self.state.tick += 1;
        self.state.recent.retain(|(when, _)| when + AFTERGLOW > self.state.tick);
    }

    fn report(&mut self, event: Event) {
        self.state.recent.push((self.state.tick, event));
    }

    fn make_mischief(&mut self, choice: u8) {
        let all = [Mischief::ResetFirst, Mischief::ResetSecond, Mischief::Nuke, Mischief::Rebuild];
        // Not again until the last has faded, or a stranger could stall a match with them.
        let is_calm = || {
            !self
                .state
                .recent
                .iter()
                .any(|(_, it)| matches!(it, Event::Nuked { .. } | Event::Rebuilt))
        };
        match all.into_iter().find(|it| *it as u8 == choice && self.rules.mischief) {
            Some(Mischief::Nuke) if is_calm() => self.nuke(),
            Some(Mischief::Rebuild) if is_calm() => {
                self.build();
                self.report(Event::Rebuilt);
            }
            Some(reset @ (Mischief::ResetFirst | Mischief::ResetSecond))
                if self.in_play().any(|lane| lane == reset as usize - 1) =>
            {
                self.set_down(reset as usize - 1, self.layout.starts[reset as usize - 1]);
            }
            _ => {}
        }
    }
}
