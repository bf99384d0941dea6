//! The threat map and the problems, against matches that are really played.

use std::collections::BTreeSet;

use bankshot_levels::arena::ArenaLevel;
use bankshot_runtime::games::arena::Event;
use bankshot_runtime::lab::{Remedy, Threat};
use bankshot_runtime::{Playable as _, seconds};
use glam::{IVec2, Vec2};

use crate::{DUMMY, IDLE, floor, level, play, shoot, start, start_immortal};

const MAZE: &str = ".....#... ..#..#... ..#...... ..####.#. .......#. .#####.#. .#...#.#.";

fn kinds(level: &ArenaLevel) -> Vec<&'static str> {
    level.problems().iter().map(|it| it.kind).collect()
}

/// The fewest ricochets with which a shell that is really fired hits a square tank on a tile.
fn fewest_ricochets(cell: IVec2, half_side: f32) -> Option<usize> {
    let (at, side) = (cell.as_vec2() + 0.5, 2.0 * half_side);
    let pieces = format!(
        "[[player]];at=[0.5,0.5];ricochets=2;shell_speed=60;{DUMMY};at=[{},{}];hull_length={side};hull_width={side}",
        at.x, at.y
    );
    let arena = start_immortal(&level(MAZE, &pieces), 0);
    let hit = |step: u16| {
        let events =
            shoot(&mut arena.clone(), Vec2::from_angle((f32::from(step) / 2.0).to_radians()), 32);
        let hit = events.iter().position(|it| matches!(it, Event::Hit { tank: 1, .. }))?;
        Some(events[..hit].iter().filter(|it| matches!(it, Event::Ricochet { .. })).count())
    };
    (0..720).filter_map(hit).min()
}

