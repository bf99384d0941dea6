//! The balance lab in the window.

pub mod proving;
pub mod words;
