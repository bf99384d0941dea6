//! A batch on all cores, by the clock on the wall.

use bankshot_levels::AnyLevel;
use bankshot_runtime::lab::{Batch, Progress, Skill};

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
