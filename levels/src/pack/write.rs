//! Packs on disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write as _};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{MANIFEST, Pack, manifest, shelf};
use crate::file::{self, Opened};
use crate::{LevelError, limits, text, with_game};

impl Pack {
    /// Each file's name and text, the manifest last.
    fn texts(&self) -> Result<Vec<(&str, String)>, LevelError> {
        let levels = self.levels.iter().map(|entry| {
            let Opened { level, source, .. } = &entry.opened;
            Ok((entry.file(), with_game!(level, level => text::write(level, source.as_ref()))?))
        });
        levels.chain([manifest::write(self).map(|text| (MANIFEST, text))]).collect()
    }

    /// Refuses a pack that would not open again.
    fn checked_texts(&self, place: &Path) -> Result<Vec<(&str, String)>, LevelError> {
        let texts = self.texts().map_err(|error| error.in_file(place))?;
        if texts.iter().map(|(_, text)| text.len() as u64).sum::<u64>() > limits::PACK_BYTES {
            return Err(shelf::too_large().in_file(place));
        }
        for (name, text) in &texts {
            let read = if *name == MANIFEST {
                manifest::read(text).map(drop)
            } else {
                Opened::in_pack(text, &self.shared).map(drop)
            };
            read.map_err(|error| error.in_file(&place.join(name)))?;
        }
        Ok(texts)
    }

    /// The bytes of a zip, which are the same for the same pack. `place` is for messages.
    pub fn zipped(&self, place: &Path) -> Result<Vec<u8>, LevelError> {
        let texts = self.checked_texts(place)?;
        let zip = || -> io::Result<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, text) in texts {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(text.as_bytes())?;
            }
            Ok(zip.finish()?.into_inner())
        };
        zip().map_err(|error| LevelError::unwritable(place, &error))
    }

    /// The bytes of the zip at `path`, with this pack's files in place of its own and all others kept.
    pub fn rezipped(&self, path: &Path) -> Result<Vec<u8>, LevelError> {
        let failure = |error: io::Error| LevelError::unwritable(path, &error);
        let mut old =
            zip::ZipArchive::new(io::BufReader::new(std::fs::File::open(path).map_err(failure)?))
                .map_err(|error| failure(error.into()))?;
        let entries = shelf::entries_of(&old)?;
        let texts: BTreeMap<_, _> = self
            .checked_texts(path)?
            .into_iter()
            .filter_map(|(name, text)| Some((*entries.get(&shelf::key(name))?, text)))
            .collect();
        let mut zip = || -> io::Result<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for index in 0..old.len() {
                let entry = old.by_index_raw(index)?;
                match texts.get(&index) {
                    None => zip.raw_copy_file(entry)?,
                    Some(text) => {
                        zip.start_file(entry.name()?, SimpleFileOptions::default())?;
                        zip.write_all(text.as_bytes())?;
                    }
                }
            }
            Ok(zip.finish()?.into_inner())
        };
        zip().map_err(failure)
    }

    /// Writes the files that differ from `last_saved`, each atomically and the manifest last. No
    /// file is deleted, and one that holds someone else's text is first copied aside. Returns those copies.
    pub fn save_folder(
        &self,
        folder: &Path,
        last_saved: Option<&Self>,
    ) -> Result<Vec<PathBuf>, LevelError> {
        let ours: BTreeMap<_, _> =
            last_saved.map(Self::texts).transpose()?.into_iter().flatten().collect();
        let (texts, mut backups) = (self.checked_texts(folder)?, Vec::new());
        let root = std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let root = root.map_err(|error| LevelError::unwritable(folder, &error))?;
        for (name, text) in texts {
            let path = shelf::find(&root, name).unwrap_or_else(|| root.join(name));
            let nearest = path.ancestors().find_map(|it| it.canonicalize().ok());
            if !nearest.is_some_and(|it| it.starts_with(&root)) {
                return Err(LevelError::new("this leads out of the pack", "Remove the link.")
                    .in_file(&path));
            }
            let on_disk = file::read_text(&path).ok();
            if on_disk.is_none()
                || (ours.get(name) != Some(&text) && on_disk.as_ref() != Some(&text))
            {
                if on_disk.as_ref() != ours.get(name) || on_disk.is_none() {
                    backups.extend(file::back_up(&path, text.as_bytes())?);
                }
                let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
                made.map_err(|error| LevelError::unwritable(&path, &error))?;
                file::write_atomically(&path, text.as_bytes())?;
            }
        }
        Ok(backups)
    }
}
