//! What a bot drives for. It has one short errand at a time, which danger interrupts.

use bankshot_levels::arena::Movement;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::patrol::Patrol;
use super::stall::Stall;
use super::{Bot, Pathfinder, THINK};
use crate::games::arena::{Shell, Tank};

use crate::random::Random;
use crate::{Ticks, ticks};

/// A chasing bot stops closing in at this distance.
const CHASE_DISTANCE: f32 = 2.5;
/// A bot within this of the distance that it wants circles.
const DISTANCE_BAND: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// It has no speed, or has not planned yet.
    Stand,
    Wander,
    Approach,
    Retreat,
    Circle,
    Dodge {
        shell: u32,
    },
    Flee {
        mine: u32,
    },
    /// It is wedged too tightly to turn, and drives straight in `gear`.
    Unwedge {
        gear: f32,
    },
    /// It was blocked, and backs `away` until there is room to one side.
    BackOut {
        away: Vec2,
    },
    StepAside,
    /// It has been hemmed in for a while, and heads for open ground whatever is flying.
    BreakOut,
    /// On its way to the next stop of its route.
    Patrol,
    /// At a stop, or at its post.
    Guard,
}

impl Errand {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "standing",
            Self::Wander => "wandering",
            Self::Approach => "closing in",
            Self::Retreat => "backing off",
            Self::Circle => "circling",
            Self::Dodge { .. } => "dodging",
            Self::Flee { .. } => "fleeing",
            Self::Unwedge { .. } => "unwedging",
            Self::BackOut { .. } => "backing out",
            Self::StepAside => "giving way",
            Self::BreakOut => "breaking out",
            Self::Patrol => "patrolling",
            Self::Guard => "guarding",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Driver {
    errand: Errand,
    /// The goal first and the next point last.
    waypoints: Vec<Vec2>,
    time_left: Ticks,
    /// The direction that it steers for until it next thinks.
    course: Vec2,
    /// Not moving at all, and moving but getting nowhere.
    blocked: Stall,
    hemmed_in: Stall,
    patrol: Patrol,
}

impl Driver {
    pub fn new(tank: &Tank) -> Self {
        Self {
            errand: Errand::Stand,
            waypoints: Vec::new(),
            time_left: 0,
            course: tank.pose.heading,
            blocked: Stall::default(),
            hemmed_in: Stall::default(),
            patrol: Patrol::default(),
        }
    }

    pub fn errand(&self) -> Errand {
        self.errand
    }

    pub fn route(&self) -> Vec<Vec2> {
        self.waypoints.iter().rev().copied().collect()
    }

    /// The drive and turn to press.
    pub fn decide(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        pathfinder: &mut Pathfinder,
        has_shot: bool,
    ) -> (f32, f32) {
        if bot.settings.speed == 0.0 {
            self.waypoints.clear();
            self.errand = Errand::Stand;
        } else if bot.thinks {
            self.think(bot, random, pathfinder, has_shot);
        }
        let (drive, turn) = match self.errand {
            Errand::Stand | Errand::Guard => bot.treads_on_ice(Vec2::ZERO).unwrap_or_default(),
            Errand::Unwedge { gear } => (gear, 0.0),
            _ if let Some(treads) = bot.treads_on_ice(self.course) => treads,
            Errand::Wander
            | Errand::Approach
            | Errand::Retreat
            | Errand::Circle
            | Errand::Patrol => bot.treads_for(self.course, false),
            _ => bot.treads_for(self.course, true),
        };
        (bot.with_care(drive, self.waypoints.last().copied()), turn)
    }

