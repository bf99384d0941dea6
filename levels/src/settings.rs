//! A setting is declared once, with [`settings!`]. The declaration drives the file format,
//! validation, the inspector and the reference page.

use std::collections::BTreeMap;
use std::marker::PhantomData;

/// What a setting may be. Every value travels as an `f32`: a switch as 0 or 1, a choice as its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Number { min: f32, max: f32, unit: &'static str },
    Whole { min: u32, max: u32, unit: &'static str },
    Switch,
    Choice(&'static [&'static str]),
}

impl Range {
    pub const fn number(min: f32, max: f32, unit: &'static str) -> Self {
        Self::Number { min, max, unit }
    }

    pub const fn whole(min: u32, max: u32, unit: &'static str) -> Self {
        Self::Whole { min, max, unit }
    }

    /// The least and greatest value.
    pub fn ends(self) -> [f32; 2] {
        match self {
            Self::Number { min, max, .. } => [min, max],
            Self::Whole { min, max, .. } => [min as f32, max as f32],
            Self::Switch => [0.0, 1.0],
            Self::Choice(names) => [0.0, names.len() as f32 - 1.0],
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Number { unit, .. } | Self::Whole { unit, .. } => unit,
            Self::Switch | Self::Choice(_) => "",
        }
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(self, value: f32) -> f32 {
        let [min, max] = self.ends();
        let value = if matches!(self, Self::Number { .. }) { value } else { value.round() };
        if value.is_nan() { min } else { value.clamp(min, max) }
    }

    /// `value` as a person reads it, without its unit.
    pub fn show(self, value: f32) -> String {
        match self {
            Self::Number { .. } | Self::Whole { .. } => value.to_string(),
            Self::Switch => (value != 0.0).to_string(),
            Self::Choice(names) => names[value as usize].to_owned(),
        }
    }

    /// The allowed values, in words.
    pub fn describe(self) -> String {
        let [min, max] = self.ends();
        match self {
            Self::Number { unit, .. } | Self::Whole { unit, .. } => {
                format!("{min} to {max} {unit}").trim_end().to_owned()
            }
            Self::Switch => "true or false".to_owned(),
            Self::Choice(names) => names.join(", "),
        }
    }
}

/// One field of the settings struct `S`.
pub struct Setting<S> {
    pub key: &'static str,
    pub group: &'static str,
    pub help: &'static str,
    pub range: Range,
    /// Steers a bot's decisions, so it means nothing for a person's tank.
    pub bots_only: bool,
    pub get: fn(&S) -> f32,
    pub set: fn(&mut S, f32),
}

impl<S> Setting<S> {
    pub fn label(&self) -> String {
        sentence_case(self.key)
    }
}

/// `shell_speed` as "Shell speed".
pub fn sentence_case(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A struct declared with [`settings!`].
pub trait Settings: Copy + 'static {
    const DEFAULT: Self;
    const ALL: &[Setting<Self>];

    fn setting(key: &str) -> Option<&'static Setting<Self>> {
        Self::ALL.iter().find(|setting| setting.key == key)
    }
}

/// The keys of `S`, after some others.
pub(crate) fn keys_with<S: Settings>(others: &[&'static str]) -> Vec<&'static str> {
    others.iter().copied().chain(S::ALL.iter().map(|setting| setting.key)).collect()
}

/// The settings in which something differs from its base. Values are always within range.
#[derive(Clone, Debug, PartialEq)]
pub struct Overrides<S> {
    /// By their places in [`Settings::ALL`].
    values: BTreeMap<usize, f32>,
    of: PhantomData<S>,
}

impl<S> Default for Overrides<S> {
    fn default() -> Self {
        Self { values: BTreeMap::new(), of: PhantomData }
    }
}

impl<S: Settings> Overrides<S> {
    /// The overrides that turn `base` into `wanted`.
    pub fn between(base: &S, wanted: &S) -> Self {
        let mut overrides = Self::default();
        for setting in S::ALL.iter().filter(|it| (it.get)(base) != (it.get)(wanted)) {
            overrides.set(setting, (setting.get)(wanted));
        }
        overrides
    }

    pub fn get(&self, setting: &Setting<S>) -> Option<f32> {
        self.iter().find(|(it, _)| it.key == setting.key).map(|(_, value)| value)
    }

    pub fn set(&mut self, setting: &Setting<S>, value: f32) {
        let place = S::ALL.iter().position(|it| it.key == setting.key);
        self.values.extend(place.map(|it| (it, setting.range.nearest(value))));
    }

    pub fn reset(&mut self, setting: &Setting<S>) {
        self.values.retain(|place, _| S::ALL[*place].key != setting.key);
    }

    /// Makes a setting come to `value`, with an override only if `base` needs one.
    pub fn reach(&mut self, base: &S, setting: &Setting<S>, value: f32) {
        match self.get(setting) {
            Some(old) if old == value => {}
            _ if (setting.get)(base) == value => self.reset(setting),
            _ => self.set(setting, value),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// In the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting<S>, f32)> {
        self.values.iter().map(|(place, value)| (&S::ALL[*place], *value))
    }

    pub fn applied_to(&self, mut base: S) -> S {
        self.iter().for_each(|(setting, value)| (setting.set)(&mut base, value));
        base
    }
}

/// The type of a setting's field.
pub trait Scalar: Copy {
    fn to_value(self) -> f32;
    fn from_value(value: f32) -> Self;
}

impl Scalar for f32 {
    fn to_value(self) -> f32 {
        self
    }
    fn from_value(value: f32) -> Self {
        value
    }
}

impl Scalar for u32 {
    fn to_value(self) -> f32 {
        self as f32
    }
    fn from_value(value: f32) -> Self {
        value as Self
    }
}

impl Scalar for bool {
    fn to_value(self) -> f32 {
        self.into()
    }
    fn from_value(value: f32) -> Self {
        value != 0.0
    }
}

/// Declares an enum that a setting chooses from, with the names that files use.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $spelt:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant,)* }

        impl $name {
            const RANGE: $crate::settings::Range = $crate::settings::Range::Choice(&[$($spelt,)*]);
        }

        impl $crate::settings::Scalar for $name {
            fn to_value(self) -> f32 {
                f32::from(self as u8)
            }
            fn from_value(value: f32) -> Self {
                [$(Self::$variant,)*][value as usize]
            }
        }
    };
}

/// Declares a struct of settings. A field's doc comment is its help, and `for bots` marks a field
/// that only bots use.
macro_rules! settings {
    (@bots_only) => { false };
    (@bots_only bots) => { true };
    ($(#[$doc:meta])* $name:ident { $($group:literal {
        $($(#[doc = $help:literal])+ $key:ident $(for $who:ident)?: $type:ty = $default:expr, $range:expr;)*
    })* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $($($(#[doc = $help])+ pub $key: $type,)*)* }

        impl $crate::settings::Settings for $name {
            const DEFAULT: Self = Self { $($($key: $default,)*)* };
            const ALL: &[$crate::settings::Setting<Self>] = &[$($($crate::settings::Setting {
                key: stringify!($key),
                group: $group,
                help: concat!($($help),+).trim_ascii(),
                range: $range,
                bots_only: settings!(@bots_only $($who)?),
                get: |all| $crate::settings::Scalar::to_value(all.$key),
                set: |all, value| all.$key = $crate::settings::Scalar::from_value(value),
            },)*)*];
        }
    };
}

pub(crate) use {choice, settings};
