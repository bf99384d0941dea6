//! Batches, studies, auto-tuning and winning runs.

use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::{Level, Proof};
use bankshot_runtime::lab::proof::{self, Standing};
use bankshot_runtime::lab::study::{self, Axis, Tournament};
use bankshot_runtime::lab::{
    Batch, Cancelled, Crew, Estimate, Knob, Measure, Progress, Skill, Survey, autotune,
};
use bankshot_runtime::{Game as _, Outcome, Playable};

use crate::{floor, level, start};

fn duel() -> ArenaLevel {
    level(
        "................ ................ .......#........ .......#........ .......#........ ................ ................",
        "[[player]]; at=[1.5, 3.5]; [[bot]]; preset='teal'; at=[14.5, 1.5]; heading=180; [[bot]]; preset='grey'; at=[14.5, 5.5]",
    )
}

fn average(seed: u64, runs: u32) -> Batch {
    Batch { player: Some(Skill::Average), seed, runs }
}

pub fn run(batch: Batch, level: &impl Playable) -> Survey {
    batch.run(level, &Progress::default()).unwrap()
}

fn rounded(estimate: Estimate) -> [f64; 2] {
    estimate.interval.map(|it| (it * 1e4).round() / 1e4)
}

/// The figures were worked out from the formulae, apart from this code.
#[test]
fn intervals_agree_with_independent_figures() {
    assert_eq!(
        [(81, 263), (0, 20), (1, 29)]
            .map(|(count, total)| rounded(Estimate::of_share(count, total))),
        [[0.2553, 0.3662], [0.0, 0.1611], [0.0061, 0.1718]]
    );
    let mean = Estimate::of_mean([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter());
    assert!(
        (mean.interval[1] - 5.0 - 2.3646 * 0.7559).abs() < 1e-3
            && !Estimate::of_mean([1.0].into_iter()).is_clear()
    );
    assert_eq!(rounded(Estimate::of_paired_shares(8, 16, 86)), [-0.0188, 0.2006]);
}

#[test]
fn a_batch_is_the_same_on_any_threads_and_in_any_parts() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| run(average(7, 40), &duel()))
    };
    let whole = on(1);
    assert_eq!(whole, on(5));
    assert_eq!(
        whole.matches,
        [run(average(7, 15), &duel()).matches, run(average(22, 25), &duel()).matches].concat()
    );
    let lost = whole.count(Outcome::Lost);
    assert!(lost > 0 && lost < 40);
    assert_eq!(
        [
            whole.lanes.iter().map(|it| it.player_kills).sum::<u64>(),
            whole.deaths[0].counts.iter().sum()
        ],
        [whole.lanes[0].deaths; 2]
    );
}

#[test]
fn any_match_of_a_batch_can_be_played_again_from_its_inputs() {
    let (level, batch) = (duel(), average(0, 12));
    for result in run(batch, &level).matches {
        let script = batch.script(&level, result.seed);
        let end = script.play(level.start(script.options), script.ticks(), |game| {
            if game.outcome() == Outcome::Running {
                Ok(())
            } else {
                Err((game.outcome(), game.tick()))
            }
        });
        assert_eq!(end, Err((result.outcome, result.ticks)));
    }
}

#[test]
fn a_cancelled_batch_gives_no_result() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(average(0, Batch::MOST_RUNS).run(&duel(), &progress), Err(Cancelled));
}

#[test]
fn a_stand_in_knows_nothing_of_a_tank_that_it_cannot_see() {
    let presses = |settings: &str, y: f32| {
        let pieces = format!(
            "[[player]]; at=[1.5, 4.5]; {}; at=[28.5, {y}]; arrives_after=0; {settings}",
            crate::DUMMY
        );
        let mut arena = start(&level(&floor(30, 9), &pieces), 0);
        crate::play(&mut arena, crate::IDLE, 90);
        let mut crew = Crew::new(&arena, Some(Skill::Expert), 0);
        let tick = |_| {
            let inputs = crew.press(&arena).to_vec();
            arena.step(&inputs, None);
            inputs
        };
        (0..60).map(tick).collect::<Vec<_>>()
    };
    assert_eq!(presses("invisible=true", 1.5), presses("invisible=true", 7.5));
    assert_ne!(presses("", 1.5), presses("", 7.5));
}

