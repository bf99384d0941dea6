//! Small pieces of interface that every panel shares.

use bankshot_runtime::{TICKS_PER_SECOND, Ticks};
use egui::{Align, Color32, Layout, Rect, Response, RichText, Ui, WidgetInfo, WidgetType};
use glam::Vec2;

use crate::draw::{Sketch, Thumbnails, View};

pub const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa9, 0x3b);
pub const GOOD: Color32 = Color32::from_rgb(0x3c, 0xb0, 0x5a);
/// Behind a swatch, so that it looks as it does on a board.
const SWATCH_GROUND: Color32 = Color32::from_rgb(0xea, 0xdd, 0xc2);
const LABEL_WIDTH: f32 = 100.0;

pub fn dialog_frame(ctx: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&ctx.global_style()).inner_margin(18)
}

/// Whether a key was pressed while no widget had the keyboard.
pub fn is_free_press(ui: &Ui, key: egui::Key) -> bool {
    !ui.ctx().egui_wants_keyboard_input() && ui.input(|it| it.key_pressed(key))
}

/// Paints a little sketch that is `height` world units high and has the origin in its middle.
pub fn swatch(ui: &Ui, rect: Rect, height: f32, draw: impl FnOnce(&mut Sketch)) {
    if ui.is_rect_visible(rect) {
        let mut sketch =
            Sketch::new(View { screen: rect, centre: Vec2::ZERO, scale: rect.height() / height });
        draw(&mut sketch);
        ui.painter().rect_filled(rect, 3.0, SWATCH_GROUND);
        sketch.paint(&ui.painter_at(rect));
    }
}

/// What boards and cards lie on.
pub fn table(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode { crate::draw::TABLE } else { Color32::from_rgb(0xcf, 0xd1, 0xd6) }
}

/// The accent, as text that can be read in either theme.
pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn search_box(ui: &mut Ui, purpose: &str, query: &mut String) -> Response {
    let hint = format!("{} {purpose}", egui_phosphor::regular::MAGNIFYING_GLASS);
    let response =
        ui.add(egui::TextEdit::singleline(query).hint_text(hint).desired_width(f32::INFINITY));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, purpose));
    response
}

/// Whether every word of a search is in the text.
pub fn matches_query(text: &str, query: &str) -> bool {
    query
        .split([' ', '_'])
        .all(|word| word.is_empty() || text.to_lowercase().contains(&word.to_lowercase()))
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak());
}

/// Scrolls to a widget that Tab has just reached.
pub fn kept_in_view(response: Response) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

/// Gives a widget that shows only an icon a name for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    kept_in_view(response)
}

pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.add(egui::Button::new(icon).frame_when_inactive(false)), name)
}

/// A row of a form: a label in a column of its own, then the widget that it names.
pub fn field(
    ui: &mut Ui,
    label: impl Into<RichText>,
    help: &str,
    widget: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let row = |ui: &mut Ui| {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(label.into()).truncate()).on_hover_text(help)
        });
        kept_in_view(widget(ui)).labelled_by(label.inner.id)
    };
    ui.horizontal(row).inner
}

/// "1 bot", "2 bots".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1:05.3".
pub fn clock_time(ticks: Ticks) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// A unit as it follows a number: " tiles", " tile" or "°".
pub fn unit_after(value: f32, unit: &str) -> String {
    let is_plural = unit.len() > 2 && !unit.contains('/');
    let unit = if value == 1.0 && is_plural { unit.trim_end_matches('s') } else { unit };
    if unit.starts_with(char::is_alphabetic) { format!(" {unit}") } else { unit.to_owned() }
}

/// Controls and what they do, in a row.
pub fn key_hints(ui: &mut Ui, hints: impl IntoIterator<Item = [String; 2]>) {
    for [control, effect] in hints {
        ui.strong(control);
        ui.weak(effect);
        ui.add_space(6.0);
    }
}

/// A level's picture, over two lines of text.
pub struct Card<'a> {
    pub title: &'a str,
    pub note: &'a str,
    pub level: Option<&'a std::sync::Arc<bankshot_levels::pack::PackLevel>>,
    pub is_selected: bool,
}

impl Card<'_> {
    const TEXT_HEIGHT: f32 = 44.0;

    pub fn show(self, ui: &mut Ui, size: egui::Vec2, thumbnails: &mut Thumbnails) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::selected(
                WidgetType::Button,
                true,
                self.is_selected,
                format!("{}: {}", self.title, self.note),
            )
        });
        let fill = if response.hovered() || response.has_focus() {
            ui.visuals().widgets.inactive.bg_fill
        } else {
            ui.visuals().panel_fill
        };
        ui.painter().rect(
            rect,
            6.0,
            fill,
            if response.has_focus() {
                (2.0, ui.visuals().strong_text_color())
            } else {
                (2.0 * f32::from(self.is_selected), ACCENT)
            },
            egui::StrokeKind::Inside,
        );
        let picture = rect.with_max_y(rect.bottom() - Self::TEXT_HEIGHT + 6.0).shrink(6.0);
        self.level.inspect(|level| thumbnails.paint(ui, picture, level));
        let lines = [
            (RichText::new(self.title).size(15.0).strong(), 4.0),
            (RichText::new(self.note).size(11.5).weak(), 24.0),
        ];
        for (text, down) in lines {
            let galley = egui::WidgetText::from(text).into_galley(
                ui,
                Some(egui::TextWrapMode::Truncate),
                picture.width() - 4.0,
                egui::TextStyle::Body,
            );
            ui.painter().galley(
                picture.left_bottom() + egui::vec2(3.0, down),
                galley,
                ui.visuals().strong_text_color(),
            );
        }
        kept_in_view(response)
    }
}

pub fn card_columns(ui: &Ui) -> usize {
    ((ui.available_width() / 250.0) as usize).max(1)
}

/// Lays out cards in rows that fill the width, and shows only those in view.
pub fn cards(ui: &mut Ui, count: usize, mut card: impl FnMut(&mut Ui, usize, egui::Vec2)) {
    const GAP: f32 = 12.0;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    let columns = card_columns(ui);
    let width = (ui.available_width() / columns as f32 - GAP).floor().max(60.0);
    let size = egui::vec2(width, (width - 12.0) / Thumbnails::ASPECT + 6.0 + Card::TEXT_HEIGHT);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        size.y,
        count.div_ceil(columns),
        |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    (row * columns..count.min((row + 1) * columns))
                        .for_each(|index| card(ui, index, size))
                });
            }
        },
    );
}

/// "3 (brown x 2, grey x 1)".
pub fn tally<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let parts: Vec<_> = counts.iter().map(|(name, count)| format!("{name} x {count}")).collect();
    match counts.values().sum::<usize>() {
        0 => "0".to_owned(),
        total => format!("{total} ({})", parts.join(", ")),
    }
}

/// For what lies on a match, which is dark in either theme.
pub fn on_dark(ui: &mut Ui) {
    *ui.visuals_mut() = ui.ctx().style_of(egui::Theme::Dark).visuals.clone();
}
