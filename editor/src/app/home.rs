//! The home screen: the library, and the ways into the editor.

use std::path::PathBuf;

use bankshot_runtime::lab::proof::Standing;
use egui::{
    Align, Button, CentralPanel, Color32, Frame, Key, Label, Layout, Panel, RichText, ScrollArea,
    TextEdit, Ui,
};
use egui_phosphor::regular as icon;

use super::files::Leave;
use super::prompts::Prompt;
use super::{App, commands};
use crate::campaign::Exhibit;
use crate::library::{Entry, Library, Origin, Summary};
use crate::widgets::{self, ACCENT, Card, clock_time, counted, heading, named};

pub struct Home {
    pub library: Library,
    search: String,
    /// With none, the first.
    pub selected: Option<Origin>,
    /// People who play besides the first.
    pub guests: u8,
}

impl Home {
    pub fn new(library: Library) -> Self {
        Self { library, search: String::new(), selected: None, guests: 0 }
    }

    pub fn chosen(&self) -> Option<&Entry> {
        let entries = &self.library.entries;
        entries.iter().find(|it| Some(&it.origin) == self.selected.as_ref()).or(entries.first())
    }
}

/// What someone chose to do with a pack.
enum Choice {
    Play(usize),
    Exhibit(usize, Exhibit),
    OpenCopy,
    Remove(PathBuf),
}

impl Summary {
    /// The first level that is not cleared, or else the first.
    fn next_level(&self) -> usize {
        self.levels
            .iter()
            .position(|level| !self.progress.is_cleared(&level.key))
            .unwrap_or_default()
    }

    fn standing(&self) -> String {
        let cleared =
            self.levels.iter().filter(|level| self.progress.is_cleared(&level.key)).count();
        match (cleared, self.progress.best_score) {
            (0, 0) => counted(self.levels.len(), "level"),
            (0, best) => format!("{}, best score {best}", counted(self.levels.len(), "level")),
            (_, best) => format!("{cleared} of {} cleared, best score {best}", self.levels.len()),
        }
    }
}

impl App {
    pub(super) fn home_screen(&mut self, ui: &mut Ui) {
        let roomy = Frame::side_top_panel(ui.style()).inner_margin(14);
        Panel::left("ways in")
            .resizable(false)
            .exact_size(236.0)
            .frame(roomy)
            .show(ui, |ui| self.ways_in(ui));
        let home = self.home();
        let is_scanning = home.library.poll();
        let words = home.search.to_lowercase();
        let matches = |entry: &Entry| {
            let about = entry
                .summary
                .as_ref()
                .map(|it| format!("{} {}", it.about.author, it.about.description));
            let text = format!("{} {}", entry.title(), about.unwrap_or_default()).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        let entries = &home.library.entries;
        let shown: Vec<_> = (0..entries.len())
            .filter(|&index| words.is_empty() || matches(&entries[index]))
            .collect();
        let selected = shown
            .iter()
            .find(|&&index| Some(&entries[index].origin) == home.selected.as_ref())
            .or(shown.first())
            .copied();
        let mut choice = None;
        if let Some(index) = selected {
            let panel = Panel::right("pack").resizable(false).exact_size(320.0).frame(roomy);
            let takes_enter = !self.is_asking() && !self.typing;
            choice = panel
                .show(ui, |ui| details(ui, self.home(), index, takes_enter))
                .inner
                .map(|it| (index, it));
        }
        let table =
            CentralPanel::default().frame(Frame::new().fill(widgets::table(ui)).inner_margin(14));
        let opened = table.show(ui, |ui| self.shelf(ui, &shown, selected, is_scanning)).inner;
        if let Some((index, choice)) = choice.or(opened) {
            let origin = self.home().library.entries[index].origin.clone();
            match choice {
                Choice::Play(level) => self.play_from_library(origin, level),
                Choice::Exhibit(level, exhibit) => self.exhibit(origin, level, exhibit),
                Choice::OpenCopy => self.leave(Leave::CopyOf(origin)),
                Choice::Remove(path) => self.prompt = Some(Prompt::Remove(path)),
            }
        }
    }

    fn ways_in(&mut self, ui: &mut Ui) {
        ui.label(RichText::new("Bankshot").size(30.0).color(widgets::accent(ui)));
        ui.add_space(10.0);
        for command in commands::WAYS_IN {
            let button = Button::new((
                RichText::new(command.icon).size(17.0),
                RichText::new(command.label).size(14.0),
            ));
            let button = button
                .shortcut_text(self.keys(command, 1))
                .frame_when_inactive(false)
                .min_size(egui::vec2(ui.available_width(), 30.0));
            if named(ui.add(button), command.label).clicked() {
                (command.action)(self);
            }
        }
        if !self.preferences.recent.is_empty() {
            heading(ui, "Recent files");
        }
        for path in self.preferences.recent.clone() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let button = ui.add(Button::new(name).frame_when_inactive(false).truncate());
            if button.on_hover_text(path.display().to_string()).clicked() {
                self.leave(Leave::OpenFile(path));
            }
        }
    }

