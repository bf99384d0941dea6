//! Artillery on the workbench.

use bankshot_levels::artillery::ArtilleryLevel;
use bankshot_runtime::Game as _;
use bankshot_runtime::games::artillery::bot::{Candidate, Decision, Verdict};
use bankshot_runtime::games::artillery::flight::{Ending, Projectile, SPEED_OF_POWER};
use bankshot_runtime::games::artillery::{Artillery, Round, chassis, elevation, middle, power};
use bankshot_runtime::geometry::{Aabb, Obb};
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::replay::Tweak;
use egui::{Color32, Ui};
use glam::Vec2;

use super::overlays::{CHOSEN, pen_of};
use super::play::ArtilleryStage;
use crate::debug::evidence::{Reason, Subject, Topic};
use crate::debug::sat::Inspected;
use crate::draw::{Pen, Sketch};
use crate::edit::settings_form;
use crate::games::Examiner;
use crate::games::examiner::GHOST;
use crate::widgets::counted;

/// The overlay draws them all.
const MOST_LISTED: usize = 24;

pub fn outcome(game: &Artillery, candidate: &Candidate) -> String {
    let name = |lane: usize| &game.members()[lane].name;
    match candidate.verdict.parts() {
        (verb, Some(lane)) => format!("{verb} {}", name(lane)),
        _ if candidate.verdict == Verdict::Lost => {
            format!("misses {} and the map", name(candidate.target))
        }
        _ => format!("lands short of {}", name(candidate.target)),
    }
}

fn topics(game: &Artillery, lane: usize, decision: &Decision) -> Vec<Topic> {
    let (member, best) = (&game.members()[lane], &decision.candidates[0]);
    let reason = |it: &Candidate, pen, keys: &[&str]| {
        let moved = Some(it.from.x - decision.start.x).filter(|it| *it != 0.0).map(|by| {
            format!(
                ", after driving {:.0} px {}",
                by.abs(),
                if by < 0.0 { "left" } else { "right" }
            )
        });
        Reason {
            detail: format!(
                "Scores {:.0}, at {:.1}° and power {:.0}{}",
                it.score,
                elevation(it.aim),
                power(it.charge),
                moved.unwrap_or_default()
            ),
            path: Some((it.path.clone(), pen)),
            ..Reason::about(
                format!("{}: {}", game.rack(lane)[it.slot].name, outcome(game, it)),
                &member.settings,
                keys,
            )
        }
    };
    let others = decision.candidates[1..].iter();
    let mut weighed: Vec<_> =
        others.clone().take(MOST_LISTED).map(|it| reason(it, pen_of(it.verdict), &[])).collect();
    if others.len() > MOST_LISTED {
        weighed.push(Reason {
            text: format!(
                "And {}",
                crate::widgets::tally(others.skip(MOST_LISTED).map(|it| it.verdict.parts().0))
            ),
            ..Reason::default()
        });
    }
    let slip = format!(
        "Off by {:+.1}° and {:+.0} power",
        elevation(decision.aim) - elevation(best.aim),
        power(decision.charge) - power(best.charge)
    );
    let hand = Reason {
        detail: format!(
            "In round {}, it allowed for {:.0}% of a wind of {}, and had {} to learn from.",
            decision.round,
            best.wind_read * 100.0,
            decision.wind.speed,
            counted(decision.misses as usize, "missed shot")
        ),
        ..Reason::about(
            slip,
            &member.settings,
            &["aim_error", "power_error", "wind_reading", "learning"],
        )
    };
    let chosen = reason(best, CHOSEN, &["target", "aggression", "undermining", "roaming"]);
    vec![
        Topic { title: "Its hand", verdict: hand, weighed: Vec::new() },
        Topic { title: "The shot that it chose, and the next best", verdict: chosen, weighed },
    ]
}

/// Each shell that any tank has, once.
fn rounds(game: &Artillery) -> Vec<&Round> {
    let by_name: std::collections::BTreeMap<_, _> = (0..game.members().len())
        .flat_map(|lane| game.rack(lane))
        .map(|it| (&it.name, it))
        .collect();
    by_name.into_values().collect()
}

impl Examiner<ArtilleryLevel> for ArtilleryStage {
    /// A lane.
    type Shape = usize;

