//! Follows a possible shot, bounce by bounce, to what it would hit.
//!
//! Lead and error work by moving the target: the ray is tested against where the bot expects it.
//! A ray that misses still teaches something. Unfold its reflections into one straight line and
//! the target's mirror image stands beside that line; aiming at the image is the bank shot off the
//! same walls.

use std::cell::OnceCell;

use bankshot_levels::arena::Weapon;
use glam::Vec2;

use super::Bot;
use crate::TICKS_PER_SECOND;
use crate::games::arena::flight::meets_shells;
use crate::games::arena::trace::{Bend, Purpose, RayRecord, Verdict};
use crate::games::arena::{Ballistics, Ending, Leg, Mine, Tank};
use crate::geometry::{Feature, Obb, Ray};

/// The furthest that a correction turns a ray, as a tangent. Beyond it the same walls are unlikely.
const MOST_CORRECTION: f32 = 0.5;

/// Bouncy blocks cost no ricochet, but a bot plans no more bounces than this.
const MOST_PLANNED: usize = 12;

/// A friend's motion is allowed for over this many ticks, if it is within this many tiles of the ray.
const FORESIGHT: f32 = 30.0;
const DRIFT: f32 = 1.2;

pub(super) struct Sights<'a> {
    bot: &'a Bot<'a>,
    target: &'a Tank,
    shell: Ballistics,
    /// The bot's error of direction, as a tangent.
    misjudgement: f32,
    /// The target's motion that the bot allows for, in tiles a tick, and how far it can keep that up.
    /// Most ticks never ask.
    drift: OnceCell<(Vec2, f32)>,
    records: Option<&'a mut Vec<RayRecord>>,
}

pub(super) struct Sighting {
    pub verdict: Verdict,
    /// A direction that meets the target's centre if it bounces off the same walls.
    pub correction: Option<Vec2>,
}

impl<'a> Sights<'a> {
    #[inline]
    pub fn new(
        bot: &'a Bot<'a>,
        target: &'a Tank,
        misjudgement: f32,
        records: Option<&'a mut Vec<RayRecord>>,
    ) -> Self {
        Self {
            bot,
            target,
            shell: Ballistics::of(bot.settings),
            misjudgement,
            drift: OnceCell::new(),
            records,
        }
    }

    fn find_drift(&self) -> (Vec2, f32) {
        let (Self { bot, target, .. }, origin) = (self, self.target.position());
        let drift = if bot.settings.weapon == Weapon::Beam {
            Vec2::ZERO
        } else {
            target.velocity() * bot.settings.lead / 100.0
        };
        let room =
            |direction| bot.scene.terrain.free_run(&Ray { origin, direction }, target.half, 30.0);
        (drift, drift.try_normalize().map_or(0.0, room))
    }

    /// Where the bot expects the target when a shell arrives that has flown `flown` to `from`.
    pub fn expected_from(&self, from: Vec2, flown: f32) -> Vec2 {
        let mut expected = self.target.position();
        let (drift, room) = *self.drift.get_or_init(|| self.find_drift());
        if room > 0.0 {
            let shell_speed = self.bot.settings.shell_speed / TICKS_PER_SECOND as f32;
            // The flight time depends on the meeting point, so the guess is refined.
            for _ in 0..3 {
                let flight = (flown + from.distance(expected)) / shell_speed;
                expected = self.target.position() + (drift * flight).clamp_length_max(room);
            }
        }
        if self.misjudgement != 0.0 {
            let (direction, distance) = (expected - from).normalize_and_length();
            expected += direction.perp() * self.misjudgement * (flown + distance);
        }
        expected
    }

    /// Keeps a ray of one leg that ends in the open.
    pub fn record(&mut self, purpose: Purpose, end: Vec2, verdict: Verdict) {
        if let Some(records) = &mut self.records {
            let (origin, bends) = (self.bot.tank.position(), vec![Bend::in_the_open(end)]);
            records.push(RayRecord {
                purpose,
                origin,
                bends,
                verdict,
                expected: None,
                margin: None,
            });
        }
    }

