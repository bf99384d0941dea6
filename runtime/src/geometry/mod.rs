//! Plane geometry with y down. Queries return their evidence, which the overlays draw.

mod box_tree;
mod obb;
mod point_grid;
mod ray;
pub mod sat;
mod tile_map;

pub use box_tree::BoxTree;
pub use obb::{Aabb, Obb};
pub use point_grid::PointGrid;
pub use ray::{Feature, Impact, Ray, SKIN};
pub use tile_map::TileMap;

use glam::Vec2;

/// The unit vector at an angle clockwise from right. Quarter turns are exact, so that a box set
/// square to the grid really is.
pub fn direction(degrees: f32) -> Vec2 {
    match degrees {
        90.0 => Vec2::Y,
        180.0 => Vec2::NEG_X,
        270.0 => Vec2::NEG_Y,
        _ => Vec2::from_angle(degrees.to_radians()),
    }
}

/// The angle of a vector, from 0 up to 360 clockwise from right.
pub fn degrees(direction: Vec2) -> f32 {
    bankshot_levels::arena::wrap_degrees(direction.to_angle().to_degrees())
}

/// Turns one unit vector towards another, by at most the angle of the unit vector `most`.
pub fn turn_towards(from: Vec2, goal: Vec2, most: Vec2) -> Vec2 {
    if from.dot(goal) >= most.x {
        goal
    } else {
        Vec2::new(most.x, most.y.copysign(from.perp_dot(goal))).rotate(from).normalize()
    }
}
