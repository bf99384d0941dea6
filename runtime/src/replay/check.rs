//! Runs a level's checks: each plays its recorded inputs on the level as it is now.

use bankshot_levels::{Check, Expectation, Level, LevelError, limits};

use super::{MarkKind, Recordable, Script, packing};
use crate::lab::{Problem, Severity};
use crate::{Game, MatchOptions, Playable, Ticks, seconds};

/// A check on a stretch of a run. Changed settings are left out of it: the level must supply those,
/// or no change to the level could break the check.
pub fn of_stretch(
    script: &Script,
    tank: &str,
    expect: Expectation,
    ticks: [Ticks; 2],
) -> Result<Check, LevelError> {
    let mut script = script.clone();
    script.retain_changes(|_, change| !change.is_setting());
    script.cut(ticks[1].min(limits::CHECK_TICKS));
    let packed = packing::to_text(&script)
        .map_err(|error| LevelError::new(error.to_string(), "Choose an earlier stretch."))?;
    Ok(Check { tank: tank.to_owned(), expect, ticks, recording: packed.into() })
}

/// With no recording, seed 0 and an idle player. `None` if the recording is damaged.
pub fn script(check: &Check) -> Option<Script> {
    if check.recording.is_empty() {
        return Some(Script::new(MatchOptions::default()));
    }
    packing::from_text(&check.recording)
}

/// "Green 1 fires from 2.0 s to 4.0 s".
pub fn title(check: &Check) -> String {
    let [from, to] = check.ticks.map(seconds);
    format!("{} {} from {from:.1} s to {to:.1} s", check.tank, check.expect.verb())
}

/// The lane of the tank that a check is about.
pub fn lane(game: &impl Recordable, check: &Check) -> Option<usize> {
    game.lanes().iter().position(|lane| lane.name.eq_ignore_ascii_case(&check.tank))
}

/// A problem for each of a level's checks that no longer holds.
pub fn broken<C: Playable>(level: &Level<C>) -> impl Iterator<Item = Problem> {
    level.checks.iter().filter_map(|check| {
        let message = format!("{}: {}.", title(check), run(&level.content, check).err()?);
        Some(Problem::new(Severity::Error, "broken-check", message))
    })
}

/// If the check is broken, says how.
pub fn run<C: Playable>(level: &C, check: &Check) -> Result<(), String> {
    let script = script(check).ok_or("its recording is damaged")?;
    let game = level.start(script.options);
    let lane = lane(&game, check).ok_or("the level has no such tank")?;
    let ([from, to], no_trace) = (check.ticks, Default::default());
    // The first thing that settles the matter stops the match.
    let settled = script.play(game, to, |game| {
        let mut verdict = None;
        game.marks(&no_trace, |on, kind, _, _| {
            let (now, within) = (game.tick(), game.tick() >= from);
            let broken = |what| Some(Err(format!("it {what} at {:.1} s", seconds(now))));
            let settles = match (check.expect, kind) {
                _ if on != lane => None,
                (Expectation::Fires, MarkKind::Shot)
                | (Expectation::Hits, MarkKind::Hit)
                | (Expectation::Dies, MarkKind::Death)
                    if within =>
                {
                    Some(Ok(()))
                }
                (Expectation::HoldsFire, MarkKind::Shot) if within => broken("fired"),
                // Its last shell may yet hit.
                (Expectation::Hits, MarkKind::Death) => None,
                (_, MarkKind::Death) => broken("was destroyed"),
                _ => None,
            };
            verdict = verdict.take().or(settles);
        });
        verdict.map_or(Ok(()), Err)
    });
    settled.err().unwrap_or_else(|| match check.expect {
        Expectation::HoldsFire | Expectation::Survives => Ok(()),
        Expectation::Fires => Err("it did not fire".to_owned()),
        Expectation::Hits => Err("it hit no enemy".to_owned()),
        Expectation::Dies => Err("it survived".to_owned()),
    })
}
