//! Levels on disk: opening any supported format, and saving ours atomically.

use std::fs::File;
use std::io::{self, Read, Write as _};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::import;
use crate::text::{self, Source};
use crate::{AnyLevel, Content, Level, LevelError, Shared, limits};

/// The extension of our own level files.
pub const EXTENSION: &str = "toml";
/// Every extension that [`open`] reads.
pub const OPENABLE: &[&str] = &{
    let [a, b, c, d] = import::READERS;
    [EXTENSION, a.0, b.0, c.0, d.0]
};

/// A level, and where it came from.
#[derive(Clone, Debug)]
pub struct Opened {
    pub level: AnyLevel,
    /// `None` for another game's file, which is never written to.
    pub source: Option<Source>,
}

impl Opened {
    /// A level that has no file.
    pub fn of(level: AnyLevel) -> Self {
        Self { level, source: None }
    }

    /// With its own copy of whatever it uses of its pack.
    pub fn detached(&self) -> Self {
        let mut copy = self.clone();
        crate::with_game!(&mut copy.level, level => level.content = level.content.detached());
        copy
    }

    /// Reads a level in our own format.
    pub fn from_text(text: &str) -> Result<Self, LevelError> {
        Self::in_pack(text, &Shared::default())
    }

    pub(crate) fn in_pack(text: &str, shared: &Shared) -> Result<Self, LevelError> {
        check_size(text.len())?;
        let (level, source) = text::read_in_pack(text, shared)?;
        Ok(Self { level, source: Some(source) })
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn open(path: &Path) -> Result<Opened, LevelError> {
    let opened = match import::open(path).transpose()? {
        Some(pack) if pack.is_lone() => Ok(pack.levels[0].opened.clone()),
        Some(_) => Err(LevelError::new(
            "this is a list of levels, and not one level",
            "Open it as a pack.",
        )),
        None => read_text(path)
            .and_then(|text| Opened::in_pack(&text, &crate::pack::shared_beside(path)?)),
    };
    opened.map_err(|error| error.in_file(path))
}

/// The text of a file that is within the size limit.
pub fn read_text(path: &Path) -> Result<String, LevelError> {
    text_of(File::open(path))
}

pub(crate) fn text_of(file: io::Result<impl Read>) -> Result<String, LevelError> {
    utf8(&bytes_of(file)?).map(str::to_owned)
}

pub(crate) fn bytes_of(file: io::Result<impl Read>) -> Result<Vec<u8>, LevelError> {
    let mut bytes = Vec::new();
    file.and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            LevelError::new(format!("cannot read it: {error}"), "Give the path of a level file.")
        },
    )?;
    check_size(bytes.len())?;
    Ok(bytes)
}

pub(crate) fn utf8(bytes: &[u8]) -> Result<&str, LevelError> {
    str::from_utf8(bytes).map_err(|error| {
        LevelError::new(
            "this is not UTF-8 text",
            "If it is a level, save it with the UTF-8 encoding.",
        )
        .at(bytes, error.valid_up_to())
    })
}

fn check_size(bytes: usize) -> Result<(), LevelError> {
    if bytes as u64 <= limits::FILE_BYTES {
        return Ok(());
    }
    let problem = format!("the file is over the limit of {} MiB", limits::FILE_BYTES >> 20);
    Err(LevelError::new(problem, "Make the level smaller."))
}

/// Saves a level and returns the text that was written. A level that would not open again is
/// refused, and whatever fails, `path` holds its old content or the whole new one.
pub fn save<C: Content>(
    path: &Path,
    level: &Level<C>,
    source: Option<&Source>,
) -> Result<String, LevelError> {
    if crate::pack::is_manifest(path) {
        return Err(LevelError::new(
            "this name is kept for a pack's manifest",
            "Give the level another.",
        )
        .in_file(path));
    }
    // Away from its pack, a level needs its own copy of the pack's presets.
    let shared = crate::pack::shared_beside(path).map_err(|error| error.in_file(path))?;
    let content = if shared == level.content.shared() {
        level.content.clone()
    } else {
        level.content.detached()
    };
    let checked = text::write(&Level { content, ..level.clone() }, source).and_then(|text| {
        crate::pack::read_back(&C::into_any(level.clone()), &text, &shared).map(|_| text)
    });
    let text = checked.map_err(|error| error.in_file(path))?;
    write_atomically(path, text.as_bytes())?;
    Ok(text)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), LevelError> {
    let write = || {
        // The final rename would replace a link rather than its target, and a read-only file too.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.metadata().is_ok_and(|it| it.permissions().readonly() || !it.is_file()) {
            return Err(io::Error::other("it is read-only, or not an ordinary file"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| LevelError::unwritable(path, &error))
}

/// Copies a file aside under a free `.bak` name, unless it is missing or already holds `new`.
pub fn back_up(path: &Path, new: &[u8]) -> Result<Option<PathBuf>, LevelError> {
    let old = path.is_file().then(|| std::fs::read(path)).transpose();
    let old = old.map_err(|error| LevelError::unwritable(path, &error))?.filter(|old| old != new);
    let extensions =
        std::iter::once("bak".to_owned()).chain((2..).map(|number| format!("bak{number}")));
    let backup = extensions.map(|it| path.with_added_extension(it)).find(|name| !name.exists());
    old.zip(backup)
        .map(|(old, backup)| write_atomically(&backup, &old).map(|()| backup))
        .transpose()
}

/// A name may come from a stranger, so only its letters and digits reach a path.
pub fn stem_for(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(48).collect();
    let words: Vec<_> =
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-") }
}
