//! New, Open and Save. No path through here drops unsaved work without asking.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bankshot_levels::{LevelError, file, pack, with_game};
use bankshot_runtime::replay::file::EXTENSION as REPLAY;
use egui::ViewportCommand;

use super::dialog::{Answer, Dialog, Request};
use super::prompts::Prompt;

use super::{App, Screen, workspace};
use crate::library::Origin;

pub(super) static PACKS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&[pack::EXTENSION], file::OPENABLE].concat());
static OPENABLE: LazyLock<Vec<&str>> =
    LazyLock::new(|| [file::OPENABLE, &[pack::EXTENSION, REPLAY]].concat());

/// A way of leaving the playtest or the tab.
#[derive(Clone, Debug)]
pub enum Leave {
    /// Only the playtest ends.
    Stop,
    /// The playtest ends, and the document waits behind the home screen or the pack.
    Home,
    BackToPack,
    New(Box<bankshot_levels::AnyLevel>),
    NewPack,
    CopyOf(Origin),
    Open,
    OpenFile(PathBuf),
    Close,
    Quit,
}

/// What a file turned out to hold.
pub enum Opening {
    Pack(pack::Pack),
    Level(workspace::Prepared),
}

impl Opening {
    pub fn of(path: &Path) -> Result<Self, LevelError> {
        if !pack::is_pack(path) && !bankshot_levels::import::reads(path) {
            return workspace::open(path).map(Self::Level);
        }
        let (pack, origin) = (pack::Pack::open(path)?, path.to_owned());
        Ok(match pack.is_lone() {
            true => Self::Level(Box::new(move || {
                workspace::of(pack.levels[0].opened.clone(), Some(&origin))
            })),
            false => Self::Pack(pack),
        })
    }
}

impl App {
    pub(super) fn leave(&mut self, how: Leave) {
        self.settle_errands();
        let closes = matches!(how, Leave::Close | Leave::Quit);
        let stops = closes || matches!(how, Leave::Stop | Leave::Home | Leave::BackToPack);
        self.finder = None;
        if stops && self.workspace.has_unkept_tuning() {
            (self.dialog, self.prompt) = (None, Some(Prompt::Tuned(how)));
        } else if closes && self.is_unsaved() {
            (self.dialog, self.prompt) = (None, Some(Prompt::Unsaved(how)));
        } else {
            self.leave_now(how);
        }
    }

