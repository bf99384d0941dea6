//! Each figure of Invaders, on the first level of its pack.

use bankshot_levels::AnyLevel;
use bankshot_levels::invaders::InvadersLevel;
use bankshot_levels::pack::Pack;
use bankshot_runtime::games::invaders::{Body, Event, Invaders, Trace};
use bankshot_runtime::replay::Tweak;
use bankshot_runtime::replay::{Recordable as _, Run, Script};
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};
use glam::Vec2;

use crate::IDLE;

const FIRE: Input = Input { fire: true, ..IDLE };

fn content(level: &AnyLevel) -> InvadersLevel {
    let AnyLevel::Invaders(level) = level else { panic!() };
    level.content.clone()
}

fn bundled() -> Vec<InvadersLevel> {
    Pack::bundled("invaders").unwrap().levels.iter().map(|it| content(&it.opened.level)).collect()
}

fn level(pieces: &str) -> InvadersLevel {
    content(
        &bankshot_levels::text::read(&format!(
            "format=1\ngame='invaders'\n{}",
            pieces.replace(';', "\n")
        ))
        .unwrap()
        .0,
    )
}

fn start(level: &InvadersLevel) -> Invaders {
    level.start(MatchOptions::default())
}

fn play(game: &mut Invaders, input: Input, ticks: u32) -> Vec<(u32, Event)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.step(&[input], None);
        events.extend(game.state().events.iter().map(|event| (game.tick(), *event)));
    }
    events
}

fn size(game: &Invaders, body: Body) -> Vec2 {
    game.area(body).map(|it| it.max - it.min).unwrap()
}

#[test]
fn the_field_starts_with_forty_invaders_three_arches_and_a_tank() {
    let mut game = start(&bundled()[0]);
    for (index, member) in game.members().iter().enumerate() {
        assert_eq!(
            game.invader_area(index).min,
            Vec2::new(164.0 + 30.0 * (index % 10) as f32, 30.0 + 30.0 * (index / 10) as f32)
        );
        let expected = [(3, 1, 250), (1, 3, 250), (1, 1, 100), (1, 1, 100)][index / 10];
        assert_eq!(
            (member.settings.armour, member.settings.damage, member.settings.score),
            expected
        );
    }
    assert_eq!(
        (game.members().len(), &game.state().blocks, game.state().tanks[0].hearts),
        (40, &vec![3; 21], 3)
    );
    assert_eq!(
        [0, 7, 14].map(|it| game.area(Body::Block(it)).unwrap().min),
        [200.0, 308.0, 416.0].map(|x| Vec2::new(x, 416.0))
    );
    assert_eq!(
        [Body::Tank(0), Body::Invader(0), Body::Block(0)].map(|it| size(&game, it).to_array()),
        [[22.0, 14.0], [16.0; 2], [8.0; 2]]
    );
    play(&mut game, Input { turn: -1.0, ..IDLE }, 10);
    assert_eq!(game.state().tanks[0].x, 299.0);
    play(&mut game, Input { turn: 1.0, ..IDLE }, 200);
    assert_eq!(game.state().tanks[0].x, 438.0);
}

#[test]
fn the_swarm_takes_thirty_steps_descends_eight_in_its_other_pose_and_lands_on_tick_2581() {
    let mut game = bundled()[0].start(MatchOptions { immortal: true, ..MatchOptions::default() });
    let (mut expected, mut way, mut shots) = (Vec2::new(164.0, 30.0), 1.0, Vec::new());
    while game.outcome() == Outcome::Running {
        shots.extend(
            play(&mut game, IDLE, 1)
                .into_iter()
                .filter(|(_, it)| matches!(it, Event::Fired { .. }))
                .map(|(tick, _)| tick),
        );
        let step = (game.tick() - 1) / 2 % 38;
        if game.tick() % 2 == 1 {
            expected += if step < 30 { Vec2::X * way } else { Vec2::Y };
            way *= if step == 37 { -1.0 } else { 1.0 };
        }
        assert_eq!(
            (game.invader_area(0).min, game.march().is_descending(game.tick())),
            (expected, step >= 30)
        );
    }
    assert_eq!(
        (game.tick(), game.outcome(), game.invader_area(39).max.y),
        (2_581, Outcome::Lost, 407.0)
    );
    assert!(shots.into_iter().eq((1..2_581).step_by(300)));
}

