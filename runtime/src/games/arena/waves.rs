//! Endless waves of bots, which rise in number and in kind stage by stage.

use bankshot_levels::arena::{BoxKind, Preset};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Arena, Tank};
use crate::geometry::{Obb, direction};
use crate::random::Random;
use crate::{Outcome, Ticks};

/// The most waves in a stage, and the most bots in a wave.
pub const MOST: u32 = 5;
/// Each preset, and the first stage in which it appears.
const UNLOCKS: [(&str, u32); 9] = [
    ("brown", 0),
    ("grey", 3),
    ("yellow", 4),
    ("teal", 6),
    ("pink", 7),
    ("white", 8),
    ("purple", 9),
    ("green", 10),
    ("black", 11),
];
/// After this stage there are at least three waves, of at least three bots.
const GENTLE_STAGES: u32 = 5;
/// A bot appears at least this far from every player, if its areas have such a place.
const FAIR_DISTANCE: f32 = 12.3;
const BREATHER: Ticks = 90;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Waves {
    /// Counted from 0.
    pub stage: u32,
    /// The waves of this stage that have begun, and how many it has.
    pub wave: u32,
    pub waves: u32,
    /// Bots of this wave that are still to appear.
    to_come: u32,
    wait: Ticks,
    random: Random,
}

impl Waves {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            stage: 0,
            wave: 0,
            waves: 1,
            to_come: 0,
            wait: BREATHER,
            random: Random::new(seed, u64::MAX),
        }
    }

    fn draw_count(&mut self, scale: u32) -> u32 {
        let least = if self.stage > GENTLE_STAGES { 3 } else { 1 };
        (1 + self.random.between(0.0, scale as f32) as u32).clamp(least, MOST)
    }

    fn begin_wave(&mut self) {
        if self.wave == self.waves {
            self.stage += 1;
            (self.wave, self.waves) = (0, self.draw_count(self.stage));
        }
        self.to_come = self.draw_count(self.stage + self.wave);
        self.wave += 1;
    }
}

impl Arena {
    pub(super) fn send_waves(&mut self) {
        let (slots, state) = (self.roster.wave_slots(), &mut self.state);
        let (tanks, waves) = (&state.world.tanks, &mut state.waves);
        if state.outcome != Outcome::Running {
            return;
        }
        if waves.to_come == 0 && tanks[slots.clone()].iter().any(Tank::is_alive) {
            return waves.wait = BREATHER;
        }
        waves.wait = waves.wait.saturating_sub(1);
        if waves.wait > 0 {
            return;
        }
        if waves.to_come == 0 {
            waves.begin_wave();
        }
        // Its own slot for each bot of a wave, so that wrecks stay until the next.
        let slot = slots.start + waves.to_come as usize - 1;
        (waves.to_come, waves.wait) =
            (waves.to_come - 1, 41_u32.saturating_sub(waves.stage).max(20));
        let stage = waves.stage;
        let unlocked = UNLOCKS.iter().filter(|(_, first)| *first <= stage);
        let Some(preset) = waves.random.pick(unlocked).and_then(|(name, _)| Preset::named(name))
        else {
            return;
        };
        let (half, players) = (preset.settings.hull_size() / 2.0, &tanks[..self.roster.players()]);
        let mut best: Option<(f32, Obb)> = None;
        for _ in 0..24 {
            let Some(area) = waves.random.pick(self.mission.zones_of(BoxKind::SpawnArea)) else {
                return;
            };
            let local = Vec2::new(waves.random.between(-1.0, 1.0), waves.random.between(-1.0, 1.0));
            let axis = direction(90.0 * waves.random.pick(0..4_u8).map_or(0.0, f32::from));
            let hull = Obb { centre: area.shape.point(local * area.shape.half), axis, half };
            let living = players.iter().filter(|tank| tank.is_alive());
            let distance = living
                .map(|tank| tank.position().distance(hull.centre))
                .fold(FAIR_DISTANCE, f32::min);
            let merit = if self.terrain.has_room_for(&hull) { distance } else { -1.0 };
            best = best.filter(|(most, _)| *most >= merit).or(Some((merit, hull)));
        }
        if let Some((_, hull)) = best {
            state.cast.insert(slot, preset.name.to_owned());
            self.roster.retune([slot], &state.tuned, &state.cast);
            self.bring_in(slot, hull);
        }
    }
}
