//! Special tanks, goals, signals, waves and several players.

use bankshot_runtime::games::arena::{Arena, Event};
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};
use glam::Vec2;

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, shoot, start};

/// A player at the left end of a 20 x 7 room.
fn room(pieces: &str) -> Arena {
    start(&level(&floor(20, 7), &format!("player=[{{at=[1.5, 3.5]}}]; {pieces}")), 1)
}

fn health(arena: &Arena) -> Vec<u32> {
    arena.world().tanks.iter().map(|tank| tank.health.ceil() as u32).collect()
}

#[test]
fn a_swap_shell_changes_places_and_does_no_harm() {
    let mut arena = room(
        "[[bot]]; preset='blurple'; at=[15.5, 3.5]; heading=180; speed=0; aim='direct'; reload=60",
    );
    play(&mut arena, IDLE, 150);
    assert_eq!(
        (arena.world().tanks[0].position().x, arena.world().tanks[1].position().x),
        (15.5, 1.5)
    );
    assert_eq!(health(&arena), [1, 1]);
}

#[test]
fn a_shield_covers_friends_in_reach_until_its_bearer_falls() {
    let mut arena =
        room(&format!("{DUMMY}; at=[9.5, 3.5]; {DUMMY}; at=[9.5, 0.5]; shield_radius=3"));
    assert!(shoot(&mut arena, Vec2::X, 90).contains(&Event::Shielded { tank: 1 }));
    shoot(&mut arena, Vec2::new(8.0, -3.0), 90);
    assert_eq!(health(&arena), [1, 1, 0]);
    shoot(&mut arena, Vec2::X, 90);
    assert_eq!(arena.outcome(), Outcome::Won);
}

#[test]
fn barrels_fire_abreast_within_the_cap_and_never_from_inside_a_wall() {
    let mut arena =
        start(&level(&floor(20, 7), "[[player]]; at=[1.5, 0.35]; barrels=3; live_shells=5"), 1);
    shoot(&mut arena, Vec2::X, 10);
    let rows: Vec<_> =
        arena.world().shells.iter().map(|shell| (shell.position().y * 100.0).round()).collect();
    assert_eq!(rows, [10.0, 35.0, 92.0]);
    shoot(&mut arena, Vec2::X, 10);
    assert_eq!(arena.world().shells.len(), 5);
    play(&mut arena, IDLE, 600);
    assert_eq!(arena.world().tanks[0].live_shells, 0);
}

#[test]
fn a_burst_shell_goes_off_at_the_aimed_point_but_not_in_its_owners_face() {
    let gunner = "[[player]]; at=[1.5, 3.5]; burst_radius=0.9; shell_speed=24; reverse_speed=50";
    let mut arena = start(&level(&floor(20, 7), &format!("{gunner}; {DUMMY}; at=[9.5, 4.5]")), 1);
    let burst_at = |events: Vec<Event>| {
        events
            .into_iter()
            .find_map(|it| if let Event::Detonated { at, .. } = it { Some(at) } else { None })
    };
    assert!(burst_at(shoot(&mut arena, Vec2::X * 1.1, 60)).unwrap().x > 3.1);
    assert!(
        burst_at(shoot(&mut arena, Vec2::X * 8.0, 60)).unwrap().distance(Vec2::new(9.5, 3.5))
            < 1e-3
    );
    assert_eq!(health(&arena), [1, 0]);
    play(&mut arena, FORWARD, 60);
    play(&mut arena, Input { drive: -1.0, ..IDLE }, 60);
    assert!((arena.world().tanks[0].position().x - 1.5 - 2.86 / 2.0).abs() < 0.01);
}

#[test]
fn a_door_is_a_wall_until_a_players_shell_or_tank_crosses_its_switch() {
    let pieces = "door=[{at=[5, 3.5], size=[0.5, 7], signal=2}]; switch=[{at=[1.5, 1], size=[1, 1], signal=2}]; exit=[{at=[9, 3.5], size=[1, 7]}]";
    let mut arena = room(pieces);
    play(&mut arena, FORWARD, 200);
    assert!(arena.world().tanks[0].position().x < 4.4 && arena.outcome() == Outcome::Running);
    assert!(shoot(&mut arena, Vec2::new(-2.9, -2.5), 40).contains(&Event::Signalled { signal: 2 }));
    play(&mut arena, FORWARD, 100);
    assert_eq!(arena.outcome(), Outcome::Won);
}

#[test]
fn reinforcements_come_by_the_clock_or_when_a_player_enters_and_only_the_first_hold_up_a_win() {
    let bots = format!(
        "{DUMMY}; at=[18.5, 0.5]; {DUMMY}; at=[18.5, 6.5]; arrives_after=2; {DUMMY}; at=[15.5, 6.5]; signal=1"
    );
    let mut arena = room(&format!("trigger=[{{at=[5, 3.5], size=[1, 7], signal=1}}]; {bots}"));
    shoot(&mut arena, Vec2::X, 117);
    assert_eq!(health(&arena), [1, 1, 0, 0], "a shell sets off no trigger");
    play(&mut arena, Input { turn: 0.0, ..FORWARD }, 70);
    assert_eq!(health(&arena), [1, 1, 1, 1]);

    let mut arena = room(&format!(
        "{DUMMY}; at=[5.5, 3.5]; {DUMMY}; at=[9.5, 3.5]; arrives_after=600; {DUMMY}; at=[9.5, 6.5]; signal=1"
    ));
    shoot(&mut arena, Vec2::X, 150);
    assert_eq!((health(&arena), arena.outcome()), (vec![1, 0, 1, 0], Outcome::Running));
    shoot(&mut arena, Vec2::X, 90);
    assert_eq!((arena.outcome(), arena.tally()["Brown"].count), (Outcome::Won, 2));
}

