//! Quantities over time, for the run and its ghost, on the timeline's span and with its cursor.

use bankshot_runtime::replay::{Channel, Log, MarkKind, Recordable};
use bankshot_runtime::{TICKS_PER_SECOND, Ticks, seconds, ticks};
use egui::{RichText, ScrollArea, Sense, Ui};
use egui_plot::{Line, LineStyle, Plot, VLine};

use super::Panes;
use super::marks::GHOST;
use crate::draw::rgb;
use crate::games::Presented;
use crate::play::AnyPlaytest as _;
use crate::widgets::ACCENT;

#[derive(Clone, Copy)]
enum Source {
    /// One of the game's channels.
    Measured(usize),
    Counted(MarkKind),
    Cost,
}

const SHELLS_OWN: [(Source, Channel); 4] = [
    (
        Source::Counted(MarkKind::Shot),
        Channel { name: "Shots", unit: "so far", help: "Shells fired." },
    ),
    (
        Source::Counted(MarkKind::Hit),
        Channel { name: "Hits", unit: "so far", help: "Hits on enemies." },
    ),
    (
        Source::Counted(MarkKind::OwnGoal),
        Channel { name: "Own goals", unit: "so far", help: "Kills on its own team." },
    ),
    (
        Source::Cost,
        Channel {
            name: "Cost", unit: "µs", help: "The time that a tick took, with its trace on."
        },
    ),
];

/// With more tanks than this, counts are drawn for the selected one alone.
const MOST_CURVES: usize = 16;
/// A curve is thinned to the least and greatest value in each of this many slices.
const SLICES: u32 = 200;

