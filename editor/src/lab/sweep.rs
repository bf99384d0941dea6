//! A result over the values of one setting, as a curve, or of two, as a heat map.

use bankshot_levels::settings::{Range, sentence_case};
use bankshot_runtime::Playable;
use bankshot_runtime::lab::study::{self, Axis, MOST_STEPS, Point};
use bankshot_runtime::lab::{Batch, Knob, Measure, Skill};
use egui::{ComboBox, DragValue, Grid, ScrollArea, Ui};

use super::task::Task;
use super::{charts, forms, words};
use crate::widgets::named;

const ABOUT: &str = "Plays the level at each value of a setting, on the same seeds, and draws any result as a curve. \
    A second setting makes it a heat map.";

#[derive(Clone, Default)]
struct Choice {
    name: String,
    /// The knob that the ends were set for.
    ends_of: String,
    ends: [f32; 2],
    steps: u32,
}

impl Choice {
    fn ui(
        &mut self,
        ui: &mut Ui,
        label: &str,
        level: &impl Playable,
    ) -> Option<(String, Vec<f32>)> {
        let knob = forms::knob(ui, label, level, &mut self.name)?;
        let ([least, most], designed) = (knob.range.ends(), knob.members.first()?.1);
        let is_listed = matches!(knob.range, Range::Switch | Range::Choice(_));
        if self.ends_of != self.name {
            let near = [designed / 4.0, if designed > 0.0 { designed * 3.0 } else { most / 4.0 }]
                .map(|it| knob.tidy(it));
            (self.ends_of, self.ends, self.steps) =
                (self.name.clone(), if is_listed { [least, most] } else { near }, 7);
        }
        if !is_listed {
            ui.horizontal(|ui| {
                for (word, end) in ["From", "to"].into_iter().zip(&mut self.ends) {
                    let id = ui.label(word).id;
                    ui.add(
                        DragValue::new(end)
                            .range(least..=most)
                            .speed((most - least) / 500.0)
                            .max_decimals(3),
                    )
                    .labelled_by(id);
                }
                ui.add(
                    DragValue::new(&mut self.steps)
                        .range(2..=MOST_STEPS)
                        .speed(0.1)
                        .prefix("in ")
                        .suffix(" steps"),
                );
            });
        }
        Some((knob.name.clone(), knob.steps(self.ends, self.steps)))
    }
}

pub struct Sweeping<C> {
    choices: Vec<Choice>,
    measure: Measure,
    task: Task<C, (Vec<Axis>, Vec<Point>)>,
}

impl<C: Playable> Default for Sweeping<C> {
    fn default() -> Self {
        Self { choices: vec![usual::<C>(0)], measure: Measure::WinRate, task: Task::default() }
    }
}

fn usual<C: Playable>(index: usize) -> Choice {
    Choice {
        name: C::USUAL_KNOBS.get(index).copied().unwrap_or_default().to_owned(),
        ..Choice::default()
    }
}

impl<C: Playable> Sweeping<C> {
    pub fn ui(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch) {
        forms::controls(ui, |ui| {
            forms::player(ui, batch);
            forms::seeds(ui, batch);
            let axes: Vec<_> = self
                .choices
                .iter_mut()
                .zip(["First", "Second"])
                .map(|(it, label)| it.ui(ui, label, level))
                .collect();
            let mut has_second = self.choices.len() == 2;
            ui.checkbox(&mut has_second, "And a second setting");
            self.choices.resize_with(1 + usize::from(has_second), || usual::<C>(1));
            let axes = axes
                .into_iter()
                .collect::<Option<Vec<_>>>()
                .filter(|it| it.len() == 1 || it[0].0 != it[1].0);
            if let (true, Some(axes)) =
                (self.task.button(ui, "Run the sweep", axes.is_some()), axes)
            {
                let batch = *batch;
                self.task.start(ui.ctx(), level.clone(), move |level, progress| {
                    let axes: Vec<_> = axes
                        .into_iter()
                        .filter_map(|(name, values)| {
                            Some(Axis { knob: Knob::find(level, &name).ok()?, values })
                        })
                        .collect();
                    study::sweep(level, &axes, batch, progress).map(|points| (axes, points))
                });
            }
        });
        let done = self.task.done().map(|(measured, swept)| (swept, measured != level));
        forms::results(ui, ABOUT, done, |ui, (axes, points)| {
            ui.horizontal(|ui| {
                let shown = words::label(self.measure);
                let choices = |ui: &mut Ui| {
                    Measure::ALL.into_iter().for_each(|it| {
                        _ = ui.selectable_value(&mut self.measure, it, words::label(it))
                    })
                };
                named(
                    ComboBox::from_id_salt("measure")
                        .selected_text(shown)
                        .show_ui(ui, choices)
                        .response,
                    "Result",
                );
                ui.label(match &axes[..] {
                    [down, across] => {
                        format!("by {} (down) and {} (across)", title(down), title(across))
                    }
                    _ => format!(
                        "by {}, with its 95% interval",
                        axes.iter().map(title).collect::<String>()
                    ),
                });
            });
            match &axes[..] {
                [axis] => curve(ui, axis, points, self.measure),
                [down, across] => {
                    _ = ScrollArea::both()
                        .auto_shrink(false)
                        .show(ui, |ui| heat_map(ui, [down, across], points, self.measure))
                }
                _ => {}
            }
        });
    }
}

