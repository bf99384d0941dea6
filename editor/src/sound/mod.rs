//! Effects and music, all made from sums of simple tones.

mod device;
mod mixer;
mod music;
mod synth;

pub use device::Speakers;
pub use mixer::{Mixer, Volumes};
pub use music::Tune;
pub use synth::{Cue, SAMPLE_RATE};

/// A cue, and where it is from left (-1) to right (1).
pub type Sound = (Cue, f32);