    /// How far a lob must fly to come down on the target.
    pub fn lob_range(&self) -> f32 {
        let here = self.bot.tank.position();
        self.expected_from(here, 0.0).distance(here).max(1.1)
    }

    /// Only where a lob comes down matters.
    fn follow_lob(&mut self, direction: Vec2, purpose: Purpose) -> Sighting {
        let (bot, origin) = (self.bot, self.bot.tank.position());
        let (end, margin) = (
            origin + direction * self.lob_range().min(self.shell.range),
            self.shell.radius + bot.settings.berth(),
        );
        let expected = Obb { centre: self.expected_from(origin, 0.0), ..self.target.hull() };
        let mut verdict = match bot.target {
            Some(target) if expected.touches_circle(end, self.shell.radius) => {
                Verdict::Enemy(target)
            }
            _ => Verdict::OutOfRange,
        };
        bot.scene.grids.tanks.within(end, margin + bot.scene.roster.hull_reach, |id| {
            let other = &bot.scene.world.tanks[id];
            if id != bot.id
                && other.is_alive()
                && !bot.aims_at(other)
                && other.hull().touches_circle(end, margin)
            {
                verdict = Verdict::Friend(id);
            }
        });
        self.record(purpose, end, verdict);
        Sighting { verdict, correction: None }
    }

    pub fn follow(&mut self, direction: Vec2, purpose: Purpose) -> Sighting {
        if self.shell.is_lobbed {
            return self.follow_lob(direction, purpose);
        }
        let (bot, origin) = (self.bot, self.bot.tank.position());
        let mut planned = bot.settings.aim_bounces.min(bot.settings.ricochets) as usize;
        let mut record = (self.records.is_some()).then(|| RayRecord {
            purpose,
            origin,
            bends: Vec::new(),
            verdict: Verdict::OutOfRicochets,
            expected: None,
            margin: None,
        });
        let (mut flown, mut handedness, mut least_miss) = (0.0, 1.0, MOST_CORRECTION);
        let mut sighting = Sighting { verdict: Verdict::OutOfRicochets, correction: None };
        // Set once the ray has passed through where the target is expected, but not where it is.
        let mut reached: Option<(usize, Vec2)> = None;

        for (index, leg) in
            bot.scene.terrain.path(Ray { origin, direction }, self.shell).enumerate()
        {
            let mut stop = self.first_bystander(&leg, index, flown);
            if reached.is_none() {
                let expected =
                    Obb { centre: self.expected_from(leg.ray.origin, flown), ..self.target.hull() };
                let image = leg.ray.locate(expected.centre);
                let miss = (image.y / (flown + image.x)).abs();
                let meets = |hull: &Obb, margin| {
                    let clear = stop.map_or(leg.impact.distance, |(_, distance)| distance);
                    leg.ray
                        .distance_into(&hull.inflated(margin))
                        .filter(|distance| *distance <= clear)
                };
                let hit = meets(&expected, 0.0);
                if hit.is_some() || (index > 0 && image.x > 0.0 && miss < least_miss) {
                    least_miss = miss;
                    sighting.correction = direction
                        .rotate(Vec2::new(flown + image.x, image.y * handedness))
                        .try_normalize();
                }
                if let (Some(distance), Some(target)) = (hit, bot.target) {
                    if let Some(record) = &mut record {
                        record.expected =
                            (expected.centre != self.target.position()).then_some(expected);
                    }
                    match meets(&self.target.hull(), self.shell.radius) {
                        Some(distance) => stop = Some((Verdict::Enemy(target), distance)),
                        None => {
                            (reached, sighting.verdict) =
                                (Some((index, leg.ray.at(distance))), Verdict::Enemy(target));
                        }
                    }
                }
            }
            if let Some(record) = &mut record {
                let stopped = stop.map(|(_, distance)| Bend::in_the_open(leg.ray.at(distance)));
                record.bends.push(stopped.unwrap_or(Bend::ending(&leg)));
                let spared = match stop {
                    Some((Verdict::Friend(id), _)) => Some(&bot.scene.world.tanks[id]),
                    Some((Verdict::Itself, _)) => Some(bot.tank),
                    _ => None,
                };
                record.margin = spared
                    .map(|tank| tank.hull().inflated(self.shell.radius))
                    .filter(|hull| leg.ray.distance_into(hull).is_none())
                    .map(|hull| hull.inflated(bot.settings.berth()));
            }
            if let Some((verdict, _)) = stop {
                // Past a target that may not be there, whatever else the shell would hit has the last word.
                (sighting.verdict, reached) = (verdict, None);
                break;
            }
            match leg.ending {
                Ending::Absorbed if reached.is_none() => sighting.verdict = Verdict::Absorbed,
                Ending::Spent if reached.is_none() => sighting.verdict = Verdict::OutOfRange,
                Ending::Spring if planned < MOST_PLANNED => planned += 1,
                _ => {}
            }
            if reached.is_none() && index == planned {
                break;
            }
            flown += leg.impact.distance;
            handedness *= if leg.impact.feature == Feature::Face { -1.0 } else { 1.0 };
        }

        if let (Some(records), Some(mut record)) = (&mut self.records, record) {
            if let Some((index, at)) = reached {
                record.bends.truncate(index);
                record.bends.push(Bend::in_the_open(at));
            }
            records.push(RayRecord { verdict: sighting.verdict, ..record });
        }
        sighting
    }

