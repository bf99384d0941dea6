//! Settings as the lab turns them, for any game.

use bankshot_levels::settings::{Range, Settings};
use bankshot_levels::{ItemId, LevelError, text};

/// Something that has settings: a piece, or with no item the level's rules.
pub struct Holder {
    pub item: Option<ItemId>,
    /// What a knob may call it, the widest first: `bots`, `green`, `green_1`.
    pub names: Vec<String>,
}

/// One setting of a holder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dial {
    pub key: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub value: f32,
}

impl Dial {
    pub fn all<S: Settings>(settings: &S, for_bots: bool) -> Vec<Self> {
        let all = S::ALL.iter().filter(|it| for_bots || !it.bots_only);
        all.map(|it| Self {
            key: it.key,
            help: it.help,
            range: it.range,
            value: (it.get)(settings),
        })
        .collect()
    }
}

/// A level as the lab changes it.
pub trait Tunable: Sized {
    /// What auto-tune turns unless it is told otherwise.
    const USUAL_KNOBS: &[&str];

    fn holders(&self) -> Vec<Holder>;
    fn dials(&self, holder: Option<ItemId>) -> Vec<Dial>;
    fn turn(&mut self, holder: Option<ItemId>, key: &str, value: f32);

    /// The presets that can meet in a tournament, each with whether the level has a bot of it.
    fn contenders(&self) -> Vec<(String, bool)> {
        Vec::new()
    }

    /// With one and the same bot on every start position. `None` if its starts are not rivals.
    fn levelled(&self) -> Option<Self> {
        None
    }

    /// Its board with nobody on it but one bot of each of two contenders. The first one's side is told.
    fn bout(&self, _presets: [&str; 2]) -> Option<Self> {
        None
    }
}

/// One setting of one or more holders, spelt `WHO.SETTING`.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    pub name: String,
    pub range: Range,
    key: &'static str,
    /// Each holder, with the value that its designer gave it.
    pub members: Vec<(Option<ItemId>, f32)>,
}

impl Knob {
    /// Every name that a holder goes by, the widest first.
    pub fn whos(level: &impl Tunable) -> Vec<String> {
        let holders = level.holders();
        let ranked =
            (0..4).flat_map(|rank| holders.iter().filter_map(move |it| it.names.get(rank)));
        let mut seen = std::collections::BTreeSet::new();
        ranked.filter(|name| seen.insert(*name)).cloned().collect()
    }

    pub fn find(level: &impl Tunable, spelt: &str) -> Result<Self, LevelError> {
        Self::with_members(level, spelt, usize::MAX)
    }

    /// With only its first holder, which is quick on any level.
    pub fn outline(level: &impl Tunable, spelt: &str) -> Option<Self> {
        Self::with_members(level, spelt, 1).ok()
    }

    fn with_members<T: Tunable>(level: &T, spelt: &str, most: usize) -> Result<Self, LevelError> {
        let name = text::canonical(spelt);
        let example = format!(
            "Write WHO.SETTING, like `{}`.",
            T::USUAL_KNOBS.first().unwrap_or(&"rules.time_limit")
        );
        let (who, key) = name.rsplit_once('.').ok_or_else(|| {
            LevelError::new(format!("`{name}` does not say whose setting it is"), example)
        })?;
        let holders: Vec<_> = level
            .holders()
            .into_iter()
            .filter(|it| it.names.iter().any(|name| name == who))
            .take(most)
            .collect();
        let Some(first) = holders.first() else {
            let known = Self::whos(level);
            return Err(LevelError::new(
                format!("the level has no `{who}`"),
                text::suggest(who, &known.iter().take(40).map(String::as_str).collect::<Vec<_>>()),
            ));
        };
        let dials = level.dials(first.item);
        let Some(dial) = dials.iter().find(|it| it.key == key) else {
            return Err(LevelError::new(
                format!("`{who}` has no setting `{key}`"),
                text::suggest(key, &dials.iter().map(|it| it.key).collect::<Vec<_>>()),
            ));
        };
        let member = |holder: &Holder| {
            Some((holder.item, level.dials(holder.item).iter().find(|it| it.key == key)?.value))
        };
        Ok(Self {
            range: dial.range,
            key: dial.key,
            members: holders.iter().filter_map(member).collect(),
            name,
        })
    }

    /// Without the holders of any narrower knob of the same setting, which has the last word on those.
    pub fn among<'a>(&self, all: impl Iterator<Item = &'a Self>) -> Self {
        let narrower = all.filter(|it| {
            it.key == self.key && (it.members.len(), &it.name) < (self.members.len(), &self.name)
        });
        let taken: std::collections::BTreeSet<_> =
            narrower.flat_map(|it| &it.members).map(|it| it.0).collect();
        Self {
            members: self.members.iter().copied().filter(|it| !taken.contains(&it.0)).collect(),
            ..self.clone()
        }
    }

    /// Those of the game's usual knobs that the level has.
    pub fn usual<T: Tunable>(level: &T) -> Vec<Self> {
        T::USUAL_KNOBS.iter().filter_map(|name| Self::find(level, name).ok()).collect()
    }

    /// A value as a person types it.
    pub fn parse(&self, typed: &str) -> Result<f32, LevelError> {
        let (word, [least, most]) = (text::canonical(typed), self.range.ends());
        let value = match self.range {
            Range::Switch | Range::Choice(_) => {
                (0..=most as u8).map(f32::from).find(|it| self.range.show(*it) == word)
            }
            _ => typed
                .trim()
                .parse()
                .ok()
                .filter(|it| (least..=most).contains(it) && self.range.nearest(*it) == *it),
        };
        value.ok_or_else(|| {
            LevelError::new(
                format!("`{}` cannot be `{}`", self.name, typed.trim()),
                format!("Give {}.", self.range.describe()),
            )
        })
    }

    /// Gives each holder what `value` makes of its designer's.
    pub fn turn(&self, level: &mut impl Tunable, value: impl Fn(f32) -> f32) {
        self.members
            .iter()
            .for_each(|&(holder, designed)| level.turn(holder, self.key, value(designed)));
    }

    /// Up to `count` allowed values, evenly from one end to the other.
    pub fn steps(&self, [first, last]: [f32; 2], count: u32) -> Vec<f32> {
        let step =
            |index| self.tidy(first + (last - first) * index as f32 / (count.max(2) - 1) as f32);
        let mut values: Vec<_> = (0..count).map(step).collect();
        values.dedup();
        values
    }

    /// The nearest allowed value of three significant digits.
    pub fn tidy(&self, value: f32) -> f32 {
        self.range.nearest(format!("{value:.2e}").parse().unwrap_or(value))
    }
}
