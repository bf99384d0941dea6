//! New, Open and Save. No path through here drops unsaved work without asking.

use std::path::{Path, PathBuf};

use bankshot_levels::file::{self, Opened};
use bankshot_levels::{AnyLevel, LevelError};
use egui::ViewportCommand;

use super::dialog::{Answer, Dialog, Request};
use super::prompts::Prompt;
use super::{App, workspace};

/// A way of leaving the document.
#[derive(Clone, Debug)]
pub enum Leave {
    New,
    Open,
    OpenFile(PathBuf),
    Quit,
}

impl App {
    pub(super) fn leave(&mut self, how: Leave) {
        if self.workspace.document().is_unsaved() {
            (self.dialog, self.prompt) = (None, Some(Prompt::Unsaved(how)));
        } else {
            self.leave_now(how);
        }
    }

    pub(super) fn leave_now(&mut self, how: Leave) {
        match how {
            Leave::New => {
                self.show(
                    Opened { level: AnyLevel::default(), source: None, notes: Vec::new() },
                    None,
                );
            }
            Leave::Open => {
                self.ask_for_file("Open a level", ("Levels", file::OPENABLE), None, Self::open)
            }
            Leave::OpenFile(path) => self.open(path),
            Leave::Quit => {
                self.quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn open(&mut self, path: PathBuf) {
        match file::open(&path) {
            Ok(opened) => self.show(opened, Some(path)),
            Err(error) => self.prompt = Some(Prompt::NotOpened(error)),
        }
    }

    fn show(&mut self, opened: Opened, origin: Option<PathBuf>) {
        self.workspace = workspace::of(opened, origin);
        self.viewing.camera.fit();
    }

    pub(super) fn save(&mut self) {
        let document = self.workspace.document();
        match document.path().map(Path::to_owned) {
            Some(path) if document.changed_on_disk() => {
                self.prompt = Some(Prompt::ChangedOnDisk(path))
            }
            Some(path) => self.write(path),
            None => self.save_as(),
        }
    }

    pub(super) fn save_as(&mut self) {
        let document = self.workspace.document();
        let stem = match document.origin().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => file_stem_for(document.name()),
        };
        let name = Some(format!("{stem}.{}", file::EXTENSION));
        self.ask_for_file("Save the level", ("Levels", &[file::EXTENSION]), name, |app, path| {
            // The dialog asked about replacing the name that was typed, which may lack the extension.
            match path.with_added_extension(file::EXTENSION) {
                _ if file::has_extension(&path, file::EXTENSION) => app.write(path),
                path if path.exists() => app.prompt = Some(Prompt::Replace(path)),
                path => app.write(path),
            }
        });
    }

    pub(super) fn write(&mut self, path: PathBuf) {
        let saved: Result<(), LevelError> = self.workspace.document_mut().save(&path);
        match saved {
            Ok(()) => {
                self.workspace.hand_mut().message = Some(format!("Saved {}", path.display()));
                if let Some(how) = self.after_save.take() {
                    self.leave_now(how);
                }
            }
            Err(error) => self.prompt = Some(Prompt::NotSaved(error)),
        }
    }

    fn ask_for_file(
        &mut self,
        title: &'static str,
        filter: (&'static str, &'static [&'static str]),
        file_name: Option<String>,
        then: fn(&mut Self, PathBuf),
    ) {
        let request = Request { title, filter, folder: self.folder.clone(), file_name, then };
        self.dialog = Some(Dialog::open(&self.ctx, request, self.dialogs));
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        match dialog.show(&self.ctx) {
            Answer::Waiting => return self.dialog = Some(dialog),
            Answer::Cancelled => self.after_save = None,
            Answer::Chosen(path) => {
                self.folder = folder_of(&path);
                (dialog.request.then)(self, path);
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

/// A level's name may come from a stranger, so only its letters and digits reach a path.
fn file_stem_for(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(48).collect();
    let words: Vec<_> =
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-") }
}
