//! Where a stand-in wants to go: away from mines, to switches and exits, or to where it has a shot.

use bankshot_levels::arena::{BoxKind, Tile};
use glam::Vec2;

use super::{Keys, Reflexes};
use crate::games::arena::bot::{Bot, Pathfinder};
use crate::games::arena::{Arena, Mine, Mission, Obstacle, TankId, Terrain};
use crate::geometry::{Aabb, Obb};
use crate::random::Random;
use crate::{TICKS_PER_SECOND, Ticks, seconds, ticks};

/// What a point of a route counts for if a block must be removed there, in tenths of a tile.
const BREACH_TOLL: u32 = 70;
/// It fights from this far off after a kill, and comes nearer by this much for each second of shooting in vain.
const RANGE: f32 = 11.0;
const IMPATIENCE: f32 = 0.6;
const LEAST_RANGE: f32 = 3.5;
const REPLAN: Ticks = 36;

#[derive(Default)]
pub(super) struct Plan {
    pub keys: Keys,
    pub lays_mine: bool,
    /// A switch, a block or a mine that it wants to shoot.
    pub mark: Option<Obb>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Nowhere,
    Safety,
    Goal,
}

pub(super) struct Legs {
    /// The terrain without all that it can remove, and the signals that had been sent when that was made.
    cleared: (Terrain, usize),
    pathfinder: Pathfinder,
    /// The goal first.
    route: Vec<Vec2>,
    bound: (Bound, Ticks),
    /// Somewhere to look from when it can get no nearer, and until when.
    detour: Option<(Vec2, Ticks)>,
    /// The number of wrecks, and when that last grew.
    last_kill: (usize, Ticks),
    /// For how long since then it has had a straight shot.
    futile: Ticks,
    /// Where and when it last got anywhere.
    headway: (Vec2, Ticks),
    /// Keys that it holds to get unstuck, and until when.
    wriggle: (Keys, Ticks),
}

fn cleared(terrain: &Terrain, gun: &bankshot_levels::arena::TankSettings) -> Terrain {
    terrain.without(|_, kind| kind != Tile::Explosive && kind.yields_to(gun))
}

impl Legs {
    pub fn new(arena: &Arena, seat: TankId) -> Self {
        let (world, now) = (arena.world(), arena.world().tick);
        Self {
            cleared: (
                cleared(arena.terrain(), &arena.roster()[seat].settings),
                world.signals.len(),
            ),
            pathfinder: Pathfinder::default(),
            route: Vec::new(),
            bound: (Bound::Nowhere, 0),
            detour: None,
            last_kill: (0, now),
            futile: 0,
            headway: (world.tanks[seat].position(), now),
            wriggle: Default::default(),
        }
    }

    /// `duel` is an enemy that it has a straight shot at.
    pub fn plan(
        &mut self,
        bot: &Bot<'_>,
        mission: &Mission,
        foes: &[TankId],
        duel: Option<TankId>,
        reflexes: Reflexes,
        random: &mut Random,
    ) -> Plan {
        let (world, here, now) = (bot.scene.world, bot.tank.position(), bot.scene.world.tick);
        let before = self.last_kill.0;
        let wrecks = world.tanks.iter().filter(|it| it.is_wreck()).count();
        self.last_kill =
            (wrecks, if wrecks > self.last_kill.0 { now } else { self.last_kill.1.min(now) });
        let waited = seconds(now - self.last_kill.1);
        self.futile = if wrecks > before {
            0
        } else {
            self.futile + reflexes.beat * Ticks::from(duel.is_some())
        };
        let range = (RANGE - IMPATIENCE * seconds(self.futile))
            .min(0.8 * bot.settings.reach())
            .max(LEAST_RANGE + bot.settings.burst_radius);
        let own_mine = world
            .mines
            .iter()
            .find(|it| it.owner == bot.id && it.position.distance(here) < 2.0 * it.blast_radius);
        let flame = duel
            .map(|it| bot.scene.roster[it].settings.reach())
            .filter(|it| *it < RANGE)
            .unwrap_or_default();
        let duel = duel
            .map(|it| world.tanks[it].position() - here)
            .filter(|it| it.length() < range.max(flame + 2.0));
        let mut plan = Plan::default();
        let course = if bot.mine_threatening(here).is_some() {
            self.flee(bot)
        } else if let Some(offset) = duel {
            // Side on, a press of either key dodges.
            let (towards, heading) = (
                offset.normalize_or(Vec2::X),
                bot.tank.pose.heading * self.wriggle.0.drive.signum(),
            );
            let side = towards.perp() * 1f32.copysign(towards.perp_dot(heading));
            self.bound.0 = Bound::Nowhere;
            bot.open_way(
                (side - towards * f32::from(offset.length() < (0.6 * range).max(flame + 1.0)))
                    .normalize(),
                1.5,
            )
            .try_normalize()
        } else if let Some(mine) = own_mine {
            plan.mark =
                (!mine.is_blast()).then(|| Aabb::around(mine.position, Mine::RADIUS / 2.0).into());
            None
        } else {
            self.advance(bot, mission, foes, waited, &mut plan, random)
        };
        plan.lays_mine &= world.shells.iter().all(|it| it.position().distance(here) > RANGE / 2.0);
        plan.keys = self.keys_for(bot, course, reflexes, random);
        plan
    }

