use glam::{Vec2, Vec3};

/// A perspective camera with y up. It never rolls, so each row of its picture meets level ground at one depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub eye: Vec3,
    right: Vec3,
    down: Vec3,
    forward: Vec3,
    /// Of its picture, in pixels.
    pub size: Vec2,
    /// The pixels that a unit covers at a depth of 1.
    pub focal: f32,
}

impl Lens {
    /// Anything nearer is cut off.
    const NEAR: f32 = 0.4;

    pub fn looking(eye: Vec3, at: Vec3, size: Vec2) -> Self {
        let forward = (at - eye).normalize_or(Vec3::X);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::Z);
        Self {
            eye,
            right,
            down: forward.cross(right),
            forward,
            size,
            focal: (size.y * 0.95).max(size.x * 0.45),
        }
    }

    /// The same view in another number of pixels.
    pub fn scaled(self, by: f32) -> Self {
        Self { size: (self.size * by).round().max(Vec2::ONE), focal: self.focal * by, ..self }
    }

    /// Right, down, and depth.
    pub fn to_view(self, point: Vec3) -> Vec3 {
        let offset = point - self.eye;
        Vec3::new(self.right.dot(offset), self.down.dot(offset), self.forward.dot(offset))
    }

    fn to_pixel(self, seen: Vec3) -> Vec2 {
        self.size / 2.0 + seen.truncate() * self.focal / seen.z
    }

    /// Its pixel and its depth, unless it is behind the camera.
    pub fn project(self, point: Vec3) -> Option<(Vec2, f32)> {
        Some(self.to_view(point))
            .filter(|it| it.z >= Self::NEAR)
            .map(|it| (self.to_pixel(it), it.z))
    }

    /// The pixels of the part of a convex polygon that is in front of the camera.
    pub fn outline(self, corners: &[Vec3]) -> impl Iterator<Item = Vec2> {
        let edges = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(move |(a, b)| (self.to_view(*a), self.to_view(*b)));
        edges.flat_map(move |(a, b)| {
            let crossing = ((a.z >= Self::NEAR) != (b.z >= Self::NEAR))
                .then(|| a.lerp(b, (Self::NEAR - a.z) / (b.z - a.z)));
            (a.z >= Self::NEAR)
                .then_some(a)
                .into_iter()
                .chain(crossing)
                .map(move |it| self.to_pixel(it))
        })
    }

    /// The same of a line.
    pub fn segment(self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let [a, b] = ends.map(|it| self.to_view(it));
        let cut = |end: Vec3| {
            if end.z >= Self::NEAR { end } else { a.lerp(b, (Self::NEAR - a.z) / (b.z - a.z)) }
        };
        (a.z.max(b.z) >= Self::NEAR).then(|| [a, b].map(|it| self.to_pixel(cut(it))))
    }

    /// The way through a pixel, for each unit of depth.
    pub fn ray(self, pixel: Vec2) -> Vec3 {
        let offset = (pixel - self.size / 2.0) / self.focal;
        self.forward + self.right * offset.x + self.down * offset.y
    }
}
