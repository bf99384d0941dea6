//! What would spoil a match of an Arena level.

mod fire;
mod floorplan;
mod reach;

use std::collections::BTreeSet;

use bankshot_levels::arena::{ArenaLevel, Driver, Piece, PieceKind};
use glam::Vec2;

use super::{Terrain, piece_shape, tank_names};
use crate::geometry::{Aabb, BoxTree, Obb, SKIN, sat};
use crate::lab::{Problem, Remedy, Severity};
use crate::{MOST_PLAYERS, MatchOptions, Playable as _};

pub(super) fn problems(level: &ArenaLevel) -> Vec<Problem> {
    let hulls: Vec<_> = level.tanks().map(|(_, piece, _)| piece_shape(piece)).collect();
    let tree = BoxTree::new(hulls.iter().map(|hull| hull.bounds()));
    let crowd = Crowd { terrain: Terrain::new(level), hulls, tree };
    let mut problems = sides(level, &crowd);
    problems.extend(loose_links(level));
    problems.extend(misplaced(level, &crowd));
    let spawns =
        level.tanks().filter(|(.., it)| it.driver == Driver::Player).count().min(MOST_PLAYERS);
    if spawns > 0 {
        let arena =
            level.start(MatchOptions { guests: spawns as u8 - 1, ..MatchOptions::default() });
        problems.extend(fire::spawns_under_fire(&arena, spawns));
        problems.extend(reach::out_of_reach(&arena));
    }
    problems
}

/// The tanks as they are placed.
struct Crowd {
    terrain: Terrain,
    hulls: Vec<Obb>,
    tree: BoxTree,
}

impl Crowd {
    fn under(&self, hull: Obb) -> impl Iterator<Item = usize> {
        let near = self.tree.find(move |bounds| bounds.overlaps(hull.bounds()));
        near.filter(move |&other| sat::test(&hull, &self.hulls[other]).separation().depth > SKIN)
    }

    /// The nearest place where a hull is clear of everything but the tank numbered `own`.
    fn room_for(&self, hull: Obb, own: Option<usize>) -> Option<Vec2> {
        self.terrain
            .nearest_room_where(&hull, |hull| self.under(*hull).all(|other| Some(other) == own))
    }
}

fn misplaced(level: &ArenaLevel, crowd: &Crowd) -> Vec<Problem> {
    /// Finding room can be slow, and nobody would click through more.
    const MOST_FIXES: usize = 50;
    let (names, mut problems) = (tank_names(level).collect::<Vec<_>>(), Vec::new());
    for (index, (item, piece, _)) in level.tanks().enumerate() {
        let hull = crowd.hulls[index];
        let mut report = |kind, severity, what: &str| {
            let message = format!("{} at ({}, {}) {what}", names[index], piece.at.x, piece.at.y);
            let room =
                (problems.len() < MOST_FIXES).then(|| crowd.room_for(hull, Some(index))).flatten();
            let problem = Problem::new(severity, kind, message).of(item, piece.at);
            problems.push(problem.fixed_by("Move it clear", room.map(Remedy::Move)));
        };
        if !Aabb::spanning(Vec2::ZERO, crowd.terrain.size()).contains(piece.at) {
            report(
                "tank-in-wall",
                Severity::Error,
                "is off the board. Move it, or enlarge the board.",
            );
        } else if !crowd.terrain.has_room_for(&hull) {
            report(
                "tank-in-wall",
                Severity::Error,
                "overlaps an obstacle. Move it onto open floor.",
            );
        }
        if let Some(other) = crowd.under(hull).find(|&other| other < index) {
            report(
                "tanks-overlap",
                Severity::Warning,
                &format!("overlaps {}. Move them apart.", names[other]),
            );
        }
    }
    problems
}

/// In whichever part of the board is furthest from every tank.
fn place_for_a_player(crowd: &Crowd) -> Option<Vec2> {
    let places = [0.1, 0.5, 0.9]
        .map(|x| [0.5, 0.1, 0.9].map(|y| (Vec2::new(x, y) * crowd.terrain.size()).floor() + 0.5));
    let hull = |at| piece_shape(&Piece::tank(Driver::Player, at, 0.0));
    let room =
        |at: &Vec2| crowd.hulls.iter().map(|it| it.centre.distance(*at)).fold(f32::MAX, f32::min);
    let free = places.into_iter().flatten().filter_map(|at| crowd.room_for(hull(at), None));
    free.min_by(|a, b| room(b).total_cmp(&room(a)))
}

fn sides(level: &ArenaLevel, crowd: &Crowd) -> Vec<Problem> {
    let warning = |kind, message| Problem::new(Severity::Warning, kind, message);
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
    [
        (!has_player).then(|| {
            no_player.fixed_by("Place a player", place_for_a_player(crowd).map(Remedy::AddPlayer))
        }),
        (!has_enemy).then_some(no_enemy),
    ]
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
        Some(Problem::new(Severity::Warning, "loose-link", message).of(item, piece.at))
    })
}