#[test]
fn holding_out_wins_and_losing_a_ward_loses() {
    let pieces = format!(
        "rules={{survive_time=3}}; {DUMMY}; at=[18.5, 0.5]; {DUMMY}; at=[6.5, 3.5]; team='players'; protected=true"
    );
    let [mut patient, mut clumsy] = [(); 2].map(|()| room(&pieces));
    play(&mut patient, IDLE, 179);
    assert_eq!(patient.outcome(), Outcome::Running);
    play(&mut patient, IDLE, 1);
    shoot(&mut clumsy, Vec2::X, 200);
    assert_eq!((patient.outcome(), clumsy.outcome()), (Outcome::Won, Outcome::Lost));
    assert!(clumsy.tally().is_empty());
}

#[test]
fn waves_keep_their_distance_and_unlock_each_kind_in_its_stage() {
    let gunner = "[[player]]; at=[1.5, 3.5]; health=100; live_shells=100; shell_speed=60; ricochets=0; reload=0.1";
    let level =
        level(&floor(30, 7), &format!("{gunner}; [[spawn_area]]; at=[15, 3.5]; size=[29, 6]"));
    let (mut arena, mut first_stages) = (start(&level, 5), std::collections::BTreeMap::new());
    while arena.waves().stage < 14 {
        assert!(arena.tick() < 60_000 && arena.outcome() == Outcome::Running);
        let (tanks, before) = (&arena.world().tanks, arena.state().clone());
        let aim = tanks[1..]
            .iter()
            .find(|it| it.is_alive())
            .map_or(Vec2::X, |it| it.position() - tanks[0].position());
        let input = Input { aim, fire: true, ..IDLE };
        for event in play(&mut arena, input, 1) {
            if let Event::Arrived { tank } = event {
                assert!(
                    arena.world().tanks[tank]
                        .position()
                        .distance(arena.world().tanks[0].position())
                        > 12.2
                );
                first_stages
                    .entry(arena.roster()[tank].preset.clone())
                    .or_insert(arena.waves().stage);
                let hash = arena.hash();
                arena.restore(before.clone());
                play(&mut arena, input, 1);
                assert_eq!(arena.hash(), hash);
            }
        }
    }
    let unlocks = [
        ("brown", 0),
        ("grey", 3),
        ("yellow", 4),
        ("teal", 6),
        ("pink", 7),
        ("white", 8),
        ("purple", 9),
        ("green", 10),
        ("black", 11),
    ];
    assert!(
        unlocks.iter().all(|(name, stage)| (*stage..stage + 3).contains(&first_stages[*name])),
        "{first_stages:?}"
    );
    assert_eq!(arena.tally()["Black"].points, 9 * arena.tally()["Black"].count);
}

#[test]
fn friends_share_a_spawn_and_win_together_and_rivals_play_to_the_last() {
    let options = MatchOptions { guests: 2, ..MatchOptions::default() };
    let mut together =
        level(&floor(20, 7), &format!("[[player]]; at=[1.5, 1.5]; {DUMMY}; at=[9.5, 1.5]"))
            .start(options);
    shoot(&mut together, Vec2::X, 90);
    assert_eq!((health(&together), together.winners()), (vec![1, 1, 1, 0], vec![0, 1, 2]));

    let rivals = level(
        &floor(20, 7),
        "player=[{at=[1.5, 3.5], team='none'}, {at=[9.5, 3.5], team='none'}, {at=[15.5, 3.5], team='none'}]",
    );
    let mut arena = rivals.start(options);
    for (aim, outcome) in [(Vec2::NEG_X, Outcome::Running), (Vec2::X, Outcome::Lost)] {
        (0..90).for_each(|tick| arena.step(&[IDLE, Input { aim, fire: tick == 0, ..IDLE }], None));
        assert_eq!(arena.outcome(), outcome);
    }
    assert!(rivals.is_versus() && arena.winners() == [1]);
}

#[test]
fn a_link_with_one_end_is_a_problem() {
    let level = level(
        &floor(9, 3),
        &format!(
            "player=[{{at=[1.5, 1.5]}}]; door=[{{at=[4, 1], size=[1, 1]}}]; switch=[{{at=[2, 1], size=[1, 1], signal=3}}]; {DUMMY}; at=[7.5, 1.5]"
        ),
    );
    assert_eq!(level.problems().iter().map(|it| it.kind).collect::<Vec<_>>(), ["loose-link"; 2]);
}

#[test]
fn an_exit_or_a_clock_favours_neither_rival_and_waves_hurry_no_boss() {
    let rivals = level(
        &floor(20, 7),
        "exit=[{at=[18, 1], size=[1, 1]}]; rules={survive_time=5}; player=[{at=[1.5, 3.5], team='none'}, {at=[9.5, 3.5], team='none'}]",
    );
    let [mut fought, mut idle] =
        [(); 2].map(|()| rivals.start(MatchOptions { guests: 1, ..MatchOptions::default() }));
    shoot(&mut fought, Vec2::X, 90);
    play(&mut idle, IDLE, 300);
    assert_eq!((fought.winners(), idle.outcome()), (vec![0], Outcome::Draw));
    let mut waves = room(&format!(
        "spawn_area=[{{at=[18, 3], size=[2, 4]}}]; {DUMMY}; at=[9.5, 0.5]; arrives_after=300"
    ));
    play(&mut waves, IDLE, 200);
    assert!(waves.world().tanks[1].is_awaited());
}
