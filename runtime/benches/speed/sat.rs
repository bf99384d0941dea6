use std::hint::black_box;

use bankshot_runtime::geometry::{Obb, sat};
use glam::Vec2;
use parry2d::math::{Pose, Vector};
use parry2d::query::sat::cuboid_cuboid_find_local_separating_normal_oneway as one_way;
use parry2d::shape::Cuboid;

const PAIRS: usize = 4_096;
const PASSES: usize = 100;

fn nanoseconds<T, R>(pairs: &[[T; 2]], test: impl Fn(&T, &T) -> R) -> f64 {
    let pass = || black_box(pairs).iter().for_each(|[a, b]| _ = black_box(test(a, b)));
    crate::median_seconds(|| (0..PASSES).for_each(|_| pass())) * 1e9 / (PAIRS * PASSES) as f64
}

pub fn run() {
    let mut uniform = crate::uniform();
    let mut hull =
        || Obb::new(Vec2::new(uniform(), uniform()) * 1.5, Vec2::new(0.78, 0.6), 360.0 * uniform());
    let pairs: Vec<[Obb; 2]> = (0..PAIRS).map(|_| [hull(), hull()]).collect();
    let for_parry = |it: Obb| {
        (
            Pose::new(Vector::new(it.centre.x, it.centre.y), it.axis.to_angle()),
            Cuboid::new(Vector::new(it.half.x, it.half.y)),
        )
    };
    let parry_pairs: Vec<_> = pairs.iter().map(|pair| pair.map(for_parry)).collect();

    let ours = nanoseconds(&pairs, |a, b| {
        let separation = sat::test(a, b).separation();
        (separation.depth, separation.normal)
    });
    let parry = nanoseconds(&parry_pairs, |(pose_a, a), (pose_b, b)| {
        let b_from_a = pose_a.inv_mul(pose_b);
        let (first, second) = (one_way(a, b, &b_from_a), one_way(b, a, &b_from_a.inverse()));
        if first.0 >= second.0 {
            (-first.0, pose_a.rotation * first.1)
        } else {
            (-second.0, pose_b.rotation * -second.1)
        }
    });
    println!(
        "Box against box: {ours:.1} ns; Parry {parry:.1} ns; {:.1} times as fast",
        parry / ours
    );
}
