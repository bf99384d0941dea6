//! The evidence behind one tick, as the simulation itself produced it. Overlays draw this and
//! work nothing out again.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Ending, Errand, GunStatus, Leg, Obstacle, TankId};
use crate::geometry::{Obb, sat};

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each living bot, in order.
    pub bots: Vec<BotRecord>,
    tests: BTreeMap<(TankId, Body), SatRecord>,
}

impl Trace {
    pub(super) fn clear(&mut self) {
        self.bots.clear();
        self.tests.clear();
    }

    /// One record for each pair of shapes that was tested.
    pub fn tests(&self) -> impl Iterator<Item = &SatRecord> + Clone {
        self.tests.values()
    }

    pub fn bot(&self, tank: TankId) -> Option<&BotRecord> {
        self.bots.binary_search_by_key(&tank, |bot| bot.tank).ok().map(|index| &self.bots[index])
    }

    /// A pair can be tested several times in a tick. The first test that pushed tells the story.
    pub(super) fn add_test(&mut self, record: SatRecord) {
        let kept = self.tests.entry((record.tank, record.other)).or_insert(record);
        if kept.push == Vec2::ZERO && record.push != Vec2::ZERO {
            *kept = record;
        }
    }

    pub(super) fn attempt(&mut self) -> Attempt<'_> {
        Attempt { trace: self, records: Vec::new() }
    }
}

/// The tests of a move that may yet be given up.
pub(super) struct Attempt<'a> {
    trace: &'a mut Trace,
    records: Vec<SatRecord>,
}

impl Attempt<'_> {
    pub fn tested(&mut self, index: usize, record: SatRecord) {
        match self.records.get_mut(index) {
            Some(old) if old.push == Vec2::ZERO => *old = record,
            Some(_) => {}
            None => self.records.push(record),
        }
    }

    pub fn pushed(&mut self, index: usize, push: Vec2) {
        if self.records[index].push == Vec2::ZERO {
            self.records[index].push = push;
        }
    }

    pub fn keep(self) {
        self.records.into_iter().for_each(|record| self.trace.add_test(record));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Body {
    Tank(TankId),
    Obstacle(Obstacle),
}

/// One separating axis test of a tank's hull.
#[derive(Clone, Copy, Debug)]
pub struct SatRecord {
    pub tank: TankId,
    pub other: Body,
    /// The hull and the other shape, as they stood for the test.
    pub shapes: [Obb; 2],
    pub test: sat::Test,
    /// What the tank was moved by. Another tank was moved by the opposite.
    pub push: Vec2,
}

impl SatRecord {
    pub(super) fn new(tank: TankId, other: Body, shapes: [Obb; 2], test: sat::Test) -> Self {
        Self { tank, other, shapes, test, push: Vec2::ZERO }
    }
}

/// What one bot weighed and decided.
#[derive(Clone, Debug)]
pub struct BotRecord {
    pub tank: TankId,
    pub target: Option<TankId>,
    pub gun: GunStatus,
    pub rays: Vec<RayRecord>,
    pub errand: Errand,
    /// The points that it means to drive through, the goal last.
    pub route: Vec<Vec2>,
}

impl BotRecord {
    pub fn barrel(&self) -> Option<&RayRecord> {
        self.rays.iter().rfind(|ray| ray.purpose == Purpose::Barrel)
    }
}

#[derive(Clone, Debug)]
pub struct RayRecord {
    pub purpose: Purpose,
    pub origin: Vec2,
    /// Where each leg ends.
    pub bends: Vec<Bend>,
    pub verdict: Verdict,
    /// Where the bot expects its target, if lead or error put that somewhere else than it is.
    pub expected: Option<Obb>,
    /// The room that the bot leaves round a friend or itself, if only that stopped the ray.
    pub margin: Option<Obb>,
}

impl RayRecord {
    /// Its origin and each bend.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        std::iter::once(self.origin).chain(self.bends.iter().map(|bend| bend.at))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub at: Vec2,
    /// What stands there and its normal, unless the leg ends in the open.
    pub obstacle: Option<Obstacle>,
    pub normal: Option<Vec2>,
}

impl Bend {
    pub(super) fn ending(leg: &Leg) -> Self {
        match leg.ending {
            Ending::Spent => Self::in_the_open(leg.end()),
            _ => Self {
                at: leg.end(),
                obstacle: Some(leg.obstacle),
                normal: Some(leg.impact.normal),
            },
        }
    }

    pub(super) fn in_the_open(at: Vec2) -> Self {
        Self { at, obstacle: None, normal: None }
    }
}

/// Why a ray was cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Where the barrel points. Only this ray can fire the gun.
    Barrel,
    /// Straight at the target.
    Direct,
    /// A new direction of the bank search.
    Search,
    /// A bank shot, checked again or corrected.
    Bank,
}

/// What a shell would come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A tank that it wants to hit. For a bot that aims at friends, this and the next trade sides.
    Enemy(TankId),
    Friend(TankId),
    Itself,
    Mine,
    Absorbed,
    OutOfRicochets,
    OutOfRange,
    /// One that it means to shoot down.
    Shell,
}

impl Verdict {
    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Enemy(_))
    }
}
