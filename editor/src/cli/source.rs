use std::path::{Path, PathBuf};

use bankshot_levels::LevelError;
use bankshot_levels::file::Opened;
use bankshot_levels::pack::{Pack, PackLevel};

use super::output;
use crate::widgets::counted;

/// The level or pack that a subcommand works on.
#[derive(clap::Args)]
pub struct LevelPath {
    /// A level (.toml), a pack (folder or .zip), a bundled pack's name, or another game's file (.tanks, .mission, .campaign, .json)
    pub path: PathBuf,
    /// Which of its levels, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub level: Option<u32>,
}

impl LevelPath {
    /// The whole of it. A level is a pack of one.
    pub fn pack(&self) -> Result<Pack, LevelError> {
        let pack = Pack::open(&self.path)?;
        if self.level.is_some() {
            self.index_in(&pack)?;
        }
        Ok(pack)
    }

    /// The level that was asked for, or else all of them, each with its number.
    pub fn chosen<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = (u32, &'a PackLevel)> {
        (1..)
            .zip(pack.levels.iter().map(|it| &**it))
            .filter(|(number, _)| self.level.is_none_or(|wanted| wanted == *number))
    }

    /// Of the level that was asked for, or else of the first.
    pub fn index_in(&self, pack: &Pack) -> Result<usize, LevelError> {
        let (number, count) = (self.level.unwrap_or(1) as usize, pack.levels.len());
        let problem =
            format!("there is no level {number}, since it holds {}", counted(count, "level"));
        let error = LevelError::new(problem, "`bankshot info` lists them.").in_file(&self.path);
        if number > count { Err(error) } else { Ok(number - 1) }
    }

    /// One level, after remarking on whatever an import changed.
    pub fn open(&self) -> Result<Opened, LevelError> {
        let pack = self.pack()?;
        let opened = pack.levels[self.index_in(&pack)?].opened.detached();
        opened
            .level
            .import_notes()
            .iter()
            .filter(|_| opened.source.is_none())
            .for_each(|note| output::remark("note", note));
        Ok(opened)
    }

    /// Refuses an output that is the input itself or one of its files, under whatever name.
    pub fn protect_from(&self, output: &Path) -> Result<(), LevelError> {
        let folder =
            if self.path.is_dir() { self.path.clone() } else { self.path.with_file_name(".") };
        let pack = output
            .exists()
            .then(|| Pack::open(&self.path).ok())
            .flatten()
            .filter(|it| !it.is_lone());
        let listed = pack.iter().flat_map(|it| {
            it.levels.iter().map(|level| level.file()).chain([bankshot_levels::pack::MANIFEST])
        });
        let is_unpacked = self.path.is_dir()
            || bankshot_levels::file::has_extension(&self.path, bankshot_levels::file::EXTENSION);
        let files = listed
            .filter(|_| is_unpacked)
            .filter_map(|name| bankshot_levels::pack::find(&folder, name));
        if files
            .chain([self.path.clone()])
            .any(|it| same_file::is_same_file(it, output).unwrap_or(false))
        {
            let error = LevelError::new(
                "this is the level that is being read",
                "Give another name to write to.",
            );
            return Err(error.in_file(output));
        }
        Ok(())
    }
}
