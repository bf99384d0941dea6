//! The command palette: every command and every brush, found by typing.

use egui::{Align2, Button, Key, Modal, Modifiers, ScrollArea};

use super::App;
use super::commands::{self, Command};
use crate::widgets::{matches_query, named, search_box};

#[derive(Default)]
pub struct Finder {
    query: String,
    /// Among those that are found.
    chosen: usize,
}

enum Found {
    Command(&'static Command),
    Brush(String),
}

impl App {
    /// Each with its title. Those whose title starts with the query come first.
    fn find(&self, query: &str) -> Vec<(String, Found)> {
        let commands =
            commands::all().filter(|it| (it.enabled)(self) && it.label != commands::FINDER.label);
        let brushes = self.workspace.brushes().into_iter().filter(|_| commands::editing(self));
        let mut found: Vec<_> =
            (commands.map(|it| (it.title(self), Found::Command(it))))
                .chain(brushes.map(|name| {
                    (format!("Paint with {}", name.to_lowercase()), Found::Brush(name))
                }))
                .filter(|(title, _)| matches_query(title, query))
                .collect();
        found.sort_by_key(|(title, _)| {
            !title.to_lowercase().starts_with(&query.trim().to_lowercase())
        });
        found
    }

    pub(super) fn show_finder(&mut self) {
        let Some(mut finder) = self.finder.take() else { return };
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] =
            keys.map(|key| self.ctx.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
        let area = Modal::default_area("finder".into()).anchor(Align2::CENTER_TOP, [0.0, 90.0]);
        let modal = Modal::new("finder".into()).area(area).show(&self.ctx, |ui| {
            ui.set_width(460.0);
            let search = search_box(ui, "Type a command or a brush", &mut finder.query);
            search.request_focus();
            let mut found = self.find(&finder.query);
            let moved = (finder.chosen + usize::from(down)).saturating_sub(up.into());
            finder.chosen =
                if search.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
            let mut taken = (enter && !found.is_empty()).then_some(finder.chosen);
            ScrollArea::vertical()
                .max_height(360.0)
                .min_scrolled_height(360.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    for (index, (title, it)) in found.iter().enumerate() {
                        let (sign, keys) = match it {
                            Found::Command(command) => (command.icon, self.keys(command, 1)),
                            Found::Brush(_) => (egui_phosphor::regular::PAINT_BRUSH, String::new()),
                        };
                        let button =
                            Button::selectable(index == finder.chosen, (sign, title.as_str()))
                                .shortcut_text(keys);
                        let row = named(
                            ui.add(button.min_size(egui::vec2(ui.available_width(), 22.0))),
                            title,
                        );
                        if index == finder.chosen && (up || down || search.changed()) {
                            row.scroll_to_me(None);
                        }
                        taken = row.clicked().then_some(index).or(taken);
                    }
                    if found.is_empty() {
                        ui.weak("Nothing of that name can be done here.");
                    }
                });
            taken.map(|index| found.swap_remove(index).1)
        });
        let closes = modal.should_close();
        match modal.inner {
            None if !closes => return self.finder = Some(finder),
            None => {}
            Some(Found::Command(command)) => (command.action)(self),
            Some(Found::Brush(name)) => self.workspace.choose_brush(&name),
        }
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        self.ctx.request_repaint();
    }
}
