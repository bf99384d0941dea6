//! Artillery: tanks take turns to lob shells through the wind, over ground that each shell eats away.
//!
//! In a tick the tank whose turn it is acts, shells fly, tanks fall, and then a turn may end.

pub mod bot;
pub mod chassis;
mod checks;
mod combat;
pub mod flight;
mod ground;
mod lab;
mod recording;
mod turns;
mod world;

pub use checks::standing_place;
pub use ground::Dent;
pub use turns::{FULL_CHARGE, elevation, power};
pub use world::{Event, Phase, Shell, State, Tank, Turn, middle, pivot};

use std::sync::Arc;

use bankshot_levels::artillery::{ArtilleryLevel, Rules, ShellSettings, TankSettings, Terrain};
use bankshot_levels::settings::sentence_case;
use glam::Vec2;
use serde::Serialize;
use serde_json::json;

use self::flight::{Air, Range};
use super::sides::{Entrant, Sides};
use crate::lab::Problem;
use crate::net::Remote;
use crate::random::Random;
use crate::{Game, Input, MatchOptions, Outcome, Playable, Tally, Ticks};

/// One of a tank's shells.
#[derive(Clone, Debug)]
pub struct Round {
    pub name: String,
    pub colour: [u8; 3],
    pub settings: ShellSettings,
}

/// A match of Artillery. People take the first lanes, and bots drive the rest.
#[derive(Clone)]
pub struct Artillery {
    state: State,
    options: MatchOptions,
    rules: Rules,
    members: Sides<TankSettings>,
    /// Each lane's shells.
    racks: Arc<[Vec<Round>]>,
    designed: Terrain,
    terrain: Terrain,
}

fn sides(level: &ArtilleryLevel, options: MatchOptions) -> Sides<TankSettings> {
    let entrants = level.tanks().iter().map(|(item, it)| Entrant {
        item,
        is_player: it.is_player,
        title: it.title(),
        colour: it.preset.colour,
        team: it.team.clone(),
        settings: it.settings(),
    });
    Sides::new(&entrants.collect::<Vec<_>>(), options)
}

impl Playable for ArtilleryLevel {
    type Game = Artillery;
    const REMOTE: Remote =
        Remote { is_held: [true, false], cannon_ticks: FULL_CHARGE as u16 / 2, ..Remote::TANK };

    fn start(&self, options: MatchOptions) -> Artillery {
        let round = |name: &String| {
            let kind = self.shells().named(name);
            Round {
                name: sentence_case(&kind.name),
                colour: kind.colour,
                settings: kind.settings(),
            }
        };
        let racks =
            self.tanks().values().map(|it| it.shells().iter().map(round).collect()).collect();
        let (members, rules, mut random) =
            (sides(self, options), self.rules(), Random::new(options.seed, 0));
        let tank = |(lane, it): (usize, &bankshot_levels::artillery::Tank)| {
            let footing = chassis::footing(&self.terrain, it.at);
            let (delay, slot, cooling, last_power, attacker, decision) = Default::default();
            Tank {
                at: it.at,
                previous: it.at,
                footing,
                slope: footing
                    .filter(|footing| footing.rest < it.at.y + 12.0)
                    .map_or(Vec2::X, |it| it.slope()),
                faces_left: it.faces_left,
                angle: 30.0,
                health: members[lane].settings.health,
                brain: bot::Brain::new(options.seed, 1 + lane as u64),
                delay,
                slot,
                cooling,
                last_power,
                attacker,
                decision,
            }
        };
        let mut order: Vec<_> = (0..members.len()).collect();
        if rules.draw_lots {
            order.sort_by_cached_key(|_| random.between(0.0, 1.0).to_bits());
        }
        let (shells, dents, wind, turn, events, trail, contacts, tally, tuned) = Default::default();
        let tanks = self.tanks().values().enumerate().map(tank).collect();
        let state = State {
            tick: 0,
            tanks,
            round: 0,
            order,
            outcome: Outcome::Running,
            shots: 0,
            last_hit: 0,
            random,
            shells,
            dents,
            wind,
            turn,
            events,
            trail,
            contacts,
            tally,
            tuned,
        };
        let mut game = Artillery {
            state,
            options,
            rules,
            members,
            racks,
            designed: self.terrain.clone(),
            terrain: self.terrain.clone(),
        };
        game.draw_wind();
        game
    }

