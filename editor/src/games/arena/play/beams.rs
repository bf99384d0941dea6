//! A beam is over within its tick, so it is drawn from that tick's events, and lingers.

use std::collections::{BTreeMap, VecDeque};

use bankshot_levels::arena::Weapon;
use bankshot_runtime::Ticks;
use bankshot_runtime::games::arena::{Arena, Event};
use egui::Color32;
use glam::Vec2;

use crate::draw::{Pen, Sketch};
use crate::games::arena::look::weapons::{SPARK, glow};

const LIFE: Ticks = 14;

/// Oldest first: the tick, the ends and the colour of each straight part.
#[derive(Debug, Default)]
pub struct Beams(VecDeque<(Ticks, [Vec2; 2], Color32)>);

impl Beams {
    pub fn observe(&mut self, arena: &Arena) {
        let (world, mut ends) = (arena.world(), BTreeMap::new());
        while self.0.pop_front_if(|(born, ..)| *born + LIFE <= world.tick).is_some() {}
        for event in &world.events {
            match *event {
                Event::Ricochet { owner, shell, at, .. } | Event::Spent { owner, shell, at } => {
                    let gun = &arena.roster()[owner].settings;
                    if gun.weapon == Weapon::Beam {
                        let from = ends.insert(shell, at).unwrap_or(world.tanks[owner].position());
                        self.0.push_back((world.tick, [from, at], glow(gun)));
                    }
                }
                Event::Chained { tanks } => self.0.push_back((
                    world.tick,
                    tanks.map(|it| world.tanks[it].position()),
                    SPARK,
                )),
                _ => {}
            }
        }
    }

    pub fn draw(&self, sketch: &mut Sketch, now: f32) {
        for &(born, [from, to], colour) in &self.0 {
            let left = (1.0 - (now - born as f32) / LIFE as f32).clamp(0.0, 1.0);
            let width = (0.16 * sketch.view.scale * left).max(1.0);
            sketch.line(from, to, Pen::new(colour, width).faded(left));
            sketch.line(from, to, Pen::new(Color32::WHITE, width / 3.0).faded(left));
        }
    }
}
