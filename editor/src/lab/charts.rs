//! The lab's pictures of numbers.

use bankshot_runtime::lab::{Estimate, Skill};
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, WidgetInfo, WidgetType};
use egui_plot::{FilledArea, Line, MarkerShape, Plot, PlotUi, Points};

use crate::widgets::ACCENT;

/// A shape as well as a colour.
pub fn look_of(skill: Skill) -> (Color32, MarkerShape) {
    match skill {
        Skill::Novice => (Color32::from_rgb(0x4f, 0xa3, 0xe0), MarkerShape::Square),
        Skill::Average => (ACCENT, MarkerShape::Circle),
        Skill::Expert => (Color32::from_rgb(0xb5, 0x7b, 0xe8), MarkerShape::Up),
    }
}

/// A plot that the pointer cannot move.
pub fn plot(id: &str) -> Plot<'_> {
    crate::workbench::plots::fixed(Plot::new(id))
        .min_size(egui::Vec2::ZERO)
        .show_grid([false, true])
        .grid_spacing(14.0..=160.0)
}

/// Estimates over `xs`, each multiplied by `scale`, in the band of their intervals.
pub fn curve(
    plot: &mut PlotUi<'_>,
    name: &str,
    (colour, shape): (Color32, MarkerShape),
    xs: &[f64],
    estimates: &[Estimate],
    scale: f64,
) {
    let [low, high] =
        [0, 1].map(|end| estimates.iter().map(|it| it.interval[end] * scale).collect::<Vec<_>>());
    let points: Vec<_> = xs.iter().zip(estimates).map(|(x, it)| [*x, it.value * scale]).collect();
    plot.add(
        FilledArea::new("", xs, &low, &high)
            .fill_color(colour.gamma_multiply(0.16))
            .allow_hover(false),
    );
    plot.line(Line::new(name, points.clone()).color(colour).width(1.8));
    plot.points(Points::new(name, points).color(colour).shape(shape).radius(3.5));
}

/// A share as a bar across the column, with whiskers for its interval.
pub fn share_bar(ui: &mut Ui, estimate: Estimate, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 10.0), Sense::hover());
    let (painter, ink) = (ui.painter(), (1.5, ui.visuals().strong_text_color()));
    let x = |share: f64| rect.left() + rect.width() * share as f32;
    painter.rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(rect.with_max_x(x(estimate.value)), 2.0, colour);
    painter.hline(x(estimate.interval[0])..=x(estimate.interval[1]), rect.center().y, ink);
    estimate
        .interval
        .into_iter()
        .for_each(|end| _ = painter.vline(x(end), rect.y_range().shrink(1.0), ink));
}

/// One square of a table that is shaded by `share`, from 0 to 1.
pub fn shaded_cell(ui: &mut Ui, size: egui::Vec2, share: f64, text: &str) -> Response {
    let (rect, response): (Rect, _) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    let fill = Color32::from_rgb(0x23, 0x35, 0x5c)
        .lerp_to_gamma(Color32::from_rgb(0xff, 0xc8, 0x5a), share as f32);
    ui.painter().rect_filled(rect, 2.0, fill);
    let ink = if share > 0.5 { Color32::BLACK } else { Color32::WHITE };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(12.0), ink);
    response
}
