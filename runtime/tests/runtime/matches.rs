//! How matches start and end, and what `check` says of a level.

use bankshot_runtime::{Game as _, Input, Outcome, Playable as _};
use glam::Vec2;

use crate::{DUMMY, IDLE, floor, level, play, shoot, start};

fn outcome_after_a_shot(pieces: &str) -> Outcome {
    let mut arena = start(&level(&floor(9, 3), pieces), 0);
    shoot(&mut arena, Vec2::X, 200);
    arena.outcome()
}

#[test]
fn the_match_is_won_when_the_hostile_tanks_are_gone_whatever_friends_remain() {
    let duel = format!("[[player]]; at=[1,0.5]; {DUMMY}; at=[5,0.5]");
    assert_eq!(
        outcome_after_a_shot(&format!("{duel}; {DUMMY}; at=[5,2.5]; team='players'")),
        Outcome::Won
    );
    assert_eq!(
        outcome_after_a_shot(&format!("{duel}; {DUMMY}; at=[5,2.5]; team='third'")),
        Outcome::Running
    );
    assert_eq!(outcome_after_a_shot(&format!("{duel}; health=2")), Outcome::Running);
}

#[test]
fn the_match_is_lost_with_the_player_though_a_friend_lives() {
    let pieces =
        format!("[[player]]; at=[1,0.5]; {DUMMY}; at=[5,2.5]; {DUMMY}; at=[7,2.5]; team='players'");
    assert_eq!(outcome_after_a_shot(&pieces), Outcome::Lost);
}

#[test]
fn the_match_is_drawn_by_one_blast_or_by_the_clock() {
    let mut arena = start(
        &level("....", &format!("[[player]]; at=[1,0.5]; blast_radius=10; {DUMMY}; at=[2,0.5]")),
        0,
    );
    play(&mut arena, Input { special: true, ..IDLE }, 700);
    assert_eq!(arena.outcome(), Outcome::Draw);

    let mut arena = start(
        &level(
            "....",
            &format!("[rules]; time_limit=2; [[player]]; at=[1,0.5]; {DUMMY}; at=[3,0.5]"),
        ),
        0,
    );
    play(&mut arena, IDLE, 119);
    assert_eq!(arena.outcome(), Outcome::Running);
    play(&mut arena, IDLE, 1);
    assert_eq!(arena.outcome(), Outcome::Draw);
    shoot(&mut arena, Vec2::X, 60);
    assert_eq!((arena.outcome(), arena.world().stats.kills), (Outcome::Draw, 1));
}

#[test]
fn with_no_player_the_last_team_standing_ends_it() {
    let pieces = format!(
        "{DUMMY}; at=[1,1]; team='none'; {DUMMY}; at=[1,4]; team='none'; [[bot]]; preset='green'; at=[8,2]"
    );
    let mut arena = start(&level(&floor(10, 6), &pieces), 0);
    while arena.outcome() == Outcome::Running && arena.tick() < 600 {
        arena.step(&[], None);
    }
    assert_eq!((arena.outcome(), arena.world().stats.kills), (Outcome::Lost, 2));
    assert_eq!(arena.roster().team_name(arena.winner().unwrap()), "enemies");
}

#[test]
fn a_lone_player_takes_the_first_spawn() {
    let arena = start(&level("....", "[[player]]; at=[3,0.5]; [[player]]; at=[1,0.5]"), 0);
    assert_eq!(arena.world().tanks.iter().map(|tank| tank.position().x).collect::<Vec<_>>(), [3.0]);
}

#[test]
fn checks_name_what_is_wrong() {
    let kinds = |pieces: &str| {
        level("..#O.", pieces).problems().iter().map(|it| it.kind).collect::<Vec<_>>()
    };
    let player = "[[player]]; at=[0.5,0.5]; blast_radius=5";
    assert_eq!(kinds(""), ["no-player", "no-enemy"]);
    assert_eq!(kinds(&format!("{player}; {DUMMY}; at=[1.5,0.5]")), [""; 0]);
    assert_eq!(kinds(&format!("{player}; {DUMMY}; at=[1.5,0.5]; team='players'")), ["no-enemy"]);
    assert_eq!(kinds(&format!("{player}; {DUMMY}; at=[1,0.5]")), ["tanks-overlap"]);
    for place in ["[1.7,0.5]", "[3.5,0.5]", "[4.9,0.5]", "[40,0.5]"] {
        assert_eq!(kinds(&format!("{player}; {DUMMY}; at={place}")), ["tank-in-wall"], "{place}");
    }
}
