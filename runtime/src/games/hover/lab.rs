//! Hover in the lab. Its stand-in players are its bots, on keys that are down or up.

use bankshot_levels::ItemId;
use bankshot_levels::hover::{HoverLevel, PRESETS, Piece, Role, Rules, Tank, TankSettings};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;

use super::bot::Brain;
use super::{Event, Hover, Thing, flat};
use crate::lab::{Deed, Dial, Holder, Skill, StandIn, Tunable, Watched};
use crate::{Input, MatchOptions};

pub struct Player {
    seat: usize,
    skill: Skill,
    brain: Brain,
}

impl StandIn<Hover> for Player {
    fn new(_: &Hover, seat: usize, skill: Skill, seed: u64) -> Self {
        Self { seat, skill, brain: Brain::new(seed, u64::MAX - 10 - seat as u64) }
    }

    fn press(&mut self, game: &Hover) -> Input {
        let (aim_error, lead, reaction_time, strafing) = match self.skill {
            Skill::Novice => (11.0, 10.0, 1.0, 35.0),
            Skill::Average => (6.0, 60.0, 0.5, 70.0),
            Skill::Expert => (2.5, 95.0, 0.25, 100.0),
        };
        let TankSettings { health, thrust, turn_speed, .. } = game.members[self.seat].settings;
        let settings = TankSettings {
            health,
            thrust,
            turn_speed,
            aim_error,
            lead,
            reaction_time,
            strafing,
            minigun_range: 70.0,
            ..TankSettings::DEFAULT
        };
        let input = self.brain.press(game, self.seat, &settings);
        // A stick has few positions, which keeps recordings small too.
        Input {
            drive: input.drive.round(),
            strafe: input.strafe.round(),
            turn: (input.turn * 8.0).round() / 8.0,
            ..input
        }
    }
}

impl Watched for Hover {
    type StandIn = Player;
    const HEAT_PITCH: f32 = 3.0;

    fn players(&self) -> usize {
        self.members.players
    }
    fn seat_teams(&self) -> Vec<String> {
        self.members.seat_teams()
    }

    fn field(&self) -> Vec2 {
        self.layout.platform.size().as_vec2()
    }
    fn place(&self, lane: usize) -> Option<Vec2> {
        Some(&self.state.tanks[lane]).filter(|it| it.is_in_play()).map(|it| flat(it.pose.at))
    }
    fn victors(&self) -> Vec<usize> {
        self.last_team()
    }

    fn deeds(&self, mut report: impl FnMut(Deed)) {
        for event in self.events() {
            match event {
                Event::Fired { lane, .. } => report(Deed::Shot { lane }),
                Event::Impact { by, on: Thing::Tank(lane), .. }
                    if self.members.are_enemies(by, lane) =>
                {
                    report(Deed::Hit { lane: by })
                }
                Event::LostLife { lane, by, at, .. } => report(Deed::Kill {
                    lane: by,
                    victim: lane,
                    at: flat(at),
                    is_own_goal: by == lane,
                }),
                _ => {}
            }
        }
    }
}

/// With these tanks in the places of its own, in their order.
fn manned(level: &HoverLevel, tanks: impl IntoIterator<Item = Tank>) -> Option<HoverLevel> {
    let mut manned = level.clone();
    manned.retain(|_, it| it.tank().is_none());
    level
        .tanks()
        .zip(tanks)
        .try_for_each(|((_, piece, _), tank)| {
            manned.add(Piece { role: Role::Tank(tank), ..*piece }).map(drop)
        })
        .ok()?;
    (manned.tanks().count() > 1).then_some(manned)
}

impl Tunable for HoverLevel {
    const USUAL_KNOBS: &[&str] =
        &["bots.aim_error", "bots.reaction_time", "bots.cannon_reload", "bots.health"];

    fn holders(&self) -> Vec<Holder> {
        super::sides(self, MatchOptions::default()).holders()
    }

    fn dials(&self, holder: Option<ItemId>) -> Vec<Dial> {
        holder.and_then(|item| self.pieces().get(item)?.tank()).map_or_else(
            || Dial::all(&self.rules(), true),
            |tank| Dial::all(&tank.settings(), true),
        )
    }

    fn turn(&mut self, holder: Option<ItemId>, key: &str, value: f32) {
        match (holder, Rules::setting(key), TankSettings::setting(key)) {
            (None, Some(rule), _) => self.rules.reach(&Rules::DEFAULT, rule, value),
            (Some(item), _, Some(setting)) => self.change(item, |piece| {
                if let Role::Tank(tank) = &mut piece.role {
                    tank.overrides.reach(&tank.preset.settings, setting, value);
                }
            }),
            _ => {}
        }
    }

    fn contenders(&self) -> Vec<(String, bool)> {
        PRESETS
            .iter()
            .map(|it| (it.name.to_owned(), self.tanks().any(|(.., tank)| tank.preset == it)))
            .collect()
    }

    fn bout(&self, presets: [&str; 2]) -> Option<Self> {
        let [a, b] = presets.map(|name| PRESETS.iter().find(|it| it.name == name));
        manned(self, [Tank::new(a?, false), Tank::new(b?, false)])
    }

    fn levelled(&self) -> Option<Self> {
        manned(
            self,
            self.tanks()
                .map(|(.., it)| Tank { team: it.team.clone(), ..Tank::new(&PRESETS[0], false) }),
        )
    }
}
