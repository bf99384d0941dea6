//! What the app remembers from one start to the next.

use std::path::{Path, PathBuf};

use bankshot_levels::LevelError;
use serde::{Deserialize, Serialize};

use crate::json_file;
use crate::play::options::Options;
use crate::workbench::layout::Layout;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub layout: Layout,
    pub options: Options,
    pub light_theme: bool,
    pub network: crate::lan::Network,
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
        if path.exists() { json_file::read(path) } else { Ok(Self::default()) }
    }
}
