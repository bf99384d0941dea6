//! A pack in the editor: opening its levels, saving it and exporting it.

use std::path::{Path, PathBuf};

use bankshot_levels::file::{self, Opened};
use bankshot_levels::pack::{self, Pack};
use bankshot_levels::{AnyLevel, LevelError};
use egui::Ui;

use super::prompts::Prompt;
use super::{App, Screen, workspace};
use crate::edit::pack::{PackDesk, Wish};

impl App {
    pub(super) fn show_pack(&mut self, pack: Pack, folder: Option<PathBuf>) {
        self.show(workspace::blank());
        (self.pack, self.screen) = (Some(PackDesk::new(pack, folder)), Screen::Pack);
    }

    pub(super) fn new_pack(&mut self) {
        let mut pack = Pack::of_level(Opened::of(AnyLevel::default()));
        pack.about = Default::default();
        self.show_pack(pack, None);
    }

    /// Only a folder is saved in place. A zip or a bundled pack opens as a copy.
    pub(super) fn edit_pack(&mut self, pack: Pack, path: &Path) {
        let folder = if file::has_extension(path, file::EXTENSION) {
            super::files::folder_of(path)
        } else {
            path.to_owned()
        };
        self.note_recent(&folder);
        self.show_pack(pack, Some(folder).filter(|it| pack::find(it, pack::MANIFEST).is_some()));
    }

    /// Brings the pack up to date with the level in the editor.
    fn gather(&mut self) -> Option<&mut PackDesk> {
        let (desk, document) = (self.pack.as_mut()?, self.workspace.document_mut());
        desk.take_back(document.level_of_any_game());
        document.mark_saved();
        Some(desk)
    }

    pub(super) fn back_to_pack(&mut self) {
        if let Some(desk) = self.gather() {
            desk.editing = None;
            self.screen = Screen::Pack;
            self.workspace.stop();
        }
    }

    pub(super) fn pack_screen(&mut self, ui: &mut Ui) {
        let Some(desk) = &mut self.pack else { return };
        if self.viewing.lab {
            crate::lab::panel().show(ui, |ui| desk.lab.ui(ui, &mut desk.history));
        }
        match desk.ui(ui, &mut self.thumbnails) {
            Some(Wish::Edit(index)) => {
                desk.editing = Some(index);
                // The level that was last edited keeps its undo history.
                let opened = &desk.pack().levels[index].opened;
                if opened.level != self.workspace.document().level_of_any_game() {
                    self.workspace = workspace::of(opened.clone(), None);
                }
                self.screen = Screen::Editor;
                self.viewing.camera.fit();
            }
            Some(Wish::Play(index)) => {
                let pack = desk.pack().clone();
                self.play_pack(pack, index, 0);
            }
            Some(Wish::AddFile) => self.ask_for_file(
                "Add a level",
                ("Levels", file::OPENABLE),
                None,
                Self::add_to_pack,
            ),
            Some(Wish::Export) => self.export_pack(),
            Some(Wish::Refused(error)) => {
                self.prompt = Some(Prompt::Failed("The level was not added", error))
            }
            None => {}
        }
    }

    fn add_to_pack(&mut self, path: PathBuf) {
        const FAILURE: &str = "The level was not added";
        let Some((pack, place, reserved)) = self.pack.as_ref().map(PackDesk::adding) else {
            return;
        };
        let add = move || {
            let (mut pack, other) = (pack, Pack::open(&path)?);
            for (place, level) in (place..).zip(&other.levels) {
                pack.insert(place, level.opened.detached(), &reserved)?;
            }
            Ok(pack)
        };
        self.load(FAILURE, add, |app, pack| {
            if let Some(desk) = &mut app.pack {
                desk.take_added("Add level", pack);
            }
        });
    }

    pub(super) fn save_pack_as(&mut self) {
        let name = self.pack.as_ref().map(|desk| file::stem_for(&desk.pack().about.name));
        self.ask_for_file(
            "Save the pack as a new folder",
            ("Pack folders", &[]),
            name,
            |app, folder| {
                let is_own =
                    app.pack.as_ref().is_some_and(|desk| desk.folder.as_ref() == Some(&folder));
                if is_own
                    || !folder.exists()
                    || folder.read_dir().is_ok_and(|mut files| files.next().is_none())
                {
                    return app.write_pack(folder);
                }
                let error =
                    LevelError::new("this is taken", "Give the name of a new or an empty folder.");
                app.prompt = Some(Prompt::NotSaved(error.in_file(&folder), Self::save_pack_as));
            },
        );
    }

    pub(super) fn write_pack(&mut self, folder: PathBuf) {
        let Some(save) = self.gather().map(|desk| desk.saving(folder.clone())) else { return };
        self.store(Self::save_pack_as, save, move |app, (pack, backups)| {
            if let Some(desk) = &mut app.pack {
                desk.note_saved(&folder, pack);
            }
            app.saved(&folder);
            if let Some(first) = backups.first() {
                let message =
                    format!("Saved. A file that was in the way is kept as {}", first.display());
                app.workspace.hand_mut().message = Some(message);
            }
        });
    }

    pub(super) fn export_pack(&mut self) {
        let name = self
            .pack
            .as_ref()
            .map(|desk| format!("{}.zip", file::stem_for(&desk.pack().about.name)));
        self.ask_for_file("Export the pack", ("Packs", &[pack::EXTENSION]), name, |app, path| {
            if let Some(pack) = app.gather().map(|desk| desk.pack().clone()) {
                app.export(path, Self::export_pack, move |path, _| pack.zipped(path));
            }
        });
    }
}
