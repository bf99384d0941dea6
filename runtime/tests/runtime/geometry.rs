//! Our separating axes and sweeps against Parry's answers.

use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Piece, Tile};
use bankshot_runtime::games::arena::Ballistics;
use bankshot_runtime::games::arena::{Shell, Terrain, piece_shape};
use bankshot_runtime::geometry::{Feature, Obb, PointGrid, Ray, SKIN, direction, sat};
use glam::{IVec2, Vec2};
use parry2d::math::{Pose, Vector};
use parry2d::query::RayCast as _;
use parry2d::shape::Cuboid;
use proptest::collection::vec;
use proptest::prelude::{Strategy, proptest};

use crate::seeded;

fn vector(it: Vec2) -> Vector {
    Vector::new(it.x, it.y)
}

pub fn parry_box(shape: &Obb) -> (Pose, Cuboid) {
    (Pose::new(vector(shape.centre), shape.axis.to_angle()), Cuboid::new(vector(shape.half)))
}

/// How deeply two boxes overlap, by Parry.
pub fn parry_depth(a: &Obb, b: &Obb) -> f32 {
    let ((pose_a, a), (pose_b, b)) = (parry_box(a), parry_box(b));
    parry2d::query::contact(&pose_a, &a, &pose_b, &b, 0.0)
        .unwrap()
        .map_or(0.0, |contact| -contact.dist)
}

fn point(side: f32) -> impl Strategy<Value = Vec2> {
    (0.0..side, 0.0..side).prop_map(Vec2::from)
}

fn any_box(side: f32) -> impl Strategy<Value = Obb> {
    (point(side), point(2.5), 0f32..360.0)
        .prop_map(|(at, size, degrees)| Obb::new(at, size + 0.1, degrees))
}

#[test]
fn boxes_with_the_same_extent_overlap_and_so_do_those_that_cross() {
    let hull = Obb::new(Vec2::ONE, Vec2::new(2.0, 0.5), 0.0);
    assert_eq!(sat::test(&hull, &hull).separation().depth, 0.5);
    assert_eq!(sat::test(&hull, &Obb { axis: Vec2::Y, ..hull }).separation().depth, 1.25);
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn separating_axes_agree_with_parry(a in any_box(3.0), b in any_box(3.0)) {
        let test = sat::test(&a, &b);
        let separation = test.separation();
        assert!((separation.depth.max(0.0) - parry_depth(&a, &b)).abs() < 1e-3);
        let pushed = Obb { centre: b.centre + separation.normal * separation.depth.max(0.0), ..b };
        assert!(parry_depth(&a, &pushed) < 1e-3);
        // The intervals that the overlay draws are the corners' own shadows.
        for projection in test.projections {
            for (shape, [start, end]) in [a, b].iter().zip(projection.intervals()) {
                let shadow = shape.corners().map(|corner| projection.axis.dot(corner - a.centre));
                assert!((shadow.into_iter().fold(f32::MAX, f32::min) - start).abs() < 1e-4);
                assert!((shadow.into_iter().fold(f32::MIN, f32::max) - end).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn every_leg_of_a_path_agrees_with_parry(
        walls in vec(proptest::bool::weighted(0.15), 144),
        boxes in vec((point(12.0), point(3.0), 0f32..360.0), 0..6),
        origin in point(11.6),
        degrees in 0f32..360.0,
    ) {
        let is_wall = |cell: IVec2| cell.min_element() < 0 || cell.max_element() > 11 || walls[(cell.y * 12 + cell.x) as usize];
        let tiles = Grid::from_fn(IVec2::splat(12), |cell| if is_wall(cell) { Tile::Wall } else { Tile::Pit });
        let mut level = ArenaLevel::new(tiles);
        for (at, size, degrees) in boxes {
            level.add(Piece::free_box(BoxKind::Wall, at, size, degrees)).unwrap();
        }
        let cells = (-1..=12).flat_map(|y| (-1..=12).map(move |x| IVec2::new(x, y))).filter(|cell| is_wall(*cell));
        let solids: Vec<Obb> = (cells.map(|cell| Obb::new(cell.as_vec2() + 0.5, Vec2::ONE, 0.0)))
            .chain(level.pieces().map(|(_, piece)| piece_shape(piece)))
            .map(|shape| shape.inflated(Shell::RADIUS))
            .collect();
        let ray = Ray { origin: origin + 0.2, direction: direction(degrees) };
        if solids.iter().any(|solid| solid.inflated(0.01).contains(ray.origin)) {
            return Ok(());
        }
        for leg in Terrain::new(&level).path(ray, Ballistics::bouncing(4)).filter(|leg| leg.impact.distance > 0.1) {
            // From a little way along, because the leg starts on a surface.
            let ray = parry2d::query::Ray::new(vector(leg.ray.at(0.05)), vector(leg.ray.direction));
            let first_hit = |margin: f32| {
                let hits = solids.iter().map(|it| parry_box(&it.inflated(margin)));
                let hits = hits.filter_map(|(pose, cuboid)| cuboid.cast_ray_and_get_normal(&pose, &ray, 99.0, true));
                hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact)).unwrap()
            };
            // A graze shallower than the skin may count or not.
            let (hit, deep_hit) = (first_hit(0.0), first_hit(-2.0 * SKIN));
            let distance = leg.impact.distance - 0.05;
            assert!(distance > hit.time_of_impact - 1e-3 && distance < deep_hit.time_of_impact + 1e-3, "{leg:?}");
            if leg.impact.feature == Feature::Face && hit.normal.dot(deep_hit.normal) > 0.999 {
                assert!(hit.normal.dot(vector(leg.impact.normal)) > 0.999, "{leg:?}");
            }
        }
    }

    #[test]
    fn the_point_grid_finds_what_a_full_search_finds(points in vec(point(40.0), 0..90), from in point(40.0), degrees in 0f32..360.0) {
        let mut grid = PointGrid::default();
        grid.rebuild(Vec2::splat(40.0), points.iter().copied().enumerate());
        let mut near = Vec::new();
        grid.within(from, 7.0, |index| near.push(index));
        near.sort();
        assert_eq!(near, (0..points.len()).filter(|&it| points[it].distance(from) <= 7.0).collect::<Vec<_>>());

        let ray = Ray { origin: from, direction: direction(degrees) };
        let distance_to = |index: usize| ray.distance_into_circle(points[index], 0.8);
        let nearest = (0..points.len()).filter_map(distance_to).filter(|it| *it <= 30.0).min_by(f32::total_cmp);
        assert_eq!(grid.first_along(&ray, 30.0, 0.8, distance_to).map(|(_, distance)| distance), nearest);
    }
}
