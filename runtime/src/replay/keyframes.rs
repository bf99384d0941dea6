//! The saved states that a run seeks from, within a budget of memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Recordable;
use crate::Ticks;

const MOST_REGULAR: usize = 256;
/// For the regular ones, and as much again for the extra ones.
const BUDGET: usize = 128 << 20;
/// A stretch that took this long to play gets an extra one, so that seeking in it stays quick.
const SLOW_SECONDS: f32 = 0.02;

/// Each is as it was before its tick's changes, and has its size.
#[derive(Clone)]
pub(super) struct Keyframes<G: Recordable> {
    states: BTreeMap<Ticks, (Arc<G::State>, usize)>,
    /// The regular ones are this far apart. It doubles whenever they are too many.
    interval: Ticks,
    /// The one for the latest change, so that the next can start from it.
    fork: Option<Ticks>,
    /// Since the last one.
    seconds: f32,
}

impl<G: Recordable> Keyframes<G> {
    pub fn new(start: &G) -> Self {
        let mut keyframes = Self {
            states: BTreeMap::new(),
            interval: crate::TICKS_PER_SECOND,
            fork: None,
            seconds: 0.0,
        };
        keyframes.keep(start);
        keyframes
    }

    fn keep(&mut self, game: &G) {
        self.states.insert(game.tick(), (Arc::new(game.state().clone()), game.bytes()));
        self.seconds = 0.0;
    }

    /// Called after each tick, with the time that it took.
    pub fn offer(&mut self, game: &G, seconds: f32) {
        self.seconds += seconds;
        if !game.tick().is_multiple_of(self.interval) && self.seconds < SLOW_SECONDS {
            return;
        }
        self.keep(game);
        let (interval, mut regular, mut extra) = (self.interval, (0, 0), (0, 0));
        // The newest extra ones are the likeliest to be wanted.
        for (tick, bytes) in
            self.states.iter().rev().map(|(tick, (_, bytes))| (*tick, *bytes)).collect::<Vec<_>>()
        {
            let is_regular = tick.is_multiple_of(interval);
            let total = if is_regular { &mut regular } else { &mut extra };
            *total = (total.0 + 1, total.1 + bytes);
            if !is_regular && (total.0 > MOST_REGULAR / 2 || total.1 > BUDGET) {
                self.states.remove(&tick);
            }
        }
        if regular.0 > MOST_REGULAR || regular.1 > BUDGET {
            self.interval *= 2;
            self.states.retain(|tick, _| {
                tick.is_multiple_of(2 * interval) || !tick.is_multiple_of(interval)
            });
        }
    }

    /// Puts a game at the last one up to `tick`.
    pub fn restore(&self, game: &mut G, tick: Ticks) {
        self.states
            .range(..=tick)
            .next_back()
            .inspect(|(_, (state, _))| game.restore(G::State::clone(state)));
    }

    /// Forgets those after `tick`.
    pub fn cut(&mut self, tick: Ticks) {
        self.states.split_off(&(tick + 1));
    }

    pub fn mark_fork(&mut self, game: &G) {
        self.fork
            .replace(game.tick())
            .filter(|old| !old.is_multiple_of(self.interval))
            .inspect(|old| _ = self.states.remove(old));
        self.keep(game);
    }
}
