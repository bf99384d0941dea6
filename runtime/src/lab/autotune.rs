//! Turns knobs until a stand-in wins as often as the designer wants.
//!
//! A knob's place runs from -1, the low end of its range, through 0, the designer's value, to 1. A
//! probe of each knob gives its slope, and moving each in proportion to its slope is the least change
//! for a given effect. The search runs along that line, and its answer is confirmed on unused seeds.

use super::{Batch, Cancelled, Estimate, Knob, Measure, Progress};
use crate::Playable;

/// A confirmed win rate this near to the target has reached it.
pub const TOLERANCE: f64 = 0.03;
/// How far each knob is turned to find its slope: gently, and if that shows nothing, all the way.
const PROBES: [f32; 2] = [0.4, 1.0];
/// How far along the line the target is looked for. Beyond 1, the weaker knobs catch up.
const STRIDES: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 50.0];
/// A knob half as steep as the steepest joins in after this stride, and a weaker one later: its
/// slope may be luck.
const WAIT: f32 = 0.1;
const HALVINGS: u32 = 5;
const CONFIRMATIONS: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning<C> {
    pub level: C,
    pub before: Estimate,
    /// On seeds that the search did not use.
    pub after: Estimate,
    /// If not, `level` is as near as it came.
    pub is_reached: bool,
    pub changes: Vec<Change>,
}

/// A knob's holders that had one value, and now have another.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Change {
    pub setting: String,
    pub from: f32,
    pub to: f32,
    pub holders: usize,
}

/// Evenly in the logarithm, so that a step means as much to a reload of 0.2 s as to one of 8 s.
fn value_at(knob: &Knob, designed: f32, place: f32) -> f32 {
    let [least, most] = knob.range.ends();
    let floor = least - (most - least) / 100.0;
    let ratio = (if place < 0.0 { least } else { most } - floor) / (designed - floor);
    if place == 0.0 {
        designed
    } else {
        knob.tidy(floor + (designed - floor) * libm::powf(ratio, place.abs().min(1.0)))
    }
}

struct Search<'a, C> {
    level: &'a C,
    knobs: &'a [Knob],
    batch: Batch,
    progress: &'a Progress,
}

