//! A folder a game.

pub mod arena;
pub mod invaders;