    fn shelf(
        &mut self,
        ui: &mut Ui,
        shown: &[usize],
        selected: Option<usize>,
        is_scanning: bool,
    ) -> Option<(usize, Choice)> {
        let takes_keys = !self.is_asking() && !self.typing && !ui.ctx().egui_wants_keyboard_input();
        let (Some(home), thumbnails) = (&mut self.home, &mut self.thumbnails) else { return None };
        ui.horizontal(|ui| {
            let label = ui.label(RichText::new("Packs").size(20.0));
            ui.add(
                TextEdit::singleline(&mut home.search)
                    .hint_text("Search")
                    .background_color(ui.visuals().panel_fill)
                    .desired_width(200.0),
            )
            .labelled_by(label.id);
            ui.weak(if is_scanning {
                "Looking for packs…"
            } else {
                "Drop a pack here to install it."
            });
        });
        ui.add_space(8.0);
        if shown.is_empty() && !is_scanning {
            ui.label("No pack matches.");
        }
        let row = widgets::card_columns(ui) as isize;
        let steps = [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
        ];
        let step =
            steps.into_iter().find(|(key, _)| takes_keys && ui.input(|it| it.key_pressed(*key)));
        let place = shown.iter().position(|it| Some(*it) == selected);
        let reached = step.and_then(|(_, by)| shown.get(place?.checked_add_signed(by)?).copied());
        if let Some(index) = reached {
            home.selected = Some(home.library.entries[index].origin.clone());
            ui.ctx().request_repaint();
        }
        let mut opened = None;
        widgets::cards(ui, shown.len(), |ui, place, size| {
            let (index, entry) = (shown[place], &home.library.entries[shown[place]]);
            let summary = entry.summary.as_ref().ok();
            let note =
                summary.map_or(format!("{} This pack is broken", icon::WARNING), Summary::standing);
            let card = Card {
                title: &entry.title(),
                note: &note,
                level: summary.and_then(|it| it.cover.as_ref()),
                is_selected: selected == Some(index),
            };
            let response = card.show(ui, size, thumbnails);
            if response.clicked() {
                home.selected = Some(entry.origin.clone());
            }
            if reached == Some(index) {
                response.scroll_to_me(None);
            }
            let is_entered = selected == Some(index)
                && response.has_focus()
                && ui.input(|it| it.key_pressed(Key::Enter));
            if response.double_clicked() || is_entered {
                opened = summary.map(|it| (index, Choice::Play(it.next_level())));
            }
        });
        opened
    }
}

