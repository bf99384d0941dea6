//! Playing through a pack: banners, lives, score and results.

mod cards;

use std::sync::Arc;

use bankshot_levels::pack::{Pack, PackLevel};
use bankshot_levels::{Level, with_game};
use bankshot_runtime::lab::proof;
use bankshot_runtime::replay::Script;
use bankshot_runtime::{MOST_PLAYERS, MatchOptions, Outcome, Playable as _, Tally, Ticks, ticks};
use egui::{CentralPanel, Frame, Ui};

use crate::app::Viewing;
use crate::games::{Manner, Presented};
use crate::play::{AnyMatch, Playtest};
use crate::sound::{Cue, Sound};

pub struct Campaign {
    pub pack: Arc<Pack>,
    /// The level being played. In an endless pack it counts on past the last.
    pub index: usize,
    pub lives: u32,
    pub high_score: u32,
    /// Of the matches that are over.
    pub tally: Tally,
    /// The rounds that each seat has won against the others.
    pub rounds_won: [u32; MOST_PLAYERS],
    pub phase: Phase,
    pub game: Box<dyn AnyMatch>,
    /// It is one level with its winning run, and no more.
    exhibit: Option<Exhibit>,
    /// Where it began, and so where it begins again.
    first: usize,
    options: MatchOptions,
    /// Of the present phase.
    seconds: f32,
    sounds: Vec<Sound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Banner,
    Playing,
    /// The match is decided, and goes on for a moment.
    Aftermath,
    Results {
        finished: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhibit {
    Watch,
    /// The player plays, beside the run's ghost.
    Race,
}

/// What a campaign asks of the app.
pub enum News {
    /// A match was decided. `ticks` is how long a win took.
    Played {
        level: Arc<PackLevel>,
        ticks: Option<Ticks>,
        level_score: u32,
        score: u32,
    },
    Options,
    Quit,
}

const BANNER_SECONDS: f32 = 2.0;
const AFTERMATH_SECONDS: f32 = 2.2;

pub fn is_versus(level: &PackLevel) -> bool {
    with_game!(&level.opened.level, level => level.content.is_versus())
}

fn points(tally: &Tally) -> u32 {
    tally.values().fold(0, |sum, kills| sum.saturating_add(kills.points))
}

fn waiting<C: Presented>(mut playtest: Playtest<C>) -> Box<dyn AnyMatch> {
    (playtest.clock.paused, playtest.advises) = (true, false);
    Box::new(playtest)
}

fn exhibit_of<C: Presented>(level: &Level<C>, exhibit: Exhibit) -> Option<Box<dyn AnyMatch>> {
    let (level, mut script) = (level.clone(), proof::script(level)?);
    (0..ticks(AFTERMATH_SECONDS + 1.0)).for_each(|_| script.push(&[]));
    Some(waiting(if exhibit == Exhibit::Watch {
        Playtest::new(level, script)
    } else {
        Playtest::racing(level, script)
    }))
}

fn start(level: &PackLevel, options: MatchOptions) -> Box<dyn AnyMatch> {
    fn of<C: Presented>(level: &Level<C>, options: MatchOptions) -> Box<dyn AnyMatch> {
        waiting(Playtest::new(level.clone(), Script::new(options)))
    }
    // A versus level takes two.
    let options = MatchOptions { guests: options.guests.max(is_versus(level).into()), ..options };
    with_game!(&level.opened.level, level => of(level, options))
}

impl Campaign {
    /// `None` if the pack has no such level.
    pub fn new(pack: Arc<Pack>, first: usize, options: MatchOptions) -> Option<Self> {
        Some(Self {
            game: start(pack.levels.get(first)?, options),
            lives: pack.about.lives,
            high_score: 0,
            pack,
            index: first,
            tally: Tally::new(),
            rounds_won: [0; _],
            phase: Phase::Banner,
            exhibit: None,
            first,
            options,
            seconds: 0.0,
            sounds: vec![(Cue::Banner, 0.0)],
        })
    }

    /// `None` if the level has no stored run.
    pub fn exhibiting(pack: Arc<Pack>, index: usize, exhibit: Exhibit) -> Option<Self> {
        let game =
            with_game!(&pack.levels.get(index)?.opened.level, level => exhibit_of(level, exhibit))?;
        Some(Self {
            game,
            exhibit: Some(exhibit),
            ..Self::new(pack, index, MatchOptions::default())?
        })
    }

    /// Whether it is the player's own doing, and so can set a record.
    pub fn is_played(&self) -> bool {
        self.exhibit != Some(Exhibit::Watch)
    }

    pub fn level(&self) -> &Arc<PackLevel> {
        &self.pack.levels[self.index % self.pack.levels.len()]
    }

    /// Whether the players are set against each other, so that it counts rounds and not lives.
    fn is_contest(&self) -> bool {
        with_game!(&self.level().opened.level, level => level.content.makes_rivals_of(self.options))
    }

    pub fn manner(&self) -> Manner {
        Manner::of(&self.level().opened.level)
    }

    /// Whether clearing the present level gives a life.
    fn has_bonus(&self) -> bool {
        if self.exhibit.is_some() {
            return false;
        }
        (self.index as u32 + 1).is_multiple_of(self.pack.about.extra_life_every)
            || with_game!(&self.level().opened.level, level => level.content.gives_life())
    }

    fn briefing(&self) -> &str {
        with_game!(&self.level().opened.level, level => &level.briefing)
    }

    /// Long enough to read it.
    fn banner_seconds(&self) -> f32 {
        BANNER_SECONDS + (self.briefing().len() as f32 / 45.0).min(3.0) + self.options.guests as f32
    }

    pub fn score(&self) -> u32 {
        points(&self.tally)
    }

    /// The match that is under way as it stands, since leaving it must not lose a record.
    pub fn unfinished(&self) -> Option<News> {
        let level_score = Some(points(self.game.tally()))
            .filter(|points| *points > 0 && self.phase == Phase::Playing)?;
        Some(News::Played {
            level: self.level().clone(),
            ticks: None,
            level_score,
            score: self.score() + level_score,
        })
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        [std::mem::take(&mut self.sounds), self.game.take_sounds()].concat()
    }

    pub fn is_under_way(&self) -> bool {
        self.phase == Phase::Playing && !self.game.clock().paused
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.seconds) = (phase, 0.0);
        self.game.clock_mut().paused = !matches!(phase, Phase::Playing | Phase::Aftermath);
    }

    fn begin(&mut self, index: usize) {
        // No two attempts have the same luck.
        self.options.seed = self.options.seed.wrapping_add(1);
        (self.index, self.options.lap) = (index, (index / self.pack.levels.len()) as u32);
        self.game = start(self.level(), self.options);
        self.sounds.push((Cue::Banner, 0.0));
        self.enter(Phase::Banner);
    }

    fn play_again(&mut self) {
        (self.lives, self.tally, self.rounds_won) = (self.pack.about.lives, Tally::new(), [0; _]);
        self.begin(self.first);
    }

    fn settle(&mut self) -> News {
        for (name, kills) in self.game.tally() {
            let total = self.tally.entry(name.clone()).or_default();
            (total.colour, total.count, total.points) =
                (kills.colour, total.count + kills.count, total.points + kills.points);
        }
        let (versus, winners) = (self.is_contest(), self.game.winners());
        let moves_on = versus || self.game.outcome() == Outcome::Won;
        winners.iter().filter(|_| versus).for_each(|seat| self.rounds_won[*seat] += 1);
        if !moves_on {
            self.lives -= 1;
        } else if !versus && self.has_bonus() {
            self.lives += 1;
        }
        self.sounds.push((if winners.is_empty() { Cue::Defeat } else { Cue::Victory }, 0.0));
        self.high_score = self.high_score.max(self.score());
        self.enter(Phase::Aftermath);
        let ticks = self.game.decided_at().filter(|_| moves_on && !versus);
        News::Played {
            level: self.level().clone(),
            ticks,
            level_score: points(self.game.tally()),
            score: self.score(),
        }
    }

    fn go_on(&mut self) {
        let next =
            self.index + usize::from(self.is_contest() || self.game.outcome() == Outcome::Won);
        if self.lives > 0 && (self.pack.about.endless || next < self.pack.levels.len()) {
            self.begin(next);
        } else {
            self.enter(Phase::Results { finished: self.lives > 0 });
        }
    }

    /// `waits` holds a banner up, as when the window has not the focus.
    pub fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing, waits: bool) -> Option<News> {
        if !waits {
            self.seconds += ui.input(|input| input.stable_dt).min(0.1);
        }
        let skips = !waits
            && ui.input(|input| {
                input.pointer.primary_released() || input.key_pressed(egui::Key::Enter)
            });
        let mut news = None;
        match self.phase {
            Phase::Banner if self.seconds > self.banner_seconds() => self.enter(Phase::Playing),
            Phase::Playing if self.game.outcome() != Outcome::Running => news = Some(self.settle()),
            Phase::Aftermath if self.seconds > AFTERMATH_SECONDS && self.exhibit.is_some() => {
                news = Some(News::Quit)
            }
            Phase::Aftermath if self.seconds > AFTERMATH_SECONDS => self.go_on(),
            Phase::Banner | Phase::Results { .. } => self.game.clock_mut().paused = true,
            _ => {}
        }
        if matches!(self.phase, Phase::Banner | Phase::Aftermath) && !waits {
            ui.ctx().request_repaint();
        }
        self.status_bar(ui);
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.game.show(ui, viewing));
        let news = self.card(ui.ctx(), waits).or(news);
        // After the match has read this frame's input, or the same press would fire a shot.
        if skips && self.phase == Phase::Banner && self.seconds > 0.3 {
            self.enter(Phase::Playing);
        }
        news
    }
}
