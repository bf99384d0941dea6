use serde::{Deserialize, Serialize};

use super::{Recordable, Tweak};
use crate::{Input, MatchOptions, Ticks};

/// All that came into a match from outside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Script {
    pub options: MatchOptions,
    /// Stretches of unchanging input: the tick at which each ends, and each player's input.
    stretches: Vec<(Ticks, Vec<Input>)>,
    /// In order of the tick after which each was made.
    changes: Vec<(Ticks, Tweak)>,
}

/// A day.
const MOST_TICKS: Ticks = 24 * 3_600 * crate::TICKS_PER_SECOND;

impl Script {
    pub fn new(options: MatchOptions) -> Self {
        Self { options, stretches: Vec::new(), changes: Vec::new() }
    }

    /// Of a file.
    pub(super) fn within_limits(&self) -> Result<(), &'static str> {
        let moves = self.changes.iter().filter(|(_, change)| !change.is_setting()).count();
        match (self.ticks(), self.changes.len(), moves) {
            (..=MOST_TICKS, ..=100_000, ..=2_000) => Ok(()),
            (..=MOST_TICKS, ..) => {
                Err("it is over the limit of 100,000 changes, or of 2,000 moves")
            }
            _ => Err("it is over the limit of 24 hours"),
        }
    }

    /// The number of ticks that have inputs.
    pub fn ticks(&self) -> Ticks {
        self.stretches.last().map_or(0, |(end, _)| *end)
    }

    /// For the tick that follows `tick`. Past the end, everyone is idle.
    pub fn inputs(&self, tick: Ticks) -> &[Input] {
        let stretch = self.stretches.partition_point(|(end, _)| *end <= tick);
        self.stretches.get(stretch).map_or(&[], |(_, inputs)| inputs)
    }

    pub fn push(&mut self, inputs: &[Input]) {
        match self.stretches.last_mut() {
            Some((end, last)) if last == inputs => *end += 1,
            _ => self.stretches.push((self.ticks() + 1, inputs.to_vec())),
        }
    }

    pub fn changes(&self) -> &[(Ticks, Tweak)] {
        &self.changes
    }

    pub fn retain_changes(&mut self, mut wanted: impl FnMut(Ticks, &Tweak) -> bool) {
        self.changes.retain(|(tick, change)| wanted(*tick, change));
    }

    /// Adds a change, in place of any of the same thing from that tick on.
    pub fn change(&mut self, tick: Ticks, change: Tweak) {
        self.retain_changes(|when, old| when < tick || !change.supersedes(old));
        let place = self.changes.partition_point(|(when, _)| *when <= tick);
        self.changes.insert(place, (tick, change));
    }

    /// Forgets the inputs after `tick`. Settings that were changed later are changed at `tick`, so
    /// that no tuning is lost.
    pub fn cut(&mut self, tick: Ticks) {
        let whole = self.stretches.partition_point(|(end, _)| *end < tick);
        self.stretches.truncate(whole + usize::from(tick > 0));
        self.stretches.last_mut().into_iter().for_each(|(end, _)| *end = tick.min(*end));
        let later = self.changes.split_off(self.changes.partition_point(|(when, _)| *when <= tick));
        for (_, change) in later.into_iter().filter(|(_, change)| change.is_setting()) {
            self.change(tick, change);
        }
    }

    /// Applies the changes that were made at the game's present tick.
    pub fn arrive<G: Recordable>(&self, game: &mut G) {
        let now = game.tick();
        let from_now = &self.changes[self.changes.partition_point(|(when, _)| *when < now)..];
        from_now.iter().take_while(|(when, _)| *when == now).for_each(|(_, it)| game.apply(it));
    }

    /// Plays a game, from its start, for `ticks` ticks. `observe` sees the start and each tick
    /// before that tick's changes, and can stop the match early.
    pub fn play<G: Recordable, Stop>(
        &self,
        mut game: G,
        ticks: Ticks,
        mut observe: impl FnMut(&G) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        observe(&game)?;
        (0..ticks).try_for_each(|tick| {
            self.arrive(&mut game);
            game.step(self.inputs(tick), None);
            observe(&game)
        })
    }
}

/// A script in a file. It owes nothing to the shape of the types above, which are free to change.
#[derive(Serialize, Deserialize)]
struct Stored {
    seed: u64,
    immortal: bool,
    #[serde(default)]
    guests: u8,
    #[serde(default)]
    lap: u32,
    /// A number of ticks, and what each player pressed throughout them.
    inputs: Vec<(Ticks, Vec<StoredInput>)>,
    changes: Vec<(Ticks, Tweak)>,
}

/// Drive, turn, the aim's x and y, fire, the second action, any numbered button, and strafe.
#[derive(Serialize, Deserialize)]
struct StoredInput(f32, f32, f32, f32, bool, bool, #[serde(default)] u8, #[serde(default)] f32);

impl From<Script> for Stored {
    fn from(Script { options, stretches, changes }: Script) -> Self {
        let stored = |it: Input| {
            StoredInput(
                it.drive, it.turn, it.aim.x, it.aim.y, it.fire, it.special, it.choice, it.strafe,
            )
        };
        let mut start = 0;
        let inputs = stretches.into_iter().map(|(end, inputs)| {
            (end - std::mem::replace(&mut start, end), inputs.into_iter().map(stored).collect())
        });
        Self {
            seed: options.seed,
            immortal: options.immortal,
            guests: options.guests,
            lap: options.lap,
            inputs: inputs.collect(),
            changes,
        }
    }
}

impl TryFrom<Stored> for Script {
    type Error = &'static str;

    fn try_from(
        Stored { seed, immortal, guests, lap, inputs, mut changes }: Stored,
    ) -> Result<Self, Self::Error> {
        let input = |StoredInput(drive, turn, x, y, fire, special, choice, strafe)| Input {
            drive,
            turn,
            aim: glam::vec2(x, y),
            fire,
            special,
            choice,
            strafe,
        };
        let mut end: Ticks = 0;
        let stretches = inputs.into_iter().map(|(ticks, inputs)| {
            end = end.saturating_add(ticks);
            (end, inputs.into_iter().map(input).collect())
        });
        let stretches = stretches.collect();
        changes.sort_by_key(|(tick, _)| *tick);
        let script =
            Self { options: MatchOptions { seed, immortal, guests, lap }, stretches, changes };
        script.within_limits().map(|()| script)
    }
}
