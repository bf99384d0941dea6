//! A pack: a manifest and a file for each level, in a folder or a zip.

mod manifest;
mod shelf;
mod write;

pub use manifest::{About, MANIFEST};
pub use shelf::bundled_names;

use std::path::Path;
use std::sync::Arc;

use self::shelf::Shelf;
use crate::file::{self, Opened};
use crate::text::{self, Source};
use crate::{AnyLevel, Content, Level, LevelError, Shared, limits, with_game};

pub const EXTENSION: &str = "zip";

/// Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub about: About,
    pub levels: Vec<Arc<PackLevel>>,
    pub shared: Shared,
    manifest: Option<Arc<Source>>,
}

#[derive(Clone, Debug)]
pub struct PackLevel {
    /// Relative to the manifest, with `/` between folders. It never leads out of the pack.
    file: String,
    pub opened: Opened,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Arc<PackLevel>, &Arc<PackLevel>)| {
            Arc::ptr_eq(a, b) || (a.file == b.file && a.opened.level == b.opened.level)
        };
        (&self.about, &self.shared, self.levels.len())
            == (&other.about, &other.shared, other.levels.len())
            && self.levels.iter().zip(&other.levels).all(same)
    }
}

impl PackLevel {
    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn name(&self) -> &str {
        with_game!(&self.opened.level, level => &level.name)
    }

    /// The same for levels that play the same, whatever their names, comments and spelling.
    pub fn fingerprint(&self) -> u64 {
        fn canonical_text<C: Content>(content: &C) -> String {
            text::write(&Level::untitled(content.detached()), None).unwrap_or_default()
        }
        xxhash_rust::xxh3::xxh3_64(
            with_game!(&self.opened.level, level => canonical_text(&level.content)).as_bytes(),
        )
    }

    /// This entry with other content, and its author's comments.
    pub fn with_level(&self, level: AnyLevel) -> Arc<Self> {
        Arc::new(Self { file: self.file.clone(), opened: Opened { level, ..self.opened.clone() } })
    }
}

/// Whether a path names a pack, and not a single level.
pub fn is_pack(path: &Path) -> bool {
    path.is_dir()
        || file::has_extension(path, EXTENSION)
        || manifest::is_manifest(path)
        || Shelf::bundled(path).is_some()
}

impl Pack {
    /// A folder, its manifest, a zip, the name of a bundled pack, or one level as a pack of its own.
    pub fn open(path: &Path) -> Result<Self, LevelError> {
        if !is_pack(path) {
            return Ok(Self::of_level(file::open(path)?));
        }
        Self::read(Shelf::open(path).map_err(|error| error.in_file(path))?)
    }

    /// Whatever files there may be of that name.
    pub fn bundled(name: &str) -> Result<Self, LevelError> {
        Self::read(
            Shelf::named(name).ok_or_else(|| {
                LevelError::new("there is no such bundled pack", "Choose another.")
            })?,
        )
    }

    pub fn of_level(opened: Opened) -> Self {
        let (name, author) =
            with_game!(&opened.level, level => (level.name.clone(), level.author.clone()));
        let mut pack =
            Self { about: About { name, author, ..About::default() }, ..Self::default() };
        pack.levels.push(pack.entry_for(opened.detached()));
        pack
    }

    fn read(mut shelf: Shelf) -> Result<Self, LevelError> {
        let place = shelf.place_of(MANIFEST);
        let in_manifest = |error: LevelError| error.in_file(&place);
        let read =
            manifest::read(&shelf.read(MANIFEST).map_err(in_manifest)?).map_err(in_manifest)?;
        let manifest::Manifest { about, files, shared, source } = read;
        let mut level = |file: String| {
            let opened = shelf.read(&file).and_then(|text| Opened::in_pack(&text, &shared));
            let opened = opened.map_err(|error| error.in_file(&shelf.place_of(&file)))?;
            Ok(Arc::new(PackLevel { file, opened }))
        };
        let levels = files.into_iter().map(&mut level).collect::<Result<_, LevelError>>()?;
        Ok(Self { about, levels, shared, manifest: Some(Arc::new(source)) })
    }

    /// Puts a level at a place in the order, under a file name that no other has.
    pub fn insert(&mut self, place: usize, opened: Opened) -> Result<(), LevelError> {
        if self.levels.len() >= limits::PACK_LEVELS {
            return Err(manifest::too_many_levels());
        }
        // Read again, so that it has the pack's presets as it will when the pack is next opened.
        let text = with_game!(&opened.level, level => text::write(level, opened.source.as_ref()))?;
        let opened = Opened { notes: opened.notes, ..Opened::in_pack(&text, &self.shared)? };
        self.levels.insert(place.min(self.levels.len()), self.entry_for(opened));
        Ok(())
    }

    fn entry_for(&self, opened: Opened) -> Arc<PackLevel> {
        let stem = file::stem_for(with_game!(&opened.level, level => &level.name));
        let is_taken = |name: &str| {
            name == MANIFEST
                || self.levels.iter().any(|it| shelf::key(&it.file) == shelf::key(name))
        };
        let names = (1..).map(|number| {
            if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") }
        });
        Arc::new(PackLevel {
            file: names.into_iter().find(|name| !is_taken(name)).unwrap_or_default(),
            opened,
        })
    }

    /// Tells packs apart, and stays the same through a pack's updates. Safe as a file's name.
    pub fn id(&self) -> String {
        let [name, author] =
            [&self.about.name, &self.about.author].map(|it| it.trim().to_lowercase());
        format!(
            "{}-{:08x}",
            file::stem_for(&name),
            xxhash_rust::xxh3::xxh3_64(format!("{name}\n{author}").as_bytes()) as u32
        )
    }
}

/// The presets that the manifest beside a level file shares with it.
pub(crate) fn shared_beside(level: &Path) -> Shared {
    let manifest =
        file::read_text(&level.with_file_name(MANIFEST)).and_then(|text| manifest::read(&text));
    manifest.map(|manifest| manifest.shared).unwrap_or_default()
}
