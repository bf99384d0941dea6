//! Batches set side by side: comparisons, sweeps and tournaments.

use super::{Batch, Cancelled, Estimate, Knob, Measure, Progress, Watched as _};
use crate::{Outcome, Playable};

/// One result of two levels on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub measure: Measure,
    pub each: [Estimate; 2],
    /// The second less the first.
    pub difference: Estimate,
}

pub fn compare<C: Playable>(
    levels: [&C; 2],
    batch: Batch,
    progress: &Progress,
) -> Result<Vec<Contrast>, Cancelled> {
    progress.expect(2 * u64::from(batch.runs));
    let (first, second) = (batch.run(levels[0], progress)?, batch.run(levels[1], progress)?);
    let contrast = |measure: Measure| {
        let gains =
            first.matches.iter().zip(&second.matches).map(|(a, b)| measure.of(b) - measure.of(a));
        let count = |gain: f64| gains.clone().filter(|it| *it == gain).count() as u64;
        let difference = match measure {
            Measure::WinRate => {
                Estimate::of_paired_shares(count(-1.0), count(1.0), batch.runs.into())
            }
            _ => Estimate::of_mean(gains),
        };
        Contrast { measure, each: [&first, &second].map(|it| it.estimate(measure)), difference }
    };
    Ok(Measure::ALL.map(contrast).into())
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub knob: Knob,
    pub values: Vec<f32>,
}

/// The most values on an axis.
pub const MOST_STEPS: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// One for each axis.
    pub values: Vec<f32>,
    /// In the order of [`Measure::ALL`].
    pub results: [Estimate; Measure::ALL.len()],
}

/// Every combination of the axes' values, on the same seeds. The last axis changes fastest.
pub fn sweep<C: Playable>(
    level: &C,
    axes: &[Axis],
    batch: Batch,
    progress: &Progress,
) -> Result<Vec<Point>, Cancelled> {
    let combinations = axes.iter().fold(vec![Vec::new()], |so_far, axis| {
        so_far
            .iter()
            .flat_map(|values: &Vec<f32>| {
                axis.values.iter().map(move |it| [values, &[*it][..]].concat())
            })
            .collect()
    });
    progress.expect(combinations.len() as u64 * u64::from(batch.runs));
    let knobs: Vec<_> =
        axes.iter().map(|axis| axis.knob.among(axes.iter().map(|it| &it.knob))).collect();
    let point = |values: Vec<f32>| {
        let mut level = level.clone();
        knobs.iter().zip(&values).for_each(|(knob, value)| knob.turn(&mut level, |_| *value));
        let survey = batch.run(&level, progress)?;
        Ok(Point { values, results: Measure::ALL.map(|it| survey.estimate(it)) })
    };
    combinations.into_iter().map(point).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    pub presets: Vec<String>,
    /// How many matches each pair played.
    pub runs: u32,
    /// How many of those each preset won against each.
    pub wins: Vec<Vec<u32>>,
}

impl Tournament {
    pub const MOST_PRESETS: usize = 32;

    /// Each pair starts half its matches from either place. `None` if the game has no such preset.
    pub fn play<C: Playable>(
        level: &C,
        presets: Vec<String>,
        batch: Batch,
        progress: &Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let (count, half) =
            (presets.len(), Batch { player: None, runs: batch.runs.div_ceil(2), ..batch });
        progress.expect((count * count.saturating_sub(1)) as u64 * u64::from(half.runs));
        let mut wins = vec![vec![0; count]; count];
        for (a, b) in
            (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            let Some(bout) = level.bout([&presets[a], &presets[b]]) else { return Ok(None) };
            let survey = half.run(&bout, progress)?;
            wins[a][b] += survey.count(Outcome::Won) as u32;
            wins[b][a] += survey.count(Outcome::Lost) as u32;
        }
        Ok(Some(Self { presets, runs: 2 * half.runs, wins }))
    }

    /// The share of the points that one took from another. A draw is half a win.
    pub fn score(&self, preset: usize, against: usize) -> f64 {
        0.5 + (f64::from(self.wins[preset][against]) - f64::from(self.wins[against][preset]))
            / f64::from(2 * self.runs)
    }

    /// Each preset and its mean score, the best first.
    pub fn standings(&self) -> Vec<(usize, f64)> {
        let others = |preset| (0..self.presets.len()).filter(move |it| *it != preset);
        let mean = |preset| {
            others(preset).map(|it| self.score(preset, it)).sum::<f64>()
                / others(preset).count().max(1) as f64
        };
        let mut standings: Vec<_> = (0..self.presets.len()).map(|it| (it, mean(it))).collect();
        standings.sort_by(|a, b| b.1.total_cmp(&a.1));
        standings
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub at: glam::Vec2,
    pub wins: Estimate,
}

/// How often each start position wins among equal bots. `None` unless the level has rival starts.
pub fn fairness<C: Playable>(
    level: &C,
    batch: Batch,
    progress: &Progress,
) -> Result<Option<Vec<Start>>, Cancelled> {
    let Some(level) = level.levelled() else { return Ok(None) };
    progress.expect(batch.runs.into());
    let (survey, opening) =
        (Batch { player: None, ..batch }.run(&level, progress)?, level.start(Default::default()));
    let start = |(lane, totals): (usize, &super::LaneTotals)| {
        Some(Start {
            at: opening.place(lane)?,
            wins: Estimate::of_share(totals.wins, batch.runs.into()),
        })
    };
    Ok(Some(survey.lanes.iter().enumerate().filter_map(start).collect::<Vec<_>>())
        .filter(|it| it.len() > 1))
}
