//! The path of a shell that nobody fires.

use bankshot_levels::arena::Tile;

use super::trace::Bend;
use super::{Arena, Ballistics, TankId};
use crate::geometry::{Aabb, Ray};

#[derive(Clone, Debug)]
pub struct Probed {
    pub bends: Vec<Bend>,
    /// The tank that ends the path, if one does.
    pub tank: Option<TankId>,
}

impl Arena {
    /// Follows a shell through the board as it stands. `None` where no shell could be.
    pub fn probe(&self, ray: Ray, shell: Ballistics) -> Option<Probed> {
        let (terrain, origin) = (self.terrain(), ray.origin);
        let body = Aabb::around(origin, shell.radius);
        let is_in = |obstacle| {
            terrain.kind(obstacle) != Tile::Pit
                && terrain.shape(obstacle).inflated(shell.radius).contains(origin)
        };
        if !Aabb::spanning(glam::Vec2::ZERO, terrain.size()).contains(origin)
            || terrain.obstacles(body.inflated(0.1)).any(is_in)
        {
            return None;
        }
        let mut bends = Vec::new();
        for leg in terrain.path(ray, shell) {
            let hulls = self
                .world()
                .tanks
                .iter()
                .enumerate()
                .filter(|(_, tank)| tank.is_alive() && !shell.is_lobbed);
            let hulls = hulls.map(|(id, tank)| (id, tank.hull().inflated(shell.radius)));
            // A probe from a tank leaves it, as that tank's shell would.
            let in_the_way = hulls.filter(|(_, hull)| !bends.is_empty() || !hull.contains(origin));
            let hits =
                in_the_way.filter_map(|(id, hull)| Some((id, leg.ray.distance_into(&hull)?)));
            match hits.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((tank, distance)) if distance <= leg.impact.distance => {
                    bends.push(Bend::in_the_open(leg.ray.at(distance)));
                    return Some(Probed { bends, tank: Some(tank) });
                }
                _ => bends.push(Bend::ending(&leg)),
            }
        }
        Some(Probed { bends, tank: None })
    }
}
