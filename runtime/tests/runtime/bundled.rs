//! Every bundled level is sound, and every mission can be won with a player's own inputs.

use std::collections::BinaryHeap;

use bankshot_levels::arena::{ArenaLevel, BoxKind, Tile, presets};
use bankshot_levels::pack::Pack;
use bankshot_runtime::games::arena::{Arena, Ballistics, Tank};
use bankshot_runtime::geometry::{Obb, Ray, direction};
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};
use glam::{IVec2, Vec2};

use crate::{IDLE, play, start};

fn levels(pack: &str) -> Vec<(String, ArenaLevel)> {
    crate::levels_of(&Pack::bundled(pack).unwrap())
}

/// The next tile on the cheapest way from the player to one that `is_goal`, or else to the one nearest `near`.
fn next_tile(
    arena: &Arena,
    is_goal: impl Fn(Vec2) -> bool,
    near: Vec2,
    breaks_through: bool,
) -> IVec2 {
    let (terrain, here) = (arena.terrain(), arena.world().tanks[0].position().as_ivec2());
    let middle = |cell: IVec2| cell.as_vec2() + 0.5;
    let (mut open, mut seen) =
        (BinaryHeap::from([(0, here.to_array(), None)]), std::collections::BTreeSet::new());
    let mut best = (f32::MAX, here);
    while let Some((cost, cell, first)) = open.pop() {
        let (fresh, cell) = (seen.insert(cell), IVec2::from(cell));
        let way = first.map_or(here, IVec2::from);
        if is_goal(middle(cell)) {
            return way;
        }
        if middle(cell).distance(near) < best.0 {
            best = (middle(cell).distance(near), way);
        }
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .map(|step| cell + step)
            .into_iter()
            .filter(|_| fresh)
        {
            let step = match terrain.tile(next) {
                Tile::Loose | Tile::Barrier if breaks_through => 30,
                _ if terrain.has_room_for(&Obb::new(middle(next), Vec2::splat(0.9), 0.0)) => 1,
                _ => continue,
            };
            open.push((cost - step, next.to_array(), first.or(Some(next.to_array()))));
        }
    }
    best.1
}

/// What the player would like to do, danger aside.
fn intent(arena: &Arena) -> Input {
    let (world, me) = (arena.world(), &arena.world().tanks[0]);
    let (here, zones) = (me.position(), |kind| arena.mission().zones_of(kind));
    let switch =
        zones(BoxKind::Switch).find(|it| !world.signals.contains(&it.signal)).map(|it| it.shape);
    let enemies = arena.hostiles().filter(|it| it.is_alive()).map(Tank::position);
    let nearest = enemies.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
    let place = switch.or(zones(BoxKind::Exit).next().map(|it| it.shape)).map(|it| it.centre);
    let (goal, close) = place.map_or((nearest.unwrap_or(here), 1.2), |it| (it, 0.8));
    let mine = world.mines.iter().map(|it| it.position).find(|it| it.distance(here) < 4.6);
    let next = match mine {
        Some(mine) => next_tile(arena, |it| it.distance(mine) > 3.9, here, false),
        None => next_tile(arena, |it| it.distance(goal) < close, goal, true),
    };
    let (way, ahead) = (next.as_vec2() + 0.5 - here, arena.terrain().tile(next));
    let shots = (0..240).filter_map(|step| {
        let aim = direction(step as f32 * 1.5 + (world.tick % 7) as f32 * 0.2);
        let probed = arena.probe(
            Ray { origin: here, direction: aim },
            Ballistics::of(&arena.roster()[0].settings),
        )?;
        let reach = probed.bends[0].at.distance(here);
        let presses = switch
            .and_then(|it| Ray { origin: here, direction: aim }.distance_into(&it))
            .is_some_and(|it| it < reach);
        let harms = probed.tank.is_some_and(|id| {
            world.tanks[id].team != me.team && world.shielder_of(id, arena.roster()).is_none()
        });
        (presses || harms).then_some((probed.bends.len(), aim * reach.max(1.1)))
    });
    let aim = shots
        .min_by_key(|(legs, _)| *legs)
        .map(|(_, aim)| aim)
        .or((ahead == Tile::Barrier).then_some(way));
    let off = me.pose.heading.angle_to(way);
    let drive = f32::from(off.abs() < 0.6 && way.length() > 0.3);
    Input {
        drive,
        turn: (off * 3.0).clamp(-1.0, 1.0),
        aim: aim.unwrap_or_default(),
        fire: aim.is_some() && me.live_shells < 3,
        special: ahead == Tile::Loose && me.live_mines == 0,
    }
}

