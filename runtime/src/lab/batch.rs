//! Many seeded matches of one level, on all cores.

use rayon::prelude::{IntoParallelIterator as _, ParallelIterator as _};

use super::{Cancelled, Crew, Deed, Estimate, Heat, Progress, Skill, Watched};
use crate::replay::{Recordable, Script};
use crate::{Game as _, MatchOptions, Outcome, Playable, Ticks, seconds};

/// From one look at where everyone is to the next.
const SAMPLING: Ticks = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// With none, the players press nothing.
    pub player: Option<Skill>,
    /// Of the first match. The others count on from it.
    pub seed: u64,
    pub runs: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    pub seed: u64,
    /// Never `Running`.
    pub outcome: Outcome,
    pub ticks: Ticks,
    /// The lane that destroyed the first player.
    pub killer: Option<usize>,
    pub bot_deaths: u32,
    pub own_goals: u32,
    /// Of the players, and of the bots.
    pub shots: [u32; 2],
    pub hits: [u32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct LaneTotals {
    pub name: String,
    pub shots: u64,
    pub hits: u64,
    /// The players that it destroyed.
    pub player_kills: u64,
    /// The tanks of its own team that it destroyed, itself included.
    pub own_goals: u64,
    pub deaths: u64,
    /// The matches that its side won.
    pub wins: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// In the order of their seeds.
    pub matches: Vec<MatchResult>,
    pub lanes: Vec<LaneTotals>,
    /// Of the players, and of the bots.
    pub deaths: [Heat; 2],
    pub movement: [Heat; 2],
}

/// A result that a batch can be judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    WinRate,
    Seconds,
    BotDeaths,
    OwnGoals,
    PlayerShots,
    PlayerHits,
    BotShots,
    BotHits,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self::WinRate,
        Self::Seconds,
        Self::BotDeaths,
        Self::OwnGoals,
        Self::PlayerShots,
        Self::PlayerHits,
        Self::BotShots,
        Self::BotHits,
    ];

    /// A stable name for scripts.
    pub fn key(self) -> &'static str {
        [
            "win_rate",
            "seconds",
            "bot_deaths",
            "own_goals",
            "player_shots",
            "player_hits",
            "bot_shots",
            "bot_hits",
        ][self as usize]
    }

    pub fn of(self, result: &MatchResult) -> f64 {
        match self {
            Self::WinRate => (result.outcome == Outcome::Won).into(),
            Self::Seconds => seconds(result.ticks).into(),
            Self::BotDeaths => result.bot_deaths.into(),
            Self::OwnGoals => result.own_goals.into(),
            Self::PlayerShots => result.shots[0].into(),
            Self::PlayerHits => result.hits[0].into(),
            Self::BotShots => result.shots[1].into(),
            Self::BotHits => result.hits[1].into(),
        }
    }
}

impl Batch {
    /// A match that is still running after this long is a draw.
    pub const MOST_TICKS: Ticks = 18_000;
    pub const MOST_RUNS: u32 = 1_000_000;

    pub fn options(level: &impl Playable, seed: u64) -> MatchOptions {
        MatchOptions { seed, guests: level.is_versus().into(), ..MatchOptions::default() }
    }

    /// Each match is one step of `progress`, which the caller has made it expect.
    pub fn run<C: Playable>(self, level: &C, progress: &Progress) -> Result<Survey, Cancelled> {
        let empty = Survey::new(&level.start(Self::options(level, self.seed)));
        let play = |mut survey: Survey, index: u32| {
            let seed = self.seed.wrapping_add(index.into());
            survey.play(level.start(Self::options(level, seed)), self.player, seed, progress)?;
            progress.step();
            Ok(survey)
        };
        (0..self.runs)
            .into_par_iter()
            .try_fold(|| empty.clone(), play)
            .try_reduce(|| empty.clone(), |a, b| Ok(a.merged(b)))
    }

    /// In the order of [`Skill::ALL`].
    pub fn run_each_skill<C: Playable>(
        self,
        level: &C,
        progress: &Progress,
    ) -> Result<Vec<Survey>, Cancelled> {
        Skill::ALL
            .into_iter()
            .map(|skill| Self { player: Some(skill), ..self }.run(level, progress))
            .collect()
    }

    pub fn matches_of_each_skill(self) -> u64 {
        Skill::ALL.len() as u64 * u64::from(self.runs)
    }

    /// The inputs of one of its matches, and of a moment after the end.
    pub fn script<C: Playable>(self, level: &C, seed: u64) -> Script {
        let mut script = Script::new(Self::options(level, seed));
        let mut game = level.start(script.options);
        let mut crew = Crew::new(&game, self.player, seed);
        while game.outcome() == Outcome::Running && game.tick() < Self::MOST_TICKS {
            let inputs = crew.press(&game);
            script.push(inputs);
            game.step(inputs, None);
        }
        (0..crate::TICKS_PER_SECOND).for_each(|_| script.push(&[]));
        script
    }
}

