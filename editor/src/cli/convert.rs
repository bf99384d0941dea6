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
    // A pack that is read from a folder, or the folder of a level, takes no other pack or level over its own.
    let folder = if source.path.is_dir() { &source.path } else { &source.path.with_file_name(".") };
    let files = pack
        .levels
        .iter()
        .filter(|_| pack::is_pack(&source.path))
        .filter_map(|it| pack::find(folder, it.file()));
    let is_loose = source.path.is_dir() || file::has_extension(&source.path, file::EXTENSION);
    if is_loose
        && files
            .chain([folder.clone()])
            .any(|it| same_file::is_same_file(it, dest).unwrap_or(false))
    {
        return Err(LevelError::new(
            "this is part of what is being read",
            "Give another name to write to.",
        )
        .in_file(dest)
        .into());
    }
    if source.level.is_some() {
        pack.levels = vec![pack.levels[source.index_in(&pack)?].clone()];
    }
    let mut notes = std::collections::BTreeMap::<_, usize>::new();
    for opened in pack.levels.iter().map(|it| &it.opened).filter(|it| it.source.is_none()) {
        opened.level.import_notes().iter().for_each(|note| *notes.entry(note).or_default() += 1);
    }
    for (note, levels) in notes {
        if pack.levels.len() == 1 {
            output::remark("note", note)
        } else {
            output::remark(
                "note",
                format_args!("in {}: {note}", crate::widgets::counted(levels, "level")),
            )
        }
    }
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
    backups.iter().for_each(|it| output::remark_on_backup(it));
    Ok(())
}
