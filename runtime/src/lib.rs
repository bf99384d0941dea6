//! What happens when a level is played. Nothing here draws, and nothing reads a clock.

mod game;
pub mod games;
pub mod geometry;
pub mod lab;
mod random;
pub mod replay;

pub use game::{
    Game, Input, Kills, MOST_PLAYERS, MatchOptions, Outcome, Playable, TICKS_PER_SECOND, Tally,
    Ticks, seconds, ticks,
};
