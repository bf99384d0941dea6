//! Where a bot points its turret, and when it fires.
//!
//! However it aims, it fires only if the ray along the barrel, as that will point when the shell
//! leaves, reaches an enemy before a friend, a mine or itself.

use bankshot_levels::arena::{Aim, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::sights::Sights;
use super::{Bot, THINK};
use crate::games::arena::Tank;
use crate::games::arena::trace::{Purpose, RayRecord, Verdict};
use crate::random::Random;
use crate::{TICKS_PER_SECOND, Ticks, ticks};

/// Turning by the golden angle again and again spreads a search evenly at every stage.
const GOLDEN_ANGLE: Vec2 = Vec2::new(-0.737_368_9, 0.675_490_3);
/// A sweeping turret gets a new goal within 40 degrees of the old one.
const COS_SWEEP_NEAR: f32 = 0.766;
/// A barrel within 1 degree of its goal is on it.
const COS_ON_GOAL: f32 = 0.999_85;
/// How long before the gun is ready the search for a shot begins.
const LOOK_AHEAD: Ticks = 30;

/// Why a bot fired, or the first reason that it did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GunStatus {
    Fired,
    NoGun,
    NoTarget,
    Asleep(Ticks),
    Reloading(Ticks),
    AtShellLimit,
    /// No ray reaches an enemy.
    NoShot,
    /// It has a shot, and the turret is on its way there.
    Turning,
    Reacting(Ticks),
    Charging(Ticks),
    Frozen(Ticks),
    /// The turret is on its way to a shell.
    Intercepting,
    /// It has given up its gun, and blows up after this long.
    LastStand(Ticks),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Gunner {
    /// Where the turret is turning to.
    goal: Vec2,
    /// The ray along `goal` reached an enemy when last checked.
    has_shot: bool,
    /// For how long it has had a shot, and for how long none.
    sighted: Ticks,
    unsighted: Ticks,
    /// The error in the target's direction, as a tangent.
    misjudgement: f32,
    search_direction: Vec2,
    /// Search rays that are due but not yet cast.
    search_credit: f32,
}

impl Gunner {
    pub fn new(tank: &Tank, random: &mut Random) -> Self {
        Self {
            goal: tank.pose.turret,
            has_shot: false,
            sighted: 0,
            unsighted: 0,
            misjudgement: 0.0,
            search_direction: random.turned(Vec2::X, 180.0),
            search_credit: 0.0,
        }
    }

    pub fn had_shot_lately(&self) -> bool {
        self.unsighted < 2 * TICKS_PER_SECOND
    }

    /// The direction to aim in, as long as the shell should fly if that matters, and what the gun does.
    pub fn decide(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        records: Option<&mut Vec<RayRecord>>,
    ) -> (Vec2, GunStatus) {
        let (tank, settings) = (bot.tank, bot.settings);
        if let Some(left) = tank.condition.last_stand {
            return (tank.pose.heading, GunStatus::LastStand(left));
        }
        let Some(target) = bot.target().filter(|_| settings.live_shells > 0) else {
            (self.has_shot, self.sighted) = (false, 0);
            return (
                Vec2::ZERO,
                if settings.live_shells == 0 { GunStatus::NoGun } else { GunStatus::NoTarget },
            );
        };
        // An error that hides the target behind a wall must not last.
        if bot.scene.world.tick == 0 || self.unsighted % 32 == 31 {
            self.misjudge(bot, random);
        }
        let hindrance = match bot.asleep_for() {
            0 if tank.condition.frozen > 0 => Some(GunStatus::Frozen(tank.condition.frozen)),
            0 if tank.reloading > 0 => Some(GunStatus::Reloading(tank.reloading)),
            0 if tank.live_shells >= settings.live_shells => Some(GunStatus::AtShellLimit),
            0 => None,
            asleep => Some(GunStatus::Asleep(asleep)),
        };
        let sweeps = settings.aim == Aim::Sweep;
        let nearly_ready = tank.reloading.max(bot.asleep_for()) <= LOOK_AHEAD
            && tank.live_shells < settings.live_shells;
        let bearing = || (target.position() - tank.position()).normalize_or(tank.pose.turret);
        let traced = records.is_some();
        let mut sights = Sights::new(bot, target, self.misjudgement, records);

        if hindrance.is_none()
            && settings.charge_time == 0.0
            && let Some(point) = bot.interception()
            && let Some(status) = intercept(bot, &mut sights, point)
        {
            return (point - tank.position(), status);
        }
        if sweeps && !self.has_shot && tank.pose.turret.dot(self.goal) >= COS_SWEEP_NEAR {
            self.goal = random.turned(bearing(), settings.sweep_arc);
        } else if !sweeps && bot.thinks {
            let shot = if nearly_ready { self.find_shot(bot, &mut sights) } else { None };
            self.has_shot = shot.is_some() || (self.has_shot && !nearly_ready);
            self.goal = shot.unwrap_or_else(|| {
                if self.has_shot && settings.aim == Aim::Bank { self.goal } else { bearing() }
            });
        }

        let aim = self.goal;
        let may_fire = hindrance.is_none() && (sweeps || self.has_shot);
        let barrel = if may_fire || traced {
            bot.scene.roster[bot.id].turret_after(tank.pose.turret, aim)
        } else {
            aim
        };
        let checks = may_fire && (sweeps || barrel.dot(aim) >= COS_ON_GOAL);
        // The overlay shows the barrel's ray on every tick; only `checks` lets it count.
        let sighting =
            (checks || traced).then(|| sights.follow(barrel, Purpose::Barrel)).filter(|_| checks);
        let clear = sighting.as_ref().is_some_and(|it| it.verdict.is_enemy());
        if sweeps {
            self.has_shot = clear;
            if clear {
                self.goal = sighting.and_then(|it| it.correction).unwrap_or(barrel);
            }
        }
        (self.sighted, self.unsighted) = match self.has_shot {
            true => (self.sighted + 1, 0),
            false => (0, self.unsighted + Ticks::from(nearly_ready)),
        };

        let reacting = || (ticks(settings.reaction_time) + 1).saturating_sub(self.sighted);
        let charging = || {
            tank.condition.charge_needed(settings.charge_time).saturating_sub(tank.condition.charge)
        };
        let status = hindrance.unwrap_or_else(|| match (checks, clear) {
            (false, _) if self.has_shot => GunStatus::Turning,
            (_, false) => GunStatus::NoShot,
            _ if let left @ 1.. = reacting() => GunStatus::Reacting(left),
            _ if let left @ 1.. = charging() => GunStatus::Charging(left),
            _ => GunStatus::Fired,
        });
        if status == GunStatus::Fired {
            self.misjudge(bot, random);
        }
        // A shell that bursts is aimed at the target itself, unless it is to bounce on its way there.
        let offset = target.position() - tank.position();
        let range = match settings.weapon {
            Weapon::Lob => sights.lob_range(),
            _ if settings.burst_radius > 0.0 && offset.normalize_or_zero().dot(aim) > 0.95 => {
                offset.length()
            }
            _ => 1.0,
        };
        (aim * range, status)
    }

    fn misjudge(&mut self, bot: &Bot<'_>, random: &mut Random) {
        let error = random.turned(Vec2::X, bot.settings.aim_error);
        self.misjudgement = error.y / error.x;
    }

    /// The direct line, else the bank shot that it had, else whatever the search turns up.
    fn find_shot(&mut self, bot: &Bot<'_>, sights: &mut Sights<'_>) -> Option<Vec2> {
        let (here, settings) = (bot.tank.position(), bot.settings);
        let direct = (sights.expected_from(here, 0.0) - here).normalize_or(self.goal);
        if sights.follow(direct, Purpose::Direct).verdict.is_enemy() {
            return Some(direct);
        }
        if settings.aim != Aim::Bank || settings.aim_bounces.min(settings.ricochets) == 0 {
            return None;
        }
        if self.has_shot
            && let Some(shot) = try_bank(sights, self.goal, Purpose::Bank)
        {
            return Some(shot);
        }
        self.search_credit += settings.search_rate * crate::seconds(THINK);
        let due = self.search_credit as u32;
        self.search_credit -= due as f32;
        (0..due).find_map(|_| {
            self.search_direction = GOLDEN_ANGLE.rotate(self.search_direction).normalize();
            try_bank(sights, self.search_direction, Purpose::Search)
        })
    }
}

/// Turns the turret to where a shell can be shot down, and fires once it is there. `None` if a miss
/// would hit a friend.
fn intercept(bot: &Bot<'_>, sights: &mut Sights<'_>, point: Vec2) -> Option<GunStatus> {
    let aim = (point - bot.tank.position()).try_normalize()?;
    if matches!(
        sights.follow(aim, Purpose::Direct).verdict,
        Verdict::Friend(_) | Verdict::Itself | Verdict::Mine
    ) {
        return None;
    }
    let barrel = bot.scene.roster[bot.id].turret_after(bot.tank.pose.turret, aim);
    if barrel.dot(aim) < COS_ON_GOAL {
        return Some(GunStatus::Intercepting);
    }
    sights.record(Purpose::Barrel, point, Verdict::Shell);
    Some(GunStatus::Fired)
}

/// `direction` corrected onto the target's centre if that works, or as it is if that does.
pub(super) fn try_bank(sights: &mut Sights<'_>, direction: Vec2, purpose: Purpose) -> Option<Vec2> {
    let sighting = sights.follow(direction, purpose);
    let correction = sighting.correction.filter(|it| it.distance_squared(direction) > 1e-5);
    let corrected = correction.filter(|it| sights.follow(*it, Purpose::Bank).verdict.is_enemy());
    corrected.or(sighting.verdict.is_enemy().then_some(direction))
}
