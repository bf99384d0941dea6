//! The separating axis theorem, for two boxes.
//!
//! Project both boxes onto a line and each casts an interval, like a shadow. If the intervals have
//! a gap on any line, the boxes are apart. Only the directions of the boxes' own sides need trying,
//! which makes four. If all four overlap, the boxes do, and the shallowest overlap is the shortest
//! push that parts them.
//!
//! All four axes are always worked out: they share their products, so that is cheaper than
//! branching after each one.

use glam::Vec2;

use super::Obb;

/// Both boxes' intervals on one axis, measured from the first box's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// A unit vector that never points away from the second box.
    pub axis: Vec2,
    /// How far along the axis the second box's centre lies.
    pub offset: f32,
    /// Half the length of each box's interval.
    pub reach: [f32; 2],
}

impl Projection {
    /// How far the second box must move along the axis to clear the first. A gap is negative.
    #[inline]
    pub fn overlap(&self) -> f32 {
        self.reach[0] + self.reach[1] - self.offset
    }

    /// The start and end of each box's interval.
    pub fn intervals(&self) -> [[f32; 2]; 2] {
        let [first, second] = self.reach;
        [[-first, first], [self.offset - second, self.offset + second]]
    }
}

/// The axes are the first box's length and width, then the second's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub projections: [Projection; 4],
}

/// The answer of a [`Test`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// Which projection decided: the widest gap, or else the shallowest overlap.
    pub index: usize,
    /// From the first box towards the second.
    pub normal: Vec2,
    /// Negative when the boxes are apart.
    pub depth: f32,
}

#[inline]
pub fn test(a: &Obb, b: &Obb) -> Test {
    let between = b.centre - a.centre;
    // The cosine and sine of the angle between the boxes say how long each one's sides look from the other.
    let Vec2 { x: cos, y: sin } = a.to_local(b.axis).abs();
    let seen = |half: Vec2| Vec2::new(half.x * cos + half.y * sin, half.x * sin + half.y * cos);
    let (a_from_b, b_from_a) = (seen(a.half), seen(b.half));
    let project = |axis: Vec2, reach| {
        let offset = axis.dot(between);
        Projection { axis: axis * 1f32.copysign(offset), offset: offset.abs(), reach }
    };
    Test {
        projections: [
            project(a.axis, [a.half.x, b_from_a.x]),
            project(a.axis.perp(), [a.half.y, b_from_a.y]),
            project(b.axis, [a_from_b.x, b.half.x]),
            project(b.axis.perp(), [a_from_b.y, b.half.y]),
        ],
    }
}

impl Test {
    #[inline]
    pub fn separation(&self) -> Separation {
        let (mut index, mut depth) = (0, self.projections[0].overlap());
        for other in 1..4 {
            let overlap = self.projections[other].overlap();
            index = std::hint::select_unpredictable(overlap < depth, other, index);
            depth = if overlap < depth { overlap } else { depth };
        }
        Separation { index, normal: self.projections[index].axis, depth }
    }
}
