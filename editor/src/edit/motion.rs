use bankshot_runtime::geometry::direction;
use glam::{IVec2, Vec2};

use super::{Lattice, Placed, Pose};

/// A flip from top to bottom or none, then a turn, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    flips: bool,
    degrees: f32,
    axis: Vec2,
    shift: Vec2,
}

impl Motion {
    pub const NONE: Self = Self { flips: false, degrees: 0.0, axis: Vec2::X, shift: Vec2::ZERO };

    pub fn turn(pivot: Vec2, degrees: f32) -> Self {
        Self::about(pivot, false, degrees.rem_euclid(360.0))
    }

    /// On axis 0 left and right change places, and on axis 1 top and bottom.
    pub fn flip(pivot: Vec2, axis: usize) -> Self {
        Self::about(pivot, true, [180.0, 0.0][axis])
    }

    fn about(pivot: Vec2, flips: bool, degrees: f32) -> Self {
        let motion = Self { flips, degrees, axis: direction(degrees), shift: Vec2::ZERO };
        motion.shifted(pivot - motion.point(pivot))
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { shift: self.shift + by, ..self }
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.axis.rotate(if self.flips { point.with_y(-point.y) } else { point }) + self.shift
    }

    pub fn cell(self, cell: IVec2) -> IVec2 {
        Lattice::CELLS.cell(self.point(Lattice::CELLS.middle(cell)))
    }

    pub fn piece<P: Placed>(self, piece: &P) -> P {
        let (mut moved, pose) = (piece.clone(), piece.pose());
        let degrees = self.degrees + if self.flips { -pose.degrees } else { pose.degrees };

        let lap = if !piece.has_a_front() && degrees != pose.degrees { 180.0 } else { 360.0 };
        let degrees = tidy(Vec2::splat(degrees.rem_euclid(lap))).x;
        moved.set_pose(Pose { centre: tidy(self.point(pose.centre)), degrees, ..pose });
        moved.set_route(
            piece.route().into_iter().flatten().map(|it| tidy(self.point(*it))).collect(),
        );
        moved
    }
}

/// Without the tail of digits that would otherwise be saved, and without a negative zero.
pub fn tidy(value: Vec2) -> Vec2 {
    ((value.as_dvec2() * 1e3).round() / 1e3).as_vec2() + 0.0
}

pub fn rounded(value: Vec2, step: f32) -> Vec2 {
    tidy((value / step).round() * step)
}
