//! What never changes in a match: the platform and the blocks on it. The plan's y is the world's z,
//! and the platform's top is at height 0.

use bankshot_levels::Grid;
use bankshot_levels::hover::{Deck, Form, HoverLevel};
use glam::{IVec2, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::geometry::{Aabb, Obb};

pub const THICKNESS: f32 = 3.0;
pub const LAVA: f32 = -26.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Vec3,
    pub turn: Quat,
}

pub fn raised(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

pub fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

impl Pose {
    /// Upright, with its own x along `axis`.
    pub fn upright(at: Vec3, axis: Vec2) -> Self {
        Self { at, turn: Quat::from_rotation_y(-axis.to_angle()) }
    }

    pub fn point(self, local: Vec3) -> Vec3 {
        self.at + self.turn * local
    }

    /// On the plan.
    pub fn heading(self) -> Vec2 {
        flat(self.turn * Vec3::X).normalize_or(Vec2::X)
    }
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub form: Form,
    pub shape: Obb,
    pub height: f32,
    /// Of each cube.
    pub mass: f32,
    /// Its places in the list of all cubes.
    pub cubes: std::ops::Range<usize>,
}

impl Solid {
    pub fn pose(&self) -> Pose {
        Pose::upright(raised(self.shape.centre, self.height / 2.0), self.shape.axis)
    }

    pub fn half(&self) -> Vec3 {
        raised(self.shape.half, self.height / 2.0)
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        raised(self.shape.nearest_point(flat(point)), point.y.clamp(0.0, self.height))
            .distance(point)
    }

    /// Where each of its cubes stands at first, from the bottom up.
    pub fn stack(&self) -> impl Iterator<Item = Pose> {
        let (pose, half, size) =
            (self.pose(), self.half(), (self.shape.half * 2.0).round().as_uvec2());
        (0..self.cubes.len() as u32).map(move |index| {
            let cell = glam::UVec3::new(
                index % size.x,
                index / size.element_product(),
                index / size.x % size.y,
            );
            Pose { at: pose.point(cell.as_vec3() + 0.5 - half), ..pose }
        })
    }
}

#[derive(Debug)]
pub struct Layout {
    pub platform: Grid<Deck>,
    /// Rectangles that make up the platform.
    pub slabs: Vec<Aabb>,
    pub solids: Vec<Solid>,
    /// For each lane, its place and heading.
    pub starts: Vec<[Vec2; 2]>,
}

pub fn slabs(platform: &Grid<Deck>) -> Vec<Aabb> {
    let (mut done, mut growing) = (Vec::new(), Vec::<Aabb>::new());
    for y in 0..=platform.size().y {
        let row: Vec<_> = (0..platform.size().x)
            .filter(|x| platform.get(IVec2::new(*x, y)) == Some(Deck::Floor))
            .collect();
        let slab = |run: &[i32]| {
            let [min, max] = [IVec2::new(run[0], y), IVec2::new(run[run.len() - 1], y) + 1]
                .map(|it| it.as_vec2());
            let above = growing.iter().position(|it| (it.min.x, it.max.x) == (min.x, max.x));
            Aabb { min: above.map_or(min, |it| growing.swap_remove(it).min), max }
        };
        let next = row.chunk_by(|a, b| a + 1 == *b).map(slab).collect();
        done.extend(std::mem::replace(&mut growing, next));
    }
    done
}

impl Layout {
    pub fn of(level: &HoverLevel) -> Self {
        let mut first = 0;
        let solids = level.blocks().map(|(piece, block)| {
            let (settings, cubes) = (block.settings(), first..first + block.cubes());
            first = cubes.end;
            Solid {
                form: block.form,
                shape: Obb::new(piece.at, block.size, piece.degrees),
                height: settings.height as f32,
                mass: settings.mass,
                cubes,
            }
        });
        let starts = level
            .tanks()
            .map(|(_, it, _)| [it.at, crate::geometry::direction(it.degrees)])
            .collect();
        Self {
            solids: solids.collect(),
            slabs: slabs(&level.platform),
            platform: level.platform.clone(),
            starts,
        }
    }

    pub fn has_floor(&self, point: Vec2) -> bool {
        self.platform.get(point.floor().as_ivec2()) == Some(Deck::Floor)
    }
}
