use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obb {
    pub centre: Vec2,
    /// The unit vector along its length.
    pub axis: Vec2,
    /// Half its length and half its width.
    pub half: Vec2,
}

/// A box square to the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Obb {
    pub fn new(centre: Vec2, size: Vec2, degrees: f32) -> Self {
        Self { centre, axis: super::direction(degrees), half: size / 2.0 }
    }

    /// A world vector as its parts along and across the box.
    #[inline]
    pub fn to_local(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    /// The world point that lies `local` along and across from the centre.
    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.centre + self.axis.rotate(local)
    }

    /// Clockwise on screen.
    pub fn corners(&self) -> [Vec2; 4] {
        [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|it| self.point(self.half * Vec2::from(it)))
    }

    #[inline]
    pub fn inflated(&self, margin: f32) -> Self {
        Self { half: self.half + margin, ..*self }
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.to_local(point - self.centre).abs().cmple(self.half).all()
    }

    /// The point of the box, on or in it, that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        self.point(self.to_local(point - self.centre).clamp(-self.half, self.half))
    }

    pub fn touches_circle(&self, centre: Vec2, radius: f32) -> bool {
        self.nearest_point(centre).distance_squared(centre) <= radius * radius
    }

    pub fn bounds(&self) -> Aabb {
        let reach = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        Aabb { min: self.centre - reach, max: self.centre + reach }
    }
}

impl From<Aabb> for Obb {
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self { centre: (min + max) / 2.0, axis: Vec2::X, half: (max - min) / 2.0 }
    }
}

impl Aabb {
    #[inline]
    pub fn around(centre: Vec2, reach: f32) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline]
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn inflated(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self::around(point, 0.0))
    }
}