fn title(axis: &Axis) -> String {
    let unit =
        Some(axis.knob.range.unit()).filter(|it| !it.is_empty()).map(|it| format!(" in {it}"));
    sentence_case(&axis.knob.name.replace('.', ": ")).to_lowercase() + &unit.unwrap_or_default()
}

fn curve(ui: &mut Ui, axis: &Axis, points: &[Point], measure: Measure) {
    let ((scale, unit), range) = (words::scale(measure), axis.knob.range);
    let (xs, estimates): (Vec<_>, Vec<_>) =
        points.iter().map(|it| (f64::from(it.values[0]), it.results[measure as usize])).unzip();
    let plot = charts::plot("sweep").include_y(0.0).include_y(if measure == Measure::WinRate {
        scale
    } else {
        0.0
    });
    let plot = plot.y_axis_formatter(|mark, _| format!("{}{unit}", mark.value as f32));
    let plot = plot.x_axis_formatter(|mark, _| {
        Some(mark.value as f32)
            .filter(|it| range.nearest(*it) == *it)
            .map(|it| range.show(it))
            .unwrap_or_default()
    });
    plot.show(ui, |plot| {
        charts::curve(
            plot,
            &words::label(measure),
            charts::look_of(Skill::Average),
            &xs,
            &estimates,
            scale,
        )
    });
}

fn heat_map(ui: &mut Ui, [down, across]: [&Axis; 2], points: &[Point], measure: Measure) {
    let ((scale, unit), values) =
        (words::scale(measure), points.iter().map(|it| it.results[measure as usize].value));
    let [least, most] = if measure == Measure::WinRate {
        [0.0, 1.0]
    } else {
        [values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max)]
    };
    let room = (ui.available_size() - egui::vec2(70.0, 26.0))
        / egui::vec2(across.values.len() as f32, down.values.len() as f32)
        - egui::Vec2::splat(2.0);
    let size = room.clamp(egui::vec2(44.0, 20.0), egui::vec2(110.0, 44.0));
    Grid::new("heat map").spacing([2.0, 2.0]).show(ui, |ui| {
        ui.label("");
        across.values.iter().for_each(|it| {
            _ = ui.add_sized([size.x, 18.0], egui::Label::new(across.knob.range.show(*it)))
        });
        ui.end_row();
        for row in points.chunks(across.values.len()) {
            ui.label(down.knob.range.show(row[0].values[0]));
            for estimate in row.iter().map(|it| it.results[measure as usize]) {
                let places = usize::from(measure != Measure::WinRate);
                let cell = charts::shaded_cell(
                    ui,
                    size,
                    (estimate.value - least) / (most - least).max(1e-9),
                    &format!("{:.places$}{unit}", estimate.value * scale),
                );
                cell.on_hover_text(format!(
                    "95% interval: {:.1} to {:.1}",
                    estimate.interval[0] * scale,
                    estimate.interval[1] * scale
                ));
            }
            ui.end_row();
        }
    });
}