    pub(super) fn leave_now(&mut self, how: Leave) {
        match how {
            Leave::Stop => self.workspace.stop(),
            Leave::Home => {
                self.workspace.stop();
                self.screen = Screen::Home;
            }
            Leave::BackToPack => self.back_to_pack(),
            Leave::New(level) => self.show(workspace::of(file::Opened::of(*level), None)),
            Leave::NewPack => self.new_pack(),
            Leave::CopyOf(origin) => self.with_pack(origin, |app, pack| app.show_pack(pack, None)),
            Leave::Open => self.ask_for_file(
                "Open",
                ("Levels, packs and replays", &OPENABLE),
                None,
                Self::open,
            ),
            Leave::OpenFile(path) => self.open(path),
            Leave::Close => self.close_tab(),
            Leave::Quit if self.other_tab_with_work().is_some() => {
                self.end_campaign();
                self.close_tab();
                self.other_tab_with_work().into_iter().for_each(|place| self.switch_to(place));
                self.leave(Leave::Quit);
            }
            Leave::Quit => {
                self.quitting = true;
                self.end_campaign();
                self.drop_recovery_copy();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub fn open(&mut self, path: PathBuf) {
        if !self.return_to(&path) {
            self.read_file(path, |app, opening, path| app.take_up(opening, &path));
        }
    }

    /// Brings the tab that has a file to the front. False if none has it.
    pub(super) fn return_to(&mut self, path: &Path) -> bool {
        let folder = path
            .parent()
            .filter(|_| pack::is_pack(path) && file::has_extension(path, file::EXTENSION));
        let Some(place) = self.tab_of(folder.unwrap_or(path)) else { return false };
        self.switch_to(place);
        self.note_recent(path);
        true
    }

    pub(super) fn read_file(&mut self, path: PathBuf, then: fn(&mut Self, Opening, PathBuf)) {
        let read = move || Ok((Opening::of(&path)?, path));
        self.load("The file was not opened", read, move |app, (it, path)| then(app, it, path));
    }

    pub fn take_up(&mut self, opening: Opening, path: &Path) {
        match opening {
            Opening::Pack(pack) => self.edit_pack(pack, path),
            Opening::Level(workspace) => {
                self.show(workspace());
                self.note_recent(path);
                self.folder = folder_of(path);
            }
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        const MOST: usize = 8;
        // The settings file holds text, so a path that is none is left out.
        if let Some(path) = path.canonicalize().ok().filter(|it| it.to_str().is_some()) {
            let recent = &mut self.preferences.recent;
            recent.retain(|other| *other != path);
            recent.insert(0, path);
            recent.truncate(MOST);
        }
    }

    pub(super) fn save(&mut self) {
        self.workspace.hand_mut().message = None;
        match self.pack.as_ref().map(|desk| desk.folder.clone()) {
            Some(Some(folder)) => return self.write_pack(folder),
            Some(None) => return self.save_pack_as(),
            None => {}
        }
        let document = self.workspace.document();
        match document.path().map(Path::to_owned) {
            Some(path) if document.changed_on_disk() => {
                self.prompt = Some(Prompt::ChangedOnDisk(path))
            }
            Some(path) => self.write(path),
            None => self.save_as(),
        }
    }

    fn suggested_name(&self, extension: &str) -> Option<String> {
        let document = self.workspace.document();
        let stem = match document.origin().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => file::stem_for(document.name()),
        };
        Some(format!("{stem}.{extension}"))
    }

    pub(super) fn save_as(&mut self) {
        if self.pack.is_some() {
            return self.save_pack_as();
        }
        let name = self.suggested_name(file::EXTENSION);
        self.ask_for_file("Save the level", ("Levels", &[file::EXTENSION]), name, Self::write);
    }

    pub(super) fn save_replay(&mut self) {
        let name = self
            .lan
            .as_ref()
            .map(|_| format!("lan-match.{REPLAY}"))
            .or(self.suggested_name(REPLAY));
        self.ask_for_file("Save the replay", ("Replays", &[REPLAY]), name, |app, path| {
            let of_lan = app.lan.as_ref().and_then(|it| it.saving.clone());
            if let Some(film) = of_lan.or_else(|| Some(app.workspace.playtest()?.replay())) {
                app.export(path, Self::save_replay, move |path, progress| {
                    film(progress).map_err(|error| error.in_file(path))
                });
            }
        });
    }

    pub(super) fn write(&mut self, path: PathBuf) {
        let (file::Opened { level, source }, target) =
            (self.workspace.document_mut().opened(), path.clone());
        let write = move || {
            Ok((with_game!(&level, level => file::save(&target, level, source.as_ref()))?, level))
        };
        self.store(Self::save_as, write, move |app, (text, level)| {
            app.workspace.document_mut().note_saved(&path, &level, text);
            app.saved(&path);
        });
    }

    pub(super) fn saved(&mut self, path: &Path) {
        self.workspace.hand_mut().message = Some(format!("Saved {}", path.display()));
        self.note_recent(path);
        if let Some(how) = self.after_save.take() {
            self.leave(how);
        }
    }

    pub(super) fn ask_for_file(
        &mut self,
        title: &'static str,
        filter: (&'static str, &'static [&'static str]),
        file_name: Option<String>,
        then: fn(&mut Self, PathBuf),
    ) {
        let request = Request { title, filter, folder: self.folder.clone(), file_name, then };
        self.ask(request);
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.dialog = Some(Dialog::open(&self.ctx, request, self.host.dialogs));
    }

    pub(super) fn show_dialog(&mut self) {
        if std::mem::take(&mut self.workspace.hand_mut().wants_picture) {
            self.ask_for_file("Import a picture", ("Pictures", &["png"]), None, |app, path| {
                let read = move || bankshot_levels::artillery::Terrain::from_png(&path);
                app.load("The picture was not imported", read, |app, it| {
                    app.workspace.take_picture(it)
                });
            });
        }
        let Some(mut dialog) = self.dialog.take() else { return };
        match dialog.show(&self.ctx) {
            Answer::Waiting => return self.dialog = Some(dialog),
            Answer::Cancelled => self.after_save = None,
            Answer::Chosen(path) => {
                if folder_of(&path).is_dir() {
                    self.folder = folder_of(&path);
                }
                let (request, extension) = (
                    dialog.request.clone(),
                    dialog.request.filter.1.first().copied().unwrap_or_default(),
                );
                let is_complete = request.file_name.is_none()
                    || extension.is_empty()
                    || file::has_extension(&path, extension);
                // The dialog asked about replacing the name that was typed, not the completed one.
                match path.with_added_extension(extension) {
                    _ if is_complete => (request.then)(self, path),
                    path if path.exists() => self.prompt = Some(Prompt::Replace(path, request)),
                    path => (request.then)(self, path),
                }
            }
        }
        self.ctx.request_repaint();
    }
}

pub fn folder_of(file: &Path) -> PathBuf {
    let mut folder = std::path::absolute(file).unwrap_or_default();
    folder.pop();
    folder
}
