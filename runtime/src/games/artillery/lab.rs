//! Artillery in the lab. Its stand-in players are its bots.

use bankshot_levels::ItemId;
use bankshot_levels::artillery::{ArtilleryLevel, Rules, Tank, TankSettings};
use bankshot_levels::settings::Settings as _;

use glam::Vec2;

use super::bot::Brain;
use super::{Artillery, Event, middle};
use crate::Input;
use crate::lab::{Deed, Dial, Holder, Skill, StandIn, Tunable, Watched};

pub struct Player {
    seat: usize,
    skill: Skill,
    brain: Brain,
}

impl StandIn<Artillery> for Player {
    fn new(_: &Artillery, seat: usize, skill: Skill, seed: u64) -> Self {
        Self { seat, skill, brain: Brain::new(seed, u64::MAX - 10 - seat as u64) }
    }

    fn press(&mut self, game: &Artillery) -> Input {
        if game.acting() != Some(self.seat) {
            return Input::default();
        }
        let (error, wind_reading, learning, undermining, think_time) = match self.skill {
            Skill::Novice => (6.0, 60.0, 30.0, 10.0, 4.0),
            Skill::Average => (3.0, 85.0, 45.0, 50.0, 2.0),
            Skill::Expert => (1.0, 97.0, 70.0, 80.0, 1.0),
        };
        let TankSettings { fuel, climb, .. } = game.members[self.seat].settings;
        let settings = TankSettings {
            fuel,
            climb,
            aim_error: error,
            power_error: error,
            wind_reading,
            learning,
            undermining,
            think_time,
            ..TankSettings::DEFAULT
        };
        self.brain.press(game, self.seat, &settings).0
    }
}

impl Watched for Artillery {
    type StandIn = Player;
    const HEAT_PITCH: f32 = 20.0;

    fn players(&self) -> usize {
        self.members.players
    }
    fn seat_teams(&self) -> Vec<String> {
        self.members.seat_teams()
    }

    fn field(&self) -> Vec2 {
        self.terrain.size().as_vec2()
    }
    fn place(&self, lane: usize) -> Option<Vec2> {
        Some(&self.state.tanks[lane]).filter(|it| it.is_alive()).map(|it| middle(it.at))
    }
    fn victors(&self) -> Vec<usize> {
        self.last_team()
    }

    fn deeds(&self, mut report: impl FnMut(Deed)) {
        for event in &self.state.events {
            match *event {
                Event::Fired { lane, .. } => report(Deed::Shot { lane }),
                Event::Hurt { by, is_first: true, .. } => report(Deed::Hit { lane: by }),
                Event::Destroyed { lane, by, at, .. } => report(Deed::Kill {
                    lane: by,
                    victim: lane,
                    at,
                    is_own_goal: !self.are_enemies(lane, by),
                }),
                _ => {}
            }
        }
    }
}

/// With these tanks in place of its own.
fn manned(level: &ArtilleryLevel, tanks: impl IntoIterator<Item = Tank>) -> Option<ArtilleryLevel> {
    let mut level = level.clone();
    level.retain(|_| false);
    tanks.into_iter().try_for_each(|tank| level.add(tank).map(drop)).ok()?;
    Some(level)
}

impl Tunable for ArtilleryLevel {
    const USUAL_KNOBS: &[&str] =
        &["bots.aim_error", "bots.power_error", "bots.wind_reading", "bots.health"];

    fn holders(&self) -> Vec<Holder> {
        super::sides(self, crate::MatchOptions::default()).holders()
    }

    fn dials(&self, holder: Option<ItemId>) -> Vec<Dial> {
        holder.and_then(|item| self.tanks().get(item)).map_or_else(
            || Dial::all(&self.rules(), true),
            |tank| Dial::all(&tank.settings(), true),
        )
    }

    fn turn(&mut self, holder: Option<ItemId>, key: &str, value: f32) {
        match (holder, Rules::setting(key), TankSettings::setting(key)) {
            (None, Some(rule), _) => self.rules.reach(&Rules::DEFAULT, rule, value),
            (Some(item), _, Some(setting)) => self
                .change(item, |tank| tank.overrides.reach(&tank.preset.settings(), setting, value)),
            _ => {}
        }
    }

    fn contenders(&self) -> Vec<(String, bool)> {
        self.presets()
            .all()
            .map(|it| {
                (
                    it.name.clone(),
                    self.tanks()
                        .values()
                        .any(|tank| !tank.is_player && tank.preset.name == it.name),
                )
            })
            .collect()
    }

    fn bout(&self, presets: [&str; 2]) -> Option<Self> {
        let places = self.tanks().values().map(|it| it.at);
        let first = places.clone().next()?;
        let second = places.max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)))?;
        let [a, b] = presets.map(|name| self.presets().all().find(|it| it.name == name));
        manned(self, [Tank::new(a?, false, first), Tank::new(b?, false, second)])
    }

    fn levelled(&self) -> Option<Self> {
        let equal = |it: &Tank| Tank {
            team: it.team.clone(),
            ..Tank::new(self.presets().named("gunner"), false, it.at)
        };
        manned(self, self.tanks().values().map(equal))
    }
}
