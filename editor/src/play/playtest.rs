use std::sync::Arc;

use bankshot_runtime::lab::Progress;
use bankshot_runtime::net;
use std::time::{Duration, Instant};

use bankshot_levels::{ItemId, Level, LevelError};
use bankshot_runtime::lab::{Crew, Skill};
use bankshot_runtime::replay::Script;
use bankshot_runtime::replay::file;
use bankshot_runtime::replay::{Lane, Recordable as _, Run, Standing, Tweak};
use bankshot_runtime::{Game as _, MatchOptions, Outcome, TICKS_PER_SECOND, Ticks};

use super::ghost::Ghost;
use super::options::Seat;
use super::{Clock, Controls, Showing};
use crate::sound::Sound;

use crate::edit::{Desk, Document};
use crate::games::{Examiner as _, Presented, Stage as _};

/// A recorded match of a copy of the level, and the moment of it that is on screen.
pub struct Playtest<C: Presented> {
    pub level: Level<C>,
    pub run: Run<C::Game>,
    pub showing: Showing<C>,
    /// The run as it was before the tuner changed it.
    pub ghost: Option<Ghost<C::Game>>,
    pub lanes: Vec<Lane>,
    pub clock: Clock,
    pub(super) controls: Controls,
    /// One for each player.
    pub(super) seats: Vec<Seat>,
    /// Since they were last taken.
    pub(super) sounds: Vec<Sound>,
    /// In a LAN game.
    pub(super) remote: Option<super::remote::Remote>,
    /// The line above the match says how it stands, and which key comes next.
    pub advises: bool,
    /// A stretch that was marked on the timeline.
    pub range: Option<[Ticks; 2]>,
    pub looping: bool,
    /// Past the end of the recorded inputs, the person at the controls carries on.
    pub takes_input: bool,
    /// Simulated players who are at the controls.
    crew: Option<Crew<C::Game>>,
    /// A tick to show as soon as the recording reaches it.
    wanted: Option<Ticks>,
    pub(super) ticks_since_the_end: Ticks,
    /// In a 3D game: each player's camera, and how far the picture has been dragged round.
    pub(super) cameras: [usize; bankshot_runtime::MOST_PLAYERS],
    pub(super) orbit: glam::Vec2,
}

/// Recording ahead of the cursor, and seeking, may each take this much of a frame.
const CATCH_UP: Duration = Duration::from_millis(5);
/// A live match pauses this long after its outcome is settled.
const AFTERMATH: Ticks = 3 * TICKS_PER_SECOND;

/// Records a run's next tick, timed by the wall clock.
pub(super) fn record<G: bankshot_runtime::replay::Recordable>(run: &mut Run<G>) -> bool {
    let start = Instant::now();
    run.record(|| start.elapsed().as_secs_f64())
}

impl<C: Presented> Playtest<C> {
    pub fn new(level: Level<C>, script: Script) -> Self {
        let run = Run::new(level.content.start(script.options), script, None);
        Self::of_run(level, run)
    }

    pub fn of_run(level: Level<C>, run: Run<C::Game>) -> Self {
        let game = run.watcher();
        Self {
            level,
            takes_input: run.ticks() == 0,
            run,
            lanes: game.lanes(),
            showing: Showing::new(game),
            ghost: None,
            clock: Clock::default(),
            controls: Controls::default(),
            seats: Vec::new(),
            sounds: Vec::new(),
            remote: None,
            advises: true,
            range: None,
            looping: false,
            crew: None,
            wanted: None,
            ticks_since_the_end: 0,
            cameras: [0; _],
            orbit: glam::Vec2::ZERO,
        }
    }

    /// A match on the seed of a stored run, with that run as its ghost.
    pub fn racing(level: Level<C>, rival: Script) -> Self {
        let script = Script::new(rival.options);
        Self {
            ghost: Some(Ghost::new(Run::new(level.content.start(rival.options), rival, None))),
            ..Self::new(level, script)
        }
    }

    /// Another match of `level`, which takes over the settings that were tuned and not yet kept.
    pub fn followed_by(&self, level: Level<C>, mut script: Script) -> Self {
        let has_same_tanks = script.options.guests == self.run.script().options.guests;
        if has_same_tanks && self.with_tuning(&level.content) != level.content {
            self.changes().filter(|it| it.is_setting()).for_each(|it| script.change(0, it.clone()));
        }
        Self {
            clock: self.clock,
            controls: self.controls.clone(),
            seats: self.seats.clone(),
            cameras: self.cameras,
            ..Self::new(level, script)
        }
    }

    pub fn lane_of(&self, item: Option<ItemId>) -> Option<usize> {
        self.lanes.iter().position(|lane| Some(lane.item) == item)
    }

    pub fn is_filmed(&self) -> bool {
        matches!(self.run.standing(), Standing::Filmed { .. })
    }

    fn changes(&self) -> impl Iterator<Item = &Tweak> {
        self.run.script().changes().iter().map(|(_, change)| change)
    }

