//! Everything that stands still: tiles, free boxes and the board's edge.

use std::collections::BTreeMap;

use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, PieceKind, Tile};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Ballistics, Ending, Leg, Turf, piece_shape};
use crate::geometry::{Aabb, BoxTree, Feature, Impact, Obb, Ray, SKIN, TileMap, sat};

const STOPS_TANKS: u8 = 1;
const STOPS_SHELLS: u8 = 2;
/// Only the board's edge has it.
const STOPS_LOBS: u8 = 4;

fn flags(tile: Tile) -> u8 {
    match tile {
        Tile::Floor => 0,
        Tile::Pit => STOPS_TANKS,
        _ => STOPS_TANKS | STOPS_SHELLS,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Obstacle {
    /// Column and row. The board's edge is a ring of wall tiles just outside it.
    Tile([i32; 2]),
    /// An index into [`Terrain::boxes`].
    Box(u32),
}

/// The hits that each obstacle has taken. At its [`Tile::strength`] it is gone.
pub type Damage = BTreeMap<Obstacle, u8>;

#[derive(Clone, Debug)]
pub struct Terrain {
    tiles: Grid<Tile>,
    map: TileMap,
    /// Free boxes, with the tile that each behaves like.
    boxes: Vec<(Obb, Tile)>,
    standing: Vec<bool>,
    tree: BoxTree,
    has_explosives: bool,
    pub turf: Turf,
    /// Of the floor.
    pub colour: [u8; 3],
}

impl Terrain {
    pub fn new(level: &ArenaLevel) -> Self {
        let boxes: Vec<_> = (level.pieces())
            .filter_map(|(_, piece)| match piece.kind {
                PieceKind::Box(free_box) => Some((piece_shape(piece), free_box.kind.tile()?)),
                PieceKind::Tank(_) => None,
            })
            .collect();
        let kinds = level.tiles.cells().filter_map(|cell| level.tiles.get(cell));
        let has_explosives =
            kinds.chain(boxes.iter().map(|it| it.1)).any(|it| it == Tile::Explosive);
        Self {
            has_explosives,
            turf: Turf::new(&level.ground),
            colour: level.colour,
            tiles: level.tiles.clone(),
            map: Self::map_of(&level.tiles),
            tree: BoxTree::new(boxes.iter().map(|(shape, _)| shape.bounds())),
            standing: vec![true; boxes.len()],
            boxes,
        }
    }

    fn map_of(tiles: &Grid<Tile>) -> TileMap {
        TileMap::new(tiles.size(), flags(Tile::Wall) | STOPS_LOBS, |cell| {
            flags(tiles.get(cell).unwrap_or_default())
        })
    }

    /// Puts back everything that `damage` has not destroyed.
    pub(super) fn reset(&mut self, damage: &Damage) {
        self.map = Self::map_of(&self.tiles);
        self.standing.fill(true);
        for (&obstacle, &hits) in damage {
            if hits >= self.kind(obstacle).strength() {
                self.remove(obstacle);
            }
        }
    }

    pub(super) fn remove(&mut self, obstacle: Obstacle) {
        match obstacle {
            Obstacle::Tile(cell) => self.map.clear(cell.into()),
            Obstacle::Box(index) => self.standing[index as usize] = false,
        }
    }

    /// A copy with some obstacles gone.
    pub(super) fn without(&self, goes: impl Fn(Obstacle, Tile) -> bool) -> Self {
        let mut terrain = self.clone();
        self.obstacles(Aabb::spanning(Vec2::ZERO, self.size()))
            .filter(|it| goes(*it, self.kind(*it)))
            .for_each(|it| terrain.remove(it));
        terrain
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        self.map.size().as_vec2()
    }

    /// What stands on a tile now. Off the board, wall.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        let tile = self.tiles.get(cell);
        tile.map_or(Tile::Wall, |tile| if self.map.flags(cell) == 0 { Tile::Floor } else { tile })
    }

    pub fn shape(&self, obstacle: Obstacle) -> Obb {
        match obstacle {
            Obstacle::Tile(cell) => Aabb::around(IVec2::from(cell).as_vec2() + 0.5, 0.5).into(),
            Obstacle::Box(index) => self.boxes[index as usize].0,
        }
    }

    /// The tile that an obstacle is, or behaves like, while it stands.
    #[inline]
    pub fn kind(&self, obstacle: Obstacle) -> Tile {
        match obstacle {
            Obstacle::Tile(cell) => self.tiles.get(cell.into()).unwrap_or(Tile::Wall),
            Obstacle::Box(index) => self.boxes[index as usize].1,
        }
    }

    /// Whether the level has such a tile or box.
    pub(super) fn has(&self, obstacle: Obstacle) -> bool {
        match obstacle {
            Obstacle::Tile(cell) => self.tiles.get(cell.into()).is_some(),
            Obstacle::Box(index) => (index as usize) < self.boxes.len(),
        }
    }

    pub fn has_boxes(&self) -> bool {
        !self.boxes.is_empty()
    }

    /// The free boxes that still stand and may reach into `area`.
    #[inline]
    pub fn boxes(&self, area: Aabb) -> impl Iterator<Item = (Obstacle, &Obb)> {
        self.boxes_where(move |bounds| bounds.overlaps(area))
    }

    #[inline]
    fn boxes_where(&self, wanted: impl Fn(Aabb) -> bool) -> impl Iterator<Item = (Obstacle, &Obb)> {
        let standing = self.tree.find(wanted).filter(|&index| self.standing[index]);
        standing.map(|index| (Obstacle::Box(index as u32), &self.boxes[index].0))
    }

    /// Every standing tile and box that may reach into `area`.
    pub(super) fn obstacles(&self, area: Aabb) -> impl Iterator<Item = Obstacle> {
        let [first, last] = self.map.tiles_in(area);
        let cells =
            (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| [x, y]));
        let tiles = cells.filter(|&cell| self.map.flags(cell.into()) != 0).map(Obstacle::Tile);
        tiles.chain(self.boxes(area).map(|(obstacle, _)| obstacle))
    }

    #[inline]
    pub(super) fn has_explosives(&self) -> bool {
        self.has_explosives
    }

    /// The explosive blocks that still stand and may reach into `area`.
    pub(super) fn explosives(&self, area: Aabb) -> impl Iterator<Item = Obstacle> {
        let near = self.has_explosives.then(|| self.obstacles(area));
        near.into_iter().flatten().filter(|it| self.kind(*it) == Tile::Explosive)
    }

    /// True only if nothing in `area` stops a tank. It is quick, and false when in doubt.
    #[inline]
    pub(super) fn is_plainly_clear(&self, area: Aabb) -> bool {
        !self.has_boxes() && self.map.is_small_and_clear(self.map.tiles_in(area), STOPS_TANKS)
    }

    /// The shapes that stop a tank in `area`, with neighbouring tiles joined.
    #[inline]
    pub(super) fn solids(&self, area: Aabb, solids: &mut Solids) {
        self.map.blocks_in(area, STOPS_TANKS, &mut solids.blocks);
        solids.boxes.clear();
        if self.has_boxes() {
            solids.boxes.extend(self.boxes(area).map(|(obstacle, shape)| (obstacle, *shape)));
        }
    }

    /// The one sweep behind every shell, aim ray and look ahead.
    #[inline]
    fn sweep(&self, ray: &Ray, half: f32, mask: u8, limit: f32) -> (Impact, Obstacle) {
        let nothing = (
            Impact { distance: limit, normal: Vec2::ZERO, feature: Feature::OuterCorner },
            IVec2::NEG_ONE,
        );
        let (mut impact, cell) =
            self.map.sweep(ray, half.min(0.45), mask, limit).unwrap_or(nothing);
        let mut obstacle = Obstacle::Tile(cell.into());
        if !self.has_boxes() {
            return (impact, obstacle);
        }
        let length = impact.distance;
        for (other, shape) in
            self.boxes_where(|bounds| ray.crosses(bounds.inflated(1.5 * half), length))
        {
            if flags(self.kind(other)) & mask != 0
                && let Some(hit) = ray.hit_box(&shape.inflated(half))
            {
                let (first, is_other) = ray.first_of(impact, hit);
                (impact, obstacle) = (first, if is_other { other } else { obstacle });
            }
        }
        (impact, obstacle)
    }

    /// The path of a shell from `ray` to the first obstacle, or as far as it flies.
    #[inline]
    pub fn leg(&self, ray: Ray, shell: Ballistics) -> Leg {
        let mask = if shell.is_lobbed { STOPS_LOBS } else { STOPS_SHELLS };
        let (impact, obstacle) = self.sweep(&ray, shell.radius, mask, shell.range);
        let ending = match self.kind(obstacle) {
            _ if shell.is_lobbed || impact.normal == Vec2::ZERO => Ending::Spent,
            Tile::Barrier | Tile::Absorbing | Tile::Explosive => Ending::Absorbed,
            Tile::Bouncy => Ending::Spring,
            _ => Ending::Ricochet,
        };
        Leg { ray, impact, obstacle, ending }
    }

    /// The whole path of a shell.
    #[inline]
    pub fn path(&self, ray: Ray, shell: Ballistics) -> impl Iterator<Item = Leg> {
        let mut next = Some((ray, shell));
        std::iter::from_fn(move || {
            let (ray, shell) = next?;
            let leg = self.leg(ray, shell);
            next = shell.after(&leg).map(|left| (ray.reflected(&leg.impact), left));
            Some(leg)
        })
    }

    /// Whether the usual shell could fly straight from one point to another.
    pub(super) fn is_clear(&self, origin: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - origin).normalize_and_length();
        self.sweep(&Ray { origin, direction }, super::Shell::RADIUS, STOPS_SHELLS, distance)
            .0
            .distance
            >= distance
    }

    /// Roughly how far a hull can drive along a ray, up to `limit`.
    pub(super) fn free_run(&self, ray: &Ray, hull_half: Vec2, limit: f32) -> f32 {
        // The largest square that is inside the hull at any heading, so that it starts in the clear.
        let half = hull_half.min_element() * 0.7;
        let run = self.sweep(ray, half, STOPS_TANKS, limit + hull_half.x).0.distance;
        (run - hull_half.x).max(0.0)
    }

    /// Whether a shape is on the board and clear of everything that stops a tank.
    pub fn has_room_for(&self, shape: &Obb) -> bool {
        let overlaps = |obstacle| sat::test(shape, &self.shape(obstacle)).separation().depth > SKIN;
        Aabb::spanning(Vec2::ZERO, self.size()).contains(shape.centre)
            && !self.obstacles(shape.bounds()).any(overlaps)
    }

    /// The nearest centre at which a hull has room, if there is one within 12 tiles.
    pub(super) fn nearest_room(&self, hull: &Obb) -> Option<Vec2> {
        self.nearest_room_where(hull, |_| true)
    }

    /// The nearest middle of a tile at which it has room, however far off. This looks at every tile.
    pub(super) fn any_room(&self, hull: &Obb) -> Option<Vec2> {
        let middles = self
            .tiles
            .cells()
            .filter(|cell| self.map.flags(*cell) == 0)
            .map(|cell| cell.as_vec2() + 0.5);
        let is_nearer = |best: Option<Vec2>, it: Vec2| {
            best.is_none_or(|best| {
                it.distance_squared(hull.centre) < best.distance_squared(hull.centre)
            })
        };
        middles.fold(None, |best, centre| {
            if is_nearer(best, centre) && self.has_room_for(&Obb { centre, ..*hull }) {
                Some(centre)
            } else {
                best
            }
        })
    }

    pub(super) fn nearest_room_where(
        &self,
        hull: &Obb,
        is_free: impl Fn(&Obb) -> bool,
    ) -> Option<Vec2> {
        let suits = |hull: &Obb| self.has_room_for(hull) && is_free(hull);
        if suits(hull) {
            return Some(hull.centre);
        }
        let wanted = hull.centre.clamp(Vec2::ZERO, self.size());
        let middle = (wanted * 2.0).round();
        (1..=24).find_map(|ring: i32| {
            let square = (-ring..=ring).flat_map(|y| (-ring..=ring).map(move |x| IVec2::new(x, y)));
            let edge = square.filter(|step| ring == 1 || step.abs().max_element() == ring);
            let free = edge.map(|step| (middle + step.as_vec2()) / 2.0);
            let free = free.filter(|&centre| suits(&Obb { centre, ..*hull }));
            free.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
        })
    }
}

/// The answer of [`Terrain::solids`], kept between calls for its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    blocks: Vec<Aabb>,
    boxes: Vec<(Obstacle, Obb)>,
}

impl Solids {
    /// A block of tiles goes by the name of its first tile.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Obstacle, Obb)> {
        let blocks = self
            .blocks
            .iter()
            .map(|&block| (Obstacle::Tile(block.min.as_ivec2().into()), block.into()));
        blocks.chain(self.boxes.iter().copied())
    }
}
