//! The overlay of what bots weigh: their aim rays, their routes and what they dodge.

use std::collections::VecDeque;

use bankshot_runtime::Ticks;
use bankshot_runtime::games::arena::trace::Purpose;
use bankshot_runtime::games::arena::trace::{BotRecord, RayRecord, Trace, Verdict};
use bankshot_runtime::games::arena::{Arena, Errand, Mine, Shell, THINK, TankId};
use bankshot_runtime::geometry::Obb;
use egui::Color32;
use glam::Vec2;

use super::words;
use crate::debug::{Focus, LegendEntry};
use crate::draw::{Dash, Pen, Sketch};
use crate::games::arena::look::{DETAILED, INK, PLATE};
use crate::widgets::ACCENT;

const HITS: Pen = Pen::new(Color32::from_rgb(0xe0, 0x28, 0x28), 2.4);
const HOLDS: Pen = Pen::new(Color32::from_rgb(0xd9, 0x73, 0x00), 2.0).with(Dash::Dashed);
const MISSES: Pen = Pen::new(Color32::from_rgb(0x4f, 0x4a, 0x58), 1.4).with(Dash::Dotted);
const NORMAL: Pen = Pen::new(INK, 1.0);
const EXPECTED: Pen = Pen::new(HITS.colour, 1.2).with(Dash::Dotted);
pub const ROUTE: Pen = Pen::new(Color32::from_rgb(0x00, 0x8c, 0x8c), 1.6);
const DANGER: Pen = Pen::new(Color32::from_rgb(0x7a, 0x35, 0xe0), 1.8).with(Dash::Dashed);
/// A search ray is cast on one tick only, and would flicker if it did not fade over this many.
pub const AFTERGLOW: Ticks = 12;

pub const LEGEND: &[LegendEntry] = &[
    LegendEntry {
        meaning: "Reaches an enemy: fire",
        sample: |sketch, from, to| sample(sketch, from, to, Verdict::Enemy(0)),
    },
    LegendEntry {
        meaning: "A friend, a mine or itself: hold",
        sample: |sketch, from, to| sample(sketch, from, to, Verdict::Itself),
    },
    LegendEntry {
        meaning: "Absorbed by a block",
        sample: |sketch, from, to| sample(sketch, from, to, Verdict::Absorbed),
    },
    LegendEntry {
        meaning: "Out of ricochets or range",
        sample: |sketch, from, to| sample(sketch, from, to, Verdict::OutOfRicochets),
    },
    LegendEntry {
        meaning: "Faint: tried, but not the barrel",
        sample: |sketch, from, to| sketch.line(from, to, HITS.faded(0.4)),
    },
    LegendEntry {
        meaning: "The normal at a bounce",
        sample: |sketch, from, to| sketch.arrow(from * 0.5, to * 0.5, NORMAL),
    },
    LegendEntry {
        meaning: "Where it expects its target",
        sample: |sketch, _, _| {
            sketch.outline(&Obb::new(Vec2::ZERO, Vec2::new(0.6, 0.32), 0.0), EXPECTED)
        },
    },
    LegendEntry {
        meaning: "Its route and goal",
        sample: |sketch, from, to| route(sketch, from, &[to]),
    },
    LegendEntry {
        meaning: "What it dodges",
        sample: |sketch, from, to| danger(sketch, from, to * 0.8, 0.0),
    },
];

/// The rays of the last few ticks, other than the barrels'.
#[derive(Debug, Default)]
pub struct RecentRays(VecDeque<(Ticks, TankId, RayRecord)>);

impl RecentRays {
    pub fn observe(&mut self, now: Ticks, trace: &Trace) {
        while self.0.pop_front_if(|(cast, ..)| *cast + AFTERGLOW <= now).is_some() {}
        for bot in &trace.bots {
            let tried = bot.rays.iter().filter(|ray| ray.purpose != Purpose::Barrel);
            self.0.extend(tried.map(|ray| (now, bot.tank, ray.clone())));
        }
    }

    /// The rays of a bot's present plan, each with its age.
    pub fn last_thought(
        &self,
        bot: TankId,
        now: Ticks,
    ) -> impl Iterator<Item = (Ticks, &RayRecord)> {
        let own = self.0.iter().filter(move |(cast, tank, _)| *tank == bot && now - cast < THINK);
        own.map(move |(cast, _, ray)| (now - cast, ray))
    }

