//! Whole matches.

use bankshot_levels::AnyLevel;
use bankshot_runtime::lab::{Batch, Progress, Skill, Tunable as _};
use bankshot_runtime::{Game as _, MatchOptions, Outcome, Playable as _};

/// A batch on all cores, by the clock on the wall.
#[expect(clippy::disallowed_types, reason = "the target is for two cores together")]
pub fn run() {
    let Ok((AnyLevel::Arena(level), _)) =
        bankshot_levels::text::read(include_str!("../../tests/scenes/five.toml"))
    else {
        return;
    };
    for skill in Skill::ALL {
        let start = std::time::Instant::now();
        let Ok(survey) = Batch { player: Some(skill), seed: 0, runs: 1_000 }
            .run(&level.content, &Progress::default())
        else {
            return;
        };
        println!(
            "1,000 matches, {} player: {:.2} s, with half of them longer than {:.0} s",
            skill.name(),
            start.elapsed().as_secs_f64(),
            survey.lengths()[1]
        );
    }
}

/// Whole matches of four equal bots, on each bundled map.
pub fn artillery() {
    for listed in
        bankshot_levels::pack::Pack::bundled("artillery").map(|it| it.levels).unwrap_or_default()
    {
        let AnyLevel::Artillery(level) = &listed.opened.level else { continue };
        let (Some(level), mut seed) = (level.content.levelled(), 0) else { continue };
        let seconds = crate::median_seconds(|| {
            let mut game = level.start(MatchOptions { seed, ..MatchOptions::default() });
            while game.outcome() == Outcome::Running {
                game.step(&[], None);
            }
            seed += 1;
        });
        println!("Artillery, four bots on {}: {:.1} ms a match", listed.name(), seconds * 1e3);
    }
}
