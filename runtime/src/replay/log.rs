//! What the timeline and the plots show of a run.

use super::Recordable;
use crate::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Shot,
    /// The second action: in Arena, a mine.
    Special,
    Ricochet,
    /// This lane's weapon hit an enemy.
    Hit,
    /// This lane's weapon destroyed a tank of its own team.
    OwnGoal,
    Death,
    Contact,
    /// What its gun is doing.
    Aiming,
    /// What it drives for.
    Driving,
}

impl MarkKind {
    const COUNT: usize = Self::Driving as usize + 1;

    /// For a kind that lasts, the longest break that does not end it.
    fn longest_break(self) -> Option<Ticks> {
        match self {
            // Sliding along a wall touches it only on some ticks.
            Self::Contact => Some(6),
            Self::Aiming | Self::Driving => Some(0),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: Ticks,
    /// Its last tick.
    pub until: Ticks,
    pub label: &'static str,
    /// The shell or mine that it concerns, or 0.
    pub weapon: u32,
}

#[derive(Clone, Debug)]
pub struct Log {
    /// One for each tick, the start included.
    digests: Vec<u32>,
    /// For each lane and kind, in order of time.
    marks: Vec<[Vec<Mark>; MarkKind::COUNT]>,
    /// A row for every `stride` ticks: the tick's cost, then each lane's channels.
    samples: Vec<f32>,
    stride: Ticks,
    channels: usize,
}

impl Log {
    /// At 16 MB of samples, every other row is dropped.
    const MOST_SAMPLES: usize = 4 << 20;
    /// More lanes than this are not sampled on every tick, which would cost more than the tick.
    const LANES_A_TICK: usize = 16;

    pub(super) fn new<G: Recordable>(game: &G) -> Self {
        let lanes = game.lanes().len();
        let mut log = Self {
            digests: Vec::new(),
            marks: vec![Default::default(); lanes],
            samples: Vec::new(),
            stride: lanes.div_ceil(Self::LANES_A_TICK).max(1) as Ticks,
            channels: G::CHANNELS.len(),
        };
        log.add(game, &G::Trace::default(), f32::NAN);
        log
    }

    fn row_length(&self) -> usize {
        1 + self.marks.len() * self.channels
    }

    pub(super) fn add<G: Recordable>(&mut self, game: &G, trace: &G::Trace, cost_seconds: f32) {
        let tick = game.tick();
        self.digests.push(game.digest());
        game.marks(trace, |lane, kind, label, weapon| {
            let marks = &mut self.marks[lane][kind as usize];
            match (marks.last_mut(), kind.longest_break()) {
                (Some(last), Some(gap)) if last.label == label && last.until + gap + 1 >= tick => {
                    last.until = tick
                }
                _ => marks.push(Mark { tick, until: tick, label, weapon }),
            }
        });
        if tick.is_multiple_of(self.stride) {
            self.samples.push(cost_seconds);
            (0..self.marks.len()).for_each(|lane| self.samples.extend(game.measure(trace, lane)));
        }
        if self.samples.len() > Self::MOST_SAMPLES {
            self.samples =
                self.samples.chunks(self.row_length()).step_by(2).flatten().copied().collect();
            self.stride *= 2;
        }
    }

    /// Forgets what came after `tick`.
    pub(super) fn cut(&mut self, tick: Ticks) {
        self.digests.truncate(tick as usize + 1);
        self.samples.truncate(((tick / self.stride) as usize + 1) * self.row_length());
        for marks in self.marks.as_flattened_mut() {
            marks.truncate(marks.partition_point(|mark| mark.tick <= tick));
            marks.last_mut().into_iter().for_each(|last| last.until = last.until.min(tick));
        }
    }

    pub fn digest(&self, tick: Ticks) -> Option<u32> {
        self.digests.get(tick as usize).copied()
    }

    pub fn marks(&self, lane: usize, kind: MarkKind) -> &[Mark] {
        &self.marks[lane][kind as usize]
    }

    /// The lane that fired or laid a weapon, and the tick on which it did.
    pub fn origin_of(&self, weapon: u32) -> Option<(usize, Ticks)> {
        let lists = (0..self.marks.len()).flat_map(|lane| {
            [MarkKind::Shot, MarkKind::Special].map(|kind| (lane, self.marks(lane, kind)))
        });
        lists.into_iter().find_map(|(lane, marks)| {
            Some((lane, marks.iter().find(|it| it.weapon == weapon)?.tick))
        })
    }

    /// The first tick, of those that both have, on which two runs look different.
    pub fn first_difference(&self, other: &Self) -> Option<Ticks> {
        self.digests.iter().zip(&other.digests).position(|(a, b)| a != b).map(|it| it as Ticks)
    }

    /// The samples from `first` to `last` of a lane's channel, or with none of a tick's cost in seconds.
    pub fn series(
        &self,
        lane_and_channel: Option<(usize, usize)>,
        [first, last]: [Ticks; 2],
    ) -> impl Iterator<Item = (Ticks, f32)> {
        let column =
            lane_and_channel.map_or(0, |(lane, channel)| 1 + lane * self.channels + channel);
        let rows = first / self.stride..=last / self.stride;
        rows.map_while(move |row| {
            Some((row * self.stride, *self.samples.get(row as usize * self.row_length() + column)?))
        })
    }
}
