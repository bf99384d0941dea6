//! What the invaders do besides march: fire and dive.

use bankshot_levels::invaders::{FIELD, INVADER_SIZE, Shot};
use glam::Vec2;

use super::{Body, Choice, Event, Invaders, LANE, TANK_SIZE, TANK_TOP, Tank, Trace};
use crate::replay::tuned;
use crate::{Ticks, ticks};

impl Invaders {
    /// Works out all that follows from the settings.
    pub(super) fn retune(&mut self) {
        for (index, member) in self.members.iter_mut().enumerate() {
            member.settings = tuned(member.designed, self.state.tuned.get(&index));
        }
        self.divers = (0..self.members.len())
            .filter(|&it| {
                self.members[it].settings.dive_after > 0.0 || self.state.invaders[it].dive.is_some()
            })
            .collect();
        self.offset = self.march.offset(self.march.steps_by(self.state.marched));
        self.find_landing();
    }

    pub(super) fn find_landing(&mut self) {
        let rows = self.living().map(|index| self.state.invaders[index].home.y);
        let (highest, lowest) = (rows.clone().reduce(f32::min), rows.reduce(f32::max));
        self.swarm_rows = [highest, lowest].map(Option::unwrap_or_default);
        self.landing_tick =
            lowest.map_or(Ticks::MAX, |top| self.march.landing_tick(top + INVADER_SIZE.y));
    }

    pub fn fire_interval(&self) -> Ticks {
        let seconds = self.march.rules.fire_interval;
        ticks(if self.options.lap > 0 { seconds.min(1.0) } else { seconds })
    }

    /// Those that may be chosen to fire now, and whether they are over the tanks' lane. If none is,
    /// all may, or the last outer columns would never fire.
    pub fn candidates(&self) -> (Vec<usize>, bool) {
        let armed = self.living().filter(|&index| self.members[index].settings.fire_weight > 0.0);
        let is_over_lane = |index: &usize| {
            (LANE[0]..=LANE[1] - INVADER_SIZE.x).contains(&self.invader_area(*index).min.x)
        };
        let over_lane: Vec<_> = armed.clone().filter(is_over_lane).collect();
        if over_lane.is_empty() { (armed.collect(), false) } else { (over_lane, true) }
    }

    fn nearest_tank(&self, x: f32) -> Option<&Tank> {
        let distance = |tank: &Tank| (tank.x + TANK_SIZE.x / 2.0 - x).abs();
        self.state
            .tanks
            .iter()
            .filter(|tank| tank.hearts > 0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Where an invader's shot would start, and its velocity.
    pub fn aim_of(&self, index: usize) -> [Vec2; 2] {
        let (area, settings) = (self.invader_area(index), &self.members[index].settings);
        let muzzle = Vec2::new(area.min.x.midpoint(area.max.x), area.max.y);
        let way =
            self.nearest_tank(muzzle.x).filter(|_| settings.shot != Shot::Straight).map(|tank| {
                let drift =
                    if settings.shot == Shot::Leading { tank.x - tank.previous_x } else { 0.0 };
                let at_tank = |x: f32| {
                    Vec2::new(x.clamp(LANE[0], LANE[1] - TANK_SIZE.x), TANK_TOP) + TANK_SIZE / 2.0
                        - muzzle
                };
                // The flight time depends on the meeting point, so the guess is refined.
                (0..3).fold(at_tank(tank.x), |way, _| {
                    at_tank(tank.x + drift * way.length() / settings.shot_speed)
                })
            });
        [muzzle, way.unwrap_or(Vec2::Y).normalize_or(Vec2::Y) * settings.shot_speed]
    }

    /// On the first tick, and once in each interval.
    pub(super) fn choose_shooter(&mut self) {
        if !(self.state.tick - 1).is_multiple_of(self.fire_interval()) {
            return;
        }
        let ((candidates, over_lane), members) = (self.candidates(), &self.members);
        let weight = |index: usize| members[index].settings.fire_weight;
        let total: f32 = candidates.iter().map(|index| weight(*index)).sum();
        let mut left = self.state.random.between(0.0, total);
        let is_drawn = |index: &&usize| {
            left -= weight(**index);
            left < 0.0
        };
        if let Some(&invader) = candidates.iter().find(is_drawn).or(candidates.last()) {
            let (tick, chance, candidates) =
                (self.state.tick, weight(invader) / total, candidates.len() as u32);
            self.state.last_choice = Some(Choice { tick, invader, candidates, chance, over_lane });
            let [muzzle, velocity] = self.aim_of(invader);
            self.fire(
                self.state.tanks.len() + invader,
                muzzle,
                velocity,
                self.members[invader].settings.damage,
            );
        }
    }

    pub(super) fn dive(&mut self, mut trace: Option<&mut Trace>) {
        for place in 0..self.divers.len() {
            let (index, now) = (self.divers[place], self.state.tick);
            let (invader, settings) = (&self.state.invaders[index], self.members[index].settings);
            let is_due =
                settings.dive_after > 0.0 && now >= invader.joined_at + ticks(settings.dive_after);
            if !invader.is_alive() || (invader.dive.is_none() && !is_due) {
                continue;
            }
            let (area, body, lane) =
                (self.invader_area(index), Body::Invader(index), self.state.tanks.len() + index);
            let middle = area.min.x.midpoint(area.max.x);
            // It swerves more slowly than a tank drives, so it can be dodged.
            let swerve = self
                .nearest_tank(middle)
                .map_or(0.0, |tank| (tank.x + TANK_SIZE.x / 2.0 - middle).clamp(-0.6, 0.6));
            let motion = Vec2::new(swerve, settings.dive_speed);
            let met = self.first_met((body, lane), area, motion, trace.as_deref_mut());
            let invader = &mut self.state.invaders[index];
            self.state
                .events
                .extend(invader.dive.is_none().then_some(Event::Dived { invader: index }));
            invader.dive = Some(area.min + motion);
            if let Some(struck) = met {
                self.harm(struck, settings.damage, lane, 0);
                self.harm(body, u32::MAX, lane, 0);
            }
            let invader = &mut self.state.invaders[index];
            if invader.is_alive() && (met.is_some() || area.min.y > FIELD.y) {
                (invader.dive, invader.joined_at) = (None, now);
            }
        }
    }
}
