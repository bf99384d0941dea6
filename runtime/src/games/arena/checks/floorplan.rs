//! The rooms of a board: the parts within which a hull of some width can get anywhere.
//!
//! Every obstacle, grown by half that width, is stamped on a lattice, and what is left is flooded.

use std::collections::{BTreeSet, VecDeque};

use glam::{IVec2, Vec2};

use crate::games::arena::Terrain;
use crate::geometry::{Aabb, Obb, SKIN};

/// Numbered from 1.
pub(super) type Room = u32;

const SOLID: Room = 0;
const UNFLOODED: Room = Room::MAX;

pub(super) struct Floorplan {
    size: IVec2,
    pub spacing: f32,
    rooms: Vec<Room>,
}

impl Floorplan {
    /// With a width of 0, it shows every gap that the lattice can.
    pub fn new(terrain: &Terrain, width: f32) -> Self {
        // The middle of a gap between tiles lies on the half-tile lattice. One between free boxes can lie
        // anywhere, so it gets a finer lattice and the benefit of the doubt.
        let (spacing, doubt) = match terrain.size().element_product() as u32 {
            _ if !terrain.has_boxes() => (0.5, 0.0),
            ..=6_400 => (0.125, 0.0625),
            6_401..=65_536 => (0.25, 0.125),
            _ => (0.5, 0.25),
        };
        let size = (terrain.size() / spacing).as_ivec2() + 1;
        let mut plan =
            Self { size, spacing, rooms: vec![UNFLOODED; size.element_product() as usize] };
        let clearance = (width / 2.0 - doubt - SKIN).max(spacing / 2.0);
        for obstacle in terrain.obstacles(Aabb::spanning(Vec2::NEG_ONE, terrain.size())) {
            plan.stamp(&terrain.shape(obstacle).inflated(clearance));
        }
        plan.flood();
        plan.join(terrain.turf.groups());
        plan
    }

    /// Makes one room of those that share a group of teleporters.
    fn join(&mut self, groups: &[Vec<IVec2>]) {
        for group in groups {
            let joined: BTreeSet<_> =
                group.iter().filter_map(|cell| self.room_at(cell.as_vec2() + 0.5)).collect();
            if let Some(&first) = joined.first().filter(|_| joined.len() > 1) {
                self.rooms
                    .iter_mut()
                    .filter(|room| joined.contains(room))
                    .for_each(|room| *room = first);
            }
        }
    }

    fn stamp(&mut self, shape: &Obb) {
        let (bounds, spacing, size) = (shape.bounds(), self.spacing, self.size);
        let nodes = |from: f32, to: f32, count: i32| {
            ((from / spacing).ceil() as i32).max(0)
                ..((to / spacing).floor() as i32).min(count - 1) + 1
        };
        for row in nodes(bounds.min.y, bounds.max.y, size.y) {
            let (mut left, mut right) = (bounds.min.x, bounds.max.x);
            for (axis, half) in [(shape.axis, shape.half.x), (shape.axis.perp(), shape.half.y)] {
                if axis.x.abs() > 1e-4 {
                    let middle =
                        shape.centre.x - axis.y * (row as f32 * spacing - shape.centre.y) / axis.x;
                    left = left.max(middle - half / axis.x.abs());
                    right = right.min(middle + half / axis.x.abs());
                }
            }
            let columns = nodes(left, right, size.x);
            if !columns.is_empty() {
                self.rooms[(row * size.x + columns.start) as usize..][..columns.len()].fill(SOLID);
            }
        }
    }

    /// The board's edge is solid, so an open node has all four.
    fn neighbours(&self, node: usize) -> [usize; 4] {
        [node - 1, node + 1, node - self.size.x as usize, node + self.size.x as usize]
    }

    fn flood(&mut self) {
        let (mut room, mut open) = (SOLID, Vec::new());
        for first in 0..self.rooms.len() {
            if self.rooms[first] == UNFLOODED {
                room += 1;
                self.rooms[first] = room;
                open.push(first);
            }
            while let Some(node) = open.pop() {
                for next in self.neighbours(node) {
                    if self.rooms[next] == UNFLOODED {
                        self.rooms[next] = room;
                        open.push(next);
                    }
                }
            }
        }
    }

    fn point(&self, node: usize) -> Vec2 {
        IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x).as_vec2() * self.spacing
    }

    fn nearest(&self, point: Vec2) -> IVec2 {
        (point / self.spacing + 0.5).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    /// The open nodes within `reach` of a point.
    fn nodes_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let [first, last] = [point - reach, point + reach].map(|it| self.nearest(it));
        let rows = (first.y..=last.y).map(|y| y * self.size.x);
        let nodes =
            rows.flat_map(move |start| (start + first.x) as usize..=(start + last.x) as usize);
        nodes.filter(move |&node| {
            self.rooms[node] != SOLID && self.point(node).distance(point) <= reach
        })
    }

    fn node_at(&self, point: Vec2) -> Option<usize> {
        let distance = |node: &usize| self.point(*node).distance(point);
        self.nodes_near(point, 0.75).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn room_at(&self, point: Vec2) -> Option<Room> {
        self.node_at(point).map(|node| self.rooms[node])
    }

    pub fn holds(&self, room: Room, point: Vec2) -> bool {
        let node = self.nearest(point);
        self.rooms[(node.y * self.size.x + node.x) as usize] == room
    }

    pub fn comes_within(&self, room: Room, point: Vec2, reach: f32) -> bool {
        self.nodes_near(point, reach).any(|node| self.rooms[node] == room)
    }

    /// The points of each room, by its number.
    pub fn points(&self) -> Vec<Vec<Vec2>> {
        let mut points =
            vec![Vec::new(); self.rooms.iter().max().map_or(0, |last| *last as usize + 1)];
        let open = self.rooms.iter().enumerate().filter(|(_, room)| **room != SOLID);
        open.for_each(|(node, room)| points[*room as usize].push(self.point(node)));
        points
    }

    /// For every place that this plan reaches from a point, the first spot on the way that `wide`
    /// has no room for. The way is the one with the fewest such spots.
    pub fn pinches<'a>(
        &'a self,
        wide: &Self,
        from: Vec2,
    ) -> impl Fn(Vec2) -> Option<Vec2> + use<'a> {
        const NONE: u32 = u32::MAX;
        let (mut pinch, mut seen) = (vec![NONE; self.rooms.len()], vec![false; self.rooms.len()]);
        let mut open: VecDeque<_> =
            wide.node_at(from).map(|node| (node, NONE)).into_iter().collect();
        while let Some((node, first)) = open.pop_front() {
            pinch[node] = first;
            for next in self.neighbours(node) {
                if self.rooms[next] == SOLID || std::mem::replace(&mut seen[next], true) {
                } else if wide.rooms[next] == SOLID {
                    open.push_back((next, if first == NONE { next as u32 } else { first }));
                } else {
                    open.push_front((next, first));
                }
            }
        }
        move |to| {
            Some(pinch[self.node_at(to)?])
                .filter(|it| *it != NONE)
                .map(|it| self.point(it as usize))
        }
    }
}
