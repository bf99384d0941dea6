//! Winning runs: finding one, storing it in its level, and checking that it still wins.

use bankshot_levels::{Level, Proof, limits};

use super::{Crew, Skill};
use crate::random::Random;
use crate::replay::{Script, packing};
use crate::{Game, Input, MatchOptions, Outcome, Playable, Ticks};

/// From one state that the search can go back to, to the next.
const CHECKPOINTS: Ticks = 20;
/// It goes no further back than this many of them.
const MOST_KEPT: usize = 150;
/// After this many losses that got no further, it starts again on another seed.
const PATIENCE: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is a versus or an endless level.
    NotNeeded,
    Missing,
    /// The level has changed since the run was made.
    LevelChanged,
    /// It is damaged, or no longer wins under the present rules.
    NoLongerWins,
    Wins {
        ticks: Ticks,
    },
}

impl Standing {
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Wins { .. })
    }

    pub fn is_in_order(self) -> bool {
        self.is_proven() || self == Self::NotNeeded
    }

    pub fn describe(self) -> String {
        match self {
            Self::NotNeeded => "it is not a level that one player can win".to_owned(),
            Self::Missing => "it has no winning run".to_owned(),
            Self::LevelChanged => "its winning run is stale: the level has changed".to_owned(),
            Self::NoLongerWins => "its winning run is stale: it no longer wins".to_owned(),
            Self::Wins { ticks } => format!("its run wins in {:.1} s", crate::seconds(ticks)),
        }
    }
}

/// Whether a script is one person's inputs and nothing more.
pub fn is_fair(script: &Script) -> bool {
    script.changes().is_empty()
        && script.options == MatchOptions { seed: script.options.seed, ..MatchOptions::default() }
}

/// The tick on which a script wins fairly, if it does while `go_on` holds.
fn winning_tick<C: Playable>(
    level: &C,
    script: &Script,
    go_on: impl Fn() -> bool,
) -> Option<Ticks> {
    let decided = |game: &C::Game| match game.outcome() {
        Outcome::Running if go_on() => Ok(()),
        outcome => Err((outcome == Outcome::Won).then_some(game.tick())),
    };
    let has_a_player = || crate::lab::Watched::players(&level.start(script.options)) > 0;
    (is_fair(script) && has_a_player()).then(|| {
        script
            .play(level.start(script.options), script.ticks().min(limits::PROOF_TICKS), decided)
            .err()?
    })?
}

/// `None` unless the script wins fairly.
pub fn of<C: Playable>(level: &C, script: &Script) -> Option<Proof> {
    let mut script = script.clone();
    script.cut(winning_tick(level, &script, || true)?);
    Some(Proof {
        level: format!("{:016x}", level.fingerprint()),
        recording: packing::to_text(&script).ok()?.into(),
    })
}

/// The stored run of a level, whether or not it still wins.
pub fn script<C: Playable>(level: &Level<C>) -> Option<Script> {
    packing::from_text(&level.proof.as_ref()?.recording)
}

/// Plays the stored run through, unless `go_on` fails first.
pub fn standing<C: Playable>(level: &Level<C>, go_on: impl Fn() -> bool) -> Standing {
    match &level.proof {
        _ if !level.content.can_be_won() => Standing::NotNeeded,
        None => Standing::Missing,
        Some(proof) if u64::from_str_radix(&proof.level, 16) != Ok(level.content.fingerprint()) => {
            Standing::LevelChanged
        }
        Some(_) => script(level)
            .and_then(|it| winning_tick(&level.content, &it, go_on))
            .map_or(Standing::NoLongerWins, |ticks| Standing::Wins { ticks }),
    }
}

/// An expert plays, and after each loss goes back a little and tries something else, while `go_on` holds.
pub fn search<C: Playable>(level: &C, go_on: impl Fn() -> bool) -> Option<Script> {
    (0..).take_while(|_| go_on()).find_map(|seed| attempt(level, seed, &go_on))
}

fn attempt<C: Playable>(level: &C, seed: u64, go_on: &impl Fn() -> bool) -> Option<Script> {
    let (mut script, mut random) = (
        Script::new(MatchOptions { seed, ..MatchOptions::default() }),
        Random::new(seed, u64::MAX - 2),
    );
    let (mut game, mut kept) = (level.start(script.options), std::collections::VecDeque::new());
    // Each attempt may take a little longer than the last.
    let longest = (2_700 * (2 + seed.min(100) as Ticks)).min(2 * super::Batch::MOST_TICKS);
    let (mut furthest, mut losses) = (0, 0);
    for round in 0.. {
        let mut crew = Crew::new(&game, Some(Skill::Expert), seed ^ (round << 32));
        let [drive, turn] =
            [(); 2].map(|()| random.pick([-1.0, 0.0, 1.0].into_iter()).unwrap_or_default());
        let swerves_until =
            game.tick() + random.between(0.0, 30.0) as Ticks * Ticks::from(round > 0);
        while game.outcome() == Outcome::Running {
            if game.tick().is_multiple_of(CHECKPOINTS) {
                (go_on() && game.tick() < longest).then_some(())?;
                kept.drain(..kept.len().saturating_sub(MOST_KEPT));
                kept.push_back(game.state().clone());
            }
            let wanted = *crew.press(&game).first()?;
            let inputs = [if game.tick() < swerves_until {
                Input { drive, turn, ..wanted }
            } else {
                wanted
            }];
            script.push(&inputs);
            game.step(&inputs, None);
        }
        if game.outcome() == Outcome::Won {
            break;
        }
        (furthest, losses) = if game.tick() > furthest + 2 * CHECKPOINTS {
            (game.tick(), 0)
        } else {
            (furthest, losses + 1)
        };
        (losses < PATIENCE).then_some(())?;
        let back = 1 + random.between(0.0, 2.0 + losses as f32 / 4.0) as usize;
        kept.truncate(kept.len().saturating_sub(back).max(1));
        game.restore(kept.pop_back()?);
        script.cut(game.tick());
    }
    Some(script)
}
