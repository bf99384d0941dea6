//! Why the selected tank does what it does.

use bankshot_runtime::Game as _;
use egui::{Button, Color32, Frame, RichText, Sense, Ui};
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::Panes;
use super::layout::Pane;
use crate::debug::evidence::Reason;
use crate::games::Presented;
use crate::widgets::{accent, heading, named, swatch};

impl<C: Presented> Panes<'_, C> {
    pub(super) fn why(&mut self, ui: &mut Ui) {
        let Some(lane) = self.lane_or_ask(ui, "to see why it does what it does") else {
            ui.weak("While paused, click a shell or a wreck to jump to the decision that fired the shot.");
            return;
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.playtest.lanes[lane].name).size(15.0).strong());
            ui.weak(format!("on tick {}", self.playtest.showing.game.tick()));
        });
        let mut index = 0;
        for topic in &self.topics {
            heading(ui, topic.title);
            for reason in std::iter::once(&topic.verdict).chain(&topic.weighed) {
                let is_verdict = std::ptr::eq(reason, &topic.verdict);
                let fill = if self.lit == Some(index) {
                    ui.visuals().selection.bg_fill
                } else {
                    Color32::TRANSPARENT
                };
                let shown =
                    Frame::new().fill(fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
                        ui.set_min_width(ui.available_width());
                        row(ui, reason, is_verdict)
                    });
                if shown.response.contains_pointer() && reason.path.is_some() {
                    self.bench.lit = Some(index);
                }
                if let Some(key) = shown.inner {
                    (self.bench.reveal, self.raise) = (Some(key), Some(Pane::Tune));
                }
                index += 1;
            }
        }
    }
}

/// The setting that was clicked, if any.
fn row(ui: &mut Ui, reason: &Reason, is_verdict: bool) -> Option<&'static str> {
    let words = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let text = RichText::new(&reason.text);
        ui.label(if is_verdict { text.size(14.0).strong() } else { text });
        if !reason.detail.is_empty() {
            ui.label(RichText::new(&reason.detail).size(11.5).weak());
        }
        let mut clicked = None;
        if !reason.links.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for link in &reason.links {
                    let text =
                        RichText::new(format!("{} {}", icon::SLIDERS_HORIZONTAL, link.label));
                    let button = Button::new(text.size(11.5).color(accent(ui)))
                        .small()
                        .wrap_mode(egui::TextWrapMode::Extend);
                    if named(ui.add(button), &link.label).on_hover_text("Show its slider").clicked()
                    {
                        clicked = Some(link.key);
                    }
                }
            });
        }
        clicked
    };
    let with_sample = |ui: &mut Ui| {
        if let Some((_, pen)) = reason.path.as_ref().filter(|_| !is_verdict) {
            let (rect, _) = ui.allocate_exact_size(egui::vec2(26.0, 14.0), Sense::hover());
            swatch(ui, rect, 1.0, |sketch| sketch.line(Vec2::X * -0.75, Vec2::X * 0.75, *pen));
        }
        ui.vertical(words).inner
    };
    ui.horizontal_top(with_sample).inner
}
