//! A level's own presets, in the inspector.

use bankshot_levels::ItemId;
use bankshot_levels::arena::{Driver, OwnPreset, Preset, TankSpec, presets};
use bankshot_levels::settings::Overrides;
use egui::{Button, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::ArenaDesk;
use crate::widgets::{field, heading, icon_button};

/// Offers to make a tank's settings a preset, which it then has with no overrides.
pub fn saver(ui: &mut Ui, desk: &mut ArenaDesk, item: ItemId, tank: &TankSpec, name: &mut String) {
    // Always there, or the settings below would jump when one is first changed.
    let is_tuned = !tank.overrides.is_empty() || !tank.spawns.is_empty();
    let mut chosen = None;
    if let Some(own) = &tank.own {
        let update = Button::new(format!("Update every {}", presets::label(&own.name))).truncate();
        chosen = ui.add_enabled(is_tuned, update).clicked().then(|| own.name.clone());
    }
    field(ui, "New preset", "Its name. Other tanks of this level can then have it.", |ui| {
        let response = ui.add(TextEdit::singleline(name).desired_width(110.0).char_limit(40));
        let spelt = OwnPreset::spelling(name);
        let is_taken = Preset::named(&spelt).is_some()
            || desk.document.content().own_presets().any(|it| it.name == spelt);
        if ui
            .add_enabled(!spelt.is_empty() && !is_taken, Button::new("Create"))
            .on_disabled_hover_text("Type a name that no preset has.")
            .clicked()
        {
            chosen = Some(spelt);
        }
        response
    });
    let Some(chosen) = chosen else { return };
    let base = tank.own.as_ref().map_or(tank.driver.preset(), |own| own.base);
    let preset = OwnPreset {
        name: chosen,
        base,
        colour: tank.colour(),
        overrides: Overrides::between(&base.settings, &tank.settings()),
        spawns: tank
            .own
            .as_ref()
            .filter(|_| tank.spawns.is_empty())
            .map_or(&tank.spawns, |own| &own.spawns)
            .clone(),
    };
    let level = &mut desk.document.edit("Save preset").content;
    match level.define_preset(preset.clone()) {
        Ok(()) => level.change(item, |piece| {
            if let Some(tank) = piece.as_tank_mut() {
                (tank.own, tank.overrides, tank.spawns) =
                    (Some(preset.into()), Overrides::default(), Vec::new());
            }
        }),
        Err(error) => desk.hand.message = Some(format!("Not saved: {error}")),
    }
    name.clear();
}

pub fn list(ui: &mut Ui, desk: &mut ArenaDesk) {
    let all: Vec<_> = desk.document.content().own_presets().cloned().collect();
    if !all.is_empty() {
        heading(ui, "Own presets");
    }
    for preset in all {
        field(
            ui,
            presets::label(&preset.name),
            "To change its settings, tune a tank that has it.",
            |ui| {
                let mut colour = preset.colour;
                let response = ui.color_edit_button_srgb(&mut colour);
                if colour != preset.colour {
                    let defined = desk
                        .document
                        .edit("Recolour preset")
                        .content
                        .define_preset(OwnPreset { colour, ..OwnPreset::clone(&preset) });
                    desk.hand.message = defined.err().map(|error| error.to_string());
                }
                ui.weak(format!("from {}", preset.base.name));
                if desk.document.content().can_forget_preset(&preset.name)
                    && icon_button(ui, icon::TRASH, "Remove preset").clicked()
                {
                    desk.document.edit("Remove preset").content.forget_preset(&preset.name);
                }
                response
            },
        );
    }
}

/// The choices of the Preset menu: for the selected bots, or with none for the selected players.
pub fn choices(ui: &mut Ui, desk: &mut ArenaDesk, present: Option<&str>, for_bots: bool) {
    let level = desk.document.content().clone();
    let own = level.own_presets().map(|own| (own.name.as_str(), own.base, Some(own)));
    let built_in =
        presets::bots().filter(|_| for_bots).chain((!for_bots).then_some(&presets::PLAYER));
    for (name, base, own) in own.chain(built_in.map(|it| (it.name, it, None))) {
        if ui.selectable_label(present == Some(name), name).on_hover_text(base.about).clicked() {
            super::pieces_form::change_tanks(desk, "Change preset", |tank| {
                match &mut tank.driver {
                    Driver::Bot(preset) => (*preset, tank.own) = (base, own.cloned()),
                    Driver::Player if !for_bots => tank.own = own.cloned(),
                    Driver::Player => {}
                }
            });
        }
    }
}
