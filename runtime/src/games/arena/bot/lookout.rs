//! What a bot notices round it: enemies, incoming shells and mines.

use glam::Vec2;

use super::Bot;
use crate::games::arena::{Shell, TankId};
use crate::geometry::Ray;

/// Room that a bot leaves between its hull and a shell's path or a blast.
const BERTH: f32 = 0.25;

/// The mines and blasts that could reach a bot.
pub(super) struct Minefield {
    /// The id of the one that it is deepest in.
    pub mine: u32,
    /// The best direction out.
    pub way_out: Vec2,
    /// How far it is to safety from that mine.
    pub depth: f32,
}

impl Bot<'_> {
    pub(super) fn nearest_enemy(&self) -> Option<TankId> {
        let (here, mut nearest, mut found) = (self.tank.position(), f32::MAX, None);
        // Widening the search in steps spares a crowd from looking at the whole board.
        let mut radius = 8.0f32;
        loop {
            self.scene.grids.tanks.within(here, radius.min(self.settings.sight), |id| {
                let other = &self.scene.world.tanks[id];
                if other.team != self.tank.team
                    && other.is_alive()
                    && other.position().distance(here) < nearest
                {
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
    pub(super) fn incoming_shell(&self) -> Option<&Shell> {
        let (here, reach) = (self.tank.position(), self.tank.radius() + Shell::RADIUS + BERTH);
        let (mut soonest, mut found) = (f32::MAX, None);
        self.scene.grids.shells.within(here, self.settings.dodge_range, |index| {
            let shell = &self.scene.world.shells[index];
            let Vec2 { x: along, y: aside } = shell.leg.ray.locate(here);
            let time = (along - shell.travelled) / shell.speed;
            let drift = shell.leg.ray.direction.perp_dot(self.tank.velocity()) * time.min(30.0);
            let in_line = aside.min(aside + drift) < reach && aside.max(aside + drift) > -reach;
            let arrives = time > 0.0 && along < shell.leg.impact.distance + reach;
            if in_line && arrives && time < soonest && (shell.owner != self.id || shell.bounces > 0)
            {
                (soonest, found) = (time, Some(shell));
            }
        });
        found
    }

    pub(super) fn minefield(&self) -> Option<Minefield> {
        let (here, berth) = (self.tank.position(), self.tank.radius() + 2.0 * BERTH);
        let mut found: Option<Minefield> = None;
        let mut way_out = Vec2::ZERO;
        self.scene.grids.mines.within(here, self.scene.roster.blast_reach + berth, |index| {
            let mine = &self.scene.world.mines[index];
            let depth = mine.blast_radius + berth - mine.position.distance(here);
            if depth > 0.0 {
                way_out += (here - mine.position).normalize_or(self.tank.pose.heading) * depth;
                if found.as_ref().is_none_or(|deepest| depth > deepest.depth) {
                    found = Some(Minefield { mine: mine.id, way_out, depth });
                }
            }
        });
        found.map(|field| Minefield {
            way_out: way_out.normalize_or(self.tank.pose.heading),
            ..field
        })
    }

    /// It has a mine ready, a way out of the blast ahead, and no friend or other mine near.
    pub(super) fn can_lay_mine_safely(&self) -> bool {
        let (tank, settings) = (self.tank, self.settings);
        if tank.mine_wait > 0 || tank.live_mines >= settings.live_mines || self.asleep_for() > 0 {
            return false;
        }
        let escape = settings.blast_radius + tank.radius() + 2.0 * BERTH;
        let mut friend_near = false;
        self.scene.grids.tanks.within(
            tank.position(),
            escape + self.scene.roster.hull_reach,
            |id| {
                let other = &self.scene.world.tanks[id];
                friend_near |= id != self.id && other.team == tank.team && other.is_alive();
            },
        );
        let ahead = Ray { origin: tank.position(), direction: tank.pose.heading };
        !friend_near
            && settings.speed * (settings.mine_fuse - settings.stun) > 2.0 * escape
            && self.minefield().is_none()
            && self.scene.terrain.free_run(&ahead, tank.half, escape + BERTH) >= escape
    }
}
