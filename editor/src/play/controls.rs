use std::collections::BTreeSet;

use egui::{Context, Event, Key, PointerButton, Pos2, Response};
use glam::Vec2;

use super::options::{Action, Seat, Steering, Turret};
use super::pads::Pad;
use crate::draw::View;

/// The keys, pointer and gamepads. Keys go by their place on the keyboard, not by their letter, and
/// a press counts for one tick however short it was.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: BTreeSet<Key>,
    pads: Vec<Pad>,
    /// Since the last tick.
    pressed: BTreeSet<Key>,
    pressed_on_pads: BTreeSet<(usize, String)>,
    clicked: bool,
    /// A numbered button on screen.
    chosen: Option<u8>,
    /// Where it last was on the canvas, in the game's world. A stick that aims sets it aside.
    pointer: Option<Vec2>,
    stick_aims: bool,
    /// Where it is across the canvas, from -1 to 1, and whether its left and right button are down there.
    across: f32,
    buttons: [bool; 2],
}

/// What one player asks for, whatever the device.
#[derive(Clone, Copy, Debug)]
pub struct Stick {
    /// With y down: forward is -1.
    pub axes: Vec2,
    pub steering: Steering,
    pub aim: Aiming,
    /// Was just pressed.
    pub fire: bool,
    pub holds_fire: bool,
    pub special: bool,
    pub holds_special: bool,
    /// Where the pointer is across the canvas, from -1 to 1.
    pub across: f32,
    /// Counted from 1, or 0 for none.
    pub choice: u8,
}

#[derive(Clone, Copy, Debug)]
pub enum Aiming {
    At(Vec2),
    Along(Vec2),
    /// Clockwise at 1.
    Turn(f32),
    WithHull,
}

const DEAD_ZONE: f32 = 0.3;

impl Controls {
    /// Gamepads go to the last of the `seats`, since the first has the best of the keyboard.
    pub fn stick(&self, index: usize, seats: &[Seat]) -> Stick {
        let seat = &seats[index];
        let pad = self.pad_of(index, seats);
        let button = |action| pad.zip(seat.buttons.get(&action));
        let was_pressed = |action| {
            seat.key(action).is_some_and(|key| self.pressed.contains(&key))
                || button(action)
                    .is_some_and(|(pad, name)| self.pressed_on_pads.contains(&(pad, name.clone())))
        };
        let is_down = |action| {
            was_pressed(action)
                || seat.key(action).is_some_and(|key| self.held.contains(&key))
                || button(action).is_some_and(|(pad, name)| self.pads[pad].buttons.contains(name))
        };
        let axis = |negative, positive| f32::from(is_down(positive)) - f32::from(is_down(negative));
        let [moves, aims] = [0, 1].map(|stick| {
            pad.map(|pad| self.pads[pad].sticks[stick]).filter(|it| it.length() > DEAD_ZONE)
        });
        let pointer = self.pointer.filter(|_| pad.is_none() || !self.stick_aims);
        let aim = match (aims, seat.turret, pointer) {
            (Some(direction), ..) => Aiming::Along(direction),
            (_, Turret::Pointer, Some(at)) => Aiming::At(at),
            (_, Turret::Fixed, _) => Aiming::WithHull,
            _ => Aiming::Turn(axis(Action::TurretLeft, Action::TurretRight)),
        };
        Stick {
            axes: moves.unwrap_or(Vec2::new(
                axis(Action::Left, Action::Right),
                axis(Action::Forward, Action::Back),
            )),
            steering: seat.steering,
            aim,
            fire: was_pressed(Action::Fire) || (self.clicked && seat.turret == Turret::Pointer),
            holds_fire: is_down(Action::Fire)
                || (self.buttons[0] && seat.turret == Turret::Pointer),
            holds_special: is_down(Action::Special)
                || (self.buttons[1] && seat.turret == Turret::Pointer),
            across: self.across,
            special: was_pressed(Action::Special),
            choice: (1..)
                .zip([Action::First, Action::Second, Action::Third, Action::Fourth])
                .find(|(_, it)| was_pressed(*it))
                .map(|it| it.0)
                .or(self.chosen)
                .unwrap_or_default(),
        }
    }

    fn pad_of(&self, index: usize, seats: &[Seat]) -> Option<usize> {
        (index + self.pads.len().min(seats.len())).checked_sub(seats.len())
    }

    /// Uses up a press that is meant for the screen and not for the match.
    pub fn take_press(&mut self, index: usize, seats: &[Seat], action: Action) -> bool {
        let button = self.pad_of(index, seats).zip(seats[index].buttons.get(&action).cloned());
        seats[index].key(action).is_some_and(|key| self.pressed.remove(&key))
            || button.is_some_and(|it| self.pressed_on_pads.remove(&it))
    }

    /// Takes the gamepads' new state. True if Start was just pressed on one.
    pub fn read_pads(&mut self, pads: &[Pad]) -> bool {
        let mut start = false;
        for (index, pad) in pads.iter().enumerate() {
            let is_new = |name: &&String| {
                self.pads.get(index).is_none_or(|old| !old.buttons.contains(*name))
            };
            let pressed: Vec<_> =
                pad.buttons.iter().filter(is_new).map(|name| (index, name.clone())).collect();
            start |= pressed.iter().any(|(_, name)| name == "Start");
            self.pressed_on_pads.extend(pressed);
            self.stick_aims |= pad.sticks[1].length() > DEAD_ZONE;
        }
        self.pads = pads.to_vec();
        start
    }

    pub(super) fn read(&mut self, ctx: &Context, canvas: Option<&Response>, view: View) {
        let typing = ctx.text_edit_focused();
        self.chosen = ctx.data_mut(|data| data.remove_temp(egui::Id::new(CHOICE))).or(self.chosen);
        self.pointer =
            canvas.and_then(Response::hover_pos).map(|at| view.to_world(at)).or(self.pointer);
        let hovered = canvas.and_then(|it| Some((it.rect, it.hover_pos()?)));
        self.across =
            hovered.map_or(0.0, |(rect, at)| 2.0 * (at.x - rect.center().x) / rect.width());
        self.buttons = [PointerButton::Primary, PointerButton::Secondary]
            .map(|it| hovered.is_some() && ctx.input(|input| input.pointer.button_down(it)));
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let key = physical_key.unwrap_or(key);
                    if !pressed {
                        self.held.remove(&key);
                    } else if !typing && !modifiers.command && self.held.insert(key) {
                        self.pressed.insert(key);
                    }
                }
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } => {
                    self.clicked |= canvas.is_some_and(|canvas| reaches(canvas, pos));
                }
                Event::PointerMoved(_) => self.stick_aims = false,
                _ => {}
            }
        }
    }

    /// Forgets the presses that a tick has used.
    pub fn spend(&mut self) {
        self.pressed.clear();
        self.pressed_on_pads.clear();
        (self.clicked, self.chosen) = (false, None);
    }
}

/// Whether a press here is meant for the canvas, and not for a panel's edge, a menu or a dialog.
pub fn reaches(canvas: &Response, at: Pos2) -> bool {
    canvas.rect.contains(at) && canvas.hovered() && !canvas.ctx.any_popup_open()
}

const CHOICE: &str = "numbered button";

/// Presses a numbered button from the screen.
pub fn choose(ctx: &Context, number: u8) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::new(CHOICE), number));
}
