//! The changes that any game with tanks and settings needs, and a digest for any game.

use std::collections::BTreeMap;

use bankshot_levels::settings::Settings;
use serde::{Deserialize, Serialize};

/// Something that a tuner does to a match between two ticks. `tank` is a lane. Replays store these by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tweak {
    Set { tank: usize, key: String, value: f32 },
    Move { tank: usize, to: [f32; 2] },
}

impl Tweak {
    pub fn tank(&self) -> usize {
        let (Self::Set { tank, .. } | Self::Move { tank, .. }) = self;
        *tank
    }

    /// Whether both set the same thing.
    pub fn supersedes(&self, other: &Self) -> bool {
        self.tank() == other.tank()
            && match (self, other) {
                (Self::Set { key, .. }, Self::Set { key: other, .. }) => key == other,
                _ => !self.is_setting() && !other.is_setting(),
            }
    }

    /// Whether it changes a setting, which a level could hold instead.
    pub fn is_setting(&self) -> bool {
        matches!(self, Self::Set { .. })
    }
}

/// The settings that were changed in mid-match, by whose they are and by key.
pub type Tuned = BTreeMap<usize, BTreeMap<String, f32>>;

/// `designed`, with one entry of a [`Tuned`] on top.
pub fn tuned<S: Settings>(mut designed: S, changes: Option<&BTreeMap<String, f32>>) -> S {
    for (key, value) in changes.into_iter().flatten() {
        S::setting(key).inspect(|setting| (setting.set)(&mut designed, *value));
    }
    designed
}

/// Stored replays hold these, so a change to it makes every one of them fail to verify.
#[derive(Default)]
pub struct Digest(u64);

impl Digest {
    pub fn add(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.0 = (self.0.rotate_left(23) ^ u64::from(number.to_bits()))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    pub fn finish(self) -> u32 {
        (self.0 >> 32) as u32
    }
}
