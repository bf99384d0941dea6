use bankshot_runtime::replay::Run;
use bankshot_runtime::{Game, Ticks};

use crate::debug::Focus;
use crate::draw::Sketch;
use crate::games::{Presented, Stage as _};

/// A moment of a match, with all that it takes to draw it.
pub struct Showing<C: Presented> {
    pub game: C::Game,
    /// Of the last tick.
    pub trace: <C::Game as Game>::Trace,
    pub stage: C::Stage,
}

impl<C: Presented> Showing<C> {
    pub fn new(game: C::Game) -> Self {
        Self { game, trace: Default::default(), stage: C::Stage::default() }
    }

    pub fn advance(&mut self, run: &Run<C::Game>) {
        run.advance(&mut self.game, Some(&mut self.trace));
        self.stage.observe(&self.game, &self.trace);
    }

    /// Arrives by way of the last moments before `tick`, so that it looks just as it did in play.
    pub fn seek(&mut self, run: &Run<C::Game>, tick: Ticks) {
        run.seek(&mut self.game, tick.saturating_sub(C::Stage::MEMORY));
        (self.trace, self.stage) = Default::default();
        while self.game.tick() < tick {
            let is_recent = tick - self.game.tick() <= C::Stage::TRACE_MEMORY;
            run.advance(&mut self.game, is_recent.then_some(&mut self.trace));
            self.stage.observe(&self.game, &self.trace);
        }
    }

    pub fn draw(&self, sketch: &mut Sketch, share: f32, focus: &Focus) {
        self.stage.draw(sketch, &self.game, share);
        for overlay in focus.overlays.shown() {
            self.stage.draw_overlay(sketch, overlay, &self.game, &self.trace, focus);
        }
    }
}