#[test]
fn fire_quickens_by_level_and_on_later_laps() {
    let levels = bundled();
    assert_eq!(
        levels[..6].iter().map(|it| start(it).fire_interval()).collect::<Vec<_>>(),
        [300, 240, 180, 120, 60, 60]
    );
    assert_eq!(
        levels[0].start(MatchOptions { lap: 1, ..MatchOptions::default() }).fire_interval(),
        60
    );
}

#[test]
fn a_block_takes_three_shots_from_below_and_armour_three_more() {
    let mut game = start(&level(
        "rules={march_steps=0, step_ticks=60}; invader=[{kind='armoured', at=[312, 300], fire_weight=0}]; block=[{at=[316, 416]}]",
    ));
    play(&mut game, FIRE, 1);
    let shot = game.state().shots[0];
    assert_eq!(
        (size(&game, Body::Shot(shot.id)), shot.velocity),
        (Vec2::new(1.0, 3.0), Vec2::NEG_Y)
    );
    for left in [[2, 3], [1, 3], [0, 3], [0, 2], [0, 1], [0, 0]] {
        play(&mut game, IDLE, 150);
        assert_eq!([game.state().blocks[0], game.state().invaders[0].armour], left);
        play(&mut game, FIRE, 1);
    }
    assert_eq!((game.outcome(), game.tally()["Armoured"].points), (Outcome::Won, 250));
    play(&mut game, IDLE, 500);
    assert!(game.state().shots.is_empty(), "a miss is removed");
}

#[test]
fn invaders_shots_pass_through_invaders_wear_blocks_and_take_hearts() {
    let scene = |kind| {
        level(&format!(
            "rules={{march_steps=0, step_ticks=60}}; invader=[{{kind='{kind}', at=[312, 300]}}, {{at=[312, 330], fire_weight=0}}]; block=[{{at=[316, 416]}}]"
        ))
    };
    for (kind, shots_to_lose, size_of_shot) in
        [("regular", 6, Vec2::new(1.0, 3.0)), ("power", 2, Vec2::new(2.0, 5.0))]
    {
        let mut game = start(&scene(kind));
        play(&mut game, IDLE, 1);
        assert_eq!(size(&game, Body::Shot(1)), size_of_shot);
        play(&mut game, IDLE, 300 * (shots_to_lose - 1));
        assert_eq!(game.outcome(), Outcome::Running);
        play(&mut game, IDLE, 200);
        assert_eq!(
            (game.outcome(), game.state().tanks[0].hearts, game.living().count()),
            (Outcome::Lost, 0, 2)
        );
    }
}

