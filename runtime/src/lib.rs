//! What happens when a level is played. Nothing here draws, and only the network reads a clock.

mod game;
pub mod games;
pub mod geometry;
pub mod lab;
pub mod net;
mod random;
pub mod replay;

pub use game::{
    Game, Input, Kills, MOST_PLAYERS, MOST_SEATS, MatchOptions, Outcome, Playable,
    TICKS_PER_SECOND, Tally, Ticks, seconds, ticks,
};
pub use random::Random;
