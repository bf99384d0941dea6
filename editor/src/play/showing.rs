use bankshot_runtime::{Game, Input};

use crate::debug::Focus;
use crate::draw::Sketch;
use crate::games::{Presented, Stage as _};

/// A match with all that it takes to draw it.
pub struct Showing<C: Presented> {
    pub game: C::Game,
    /// Of the last tick.
    pub trace: <C::Game as Game>::Trace,
    stage: C::Stage,
}

impl<C: Presented> Showing<C> {
    pub fn new(game: C::Game) -> Self {
        Self { game, trace: Default::default(), stage: C::Stage::default() }
    }

    pub fn step(&mut self, inputs: &[Input]) {
        self.game.step(inputs, Some(&mut self.trace));
        self.stage.observe(&self.game, &self.trace);
    }

    pub fn draw(&self, sketch: &mut Sketch, share: f32, focus: &Focus) {
        self.stage.draw(sketch, &self.game, share);
        for overlay in focus.overlays.shown() {
            self.stage.draw_overlay(sketch, overlay, &self.game, &self.trace, focus);
        }
    }
}
