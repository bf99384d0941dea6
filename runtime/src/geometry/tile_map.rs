//! A small square swept through a grid of solid tiles.
//!
//! The walk follows the square's leading corner from grid line to grid line. Each crossing brings
//! at most two new tiles into contact: the one that the corner enters, and the one beside it if the
//! square still straddles the previous row or column. Only tiles are tested, never their edges, so
//! the seam between two tiles cannot be hit and a diagonal of tiles cannot be threaded.

use std::hint::select_unpredictable as select;

use glam::{IVec2, Vec2};

use super::{Aabb, Feature, Impact, Ray, SKIN};

/// A byte of flags a tile. A query's mask picks the flags that count as solid.
#[derive(Clone, Debug)]
pub struct TileMap {
    size: IVec2,
    /// A ring of border tiles stops every walk, so the walk needs no test for the edge.
    flags: Vec<u8>,
}

/// Distances in the walk are integers: they add up exactly, and compare in one cycle.
const UNIT: f32 = (1 << 24) as f32;

/// The walk's progress along one axis, as distances along the ray.
#[derive(Clone, Copy)]
struct Lane {
    /// To the next grid line.
    next: i64,
    /// Between grid lines.
    pitch: i64,
    /// Before `next`, from which the square lies within one row or column.
    aligned: i64,
    /// Between neighbouring tiles in `flags`.
    stride: isize,
}

impl Lane {
    /// The lane, and the column or row of the leading corner.
    #[inline]
    fn start(origin: f32, direction: f32, half: f32, stride: i32, tiles: i32) -> (Self, i32) {
        const PARALLEL: f32 = 1e-8;
        let sign = 1f32.copysign(direction);
        let lead = origin + sign * half;
        let tile = ((lead - sign * SKIN) as i32).clamp(0, tiles - 1);
        let to_line = (tile as f32 + 0.5 - lead) * sign + 0.5;
        let to_line = if direction.abs() < PARALLEL { to_line.max(SKIN) } else { to_line };
        let pitch = UNIT / direction.abs().max(PARALLEL);
        let lane = Self {
            next: (to_line * pitch) as i64,
            pitch: pitch as i64,
            aligned: ((1.0 - 2.0 * half + SKIN) * pitch) as i64,
            stride: (sign as i32 * stride) as isize,
        };
        (lane, tile)
    }

    /// How far the leading corner is into its tile at `distance`, as a share of the tile.
    #[inline]
    fn depth(&self, distance: i64) -> f32 {
        1.0 - (self.next - distance) as f32 / self.pitch as f32
    }
}

