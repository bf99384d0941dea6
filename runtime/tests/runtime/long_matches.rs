//! What must hold on every tick of whole matches, with Parry as the judge of overlaps.

use std::path::PathBuf;

use bankshot_levels::arena::{ArenaLevel, Driver, TankSettings, Tile};
use bankshot_levels::pack::Pack;
use bankshot_levels::settings::Settings as _;
use bankshot_runtime::games::arena::{Arena, Obstacle};
use bankshot_runtime::geometry::{Aabb, Obb};
use bankshot_runtime::{Game as _, Input, Outcome};
use glam::{IVec2, Vec2};
use serde_json::Value;

use crate::geometry::parry_depth;
use crate::{IDLE, fidget, scene, start, start_immortal};

const MINUTE: u32 = 3_600;
/// A mobile bot that stays within a tile of one spot for this long is stuck.
const STUCK_TICKS: u32 = 480;

fn obstacles_near(arena: &Arena, point: Vec2, reach: i32) -> impl Iterator<Item = (Tile, Obb)> {
    let (terrain, middle) = (arena.terrain(), point.floor().as_ivec2());
    let cells = (-reach..=reach)
        .flat_map(move |y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y)));
    let tiles = cells.map(|cell| (terrain.tile(cell), terrain.shape(Obstacle::Tile(cell.into()))));
    let boxes = terrain
        .boxes(Aabb::around(point, reach as f32))
        .map(|(it, shape)| (terrain.kind(it), *shape));
    tiles.filter(|(tile, _)| *tile != Tile::Floor).chain(boxes)
}

pub fn assert_nothing_is_in_an_obstacle(name: &str, arena: &Arena) {
    let (world, tick) = (arena.world(), arena.tick());
    for tank in world.tanks.iter().filter(|tank| tank.is_alive()) {
        for (_, obstacle) in obstacles_near(arena, tank.position(), tank.radius() as i32 + 1) {
            assert!(parry_depth(&tank.hull(), &obstacle) < 2e-3, "{name}, tick {tick}: {tank:?}");
        }
    }
    for shell in world.shells.iter().filter(|it| !it.ballistics.is_lobbed) {
        let mut solids =
            obstacles_near(arena, shell.position(), 1).filter(|(tile, _)| *tile != Tile::Pit);
        assert!(
            !solids.any(|(_, solid)| solid
                .inflated(shell.ballistics.radius - 0.01)
                .contains(shell.position())),
            "{name}, tick {tick}: {shell:?}"
        );
    }
}

fn play_a_minute(name: &str, mut arena: Arena, input: fn(u32) -> Input) {
    let mut last_progress: Vec<_> =
        arena.world().tanks.iter().map(|tank| (tank.position(), 0)).collect();
    for tick in 0..MINUTE {
        arena.step(&[input(tick)], None);
        assert_nothing_is_in_an_obstacle(name, &arena);
        for (id, tank) in arena.world().tanks.iter().enumerate().skip(1) {
            if !tank.is_alive()
                || arena.roster()[id].settings.speed == 0.0
                || tank.position().distance(last_progress[id].0) > 1.0
            {
                last_progress[id] = (tank.position(), tick);
            }
            assert!(
                tick - last_progress[id].1 < STUCK_TICKS,
                "{name}, tick {tick}: bot {id} is stuck at {}",
                tank.position()
            );
        }
    }
}

fn soak(name: &str, level: &ArenaLevel) {
    for seed in 0..2 {
        let name = format!("{name}, seed {seed}");
        play_a_minute(&name, start_immortal(level, seed), |_| IDLE);
        play_a_minute(&name, start_immortal(level, seed), fidget);
        play_a_minute(&name, start(level, seed), fidget);
    }
}

#[test]
fn nothing_sinks_or_sticks_among_pits_and_angled_walls() {
    soak("angles", &scene("angles"));
    soak("pits", &scene("pits"));
}

#[test]
fn every_setting_plays_at_both_ends_of_its_range() {
    for setting in TankSettings::ALL {
        for value in setting.range.ends() {
            let mut level = scene("angles");
            for id in level.tanks().map(|(id, ..)| id).collect::<Vec<_>>() {
                level
                    .change(id, |piece| piece.as_tank_mut().unwrap().overrides.set(setting, value));
            }
            let mut arena = start_immortal(&level, 0);
            for tick in 0..400 {
                arena.step(&[fidget(tick)], None);
                assert_nothing_is_in_an_obstacle(&format!("{} = {value}", setting.key), &arena);
            }
        }
    }
}

#[test]
fn bots_seldom_kill_their_own_team() {
    let mut level = scene("pits");
    let ids: Vec<_> = level.tanks().map(|(id, ..)| id).collect();
    level.retain(|id, _| id != ids[0]);
    for id in ids.into_iter().skip(1).step_by(2) {
        level.change(id, |piece| piece.as_tank_mut().unwrap().team = Driver::Player.default_team());
    }
    let (mut kills, mut own_goals) = (0, 0);
    for seed in 0..200 {
        let mut arena = start(&level, seed);
        while arena.outcome() == Outcome::Running && arena.tick() < 2 * MINUTE {
            arena.step(&[], None);
        }
        kills += arena.world().stats.kills;
        own_goals += arena.world().stats.own_goals;
    }
    assert!(kills > 600 && own_goals * 20 < kills, "{own_goals} of {kills}");
}

#[test]
#[ignore = "needs BANKSHOT_SAMPLES: a folder with samples/ and expected.json"]
fn every_sample_plays_a_minute_with_no_tank_in_a_wall() {
    let folder = PathBuf::from(std::env::var_os("BANKSHOT_SAMPLES").unwrap());
    let expected: serde_json::Map<String, Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for file in expected.keys() {
        for (name, level) in
            crate::levels_of(&Pack::open(&folder.join("samples").join(file)).unwrap())
        {
            if file.starts_with("crusades/levels/") {
                soak(&name, &level);
            }
            for mut arena in [start_immortal(&level, 0), start(&level, 1)] {
                for tick in 0..MINUTE {
                    arena.step(&[fidget(tick)], None);
                    assert_nothing_is_in_an_obstacle(&format!("{file}, {name}"), &arena);
                }
            }
        }
    }
}
