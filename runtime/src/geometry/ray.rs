//! Rays against single shapes. A moving body is a ray against shapes inflated by its size.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Aabb, Obb};

/// An overlap shallower than this, in tiles, is a touch. A ricochet starts on a surface, give or
/// take rounding, and must neither hit that surface again nor slip behind it.
pub const SKIN: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    pub origin: Vec2,
    /// A unit vector.
    pub direction: Vec2,
}

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    pub distance: f32,
    pub normal: Vec2,
    pub feature: Feature,
}

/// A hit within [`SKIN`] of a corner favours neither face: it goes straight back. Features that
/// are met at the same distance yield to those later in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    OuterCorner,
    Face,
    InnerCorner,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// A point as its distances along the ray and to the right of it.
    #[inline]
    pub fn locate(&self, point: Vec2) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(self.direction.dot(offset), self.direction.perp_dot(offset))
    }

    #[inline]
    pub fn reflected(&self, impact: &Impact) -> Self {
        Self { origin: self.at(impact.distance), direction: self.direction.reflect(impact.normal) }
    }

    #[inline]
    pub(super) fn corner(&self, distance: f32, feature: Feature) -> Impact {
        Impact { distance, normal: -self.direction, feature }
    }

    /// Where the ray enters a box from outside.
    #[inline]
    pub fn hit_box(&self, shape: &Obb) -> Option<Impact> {
        // Mirrored so that the ray runs up both axes, the near faces are at -half.
        let direction = shape.to_local(self.direction);
        let mirror = Vec2::ONE.copysign(direction);
        let origin = shape.to_local(self.origin - shape.centre) * mirror;
        let pace = direction.abs().max(Vec2::splat(1e-9));
        let enter = ((-shape.half - origin) / pace).max_element().max(0.0);
        let leave = ((shape.half - SKIN - origin) / pace).min_element();
        if enter > leave {
            return None;
        }
        let depth = origin + pace * enter + shape.half;
        if depth.max_element() < SKIN {
            return Some(self.corner(enter, Feature::OuterCorner));
        }
        let face = if depth.x < depth.y { Vec2::X } else { Vec2::Y };
        let normal = shape.axis.rotate(-face * mirror);
        (depth.min_element() < SKIN).then_some(Impact {
            distance: enter,
            normal,
            feature: Feature::Face,
        })
    }

    /// How far the ray runs before it is in the box: 0 if it starts there.
    #[inline]
    pub fn distance_into(&self, shape: &Obb) -> Option<f32> {
        if shape.contains(self.origin) {
            Some(0.0)
        } else {
            self.hit_box(shape).map(|hit| hit.distance)
        }
    }

    /// How far the ray runs before it is in the circle: 0 if it starts there.
    pub fn distance_into_circle(&self, centre: Vec2, radius: f32) -> Option<f32> {
        let Vec2 { x: along, y: aside } = self.locate(centre);
        let half_chord = (radius * radius - aside * aside).sqrt();
        (aside.abs() <= radius && along + half_chord >= 0.0).then(|| (along - half_chord).max(0.0))
    }

    /// Whether the first `length` of the ray touches the box.
    #[inline]
    pub fn crosses(&self, bounds: Aabb, length: f32) -> bool {
        // The separating axis theorem again: the box's two axes, and the ray's normal.
        let Obb { centre, half, .. } = bounds.into();
        bounds.overlaps(Aabb::spanning(self.origin, self.at(length)))
            && self.locate(centre).y.abs() <= half.dot(self.direction.perp().abs())
    }

    /// The impact that counts when the ray could meet two surfaces, and whether it is the second.
    pub fn first_of(&self, a: Impact, b: Impact) -> (Impact, bool) {
        let second = if (a.distance - b.distance).abs() > SKIN {
            b.distance < a.distance
        } else if (a.feature, b.feature) == (Feature::Face, Feature::Face)
            && a.normal.dot(b.normal) < 0.999
        {
            return (self.corner(a.distance.min(b.distance), Feature::InnerCorner), false);
        } else {
            b.feature > a.feature
        };
        (if second { b } else { a }, second)
    }
}
