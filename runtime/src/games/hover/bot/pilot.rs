//! Where a bot goes: it forms a wish, and takes the nearest direction to that which is free.

use bankshot_levels::hover::{Form, TankSettings};
use glam::Vec2;

use super::{Brain, Driving};
use crate::Ticks;
use crate::games::hover::{Hover, Thing, flat};
use crate::geometry::direction;

const HIDING: Ticks = 200;
/// It looks this far ahead, in this many steps.
const STEP: f32 = 2.0;
const STEPS: u8 = 7;

impl Brain {
    pub(super) fn plot_course(&mut self, game: &Hover, lane: usize, settings: &TankSettings) {
        let (state, chart, here) =
            (&game.state, game.chart(), flat(game.state.tanks[lane].pose.at));
        let wish = self.wish(game, lane, settings);
        let weigh = |way: Vec2| {
            // It may be in a tight place already, and must be able to leave.
            let free = (2..=STEPS)
                .take_while(|step| chart.fits(here + way * STEP * f32::from(*step), state))
                .count() as f32
                / f32::from(STEPS - 1);
            let peril =
                (1.0 - chart.inland(here + way * 8.0) / settings.edge_margin.max(0.1)).max(0.0);
            (
                way.dot(wish) * free.sqrt() + 0.6 * free - 1.2 * peril,
                way * (0.25 + 0.75 * free) * f32::from(free > 0.0),
            )
        };
        let best = (0..16)
            .map(|turn| weigh(direction(22.5 * turn as f32)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(Vec2::ZERO, |it| it.1);
        if self.driving == Driving::Circling
            && (best.dot(wish) < 0.3 * wish.length() || self.random.chance(0.07))
        {
            self.circling = -self.circling;
        }
        let is_exposed = chart.inland(here) < settings.edge_margin;
        self.course =
            best * settings.thrust * wish.length().clamp(if is_exposed { 0.3 } else { 0.0 }, 1.0);
    }

    /// No longer than 1.
    fn wish(&mut self, game: &Hover, lane: usize, settings: &TankSettings) -> Vec2 {
        let (state, me) = (&game.state, &game.state.tanks[lane]);
        self.driving = Driving::Waiting;
        let Some(sight) = self.sight else { return Vec2::ZERO };
        let (here, there) = (flat(me.pose.at), flat(state.tanks[sight.target].pose.at));
        self.composure = self.composure.max(me.health);
        if self.composure - me.health > settings.health / 5 {
            self.composure = me.health;
            self.refuge = shelter(game, here, there)
                .filter(|_| self.random.chance(settings.cover / 100.0))
                .map(|it| (it, state.tick + HIDING));
        }
        self.refuge.take_if(|(_, until)| *until <= state.tick);
        let towards = |goal: Vec2| {
            (game.chart().waypoint(here, goal, state).unwrap_or(goal) - here).normalize_or_zero()
        };
        let (way, distance) = (there - here).normalize_and_length();
        let (driving, wish) = match self.refuge {
            Some((refuge, _)) => {
                (Driving::TakingCover, towards(refuge) * (here.distance(refuge) / 8.0).min(1.0))
            }
            None if sight.met != Some(Thing::Tank(sight.target))
                || distance > settings.distance + 20.0 =>
            {
                (Driving::Hunting, towards(there))
            }
            None => (
                Driving::Circling,
                way * ((distance - settings.distance) / 15.0).clamp(-1.0, 1.0)
                    + way.perp() * self.circling * settings.strafing / 100.0,
            ),
        };
        self.driving = driving;
        wish.clamp_length_max(1.0)
    }

    /// On the plan, and no longer than 1.
    pub(super) fn thrust(&mut self, game: &Hover, lane: usize) -> Vec2 {
        let (me, chart) = (&game.state.tanks[lane], game.chart());
        let (here, velocity) = (flat(me.pose.at), flat(me.velocity));
        // About where it would stop.
        let is_too_fast = velocity.length() > 3.0
            && [0.25, 0.5]
                .iter()
                .any(|time| chart.inland(here + velocity * *time) < chart.inland(here).min(4.0));
        if is_too_fast {
            self.driving = Driving::Braking;
        }
        ((if is_too_fast { Vec2::ZERO } else { self.course * 1.2 } - velocity) / 4.0)
            .clamp_length_max(1.0)
    }
}

/// The nearest place that has a wall or a tower between it and the enemy.
fn shelter(game: &Hover, here: Vec2, enemy: Vec2) -> Option<Vec2> {
    let tall = game.standing_solids().filter(|it| it.form != Form::Ramp && it.height >= 5.0);
    let behind = tall.map(|it| {
        let away = (it.shape.centre - enemy).normalize_or_zero();
        it.shape.nearest_point(it.shape.centre + away * it.shape.half.min_element() * 2.0)
            + away * 5.0
    });
    behind
        .filter(|it| it.distance(here) < 45.0 && game.chart().fits(*it, &game.state))
        .min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
}
