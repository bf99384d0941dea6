//! A copy of unsaved work, apart from its real file, that is offered after a crash.
//!
//! Each tab has a folder of its own, in which its app holds a lock. A folder whose lock is free
//! was left by an app that did not end well.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use bankshot_levels::file::{self, Opened};
use bankshot_levels::pack::Pack;
use bankshot_levels::{LevelError, text, with_game};

use super::prompts::Prompt;
use super::{App, workspace};

const LEVEL: &str = "level.toml";
const PACK: &str = "pack.zip";
const ORIGIN: &str = "origin";
const LOCK: &str = "lock";
/// From an edit to its copy.
const DELAY_SECONDS: f64 = 2.0;

pub enum Work {
    Level(Opened),
    Pack(Pack),
}

/// A folder that no other running app uses.
pub struct Claim {
    folder: PathBuf,
    lock: File,
}

impl Drop for Claim {
    /// Closing is not enough while a child process that is starting still shares the file.
    fn drop(&mut self) {
        _ = self.lock.unlock();
    }
}

impl Claim {
    fn on(folder: PathBuf) -> std::io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// Work that no running app is looking after, if there is any.
    pub fn abandoned(data: &Path) -> Option<Self> {
        let folders = data.join("recovery").read_dir().ok()?.flatten().map(|entry| entry.path());
        let mut with_work =
            folders.filter(|folder| [LEVEL, PACK].iter().any(|name| folder.join(name).exists()));
        with_work.find_map(|folder| Self::on(folder).ok())
    }

    pub fn origin(&self) -> Option<PathBuf> {
        fs::read_to_string(self.folder.join(ORIGIN))
            .ok()
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
    }

    fn read(&self) -> Result<Work, LevelError> {
        let pack = self.folder.join(PACK);
        if pack.exists() {
            Pack::open(&pack).map(Work::Pack)
        } else {
            file::open(&self.folder.join(LEVEL)).map(Work::Level)
        }
    }

    fn write(&self, work: &Work, origin: Option<&Path>) -> Result<(), LevelError> {
        let (name, other, bytes) = match work {
            Work::Level(opened) => {
                let Opened { level, source, .. } = opened.detached();
                (
                    LEVEL,
                    PACK,
                    with_game!(&level, level => text::write(level, source.as_ref()))?.into_bytes(),
                )
            }
            Work::Pack(pack) => (PACK, LEVEL, pack.zipped(&self.folder)?),
        };
        let origin = origin.and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
        file::write_atomically(
            &self.folder.join(ORIGIN),
            origin.to_str().unwrap_or_default().as_bytes(),
        )?;
        file::write_atomically(&self.folder.join(name), &bytes)?;
        _ = fs::remove_file(self.folder.join(other));
        Ok(())
    }

    pub fn discard(self) {
        // If this fails, the work is only offered once more.
        _ = fs::remove_dir_all(&self.folder);
    }
}

/// The work and its real file, or `None` when there is nothing to keep.
type Order = Option<(Work, Option<PathBuf>)>;

/// Writes on a thread of its own. Dropping it waits for that, and leaves the copy in place.
pub struct Keeper {
    orders: Option<Sender<Order>>,
    errors: Receiver<LevelError>,
    thread: Option<JoinHandle<()>>,
    /// When the next copy is to be made.
    due: Option<f64>,
    has_copy: bool,
}

