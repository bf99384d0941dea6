//! Level files as people write, edit and import them.
#![cfg(test)]

mod artillery;
mod imports;
mod packs;
mod reading;
mod saving;
mod sharing;

use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::text::{self, Source};
use bankshot_levels::{AnyLevel, Level};
use proptest::test_runner::{Config, RngSeed};

const TYPED: &str = r#"# A level typed by a person.
format = 1
game = "arena"
name = 'Typed'   # working title

[board]
tiles = """
    #####
    #.O=#
    #%..#
"""

[[player]]
at = [1.5, 1.5]

# The sniper.
[[bot]]
preset = "green"
at = [3.50, 2.5]   # in the corner
heading = -90
# Slower than usual.
shell_speed = 9.0
aim = "direct"

[[wall]]
at = [2, 2]
size = [1, 0.25]

[[bot]]
preset = "grey"
at = [2.5, 2.5]
team = "red"
# The end.
"#;

fn read(text: &str) -> (Level<ArenaLevel>, Source) {
    let (AnyLevel::Arena(level), source) =
        text::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    else {
        panic!()
    };
    (level, source)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
