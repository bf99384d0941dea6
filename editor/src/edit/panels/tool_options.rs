//! The strip above the canvas.

use egui::{ComboBox, DragValue, Ui};

use crate::app::Viewing;
use crate::edit::{Desk, Editable, Editor, Symmetry, Tool};
use crate::widgets::named;

impl<C: Editable> Editor<C> {
    pub(in crate::edit) fn tool_options(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<C>,
        viewing: &Viewing,
    ) {
        let (level, hand) = (desk.document.content(), &mut desk.hand);
        let strip = egui::ScrollArea::horizontal()
            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        strip.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(26.0);
                if !hand.symmetry.suits(level) {
                    hand.symmetry = Symmetry::Off;
                    hand.message = Some("Quarter-turn symmetry needs a square board.".to_owned());
                }
                let menu = ComboBox::from_id_salt("symmetry")
                    .width(165.0)
                    .selected_text(hand.symmetry.name());
                let choices = |ui: &mut Ui| {
                    for symmetry in Symmetry::ALL {
                        ui.add_enabled_ui(symmetry.suits(level), |ui| {
                            let choice =
                                ui.selectable_value(&mut hand.symmetry, symmetry, symmetry.name());
                            choice.on_disabled_hover_text("It needs a square board.");
                        });
                    }
                };
                named(menu.show_ui(ui, choices).response, "Symmetry").on_hover_text("Symmetry (M)");
                ui.separator();
                if level.cell(glam::IVec2::ZERO).is_some() && !C::HAS_PIXELS {
                    ui.weak("Snap");
                    ui.selectable_value(&mut hand.snaps_whole, true, "Tile");
                    ui.selectable_value(&mut hand.snaps_whole, false, "Half");
                    ui.separator();
                }
                if matches!(hand.tool, Tool::Brush | Tool::Erase) || hand.tool.draws_figures() {
                    let label = ui.weak("Brush size").id;
                    let size = ui.add(
                        DragValue::new(&mut hand.width)
                            .range(1..=hand.widest)
                            .speed(hand.widest as f32 / 300.0),
                    );
                    size.labelled_by(label).on_hover_text("[ and ]");
                    if matches!(hand.tool, Tool::Rectangle | Tool::Ellipse) {
                        ui.checkbox(&mut hand.fills, "Filled");
                    }
                    ui.separator();
                }
                if viewing.threat {
                    self.threats.legend(ui);
                }
            })
        });
    }
}
