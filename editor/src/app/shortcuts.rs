//! Which command a key means.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::App;
use super::commands::all;
use crate::edit::Order;

impl App {
    /// Enter leaves a field with nothing focused, from where Tab would start again at the menus.
    pub(super) fn resume_tabbing(&mut self) {
        let tabs = self.ctx.input(|it| it.key_pressed(Key::Tab) && !it.modifiers.command);
        let is_free = tabs && !self.is_asking() && !self.ctx.egui_wants_keyboard_input();
        if let Some(id) =
            self.last_focus.take_if(|id| is_free && self.ctx.read_response(*id).is_some())
        {
            self.ctx.memory_mut(|memory| memory.request_focus(id));
        }
    }

    pub(super) fn obey_shortcuts(&mut self) {
        let (events, focused) = self.ctx.input(|it| (it.events.clone(), it.focused));
        for event in events.into_iter().filter(|_| focused) {
            if self.is_asking() {
                break;
            }
            // The clipboard's keys arrive as events of their own.
            let (key, physical_key, modifiers) = match event {
                Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
                    (key, physical_key, modifiers)
                }
                Event::Copy => (Key::C, None, Modifiers::COMMAND),
                Event::Cut => (Key::X, None, Modifiers::COMMAND),
                Event::Paste(text) if !self.typing => {
                    self.order(Order::Paste(text));
                    continue;
                }
                _ => continue,
            };
            // With Shift, a digit's key gives a symbol that differs from layout to layout.
            let digit = physical_key
                .or(Some(key))
                .filter(|it| modifiers.shift && matches!(it, Key::Num1 | Key::Num2));
            let key = digit.unwrap_or(key);
            if !modifiers.command
                && digit.is_none()
                && self
                    .workspace
                    .playtest()
                    .is_some_and(|it| it.uses_key(physical_key.unwrap_or(key)))
            {
                continue;
            }
            // A field keeps the keys that it could use itself, undo among them.
            let is_function_key = (Key::F1..=Key::F12).contains(&key);
            if self.typing
                && !is_function_key
                && (!modifiers.command
                    || matches!(key, Key::Z | Key::Y | Key::A | Key::C | Key::X | Key::V | Key::W))
            {
                continue;
            }
            // Arrows belong to a slider or a menu that Tab has reached.
            let is_arrow =
                matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
            if is_arrow && !modifiers.command && self.ctx.egui_wants_keyboard_input() {
                continue;
            }
            // Some layouts need Shift for a symbol, so a spare one is allowed. The closest match wins.
            let fits = |it: &&KeyboardShortcut| {
                it.logical_key == key && modifiers.matches_logically(it.modifiers)
            };
            let candidates = all().filter(|command| (command.enabled)(self));
            let matches = candidates.filter_map(|it| Some((it.shortcuts.iter().find(fits)?, it)));
            if let Some((_, command)) = matches.max_by_key(|(shortcut, _)| shortcut.modifiers.shift)
            {
                self.ctx.input_mut(|input| input.consume_key(modifiers, key));
                (command.action)(self);
            }
        }
    }
}
