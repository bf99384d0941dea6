//! What the first player, and bots that have somewhere to go, can never get to.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use bankshot_levels::arena::{BoxKind, Movement};
use glam::Vec2;

use super::floorplan::{Floorplan, Room};
use crate::games::arena::threat::fan;
use crate::games::arena::{Arena, Ballistics, TankId, Terrain};
use crate::geometry::Ray;
use crate::lab::{Problem, Severity};

/// Each needs a plan of its own, so only the widest are checked.
const MOST_WIDTHS: usize = 6;
/// Steps along rays, after which every bot that is left counts as one that can be hit.
const RAY_BUDGET: u64 = 100_000_000;
/// Places in its room from which a bot that drives is tried as a target.
const SAMPLES: usize = 40;

/// The terrain without all that the first player can destroy or open.
fn cleared(arena: &Arena) -> Terrain {
    let (gun, terrain) = (&arena.roster()[0].settings, arena.terrain());
    let is_sent =
        |signal| signal > 0 && arena.mission().zones.iter().any(|zone| zone.signal == signal);
    terrain.without(|obstacle, kind| {
        kind.yields_to(gun)
            || (kind.yields_to_blasts() && terrain.has_explosives())
            || arena.mission().door_signal(obstacle).is_some_and(is_sent)
    })
}

struct Survey<'a> {
    arena: &'a Arena,
    terrain: Terrain,
    /// Where anything at all gets through.
    thin: Floorplan,
    problems: Vec<Problem>,
}

pub(super) fn out_of_reach(arena: &Arena) -> Vec<Problem> {
    let terrain = cleared(arena);
    let mut survey =
        Survey { arena, thin: Floorplan::new(&terrain, 0.0), terrain, problems: Vec::new() };
    survey.for_the_player();
    survey.for_bots();
    survey.problems
}

fn narrow_gap(arena: &Arena, id: TankId, at: Vec2, goal: &str) -> Problem {
    let tank = &arena.roster()[id];
    let message = format!(
        "The gap at ({:.1}, {:.1}) is too narrow for {} to reach {goal}. Make it over {} tiles wide.",
        at.x,
        at.y,
        tank.name,
        width(arena, id)
    );
    Problem::new(Severity::Warning, "narrow-gap", message).of(tank.item, at)
}

fn width(arena: &Arena, id: TankId) -> f32 {
    arena.roster()[id].settings.hull_size().min_element()
}