#[test]
fn the_map_lies_between_what_real_shells_do_to_a_small_tank_and_to_a_large_one() {
    let map =
        level(MAZE, "[[bot]];preset='green';at=[0.5,0.5]").threat_map(&BTreeSet::new()).unwrap();
    let mut seen = BTreeSet::new();
    for cell in (1..63).map(|index| IVec2::new(index % 9, index / 9)) {
        let threat = map.at(cell);
        seen.insert(threat);
        if threat != Threat::Blocked {
            let [small, large] = [0.15, 0.42]
                .map(|it| fewest_ricochets(cell, it).map_or(Threat::Safe, Threat::after));
            assert!(large <= threat && threat <= small, "{cell}: {large:?} {threat:?} {small:?}");
        }
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn the_shots_at_a_tile_agree_with_the_map_and_choosing_a_bot_leaves_out_the_others() {
    let level =
        level(MAZE, "[[bot]];preset='green';at=[0.5,0.5];[[bot]];preset='brown';at=[3.5,6.5]");
    let (all, brown) = (BTreeSet::new(), level.tanks().map(|it| it.0).skip(1).collect());
    let map = level.threat_map(&all).unwrap();
    for cell in level.tiles.cells().filter(|it| map.at(*it) != Threat::Blocked) {
        let shots = level.shots_at(cell.as_vec2() + 0.5, &all);
        assert_eq!(
            shots.first().map_or(Threat::Safe, |it| Threat::after(it.ricochets())),
            map.at(cell)
        );
    }
    assert_eq!(
        level.threat_map(&brown).unwrap().tiles.iter().filter(|it| **it < Threat::Safe).count(),
        3
    );
}

#[test]
fn a_spawn_is_under_fire_just_when_a_match_loses_it_within_a_second() {
    let mut verdicts = BTreeSet::new();
    for (x, heading, turret) in
        [3, 5, 12].into_iter().flat_map(|x| [(x, 180, 90), (x, 0, 90), (x, 0, 1_000)])
    {
        let bot = "[[bot]];preset='brown';aim='direct';wake_time=0;reaction_time=0;aim_error=0;shell_speed=7";
        let level = level(
            &floor(14, 3),
            &format!(
                "[[player]];at=[1.5,1.5];{bot};at=[{x}.5,1.5];heading={heading};turret_speed={turret}"
            ),
        );
        let mut arena = start(&level, 0);
        play(&mut arena, IDLE, 60);
        let is_lost = !arena.world().tanks[0].is_alive();
        assert_eq!(kinds(&level).contains(&"spawn-under-fire"), is_lost, "{x} {heading} {turret}");
        verdicts.insert(is_lost);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn a_bot_is_unreachable_only_if_no_shell_blast_or_door_gets_to_it() {
    let behind = |wall: &str, more: &str| {
        let rows = format!("....{wall}...... ").repeat(3);
        kinds(&level(&rows, &format!("[[player]];at=[0.5,1.5];{more};{DUMMY};at=[10.5,1.5]")))
    };
    let door = "[[door]];at=[4.5,1.5];size=[1,3];signal=1";
    assert_eq!(behind("#", ""), ["unreachable-bot"]);
    assert_eq!(behind("%", "live_mines=0"), ["unreachable-bot"]);
    assert_eq!(behind(".", door), ["loose-link", "unreachable-bot"]);
    assert_eq!(behind("O", "live_shells=0"), ["unreachable-bot"]);
    let switch = format!("{door};[[switch]];at=[2,2];size=[1,1];signal=1");
    for (wall, more) in
        [("%", ""), ("=", "live_mines=0"), ("O", ""), ("#", "blast_radius=8"), (".", &switch)]
    {
        assert!(behind(wall, more).is_empty(), "{wall} {more}");
    }
    assert_eq!(behind("#", "[[exit]];at=[8,1];size=[1,1]"), ["unreachable-exit"]);
}

#[test]
fn a_narrow_gap_is_found_where_it_is_for_the_tank_that_needs_it() {
    let rows = "......#...... ......#...... ............. ......#......";
    let gap = |player: &str, bot: &str| {
        let problems = level(rows, &format!("[[player]];at=[1.5,1.5];{player};[[bot]];preset='teal';movement='chase';at=[11,2];{bot}")).problems();
        problems
            .into_iter()
            .find(|it| it.kind == "narrow-gap")
            .inspect(|it| assert!(it.at.unwrap().distance(Vec2::new(6.5, 2.5)) < 1.1))
    };
    let (wide, slim) = ("hull_width=1.2;hull_length=1.4", "hull_width=0.9;hull_length=0.9");
    assert!(gap(wide, "").unwrap().message.contains("for Player 1 to reach Teal 1"));
    assert!(gap("", wide).unwrap().message.contains("for Teal 1 to reach the player"));
    assert_eq!((gap(slim, slim), gap("", "[[wall]];at=[6.5,2];size=[1,0.6]")), (None, None));
    assert!(gap("", "[[wall]];at=[6.5,2];size=[1,1.1]").is_some());
}

#[test]
fn the_fix_for_a_tank_in_a_wall_is_clear_of_other_tanks_too() {
    let level = level(".#.. ####", &format!("[[player]];at=[0.5,0.5];{DUMMY};at=[1.4,0.5]"));
    assert_eq!(level.problems()[0].fix.unwrap().remedy, Remedy::Move(Vec2::new(2.5, 0.5)));
}

#[test]
fn a_patrol_visits_its_stops_in_order_round_walls_and_waits_at_each() {
    let stops = [(0.5, 6.5), (8.5, 0.5), (3.5, 1.5)].map(Vec2::from);
    let bot =
        "[[bot]];preset='grey';at=[0.5,0.5];route=[[0.5,6.5],[8.5,0.5],[3.5,1.5]];patrol_pause=1";
    for seed in 0..8 {
        let (mut arena, mut visits) = (start(&level(MAZE, bot), seed), Vec::<(usize, u32)>::new());
        for _ in 0..6_000 {
            play(&mut arena, IDLE, 1);
            let here = arena.world().tanks[0].position();
            match (stops.iter().position(|it| it.distance(here) < 0.6), visits.last_mut()) {
                (Some(stop), Some((last, ticks))) if *last == stop => *ticks += 1,
                (Some(stop), _) => visits.push((stop, 0)),
                (None, _) => {}
            }
        }
        assert!(visits.len() > 6, "{visits:?}");
        assert!(
            visits[..6]
                .iter()
                .enumerate()
                .all(|(index, it)| it.0 == index % 3 && seconds(it.1) >= 1.0),
            "{visits:?}"
        );
    }
}

#[test]
fn a_guard_keeps_its_post_until_a_target_comes_within_its_alert_range() {
    let furthest = |alert: u8| {
        let bot = format!(
            "[[bot]];preset='teal';live_shells=0;movement='chase';at=[13.5,0.5];route=[[10.5,2.5]];alert_range={alert}"
        );
        let mut arena = start(&level(&floor(15, 5), &format!("[[player]];at=[0.5,2.5];{bot}")), 1);
        play(&mut arena, IDLE, 400);
        let mut strays = |_| {
            play(&mut arena, IDLE, 10);
            arena.world().tanks[1].position().distance(Vec2::new(10.5, 2.5))
        };
        (0..200).map(&mut strays).fold(0.0, f32::max)
    };
    assert!(furthest(8) < 0.6 && furthest(12) > 4.0);
    let walled_off = "[[player]];at=[0.5,0.5];[[bot]];preset='grey';at=[8.5,0.5];route=[[3.5,6.5]]";
    assert_eq!(kinds(&level(MAZE, walled_off)), ["blocked-route"]);
}
