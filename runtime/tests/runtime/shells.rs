//! Shells and mines.

use bankshot_levels::arena::Tile;
use bankshot_runtime::games::arena::Ballistics;
use bankshot_runtime::games::arena::{Event, Shell, Terrain};
use bankshot_runtime::geometry::{Ray, direction};
use bankshot_runtime::{Game as _, Input};
use glam::{IVec2, Vec2};

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, shoot, start, start_immortal};

fn ricochets(events: &[Event]) -> Vec<(Vec2, Vec2)> {
    let bounce = |event: &Event| match event {
        Event::Ricochet { at, normal, .. } => Some((*at, *normal)),
        _ => None,
    };
    events.iter().filter_map(bounce).collect()
}

#[test]
fn a_shot_at_any_seam_bounces_once_at_top_speed() {
    let tiles = format!("{} {}", "#%".repeat(10), floor(20, 6));
    let boxes: String =
        (0..20).map(|x| format!("[[wall]]; at=[{x}.5,0.95]; size=[1,0.1];")).collect();
    for (rows, walls) in [(tiles, String::new()), (floor(20, 7), boxes)] {
        let level = level(&rows, &format!("[[player]]; at=[10,5]; shell_speed=60; {walls}"));
        for seam in 1..20 {
            // Dead on the seam, and with either side of the shell on it.
            for offset in [0.0, Shell::RADIUS, -Shell::RADIUS] {
                let aimed_at = Vec2::new(seam as f32 + offset, 1.0 + Shell::RADIUS);
                let events =
                    shoot(&mut start_immortal(&level, 0), aimed_at - Vec2::new(10.0, 5.0), 60);
                let [(at, normal)] = ricochets(&events)[..] else {
                    panic!("{aimed_at}: {events:?}")
                };
                assert!(
                    at.distance(aimed_at) < 1e-3 && normal == Vec2::Y,
                    "{aimed_at}: {at} {normal}"
                );
            }
        }
    }
}

#[test]
fn no_shell_threads_a_diagonal_of_tiles() {
    let terrain = Terrain::new(&level("....# ...#. ..#.. .#... #....", ""));
    for step in 0..3_600 {
        let ray = Ray { origin: Vec2::ONE, direction: direction(step as f32 / 10.0) };
        assert!(
            terrain.path(ray, Ballistics::bouncing(8)).all(|leg| leg.end().element_sum() < 5.0),
            "{ray:?}"
        );
    }
}

#[test]
fn a_mirrored_shot_has_a_mirrored_path_at_every_corner() {
    let rows = "#.......# ......... ..#...#.. ..##.##.. ......... ....#.... .........";
    let boxes = "[[wall]]; at=[1.5,5.5]; size=[1,0.5]; angle=30; [[wall]]; at=[7.5,5.5]; size=[1,0.5]; angle=150";
    let terrain = Terrain::new(&level(rows, boxes));
    let mirror = |it: Vec2| Vec2::new(9.0 - it.x, it.y);
    let origin = Vec2::new(3.5, 1.5);
    let lattice = (0..=9).flat_map(|x| (0..=7).map(move |y| IVec2::new(x, y).as_vec2()));
    let touching = [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)]
        .map(|it| it * Shell::RADIUS);
    for corner in lattice.flat_map(|point| touching.map(|offset| point + offset)) {
        let [left, right] =
            [(origin, corner), (mirror(origin), mirror(corner))].map(|(origin, corner)| {
                terrain
                    .path(
                        Ray { origin, direction: (corner - origin).normalize() },
                        Ballistics::bouncing(2),
                    )
                    .collect::<Vec<_>>()
            });
        for (left, right) in left.iter().zip(&right) {
            assert!(
                mirror(left.end()).distance(right.end()) < 0.01,
                "{corner}: {left:?} {right:?}"
            );
        }
    }
}

#[test]
fn an_exact_corner_hit_comes_straight_back() {
    for (rows, corner) in [("... ... ..#", 2.0), ("... ... ...", 3.0)] {
        let ray = Ray { origin: Vec2::splat(0.5), direction: Vec2::ONE.normalize() };
        let legs: Vec<_> =
            Terrain::new(&level(rows, "")).path(ray, Ballistics::bouncing(1)).collect();
        assert!(legs[0].end().distance(Vec2::splat(corner - Shell::RADIUS)) < 1e-4);
        assert!(legs[1].ray.direction.distance(-ray.direction) < 1e-6);
    }
}

#[test]
fn a_barrier_absorbs_three_shells_and_is_gone() {
    for (rows, barrier) in
        [("....=.....", ""), ("..........", "[[barrier]]; at=[4.5,0.5]; size=[2,0.2]; angle=70")]
    {
        let mut arena = start(
            &level(rows, &format!("[[player]]; at=[1,0.5]; {DUMMY}; at=[8,0.5]; {barrier}")),
            0,
        );
        for hits in 1..=3 {
            assert_eq!(ricochets(&shoot(&mut arena, Vec2::X, 90)), []);
            assert_eq!(arena.world().damage.values().collect::<Vec<_>>(), [&hits]);
        }
        assert!(arena.world().tanks[1].is_alive());
        shoot(&mut arena, Vec2::X, 90);
        assert!(!arena.world().tanks[1].is_alive());
    }
}

