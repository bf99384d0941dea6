//! A match of Invaders on screen.

use std::collections::VecDeque;

use bankshot_levels::invaders::INVADER_SIZE;
use bankshot_runtime::games::invaders::{Body, Event, Invaders, Projectile, Tested, Trace};
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::{Game as _, Input, Outcome, Ticks, seconds};
use egui::{Color32, RichText, Ui};
use glam::Vec2;

use super::look;
use crate::debug::{Focus, LegendEntry, Overlay, sat};
use crate::draw::{Dash, Pen, Sketch, rgb};
use crate::games::{Manner, Stage};
use crate::play::Stick;
use crate::play::options::Action;
use crate::sound::{Cue, Sound, Tune};
use crate::widgets::counted;

const BURST_LIFE: Ticks = 24;
const HURT_TICKS: Ticks = 120;
pub const FIRE: Pen = Pen::new(Color32::from_rgb(0xf0, 0x4a, 0x4a), 1.6);
const CANDIDATE: Pen = Pen::new(Color32::from_rgb(0xd9, 0x8a, 0x20), 1.0).with(Dash::Dotted);
const PATH: Pen = Pen::new(Color32::from_rgb(0x18, 0x9c, 0x9c), 1.2);
const PLATE: Color32 = Color32::from_rgb(0x2a, 0x30, 0x58);

const LEGEND: &[LegendEntry] = &[
    LegendEntry {
        meaning: "A shot's line of fire",
        sample: |sketch, from, to| sketch.line(from, to, FIRE),
    },
    LegendEntry {
        meaning: "May be chosen to fire next",
        sample: |sketch, from, to| sketch.line(from, to, CANDIDATE),
    },
    LegendEntry {
        meaning: "The lowest invader's coming path",
        sample: |sketch, from, to| sketch.line(from, to, PATH),
    },
];

#[derive(Default)]
pub struct InvadersStage {
    /// When and where something was hit, its colour, and whether it was destroyed.
    bursts: VecDeque<(Ticks, Vec2, Color32, bool)>,
}

impl Stage<Invaders> for InvadersStage {
    const MEMORY: Ticks = BURST_LIFE;
    const TRACE_MEMORY: Ticks = 1;
    const MANNER: Manner = Manner {
        level: "Level",
        won: "Next Level",
        lost: "Game Over",
        tune: Tune::Descent,
        actions: &[(Action::Left, "Left"), (Action::Right, "Right"), (Action::Fire, "Fire")],
        keys: [&["Left", "Right", "Space"], &["A", "D", "W"], &["J", "L", "I"], &["F", "H", "T"]],
        hints: &[(&[Action::Left, Action::Right], "drive"), (&[Action::Fire], "fire")],
        takes_turns: false,
        pointer_keys: None,
    };

    fn observe(&mut self, game: &Invaders, _: &Trace) {
        let now = game.tick();
        while self.bursts.pop_front_if(|(born, ..)| *born + BURST_LIFE <= now).is_some() {}
        for event in &game.state().events {
            if let Event::Hit { body, at, destroyed, .. } = *event {
                let colour = if let Body::Invader(index) = body {
                    rgb(game.members()[index].kind.colour)
                } else {
                    Color32::from_rgb(0xff, 0xc8, 0x80)
                };
                self.bursts.push_back((
                    now,
                    at,
                    colour,
                    destroyed && !matches!(body, Body::Block(_)),
                ));
            }
        }
    }

