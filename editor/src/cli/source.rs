use std::path::{Path, PathBuf};

use bankshot_levels::LevelError;
use bankshot_levels::file::{self, Opened};

use super::output;

/// The level that a subcommand works on.
#[derive(clap::Args)]
pub struct LevelPath {
    /// A level: a .toml file, or a .tanks file from Tanks: The Crusades
    pub path: PathBuf,
    /// Which of its levels, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    level: u32,
}

impl LevelPath {
    /// Opens it, and remarks on whatever an import changed.
    pub fn open(&self) -> Result<Opened, LevelError> {
        let opened = file::open(&self.path)?;
        self.check_number()?;
        opened.notes.iter().for_each(|note| output::remark("note", note));
        Ok(opened)
    }

    pub fn check_number(&self) -> Result<(), LevelError> {
        let problem = format!("there is no level {}, since the file holds one", self.level);
        let error = LevelError::new(problem, "Leave out `--level`.").in_file(&self.path);
        if self.level > 1 { Err(error) } else { Ok(()) }
    }

    /// Refuses an output file that is the level itself, under whatever name.
    pub fn protect_from(&self, output: &Path) -> Result<(), LevelError> {
        if same_file::is_same_file(&self.path, output).unwrap_or(false) {
            let error = LevelError::new(
                "this is the level that is being read",
                "Give another name to write to.",
            );
            return Err(error.in_file(output));
        }
        Ok(())
    }
}
