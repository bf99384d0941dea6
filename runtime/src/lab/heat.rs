use glam::{IVec2, Vec2};

/// How often something happened in each square of a field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    /// The side of a square.
    pub pitch: f32,
    pub size: IVec2,
    /// Row after row.
    pub counts: Vec<u64>,
}

impl Heat {
    const MOST_SQUARES_A_SIDE: f32 = 128.0;

    pub(super) fn new(field: Vec2, finest: f32) -> Self {
        let pitch = finest * (field.max_element() / finest / Self::MOST_SQUARES_A_SIDE).ceil();
        let size = (field / pitch).ceil().as_ivec2();
        Self { pitch, size, counts: vec![0; size.element_product() as usize] }
    }

    pub(super) fn add(&mut self, point: Vec2) {
        let square = (point / self.pitch).as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        self.counts[(square.y * self.size.x + square.x) as usize] += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }

    /// The middle and the count of each square where it happened at all.
    pub fn squares(&self) -> impl Iterator<Item = (Vec2, u64)> {
        let middle = |index: i32| {
            (IVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5) * self.pitch
        };
        (0..)
            .zip(&self.counts)
            .filter(|(_, count)| **count > 0)
            .map(move |(index, count)| (middle(index), *count))
    }
}
