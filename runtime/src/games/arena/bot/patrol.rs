//! A bot's round of the stops on its route. A route of one stop is a guard post.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Bot, Pathfinder};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Patrol {
    /// The stop that it is bound for.
    next: usize,
}

impl Patrol {
    /// Fills `waypoints` with the way to the next stop, and returns the effort that took. `None`
    /// when the bot is there, or as near as it can get; it is then bound for the stop after.
    pub fn plan(
        &mut self,
        bot: &Bot<'_>,
        pathfinder: &mut Pathfinder,
        waypoints: &mut Vec<Vec2>,
    ) -> Option<u32> {
        let (here, stop) = (bot.tank.position(), bot.route()[self.next]);
        let (direction, distance) = (stop - here).normalize_and_length();
        let near = if bot.is_taken(stop) { 4.0 * bot.tank.radius() } else { bot.nearness() + 0.05 };
        waypoints.clear();
        if distance > near {
            if bot.room_along(direction, distance) >= distance - bot.tank.half.x
                && (distance < 2.0 || bot.is_good_going(direction, distance))
            {
                waypoints.push(stop);
                return Some(0);
            }
            let distance_left = |point: Vec2| (point.distance(stop) - 0.5).max(0.0);
            let safe = |point| bot.mine_threatening(point).is_none();
            let effort = pathfinder.plan(bot, distance_left, safe, waypoints);
            let gains =
                |end: &Vec2| end.distance(stop) < distance - 0.75 || end.distance(here) > 4.0;
            if waypoints.first().is_some_and(gains) {
                return Some(effort);
            }
            waypoints.clear();
        }
        self.next = (self.next + 1) % bot.route().len();
        None
    }
}
