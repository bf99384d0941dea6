//! The lab on levels that other people made.

use std::path::{Path, PathBuf};

use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::pack::Pack;
use bankshot_runtime::lab::{Batch, Measure, Skill, Survey, proof};
use rayon::prelude::{IntoParallelRefIterator as _, ParallelIterator as _};

fn crusades() -> Vec<(PathBuf, Vec<ArenaLevel>)> {
    let listed = |folder: &Path| {
        std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
            .collect::<Vec<_>>()
    };
    let folder = Path::new(&std::env::var_os("BANKSHOT_SAMPLES").unwrap()).join("samples/crusades");
    let files = listed(&folder)
        .into_iter()
        .flat_map(|it| listed(&it))
        .filter(|it| it.extension().is_some_and(|it| it == "tanks"));
    files
        .map(|path| {
            let levels = crate::levels_of(&Pack::open(&path).unwrap());
            (path, levels.into_iter().map(|(_, level)| level).collect())
        })
        .collect()
}

/// Spearman's, between the order of `values` and their size. Ties share their ranks.
pub fn rank_correlation(values: &[f64]) -> f64 {
    let middle = (values.len() - 1) as f64 / 2.0;
    let rank = |value: &f64| {
        (values.iter().filter(|it| *it < value).count()
            + values.iter().filter(|it| *it <= value).count()
            - 1) as f64
            / 2.0
    };
    let pairs: Vec<_> = values
        .iter()
        .enumerate()
        .map(|(place, value)| (place as f64 - middle, rank(value) - middle))
        .collect();
    let sum = |term: fn(&(f64, f64)) -> f64| pairs.iter().map(term).sum::<f64>();
    sum(|(x, y)| x * y) / (sum(|(x, _)| x * x) * sum(|(_, y)| y * y)).sqrt()
}

#[test]
#[ignore = "needs BANKSHOT_SAMPLES"]
fn the_search_beats_nine_in_ten() {
    let levels: Vec<_> = crusades().into_iter().flat_map(|(_, levels)| levels).collect();
    let is_beaten = |level: &&ArenaLevel| {
        // It asks once in 20 ticks, so this is about what five seconds allow.
        let asked = std::cell::Cell::new(0);
        proof::search(*level, || asked.replace(asked.get() + 1) < 20_000)
            .is_some_and(|script| proof::of(*level, &script).is_some())
    };
    let beaten = levels.par_iter().filter(is_beaten).count();
    assert!(levels.len() >= 85 && beaten * 10 >= levels.len() * 9, "{beaten} of {}", levels.len());
}

#[test]
#[ignore = "needs BANKSHOT_SAMPLES"]
fn skill_tells_the_classic_crusade_gets_harder_and_bots_seldom_kill_their_own() {
    let sum = |surveys: &[Survey], measure: Measure| {
        surveys.iter().flat_map(|it| &it.matches).map(|it| measure.of(it)).sum::<f64>()
    };
    let crusades = crusades();
    let wins = Skill::ALL.map(|skill| {
        let mut all = Vec::new();
        for (path, levels) in &crusades {
            let is_classic = path.ends_with("classic_crusade.tanks");
            let batch =
                Batch { player: Some(skill), seed: 0, runs: if is_classic { 40 } else { 6 } };
            let surveys: Vec<_> =
                levels.iter().map(|level| crate::lab::run(batch, level)).collect();
            if is_classic {
                let correlation = rank_correlation(
                    &surveys
                        .iter()
                        .map(|it| 1.0 - it.estimate(Measure::WinRate).value)
                        .collect::<Vec<_>>(),
                );
                let own_goals =
                    sum(&surveys, Measure::OwnGoals) / sum(&surveys, Measure::BotDeaths);
                println!(
                    "{skill:?}, classic: correlation {correlation:.2}, own goals {own_goals:.3}"
                );
                assert!(correlation >= 0.5 && own_goals < 0.05);
            }
            all.extend(surveys);
        }
        assert!(sum(&all, Measure::OwnGoals) < 0.05 * sum(&all, Measure::BotDeaths));
        all.iter().map(|it| it.estimate(Measure::WinRate).value).sum::<f64>() / all.len() as f64
    });
    assert!(wins[0] + 0.05 < wins[1] && wins[1] + 0.05 < wins[2], "{wins:?}");
}