    fn is_due(&mut self, bound: Bound, now: Ticks) -> bool {
        let is_due = self.bound.0 != bound || now.abs_diff(self.bound.1) >= REPLAN;
        if is_due {
            self.bound = (bound, now);
        }
        is_due
    }

    fn flee(&mut self, bot: &Bot<'_>) -> Option<Vec2> {
        if self.is_due(Bound::Safety, bot.scene.world.tick) || self.route.is_empty() {
            let depth = |point| bot.mine_threatening(point).map_or(0.0, |(_, depth)| depth);
            self.pathfinder.plan(
                bot,
                depth,
                |point| point.distance(bot.tank.position()) < 16.0,
                &mut self.route,
            );
        }
        self.follow(bot)
    }

    /// Plans a way to the nearest of some shapes, and says whether it gets there.
    fn seek(&mut self, bot: &Bot<'_>, goals: &[Obb]) -> bool {
        let left = |point: Vec2| {
            goals
                .iter()
                .map(|it| (it.nearest_point(point).distance(point) - 0.3).max(0.0))
                .fold(1e4, f32::min)
        };
        let is_blocked = |point| !bot.scene.terrain.has_room_for(&Aabb::around(point, 0.2).into());
        let toll = |point| {
            bot.mine_threatening(point)
                .is_none()
                .then(|| BREACH_TOLL * u32::from(is_blocked(point)))
        };
        if !goals.is_empty() {
            self.pathfinder.search(bot, &self.cleared.0, left, toll, &mut self.route);
        }
        !goals.is_empty() && left(self.route.first().copied().unwrap_or(bot.tank.position())) == 0.0
    }

    fn advance(
        &mut self,
        bot: &Bot<'_>,
        mission: &Mission,
        foes: &[TankId],
        waited: f32,
        plan: &mut Plan,
        random: &mut Random,
    ) -> Option<Vec2> {
        let (world, terrain, here, now) =
            (bot.scene.world, bot.scene.terrain, bot.tank.position(), bot.scene.world.tick);
        if self.cleared.1 != world.signals.len() {
            self.cleared = (cleared(terrain, bot.settings), world.signals.len());
        }
        let switches: Vec<_> = mission
            .zones_of(BoxKind::Switch)
            .filter(|it| it.signal > 0 && !world.signals.contains(&it.signal))
            .map(|it| it.shape)
            .collect();
        plan.mark = switches
            .iter()
            .copied()
            .min_by(|a, b| a.centre.distance(here).total_cmp(&b.centre.distance(here)));
        if self.is_due(Bound::Goal, now) {
            let exits: Vec<_> =
                mission.zones_of(BoxKind::Exit).map(|it| it.shape.inflated(-0.3)).collect();
            let prey: Vec<_> = foes
                .iter()
                .map(|it| Aabb::around(world.tanks[*it].position(), 0.6).into())
                .collect();
            self.detour =
                self.detour.filter(|(place, until)| now < *until && place.distance(here) > 1.0);
            self.route.clear();
            let is_bound = match self.detour {
                Some((place, _)) => {
                    self.seek(bot, &[Aabb::around(place, 0.3).into()]) || !self.route.is_empty()
                }
                None if mission.survive_time.is_some() && waited < 10.0 => true,
                None => {
                    self.seek(bot, &exits)
                        || self.seek(bot, &switches)
                        || self.seek(bot, &prey)
                        || self.route.len() > 2
                }
            };
            if !is_bound {
                let size = terrain.size();
                self.detour = Some((
                    Vec2::new(random.between(0.0, size.x), random.between(0.0, size.y)),
                    now + ticks(random.between(2.0, 7.0)),
                ));
            }
        }
        // A blast reaches an enemy that no shell does.
        let is_in_reach = |foe: &TankId| {
            world.tanks[*foe].position().distance(here) < bot.settings.blast_radius
                && bot.scene.roster[*foe].settings.speed == 0.0
        };
        plan.lays_mine = waited > 15.0 && foes.iter().any(is_in_reach);
        let course = self.follow(bot);
        if let Some(block) = self.block_ahead(bot) {
            let (shape, kind) = (terrain.shape(block), terrain.kind(block));
            if kind.yields_to_shells() && bot.settings.live_shells > 0 {
                plan.mark = Some(shape.inflated(-0.04));
                return course.filter(|_| shape.nearest_point(here).distance(here) > 1.5);
            }
            plan.lays_mine |= shape.nearest_point(here).distance(here) < bot.tank.radius() + 0.5;
            plan.mark = plan.mark.or((bot.settings.burst_radius > 0.0).then_some(shape));
        }
        course
    }

