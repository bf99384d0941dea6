//! The menus and toolbar above the workspace, and the status bar below it.

use bankshot_runtime::lab::Severity;
use egui::{Align, Button, Color32, Layout, MenuBar, Panel, RichText, Ui};
use egui_phosphor::regular as icon;

use super::commands::{self, Command};
use super::{App, Screen};
use crate::widgets::{ACCENT, accent, counted, named};

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        Panel::top("commands").show(ui, |ui| {
            ui.add_space(3.0);
            MenuBar::new().ui(ui, |ui| {
                ui.set_min_height(26.0);
                for (title, groups) in commands::MENUS {
                    ui.menu_button(*title, |ui| self.menu(ui, groups));
                }
                ui.spacing_mut().button_padding = egui::vec2(6.0, 4.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                self.toolbar(ui);
            });
            ui.add_space(1.0);
        });
    }

    fn menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        ui.set_min_width(220.0);
        if groups.iter().copied().flatten().any(|command| command.label == commands::NEW.label) {
            ui.menu_button("New level of", |ui| {
                for blank in bankshot_levels::AnyLevel::blanks() {
                    if ui.button(bankshot_levels::settings::sentence_case(blank.game())).clicked() {
                        self.leave(super::files::Leave::New(blank.into()));
                    }
                }
            });
        }
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for command in *group {
                let sign = if (command.is_on)(self) { icon::CHECK } else { command.icon };
                let entry =
                    Button::new((sign, command.title(self))).shortcut_text(self.keys(command, 1));
                if named(ui.add_enabled((command.enabled)(self), entry), command.label).clicked() {
                    (command.action)(self);
                }
            }
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let speed = self.workspace.playtest().map(|playtest| playtest.clock().speed());
        if self.screen == Screen::Home {
            return;
        }
        ui.separator();
        self.tool_button(ui, &commands::HOME, false);
        if self.screen == Screen::Pack {
            commands::FILE
                .iter()
                .chain(commands::HISTORY)
                .for_each(|command| self.tool_button(ui, command, false));
            ui.separator();
            return self.tool_button(ui, &commands::LAB, true);
        }
        if self.pack.is_some() {
            self.tool_button(ui, &commands::BACK_TO_PACK, true);
        }
        ui.separator();
        let main = if speed.is_some() { commands::STOP } else { commands::PLAY };
        let text = RichText::new(format!("{} {}", main.icon, main.label)).color(Color32::BLACK);
        let button = Button::new(text).fill(ACCENT).min_size(egui::vec2(72.0, 24.0));
        self.offer(ui, &main, button);
        let groups = match speed {
            Some(_) => &[commands::FORKS, commands::TRANSPORT][..],
            None => &[commands::FILE, commands::HISTORY, commands::TOOLS, commands::VIEW],
        };
        for group in groups {
            ui.separator();
            group.iter().for_each(|command| self.tool_button(ui, command, false));
        }
        if let Some(speed) = speed {
            ui.separator();
            named(
                ui.menu_button(RichText::new(icon::ROBOT).size(16.0), |ui| {
                    self.menu(ui, &[commands::STAND_INS])
                })
                .response,
                "Stand-ins",
            )
            .on_hover_text("Hand the tank to a simulated player");
            if (commands::KEEP_WIN.enabled)(self) {
                self.tool_button(ui, &commands::KEEP_WIN, true);
            }
            ui.separator();
            self.tool_button(ui, &commands::SPEED[0], false);
            ui.add_sized([38.0, 24.0], egui::Label::new(format!("{speed}×")));
            self.tool_button(ui, &commands::SPEED[1], false);
            ui.separator();
            commands::OVERLAYS.iter().for_each(|command| self.tool_button(ui, command, true));
            self.tool_button(ui, &commands::WORKBENCH, true);
        }
        ui.separator();
        if speed.is_none() {
            self.tool_button(ui, &commands::THREAT, true);
            self.tool_button(ui, &commands::LAB, true);
        }
        self.tool_button(ui, &commands::PROBE, false);
        if commands::probing(self) {
            self.workspace.gun_chooser(ui, &mut self.viewing.probe);
        }
    }

    fn tool_button(&mut self, ui: &mut Ui, command: &Command, with_label: bool) {
        let (on, sign) = ((command.is_on)(self), RichText::new(command.icon).size(16.0));
        let button = match with_label {
            true => Button::selectable(on, (sign, command.label)),
            false => Button::selectable(on, sign),
        };
        self.offer(ui, command, button);
    }

    fn offer(&mut self, ui: &mut Ui, command: &Command, button: Button<'_>) {
        let response = named(ui.add_enabled((command.enabled)(self), button), command.label);
        let tip = |ui: &mut Ui| {
            _ = ui.label(format!("{}  ({})", command.title(self), self.keys(command, 1)))
        };
        if response.on_hover_ui(tip).clicked() {
            (command.action)(self);
        }
    }

    /// The first few of its shortcuts.
    pub(super) fn keys(&self, command: &Command, most: usize) -> String {
        let names = egui::ModifierNames::NAMES;
        let spell = |shortcut: &egui::KeyboardShortcut| {
            let key = shortcut.logical_key;
            let key =
                if key.symbol_or_name().is_ascii() { key.symbol_or_name() } else { key.name() };
            let modifiers = names.format(&shortcut.modifiers, self.ctx.os().is_mac());
            if modifiers.is_empty() { key.to_owned() } else { format!("{modifiers}+{key}") }
        };
        command.shortcuts.iter().take(most).map(spell).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        Panel::bottom("status").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.facts(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.advice(ui));
                });
            });
        });
    }

    /// From right to left.
    fn facts(&mut self, ui: &mut Ui) {
        let path = self.front().path();
        let file = path.and_then(|path| path.file_name()).map(|it| it.to_string_lossy());
        let state = if self.is_unsaved() { ", unsaved changes" } else { "" };
        if self.screen == Screen::Home {
            ui.label(if self.is_unsaved() { "The editor has unsaved changes" } else { "" });
            return;
        }
        ui.label(format!("{}{state}", file.as_deref().unwrap_or("No file yet")));
        ui.separator();
        if let Some(playtest) = self.workspace.playtest() {
            ui.monospace(format!("tick {}", playtest.now()));
            return;
        }
        let problems = self.workspace.problems();
        if !problems.is_empty() && self.screen == Screen::Editor {
            let grave = problems.iter().any(|it| it.severity == Severity::Error);
            let colour =
                if grave { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color };
            let text = format!("{} {}", icon::WARNING, counted(problems.len(), "problem"));
            ui.colored_label(colour, text);
            ui.separator();
        }
        let selection = &self.workspace.hand().selection;
        for (count, noun) in [(selection.items.len(), "object"), (selection.cells().len(), "tile")]
        {
            if count > 0 && self.screen == Screen::Editor {
                ui.label(format!("{} selected", counted(count, noun)));
                ui.separator();
            }
        }
        if let Some(at) = self.workspace.pointer() {
            ui.monospace(format!("{:.1}, {:.1}", at.x, at.y));
        }
    }

    fn advice(&self, ui: &mut Ui) {
        if self.workspace.playtest().is_some() && !commands::paused(self) {
            crate::widgets::key_hints(
                ui,
                self.workspace
                    .playtest()
                    .and_then(|it| it.legends().into_iter().next())
                    .into_iter()
                    .flatten()
                    .chain([["Right click", "select a tank"].map(str::to_owned)]),
            );
        } else if let Some(message) = &self.workspace.hand().message {
            ui.add(egui::Label::new(RichText::new(message).color(accent(ui))).truncate());
        } else if self.ctx.memory(|it| it.has_focus(crate::edit::cursor::canvas_id())) {
            ui.label("The arrows move the cursor. Enter clicks, and drags while it is held. Esc leaves the canvas.");
        } else if self.screen == Screen::Pack {
            ui.label("Drag a level to reorder it, and double-click to edit it.");
        } else if self.screen == Screen::Home {
            ui.label(
                "The arrows choose a pack, and Enter plays it. F5 tries the level in the editor.",
            );
        } else if self.screen == Screen::Editor {
            let lead = if commands::paused(self) { "" } else { "F5 plays.   " };
            let advice = format!("{lead}{}", self.workspace.hint());
            ui.add(egui::Label::new(advice).truncate());
        }
    }
}