#[test]
fn a_stand_in_mines_its_way_to_a_bot_behind_loose_blocks() {
    let walled = level(
        &"........%....... ".repeat(8),
        &format!("[[player]]; at=[1.5, 3.5]; {}; at=[14.5, 3.5]", crate::DUMMY),
    );
    assert!(run(average(0, 10), &walled).count(Outcome::Won) >= 8);
}

#[test]
fn studies_find_a_real_difference_and_none_between_equals() {
    let (level, progress) = (duel(), Progress::default());
    let knob = Knob::find(&level, "Bots.Live shells").unwrap();
    let mut unarmed = level.clone();
    knob.turn(&mut unarmed, |_| 0.0);
    let difference =
        |other| study::compare([&level, other], average(0, 60), &progress).unwrap()[0].difference;
    assert!(difference(&level).value == 0.0 && !difference(&level).is_clear());
    assert!(difference(&unarmed).interval[0] > 0.0);

    let points =
        study::sweep(&level, &[Axis { knob, values: vec![0.0, 3.0] }], average(0, 60), &progress)
            .unwrap();
    assert_eq!(points[0].results[0], run(average(0, 60), &unarmed).estimate(Measure::WinRate));
    assert!(points[1].results[Measure::BotShots as usize].interval[0] > 0.0);

    let axis = |name, values| Axis { knob: Knob::find(&level, name).unwrap(), values };
    let points = study::sweep(
        &level,
        &[axis("teal.live_shells", vec![0.0, 1.0]), axis("bots.live_shells", vec![0.0])],
        average(0, 20),
        &progress,
    )
    .unwrap();
    assert!(
        points[1].results[Measure::BotShots as usize].value
            > points[0].results[Measure::BotShots as usize].value,
        "the narrower setting has the last word"
    );

    let presets = ["crusades/dummy", "black"].map(String::from).into();
    let table = Tournament::play(&level, presets, average(0, 10), &progress).unwrap().unwrap();
    assert!(table.standings()[0].0 == 1 && table.score(1, 0) > 0.8, "{table:?}");
}

#[test]
fn auto_tune_lands_within_five_points_on_seeds_that_it_never_saw_or_says_that_it_cannot() {
    let level = duel();
    let tune = |knobs: &[Knob], target, runs| {
        autotune::tune(&level, knobs, target, average(0, runs), &Progress::default()).unwrap()
    };
    for target in [0.4, 0.9] {
        let tuning = tune(&Knob::usual(&level), target, 1_000);
        let fresh = run(average(1 << 40, 2_000), &tuning.level).estimate(Measure::WinRate).value;
        assert!(
            tuning.is_reached
                && (tuning.before.value - target).abs() > 0.1
                && (fresh - target).abs() < 0.05,
            "{target}: {:?} to {fresh}",
            tuning.before
        );
    }
    let futile = tune(&[Knob::find(&level, "bots.score").unwrap()], 0.1, 50);
    assert!(!futile.is_reached && futile.changes.is_empty());
}

#[test]
fn a_run_stands_only_while_it_wins_its_own_level_fairly() {
    let content = duel();
    let script = proof::search(&content, || true).unwrap();
    let proven = Level { proof: proof::of(&content, &script), ..Level::untitled(content) };
    let standing = |change: &dyn Fn(&mut Level<ArenaLevel>)| {
        let mut level = proven.clone();
        change(&mut level);
        proof::standing(&level, || true)
    };
    let stored = proven.proof.clone().unwrap();
    assert_eq!(
        standing(&|it| it.name = "Renamed".into()),
        Standing::Wins { ticks: script.ticks() }
    );
    assert_eq!(standing(&|it| it.proof = None), Standing::Missing);
    assert_eq!(
        standing(&|it| it.proof = Some(Proof { recording: "damaged".into(), ..stored.clone() })),
        Standing::NoLongerWins
    );
    let harden = |it: &mut Level<ArenaLevel>| {
        Knob::find(&it.content, "bots.health").unwrap().turn(&mut it.content, |_| 20.0)
    };
    assert_eq!(standing(&harden), Standing::LevelChanged);
    let forge = |it: &mut Level<ArenaLevel>| {
        harden(it);
        it.proof = Some(Proof {
            level: format!("{:016x}", bankshot_levels::Content::fingerprint(&it.content)),
            ..stored.clone()
        });
    };
    assert_eq!(standing(&forge), Standing::NoLongerWins);

    let mut helped = script;
    helped.options.lap = 1;
    assert_eq!(proof::of(&proven.content, &helped), None);
}
