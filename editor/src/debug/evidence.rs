//! What a game tells the workbench about a decision.

use bankshot_levels::settings::{Setting, Settings};
use glam::Vec2;

use crate::draw::Pen;
use crate::widgets::unit_after;

/// One side of what a tank is doing, such as its gun.
pub struct Topic {
    pub title: &'static str,
    pub verdict: Reason,
    /// What it weighed.
    pub weighed: Vec<Reason>,
}

#[derive(Default)]
pub struct Reason {
    pub text: String,
    pub detail: String,
    /// The settings responsible, the most likely first.
    pub links: Vec<Link>,
    /// Where it lies on the canvas, and how it is drawn there.
    pub path: Option<(Vec<Vec2>, Pen)>,
}

pub struct Link {
    pub key: &'static str,
    /// The setting's name and present value.
    pub label: String,
}

impl Link {
    pub fn to<S: Settings>(setting: &Setting<S>, settings: &S) -> Self {
        let (range, value) = (setting.range, (setting.get)(settings));
        let (shown, unit) = (range.show(value).replace('_', " "), unit_after(value, range.unit()));
        Self { key: setting.key, label: format!("{}: {shown}{unit}", setting.label()) }
    }
}

/// Every reason of these topics, in the order by which they are numbered.
pub fn reasons(topics: &[Topic]) -> impl Iterator<Item = &Reason> {
    topics.iter().flat_map(|topic| std::iter::once(&topic.verdict).chain(&topic.weighed))
}

/// Something on the canvas of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Tank { lane: usize },
    Wreck { lane: usize },
    Weapon { id: u32 },
}

impl Reason {
    /// With links to the settings that have these keys.
    pub fn about<S: Settings>(text: impl Into<String>, settings: &S, keys: &[&str]) -> Self {
        let links = keys.iter().filter_map(|key| S::setting(key)).map(|it| Link::to(it, settings));
        Self { text: text.into(), links: links.collect(), ..Self::default() }
    }
}

impl Topic {
    /// For a tank that decided nothing, and why not.
    pub fn none(text: &str) -> Vec<Self> {
        vec![Self {
            title: "No decision",
            verdict: Reason { text: text.to_owned(), ..Reason::default() },
            weighed: Vec::new(),
        }]
    }
}
