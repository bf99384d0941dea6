//! What there is to do besides destroying tanks: signals, doors, arrivals and goals.

use std::collections::BTreeSet;

use bankshot_levels::arena::{ArenaLevel, BoxKind, PieceKind, Rules};
use bankshot_levels::settings::Settings as _;

use super::bot::Mind;
use super::harm::Harm;
use super::{Arena, Event, Obstacle, Tank, TankId, piece_shape};
use crate::geometry::{Obb, Ray, sat};
use crate::{Outcome, Ticks, ticks};

/// The fixed part. [`super::World`] holds which signals are on.
#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub zones: Vec<Zone>,
    /// With the signal that opens each.
    doors: Vec<(Obstacle, u32)>,
    pub time_limit: Option<Ticks>,
    pub survive_time: Option<Ticks>,
    pub has_exit: bool,
    pub has_waves: bool,
}

/// A box that stops nothing.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub kind: BoxKind,
    pub shape: Obb,
    pub signal: u32,
}

/// With the field clear, bots that are due later come this soon.
const LULL: Ticks = 90;

impl Mission {
    pub(super) fn new(level: &ArenaLevel) -> Self {
        let rules = level.rules.applied_to(Rules::DEFAULT);
        let [time_limit, survive_time] =
            [rules.time_limit, rules.survive_time].map(|it| (it > 0.0).then(|| ticks(it)));
        let (mut mission, mut solids) = (Self { time_limit, survive_time, ..Self::default() }, 0);
        for (_, piece) in level.pieces() {
            let PieceKind::Box(free_box) = piece.kind else { continue };
            match free_box.kind {
                BoxKind::Door => mission.doors.push((Obstacle::Box(solids), piece.signal)),
                BoxKind::Wall | BoxKind::Barrier | BoxKind::Block(_) => {}
                kind => mission.zones.push(Zone {
                    kind,
                    shape: piece_shape(piece),
                    signal: piece.signal,
                }),
            }
            solids += u32::from(free_box.kind.tile().is_some());
            mission.has_exit |= free_box.kind == BoxKind::Exit;
            mission.has_waves |= free_box.kind == BoxKind::SpawnArea;
        }
        mission
    }

    pub fn zones_of(&self, kind: BoxKind) -> impl Iterator<Item = &Zone> + Clone {
        self.zones.iter().filter(move |zone| zone.kind == kind)
    }

    /// The signal that opens an obstacle, if it is a door.
    pub fn door_signal(&self, obstacle: Obstacle) -> Option<u32> {
        self.doors
            .binary_search_by_key(&obstacle, |(door, _)| *door)
            .ok()
            .map(|index| self.doors[index].1)
    }
}

impl Arena {
    fn players(&self) -> impl Iterator<Item = &Tank> {
        self.state.world.tanks[..self.roster.players()].iter().filter(|tank| tank.is_alive())
    }

    /// Turns on the signals that players have set off, and opens their doors.
    pub(super) fn send_signals(&mut self) {
        let world = &self.state.world;
        let is_set_off = |zone: &&Zone| {
            let driven_on = self
                .players()
                .any(|tank| sat::test(&tank.hull(), &zone.shape).separation().depth > 0.0);
            let mut shells =
                world.shells.iter().filter(|shell| shell.owner < self.roster.players());
            let flown_over = |shell: &super::Shell| {
                let (direction, length) =
                    (shell.position() - shell.previous).normalize_and_length();
                Ray { origin: shell.previous, direction }
                    .distance_into(&zone.shape)
                    .is_some_and(|it| it <= length)
            };
            driven_on || (zone.kind == BoxKind::Switch && shells.any(flown_over))
        };
        let silent = self
            .mission
            .zones
            .iter()
            .filter(|zone| zone.signal > 0 && !world.signals.contains(&zone.signal));
        let sent: BTreeSet<_> = silent.filter(is_set_off).map(|zone| zone.signal).collect();
        let world = &mut self.state.world;
        for signal in sent {
            world.signals.insert(signal);
            world.events.push(Event::Signalled { signal });
            let mut harm = Harm {
                roster: &self.roster,
                terrain: &mut self.terrain,
                immortal: false,
                cleared: false,
            };
            for (door, _) in self.mission.doors.iter().filter(|(_, opener)| *opener == signal) {
                harm.obstacle(world, *door, u8::MAX, 0);
            }
            world.shells.iter_mut().for_each(|shell| shell.retrace(&self.terrain));
        }
    }

