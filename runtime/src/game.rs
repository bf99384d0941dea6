//! What the play screen and the command line need from any game.

use std::collections::BTreeSet;

use bankshot_levels::{Content, ItemId};
use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lab::{Problem, Shot, ThreatMap, Tunable};
use crate::replay::Recordable;

pub type Ticks = u32;
pub const TICKS_PER_SECOND: Ticks = 60;

/// The whole number of ticks nearest to a time in seconds.
pub fn ticks(seconds: f32) -> Ticks {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Ticks
}

pub fn seconds(ticks: Ticks) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// The buttons of one tank for one tick, whether a person or a bot presses them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Forward at 1, in reverse at -1.
    pub drive: f32,
    /// Clockwise at 1, anticlockwise at -1.
    pub turn: f32,
    /// To the right at 1, for a tank that can move sideways.
    pub strafe: f32,
    /// The direction for the turret, of any length. Zero leaves it as it is.
    pub aim: Vec2,
    pub fire: bool,
    /// The second action: in Arena, a mine.
    pub special: bool,
    /// A numbered button, counted from 1, or 0 for none. In Artillery it chooses a shell, and in Hover it makes mischief.
    pub choice: u8,
}

impl Input {
    /// One of its axes, held to -1..=1, whatever a packet or a replay says.
    pub(crate) fn axis(value: f32) -> f32 {
        if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
    }
}

/// How a match stands for player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Running,
    Won,
    Lost,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchOptions {
    pub seed: u64,
    /// Hits use up shells and harm no tank.
    pub immortal: bool,
    /// People who play besides the first.
    pub guests: u8,
    /// How often an endless pack has come round to this level before.
    pub lap: u32,
}

/// On one machine, and over a LAN.
pub const MOST_PLAYERS: usize = 4;
pub const MOST_SEATS: usize = 8;

impl MatchOptions {
    pub fn seats(self) -> usize {
        (1 + usize::from(self.guests)).min(MOST_SEATS)
    }
}

/// The enemies of one kind that were destroyed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kills {
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub count: u32,
    pub points: u32,
}

/// By the name of their kind.
pub type Tally = std::collections::BTreeMap<String, Kills>;

/// A level that can be played.
pub trait Playable: Content + Tunable {
    type Game: Recordable;
    const REMOTE: crate::net::Remote = crate::net::Remote::TANK;

    fn start(&self, options: MatchOptions) -> Self::Game;

    /// How many people it has places for.
    fn seats(&self) -> usize;

    /// Whether its players are set against each other and nobody else.
    fn is_versus(&self) -> bool;

    /// Whether the people of such a match play it against each other, even if there are bots too.
    fn makes_rivals_of(&self, _options: MatchOptions) -> bool {
        self.is_versus()
    }

    /// Whether one person can win it, and so a pack needs a winning run of it.
    fn can_be_won(&self) -> bool {
        !self.is_versus()
    }

    /// Whether winning it in a pack gives a life.
    fn gives_life(&self) -> bool {
        false
    }

    /// What would spoil a match of this level.
    fn problems(&self) -> Vec<Problem>;

    /// Where the `chosen` bots can hit, or with none the first player's enemies. `None` for a game
    /// that has no such map.
    fn threat_map(&self, _chosen: &BTreeSet<ItemId>) -> Option<ThreatMap> {
        None
    }

    /// The ways in which those bots can hit a point, the simplest first.
    fn shots_at(&self, _point: Vec2, _chosen: &BTreeSet<ItemId>) -> Vec<Shot> {
        Vec::new()
    }
}

/// A match: a pure function of its level, its options and the inputs so far.
pub trait Game: Send + 'static {
    /// Everything that changes as the match goes on.
    type State: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// The evidence behind one tick. Asking for it never changes the match.
    type Trace: Clone + Default + Send;

    /// Plays one tick, with an input for each player; one who has none is idle. The world goes on
    /// after the outcome is settled, but the outcome stays.
    fn step(&mut self, inputs: &[Input], trace: Option<&mut Self::Trace>);

    /// The number of ticks played.
    fn tick(&self) -> Ticks;

    fn outcome(&self) -> Outcome;

    /// The players who won, by seat.
    fn winners(&self) -> Vec<usize>;

    fn tally(&self) -> &Tally;

    fn state(&self) -> &Self::State;

    /// Returns to a state of a match with the same level and options.
    fn restore(&mut self, state: Self::State);

    /// The game's own totals, as the fields of an object.
    fn summary(&self) -> impl Serialize;

    /// Where everything is, as the fields of an object.
    fn view(&self) -> impl Serialize;

    /// Equal on every platform for equal states.
    fn hash(&self) -> u64 {
        // Only sequences of unknown length fail to serialise, and no state has one.
        xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(self.state()).unwrap_or_default())
    }
}
