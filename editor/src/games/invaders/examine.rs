//! Invaders on the workbench.

use bankshot_levels::invaders::{InvaderSettings, InvadersLevel, Shot};
use bankshot_levels::settings::{Settings as _, sentence_case};
use bankshot_runtime::games::invaders::{Body, Invaders, Projectile, Trace};
use bankshot_runtime::geometry::{Obb, sat};
use bankshot_runtime::replay::Tweak;
use bankshot_runtime::{Game as _, seconds};
use egui::{Color32, Ui};
use glam::Vec2;

use super::play::{FIRE, InvadersStage, pair};
use crate::debug::evidence::{Reason, Subject, Topic};
use crate::debug::sat::{Inspected, Pair};
use crate::draw::{Pen, Sketch};
use crate::edit::settings_form;
use crate::games::Examiner;

fn name(game: &Invaders, body: Body) -> String {
    match body {
        Body::Tank(seat) => format!("Player {}", seat + 1),
        Body::Invader(index) => game.members()[index].name.clone(),
        Body::Block(_) => "a block".to_owned(),
        Body::Shot(_) => "a shot".to_owned(),
    }
}

fn invader(game: &Invaders, lane: usize) -> Option<usize> {
    lane.checked_sub(game.state().tanks.len()).filter(|index| *index < game.members().len())
}

fn gun(game: &Invaders, index: usize) -> Topic {
    let (state, settings) = (game.state(), &game.members()[index].settings);
    let (candidates, weight) =
        (game.candidates().0, |it: &usize| game.members()[*it].settings.fire_weight);
    let next = seconds(game.fire_interval() - state.tick.saturating_sub(1) % game.fire_interval());
    let text = match state.last_choice.filter(|it| it.invader == index && it.tick == state.tick) {
        Some(it) => {
            let among = if it.over_lane {
                "over the tanks' lane"
            } else {
                "left, since none was over the tanks' lane"
            };
            format!(
                "Fired: drawn from the {} {among}, with a chance of {:.1}%",
                it.candidates,
                it.chance * 100.0
            )
        }
        None if candidates.contains(&index) => {
            format!(
                "Waiting: it has {:.1}% of the next draw, in {next:.1} s",
                100.0 * weight(&index) / candidates.iter().map(weight).sum::<f32>()
            )
        }
        None if settings.fire_weight == 0.0 => "It is never chosen to fire".to_owned(),
        None => "Not in the draw: it is not over the tanks' lane".to_owned(),
    };
    let [centre, velocity] = game.aim_of(index);
    let (end, met) = game.line_of_fire(Projectile {
        id: 0,
        owner: state.tanks.len() + index,
        centre,
        velocity,
        damage: settings.damage,
    });
    let way = match settings.shot {
        Shot::Straight => "Straight down",
        Shot::Aimed => "At the nearest tank",
        Shot::Leading => "At where the nearest tank will be",
    };
    let line = Reason::about(
        format!("{way}: it would hit {}", met.map_or("the ground".to_owned(), |it| name(game, it))),
        settings,
        &["shot", "damage"],
    );
    Topic {
        title: "Gun",
        verdict: Reason::about(text, settings, &["fire_weight"]),
        weighed: vec![Reason { path: Some((vec![centre, end], FIRE)), ..line }],
    }
}

impl Examiner<InvadersLevel> for InvadersStage {
    type Shape = Body;

    fn explain(&self, game: &Invaders, _: &Trace, lane: usize) -> Vec<Topic> {
        let Some(index) = invader(game, lane).filter(|it| game.state().invaders[*it].is_alive())
        else {
            return Topic::none(if invader(game, lane).is_some() {
                "It is destroyed."
            } else {
                "A person drives this tank."
            });
        };
        let (it, settings) = (&game.state().invaders[index], &game.members()[index].settings);
        let text = match it.dive {
            Some(_) => "Diving at the nearest tank".to_owned(),
            None if settings.dive_after == 0.0 => "Marching: it never dives".to_owned(),
            None => format!(
                "Marching: it dives in {:.1} s",
                (settings.dive_after - seconds(game.tick() - it.joined_at)).max(0.0)
            ),
        };
        vec![
            gun(game, index),
            Topic {
                title: "Moving",
                verdict: Reason::about(text, settings, &["dive_after"]),
                weighed: Vec::new(),
            },
        ]
    }

    fn state_colour(label: &str) -> Color32 {
        if label == "diving" {
            Color32::from_rgb(0x66, 0x40, 0xa8)
        } else {
            Color32::from_rgb(0x3c, 0x3f, 0x46)
        }
    }

