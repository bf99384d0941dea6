use bankshot_runtime::{Game as _, MatchOptions};

use super::{Clock, Controls, Showing};
use crate::games::{Presented, Stage as _};

/// A match of a copy of the level. It never touches the document.
pub struct Playtest<C: Presented> {
    pub(super) level: C,
    pub(super) options: MatchOptions,
    pub showing: Showing<C>,
    pub(super) clock: Clock,
    pub(super) controls: Controls,
}

impl<C: Presented> Playtest<C> {
    pub fn new(level: C, options: MatchOptions) -> Self {
        let showing = Showing::new(level.start(options));
        Self { level, options, showing, clock: Clock::default(), controls: Controls::default() }
    }

    pub(super) fn tick(&mut self) {
        self.showing.step(&[C::Stage::input(&self.showing.game, &self.controls)]);
        self.controls.spend();
    }
}

/// A playtest of any game.
pub trait AnyPlaytest {
    fn clock(&self) -> &Clock;
    fn clock_mut(&mut self) -> &mut Clock;
    fn now(&self) -> bankshot_runtime::Ticks;
    /// Pauses, and plays one tick.
    fn step(&mut self);
    fn restart(&mut self);
    /// Pauses and lets go of every key, whose release the window might never hear of.
    fn interrupt(&mut self);
}

impl<C: Presented> AnyPlaytest for Playtest<C> {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn now(&self) -> bankshot_runtime::Ticks {
        self.showing.game.tick()
    }

    fn step(&mut self) {
        self.clock.paused = true;
        self.tick();
    }

    fn restart(&mut self) {
        self.showing = Showing::new(self.level.start(self.options));
        self.clock.paused = false;
    }

    fn interrupt(&mut self) {
        self.clock.paused = true;
        self.controls = Controls::default();
    }
}
