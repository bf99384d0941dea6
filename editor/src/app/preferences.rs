//! What the app remembers from one start to the next.

use std::path::{Path, PathBuf};

use bankshot_levels::{LevelError, file};
use serde::{Deserialize, Serialize};

use crate::play::options::Options;
use crate::workbench::layout::Layout;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub layout: Layout,
    pub options: Options,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// What a newer release stored, which must survive a save by this one.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

pub fn usual_path() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "bankshot")?.config_dir().join("settings.json"))
}

impl Preferences {
    /// The defaults if there is no such file yet.
    pub fn load(path: &Path) -> Result<Self, LevelError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = file::read_text(path).map_err(|error| error.in_file(path))?;
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            LevelError::new(
                format!("these settings cannot be read: {error}"),
                "Mend the file, or delete it.",
            )
            .in_file(path)
        })
    }

    pub fn save(&self, path: &Path) -> Result<(), LevelError> {
        let unwritable = |error: std::io::Error| LevelError::unwritable(path, &error);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unwritable)?;
        file::write_atomically(
            path,
            &serde_json::to_vec_pretty(self).map_err(|it| unwritable(it.into()))?,
        )
    }
}
