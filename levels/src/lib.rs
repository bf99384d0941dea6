//! What people author and share: level documents, their settings, and the files that hold them.
//! Nothing here simulates.

pub mod arena;
pub mod artillery;
mod check;
mod error;
pub mod file;
mod grid;
pub mod hover;
pub mod import;
pub mod invaders;
mod items;
mod level;
pub mod limits;
pub mod pack;
mod proof;
pub mod settings;
pub mod text;

pub use check::{Check, Checks, Expectation};
pub use error::LevelError;
pub use grid::{Grid, Symbol};
pub use items::Items;
pub use level::{AnyLevel, Content, ItemId, Level, Shared};
pub use proof::Proof;

/// The level that the editor shows when it starts without a file.
pub const STARTER_LEVEL: &str = include_str!("../starter.toml");