/// A plot that is steered from outside.
pub fn fixed(plot: Plot<'_>) -> Plot<'_> {
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
}

/// Seconds and values, in pieces with a break wherever there is no value.
fn curve(log: &Log, source: Source, lane: usize, [first, last]: [Ticks; 2]) -> Vec<Vec<[f64; 2]>> {
    let point = |(tick, value): (Ticks, f32)| [f64::from(seconds(tick)), f64::from(value)];
    let samples: Vec<_> = match source {
        Source::Measured(channel) => log.series(Some((lane, channel)), [first, last]).collect(),
        Source::Cost => {
            log.series(None, [first, last]).map(|(tick, cost)| (tick, cost * 1e6)).collect()
        }
        Source::Counted(kind) => {
            let marks = log.marks(lane, kind);
            let [before, all] =
                [first, last].map(|tick| marks.partition_point(|mark| mark.tick <= tick));
            let steps = (before..all)
                .flat_map(|count| [count, count + 1].map(|it| (marks[count].tick, it as f32)));
            [(first, before as f32)].into_iter().chain(steps).chain([(last, all as f32)]).collect()
        }
    };
    let slice = ((last - first) / SLICES).max(1);
    let thinned = |piece: &[(Ticks, f32)]| {
        let extremes = piece.chunk_by(|a, b| a.0 / slice == b.0 / slice).flat_map(|part| {
            let (mut least, mut most) = (0, 0);
            for (index, (_, value)) in part.iter().enumerate() {
                least = if *value < part[least].1 { index } else { least };
                most = if *value >= part[most].1 { index } else { most };
            }
            [part[least.min(most)], part[least.max(most)]]
        });
        let mut points: Vec<_> = extremes.map(point).collect();
        points.dedup();
        points
    };
    samples
        .split(|(_, value)| value.is_nan())
        .filter(|piece| !piece.is_empty())
        .map(thinned)
        .collect()
}

impl<C: Presented> Panes<'_, C> {
    pub(super) fn plots(&mut self, ui: &mut Ui) {
        let measured =
            C::Game::CHANNELS.iter().enumerate().map(|(index, it)| (Source::Measured(index), *it));
        let all: Vec<_> = measured.chain(SHELLS_OWN).collect();
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
                (egui::vec2(2.0, 1.0), egui::vec2(4.0, 0.0));
            ui.spacing_mut().interact_size.y = 16.0;
            for (index, (_, channel)) in all.iter().enumerate() {
                let plotted = &mut self.bench.plotted;
                let chip = ui.selectable_label(
                    plotted.contains(&index),
                    RichText::new(channel.name).size(11.0),
                );
                if crate::widgets::named(chip, &format!("Plot {}", channel.name))
                    .on_hover_text(channel.help)
                    .clicked()
                    && !plotted.remove(&index)
                {
                    plotted.insert(index);
                }
            }
        });
        let plotted: Vec<_> = self.bench.plotted.iter().map(|index| all[*index]).collect();
        let needs_lane = |(source, _): &(Source, Channel)| matches!(source, Source::Measured(_));
        let has_lane =
            !plotted.iter().any(needs_lane) || self.lane_or_ask(ui, "to plot it").is_some();
        let plotted: Vec<_> =
            plotted.into_iter().filter(|it| has_lane || !needs_lane(it)).collect();
        let height = (ui.available_height() / plotted.len() as f32 - 25.0).max(40.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            plotted
                .into_iter()
                .for_each(|(source, channel)| self.plot(ui, source, channel, height));
        });
    }

    fn plot(&mut self, ui: &mut Ui, source: Source, channel: Channel, height: f32) {
        let (playtest, selected, window) = (&*self.playtest, self.lane(), self.window());
        let lane = selected.or(matches!(source, Source::Cost).then_some(0));
        let mut lines = Vec::new();
        let mut top = 1.0_f64;
        let mut add = |run: &bankshot_runtime::replay::Run<C::Game>,
                       lane,
                       name: &str,
                       colour,
                       width,
                       style| {
            let last = (window[1].ceil() as Ticks).min(run.recorded());
            for piece in curve(run.log(), source, lane, [(window[0] as Ticks).min(last), last]) {
                top = piece.iter().map(|point| point[1]).fold(top, f64::max);
                lines.push(Line::new(name, piece).color(colour).width(width).style(style));
            }
        };
        if matches!(source, Source::Counted(_)) && playtest.lanes.len() <= MOST_CURVES {
            for (other, about) in
                playtest.lanes.iter().enumerate().filter(|(other, _)| Some(*other) != selected)
            {
                add(
                    &playtest.run,
                    other,
                    &about.name,
                    rgb(about.colour.map(|part| part.saturating_add(40))),
                    1.0,
                    LineStyle::Solid,
                );
            }
        }
        if let Some(lane) = lane {
            playtest.ghost.iter().for_each(|ghost| {
                add(&ghost.run, lane, "Ghost", GHOST, 1.2, LineStyle::dashed_dense())
            });
            add(&playtest.run, lane, "This run", ACCENT, 1.5, LineStyle::Solid);
        }

        let now = playtest.now();
        let value = |log: &Log| Some(curve(log, source, lane?, [now, now]).last()?.last()?[1]);
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 12.0;
            let reading =
                value(playtest.run.log()).map(|it| format!("{} {}", rounded(it), channel.unit));
            ui.label(
                RichText::new(format!("{}  {}", channel.name, reading.unwrap_or_default()))
                    .size(11.0),
            );
            if let Some(before) = playtest.ghost.as_ref().and_then(|ghost| value(ghost.run.log())) {
                ui.label(
                    RichText::new(format!("ghost {}", rounded(before))).size(11.0).color(GHOST),
                );
            }
        });
        let difference = playtest.first_difference();
        let plot = Plot::new(channel.name)
            .height(height)
            .min_size(egui::Vec2::ZERO)
            .sense(Sense::CLICK | Sense::DRAG);
        let shown = fixed(plot)
            .show_axes([false, true])
            .y_axis_min_width(26.0)
            .grid_spacing(14.0..=120.0)
            .show_grid([false, true])
            .show(ui, |plot| {
                let [first, last] =
                    window.map(|tick| f64::from(tick) / f64::from(TICKS_PER_SECOND));
                plot.set_plot_bounds_x(first..=last);
                plot.set_plot_bounds_y(-0.06 * top..=1.1 * top);
                lines.into_iter().for_each(|line| plot.line(line));
                if let Some(tick) = difference {
                    plot.vline(
                        VLine::new("", seconds(tick)).color(GHOST).style(LineStyle::dashed_loose()),
                    );
                }
                plot.vline(
                    VLine::new("", seconds(now))
                        .color(plot.ctx().global_style().visuals.strong_text_color()),
                );
            });
        if let Some(at) = shown.response.interact_pointer_pos() {
            let tick = ticks(shown.transform.value_from_position(at).x as f32);
            self.scrub_to(tick.clamp(window[0].ceil() as Ticks, window[1] as Ticks));
        }
    }
}