    pub fn draw(&self, sketch: &mut Sketch, arena: &Arena, trace: &Trace, focus: &Focus) {
        let (world, roster) = (arena.world(), arena.roster());
        let is_selected = |tank: TankId| focus.selected == Some(roster[tank].item);
        let close = sketch.view.scale >= DETAILED;
        let few = trace.bots.len() <= 16;
        for (cast, tank, tried) in &self.0 {
            // Only searches linger: the rest are cast again at the next thought.
            let life = if tried.purpose == Purpose::Search { AFTERGLOW } else { THINK };
            let age = world.tick - cast;
            if age < life && focus.includes(roster[*tank].item) && (few || is_selected(*tank)) {
                ray(sketch, tried, 0.45 * (1.0 - age as f32 / AFTERGLOW as f32));
            }
        }
        for bot in trace.bots.iter().filter(|bot| focus.includes(roster[bot.tank].item)) {
            let (tank, selected) = (&world.tanks[bot.tank], is_selected(bot.tank));
            if close || selected {
                driving(sketch, arena, bot);
            }
            bot.barrel().inspect(|barrel| ray(sketch, barrel, 1.0));
            let reach = tank.radius() + sketch.points(6.0);
            if selected {
                sketch.ring(tank.position(), reach, Pen::new(INK, 3.5));
                sketch.ring(tank.position(), reach, Pen::new(ACCENT, 2.0));
            }
            if selected || (close && few) {
                let above = tank.position() - Vec2::Y * (reach + sketch.points(10.0));
                let text = format!("{}: {}", roster[bot.tank].name, words::gun(arena, bot));
                sketch.label(above, PLATE, text);
            }
        }
    }
}

pub fn pen(verdict: Verdict) -> Pen {
    match verdict {
        Verdict::Enemy(_) | Verdict::Shell => HITS,
        Verdict::Friend(_) | Verdict::Itself | Verdict::Mine => HOLDS,
        Verdict::Absorbed | Verdict::OutOfRicochets | Verdict::OutOfRange => MISSES,
    }
}

fn ray(sketch: &mut Sketch, ray: &RayRecord, opacity: f32) {
    let pen = pen(ray.verdict).faded(opacity);
    let points = ray.points();
    if sketch.view.scale < DETAILED {
        // From this far off, dashes and marks would be a blur.
        return sketch.path(points, Pen::new(pen.colour, pen.width / 2.0));
    }
    sketch.path(points, pen);
    let Some((last, bounces)) = ray.bends.split_last() else { return };
    for bend in bounces {
        let normal = bend.normal.unwrap_or_default() * sketch.points(18.0);
        sketch.arrow(bend.at, bend.at + normal, NORMAL.faded(opacity));
    }
    ending(sketch, last.at, ray.verdict, pen);
    ray.expected.inspect(|hull| sketch.outline(hull, EXPECTED.faded(opacity)));
    ray.margin.inspect(|room| sketch.outline(room, Pen { colour: pen.colour, ..EXPECTED }));
}

fn ending(sketch: &mut Sketch, at: Vec2, verdict: Verdict, pen: Pen) {
    let point = sketch.points(1.0);
    match verdict {
        Verdict::Enemy(_) | Verdict::Shell => {
            sketch.disc(at, 3.0 * point, pen.colour);
            sketch.ring(at, 6.5 * point, Pen { width: 1.5, ..pen });
        }
        Verdict::Friend(_) | Verdict::Itself | Verdict::Mine => sketch.cross(at, 5.0, pen),
        Verdict::Absorbed => {
            sketch.quad(&Obb::new(at, Vec2::splat(7.0 * point), 0.0), pen.colour);
        }
        Verdict::OutOfRicochets | Verdict::OutOfRange => sketch.ring(at, 3.5 * point, pen),
    }
}

fn sample(sketch: &mut Sketch, from: Vec2, to: Vec2, verdict: Verdict) {
    sketch.line(from, to * 0.9, pen(verdict));
    ending(sketch, to * 0.9, verdict, pen(verdict));
}

fn driving(sketch: &mut Sketch, arena: &Arena, bot: &BotRecord) {
    let world = arena.world();
    let here = world.tanks[bot.tank].position();
    route(sketch, here, &bot.route);
    let threat = match bot.errand {
        Errand::Dodge { shell } => {
            world.shells.iter().find(|it| it.id == shell).map(|it| (it.position(), Shell::RADIUS))
        }
        Errand::Flee { mine } => {
            world.mines.iter().find(|it| it.id == mine).map(|it| (it.position, Mine::RADIUS))
        }
        _ => None,
    };
    threat.inspect(|&(at, radius)| danger(sketch, here, at, radius));
}

fn route(sketch: &mut Sketch, from: Vec2, points: &[Vec2]) {
    sketch.path(std::iter::once(from).chain(points.iter().copied()), ROUTE);
    if let Some(&goal) = points.last() {
        sketch.quad(&Obb::new(goal, Vec2::splat(sketch.points(7.5)), 45.0), ROUTE.colour);
    }
}

fn danger(sketch: &mut Sketch, from: Vec2, threat: Vec2, radius: f32) {
    let radius = radius + sketch.points(6.0);
    sketch.line(from, threat.move_towards(from, radius), DANGER);
    sketch.ring(threat, radius, DANGER);
}
