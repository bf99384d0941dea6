//! Who takes part in a match.

use std::collections::BTreeMap;
use std::ops::{Index, Range};
use std::sync::Arc;

use bankshot_levels::ItemId;
use bankshot_levels::arena::{
    ArenaLevel, Driver, Piece, Preset, Rules, TankSettings, TankSpec, Team, Tile, presets,
};

use bankshot_levels::settings::Settings as _;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Pose, Tank, TankId, Terrain, waves};
use crate::geometry::{Obb, direction, turn_towards};
use crate::random::Random;
use crate::replay::Tuned;
use crate::{MatchOptions, TICKS_PER_SECOND, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TeamId(pub u32);

/// The tiles that a match looks at, in all, for room for tanks that are deep in walls.
const FAR_SEARCHED_TILES: u32 = 2_000_000;

/// The most spawned tanks that a match can have at once.
const MOST_SPAWNED: u32 = 200;

/// The preset that each tank of a wave or a brood has at present.
pub type Cast = BTreeMap<TankId, String>;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The piece of the level that it came from, if it has one of its own.
    pub item: ItemId,
    /// Such as "Grey 2".
    pub name: String,
    /// The name of its preset, as files spell it.
    pub preset: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub settings: TankSettings,
    /// Its settings before any change in mid-match.
    pub designed: TankSettings,
    /// The stops of its patrol.
    pub route: Vec<Vec2>,
    /// The presets that it spawns.
    pub(super) brood: Vec<String>,
    /// What it waits for before it arrives, or 0.
    pub(super) signal: u32,
    /// The most that the turret turns in a tick. `None` for a person's, which has no limit.
    turret_step: Option<Vec2>,
    /// The cosine of the pivot angle.
    pub(super) cos_pivot: f32,
}

/// The players' tanks, then the level's bots, then slots for the waves' and for spawned ones.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    entrants: Vec<Entrant>,
    players: usize,
    wave_slots: Range<TankId>,
    reinforcements: Vec<TankId>,
    /// The tanks that have a shield.
    pub(super) shielders: Vec<TankId>,
    pub(super) spawners: Vec<TankId>,
    pub(super) last_standers: Vec<TankId>,
    /// Every preset that can be spawned, by name.
    breeds: Arc<BTreeMap<String, TankSpec>>,
    /// Of the terrain's own blasts.
    least_blast: f32,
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

/// Those who take part, each with its piece and name. Players without a spawn of their own share the last.
fn line_up(level: &ArenaLevel, options: MatchOptions) -> Vec<(ItemId, Piece, String)> {
    let players = options.seats();
    let placed = level
        .tanks()
        .zip(tank_names(level))
        .map(|((item, piece, _), name)| (item, piece.clone(), name));
    let (mut seats, bots): (Vec<_>, Vec<_>) = placed
        .partition(|(_, piece, _)| piece.as_tank().is_some_and(|it| it.driver == Driver::Player));
    if level.rules.applied_to(Rules::DEFAULT).random_spawn {
        let first = Random::new(options.seed, u64::MAX - 1).pick(0..seats.len());
        seats.rotate_left(first.unwrap_or_default());
        (1..).zip(&mut seats).for_each(|(seat, (.., name))| *name = format!("Player {seat}"));
    }
    seats.truncate(players);
    while let Some((_, last, _)) = seats.last().filter(|_| seats.len() < players) {
        let beside =
            Piece { at: piece_shape(last).point(Vec2::Y * (last.size().y + 0.5)), ..last.clone() };
        seats.push((
            ItemId::unplaced(seats.len() as u16),
            beside,
            format!("Player {}", seats.len() + 1),
        ));
    }
    seats.into_iter().chain(bots).collect()
}

/// Places for tanks that a match adds by itself. `first` numbers their items.
fn slots(count: u32, first: u16, name: &str) -> impl Iterator<Item = (ItemId, Piece, String)> {
    let piece = Piece::tank(Driver::Bot(&presets::NATIVE[0]), Vec2::splat(0.5), 0.0);
    (1..=count as u16)
        .map(move |slot| (ItemId::unplaced(first + slot), piece.clone(), format!("{name} {slot}")))
}

