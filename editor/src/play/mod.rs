//! Playing a level in the window.

mod clock;
mod controls;
mod ghost;
mod hud;
mod playtest;
mod showing;

pub use clock::Clock;
pub use controls::{Controls, reaches};
pub use playtest::{AnyPlaytest, Playtest};
pub use showing::Showing;
