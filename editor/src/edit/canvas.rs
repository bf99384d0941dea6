//! Turns the pointer's events on the canvas into a tool's presses and drags.

use egui::{Event, Modifiers, PointerButton, Pos2, Response};

use super::{Desk, Pointer, Tool};
use crate::draw::View;
use crate::games::{Presented, Tools as _};

/// The button that is down on the canvas, and the tool that it went down with.
#[derive(Debug, Default)]
pub struct Gesture(Option<(PointerButton, Tool)>);

impl Gesture {
    /// Takes every event in order, so a fast stroke keeps its shape and a quick click is not lost.
    /// Returns the pointer, if it is on the canvas.
    pub fn follow<C: Presented>(
        &mut self,
        canvas: &Response,
        view: View,
        desk: &mut Desk<C>,
        tools: &mut C::Tools,
    ) -> Option<Pointer> {
        let (events, modifiers) = canvas.ctx.input(|input| (input.events.clone(), input.modifiers));
        let pointer = |at: Pos2, tool, modifiers: Modifiers| Pointer {
            // A drag stops at the edge of what can be seen.
            at: view.to_world(canvas.rect.clamp(at)),
            tool,
            snaps: !modifiers.command,
            reach: Pointer::REACH_POINTS / view.scale,
        };
        for event in events {
            match (event, self.0) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if crate::play::reaches(canvas, pos) =>
                {
                    let tool = match button {
                        PointerButton::Primary => desk.hand.tool,
                        PointerButton::Secondary => Tool::Erase,
                        _ => continue,
                    };
                    desk.document.end_gesture();
                    (self.0, desk.hand.message) = (Some((button, tool)), None);
                    tools.press(desk, pointer(pos, tool, modifiers));
                }
                (Event::PointerMoved(at), Some((_, tool))) => {
                    tools.drag(desk, pointer(at, tool, modifiers));
                }
                (Event::PointerButton { button, pressed: false, .. }, Some((held, _)))
                    if button == held =>
                {
                    self.end::<C>(tools);
                }
                (Event::WindowFocused(false), _) => self.end::<C>(tools),
                _ => {}
            }
        }
        let tool = self.0.map_or(desk.hand.tool, |(_, tool)| tool);
        canvas.hover_pos().map(|at| pointer(at, tool, modifiers))
    }

    pub fn end<C: Presented>(&mut self, tools: &mut C::Tools) {
        self.0 = None;
        tools.release();
    }
}
