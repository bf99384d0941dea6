//! Seeking, forking and checks.

use bankshot_levels::Expectation;
use bankshot_levels::arena::{ArenaLevel, TankSettings};
use bankshot_levels::settings::Settings as _;
use bankshot_runtime::games::arena::Ballistics;
use bankshot_runtime::games::arena::{Arena, Event};
use bankshot_runtime::geometry::Ray;
use bankshot_runtime::replay::Tweak;
use bankshot_runtime::replay::{MarkKind, Run, Script, check};
use bankshot_runtime::{Game as _, MatchOptions, Playable as _};
use glam::Vec2;
use proptest::prelude::proptest;

use crate::{fidget, floor, level, scene, seeded, shoot, start};

pub fn script(ticks: u32, immortal: bool) -> Script {
    let mut script = Script::new(MatchOptions { seed: 9, immortal, ..MatchOptions::default() });
    (0..ticks).for_each(|tick| script.push(&[fidget(tick)]));
    script
}

pub fn finish(run: &mut Run<Arena>) {
    while run.record(|| 0.0) {}
}

pub fn recorded(level: &ArenaLevel, script: Script) -> Run<Arena> {
    let mut run = Run::new(level.start(script.options), script, None);
    finish(&mut run);
    run
}

pub fn set(tank: usize, key: &str, value: f32) -> Tweak {
    Tweak::Set { tank, key: key.to_owned(), value }
}

/// The hash after each tick, by plain playing with no keyframes.
fn played_through(level: &ArenaLevel, script: &Script) -> Vec<u64> {
    let mut game = level.start(script.options);
    let hash_then_step = |tick| {
        script.arrive(&mut game);
        let hash = game.hash();
        game.step(&[fidget(tick)], None);
        hash
    };
    (0..=script.ticks()).map(hash_then_step).collect()
}

fn lone_gunner() -> ArenaLevel {
    let bot = "[[bot]]; preset='green'; at=[9.5, 2.5]; heading=180; wake_time=2; reload=60";
    level(&floor(12, 5), &format!("[[player]]; at=[1.5, 2.5]; {bot}"))
}

fn idle(ticks: u32) -> Script {
    let mut script = Script::new(MatchOptions::default());
    (0..ticks).for_each(|_| script.push(&[]));
    script
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn seeking_gives_the_state_of_playing_through_whatever_was_changed(
        changes in proptest::collection::vec((0..900_u32, 0..7_usize, 0..TankSettings::ALL.len() + 6, 0.0..1_f32), 0..12),
        seeks in proptest::collection::vec(0..=900_u32, 12),
        immortal: bool,
    ) {
        let level = scene("angles");
        let mut run = recorded(&level, script(900, immortal));
        for (tick, tank, setting, share) in changes {
            let change = match TankSettings::ALL.get(setting).map(|it| (it.key, it.range.ends())) {
                Some((key, [min, max])) => set(tank, key, min + (max - min) * share * share),
                None => Tweak::Move { tank, to: [share * 30.0 - 4.0, (share * 977.0) % 14.0] },
            };
            run.change(tick, [change]);
            finish(&mut run);
        }
        let (expected, mut watcher) = (played_through(&level, run.script()), run.watcher());
        for tick in seeks {
            run.seek(&mut watcher, tick);
            assert_eq!(watcher.hash(), expected[tick as usize], "tick {tick}");
            let mut living = watcher.world().tanks.iter().filter(|tank| tank.is_alive());
            assert!(living.all(|tank| watcher.terrain().has_room_for(&tank.hull())));
        }
        let afresh = recorded(&level, run.script().clone());
        assert_eq!(run.log().first_difference(afresh.log()), None);
        for (lane, kind) in (0..7).flat_map(|lane| [MarkKind::Shot, MarkKind::Aiming].map(|it| (lane, it))) {
            assert_eq!(run.log().marks(lane, kind), afresh.log().marks(lane, kind));
        }
    }
}

#[test]
fn a_long_run_still_seeks_exactly_after_its_keyframes_are_thinned() {
    let (level, script) = (scene("pits"), script(20_000, true));
    let (expected, run) = (played_through(&level, &script), recorded(&level, script));
    let mut watcher = run.watcher();
    for tick in [20_000, 0, 15_421, 59, 60, 7_777] {
        run.seek(&mut watcher, tick);
        assert_eq!(watcher.hash(), expected[tick as usize]);
    }
}

#[test]
fn the_log_marks_the_shot_that_killed_and_the_states_before_it() {
    let run = recorded(&lone_gunner(), idle(300));
    let (log, mut plain) = (run.log(), start(&lone_gunner(), 0));
    while !plain.world().events.iter().any(|it| matches!(it, Event::Fired { .. })) {
        plain.step(&[], None);
    }
    let death = log.marks(0, MarkKind::Death)[0];
    assert_eq!(log.origin_of(death.weapon), Some((1, plain.tick())));
    assert_eq!(log.marks(1, MarkKind::Hit)[0].tick, death.tick);
    let asleep = log.marks(1, MarkKind::Aiming)[0];
    assert_eq!((asleep.label, asleep.tick, asleep.until), ("asleep", 1, 120));
    let distance: Vec<_> = log.series(Some((1, 1)), [50, 51]).collect();
    assert_eq!(distance, [(50, 8.0), (51, 8.0)]);
}

