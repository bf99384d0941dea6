//! What would spoil a match of an Arena level.

use std::collections::BTreeSet;

use bankshot_levels::arena::{ArenaLevel, Driver, Piece, PieceKind};

use super::{Terrain, piece_shape, tank_names};
use crate::geometry::{Aabb, BoxTree, SKIN, sat};
use crate::lab::{Problem, Severity};

pub(super) fn problems(level: &ArenaLevel) -> Vec<Problem> {
    let mut problems = sides(level);
    problems.extend(loose_links(level));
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
    let mission = super::Mission::new(level);
    let has_player = first.is_some_and(|tank| tank.driver == Driver::Player);
    let has_goal = mission.has_exit || mission.has_waves;
    let has_enemy = has_goal
        || first.is_some_and(|first| {
            tanks.any(|other| other.team != first.team || other.team.is_none())
        });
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

fn loose_links(level: &ArenaLevel) -> impl Iterator<Item = Problem> {
    let signals = |end: fn(&Piece) -> bool| {
        level
            .pieces()
            .filter(|(_, it)| end(it) && it.signal > 0)
            .map(|(_, it)| it.signal)
            .collect::<BTreeSet<_>>()
    };
    let (sent, heeded) = (signals(Piece::sends_signal), signals(Piece::heeds_signal));
    level.pieces().filter_map(move |(item, piece)| {
        let (name, must_link) = match piece.kind {
            PieceKind::Box(free_box) => (free_box.kind.key(), true),
            PieceKind::Tank(_) => ("bot", piece.signal > 0),
        };
        let fault = match () {
            () if piece.sends_signal() && !heeded.contains(&piece.signal) => {
                "sets nothing off. Link it to a door or a bot."
            }
            () if piece.heeds_signal() && must_link && !sent.contains(&piece.signal) => {
                "waits for a signal that nothing sends. Link a switch or a trigger to it."
            }
            () => return None,
        };
        let message = format!("The {name} at ({}, {}) {fault}", piece.at.x, piece.at.y);
        Some(Problem { kind: "loose-link", severity: Severity::Warning, message, item: Some(item) })
    })
}