impl Roster {
    /// A tank that is placed in an obstacle starts at the nearest free spot, and where there is none
    /// it can neither drive nor fire.
    pub(super) fn muster(
        level: &ArenaLevel,
        terrain: &Terrain,
        options: MatchOptions,
        has_waves: bool,
    ) -> (Self, Vec<Tank>) {
        let mut line_up = line_up(level, options);
        let spawners =
            || level.tanks().map(|(.., tank)| tank).filter(|it| it.settings().spawn_limit > 0);
        let breeds = level.descendants(spawners());
        // Tanks whose young spawn too could use any number.
        let generations =
            if breeds.values().any(|it| it.settings().spawn_limit > 0) { 8 } else { 1 };
        let spawned = (generations * spawners().map(|it| it.settings().spawn_limit).sum::<u32>())
            .min(MOST_SPAWNED);
        let first_slot = line_up.len();
        line_up.extend(slots(u32::from(has_waves) * waves::MOST, 100, "Wave bot"));
        let (wave_slots, least_blast) =
            (first_slot..line_up.len(), f32::from(terrain.has_explosives()) * Tile::BLAST_RADIUS);
        line_up.extend(slots(spawned, 200, "Spawned"));
        let mut roster = Self { wave_slots, breeds: breeds.into(), least_blast, ..Self::default() };
        let (mut tanks, mut teams) = (Vec::new(), BTreeMap::new());
        let mut far_searches = 0..FAR_SEARCHED_TILES / terrain.size().element_product() as u32;
        for (id, (item, piece, name)) in line_up.into_iter().enumerate() {
            let Some(spec) = piece.as_tank() else { continue };
            let (is_bot, hull, mut settings) =
                (spec.driver != Driver::Player, piece_shape(&piece), spec.settings());
            let position = terrain
                .nearest_room(&hull)
                .or_else(|| far_searches.next().and_then(|_| terrain.any_room(&hull)))
                .unwrap_or_else(|| {
                    (settings.speed, settings.live_shells) = (0.0, 0);
                    hull.centre.clamp(Vec2::ZERO, terrain.size())
                });
            let pose = Pose { position, heading: hull.axis, turret: hull.axis };
            let mut random = Random::new(options.seed, 2 * id as u64);
            // Or every bot would lay its first mine at the same moment.
            let mine_wait =
                if is_bot { ticks(random.between(0.0, settings.mine_interval)) } else { 0 };
            let is_reinforcement = is_bot && (piece.signal > 0 || settings.arrives_after > 0.0);
            let is_here = !is_reinforcement && id < first_slot;
            tanks.push(Tank {
                pose,
                previous: pose,
                half: hull.half,
                team: roster.team_of(spec, &name, &mut teams),
                health: if is_here { settings.health } else { 0.0 },
                condition: Default::default(),
                arrived: is_here.then_some(0),
                due: (is_reinforcement && piece.signal == 0).then(|| ticks(settings.arrives_after)),
                reloading: 0,
                stunned: 0,
                mine_wait,
                live_shells: 0,
                live_mines: 0,
                random,
            });
            roster.players += usize::from(!is_bot);
            roster.reinforcements.extend(is_reinforcement.then_some(id));
            let colour = if is_bot || spec.own.is_some() {
                spec.colour()
            } else {
                presets::SEAT_COLOURS[id]
            };
            let (preset, signal) = (spec.preset_name().to_owned(), piece.signal);
            roster.entrants.push(Entrant {
                item,
                name,
                preset,
                colour,
                settings,
                designed: settings,
                route: spec.route.clone(),
                brood: brood_of(spec),
                signal,
                turret_step: None,
                cos_pivot: 0.0,
            });
        }
        roster.retune(0..tanks.len(), &Tuned::new(), &Cast::new());
        (roster, tanks)
    }

