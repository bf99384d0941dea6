//! The tunes, each a loop.

use super::synth::{SAMPLE_RATE, Tone, Wave, pitch};

const EIGHTH_SECONDS: f32 = 0.25;
const REST: i32 = i32::MIN;

/// Each bar's root, and its tune in eighths, as semitones from middle C.
#[rustfmt::skip]
const BARS: [(i32, [i32; 8]); 16] = [
    (2,  [14, REST, 9, 12, 14, REST, 17, 16]), (2,  [14, REST, 9, REST, 5, 7, 9, REST]),
    (-2, [10, REST, 14, 12, 10, REST, 5, 7]),  (0,  [7, 12, 16, REST, 12, REST, REST, REST]),
    (2,  [14, REST, 9, 12, 14, REST, 17, 19]), (5,  [21, REST, 17, REST, 12, 14, 17, REST]),
    (-5, [19, 17, 14, 10, 14, REST, 10, 7]),   (-3, [9, 13, 16, REST, 9, REST, REST, REST]),
    (-2, [REST; 8]),                           (5,  [REST, REST, REST, REST, 9, 12, 17, REST]),
    (-5, [REST; 8]),                           (2,  [REST, REST, REST, REST, 5, 9, 14, REST]),
    (-2, [14, REST, 17, REST, 14, 12, 10, REST]), (0, [16, REST, 19, REST, 16, 14, 12, REST]),
    (-3, [13, 16, 21, REST, 19, 17, 16, 13]),  (2,  [14, REST, REST, 9, 14, REST, REST, REST]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    March,
    Descent,
}

impl Tune {
    pub const ALL: [Self; 2] = [Self::March, Self::Descent];

    pub(super) fn samples(self) -> Vec<f32> {
        match self {
            Self::March => march(),
            Self::Descent => descent(),
        }
    }
}

/// Bubbling arpeggios over a bass that sinks and climbs back.
fn descent() -> Vec<f32> {
    const STEP_SECONDS: f32 = 0.125;
    const CHORDS: [(i32, i32); 8] =
        [(4, 3), (4, 3), (2, 4), (0, 4), (-3, 3), (0, 4), (-1, 4), (-1, 4)];
    let mut samples = vec![0.0; (16.0 * STEP_SECONDS * SAMPLE_RATE as f32) as usize * CHORDS.len()];
    for step in 0..16 * CHORDS.len() {
        let ((root, third), start) = (CHORDS[step / 16], step as f32 * STEP_SECONDS);
        let note = root + [0, 7, 12, third + 12, 7, 14, 12, third][step % 8];
        Tone::new(Wave::Sine, pitch(note), 0.22, 0.12).at(start).add_to(&mut samples);
        if [0, 6, 10].contains(&(step % 16)) {
            Tone::new(Wave::Reed, pitch(root - 24), 0.45, 0.25).at(start).add_to(&mut samples);
        }
    }
    samples
}

/// A toy march of sixteen bars.
fn march() -> Vec<f32> {
    let mut samples = vec![0.0; (8.0 * EIGHTH_SECONDS * SAMPLE_RATE as f32) as usize * BARS.len()];
    for (bar, (root, tune)) in BARS.into_iter().enumerate() {
        for (eighth, note) in tune.into_iter().enumerate() {
            let start = (8 * bar + eighth) as f32 * EIGHTH_SECONDS;
            let mut play =
                |tone: Tone, late: f32| tone.at(start + late * EIGHTH_SECONDS).add_to(&mut samples);
            let snare = |gain| Tone::new(Wave::Noise, [5_000.0, 2_000.0], 0.09, gain);
            if note != REST {
                play(Tone::new(Wave::Sine, pitch(note), 0.5, 0.2), 0.0);
                play(Tone::new(Wave::Sine, pitch(note + 12), 0.15, 0.05), 0.0);
            }
            if eighth % 2 == 0 {
                play(
                    Tone::new(Wave::Reed, pitch(root - [24, 17][eighth / 2 % 2]), 0.35, 0.22),
                    0.0,
                );
            }
            match eighth {
                0 | 4 => play(Tone::new(Wave::Sine, [120.0, 45.0], 0.18, 0.3), 0.0),
                2 | 6 => play(snare(0.13), 0.0),
                7 => [0.0, 0.5].into_iter().for_each(|late| play(snare(0.07), late)),
                _ => {}
            }
        }
    }
    samples
}
