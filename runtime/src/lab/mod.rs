//! What can be learnt about a level without a person playing it.

mod problem;
mod threat;

pub use problem::{Fix, Problem, Remedy, Severity};
pub use threat::{Shot, Threat, ThreatMap};
