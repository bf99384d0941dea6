//! What would spoil a match.

use bankshot_levels::artillery::{ArtilleryLevel, Terrain};
use glam::Vec2;

use super::{chassis, middle};
use crate::lab::{Problem, Remedy, Severity};
use crate::{MatchOptions, Playable as _};

/// The nearest place to `x` where a tank stands on firm ground, under the open sky.
pub fn standing_place(terrain: &Terrain, x: f32) -> Option<Vec2> {
    let x = (x as i32).clamp(0, terrain.size().x);
    let places = (0..terrain.size().x).flat_map(|away| [x + away, x - away]).filter_map(|x| {
        let [left, y, right] = [-20, 0, 20].map(|aside| terrain.surface(x + aside, 0));
        (left?.abs_diff(y?).max(right?.abs_diff(y?)) < 24).then_some(Vec2::new(x as f32, y? as f32))
    });
    places.into_iter().find(|at| chassis::depth_under(terrain, *at, None) >= 8.0)
}

pub(super) fn problems(level: &ArtilleryLevel) -> Vec<Problem> {
    let (game, terrain, mut problems) =
        (level.start(MatchOptions::default()), &level.terrain, Vec::new());
    let resting = |tank: &super::Tank| tank.footing.map(|it| tank.at.with_y(it.rest));
    for (lane, (member, tank)) in game.members.iter().zip(&game.state.tanks).enumerate() {
        let crowds = |at: Vec2| {
            game.state.tanks[..lane]
                .iter()
                .filter_map(resting)
                .any(|it| it.distance(at) < 2.0 * chassis::RADIUS)
        };
        let (severity, kind, what) = match resting(tank) {
            None => (
                Severity::Error,
                "over-the-void",
                "starts over the void, and would fall to its end",
            ),
            Some(_) if chassis::is_buried(terrain, tank.at) => {
                (Severity::Error, "tank-buried", "starts buried")
            }
            Some(at) if crowds(at) => {
                (Severity::Warning, "tanks-overlap", "starts on top of another tank")
            }
            Some(_) => continue,
        };
        let remedy = standing_place(terrain, tank.at.x)
            .filter(|_| severity == Severity::Error)
            .map(|at| Remedy::Move(middle(at)));
        problems.push(
            Problem::new(severity, kind, format!("{} {what}.", member.name))
                .of(member.item, middle(tank.at))
                .fixed_by("Put it on the ground", remedy),
        );
    }
    problems.extend(game.members.problem());
    problems
}
