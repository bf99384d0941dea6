//! Sound, feel and each player's controls.

use bankshot_levels::AnyLevel;
use egui::{Button, Event, Grid, Key, Slider, Ui};

use crate::games::Manner;
use crate::play::options::{Action, Options, Seat, Steering, Turret};
use crate::play::pads::Pad;
use crate::widgets::{field, heading, named};

#[derive(Debug, Default)]
pub struct OptionsForm {
    /// The game whose controls are shown, once someone has chosen another than the one at hand.
    game: Option<AnyLevel>,
    seat: usize,
    /// The action that is waiting for a key, or with `true` for a gamepad's button.
    listening: Option<(Action, bool)>,
}

impl OptionsForm {
    pub fn show(&mut self, ui: &mut Ui, at_hand: &AnyLevel, options: &mut Options, pads: &[Pad]) {
        let level = self.game.as_ref().unwrap_or(at_hand);
        let (game, manner) = (level.game(), Manner::of(level));
        let mut seats = options.seats(game, &manner);
        self.listen(ui, &mut seats, pads, manner.takes_turns);
        for (label, volume) in
            [("Effects", &mut options.volumes.effects), ("Music", &mut options.volumes.music)]
        {
            let slider = Slider::new(volume, 0.0..=1.0)
                .custom_formatter(|it, _| format!("{:.0}%", it * 100.0));
            field(ui, label, "Its volume.", |ui| {
                ui.add(slider.custom_parser(|it| {
                    Some(it.trim_end_matches('%').parse::<f64>().ok()? / 100.0)
                }))
            });
        }
        ui.horizontal(|ui| {
            ui.checkbox(&mut options.screen_shake, "Screen shake");
            ui.checkbox(&mut options.aim_guide, "Aim guide")
                .on_hover_text("Shows where your shell would go.");
        });
        heading(ui, "Controls");
        ui.horizontal(|ui| {
            for blank in AnyLevel::blanks() {
                if ui
                    .selectable_label(
                        blank.game() == game,
                        bankshot_levels::settings::sentence_case(blank.game()),
                    )
                    .clicked()
                {
                    (self.game, self.listening) = (Some(blank), None);
                }
            }
        });
        ui.horizontal(|ui| {
            for seat in 0..seats.len() {
                ui.selectable_value(&mut self.seat, seat, format!("Player {}", seat + 1));
            }
            if ui.button("Reset all").clicked() {
                seats = Options::default().seats(game, &manner);
            }
        });
        if let Some(keys) = manner.pointer_keys {
            self.scheme(ui, &mut seats, &manner, keys);
        }
        let seat = &mut seats[self.seat];
        if manner.has_turret() && manner.pointer_keys.is_none() {
            field(
                ui,
                "Steering",
                "A tank drives along its hull. Eight-way goes the way that you press.",
                |ui| {
                    [(Steering::Tank, "Tank"), (Steering::EightWay, "Eight-way")]
                        .into_iter()
                        .for_each(|(it, name)| {
                            _ = ui.selectable_value(&mut seat.steering, it, name)
                        });
                    ui.label("")
                },
            );
            field(ui, "Turret", "A gamepad's right stick always aims.", |ui| {
                let choices = [
                    (Turret::Pointer, "Pointer"),
                    (Turret::Keys, "Keys"),
                    (Turret::Fixed, "Fixed to the hull"),
                ];
                choices
                    .into_iter()
                    .for_each(|(it, name)| _ = ui.selectable_value(&mut seat.turret, it, name));
                ui.label("")
            });
        }
        Grid::new("bindings").min_col_width(100.0).show(ui, |ui| {
            ["", "Key", if pads.is_empty() { "Gamepad (none found)" } else { "Gamepad" }]
                .into_iter()
                .for_each(|it| _ = ui.weak(it));
            ui.end_row();
            for &(action, name) in manner.actions {
                ui.label(name);
                for (on_pad, bound) in [(false, &seat.keys), (true, &seat.buttons)] {
                    let is_listening = self.listening == Some((action, on_pad));
                    let text = if is_listening {
                        "Press one…"
                    } else {
                        bound.get(&action).map_or("none", |it| plain_name(it))
                    };
                    let button =
                        ui.add_sized([130.0, 20.0], Button::new(text).selected(is_listening));
                    if named(button, &format!("{name} {}", if on_pad { "button" } else { "key" }))
                        .clicked()
                    {
                        self.listening = (!is_listening).then_some((action, on_pad));
                    }
                }
                ui.end_row();
            }
        });
        if seats != options.seats(game, &manner) {
            options.controls.insert(game.to_owned(), seats);
        }
    }

    /// Whoever had a key of the new scheme gets the one that it replaces.
    fn scheme(&self, ui: &mut Ui, seats: &mut [Seat], manner: &Manner, pointer_keys: &[&str]) {
        field(
            ui,
            "Scheme",
            "With the mouse, the tank turns towards the pointer, and the two buttons fire.",
            |ui| {
                for (turret, keys, name) in [
                    (Turret::Keys, manner.keys[self.seat], "Keys"),
                    (Turret::Pointer, pointer_keys, "WASD and mouse"),
                ] {
                    if ui.selectable_value(&mut seats[self.seat].turret, turret, name).clicked() {
                        for ((action, _), key) in manner.actions.iter().zip(keys) {
                            let old = seats[self.seat].keys.remove(action).unwrap_or_default();
                            seats
                                .iter_mut()
                                .flat_map(|it| it.keys.values_mut())
                                .filter(|it| it == key)
                                .for_each(|it| it.clone_from(&old));
                            seats[self.seat].keys.insert(*action, (*key).to_owned());
                        }
                    }
                }
                ui.label("")
            },
        );
    }

    /// Takes the next key or button, so that nothing else acts on it. It is unbound wherever else it was.
    fn listen(&mut self, ui: &Ui, seats: &mut [Seat], pads: &[Pad], shares_keys: bool) {
        let Some((action, on_pad)) = self.listening else { return };
        let pressed = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
        let key = match ui.input_mut(|input| input.events.extract_if(.., pressed).last()) {
            Some(Event::Key { key, physical_key, .. }) => Some(physical_key.unwrap_or(key)),
            _ => None,
        };
        match (key, pads.iter().find_map(|pad| pad.buttons.first())) {
            // These two pause the game.
            (Some(Key::Escape | Key::P), _) => {}
            (Some(key), _) if !on_pad => {
                seats
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, _)| !shares_keys || *index == self.seat)
                    .for_each(|(_, seat)| {
                        seat.keys.retain(|_, name| Key::from_name(name) != Some(key))
                    });
                seats[self.seat].keys.insert(action, key.name().to_owned());
            }
            (_, Some(button)) if on_pad => {
                let buttons = &mut seats[self.seat].buttons;
                buttons.retain(|_, name| name != button);
                buttons.insert(action, button.clone());
            }
            _ => return,
        }
        self.listening = None;
    }
}

/// What people call a gamepad's button.
fn plain_name(button: &str) -> &str {
    match button {
        "LeftTrigger" => "Left bumper",
        "RightTrigger" => "Right bumper",
        "LeftTrigger2" => "Left trigger",
        "RightTrigger2" => "Right trigger",
        "DPadUp" => "D-pad up",
        "DPadDown" => "D-pad down",
        "DPadLeft" => "D-pad left",
        "DPadRight" => "D-pad right",
        other => other,
    }
}
