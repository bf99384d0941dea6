//! The panels of a playtest.

use bankshot_levels::ItemId;
use bankshot_runtime::{Game as _, Outcome, seconds};
use egui::{CentralPanel, Color32, CursorIcon, Frame, Panel, RichText, ScrollArea, Sense, Ui};

use super::Playtest;
use crate::debug::{self, Focus, Overlay, Overlays};
use crate::draw::{Camera, Sketch, TABLE};
use crate::games::{Presented, Stage as _};
use crate::widgets::{ACCENT, heading};

impl<C: Presented> Playtest<C> {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        camera: &mut Camera,
        overlays: &mut Overlays,
        selected: &mut Option<ItemId>,
    ) {
        if overlays.shown().next().is_some() {
            Panel::right("legends").default_size(280.0).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    legends::<C>(ui, overlays);
                    heading(ui, "Tanks");
                    C::Stage::roster(ui, &self.showing.game, &self.showing.trace, selected);
                });
            });
        }
        CentralPanel::default().frame(Frame::new().fill(TABLE)).show(ui, |ui| {
            Frame::new().inner_margin(egui::Margin::symmetric(14, 6)).show(ui, |ui| self.hud(ui));
            self.canvas(ui, camera, *overlays, selected);
        });
    }

    fn hud(&self, ui: &mut Ui) {
        let game = &self.showing.game;
        ui.horizontal(|ui| {
            let time = seconds(game.tick());
            let time = format!("{}:{:04.1}", time as u32 / 60, (time % 60.0 * 10.0).floor() / 10.0);
            ui.label(RichText::new(time).monospace().size(15.0).strong());
            C::Stage::hud(ui, game);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if game.outcome() != Outcome::Running {
                    ui.label("Ctrl+R plays again, Esc goes back to the editor");
                    ui.label(RichText::new(C::Stage::result(game)).size(18.0).color(ACCENT));
                } else if self.clock.paused {
                    ui.label("P resumes");
                    ui.label(RichText::new("Paused").size(18.0).color(Color32::WHITE));
                }
            });
        });
    }

    fn canvas(
        &mut self,
        ui: &mut Ui,
        camera: &mut Camera,
        overlays: Overlays,
        selected: &mut Option<ItemId>,
    ) {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        camera.steer(&canvas, self.level.extent(), false);
        self.controls.read(&canvas, camera.view());
        let paused = self.clock.paused;
        let pointer = canvas.hover_pos().map(|at| camera.view().to_world(at));
        if canvas.secondary_clicked() || (paused && canvas.clicked()) {
            *selected = pointer.and_then(|at| C::Stage::item_at(&self.showing.game, at));
        }
        if paused {
            self.controls.spend();
        } else {
            (0..self.clock.advance(ui.input(|input| input.stable_dt))).for_each(|_| self.tick());
            if let Some(player) = C::Stage::player(&self.showing.game, self.clock.share()) {
                camera.follow(player);
            }
            canvas.on_hover_cursor(CursorIcon::Crosshair);
            ui.ctx().request_repaint();
        }
        let focus = Focus { overlays, selected: *selected, pointer: pointer.filter(|_| paused) };
        let mut sketch = Sketch::new(camera.view());
        self.showing.draw(&mut sketch, self.clock.share(), &focus);
        sketch.paint(&painter);
    }
}

fn legends<C: Presented>(ui: &mut Ui, overlays: &mut Overlays) {
    for overlay in overlays.shown() {
        heading(ui, overlay.title());
        debug::legend(ui, C::Stage::legend(overlay));
        if overlay == Overlay::Sat {
            ui.checkbox(&mut overlays.every_pair, "Axes for every pair").on_hover_text(
                "Otherwise only pairs with room get all four axes. Pause and point at any other.",
            );
        }
    }
    ui.checkbox(&mut overlays.selected_only, "Only the selected tank");
}
