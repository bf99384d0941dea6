use std::sync::Arc;

use super::file::Film;
use super::keyframes::Keyframes;
use super::{Log, Recordable, Script, Tweak};
use crate::{Input, Ticks};

/// A recorded match. Whoever watches it holds a game of their own, which the run moves about.
///
/// The script may reach further than the recording, as it does after a change or when a replay has
/// just been opened. [`Self::record`] catches up, a tick at a time.
#[derive(Clone)]
pub struct Run<G: Recordable> {
    script: Script,
    /// At the last recorded tick.
    head: G,
    trace: G::Trace,
    keyframes: Keyframes<G>,
    log: Log,
    /// What a replay file says happened, until the rules are known to agree with all of it.
    film: Option<Arc<Film<G::Track>>>,
    standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The rules made this run, so it can be traced and changed.
    Simulated,
    /// It is from a file, and the rules have agreed with it so far.
    Verifying,
    /// The rules play it differently from this tick on, so all of it follows the file's track.
    Filmed { differs_at: Ticks },
}

impl<G: Recordable> Run<G> {
    /// `start` is the game at tick 0, with the script's options.
    pub fn new(mut start: G, script: Script, film: Option<Film<G::Track>>) -> Self {
        let (log, keyframes) = (Log::new(&start), Keyframes::new(&start));
        script.arrive(&mut start);
        let mut run = Self {
            script,
            head: start,
            trace: G::Trace::default(),
            keyframes,

            log,
            standing: if film.is_some() { Standing::Verifying } else { Standing::Simulated },
            film: film.map(Arc::new),
        };
        run.conclude();
        run
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn standing(&self) -> Standing {
        self.standing
    }

    pub fn ticks(&self) -> Ticks {
        self.script.ticks()
    }

    /// The last tick that can be sought.
    pub fn recorded(&self) -> Ticks {
        self.head.tick()
    }

    /// A game for a watcher, at tick 0.
    pub fn watcher(&self) -> G {
        let mut game = self.head.clone();
        self.restore(&mut game, 0);
        game
    }

    pub fn push(&mut self, inputs: &[Input]) {
        self.script.push(inputs);
    }

    /// Records the script's next tick, if it has one. `seconds` is a clock to time the tick by.
    pub fn record(&mut self, seconds: impl Fn() -> f64) -> bool {
        if self.recorded() >= self.ticks() {
            return false;
        }
        let (started, track) = (seconds(), Self::track(&self.film, self.standing));
        Self::step(&self.script, track, &mut self.head, Some(&mut self.trace));
        let cost = (seconds() - started) as f32;
        self.log.add(&self.head, &self.trace, cost);
        let tick = self.recorded();
        let expected = self.film.as_ref().filter(|_| self.standing == Standing::Verifying);
        if expected.is_some_and(|film| !film.agrees_with(&self.head)) {
            self.standing = Standing::Filmed { differs_at: tick };
            self.rewrite_from(0);
            return true;
        }
        self.keyframes.offer(&self.head, cost);
        self.script.arrive(&mut self.head);
        self.conclude();
        true
    }

    fn conclude(&mut self) {
        if self.standing == Standing::Verifying && self.recorded() == self.ticks() {
            (self.standing, self.film) = (Standing::Simulated, None);
        }
    }

    fn track(film: &Option<Arc<Film<G::Track>>>, standing: Standing) -> Option<&G::Track> {
        let followed = film.as_ref().filter(|_| matches!(standing, Standing::Filmed { .. }));
        followed.map(|film| &film.track)
    }

    fn step(script: &Script, track: Option<&G::Track>, game: &mut G, trace: Option<&mut G::Trace>) {
        match track {
            None => game.step(script.inputs(game.tick()), trace),
            Some(track) => {
                game.mimic(track);
                trace.into_iter().for_each(|trace| *trace = G::Trace::default());
            }
        }
    }

    /// Moves a watcher's game on by one tick.
    pub fn advance(&self, game: &mut G, trace: Option<&mut G::Trace>) {
        Self::step(&self.script, Self::track(&self.film, self.standing), game, trace);
        self.script.arrive(game);
    }

    /// Puts a game at the last keyframe up to `tick`.
    pub fn restore(&self, game: &mut G, tick: Ticks) {
        self.keyframes.restore(game, tick);
        self.script.arrive(game);
    }

    /// Puts a game at `tick`, from whatever state it is in.
    pub fn seek(&self, game: &mut G, tick: Ticks) {
        self.restore(game, tick);
        (game.tick()..tick).for_each(|_| self.advance(game, None));
    }

    /// Makes changes after `tick`, and forgets what was recorded from there on.
    pub fn change(&mut self, tick: Ticks, changes: impl IntoIterator<Item = Tweak>) {
        changes.into_iter().for_each(|change| self.script.change(tick, change));
        self.rewrite_from(tick);
    }

    /// Ends the run at `tick`, so that new inputs can follow.
    pub fn cut(&mut self, tick: Ticks) {
        self.script.cut(tick);
        self.rewrite_from(tick);
    }

    fn rewrite_from(&mut self, tick: Ticks) {
        self.keyframes.cut(tick);
        self.log.cut(tick);
        self.keyframes.restore(&mut self.head, tick);
        while self.head.tick() < tick {
            self.script.arrive(&mut self.head);
            self.head.step(self.script.inputs(self.head.tick()), None);
        }
        self.keyframes.mark_fork(&self.head);
        self.script.arrive(&mut self.head);
    }
}