impl TileMap {
    pub fn new(size: IVec2, border: u8, flags_at: impl Fn(IVec2) -> u8) -> Self {
        let inside = |cell: IVec2| cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all();
        let cells = (-1..=size.y).flat_map(|y| (-1..=size.x).map(move |x| IVec2::new(x, y)));
        Self {
            size,
            // The last row too can then be read four at a time.
            flags: cells
                .map(|cell| if inside(cell) { flags_at(cell) } else { border })
                .chain([0; 3])
                .collect(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        ((cell.y + 1) * (self.size.x + 2) + cell.x + 1) as usize
    }

    /// The flags of a tile on the board or in the ring round it.
    #[inline]
    pub fn flags(&self, cell: IVec2) -> u8 {
        self.flags[self.index(cell)]
    }

    pub fn clear(&mut self, cell: IVec2) {
        let index = self.index(cell);
        self.flags[index] = 0;
    }

    /// The first and last tile that `area` touches, on the board or in the ring round it.
    #[inline]
    pub fn tiles_in(&self, area: Aabb) -> [IVec2; 2] {
        // Shifted to be positive, where truncation is the floor.
        [area.min, area.max]
            .map(|corner| ((corner + 1.0).as_ivec2() - 1).clamp(IVec2::NEG_ONE, self.size))
    }

    /// The first solid tile met by a square of side `2 * half`, under one tile, that starts clear
    /// of them all. `None` if that is beyond `limit`.
    #[inline]
    pub fn sweep(&self, ray: &Ray, half: f32, mask: u8, limit: f32) -> Option<(Impact, IVec2)> {
        let width = self.size.x + 2;
        let (mut x, column) = Lane::start(ray.origin.x, ray.direction.x, half, 1, self.size.x);
        let (mut y, row) = Lane::start(ray.origin.y, ray.direction.y, half, width, self.size.y);
        let flags = |index: isize| self.flags[index as usize] & mask;
        let limit = (limit * UNIT) as i64;
        let mut lead = self.index(IVec2::new(column, row)) as isize;
        let (crosses_x, distance, beside) = loop {
            // Which line comes next is a coin toss, so nothing here may branch on it.
            let crosses_x = x.next <= y.next;
            let distance = x.next.min(y.next).max(0);
            if distance > limit {
                return None;
            }
            lead += select(crosses_x, x.stride, y.stride);
            let straddles = distance < select(crosses_x, y.next - y.aligned, x.next - x.aligned);
            let beside = lead - select(straddles, select(crosses_x, y.stride, x.stride), 0);
            if flags(lead) | flags(beside) != 0 {
                break (crosses_x, distance, beside);
            }
            x.next += select(crosses_x, x.pitch, 0);
            y.next += select(crosses_x, 0, y.pitch);
        };

        let (crossed, other) = select(crosses_x, (x, y), (y, x));
        let (depth, distance) = (other.depth(distance), distance as f32 / UNIT);
        let impact = if depth < SKIN && flags(beside) == 0 {
            ray.corner(distance, Feature::OuterCorner)
        } else if depth > 1.0 - SKIN && flags(lead - crossed.stride + other.stride) != 0 {
            ray.corner(distance, Feature::InnerCorner)
        } else {
            let face = f32::from(crosses_x);
            let normal = Vec2::new(face, 1.0 - face).copysign(-ray.direction);
            Impact { distance, normal, feature: Feature::Face }
        };
        // Of two solid tiles, the one in front of the square's centre takes the hit.
        let hits_lead = (flags(lead) != 0) & ((flags(beside) == 0) | (depth > half));
        let hit = select(hits_lead, lead, beside) as i32;
        Some((impact, IVec2::new(hit % width, hit / width) - 1))
    }

    /// Whether a patch of at most 4 x 4 tiles is all clear, found with no branch on its size or content.
    #[inline]
    pub fn is_small_and_clear(&self, [first, last]: [IVec2; 2], mask: u8) -> bool {
        let span = last - first;
        let row = |down: i32| {
            let bytes =
                self.flags[self.index(first + IVec2::new(0, down.min(span.y)))..].first_chunk();
            bytes.map_or(u32::MAX, |it| u32::from_le_bytes(*it))
        };
        span.as_uvec2().max_element() < 4
            && (row(0) | row(1) | row(2) | row(3))
                & (u32::from_le_bytes([mask; 4]) >> (24 - 8 * span.x))
                == 0
    }

    /// Covers the solid tiles in `area` with rectangles, each as large as it can be within those
    /// tiles. A row of tiles becomes one box, which has no seams for a sliding body to catch on.
    #[inline]
    pub fn blocks_in(&self, area: Aabb, mask: u8, blocks: &mut Vec<Aabb>) {
        let corners = self.tiles_in(area);
        blocks.clear();
        if !self.is_small_and_clear(corners, mask) {
            self.cover(corners, mask, blocks);
        }
    }

    fn cover(&self, [first, last]: [IVec2; 2], mask: u8, blocks: &mut Vec<Aabb>) {
        let solid = |x, y| self.flags(IVec2::new(x, y)) & mask != 0;
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let middle = Vec2::new(x as f32, y as f32) + 0.5;
                if !solid(x, y) || blocks.iter().any(|block| block.contains(middle)) {
                    continue;
                }
                let (left, right) = widen(x, first.x, last.x, |x| solid(x, y));
                let (top, bottom) =
                    widen(y, first.y, last.y, |y| (left..right).all(|x| solid(x, y)));
                let [min, max] = [(left, top), (right, bottom)].map(|it| IVec2::from(it).as_vec2());
                blocks.push(Aabb { min, max });
            }
        }
    }
}

/// The start and end of the longest run round `from`, within `first..=last`, that `holds`.
#[inline]
fn widen(from: i32, first: i32, last: i32, holds: impl Fn(i32) -> bool) -> (i32, i32) {
    let start = (first..from).rev().take_while(|&it| holds(it)).last().unwrap_or(from);
    let end = (from + 1..last + 1).take_while(|&it| holds(it)).last().unwrap_or(from);
    (start, end + 1)
}
