//! How often each start position wins when the tanks are equal.

use bankshot_runtime::Playable;
use bankshot_runtime::lab::Batch;
use bankshot_runtime::lab::study::{self, Start};
use egui::{ScrollArea, Ui};

use super::task::Task;
use super::{charts, forms, words};
use crate::draw::{PLATE, Sketch};
use crate::widgets::ACCENT;

const ABOUT: &str = "Puts the same bot on every start position, and counts how often each wins. On a fair map they win equally often.";

pub struct Fairness<C>(Task<C, Option<Vec<Start>>>);

impl<C> Default for Fairness<C> {
    fn default() -> Self {
        Self(Task::default())
    }
}

impl<C: Playable> Fairness<C> {
    pub fn ui(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch) {
        forms::controls(ui, |ui| {
            forms::seeds(ui, batch);
            if self.0.button(ui, "Measure the fairness", true) {
                let batch = *batch;
                self.0.start(ui.ctx(), level.clone(), move |level, progress| {
                    study::fairness(level, batch, progress)
                });
            }
        });
        let done = self.0.done().map(|(measured, starts)| (starts, measured != level));
        forms::results(ui, ABOUT, done, |ui, starts| {
            let Some(starts) = starts else {
                ui.label(words::NO_RIVAL_STARTS);
                return;
            };
            ui.label(words::fairness(starts));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (number, start) in (1..).zip(starts) {
                    ui.label(format!("Start {number} wins {}", words::rate(start.wins)));
                    charts::share_bar(ui, start.wins, ACCENT);
                }
            });
        });
    }

    pub fn draw(&self, sketch: &mut Sketch, level: &C) {
        let starts = self
            .0
            .done()
            .filter(|(measured, _)| measured == level)
            .and_then(|(_, starts)| starts.as_ref());
        for (number, start) in (1..).zip(starts.into_iter().flatten()) {
            sketch.label(
                start.at + glam::Vec2::Y * sketch.points(32.0),
                PLATE,
                format!("Start {number}: {:.0}%", start.wins.value * 100.0),
            );
        }
    }
}
