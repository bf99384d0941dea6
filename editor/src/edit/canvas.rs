//! The level in the middle of the editor, and the pointer's events on it.

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Sense, Ui};

use super::drag::Action;
use super::handles::Pointer;
use super::selection::Floating;
use super::{Desk, Editor, Placed as _, Selection, Tool, settings_form};
use crate::app::Viewing;
use crate::draw::{Sketch, View};
use crate::games::Presented;

impl<C: Presented> Editor<C> {
    pub(super) fn canvas(&mut self, ui: &mut Ui, desk: &mut Desk<C>, viewing: &mut Viewing) {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        if let Some((at, _)) = self.spotlight.filter(|(_, since)| *since == ui.input(|it| it.time))
        {
            viewing.camera.reveal(at, C::TANK_LENGTH);
        }
        let space_pans = !ui.ctx().text_edit_focused();
        let pans = viewing.camera.steer(&canvas, desk.document.content().extent(), space_pans);
        let (view, probes) = (viewing.camera.view(), desk.hand.tool == Tool::Probe);
        (self.pointer, self.view_centre) =
            (canvas.hover_pos().map(|at| view.to_world(at)), view.centre);
        let mut pointer = None;
        if pans {
            self.let_go();
            canvas.clone().on_hover_cursor(CursorIcon::Grabbing);
        } else if probes {
            self.let_go();
            viewing.probe.follow(&canvas, view);
        } else {
            pointer = self.follow(&canvas, view, desk);
        }
        let (level, mut sketch) = (desk.document.content(), Sketch::new(view));
        level.draw(&mut sketch);
        if viewing.threat {
            let hovered = self.pointer.filter(|_| self.drag.is_none());
            // What was just placed is selected too, and must not hide the other bots' fire.
            let chosen = if desk.hand.tool.paints() {
                Default::default()
            } else {
                desk.hand.selection.items.clone()
            };
            self.threats.draw(ui.ctx(), &mut sketch, level, &chosen, hovered);
            level
                .items()
                .filter(|(_, it)| !it.handling().is_box())
                .for_each(|(_, it)| it.draw(&mut sketch));
        }
        if viewing.lab {
            self.lab.draw(&mut sketch, level);
        }
        if probes {
            viewing.probe.draw::<C>(&mut sketch, desk.document.opening());
        }
        C::annotate(&mut sketch, desk, viewing.grid, settings_form::take_lit(ui.ctx()));
        self.draw_marks(ui.ctx(), &mut sketch, desk, pointer);
        sketch.paint(&painter);
    }

    /// Takes every event in order, so a fast stroke keeps its shape and a quick click is not lost.
    /// Returns the pointer, if it is on the canvas.
    fn follow(&mut self, canvas: &Response, view: View, desk: &mut Desk<C>) -> Option<Pointer> {
        let (events, modifiers) = canvas.ctx.input(|input| (input.events.clone(), input.modifiers));
        let pointer = |at: Pos2, modifiers| Pointer {
            // A drag stops at the edge of what can be seen.
            at: view.to_world(canvas.rect.clamp(at)),
            modifiers,
            reach: Pointer::REACH_POINTS / view.scale,
        };
        for event in events {
            match (event, &mut self.drag) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if matches!(button, PointerButton::Primary | PointerButton::Secondary)
                        && crate::play::reaches(canvas, pos) =>
                {
                    self.held = button;
                    self.press(desk, pointer(pos, modifiers), button == PointerButton::Secondary);
                }
                (Event::PointerMoved(at), Some(drag)) => drag.follow(pointer(at, modifiers)),
                (Event::PointerButton { button, pressed: false, .. }, _) if button == self.held => {
                    self.release(desk)
                }
                (Event::WindowFocused(false), _) => self.release(desk),
                _ => {}
            }
        }
        if let Some(drag) = &mut self.drag {
            if drag.pointer.modifiers != modifiers {
                drag.follow(Pointer { modifiers, ..drag.pointer });
            }
            drag.apply(desk);
        }
        canvas.hover_pos().map(|at| pointer(at, modifiers))
    }

    fn release(&mut self, desk: &mut Desk<C>) {
        let Some(mut drag) = self.drag.take() else { return };
        drag.apply(desk);
        match drag.action {
            Action::Carry { grip: Some((id, _)), .. } if !drag.moved => {
                desk.hand.selection = Selection::of([id])
            }
            Action::Carry { lifted, .. } if drag.moved => {
                self.floating = Floating::on(desk, lifted)
            }
            _ => {}
        }
    }
}
