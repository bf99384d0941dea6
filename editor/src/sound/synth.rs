use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Shot,
    Missile,
    Ricochet,
    Spent,
    Hit,
    Wreck,
    Blast,
    Crumble,
    Mine,
    Signal,
    Arrival,
    Warp,
    Shield,
    Banner,
    Victory,
    Defeat,
    Zap,
    Drip,
    Pop,
    Stomp,
}

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    /// Odd harmonics, like a reed.
    Reed,
    /// Its pitch is where its brightness ends.
    Noise,
}

/// One note that glides from one pitch to another as it dies away.
#[derive(Clone, Copy)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: [f32; 2],
    pub start_seconds: f32,
    pub seconds: f32,
    pub gain: f32,
}

impl Tone {
    pub const fn new(wave: Wave, hertz: [f32; 2], seconds: f32, gain: f32) -> Self {
        Self { wave, hertz, start_seconds: 0.0, seconds, gain }
    }

    pub const fn at(self, start_seconds: f32) -> Self {
        Self { start_seconds, ..self }
    }

    /// Past the end of `samples` it wraps round, so that a loop has no seam.
    pub fn add_to(&self, samples: &mut [f32]) {
        let rate = SAMPLE_RATE as f32;
        let (first, count) = ((self.start_seconds * rate) as usize, (self.seconds * rate) as usize);
        let glide = (self.hertz[1] / self.hertz[0]).powf(1.0 / count as f32);
        let (mut hertz, mut phase, mut smoothed, mut random) =
            (self.hertz[0], 0.0_f32, 0.0, 0x9e37_79b9_u32);
        for index in 0..count {
            let step = TAU * hertz / rate;
            (hertz, phase) = (hertz * glide, (phase + step) % TAU);
            let value = match self.wave {
                Wave::Sine => phase.sin(),
                Wave::Reed => {
                    0.8 * (phase.sin() + (3.0 * phase).sin() / 3.5 + (5.0 * phase).sin() / 8.0)
                }
                Wave::Noise => {
                    random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let share = step.min(1.0);
                    smoothed += share * (random as i32 as f32 / i32::MAX as f32 - smoothed);
                    // The duller it is, the quieter the filter leaves it.
                    smoothed / share.sqrt()
                }
            };
            // A sudden start or end would click.
            let (attack, left) =
                ((index as f32 / 100.0).min(1.0), 1.0 - index as f32 / count as f32);
            samples[(first + index) % samples.len()] += value * self.gain * attack * left * left;
        }
    }
}

/// The pitch of a note, counted in semitones from middle C.
pub fn pitch(semitones: i32) -> [f32; 2] {
    [261.63 * (semitones as f32 / 12.0).exp2(); 2]
}

impl Cue {
    pub const ALL: [Self; 20] = [
        Self::Shot,
        Self::Missile,
        Self::Ricochet,
        Self::Spent,
        Self::Hit,
        Self::Wreck,
        Self::Blast,
        Self::Crumble,
        Self::Mine,
        Self::Signal,
        Self::Arrival,
        Self::Warp,
        Self::Shield,
        Self::Banner,
        Self::Victory,
        Self::Defeat,
        Self::Zap,
        Self::Drip,
        Self::Pop,
        Self::Stomp,
    ];

    fn tones(self) -> Vec<Tone> {
        let [sine, reed, noise] = [Wave::Sine, Wave::Reed, Wave::Noise]
            .map(|wave| move |from, to, seconds, gain| Tone::new(wave, [from, to], seconds, gain));
        let tune = |notes: &[i32], beat: f32| {
            let note = |(index, note): (usize, &i32)| {
                let held = if index + 1 == notes.len() { 5.0 } else { 1.8 };
                Tone::new(Wave::Reed, pitch(*note), beat * held, 0.3).at(index as f32 * beat)
            };
            notes.iter().enumerate().map(note).collect()
        };
        match self {
            Self::Shot => vec![sine(320.0, 70.0, 0.16, 0.55), noise(3_500.0, 500.0, 0.09, 0.35)],
            Self::Missile => vec![sine(260.0, 80.0, 0.12, 0.4), noise(900.0, 4_500.0, 0.3, 0.28)],
            Self::Ricochet => {
                vec![sine(1_900.0, 1_350.0, 0.11, 0.22), noise(6_000.0, 3_000.0, 0.025, 0.2)]
            }
            Self::Spent => vec![noise(1_400.0, 300.0, 0.1, 0.25)],
            Self::Hit => vec![reed(520.0, 380.0, 0.16, 0.3), sine(1_230.0, 1_180.0, 0.2, 0.18)],
            Self::Wreck => vec![noise(2_200.0, 90.0, 0.7, 0.5), sine(130.0, 38.0, 0.5, 0.5)],
            Self::Blast => vec![noise(1_300.0, 50.0, 1.1, 0.5), sine(90.0, 28.0, 0.9, 0.55)],
            Self::Crumble => {
                [0.0, 0.06, 0.13].map(|start| noise(1_000.0, 250.0, 0.12, 0.25).at(start)).into()
            }
            Self::Mine => {
                vec![sine(880.0, 880.0, 0.06, 0.25), sine(660.0, 660.0, 0.09, 0.25).at(0.07)]
            }
            Self::Signal => tune(&[7, 14], 0.08),
            Self::Arrival => vec![sine(180.0, 620.0, 0.3, 0.3)],
            Self::Warp => vec![sine(300.0, 1_600.0, 0.3, 0.25), sine(1_600.0, 300.0, 0.3, 0.25)],
            Self::Shield => {
                vec![sine(1_050.0, 1_000.0, 0.3, 0.18), sine(1_580.0, 1_500.0, 0.25, 0.12)]
            }
            Self::Zap => vec![reed(1_400.0, 420.0, 0.1, 0.22)],
            Self::Drip => vec![sine(240.0, 720.0, 0.14, 0.3)],
            Self::Pop => vec![reed(180.0, 900.0, 0.07, 0.3), noise(4_000.0, 800.0, 0.16, 0.22)],
            Self::Stomp => vec![reed(98.0, 62.0, 0.22, 0.3)],
            Self::Banner => tune(&[-5, 0, 2, 7], 0.11),
            Self::Victory => tune(&[0, 7, 4, 9, 7, 12], 0.11),
            Self::Defeat => tune(&[2, -2, -3, -10], 0.2),
        }
    }

    pub(super) fn samples(self) -> Vec<f32> {
        let tones = self.tones();
        let seconds =
            tones.iter().map(|tone| tone.start_seconds + tone.seconds).fold(0.0, f32::max);
        let mut samples = vec![0.0; (seconds * SAMPLE_RATE as f32) as usize + 1];
        tones.iter().for_each(|tone| tone.add_to(&mut samples));
        samples
    }
}
