//! Playing a level in the window.

mod clock;
mod controls;
mod depth;
mod ghost;
mod hud;
pub mod options;
pub mod pads;
mod playtest;
mod remote;
mod screen;
mod showing;

pub use clock::Clock;
pub use controls::{Aiming, Controls, Stick, choose, reaches};
pub use depth::Viewport;
pub use playtest::{AnyPlaytest, Film, Playtest};
pub use screen::AnyMatch;
pub use showing::Showing;
