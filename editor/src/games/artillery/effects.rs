//! Fire, smoke and debris. Each is drawn from its age alone.

use std::collections::VecDeque;

use bankshot_runtime::games::artillery::{Artillery, Dent, Event};
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::{Game as _, Ticks};
use egui::Color32;
use glam::Vec2;

use super::land::Colours;
use crate::draw::{ALARM, PLATE, Pen, Sketch, scatter, shade};

pub const LIFE: Ticks = 80;

#[derive(Default)]
pub struct Effects(VecDeque<(Ticks, Event)>);

impl Effects {
    pub fn observe(&mut self, game: &Artillery) {
        while self.0.pop_front_if(|(born, _)| *born + LIFE <= game.tick()).is_some() {}
        self.0.extend(game.state().events.iter().map(|event| (game.tick(), *event)));
    }

    fn ages(&self, game: &Artillery, share: f32) -> impl Iterator<Item = (f32, u32, Event)> {
        let now = game.tick();
        self.0.iter().map(move |(born, event)| {
            ((now.saturating_sub(*born) as f32 + share).min(LIFE as f32), *born, *event)
        })
    }

    pub fn shake(&self, game: &Artillery, share: f32) -> Vec2 {
        let jolt = |(age, _, event): (f32, u32, Event)| match event {
            Event::Blast(dent) => {
                Vec2::from_angle(age * 2.3) * dent.radius / 12.0 * (1.0 - age / 18.0).max(0.0)
            }
            _ => Vec2::ZERO,
        };
        self.ages(game, share).map(jolt).sum::<Vec2>().clamp_length_max(8.0)
    }

    pub fn draw(&self, sketch: &mut Sketch, game: &Artillery, share: f32, colours: Colours) {
        let size = game.terrain().size().as_vec2();
        for (age, salt, event) in self.ages(game, share) {
            let over = |lane: usize| {
                game.state().tanks[lane].at - Vec2::Y * (44.0 + sketch.points(26.0) + age / 3.0)
            };
            match event {
                Event::Blast(dent) => {
                    debris(sketch, dent, age, salt, colours.earth);
                    (!dent.builds).then(|| fireball(sketch, dent, age, salt));
                }
                Event::Destroyed { at, fell: true, .. } => debris(
                    sketch,
                    Dent { at: at.with_y(size.y), radius: 45.0, builds: false },
                    age,
                    salt,
                    shade(colours.sea, 0.4),
                ),
                Event::Destroyed { at, lane, .. } => {
                    let burst = Dent { at, radius: 55.0, builds: false };
                    debris(
                        sketch,
                        burst,
                        age,
                        !salt,
                        crate::draw::rgb(game.members()[lane].colour),
                    );
                    fireball(sketch, burst, age / 1.5, !salt);
                }
                Event::Fired { lane, .. } if age < 8.0 => {
                    let tank = &game.state().tanks[lane];
                    fireball(
                        sketch,
                        Dent {
                            at: bankshot_runtime::games::artillery::pivot(tank.at)
                                + tank.aim() * 26.0,
                            radius: 11.0,
                            builds: false,
                        },
                        age * 4.0,
                        salt,
                    );
                }
                Event::Hurt { lane, damage, .. } => {
                    let at = over(lane);
                    sketch.label(at, ALARM, format!("-{damage}"));
                }
                Event::TimedOut { lane } => {
                    let at = over(lane);
                    sketch.label(at, PLATE, "Out of time");
                }
                Event::WindChanged => {
                    sketch.label(Vec2::new(size.x / 2.0, 60.0), PLATE, "The wind changes")
                }
                _ => {}
            }
        }
    }
}

fn fireball(sketch: &mut Sketch, Dent { at, radius, .. }: Dent, age: f32, salt: u32) {
    let (radius, late, early) = (radius.max(10.0), age / LIFE as f32, (age / 22.0).min(1.0));
    for puff in 0..9 {
        let way = Vec2::from_angle(puff as f32 * 2.4) * radius * (0.2 + 0.5 * scatter(puff, salt));
        let smoke = Color32::from_gray(70 + (60.0 * scatter(puff, !salt)) as u8)
            .gamma_multiply(0.4 * (1.0 - late) * early);
        sketch.disc(
            at + way * late.sqrt() * 1.3 - Vec2::Y * age * 0.5,
            radius * (0.25 + 0.25 * late),
            smoke,
        );
        if early < 1.0 {
            let flame = Color32::from_rgb(0xff, 0xe9, 0x9a).lerp_to_gamma(
                Color32::from_rgb(0xe8, 0x4a, 0x1c),
                (early + 0.4 * scatter(puff, salt)).min(1.0),
            );
            sketch.disc(at + way * early.sqrt(), radius * 0.55 * (1.0 - early * early), flame);
        }
    }
    if early < 0.5 {
        sketch.ring(
            at,
            radius * (0.6 + 1.4 * early),
            Pen::new(Color32::WHITE, 3.0).faded(1.0 - 2.0 * early),
        );
    }
}

fn debris(
    sketch: &mut Sketch,
    Dent { at, radius, .. }: Dent,
    age: f32,
    salt: u32,
    colour: Color32,
) {
    for clod in 0..(radius / 2.0) as u32 {
        let draw = |which: u32| scatter(clod * 4 + which, salt);
        let way = Vec2::from_angle(-0.3 - 2.55 * draw(0));
        let centre =
            at + way * (radius * 0.4 + (1.5 + 4.0 * draw(1)) * age) + Vec2::Y * 0.085 * age * age;
        let shape =
            Obb::new(centre, Vec2::splat(2.5 + 4.5 * draw(2)), age * 14.0 * (draw(3) - 0.5));
        sketch.polygon(
            shape.corners(),
            shade(colour, -0.4 * draw(3)).gamma_multiply((2.5 - age / 28.0).clamp(0.0, 1.0)),
        );
    }
}
