//! Follows what other programs do to the file of the tab in front.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bankshot_levels::pack::Pack;
use bankshot_levels::{LevelError, file};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::errand::Waiting;
use super::prompts::Prompt;
use super::{App, Opening, workspace};
use crate::edit::Selection;
use crate::edit::pack::PackDesk;

pub struct Watch {
    path: PathBuf,
    /// With none, a change is still noticed on return to the window, and before a save.
    _watcher: Option<RecommendedWatcher>,
    is_stirred: Arc<AtomicBool>,
    /// What the designer was last asked about.
    asked_about: Option<Theirs>,
}

#[derive(PartialEq)]
enum Theirs {
    Level(String),
    Pack(Pack),
}

impl Watch {
    fn new(ctx: &egui::Context, path: &Path) -> Self {
        let (is_stirred, real) =
            (Arc::new(AtomicBool::new(true)), path.canonicalize().unwrap_or_default());
        let (stir, ctx, ours) = (is_stirred.clone(), ctx.clone(), real.clone());
        let heed = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|it| {
                !it.kind.is_access() && it.paths.iter().any(|path| path.starts_with(&ours))
            }) {
                stir.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        };
        // A level's folder, since a careful save replaces the file itself.
        let (folder, depth) = match real.parent().filter(|_| !real.is_dir()) {
            Some(folder) => (folder, RecursiveMode::NonRecursive),
            None => (&*real, RecursiveMode::Recursive),
        };
        let watcher = notify::recommended_watcher(heed)
            .and_then(|mut it| it.watch(folder, depth).map(|()| it));
        Self { path: path.to_owned(), _watcher: watcher.ok(), is_stirred, asked_about: None }
    }
}

impl App {
    pub(super) fn follow_the_disk(&mut self) {
        let path = self.front().path().map(Path::to_owned);
        if self.watch.as_ref().map(|it| &it.path) != path.as_ref() {
            self.watch = path.map(|path| Watch::new(&self.ctx, &path));
        }
        let has_returned =
            self.ctx.input(|it| it.events.contains(&egui::Event::WindowFocused(true)));
        let Some(watch) = &self.watch else { return };
        watch.is_stirred.fetch_or(has_returned, Ordering::Relaxed);
        if self.is_occupied()
            || self.has_errands()
            || !watch.is_stirred.swap(false, Ordering::Relaxed)
        {
            return;
        }
        let path = watch.path.clone();
        self.workspace.document_mut().set_missing(self.pack.is_none() && !path.exists());
        let Some(saved) = self.pack.as_ref().map(|desk| desk.saved().clone()) else {
            let has_changed = self.workspace.document().changed_on_disk();
            let theirs = has_changed.then(|| file::read_text(&path).map(Theirs::Level));
            return self.heed_the_disk(path, theirs.transpose());
        };
        let compare = move |_: &_| {
            // Saving trims text, so our own pack can come back unequal and yet be written the same.
            let differs = |it: &Pack| *it != saved && it.zipped(&path) != saved.zipped(&path);
            (Pack::open(&path).map(|it| Some(it).filter(differs).map(Theirs::Pack)), path, saved)
        };
        self.send_out(Waiting::NotAtAll, compare, |app, (theirs, path, saved)| {
            let is_same = app.front().path() == Some(&path)
                && app.pack.as_ref().is_some_and(|it| *it.saved() == saved);
            if is_same && !app.is_occupied() {
                app.heed_the_disk(path, theirs);
            } else {
                app.look_again();
            }
        });
    }

    fn is_occupied(&self) -> bool {
        self.ctx.input(|it| it.pointer.any_down())
            || self.is_asking()
            || self.campaign.is_some()
            || self.lan.is_some()
            || self.workspace.playtest().is_some()
    }

    fn heed_the_disk(&mut self, path: PathBuf, theirs: Result<Option<Theirs>, LevelError>) {
        match theirs {
            Err(error) => {
                self.workspace.hand_mut().message = Some(format!("Not reloaded: {error}"))
            }
            Ok(None) => {}
            Ok(Some(_)) if !self.is_unsaved() => self.reload(),
            Ok(theirs) if self.watch.as_ref().is_some_and(|it| it.asked_about == theirs) => {}
            Ok(theirs) => {
                self.watch
                    .iter_mut()
                    .zip([theirs])
                    .for_each(|(watch, theirs)| watch.asked_about = theirs);
                self.prompt = Some(Prompt::Outdated(path));
            }
        }
    }

    /// Takes the file as it is on disk, in place of whatever the tab holds. The view and the tool stay.
    pub(super) fn reload(&mut self) {
        let Some(path) = self.front().path().map(Path::to_owned) else { return };
        let read = move |_: &_| (Opening::of(&path), path);
        let work = |app: &Self| {
            (
                app.workspace.document().level_of_any_game(),
                app.pack.as_ref().map(|it| it.pack().clone()),
            )
        };
        let before = work(self);
        self.send_out(Waiting::Cancellable("Reloading…"), read, move |app, (opening, path)| {
            // An edit that slipped in meanwhile is the designer's to give up.
            if work(app) == before { app.replace(opening, &path) } else { app.look_again() }
        });
    }

    fn look_again(&self) {
        self.watch.iter().for_each(|watch| watch.is_stirred.store(true, Ordering::Relaxed));
    }

    fn replace(&mut self, opening: Result<Opening, LevelError>, path: &Path) {
        let hand = self.workspace.hand().clone();
        let reloaded = opening.map(|opening| match opening {
            Opening::Level(workspace) => self.workspace = workspace(),
            Opening::Pack(pack) => {
                let open =
                    self.pack.as_ref().and_then(|old| Some(old.pack().levels[old.editing?].file()));
                let editing = pack.levels.iter().position(|it| Some(it.file()) == open);
                self.workspace = editing.map_or_else(workspace::blank, |it| {
                    workspace::of(pack.levels[it].opened.clone(), None)
                });
                self.pack.insert(PackDesk::new(pack, Some(path.to_owned()))).editing = editing;
            }
        });
        if self.screen != super::Screen::Home {
            self.screen = self.editor_screen();
        }
        let message = Some(match reloaded {
            Ok(()) => format!("Reloaded {}", path.display()),
            Err(error) => format!("Not reloaded: {error}"),
        });
        *self.workspace.hand_mut() =
            crate::edit::Hand { message, selection: Selection::default(), ..hand };
        self.ctx.request_repaint();
    }
}
