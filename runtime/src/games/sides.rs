//! Who is who in a game where people take the first tanks, bots drive the rest, and the last team wins.

use std::ops::Deref;

use bankshot_levels::ItemId;
use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::settings::{Settings, sentence_case};
use bankshot_levels::text::canonical;

use crate::lab::{Holder, Problem, Severity};
use crate::replay::{Lane, Tuned, Tweak, tuned};
use crate::{MatchOptions, Outcome, Tally};

/// A tank as its level has it.
pub struct Entrant<S> {
    pub item: ItemId,
    pub is_player: bool,
    pub title: String,
    pub colour: [u8; 3],
    pub team: String,
    pub settings: S,
}

/// What stays true of a tank throughout.
#[derive(Clone, Debug)]
pub struct Member<S> {
    pub item: ItemId,
    /// "Gunner", and "Gunner 2".
    pub title: String,
    pub name: String,
    pub colour: [u8; 3],
    /// The first lane of its team.
    team: usize,
    pub team_name: String,
    /// Its settings before any change in mid-match.
    pub designed: S,
    pub settings: S,
}

/// By lane.
#[derive(Clone, Debug)]
pub struct Sides<S> {
    members: Vec<Member<S>>,
    pub players: usize,
    /// Those, and any further player's tank, which a bot drives on each tick that has no input for it.
    seats: usize,
}

impl<S> Deref for Sides<S> {
    type Target = [Member<S>];
    fn deref(&self) -> &[Member<S>] {
        &self.members
    }
}

impl<S: Settings> Sides<S> {
    /// Players come first.
    pub fn new(entrants: &[Entrant<S>], options: MatchOptions) -> Self {
        let has_people = options.guests > 0 || entrants.iter().any(|it| it.is_player);
        let players = if has_people { options.seats().min(entrants.len()) } else { 0 };
        let member = |(lane, it): (usize, &Entrant<S>)| {
            let number = entrants[..=lane].iter().filter(|other| other.title == it.title).count();
            let (title, number, colour) = match (lane < players, it.is_player) {
                (true, _) => ("Player", lane + 1, SEAT_COLOURS[lane]),
                (false, is_vacant) => {
                    (if is_vacant { "Rival" } else { &it.title }, number, it.colour)
                }
            };
            Member {
                item: it.item,
                name: format!("{title} {number}"),
                title: title.to_owned(),
                colour,
                team: entrants
                    .iter()
                    .position(|other| !it.team.is_empty() && other.team == it.team)
                    .unwrap_or(lane),
                team_name: sentence_case(&it.team),
                designed: it.settings,
                settings: it.settings,
            }
        };
        Self {
            members: entrants.iter().enumerate().map(member).collect(),
            players,
            seats: players
                .max(entrants.iter().filter(|it| it.is_player).count())
                .min(crate::MOST_SEATS),
        }
    }

    pub fn are_enemies(&self, a: usize, b: usize) -> bool {
        self[a].team != self[b].team
    }

    /// `None` if a bot decides.
    pub fn input(&self, inputs: &[crate::Input], lane: usize) -> Option<crate::Input> {
        inputs
            .get(lane)
            .copied()
            .filter(|_| lane < self.seats)
            .or((lane < self.players).then(Default::default))
    }

    pub fn seat_teams(&self) -> Vec<String> {
        self[..self.seats].iter().map(|it| it.team_name.clone()).collect()
    }

    pub fn has_rival_people(&self) -> bool {
        (1..self.players).any(|seat| self.are_enemies(0, seat))
    }