    fn draw(&self, sketch: &mut Sketch, game: &Invaders, share: f32) {
        let (state, rules) = (game.state(), game.march().rules);
        look::sky(sketch, game.march().landing_line);
        let wear = |left: u32, all: u32| 1.0 - left.min(all) as f32 / all as f32;
        for (body, area) in game.bodies().filter_map(|body| Some((body, game.area(body)?))) {
            match body {
                Body::Block(index) => {
                    look::block(sketch, area.min, wear(state.blocks[index], rules.block_hits))
                }
                Body::Invader(index) => {
                    let (member, other_pose) =
                        (&game.members()[index], game.march().is_descending(state.marched));
                    look::invader(
                        sketch,
                        area.min,
                        member.kind,
                        other_pose,
                        wear(state.invaders[index].armour, member.settings.armour),
                    );
                }
                Body::Tank(seat) => {
                    let tank = &state.tanks[seat];
                    let blinks = tank.hit_at.is_some_and(|when| {
                        state.tick - when < HURT_TICKS && (state.tick / 6).is_multiple_of(2)
                    });
                    look::tank(sketch, egui::lerp(tank.previous_x..=tank.x, share), seat, blinks);
                }
                Body::Shot(_) => {}
            }
        }
        for shot in &state.shots {
            let area =
                Projectile { centre: shot.centre - shot.velocity * (1.0 - share), ..*shot }.area();
            let colour = if shot.owner < state.tanks.len() {
                Color32::WHITE
            } else {
                Color32::from_rgb(0xff, 0x8c, 0x7a)
            };
            // A glow, since one pixel is hard to see.
            sketch.block(area.inflated(1.5), colour.gamma_multiply(0.25));
            sketch.block(area.inflated(sketch.points(0.25)), colour);
        }
        for &(born, at, colour, is_large) in &self.bursts {
            let age = ((state.tick - born) as f32 + share) / BURST_LIFE as f32;
            for bit in 0..if is_large { 12 } else { 4 } {
                let reach = (if is_large { 16.0 } else { 7.0 })
                    * age.sqrt()
                    * (1.0 - 0.3 * (bit % 2) as f32);
                let place = (at + Vec2::from_angle(bit as f32 * 2.4) * reach).round();
                sketch.block(Aabb::around(place, 1.0), colour.gamma_multiply((1.0 - age).max(0.0)));
            }
        }
    }

    fn draw_overlay(
        &self,
        sketch: &mut Sketch,
        overlay: Overlay,
        game: &Invaders,
        trace: &Trace,
        focus: &Focus,
    ) {
        if overlay == Overlay::Rays {
            return lines_of_fire(sketch, game, focus);
        }
        let shots = game.state().shots.iter().map(Projectile::area);
        for area in game.bodies().filter_map(|body| game.area(body)).chain(shots) {
            sketch.outline(&area.into(), Pen::new(sat::FIRST.colour, 1.0));
        }
        sat::draw(sketch, trace.tests.iter().map(pair), focus);
    }

