//! The lab's results in plain words.

use bankshot_runtime::lab::autotune::Tuning;
use bankshot_runtime::lab::{Estimate, Measure};

pub const CAVEAT: &str =
    "These are simulated players. People will win more or less often than they do.";

/// "62% (55 to 68)".
pub fn rate(estimate: Estimate) -> String {
    let [value, low, high] =
        [estimate.value, estimate.interval[0], estimate.interval[1]].map(|it| it * 100.0);
    format!("{value:.0}% ({low:.0} to {high:.0})")
}

/// What a measure's figures are multiplied by, and what follows them.
pub fn scale(measure: Measure) -> (f64, &'static str) {
    match measure {
        Measure::WinRate => (100.0, "%"),
        Measure::Seconds => (1.0, " s"),
        _ => (1.0, ""),
    }
}

pub fn label(measure: Measure) -> String {
    if measure == Measure::Seconds {
        "Match length".to_owned()
    } else {
        bankshot_levels::settings::sentence_case(measure.key())
    }
}

pub fn verdict<C>(tuning: &Tuning<C>, target: f64, player: &str) -> String {
    let (before, after, target) = (rate(tuning.before), rate(tuning.after), target * 100.0);
    match (tuning.is_reached, tuning.changes.is_empty()) {
        (true, true) => {
            format!("The simulated {player} player already wins {after}. Nothing needs to change.")
        }
        (true, false) => format!(
            "Reached: the simulated {player} player won {before}, and now wins {after} on fresh seeds."
        ),
        (false, _) => format!(
            "{target:.0}% was not reached with these settings: the simulated {player} player won {before}, and at the nearest wins {after}."
        ),
    }
}

pub const NO_RIVAL_STARTS: &str =
    "It takes a map on which two or more equal tanks start as rivals.";

pub fn fairness(starts: &[bankshot_runtime::lab::study::Start]) -> String {
    let ranked = (1..).zip(starts.iter().map(|it| it.wins));
    let order = |a: &(i32, Estimate), b: &(i32, Estimate)| a.1.value.total_cmp(&b.1.value);
    match ranked.clone().max_by(order).zip(ranked.min_by(order)) {
        Some((best, worst)) if best.1.interval[0] > worst.1.interval[1] => format!(
            "Start {} has a clear edge over start {}: {:.0} points.",
            best.0,
            worst.0,
            100.0 * (best.1.value - worst.1.value)
        ),
        _ => "No start has an edge that luck could not explain.".to_owned(),
    }
}