#[test]
fn a_change_shows_from_the_first_tick_that_it_matters() {
    let old = recorded(&lone_gunner(), idle(300));
    let mut new = old.clone();
    new.change(30, [set(1, "shell_speed", 3.0)]);
    finish(&mut new);
    assert_eq!(
        new.log().first_difference(old.log()),
        Some(old.log().marks(1, MarkKind::Shot)[0].tick)
    );
}

#[test]
fn a_shorter_reload_ends_the_wait_that_is_under_way() {
    let mut script = idle(400);
    script.options.immortal = true;
    let mut run = recorded(&lone_gunner(), script);
    assert_eq!(run.log().marks(1, MarkKind::Shot).len(), 1);
    run.change(250, [set(1, "reload", 1.0), set(1, "reload_spread", 0.0)]);
    finish(&mut run);
    assert!((310..340).contains(&run.log().marks(1, MarkKind::Shot)[1].tick));
}

#[test]
fn taking_over_drops_later_inputs_and_moves_but_no_tuning() {
    let mut script = script(100, false);
    script.change(80, set(1, "speed", 1.0));
    script.change(90, Tweak::Move { tank: 1, to: [2.0, 2.0] });
    script.cut(40);
    assert_eq!(
        (script.ticks(), script.inputs(39), script.inputs(40)),
        (40, &[fidget(39)][..], &[][..])
    );
    assert_eq!(script.changes(), [(40, set(1, "speed", 1.0))]);
}

#[test]
fn each_expectation_holds_or_says_how_it_broke() {
    let (level, mut script) = (lone_gunner(), idle(300));
    // It must not matter: a check plays the level's own settings.
    script.change(0, set(1, "live_shells", 0.0));
    let run = |tank, expect, ticks| {
        check::run(&level, &check::of_stretch(&script, tank, expect, ticks).unwrap())
    };
    let broken =
        |result: Result<(), String>| result.unwrap_err().split(" at ").next().unwrap().to_owned();
    assert_eq!(run("Green 1", Expectation::Fires, [100, 200]), Ok(()));
    assert_eq!(broken(run("Green 1", Expectation::Fires, [0, 100])), "it did not fire");
    assert_eq!(broken(run("Green 1", Expectation::Fires, [200, 300])), "it did not fire");
    assert_eq!(run("green 1", Expectation::HoldsFire, [0, 100]), Ok(()));
    assert_eq!(broken(run("Green 1", Expectation::HoldsFire, [0, 200])), "it fired");
    assert_eq!(run("Green 1", Expectation::Hits, [0, 300]), Ok(()));
    assert_eq!(run("Green 1", Expectation::Survives, [0, 300]), Ok(()));
    assert_eq!(broken(run("Player 1", Expectation::Survives, [280, 300])), "it was destroyed");
    assert_eq!(run("Player 1", Expectation::Dies, [100, 300]), Ok(()));
    assert_eq!(broken(run("Green 1", Expectation::Dies, [0, 300])), "it survived");
    assert_eq!(broken(run("Grey 1", Expectation::Dies, [0, 300])), "the level has no such tank");
}

#[test]
fn a_probe_is_the_path_that_a_shell_then_flies() {
    let level = level(
        &floor(12, 6),
        "[[player]]; at=[1.5, 2.5]; ricochets=3; [[wall]]; at=[8, 3]; size=[3, 0.4]; angle=70",
    );
    let (mut arena, ray) =
        (start(&level, 0), Ray { origin: Vec2::new(1.5, 2.5), direction: Vec2::new(0.8, 0.6) });
    let probed: Vec<_> = arena
        .probe(ray, Ballistics::bouncing(3))
        .unwrap()
        .bends
        .iter()
        .map(|bend| bend.at)
        .collect();
    let flown = shoot(&mut arena, ray.direction, 600).into_iter().filter_map(|event| match event {
        Event::Ricochet { at, .. } | Event::Spent { at, .. } => Some(at),
        _ => None,
    });
    let flown: Vec<_> = flown.collect();
    assert!(
        probed.len() == 4
            && flown.len() == 4
            && probed.iter().zip(flown).all(|(a, b)| a.distance(b) < 1e-3)
    );
    for origin in [Vec2::new(8.0, 3.0), Vec2::new(-50.0, 3.0), Vec2::new(0.01, 3.0)] {
        assert!(arena.probe(Ray { origin, ..ray }, Ballistics::bouncing(3)).is_none());
    }
}
