//! Asks for a win rate, and offers the settings that give it.

use bankshot_levels::settings::sentence_case;
use bankshot_runtime::lab::autotune::{self, Tuning};
use bankshot_runtime::lab::{Batch, Knob, Skill};
use egui::{Button, DragValue, Grid, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::task::Task;
use super::{forms, words};
use crate::edit::{Desk, Editable};
use crate::widgets::{counted, field, icon_button};

const ABOUT: &str = "Searches the listed settings for the least change that makes the simulated player win as often as you ask, \
    and confirms it on seeds that the search did not see. Nothing changes until you apply it.";
/// Enough to confirm a win rate to within 3 points.
const RUNS: u32 = 1_000;

pub struct Tuner<C> {
    percent: u8,
    knobs: Vec<String>,
    /// With the verdict in words.
    task: Task<C, (Tuning<C>, String)>,
}

impl<C: Editable> Default for Tuner<C> {
    fn default() -> Self {
        Self {
            percent: 60,
            knobs: C::USUAL_KNOBS.iter().map(|it| (*it).to_owned()).collect(),
            task: Task::default(),
        }
    }
}

impl<C: Editable> Tuner<C> {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<C>, batch: &mut Batch) {
        let level = desk.document.content().clone();
        forms::controls(ui, |ui| self.controls(ui, &level, batch));
        let done = self.task.done().map(|(measured, done)| {
            ((measured, done), *measured != level && done.0.level != level)
        });
        forms::results(ui, ABOUT, done, |ui, (measured, (tuning, verdict))| {
            ui.label(verdict);
            let label =
                if tuning.is_reached { "Apply these settings" } else { "Apply the nearest anyway" };
            if tuning.changes.is_empty() {
            } else if tuning.level == level {
                ui.weak("The level has these settings. Undo takes them back.");
            } else if ui.add_enabled(*measured == level, Button::new(label)).clicked() {
                desk.document.end_gesture();
                desk.document.edit("Auto-tune").content = tuning.level.clone();
            }
            let table = |ui: &mut Ui| {
                for change in &tuning.changes {
                    ui.label(sentence_case(&change.setting.replace('.', ": ")));
                    ui.label(format!("{} {} {}", change.from, icon::ARROW_RIGHT, change.to));
                    ui.weak(if change.setting.starts_with("rules.") {
                        String::new()
                    } else {
                        format!("for {}", counted(change.holders, "tank"))
                    });
                    ui.end_row();
                }
            };
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Grid::new("changes").striped(true).spacing([28.0, 3.0]).show(ui, table)
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch) {
        forms::player(ui, batch);
        field(ui, "Should win", "The share of its matches.", |ui| {
            ui.add(DragValue::new(&mut self.percent).range(0..=100).speed(0.3).suffix("%"))
        });
        if self.task.button(ui, "Find the settings", !self.knobs.is_empty()) {
            let (names, target, batch) = (
                self.knobs.clone(),
                f64::from(self.percent) / 100.0,
                Batch { runs: RUNS, ..*batch },
            );
            self.task.start(ui.ctx(), level.clone(), move |level, progress| {
                let knobs: Vec<_> =
                    names.iter().filter_map(|it| Knob::find(level, it).ok()).collect();
                let tuning = autotune::tune(level, &knobs, target, batch, progress)?;
                let verdict =
                    words::verdict(&tuning, target, batch.player.map_or("idle", Skill::name));
                Ok((tuning, verdict))
            });
        }
        let mut numbers = 1..;
        self.knobs.retain_mut(|name| {
            let label = format!("Setting {}", numbers.next().unwrap_or_default());
            let row = |ui: &mut Ui| {
                (
                    forms::knob(ui, &label, level, name),
                    icon_button(ui, icon::X, &format!("Remove {label}")),
                )
                    .1
            };
            !ui.horizontal(row).inner.clicked()
        });
        if ui.button("Add a setting").clicked() {
            self.knobs.push(C::USUAL_KNOBS.first().copied().unwrap_or_default().to_owned());
        }
    }
}
