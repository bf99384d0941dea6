//! Questions and errors that wait for an answer.

use std::path::PathBuf;

use bankshot_levels::LevelError;
use egui::{Align, Grid, Key, Layout, Modal, ScrollArea, Ui};

use super::dialog::Request;
use super::files::Leave;
use super::{App, commands};
use crate::widgets::{dialog_frame, heading, is_free_press};

#[derive(Clone, Debug)]
pub enum Prompt {
    Unsaved(Leave),
    Tuned(Leave),
    Replace(PathBuf, Request),
    /// Found when it is about to be saved, and found sooner.
    ChangedOnDisk(PathBuf),
    Outdated(PathBuf),
    /// Its title, and why.
    Failed(&'static str, LevelError),
    Remove(PathBuf),
    /// With the file that the work came from.
    Recover(Option<PathBuf>),
    Options,
    /// With the way to ask for another name.
    NotSaved(LevelError, fn(&mut App)),
    Shortcuts,
}

/// A button, and what it does.
type Choice = (&'static str, Box<dyn FnOnce(&mut App)>);

fn choice(label: &'static str, action: impl FnOnce(&mut App) + 'static) -> Choice {
    (label, Box::new(action))
}

/// Backs out of the prompt, and of whatever was waiting for it.
fn dismiss(app: &mut App) {
    (app.after_save, app.abandoned) = (None, None);
}

impl Prompt {
    /// Its title, text and buttons.
    fn wording(self, app: &App) -> (&'static str, String, Vec<Choice>) {
        let cancel = choice("Cancel", dismiss);
        const ELSEWHERE: &str = "Save elsewhere…";
        match self {
            Self::Unsaved(how) => {
                let after = how.clone();
                let save = choice("Save changes", move |app| {
                    app.after_save = Some(after);
                    app.save();
                });
                let discard = choice("Discard changes", move |app| app.leave_now(how));
                let text = format!("“{}” has changes that are not saved.", app.front().name());
                ("Save your changes?", text, vec![discard, cancel, save])
            }
            Self::Tuned(how) => {
                let answer = |label, keeps: bool| {
                    let how = how.clone();
                    choice(label, move |app| {
                        if keeps {
                            app.workspace.keep_tuning();
                        }
                        app.workspace.stop();
                        app.leave(how);
                    })
                };
                let text = "You changed settings during this playtest, and the level does not have them yet.";
                (
                    "Keep the tuned settings?",
                    text.to_owned(),
                    vec![answer("Discard them", false), cancel, answer("Keep them", true)],
                )
            }
            Self::Replace(path, request) => {
                let (text, then) = (format!("{} already exists.", path.display()), request.then);
                let replace = choice("Replace", move |app| then(app, path));
                (
                    "Replace the file?",
                    text,
                    vec![replace, cancel, choice(ELSEWHERE, |app| app.ask(request))],
                )
            }
            Self::ChangedOnDisk(path) => {
                let reload = choice("Load theirs", |app| {
                    dismiss(app);
                    app.reload();
                });
                let text = format!(
                    "Another program has changed {}. Saving here would lose those changes.",
                    path.display()
                );
                (
                    "The file has changed",
                    text,
                    vec![
                        choice("Overwrite", |app| app.write(path)),
                        reload,
                        cancel,
                        choice(ELSEWHERE, App::save_as),
                    ],
                )
            }
            Self::Outdated(path) => {
                let text = format!(
                    "Another program has changed {}, and you have changes of your own that are not saved.",
                    path.display()
                );
                (
                    "The file has changed",
                    text,
                    vec![choice("Load theirs", App::reload), choice("Keep mine", dismiss)],
                )
            }
            Self::Failed(title, error) => {
                (title, error.to_string(), vec![choice("Close", dismiss)])
            }
            Self::Remove(path) => {
                let text =
                    format!("This deletes {}. Your progress in the pack stays.", path.display());
                (
                    "Remove the pack?",
                    text,
                    vec![choice("Remove", move |app| app.uninstall(&path)), cancel],
                )
            }
            Self::Recover(origin) => {
                let what = origin.map_or("work that had no file yet".to_owned(), |path| {
                    format!("changes to {}", path.display())
                });
                let discard = choice("Discard it", |app| {
                    app.abandoned.take().into_iter().for_each(|claim| claim.discard());
                    app.offer_recovery();
                });
                (
                    "Recover your work?",
                    format!("Bankshot ended with unsaved {what}."),
                    vec![discard, choice("Not now", dismiss), choice("Recover", App::recover)],
                )
            }
            Self::Options => ("Options", String::new(), vec![choice("Close", dismiss)]),
            Self::NotSaved(error, ask_again) => (
                "The file was not saved",
                error.to_string(),
                vec![cancel, choice(ELSEWHERE, ask_again)],
            ),
            Self::Shortcuts => ("Shortcuts", String::new(), vec![choice("Close", dismiss)]),
        }
    }
}

impl App {
    pub(super) fn show_prompt(&mut self, was_open: bool) {
        let Some(prompt) = self.prompt.clone() else { return };
        let (lists_shortcuts, shows_options) =
            (matches!(prompt, Prompt::Shortcuts), matches!(prompt, Prompt::Options));
        let (title, text, choices) = prompt.wording(self);
        let frame = dialog_frame(&self.ctx);
        let modal = Modal::new(title.into()).frame(frame).show(&self.ctx.clone(), |ui| {
            ui.set_width(if lists_shortcuts {
                (ui.ctx().content_rect().width() - 80.0).min(1_080.0)
            } else {
                480.0
            });
            ui.heading(title);
            ui.add_space(6.0);
            if lists_shortcuts {
                let room = ui.ctx().content_rect().height() - 160.0;
                ScrollArea::vertical()
                    .min_scrolled_height(room)
                    .max_height(room)
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible)
                    .show(ui, |ui| self.shortcuts(ui));
            } else if shows_options {
                let level = self.shown_level();
                self.options_form.show(ui, &level, &mut self.viewing.options, &self.viewing.pads);
            } else {
                ui.add(egui::Label::new(text).selectable(true));
            }
            ui.add_space(14.0);
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
                // Enter takes the last choice, which is never one that loses anything.
                let mut enter = was_open && is_free_press(ui, Key::Enter);
                let clicked = choices
                    .into_iter()
                    .rev()
                    .filter(|(label, _)| ui.button(*label).clicked() | std::mem::take(&mut enter));
                clicked.map(|(_, action)| action).reduce(|first, _| first)
            };
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner)
                .inner
        });
        let closed = modal.should_close().then(|| choice("", dismiss).1);
        if let Some(action) = modal.inner.or(closed) {
            self.prompt = None;
            action(self);
            self.ctx.request_repaint();
        }
    }

    fn shortcuts(&self, ui: &mut Ui) {
        let of_menu = |(title, groups): &(&'static str, &[&[commands::Command]])| {
            let commands = groups.iter().copied().flatten().filter(|it| !it.shortcuts.is_empty());
            (
                *title,
                commands
                    .map(|it| {
                        [
                            self.keys(it, usize::MAX).replace(", Ctrl+", "\nCtrl+"),
                            it.label.to_owned(),
                        ]
                    })
                    .collect::<Vec<_>>(),
            )
        };
        let owned = |rows: &[[&str; 2]]| rows.iter().map(|row| row.map(str::to_owned)).collect();
        let canvas = [
            ["Wheel, pinch", "Zoom at the pointer"],
            ["Middle drag", "Pan"],
            ["Space+drag", "Pan"],
            ["Right drag", "Erase"],
            ["Ctrl+drag", "No snapping"],
            ["Shift+click", "Add to the selection"],
            ["Alt+click", "Pick a brush"],
            ["Arrows", "Nudge, or pan"],
        ];
        let level = self.shown_level();
        let more = [
            ("Canvas", owned(&canvas)),
            (
                "In a match",
                self.viewing.options.seats(level.game(), &crate::games::Manner::of(&level))[0]
                    .legend(&crate::games::Manner::of(&level)),
            ),
        ];
        let tables: Vec<_> = commands::MENUS.iter().map(of_menu).chain(more).collect();
        for (key, points) in [
            (Key::ArrowDown, -40.0),
            (Key::ArrowUp, 40.0),
            (Key::PageDown, -400.0),
            (Key::PageUp, 400.0),
        ] {
            if ui.input(|it| it.key_pressed(key)) {
                ui.scroll_with_delta(egui::vec2(0.0, points));
            }
        }
        ui.columns(4, |columns| {
            let mut lines = [0; 4];
            for (title, rows) in tables {
                let shortest = (0..4).min_by_key(|it| lines[*it]).unwrap_or_default();
                let ui = &mut columns[shortest];
                lines[shortest] += rows.len() + 2;
                heading(ui, title);
                Grid::new(title)
                    .min_col_width(92.0)
                    .min_row_height(16.0)
                    .spacing([10.0, 2.5])
                    .show(ui, |ui| {
                        for [keys, label] in rows {
                            ui.strong(keys);
                            ui.label(label);
                            ui.end_row();
                        }
                    });
            }
        });
    }
}
