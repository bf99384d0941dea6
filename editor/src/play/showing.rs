use std::time::{Duration, Instant};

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
    /// Where a seek that ran out of time is going.
    bound_for: Option<Ticks>,
}

impl<C: Presented> Showing<C> {
    pub fn new(game: C::Game) -> Self {
        Self { game, trace: Default::default(), stage: C::Stage::default(), bound_for: None }
    }

    pub fn advance(&mut self, run: &Run<C::Game>) {
        run.advance(&mut self.game, Some(&mut self.trace));
        self.stage.observe(&self.game, &self.trace);
    }

    /// Arrives by way of the last moments before `tick`, so that it looks just as it did in play.
    pub fn seek(&mut self, run: &Run<C::Game>, tick: Ticks) {
        self.set_out(run, tick);
        self.approach(run, tick, Duration::MAX);
    }

    fn set_out(&mut self, run: &Run<C::Game>, tick: Ticks) {
        run.restore(&mut self.game, tick.saturating_sub(C::Stage::MEMORY));
        (self.trace, self.stage, self.bound_for) =
            (Default::default(), Default::default(), Some(tick));
    }

    /// As much of a seek as there is time for. False if it must be called again.
    pub fn approach(&mut self, run: &Run<C::Game>, tick: Ticks, time: Duration) -> bool {
        let start = Instant::now();
        if self.bound_for != Some(tick) {
            self.set_out(run, tick);
        }
        while let left @ 1.. = tick.saturating_sub(self.game.tick()) {
            run.advance(
                &mut self.game,
                (left <= C::Stage::TRACE_MEMORY).then_some(&mut self.trace),
            );
            if left <= C::Stage::MEMORY {
                self.stage.observe(&self.game, &self.trace);
            }
            if left > 1 && start.elapsed() > time {
                return false;
            }
        }
        self.bound_for = None;
        true
    }

    /// For when the run has become another.
    pub fn forget_seek(&mut self) {
        self.bound_for = None;
    }

    pub fn draw(&self, sketch: &mut Sketch, share: f32, focus: &Focus) {
        self.stage.draw(sketch, &self.game, share);
        for overlay in focus.overlays.shown() {
            self.stage.draw_overlay(sketch, overlay, &self.game, &self.trace, focus);
        }
    }
}