impl Keeper {
    /// It carries on with `adopted`, or makes a folder when there is first something to keep.
    pub fn new(data: &Path, adopted: Option<Claim>) -> Self {
        let ((orders, queue), (report, errors)) = (mpsc::channel::<Order>(), mpsc::channel());
        let nanos = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name =
            format!("{nanos}-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = data.join("recovery").join(name);
        let (has_copy, mut claim) = (adopted.is_some(), adopted);
        let thread = std::thread::spawn(move || {
            for order in queue {
                let Some((work, origin)) = order else {
                    claim.take().into_iter().for_each(Claim::discard);
                    continue;
                };
                let claimed = claim.take().map_or_else(|| Claim::on(folder.clone()), Ok);
                let claimed = claimed.map_err(|error| LevelError::unwritable(&folder, &error));
                let written =
                    claimed.and_then(|it| claim.insert(it).write(&work, origin.as_deref()));
                written.err().into_iter().for_each(|error| _ = report.send(error));
            }
        });
        Self { orders: Some(orders), errors, thread: Some(thread), due: None, has_copy }
    }

    fn send(&mut self, order: Order) {
        (self.due, self.has_copy) = (None, order.is_some());
        if let Some(orders) = &self.orders {
            _ = orders.send(order);
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.orders = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl App {
    pub(super) fn offer_recovery(&mut self) {
        self.abandoned = self.host.data_folder.as_deref().and_then(Claim::abandoned);
        self.prompt = self.abandoned.as_ref().map(|claim| Prompt::Recover(claim.origin()));
    }

    pub(super) fn recover(&mut self) {
        let Some(claim) = self.abandoned.take() else { return };
        let read = move || {
            let (work, origin) = (claim.read()?, claim.origin());
            let saved = origin
                .filter(|_| matches!(work, Work::Pack(_)))
                .and_then(|it| Pack::open(&it).ok());
            Ok((claim, work, saved))
        };
        self.load("The work was not recovered", read, |app, (claim, work, saved)| {
            app.adopt(claim, work, saved)
        });
    }

    /// `saved` is what the folder of a recovered pack holds.
    fn adopt(&mut self, claim: Claim, work: Work, saved: Option<Pack>) {
        let origin = claim.origin();
        match work {
            Work::Level(opened) => {
                self.show(workspace::of(opened, origin.as_deref()));
                self.workspace.document_mut().mark_recovered();
            }
            Work::Pack(pack) => {
                if let Some(place) = origin.as_deref().and_then(|folder| self.tab_of(folder)) {
                    self.switch_to(place);
                    if !self.is_unsaved() {
                        self.close_tab();
                    }
                }
                self.show_pack(
                    saved.clone().unwrap_or_default(),
                    origin.clone().filter(|_| saved.is_some()),
                );
                if let Some(desk) = &mut self.pack {
                    (*desk.history.edit("Recover"), desk.is_recovered) = (pack, true);
                }
            }
        }
        self.folder = origin.as_deref().map_or(self.folder.clone(), super::files::folder_of);
        self.keeper = self.host.data_folder.as_deref().map(|data| Keeper::new(data, Some(claim)));
        self.offer_recovery();
    }

    fn work(&self) -> (Work, Option<PathBuf>) {
        let document = self.workspace.document();
        let Some(desk) = &self.pack else {
            return (Work::Level(document.opened()), document.origin().map(Path::to_owned));
        };
        (Work::Pack(desk.with_work_on(document.level_of_any_game())), desk.folder.clone())
    }

    /// For a tab that goes behind, where nothing changes.
    pub(super) fn copy_for_recovery_now(&mut self) {
        let order = self.is_unsaved().then(|| self.work());
        self.keeper.iter_mut().zip([order]).for_each(|(keeper, order)| keeper.send(order));
    }

    pub(super) fn drop_recovery_copy(&mut self) {
        self.keeper.take().into_iter().for_each(|mut keeper| keeper.send(None));
    }

    /// Called after each frame. Only input can have edited anything, so an idle app sets no timer.
    pub(super) fn keep_recovery_copy(&mut self) {
        let Some(mut keeper) = self.keeper.take() else { return };
        let (now, had_input) = self.ctx.input(|input| (input.time, !input.raw.events.is_empty()));
        if !self.is_unsaved() {
            if keeper.has_copy || keeper.due.is_some() {
                keeper.send(None);
            }
        } else if keeper.due.is_some_and(|due| now >= due) {
            keeper.send(Some(self.work()));
        } else if had_input && self.campaign.is_none() {
            keeper.due.get_or_insert(now + DELAY_SECONDS);
        }
        keeper.due.inspect(|due| self.ctx.request_repaint_after_secs((due - now) as f32));
        if let Some(error) = keeper.errors.try_iter().last() {
            self.workspace.hand_mut().message = Some(format!("No recovery copy: {error}"));
        }
        self.keeper = Some(keeper);
    }
}