impl<C: Playable> Search<'_, C> {
    fn level_at(&self, places: &[f32]) -> C {
        let mut level = self.level.clone();
        self.knobs.iter().zip(places).for_each(|(knob, place)| {
            knob.turn(&mut level, |designed| value_at(knob, designed, *place))
        });
        level
    }

    /// With this share of the batch's runs, on the seeds of the round of this number.
    fn win_rate(&self, places: &[f32], share: u32, round: u32) -> Result<Estimate, Cancelled> {
        let seed = self.batch.seed.wrapping_add(u64::from(round) * u64::from(self.batch.runs));
        let batch = Batch { seed, runs: self.batch.runs.div_ceil(share), ..self.batch };
        Ok(batch.run(&self.level_at(places), self.progress)?.estimate(Measure::WinRate))
    }

    /// For each knob, the way that moves the win rate as `sign` says, scaled so that the steepest is 1.
    fn slopes(&self, sign: f64) -> Result<Vec<f32>, Cancelled> {
        let mut slopes = vec![0.0; self.knobs.len()];
        let base = self.win_rate(&slopes, 5, 0)?;
        for probe in PROBES {
            for index in 0..slopes.len() {
                let gain = |place: f32| {
                    let places: Vec<_> =
                        (0..slopes.len()).map(|it| if it == index { place } else { 0.0 }).collect();
                    Ok(sign * (self.win_rate(&places, 5, 0)?.value - base.value))
                };
                let (down, up) = (gain(-probe)?, gain(probe)?);
                // Both ways say which is the better, where the win rate has no room to show a gain.
                slopes[index] =
                    ((up.max(down).max(0.0) + 0.1 * (up - down).abs()).copysign(up - down)) as f32;
            }
            let steepest = slopes.iter().map(|it| it.abs()).fold(0.0, f32::max);
            if f64::from(steepest) > (base.interval[1] - base.interval[0]) / 2.0 || probe == 1.0 {
                slopes.iter_mut().for_each(|it| *it /= steepest.max(1e-6));
                break;
            }
        }
        Ok(slopes)
    }

    /// The places that come nearest to the target, and their win rate on fresh seeds.
    fn run(&self, target: f64, before: Estimate) -> Result<(Vec<f32>, Estimate), Cancelled> {
        let sign = (target - before.value).signum();
        let slopes = self.slopes(sign)?;
        let place = |slope: f32, stride: f32| {
            let wait = WAIT * (1.0 / slope.abs().max(1e-6) - 1.0);
            (slope * (stride - wait).max(0.0)).clamp(-1.0, 1.0)
        };
        let along = |stride| slopes.iter().map(|it| place(*it, stride)).collect::<Vec<_>>();
        let excess = |stride, share, round| {
            Ok(sign * (self.win_rate(&along(stride), share, round)?.value - target))
        };
        let (mut short, mut beyond, mut nearest) =
            (0.0, None, (0.0, sign * (before.value - target)));
        for stride in STRIDES {
            let excess = excess(stride, 2, 0)?;
            if excess >= 0.0 {
                beyond = Some(stride);
                break;
            }
            (short, nearest) =
                (stride, if excess > nearest.1 { (stride, excess) } else { nearest });
        }
        let Some(mut beyond) = beyond else {
            return Ok((along(nearest.0), self.win_rate(&along(nearest.0), 1, 1)?));
        };
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(short, beyond);
            *(if excess(middle, 1, 0)? < 0.0 { &mut short } else { &mut beyond }) = middle;
        }
        // Luck may have led the halving astray, so a failed confirmation moves on, by less each time.
        let (mut stride, mut step, mut round) = (f32::midpoint(short, beyond), 0.15 * beyond, 1);
        loop {
            let confirmed = self.win_rate(&along(stride), 1, round)?;
            if (confirmed.value - target).abs() <= TOLERANCE || round == CONFIRMATIONS {
                return Ok((along(stride), confirmed));
            }
            stride -= step * (sign * (confirmed.value - target)).signum() as f32;
            (step, round) = (0.7 * step, round + 1);
        }
    }
}

/// `target` is from 0 to 1, and the batch's runs are those of the confirmation.
pub fn tune<C: Playable>(
    level: &C,
    knobs: &[Knob],
    target: f64,
    batch: Batch,
    progress: &Progress,
) -> Result<Tuning<C>, Cancelled> {
    progress.expect(u64::from(batch.runs) * (45 + 2 * knobs.len() as u64) / 5);
    let knobs = &knobs.iter().map(|it| it.among(knobs.iter())).collect::<Vec<_>>();
    let (search, unturned) = (Search { level, knobs, batch, progress }, vec![0.0; knobs.len()]);
    let before = search.win_rate(&unturned, 1, 0)?;
    let is_near = |rate: &Estimate, within| (rate.value - target).abs() <= within;
    let again = is_near(&before, TOLERANCE / 2.0)
        .then(|| search.win_rate(&unturned, 1, CONFIRMATIONS + 1))
        .transpose()?;
    let (places, after) = match again {
        Some(again) if is_near(&again, TOLERANCE) => (unturned, again),
        _ => search.run(target, again.unwrap_or(before))?,
    };
    let mut changes: Vec<Change> = Vec::new();
    for (knob, &place) in knobs.iter().zip(&places) {
        for (from, to) in knob
            .members
            .iter()
            .map(|&(_, from)| (from, value_at(knob, from, place)))
            .filter(|(from, to)| from != to)
        {
            match changes.iter_mut().find(|it| it.setting == knob.name && it.from == from) {
                Some(change) => change.holders += 1,
                None => changes.push(Change { setting: knob.name.clone(), from, to, holders: 1 }),
            }
        }
    }
    Ok(Tuning {
        level: search.level_at(&places),
        before,
        after,
        is_reached: is_near(&after, TOLERANCE),
        changes,
    })
}
