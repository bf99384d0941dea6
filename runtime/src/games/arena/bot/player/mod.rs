//! A simulated person at the controls of a tank.
//!
//! It decides a few times a second, from a copy of the world that holds only what it has noticed. It
//! steers with keys, which are down or up, and aims with a pointer and an unsteady hand.

mod evasion;
mod eyes;
mod hand;
mod legs;

use bankshot_levels::arena::TankSettings;
use glam::Vec2;

use self::eyes::Eyes;
use self::hand::Hand;
use self::legs::Legs;
use super::Bot;
use crate::games::arena::world::Scene;
use crate::games::arena::{Arena, TankId};
use crate::lab::{Skill, StandIn};
use crate::random::Random;
use crate::{Game as _, Input, Ticks};

#[derive(Clone, Copy, Debug)]
struct Reflexes {
    /// From one decision to the next.
    beat: Ticks,
    /// The mean time that it takes to notice a shell.
    notice: Ticks,
    /// How long it must have had a shot to take it, and the least wait between two.
    settle: Ticks,
    trigger: Ticks,
    /// The most that its hand is off, in degrees.
    tremor: f32,
    /// How much of a target's motion it allows for, in percent.
    lead: f32,
    /// The bank shots that it tries on each beat.
    tries: u32,
    /// The ricochets of a shell in flight that it foresees.
    foresight: u32,
    /// It tries to shoot down a shell that is this near.
    parry: f32,
}

impl Reflexes {
    fn of(skill: Skill) -> Self {
        match skill {
            Skill::Novice => Self {
                beat: 12,
                notice: 27,
                settle: 36,
                trigger: 48,
                tremor: 8.0,
                lead: 20.0,
                tries: 1,
                foresight: 0,
                parry: 0.0,
            },
            Skill::Average => Self {
                beat: 9,
                notice: 18,
                settle: 18,
                trigger: 27,
                tremor: 4.0,
                lead: 60.0,
                tries: 2,
                foresight: 1,
                parry: 2.5,
            },
            Skill::Expert => Self {
                beat: 6,
                notice: 11,
                settle: 12,
                trigger: 18,
                tremor: 1.5,
                lead: 90.0,
                tries: 5,
                foresight: 2,
                parry: 3.5,
            },
        }
    }
}

/// The keys that it holds for a beat. The turning key may come up sooner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Keys {
    drive: f32,
    turn: f32,
    turn_ticks: Ticks,
}

pub struct Player {
    seat: TankId,
    reflexes: Reflexes,
    random: Random,
    eyes: Eyes,
    legs: Legs,
    hand: Hand,
    keys: Keys,
    holds_fire: bool,
    /// Since it last decided.
    ticks: Ticks,
}

impl StandIn<Arena> for Player {
    fn new(arena: &Arena, seat: usize, skill: Skill, seed: u64) -> Self {
        let (reflexes, random) =
            (Reflexes::of(skill), Random::new(seed, u64::MAX - 10 - seat as u64));
        let (eyes, legs, hand) = (Eyes::new(arena), Legs::new(arena, seat), Hand::default());
        Self {
            seat,
            reflexes,
            random,
            eyes,
            legs,
            hand,
            keys: Keys::default(),
            holds_fire: false,
            ticks: reflexes.beat,
        }
    }

    fn press(&mut self, arena: &Arena) -> Input {
        if !arena.world().tanks[self.seat].is_alive() {
            return Input::default();
        }
        self.eyes.glance(arena.world(), self.reflexes, &mut self.random);
        // A person takes a moment to find their tank.
        let is_due = self.ticks >= self.reflexes.beat && arena.tick() >= self.reflexes.notice;
        let input = if is_due {
            self.decide(arena)
        } else {
            Input { fire: self.holds_fire, ..Input::default() }
        };
        self.ticks += 1;
        Input {
            drive: self.keys.drive,
            turn: if self.ticks <= self.keys.turn_ticks { self.keys.turn } else { 0.0 },
            ..input
        }
    }
}

impl Player {
    fn decide(&mut self, arena: &Arena) -> Input {
        let Self { seat, reflexes, random, eyes, legs, hand, .. } = self;
        eyes.look(arena, *seat, random);
        let scene = Scene {
            world: &eyes.world,
            roster: arena.roster(),
            terrain: arena.terrain(),
            grids: &eyes.grids,
        };
        let own = arena.roster()[*seat].settings;
        let settings = TankSettings {
            lead: reflexes.lead,
            aim_bounces: 1,
            intercept_range: reflexes.parry,
            avoid_mines: true,
            ..own
        };
        let bot = Bot {
            id: *seat,
            tank: &eyes.world.tanks[*seat],
            settings: &settings,
            scene: &scene,
            target: None,
            thinks: true,
        };
        let foes = hand::foes(&bot);
        let plan = legs.plan(&bot, arena.mission(), &foes, hand.duel, *reflexes, random);
        let (keys, is_safe) = evasion::safest(&bot, plan.keys, *reflexes);
        let (aim, fire) = hand.aim(&bot, &foes, plan.mark, is_safe, *reflexes, random);
        (self.keys, self.holds_fire, self.ticks) = (keys, fire && own.charge_time > 0.0, 0);
        // A pointer's place is coarse, which keeps recordings small too.
        Input {
            aim: (aim * 50.0).round() / Vec2::splat(50.0),
            fire,
            special: plan.lays_mine,
            ..Input::default()
        }
    }
}
