//! What a bot notices round it: enemies, incoming shells and mines.

use bankshot_levels::arena::AimsAt;
use glam::Vec2;

use super::Bot;
use crate::games::arena::harm::OVERHEAL;
use crate::games::arena::{Mine, Shell, TankId};
use crate::geometry::Ray;

/// Room that a bot leaves between its hull and a shell's path or a blast.
const BERTH: f32 = 0.25;
/// A bot notices a hidden tank across a gap no wider than this.
const NOSE: f32 = 1.0;

impl Bot<'_> {
    /// Whether a tank could be its target: one that it can see, or a friend that it can do some good.
    #[inline]
    pub(super) fn wants(&self, id: TankId) -> bool {
        let other = &self.scene.world.tanks[id];
        let theirs = || &self.scene.roster[id].settings;
        let can_gain = || {
            if self.settings.damage < 0.0 {
                other.health < theirs().health + OVERHEAL
            } else {
                theirs().speed > 0.0
            }
        };
        let is_unseen = || {
            other.condition.is_hidden()
                && other.position().distance(self.tank.position())
                    > self.tank.radius() + other.radius() + NOSE
        };
        self.aims_at(other)
            && other.is_alive()
            && if self.helps() { id != self.id && can_gain() } else { !is_unseen() }
    }

    pub(super) fn nearest_target(&self) -> Option<TankId> {
        let (here, mut nearest, mut found) = (self.tank.position(), f32::MAX, None);
        // Widening the search in steps spares a crowd from looking at the whole board.
        let mut radius = 8.0f32;
        loop {
            self.scene.grids.tanks.within(here, radius.min(self.settings.sight), |id| {
                let other = &self.scene.world.tanks[id];
                if self.wants(id) && other.position().distance(here) < nearest {
                    (nearest, found) = (other.position().distance(here), Some(id));
                }
            });
            if found.is_some() || radius >= self.settings.sight {
                return found;
            }
            radius *= 8.0;
        }
    }

    /// The shell that would hit the bot soonest, were it to stand still or to keep going.
    pub(super) fn incoming_shell(&self, range: f32) -> Option<&Shell> {
        let here = self.tank.position();
        let (mut soonest, mut found) = (f32::MAX, None);
        self.scene.grids.shells.within(here, range, |index| {
            let shell = &self.scene.world.shells[index];
            let reach = self.tank.radius() + shell.ballistics.radius + BERTH;
            let Vec2 { x: along, y: aside } = shell.leg.ray.locate(here);
            let time = (along - shell.travelled) / shell.speed;
            let drift = shell.leg.ray.direction.perp_dot(self.tank.velocity()) * time.min(30.0);
            let in_line = aside.min(aside + drift) < reach && aside.max(aside + drift) > -reach;
            let arrives = time > 0.0 && along < shell.leg.impact.distance + reach;
            let gun = &self.scene.roster[shell.owner].settings;
            let matters = || {
                gun.aims_at == AimsAt::Enemies
                    && (!shell.ballistics.is_lobbed
                        || along > shell.leg.impact.distance - reach - gun.burst_radius)
            };
            if in_line
                && arrives
                && time < soonest
                && (shell.owner != self.id || shell.bounces > 0)
                && matters()
            {
                (soonest, found) = (time, Some(shell));
            }
        });
        found
    }

    /// The room that it wants between its centre and the edge of a blast.
    fn blast_berth(&self) -> f32 {
        self.tank.radius() + 2.0 * BERTH
    }

    /// How far it stays from a mine. While the fuse is long and no shell could set it off, it dares the rim of the blast, or a
    /// few mines would pen it in.
    fn danger_radius(&self, mine: &Mine) -> f32 {
        let radius = mine.blast_radius + self.blast_berth();
        let time_to_spare = (crate::seconds(mine.fuse) - 3.0) * self.settings.speed > radius;
        if time_to_spare && self.scene.world.shells.is_empty() { radius / 2.0 } else { radius }
    }

    /// The mine or blast that would catch it worst at `point`, and how far it would be from safety.
    pub(super) fn mine_threatening(&self, point: Vec2) -> Option<(&Mine, f32)> {
        let mut worst: Option<(&Mine, f32)> = None;
        if self.settings.avoid_mines && !self.scene.world.mines.is_empty() {
            let berth = self.blast_berth();
            self.scene.grids.mines.within(point, self.scene.roster.blast_reach + berth, |index| {
                let mine = &self.scene.world.mines[index];
                let depth = self.danger_radius(mine) - mine.position.distance(point);
                if depth > worst.map_or(0.0, |(_, depth)| depth) {
                    worst = Some((mine, depth));
                }
            });
        }
        worst
    }

    /// How far it can go along a ray, up to `limit`, without getting any deeper into a mine's reach.
    pub(super) fn run_clear_of_mines(&self, ray: &Ray, limit: f32) -> f32 {
        if !self.settings.avoid_mines || self.scene.world.mines.is_empty() {
            return limit;
        }
        let (scene, berth) = (self.scene, self.blast_berth() + BERTH);
        let first =
            scene.grids.mines.first_along(ray, limit, scene.roster.blast_reach + berth, |index| {
                let mine = &scene.world.mines[index];
                ray.distance_into_circle(mine.position, self.danger_radius(mine) + BERTH)
                    .filter(|_| ray.locate(mine.position).x > 0.0)
            });
        first.map_or(limit, |(_, distance)| distance)
    }

    /// Whether another tank stands too near `point` for it to pass there.
    pub(super) fn is_taken(&self, point: Vec2) -> bool {
        let (side, mut taken) = (self.tank.half.y, false);
        self.scene.grids.tanks.within(point, side + self.scene.roster.hull_reach, |id| {
            let other = &self.scene.world.tanks[id];
            taken |= id != self.id && other.is_alive() && other.hull().touches_circle(point, side);
        });
        taken
    }

    /// It has a mine ready, a way out of the blast ahead, and no friend, other mine or oncoming shell near.
    pub(super) fn can_lay_mine_safely(&self) -> bool {
        let (tank, settings) = (self.tank, self.settings);
        if tank.mine_wait > 0 || tank.live_mines >= settings.live_mines || self.asleep_for() > 0 {
            return false;
        }
        let escape = settings.blast_radius + self.blast_berth();
        let mut crowded = false;
        self.scene
            .grids
            .mines
            .within(tank.position(), self.scene.roster.blast_reach + 1.0, |_| crowded = true);
        self.scene.grids.tanks.within(
            tank.position(),
            escape + self.scene.roster.hull_reach,
            |id| {
                let other = &self.scene.world.tanks[id];
                crowded |= id != self.id && other.team == tank.team && other.is_alive();
            },
        );

        self.scene.grids.shells.within(tank.position(), 2.0 * escape, |index| {
            let shell = &self.scene.world.shells[index];
            crowded |= shell.leg.ray.locate(tank.position()).x > shell.travelled;
        });
        !crowded
            && settings.speed * tank.condition.pace.min(1.0) * (settings.mine_fuse - settings.stun)
                > 2.0 * escape
            && self.mine_threatening(tank.position()).is_none()
            && self.room_along(tank.pose.heading, escape + 1.5) >= escape + 1.0
    }
}