    /// It is over when one team is left, or none with a person in it.
    pub fn judge(
        &self,
        inputs: &[crate::Input],
        mut living: impl Iterator<Item = usize> + Clone,
    ) -> Outcome {
        let Some(first) = living.clone().next() else { return Outcome::Draw };
        let has_a_person = |lane: usize| {
            (0..self.seats)
                .any(|seat| self.input(inputs, seat).is_some() && !self.are_enemies(seat, lane))
        };
        match (living.clone().any(|lane| self.are_enemies(lane, first)), self.are_enemies(first, 0))
        {
            (true, _) if self.players == 0 || living.any(has_a_person) => Outcome::Running,
            (false, false) => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    /// Its lanes, dead or alive, if only one team is left.
    pub fn last_team(&self, mut living: impl Iterator<Item = usize>) -> Vec<usize> {
        let survivor = living.next().filter(|first| living.all(|it| !self.are_enemies(it, *first)));
        (0..self.len())
            .filter(|lane| survivor.is_some_and(|it| !self.are_enemies(it, *lane)))
            .collect()
    }

    /// The name of a team that has these lanes.
    pub fn name_of(&self, team: &[usize]) -> Option<String> {
        team.first().map(|lane| &self[*lane]).map(|it| {
            if it.team_name.is_empty() { it.name.clone() } else { format!("Team {}", it.team_name) }
        })
    }

    /// Counts a kill, if it is a person's of an enemy bot.
    pub fn score(&self, tally: &mut Tally, [by, victim]: [usize; 2], points: u32) {
        if by < self.players && victim >= self.players && self.are_enemies(by, victim) {
            let kills = tally.entry(self[victim].title.clone()).or_default();
            (kills.colour, kills.count, kills.points) =
                (self[victim].colour, kills.count + 1, kills.points + points);
        }
    }

    pub fn retune(&mut self, changes: &Tuned) {
        self.members
            .iter_mut()
            .enumerate()
            .for_each(|(lane, it)| it.settings = tuned(it.designed, changes.get(&lane)));
    }

    /// Changes a setting in mid-match, unless there is none such.
    pub fn tweak(&mut self, changes: &mut Tuned, lane: usize, key: &str, value: f32) {
        if let Some(setting) = S::setting(key) {
            changes.entry(lane).or_default().insert(key.to_owned(), setting.range.nearest(value));
            self.retune(changes);
        }
    }

    /// Writes a changed setting into the level.
    pub fn keep(&self, level: &mut impl crate::lab::Tunable, change: &Tweak) {
        if let Tweak::Set { tank, key, value } = change
            && let Some(member) = self.get(*tank)
        {
            level.turn(Some(member.item), key, *value);
        }
    }

    pub fn lanes(&self) -> Vec<Lane> {
        self.iter()
            .map(|it| Lane { name: it.name.clone(), item: it.item, colour: it.colour })
            .collect()
    }

    /// The tanks with the same title, if there are others.
    pub fn kin(&self, lane: usize) -> Option<(String, Vec<usize>)> {
        let lanes: Vec<_> =
            (0..self.len()).filter(|it| self[*it].title == self[lane].title).collect();
        (lanes.len() > 1).then(|| (self[lane].title.clone(), lanes))
    }

    /// For the lab, with the rules last.
    pub fn holders(&self) -> Vec<Holder> {
        let holder = |(lane, it): (usize, &Member<S>)| {
            let side =
                if self.players > 0 && !self.are_enemies(0, lane) { "allies" } else { "bots" };
            let names = if lane < self.players {
                vec!["player".to_owned()]
            } else {
                [side, &it.title, &it.name].map(canonical).into()
            };
            Holder { item: Some(it.item), names }
        };
        self.iter()
            .enumerate()
            .map(holder)
            .chain([Holder { item: None, names: vec!["rules".to_owned()] }])
            .collect()
    }

    pub fn problem(&self) -> Option<Problem> {
        if !(0..self.len()).any(|lane| self.are_enemies(0, lane)) {
            return Some(Problem::new(
                Severity::Warning,
                "no-enemy",
                "There is nobody to defeat, so the match ends at once. Place tanks of two teams.",
            ));
        }
        (self.players == 0).then(|| {
            Problem::new(
                Severity::Warning,
                "no-player",
                "Only bots take part. Place a player to join in.",
            )
        })
    }
}
