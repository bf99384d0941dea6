//! How hard the level is for each skill, and why.

use bankshot_levels::settings::sentence_case;
use bankshot_runtime::lab::{Batch, Measure, Skill, Survey};
use bankshot_runtime::replay::Script;
use bankshot_runtime::{Outcome, Playable, seconds};
use egui::{Button, ComboBox, Grid, RichText, ScrollArea, Ui};
use egui_plot::{Bar, BarChart, Legend};

use super::task::Task;
use super::{charts, forms, heat, words};
use crate::draw::Sketch;
use crate::widgets::{GOOD, clock_time, field, heading};

const ABOUT: &str = "Simulated players of three skills play the level. You get their win rates, the lengths of their matches, \
    who destroyed them and where, and any match to watch.";
const MOST_TANKS: usize = 60;

pub struct Measuring<C> {
    /// In the order of [`Skill::ALL`].
    task: Task<C, Vec<Survey>>,
    map: heat::Map,
    /// The matches that are listed.
    only: Option<Outcome>,
    skill: Skill,
}

impl<C> Default for Measuring<C> {
    fn default() -> Self {
        Self { task: Task::default(), map: heat::Map::default(), only: None, skill: Skill::Average }
    }
}

impl<C: Playable> Measuring<C> {
    pub fn ui(&mut self, ui: &mut Ui, level: &C, batch: &mut Batch, opening: &mut Task<C, Script>) {
        forms::controls(ui, |ui| {
            forms::seeds(ui, batch);
            field(ui, "Heat map", "What is drawn over the level.", |ui| {
                let shown = self.map.name();
                let choices = |ui: &mut Ui| {
                    heat::Map::ALL
                        .into_iter()
                        .for_each(|it| _ = ui.selectable_value(&mut self.map, it, it.name()))
                };
                ComboBox::from_id_salt("heat")
                    .width(160.0)
                    .selected_text(shown)
                    .show_ui(ui, choices)
                    .response
            });
            if self.task.button(ui, "Measure the level", true) {
                let batch = *batch;
                self.task.start(ui.ctx(), level.clone(), move |level, progress| {
                    progress.expect(batch.matches_of_each_skill());
                    batch.run_each_skill(level, progress)
                });
            }
            for (skill, survey) in
                Skill::ALL.into_iter().zip(self.task.done().into_iter().flat_map(|it| &it.1))
            {
                let (name, rate) = (sentence_case(skill.name()), survey.estimate(Measure::WinRate));
                ui.add_space(3.0);
                ui.selectable_value(
                    &mut self.skill,
                    skill,
                    format!("{name} wins {}", words::rate(rate)),
                )
                .on_hover_text("With its 95% interval. Click for this player's details.");
                charts::share_bar(ui, rate, charts::look_of(skill).0);
            }
        });
        let done = self.task.done().map(|done| (done, done.0 != *level));
        forms::results(ui, ABOUT, done, |ui, (measured, surveys)| {
            let survey = &surveys[self.skill as usize];
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.columns(3, |columns| {
                columns.iter_mut().for_each(|it| it.spacing_mut().item_spacing.x = 6.0);
                lengths(&mut columns[0], survey, self.skill);
                tanks(&mut columns[1], survey);
                if let Some(seed) = matches(&mut columns[2], survey, &mut self.only) {
                    let batch = Batch { player: Some(self.skill), seed, runs: 1 };
                    opening.start(columns[2].ctx(), measured.clone(), move |level, _| {
                        Ok(batch.script(level, seed))
                    });
                }
            });
        });
    }

    pub fn draw(&self, sketch: &mut Sketch, level: &C) {
        if let Some((measured, surveys)) = self.task.done()
            && let Some(heat) = self.map.of(&surveys[self.skill as usize])
        {
            sketch.faded(if measured == level { 1.0 } else { 0.4 }, |sketch| {
                heat::draw(sketch, heat)
            });
        }
    }
}

