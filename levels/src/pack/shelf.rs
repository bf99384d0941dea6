//! A pack's files, wherever they are kept. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization as _;
use zip::ZipArchive;

use super::MANIFEST;
use super::manifest::is_manifest;
use crate::{LevelError, file, limits};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packs");

pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    BUNDLED.dirs().filter_map(|dir| dir.path().to_str())
}

/// How names are compared: packs travel between systems that differ in case and in accents' encoding.
pub(super) fn key(name: &str) -> String {
    name.replace('\\', "/").nfc().collect::<String>().to_lowercase()
}

pub(super) struct Shelf {
    /// For messages.
    root: PathBuf,
    store: Store,
    /// What may still be read.
    budget: u64,
}

enum Store {
    Bundled(&'static Dir<'static>),
    /// With every link resolved.
    Folder(PathBuf),
    /// And the entries under the manifest's folder, by [`key`].
    Zip(ZipArchive<BufReader<File>>, BTreeMap<String, usize>),
}

fn unreadable(cause: impl std::fmt::Display) -> LevelError {
    LevelError::new(
        format!("cannot read it: {cause}"),
        "Give the path of a whole pack: a folder or a zip.",
    )
}

impl Shelf {
    fn new(root: &Path, store: Store) -> Self {
        Self { root: root.to_owned(), store, budget: limits::PACK_BYTES }
    }

    pub fn named(name: &str) -> Option<Self> {
        let dir = BUNDLED.dirs().find(|dir| dir.path().as_os_str().eq_ignore_ascii_case(name))?;
        Some(Self::new(dir.path(), Store::Bundled(dir)))
    }

    /// A pack of that name on disk comes first.
    pub fn bundled(path: &Path) -> Option<Self> {
        Self::named(path.to_str()?).filter(|_| !path.is_file() && !path.join(MANIFEST).exists())
    }

    pub fn open(path: &Path) -> Result<Self, LevelError> {
        if let Some(bundled) = Self::bundled(path) {
            return Ok(bundled);
        }
        if path.is_dir() || is_manifest(path) {
            let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
            return Ok(Self::new(
                folder,
                Store::Folder(Path::new(".").join(folder).canonicalize().map_err(unreadable)?),
            ));
        }
        let zip = File::open(path).map_err(unreadable)?;
        let zip = ZipArchive::new(BufReader::new(zip)).map_err(unreadable)?;
        let entries = entries_of(&zip)?;
        Ok(Self::new(path, Store::Zip(zip, entries)))
    }

    pub fn place_of(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn read(&mut self, name: &str) -> Result<String, LevelError> {
        let missing = || {
            LevelError::new("the pack has no such file", "Add it, or mend `levels` in pack.toml.")
        };
        let text = match &mut self.store {
            Store::Bundled(dir) => file::text_of(Ok(dir
                .get_file(dir.path().join(name))
                .ok_or_else(missing)?
                .contents())),
            Store::Folder(root) => {
                let path =
                    find(root, name).and_then(|it| it.canonicalize().ok()).ok_or_else(missing)?;
                if !path.starts_with(&root) || !path.is_file() {
                    return Err(LevelError::new(
                        "this leads out of the pack, or is no ordinary file",
                        "Put the level itself there.",
                    ));
                }
                file::read_text(&path)
            }
            Store::Zip(zip, entries) => file::text_of(
                zip.by_index(*entries.get(&key(name)).ok_or_else(missing)?)
                    .map_err(io::Error::other),
            ),
        }?;
        self.budget = self.budget.checked_sub(text.len() as u64).ok_or_else(too_large)?;
        Ok(text)
    }
}

pub(super) fn too_large() -> LevelError {
    LevelError::new(
        format!("the pack is over the limit of {} MiB, unpacked", limits::PACK_BYTES >> 20),
        "Split it in two.",
    )
}

/// The file of that name, or else one that differs only as [`key`] allows.
pub fn find(root: &Path, name: &str) -> Option<PathBuf> {
    name.split('/').try_fold(root.to_owned(), |folder, part| {
        let like_it = |path: &PathBuf| {
            path.file_name().is_some_and(|it| key(&it.to_string_lossy()) == key(part))
        };
        let listed = || folder.read_dir().ok()?.flatten().map(|entry| entry.path()).find(like_it);
        Some(folder.join(part)).filter(|path| path.exists()).or_else(listed)
    })
}

/// Whatever folder wraps the manifest is the pack's root. Stray files are never asked for.
pub(super) fn entries_of(
    zip: &ZipArchive<BufReader<File>>,
) -> Result<BTreeMap<String, usize>, LevelError> {
    let names: Vec<_> = zip.file_names().map(|name| key(&name.unwrap_or_default())).collect();
    let folders = names.iter().filter_map(|name| name.strip_suffix(MANIFEST));
    let folders = folders.filter(|folder| {
        (folder.is_empty() || folder.ends_with('/')) && !folder.starts_with("__macosx/")
    });
    let root = folders.min_by_key(|folder| folder.matches('/').count());
    let root = root.ok_or_else(|| {
        LevelError::new(
            "this zip has no pack.toml, so it is not a pack",
            "Export the pack from Bankshot's editor.",
        )
    })?;
    let within = names
        .iter()
        .enumerate()
        .filter_map(|(index, name)| Some((name.strip_prefix(root)?.to_owned(), index)));
    Ok(within.collect())
}
