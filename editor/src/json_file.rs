//! The small files that the app keeps for itself.

use std::path::Path;

use bankshot_levels::{LevelError, file};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, LevelError> {
    let parse = |text: String| {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            LevelError::new(format!("it cannot be read: {error}"), "Mend the file, or delete it.")
        })
    };
    file::read_text(path).and_then(parse).map_err(|error| error.in_file(path))
}

/// Atomically, and making its folder if need be.
pub fn write(path: &Path, value: &impl Serialize) -> Result<(), LevelError> {
    let unwritable = |error: std::io::Error| LevelError::unwritable(path, &error);
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unwritable)?;
    file::write_atomically(
        path,
        &serde_json::to_vec_pretty(value).map_err(|it| unwritable(it.into()))?,
    )
}
