//! Follows what other programs do to the file of the tab in front.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bankshot_levels::file;
use bankshot_levels::pack::Pack;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::prompts::Prompt;
use super::{App, workspace};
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
        let (has_returned, is_pressed) = self.ctx.input(|it| {
            (it.events.contains(&egui::Event::WindowFocused(true)), it.pointer.any_down())
        });
        let is_busy = is_pressed
            || self.is_asking()
            || self.campaign.is_some()
            || self.workspace.playtest().is_some();
        let Some(watch) = &self.watch else { return };
        watch.is_stirred.fetch_or(has_returned, Ordering::Relaxed);
        if is_busy || !watch.is_stirred.swap(false, Ordering::Relaxed) {
            return;
        }
        let path = watch.path.clone();
        self.workspace.document_mut().set_missing(self.pack.is_none() && !path.exists());
        let theirs = match &self.pack {
            Some(desk) => {
                // Saving trims text, so our own pack can come back unequal and yet be written the same.
                let differs = |it: &Pack| {
                    it != desk.saved() && it.zipped(&path) != desk.saved().zipped(&path)
                };
                Pack::open(&path).map(|it| Some(it).filter(differs).map(Theirs::Pack))
            }
            None if self.workspace.document().changed_on_disk() => {
                file::read_text(&path).map(|it| Some(Theirs::Level(it)))
            }
            None => Ok(None),
        };
        match theirs {
            Err(error) => {
                self.workspace.hand_mut().message = Some(format!("Not reloaded: {error}"))
            }
            Ok(None) => {}
            Ok(Some(_)) if !self.is_unsaved() => self.reload(),
            Ok(theirs) if theirs == watch.asked_about => {}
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
        let hand = self.workspace.hand().clone();
        let reloaded = match &self.pack {
            None => workspace::open(&path).map(|it| self.workspace = it),
            Some(old) => {
                let open = old.editing.map(|index| old.pack().levels[index].file().to_owned());
                Pack::open(&path).map(|pack| {
                    let editing =
                        pack.levels.iter().position(|it| Some(it.file()) == open.as_deref());
                    self.workspace = editing.map_or_else(workspace::blank, |it| {
                        workspace::of(pack.levels[it].opened.clone(), None)
                    });
                    self.pack.insert(PackDesk::new(pack, Some(path.clone()))).editing = editing;
                })
            }
        };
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
