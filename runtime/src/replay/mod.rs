//! Recording, seeking and forking matches, for any game.
//!
//! A match is a pure function of its [`Script`], so a recording is the script and a few saved states.
//! To reach a tick, a [`Run`] restores the state before it and plays on.

pub mod check;
pub mod file;
mod keyframes;
mod log;
pub(crate) mod packing;
mod run;
mod script;
mod tweak;
mod verdict;

pub use log::{Log, Mark, MarkKind};
pub use run::{Run, Standing};
pub use script::Script;
pub use tweak::{Digest, Tuned, Tweak, tuned};
pub(crate) use verdict::Verdict;

use bankshot_levels::ItemId;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::lab::Watched;

/// What the timeline, replays and checks need from a game.
pub trait Recordable: Watched + Clone {
    /// A coarse film of a match, which later releases must be able to read.
    type Track: Clone + Default + Serialize + DeserializeOwned + Send + Sync;
    /// What [`Self::measure`] gives.
    const CHANNELS: &[Channel];

    /// Ignores a change that does not fit this match. [`crate::Game::restore`] must undo it.
    fn apply(&mut self, change: &Tweak);

    /// A hash of what an onlooker can see. Unlike [`crate::Game::hash`], it stays the same from release to
    /// release for as long as a match plays the same.
    fn digest(&self) -> u32;

    /// Roughly what a saved state takes, if that can be more than some kilobytes.
    fn bytes(&self) -> usize {
        0
    }

    /// The tanks, each of which has a lane on the timeline.
    fn lanes(&self) -> Vec<Lane>;

    /// Reports what happened on each lane in the last tick, and each state that held during it.
    fn marks(&self, trace: &Self::Trace, report: impl FnMut(usize, MarkKind, &'static str, u32));

    /// A value for each channel, or NaN where there is none.
    fn measure(&self, trace: &Self::Trace, lane: usize) -> impl IntoIterator<Item = f32>;

    /// The trace for scripts: an object whose fields are lists of flat records.
    fn evidence(&self, trace: &Self::Trace) -> impl Serialize;

    /// Adds the present moment to a track. Called at the start and after every tick.
    fn film(&self, track: &mut Self::Track);

    /// Moves on one tick as the track has it, with no rules. The track may be a stranger's.
    fn mimic(&mut self, track: &Self::Track);
}

#[derive(Clone, Debug)]
pub struct Lane {
    pub name: String,
    pub item: ItemId,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A quantity to plot.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    pub name: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
}
