//! Simulated players, and what the lab asks of a game.

use glam::Vec2;

use crate::{Game, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Novice,
    Average,
    Expert,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Average, Self::Expert];

    pub fn name(self) -> &'static str {
        ["novice", "average", "expert"][self as usize]
    }
}

/// It presses a person's buttons, and may use only what a person can see.
pub trait StandIn<G>: Send {
    fn new(game: &G, seat: usize, skill: Skill, seed: u64) -> Self;
    /// Called before each tick.
    fn press(&mut self, game: &G) -> Input;
}

/// Something that a lane did in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Shot {
        lane: usize,
    },
    /// One of its shots reached an enemy.
    Hit {
        lane: usize,
    },
    Kill {
        lane: usize,
        victim: usize,
        at: Vec2,
        is_own_goal: bool,
    },
}

/// A game as the lab observes it. The players have the first lanes.
pub trait Watched: Game + Sized {
    type StandIn: StandIn<Self>;
    /// The side of a heat map's square.
    const HEAT_PITCH: f32;

    fn players(&self) -> usize;
    /// For each seat that a person could take now, its team or nothing.
    fn seat_teams(&self) -> Vec<String> {
        vec![String::new(); self.players()]
    }

    /// From the origin to the far corner.
    fn field(&self) -> Vec2;
    /// Of a lane that is in play.
    fn place(&self, lane: usize) -> Option<Vec2>;
    /// The lanes of the side that won, bots too.
    fn victors(&self) -> Vec<usize> {
        self.winners()
    }

    /// Of the last tick.
    fn deeds(&self, report: impl FnMut(Deed));
}

/// A stand-in for each seat of a match, or nobody.
pub struct Crew<G: Watched> {
    pub skill: Option<Skill>,
    members: Vec<G::StandIn>,
    inputs: Vec<Input>,
}

impl<G: Watched> Crew<G> {
    pub fn new(game: &G, skill: Option<Skill>, seed: u64) -> Self {
        let members =
            (0..game.players()).filter_map(|seat| Some(G::StandIn::new(game, seat, skill?, seed)));
        Self { skill, members: members.collect(), inputs: Vec::new() }
    }

    pub fn press(&mut self, game: &G) -> &[Input] {
        self.inputs.clear();
        self.inputs.extend(self.members.iter_mut().map(|it| it.press(game)));
        &self.inputs
    }
}
