//! Shooting down a shell.

use bankshot_levels::arena::Weapon;
use glam::Vec2;

use super::Bot;
use crate::TICKS_PER_SECOND;
use crate::games::arena::flight::meets_shells;

impl Bot<'_> {
    /// Where its own shell would meet one that is on course for it, if it fired now.
    pub(super) fn interception(&self) -> Option<Vec2> {
        let (gun, here) = (self.settings, self.tank.position());
        if gun.intercept_range == 0.0 || !meets_shells(gun) {
            return None;
        }
        let shell = self.incoming_shell(gun.intercept_range)?;
        let theirs = &self.scene.roster[shell.owner].settings;
        if !meets_shells(theirs) || (theirs.heavy && !gun.heavy) {
            return None;
        }
        // The first time at which the shell is as far from the bot as its own shell has flown.
        let (offset, velocity) = (shell.position() - here, shell.leg.ray.direction * shell.speed);
        let (speed, muzzle) = (gun.shell_speed / TICKS_PER_SECOND as f32, self.tank.half.x);
        let (a, b, c) = (
            velocity.length_squared() - speed * speed,
            offset.dot(velocity) - speed * muzzle,
            offset.length_squared() - muzzle * muzzle,
        );
        let time = if gun.weapon == Weapon::Beam { 0.0 } else { c / ((b * b - a * c).sqrt() - b) };
        let point = here + offset + velocity * time;
        (time >= 0.0
            && point.distance(here) < gun.reach()
            && self.scene.terrain.is_clear(here, point))
        .then_some(point)
    }
}