    /// A tank with no team gets one of its own, under its own name.
    fn team_of(
        &mut self,
        spec: &TankSpec,
        name: &str,
        known: &mut BTreeMap<Team, TeamId>,
    ) -> TeamId {
        let mut found = |name: &str| {
            self.team_names.push(name.to_owned());
            TeamId(self.team_names.len() as u32 - 1)
        };
        if spec.team.is_none() {
            found(name)
        } else {
            *known.entry(spec.team.clone()).or_insert_with(|| found(spec.team.name()))
        }
    }

    /// Gives these tanks their designed settings with `tuned` on top, and works out what follows.
    pub(super) fn retune(
        &mut self,
        tanks: impl IntoIterator<Item = TankId>,
        tuned: &Tuned,
        cast: &Cast,
    ) {
        for id in tanks {
            let entrant = &mut self.entrants[id];
            if self.wave_slots.contains(&id) {
                let preset = cast
                    .get(&id)
                    .and_then(|name| Preset::named(name))
                    .unwrap_or(&presets::NATIVE[0]);
                (entrant.preset, entrant.colour, entrant.designed) =
                    (preset.name.to_owned(), preset.colour, preset.settings);
            } else if id >= self.wave_slots.end {
                let plain = Piece::tank(Driver::Bot(&presets::NATIVE[0]), Vec2::ZERO, 0.0);
                if let Some(breed) =
                    cast.get(&id).and_then(|name| self.breeds.get(name)).or(plain.as_tank())
                {
                    (entrant.preset, entrant.colour, entrant.designed, entrant.brood) = (
                        breed.preset_name().to_owned(),
                        breed.colour(),
                        breed.settings(),
                        brood_of(breed),
                    );
                }
            }
            entrant.settings = crate::replay::tuned(entrant.designed, tuned.get(&id));
            let turret_degrees = entrant.settings.turret_speed / TICKS_PER_SECOND as f32;
            entrant.turret_step = (id >= self.players).then(|| direction(turret_degrees));
            entrant.cos_pivot = direction(entrant.settings.pivot_angle).x;
        }
        let most = |of: fn(&TankSettings) -> f32| {
            self.entrants.iter().map(|it| of(&it.settings)).fold(0.0, f32::max)
        };
        (self.hull_reach, self.blast_reach) = (
            most(|it| (it.hull_size() / 2.0).length()),
            most(|it| it.blast_radius.max(it.burst_radius)).max(self.least_blast),
        );
        let those = |has: fn(&TankSettings) -> bool| {
            (0..self.entrants.len()).filter(|&id| has(&self.entrants[id].settings)).collect()
        };
        (self.shielders, self.spawners, self.last_standers) = (
            those(|it| it.shield_radius > 0.0),
            those(|it| it.spawn_limit > 0),
            those(|it| it.last_stand > 0.0),
        );
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// How many tanks people drive.
    pub fn players(&self) -> usize {
        self.players
    }

    pub(super) fn wave_slots(&self) -> Range<TankId> {
        self.wave_slots.clone()
    }

    pub(super) fn brood_slots(&self) -> Range<TankId> {
        self.wave_slots.end..self.entrants.len()
    }

    pub(super) fn breed(&self, name: &str) -> Option<&TankSpec> {
        self.breeds.get(name)
    }

    pub(super) fn reinforcements(&self) -> &[TankId] {
        &self.reinforcements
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

fn brood_of(tank: &TankSpec) -> Vec<String> {
    if tank.settings().spawn_limit == 0 {
        Vec::new()
    } else {
        tank.brood().into_iter().map(str::to_owned).collect()
    }
}

pub fn piece_shape(piece: &Piece) -> Obb {
    Obb::new(piece.at, piece.size(), piece.degrees)
}

/// What to call each of a level's tanks, in their order: "Player 1", "Grey 1", "Grey 2".
pub fn tank_names(level: &ArenaLevel) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::<String, usize>::new();
    level.tanks().map(move |(.., tank)| {
        let label = if tank.driver == Driver::Player {
            "Player".to_owned()
        } else {
            presets::label(tank.preset_name())
        };
        let count = counts.entry(label.clone()).or_default();
        *count += 1;
        format!("{label} {count}")
    })
}
