//! What the timeline marks and the plots show.

use crate::games::arena::trace::{Body, BotRecord, Trace, Verdict};
use crate::games::arena::{Arena, Event, GunStatus, Shell, TankId};
use crate::replay::{Channel, MarkKind};
use crate::{TICKS_PER_SECOND, seconds};

pub const CHANNELS: [Channel; 6] = [
    Channel { name: "Speed", unit: "tiles/s", help: "How fast it moves, shoves included." },
    Channel { name: "Distance", unit: "tiles", help: "From the bot to its target." },
    Channel {
        name: "Aim error",
        unit: "°",
        help: "The angle from its barrel to the straight line to its target.",
    },
    Channel { name: "Reload", unit: "s", help: "Until it can fire again." },
    Channel {
        name: "Rays",
        unit: "a tick",
        help: "The aim rays in its record, the barrel's included.",
    },
    Channel {
        name: "Threat",
        unit: "shells",
        help: "Shells whose present leg leads into its hull.",
    },
];

pub fn measure(arena: &Arena, trace: &Trace, id: TankId) -> [f32; CHANNELS.len()] {
    let (world, bot) = (arena.world(), trace.bot(id));
    let tank = &world.tanks[id];
    if !tank.is_alive() {
        return [f32::NAN; _];
    }
    let to_target =
        bot.and_then(|it| it.target).map(|it| world.tanks[it].position() - tank.position());
    let hull = tank.hull().inflated(Shell::RADIUS);
    let threatens = |shell: &&Shell| {
        let ahead = shell.travelled..shell.leg.impact.distance;
        let meets = || shell.leg.ray.distance_into(&hull).is_some_and(|it| ahead.contains(&it));
        shell.leg.ray.locate(hull.centre).y.abs() < hull.half.element_sum() && meets()
    };
    [
        tank.velocity().length() * TICKS_PER_SECOND as f32,
        to_target.map_or(f32::NAN, |it| it.length()),
        to_target.map_or(f32::NAN, |it| {
            tank.pose.turret.rotate(it * glam::vec2(1.0, -1.0)).to_angle().abs().to_degrees()
        }),
        seconds(tank.reloading),
        bot.map_or(f32::NAN, |it| it.rays.len() as f32),
        world.shells.iter().filter(threatens).count() as f32,
    ]
}

pub fn marks(
    arena: &Arena,
    trace: &Trace,
    mut report: impl FnMut(usize, MarkKind, &'static str, u32),
) {
    let tanks = &arena.world().tanks;
    for event in &arena.world().events {
        match *event {
            Event::Fired { tank, shell } => report(tank, MarkKind::Shot, "fired", shell),
            Event::MineLaid { tank, mine } => report(tank, MarkKind::Special, "laid a mine", mine),
            Event::Ricochet { owner, shell, .. } => {
                report(owner, MarkKind::Ricochet, "its shell ricocheted", shell)
            }
            Event::Hit { tank, by } if tanks[tank].team != tanks[by.owner].team => {
                report(by.owner, MarkKind::Hit, "hit an enemy", by.id);
            }
            Event::Destroyed { tank, by } => {
                report(tank, MarkKind::Death, "destroyed", by.id);
                if tanks[tank].team == tanks[by.owner].team {
                    report(by.owner, MarkKind::OwnGoal, "own goal", by.id);
                }
            }
            _ => {}
        }
    }
    for test in trace.tests().filter(|test| test.push != glam::Vec2::ZERO) {
        report(test.tank, MarkKind::Contact, "in contact", 0);
        if let Body::Tank(other) = test.other {
            report(other, MarkKind::Contact, "in contact", 0);
        }
    }
    for bot in &trace.bots {
        report(bot.tank, MarkKind::Aiming, bot.gun_state(), 0);
        report(bot.tank, MarkKind::Driving, bot.errand.name(), 0);
    }
}

impl BotRecord {
    /// What its gun is doing, in a word or two.
    pub fn gun_state(&self) -> &'static str {
        match (self.gun, self.barrel().map(|ray| ray.verdict)) {
            (GunStatus::Fired, _) => "fired",
            (GunStatus::NoGun, _) => "no gun",
            (GunStatus::NoTarget, _) => "no target",
            (GunStatus::Asleep(_), _) => "asleep",
            (GunStatus::Reloading(_), _) => "reloading",
            (GunStatus::AtShellLimit, _) => "shell limit",
            (GunStatus::Turning, _) => "turning",
            (GunStatus::Reacting(_), _) => "reacting",
            (GunStatus::Charging(_), _) => "charging",
            (GunStatus::Frozen(_), _) => "frozen",
            (GunStatus::Intercepting, _) => "intercepting",
            (GunStatus::LastStand(_), _) => "last stand",
            (GunStatus::NoShot, Some(Verdict::Friend(_) | Verdict::Itself | Verdict::Mine)) => {
                "holding fire"
            }
            (GunStatus::NoShot, _) => "no shot",
        }
    }
}