impl Survey {
    fn new<G: Recordable>(game: &G) -> Self {
        let lanes = game
            .lanes()
            .into_iter()
            .map(|lane| LaneTotals { name: lane.name, ..LaneTotals::default() });
        let blank = [(); 2].map(|()| Heat::new(game.field(), G::HEAT_PITCH));
        Self { matches: Vec::new(), lanes: lanes.collect(), deaths: blank.clone(), movement: blank }
    }

    fn play<G: Watched>(
        &mut self,
        mut game: G,
        player: Option<Skill>,
        seed: u64,

        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let (mut crew, players) = (Crew::new(&game, player, seed), game.players());
        let side = |lane: usize| usize::from(lane >= players);
        let mut result = MatchResult {
            seed,
            outcome: Outcome::Draw,
            ticks: 0,
            killer: None,
            bot_deaths: 0,
            own_goals: 0,
            shots: [0; 2],
            hits: [0; 2],
        };
        while game.outcome() == Outcome::Running && game.tick() < Batch::MOST_TICKS {
            game.step(crew.press(&game), None);
            game.deeds(|deed| match deed {
                Deed::Shot { lane } => {
                    self.lanes[lane].shots += 1;
                    result.shots[side(lane)] += 1;
                }
                Deed::Hit { lane } => {
                    self.lanes[lane].hits += 1;
                    result.hits[side(lane)] += 1;
                }
                Deed::Kill { lane, victim, at, is_own_goal } => {
                    self.lanes[victim].deaths += 1;
                    self.lanes[lane].own_goals += u64::from(is_own_goal);
                    self.lanes[lane].player_kills += u64::from(victim < players);
                    self.deaths[side(victim)].add(at);
                    result.bot_deaths += u32::from(victim >= players);
                    result.own_goals += u32::from(victim >= players && is_own_goal);
                    result.killer = result.killer.or((victim == 0 && players > 0).then_some(lane));
                }
            });
            if game.tick().is_multiple_of(SAMPLING) {
                progress.go_on()?;
                for lane in 0..self.lanes.len() {
                    game.place(lane).into_iter().for_each(|at| self.movement[side(lane)].add(at));
                }
            }
        }
        game.victors().into_iter().for_each(|lane| self.lanes[lane].wins += 1);
        let outcome =
            Some(game.outcome()).filter(|it| *it != Outcome::Running).unwrap_or(Outcome::Draw);
        self.matches.push(MatchResult { outcome, ticks: game.tick(), ..result });
        Ok(())
    }

    fn merged(mut self, later: Self) -> Self {
        self.matches.extend(later.matches);
        for (lane, more) in self.lanes.iter_mut().zip(later.lanes) {
            lane.shots += more.shots;
            lane.hits += more.hits;
            lane.player_kills += more.player_kills;
            lane.own_goals += more.own_goals;
            lane.deaths += more.deaths;
            lane.wins += more.wins;
        }
        let heats = self.deaths.iter_mut().chain(&mut self.movement);
        heats
            .zip(later.deaths.iter().chain(&later.movement))
            .for_each(|(heat, more)| heat.merge(more));
        self
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        self.matches.iter().filter(|it| it.outcome == outcome).count() as u64
    }

    /// For anything but the win rate, the mean of a match.
    pub fn estimate(&self, measure: Measure) -> Estimate {
        match measure {
            Measure::WinRate => {
                Estimate::of_share(self.count(Outcome::Won), self.matches.len() as u64)
            }
            _ => Estimate::of_mean(self.matches.iter().map(|it| measure.of(it))),
        }
    }

    /// In seconds: the lengths that a tenth, half and nine tenths of the matches do not exceed.
    pub fn lengths(&self) -> [f32; 3] {
        let mut ticks: Vec<_> = self.matches.iter().map(|it| it.ticks).collect();
        ticks.sort_unstable();
        [1, 5, 9].map(|tenths| {
            ticks
                .get((ticks.len() * tenths).div_ceil(10).saturating_sub(1))
                .map_or(0.0, |it| seconds(*it))
        })
    }

    /// The lanes that took any part.
    pub fn active_lanes(&self) -> impl Iterator<Item = &LaneTotals> {
        self.lanes.iter().filter(|it| it.shots + it.deaths + it.player_kills + it.own_goals > 0)
    }
}

impl LaneTotals {
    /// The share of its shots that hit an enemy, if it fired any.
    pub fn accuracy(&self) -> Option<f64> {
        (self.shots > 0).then(|| self.hits as f64 / self.shots as f64)
    }
}
