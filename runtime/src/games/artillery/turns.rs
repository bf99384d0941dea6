//! Whose turn it is, and what that tank's buttons do.

use glam::Vec2;

use super::flight::{Projectile, Wind};
use super::world::{Event, Phase, Shell, Turn, pivot};
use super::{Artillery, chassis};
use crate::{Input, Outcome, TICKS_PER_SECOND, Ticks, ticks};

/// Holding fire for this long gives full power.
pub const FULL_CHARGE: Ticks = 72;
/// Degrees a tick. The keys start slowly, so that a tap is a fine adjustment.
const BARREL_SPEED: f32 = 1.5;
const KEY_SPEEDS: [f32; 2] = [0.2, 1.0];
const SLOW_TICKS: Ticks = 15;
/// From the last movement to the next turn.
const PAUSE: Ticks = 35;

/// From 0 to 100.
pub fn power(charge: Ticks) -> f32 {
    100.0 * charge.min(FULL_CHARGE) as f32 / FULL_CHARGE as f32
}

/// The angle of a barrel along `aim`.
pub fn elevation(aim: Vec2) -> f32 {
    Vec2::new(aim.x.abs(), -aim.y).to_angle().to_degrees()
}

impl Artillery {
    /// The tank whose turn it is, or was last.
    pub fn active(&self) -> Option<usize> {
        self.state.order.get(self.state.turn.place).copied()
    }

    /// That tank, while it can drive and fire.
    pub fn acting(&self) -> Option<usize> {
        self.active().filter(|_| self.state.turn.phase == Phase::Acting)
    }

    pub fn ticks_left(&self) -> Ticks {
        ticks(self.rules.turn_time).saturating_sub(self.state.turn.ticks)
    }

    /// The living tanks that have yet to finish this round, and the next round as the delays stand.
    pub fn queue(&self) -> [Vec<usize>; 2] {
        let state = &self.state;
        let living = |lanes: &[usize]| {
            lanes.iter().copied().filter(|it| state.tanks[*it].is_alive()).collect::<Vec<_>>()
        };
        let (done, waiting) = state.order.split_at(state.turn.place.min(state.order.len()));
        let mut next = living(done);
        next.sort_by_key(|lane| state.tanks[*lane].delay);
        [living(waiting), next]
    }

    pub(super) fn draw_wind(&mut self) {
        let (random, ends) =
            (&mut self.state.random, [self.rules.least_wind, self.rules.most_wind]);
        let speed =
            random.pick(ends[0].min(ends[1])..=ends[0].max(ends[1])).unwrap_or_default() as f32;
        self.state.wind = Wind { speed, degrees: random.between(0.0, 360.0).floor() };
    }

    /// Counts the stillness, and after enough of it starts the next turn.
    pub(super) fn wait(&mut self, still: Ticks, inputs: &[Input]) {
        let state = &mut self.state;
        let is_still = state.shells.is_empty()
            && state.tanks.iter().all(|it| !it.is_alive() || it.is_resting());
        state.turn.phase =
            Phase::Settling { still: if is_still { still.saturating_add(1) } else { 0 } };
        if !is_still || state.outcome != Outcome::Running {
            return;
        }
        self.state.outcome = self.members.judge(inputs, self.living());
        if self.state.outcome != Outcome::Running || (still < PAUSE && self.state.round > 0) {
            return;
        }
        self.state.turn.place += usize::from(self.state.round > 0);
        let [waiting, next] = self.queue();
        let state = &mut self.state;
        if waiting.is_empty() && state.round == self.rules.rounds {
            return state.outcome = Outcome::Draw;
        }
        if waiting.is_empty() || state.round == 0 {
            state.order = if waiting.is_empty() { next } else { waiting };
            (state.turn.place, state.round) = (0, state.round + 1);
            if state.round > 1 && (state.round - 1).is_multiple_of(self.rules.wind_rounds) {
                state.events.push(Event::WindChanged);
                self.draw_wind();
            }
        }
        let state = &mut self.state;
        let Some(place) = (state.turn.place..state.order.len())
            .find(|it| state.tanks[state.order[*it]].is_alive())
        else {
            return;
        };
        state.turn = Turn { place, phase: Phase::Acting, ..Turn::default() };
        state.tanks[state.order[place]].delay = 0;
        state.events.push(Event::TurnBegan { lane: state.order[place] });
    }

