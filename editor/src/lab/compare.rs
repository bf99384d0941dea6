//! The level as it was pinned against the level as it is.

use bankshot_runtime::Playable;
use bankshot_runtime::lab::study::{self, Contrast};
use bankshot_runtime::lab::{Batch, Measure};
use egui::{Grid, RichText, ScrollArea, Ui};

use super::task::Task;
use super::{forms, words};

const ABOUT: &str = "Pin the level as A, and then change any settings in the editor: that is B. Both are played on the same seeds, \
    and you get each result's difference with its 95% interval.";

pub struct Comparing<C> {
    pinned: Option<C>,
    task: Task<[C; 2], Vec<Contrast>>,
}

impl<C> Default for Comparing<C> {
    fn default() -> Self {
        Self { pinned: None, task: Task::default() }
    }
}

impl<C: Playable> Comparing<C> {
    pub fn ui(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch) {
        forms::controls(ui, |ui| {
            forms::player(ui, batch);
            forms::seeds(ui, batch);
            if ui.button("Pin the level as A").clicked() {
                self.pinned = Some(level.clone());
            }
            ui.weak(match &self.pinned {
                None => "Nothing is pinned yet.",
                Some(pinned) if pinned == level => "A is pinned. Now change the level.",
                Some(_) => "B is the level as it is now.",
            });
            let pinned = self.pinned.as_ref().filter(|it| *it != level);
            if let (true, Some(pinned)) =
                (self.task.button(ui, "Compare A and B", pinned.is_some()), pinned)
            {
                let batch = *batch;
                self.task.start(
                    ui.ctx(),
                    [pinned.clone(), level.clone()],
                    move |sides, progress| study::compare(sides.each_ref(), batch, progress),
                );
            }
        });
        let done = self
            .task
            .done()
            .map(|([a, b], contrasts)| (contrasts, b != level || Some(a) != self.pinned.as_ref()));
        forms::results(ui, ABOUT, done, |ui, contrasts| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Grid::new("contrasts")
                    .striped(true)
                    .spacing([28.0, 4.0])
                    .show(ui, |ui| table(ui, contrasts))
            });
        });
    }
}

fn table(ui: &mut Ui, contrasts: &[Contrast]) {
    for title in ["In a match", "A", "B", "B less A", "95% interval", ""] {
        ui.weak(title);
    }
    ui.end_row();
    for Contrast { measure, each, difference } in contrasts {
        let (scale, unit) = words::scale(*measure);
        let places = if *measure == Measure::WinRate { 1 } else { 2 };
        ui.label(words::label(*measure));
        each.iter().for_each(|it| _ = ui.label(format!("{:.places$}{unit}", it.value * scale)));
        let unit = if *measure == Measure::WinRate { " points" } else { unit };
        ui.strong(format!("{:+.places$}{unit}", difference.value * scale));
        ui.label(format!(
            "{:+.places$} to {:+.places$}",
            difference.interval[0] * scale,
            difference.interval[1] * scale
        ));
        ui.label(match (difference.is_clear(), difference.value > 0.0) {
            (false, _) => RichText::new("could be luck").weak(),
            (true, is_higher) => {
                RichText::new(if is_higher { "higher with B" } else { "lower with B" })
                    .color(crate::widgets::accent(ui))
            }
        });
        ui.end_row();
    }
}
