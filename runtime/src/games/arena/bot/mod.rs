//! The one behaviour program. Settings make all the difference between one bot and another.
//!
//! A bot steers and checks its barrel every tick. It plans, which costs more, every few ticks.

mod driver;
mod footing;
mod gunner;
mod interception;
mod lookout;
mod pathfinder;
mod patrol;
mod player;
mod sights;
mod stall;
mod steering;

pub use driver::Errand;
pub use gunner::GunStatus;
pub(super) use pathfinder::Pathfinder;
pub use player::Player;

use bankshot_levels::arena::{AimsAt, TankSettings};
use serde::{Deserialize, Serialize};

use self::driver::Driver;
use self::gunner::Gunner;
use super::trace::{BotRecord, Trace};
use super::world::Scene;
use super::{Tank, TankId};
use crate::random::Random;
use crate::{Input, Ticks};

/// Ticks from one plan to the next.
pub const THINK: Ticks = 4;
/// Ticks from one choice of target to the next.
const RETARGET: Ticks = 8 * THINK;

/// What a bot remembers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mind {
    tank: TankId,
    random: Random,
    /// Spreads the bots' planning over the ticks. Drawn, so that the list's order plays no part.
    phase: Ticks,
    target: Option<TankId>,
    gunner: Gunner,
    driver: Driver,
}

/// A bot's view of one tick.
#[derive(Clone, Copy)]
struct Bot<'a> {
    id: TankId,
    tank: &'a Tank,
    settings: &'a TankSettings,
    scene: &'a Scene<'a>,
    target: Option<TankId>,
    /// It plans on this tick.
    thinks: bool,
}

impl Mind {
    pub fn new(tank: &Tank, id: TankId, seed: u64) -> Self {
        let mut random = Random::new(seed, 2 * id as u64 + 1);
        let phase = random.between(0.0, RETARGET as f32) as Ticks;
        let (gunner, driver) = (Gunner::new(tank, &mut random), Driver::new(tank));
        Self { tank: id, random, phase, target: None, gunner, driver }
    }

    pub fn decide(
        &mut self,
        scene: &Scene<'_>,
        pathfinder: &mut Pathfinder,
        trace: Option<&mut Trace>,
    ) -> Input {
        let (id, world) = (self.tank, scene.world);
        let tank = &world.tanks[id];
        if !tank.is_alive() {
            return Input::default();
        }
        let clock = world.tick + self.phase;
        let settings = &scene.roster[id].settings;
        let mut bot = Bot {
            id,
            tank,
            settings,
            scene,
            target: self.target,
            thinks: clock.is_multiple_of(THINK),
        };
        if tank.arrived == Some(world.tick)
            || clock.is_multiple_of(RETARGET)
            || self.target.is_some_and(|it| !bot.wants(it))
        {
            self.target = bot.nearest_target();
            bot.target = self.target;
        }

        let mut rays = trace.is_some().then(Vec::new);
        let (aim, gun) = self.gunner.decide(&bot, &mut self.random, rays.as_mut());
        let (drive, turn) =
            self.driver.decide(&bot, &mut self.random, pathfinder, self.gunner.had_shot_lately());
        if let (Some(trace), Some(rays)) = (trace, rays) {
            let (errand, route) = (self.driver.errand(), self.driver.route());
            trace.bots.push(BotRecord { tank: id, target: self.target, gun, rays, errand, route });
        }
        Input {
            choice: 0,
            strafe: 0.0,
            drive,
            turn,
            aim,
            fire: matches!(gun, GunStatus::Fired | GunStatus::Charging(_)),
            special: bot.thinks && bot.can_lay_mine_safely(),
        }
    }
}

impl<'a> Bot<'a> {
    fn target(&self) -> Option<&'a Tank> {
        self.target.map(|id| &self.scene.world.tanks[id])
    }

    /// Whether its gun is for friends. In a last stand it is after enemies like any other.
    #[inline]
    fn helps(&self) -> bool {
        self.settings.aims_at == AimsAt::Friends && self.tank.condition.last_stand.is_none()
    }

    /// Whether a tank is on the side that it aims at.
    #[inline]
    fn aims_at(&self, other: &Tank) -> bool {
        (other.team == self.tank.team) == self.helps()
    }

    fn route(&self) -> &'a [glam::Vec2] {
        &self.scene.roster[self.id].route
    }

    /// How near counts as at a point: far enough that it cannot drive past between two thoughts.
    fn nearness(&self) -> f32 {
        0.3 + self.speed() * crate::seconds(THINK) / 2.0
    }

    /// Ticks until it may use its weapons.
    fn asleep_for(&self) -> Ticks {
        (self.tank.arrived.unwrap_or_default() + crate::ticks(self.settings.wake_time))
            .saturating_sub(self.scene.world.tick)
    }
}
