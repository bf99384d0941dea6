//! The shots that would pass through a point if nothing were in the way.
//!
//! After n ticks a shell is at its muzzle, plus its launch velocity times a sum, plus a drift and a drop
//! that owe nothing to its aim. So each flight time has one angle and one speed, in closed form. Power
//! comes in whole ticks of charge, and the flight times that need exactly such a power are the answers.

use glam::Vec2;

use crate::Ticks;
use crate::games::artillery::FULL_CHARGE;
use crate::games::artillery::flight::{Air, BARREL, SPEED_OF_POWER};

const LONGEST_FLIGHT: Ticks = 170;

/// Up to `most` aims, each with its charge, from the flattest to the highest.
pub fn through(offset: Vec2, air: Air, weight: f32, most: usize) -> Vec<(Vec2, Ticks)> {
    let (mut sum, mut carried, mut last, mut all) =
        (0.0, Vec2::ZERO, None::<(Vec2, f32)>, Vec::new());
    for age in 0..LONGEST_FLIGHT {
        let push = air.push(weight, age);
        (sum, carried) = (sum + push.kept, carried + push.drift + Vec2::Y * push.drop);
        let way = offset - carried;
        let charge = (way.length() - BARREL) / sum / SPEED_OF_POWER * FULL_CHARGE as f32 / 100.0;
        if let Some((old_way, old)) = last.replace((way, charge)) {
            let whole = (old.max(charge) as Ticks).min(FULL_CHARGE);
            if whole as f32 > old.min(charge).max(0.0) {
                all.push((
                    old_way
                        .lerp(way, (whole as f32 - old) / (charge - old))
                        .normalize_or(Vec2::NEG_Y),
                    whole,
                ));
            } else if charge > old && old > FULL_CHARGE as f32 {
                break;
            }
        }
    }
    // The first and the last need nearly full power, so the picks are the middles of equal parts.
    let picks = most.min(all.len());
    (0..picks).map(|pick| all[(2 * pick + 1) * all.len() / (2 * picks)]).collect()
}
