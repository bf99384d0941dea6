use serde::{Deserialize, Serialize};

use super::{Cue, SAMPLE_RATE, Sound, Tune};

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub effects: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { effects: 0.8, music: 0.5 }
    }
}

/// Adds up whatever is playing.
pub struct Mixer {
    effects: [Vec<f32>; Cue::ALL.len()],
    music: [Vec<f32>; Tune::ALL.len()],
    pub tune: Tune,
    /// Each sound, and the samples of it that are played.
    voices: Vec<(Sound, usize)>,
    music_played: usize,
    /// Follows the music's volume slowly, so that it fades.
    music_gain: f32,
    pub volumes: Volumes,
}

impl Default for Mixer {
    fn default() -> Self {
        let (effects, volumes) =
            (Cue::ALL.map(Cue::samples), Volumes { music: 0.0, ..Volumes::default() });
        Self {
            effects,
            music: Tune::ALL.map(Tune::samples),
            tune: Tune::March,
            voices: Vec::with_capacity(Self::MOST_VOICES),
            music_played: 0,
            music_gain: 0.0,
            volumes,
        }
    }
}

impl Mixer {
    const MOST_VOICES: usize = 32;

    pub fn play(&mut self, sound: Sound) {
        // The same cue twice at once is only louder.
        if !self.voices.iter().any(|((cue, _), played)| *cue == sound.0 && *played == 0) {
            self.voices.drain(..usize::from(self.voices.len() == Self::MOST_VOICES));
            self.voices.push((sound, 0));
        }
    }

    /// Fills left and right samples in turn.
    pub fn fill(&mut self, output: &mut [f32]) {
        // Loudness goes roughly with the square.
        let [effects, music] =
            [self.volumes.effects, self.volumes.music].map(|it| it.clamp(0.0, 1.0).powi(2));
        let tune = &self.music[self.tune as usize];
        for frame in output.chunks_exact_mut(2) {
            self.music_gain += (music - self.music_gain) * 8.0 / SAMPLE_RATE as f32;
            self.music_played =
                (self.music_played + usize::from(self.music_gain > 1e-4)) % tune.len();
            let mut sum = [tune[self.music_played] * self.music_gain; 2];
            for ((cue, pan), played) in &mut self.voices {
                let sample =
                    self.effects[*cue as usize].get(*played).map_or(0.0, |it| it * effects);
                sum = [sum[0] + sample * (1.0 - 0.4 * *pan), sum[1] + sample * (1.0 + 0.4 * *pan)];
                *played += 1;
            }
            // However many sounds pile up, this bends them rather than clips them.
            frame.copy_from_slice(&sum.map(f32::tanh));
        }
        self.voices.retain(|((cue, _), played)| *played < self.effects[*cue as usize].len());
    }
}
