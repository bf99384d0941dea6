//! Tanks move and fire, and shots fly until they hit.

use bankshot_levels::invaders::{BLOCK_SIZE, FIELD, INVADER_SIZE};
use bankshot_levels::settings::sentence_case;
use glam::Vec2;

use super::{Body, Event, Invaders, LANE, Projectile, TANK_SIZE, TANK_TOP, Tested, Trace};
use crate::geometry::{Aabb, Obb, sat};
use crate::{Input, Kills, ticks};

/// Shapes this many pixels apart are tested.
const NEAR: f32 = 10.0;

impl Invaders {
    pub(super) fn drive_tanks(&mut self, inputs: &[Input]) {
        let rules = self.march.rules;
        for seat in 0..self.state.tanks.len() {
            let tank = &mut self.state.tanks[seat];
            let input = inputs
                .get(seat)
                .copied()
                .filter(|it| tank.hearts > 0 && it.turn.is_finite())
                .unwrap_or_default();
            tank.previous_x = tank.x;
            tank.x = (tank.x + input.turn.clamp(-1.0, 1.0) * rules.tank_speed)
                .clamp(LANE[0], LANE[1] - TANK_SIZE.x);
            tank.reloading = tank.reloading.saturating_sub(1);
            if input.fire && tank.reloading == 0 {
                tank.reloading = ticks(rules.tank_reload);
                let muzzle = Vec2::new(tank.x + TANK_SIZE.x / 2.0, TANK_TOP);
                self.fire(seat, muzzle, Vec2::NEG_Y * rules.tank_shot_speed, 1);
            }
        }
    }

    pub(super) fn fire(&mut self, owner: usize, centre: Vec2, velocity: Vec2, damage: u32) {
        self.state.next_id += 1;
        self.state.shots.push(Projectile {
            id: self.state.next_id,
            owner,
            centre,
            velocity,
            damage,
        });
        self.state.events.push(Event::Fired { lane: owner, shot: self.state.next_id });
    }

    /// What a shot or a diver of this lane runs into as it moves from `area` by `motion`. A tank's
    /// meets invaders, an invader's meets tanks, and either meets blocks.
    pub(super) fn first_met(
        &self,
        (mover, lane): (Body, usize),
        area: Aabb,
        motion: Vec2,
        mut trace: Option<&mut Trace>,
    ) -> Option<Body> {
        let swept = area.union(Aabb { min: area.min + motion, max: area.max + motion });
        let (near, tanks, mut first) = (swept.inflated(NEAR), self.state.tanks.len(), None);
        let offset = self.offset;
        let mut consider = |body: Body| {
            let Some(other) = self.area(body).filter(|other| other.overlaps(near)) else { return };
            let shapes = [swept, other].map(Obb::from);
            let (test, distance) =
                (sat::test(&shapes[0], &shapes[1]), (shapes[1].centre - area.min).dot(motion));
            trace
                .iter_mut()
                .for_each(|trace| trace.tests.push(Tested { bodies: [mover, body], shapes, test }));
            if test.separation().depth > 0.0 && first.is_none_or(|(_, nearest)| distance < nearest)
            {
                first = Some((body, distance));
            }
        };
        // Most shots are far from most things, and their height alone shows it.
        let is_level_with = |top: f32, height: f32| top <= near.max.y && top + height >= near.min.y;
        if near.max.y >= self.march.highest_block {
            let blocks = self
                .blocks
                .iter()
                .enumerate()
                .filter(|(_, at)| at.x <= near.max.x && at.x + BLOCK_SIZE.x >= near.min.x);
            blocks.for_each(|(index, _)| consider(Body::Block(index)));
        }
        if lane >= tanks {
            (0..tanks).map(Body::Tank).for_each(consider);
        } else if !self.divers.is_empty()
            || is_level_with(
                self.swarm_rows[0] + offset.y,
                self.swarm_rows[1] - self.swarm_rows[0] + INVADER_SIZE.y,
            )
        {
            let homes = Aabb { min: near.min - INVADER_SIZE - offset, max: near.max - offset };
            let close = self
                .state
                .invaders
                .iter()
                .enumerate()
                .filter(|(_, it)| homes.contains(it.home) || it.dive.is_some());
            close.for_each(|(index, _)| consider(Body::Invader(index)));
        }
        first.map(|(body, _)| body)
    }

    /// Where a shot would end if nothing moved, and on what.
    pub fn line_of_fire(&self, mut shot: Projectile) -> (Vec2, Option<Body>) {
        shot.velocity = shot.velocity.normalize_or(Vec2::Y) * 4.0;
        while Aabb::spanning(Vec2::ZERO, FIELD).contains(shot.centre) {
            if let Some(body) =
                self.first_met((Body::Shot(shot.id), shot.owner), shot.area(), shot.velocity, None)
            {
                return (shot.centre + shot.velocity, Some(body));
            }
            shot.centre += shot.velocity;
        }
        (shot.centre, None)
    }

    pub(super) fn fly(&mut self, mut trace: Option<&mut Trace>) {
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain_mut(|shot| {
            let met = self.first_met(
                (Body::Shot(shot.id), shot.owner),
                shot.area(),
                shot.velocity,
                trace.as_deref_mut(),
            );
            shot.centre += shot.velocity;
            met.inspect(|body| self.harm(*body, shot.damage, shot.owner, shot.id));
            met.is_none() && Aabb::spanning(Vec2::ZERO, FIELD).overlaps(shot.area())
        });
        self.state.shots = shots;
    }

    pub(super) fn harm(&mut self, body: Body, damage: u32, by: usize, shot: u32) {
        let Some(area) = self.area(body) else { return };
        let state = &mut self.state;
        let left = match body {
            Body::Tank(seat) => {
                state.tanks[seat].hit_at = Some(state.tick);
                &mut state.tanks[seat].hearts
            }
            Body::Invader(index) => &mut state.invaders[index].armour,
            Body::Block(index) => &mut state.blocks[index],
            Body::Shot(_) => return,
        };
        let spared = self.options.immortal && !matches!(body, Body::Block(_));
        *left = left.saturating_sub(if spared { 0 } else { damage });
        let destroyed = *left == 0;
        state.events.push(Event::Hit {
            body,
            at: area.min.midpoint(area.max),
            by,
            shot,
            destroyed,
        });
        if let (Body::Invader(index), true) = (body, destroyed) {
            // A diver that rams something earns nobody anything.
            if by < state.tanks.len() {
                let member = &self.members[index];
                let kills = state.tally.entry(sentence_case(member.kind.name)).or_default();
                *kills = Kills {
                    colour: member.kind.colour,
                    count: kills.count + 1,
                    points: kills.points + member.settings.score,
                };
            }
            self.find_landing();
        }
    }
}
