//! The level's winning run.

use bankshot_levels::Level;
use bankshot_runtime::lab::proof::{self, Standing};
use bankshot_runtime::replay::Script;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::forms;
use super::proving::{self, Attempt};
use super::task::Task;
use crate::background::Background;
use crate::edit::{Desk, Editable};
use crate::widgets::GOOD;

const ABOUT: &str = "A winning run proves that the level can be beaten, and earns its pack a mark in the library. The search lets an \
    expert rewind after each loss, so it says nothing of how hard the level is. Your own win counts too: keep it at the end of a playtest.";

pub struct Prover<C> {
    standing: Background<Level<C>, Standing>,
    task: Task<Level<C>, Attempt>,
    has_failed: bool,
}

impl<C> Default for Prover<C> {
    fn default() -> Self {
        Self { standing: Background::default(), task: Task::default(), has_failed: false }
    }
}

/// A mark and its colour.
fn sign(ui: &Ui, standing: Standing) -> (&'static str, egui::Color32) {
    match standing {
        Standing::Wins { .. } => (icon::SEAL_CHECK, GOOD),
        Standing::NotNeeded | Standing::Missing => (icon::SEAL, ui.visuals().weak_text_color()),
        Standing::LevelChanged | Standing::NoLongerWins => {
            (icon::SEAL_WARNING, ui.visuals().warn_fg_color)
        }
    }
}

impl<C: Editable> Prover<C> {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<C>, opening: &mut Task<C, Script>) {
        if let Some((_, attempt)) =
            self.task.take().filter(|(searched, _)| searched.content == *desk.document.content())
        {
            self.has_failed = attempt.new.is_none();
            if attempt.new.is_some() {
                desk.document.end_gesture();
                desk.document.edit("Keep a winning run").proof = attempt.new;
            }
        }
        let level = desk.document.level();
        self.standing.ask(ui.ctx(), level, |level| proof::standing(level, || true));
        let standing = self.standing.answer().copied().filter(|_| self.standing.is_current());
        forms::controls(ui, |ui| {
            if self.task.button(
                ui,
                "Search for a winning run",
                standing.is_some_and(|it| !it.is_in_order()),
            ) {
                self.has_failed = false;
                self.task.start(ui.ctx(), level.clone(), |level, progress| {
                    Ok(proving::attempt(level, proving::USUAL_BUDGET, progress))
                });
            }
            if ui
                .add_enabled(level.proof.is_some(), egui::Button::new("Watch the stored run"))
                .clicked()
                && let Some(script) = proof::script(level)
            {
                opening.start(ui.ctx(), level.content.clone(), |_, _| Ok(script));
            }
        });
        forms::results(ui, "Checking…", standing.map(|it| (it, false)), |ui, standing| {
            let (sign, colour) = sign(ui, standing);
            ui.label(
                RichText::new(format!(
                    "{sign} {}.",
                    bankshot_levels::settings::sentence_case(&standing.describe())
                ))
                .size(16.0)
                .color(colour),
            );
            if self.has_failed && !standing.is_in_order() {
                ui.label(format!(
                    "The search found none in {} seconds. The level may still be beatable.",
                    proving::USUAL_BUDGET.as_secs()
                ));
            }
            ui.weak(ABOUT);
        });
    }
}
