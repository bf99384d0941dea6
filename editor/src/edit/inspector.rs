//! The panel that shows the selected item, or else the level itself.

use bankshot_levels::limits;
use bankshot_runtime::lab::Severity;
use egui::{TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::{AnyDocument as _, Desk, Tool};
use crate::debug::checks::Checker;
use crate::games::{Presented, Tools as _};
use crate::widgets::{field, heading};

/// More would only bury the rest of the panel.
const MOST_LISTED: usize = 30;

pub fn inspector<C: Presented>(
    ui: &mut Ui,
    desk: &mut Desk<C>,
    tools: &mut C::Tools,
    checker: &mut Checker<C>,
) {
    if let Some(item) = desk.hand.selected {
        // Ids of its own, or text that is half typed for one item would land in the next.
        if ui.push_id(format!("{item:?}"), |ui| tools.inspect_item(ui, desk, item)).inner {
            return;
        }
        desk.hand.selected = None;
    }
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
    tools.inspect_level(ui, desk);
    problems(ui, desk);
    if !desk.document.level().checks.is_empty() {
        heading(ui, "Checks");
        let level = desk.document.content().clone();
        checker.list(ui, &mut desk.document, &level);
    }
    if !desk.document.notes.is_empty() {
        heading(ui, "Changed by the import");
        for note in desk.document.notes.iter().take(MOST_LISTED) {
            ui.label(format!("{} {note}", icon::INFO));
        }
    }
}

pub(super) fn text_field(ui: &mut Ui, label: &str, help: &str, text: &mut String) -> bool {
    let edit = TextEdit::singleline(text).char_limit(limits::NAME_CHARS);
    field(ui, label, help, |ui| ui.add(edit.desired_width(f32::INFINITY))).changed()
}

fn problems<C: Presented>(ui: &mut Ui, Desk { document, hand }: &mut Desk<C>) {
    heading(ui, "Problems");
    let problems = document.problems();
    if problems.is_empty() {
        ui.weak(format!("{} None found.", icon::CHECK_CIRCLE));
    }
    for problem in problems.iter().take(MOST_LISTED) {
        let (sign, colour) = match problem.severity {
            Severity::Error => (icon::X_CIRCLE, ui.visuals().error_fg_color),
            Severity::Warning => (icon::WARNING, ui.visuals().warn_fg_color),
        };
        let row = |ui: &mut Ui| {
            ui.colored_label(colour, sign);
            ui.add(egui::Label::new(&problem.message).wrap().sense(egui::Sense::click())).clicked()
        };
        if ui.horizontal_top(row).inner && problem.item.is_some() {
            (hand.selected, hand.tool) = (problem.item, Tool::Select);
        }
    }
    if problems.len() > MOST_LISTED {
        ui.weak(format!("And {} more.", problems.len() - MOST_LISTED));
    }
}

pub fn item_problems<C: Presented>(ui: &mut Ui, desk: &Desk<C>, item: bankshot_levels::ItemId) {
    for problem in desk.document.problems().iter().filter(|it| it.item == Some(item)) {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("{} {}", icon::WARNING, problem.message),
        );
    }
}