    fn think(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        pathfinder: &mut Pathfinder,
        has_shot: bool,
    ) {
        let here = bot.tank.position();
        let near = bot.nearness();
        while self.waypoints.last().is_some_and(|point| point.distance_squared(here) < near * near)
        {
            self.waypoints.pop();
        }
        let has_warped =
            bot.tank.condition.last_warp.is_some_and(|tick| tick + THINK >= bot.scene.world.tick);
        self.time_left = if has_warped { 0 } else { self.time_left.saturating_sub(THINK) };
        let guards = self.errand == Errand::Guard;
        let done =
            self.time_left == 0 || if guards { is_alerted(bot) } else { self.waypoints.is_empty() };
        if guards {
            (self.blocked, self.hemmed_in) = Default::default();
        }
        // Drawn at random, so that of two bots who block each other one gives way first.
        let blocked = self.blocked.has_stalled(bot, 0.4, || random.between(0.2, 1.2));
        let hemmed_in = self.hemmed_in.has_stalled(bot, 1.5, || 2.0);
        let wedged =
            bot.tank.velocity() == Vec2::ZERO && bot.tank.pose.heading == bot.tank.previous.heading;
        let mine = bot.mine_threatening(here);

        let errand = self.errand;
        match errand {
            Errand::Unwedge { gear } if done || blocked => {
                self.give_way(bot, random, bot.tank.pose.heading * gear);
            }
            Errand::Unwedge { .. } => {}
            _ if blocked && wedged => self.unwedge(bot, random),
            _ if hemmed_in && mine.is_none() && self.break_out(bot, pathfinder) => {}
            _ if blocked => self.give_way(bot, random, -self.course),
            Errand::BreakOut if !done => {}
            _ if let Some(shell) = bot.incoming_shell(bot.settings.dodge_range) => match errand {
                Errand::Dodge { shell: dodged } if dodged == shell.id && !done => {}
                _ => self.dodge(bot, shell),
            },
            Errand::BackOut { away } if done => self.give_way(bot, random, away),
            // These are seen through, or the bot would dither at the edge of the trouble.
            Errand::Flee { .. } | Errand::BackOut { .. } | Errand::StepAside if !done => {}
            _ if let Some((mine, _)) = mine => self.flee(bot, pathfinder, mine.id),
            _ if done => self.choose_errand(bot, random, pathfinder, has_shot),
            _ => {}
        }
        self.course =
            self.waypoints.last().map_or(self.course, |point| bot.course_to(*point, pathfinder));
    }

    fn choose_errand(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        pathfinder: &mut Pathfinder,
        has_shot: bool,
    ) {
        let (tank, settings) = (bot.tank, bot.settings);
        if let Some(target) = bot.target().filter(|_| tank.condition.last_stand.is_some())
            && self.approach(bot, pathfinder, target.position(), 0.0)
        {
            return;
        }
        if !bot.route().is_empty() && !is_alerted(bot) {
            (self.errand, self.time_left) =
                match self.patrol.plan(bot, pathfinder, &mut self.waypoints) {
                    Some(effort) => (Errand::Patrol, ticks(1.5) + effort / 16),
                    None if bot.route().len() == 1 => (Errand::Guard, ticks(1.0)),
                    None => (Errand::Guard, ticks(settings.patrol_pause)),
                };
            return;
        }
        let pursues =
            settings.movement != Movement::Wander && random.chance(settings.pursuit / 100.0);
        let is_content = settings.movement == Movement::Flee && !has_shot;
        if let Some(target) = bot.target().filter(|_| pursues && !is_content) {
            let (towards, distance) = (target.position() - tank.position()).normalize_and_length();
            let gap = distance - tank.radius() - target.radius() + 1.0;
            let wanted = match settings.movement {
                Movement::KeepDistance => settings.distance,
                Movement::Strafe => gap.max(CHASE_DISTANCE + DISTANCE_BAND),
                Movement::Flee => f32::INFINITY,
                Movement::Chase | Movement::Wander => CHASE_DISTANCE,
            };
            if gap > wanted + DISTANCE_BAND || (!has_shot && gap > CHASE_DISTANCE) {
                let stop_short =
                    distance - gap + if has_shot { wanted } else { CHASE_DISTANCE - 1.0 };
                if self.approach(bot, pathfinder, target.position(), stop_short) {
                    return;
                }
            } else if gap < wanted - DISTANCE_BAND {
                return self.set_out(
                    bot,
                    Errand::Retreat,
                    bot.open_way(random.turned(-towards, 35.0), 3.0),
                );
            } else {
                let onward = towards.perp() * 1f32.copysign(towards.perp_dot(tank.pose.heading));
                let side = if random.chance(0.85) { onward } else { -onward };
                return self.set_out(bot, Errand::Circle, bot.open_way(side, 2.5));
            }
        }
        let way =
            bot.open_way(random.turned(self.course, settings.wander), random.between(2.0, 5.0));
        self.set_out(bot, Errand::Wander, way);
    }

    /// False if there is no way to get closer.
    fn approach(
        &mut self,
        bot: &Bot<'_>,
        pathfinder: &mut Pathfinder,
        target: Vec2,
        stop_short: f32,
    ) -> bool {
        let here = bot.tank.position();
        let (direction, distance) = (target - here).normalize_and_length();
        let wanted = distance - 3.0 * bot.tank.radius();
        if bot.room_along(direction, wanted + 0.1) >= wanted
            && (!bot.settings.pathfinding || bot.is_good_going(direction, wanted))
        {
            self.set_out(bot, Errand::Approach, direction * (distance - stop_short).min(4.0));
            return true;
        }
        if !bot.settings.pathfinding {
            return false;
        }
        let distance_left = |point: Vec2| (point.distance(target) - 1.1).max(0.0);
        let safe = |point| bot.mine_threatening(point).is_none();
        let effort = pathfinder.plan(bot, distance_left, safe, &mut self.waypoints);
        // A plan that took long is kept for longer, which bounds the cost of a tick.
        (self.errand, self.time_left) = (Errand::Approach, ticks(1.5) + effort / 16);
        self.waypoints
            .first()
            .is_some_and(|end| end.distance(target) < distance - 3.0 || distance_left(*end) == 0.0)
    }

