//! Moments of recorded matches that a level must keep true.

use std::sync::Arc;

use crate::text::{Field, Fields, Section};
use crate::{Items, LevelError, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// As the editor names it, such as "Green 1".
    pub tank: String,
    pub expect: Expectation,
    /// The first and last tick of the stretch.
    pub ticks: [u32; 2],
    /// The match's seed and inputs, packed by the runtime.
    pub recording: Arc<str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expectation {
    #[default]
    Fires,
    HoldsFire,
    Hits,
    Survives,
    Dies,
}

impl Expectation {
    pub const ALL: [Self; 5] =
        [Self::Fires, Self::HoldsFire, Self::Hits, Self::Survives, Self::Dies];

    /// Also its spelling in a file.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Fires => "fires",
            Self::HoldsFire => "holds fire",
            Self::Hits => "hits",
            Self::Survives => "survives",
            Self::Dies => "dies",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checks(Items<Check>);

impl Checks {
    pub(crate) const SECTION: &str = "check";

    pub fn iter(&self) -> impl Iterator<Item = &Check> {
        self.0.values()
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn add(&mut self, check: Check) -> Result<(), LevelError> {
        let bytes: usize = self.iter().chain([&check]).map(|it| it.recording.len()).sum();
        if self.0.count() >= limits::CHECKS || bytes > limits::CHECK_BYTES {
            let (count, size) = (limits::CHECKS, limits::CHECK_BYTES >> 20);
            let problem = format!("a level can hold {count} checks at most, in {size} MiB");
            return Err(LevelError::new(problem, "Remove some."));
        }
        if check.ticks[0] > check.ticks[1] || check.ticks[1] > limits::CHECK_TICKS {
            let problem =
                format!("a check must run forwards and end by tick {}", limits::CHECK_TICKS);
            return Err(LevelError::new(problem, "Choose a stretch in the first 10 minutes."));
        }
        self.0.push(check);
        Ok(())
    }

    pub fn remove(&mut self, index: usize) {
        let doomed = self.0.iter().nth(index).map(|(id, _)| id);
        self.0.retain(|id, _| Some(id) != doomed);
    }

    pub(crate) fn read(root: &Fields<'_>) -> Result<Self, LevelError> {
        let mut checks = Self::default();
        for table in root.get(Self::SECTION).map(Field::tables).transpose()?.unwrap_or_default() {
            table.allow_only(&["tank", "expect", "from_tick", "to_tick", "recording"])?;
            let verbs = Expectation::ALL.into_iter().map(Expectation::verb);
            let tick =
                |key| table.require(key, &format!("{key} = 120"))?.whole(0..=limits::CHECK_TICKS);
            let check = Check {
                tank: table.require("tank", "tank = \"Green 1\"")?.name()?.to_owned(),
                expect: Expectation::ALL
                    [table.require("expect", "expect = \"fires\"")?.choice(verbs)?],
                ticks: [tick("from_tick")?, tick("to_tick")?],
                recording: table
                    .get("recording")
                    .map_or(Ok(""), |it| it.text_within(limits::CHECK_BYTES))?
                    .into(),
            };
            checks.add(check).map_err(|error| table.error(error.problem, error.remedy))?;
        }
        Ok(checks)
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> {
        self.0.iter().map(|(id, check)| {
            Section::item(Self::SECTION, id)
                .text("tank", &check.tank)
                .text("expect", check.expect.verb())
                .number("from_tick", check.ticks[0] as f32)
                .number("to_tick", check.ticks[1] as f32)
                .text("recording", &check.recording)
        })
    }
}
