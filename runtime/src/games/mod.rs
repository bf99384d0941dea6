//! A folder a game.

pub mod arena;
pub mod artillery;
pub mod hover;
pub mod invaders;
pub mod sides;
