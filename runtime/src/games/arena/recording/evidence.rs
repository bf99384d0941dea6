//! A tick's trace as flat tables. The names of these fields are promised to scripts.

use bankshot_levels::Symbol as _;
use serde::Serialize;

use crate::games::arena::trace::{Body, Purpose, Trace, Verdict};
use crate::games::arena::{Arena, TankId};

#[derive(Serialize)]
pub struct Tables<'a> {
    verdicts: Vec<VerdictRow<'a>>,
    rays: Vec<LegRow>,
    contacts: Vec<ContactRow>,
}

#[derive(Serialize)]
struct VerdictRow<'a> {
    tank: TankId,
    name: &'a str,
    target: Option<TankId>,
    gun: &'static str,
    barrel: Option<&'static str>,
    driving: &'static str,
}

#[derive(Serialize)]
struct LegRow {
    tank: TankId,
    ray: usize,
    purpose: &'static str,
    verdict: &'static str,
    other: Option<TankId>,
    leg: usize,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    obstacle: Option<&'static str>,
}

#[derive(Serialize)]
struct ContactRow {
    tank: TankId,
    with: &'static str,
    other: Option<TankId>,
    depth: f32,
    push_x: f32,
    push_y: f32,
}

fn verdict(verdict: Verdict) -> (&'static str, Option<TankId>) {
    match verdict {
        Verdict::Enemy(tank) => ("enemy", Some(tank)),
        Verdict::Friend(tank) => ("friend", Some(tank)),
        Verdict::Itself => ("itself", None),
        Verdict::Mine => ("mine", None),
        Verdict::Absorbed => ("absorbed", None),
        Verdict::OutOfRicochets => ("out of ricochets", None),
        Verdict::OutOfRange => ("out of range", None),
        Verdict::Shell => ("shell", None),
    }
}

pub fn tables<'a>(arena: &'a Arena, trace: &Trace) -> Tables<'a> {
    let mut tables = Tables { verdicts: Vec::new(), rays: Vec::new(), contacts: Vec::new() };
    for bot in &trace.bots {
        let tank = bot.tank;
        tables.verdicts.push(VerdictRow {
            tank,
            name: &arena.roster[tank].name,
            target: bot.target,
            gun: bot.gun_state(),
            barrel: bot.barrel().map(|ray| verdict(ray.verdict).0),
            driving: bot.errand.name(),
        });
        for (ray, record) in bot.rays.iter().enumerate() {
            let purpose = match record.purpose {
                Purpose::Barrel => "barrel",
                Purpose::Direct => "direct",
                Purpose::Search => "search",
                Purpose::Bank => "bank",
            };
            let (verdict, other) = verdict(record.verdict);
            for (leg, (from, bend)) in record.points().zip(&record.bends).enumerate() {
                let ([x0, y0], [x1, y1]) = (from.into(), bend.at.into());
                let obstacle = bend.obstacle.map(|it| arena.terrain.kind(it).name());
                tables.rays.push(LegRow {
                    tank,
                    ray,
                    purpose,
                    verdict,
                    other,
                    leg,
                    x0,
                    y0,
                    x1,
                    y1,
                    obstacle,
                });
            }
        }
    }
    for test in trace.tests().filter(|test| test.push != glam::Vec2::ZERO) {
        let (with, other) = match test.other {
            Body::Tank(other) => ("tank", Some(other)),
            Body::Obstacle(obstacle) => (arena.terrain.kind(obstacle).name(), None),
        };
        let (depth, [push_x, push_y]) = (test.test.separation().depth, test.push.into());
        tables.contacts.push(ContactRow { tank: test.tank, with, other, depth, push_x, push_y });
    }
    tables
}
