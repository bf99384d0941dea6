use std::path::PathBuf;

use bankshot_levels::{LevelError, file, pack, text, with_game};

use super::source::LevelPath;
use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// A level (.toml), a pack (.zip) or a pack's folder. A different file that is in the way is kept as .bak
    dest: PathBuf,
}

pub fn run(Arguments { source, dest }: &Arguments) -> Result<(), Failure> {
    source.protect_from(dest)?;
    let mut pack = source.pack()?;
    if source.level.is_some() {
        pack.levels = vec![pack.levels[source.index_in(&pack)?].clone()];
    }
    pack.levels
        .iter()
        .flat_map(|level| &level.opened.notes)
        .for_each(|note| output::remark("note", note));
    let refusal = |problem, remedy| Err(LevelError::new(problem, remedy).in_file(dest).into());
    let backups: Vec<_> = if file::has_extension(dest, file::EXTENSION) {
        let [level] = &pack.levels[..] else {
            return refusal(
                "a level file holds one level",
                "Pick one with `--level`, or give a folder or a `.zip`.",
            );
        };
        let opened = level.opened.detached();
        with_game!(&opened.level, level => {
            let backup = file::back_up(dest, text::write(level, opened.source.as_ref())?.as_bytes())?;
            file::save(dest, level, opened.source.as_ref())?;
            backup.into_iter().collect()
        })
    } else if file::has_extension(dest, pack::EXTENSION) {
        let zip = pack.zipped(dest)?;
        let backup = file::back_up(dest, &zip)?;
        file::write_atomically(dest, &zip)?;
        backup.into_iter().collect()
    } else if dest.is_file() || file::OPENABLE.iter().any(|it| file::has_extension(dest, it)) {
        return refusal(
            "this is not the name of a level or a pack",
            "End the name with `.toml` or `.zip`, or name a folder.",
        );
    } else {
        pack.save_folder(dest, None)?
    };
    backups.iter().for_each(|it| {
        output::remark("note", format_args!("the old file is kept as {}", it.display()))
    });
    Ok(())
}