    /// The first tank other than the target, or mine, on the leg numbered `index`.
    fn first_bystander(&self, leg: &Leg, index: usize, flown: f32) -> Option<(Verdict, f32)> {
        let (bot, ray) = (self.bot, &leg.ray);
        let (scene, margin) = (bot.scene, bot.settings.berth() + self.shell.radius);
        let tanks = &scene.world.tanks;
        let tank = scene.grids.tanks.first_along(
            ray,
            leg.impact.distance,
            scene.roster.hull_reach + 1.5 * margin + DRIFT,
            |id| {
                let other = &tanks[id];
                if !other.is_alive() || Some(id) == bot.target || (id == bot.id && index == 0) {
                    return None;
                }
                let wide = other.hull().inflated(margin);
                // Most are too far to the side for any of the tests below.
                let (aside, sideways) = (
                    ray.locate(wide.centre).y,
                    ray.direction.perp_dot(other.velocity()) * FORESIGHT,
                );
                let gap = (aside + sideways.min(0.0)).max(-aside - sideways.max(0.0));
                if gap > wide.half.dot(wide.to_local(ray.direction.perp()).abs()) + 0.01 {
                    return None;
                }
                // A friend so close that the ray starts within its margin must not block every way.
                let keeps_margin =
                    (id == bot.id || !bot.aims_at(other)) && !wide.contains(ray.origin);
                if !keeps_margin {
                    return ray.distance_into(&other.hull().inflated(self.shell.radius));
                }
                // Nor may the friend be about to drive into the shell's way.
                let flight = (flown + ray.locate(wide.centre).x) * TICKS_PER_SECOND as f32
                    / bot.settings.shell_speed;
                let ahead = other.velocity()
                    * flight.clamp(0.0, FORESIGHT)
                    * f32::from(bot.settings.weapon != Weapon::Beam);
                let places =
                    [0.0, 0.5, 1.0].into_iter().take(if ahead == Vec2::ZERO { 1 } else { 3 });
                places
                    .filter_map(|share| {
                        ray.distance_into(&Obb { centre: wide.centre + ahead * share, ..wide })
                    })
                    .reduce(f32::min)
            },
        );
        let clear = tank.map_or(leg.impact.distance, |(_, distance)| distance);
        let muzzle = (index == 0).then_some(ray.origin);
        let mine =
            (scene.grids.mines).first_along(ray, clear, Mine::RADIUS + self.shell.radius, |it| {
                scene.world.mines[it]
                    .shell_distance(ray, self.shell.radius, muzzle)
                    .filter(|_| meets_shells(bot.settings))
            });
        let verdict = |id: usize| match id {
            _ if id == bot.id => Verdict::Itself,
            _ if !bot.aims_at(&tanks[id]) => Verdict::Friend(id),
            _ => Verdict::Enemy(id),
        };
        mine.map(|(_, distance)| (Verdict::Mine, distance))
            .or(tank.map(|(id, distance)| (verdict(id), distance)))
    }
}
