use serde::Serialize;

/// Standard deviations on either side of the mean that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// What takes the place of [`Z`] for a mean with this many degrees of freedom: exact for the first two,
/// and then by Fisher's expansion, which is within 1%.
fn student(freedom: f64) -> f64 {
    match freedom as u32 {
        1 => 12.706,
        2 => 4.303,
        _ => Z + (2.372_27 + (2.822_5 + 2.555_85 / freedom) / freedom) / freedom,
    }
}

/// A figure, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// With Wilson's interval, which holds near 0 and 1 too.
    pub fn of_share(count: u64, total: u64) -> Self {
        let total = total.max(1) as f64;
        let (value, pull) = (count as f64 / total, Z * Z / total);
        let reach = Z * (value * (1.0 - value) / total + pull / total / 4.0).sqrt();
        let interval = [-reach, reach].map(|it| (value + pull / 2.0 + it) / (1.0 + pull));
        Self { value, interval: [interval[0].clamp(0.0, value), interval[1].clamp(value, 1.0)] }
    }

    pub fn of_mean(samples: impl Iterator<Item = f64> + Clone) -> Self {
        let count = samples.clone().count().max(1) as f64;
        let value = samples.clone().sum::<f64>() / count;
        let variance =
            samples.map(|it| (it - value) * (it - value)).sum::<f64>() / (count - 1.0).max(1.0);
        let reach = if count < 2.0 {
            f64::INFINITY
        } else {
            student(count - 1.0) * (variance / count).sqrt()
        };
        Self { value, interval: [value - reach, value + reach] }
    }

    /// The second share less the first, over pairs of trials. The interval is Agresti and Min's, which
    /// does not shrink to nothing when no pair differs.
    pub fn of_paired_shares(only_first: u64, only_second: u64, pairs: u64) -> Self {
        let (lost, gained, total) =
            (only_first as f64 + 0.5, only_second as f64 + 0.5, pairs as f64 + 2.0);
        let reach = Z * (lost + gained - (gained - lost) * (gained - lost) / total).sqrt();
        let interval = [-reach, reach].map(|it| ((gained - lost + it) / total).clamp(-1.0, 1.0));
        Self { value: (gained - lost) / pairs.max(1) as f64, interval }
    }

    /// Whether its interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.interval[0] > 0.0 || self.interval[1] < 0.0
    }
}
