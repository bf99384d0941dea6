//! Bankshot's window and command line: one shell, and a folder in [`games`] for each game.

pub mod app;
mod background;
pub mod campaign;
pub mod cli;
pub mod debug;
pub mod draw;
pub mod edit;
pub mod games;
mod json_file;
pub mod lab;
pub mod lan;
pub mod library;
pub mod play;
pub mod sound;
mod widgets;
pub mod workbench;
