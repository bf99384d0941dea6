use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng as _, SeedableRng as _};
use serde::{Deserialize, Serialize};

/// A seeded stream of numbers. Everything that draws has its own, so that one bot's draws never
/// shift another's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(
            &stream.to_le_bytes(),
            seed,
        )))
    }

    /// From `min` up to `max`.
    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        // The 24 bits that an f32 holds exactly.
        let unit = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        min + (max - min) * unit
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count();
        choices.nth((self.between(0.0, count as f32) as usize).min(count.saturating_sub(1)))
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    /// `direction`, turned by up to `degrees` either way.
    pub fn turned(&mut self, direction: Vec2, degrees: f32) -> Vec2 {
        crate::geometry::direction(self.between(-degrees, degrees)).rotate(direction)
    }
}
