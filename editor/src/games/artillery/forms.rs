//! The inspector's forms: terrain, rules, the level's own types, and its tanks.

use bankshot_levels::artillery::{ArtilleryLevel, Kind, Kinds, Landform, SLOTS, Stocked};
use bankshot_levels::settings::sentence_case;
use bankshot_levels::{limits, text};
use egui::{Button, CollapsingHeader, ComboBox, DragValue, TextEdit, Ui};

use super::edit::landscape;
use crate::edit::{Desk, Symmetry, settings_form};
use crate::widgets::{field, heading, named};

type Bench = Desk<ArtilleryLevel>;

#[derive(Default)]
pub struct Forms {
    landform: Landform,
    seed: u32,
    /// What is being typed for a new shell, and for a new tank.
    names: [String; 2],
}

/// What someone did to one of a level's own types.
enum Edit<S: 'static> {
    Define(Kind<S>),
    Remove(String),
}

impl Forms {
    pub fn level(&mut self, ui: &mut Ui, desk: &mut Bench) {
        self.terrain(ui, desk);
        let level = desk.document.content().clone();
        if let Some(change) = settings_form::rules(ui, &level.rules) {
            change.apply(&mut desk.document.edit(&change.name()).content.rules);
        }
        heading(ui, "The level's own shells");
        match kinds(ui, "shell", level.shells(), &mut self.names[0], |_, _| {}) {
            Some(Edit::Define(kind)) => {
                _ = desk.hand.report(desk.document.edit("Change shell").content.define_shell(kind))
            }
            Some(Edit::Remove(name)) => {
                desk.document.edit("Remove shell").content.remove_shell(&name)
            }
            None => {}
        }
        heading(ui, "The level's own tanks");
        let armed = |ui: &mut Ui, kind: &mut Kind<_>| {
            rack(ui, &level, &kind.shells()).into_iter().for_each(|it| kind.shells = it)
        };
        match kinds(ui, "tank", level.presets(), &mut self.names[1], armed) {
            Some(Edit::Define(kind)) => {
                _ = desk
                    .hand
                    .report(desk.document.edit("Change tank type").content.define_preset(kind))
            }
            Some(Edit::Remove(name)) => {
                desk.document.edit("Remove tank type").content.remove_preset(&name)
            }
            None => {}
        }
    }

    fn terrain(&mut self, ui: &mut Ui, desk: &mut Bench) {
        heading(ui, "Terrain");
        let size = desk.document.content().terrain.size();
        if let Some((size, level)) =
            settings_form::resize(ui, desk, size, [glam::IVec2::splat(100), limits::TERRAIN], "px")
        {
            let rise = (size.y - level.terrain.size().y) as f32;
            level.change_all(|tank| tank.at.y += rise);
            level.terrain = level.terrain.resized(size);
        }
        field(ui, "Landform", "What Generate makes.", |ui| {
            let menu = ComboBox::from_id_salt("landform").selected_text(self.landform.name());
            menu.show_ui(ui, |ui| {
                Landform::ALL
                    .into_iter()
                    .for_each(|it| _ = ui.selectable_value(&mut self.landform, it, it.name()))
            })
            .response
        });
        field(ui, "Seed", "The same seed makes the same land.", |ui| {
            ui.add(DragValue::new(&mut self.seed).speed(0.1))
        });
        ui.horizontal(|ui| {
            let generates = ui.button("Generate").on_hover_text("Replaces the terrain, and puts each tank on it").clicked();
            let tries_next = ui.button("Next seed").clicked();
            self.seed = self.seed.wrapping_add(tries_next.into());
            if generates || tries_next {
                let terrain = self.landform.generate(size, self.seed.into());
let is_mirrored = matches!(desk.hand.symmetry, Symmetry::LeftRight | Symmetry::BothWays);
landscape(&mut desk.document.edit("Generate terrain").content, if is_mirrored { terrain.mirrored() } else { terrain });
            }
            let help = "Transparent is air, and so is white in a picture with no transparency. Pure red is rock, and the rest is earth.";
            desk.hand.wants_picture |= ui.button("Import a PNG…").on_hover_text(help).clicked();
        });
    }
}

fn menu<S: Stocked>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    kinds: &Kinds<S>,
    shown: &str,
    also: Option<&str>,
) -> Option<String> {
    let mut chosen = None;
    field(ui, label, help, |ui| {
        let choices = |ui: &mut Ui| {
            for (name, about) in kinds
                .all()
                .map(|it| (it.name.clone(), it.base.about))
                .chain(also.map(|it| (it.to_owned(), "Leaves it empty.")))
            {
                if ui
                    .selectable_label(name == shown, sentence_case(&name))
                    .on_hover_text(about)
                    .clicked()
                {
                    chosen = Some(name);
                }
            }
        };
        ComboBox::from_id_salt(label)
            .height(400.0)
            .selected_text(sentence_case(shown))
            .show_ui(ui, choices)
            .response
    });
    chosen
}

