//! Where bots can hit from where they stand. Each casts a fan of shells' paths, so close together
//! that no tank could stand between two of them.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use bankshot_levels::ItemId;
use glam::{IVec2, Vec2};

use super::{Arena, Ballistics, Shell, TankId, Terrain};
use crate::geometry::{Aabb, Ray};
use crate::lab::{Shot, Threat, ThreatMap};

/// A shell that passes this near to the usual tank's centre hits it, whichever way it faces.
const HIT: f32 = 0.3 + Shell::RADIUS;
/// Between neighbouring rays at their far ends.
const SPREAD: f32 = 0.5;

/// Directions all round, for paths of up to this length.
pub(super) fn fan(length: f32) -> impl Iterator<Item = Vec2> {
    // A multiple of 8, so that a level's mirror image has the mirror image of its map.
    let count = 8 * (TAU * length / SPREAD / 8.0).clamp(45.0, 360.0) as u32;
    (0..count).map(move |index| Vec2::from_angle(TAU * index as f32 / count as f32))
}

/// Part of a shell's path.
struct Stretch {
    ray: Ray,
    length: f32,
}

impl Stretch {
    /// How far along it passes a point, and by how much it misses, if that is a hit.
    #[inline]
    fn hit_on(&self, point: Vec2) -> Option<(f32, f32)> {
        let Vec2 { x: along, y: aside } = self.ray.locate(point);
        (along >= 0.0 && along <= self.length && aside.abs() <= HIT).then_some((along, aside.abs()))
    }

    /// The two tiles nearest to it in each column, or if it is steep in each row.
    #[inline]
    fn for_tiles_beside(&self, area: Aabb, mut visit: impl FnMut(IVec2)) {
        let Ray { origin, direction } = self.ray;
        let (major, span) =
            (direction.abs().max_position(), Aabb::spanning(origin, self.ray.at(self.length)));
        let slope = direction[1 - major] / direction[major];
        for step in span.min.max(area.min)[major] as i32..=span.max.min(area.max)[major] as i32 {
            let across =
                (origin[1 - major] + slope * (step as f32 + 0.5 - origin[major]) + 0.5) as i32;
            for across in [across - 1, across] {
                visit(if major == 0 { IVec2::new(step, across) } else { IVec2::new(across, step) });
            }
        }
    }
}

impl Arena {
    /// The level's armed bots that are against a tank, or with none all of them.
    pub(super) fn gunners(&self, against: Option<TankId>) -> impl Iterator<Item = TankId> {
        let tanks = &self.world().tanks;
        (self.roster.players()..self.roster.wave_slots().start).filter(move |&id| {
            self.roster[id].settings.is_armed()
                && against.is_none_or(|other| tanks[other].team != tanks[id].team)
        })
    }

    /// Those of `chosen` if there are any, and else the first player's enemies.
    fn threatening(&self, chosen: &BTreeSet<ItemId>) -> Vec<TankId> {
        let picked: Vec<_> =
            self.gunners(None).filter(|&id| chosen.contains(&self.roster[id].item)).collect();
        if picked.is_empty() {
            self.gunners((self.roster.players() > 0).then_some(0)).collect()
        } else {
            picked
        }
    }

    fn fan_of(&self, id: TankId, ricochets: u32) -> impl Iterator<Item = Vec2> {
        let across = self
            .terrain
            .size()
            .length()
            .min(self.roster[id].settings.sight)
            .min(self.roster[id].settings.reach());
        fan(across * (ricochets + 1) as f32)
    }