    /// `level` with the settings that this run changed.
    pub fn with_tuning(&self, level: &C) -> C {
        let mut level = level.clone();
        self.changes().for_each(|change| C::Stage::keep(&mut level, &self.showing.game, change));
        level
    }

    pub fn has_unkept_tuning(&self, document: &Document<C>) -> bool {
        self.changes().next().is_some()
            && self.with_tuning(document.content()) != *document.content()
    }

    pub fn keep_tuning(&self, desk: &mut Desk<C>) {
        desk.document.edit("Keep tuning").content = self.with_tuning(desk.document.content());
        desk.document.end_gesture();
        desk.hand.message = Some("The level has the tuned settings now.".to_owned());
    }

    /// Whether the recording is still being worked out.
    pub fn is_catching_up(&self) -> bool {
        let behind = |run: &Run<C::Game>| run.recorded() < run.ticks();
        self.wanted.is_some()
            || behind(&self.run)
            || self.ghost.as_ref().is_some_and(|ghost| behind(&ghost.run))
    }

    /// Plays the ticks that a frame of this length is worth.
    pub fn update(&mut self, seconds: f32) {
        let start = Instant::now();
        while start.elapsed() < CATCH_UP
            && (self.record() || self.ghost.as_mut().is_some_and(|ghost| record(&mut ghost.run)))
        {
        }
        if let Some(tick) = self.wanted {
            self.seek(tick);
        }
        for _ in 0..self.clock.advance(seconds) {
            if !self.clock.paused && self.wanted.is_none() {
                self.tick();
            }
        }
    }

    fn record(&mut self) -> bool {
        let recorded = self.run.recorded();
        let had_more = record(&mut self.run);
        if had_more && self.run.recorded() <= recorded {
            // The rules disagreed with a replay, which starts over from its track.
            self.wanted.get_or_insert(self.showing.game.tick());
            self.showing.forget_seek();
        }
        had_more
    }

    fn tick(&mut self) {
        let now = self.now();
        if let Some([first, _]) = self.range.filter(|[_, last]| self.looping && now >= *last) {
            return self.seek(first);
        }
        if now == self.run.ticks() {
            if !self.takes_input {
                self.clock.paused = true;
                return;
            }
            let input = |seat| {
                C::Stage::input(&self.showing.game, seat, self.controls.stick(seat, &self.seats))
            };
            let inputs: Vec<_> = (0..self.seats.len()).map(input).collect();
            self.run
                .push(self.crew.as_mut().map_or(&inputs, |crew| crew.press(&self.showing.game)));
            let is_over = self.showing.game.outcome() != Outcome::Running;
            self.ticks_since_the_end = (self.ticks_since_the_end + 1) * Ticks::from(is_over);
            self.clock.paused |= self.ticks_since_the_end == AFTERMATH;
        }
        self.controls.spend();
        if self.run.recorded() == now {
            self.record();
        }
        if self.wanted.is_none() {
            self.showing.advance(&self.run);
            // Any faster, and it would be a din.
            self.sounds
                .extend(C::Stage::sounds(&self.showing.game).filter(|_| self.clock.speed() <= 2.0));
            self.haunt();
        }
    }

    fn haunt(&mut self) {
        if let Some(ghost) = &mut self.ghost {
            ghost.follow(self.run.script(), self.showing.game.tick());
        }
    }

    /// Whether the run can be changed now.
    pub fn can_fork(&self) -> bool {
        self.run.standing() == Standing::Simulated && self.now() <= self.run.recorded()
    }

    /// For whatever needs the game as it is at the cursor.
    fn finish_seek(&mut self) {
        if let Some(tick) = self.wanted.take_if(|tick| *tick <= self.run.recorded()) {
            self.showing.approach(&self.run, tick, Duration::MAX);
        }
    }

    /// Rewrites the run from the cursor on, and keeps the first version as the ghost.
    fn fork(&mut self, rewrite: impl FnOnce(&mut Run<C::Game>, Ticks)) {
        self.finish_seek();
        if self.can_fork() {
            let now = self.now();
            self.ghost.get_or_insert_with(|| Ghost::new(self.run.clone()));
            rewrite(&mut self.run, now);
            if self.run.recorded() < now {
                self.wanted = Some(now);
            } else {
                self.run.seek(&mut self.showing.game, now);
            }
            self.haunt();
        }
    }

    pub fn change(&mut self, changes: Vec<Tweak>) {
        if !changes.is_empty() {
            self.fork(|run, now| run.change(now, changes));
        }
    }

    /// Plays the same inputs again with another seed, or with immortal tanks.
    pub fn set_options(&mut self, options: MatchOptions) {
        let (mut script, start) = (self.run.script().clone(), self.level.content.start(options));
        script.options = options;
        self.fork(|run, _| *run = Run::new(start, script, None));
    }

    /// Simulated players carry on from the cursor.
    pub fn hand_over(&mut self, skill: Skill) {
        self.finish_seek();
        if self.now() < self.run.ticks() {
            self.fork(Run::cut);
        }
        self.crew =
            Some(Crew::new(&self.showing.game, Some(skill), self.run.script().options.seed));
        (self.takes_input, self.looping, self.clock.paused) = (true, false, false);
    }