impl Survey<'_> {
    fn bots(&self) -> impl Iterator<Item = TankId> + use<> {
        self.arena.roster().players()..self.arena.roster().wave_slots().start
    }

    fn for_the_player(&mut self) {
        let (arena, plan) = (self.arena, Floorplan::new(&self.terrain, width(self.arena, 0)));
        let (tanks, mission) = (&arena.world().tanks, arena.mission());
        let Some(room) = plan.room_at(tanks[0].position()) else { return };
        let pinches = LazyCell::new(|| self.thin.pinches(&plan, tanks[0].position()));
        let (mut problems, mut gaps) = (Vec::new(), Vec::new());
        let mut is_pinched = |goal: Vec2, name: &str| {
            let gap = pinches(goal);
            let new = gap.filter(|gap| !gaps.contains(gap)).inspect(|gap| gaps.push(*gap));
            (gap.is_some(), new.map(|gap| narrow_gap(arena, 0, gap, name)))
        };
        let is_open = |it: &crate::games::arena::Zone| {
            plan.comes_within(room, it.shape.centre, it.shape.half.length())
        };
        let exits = mission.zones_of(BoxKind::Exit);
        if let Some(exit) = exits.clone().next().filter(|_| !exits.clone().any(is_open)) {
            let message = "No way leads from the player to an exit. Open one.";
            let problem = Problem::new(Severity::Warning, "unreachable-exit", message);
            let gap = is_pinched(exit.shape.centre, "the exit").1;
            problems.push(gap.unwrap_or(Problem { at: Some(exit.shape.centre), ..problem }));
        }
        let must_destroy =
            !mission.has_exit && !mission.has_waves && mission.survive_time.is_none();
        let points = LazyCell::new(|| self.thin.points());
        let (mut budget, mut exposed_rooms) = (RAY_BUDGET, BTreeMap::new());
        for id in self.bots().filter(|&id| {
            must_destroy
                && tanks[id].team != tanks[0].team
                && arena.roster()[id].settings.must_destroy
        }) {
            let (bot, at) = (&arena.roster()[id], tanks[id].position());
            if plan.room_at(at) == Some(room) {
                continue;
            }
            problems.extend(is_pinched(at, &bot.name).1);
            let mut is_exposed = |at: &Vec2| self.can_hit(&plan, room, *at, &mut budget);
            let roams = self.thin.room_at(at).filter(|_| bot.settings.speed > 0.0);
            let can_be_hit = is_exposed(&at)
                || roams.is_some_and(|own| {
                    let points = &points[own as usize];
                    let mut samples = points.iter().step_by(points.len().div_ceil(SAMPLES));
                    *exposed_rooms.entry(own).or_insert_with(|| samples.any(&mut is_exposed))
                });
            if !can_be_hit {
                let message = format!(
                    "{} at ({}, {}) can never be reached or hit. Open a way to it.",
                    bot.name, at.x, at.y
                );
                problems.push(
                    Problem::new(Severity::Warning, "unreachable-bot", message).of(bot.item, at),
                );
            }
        }
        drop((pinches, points));
        self.problems.extend(problems);
    }

    /// By a blast, or by a shell. A path is the same in both directions, so it is sought from the target.
    fn can_hit(&self, plan: &Floorplan, room: Room, target: Vec2, budget: &mut u64) -> bool {
        let gun = &self.arena.roster()[0].settings;
        let blast = (gun.blast_radius * f32::from(gun.live_mines > 0)).max(gun.burst_radius);
        let stride = plan.spacing.max(0.25);
        let mut passes_through = |ray: Ray, length: f32| {
            let steps = (length / stride) as u32;
            *budget = budget.saturating_sub(u64::from(steps) + 20);
            *budget == 0 || (0..=steps).any(|step| plan.holds(room, ray.at(step as f32 * stride)))
        };
        let mut shot_in = |terrain: &Terrain| {
            let paths =
                fan(terrain.size().length()).map(|direction| Ray { origin: target, direction });
            let mut legs = paths.flat_map(|ray| terrain.path(ray, Ballistics::of(gun)));
            legs.any(|leg| passes_through(leg.ray, leg.impact.distance))
        };
        plan.comes_within(room, target, blast + 0.3)
            || (gun.live_shells > 0 && (shot_in(&self.terrain) || shot_in(self.arena.terrain())))
    }

    fn for_bots(&mut self) {
        let (arena, mut by_width) = (self.arena, BTreeMap::<_, Vec<_>>::new());
        let (tanks, spawn) = (&arena.world().tanks, arena.world().tanks[0].position());
        let hunts = |id: TankId| {
            !matches!(arena.roster()[id].settings.movement, Movement::Wander | Movement::Flee)
                && tanks[id].team != tanks[0].team
        };
        for id in self.bots().filter(|&id| arena.roster()[id].settings.speed > 0.0) {
            if hunts(id) || !arena.roster()[id].route.is_empty() {
                by_width.entry(width(arena, id).to_bits()).or_default().push(id);
            }
        }
        for bots in by_width.values().rev().take(MOST_WIDTHS) {
            let plan = Floorplan::new(&self.terrain, width(arena, bots[0]));
            for &id in bots {
                let (bot, here) = (&arena.roster()[id], tanks[id].position());
                let Some(room) = plan.room_at(here) else { continue };
                if let Some(stop) =
                    bot.route.iter().find(|stop| !plan.comes_within(room, **stop, 0.75))
                {
                    let message = format!(
                        "{} cannot get to its stop at ({}, {}). Move the stop, or open a way.",
                        bot.name, stop.x, stop.y
                    );
                    self.problems.push(
                        Problem::new(Severity::Warning, "blocked-route", message)
                            .of(bot.item, *stop),
                    );
                }
            }
            // The player's own gaps are reported already.
            let is_wider = width(arena, bots[0]) > width(arena, 0);
            let is_cut_off = |id: &&TankId| {
                let room = plan.room_at(tanks[**id].position());
                is_wider
                    && arena.roster()[**id].route.is_empty()
                    && room.is_some_and(|it| !plan.comes_within(it, spawn, 3.0))
            };
            for &id in bots.iter().filter(is_cut_off).take(MOST_WIDTHS) {
                let gap = self.thin.pinches(&plan, tanks[id].position())(spawn);
                self.problems.extend(gap.map(|gap| narrow_gap(arena, id, gap, "the player")));
            }
        }
    }
}
