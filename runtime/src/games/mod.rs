//! A folder a game.

pub mod arena;
pub mod artillery;
pub mod invaders;