    /// Brings in the bots whose time or signal has come.
    pub(super) fn send_reinforcements(&mut self) {
        let hurries = self.mission.survive_time.is_none()
            && !self.mission.has_exit
            && !self.mission.has_waves;
        let is_lull = hurries && !self.hostiles().any(Tank::is_alive);
        let soonest = self.hostiles().filter_map(|tank| tank.due).min().unwrap_or_default();
        for id in self.roster.reinforcements().to_vec() {
            let (world, entrant) = (&mut self.state.world, &self.roster[id]);
            let tank = &mut world.tanks[id];
            tank.due = match tank.due {
                None if tank.is_awaited() && world.signals.contains(&entrant.signal) => {
                    Some(ticks(entrant.settings.arrives_after))
                }
                Some(due) if is_lull => {
                    Some(due.saturating_sub(soonest.saturating_sub(LULL).max(1)))
                }
                due => due.map(|due| due.saturating_sub(1)),
            };
            if tank.due == Some(0) {
                let hull = tank.hull();
                self.bring_in(id, hull);
            }
        }
    }

    /// Puts a bot on the board with a fresh mind, as near to `hull` as there is room.
    pub(super) fn bring_in(&mut self, id: TankId, hull: Obb) {
        let world = &mut self.state.world;
        let tank = &mut world.tanks[id];
        let position = self.terrain.nearest_room(&hull).unwrap_or(tank.position());
        tank.pose = super::Pose { position, heading: hull.axis, turret: hull.axis };
        (tank.previous, tank.half, tank.health) =
            (tank.pose, hull.half, self.roster[id].settings.health);
        (tank.due, tank.arrived, tank.reloading, tank.stunned) = (None, Some(world.tick), 0, 0);
        tank.condition = Default::default();
        self.state.minds[id - self.roster.players()] =
            Mind::new(tank, id, self.options.seed ^ u64::from(world.tick));
        world.events.push(Event::Arrived { tank: id });
        self.grids.rebuild_tanks(world, &self.terrain);
    }

    /// The tanks that the first tank's side must destroy, whether or not they are on the board.
    pub fn hostiles(&self) -> impl Iterator<Item = &Tank> {
        self.contenders().filter(|tank| tank.team != self.world().tanks[0].team)
    }

    /// All but the enemies that may be left alive.
    fn contenders(&self) -> impl Iterator<Item = &Tank> {
        let tanks = &self.state.world.tanks;
        let counts = |(tank, entrant): &(&Tank, &super::Entrant)| {
            entrant.settings.must_destroy || tank.team == tanks[0].team
        };
        tanks.iter().zip(self.roster.entrants()).filter(counts).map(|(tank, _)| tank)
    }

    /// Settles the outcome for the first tank's side: player 1's, or with no player the first bot's.
    pub(super) fn judge(&mut self) {
        let (world, mission) = (&self.state.world, &self.mission);
        let has_passed = |time: Option<Ticks>| time.is_some_and(|time| world.tick >= time);
        let someone_died =
            world.events.iter().any(|event| matches!(event, Event::Destroyed { .. }));
        let at_exit = |tank: &&Tank| {
            mission.zones_of(BoxKind::Exit).any(|exit| exit.shape.contains(tank.position()))
        };
        let escaped = self.players().find(at_exit).map(|tank| tank.team);
        let (out_of_time, survived) =
            (has_passed(mission.time_limit), has_passed(mission.survive_time));
        if self.state.outcome != Outcome::Running
            || !(someone_died || out_of_time || survived || escaped.is_some() || world.tick == 1)
        {
            return;
        }
        let home = world.tanks.first().map(|tank| tank.team);
        // A bot that waits for a signal may never come, so it does not hold the match up.
        let teams = || {
            self.contenders()
                .filter(|tank| tank.is_alive() || tank.due.is_some())
                .map(|tank| tank.team)
        };
        let first = teams().next();
        let last_team = first.filter(|first| teams().all(|team| team == *first));
        let has_players = self.roster.players() > 0;
        let players_gone = first.is_none() || (has_players && self.players().next().is_none());
        let ward_lost = world
            .tanks
            .iter()
            .zip(self.roster.entrants())
            .any(|(tank, it)| it.settings.protected && tank.is_wreck());
        let has_rivals =
            world.tanks[..self.roster.players()].iter().any(|tank| Some(tank.team) != home);
        let needs_more = !has_rivals && (mission.has_waves || (mission.has_exit && has_players));
        let hostiles_gone = (first.is_none() || last_team == home) && !needs_more;
        let (outcome, winner) = match () {
            () if ward_lost => (Outcome::Lost, None),
            () if players_gone && hostiles_gone => (Outcome::Draw, None),
            () if players_gone => (Outcome::Lost, last_team.filter(|_| last_team != home)),
            () if escaped.is_some() => {
                (if escaped == home { Outcome::Won } else { Outcome::Lost }, escaped)
            }
            () if hostiles_gone => (Outcome::Won, home),
            () if last_team.is_some() && last_team != home => (Outcome::Lost, last_team),
            () if survived && !has_rivals => (Outcome::Won, home),
            () if survived || out_of_time => (Outcome::Draw, None),
            () => (Outcome::Running, None),
        };
        (self.state.outcome, self.state.winner) = (outcome, winner);
    }
}
