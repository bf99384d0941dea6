//! The panels round the canvas.

mod history;
mod inspector;
mod outline;
mod palette;
mod problems;
mod tool_options;

pub(super) use inspector::text_field;

use egui::{ScrollArea, Ui};

use super::{Desk, Editor};
use crate::games::Presented;

/// What the panel on the left shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Palette,
    Outline,
    History,
}

impl<C: Presented> Editor<C> {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, desk: &mut Desk<C>) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (side, title) in
                [(Side::Palette, "Palette"), (Side::Outline, "Outline"), (Side::History, "History")]
            {
                ui.selectable_value(&mut self.side, side, title);
            }
        });
        ui.separator();
        match self.side {
            Side::Palette => {
                _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.palette(ui, desk))
            }
            Side::Outline => self.outline(ui, desk),
            Side::History => history::show(ui, desk),
        }
    }
}

/// A list that lays out only the rows in view.
fn rows(ui: &mut Ui, id: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let list = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    list.show_rows(ui, ui.spacing().interact_size.y, count, |ui, shown| {
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            shown.for_each(|index| row(ui, index));
        });
    });
}
