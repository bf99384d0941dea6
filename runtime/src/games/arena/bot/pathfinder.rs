//! A* round whatever stops a tank, on a lattice of points where its hull has room.
//!
//! Where everything is a whole tile and the hull fits one, the lattice is the tiles' centres.
//! Otherwise it is twice as fine, which finds gaps between free walls and cannot step over a thin
//! one. Room is tested only at the points that a search reaches, so nothing is prepared or kept
//! up to date.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bankshot_levels::arena::Tile;
use glam::{IVec2, Vec2};

use super::Bot;
use super::footing::toil;
use crate::games::arena::Terrain;
use crate::games::arena::terrain::Solids;
use crate::geometry::Aabb;

/// The most points that one search expands. It then heads for the nearest that it found.
const BUDGET: u32 = 12_000;
/// The most points of a route that are kept. The bot plans again before it gets further.
const ROUTE_POINTS: usize = 96;
/// The most teleporters of a group at which a route hopes to come out.
const MOST_EXITS: usize = 8;
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;

/// Working memory that all bots share.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    nodes: Vec<Node>,
    /// Nodes with another stamp are left over from earlier searches.
    stamp: u32,
    /// Estimated total, estimated rest, index.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    pub(super) solids: Solids,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    stamp: u32,
    /// `None` where it cannot go.
    toll: Option<u16>,
    cost: u32,
    parent: u32,
}

struct Lattice<'a> {
    terrain: &'a Terrain,
    spacing: f32,
    size: IVec2,
    clearance: f32,
}

impl Lattice<'_> {
    fn point(&self, node: IVec2) -> Vec2 {
        node.as_vec2() * self.spacing + 0.5
    }

    fn nearest(&self, point: Vec2) -> IVec2 {
        ((point - 0.5) / self.spacing + 0.5).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn index(&self, node: IVec2) -> u32 {
        (node.y * self.size.x + node.x) as u32
    }

    fn node(&self, index: u32) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn has_room(&self, node: IVec2) -> bool {
        if self.spacing == 1.0 {
            return self.terrain.tile(node) == Tile::Floor;
        }
        let point = self.point(node);
        let mut near = self.terrain.obstacles(Aabb::around(point, self.clearance));
        !near.any(|it| self.terrain.shape(it).touches_circle(point, self.clearance))
    }
}

impl Pathfinder {
    /// Fills `route`, goal first, with the way to where `distance_left` is 0, or else as near as it
    /// gets, through points that are `allowed`. Returns how many points were expanded.
    pub(super) fn plan(
        &mut self,
        bot: &Bot<'_>,
        distance_left: impl Fn(Vec2) -> f32,
        allowed: impl Fn(Vec2) -> bool,
        route: &mut Vec<Vec2>,
    ) -> u32 {
        self.search(
            bot,
            bot.scene.terrain,
            distance_left,
            |point| allowed(point).then_some(0),
            route,
        )
    }

    /// The same on some other terrain, where a point that is allowed may have a toll, in tenths of a step.
    pub(super) fn search(
        &mut self,
        bot: &Bot<'_>,
        terrain: &Terrain,
        distance_left: impl Fn(Vec2) -> f32,
        toll: impl Fn(Vec2) -> Option<u32>,
        route: &mut Vec<Vec2>,
    ) -> u32 {
        let tank = bot.tank;
        let clearance = (tank.half.y + 0.08).max(0.8 * tank.half.x).max(0.26);
        let per_tile = if terrain.has_boxes() || clearance >= 0.5 { 2 } else { 1 };
        let size = (terrain.size().as_ivec2() - 1) * per_tile + 1;
        let lattice = Lattice { terrain, spacing: 1.0 / per_tile as f32, size, clearance };
        self.nodes.resize(self.nodes.len().max(size.element_product() as usize), Node::default());
        self.stamp += 1;
        self.open.clear();

        let start = lattice.nearest(tank.position());
        // A little greedy: routes stay near the shortest, and open ground is not searched in breadth.
        let per_tile_left = 1.2 * (STRAIGHT * per_tile as u32) as f32;
        let estimate = |node| (distance_left(lattice.point(node)) * per_tile_left + 0.99) as u32;
        let first = lattice.index(start);
        self.nodes[first as usize] =
            Node { stamp: self.stamp, toll: Some(0), cost: 0, parent: first };
        self.open.push(Reverse((estimate(start), estimate(start), first)));
        let (mut nearest, mut expanded) = ((u32::MAX, first), 0);
        while let Some(Reverse((total, rest, index))) = self.open.pop() {
            let cost = self.nodes[index as usize].cost;
            if total != cost + rest {
                continue;
            }
            if rest < nearest.0 || rest == 0 {
                nearest = (rest, index);
            }
            expanded += 1;
            if (rest == 0 && index != first) || expanded == BUDGET {
                break;
            }
            let node = lattice.node(index);
            let mut reach = |step: IVec2, price: u32| {
                let next = node + step;
                if !(next.cmpge(IVec2::ZERO) & next.cmplt(size)).all() {
                    return false;
                }
                let slot = &mut self.nodes[lattice.index(next) as usize];
                if slot.stamp != self.stamp {
                    let point = lattice.point(next);
                    let has_room = lattice.has_room(next)
                        && !(terrain.has_explosives() && bot.is_by_explosive(point));
                    let toll = has_room.then(|| toll(point)).flatten().map(|it| it as u16);
                    *slot = Node { stamp: self.stamp, toll, cost: u32::MAX, parent: 0 };
                }
                let Some(toll) = slot.toll else { return false };
                let price = u32::from(toll)
                    + if terrain.turf.is_plain() {
                        price
                    } else {
                        price * toil(terrain.turf.under(lattice.point(next))) / 10
                    };
                if cost + price < slot.cost {
                    (slot.cost, slot.parent) = (cost + price, index);
                    let rest = estimate(next);
                    self.open.push(Reverse((slot.cost + rest, rest, lattice.index(next))));
                }
                toll == 0
            };
            const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let open = SIDES.map(|side| reach(side, STRAIGHT));
            // A diagonal needs both its sides, or it would cut a corner.
            for side in (0..4).filter(|&side| open[side] && open[(side + 1) % 4]) {
                reach(SIDES[side] + SIDES[(side + 1) % 4], DIAGONAL);
            }
            if !terrain.turf.is_plain()
                && node % per_tile == IVec2::ZERO
                && !bot.scene.world.resting.contains_key(&(node / per_tile).to_array())
            {
                for &exit in terrain.turf.group_of(node / per_tile).iter().take(MOST_EXITS) {
                    reach(exit * per_tile - node, STRAIGHT);
                }
            }
        }

        route.clear();
        let back = std::iter::successors(Some(nearest.1), |&index| {
            Some(self.nodes[index as usize].parent)
        });
        route.extend(
            back.take_while(|&index| index != first)
                .map(|index| lattice.point(lattice.node(index))),
        );
        route.drain(..route.len().saturating_sub(ROUTE_POINTS));
        expanded
    }
}
