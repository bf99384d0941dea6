use bankshot_runtime::{TICKS_PER_SECOND, Ticks};

/// Turns the time between frames into whole ticks.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub paused: bool,
    /// An index into [`Self::SPEEDS`].
    gear: usize,
    /// The part of a tick that is due but not yet played.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, gear: 3, owed: 0.0 }
    }
}

impl Clock {
    const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
    /// After a longer stall the match loses time, rather than leap ahead of its player.
    const LONGEST_FRAME_SECONDS: f32 = 0.1;

    pub fn speed(&self) -> f32 {
        Self::SPEEDS[self.gear]
    }

    pub fn shift(&mut self, gears: isize) {
        self.gear = self.gear.saturating_add_signed(gears).min(Self::SPEEDS.len() - 1);
    }

    /// The ticks to play after a frame of this length.
    pub fn advance(&mut self, seconds: f32) -> Ticks {
        if !self.paused {
            let seconds = seconds.min(Self::LONGEST_FRAME_SECONDS) * self.speed();
            self.owed += f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        }
        let due = self.owed as Ticks;
        self.owed = self.owed.fract();
        due
    }

    /// How far through the last tick to draw. Paused, its end, which is what the overlays describe.
    pub fn share(&self) -> f32 {
        if self.paused { 1.0 } else { self.owed as f32 }
    }
}
