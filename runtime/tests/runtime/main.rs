//! The rules, checked against independent answers and over long matches.
#![cfg(test)]

mod arsenal;
mod artillery;
mod bots;
mod bundled;
mod determinism;
mod exercise;
mod geometry;
mod ground;
mod hover;
mod invaders;
mod lab;
mod lan;
mod long_matches;
mod matches;
mod missions;
mod random_levels;
mod recording;
mod replays;
mod samples;
mod shells;
mod survey;
mod tanks;

use std::path::Path;

use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::{AnyLevel, file, text};
use bankshot_runtime::games::arena::{Arena, Event};
use bankshot_runtime::{Game as _, Input, MatchOptions, Playable as _};
use glam::Vec2;
use proptest::test_runner::{Config, RngSeed};

/// With `;` for each line break.
fn read(game: &str, rest: &str) -> AnyLevel {
    text::read(&format!("format=1;game='{game}';{rest}").replace(';', "\n")).unwrap().0
}

/// A level from rows with spaces between them, and pieces with `;` for each line break.
fn level(rows: &str, pieces: &str) -> ArenaLevel {
    let rest = format!("{pieces};[board];tiles=''';{}'''", rows.replace(' ', ";"));
    let AnyLevel::Arena(level) = read("arena", &rest) else { panic!() };
    level.content
}

fn floor(columns: usize, rows: usize) -> String {
    (".".repeat(columns) + " ").repeat(rows)
}

fn open(path: &Path) -> ArenaLevel {
    let AnyLevel::Arena(level) = file::open(path).unwrap().level else { panic!() };
    level.content
}

fn levels_of(pack: &bankshot_levels::pack::Pack) -> Vec<(String, ArenaLevel)> {
    let named = |it: &AnyLevel| {
        let AnyLevel::Arena(level) = it else { panic!() };
        (level.name.clone(), level.content.clone())
    };
    pack.levels.iter().map(|it| named(&it.opened.level)).collect()
}

fn scene(name: &str) -> ArenaLevel {
    open(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/scenes/{name}.toml")))
}

fn start(level: &ArenaLevel, seed: u64) -> Arena {
    level.start(MatchOptions { seed, immortal: false, ..MatchOptions::default() })
}

fn start_immortal(level: &ArenaLevel, seed: u64) -> Arena {
    level.start(MatchOptions { seed, immortal: true, ..MatchOptions::default() })
}

/// Plays with one input held, and returns what happened.
fn play(arena: &mut Arena, input: Input, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        arena.step(&[input], None);
        events.extend(&arena.world().events);
    }
    events
}

/// Fires once and waits.
fn shoot(arena: &mut Arena, aim: Vec2, ticks: u32) -> Vec<Event> {
    let mut events = play(arena, Input { aim, fire: true, ..IDLE }, 1);
    events.extend(play(arena, IDLE, ticks));
    events
}

/// A restless player, the same for each tick number.
fn fidget(tick: u32) -> Input {
    let pick =
        |period: u32, choices: u32| (tick / period).wrapping_mul(2_654_435_761) / 97 % choices;
    Input {
        drive: [1.0, 1.0, -1.0][pick(90, 3) as usize],
        turn: [0.0, 0.0, 1.0, -1.0][pick(25, 4) as usize],
        aim: Vec2::new(pick(7, 19) as f32 - 9.0, pick(11, 23) as f32 - 11.0),
        fire: pick(1, 30) == 0,
        special: pick(1, 400) == 1,
        choice: 0,
        strafe: 0.0,
    }
}

const IDLE: Input = Input {
    drive: 0.0,
    turn: 0.0,
    aim: Vec2::ZERO,
    fire: false,
    special: false,
    choice: 0,
    strafe: 0.0,
};
const FORWARD: Input = Input { drive: 1.0, ..IDLE };
/// The start of a bot that does nothing.
const DUMMY: &str = "[[bot]]; preset='brown'; live_shells=0";

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() }
}
