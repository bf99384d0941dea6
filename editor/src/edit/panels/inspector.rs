//! The panel that shows the selected pieces, or else the level itself.

use bankshot_levels::limits;
use egui::{RichText, Sense, TextEdit, Ui};
use egui_phosphor::regular as icon;

use crate::debug::checks::Checker;
use crate::edit::{Desk, Editor, Placed as _};
use crate::games::Presented;
use crate::widgets::{counted, field, heading, tally};

impl<C: Presented> Editor<C> {
    pub(in crate::edit) fn inspector(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<C>,
        checker: &mut Checker<C>,
    ) {
        if desk.hand.selection.items.is_empty() {
            return level(ui, desk, &mut self.forms, checker);
        }
        title(ui, desk);
        // Ids of its own, or text that is half typed for one selection would land in the next.
        let items = &desk.hand.selection.items;
        ui.push_id(format!("{:?}{}", items.first(), items.len()), |ui| {
            C::pieces_form(ui, desk, &mut self.forms)
        });
    }
}

fn title<C: Presented>(ui: &mut Ui, desk: &Desk<C>) {
    let (level, pieces) = (desk.document.content(), desk.selected().collect::<Vec<_>>());
    ui.add_space(8.0);
    if let [(item, piece)] = pieces[..] {
        let name = level.items().zip(level.names()).find(|((id, _), _)| *id == item).map(|it| it.1);
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(40.0), Sense::hover());
            super::palette::portrait(ui, rect, piece);
            ui.add(
                egui::Label::new(RichText::new(name.unwrap_or_default()).size(16.0).strong())
                    .truncate(),
            );
        });
    } else {
        let kinds: Vec<_> = pieces.iter().map(|(_, it)| it.kind()).collect();
        ui.label(RichText::new(counted(pieces.len(), "object")).size(16.0).strong());
        ui.weak(
            tally(kinds.iter().map(String::as_str))
                .split_once('(')
                .map_or("", |it| it.1.trim_end_matches(')')),
        );
    }
}

fn level<C: Presented>(
    ui: &mut Ui,
    desk: &mut Desk<C>,
    forms: &mut C::Forms,
    checker: &mut Checker<C>,
) {
    heading(ui, "Level");
    let level = desk.document.level();
    let (mut name, mut author) = (level.name.clone(), level.author.clone());
    if text_field(ui, "Name", "What players see in a list of levels.", &mut name) {
        desk.document.edit("Rename").name = name;
    }
    if text_field(ui, "Author", "Who made the level.", &mut author) {
        desk.document.edit("Change author").author = author;
    }
    let mut briefing = desk.document.level().briefing.clone();
    if text_field(ui, "Briefing", "A line for the banner before it is played.", &mut briefing) {
        desk.document.edit("Change briefing").briefing = briefing;
    }
    import_notes(ui, desk);
    C::level_form(ui, desk, forms);
    if !desk.document.level().checks.is_empty() {
        heading(ui, "Checks");
        let level = desk.document.content().clone();
        checker.list(ui, &mut desk.document, &level);
    }
}

fn import_notes<C: Presented>(ui: &mut Ui, desk: &mut Desk<C>) {
    let notes = &desk.document.level().import_notes;
    if !notes.is_empty() {
        heading(ui, "Changed by the import");
        notes
            .iter()
            .take(limits::NOTES)
            .for_each(|note| _ = ui.label(format!("{} {note}", icon::INFO)));
        if ui.button("Clear these notes").clicked() {
            desk.document.edit("Clear import notes").import_notes.clear();
        }
    }
}

pub fn text_field(ui: &mut Ui, label: &str, help: &str, text: &mut String) -> bool {
    let edit = TextEdit::singleline(text).char_limit(limits::NAME_CHARS);
    field(ui, label, help, |ui| ui.add(edit.desired_width(f32::INFINITY))).changed()
}