#[test]
fn the_last_invader_fires_from_outside_the_lane_and_the_second_players_first_press_counts() {
    let mut game = level("invader=[{at=[160, 30]}]")
        .start(MatchOptions { guests: 1, ..MatchOptions::default() });
    game.step(&[IDLE, FIRE], None);
    assert_eq!(game.state().shots.iter().map(|shot| shot.owner).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn only_a_leading_shot_hits_a_moving_tank_and_a_diver_rams_one_that_stands() {
    let hearts = |invader: &str, turn| {
        let mut game = start(&level(&format!(
            "rules={{fire_interval=60}}; invader=[{{at=[250, 300], shot_speed=2, {invader}}}]"
        )));
        play(&mut game, Input { turn, ..IDLE }, 200);
        game.state().tanks[0].hearts
    };
    assert_eq!(
        [
            hearts("shot='straight'", 0.0),
            hearts("shot='aimed'", 0.0),
            hearts("shot='aimed'", 1.0),
            hearts("shot='leading'", 1.0)
        ],
        [3, 2, 3, 2]
    );
    assert_eq!([hearts("dive_after=0.1", 0.0), hearts("dive_after=0.1", 1.0)], [2, 3]);
}

#[test]
fn a_swarm_that_leaves_the_field_or_lands_at_once_is_a_problem() {
    let problems =
        level("invader=[{at=[600, 30]}, {at=[20, 30]}, {at=[300, 420]}, {at=[300, 30]}]")
            .problems();
    assert_eq!(
        problems.iter().map(|it| it.kind).collect::<Vec<_>>(),
        ["leaves-field", "out-of-reach", "lands-at-once"]
    );
}

/// Drives under the lowest invader, allowing for the march, and taps fire six times a second.
fn pilot(game: &Invaders) -> Input {
    let me = game.state().tanks[0].x + 11.0;
    let cost = |index: usize| {
        (game.invader_area(index).min.x + 8.0 - me).abs() - 3.0 * game.invader_area(index).min.y
    };
    let target = game.living().min_by(|a, b| cost(*a).total_cmp(&cost(*b))).map_or(me, |index| {
        let (march, home) = (game.march(), game.state().invaders[index].home);
        let flight =
            (450.0 - game.invader_area(index).max.y).max(0.0) * 0.9 / march.rules.tank_shot_speed;
        home.x + 8.0 + march.offset(march.steps_by(game.tick() + flight as u32)).x
    });
    Input { turn: (target - me).clamp(-1.0, 1.0), fire: game.tick().is_multiple_of(10), ..IDLE }
}

#[test]
fn seeking_tracing_and_the_track_agree_with_playing_through() {
    let (level, mut script) = (bundled().remove(3), Script::new(MatchOptions::default()));
    script.change(100, Tweak::Set { tank: 20, key: "dive_after".into(), value: 2.0 });
    script.change(200, Tweak::Move { tank: 0, to: [200.0, 0.0] });
    let (mut game, mut track, mut seen) = (start(&level), Default::default(), Vec::new());
    for _ in 0..1_500 {
        game.film(&mut track);
        let places: Vec<_> =
            game.bodies().map(|body| game.area(body).map(|it| it.min.floor())).collect();
        script.arrive(&mut game);
        seen.push((game.hash(), places));
        script.push(&[pilot(&game)]);
        game.step(&[pilot(&game)], Some(&mut Trace::default()));
    }
    let mut run = Run::new(start(&level), script, None);
    while run.record(|| 0.0) {}
    let (mut watcher, mut filmed) = (run.watcher(), start(&level));
    for tick in (3..1_500).step_by(51) {
        run.seek(&mut watcher, 1_500 - tick);
        assert_eq!(watcher.hash(), seen[1_500 - tick as usize].0);
        (filmed.tick()..tick).for_each(|_| filmed.mimic(&track));
        assert!(
            filmed
                .bodies()
                .map(|body| filmed.area(body).map(|it| it.min))
                .eq(seen[tick as usize].1.iter().copied()),
            "tick {tick}"
        );
    }
}

/// This file must open, and be watched to its end, in every later release. Never make it again.
#[test]
fn a_replay_in_format_1_can_be_watched() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored/format-1-invaders.replay");
    let (opened, replay) = bankshot_runtime::replay::file::open(&path).unwrap();
    let slower = {
        let mut level = content(&opened.level);
        level.rules = Default::default();
        level
    };
    for level in [content(&opened.level), slower] {
        let mut run = replay.run(&level).unwrap();
        while run.record(|| 0.0) {}
        let mut end = run.watcher();
        run.seek(&mut end, run.ticks());
        assert_eq!((end.outcome(), end.tick()), (Outcome::Lost, 2581));
    }
}
