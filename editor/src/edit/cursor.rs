//! A pointer for people who use the keyboard alone. It works while the canvas has the focus.

use bankshot_runtime::geometry::Aabb;
use egui::{Event, EventFilter, Id, Key, Painter, PointerButton, Response};
use glam::Vec2;

use crate::draw::Camera;
use crate::widgets::ACCENT;

pub fn canvas_id() -> Id {
    Id::new("editor canvas")
}

#[derive(Default)]
pub struct Cursor {
    at: Option<Vec2>,
    /// Enter is down.
    is_pressed: bool,
}

impl Cursor {
    /// Where it is, and this frame's keys as a pointer's events. `None` while it is not in use.
    pub fn follow(
        &mut self,
        canvas: &Response,
        is_wanted: &mut bool,
        camera: &mut Camera,
        area: Aabb,
        step: f32,
    ) -> Option<(Vec2, Vec<Event>)> {
        let keys = canvas.ctx.input(|it| it.events.clone());
        let is_pointing = canvas.ctx.input(|it| it.pointer.any_down() || it.pointer.any_released());
        let is_covered = canvas.ctx.memory(|it| it.top_modal_layer().is_some());
        let leaves = !is_covered
            && canvas.ctx.input(|it| it.key_pressed(Key::Escape) || it.key_pressed(Key::Tab));
        *is_wanted &= !is_pointing && !leaves;
        if is_pointing {
            canvas.surrender_focus();
        } else if *is_wanted && !is_covered && !canvas.ctx.egui_wants_keyboard_input() {
            canvas.request_focus();
        }
        let middle = ((camera.view().centre / step).floor() + 0.5) * step;
        let (mut events, button) = (Vec::new(), PointerButton::Primary);
        if !canvas.has_focus() {
            let (at, modifiers) =
                (self.at.filter(|_| std::mem::take(&mut self.is_pressed))?, Default::default());
            let pos = camera.view().to_screen(at);
            return Some((
                at,
                vec![Event::PointerButton { pos, button, pressed: false, modifiers }],
            ));
        }
        let filter =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        canvas.ctx.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, filter));
        self.at.take_if(|at| !camera.view().visible().contains(*at) && !self.is_pressed);
        let at = self.at.get_or_insert(middle);
        for event in &keys {
            let Event::Key { key, pressed, modifiers, .. } = *event else { continue };
            let way = match key {
                Key::ArrowLeft => Vec2::NEG_X,
                Key::ArrowRight => Vec2::X,
                Key::ArrowUp => Vec2::NEG_Y,
                Key::ArrowDown => Vec2::Y,
                _ => Vec2::ZERO,
            };
            if pressed && way != Vec2::ZERO {
                *at = (*at + way * step).clamp(
                    area.min + step / 2.0,
                    (area.max - step / 2.0).max(area.min + step / 2.0),
                );
                camera.follow(*at);
                events.push(Event::PointerMoved(camera.view().to_screen(*at)));
            } else if key == Key::Enter && pressed != self.is_pressed {
                let pos = camera.view().to_screen(*at);
                self.is_pressed = pressed;
                events.push(Event::PointerButton { pos, button, pressed, modifiers });
            }
        }
        Some((*at, events))
    }

    pub fn draw(painter: &Painter, at: egui::Pos2) {
        for stroke in [(4.0, egui::Color32::BLACK), (2.0, ACCENT)] {
            painter.hline(at.x - 9.0..=at.x + 9.0, at.y, stroke);
            painter.vline(at.x, at.y - 9.0..=at.y + 9.0, stroke);
        }
    }
}
