//! Arena: tanks, ricocheting shells and mines on a board of tiles.
//!
//! A tick runs in this order. Every bot decides from the state at the start of the tick, so none
//! gains by its place in the list. Guns fire before tanks move, so a shell leaves along the very ray
//! that its bot checked. Then tanks move, the ground acts on them, shells fly, and mines burn.
//! Last, signals are sent and new bots arrive.

mod abilities;
mod ballistics;
mod bot;
mod checks;
mod condition;
mod event;
mod flight;
mod harm;
mod lab;
mod mine;
mod mission;
mod movement;
mod probe;
mod recording;
mod report;
mod roster;
mod shell;
mod tank;
mod terrain;
mod threat;
pub mod trace;
mod turf;
mod waves;
mod weapons;
mod world;

pub use ballistics::{Ballistics, Ending, Leg};
pub use bot::{Errand, GunStatus, THINK};
pub use condition::Condition;
pub use event::{Event, Weapon};
pub use mine::Mine;
pub use mission::{Mission, Zone};
pub use probe::Probed;
pub use roster::{Entrant, Roster, TeamId, piece_shape, tank_names};
pub use shell::Shell;
pub use tank::{Pose, Tank, TankId};
pub use terrain::{Obstacle, Terrain};
pub use turf::Turf;
pub use waves::Waves;
pub use world::{Stats, World};

use std::collections::BTreeSet;

use bankshot_levels::ItemId;
use bankshot_levels::arena::{ArenaLevel, Driver, Rules};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::bot::{Mind, Pathfinder};
use self::flight::Flight;
use self::movement::Movement;
use self::trace::Trace;
use self::world::{Grids, Scene};
use crate::lab::{Problem, Shot, ThreatMap};
use crate::{Game, Input, MatchOptions, Outcome, Playable, Tally, Ticks};

/// A match of Arena.
#[derive(Clone)]
pub struct Arena {
    state: State,
    options: MatchOptions,
    mission: Mission,
    roster: Roster,
    /// The level's terrain, less what `state` says is destroyed.
    terrain: Terrain,
    grids: Grids,
    // Working memory, kept so that a tick allocates nothing.
    inputs: Vec<Input>,
    pathfinder: Pathfinder,
    movement: Movement,
    flight: Flight,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    world: World,
    /// One for each bot, in the order of their tanks, which follow the players'.
    minds: Vec<Mind>,
    outcome: Outcome,
    winner: Option<TeamId>,
    tuned: crate::replay::Tuned,
    waves: Waves,
    cast: roster::Cast,
}

impl Playable for ArenaLevel {
    type Game = Arena;

    fn start(&self, options: MatchOptions) -> Arena {
        let terrain = Terrain::new(self);
        let mission = Mission::new(self);
        let (roster, tanks) = Roster::muster(self, &terrain, options, mission.has_waves);
        let bots = tanks.iter().enumerate().skip(roster.players());
        let minds = bots.map(|(id, tank)| Mind::new(tank, id, options.seed)).collect();

        let state = State {
            world: World::new(tanks),
            minds,
            outcome: Outcome::Running,
            winner: None,
            tuned: Default::default(),
            waves: Waves::new(options.seed),
            cast: Default::default(),
        };
        let mut arena = Arena {
            state,
            options,
            mission,
            roster,
            terrain,
            grids: Grids::default(),
            inputs: Vec::new(),
            pathfinder: Pathfinder::default(),
            movement: Movement::default(),
            flight: Flight::default(),
        };
        arena.grids.rebuild(&arena.state.world, &arena.terrain);
        arena
    }

    fn is_versus(&self) -> bool {
        let teams: Vec<_> = self
            .tanks()
            .map(|(.., tank)| (tank.driver == Driver::Player).then_some(&tank.team))
            .collect();
        matches!(teams[..], [Some(first), Some(second), ..] if (first != second || first.is_none()) && teams.iter().all(Option::is_some))
    }

    fn seats(&self) -> usize {
        self.tanks()
            .filter(|(.., tank)| tank.driver == Driver::Player)
            .count()
            .max(1 + usize::from(self.is_versus()))
    }

