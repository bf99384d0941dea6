//! Hover on the workbench. Things are picked on its plan.

use bankshot_levels::hover::HoverLevel;
use bankshot_runtime::Game as _;
use bankshot_runtime::games::hover::bot::{Driving, Gun};
use bankshot_runtime::games::hover::{Hover, RIDE_HEIGHT, TANK_HALF, Thing, flat, raised};
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::replay::Tweak;
use egui::{Color32, Ui};
use glam::Vec2;

use super::overlays::{AIM, COURSE, pen_of};
use super::play::HoverStage;
use crate::debug::evidence::{Reason, Subject, Topic};
use crate::debug::sat::Inspected;
use crate::draw::{Dash, Sketch};
use crate::edit::settings_form;
use crate::games::Examiner;
use crate::games::examiner::GHOST;

fn name(game: &Hover, thing: Thing) -> String {
    if let Thing::Tank(lane) = thing {
        game.members()[lane].name.clone()
    } else {
        format!("a {}", thing.name())
    }
}

/// On the plan.
fn footprint(game: &Hover, thing: Thing) -> Option<Obb> {
    match thing {
        Thing::Tank(lane) => Some(Obb {
            centre: game.place(lane)?,
            axis: game.state().tanks[lane].pose.heading(),
            half: flat(TANK_HALF),
        }),
        Thing::Solid(index) => {
            game.state().standing.get(index)?.map(|_| game.layout().solids[index].shape)
        }
        Thing::Platform | Thing::Cube(_) => None,
    }
}

impl Examiner<HoverLevel> for HoverStage {
    type Shape = Thing;

    fn explain(&self, game: &Hover, (): &(), lane: usize) -> Vec<Topic> {
        let (tank, settings) = (&game.state().tanks[lane], &game.members()[lane].settings);
        let Some(sight) = tank.brain.sight else {
            return Topic::none(if lane < game.players() {
                "A person drives this tank."
            } else {
                "It is out of play, or has no enemy in play."
            });
        };
        let (here, target) = (flat(tank.pose.at), &game.members()[sight.target].name);
        let (text, keys): (_, &[_]) = match tank.brain.gun {
            Gun::NoTarget | Gun::Hidden => ("Holding fire: it has no clear shot", &["breaches"]),
            Gun::Noticing => ("Holding fire: it has only just seen its target", &["reaction_time"]),
            Gun::Turning => {
                ("Holding fire: its nose is not yet on its aim", &["turn_speed", "aim_error"])
            }
            Gun::Reloading => {
                ("Reloading, and too far for the minigun", &["cannon_reload", "minigun_range"])
            }
            Gun::Cannon => ("Firing the cannon", &["cannon_reload"]),
            Gun::Minigun => ("Firing the minigun while the cannon reloads", &["minigun_range"]),
            Gun::Breaching => ("Firing at the cubes in the way", &["breaches"]),
        };
        let gap = flat(game.state().tanks[sight.target].pose.at) - here;
        let seen = format!(
            "Looking at {target}, {:.0} units away, it sees {}",
            gap.length(),
            sight.met.map_or("nothing".to_owned(), |it| name(game, it))
        );
        let aim = format!(
            "It aims {:+.1}° from {target}",
            gap.angle_to(flat(sight.aim) - here).to_degrees()
        );
        let weighed = vec![
            Reason {
                text: seen,
                path: Some((sight.ray.map(flat).into(), pen_of(&sight))),
                ..Reason::default()
            },
            Reason {
                path: Some((vec![here, flat(sight.aim)], AIM)),
                ..Reason::about(aim, settings, &["lead", "aim_error"])
            },
        ];
        let gun = Topic { title: "Guns", verdict: Reason::about(text, settings, keys), weighed };
        let (text, keys): (_, &[_]) = match tank.brain.driving {
            Driving::Waiting => ("Waiting", &[]),
            Driving::Hunting => {
                ("Hunting: its target is hidden or too far", &["distance", "edge_margin"])
            }
            Driving::Circling => ("Circling its target", &["distance", "strafing", "edge_margin"]),
            Driving::TakingCover => {
                ("Taking cover, after losing a fifth of its health", &["cover"])
            }
            Driving::Braking => {
                ("Braking: it would slide off the edge", &["edge_margin", "thrust"])
            }
        };
        let verdict = Reason {
            path: Some((vec![here, here + tank.brain.course * 0.6], COURSE)),
            ..Reason::about(text, settings, keys)
        };
        vec![gun, Topic { title: "Driving", verdict, weighed: Vec::new() }]
    }

