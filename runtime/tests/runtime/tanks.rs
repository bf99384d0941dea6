//! Driving, sliding and shoving.

use bankshot_runtime::games::arena::trace::{Body, Trace};
use bankshot_runtime::geometry::degrees;
use bankshot_runtime::{Game as _, Input};
use glam::Vec2;

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, start};

#[test]
fn a_tank_drives_along_its_hull_and_turns_clockwise() {
    let mut arena =
        start(&level(&floor(9, 9), "[[player]]; at=[4,2]; heading=90; speed=3; turn_rate=45"), 0);
    play(&mut arena, FORWARD, 60);
    play(&mut arena, Input { turn: 1.0, ..IDLE }, 60);
    let pose = arena.world().tanks[0].pose;
    assert!(
        pose.position.distance(Vec2::new(4.0, 5.0)) < 1e-3
            && (degrees(pose.heading) - 135.0).abs() < 0.01
    );
    play(&mut arena, Input { drive: f32::NAN, turn: f32::INFINITY, aim: Vec2::NAN, ..IDLE }, 1);
    assert_eq!(arena.world().tanks[0].pose, pose);
}

#[test]
fn sliding_along_a_hundred_tiles_equals_sliding_along_one_wall() {
    for heading in [1, 10, 30, 45, 70] {
        let player = format!("[[player]]; at=[1,1.4]; heading={heading}; speed=10");
        let mut tiles =
            start(&level(&format!("{} {}", floor(100, 2), "#%O=".repeat(25)), &player), 0);
        let mut wall = start(
            &level(&floor(100, 3), &format!("{player}; [[wall]]; at=[50,2.5]; size=[100,1]")),
            0,
        );
        for _ in 0..570 {
            let [on_tiles, on_wall] = [&mut tiles, &mut wall].map(|arena| {
                arena.step(&[FORWARD], None);
                arena.world().tanks[0].position()
            });
            assert!(on_tiles.distance(on_wall) < 1e-3, "{heading}: {on_tiles} {on_wall}");
        }
        let unhindered = 1.0 + 95.0 * Vec2::from_angle((heading as f32).to_radians()).x;
        assert!((tiles.world().tanks[0].position().x - unhindered).abs() < 0.01);
    }
}

#[test]
fn the_default_hull_turns_right_round_in_a_one_tile_corridor() {
    let mut arena = start(&level("### ... ###", "[[player]]; at=[1.5,1.32]; turn_rate=180"), 0);
    play(&mut arena, Input { turn: 1.0, ..IDLE }, 60);
    assert!((degrees(arena.world().tanks[0].pose.heading) - 180.0).abs() < 0.01);
}

#[test]
fn a_row_of_tanks_is_shoved_up_to_a_wall_and_not_through_it() {
    let pieces =
        format!("[[player]]; at=[1,0.5]; speed=10; {DUMMY}; at=[3,0.5]; {DUMMY}; at=[4,0.5]");
    let mut arena = start(
        &level(&floor(12, 1), &format!("{pieces}; [[wall]]; at=[8.05,0.5]; size=[0.1,1]")),
        0,
    );
    play(&mut arena, FORWARD, 300);
    play(&mut arena, IDLE, 30);
    for (tank, expected) in arena.world().tanks.iter().zip([6.05, 6.83, 7.61]) {
        assert!((tank.position().x - expected).abs() < 0.01, "{}", tank.position());
    }
}

#[test]
fn a_tank_placed_in_a_wall_or_off_the_board_starts_on_the_nearest_floor() {
    let arena = start(
        &level("###. ###. ###.", &format!("[[player]]; at=[1.5,0.5]; {DUMMY}; at=[40,2.5]")),
        0,
    );
    let positions: Vec<_> = arena.world().tanks.iter().map(|tank| tank.position()).collect();
    assert_eq!(positions, [Vec2::new(3.5, 0.5), Vec2::new(3.5, 2.5)]);
}

#[test]
fn the_trace_holds_the_push_that_was_applied() {
    let mut arena = start(&level("..# ..# ..#", "[[player]]; at=[1.6,1.5]; speed=3"), 0);
    let mut trace = Trace::default();
    arena.step(&[FORWARD], Some(&mut trace));
    let [record] = trace.tests().collect::<Vec<_>>()[..] else { panic!("{trace:?}") };
    assert!(matches!(record.other, Body::Obstacle(_)));
    assert!(record.push.distance(Vec2::new(-0.04, 0.0)) < 1e-5);
    assert_eq!(record.shapes[0].centre + record.push, arena.world().tanks[0].position());
}
