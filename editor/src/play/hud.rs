//! The line above a match.

use bankshot_runtime::replay::Standing;
use bankshot_runtime::{Game as _, Outcome};
use egui::{Align, Frame, Label, Layout, Margin, RichText, Ui};

use super::{AnyPlaytest as _, Playtest};
use crate::games::{Presented, Stage as _};
use crate::widgets::{ACCENT, clock_time};

impl<C: Presented> Playtest<C> {
    pub fn hud(&mut self, ui: &mut Ui) {
        let standing = self.standing();
        let row = |ui: &mut Ui| {
            ui.set_min_height(24.0);
            ui.label(
                RichText::new(clock_time(self.showing.game.tick())).monospace().size(15.0).strong(),
            );
            C::Stage::hud(ui, &self.showing.game);
            self.camera_chooser(ui);
            let game = &self.showing.game;
            let (headline, advice) = match game.outcome() {
                _ if !self.advises => return,
                Outcome::Running if self.clock.paused => ("Paused".to_owned(), "P resumes"),
                Outcome::Running if let Some(skill) = self.stand_in() => {
                    (format!("Simulated {}", skill.name()), "T takes over")
                }
                Outcome::Running if self.can_take_over() => ("Recorded".to_owned(), "T takes over"),
                Outcome::Running => return,
                _ => (C::Stage::result(game), "Ctrl+R plays again"),
            };
            if ui.available_size_before_wrap().x < 90.0 {
                ui.end_row();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(headline).size(17.0).color(ACCENT)).truncate());
                ui.add(Label::new(RichText::new(advice).weak()).truncate());
            });
        };
        Frame::new().inner_margin(Margin::symmetric(12, 4)).show(ui, |ui| {
            crate::widgets::on_dark(ui);
ui.horizontal_wrapped(row);
            if let Standing::Filmed { differs_at } = standing { let notice = format!(
                    "This Bankshot's rules play this replay differently from tick {differs_at}, so you are \
                     watching its recorded track. Overlays and resuming need matching rules."
                );
                ui.colored_label(ui.visuals().warn_fg_color, notice);
            }
        });
    }
}
