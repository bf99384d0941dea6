//! Everything that the brush can put down.

use bankshot_runtime::geometry::Aabb;
use egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType};
use glam::Vec2;

use crate::edit::{Desk, Editable, Editor, Entry, Paint, Placed};
use crate::widgets::{ACCENT, heading, swatch};

const ENTRY: egui::Vec2 = egui::vec2(56.0, 54.0);

impl<C: Editable> Editor<C> {
    pub(super) fn palette(&mut self, ui: &mut Ui, desk: &mut Desk<C>) {
        for (place, (title, entries)) in desk.document.content().palette().into_iter().enumerate() {
            let group = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
                for it in entries {
                    let is_chosen = match (&self.paint, &it.paint) {
                        (Paint::Piece(held), Paint::Piece(piece)) => held.kind() == piece.kind(),
                        (held, paint) => held == paint,
                    };
                    if entry(ui, &it, is_chosen && desk.hand.tool.paints()) {
                        self.choose(desk, it.paint);
                    }
                }
            };
            if place >= C::OPEN_GROUPS {
                ui.add_space(4.0);
                egui::CollapsingHeader::new(title)
                    .show_unindented(ui, |ui| ui.horizontal_wrapped(group));
            } else {
                heading(ui, title);
                ui.horizontal_wrapped(group);
            }
        }
    }
}

/// A piece's picture, whatever its size and place.
pub(super) fn portrait(ui: &Ui, rect: Rect, piece: &impl Placed) {
    let (mut centred, pose) = (piece.clone(), piece.pose());
    centred.set_pose(crate::edit::Pose { centre: Vec2::ZERO, ..pose });
    let bounds = centred.shape().bounds();
    let room = (bounds.max - bounds.min) / Vec2::new(rect.aspect_ratio(), 1.0);
    let margin = if piece.handling().is_box() { 1.2 } else { 1.7 };
    swatch(ui, rect, room.max_element() * margin, |sketch| centred.draw(sketch));
}

/// True when it is clicked.
fn entry<C: Editable>(
    ui: &mut Ui,
    Entry { name, caption, help, paint }: &Entry<C>,
    chosen: bool,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(ENTRY, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, name));
    let visuals = ui.style().interact_selectable(&response, chosen);
    if chosen || response.hovered() || response.has_focus() {
        let edge = (f32::from(chosen) * 1.5, ACCENT);
        ui.painter().rect(rect, 4.0, visuals.weak_bg_fill, edge, StrokeKind::Inside);
    }
    let picture =
        Rect::from_min_size(rect.min + egui::vec2(4.0, 4.0), ENTRY - egui::vec2(8.0, 21.0));
    match paint {
        Paint::Cell(cell) => {
            swatch(ui, picture, 1.1, |it| C::draw_cell(it, Aabb::around(Vec2::ZERO, 0.45), *cell))
        }
        Paint::Piece(piece) => portrait(ui, picture, piece),
    }
    let (foot, font) = (rect.center_bottom() - egui::vec2(0.0, 2.0), FontId::proportional(10.5));
    ui.painter_at(rect).text(foot, Align2::CENTER_BOTTOM, caption, font, visuals.text_color());
    crate::widgets::kept_in_view(response)
        .on_hover_ui(|ui| _ = ui.label(format!("{name}\n{help}")))
        .clicked()
}