    fn state_colour(label: &str) -> Color32 {
        match label {
            "cannon" | "minigun" | "breaching" => Color32::from_rgb(0xb0, 0x3a, 0x30),
            "reloading" | "turning" => Color32::from_rgb(0x35, 0x55, 0x80),
            "hunting" | "circling" => Color32::from_rgb(0x1f, 0x6b, 0x6b),
            "taking cover" | "braking" => Color32::from_rgb(0x66, 0x40, 0xa8),
            _ => Color32::from_rgb(0x3c, 0x3f, 0x46),
        }
    }

    fn subject_at(game: &Hover, point: Vec2) -> Option<Subject> {
        let shot = game
            .state()
            .shots
            .iter()
            .find(|it| flat(it.at).distance(point) < 1.5)
            .map(|it| Subject::Weapon { id: it.id });
        shot.or_else(|| {
            if let Thing::Tank(lane) = Self::shape_at(game, point)? {
                Some(Subject::Tank { lane })
            } else {
                None
            }
        })
    }

    fn position(game: &Hover, lane: usize) -> Vec2 {
        flat(game.state().tanks[lane].pose.at)
    }

    fn kin(game: &Hover, lane: usize) -> Option<(String, Vec<usize>)> {
        game.members().kin(lane)
    }

    fn settings_form(
        ui: &mut Ui,
        game: &Hover,
        lane: usize,
        targets: &[usize],
        reveal: Option<&'static str>,
    ) -> Vec<Tweak> {
        settings_form::member(ui, game.members(), lane, targets, reveal)
    }

    fn keep(level: &mut HoverLevel, game: &Hover, change: &Tweak) {
        game.members().keep(level, change);
    }

    fn draw_ghost(sketch: &mut Sketch, ghost: &Hover, game: &Hover, _: f32) {
        for shape in ghost.in_play().filter_map(|lane| {
            footprint(ghost, Thing::Tank(lane))
                .filter(|it| Some(*it) != footprint(game, Thing::Tank(lane)))
        }) {
            sketch.outline(&shape, GHOST);
        }
    }

    fn shape_at(game: &Hover, point: Vec2) -> Option<Thing> {
        let mut things = game
            .in_play()
            .map(Thing::Tank)
            .chain((0..game.layout().solids.len()).map(Thing::Solid));
        things.find(|it| {
            footprint(game, *it).is_some_and(|shape| shape.inflated(0.5).contains(point))
        })
    }

    fn tested_pairs(game: &Hover, (): &(), lane: Option<usize>) -> Vec<[Thing; 2]> {
        let pairs = game
            .state()
            .physics
            .contacts()
            .map(|it| it.things)
            .filter(|it| it.iter().all(|thing| footprint(game, *thing).is_some()));
        pairs.filter(|it| lane.is_none_or(|lane| it.contains(&Thing::Tank(lane)))).collect()
    }

    /// Of their footprints. The engine's own test is in 3D.
    fn inspect(game: &Hover, (): &(), things: [Thing; 2]) -> Option<Inspected> {
        let shapes = [footprint(game, things[0])?, footprint(game, things[1])?];
        Some(Inspected::untested(things.map(|it| name(game, it)), shapes))
    }

    fn guns(_: &Hover) -> Vec<String> {
        vec!["A level shot at a tank's height".to_owned()]
    }

    fn draw_probe(sketch: &mut Sketch, game: &Hover, [from, towards]: [Vec2; 2], _: usize) {
        let (way, inside) = (
            (towards - from).normalize_or(Vec2::X),
            game.in_play().find(|lane| Self::shape_at(game, from) == Some(Thing::Tank(*lane))),
        );
        let met = game.state().physics.cast(
            raised(from, RIDE_HEIGHT),
            raised(way, 0.0),
            200.0,
            inside.and_then(|it| game.state().tanks[it].body),
        );
        sketch.arrow(from, from + way * met.map_or(200.0, |it| it.1), AIM.with(Dash::Solid));
        sketch.label(
            from,
            AIM.colour,
            met.map_or("misses".to_owned(), |it| format!("hits {}", name(game, it.0))),
        );
    }
}