    fn legend(overlay: Overlay) -> &'static [LegendEntry] {
        if overlay == Overlay::Rays { LEGEND } else { sat::LEGEND }
    }

    fn input(_: &Invaders, _: usize, stick: Stick) -> Input {
        Input { turn: stick.axes.x, fire: stick.fire, ..Input::default() }
    }

    fn sounds(game: &Invaders) -> impl Iterator<Item = Sound> {
        let (tanks, marched) = (game.state().tanks.len(), game.state().marched);
        let cues = game.state().events.iter().map(move |event| match *event {
            Event::Fired { lane, .. } => {
                if lane < tanks {
                    Cue::Zap
                } else {
                    Cue::Drip
                }
            }
            Event::Dived { .. } => Cue::Warp,
            Event::Hit { body: Body::Tank(_), destroyed, .. } => {
                if destroyed {
                    Cue::Wreck
                } else {
                    Cue::Hit
                }
            }
            Event::Hit { body: Body::Invader(_), destroyed, .. } => {
                if destroyed {
                    Cue::Pop
                } else {
                    Cue::Ricochet
                }
            }
            Event::Hit { .. } => Cue::Spent,
        });
        let drops = marched == game.tick()
            && game.march().is_descending(marched)
            && !game.march().is_descending(marched.saturating_sub(1));
        cues.chain(drops.then_some(Cue::Stomp)).map(|cue| (cue, 0.0))
    }

    fn shake(&self, game: &Invaders, _: f32) -> Vec2 {
        let age =
            game.state().tanks.iter().filter_map(|tank| Some(game.tick() - tank.hit_at?)).min();
        Vec2::X * age.filter(|age| *age < 12).map_or(0.0, |age| [3.0, -3.0][(age / 2 % 2) as usize])
    }

    fn draw_aim_guides(sketch: &mut Sketch, game: &Invaders) {
        for (seat, centre) in (0..game.state().tanks.len())
            .filter_map(|seat| Some((seat, Self::player(game, seat, 1.0)?)))
        {
            let (end, _) = game.line_of_fire(Projectile {
                id: 0,
                owner: seat,
                centre,
                velocity: Vec2::NEG_Y,
                damage: 1,
            });
            sketch.line(centre, end, Pen::new(Color32::GRAY, 1.0).with(Dash::Dotted));
        }
    }

    fn goal(game: &Invaders) -> String {
        format!("Destroy {} before they land", counted(game.living().count(), "invader"))
    }

    fn player(game: &Invaders, seat: usize, _: f32) -> Option<Vec2> {
        game.area(Body::Tank(seat)).map(|area| area.min.midpoint(area.max))
    }

    fn hud(ui: &mut Ui, game: &Invaders) {
        for (seat, tank) in game.state().tanks.iter().enumerate() {
            ui.add_space(14.0);
            ui.weak(format!("Player {}", seat + 1));
            let hearts =
                (0..game.march().rules.hearts).map(|it| if it < tank.hearts { "♥" } else { "♡" });
            ui.label(
                RichText::new(hearts.collect::<String>())
                    .size(16.0)
                    .color(Color32::from_rgb(0xff, 0x6b, 0x7e)),
            );
        }
        ui.add_space(14.0);
        ui.weak("Invaders");
        ui.strong(game.living().count().to_string());
    }

    fn result(game: &Invaders) -> String {
        if game.outcome() == Outcome::Won { Self::MANNER.won } else { Self::MANNER.lost }.to_owned()
    }
}

pub fn pair(tested: &Tested) -> sat::Pair {
    sat::Pair { shapes: tested.shapes, test: tested.test, push: Vec2::ZERO, selected: false }
}

/// Where the lowest invader will march, and when it lands.
pub fn coming_path(sketch: &mut Sketch, game: &Invaders) {
    let (state, march) = (game.state(), game.march());
    let homes = game.living().map(|index| state.invaders[index].home);
    let Some(lowest) = homes.max_by(|a, b| a.y.total_cmp(&b.y).then(b.x.total_cmp(&a.x))) else {
        return;
    };
    let foot = lowest + INVADER_SIZE * Vec2::new(0.5, 1.0);
    sketch.path(march.path(state.marched, game.landing_tick()).map(|offset| foot + offset), PATH);
    let left = seconds(game.landing_tick().saturating_sub(state.marched));
    sketch.label(
        Vec2::new(foot.x - sketch.points(60.0), march.landing_line),
        PLATE,
        format!("lands in {left:.1} s"),
    );
}

fn lines_of_fire(sketch: &mut Sketch, game: &Invaders, focus: &Focus) {
    let (state, is_shown) =
        (game.state(), |index: usize| focus.includes(game.members()[index].item));
    coming_path(sketch, game);
    for [muzzle, velocity] in
        game.candidates().0.into_iter().filter(|it| is_shown(*it)).map(|it| game.aim_of(it))
    {
        sketch.line(muzzle, muzzle + velocity.normalize() * 12.0, CANDIDATE);
    }
    for shot in state
        .shots
        .iter()
        .filter(|it| matches!(game.body_of(it.owner), Body::Invader(index) if is_shown(index)))
        .take(40)
    {
        let (end, met) = game.line_of_fire(*shot);
        sketch.line(shot.centre, end, FIRE);
        met.inspect(|_| sketch.cross(end, 4.0, FIRE));
    }
    if let Some((choice, area)) =
        state.last_choice.and_then(|it| Some((it, game.area(Body::Invader(it.invader))?)))
    {
        sketch.outline(&area.inflated(2.0).into(), FIRE);
        let text =
            format!("fired: drawn from {} at {:.0}%", choice.candidates, choice.chance * 100.0);
        sketch.label(area.min + Vec2::new(8.0, -sketch.points(12.0)), PLATE, text);
    }
}
