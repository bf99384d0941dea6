//! What a bot weighed, what the wind did, and what everything stands on.

use bankshot_runtime::Game as _;
use bankshot_runtime::games::artillery::bot::Verdict;
use bankshot_runtime::games::artillery::{Artillery, chassis, middle};
use egui::Color32;
use glam::Vec2;

use crate::debug::{Focus, LegendEntry, sat};
use crate::draw::{Dash, INK, PLATE, Pen, Sketch};

pub const CHOSEN: Pen = Pen::new(Color32::from_rgb(0xe0, 0x28, 0x28), 3.0);
const HITS: Pen = Pen::new(Color32::from_rgb(0xd8, 0x48, 0x38), 1.0);
const DIGS: Pen = Pen::new(Color32::from_rgb(0x8a, 0x3c, 0xc8), 1.0).with(Dash::Dashed);
const FRIEND: Pen = Pen::new(Color32::from_rgb(0xe8, 0x80, 0x10), 1.6).with(Dash::Dashed);
const FAILS: Pen = Pen::new(Color32::from_rgb(0x48, 0x48, 0x50), 1.0).with(Dash::Dotted);
const DRIFT: Pen = Pen::new(Color32::from_rgb(0x00, 0x78, 0x88), 1.5);
const PROBE: Pen = Pen::new(sat::SECOND.colour, 1.5);
const NORMAL: Pen = Pen::new(INK, 2.0);

pub const TRAJECTORIES: &[LegendEntry] = &[
    LegendEntry {
        meaning: "The shot that it chose",
        sample: |sketch, from, to| sketch.line(from, to, CHOSEN),
    },
    LegendEntry {
        meaning: "Would hit an enemy",
        sample: |sketch, from, to| sketch.line(from, to, HITS),
    },
    LegendEntry {
        meaning: "Would undermine or bury one",
        sample: |sketch, from, to| sketch.line(from, to, DIGS),
    },
    LegendEntry {
        meaning: "Would harm its own side",
        sample: |sketch, from, to| sketch.line(from, to, FRIEND),
    },
    LegendEntry {
        meaning: "Blocked, or lost",
        sample: |sketch, from, to| sketch.line(from, to, FAILS),
    },
    LegendEntry {
        meaning: "How far the wind moved the shell",
        sample: |sketch, from, to| sketch.arrow(from, to, DRIFT),
    },
];

pub const CONTACTS: &[LegendEntry] = &[
    LegendEntry {
        meaning: "A hull, as shells meet it",
        sample: |sketch, from, to| sketch.ring(from.midpoint(to), 0.2, sat::FIRST),
    },
    LegendEntry { meaning: "A ground probe", sample: probe },
    LegendEntry {
        meaning: "A contact and its normal",
        sample: |sketch, from, to| normal(sketch, from, to),
    },
];

pub fn pen_of(verdict: Verdict) -> Pen {
    match verdict {
        Verdict::Hits(_) => HITS,
        Verdict::Drops(_) | Verdict::Undermines(_) | Verdict::Buries(_) => DIGS,
        Verdict::HarmsFriend(_) => FRIEND,
        Verdict::Blocked | Verdict::Lost => FAILS,
    }
}

/// Those of the selected tank's last decision, or else of this turn's.
pub fn trajectories(sketch: &mut Sketch, game: &Artillery, focus: &Focus) {
    let state = game.state();
    let decision_of = |lane: usize| state.tanks[lane].decision.as_deref();
    let selected =
        game.members().iter().position(|it| Some(it.item) == focus.selected).and_then(decision_of);
    let current = game
        .active()
        .filter(|lane| focus.includes(game.members()[*lane].item))
        .and_then(decision_of)
        .filter(|it| it.round == state.round);
    if let Some(decision) = selected.or(current) {
        for candidate in decision.candidates.iter().skip(1).rev() {
            let (pen, path) = (pen_of(candidate.verdict).faded(0.6), &candidate.path);
            sketch.path(path.iter().step_by(3).chain(path.last()).copied(), pen);
            path.last().inspect(|end| sketch.cross(**end, 2.5, pen));
        }
        let best = &decision.candidates[0];
        sketch.path(best.path.iter().copied(), CHOSEN);
        sketch.label(
            best.path[best.path.len() / 2],
            CHOSEN.colour,
            super::examine::outcome(game, best),
        );
    }
    for [at, drift] in state
        .trail
        .iter()
        .rev()
        .step_by(10)
        .filter(|[_, drift]| drift.length() > sketch.points(6.0))
        .collect::<Vec<_>>()
    {
        sketch.arrow(*at - *drift, *at, DRIFT);
    }
    if let Some([at, drift]) = state.trail.last().filter(|[_, drift]| drift.length() >= 1.0) {
        sketch.path(
            state.trail.iter().step_by(2).map(|[at, drift]| *at - *drift),
            DRIFT.with(Dash::Dotted),
        );
        sketch.label(*at - *drift / 2.0, DRIFT.colour, format!("wind: {:.0} px", drift.length()));
    }
}

fn probe(sketch: &mut Sketch, from: Vec2, to: Vec2) {
    sketch.line(from, to, PROBE);
    sketch.disc(to, sketch.points(2.5), PROBE.colour);
}

fn normal(sketch: &mut Sketch, from: Vec2, to: Vec2) {
    sketch.arrow(from, to, NORMAL);
    sketch.disc(from, sketch.points(3.0), sat::OVERLAP);
}

pub fn contacts(sketch: &mut Sketch, game: &Artillery, focus: &Focus) {
    for lane in game.living().filter(|lane| focus.includes(game.members()[*lane].item)) {
        let tank = &game.state().tanks[lane];
        sketch.ring(middle(tank.at), chassis::RADIUS, sat::FIRST);
        let Some(footing) = tank.footing else { continue };
        footing.probes.into_iter().for_each(|end| probe(sketch, end.with_y(tank.at.y - 14.0), end));
        normal(sketch, footing.support, footing.support - footing.slope().perp() * 34.0);
        if focus.selected == Some(game.members()[lane].item) {
            sketch.label(
                tank.at + Vec2::Y * sketch.points(18.0),
                PLATE,
                format!("slope {:.0}°", footing.slope().to_angle().to_degrees().abs()),
            );
        }
    }
    game.state()
        .shells
        .iter()
        .for_each(|it| sketch.ring(it.body.at, game.settings_of(it).radius, sat::FIRST));
    game.state().contacts.iter().for_each(|[at, way]| normal(sketch, *at, *at + *way * 34.0));
}
