//! Presets against each other, on the level's board.

use std::collections::BTreeSet;

use bankshot_runtime::Playable;
use bankshot_runtime::lab::Batch;
use bankshot_runtime::lab::study::Tournament;
use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::task::Task;
use super::{charts, forms};

const ABOUT: &str = "Each pair of presets fights on this board, one bot a side, from the first tank's place and the furthest one's. \
    They change places for half the matches. A draw, after a minute, is half a win.";

pub struct Contest<C> {
    /// Until someone chooses, the presets of the level's bots.
    chosen: Option<BTreeSet<String>>,
    task: Task<C, Option<Tournament>>,
}

impl<C> Default for Contest<C> {
    fn default() -> Self {
        Self { chosen: None, task: Task::default() }
    }
}

impl<C: Playable> Contest<C> {
    pub fn ui(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch) {
        let contenders = level.contenders();
        if contenders.is_empty() {
            ui.weak("This game's enemies do not fight each other.");
            return;
        }
        forms::controls(ui, |ui| {
            forms::seeds(ui, batch);
            let is_in = |(name, is_placed): &&(String, bool)| {
                self.chosen.as_ref().map_or(*is_placed, |it| it.contains(name))
            };
            let mut chosen: BTreeSet<_> =
                contenders.iter().filter(is_in).map(|(name, _)| name.clone()).collect();
            if self.task.button(
                ui,
                "Play the tournament",
                (2..=Tournament::MOST_PRESETS).contains(&chosen.len()),
            ) {
                let (presets, batch) = (chosen.iter().cloned().collect(), *batch);
                self.task.start(ui.ctx(), level.clone(), move |level, progress| {
                    Tournament::play(level, presets, batch, progress)
                });
            }
            ui.weak(format!("Choose 2 to {} presets:", Tournament::MOST_PRESETS));
            ui.horizontal_wrapped(|ui| {
                for (name, _) in &contenders {
                    if ui.selectable_label(chosen.contains(name), name).clicked() {
                        _ = chosen.remove(name) || chosen.insert(name.clone());
                        self.chosen = Some(chosen.clone());
                    }
                }
            });
        });
        let done = self
            .task
            .done()
            .and_then(|(measured, table)| Some((table.as_ref()?, measured != level)));
        forms::results(ui, ABOUT, done, |ui, table| {
            ui.label(format!(
                "Each row's share of the points against each column, in {} matches a pair.",
                table.runs
            ));
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                Grid::new("tournament").spacing([3.0, 3.0]).show(ui, |ui| rows(ui, table))
            });
        });
    }
}

fn rows(ui: &mut Ui, table: &Tournament) {
    let (standings, size) = (table.standings(), egui::vec2(76.0, 24.0));
    let name = |preset: usize| bankshot_levels::arena::presets::label(&table.presets[preset]);
    ui.label("");
    std::iter::once("Overall".to_owned())
        .chain(standings.iter().map(|it| name(it.0)))
        .for_each(|it| _ = ui.add_sized(size, Label::new(it).truncate()));
    ui.end_row();
    for &(preset, overall) in &standings {
        ui.label(&table.presets[preset]);
        ui.add_sized(size, Label::new(RichText::new(format!("{:.0}%", overall * 100.0)).strong()));
        for &(other, _) in &standings {
            let (score, [wins, losses]) = (
                table.score(preset, other),
                [table.wins[preset][other], table.wins[other][preset]],
            );
            if other == preset {
                ui.label("");
            } else {
                charts::shaded_cell(ui, size, score, &format!("{:.0}%", score * 100.0))
                    .on_hover_text(format!(
                        "{wins} won, {} drawn, {losses} lost",
                        table.runs - wins - losses
                    ));
            }
        }
        ui.end_row();
    }
}