/// Holds its buttons for a moment, but fires only once.
fn press(arena: &mut Arena, input: Input, ticks: u32) {
    arena.step(&[input], None);
    (1..ticks).for_each(|_| arena.step(&[Input { fire: false, special: false, ..input }], None));
}

/// It looks under a second ahead, as a sharp player might. The ticks that a win took.
fn attempt(level: &ArenaLevel, seed: u64) -> Option<u32> {
    let mut arena = start(level, seed);
    while arena.outcome() == Outcome::Running && arena.tick() < 9_000 {
        let wanted = intent(&arena);
        let swerves = [1.0, -1.0, 0.0].into_iter().flat_map(|drive| {
            [0.0, 1.0, -1.0].map(|turn| Input { drive, turn, special: false, ..wanted })
        });
        let options = std::iter::once(wanted).chain(swerves);
        let is_safe = |input: &Input| {
            let mut future = arena.clone();
            press(&mut future, *input, 24);
            press(&mut future, Input { turn: 0.0, fire: false, special: false, ..*input }, 24);
            future.world().tanks[0].health == arena.world().tanks[0].health
                && future.outcome() != Outcome::Lost
        };
        let safe =
            options.clone().chain(options.map(|it| Input { fire: false, ..it })).find(is_safe);
        press(&mut arena, safe.unwrap_or(wanted), 6);
    }
    (arena.outcome() == Outcome::Won).then_some(arena.tick())
}

#[test]
fn every_mission_can_be_won_and_none_kills_an_idle_player_at_once() {
    let mut faults = Vec::new();
    for (name, level) in levels("arena") {
        let win = (0..40).find_map(|seed| Some((seed, attempt(&level, seed)?)));
        println!("{name}: {win:?}");
        let ends_at_once = |seed| {
            let mut arena = start(&level, seed);
            play(&mut arena, IDLE, 150);
            arena.outcome() != Outcome::Running
        };
        faults.extend(win.is_none().then(|| format!("{name} was never won")));
        faults.extend((0..20).any(ends_at_once).then(|| format!("{name} ends at once")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_packs_have_no_problems_and_the_campaign_has_every_kind_of_bot() {
    let [missions, maps, waves] = ["arena", "versus", "waves"].map(levels);
    assert_eq!([missions.len(), maps.len(), waves.len()], [30, 5, 3]);
    for (name, level) in missions.iter().chain(&maps).chain(&waves) {
        assert_eq!(level.problems(), [], "{name}");
        let four = level.start(MatchOptions { guests: 3, ..MatchOptions::default() });
        assert!(
            four.world().tanks[..4].iter().all(|tank| four.terrain().has_room_for(&tank.hull())),
            "{name}"
        );
    }
    assert!(maps.iter().all(|(_, level)| level.is_versus()));
    for preset in presets::bots().filter(|it| it.origin().is_none()) {
        assert!(
            missions.iter().any(|(_, level)| level
                .tanks()
                .any(|(.., tank)| tank.preset_name() == preset.name)),
            "{}",
            preset.name
        );
    }
}

#[test]
fn waves_come_on_every_waves_level_until_they_win() {
    for (name, level) in levels("waves") {
        let mut arena = start(&level, 1);
        while arena.outcome() == Outcome::Running && arena.tick() < 30_000 {
            let input = intent(&arena);
            press(&mut arena, input, 6);
        }
        assert!(
            arena.waves().stage >= 2 && arena.outcome() == Outcome::Lost,
            "{name}: stage {}",
            arena.waves().stage
        );
    }
}

#[test]
fn the_campaign_gets_harder_by_each_ten_missions() {
    let wins: Vec<_> = levels("arena")
        .iter()
        .map(|(_, level)| (0..8).filter_map(|seed| attempt(level, seed)).count())
        .collect();
    let thirds: Vec<usize> = wins.chunks(10).map(|third| third.iter().sum()).collect();
    println!("{wins:?} {thirds:?}");
    assert!(thirds.is_sorted_by(|earlier, later| earlier > later), "{wins:?}");
}
