//! A pack: a manifest and a file for each level, in a folder or a zip.

mod manifest;
mod shelf;
mod write;

pub use manifest::{About, MANIFEST};
pub(crate) use manifest::{is_manifest, too_many_levels};
pub use shelf::{bundled_names, find};

use std::path::Path;
use std::sync::Arc;

use self::shelf::Shelf;
use crate::arena::ArenaLevel;
use crate::file::{self, Opened};
use crate::text::{self, Source};
use crate::{AnyLevel, Content as _, Level, LevelError, Shared, limits, with_game};

pub const EXTENSION: &str = "zip";

/// Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub about: About,
    pub levels: Vec<Arc<PackLevel>>,
    pub shared: Shared,
    manifest: Option<Arc<Source>>,
    is_lone: bool,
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

    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.opened.level)
    }

    /// This entry with other content, and its author's comments.
    fn with_level(&self, level: AnyLevel) -> Arc<Self> {
        Arc::new(Self { file: self.file.clone(), opened: Opened { level, ..self.opened.clone() } })
    }
}

/// Whether a path names a pack in our own format.
pub fn is_pack(path: &Path) -> bool {
    path.is_dir()
        || file::has_extension(path, EXTENSION)
        || is_manifest(path)
        || Shelf::bundled(path).is_some()
}

impl Pack {
    /// A folder, its manifest, a zip, the name of a bundled pack, another game's file, or one level as a
    /// pack of its own.
    pub fn open(path: &Path) -> Result<Self, LevelError> {
        if let Some(imported) = crate::import::open(path) {
            return imported;
        }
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
        let mut pack = Self {
            about: About { name, author, ..About::default() },
            is_lone: true,
            ..Self::default()
        };
        pack.levels.push(pack.entry_for(opened.detached(), |_| false));
        pack
    }

    pub(crate) fn of_imports(about: About, levels: Vec<Level<ArenaLevel>>, is_lone: bool) -> Self {
        let entry = |(number, level): (u32, Level<ArenaLevel>)| {
            let file = format!("{number:02}-{}.{}", file::stem_for(&level.name), file::EXTENSION);
            Arc::new(PackLevel { file, opened: Opened::of(AnyLevel::Arena(level)) })
        };
        Self { about, levels: (1..).zip(levels).map(entry).collect(), is_lone, ..Self::default() }
    }

    /// Whether it was opened from the file of a single level.
    pub fn is_lone(&self) -> bool {
        self.is_lone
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
        Ok(Self { about, levels, shared, manifest: Some(Arc::new(source)), is_lone: false })
    }

    /// Puts a level at a place in the order, under a file name that no other has and that is not `reserved`.
    pub fn insert(
        &mut self,
        place: usize,
        opened: Opened,
        reserved: impl Fn(&str) -> bool,
    ) -> Result<(), LevelError> {
        if self.levels.len() >= limits::PACK_LEVELS {
            return Err(too_many_levels());
        }
        // Read again, so that it has the pack's presets as it will when the pack is next opened.
        let text = with_game!(&opened.level, level => text::write(level, opened.source.as_ref()))?;
        let opened = read_back(&opened.level, &text, &self.shared)?;
        self.levels.insert(place.min(self.levels.len()), self.entry_for(opened, reserved));
        Ok(())
    }

    /// Gives a level other content. Until its file is `reserved`, that follows the level's name.
    pub fn replace(&mut self, index: usize, level: AnyLevel, reserved: impl Fn(&str) -> bool) {
        let entry = self.levels.remove(index).with_level(level);
        self.levels.insert(
            index,
            if reserved(&entry.file) {
                entry
            } else {
                self.entry_for(entry.opened.clone(), reserved)
            },
        );
    }

    pub fn set_proof(&mut self, index: usize, proof: Option<crate::Proof>) {
        let mut level = self.levels[index].opened.level.clone();
        with_game!(&mut level, level => level.proof = proof);
        self.levels[index] = self.levels[index].with_level(level);
    }

    /// Whether it was read with a level of this file name.
    pub fn came_with(&self, file: &str) -> bool {
        self.manifest.is_some()
            && self.levels.iter().any(|it| shelf::key(&it.file) == shelf::key(file))
    }

    fn entry_for(&self, opened: Opened, reserved: impl Fn(&str) -> bool) -> Arc<PackLevel> {
        let stem = file::stem_for(with_game!(&opened.level, level => &level.name));
        let is_taken = |name: &str| {
            name == MANIFEST
                || reserved(name)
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
pub(crate) fn shared_beside(level: &Path) -> Result<Shared, LevelError> {
    let Some(path) = find(&Path::new(".").join(level).with_file_name(""), MANIFEST) else {
        return Ok(Shared::default());
    };
    let manifest = file::read_text(&path).and_then(|text| manifest::read(&text));
    // Without the presets that it may hold, the level could quietly play differently.
    manifest.map(|it| it.shared).map_err(|error| {
        LevelError::new(
            format!("the manifest beside it does not open: {}", error.problem),
            format!("Mend pack.toml first. {}", error.remedy),
        )
    })
}

/// Reads the text of `level` as a pack would, and refuses it if it comes back as another level.
pub(crate) fn read_back(
    level: &AnyLevel,
    text: &str,
    shared: &Shared,
) -> Result<Opened, LevelError> {
    let opened = Opened::in_pack(text, shared)?;
    let problem = "one of its presets means something else in this pack";
    (fingerprint(&opened.level) == fingerprint(level))
        .then_some(opened)
        .ok_or_else(|| LevelError::new(problem, "Rename the pack's preset of that name."))
}

fn fingerprint(level: &AnyLevel) -> u64 {
    with_game!(level, level => level.content.fingerprint())
}
