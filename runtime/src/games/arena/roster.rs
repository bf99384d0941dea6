//! Who takes part in a match, and what stays true of them throughout.

use std::collections::BTreeMap;
use std::ops::Index;

use bankshot_levels::ItemId;
use bankshot_levels::arena::{ArenaLevel, Driver, Piece, Preset, TankSettings, Team};
use bankshot_levels::settings::Settings as _;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::recording::Tuned;
use super::{Pose, Tank, TankId, Terrain};
use crate::geometry::{Obb, direction, turn_towards};
use crate::random::Random;
use crate::{TICKS_PER_SECOND, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamId(pub u32);

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The piece of the level that it came from.
    pub item: ItemId,
    /// Such as "Grey 2".
    pub name: String,
    pub preset: &'static Preset,
    pub settings: TankSettings,
    /// Its settings before any change in mid-match.
    pub designed: TankSettings,
    /// The most that the turret turns in a tick. `None` for a person's, which has no limit.
    turret_step: Option<Vec2>,
    /// The cosine of the pivot angle.
    pub(super) cos_pivot: f32,
}

/// The players' tanks, then the bots.
#[derive(Clone, Debug)]
pub struct Roster {
    entrants: Vec<Entrant>,
    players: usize,
    team_names: Vec<String>,
    /// Of the largest hull and the largest blast, by which searches must look further.
    pub(super) hull_reach: f32,
    pub(super) blast_reach: f32,
}

impl Entrant {
    /// Where the turret points after one tick of turning towards `aim`.
    pub(super) fn turret_after(&self, turret: Vec2, aim: Vec2) -> Vec2 {
        let Some(goal) = aim.try_normalize() else { return turret };
        self.turret_step.map_or(goal, |most| turn_towards(turret, goal, most))
    }
}

impl Roster {
    /// Seats one player at the first spawn, and every bot. A tank that is placed in an obstacle
    /// starts at the nearest free spot, and where there is none it can neither drive nor fire.
    pub(super) fn muster(level: &ArenaLevel, terrain: &Terrain, seed: u64) -> (Self, Vec<Tank>) {
        let mut roster = Self {
            entrants: Vec::new(),
            players: 0,
            team_names: Vec::new(),
            hull_reach: 0.0,
            blast_reach: 0.0,
        };
        let (mut tanks, mut teams) = (Vec::new(), BTreeMap::<&Team, TeamId>::new());
        for ((item, piece, spec), name) in level.tanks().zip(tank_names(level)) {
            let is_bot = spec.driver != Driver::Player;
            if !is_bot && roster.players == 1 {
                continue;
            }
            roster.players += usize::from(!is_bot);
            let team =
                teams.get(&spec.team).copied().filter(|_| !spec.team.is_none()).unwrap_or_else(
                    || {
                        roster.team_names.push(
                            if spec.team.is_none() { &name } else { spec.team.name() }.to_owned(),
                        );
                        TeamId(roster.team_names.len() as u32 - 1)
                    },
                );
            teams.insert(&spec.team, team);

            let (hull, mut settings) = (piece_shape(piece), spec.settings());
            let position = terrain.nearest_room(&hull).unwrap_or_else(|| {
                (settings.speed, settings.live_shells) = (0.0, 0);
                hull.centre.clamp(Vec2::ZERO, terrain.size())
            });
            let pose = Pose { position, heading: hull.axis, turret: hull.axis };
            let mut random = Random::new(seed, 2 * tanks.len() as u64);
            // Or every bot would lay its first mine at the same moment.
            let mine_wait =
                if is_bot { ticks(random.between(0.0, settings.mine_interval)) } else { 0 };
            tanks.push(Tank {
                pose,
                previous: pose,
                half: hull.half,
                team,
                health: settings.health,
                reloading: 0,
                stunned: 0,
                mine_wait,
                live_shells: 0,
                live_mines: 0,
                random,
            });
            roster.entrants.push(Entrant {
                item,
                name,
                preset: spec.driver.preset(),
                settings,
                designed: settings,
                turret_step: None,
                cos_pivot: 0.0,
            });
        }
        roster.retune(0..tanks.len(), &Tuned::new());
        (roster, tanks)
    }

    /// Gives these tanks their designed settings with `tuned` on top, and works out what follows.
    pub(super) fn retune(&mut self, tanks: impl IntoIterator<Item = TankId>, tuned: &Tuned) {
        for id in tanks {
            let entrant = &mut self.entrants[id];
            entrant.settings = entrant.designed;
            for (key, value) in tuned.get(&id).into_iter().flatten() {
                TankSettings::setting(key).inspect(|it| (it.set)(&mut entrant.settings, *value));
            }
            let turret_degrees = entrant.settings.turret_speed / TICKS_PER_SECOND as f32;
            entrant.turret_step = (id >= self.players).then(|| direction(turret_degrees));
            entrant.cos_pivot = direction(entrant.settings.pivot_angle).x;
        }
        let most = |of: fn(&TankSettings) -> f32| {
            self.entrants.iter().map(|it| of(&it.settings)).fold(0.0, f32::max)
        };
        (self.hull_reach, self.blast_reach) =
            (most(|it| (it.hull_size() / 2.0).length()), most(|it| it.blast_radius));
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// How many tanks people drive.
    pub fn players(&self) -> usize {
        self.players
    }

    pub fn team_name(&self, team: TeamId) -> &str {
        &self.team_names[team.0 as usize]
    }
}

impl Index<TankId> for Roster {
    type Output = Entrant;

    fn index(&self, id: TankId) -> &Entrant {
        &self.entrants[id]
    }
}

pub fn piece_shape(piece: &Piece) -> Obb {
    Obb::new(piece.at, piece.size(), piece.degrees)
}

/// What to call each of a level's tanks, in their order: "Player 1", "Grey 1", "Grey 2".
pub fn tank_names(level: &ArenaLevel) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::<String, usize>::new();
    level.tanks().map(move |(.., tank)| {
        let label = tank.driver.preset().label();
        let count = counts.entry(label.clone()).or_default();
        *count += 1;
        format!("{label} {count}")
    })
}
