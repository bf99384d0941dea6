//! The cameras and the split screen of a game that is seen in 3D.

use bankshot_runtime::lab::Watched as _;
use egui::{Rect, Response, Ui};
use glam::Vec2;

use super::Playtest;
use crate::debug::Focus;
use crate::games::{Presented, Stage as _};

/// One player's part of the screen.
pub struct Viewport {
    pub rect: Rect,
    /// One that the match does not have is an onlooker's.
    pub seat: usize,
    /// One of [`crate::games::Stage::CAMERAS`].
    pub camera: usize,
    /// How far someone has dragged the picture round, in points.
    pub orbit: Vec2,
    /// Of the way through the last tick.
    pub share: f32,
    pub focus: Focus,
    /// This player's controls, where the status bar cannot show everyone's.
    pub legend: Vec<[String; 2]>,
}

impl<C: Presented> Playtest<C> {
    /// Past the game's own cameras comes the plan, which is the flat picture that every game has.
    pub(super) fn camera_chooser(&mut self, ui: &mut Ui) {
        for (index, name) in
            C::Stage::CAMERAS.iter().chain(C::Stage::CAMERAS.first().map(|_| &"Plan")).enumerate()
        {
            if ui.selectable_label(self.cameras[0] == index, *name).clicked() {
                (self.cameras, self.orbit) = ([index; _], Vec2::ZERO);
            }
        }
    }

    /// False if the flat picture is wanted instead.
    pub fn show_in_depth(&mut self, ui: &Ui, canvas: &Response, focus: Focus) -> bool {
        if self.cameras[0] >= C::Stage::CAMERAS.len() {
            return false;
        }
        let drag = canvas.drag_delta();
        self.orbit = if self.clock.paused {
            self.orbit + Vec2::new(drag.x, drag.y)
        } else {
            self.orbit * 0.8
        };
        let seats = self.showing.game.players().clamp(1, self.seats.len().max(1));
        let parts =
            egui::vec2(if seats > 2 { 2.0 } else { 1.0 }, if seats > 1 { 2.0 } else { 1.0 });
        for seat in 0..seats {
            let (size, place) = (
                canvas.rect.size() / parts,
                egui::vec2((seat % parts.x as usize) as f32, (seat / parts.x as usize) as f32),
            );
            let rect = Rect::from_min_size(canvas.rect.min + size * place, size)
                .shrink(f32::from(seats > 1));
            let legend = self
                .seats
                .get(seat)
                .filter(|_| seats > 1)
                .map(|it| it.legend(&C::Stage::MANNER))
                .unwrap_or_default();
            let viewport = Viewport {
                rect,
                seat: self.remote.as_ref().map_or(seat, |it| it.seat.unwrap_or(usize::MAX)),
                camera: self.cameras[seat],
                orbit: self.orbit,
                share: self.clock.share(),
                focus,
                legend,
            };
            C::Stage::show_in_depth(ui, &self.showing.game, &viewport);
        }
        true
    }
}
