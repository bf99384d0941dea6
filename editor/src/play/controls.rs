use std::collections::BTreeSet;

use egui::{Context, Event, Key, PointerButton, Pos2, Response};
use glam::Vec2;

use crate::draw::View;

/// A person's keys and pointer. Keys go by their place on the keyboard, not by their letter, and a
/// press counts for one tick however short it was.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: BTreeSet<Key>,
    /// Since the last tick.
    pressed: BTreeSet<Key>,
    pub clicked: bool,
    /// Where it last was on the canvas, in the game's world.
    pub pointer: Option<Vec2>,
}

impl Controls {
    pub fn is_down(&self, key: Key) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// From -1 to 1, as a stick made of two keys.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    pub(super) fn read(&mut self, ctx: &Context, canvas: Option<&Response>, view: View) {
        let typing = ctx.text_edit_focused();
        self.pointer =
            canvas.and_then(Response::hover_pos).map(|at| view.to_world(at)).or(self.pointer);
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
                _ => {}
            }
        }
    }

    /// Forgets the presses that a tick has used.
    pub(super) fn spend(&mut self) {
        self.pressed.clear();
        self.clicked = false;
    }
}

/// Whether a press here is meant for the canvas, and not for a panel's edge, a menu or a dialog.
pub fn reaches(canvas: &Response, at: Pos2) -> bool {
    canvas.rect.contains(at) && canvas.hovered() && !canvas.ctx.any_popup_open()
}
