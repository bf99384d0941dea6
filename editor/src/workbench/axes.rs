//! One separating axis test, as four number lines.

use egui::{Button, RichText, Ui};
use egui_plot::{Line, LineStyle, Plot, Span};

use super::{Panes, Picked};
use crate::debug::sat::{self, Inspected};
use crate::draw::{Pen, Sketch};
use crate::games::{Examiner as _, Presented};
use crate::widgets::{ACCENT, heading};

/// The overlay's colours are made for a light floor.
fn brightened(ui: &Ui, colour: egui::Color32) -> egui::Color32 {
    colour.lerp_to_gamma(egui::Color32::WHITE, 0.35 * f32::from(ui.visuals().dark_mode))
}

impl<C: Presented> Panes<'_, C> {
    pub(super) fn axes(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let picked = &mut self.bench.picked;
            if ui.add(Button::selectable(*picked == Picked::Closest, "Closest pair")).clicked() {
                *picked = Picked::Closest;
            }
            if ui.add(Button::selectable(*picked != Picked::Closest, "Pick two shapes")).clicked() {
                (*picked, self.playtest.clock.paused) = (Picked::Picking(None), true);
                self.desk.hand.tool = crate::edit::Tool::Select;
            }
        });
        let (game, trace) = (&self.playtest.showing.game, &self.playtest.showing.trace);
        let tested = C::Stage::tested_pairs(game, trace, self.lane());
        let shapes = match self.bench.picked {
            Picked::Picking(first) => {
                ui.colored_label(
                    ACCENT,
                    first.map_or("Click a tank or an obstacle.", |_| "Click the second shape."),
                );
                return;
            }
            Picked::Closest => tested.first().copied(),
            Picked::Pair(shapes) => Some(shapes),
        };
        match shapes.map(|shapes| C::Stage::inspect(game, trace, shapes)) {
            Some(Some(inspected)) => number_lines(ui, &inspected),
            Some(None) => _ = ui.weak("One of the shapes is gone on this tick."),
            None => _ = ui.weak("Nothing is close enough to be tested on this tick."),
        }
        if !tested.is_empty() {
            heading(ui, "Tested on this tick");
        }
        for pair in tested.into_iter().take(12) {
            let Some(Inspected { names: [first, second], pair: test, .. }) =
                C::Stage::inspect(game, trace, pair)
            else {
                continue;
            };
            let row = Button::selectable(shapes == Some(pair), format!("{first} and {second}"));
            let row = row.shortcut_text(test.answer().1).truncate();
            if ui.add(row.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
                self.bench.picked = Picked::Pair(pair);
            }
        }
    }

    /// Marks on the canvas the shapes that were picked.
    pub(super) fn draw_picked(&self, sketch: &mut Sketch) {
        let (game, trace) = (&self.playtest.showing.game, &self.playtest.showing.trace);
        match self.bench.picked {
            Picked::Picking(Some(first))
                if let Some(it) = C::Stage::inspect(game, trace, [first; 2]) =>
            {
                sketch.outline(&it.pair.shapes[0], Pen::new(ACCENT, 3.0));
            }
            Picked::Pair(shapes) if let Some(it) = C::Stage::inspect(game, trace, shapes) => {
                sat::diagram(sketch, &it.pair)
            }
            _ => {}
        }
    }
}

fn number_lines(ui: &mut Ui, Inspected { names, pair, was_tested }: &Inspected) {
    let colours = [sat::FIRST, sat::SECOND].map(|pen| brightened(ui, pen.colour));
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(colours[0], format!("{} (upper)", names[0]));
        ui.label("and");
        ui.colored_label(colours[1], format!("{} (lower)", names[1]));
    });
    let (projections, separation) = (pair.test.projections, pair.test.separation());
    let first_gap = projections.iter().position(|it| it.overlap() < 0.0);
    let verdict = match first_gap {
        _ if !was_tested => {
            "The simulation had no need to test this pair, so the test is worked out here."
                .to_owned()
        }
        Some(axis) => format!("Apart: axis {} has a gap, which settles it. No push.", axis + 1),
        None if pair.push == glam::Vec2::ZERO => "They touch, too lightly for a push.".to_owned(),
        None => format!(
            "All four overlap. Pushed by ({:.3}, {:.3}) along axis {}.",
            pair.push.x + 0.0,
            pair.push.y + 0.0,
            separation.index + 1
        ),
    };
    ui.label(RichText::new(verdict).strong());
    // A long wall's interval runs off the plot rather than shrink the rest to nothing.
    let reach = projections.iter().map(|it| {
        (it.offset + it.reach[1]).min(3.0 * it.reach[0] + (-it.overlap()).max(0.0) + 1.0)
    });
    let right = f64::from(reach.fold(0.0, f32::max)) * 1.05;
    let left = f64::from(pair.shapes[0].half.length()) * -2.5;
    for (index, projection) in projections.into_iter().enumerate() {
        let depth = projection.overlap();
        let (kind, colour) =
            if depth < 0.0 { ("gap", sat::GAP) } else { ("overlap", sat::OVERLAP) };
        let role = match (index == separation.index, first_gap) {
            (true, None) => ", the shallowest",
            (true, Some(_)) => ", the widest",
            (false, Some(first)) if first == index => ", the first",
            _ => "",
        };
        let side = ["length", "width"][index % 2];
        let text = RichText::new(format!(
            "{}. Along the {side} of {}: {kind} {:.3}{role}",
            index + 1,
            names[index / 2],
            depth.abs()
        ))
        .size(11.5);
        ui.add(
            egui::Label::new(if index == separation.index {
                text.color(crate::widgets::accent(ui))
            } else {
                text
            })
            .wrap(),
        );
        let is_last = index == 3;
        let plot = Plot::new(("axis", index))
            .height(if is_last { 46.0 } else { 28.0 })
            .min_size(egui::Vec2::ZERO);
        super::plots::fixed(plot)
            .show_axes([is_last, false])
            .show_grid([true, false])
            .show_y(false)
            .show(ui, |plot| {
                plot.set_plot_bounds_x(left..=right);
                plot.set_plot_bounds_y(-1.0..=1.0);
                let intervals = projection.intervals().map(|it| it.map(f64::from));
                let [a, b] = [intervals[0][1], intervals[1][0]];
                plot.span(
                    Span::new("", a.min(b)..=a.max(b))
                        .fill(colour.gamma_multiply(0.45))
                        .border_color(colour),
                );
                for (which, interval) in intervals.into_iter().enumerate() {
                    let ends = interval.map(|along| [along, [0.38, -0.38][which]]);
                    plot.line(
                        Line::new(names[which].as_str(), ends.to_vec())
                            .color(colours[which])
                            .width(6.0)
                            .style(LineStyle::Solid),
                    );
                }
            });
    }
}
