//! The pieces of any game's palette.

use egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType};

use crate::draw::Sketch;
use crate::widgets::{ACCENT, heading, swatch};

const ENTRY: egui::Vec2 = egui::vec2(56.0, 54.0);

pub fn group(ui: &mut Ui, title: &str, entries: impl FnOnce(&mut Ui)) {
    heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        entries(ui);
    });
}

/// True when it is clicked. No other entry may have its `name`. Its picture is `height` world units high.
pub fn entry(
    ui: &mut Ui,
    [name, caption, help]: [&str; 3],
    chosen: bool,
    height: f32,
    draw: impl FnOnce(&mut Sketch),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(ENTRY, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, name));
    let visuals = ui.style().interact_selectable(&response, chosen);
    if chosen || response.hovered() || response.has_focus() {
        let edge = (f32::from(chosen) * 1.5, ACCENT);
        ui.painter().rect(rect, 4.0, visuals.weak_bg_fill, edge, StrokeKind::Inside);
    }
    swatch(
        ui,
        Rect::from_min_size(rect.min + egui::vec2(4.0, 4.0), ENTRY - egui::vec2(8.0, 21.0)),
        height,
        draw,
    );
    let (foot, font) = (rect.center_bottom() - egui::vec2(0.0, 2.0), FontId::proportional(10.5));
    ui.painter_at(rect).text(foot, Align2::CENTER_BOTTOM, caption, font, visuals.text_color());
    response.on_hover_ui(|ui| _ = ui.label(format!("{name}\n{help}"))).clicked()
}
