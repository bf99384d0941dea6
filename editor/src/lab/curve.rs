//! The lab on a pack's screen: its difficulty curve, and its winning runs.

use std::sync::Arc;

use bankshot_levels::pack::{Pack, PackLevel};
use bankshot_levels::{AnyLevel, with_game};
use bankshot_runtime::lab::{Batch, Estimate, Measure, Skill};
use egui::Ui;
use egui_plot::{HoverPosition, Legend};

use super::proving::{self, Attempt};
use super::task::Task;
use super::{charts, forms, words};
use crate::edit::History;
use crate::widgets::counted;

const ABOUT: &str = "Simulated players of three skills play every level, and you get their win rates in the pack's order.";

pub struct PackLab {
    batch: Batch,
    /// For each level, the win rate of each skill.
    curve: Task<Vec<u64>, Vec<Vec<Estimate>>>,
    proving: Task<Pack, Vec<Attempt>>,
    /// What the last search came to.
    proven: String,
    /// The fingerprints of the levels of this pack.
    known: Option<(Pack, Vec<u64>)>,
}

impl Default for PackLab {
    fn default() -> Self {
        let (curve, proving, proven, known) = Default::default();
        Self { batch: Batch { player: None, seed: 0, runs: 100 }, curve, proving, proven, known }
    }
}

fn levels(pack: &Pack) -> Vec<AnyLevel> {
    pack.levels.iter().map(|it| it.opened.level.clone()).collect()
}

impl PackLab {
    pub fn ui(&mut self, ui: &mut Ui, history: &mut History<Pack>) {
        self.keep_runs(history);
        let pack = history.present();
        let prints = self.fingerprints(pack);
        ui.add_space(6.0);
        forms::controls(ui, |ui| {
            forms::seeds(ui, &mut self.batch);
            if self.curve.button(ui, "Measure the difficulty curve", !pack.levels.is_empty()) {
                let (levels, batch) = (levels(pack), self.batch);
                self.curve.start(ui.ctx(), prints.clone(), move |_, progress| {
                    progress.expect(levels.len() as u64 * batch.matches_of_each_skill());
                    let rates = |level: &AnyLevel| Ok(with_game!(level, level => batch.run_each_skill(&level.content, progress))?.iter().map(|it| it.estimate(Measure::WinRate)).collect());
                    levels.iter().map(rates).collect()
                });
            }
            if self.proving.button(ui, "Prove every level", !pack.levels.is_empty()) {
                self.proving.start(ui.ctx(), pack.clone(), |pack, progress| {
                    proving::attempt_all(&levels(pack), proving::USUAL_BUDGET, progress)
                });
            }
            ui.label(&self.proven);
            ui.weak(words::CAVEAT);
        });
        let done = self.curve.done().map(|(measured, rates)| (rates, *measured != prints));
        forms::results(ui, ABOUT, done, |ui, rates| plot(ui, pack, rates));
    }

    /// Only those of changed levels are worked out again.
    fn fingerprints(&mut self, pack: &Pack) -> Vec<u64> {
        let (old, prints) = self.known.take().unwrap_or_default();
        let print = |(index, level): (usize, &Arc<PackLevel>)| {
            old.levels
                .get(index)
                .filter(|it| Arc::ptr_eq(it, level))
                .map_or_else(|| level.fingerprint(), |_| prints[index])
        };
        let prints: Vec<_> = pack.levels.iter().enumerate().map(print).collect();
        self.known.insert((pack.clone(), prints)).1.clone()
    }

    /// Gives the new runs, as one undo step, to the levels that have not changed during the search.
    fn keep_runs(&mut self, history: &mut History<Pack>) {
        let Some((searched, attempts)) = self.proving.take() else { return };
        for (old, attempt) in
            searched.levels.iter().zip(&attempts).filter(|(_, it)| it.new.is_some())
        {
            if let Some(index) = history.present().levels.iter().position(|it| Arc::ptr_eq(it, old))
            {
                history.edit("Keep winning runs").set_proof(index, attempt.new.clone());
            }
        }
        let unproven: Vec<_> = (1..)
            .zip(&attempts)
            .filter(|(_, it)| !it.standing.is_in_order())
            .map(|(number, _)| number.to_string())
            .collect();
        self.proven = match unproven.len() {
            0 => "Every level that can be won has a winning run.".to_owned(),
            count => format!(
                "No run was found for {}: {}.",
                counted(count, "level"),
                unproven.join(", ")
            ),
        };
    }
}

fn plot(ui: &mut Ui, pack: &Pack, rates: &[Vec<Estimate>]) {
    let numbers: Vec<_> = (1..=rates.len()).map(|it| it as f64).collect();
    let label = |hover: &HoverPosition<'_>| {
        let HoverPosition::NearDataPoint { position, plot_name, .. } = hover else { return None };
        let name = pack.levels.get((position.x as usize).checked_sub(1)?)?.name();
        Some(format!("{}. {name}\n{plot_name} wins {:.0}%", position.x, position.y))
    };
    let plot = charts::plot("curve")
        .include_y(0.0)
        .include_y(100.0)
        .legend(Legend::default().follow_insertion_order(true))
        .label_formatter(label);
    let plot =
        plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).x_axis_formatter(|mark, _| {
            if numbers.contains(&mark.value) { mark.value.to_string() } else { String::new() }
        });
    plot.show(ui, |plot| {
        for skill in Skill::ALL.into_iter().rev() {
            let estimates: Vec<_> = rates.iter().map(|it| it[skill as usize]).collect();
            charts::curve(
                plot,
                &bankshot_levels::settings::sentence_case(skill.name()),
                charts::look_of(skill),
                &numbers,
                &estimates,
                100.0,
            );
        }
    });
}
