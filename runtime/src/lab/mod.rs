//! What can be learnt about a level without a person playing it.
//!
//! Every result is a function of the level and the seeds alone, whatever the number of threads.

pub mod autotune;
mod batch;
mod heat;
mod knob;
mod problem;
mod progress;
pub mod proof;
mod stand_in;
mod statistics;
pub mod study;
mod threat;

pub use batch::{Batch, LaneTotals, MatchResult, Measure, Survey};
pub use heat::Heat;
pub use knob::{Dial, Holder, Knob, Tunable};
pub use problem::{Fix, Problem, Remedy, Severity};
pub use progress::{Cancelled, Progress};
pub use stand_in::{Crew, Deed, Skill, StandIn, Watched};
pub use statistics::Estimate;
pub use threat::{Shot, Threat, ThreatMap};
