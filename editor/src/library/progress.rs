//! What a player has achieved in a pack: a file for each, which only ever gains.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bankshot_levels::pack::PackLevel;
use bankshot_levels::{LevelError, file};
use bankshot_runtime::Ticks;
use serde::{Deserialize, Serialize};

use crate::json_file;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By file name, so that a level stays cleared when an update changes it.
    cleared: BTreeSet<String>,
    /// By content, so that a record never stands for a level that it was not set on.
    best_ticks: BTreeMap<String, Ticks>,
    best_scores: BTreeMap<String, u32>,
    /// Of a whole campaign.
    pub best_score: u32,
    /// Its file could not be read, so this is a fresh start.
    #[serde(skip)]
    pub is_damaged: bool,
    /// What a newer release stored, which must survive a save by this one.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug)]
pub struct LevelKey {
    file: String,
    content: String,
}

impl LevelKey {
    pub fn of(level: &PackLevel) -> Self {
        Self { file: level.file().to_lowercase(), content: format!("{:016x}", level.fingerprint()) }
    }
}

fn path(data: &Path, pack_id: &str) -> PathBuf {
    data.join("progress").join(pack_id).with_added_extension("json")
}

impl Progress {
    pub fn is_cleared(&self, level: &LevelKey) -> bool {
        self.cleared.contains(&level.file) || self.best_ticks(level).is_some()
    }

    pub fn best_ticks(&self, level: &LevelKey) -> Option<Ticks> {
        self.best_ticks.get(&level.content).copied()
    }

    pub fn best_level_score(&self, level: &LevelKey) -> Option<u32> {
        self.best_scores.get(&level.content).copied().filter(|score| *score > 0)
    }

    /// `ticks` is how long a win took.
    pub fn add(&mut self, level: &LevelKey, ticks: Option<Ticks>, level_score: u32, score: u32) {
        if let Some(ticks) = ticks {
            self.cleared.insert(level.file.clone());
            let best = self.best_ticks.entry(level.content.clone()).or_insert(ticks);
            *best = ticks.min(*best);
        }
        let best = self.best_scores.entry(level.content.clone()).or_default();
        (*best, self.best_score) = (level_score.max(*best), score.max(self.best_score));
    }

    pub fn load(data: &Path, pack_id: &str) -> Self {
        let path = path(data, pack_id);
        json_file::read(&path)
            .unwrap_or_else(|_| Self { is_damaged: path.exists(), ..Self::default() })
    }

    /// Reads, changes and writes under a lock, so that two running copies both count. A file that
    /// cannot be read is first copied aside.
    pub fn update(
        data: &Path,
        pack_id: &str,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, LevelError> {
        let path = path(data, pack_id);
        let unwritable = |error: std::io::Error| LevelError::unwritable(&path, &error);
        std::fs::create_dir_all(data.join("progress")).map_err(unwritable)?;
        let lock = std::fs::File::create(data.join("progress.lock")).map_err(unwritable)?;
        lock.lock().map_err(unwritable)?;
        let mut progress = json_file::read(&path)
            .or_else(|_| file::back_up(&path, &[]).map(|_| Self::default()))?;
        change(&mut progress);
        json_file::write(&path, &progress)?;
        Ok(progress)
    }
}
