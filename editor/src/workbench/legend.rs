use egui::Ui;

use super::Panes;
use crate::debug::{self, Overlay};
use crate::games::{Presented, Stage as _};
use crate::widgets::heading;

impl<C: Presented> Panes<'_, C> {
    pub(super) fn legend(&mut self, ui: &mut Ui) {
        let overlays = &mut self.viewing.overlays;
        if overlays.shown().next().is_none() {
            ui.weak("The overlays are off. F2 shows the separating axes, and F3 the bots' rays.");
            return;
        }
        ui.checkbox(&mut overlays.selected_only, "Only the selected tank");
        for overlay in overlays.shown() {
            heading(ui, overlay.title());
            debug::legend(ui, C::Stage::legend(overlay));
            if overlay == Overlay::Sat {
                ui.checkbox(&mut overlays.every_pair, "Axes for every pair").on_hover_text(
                    "Otherwise only pairs with room get all four axes. Pause and point at any other.",
                );
            }
        }
    }
}
