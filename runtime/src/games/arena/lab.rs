//! Arena in the lab.

use bankshot_levels::arena::{
    ArenaLevel, Driver, Piece, PieceKind, Rules, TankSettings, Team, presets,
};
use bankshot_levels::settings::{Overrides, Settings as _};
use bankshot_levels::{ItemId, text};
use glam::Vec2;

use super::bot::Player;
use super::{Arena, Event, tank_names};
use crate::lab::{Deed, Dial, Holder, Tunable, Watched};

/// Two bots that have not settled it in this many seconds never may.
const BOUT_SECONDS: f32 = 60.0;

impl Watched for Arena {
    type StandIn = Player;
    const HEAT_PITCH: f32 = 1.0;

    fn players(&self) -> usize {
        self.roster.players()
    }

    fn seat_teams(&self) -> Vec<String> {
        self.world().tanks[..self.players()]
            .iter()
            .map(|it| self.roster.team_name(it.team).to_owned())
            .collect()
    }

    fn field(&self) -> Vec2 {
        self.terrain.size()
    }

    fn place(&self, lane: usize) -> Option<Vec2> {
        Some(&self.world().tanks[lane]).filter(|it| it.is_alive()).map(|it| it.position())
    }

    fn deeds(&self, mut report: impl FnMut(Deed)) {
        let (tanks, events) = (&self.world().tanks, &self.world().events);
        for event in events {
            match *event {
                Event::Fired { tank, .. } => report(Deed::Shot { lane: tank }),
                // A shell that hits is spent in that tick, which tells it from a blast. Only its first hit counts.
                Event::Spent { owner, shell, .. } => {
                    let is_its_hit = |it: &Event| matches!(*it, Event::Hit { tank, by } if by.id == shell && tanks[tank].team != tanks[owner].team);
                    events.iter().any(is_its_hit).then(|| report(Deed::Hit { lane: owner }));
                }
                Event::Destroyed { tank, by } => {
                    let is_own_goal = tanks[tank].team == tanks[by.owner].team
                        && tanks[tank].condition.last_stand != Some(0);
                    report(Deed::Kill {
                        lane: by.owner,
                        victim: tank,
                        at: tanks[tank].position(),
                        is_own_goal,
                    });
                }
                _ => {}
            }
        }
    }
}

impl Tunable for ArenaLevel {
    const USUAL_KNOBS: &[&str] = &[
        "bots.reload",
        "bots.reaction_time",
        "bots.aim_error",
        "bots.shell_speed",
        "bots.dodge_range",
    ];

    /// A player's allies are not among `bots`, or tuning would work against itself.
    fn holders(&self) -> Vec<Holder> {
        let home = self
            .tanks()
            .map(|(.., it)| it)
            .find(|it| it.driver == Driver::Player && !it.team.is_none())
            .map(|it| &it.team);
        let tanks = self.tanks().zip(tank_names(self)).map(|((item, _, tank), name)| {
            let side = if Some(&tank.team) == home { "allies" } else { "bots" };
            let names = match tank.driver {
                Driver::Player => vec!["player".to_owned()],
                Driver::Bot(_) => {
                    [side, &presets::label(tank.preset_name()), &name].map(text::canonical).into()
                }
            };
            Holder { item: Some(item), names }
        });
        let mut holders: Vec<_> =
            tanks.chain([Holder { item: None, names: vec!["rules".to_owned()] }]).collect();
        holders.sort_by_key(|it| it.names.len() == 1);
        holders
    }

    fn dials(&self, holder: Option<ItemId>) -> Vec<Dial> {
        match holder.and_then(|item| self.piece(item)?.as_tank()) {
            Some(tank) => Dial::all(&tank.settings(), tank.driver != Driver::Player),
            None => Dial::all(&self.rules.applied_to(Rules::DEFAULT), true),
        }
    }

    fn turn(&mut self, holder: Option<ItemId>, key: &str, value: f32) {
        match (holder, Rules::setting(key), TankSettings::setting(key)) {
            (None, Some(rule), _) => self.rules.reach(&Rules::DEFAULT, rule, value),
            (Some(item), _, Some(setting)) => self.change(item, |piece| {
                if let Some(tank) = piece.as_tank_mut() {
                    tank.overrides.reach(&tank.preset_settings(), setting, value);
                }
            }),
            _ => {}
        }
    }

    fn contenders(&self) -> Vec<(String, bool)> {
        let placed: std::collections::BTreeSet<_> =
            self.tanks().map(|(.., it)| it.preset_name()).collect();
        let built_in = presets::bots()
            .map(|it| it.name)
            .filter(|name| self.own_presets().all(|own| own.name != *name));
        self.own_presets()
            .map(|it| it.name.as_str())
            .chain(built_in)
            .map(|name| (name.to_owned(), placed.contains(name)))
            .collect()
    }

    /// They start where the first tank does and where the tank furthest from it does, or else opposite it.
    fn bout(&self, presets: [&str; 2]) -> Option<Self> {
        let size = self.tiles.size().as_vec2();
        let first = self.tanks().next().map_or(size / 4.0, |(_, it, _)| it.at);
        let others = self.tanks().skip(1).map(|(_, it, _)| it.at);
        let second = others
            .max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)))
            .unwrap_or(size - first);
        let mut bout = self.clone();
        bout.retain(
            |_, piece| matches!(piece.kind, PieceKind::Box(it) if it.kind.tile().is_some()),
        );
        bout.rules = Overrides::between(
            &Rules::DEFAULT,
            &Rules { time_limit: BOUT_SECONDS, ..Rules::DEFAULT },
        );
        for (preset, (at, facing)) in presets.into_iter().zip([(first, second), (second, first)]) {
            let mut tank = bankshot_levels::arena::TankSpec {
                team: Team::named(Team::NONE),
                ..self.bot(preset)?
            };
            tank.overrides.reach(
                &tank.preset_settings(),
                TankSettings::setting("must_destroy")?,
                1.0,
            );
            bout.add(Piece {
                at,
                degrees: crate::geometry::degrees(facing - at),
                kind: PieceKind::Tank(tank),
                signal: 0,
            })
            .ok()?;
        }
        Some(bout)
    }
}