    pub(super) fn act(&mut self, lane: usize, input: Input) {
        self.choose_shell(lane, input);
        self.drive(lane, Input::axis(input.turn));
        self.raise(lane, Input::axis(input.drive), input.aim);
        let (is_late, state) = (self.ticks_left() <= 1, &mut self.state);
        state.turn.ticks += 1;
        state.tanks[lane].delay = state.turn.ticks / TICKS_PER_SECOND * self.rules.second_delay;
        state.turn.charge += Ticks::from(input.fire);
        if state.turn.charge > 0 && (!input.fire || is_late) {
            self.fire(lane);
        } else if is_late {
            state.events.push(Event::TimedOut { lane });
            state.turn.phase = Phase::default();
        }
    }

    fn choose_shell(&mut self, lane: usize, input: Input) {
        let (tank, count) = (&mut self.state.tanks[lane], self.racks[lane].len());
        let is_ready = |slot: &usize| *slot < count && tank.cooling[*slot] == 0;
        let next = (1..count)
            .map(|step| (tank.slot + step) % count)
            .find(is_ready)
            .filter(|_| input.special);
        tank.slot =
            usize::from(input.choice).checked_sub(1).filter(is_ready).or(next).unwrap_or(tank.slot);
    }

    fn drive(&mut self, lane: usize, way: f32) {
        let (tank, turn, settings) =
            (&mut self.state.tanks[lane], &mut self.state.turn, &self.members[lane].settings);
        if way == 0.0 || turn.charge > 0 {
            return;
        }
        tank.faces_left = way < 0.0;
        let distance = (chassis::SPEED * way.abs()).min(settings.fuel - turn.driven);
        if distance > 0.0
            && tank.is_resting()
            && let Some(to) =
                chassis::drive(&self.terrain, tank.at, distance.copysign(way), settings.climb)
        {
            (tank.at, tank.footing, turn.driven) =
                (to, chassis::footing(&self.terrain, to), turn.driven + distance);
        }
    }

    fn raise(&mut self, lane: usize, keys: f32, aim: Vec2) {
        let (tank, turn) = (&mut self.state.tanks[lane], &mut self.state.turn);
        turn.raising = if keys == 0.0 { 0 } else { turn.raising + 1 };
        tank.angle = (tank.angle + keys * KEY_SPEEDS[usize::from(turn.raising > SLOW_TICKS)])
            .clamp(-90.0, 90.0);
        if let Some(aim) = aim.try_normalize() {
            let gap = elevation(aim) - tank.angle;
            tank.faces_left = aim.x < 0.0;
            tank.angle = if gap.abs() <= BARREL_SPEED {
                elevation(aim)
            } else {
                tank.angle + BARREL_SPEED.copysign(gap)
            };
        }
    }

    fn fire(&mut self, lane: usize) {
        let state = &mut self.state;
        let (tank, power) = (&mut state.tanks[lane], power(state.turn.charge));
        let (slot, shell) = (tank.slot, &self.racks[lane][tank.slot].settings);
        let body = Projectile::fired(&self.terrain, lane, pivot(tank.at), tank.aim(), power);
        (tank.delay, tank.last_power) = (tank.delay + shell.delay, Some(power));
        tank.cooling[slot] = if slot == 0 { 0 } else { shell.cooldown };
        tank.cooling = tank.cooling.map(|it| it.saturating_sub(1));
        tank.slot = if tank.cooling[slot] > 0 { 0 } else { slot };
        state.shots += 1;
        state.shells.push(Shell { id: state.shots, owner: lane, slot, is_fragment: false, body });
        state.events.push(Event::Fired { lane, shot: state.shots });
        (state.trail, state.contacts, state.turn.phase) =
            (vec![[body.at, Vec2::ZERO]], Vec::new(), Phase::default());
    }
}
