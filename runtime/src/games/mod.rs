//! A folder a game.

pub mod arena;