#[test]
fn shells_in_the_air_fly_on_when_their_barrier_goes() {
    let mut arena =
        start(&level(".......=.....", &format!("[[player]]; at=[1,0.5]; {DUMMY}; at=[11,0.5]")), 0);
    play(&mut arena, Input { fire: true, ..IDLE }, 16);
    assert_eq!(arena.world().shells.len(), 4);
    play(&mut arena, IDLE, 120);
    assert!(!arena.world().tanks[1].is_alive());
}

#[test]
fn a_shell_crosses_a_pit_and_kills_its_owner_on_the_rebound() {
    let mut arena = start(&level("..OO%.", "[[player]]; at=[1,0.5]"), 0);
    let events = shoot(&mut arena, Vec2::X, 60);
    let [(at, normal)] = ricochets(&events)[..] else { panic!("{events:?}") };
    assert!(at.distance(Vec2::new(4.0 - Shell::RADIUS, 0.5)) < 1e-5 && normal == Vec2::NEG_X);
    assert_eq!(arena.terrain().tile(IVec2::new(4, 0)), Tile::Loose);
    assert!(!arena.world().tanks[0].is_alive());
}

#[test]
fn shells_destroy_each_other_at_any_speed() {
    for speed in [1, 7, 33, 60] {
        let gun = format!("shell_speed={speed}; reload=60");
        let bot = format!(
            "[[bot]]; preset='green'; at=[9.3,0.5]; heading=180; wake_time=0; reaction_time=0; aim='sweep'; sweep_arc=0; {gun}"
        );
        let mut arena =
            start(&level(&floor(11, 1), &format!("[[player]]; at=[1,0.5]; {gun}; {bot}")), 0);
        shoot(&mut arena, Vec2::X, 600);
        let world = arena.world();
        assert_eq!(
            (world.stats.shots, world.stats.kills, world.shells.len()),
            (2, 0, 0),
            "{speed}"
        );
    }
}

#[test]
fn the_cap_on_live_shells_holds_however_they_end() {
    let mut arena = start_immortal(
        &level("..... ..=.. .....", "[[player]]; at=[0.5,0.5]; live_shells=3; reload=0"),
        0,
    );
    for tick in 0..2_000 {
        arena.step(&[Input { aim: direction(tick as f32 * 7.0), fire: true, ..IDLE }], None);
        let world = arena.world();
        assert!(
            world.shells.len() <= 3 && world.shells.len() == world.tanks[0].live_shells as usize
        );
    }
    assert!(arena.world().stats.shots > 100);
}

#[test]
fn a_blast_comes_after_the_fuse_is_round_and_ignores_walls() {
    let rows = "%%%%%%% %%%%%%% %%%%%%% %%=.#.% %%%%%%% %%%%%%% %%%%%%%";
    let pieces = format!("[[player]]; at=[3.5,3.5]; health=3; {DUMMY}; at=[5.5,3.5]");
    let mut arena = start(&level(rows, &pieces), 0);
    play(&mut arena, Input { special: true, ..IDLE }, 1);
    assert_eq!(play(&mut arena, IDLE, 598), []);
    assert!(matches!(play(&mut arena, IDLE, 60)[0], Event::Detonated { .. }));
    let row = |y| {
        (0..7)
            .map(|x| if arena.terrain().tile(IVec2::new(x, y)) == Tile::Floor { '.' } else { 'x' })
            .collect()
    };
    let left: Vec<String> = (0..4).map(row).collect();
    assert_eq!(left, ["xx...xx", "x.....x", ".......", "....x.."]);
    assert_eq!(arena.world().tanks.iter().map(|tank| tank.health).collect::<Vec<_>>(), [2.0, 0.0]);
}

#[test]
fn a_shell_sets_off_a_mine_and_mines_chain() {
    let mut arena =
        start(&level(&floor(20, 1), "[[player]]; at=[2,0.5]; mine_interval=0.8; ricochets=0"), 0);
    play(&mut arena, Input { special: true, ..IDLE }, 1);
    shoot(&mut arena, Vec2::X, 0);
    play(&mut arena, Input { special: true, ..FORWARD }, 100);
    play(&mut arena, FORWARD, 120);
    assert_eq!(arena.world().mines.iter().filter(|mine| !mine.is_blast()).count(), 3);
    let events = shoot(&mut arena, Vec2::NEG_X, 90);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Detonated { .. })).count(), 3);
    assert!(arena.world().tanks[0].is_alive());
}
