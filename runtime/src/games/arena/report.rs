//! A match as scripts read it. The names of these fields are promised to them.

use serde::Serialize;

use super::{Arena, Event, Obstacle};
use crate::geometry::degrees;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    shots: u32,
    kills: u32,
    ricochets: u32,
    mean_live_shells: f64,
    own_goals: u32,
    score: u32,
    winner: Option<&'a str>,
}

pub(super) fn summary(arena: &Arena) -> Summary<'_> {
    let stats = arena.world().stats;
    Summary {
        shots: stats.shots,
        kills: stats.kills,
        ricochets: stats.ricochets,
        mean_live_shells: arena.world().mean_live_shells(),
        own_goals: stats.own_goals,
        score: arena.world().tally.values().map(|kills| kills.points).sum(),
        winner: arena.winner().map(|team| arena.roster().team_name(team)),
    }
}

#[derive(Serialize)]
pub(super) struct View {
    tanks: Vec<TankView>,
    shells: Vec<ThingView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mines: Vec<ThingView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    destroyed: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct TankView {
    id: usize,
    x: f32,
    y: f32,
    #[serde(serialize_with = "whole_if_it_is")]
    health: f32,
    heading: f32,
    turret: f32,
    length: f32,
    width: f32,
}

/// `1` and not `1.0`, which some readers refuse as an integer.
fn whole_if_it_is<S: serde::Serializer>(number: &f32, to: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 { to.serialize_u32(*number as u32) } else { to.serialize_f32(*number) }
}

#[derive(Serialize)]
struct ThingView {
    id: u32,
    owner: usize,
    x: f32,
    y: f32,
}

pub(super) fn view(arena: &Arena) -> View {
    let world = arena.world();
    let thing = |id, owner, at: glam::Vec2| ThingView { id, owner, x: at.x, y: at.y };
    let tanks =
        world.tanks.iter().enumerate().filter(|(_, tank)| !tank.is_awaited()).map(|(id, tank)| {
            TankView {
                id,
                x: tank.position().x,
                y: tank.position().y,
                health: tank.health,
                heading: degrees(tank.pose.heading),
                turret: degrees(tank.pose.turret),
                length: 2.0 * tank.half.x,
                width: 2.0 * tank.half.y,
            }
        });
    let destroyed = world.events.iter().filter_map(|event| match event {
        Event::Removed { obstacle: Obstacle::Tile(cell) } => Some(*cell),
        _ => None,
    });
    View {
        tanks: tanks.collect(),
        shells: world.shells.iter().map(|it| thing(it.id, it.owner, it.position())).collect(),
        mines: world
            .mines
            .iter()
            .filter(|it| !it.is_blast())
            .map(|it| thing(it.id, it.owner, it.position))
            .collect(),
        destroyed: destroyed.collect(),
    }
}
