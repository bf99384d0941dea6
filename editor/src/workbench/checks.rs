//! Keeping a stretch of the timeline as a check.

use bankshot_levels::Expectation;
use bankshot_runtime::replay::check;
use bankshot_runtime::{TICKS_PER_SECOND, seconds};
use egui::{ComboBox, Ui};

use super::Panes;
use crate::games::Presented;
use crate::play::AnyPlaytest as _;
use crate::widgets::heading;

impl<C: Presented> Panes<'_, C> {
    pub(super) fn checks(&mut self, ui: &mut Ui) {
        let level = self.playtest.with_tuning(self.desk.document.content());
        if let Some(lane) = self.lane_or_ask(ui, "to keep a moment of it as a check") {
            self.new_check(ui, lane, &level);
        }
        if !self.desk.document.level().checks.is_empty() {
            heading(ui, "This level's checks");
            self.checker.list(ui, &mut self.desk.document, &level);
        }
    }

    fn new_check(&mut self, ui: &mut Ui, lane: usize, level: &C) {
        let (name, now) = (&self.playtest.lanes[lane].name, self.playtest.now());
        let ticks = self.playtest.range.unwrap_or([now, now + 2 * TICKS_PER_SECOND]);
        let expect = &mut self.bench.expect;
        ui.horizontal(|ui| {
            let label = ui.label(format!("Expect that {name}"));
            let shown = expect.verb();
            let choices =
                |ui: &mut Ui| Expectation::ALL.map(|it| ui.selectable_value(expect, it, it.verb()));
            ComboBox::from_id_salt("expect")
                .selected_text(shown)
                .show_ui(ui, choices)
                .response
                .labelled_by(label.id);
        });
        let [from, to] = ticks.map(seconds);
        ui.label(format!("from {from:.1} s to {to:.1} s"));
        ui.weak("Shift+drag on the timeline marks another stretch. A check replays your inputs on the level's own settings.");
        if ui.button("Add check").clicked() {
            let document = &mut self.desk.document;
            let added = check::of_stretch(self.playtest.run.script(), name, *expect, ticks)
                .and_then(|check| document.edit("Add check").checks.add(check));
            document.end_gesture();
            self.desk.hand.message = added.err().map(|error| format!("Not added: {error}"));
            self.checker.run(ui.ctx(), level, &document.level().checks);
        }
    }
}
