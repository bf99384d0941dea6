//! A pack being edited: its manifest, and its levels in order.

use std::path::{Path, PathBuf};

use bankshot_levels::file::Opened;
use bankshot_levels::pack::Pack;
use bankshot_levels::{AnyLevel, LevelError, limits, with_game};
use bankshot_runtime::Playable as _;
use egui::{Button, CentralPanel, DragValue, Frame, Panel, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::history::History;
use super::panels::text_field;
use crate::background::Background;
use crate::draw::Thumbnails;
use crate::widgets::{self, ACCENT, Card, field, heading, named};

pub struct PackDesk {
    pub history: History<Pack>,
    /// As it was last opened or saved.
    saved: Pack,
    /// The folder may have changed since this work was begun, so no file there counts as ours.
    pub is_recovered: bool,
    /// Where Save writes.
    pub folder: Option<PathBuf>,
    selected: usize,
    /// The level that is open in the editor.
    pub editing: Option<usize>,
    pub lab: crate::lab::curve::PackLab,
    /// Of the selected level.
    problems: Background<AnyLevel, Vec<bankshot_runtime::lab::Problem>>,
}

/// What the pack's screen asks of the app.
pub enum Wish {
    Edit(usize),
    Play(usize),
    AddFile,
    Export,
    Refused(LevelError),
}

impl PackDesk {
    pub fn new(pack: Pack, folder: Option<PathBuf>) -> Self {
        Self {
            history: History::new(pack.clone()),
            saved: pack,
            is_recovered: false,
            folder,
            selected: 0,
            editing: None,
            lab: Default::default(),
            problems: Background::default(),
        }
    }

    pub fn pack(&self) -> &Pack {
        self.history.present()
    }

    pub fn is_unsaved(&self) -> bool {
        *self.pack() != self.saved
    }

    pub fn saved(&self) -> &Pack {
        &self.saved
    }

    /// The work of saving, which returns the pack and the copies that it made of other programs' changes.
    pub fn saving(
        &self,
        folder: PathBuf,
    ) -> impl FnOnce() -> Result<(Pack, Vec<PathBuf>), LevelError> + use<> {
        let is_ours = self.folder.as_ref() == Some(&folder) && !self.is_recovered;
        let (pack, last_saved) = (self.pack().clone(), is_ours.then(|| self.saved.clone()));
        move || pack.save_folder(&folder, last_saved.as_ref()).map(|backups| (pack, backups))
    }

    pub fn note_saved(&mut self, folder: &Path, pack: Pack) {
        (self.saved, self.folder) = (pack, Some(folder.to_owned()));
        self.is_recovered = false;
    }

    /// The file names that already stand for a level, on disk and in players' progress.
    fn reserved(&self) -> impl Fn(&str) -> bool + use<> {
        let (saved, folder) = (self.saved.clone(), self.folder.clone());
        move |name| {
            saved.came_with(name)
                || folder.as_ref().is_some_and(|it| bankshot_levels::pack::find(it, name).is_some())
        }
    }

    /// The pack, with the editor's work on the level that is open there.
    pub fn with_work_on(&self, level: AnyLevel) -> Pack {
        let mut pack = self.pack().clone();
        if let Some(index) = self.editing.filter(|&index| pack.levels[index].opened.level != level)
        {
            pack.replace(index, level, self.reserved());
        }
        pack
    }

    /// Takes that work into the pack, as one step.
    pub fn take_back(&mut self, level: AnyLevel) {
        if let Some(index) = self.editing {
            let pack = self.with_work_on(level);
            let step = format!("Edit {}", pack.levels[index].name());
            *self.history.edit(&step) = pack;
            self.history.seal();
        }
    }

    /// The pack, the place after the selected level, and the file names that a new level must avoid.
    pub fn adding(&self) -> (Pack, usize, impl Fn(&str) -> bool + use<>) {
        let place = (self.selected + 1).min(self.pack().levels.len());
        (self.pack().clone(), place, self.reserved())
    }

    /// Takes what came of [`Self::adding`].
    pub fn take_added(&mut self, step: &str, pack: Pack) {
        let added = pack.levels.len() - self.pack().levels.len();
        self.selected = (self.selected + added).min(pack.levels.len().saturating_sub(1));
        *self.history.edit(step) = pack;
    }

    fn add(&mut self, step: &str, opened: Opened) -> Result<(), LevelError> {
        let (mut pack, place, reserved) = self.adding();
        pack.insert(place, opened, reserved)?;
        self.take_added(step, pack);
        Ok(())
    }

    fn move_to(&mut self, from: usize, to: usize) {
        let levels = &mut self.history.edit("Reorder levels").levels;
        let level = levels.remove(from);
        levels.insert(to, level);
        self.selected = to;
    }

    pub fn ui(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails) -> Option<Wish> {
        let form = |ui: &mut Ui| {
            self.manifest(ui);
            self.selected_level(ui)
        };
        let panel = Panel::right("manifest").resizable(false).exact_size(330.0);
        let mut wish = panel.show(ui, |ui| egui::ScrollArea::vertical().show(ui, form).inner).inner;
        CentralPanel::default().frame(Frame::new().fill(widgets::table(ui)).inner_margin(14)).show(
            ui,
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    let mut button = |sign, label: String| {
                        named(ui.button(format!("{sign} {label}")), &label).clicked()
                    };
                    for blank in AnyLevel::blanks() {
                        if button(icon::PLUS, format!("New {} level", blank.game())) {
                            wish =
                                self.add("Add level", Opened::of(blank)).err().map(Wish::Refused);
                        }
                    }
                    for (sign, label, wanted) in [
                        (icon::FILE_PLUS, "Add from a file…", Wish::AddFile),
                        (icon::FILE_ZIP, "Export the zip…", Wish::Export),
                    ] {
                        wish = button(sign, label.to_owned()).then_some(wanted).or(wish.take());
                    }
                });
                ui.add_space(8.0);
                wish = self.levels(ui, thumbnails).or(wish.take());
            },
        );
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.history.seal();
        }
        wish
    }

    fn levels(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails) -> Option<Wish> {
        let (levels, mut wish) = (self.pack().levels.clone(), None);
        widgets::cards(ui, levels.len(), |ui, index, size| {
            let title = format!("{}. {}", index + 1, levels[index].name());
            let card = Card {
                title: &title,
                note: levels[index].file(),
                level: Some(&levels[index]),
                is_selected: index == self.selected,
            };
            let response = card.show(ui, size, thumbnails);
            response.dnd_set_drag_payload(index);
            if response.clicked() || response.drag_started() {
                self.selected = index;
            }
            if response.double_clicked() {
                wish = Some(Wish::Edit(index));
            }
            if let Some(from) = response.dnd_hover_payload::<usize>().filter(|from| **from != index)
            {
                let x = if *from < index {
                    response.rect.right() + 3.0
                } else {
                    response.rect.left() - 3.0
                };
                ui.painter().vline(x, response.rect.y_range(), (3.0, ACCENT));
            }
            if let Some(from) =
                response.dnd_release_payload::<usize>().filter(|from| **from < levels.len())
            {
                self.move_to(*from, index);
            }
        });
        wish
    }

    fn manifest(&mut self, ui: &mut Ui) {
        heading(ui, "Pack");
        let mut about = self.pack().about.clone();
        let help = "With the author, it tells this pack from others: keep both for an update.";
        let mut step = text_field(ui, "Pack name", help, &mut about.name).then_some("Rename pack");
        step = text_field(ui, "Author", "Who made the pack.", &mut about.author)
            .then_some("Change author")
            .or(step);
        step = text_field(ui, "Version", "Raise it when you share an update.", &mut about.version)
            .then_some("Change version")
            .or(step);
        step = text_field(ui, "Licence", "What others may do with it.", &mut about.licence)
            .then_some("Change licence")
            .or(step);
        let lives = field(ui, "Lives", "A lost level costs one.", |ui| {
            ui.add(DragValue::new(&mut about.lives).range(1..=limits::LIVES).speed(0.05))
        });
        let bonus = field(ui, "Extra life every", "This many levels. 0 is never.", |ui| {
            ui.add(
                DragValue::new(&mut about.extra_life_every)
                    .range(0..=limits::PACK_LEVELS)
                    .speed(0.05),
            )
        });
        let endless =
            field(ui, "Endless", "After the last level, the first comes round again.", |ui| {
                ui.checkbox(&mut about.endless, "")
            });
        step = endless.changed().then_some("Change ending").or(step);
        let lives = lives | bonus;
        let description = TextEdit::multiline(&mut about.description)
            .char_limit(limits::DESCRIPTION_CHARS)
            .desired_rows(3)
            .desired_width(f32::INFINITY);
        let description =
            field(ui, "Description", "Shown in the library.", |ui| ui.add(description));
        let step = lives
            .changed()
            .then_some("Change lives")
            .or(description.changed().then_some("Change description"))
            .or(step);
        if let Some(step) = step {
            self.history.edit(step).about = about;
        }
    }

    fn selected_level(&mut self, ui: &mut Ui) -> Option<Wish> {
        let last = self.pack().levels.len().checked_sub(1)?;
        self.selected = self.selected.min(last);
        let (index, entry) = (self.selected, self.pack().levels[self.selected].clone());
        let renamed = |name: String| {
            let mut level = entry.opened.level.clone();
            with_game!(&mut level, level => level.name = name);
            level
        };
        heading(ui, &format!("Level {}", index + 1));
        let mut name = entry.name().to_owned();
        if ui
            .push_id(index, |ui| {
                text_field(
                    ui,
                    "Level name",
                    "Once the pack is saved, its file keeps its name.",
                    &mut name,
                )
            })
            .inner
        {
            let reserved = self.reserved();
            self.history.edit("Rename level").replace(index, renamed(name), reserved);
        }
        ui.add_space(4.0);
        let buttons = |ui: &mut Ui| {
            let mut button = |sign, label, enabled| {
                named(ui.add_enabled(enabled, Button::new(format!("{sign} {label}"))), label)
                    .clicked()
            };
            let mut wish =
                button(icon::PENCIL_SIMPLE, "Edit level", true).then_some(Wish::Edit(index));
            wish = button(icon::PLAY, "Play from here", true).then_some(Wish::Play(index)).or(wish);
            if button(icon::ARROW_LEFT, "Earlier", index > 0) {
                self.move_to(index, index - 1);
            }
            if button(icon::ARROW_RIGHT, "Later", index < last) {
                self.move_to(index, index + 1);
            }
            if button(icon::COPY, "Duplicate level", true) {
                let name: String = entry.name().chars().take(limits::NAME_CHARS - 5).collect();
                let copy = Opened { level: renamed(name + " copy"), ..entry.opened.clone() };
                wish = self.add("Duplicate level", copy).err().map(Wish::Refused);
            }
            if button(icon::TRASH, "Remove level", true) {
                self.history.edit("Remove level").levels.remove(index);
            }
            wish
        };
        let wish = ui.horizontal_wrapped(buttons).inner;
        // Below the buttons, which must not move when these arrive.
        self.problems.ask(
            ui.ctx(),
            &entry.opened.level,
            |it| with_game!(it, level => level.content.problems()),
        );
        for problem in self.problems.answer().into_iter().flatten().take(5) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{} {}", icon::WARNING, problem.message),
            );
        }
        for note in entry.opened.level.import_notes().iter().take(5) {
            ui.weak(format!("{} {note}", icon::INFO));
        }
        wish
    }
}
