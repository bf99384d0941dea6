//! The level's problems, each with its place and its fix.

use bankshot_runtime::lab::{Problem, Severity};
use egui::{Button, Label, ScrollArea, Sense, Ui};
use egui_phosphor::regular as icon;

use crate::edit::{Desk, Editable, Editor, Selection, Tool};
use crate::widgets::{heading, named};

/// More would cost a frame its time, and nobody would read them.
const MOST_LISTED: usize = 30;

impl<C: Editable> Editor<C> {
    pub(in crate::edit) fn problems_panel(&mut self, ui: &mut Ui, desk: &mut Desk<C>) {
        let (problems, is_current, mut shown) = (self.problems(), self.survey.is_current(), None);
        heading(ui, "Problems");
        ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
            if problems.is_empty() && self.survey.answer().is_some() {
                ui.weak(format!("{} None found.", icon::CHECK_CIRCLE));
            }
            for problem in problems.iter().take(MOST_LISTED) {
                let (shows, fixes) = row(ui, problem);
                shown = Some(problem).filter(|_| shows).or(shown);
                // A fix for the level as it was could make things worse.
                if let Some(fix) = problem.fix.filter(|_| fixes && is_current) {
                    desk.document.end_gesture();
                    desk.change(fix.label, |level| level.mend(problem.item, fix.remedy));
                }
            }
            if problems.len() > MOST_LISTED {
                ui.weak(format!("And {} more.", problems.len() - MOST_LISTED));
            }
        });
        if let Some(&Problem { item, at: Some(at), .. }) = shown {
            (desk.hand.selection, desk.hand.tool) = (Selection::of(item), Tool::Select);
            self.spotlight = Some((at, ui.input(|input| input.time)));
        }
    }
}

/// Whether its text was clicked, and whether its fix was.
fn row(ui: &mut Ui, problem: &Problem) -> (bool, bool) {
    let (sign, colour) = match problem.severity {
        Severity::Error => (icon::X_CIRCLE, ui.visuals().error_fg_color),
        Severity::Warning => (icon::WARNING, ui.visuals().warn_fg_color),
    };
    let words = |ui: &mut Ui| {
        let text = ui.add(Label::new(&problem.message).wrap().sense(Sense::click()));
        let text = if problem.at.is_some() {
            text.on_hover_cursor(egui::CursorIcon::PointingHand)
        } else {
            text
        };
        let fix = problem
            .fix
            .map(|fix| named(ui.add(Button::new((icon::WRENCH, fix.label)).small()), fix.label));
        (text.clicked(), fix.is_some_and(|it| it.clicked()))
    };
    let row = |ui: &mut Ui| {
        ui.colored_label(colour, sign);
        ui.vertical(words).inner
    };
    ui.horizontal_top(row).inner
}
