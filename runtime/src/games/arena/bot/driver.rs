//! What a bot drives for. It has one short errand at a time, which danger interrupts.

use bankshot_levels::arena::Movement;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Bot, Pathfinder, THINK};
use crate::games::arena::{Shell, Tank};
use crate::geometry::Ray;
use crate::random::Random;
use crate::{Ticks, ticks};

/// A chasing bot stops closing in at this distance.
const CHASE_DISTANCE: f32 = 2.5;
/// A bot within this of the distance that it wants circles.
const DISTANCE_BAND: f32 = 1.5;
/// A bot that stays within this of one spot is getting nowhere.
const PROGRESS: f32 = 0.4;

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
    /// It was blocked, and backs `away` until there is room to one side.
    BackOut {
        away: Vec2,
    },
    StepAside,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Driver {
    errand: Errand,
    /// The goal first and the next point last.
    waypoints: Vec<Vec2>,
    time_left: Ticks,
    /// The direction that it steers for until it next thinks.
    course: Vec2,
    /// Where it last made progress, and how long it will try from there before it gives way.
    checkpoint: Vec2,
    patience: Ticks,
}

impl Driver {
    pub fn new(tank: &Tank) -> Self {
        Self {
            errand: Errand::Stand,
            waypoints: Vec::new(),
            time_left: 0,
            course: tank.pose.heading,
            checkpoint: tank.position(),
            patience: 0,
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
        match self.errand {
            Errand::Stand => (0.0, 0.0),
            Errand::Wander | Errand::Approach | Errand::Retreat | Errand::Circle => {
                bot.treads_for(self.course, false)
            }
            _ => bot.treads_for(self.course, true),
        }
    }

    fn think(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        pathfinder: &mut Pathfinder,
        has_shot: bool,
    ) {
        let here = bot.tank.position();
        // Far enough that it cannot drive past a point between two thoughts.
        let near = 0.3 + bot.settings.speed * crate::seconds(THINK) / 2.0;
        while self.waypoints.last().is_some_and(|point| point.distance_squared(here) < near * near)
        {
            self.waypoints.pop();
        }
        self.time_left = self.time_left.saturating_sub(THINK);
        let done = self.waypoints.is_empty() || self.time_left == 0;
        let blocked = self.is_blocked(bot, random);

        if let Some(shell) = bot.incoming_shell().filter(|_| !blocked) {
            if done || self.errand != (Errand::Dodge { shell: shell.id }) {
                self.dodge(bot, shell);
            }
        } else if blocked {
            self.give_way(bot, random, -self.course);
        } else if let (Errand::BackOut { away }, true) = (self.errand, done) {
            self.give_way(bot, random, away);
        } else if !done
            && matches!(
                self.errand,
                Errand::Flee { .. } | Errand::BackOut { .. } | Errand::StepAside
            )
        {
            // These are seen through, or the bot would dither at the edge of the trouble.
        } else if let Some(field) = bot.settings.avoid_mines.then(|| bot.minefield()).flatten() {
            self.set_out(
                bot,
                Errand::Flee { mine: field.mine },
                bot.open_way(field.way_out, field.depth + 1.5),
            );
        } else if done {
            self.choose_errand(bot, random, pathfinder, has_shot);
        }
        self.course = self
            .waypoints
            .last()
            .map_or(bot.tank.pose.heading, |point| bot.course_to(*point, pathfinder));
    }

    /// Patience is drawn at random, so that of two bots who block each other one gives way first.
    fn is_blocked(&mut self, bot: &Bot<'_>, random: &mut Random) -> bool {
        let (here, settings) = (bot.tank.position(), bot.settings);
        let moved = here.distance_squared(self.checkpoint) > PROGRESS * PROGRESS
            || self.errand == Errand::Stand;
        if bot.tank.stunned == 0 {
            self.patience = self.patience.saturating_sub(THINK);
        }
        let blocked = !moved && self.patience == 0;
        if moved || blocked {
            let needed = PROGRESS / settings.speed + 180.0 / settings.turn_rate;
            (self.checkpoint, self.patience) = (here, ticks(needed + random.between(0.2, 1.2)));
        }
        blocked
    }

    fn choose_errand(
        &mut self,
        bot: &Bot<'_>,
        random: &mut Random,
        pathfinder: &mut Pathfinder,
        has_shot: bool,
    ) {
        let (tank, settings) = (bot.tank, bot.settings);
        let pursues =
            settings.movement != Movement::Wander && random.chance(settings.pursuit / 100.0);
        if let Some(target) = bot.target().filter(|_| pursues) {
            let (towards, distance) = (target.position() - tank.position()).normalize_and_length();
            let gap = distance - tank.radius() - target.radius() + 1.0;
            let wanted = if settings.movement == Movement::Chase {
                CHASE_DISTANCE
            } else {
                settings.distance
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
        let way = bot
            .open_way(random.turned(tank.pose.heading, settings.wander), random.between(2.0, 5.0));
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
        let (tank, terrain) = (bot.tank, bot.scene.terrain);
        let (direction, distance) = (target - tank.position()).normalize_and_length();
        let run =
            terrain.free_run(&Ray { origin: tank.position(), direction }, tank.half, distance);
        if run >= distance - 2.0 * tank.radius() {
            self.set_out(bot, Errand::Approach, direction * (distance - stop_short).min(4.0));
            return true;
        }
        if !bot.settings.pathfinding {
            return false;
        }
        let effort = pathfinder.plan(terrain, tank, target, &mut self.waypoints);
        // A plan that took long is kept for longer, which bounds the cost of a tick.
        (self.errand, self.time_left) = (Errand::Approach, ticks(1.5) + effort / 16);
        self.waypoints.first().is_some_and(|end| end.distance(tank.position()) > 1.5)
    }

    /// Leaves the shell's line by the nearer side, or by the one that has room.
    fn dodge(&mut self, bot: &Bot<'_>, shell: &Shell) {
        let ray = shell.leg.ray;
        let aside = ray.locate(bot.tank.position()).y;
        let nearer = ray.direction.perp() * 1f32.copysign(aside);
        let clear = bot.tank.radius() + 0.9;
        let ways = [(nearer, clear - aside.abs()), (-nearer, clear + aside.abs())];
        let open =
            ways.into_iter().find(|&(side, needed)| bot.room_along(side, needed) >= needed - 0.5);
        let way = open.map_or_else(
            || bot.open_way(ray.direction, 2.0),
            |(side, needed)| side * needed.max(1.0),
        );
        self.set_out(bot, Errand::Dodge { shell: shell.id }, way);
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
        self.time_left =
            ticks(1.3 * way.length() / bot.settings.speed + 180.0 / bot.settings.turn_rate);
    }
}
