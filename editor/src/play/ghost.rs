use bankshot_runtime::Ticks;
use bankshot_runtime::replay::{Recordable, Run, Script};

use super::playtest::record;

/// A run as it was before it was changed, kept in step with the one that replaced it.
pub struct Ghost<G: Recordable> {
    pub run: Run<G>,
    pub game: G,
}

impl<G: Recordable> Ghost<G> {
    pub fn new(run: Run<G>) -> Self {
        Self { game: run.watcher(), run }
    }

    /// Goes to `tick`. Past its own end, it shows what the newer run's inputs would have come to.
    pub fn follow(&mut self, newer: &Script, tick: Ticks) {
        (self.run.ticks()..tick).for_each(|missing| self.run.push(newer.inputs(missing)));
        while self.run.recorded() < tick && record(&mut self.run) {}
        match tick.checked_sub(self.game.tick()) {
            Some(0) => {}
            Some(1) => self.run.advance(&mut self.game, None),
            _ => self.run.seek(&mut self.game, tick),
        }
    }
}