    /// A bot's shot, as far as the bot itself if it comes back there.
    fn stretches(
        &self,
        id: TankId,
        direction: Vec2,
        ricochets: u32,
    ) -> impl Iterator<Item = Stretch> {
        let hull = self.world().tanks[id].hull().inflated(Shell::RADIUS);
        let mut has_ended = false;
        let shell = Ballistics::of(&self.roster[id].settings).with_ricochets(ricochets);
        let legs = self.terrain.path(Ray { origin: hull.centre, direction }, shell).enumerate();
        legs.map_while(move |(index, leg)| {
            let own =
                leg.ray.distance_into(&hull).filter(|it| index > 0 && *it < leg.impact.distance);
            let stretch = Stretch { ray: leg.ray, length: own.unwrap_or(leg.impact.distance) };
            (!std::mem::replace(&mut has_ended, own.is_some())).then_some(stretch)
        })
    }

    pub(super) fn threat_map(&self, chosen: &BTreeSet<ItemId>) -> ThreatMap {
        let (mut map, bots) = (standing_room(&self.terrain), self.threatening(chosen));
        map.is_partial = bots != self.threatening(&BTreeSet::new());
        for id in bots {
            let (settings, origin) = (&self.roster[id].settings, self.world().tanks[id].position());
            for direction in self.fan_of(id, settings.ricochets) {
                for (index, stretch) in
                    self.stretches(id, direction, settings.ricochets).enumerate()
                {
                    let threat = Threat::after(index);
                    stretch.for_tiles_beside(Aabb::around(origin, settings.sight), |cell| {
                        let middle = cell.as_vec2() + 0.5;
                        if let Some(known) = map.index(cell).map(|index| &mut map.tiles[index])
                            && threat < *known
                            && *known != Threat::Blocked
                            && middle.distance(origin) <= settings.sight
                            && stretch.hit_on(middle).is_some()
                        {
                            *known = threat;
                        }
                    });
                }
            }
        }
        map
    }

    pub(super) fn shots_at(&self, point: Vec2, chosen: &BTreeSet<ItemId>) -> Vec<Shot> {
        let shots = |id| self.shots_by(id, point, self.roster[id].settings.ricochets);
        let mut all: Vec<_> = self.threatening(chosen).into_iter().flat_map(shots).collect();
        all.sort_by_key(Shot::ricochets);
        all
    }

    /// Of each run of neighbouring rays that hit, the one that passes closest.
    pub(super) fn shots_by(&self, id: TankId, point: Vec2, ricochets: u32) -> Vec<Shot> {
        let (entrant, origin) = (&self.roster[id], self.world().tanks[id].position());
        if origin.distance(point) > entrant.settings.sight {
            return Vec::new();
        }
        let hit = |direction| {
            let mut stretches = self.stretches(id, direction, ricochets).enumerate();
            stretches.find_map(|(index, it)| {
                it.hit_on(point).map(|(along, miss)| (index, it.ray.at(along), miss, direction))
            })
        };
        let mut hits: Vec<_> = self.fan_of(id, ricochets).map(hit).collect();
        // The fan starts and ends at the same angle, which must not cut a run in two.
        let first_miss = hits.iter().position(Option::is_none).unwrap_or_default();
        hits.rotate_left(first_miss);
        let runs = hits.chunk_by(|a, b| a.map(|it| it.0) == b.map(|it| it.0));
        let best = runs.filter_map(|run| run.iter().flatten().min_by(|a, b| a.2.total_cmp(&b.2)));
        best.map(|&(index, end, _, direction)| {
            let bends =
                self.stretches(id, direction, ricochets).take(index + 1).map(|it| it.ray.origin);
            Shot { item: entrant.item, path: bends.chain([end]).collect() }
        })
        .collect()
    }
}

/// Safe wherever a tank has room.
fn standing_room(terrain: &Terrain) -> ThreatMap {
    let size = terrain.size().as_ivec2();
    let middles =
        (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y).as_vec2() + 0.5));
    let has_room = |middle| terrain.has_room_for(&Aabb::around(middle, 0.1).into());
    let tiles = middles.map(|it| if has_room(it) { Threat::Safe } else { Threat::Blocked });
    ThreatMap { size, is_partial: false, tiles: tiles.collect() }
}