    /// Takes the shortest way to somewhere that no mine reaches.
    fn flee(&mut self, bot: &Bot<'_>, pathfinder: &mut Pathfinder, mine: u32) {
        let depth = |point| bot.mine_threatening(point).map_or(0.0, |(_, depth)| depth);
        let near = |point: Vec2| point.distance(bot.tank.position()) < 16.0;
        pathfinder.plan(bot, depth, near, &mut self.waypoints);
        // The last point counts as reached from a little way off, so go on past it.
        if let [end, before, ..] = self.waypoints[..] {
            self.waypoints[0] = end + (end - before).normalize() * 0.4;
        }
        (self.errand, self.time_left) = (Errand::Flee { mine }, ticks(1.5));
    }

    /// Leaves the shell's line by the nearer side, or by the one that has room.
    fn dodge(&mut self, bot: &Bot<'_>, shell: &Shell) {
        let ray = shell.leg.ray;
        let aside = ray.locate(bot.tank.position()).y;
        let nearer = ray.direction.perp() * 1f32.copysign(aside);
        let clear = bot.tank.radius() + 0.9;
        let ways = [(nearer, (clear - aside.abs()).max(1.0)), (-nearer, clear + aside.abs())];
        let open =
            ways.into_iter().find(|&(side, needed)| bot.room_along(side, needed) >= needed - 0.5);
        let way =
            open.map_or_else(|| bot.open_way(ray.direction, 2.0), |(side, needed)| side * needed);
        self.set_out(bot, Errand::Dodge { shell: shell.id }, way);
    }

    fn unwedge(&mut self, bot: &Bot<'_>, random: &mut Random) {
        let heading = bot.tank.pose.heading;
        let more_room = bot.room_along(heading, 4.0) - bot.room_along(-heading, 4.0);
        let gear = 1f32.copysign(more_room + random.between(-1.5, 1.5));
        self.set_out(
            bot,
            Errand::Unwedge { gear },
            heading * gear * 1.2 * bot.tank.radius().max(0.8),
        );
    }

    /// Plans a way to somewhere else, round other tanks too. False if there is none.
    fn break_out(&mut self, bot: &Bot<'_>, pathfinder: &mut Pathfinder) -> bool {
        const FAR_ENOUGH: f32 = 4.5;
        let here = bot.tank.position();
        let distance_left = |point: Vec2| (FAR_ENOUGH - point.distance(here)).max(0.0);
        let free = |point| {
            !bot.is_taken(point)
                && bot.mine_threatening(point).is_none_or(|(mine, _)| mine.fuse > ticks(2.5))
        };
        let mut route = Vec::new();
        pathfinder.plan(bot, distance_left, free, &mut route);
        let found = route.first().is_some_and(|end| end.distance(here) > 2.0);
        if found {
            (self.errand, self.waypoints) = (Errand::BreakOut, route);
            self.time_left = ticks(2.0 * FAR_ENOUGH / bot.settings.speed + 0.5);
        }
        found
    }

    fn give_way(&mut self, bot: &Bot<'_>, random: &mut Random, away: Vec2) {
        let (side, length) = (away.perp() * random.sign(), 4.0 * bot.tank.radius());
        let sideways = [side + away, away - side, side, -side].map(Vec2::normalize);
        match sideways.into_iter().find(|&way| bot.room_along(way, length) >= 0.7 * length) {
            Some(way) => self.set_out(bot, Errand::StepAside, way * length),
            None => {
                let way = bot.open_way(away, 1.5);
                let onward = way.try_normalize().filter(|way| way.dot(away) > -0.5);
                self.set_out(
                    bot,
                    onward.map_or(Errand::StepAside, |away| Errand::BackOut { away }),
                    way,
                );
            }
        }
    }

    /// Starts a straight drive of `way` from here.
    fn set_out(&mut self, bot: &Bot<'_>, errand: Errand, way: Vec2) {
        self.errand = errand;
        self.waypoints.clear();
        self.waypoints.push(bot.tank.position() + way);
        self.time_left = ticks(
            1.3 * way.length() / bot.speed().min(bot.settings.speed)
                + 180.0 / bot.settings.turn_rate,
        );
    }
}

/// Whether its target is near enough to draw it from its route.
fn is_alerted(bot: &Bot<'_>) -> bool {
    let is_near =
        |it: &Tank| it.position().distance(bot.tank.position()) < bot.settings.alert_range;
    bot.settings.movement != Movement::Wander && bot.target().is_some_and(is_near)
}
