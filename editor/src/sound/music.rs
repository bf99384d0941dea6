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
    Waltz,
    Pursuit,
}

impl Tune {
    pub const ALL: [Self; 4] = [Self::March, Self::Descent, Self::Waltz, Self::Pursuit];

    pub(super) fn samples(self) -> Vec<f32> {
        match self {
            Self::March => march(),
            Self::Descent => descent(),
            Self::Waltz => waltz(),
            Self::Pursuit => pursuit(),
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

/// An unhurried waltz, for taking turns to.
fn waltz() -> Vec<f32> {
    const BEAT_SECONDS: f32 = 0.42;
    /// Each bar's root, the third of its chord, and its tune.
#[rustfmt::skip]
const BARS: [(i32, i32, [i32; 3]); 16] = [
        (-5, 4, [11, REST, 14]), (-5, 4, [19, 18, 14]), (-8, 3, [16, REST, 11]), (-8, 3, [7, 9, 11]),
        (-3, 3, [12, REST, 16]), (-10, 4, [14, 9, 6]),  (-5, 4, [7, 11, 9]),     (-10, 4, [2, REST, REST]),
        (-5, 4, [11, REST, 14]), (-1, 3, [18, 14, 11]), (0, 4, [16, 19, 16]),    (0, 3, [15, REST, 12]),
        (-5, 4, [14, 11, 7]),    (-3, 4, [9, 13, 16]),  (-10, 4, [14, 12, 6]),   (-5, 4, [7, REST, REST]),
];
    let mut samples = vec![0.0; (3.0 * BEAT_SECONDS * SAMPLE_RATE as f32) as usize * BARS.len()];
    for beat in 0..3 * BARS.len() {
        let (root, third, tune) = BARS[beat / 3];
        let mut play = |wave, note, seconds, gain| {
            Tone::new(wave, pitch(note), seconds, gain)
                .at(beat as f32 * BEAT_SECONDS)
                .add_to(&mut samples)
        };
        if beat % 3 == 0 {
            play(Wave::Reed, root - 12, 0.7, 0.2);
        } else {
            [third, 7].into_iter().for_each(|above| play(Wave::Reed, root + above, 0.22, 0.06));
        }
        if tune[beat % 3] != REST {
            play(Wave::Sine, tune[beat % 3], 0.9, 0.18);
        }
    }
    samples
}

/// A driving bass under long notes.
fn pursuit() -> Vec<f32> {
    const STEP_SECONDS: f32 = 0.11;
    /// Each bar's root, and the two notes over it.
    const BARS: [(i32, [i32; 2]); 8] = [
        (-3, [9, 12]),
        (-3, [16, 14]),
        (-7, [12, 9]),
        (-5, [11, 14]),
        (-3, [16, 21]),
        (0, [19, 16]),
        (-7, [17, 12]),
        (-8, [11, 8]),
    ];
    let mut samples = vec![0.0; (16.0 * STEP_SECONDS * SAMPLE_RATE as f32) as usize * BARS.len()];
    for step in 0..16 * BARS.len() {
        let (root, notes) = BARS[step / 16];
        let mut play = |tone: Tone| tone.at(step as f32 * STEP_SECONDS).add_to(&mut samples);
        play(Tone::new(Wave::Reed, pitch(root - if step % 4 == 2 { 12 } else { 24 }), 0.12, 0.17));
        play(if step % 4 == 0 {
            Tone::new(Wave::Sine, [130.0, 42.0], 0.16, 0.3)
        } else {
            Tone::new(Wave::Noise, [8_000.0, 6_000.0], 0.03, 0.04)
        });
        if step % 8 == 0 {
            play(Tone::new(Wave::Sine, pitch(notes[step / 8 % 2]), 1.3, 0.15));
        }
    }
    samples
}
