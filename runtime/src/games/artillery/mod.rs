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

use std::collections::BTreeMap;
use std::sync::Arc;

use bankshot_levels::ItemId;
use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::artillery::{ArtilleryLevel, Rules, ShellSettings, TankSettings, Terrain};
use bankshot_levels::settings::sentence_case;
use glam::Vec2;
use serde::Serialize;
use serde_json::json;

use self::flight::{Air, Range};
use crate::lab::Problem;
use crate::random::Random;
use crate::replay::tuned;
use crate::{Game, Input, MatchOptions, Outcome, Playable, Tally, Ticks};

/// What stays true of a tank throughout.
#[derive(Clone, Debug)]
pub struct Member {
    pub item: ItemId,
    /// "Gunner", and "Gunner 2".
    pub title: String,
    pub name: String,
    pub colour: [u8; 3],
    /// The first lane of its team.
    pub team: usize,
    pub team_name: String,
    /// Its settings before any change in mid-match.
    pub designed: TankSettings,
    pub settings: TankSettings,
    pub shells: Arc<[Round]>,
}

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
    members: Vec<Member>,
    players: usize,
    designed: Terrain,
    terrain: Terrain,
}

fn members(level: &ArtilleryLevel, players: usize) -> Vec<Member> {
    let mut counts = BTreeMap::<_, usize>::new();
    let member = |(lane, (item, tank)): (usize, (ItemId, &bankshot_levels::artillery::Tank))| {
        let count = counts.entry(tank.title()).or_default();
        *count += 1;
        let (title, number) = match (lane < players, tank.is_player) {
            (true, _) => ("Player".to_owned(), lane + 1),
            (false, true) => ("Stand-in".to_owned(), *count),
            (false, false) => (tank.title(), *count),
        };
        let round = |name: &String| {
            let kind = level.shells().named(name);
            Round {
                name: sentence_case(&kind.name),
                colour: kind.colour,
                settings: kind.settings(),
            }
        };
        Member {
            item,
            name: format!("{title} {number}"),
            title,
            colour: if lane < players { SEAT_COLOURS[lane] } else { tank.preset.colour },
            team: level
                .tanks()
                .values()
                .position(|it| !it.team.is_empty() && it.team == tank.team)
                .unwrap_or(lane),
            team_name: sentence_case(&tank.team),
            designed: tank.settings(),
            settings: tank.settings(),
            shells: tank.shells().iter().map(round).collect(),
        }
    };
    level.tanks().iter().enumerate().map(member).collect()
}

impl Playable for ArtilleryLevel {
    type Game = Artillery;
    const LONGEST_MATCH: Ticks = 72_000;

    fn start(&self, options: MatchOptions) -> Artillery {
        let has_people = options.guests > 0 || self.tanks().values().any(|it| it.is_player);
        let players = if has_people { options.seats().min(self.tanks().count()) } else { 0 };
        let (members, rules, mut random) =
            (members(self, players), self.rules(), Random::new(options.seed, 0));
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
            players,
            designed: self.terrain.clone(),
            terrain: self.terrain.clone(),
        };
        game.draw_wind();
        game
    }

    /// Bots take the seats that people leave, so one person can play any map.
    fn is_versus(&self) -> bool {
        false
    }

    fn makes_rivals_of(&self, seats: usize) -> bool {
        let teams: Vec<_> = self.tanks().values().take(seats).map(|it| &it.team).collect();
        teams.iter().skip(1).any(|team| team.is_empty() || *team != teams[0])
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
            let input = if lane < self.players {
                inputs.get(lane).copied().unwrap_or_default()
            } else {
                self.think(lane)
            };
            self.act(lane, input);
        }
        self.fall();
        match self.state.turn.phase {
            Phase::Settling { still } => self.wait(still),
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
        self.last_team().filter(|lane| *lane < self.players).collect()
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
        self.retune();
    }

    fn summary(&self) -> impl Serialize {
        let winner = self
            .last_team()
            .next()
            .map(|lane| &self.members[lane])
            .map(|it| if it.team_name.is_empty() { &it.name } else { &it.team_name });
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
    pub fn members(&self) -> &[Member] {
        &self.members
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
        self.members[a].team != self.members[b].team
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
    pub fn last_team(&self) -> impl Iterator<Item = usize> {
        let is_over = |first: &usize| {
            self.state.outcome != Outcome::Running
                && self.living().all(|it| !self.are_enemies(it, *first))
        };
        let survivor = self.living().next().filter(is_over);
        (0..self.members.len())
            .filter(move |lane| survivor.is_some_and(|it| !self.are_enemies(it, *lane)))
    }

    /// It is over when one team is left, or none with a person in it.
    fn judge(&self) -> Outcome {
        let Some(first) = self.living().next() else { return Outcome::Draw };
        let has_a_person =
            |lane: usize| (0..self.players).any(|seat| !self.are_enemies(seat, lane));
        match (self.living().any(|lane| self.are_enemies(lane, first)), self.are_enemies(first, 0))
        {
            (true, _) if self.players == 0 || self.living().any(has_a_person) => Outcome::Running,
            (false, false) => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    fn retune(&mut self) {
        for (lane, member) in self.members.iter_mut().enumerate() {
            member.settings = tuned(member.designed, self.state.tuned.get(&lane));
        }
    }
}
