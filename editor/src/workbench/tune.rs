//! Changing settings in mid-match, and keeping them.

use bankshot_runtime::MatchOptions;
use egui::{Button, DragValue, RichText, ScrollArea, Ui};

use super::Panes;
use crate::games::{Examiner as _, Presented};
use crate::widgets::{field, heading};

impl<C: Presented> Panes<'_, C> {
    pub(super) fn tune(&mut self, ui: &mut Ui) {
        self.verdict_buttons(ui);
        ui.separator();
        if !self.playtest.can_fork() {
            ui.disable();
        }
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            self.match_options(ui);
            ui.add_space(6.0);
            let Some(lane) = self.lane_or_ask(ui, "to change its settings from this tick on")
            else {
                return;
            };
            let (game, bench) = (&self.playtest.showing.game, &mut *self.bench);
            let kin = C::Stage::kin(game, lane);
            ui.horizontal(|ui| {
                ui.label(RichText::new(&self.playtest.lanes[lane].name).size(15.0).strong());
                if let Some((name, _)) = &kin {
                    ui.checkbox(&mut bench.tunes_kin, format!("Change every {name}"));
                }
            });
            let lanes = kin.filter(|_| bench.tunes_kin).map_or(vec![lane], |(_, lanes)| lanes);
            let form =
                |ui: &mut Ui| C::Stage::settings_form(ui, game, lane, &lanes, bench.reveal.take());
            let changes = ui.push_id(lane, form).inner;
            self.playtest.change(changes);
        });
    }

    fn verdict_buttons(&mut self, ui: &mut Ui) {
        let (has_ghost, playtest) = (self.playtest.ghost.is_some(), &mut *self.playtest);
        ui.horizontal(|ui| {
            let keep = ui
                .add_enabled(playtest.has_unkept_tuning(&self.desk.document), Button::new("Keep"));
            if keep
                .on_hover_text("Write the changed settings to the level, as one undo step")
                .clicked()
            {
                playtest.keep_tuning(self.desk);
            }
            let revert = ui.add_enabled(has_ghost, Button::new("Revert"));
            if revert.on_hover_text("Drop the changes, and go back to the ghost's run").clicked() {
                playtest.revert();
            }
            let forget = ui.add_enabled(has_ghost, Button::new("Clear ghost"));
            if forget.on_hover_text("Compare the next change with this run").clicked() {
                playtest.ghost = None;
            }
        });
    }

    fn match_options(&mut self, ui: &mut Ui) {
        let before = self.playtest.run.script().options;
        let MatchOptions { mut seed, mut immortal, guests, .. } = before;
        heading(ui, "From the start");
        let mut players = guests + 1;
        let seats =
            DragValue::new(&mut players).range(1..=bankshot_runtime::MOST_PLAYERS).speed(0.02);
        field(ui, "Players", "Starts the match again. Keep or revert your tuning first.", |ui| {
            ui.add_enabled(!self.playtest.has_unkept_tuning(&self.desk.document), seats)
        });
        if players != guests + 1 {
            self.bench.restart_with = Some(MatchOptions { guests: players - 1, ..before });
        }
        let changed =
            field(ui, "Seed", "Another seed plays the same inputs against other luck.", |ui| {
                let response =
                    ui.add(DragValue::new(&mut seed).speed(0.1).update_while_editing(false));
                ui.checkbox(&mut immortal, "Nobody dies");
                response
            });
        if (changed.changed() && seed != before.seed) || immortal != before.immortal {
            self.playtest.set_options(MatchOptions { seed, immortal, ..before });
        }
    }
}
