//! A form for any struct of settings, made from its declaration.

use bankshot_levels::settings::{Overrides, Range, Setting, Settings, sentence_case};
use bankshot_runtime::replay::Tweak;
use egui::{ComboBox, DragValue, Response, RichText, Slider, SliderClamping, Ui};
use egui_phosphor::regular as icon;
use glam::Vec2;

use crate::widgets::{ACCENT, field, heading, icon_button, unit_after};

/// The room at the end of a row for its reset button.
pub const RESET_WIDTH: f32 = 36.0;

/// What someone did to one setting.
pub struct Change<S: 'static> {
    pub setting: &'static Setting<S>,
    /// `None` returns it to its base.
    pub value: Option<f32>,
}

impl<S: Settings> Change<S> {
    /// For the undo history.
    pub fn name(&self) -> String {
        let verb = if self.value.is_some() { "Change" } else { "Reset" };
        format!("{verb} {}", self.setting.label().to_lowercase())
    }

    pub fn apply(&self, overrides: &mut Overrides<S>) {
        match self.value {
            Some(value) => overrides.set(self.setting, value),
            None => overrides.reset(self.setting),
        }
    }
}

/// Shows the settings that `wanted` admits, in their groups, with each override marked.
/// The one named by `reveal` is scrolled to, and glows for a moment.
pub fn show<S: Settings>(
    ui: &mut Ui,
    base: &S,
    overrides: &Overrides<S>,
    wanted: impl Fn(&Setting<S>) -> bool,
    reveal: Option<&str>,
) -> Option<Change<S>> {
    let (mut change, mut group) = (None, "");
    for setting in S::ALL.iter().filter(|it| wanted(it)) {
        if std::mem::replace(&mut group, setting.group) != setting.group {
            heading(ui, group);
        }
        let (backdrop, top) = (ui.painter().add(egui::Shape::Noop), ui.cursor().top());
        change = row(ui, setting, (setting.get)(base), overrides.get(setting)).or(change);
        let rect = ui.min_rect().with_min_y(top).expand(2.0);
        if reveal == Some(setting.key) {
            ui.scroll_to_rect(rect, Some(egui::Align::Center));
        }
        let revealed = reveal == Some(setting.key);
        let glow = ui.ctx().animate_bool_with_time(
            ui.id().with(setting.key),
            revealed,
            if revealed { 0.0 } else { 3.0 },
        );
        ui.painter()
            .set(backdrop, egui::Shape::rect_filled(rect, 4.0, ACCENT.gamma_multiply(0.35 * glow)));
    }
    change
}

fn row<S>(
    ui: &mut Ui,
    setting: &'static Setting<S>,
    base: f32,
    overridden: Option<f32>,
) -> Option<Change<S>> {
    let (range, name) = (setting.range, setting.label());
    let mut value = overridden.unwrap_or(base);
    let label = match overridden {
        Some(_) => RichText::new(&name).color(ACCENT),
        None => RichText::new(&name),
    };
    let mut reset = false;
    let help = format!("{}\n\n{}: {}", setting.help, setting.key, range.describe());
    field(ui, label, &help, |ui| {
        let width = ui.available_width() - RESET_WIDTH;
        let response = ui.push_id(setting.key, |ui| control(ui, range, &mut value, width)).inner;
        if overridden.is_some() {
            reset = icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {name}"))
                .on_hover_text(format!(
                    "Back to {}{}",
                    range.show(base),
                    unit_after(base, range.unit())
                ))
                .clicked();
        }
        response
    });
    let changed = reset || value != overridden.unwrap_or(base);
    changed.then(|| Change { setting, value: (!reset).then_some(value) })
}

fn control(ui: &mut Ui, range: Range, value: &mut f32, width: f32) -> Response {
    const NUMBER_WIDTH: f32 = 88.0;
    let [min, max] = range.ends();
    match range {
        Range::Switch => {
            let mut on = *value != 0.0;
            let response = ui.checkbox(&mut on, "");
            *value = on.into();
            response
        }
        Range::Choice(names) => {
            let menu = ComboBox::from_id_salt("choice").width(width);
            let shown = sentence_case(names[*value as usize]);
            let choices = |ui: &mut Ui| {
                for (index, name) in names.iter().enumerate() {
                    ui.selectable_value(value, index as f32, sentence_case(name));
                }
            };

            menu.selected_text(shown).show_ui(ui, choices).response
        }
        Range::Number { unit, .. } | Range::Whole { unit, .. } => {
            let decimals = if matches!(range, Range::Whole { .. }) { 0 } else { 3 };
            ui.spacing_mut().slider_width = width - NUMBER_WIDTH - ui.spacing().item_spacing.x;
            // Over a wide range, the useful values lie near the low end.
            let slider = Slider::new(value, min..=max)
                .logarithmic(max / min.max(0.5) >= 100.0 && !["°", "%"].contains(&unit))
                .smallest_positive(if decimals == 0 { 1.0 } else { 0.05 })
                .clamping(SliderClamping::Edits)
                .max_decimals(decimals)
                .show_value(false);
            ui.add(slider);
            let speed = (value.abs() / 100.0).max(if decimals == 0 { 0.1 } else { 0.01 });
            let number = number(value, unit).range(min..=max).speed(speed).max_decimals(decimals);
            ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], number)
        }
    }
}

/// A number to drag or type, shown without trailing zeros.
pub fn number<'a>(value: &'a mut f32, unit: &str) -> DragValue<'a> {
    let suffix = unit_after(*value, unit);
    DragValue::new(value)
        .suffix(suffix)
        .clamp_existing_to_range(false)
        .custom_formatter(|value, _| (value as f32).to_string())
        .custom_parser(|text| {
            text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
        })
}

/// Two numbers in a row. True if they changed.
pub fn pair(ui: &mut Ui, label: &str, help: &str, value: &mut Vec2, [min, max]: [f32; 2]) -> bool {
    let before = *value;
    field(ui, label, help, |ui| {
        let [first, _] = [0, 1].map(|axis| {
            let number = number(&mut value[axis], "").range(min..=max).speed(0.02).max_decimals(3);
            ui.add_sized([64.0, ui.spacing().interact_size.y], number)
        });
        first
    });
    *value != before
}

/// A tank's settings in mid-match, as designed and as they are now. A change is made to each of
/// `targets`, which are lanes with their own designed settings.
pub fn tweaks<'a, S: Settings>(
    ui: &mut Ui,
    [designed, now]: [&S; 2],
    targets: impl Iterator<Item = (usize, &'a S)>,
    wanted: impl Fn(&Setting<S>) -> bool,
    reveal: Option<&str>,
) -> Vec<Tweak> {
    let Some(Change { setting, value }) =
        show(ui, designed, &Overrides::between(designed, now), wanted, reveal)
    else {
        return Vec::new();
    };
    targets
        .map(|(tank, designed)| Tweak::Set {
            tank,
            key: setting.key.to_owned(),
            value: value.unwrap_or((setting.get)(designed)),
        })
        .collect()
}
