//! What would spoil a match of an Arena level.

use bankshot_levels::arena::{ArenaLevel, Driver};

use super::{Terrain, piece_shape, tank_names};
use crate::geometry::{Aabb, BoxTree, SKIN, sat};
use crate::lab::{Problem, Severity};

pub(super) fn problems(level: &ArenaLevel) -> Vec<Problem> {
    let mut problems = sides(level);
    let terrain = Terrain::new(level);
    let board = Aabb::spanning(glam::Vec2::ZERO, terrain.size());
    let names: Vec<String> = tank_names(level).collect();
    let hulls: Vec<_> = level.tanks().map(|(_, piece, _)| piece_shape(piece)).collect();
    let tree = BoxTree::new(hulls.iter().map(|hull| hull.bounds()));
    for (index, (item, piece, _)) in level.tanks().enumerate() {
        let hull = &hulls[index];
        let mut report = |kind, severity, what: &str| {
            let message = format!("{} at ({}, {}) {what}", names[index], piece.at.x, piece.at.y);
            problems.push(Problem { kind, severity, message, item: Some(item) });
        };
        if !board.contains(piece.at) {
            report(
                "tank-in-wall",
                Severity::Error,
                "is off the board. Move it, or enlarge the board.",
            );
        } else if !terrain.has_room_for(hull) {
            report(
                "tank-in-wall",
                Severity::Error,
                "overlaps an obstacle. Move it onto open floor.",
            );
        }
        let mut earlier =
            tree.find(|bounds| bounds.overlaps(hull.bounds())).filter(|&other| other < index);
        if let Some(other) =
            earlier.find(|&other| sat::test(hull, &hulls[other]).separation().depth > SKIN)
        {
            report(
                "tanks-overlap",
                Severity::Warning,
                &format!("overlaps {}. Move them apart.", names[other]),
            );
        }
    }
    problems
}

fn sides(level: &ArenaLevel) -> Vec<Problem> {
    let warning = |kind, message: &str| Problem {
        kind,
        severity: Severity::Warning,
        message: message.to_owned(),
        item: None,
    };
    let mut tanks = level.tanks().map(|(.., tank)| tank);
    let first = tanks.next();
    let mut bots = tanks.filter(|tank| tank.driver != Driver::Player);
    let has_player = first.is_some_and(|tank| tank.driver == Driver::Player);
    let has_enemy =
        first.is_some_and(|first| bots.any(|bot| bot.team != first.team || bot.team.is_none()));
    let no_player = warning(
        "no-player",
        "There is no player, so only bots take part. Place a player to join in.",
    );
    let no_enemy = warning(
        "no-enemy",
        "There is nobody to defeat, so the match ends at once. Place a hostile bot.",
    );
    [(!has_player).then_some(no_player), (!has_enemy).then_some(no_enemy)]
        .into_iter()
        .flatten()
        .collect()
}
