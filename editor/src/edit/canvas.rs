//! The level in the middle of the editor, and the pointer's events on it.

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Sense, Ui, WidgetInfo, WidgetType};

use super::cursor::{self, Cursor};
use super::drag::Action;
use super::handles::Pointer;
use super::selection::Floating;
use super::{Desk, Editor, Placed as _, Selection, Tool, settings_form};
use crate::app::Viewing;
use crate::draw::{Sketch, View};
use crate::games::Presented;

impl<C: Presented> Editor<C> {
    pub(super) fn canvas(&mut self, ui: &mut Ui, desk: &mut Desk<C>, viewing: &mut Viewing) {
        let (_, rect) = ui.allocate_space(ui.available_size());
        let (canvas, painter) =
            (ui.interact(rect, cursor::canvas_id(), Sense::click_and_drag()), ui.painter_at(rect));
        canvas.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Canvas"));
        if let Some((at, _)) = self.spotlight.filter(|(_, since)| *since == ui.input(|it| it.time))
        {
            viewing.camera.reveal(at, C::TANK_LENGTH);
        }
        let space_pans = !ui.ctx().text_edit_focused();
        let pans = viewing.camera.steer(&canvas, desk.document.content().extent(), space_pans);
        // A cell, or where cells are tiny a part of a tank.
        let step = (C::TANK_LENGTH / 4.0).floor().max(1.0);
        let keyed = self.cursor.follow(
            &canvas,
            &mut desk.hand.uses_cursor,
            &mut viewing.camera,
            desk.document.content().area(),
            step,
        );
        let (view, probes) = (viewing.camera.view(), desk.hand.tool == Tool::Probe);
        let cursor = keyed.as_ref().map(|(at, _)| view.to_screen(*at));
        let hover = cursor.or(canvas.hover_pos());
        (self.pointer, self.view_centre) = (hover.map(|at| view.to_world(at)), view.centre);
        let mut pointer = None;
        if pans {
            self.let_go();
            canvas.clone().on_hover_cursor(CursorIcon::Grabbing);
        } else if probes {
            self.let_go();
            viewing.probe.follow(&canvas, view);
        } else {
            pointer = self.follow(&canvas, view, desk, hover, keyed.map(|(_, events)| events));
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
        cursor.inspect(|at| Cursor::draw(&painter, *at));
    }

    /// Takes every event in order, so a fast stroke keeps its shape and a quick click is not lost.
    /// Returns the pointer, if it is on the canvas.
    fn follow(
        &mut self,
        canvas: &Response,
        view: View,
        desk: &mut Desk<C>,
        hover: Option<Pos2>,
        keyed: Option<Vec<Event>>,
    ) -> Option<Pointer> {
        let (events, modifiers) = canvas.ctx.input(|input| (input.events.clone(), input.modifiers));
        let pointer = |at: Pos2, modifiers| Pointer {
            // A drag stops at the edge of what can be seen.
            at: view.to_world(canvas.rect.clamp(at)),
            modifiers,
            reach: Pointer::REACH_POINTS / view.scale,
        };
        let is_keyed = keyed.is_some();
        for event in keyed.unwrap_or(events) {
            match (event, &mut self.drag) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if matches!(button, PointerButton::Primary | PointerButton::Secondary)
                        && (is_keyed || crate::play::reaches(canvas, pos)) =>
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
        hover.map(|at| pointer(at, modifiers))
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
