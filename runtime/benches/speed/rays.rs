use std::hint::black_box;

use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, Tile};
use bankshot_runtime::games::arena::Ballistics;
use bankshot_runtime::games::arena::Terrain;
use bankshot_runtime::geometry::{Ray, direction};
use glam::{IVec2, Vec2};
use parry2d::math::{IVector, Pose, Vector};
use parry2d::query::RayCast;
use parry2d::shape::{Compound, SharedShape, Voxels};

const RAYS: usize = 50_000;

pub fn run() {
    for size in [IVec2::new(22, 17), IVec2::splat(256)] {
        let mut uniform = crate::uniform();
        let tiles =
            Grid::from_fn(size, |_| if uniform() < 0.15 { Tile::Wall } else { Tile::Floor });
        let terrain = Terrain::new(&ArenaLevel::new(tiles));
        let rays = std::iter::repeat_with(|| Ray {
            origin: (Vec2::new(uniform(), uniform()) * size.as_vec2()).floor()
                + 0.2
                + 0.6 * uniform(),
            direction: direction(360.0 * uniform()),
        });
        let rays: Vec<Ray> = rays
            .filter(|ray| terrain.tile(ray.origin.as_ivec2()) == Tile::Floor)
            .take(RAYS)
            .collect();
        let nanoseconds = |trace: &dyn Fn(&Ray) -> f32| {
            crate::median_seconds(|| _ = black_box(rays.iter().map(trace).sum::<f32>())) * 1e9
                / RAYS as f64
        };

        let cells = (-1..=size.y).flat_map(|y| (-1..=size.x).map(move |x| IVec2::new(x, y)));
        let walls: Vec<IVec2> = cells.filter(|cell| terrain.tile(*cell) == Tile::Wall).collect();
        let voxels = Voxels::new(
            Vector::ONE,
            &walls.iter().map(|it| IVector::new(it.x, it.y)).collect::<Vec<_>>(),
        );
        let square = |cell: &IVec2| {
            (
                Pose::translation(cell.x as f32 + 0.5, cell.y as f32 + 0.5),
                SharedShape::cuboid(0.5, 0.5),
            )
        };
        let tree = Compound::new(walls.iter().map(square).collect());

        let ours = nanoseconds(&|ray| {
            terrain.path(*ray, Ballistics::bouncing(2)).map(|leg| leg.impact.distance).sum()
        });
        let (voxels, tree) = (
            nanoseconds(&|ray| parry_path(&voxels, ray)),
            nanoseconds(&|ray| parry_path(&tree, ray)),
        );
        println!(
            "Ray with 2 ricochets, {} x {}: {ours:.0} ns; Parry's voxels {voxels:.0} ns, its BVH {tree:.0} ns; {:.1} times its best",
            size.x,
            size.y,
            voxels.min(tree) / ours,
        );
    }
}

fn parry_path(walls: &impl RayCast, ray: &Ray) -> f32 {
    let [origin, direction] = [ray.origin, ray.direction].map(|it| Vector::new(it.x, it.y));
    let (mut ray, mut length) = (parry2d::query::Ray::new(origin, direction), 0.0);
    for _ in 0..3 {
        let Some(hit) = walls.cast_local_ray_and_get_normal(&ray, 1_000.0, true) else { break };
        ray = parry2d::query::Ray::new(
            ray.point_at(hit.time_of_impact) + hit.normal * 1e-3,
            ray.dir.reflect(hit.normal),
        );
        length += hit.time_of_impact;
    }
    length
}
