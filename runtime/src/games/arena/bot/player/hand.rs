//! Where a stand-in points, and when it clicks.

use bankshot_levels::arena::Weapon;
use glam::Vec2;

use super::Reflexes;
use crate::Ticks;
use crate::games::arena::bot::Bot;
use crate::games::arena::bot::gunner::try_bank;
use crate::games::arena::bot::sights::Sights;
use crate::games::arena::trace::Purpose;
use crate::games::arena::{Ballistics, TankId};
use crate::geometry::{Obb, Ray};
use crate::random::Random;

/// The most enemies that it keeps in mind.
const ATTENTION: usize = 4;
/// How far out the pointer is when only its direction matters.
const ARM: f32 = 8.0;

#[derive(Default)]
pub(super) struct Hand {
    /// The enemy that it had a straight shot at on the last beat.
    pub duel: Option<TankId>,
    bank: Option<Vec2>,
    /// Since when it has had a shot.
    since: Option<Ticks>,
    next_shot: Ticks,
}

/// The enemies that it knows of and can harm, the nearest first.
pub(super) fn foes(bot: &Bot<'_>) -> Vec<TankId> {
    let (world, here) = (bot.scene.world, bot.tank.position());
    let is_open =
        |id: &TankId| bot.wants(*id) && world.shielder_of(*id, bot.scene.roster).is_none();
    let mut foes: Vec<_> = (0..world.tanks.len()).filter(is_open).collect();
    foes.sort_by(|a, b| {
        world.tanks[*a]
            .position()
            .distance_squared(here)
            .total_cmp(&world.tanks[*b].position().distance_squared(here))
    });
    foes.truncate(ATTENTION);
    foes
}

impl Hand {
    /// `mark` is a thing to shoot when no enemy offers.
    pub fn aim(
        &mut self,
        bot: &Bot<'_>,
        foes: &[TankId],
        mark: Option<Obb>,
        is_safe: bool,
        reflexes: Reflexes,
        random: &mut Random,
    ) -> (Vec2, bool) {
        let (now, here, gun) = (bot.scene.world.tick, bot.tank.position(), bot.settings);
        let mut shaken = |aim: Vec2| {
            crate::geometry::direction(
                reflexes.tremor * (random.between(-0.5, 0.5) + random.between(-0.5, 0.5)),
            )
            .rotate(aim)
        };
        let spare = gun.live_shells.saturating_sub(bot.tank.live_shells)
            * u32::from(bot.tank.reloading == 0);
        if let Some(point) = bot.interception().filter(|_| !is_safe && spare > 0) {
            return (shaken((point - here).clamp_length_min(ARM)), true);
        }
        let tremor = shaken(Vec2::X);
        let shot = self.shot(bot, foes, reflexes, random).or_else(|| shot_at(bot, mark?, random));
        self.since = shot.map(|_| self.since.unwrap_or(now));
        let Some(aim) = shot else {
            return (
                foes.first().map_or(Vec2::ZERO, |it| bot.scene.world.tanks[*it].position() - here),
                false,
            );
        };
        let is_by_mine = bot
            .mine_threatening(here)
            .is_some_and(|(mine, _)| self.duel.is_none() || aim.dot(mine.position - here) > 0.0);
        // One shell stays in hand, to shoot another down.
        let reserve = u32::from(reflexes.parry > 0.0 && gun.live_shells > 2);
        // Its pointer has been following the nearest enemy.
        let settle = if self.duel.is_some() && self.duel == foes.first().copied() {
            reflexes.settle / 3
        } else {
            reflexes.settle
        };
        let fires = self.since.is_some_and(|since| now >= since + settle)
            && now >= self.next_shot
            && spare > reserve
            && !is_by_mine;
        if fires && gun.charge_time == 0.0 {
            self.next_shot = now + reflexes.trigger;
        }
        (tremor.rotate(aim), fires)
    }

    fn shot(
        &mut self,
        bot: &Bot<'_>,
        foes: &[TankId],
        reflexes: Reflexes,
        random: &mut Random,
    ) -> Option<Vec2> {
        let (here, tanks, gun) = (bot.tank.position(), &bot.scene.world.tanks, bot.settings);
        let direct = |&foe: &TankId| {
            let bot = Bot { target: Some(foe), ..*bot };
            let mut sights = Sights::new(&bot, &tanks[foe], 0.0, None);
            let aim = sights.expected_from(here, 0.0) - here;
            let is_too_near = aim.length() < gun.burst_radius + bot.tank.radius();
            (!is_too_near
                && sights.follow(aim.try_normalize()?, Purpose::Direct).verdict.is_enemy())
            .then_some((foe, aim))
        };
        let found = foes.iter().find_map(direct);
        self.duel = found.map(|(foe, _)| foe);
        if let Some((_, aim)) = found {
            return Some(if gun.burst_radius > 0.0 || gun.weapon == Weapon::Lob {
                aim.clamp_length_min(1.1)
            } else {
                aim.clamp_length_min(ARM)
            });
        }
        let bot = Bot { target: Some(*foes.first().filter(|_| gun.ricochets > 0)?), ..*bot };
        let mut sights = Sights::new(&bot, &tanks[foes[0]], 0.0, None);
        let fresh =
            std::iter::repeat_with(|| random.turned(Vec2::X, 180.0)).take(reflexes.tries as usize);
        self.bank = self
            .bank
            .into_iter()
            .chain(fresh)
            .find_map(|it| try_bank(&mut sights, it, Purpose::Search));
        self.bank.map(|it| it * 8.0 * ARM)
    }
}

/// A shot that passes through a shape and does not come back, if the straight one or a few others do.
fn shot_at(bot: &Bot<'_>, mark: Obb, random: &mut Random) -> Option<Vec2> {
    let (origin, hull) = (bot.tank.position(), bot.tank.hull().inflated(0.3));
    let reaches = |direction: &Vec2| {
        let mut legs = bot
            .scene
            .terrain
            .path(Ray { origin, direction: *direction }, Ballistics::of(bot.settings))
            .take(3)
            .enumerate();
        let meets = |leg: &crate::games::arena::Leg, shape| {
            leg.ray.distance_into(shape).is_some_and(|it| it <= leg.impact.distance + 0.2)
        };
        legs.find_map(|(index, leg)| {
            if index > 0 && meets(&leg, &hull) {
                Some(false)
            } else {
                meets(&leg, &mark).then_some(true)
            }
        }) == Some(true)
    };
    let straight = mark.centre - origin;
    let others = std::iter::repeat_with(|| random.turned(Vec2::X, 180.0))
        .take(if bot.scene.world.mines.is_empty() { 12 } else { 0 });
    straight
        .try_normalize()
        .filter(reaches)
        .map(|_| straight.clamp_length_min(1.1))
        .or_else(|| others.into_iter().find(reaches).map(|it| it * ARM))
}
