use std::path::{Path, PathBuf};

use bankshot_levels::{LevelError, file, text, with_game};

use super::source::LevelPath;
use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// The .toml file to write. A different file of that name is kept as DEST.bak
    dest: PathBuf,
}

pub fn run(Arguments { source, dest }: &Arguments) -> Result<(), Failure> {
    if !file::has_extension(dest, file::EXTENSION) {
        let error =
            LevelError::new("this is not the name of a level file", "End the name with `.toml`.");
        return Err(error.in_file(dest).into());
    }
    source.protect_from(dest)?;
    let opened = source.open()?;
    with_game!(&opened.level, level => {
        keep_backup(dest, &text::write(level, opened.source.as_ref())?)?;
        file::save(dest, level, opened.source.as_ref())?;
    });
    Ok(())
}

/// The file at `dest` may be an earlier conversion that someone has edited since.
fn keep_backup(dest: &Path, new_text: &str) -> Result<(), LevelError> {
    let Some(old) = dest.is_file().then(|| std::fs::read(dest).ok()).flatten() else {
        return Ok(());
    };
    let numbered = (2..).map(|number| format!("bak{number}"));
    let mut names =
        std::iter::once("bak".to_owned()).chain(numbered).map(|it| dest.with_added_extension(it));
    if let Some(backup) = names.find(|name| !name.exists()).filter(|_| old != new_text.as_bytes()) {
        file::write_atomically(&backup, &old)?;
        output::remark(
            "note",
            format_args!("the old {} is kept as {}", dest.display(), backup.display()),
        );
    }
    Ok(())
}