    fn subject_at(game: &Invaders, point: Vec2) -> Option<Subject> {
        match Self::shape_at(game, point)? {
            Body::Shot(id) => Some(Subject::Weapon { id }),
            body => Some(Subject::Tank { lane: game.lane_of(body)? }),
        }
    }

    fn position(game: &Invaders, lane: usize) -> Vec2 {
        game.area(game.body_of(lane)).map(|area| area.min.midpoint(area.max)).unwrap_or_default()
    }

    fn kin(game: &Invaders, lane: usize) -> Option<(String, Vec<usize>)> {
        let (members, tanks) = (game.members(), game.state().tanks.len());
        let kind = members[invader(game, lane)?].kind.name;
        Some((
            sentence_case(kind),
            (0..members.len())
                .filter(|&it| members[it].kind.name == kind)
                .map(|it| tanks + it)
                .collect(),
        ))
    }

    fn settings_form(
        ui: &mut Ui,
        game: &Invaders,
        lane: usize,
        targets: &[usize],
        reveal: Option<&'static str>,
    ) -> Vec<Tweak> {
        let Some(member) = invader(game, lane).map(|index| &game.members()[index]) else {
            ui.weak("The tanks' settings are the level's. Change them in the editor.");
            return Vec::new();
        };
        let designed = targets
            .iter()
            .filter_map(|&lane| Some((lane, &game.members()[invader(game, lane)?].designed)));
        settings_form::tweaks(ui, [&member.designed, &member.settings], designed, |_| true, reveal)
    }

    fn keep(level: &mut InvadersLevel, game: &Invaders, change: &Tweak) {
        if let Tweak::Set { tank, key, value } = change
            && let Some((index, setting)) = invader(game, *tank).zip(InvaderSettings::setting(key))
        {
            level.change(game.members()[index].item, |piece| {
                piece
                    .invader
                    .iter_mut()
                    .for_each(|it| it.overrides.reach(&it.kind.settings, setting, *value))
            });
        }
    }

    fn draw_ghost(sketch: &mut Sketch, ghost: &Invaders, game: &Invaders, _: f32) {
        let shots = ghost.state().shots.iter().map(|shot| Body::Shot(shot.id));
        for area in ghost
            .bodies()
            .chain(shots)
            .filter_map(|body| ghost.area(body).filter(|it| Some(*it) != game.area(body)))
        {
            sketch.outline(
                &area.inflated(1.0).into(),
                Pen::new(Color32::from_rgb(0x8f, 0xb8, 0xe8), 1.2),
            );
        }
    }

    fn shape_at(game: &Invaders, point: Vec2) -> Option<Body> {
        let shot = game.state().shots.iter().find(|shot| shot.area().inflated(4.0).contains(point));
        shot.map(|it| Body::Shot(it.id)).or_else(|| {
            game.bodies().find(|body| game.area(*body).is_some_and(|it| it.contains(point)))
        })
    }

    fn tested_pairs(game: &Invaders, trace: &Trace, lane: Option<usize>) -> Vec<[Body; 2]> {
        let mut tests: Vec<_> = trace
            .tests
            .iter()
            .filter(|it| lane.is_none_or(|lane| it.bodies.contains(&game.body_of(lane))))
            .collect();
        tests.sort_by(|a, b| b.test.separation().depth.total_cmp(&a.test.separation().depth));
        tests.into_iter().map(|it| it.bodies).collect()
    }

    fn inspect(game: &Invaders, trace: &Trace, [a, b]: [Body; 2]) -> Option<Inspected> {
        if let Some(tested) =
            trace.tests.iter().find(|it| it.bodies == [a, b] || it.bodies == [b, a])
        {
            return Some(Inspected {
                names: tested.bodies.map(|it| name(game, it)),
                pair: pair(tested),
                was_tested: true,
            });
        }
        let shapes = [game.area(a)?, game.area(b)?].map(Obb::from);
        let pair = Pair {
            shapes,
            test: sat::test(&shapes[0], &shapes[1]),
            push: Vec2::ZERO,
            selected: true,
        };
        Some(Inspected { names: [a, b].map(|it| name(game, it)), pair, was_tested: false })
    }

    fn guns(_: &Invaders) -> Vec<String> {
        ["A tank's shot", "An invader's shot"].map(str::to_owned).into()
    }

    fn draw_probe(sketch: &mut Sketch, game: &Invaders, [centre, towards]: [Vec2; 2], gun: usize) {
        let (end, met) = game.line_of_fire(Projectile {
            id: 0,
            owner: gun * game.state().tanks.len(),
            centre,
            velocity: towards - centre,
            damage: 1,
        });
        sketch.arrow(centre, end, FIRE);
        sketch.label(
            centre,
            FIRE.colour,
            met.map_or("misses".to_owned(), |it| format!("hits {}", name(game, it))),
        );
    }
}
