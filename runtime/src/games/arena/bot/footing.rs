//! How a bot allows for the ground, and keeps off explosive blocks.

use bankshot_levels::arena::Ground;
use glam::Vec2;

use super::Bot;
use crate::TICKS_PER_SECOND;
use crate::geometry::Aabb;

/// Room that a bot leaves between an explosive block and any corner of its hull.
pub(super) const EXPLOSIVE_BERTH: f32 = 0.15;

/// What a step on some ground counts for in a route, in tenths of a step on plain floor.
pub(super) fn toil(ground: Ground) -> u32 {
    match ground {
        Ground::Ice => 15,
        // Unless the route leads through it, it would send the bot astray.
        Ground::Teleporter(_) => 60,
        _ => (10.0 / ground.tank_pace().min(1.0)) as u32,
    }
}

impl Bot<'_> {
    /// In tiles a second, on the ground where it is.
    pub(super) fn speed(&self) -> f32 {
        self.settings.speed * self.tank.condition.haste()
    }

    /// Whether a straight drive crosses nothing that a planned route would rather go round.
    pub(super) fn is_good_going(&self, direction: Vec2, distance: f32) -> bool {
        let (turf, here) = (&self.scene.terrain.turf, self.tank.position());
        turf.is_plain()
            || (1..(2.0 * distance) as u32).all(|step| {
                toil(turf.under(here + direction * step as f32 / 2.0)) <= toil(Ground::Ice)
            })
    }

    /// While it slides, it pushes against the difference between its motion and `course`, which is
    /// zero to stop.
    pub(super) fn treads_on_ice(&self, course: Vec2) -> Option<(f32, f32)> {
        let (condition, speed) =
            (&self.tank.condition, self.settings.speed / TICKS_PER_SECOND as f32);
        (condition.slip == 1.0 && speed > 0.0).then(|| {
            match (course * speed - condition.momentum).normalize_and_length() {
                (push, lacking) if lacking > 0.15 * speed => self.treads_for(push, true),
                _ => (0.0, 0.0),
            }
        })
    }

    /// Whether it could not turn at a point without touching an explosive block.
    pub(super) fn is_by_explosive(&self, point: Vec2) -> bool {
        self.explosive_near(point).is_some()
    }

    /// The nearest point of such a block.
    fn explosive_near(&self, point: Vec2) -> Option<Vec2> {
        let (terrain, reach) = (self.scene.terrain, self.tank.radius() + EXPLOSIVE_BERTH);
        let points = terrain
            .explosives(Aabb::around(point, reach))
            .map(|it| terrain.shape(it).nearest_point(point));
        points
            .filter(|it| it.distance(point) < reach)
            .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// `drive`, eased off on fast ground when its next point is near, and cut before an explosive block.
    pub(super) fn with_care(&self, drive: f32, next: Option<Vec2>) -> f32 {
        let (here, pace) = (self.tank.position(), self.tank.condition.pace);
        let drive = if pace > 1.0 && next.is_some_and(|it| it.distance(here) < 1.5) {
            drive / pace
        } else {
            drive
        };
        if !self.scene.terrain.has_explosives() {
            return drive;
        }
        let step = self.tank.pose.heading * drive * self.speed() / TICKS_PER_SECOND as f32;
        if self.explosive_near(here + step).is_some_and(|it| step.dot(it - here) > 0.0) {
            0.0
        } else {
            drive
        }
    }
}
