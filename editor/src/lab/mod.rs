//! The balance lab in the window: a panel under the level, with a page for each kind of study.

mod autotune;
mod charts;
mod compare;
pub mod curve;
mod fairness;
mod forms;
mod heat;
mod measure;
mod proof;
pub mod proving;
mod sweep;
pub mod task;
mod tournament;
pub mod words;

use bankshot_runtime::lab::{Batch, Skill};
use bankshot_runtime::replay::Script;
use egui::{Align, Label, Layout, RichText, Ui};

use self::task::Task;
use crate::edit::{Desk, Editable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Measure,
    Compare,
    Sweep,
    Tournament,
    Fairness,
    AutoTune,
    Proof,
}

pub struct Lab<C: Editable> {
    page: Page,
    /// What the pages share: the player, the first seed and the number of matches.
    batch: Batch,
    measuring: measure::Measuring<C>,
    comparing: compare::Comparing<C>,
    sweeping: sweep::Sweeping<C>,
    tournament: tournament::Contest<C>,
    fairness: fairness::Fairness<C>,
    tuning: autotune::Tuner<C>,
    proving: proof::Prover<C>,
    /// A match to open in the timeline, and the level that it was played on.
    opening: Task<C, Script>,
}

pub fn panel() -> egui::Panel {
    egui::Panel::bottom("lab").resizable(true).default_size(290.0).size_range(160.0..=700.0)
}

impl<C: Editable> Default for Lab<C> {
    fn default() -> Self {
        let (measuring, comparing, sweeping, tournament, fairness, tuning, proving, opening) =
            Default::default();
        let batch = Batch { player: Some(Skill::Average), seed: 0, runs: 200 };
        Self {
            page: Page::Measure,
            batch,
            measuring,
            comparing,
            sweeping,
            tournament,
            fairness,
            tuning,
            proving,
            opening,
        }
    }
}

impl<C: Editable> Lab<C> {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<C>) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let pages = [
                (Page::Measure, "Measure"),
                (Page::Compare, "Compare"),
                (Page::Sweep, "Sweep"),
                (Page::Tournament, "Tournament"),
                (Page::Fairness, "Fairness"),
                (Page::AutoTune, "Auto-tune"),
                (Page::Proof, "Proof"),
            ];
            let level = desk.document.content();
            let applies = |(page, _): &(Page, _)| match page {
                Page::Tournament => !level.contenders().is_empty(),
                Page::Fairness => level.levelled().is_some(),
                _ => true,
            };
            for (page, title) in pages.into_iter().filter(applies) {
                ui.selectable_value(&mut self.page, page, title);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(words::CAVEAT).weak()).truncate())
            });
        });
        ui.separator();
        let (level, batch) = (desk.document.content(), &mut self.batch);
        match self.page {
            Page::Measure => self.measuring.ui(ui, level, batch, &mut self.opening),
            Page::Compare => self.comparing.ui(ui, level, batch),
            Page::Sweep => self.sweeping.ui(ui, level, batch),
            Page::Tournament => self.tournament.ui(ui, level, batch),
            Page::Fairness => self.fairness.ui(ui, level, batch),
            Page::AutoTune => self.tuning.ui(ui, desk, batch),
            Page::Proof => self.proving.ui(ui, desk, &mut self.opening),
        }
    }

    pub fn draw(&self, sketch: &mut crate::draw::Sketch, level: &C) {
        match self.page {
            Page::Measure => self.measuring.draw(sketch, level),
            Page::Fairness => self.fairness.draw(sketch, level),
            _ => {}
        }
    }

    /// A match that was asked for, once it is ready.
    pub fn take_match(&mut self) -> Option<(C, Script)> {
        self.opening.take()
    }
}