/// A tank's shells. Returns the new ones after a change.
fn rack(ui: &mut Ui, level: &ArtilleryLevel, shells: &[String]) -> Option<Vec<String>> {
    // No name has a capital.
    const EMPTY: &str = "None";
    let mut slots: Vec<_> =
        (0..SLOTS).map(|slot| shells.get(slot).map_or(EMPTY, String::as_str).to_owned()).collect();
    for (slot, name) in slots.iter_mut().enumerate() {
        let chosen = menu(
            ui,
            &format!("Shell {}", slot + 1),
            "What the key of this number chooses.",
            level.shells(),
            name,
            (slot > 0).then_some(EMPTY),
        );
        chosen.into_iter().for_each(|it| *name = it);
    }
    slots.retain(|it| it != EMPTY);
    (slots != shells).then_some(slots)
}

fn kinds<S: Stocked>(
    ui: &mut Ui,
    noun: &str,
    kinds: &Kinds<S>,
    new_name: &mut String,
    more: impl Fn(&mut Ui, &mut Kind<S>),
) -> Option<Edit<S>> {
    let mut edit = None;
    for old in kinds.own() {
        let mut kind = Kind::clone(old);
        CollapsingHeader::new(sentence_case(&old.name)).id_salt((noun, &old.name)).show_unindented(
            ui,
            |ui| {
                if let Some(base) = menu(
                    ui,
                    "Base",
                    "The built-in type that it starts from.",
                    &Kinds::<S>::default(),
                    kind.base.name,
                    None,
                ) {
                    kind.base = Kinds::<S>::default().named(&base).base;
                }
                field(ui, "Colour", "How it looks.", |ui| {
                    ui.color_edit_button_srgb(&mut kind.colour)
                });
                more(ui, &mut kind);
                if let Some(change) =
                    settings_form::show(ui, &[(kind.base.settings, &old.overrides)], |_| 0..1, None)
                {
                    change.apply(&mut kind.overrides);
                }
                if ui
                    .button(format!("Remove this {noun}"))
                    .on_hover_text("Its users go back to its base")
                    .clicked()
                {
                    edit = Some(Edit::Remove(old.name.clone()));
                }
            },
        );
        edit = edit.or((kind != **old).then_some(Edit::Define(kind)));
    }
    ui.horizontal(|ui| {
        let typed = ui.add(
            TextEdit::singleline(new_name).hint_text("Name").char_limit(40).desired_width(130.0),
        );
        named(typed, &format!("Name of the new {noun}"));
        let name = text::canonical(new_name);
        let button = ui.add_enabled(
            !name.is_empty() && !kinds.is_own(&name),
            Button::new(format!("Add a {noun}")),
        );
        if button.on_hover_text("A built-in name changes that type throughout this level").clicked()
        {
            edit = Some(Edit::Define(Kind {
                name: name.clone(),
                ..Kind::of(Kinds::<S>::default().named(&name).base)
            }));
            new_name.clear();
        }
    });
    edit
}

pub fn tanks(ui: &mut Ui, desk: &mut Bench) {
    let level = desk.document.content().clone();
    let tanks: Vec<_> = desk.hand.selection.pieces(&level).map(|(_, it)| it).collect();
    heading(ui, "Placement");
    if let Some((item, tank)) = desk.hand.selection.lone(&level) {
        let mut at = tank.at;
        if settings_form::pair(
            ui,
            "Position",
            "Of the middle of its tracks, in pixels.",
            &mut at,
            [-limits::TERRAIN_REACH, limits::TERRAIN_REACH],
        ) {
            desk.change("Move", |level| level.change(item, |tank| tank.at = at));
        }
    }
    if let Some(team) = settings_form::team(ui, tanks.iter().map(|it| &*it.team)) {
        desk.change_selected("Change team", |it| it.team.clone_from(&team));
    }
    let preset = settings_form::common(tanks.iter().map(|it| &*it.preset.name)).unwrap_or("mixed");
    if let Some(name) = menu(
        ui,
        "Type",
        "The settings and shells that it starts from. Its own overrides stay.",
        level.presets(),
        preset,
        None,
    ) {
        desk.change_selected("Change type", |it| it.preset = level.presets().named(&name));
    }
    if let Some(shells) = tanks.first().and_then(|it| rack(ui, &level, &it.shells())) {
        desk.change_selected("Change shells", |it| {
            it.shells = if shells == it.preset.shells() { Vec::new() } else { shells.clone() }
        });
    }
    let members: Vec<_> = tanks.iter().map(|it| (it.preset.settings(), &it.overrides)).collect();
    if let Some(change) = settings_form::show(ui, &members, |_| 0..members.len(), None) {
        desk.change_selected(&change.name(), |it| change.apply(&mut it.overrides));
    }
}
