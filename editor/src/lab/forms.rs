//! The parts that the lab's pages are made of.

use bankshot_levels::settings::sentence_case;
use bankshot_runtime::lab::{Batch, Knob, Skill, Tunable};
use egui::{CentralPanel, ComboBox, DragValue, Frame, Margin, Panel, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::widgets::{field, named};

/// More matches than this are work for the command line.
const MOST_RUNS: u32 = 100_000;

/// The column on the left of a page.
pub fn controls(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO });
    let panel = Panel::left("lab controls").resizable(false).exact_size(290.0).frame(frame);
    panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

/// The rest of it. Until there is a result it explains the page, and a stale one is marked and dimmed.
pub fn results<T>(
    ui: &mut Ui,
    about: &str,
    result: Option<(T, bool)>,
    contents: impl FnOnce(&mut Ui, T),
) {
    CentralPanel::default()
        .frame(Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO }))
        .show(ui, |ui| match result {
            None => _ = ui.weak(about),
            Some((result, is_stale)) => {
                if is_stale {
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        format!(
                            "{} Stale: the level has changed since this was measured.",
                            icon::WARNING
                        ),
                    );
                    ui.multiply_opacity(0.6);
                }
                contents(ui, result);
            }
        });
}

pub fn seeds(ui: &mut Ui, batch: &mut Batch) {
    field(ui, "Matches", "For each result. Four times as many halve an interval.", |ui| {
        ui.add(DragValue::new(&mut batch.runs).range(2..=MOST_RUNS).speed(5))
    });
    field(ui, "First seed", "The others count on from it.", |ui| {
        ui.add(DragValue::new(&mut batch.seed))
    });
}

pub fn player(ui: &mut Ui, batch: &mut Batch) {
    ui.horizontal(|ui| {
        for skill in Skill::ALL {
            ui.selectable_value(&mut batch.player, Some(skill), sentence_case(skill.name()));
        }
    });
}

/// Two menus, for whose setting and which. Returns the knob that `name` then spells.
pub fn knob(ui: &mut Ui, label: &str, level: &impl Tunable, name: &mut String) -> Option<Knob> {
    let (mut who, mut key) = name
        .rsplit_once('.')
        .map(|(who, key)| (who.to_owned(), key.to_owned()))
        .unwrap_or_default();
    ui.horizontal(|ui| {
        let menu = |part: &str, shown: &str, width| {
            ComboBox::from_id_salt((label, part))
                .width(width)
                .height(420.0)
                .truncate()
                .selected_text(sentence_case(shown))
        };
        let whos = |ui: &mut Ui| {
            Knob::whos(level)
                .into_iter()
                .take(200)
                .for_each(|it| _ = ui.selectable_value(&mut who, it.clone(), sentence_case(&it)))
        };
        named(
            menu("who", name.rsplit_once('.').map_or("", |it| it.0), 90.0)
                .show_ui(ui, whos)
                .response,
            &format!("{label}: whose"),
        );
        let dials = |ui: &mut Ui| {
            let holder = level.holders().into_iter().find(|it| it.names.contains(&who));
            for dial in holder.map(|it| level.dials(it.item)).unwrap_or_default() {
                ui.selectable_value(&mut key, dial.key.to_owned(), sentence_case(dial.key))
                    .on_hover_text(dial.help);
            }
        };
        named(
            menu("key", name.rsplit_once('.').map_or("", |it| it.1), 136.0)
                .show_ui(ui, dials)
                .response,
            &format!("{label}: setting"),
        );
    });
    *name = format!("{who}.{key}");
    Knob::outline(level, name)
}