    fn explain(&self, game: &Artillery, (): &(), lane: usize) -> Vec<Topic> {
        match &game.state().tanks[lane].decision {
            Some(decision) => topics(game, lane, decision),
            None if lane < game.players() => Topic::none("A person drives this tank."),
            None => Topic::none("It has not planned a shot yet."),
        }
    }

    fn state_colour(label: &str) -> Color32 {
        match label {
            "charging" => Color32::from_rgb(0xb0, 0x3a, 0x30),
            "aiming" => Color32::from_rgb(0x35, 0x55, 0x80),
            "driving" => Color32::from_rgb(0x1f, 0x6b, 0x6b),
            _ => Color32::from_rgb(0x3c, 0x3f, 0x46),
        }
    }

    fn subject_at(game: &Artillery, point: Vec2) -> Option<Subject> {
        let shell = game
            .state()
            .shells
            .iter()
            .find(|it| it.body.at.distance(point) < 16.0)
            .map(|it| Subject::Weapon { id: it.id });
        let tank = |lane: usize| {
            if game.state().tanks[lane].is_alive() {
                Subject::Tank { lane }
            } else {
                Subject::Wreck { lane }
            }
        };
        shell.or_else(|| Self::shape_at(game, point).map(tank))
    }

    fn position(game: &Artillery, lane: usize) -> Vec2 {
        middle(game.state().tanks[lane].at)
    }

    fn kin(game: &Artillery, lane: usize) -> Option<(String, Vec<usize>)> {
        game.members().kin(lane)
    }

    fn settings_form(
        ui: &mut Ui,
        game: &Artillery,
        lane: usize,
        targets: &[usize],
        reveal: Option<&'static str>,
    ) -> Vec<Tweak> {
        settings_form::member(ui, game.members(), lane, targets, reveal)
    }

    fn keep(level: &mut ArtilleryLevel, game: &Artillery, change: &Tweak) {
        game.members().keep(level, change);
    }

    fn draw_ghost(sketch: &mut Sketch, ghost: &Artillery, game: &Artillery, _: f32) {
        for at in ghost
            .living()
            .filter_map(|lane| ghost.place(lane).filter(|it| Some(*it) != game.place(lane)))
        {
            sketch.ring(at, chassis::RADIUS + 3.0, GHOST);
        }
        if ghost.state().trail != game.state().trail {
            sketch.path(ghost.state().trail.iter().step_by(2).map(|[at, _]| *at), GHOST);
        }
    }

    fn shape_at(game: &Artillery, point: Vec2) -> Option<usize> {
        game.state().tanks.iter().position(|it| middle(it.at).distance(point) < 20.0)
    }

    /// Hulls are circles, and pass through each other.
    fn tested_pairs(_: &Artillery, (): &(), _: Option<usize>) -> Vec<[usize; 2]> {
        Vec::new()
    }

    fn inspect(game: &Artillery, (): &(), lanes: [usize; 2]) -> Option<Inspected> {
        let shapes = [game.place(lanes[0])?, game.place(lanes[1])?]
            .map(|at| Obb::from(Aabb::around(at, chassis::RADIUS)));
        Some(Inspected::untested(lanes.map(|it| game.members()[it].name.clone()), shapes))
    }

    fn guns(game: &Artillery) -> Vec<String> {
        let names: Vec<_> = rounds(game).iter().map(|it| it.name.clone()).collect();
        if names.is_empty() { vec!["Place a tank first".to_owned()] } else { names }
    }

    /// A longer drag has more power.
    fn draw_probe(sketch: &mut Sketch, game: &Artillery, [from, towards]: [Vec2; 2], gun: usize) {
        let Some(round) = rounds(game).get(gun).copied() else { return };
        let (launch, targets) = (((towards - from) / 2.0).clamp_length_max(100.0), game.targets());
        let mut shell = Projectile::new(from, launch * SPEED_OF_POWER, Self::shape_at(game, from));
        let (path, ending) = shell.fly_out(&round.settings, &game.range(&targets));
        sketch.path(path, CHOSEN);
        sketch.ring(shell.at, round.settings.crater, Pen::new(CHOSEN.colour, 1.0));
        let hit = if let Ending::Tank(lane) = ending {
            format!(", hits {}", game.members()[lane].name)
        } else {
            String::new()
        };
        sketch.label(
            towards,
            CHOSEN.colour,
            format!(
                "{:.0}°, power {:.0}, wind {}{hit}",
                elevation(launch),
                launch.length(),
                game.state().wind.speed
            ),
        );
    }
}