    /// Drops every change since the ghost was made.
    pub fn revert(&mut self) {
        if let Some(ghost) = self.ghost.take() {
            self.run = ghost.run;
            self.showing.forget_seek();
            self.seek(self.now());
        }
    }

    pub fn first_difference(&self) -> Option<Ticks> {
        self.run.log().first_difference(self.ghost.as_ref()?.run.log())
    }
}

/// Makes the replay file of a match, as far as it had come.
pub type Film = Arc<dyn Fn(&Progress) -> Result<Vec<u8>, LevelError> + Send + Sync>;
/// Plays a match up to where a host carries on with it.
pub type Handover = Box<dyn FnOnce() -> Box<dyn net::AnyTable> + Send>;

/// A playtest of any game.
pub trait AnyPlaytest {
    fn clock(&self) -> &Clock;
    fn clock_mut(&mut self) -> &mut Clock;
    fn now(&self) -> Ticks;
    fn standing(&self) -> Standing;
    /// Shows a tick, or the last one if the run is shorter.
    /// A slow one goes on in the next frames.
    fn seek(&mut self, tick: Ticks);
    fn is_seeking(&self) -> bool;
    /// Pauses on a tick.
    fn jump(&mut self, tick: Ticks) {
        self.clock_mut().paused = true;
        self.seek(tick);
    }
    /// Pauses, and plays one tick.
    fn step(&mut self);
    fn is_looping(&self) -> bool;
    /// Loops the marked range, or with none the last two seconds.
    fn toggle_loop(&mut self);
    /// Whether the player's tank follows a recording, from which it can be taken over.
    fn can_take_over(&self) -> bool;
    fn take_over(&mut self);
    fn stand_in(&self) -> Option<Skill>;
    /// Lets go of every key, whose release the window might never hear of, and pauses unless it is
    /// only being watched.
    fn interrupt(&mut self);
    fn take_sounds(&mut self) -> Vec<Sound>;
    /// For each player, each control and what it does.
    fn legends(&self) -> Vec<Vec<[String; 2]>>;
    /// Whether a key is driving a tank now, and so is no shortcut.
    fn uses_key(&self, key: egui::Key) -> bool;
    fn replay(&self) -> Film;
    /// The match up to the cursor, for a host to carry on with.
    fn table(&self) -> Option<Handover>;
}

impl<C: Presented> AnyPlaytest for Playtest<C> {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn now(&self) -> Ticks {
        self.wanted.unwrap_or(self.showing.game.tick())
    }

    fn standing(&self) -> Standing {
        self.run.standing()
    }

    fn seek(&mut self, tick: Ticks) {
        let tick = tick.min(self.run.ticks());
        let has_arrived =
            tick <= self.run.recorded() && self.showing.approach(&self.run, tick, CATCH_UP);
        self.wanted = (!has_arrived).then_some(tick);
        if has_arrived {
            self.haunt();
        }
    }

    fn is_seeking(&self) -> bool {
        self.wanted.is_some()
    }

    fn step(&mut self) {
        self.finish_seek();
        self.clock.paused = true;
        if self.wanted.is_none() {
            self.tick();
        }
    }

    fn is_looping(&self) -> bool {
        self.looping
    }

    fn toggle_loop(&mut self) {
        let first = self.now().saturating_sub(2 * TICKS_PER_SECOND);
        self.range.get_or_insert([first, first + 2 * TICKS_PER_SECOND]);
        self.looping ^= true;
    }

    fn can_take_over(&self) -> bool {
        let is_recorded = self.now() < self.run.ticks() || !self.takes_input || self.crew.is_some();
        self.can_fork() && is_recorded && self.players().is_some()
    }

    fn stand_in(&self) -> Option<Skill> {
        self.crew.as_ref()?.skill
    }

    fn take_over(&mut self) {
        self.fork(Run::cut);
        self.crew = None;
        (self.takes_input, self.looping, self.clock.paused) = (true, false, false);
    }

    fn legends(&self) -> Vec<Vec<[String; 2]>> {
        self.seats.iter().map(|seat| seat.legend(&C::Stage::MANNER)).collect()
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    fn uses_key(&self, key: egui::Key) -> bool {
        !self.clock.paused
            && self.crew.is_none()
            && self
                .seats
                .iter()
                .any(|seat| seat.keys.keys().any(|action| seat.key(*action) == Some(key)))
    }

    fn interrupt(&mut self) {
        self.clock.paused |= self.takes_input && self.crew.is_none();
        self.controls = Controls::default();
    }

    fn replay(&self) -> Film {
        let (level, script) = (self.level.clone(), self.run.script().clone());
        Arc::new(move |progress| file::film(&level, &script, progress))
    }

    fn table(&self) -> Option<Handover> {
        let (level, mut script) = (self.level.clone(), self.run.script().clone());
        script.cut(self.now());
        (self.can_fork() && self.showing.game.outcome() == Outcome::Running)
            .then(|| Box::new(move || net::table(&level, script)) as Handover)
    }
}
