//! The bundled packs and those that are installed.

mod marks;
pub mod progress;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use bankshot_levels::pack::{self, About, Pack, PackLevel};
use bankshot_levels::{LevelError, file, import};

use self::progress::Progress;

/// Where packs and progress are kept for this user.
pub fn usual_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("BANKSHOT_DATA").filter(|it| !it.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::ProjectDirs::from("", "", "bankshot")?.data_dir().to_owned()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(&'static str),
    Installed(PathBuf),
}

impl Origin {
    pub fn open(&self) -> Result<Pack, LevelError> {
        match self {
            Self::Bundled(name) => Pack::bundled(name),
            Self::Installed(path) => Pack::open(path),
        }
    }
}

pub struct Entry {
    pub origin: Origin,
    pub summary: Result<Summary, LevelError>,
}

/// All that the home screen shows of a pack, which is far less than the pack.
pub struct Summary {
    pub id: String,
    pub about: About,
    pub levels: Vec<Listed>,
    pub cover: Option<Arc<PackLevel>>,
    pub is_versus: bool,
    pub progress: Progress,
}

pub struct Listed {
    pub name: String,
    pub key: progress::LevelKey,
    /// What an import changed, a line each.
    pub notes: String,
}

impl Entry {
    fn read(origin: Origin, data: Option<&Path>) -> Self {
        let summary = origin.open().map(|pack| Summary {
            progress: data.map(|data| Progress::load(data, &pack.id())).unwrap_or_default(),
            id: pack.id(),
            levels: pack
                .levels
                .iter()
                .map(|it| Listed {
                    name: it.name().to_owned(),
                    key: progress::LevelKey::of(it),
                    notes: it.opened.level.import_notes().join("\n"),
                })
                .collect(),
            // The first is often the plainest.
            cover: pack.levels.get(pack.levels.len() / 2).cloned(),
            is_versus: pack.levels.iter().any(|level| crate::campaign::is_versus(level)),
            about: pack.about,
        });
        Self { origin, summary }
    }

    pub fn title(&self) -> String {
        match (&self.summary, &self.origin) {
            (Ok(summary), _) => summary.about.name.clone(),
            (_, Origin::Bundled(name)) => (*name).to_owned(),
            (_, Origin::Installed(path)) => {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }
}

/// Filled by a thread, so that no number of packs holds the window up.
pub struct Library {
    pub entries: Vec<Entry>,
    pub marks: marks::Marks,
    coming: Option<Receiver<Entry>>,
}

impl Library {
    pub fn scan(data: Option<PathBuf>, found_one: impl Fn() + Send + 'static) -> Self {
        let (sender, coming) = mpsc::channel();
        std::thread::spawn(move || {
            let listing = data
                .iter()
                .filter_map(|data| data.join("packs").read_dir().ok())
                .flatten()
                .flatten();
            let mut installed: Vec<_> = listing
                .map(|entry| entry.path())
                .filter(|path| pack::is_pack(path) || import::reads(path))
                .collect();
            installed.sort();
            let origins = pack::bundled_names()
                .map(Origin::Bundled)
                .chain(installed.into_iter().map(Origin::Installed));
            origins
                .map_while(|origin| sender.send(Entry::read(origin, data.as_deref())).ok())
                .for_each(|()| found_one());
            drop(sender);
            found_one();
        });
        Self { entries: Vec::new(), marks: Default::default(), coming: Some(coming) }
    }

    /// Takes in what has been found. True while there may be more.
    pub fn poll(&mut self) -> bool {
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok(entry) => self.entries.push(entry),
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => self.coming = None,
            }
        }
        false
    }
}

/// Copies a pack into the library, in place of any other version of it. Says what it did.
pub fn install(data: Option<&Path>, pack: &Pack) -> Result<(PathBuf, String), LevelError> {
    let data = data.ok_or_else(|| {
        LevelError::new("there is no folder for your packs", "Set BANKSHOT_DATA to one.")
    })?;
    let folder = data.join("packs");
    let target = folder.join(pack.id()).with_added_extension(pack::EXTENSION);
    let verb = if target.exists() { "Updated" } else { "Installed" };
    let zip = pack.zipped(&target)?;
    std::fs::create_dir_all(&folder).map_err(|error| LevelError::unwritable(&folder, &error))?;
    file::write_atomically(&target, &zip)?;
    Ok((target, format!("{verb} “{}”, version {}.", pack.about.name, pack.about.version)))
}

/// Progress stays, in case the pack comes back. A folder that someone put there is theirs to delete.
pub fn remove(installed: &Path) -> Result<(), LevelError> {
    std::fs::remove_file(installed).map_err(|error| {
        LevelError::new(format!("cannot remove it: {error}"), "Delete it yourself.")
            .in_file(installed)
    })
}