    fn seats(&self) -> usize {
        self.tanks().values().filter(|it| it.is_player).count()
    }

    /// Bots take the seats that people leave, so one person can play any map.
    fn is_versus(&self) -> bool {
        false
    }

    fn makes_rivals_of(&self, options: MatchOptions) -> bool {
        sides(self, options).has_rival_people()
    }

    fn problems(&self) -> Vec<Problem> {
        checks::problems(self)
    }
}

impl Game for Artillery {
    type State = State;
    /// A turn outlasts a tick, so its evidence is kept in the state.
    type Trace = ();

    fn step(&mut self, inputs: &[Input], _: Option<&mut ()>) {
        self.state.events.clear();
        self.state.tick += 1;
        self.state.tanks.iter_mut().for_each(|tank| tank.previous = tank.at);
        self.fly();
        if let Some(lane) = self.acting() {
            let input = self.members.input(inputs, lane).unwrap_or_else(|| self.think(lane));
            self.act(lane, input);
        }
        self.fall();
        match self.state.turn.phase {
            Phase::Settling { still } => self.wait(still, inputs),
            Phase::Acting
                if self.active().is_some_and(|lane| self.state.tanks[lane].is_alive()) => {}
            Phase::Acting => self.state.turn.phase = Phase::default(),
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
        let fresh = state.dents.strip_prefix(&self.state.dents[..]).unwrap_or_else(|| {
            self.terrain = self.designed.clone();
            &state.dents
        });
        fresh.iter().for_each(|dent| dent.make(&mut self.terrain));
        self.state = state;
        self.members.retune(&self.state.tuned);
    }

    fn summary(&self) -> impl Serialize {
        let winner = self.members.name_of(&self.last_team());
        let kills = self.state.tanks.iter().filter(|it| !it.is_alive()).count();
        json!({ "shots": self.state.shots, "kills": kills, "rounds": self.state.round, "winner": winner })
    }

    fn view(&self) -> impl Serialize {
        let state = &self.state;
        let tanks = state.tanks.iter().enumerate().map(|(id, it)| json!({ "id": id, "x": it.at.x, "y": it.at.y, "health": it.health, "turret": crate::geometry::degrees(it.aim()), "delay": it.delay }));
        let shells = state.shells.iter().map(
            |it| json!({ "id": it.id, "owner": it.owner, "x": it.body.at.x, "y": it.body.at.y }),
        );
        json!({ "tanks": tanks.collect::<Vec<_>>(), "shells": shells.collect::<Vec<_>>(), "turn": self.active(), "round": state.round, "wind": state.wind })
    }
}

impl Artillery {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
    pub fn members(&self) -> &Sides<TankSettings> {
        &self.members
    }

    pub fn rack(&self, lane: usize) -> &[Round] {
        &self.racks[lane]
    }
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }
    /// As it was before the first shot.
    pub fn designed_terrain(&self) -> &Terrain {
        &self.designed
    }

    pub fn living(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(|lane| self.state.tanks[*lane].is_alive())
    }

    pub fn are_enemies(&self, a: usize, b: usize) -> bool {
        self.members.are_enemies(a, b)
    }

    /// For a [`Range`].
    pub fn targets(&self) -> Vec<Option<Vec2>> {
        self.state.tanks.iter().map(|it| it.is_alive().then(|| middle(it.at))).collect()
    }

    pub fn range<'a>(&'a self, tanks: &'a [Option<Vec2>]) -> Range<'a> {
        Range {
            terrain: &self.terrain,
            air: Air { wind: self.state.wind.vector(), weather: self.rules.weather },
            tanks,
        }
    }

    /// The lanes of the team that won, dead or alive.
    pub fn last_team(&self) -> Vec<usize> {
        self.members.last_team(self.living())
    }
}