    fn can_be_won(&self) -> bool {
        let mission = Mission::new(self);
        let is_endless = mission.has_waves && !mission.has_exit && mission.survive_time.is_none();
        !is_endless && !self.is_versus()
    }

    fn gives_life(&self) -> bool {
        self.rules.applied_to(Rules::DEFAULT).extra_life
    }

    fn problems(&self) -> Vec<Problem> {
        checks::problems(self)
    }

    fn threat_map(&self, chosen: &BTreeSet<ItemId>) -> Option<ThreatMap> {
        Some(self.start(MatchOptions::default()).threat_map(chosen))
    }

    fn shots_at(&self, point: Vec2, chosen: &BTreeSet<ItemId>) -> Vec<Shot> {
        self.start(MatchOptions::default()).shots_at(point, chosen)
    }
}

impl Game for Arena {
    type State = State;
    type Trace = Trace;

    fn step(&mut self, players: &[Input], mut trace: Option<&mut Trace>) {
        let Self { state, roster, terrain, grids, inputs, .. } = self;
        let world = &mut state.world;
        world.events.clear();
        if let Some(trace) = &mut trace {
            trace.clear();
        }

        inputs.clear();
        inputs.extend(
            (0..roster.players()).map(|seat| players.get(seat).copied().unwrap_or_default()),
        );
        let scene = Scene { world, roster, terrain, grids };
        for mind in &mut state.minds {
            inputs.push(mind.decide(&scene, &mut self.pathfinder, trace.as_deref_mut()));
        }

        weapons::operate(world, roster, terrain, inputs);
        self.movement.drive(world, roster, terrain, grids, inputs, trace);
        let mut harm =
            harm::Harm { roster, terrain, immortal: self.options.immortal, cleared: false };
        if !harm.terrain.turf.is_plain() && turf::act(world, &mut harm) {
            grids.rebuild_tanks(world, harm.terrain);
        }
        if harm.terrain.has_explosives() {
            harm.touch_explosives(world);
        }
        if !roster.last_standers.is_empty() {
            abilities::last_stands(world, &harm);
        }
        self.flight.fly(world, grids, &mut harm);
        mine::burn(world, grids, &mut harm);
        if harm.cleared {
            world.shells.iter_mut().for_each(|shell| shell.retrace(terrain));
        }
        grids.rebuild_shells(world, terrain);
        world.tick += 1;
        if !self.mission.zones.is_empty() {
            self.send_signals();
        }
        if !self.roster.reinforcements().is_empty() {
            self.send_reinforcements();
        }
        if self.mission.has_waves {
            self.send_waves();
        }
        if !self.roster.spawners.is_empty() {
            self.spawn_broods();
        }
        self.judge();
    }

    fn tick(&self) -> Ticks {
        self.state.world.tick
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    fn winners(&self) -> Vec<usize> {
        (0..self.roster.players())
            .filter(|&seat| Some(self.world().tanks[seat].team) == self.state.winner)
            .collect()
    }

    fn tally(&self) -> &Tally {
        &self.state.world.tally
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(&mut self, state: State) {
        let old = std::mem::replace(&mut self.state, state);
        let changed = old
            .tuned
            .keys()
            .chain(self.state.tuned.keys())
            .copied()
            .chain(self.roster.wave_slots())
            .chain(self.roster.brood_slots());
        self.roster.retune(changed, &self.state.tuned, &self.state.cast);
        if old.world.damage != self.state.world.damage {
            self.terrain.reset(&self.state.world.damage);
        }
        self.terrain.turf.reset(&self.state.world.wear);
        self.grids.rebuild(&self.state.world, &self.terrain);
    }

    fn summary(&self) -> impl Serialize {
        report::summary(self)
    }

    fn view(&self) -> impl Serialize {
        report::view(self)
    }
}

impl Arena {
    pub fn world(&self) -> &World {
        &self.state.world
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn mission(&self) -> &Mission {
        &self.mission
    }

    pub fn waves(&self) -> &Waves {
        &self.state.waves
    }

    /// The team that ended the match by being the last one standing.
    pub fn winner(&self) -> Option<TeamId> {
        self.state.winner
    }
}