fn details(ui: &mut Ui, home: &mut Home, index: usize, takes_enter: bool) -> Option<Choice> {
    let (entry, mut choice) = (&home.library.entries[index], None);
    ui.add(Label::new(RichText::new(entry.title()).size(22.0).strong()).truncate());
    Panel::bottom("housekeeping")
        .frame(Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() }))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                if entry.summary.is_ok() && ui.button("Open a copy in the editor").clicked() {
                    choice = Some(Choice::OpenCopy);
                }
                if let Origin::Installed(path) = &entry.origin
                    && ui.button("Remove…").clicked()
                {
                    choice = Some(Choice::Remove(path.clone()));
                }
            });
        });
    let summary = match &entry.summary {
        Ok(summary) => summary,
        Err(error) => {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            return choice;
        }
    };
    let about = &summary.about;
    let facts = [about.author.clone(), format!("version {}", about.version), about.licence.clone()];
    ui.add(
        Label::new(
            RichText::new(
                facts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · "),
            )
            .weak(),
        )
        .truncate(),
    );
    if summary.progress.is_damaged {
        let text = format!(
            "Your progress cannot be read. Mend progress/{}.json, or play on and it is kept as .bak.",
            summary.id
        );
        ui.colored_label(ui.visuals().warn_fg_color, text);
    }
    let marks = home.library.marks.of(ui.ctx(), &entry.origin);
    beatable(ui, marks);
    ScrollArea::vertical()
        .id_salt("description")
        .max_height(110.0)
        .show(ui, |ui| ui.label(&about.description));
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label("Players");
        let least = u8::from(summary.is_versus);
        for guests in least..bankshot_runtime::MOST_PLAYERS as u8 {
            let chip =
                ui.selectable_label(home.guests.max(least) == guests, format!(" {} ", guests + 1));
            if named(chip, &counted(usize::from(guests) + 1, "player")).clicked() {
                home.guests = guests;
            }
        }
    });
    let next = summary.next_level();
    let text = if next == 0 {
        "Play the pack".to_owned()
    } else {
        format!("Continue from level {}", next + 1)
    };
    let play = Button::new(RichText::new(text).size(16.0).color(Color32::BLACK)).fill(ACCENT);
    let enter = takes_enter && widgets::is_free_press(ui, Key::Enter);
    if !summary.levels.is_empty()
        && (ui.add_sized([ui.available_width(), 36.0], play).clicked() || enter)
    {
        choice = Some(Choice::Play(next));
    }
    heading(ui, "Start from any level");
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| levels(ui, summary, marks))
        .inner
        .or(choice)
}

/// Always one line high, so that nothing moves when the answer comes.
fn beatable(ui: &mut Ui, marks: &[Standing]) {
    let (proven, needed) = (
        marks.iter().filter(|it| it.is_proven()).count(),
        marks.iter().filter(|it| **it != Standing::NotNeeded).count(),
    );
    let line = match proven {
        0 => ui.label(" "),
        _ if proven == needed => {
            ui.colored_label(widgets::GOOD, format!("{} Beatable", icon::SEAL_CHECK))
        }
        _ => ui.weak(format!(
            "{} {proven} of {} proven beatable",
            icon::SEAL,
            counted(needed, "level")
        )),
    };
    line.on_hover_text("The pack holds a winning run of each such level, which was just played through to check it.");
}

fn levels(ui: &mut Ui, summary: &Summary, marks: &[Standing]) -> Option<Choice> {
    let (progress, mut choice) = (&summary.progress, None);
    ScrollArea::vertical().id_salt(&summary.id).auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        summary.levels.len(),
        |ui, rows| {
            for index in rows {
                let level = &summary.levels[index];
                let sign =
                    if progress.is_cleared(&level.key) { icon::CHECK_CIRCLE } else { icon::CIRCLE };
                let score = || {
                    progress.best_level_score(&level.key).map(|it| counted(it as usize, "point"))
                };
                let best = progress
                    .best_ticks(&level.key)
                    .map(clock_time)
                    .or_else(score)
                    .unwrap_or_default();
                let info = if level.notes.is_empty() { "" } else { icon::INFO };
                let row =
                    Button::new(format!("{sign} {}. {} {info}", index + 1, level.name).trim_end())
                        .shortcut_text(best);
                let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) =
                        (0.0, 4.0);
                    let exhibits = [
                        (Exhibit::Race, icon::GHOST, "Race the winning run"),
                        (Exhibit::Watch, icon::EYE, "Watch the winning run"),
                    ];
                    for (exhibit, sign, name) in exhibits
                        .into_iter()
                        .filter(|_| marks.get(index).is_some_and(|it| it.is_proven()))
                    {
                        if widgets::icon_button(ui, sign, &format!("{name} of level {}", index + 1))
                            .on_hover_text(name)
                            .clicked()
                        {
                            choice = Some(Choice::Exhibit(index, exhibit));
                        }
                    }
                    let row = ui.add(
                        row.frame_when_inactive(false)
                            .truncate()
                            .min_size(egui::vec2(ui.available_width(), 0.0)),
                    );
                    if (if level.notes.is_empty() { row } else { row.on_hover_text(&level.notes) })
                        .clicked()
                    {
                        choice = Some(Choice::Play(index));
                    }
                });
            }
        },
    );
    choice
}