    /// The first obstacle that stands on the next few points of its route.
    fn block_ahead(&self, bot: &Bot<'_>) -> Option<Obstacle> {
        let (terrain, reach) = (bot.scene.terrain, bot.tank.half.y + 0.05);
        let is_in_the_way = |it: &Obstacle, point| {
            terrain.kind(*it).yields_to_blasts() && terrain.shape(*it).touches_circle(point, reach)
        };
        self.route.iter().rev().take(4).find_map(|point| {
            terrain.obstacles(Aabb::around(*point, reach)).find(|it| is_in_the_way(it, *point))
        })
    }

    /// The direction to the furthest of its next points that it can drive straight to.
    fn follow(&mut self, bot: &Bot<'_>) -> Option<Vec2> {
        let here = bot.tank.position();
        let is_passed = |route: &[Vec2]| match route {
            [.., after, next] => {
                next.distance(here) < 0.5
                    || (after.distance(here) < after.distance(*next) && after.distance(*next) < 2.0)
            }
            [last] => last.distance(here) < 0.2,
            [] => false,
        };
        while is_passed(&self.route) {
            self.route.pop();
        }
        let is_straight = |point: &&Vec2| {
            let (direction, distance) = (**point - here).normalize_and_length();
            distance < 5.0
                && bot.is_good_going(direction, distance)
                && bot.room_along(direction, distance) >= distance - 0.01
        };
        let next = self.route.iter().rev().take(3).rev().find(is_straight).or(self.route.last())?;
        Some(bot.course_to(*next, &mut self.pathfinder))
    }

    fn keys_for(
        &mut self,
        bot: &Bot<'_>,
        course: Option<Vec2>,
        reflexes: Reflexes,
        random: &mut Random,
    ) -> Keys {
        let (here, now, heading) =
            (bot.tank.position(), bot.scene.world.tick, bot.tank.pose.heading);
        if course.is_none() || here.distance(self.headway.0) > 0.4 || now < self.headway.1 {
            self.headway = (here, now);
        } else if now
            > self.headway.1
                + ticks(0.5 + 120.0 / bot.settings.turn_rate + 0.4 / bot.speed().max(0.1))
        {
            let keys = Keys {
                drive: random.sign(),
                turn: random.sign(),
                turn_ticks: random.between(0.0, reflexes.beat as f32) as Ticks,
            };
            (self.wriggle, self.headway) = ((keys, now + 30), (here, now));
        }
        if now < self.wriggle.1 {
            return self.wriggle.0;
        }
        let condition = bot.tank.condition;
        let wanted = course.unwrap_or_default() * bot.settings.speed / TICKS_PER_SECOND as f32;
        let push = if condition.slip == 1.0 {
            Some(wanted - condition.momentum).filter(|it| it.length() > 0.008)
        } else {
            course
        };
        let Some(push) = push else { return Keys::default() };
        let reverses = bot.settings.reverse_speed > 75.0
            && push.normalize().dot(heading) < if self.wriggle.0.drive < 0.0 { 0.1 } else { -0.3 };
        let gear = if reverses { -1.0 } else { 1.0 };
        let degrees = (heading * gear).angle_to(push).to_degrees();
        self.wriggle.0.drive = gear;
        let turn_ticks =
            ticks(degrees.abs() / bot.settings.turn_rate) * Ticks::from(degrees.abs() > 4.0);
        Keys {
            drive: if degrees.abs() < 45.0 { gear } else { 0.0 },
            turn: degrees.signum(),
            turn_ticks,
        }
    }
}
