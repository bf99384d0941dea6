//! Pairs of shapes for the SAT inspector.

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::Tile;
use bankshot_runtime::games::arena::trace::{Body, SatRecord, Trace};
use bankshot_runtime::games::arena::{Arena, Obstacle, TankId};
use bankshot_runtime::geometry::{Aabb, Obb, sat};
use glam::{IVec2, Vec2};

use crate::debug::sat::{Inspected, Pair};

pub fn shape_at(arena: &Arena, point: Vec2) -> Option<Body> {
    let (tanks, terrain) = (&arena.world().tanks, arena.terrain());
    let tank = tanks.iter().position(|it| it.is_alive() && it.hull().inflated(0.1).contains(point));
    let free_box = || {
        terrain.boxes(Aabb::around(point, 0.0)).find(|(_, it)| it.contains(point)).map(|(it, _)| it)
    };
    let cell = point.floor().as_ivec2().clamp(IVec2::NEG_ONE, terrain.size().as_ivec2());
    let tile = (terrain.tile(cell) != Tile::Floor).then_some(Obstacle::Tile(cell.into()));
    tank.map(Body::Tank).or_else(|| free_box().or(tile).map(Body::Obstacle))
}

pub fn tested(trace: &Trace, tank: Option<TankId>) -> Vec<[Body; 2]> {
    let concerns = |test: &&SatRecord| {
        tank.is_none_or(|tank| test.tank == tank || test.other == Body::Tank(tank))
    };
    let mut tests: Vec<_> = trace.tests().filter(concerns).collect();
    tests.sort_by(|a, b| b.test.separation().depth.total_cmp(&a.test.separation().depth));
    let named = |test: &SatRecord| match test.other {
        // A block of tiles goes by the one nearest to the tank, which stays in it as the tank moves.
        Body::Obstacle(Obstacle::Tile(_)) => {
            let nearest = test.shapes[1].inflated(-0.25).nearest_point(test.shapes[0].centre);
            Body::Obstacle(Obstacle::Tile(nearest.floor().as_ivec2().into()))
        }
        other => other,
    };
    tests.into_iter().map(|test| [Body::Tank(test.tank), named(test)]).collect()
}

/// A body's name and shape, while it stands.
fn standing(arena: &Arena, body: Body) -> Option<(String, Obb)> {
    let (world, terrain) = (arena.world(), arena.terrain());
    match body {
        Body::Tank(id) => world.tanks[id]
            .is_alive()
            .then(|| (arena.roster()[id].name.clone(), world.tanks[id].hull())),
        Body::Obstacle(obstacle) => {
            let kind = terrain.kind(obstacle).name();
            let name = match obstacle {
                Obstacle::Tile([column, row]) => format!("{kind} {column}, {row}"),
                Obstacle::Box(_) => format!("free {kind}"),
            };
            let stands = world
                .damage
                .get(&obstacle)
                .is_none_or(|hits| *hits < arena.terrain().kind(obstacle).strength());
            stands.then(|| (name, terrain.shape(obstacle)))
        }
    }
}

pub fn inspect(arena: &Arena, trace: &Trace, mut bodies: [Body; 2]) -> Option<Inspected> {
    // The order of the record: a tank first, and of two tanks the earlier.
    bodies.sort();
    let [(first, hull), (second, other)] =
        [standing(arena, bodies[0])?, standing(arena, bodies[1])?];
    let is_it = |test: &&SatRecord| {
        Body::Tank(test.tank) == bodies[0]
            && match (test.other, bodies[1]) {
                (Body::Obstacle(Obstacle::Tile(_)), Body::Obstacle(Obstacle::Tile(_))) => {
                    test.shapes[1].contains(other.centre)
                }
                (tested, wanted) => tested == wanted,
            }
    };
    let record =
        trace.tests().filter(is_it).max_by(|a, b| a.push.length().total_cmp(&b.push.length()));
    let (shapes, test, push) = record
        .map_or(([hull, other], sat::test(&hull, &other), Vec2::ZERO), |it| {
            (it.shapes, it.test, it.push)
        });
    Some(Inspected {
        names: [first, second],
        pair: Pair { shapes, test, push, selected: true },
        was_tested: record.is_some(),
    })
}
