//! A form for any struct of settings, made from its declaration.

use bankshot_levels::settings::{Overrides, Range, Setting, Settings, sentence_case};
use bankshot_runtime::replay::Tweak;
use egui::{ComboBox, DragValue, Response, RichText, Slider, SliderClamping, Ui};
use egui_phosphor::regular as icon;
use glam::Vec2;

use crate::widgets::{
    ACCENT, accent, field, heading, icon_button, matches_query, search_box, unit_after,
};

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

/// The value that all have, if there is one.
pub fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|it| it == *first))
}

/// For a control that shows no one value: any that is then chosen differs from it.
const MIXED: f32 = -0.000_1;

/// The key of the setting that the pointer was on when a form was last shown.
pub fn take_lit(ctx: &egui::Context) -> Option<&'static str> {
    ctx.data_mut(|data| data.remove_temp(egui::Id::new("lit setting")))
}

pub fn rules<S: Settings>(ui: &mut Ui, rules: &Overrides<S>) -> Option<Change<S>> {
    show(ui, &[(S::DEFAULT, rules)], |_| 0..1, None)
}

/// Shows the settings of some things, each with its base and overrides, in groups and with each
/// override marked. A setting concerns a range of them, and is left out if that is empty. The one
/// named by `reveal` is scrolled to, and glows for a moment.
pub fn show<S: Settings>(
    ui: &mut Ui,
    members: &[(S, &Overrides<S>)],
    concerned: impl Fn(&Setting<S>) -> std::ops::Range<usize>,
    reveal: Option<&str>,
) -> Option<Change<S>> {
    const WORTH_SEARCHING: usize = 8;
    let id = egui::Id::new(std::any::type_name::<S>());
    let mut query: String =
        ui.data(|data| data.get_temp(id)).filter(|_| reveal.is_none()).unwrap_or_default();
    if S::ALL.len() >= WORTH_SEARCHING {
        ui.add_space(6.0);
        let search = search_box(ui, "Find a setting", &mut query);
        let asked = ui.data_mut(|data| data.remove_temp::<u64>(egui::Id::new(SOUGHT)));
        if asked.is_some_and(|pass| ui.ctx().cumulative_pass_nr() <= pass + 2) {
            search.request_focus();
            search.scroll_to_me(None);
        }
    }
    let is_found = |it: &Setting<S>| {
        query.is_empty() || matches_query(&[it.key, it.group, it.help].join(" "), &query)
    };
    let (mut change, mut group) = (None, "");
    for setting in S::ALL.iter().filter(|it| !concerned(it).is_empty() && is_found(it)) {
        if std::mem::replace(&mut group, setting.group) != setting.group {
            heading(ui, group);
        }
        let (backdrop, top) = (ui.painter().add(egui::Shape::Noop), ui.cursor().top());
        change = row(ui, setting, &members[concerned(setting)]).or(change);
        let rect = ui.min_rect().with_min_y(top).expand(2.0);
        if ui.rect_contains_pointer(rect.shrink(1.0)) {
            ui.data_mut(|data| data.insert_temp(egui::Id::new("lit setting"), setting.key));
        }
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
    if group.is_empty() {
        ui.weak("No setting matches.");
    }
    ui.data_mut(|data| data.insert_temp(id, query));
    change
}

fn row<S: Settings>(
    ui: &mut Ui,
    setting: &'static Setting<S>,
    members: &[(S, &Overrides<S>)],
) -> Option<Change<S>> {
    let (range, name) = (setting.range, setting.label());
    let values = members
        .iter()
        .map(|(base, overrides)| overrides.get(setting).unwrap_or((setting.get)(base)));
    let (before, mut reset) = (common(values).unwrap_or(MIXED), false);
    let (mut value, is_overridden) =
        (before, members.iter().any(|(_, it)| it.get(setting).is_some()));
    let label =
        if is_overridden { RichText::new(&name).color(accent(ui)) } else { RichText::new(&name) };
    let help = format!("{}\n\n{}: {}", setting.help, setting.key, range.describe());
    field(ui, label, &help, |ui| {
        let width = ui.available_width() - RESET_WIDTH;
        let response = ui.push_id(setting.key, |ui| control(ui, range, &mut value, width)).inner;
        if is_overridden {
            let base = common(members.iter().map(|(base, _)| (setting.get)(base)));
            let base = base.map_or("each one's preset".to_owned(), |it| {
                range.show(it) + &unit_after(it, range.unit())
            });
            let button = icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {name}"));
            reset = button.on_hover_text(format!("Back to {base}")).clicked();
        }
        response
    });
    (reset || value != before).then(|| Change { setting, value: (!reset).then_some(value) })
}

fn control(ui: &mut Ui, range: Range, value: &mut f32, width: f32) -> Response {
    const NUMBER_WIDTH: f32 = 88.0;
    let [min, max] = range.ends();
    match range {
        Range::Switch => {
            let mut on = *value > 0.0;
            let response =
                ui.add(egui::Checkbox::without_text(&mut on).indeterminate(*value == MIXED));
            if response.changed() {
                *value = on.into();
            }
            response
        }
        Range::Choice(names) => {
            let menu = ComboBox::from_id_salt("choice").width(width);
            let shown =
                sentence_case(if *value == MIXED { "mixed" } else { names[*value as usize] });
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
    let suffix = if *value == MIXED { String::new() } else { unit_after(*value, unit) };
    DragValue::new(value)
        .suffix(suffix)
        .clamp_existing_to_range(false)
        .custom_formatter(|value, _| {
            if value as f32 == MIXED { "mixed".to_owned() } else { (value as f32).to_string() }
        })
        .custom_parser(|text| {
            text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
        })
}

/// A row for a number that several things have, unless there are none. Returns a new value for all.
pub fn mixed_number(
    ui: &mut Ui,
    [label, help, unit]: [&str; 3],
    values: impl Iterator<Item = f32>,
) -> Option<f32> {
    let mut values = values.peekable();
    values.peek()?;
    let before = common(values).unwrap_or(MIXED);
    let mut value = before;
    field(ui, label, help, |ui| ui.add(number(&mut value, unit).max_decimals(3)));
    (value != before).then_some(value)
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
    let Some(Change { setting, value }) = show(
        ui,
        &[(*designed, &Overrides::between(designed, now))],
        |it| 0..wanted(it).into(),
        reveal,
    ) else {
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

/// The same for one of a match's sides.
pub fn member<S: Settings>(
    ui: &mut Ui,
    members: &bankshot_runtime::games::sides::Sides<S>,
    lane: usize,
    targets: &[usize],
    reveal: Option<&str>,
) -> Vec<Tweak> {
    let designed = targets.iter().map(|it| (*it, &members[*it].designed));
    tweaks(
        ui,
        [&members[lane].designed, &members[lane].settings],
        designed,
        |it| !it.bots_only || lane >= members.players,
        reveal,
    )
}

/// A row for the team of some tanks. Returns a new one for all.
pub fn team<'a>(ui: &mut Ui, teams: impl Iterator<Item = &'a str>) -> Option<String> {
    let (mut team, hint) =
        common(teams).map_or((String::new(), "Mixed"), |it| (it.to_owned(), "None"));
    let edit = egui::TextEdit::singleline(&mut team).hint_text(hint).char_limit(40);
    let is_changed =
        field(ui, "Team", "Tanks of one team win together. With none, it fights everyone.", |ui| {
            ui.add(edit)
        })
        .changed();
    is_changed.then(|| bankshot_levels::text::canonical(&team.replace(' ', "_")))
}

/// Rows for a level's size. After a change, returns the new size and the level to give it to.
pub fn resize<'a, C: super::Editable>(
    ui: &mut Ui,
    desk: &'a mut super::Desk<C>,
    before: glam::IVec2,
    [least, most]: [glam::IVec2; 2],
    unit: &str,
) -> Option<(glam::IVec2, &'a mut C)> {
    let mut size = before;
    for (axis, label) in ["Width", "Height"].into_iter().enumerate() {
        let number = DragValue::new(&mut size[axis])
            .range(least[axis]..=most[axis])
            .clamp_existing_to_range(false)
            .update_while_editing(false);
        field(ui, label, "Of the whole level.", |ui| ui.add(number.suffix(format!(" {unit}"))));
    }
    // From where the drag began, or whatever it passed over would be lost.
    if size != before && desk.document.history().undo_name() == Some("Resize the level") {
        desk.document.cancel_gesture();
    }
    (size != before).then(|| (size, &mut desk.document.edit("Resize the level").content))
}

const SOUGHT: &str = "settings are sought";

/// Gives the focus to the search box of the next form that is shown.
pub fn go_to_search(ctx: &egui::Context) {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| data.insert_temp(egui::Id::new(SOUGHT), pass));
}