fn lengths(ui: &mut Ui, survey: &Survey, skill: Skill) {
    const BINS: usize = 24;
    let [short, median, long] = survey.lengths();
    heading(ui, &format!("Length of the {} player's matches", skill.name()));
    ui.label(format!("Half end by {median:.0} s, and 8 in 10 take {short:.0} to {long:.0} s."));
    let width = f64::from((1.5 * long / BINS as f32).max(0.1));
    let mut counts = [[0.0; BINS]; 2];
    for result in &survey.matches {
        counts[usize::from(result.outcome != Outcome::Won)]
            [((f64::from(seconds(result.ticks)) / width) as usize).min(BINS - 1)] += 1.0;
    }
    let chart = |name, counts: [f64; BINS], colour| {
        let bars = (0..).zip(counts).map(|(bin, count)| {
            Bar::new((f64::from(bin) + 0.5) * width, count).width(0.9 * width).fill(colour)
        });
        BarChart::new(name, bars.collect()).color(colour).element_formatter(Box::new(|bar, _| {
            format!("{} at about {:.0} s", bar.value, bar.argument)
        }))
    };
    let won = chart("Won", counts[0], GOOD);
    let lost = chart("Not won", counts[1], egui::Color32::from_gray(120)).stack_on(&[&won]);
    let plot = charts::plot("lengths")
        .legend(Legend::default())
        .x_axis_formatter(|mark, _| format!("{} s", mark.value));
    plot.show(ui, |plot| [won, lost].map(|it| plot.bar_chart(it)));
}

fn tanks(ui: &mut Ui, survey: &Survey) {
    heading(ui, "Who did what, in all the matches");
    let mut lanes: Vec<_> = survey.active_lanes().collect();
    lanes.sort_by_key(|it| std::cmp::Reverse(it.player_kills));
    let table = |ui: &mut Ui| {
        for title in ["", "Killed the player", "Accuracy", "Own goals"] {
            ui.label(RichText::new(title).small());
        }
        ui.end_row();
        for lane in lanes.iter().take(MOST_TANKS) {
            ui.label(&lane.name);
            ui.label(lane.player_kills.to_string());
            ui.label(lane.accuracy().map_or("no shots".to_owned(), |it| {
                format!("{:.0}% of {}", it * 100.0, lane.shots)
            }));
            ui.label(lane.own_goals.to_string());
            ui.end_row();
        }
    };
    ScrollArea::both()
        .id_salt("tanks")
        .auto_shrink(false)
        .show(ui, |ui| Grid::new("tanks").striped(true).spacing([14.0, 2.0]).show(ui, table));
}

/// Returns the seed of one that was clicked.
fn matches(ui: &mut Ui, survey: &Survey, only: &mut Option<Outcome>) -> Option<u64> {
    heading(ui, "Click a match to open it in the timeline");
    ui.horizontal(|ui| {
        ui.selectable_value(only, None, "All");
        for (outcome, name) in
            [(Outcome::Won, "won"), (Outcome::Lost, "lost"), (Outcome::Draw, "drawn")]
        {
            ui.selectable_value(only, Some(outcome), format!("{} {name}", survey.count(outcome)));
        }
    });
    let listed: Vec<_> =
        survey.matches.iter().filter(|it| only.is_none_or(|only| it.outcome == only)).collect();
    let mut clicked = None;
    ScrollArea::vertical().id_salt("matches").auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        listed.len(),
        |ui, rows| {
            for result in &listed[rows] {
                let ending = match (result.outcome, result.killer) {
                    (Outcome::Won, _) => "won".to_owned(),
                    (Outcome::Lost, Some(lane)) => format!("lost to {}", survey.lanes[lane].name),
                    (Outcome::Lost, None) => "lost".to_owned(),
                    _ => "drawn".to_owned(),
                };
                let row = Button::new(format!("Seed {}: {ending}", result.seed))
                    .shortcut_text(clock_time(result.ticks));
                clicked = ui
                    .add(row.frame_when_inactive(false).truncate())
                    .clicked()
                    .then_some(result.seed)
                    .or(clicked);
            }
        },
    );
    clicked
}
