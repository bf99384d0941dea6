//! Reads TOML tables so that every error has a line and a remedy, and no key goes unnoticed.

use std::collections::BTreeMap;
use std::ops::{Range as Span, RangeInclusive};

use glam::Vec2;
use toml_edit::{Item, TableLike, Value};

use super::canonical;
use crate::error::quoted;
use crate::settings::{Overrides, Range, Settings};
use crate::{LevelError, limits};

/// The keys of one table.
pub struct Fields<'a> {
    text: &'a str,
    /// How messages call the table.
    title: String,
    /// The header of a `[table]`, or the whole of an inline one.
    pub(super) span: Span<usize>,
    pub(super) entries: BTreeMap<String, Field<'a>>,
}

/// One key and its value.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) text: &'a str,
    /// As the file spells it.
    pub(super) key: &'a str,
    pub(super) key_start: usize,
    pub(super) item: &'a Item,
}

impl<'a> Fields<'a> {
    pub(super) fn root(
        text: &'a str,
        title: &str,
        table: &'a dyn TableLike,
    ) -> Result<Self, LevelError> {
        Self::new(text, title.to_owned(), 0..0, table)
    }

    fn new(
        text: &'a str,
        title: String,
        span: Span<usize>,
        table: &'a dyn TableLike,
    ) -> Result<Self, LevelError> {
        let mut entries = BTreeMap::new();
        for (key, item) in table.iter() {
            let key_start =
                table.key(key).and_then(|key| key.span()).map_or(span.start, |it| it.start);
            let field = Field { text, key, key_start, item };
            if let Some(twin) = entries.insert(canonical(key), field) {
                let problem = format!("{} and {} are the same key", quoted(twin.key), quoted(key));
                return Err(field.error(problem, "Keep one spelling."));
            }
        }
        Ok(Self { text, title, span, entries })
    }

    pub fn error(&self, problem: impl Into<String>, remedy: impl Into<String>) -> LevelError {
        LevelError::new(problem, remedy).at(self.text, self.span.start)
    }

    /// Refuses the first key that is not `known`, naming the nearest that is.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), LevelError> {
        let unknown = self.entries.iter().filter(|(key, _)| !known.contains(&key.as_str()));
        match unknown.min_by_key(|(_, field)| field.key_start) {
            Some((key, field)) => Err(self.unknown_key(field, suggest(key, known))),
            None => Ok(()),
        }
    }

    fn unknown_key(&self, field: &Field<'_>, remedy: String) -> LevelError {
        field.error(format!("{} has no key {}", self.title, quoted(field.key)), remedy)
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.entries.get(key).copied()
    }

    pub fn require(&self, key: &str, example: &str) -> Result<Field<'a>, LevelError> {
        self.get(key).ok_or_else(|| {
            match self.entries.iter().find(|(other, _)| likeness(other, key) >= ALIKE) {
                Some((other, field)) => self.unknown_key(field, suggest(other, &[key])),
                None => {
                    self.error(format!("{} lacks `{key}`", self.title), format!("Add `{example}`."))
                }
            }
        })
    }

    /// The `[rules]` table, if there is one.
    pub fn rules<S: Settings>(&self) -> Result<Overrides<S>, LevelError> {
        let Some(rules) = self.get("rules").map(Field::table).transpose()? else {
            return Ok(Overrides::default());
        };
        rules.allow_only(&crate::settings::keys_with::<S>(&[]))?;
        rules.overrides()
    }

    /// Every setting of `S` that the table gives.
    pub fn overrides<S: Settings>(&self) -> Result<Overrides<S>, LevelError> {
        let mut overrides = Overrides::default();
        for (key, field) in &self.entries {
            if let Some(setting) = S::setting(key) {
                overrides.set(setting, field.within(setting.range)?);
            }
        }
        Ok(overrides)
    }
}

impl<'a> Field<'a> {
    pub fn error(self, problem: impl Into<String>, remedy: impl Into<String>) -> LevelError {
        LevelError::new(problem, remedy).at(self.text, self.key_start)
    }

    pub(super) fn value_span(self) -> Span<usize> {
        self.item.span().unwrap_or(self.key_start..self.key_start)
    }

    pub(super) fn expected(self, wanted: &str) -> LevelError {
        let found = match self.item {
            Item::Value(Value::String(text)) => format!("the text {}", quoted(text.value())),
            Item::Value(_) => quoted(&self.text[self.value_span()]),
            Item::ArrayOfTables(_) => "a list of tables".to_owned(),
            Item::Table(_) | Item::None => "a table".to_owned(),
        };
        self.error(format!("{} cannot be {found}", quoted(self.key)), format!("Write {wanted}."))
    }

    pub(super) fn finite(self) -> Result<f64, LevelError> {
        self.item
            .as_value()
            .and_then(finite)
            .ok_or_else(|| self.expected("a number, with no quotes"))
    }

    /// An angle in degrees, brought into 0 to 360.
    pub fn degrees(self) -> Result<f32, LevelError> {
        Ok(crate::arena::wrap_degrees(self.finite()?.rem_euclid(360.0) as f32))
    }

    /// Two numbers, each from `min` to `max`.
    pub fn pair(self, min: f32, max: f32) -> Result<Vec2, LevelError> {
        let pair = self.item.as_value().and_then(|value| pair(value, min..=max));
        pair.ok_or_else(|| {
            self.expected(&format!("two numbers from {min} to {max}, like [2.5, 4]"))
        })
    }

    /// A list of up to `most` points, none further than `far` from 0 on either axis.
    pub fn pairs(self, far: f32, most: usize) -> Result<Vec<Vec2>, LevelError> {
        let array = self.item.as_array().filter(|array| array.len() <= most);
        array.and_then(|array| array.iter().map(|it| pair(it, -far..=far)).collect()).ok_or_else(
            || {
                self.expected(&format!(
                    "up to {most} points within {far} tiles, like [[2.5, 4], [8, 4]]"
                ))
            },
        )
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> Result<u32, LevelError> {
        let (min, max) = range.into_inner();
        self.within(Range::whole(min, max, "")).map(|it| it as u32)
    }

    pub fn switch(self) -> Result<bool, LevelError> {
        self.within(Range::Switch).map(|it| it != 0.0)
    }

    /// Text without the spaces round it.
    pub fn text_within(self, most_chars: usize) -> Result<&'a str, LevelError> {
        let text =
            self.item.as_str().map(str::trim).filter(|text| text.chars().count() <= most_chars);
        text.ok_or_else(|| {
            self.expected(&format!("text in quotes, of at most {most_chars} characters"))
        })
    }

    /// Short text, or a number as it is written: a version may be either.
    pub fn name_or_number(self) -> Result<&'a str, LevelError> {
        let written = self.finite().ok().map(|_| &self.text[self.value_span()]);
        written.filter(|it| it.len() <= limits::NAME_CHARS).map_or_else(|| self.name(), Ok)
    }

    /// A list of short texts.
    pub fn names(self) -> Result<Vec<&'a str>, LevelError> {
        self.texts_within(limits::NAME_CHARS)
    }

    pub fn texts_within(self, most_chars: usize) -> Result<Vec<&'a str>, LevelError> {
        let name = |value: &'a Value| {
            value.as_str().map(str::trim).filter(|it| it.chars().count() <= most_chars)
        };
        let names = self.item.as_array().and_then(|array| array.iter().map(name).collect());
        names.ok_or_else(|| {
            self.expected(&format!(
                "a list like [\"one\", \"two\"], of at most {most_chars} characters each"
            ))
        })
    }

    /// Red, green and blue, from `#rrggbb`.
    pub fn colour(self) -> Result<[u8; 3], LevelError> {
        let digits = self
            .item
            .as_str()
            .map(|it| it.trim().trim_start_matches('#'))
            .filter(|it| it.len() == 6);
        let colour = digits.and_then(|it| u32::from_str_radix(it, 16).ok()).map(u32::to_be_bytes);
        colour
            .map(|[_, red, green, blue]| [red, green, blue])
            .ok_or_else(|| self.expected("a colour in quotes, like \"#d9487a\""))
    }

    /// Short text, without the spaces round it.
    pub fn name(self) -> Result<&'a str, LevelError> {
        self.text_within(limits::NAME_CHARS)
    }

    /// The index of the option that the value names.
    pub fn choice<'o>(self, options: impl Iterator<Item = &'o str>) -> Result<usize, LevelError> {
        let options: Vec<&str> = options.collect();
        let Some(given) = self.item.as_str() else {
            return Err(self.expected(&format!("one of these in quotes: {}", options.join(", "))));
        };
        let word = canonical(given);
        let exact = options.iter().position(|option| *option == word);
        exact
            .or_else(|| options.iter().position(|option| option.replace(' ', "_") == word))
            .ok_or_else(|| {
                let problem = format!("{} cannot be {}", quoted(self.key), quoted(given));
                self.error(problem, suggest(&word, &options))
            })
    }

    fn within(self, range: Range) -> Result<f32, LevelError> {
        let kind = match range {
            Range::Choice(options) => return Ok(self.choice(options.iter().copied())? as f32),
            Range::Switch => {
                let on = self.item.as_bool();
                return on
                    .map(f32::from)
                    .ok_or_else(|| self.expected("true or false, with no quotes"));
            }
            Range::Number { .. } => "number",
            Range::Whole { .. } => "whole number",
        };
        let value = self.finite()? as f32;
        if range.nearest(value) == value {
            Ok(value)
        } else {
            Err(self.expected(&format!("a {kind} from {}", range.describe())))
        }
    }

    /// The value as one `[table]`.
    pub fn table(self) -> Result<Fields<'a>, LevelError> {
        let title = format!("[{}]", canonical(self.key));
        match self.item.as_table_like() {
            Some(table) => Fields::new(self.text, title, self.value_span(), table),
            None => Err(self.expected(&format!("its keys under one {title} heading"))),
        }
    }

    /// The value as a list of `[[tables]]`.
    pub fn tables(self) -> Result<Vec<Fields<'a>>, LevelError> {
        let title = format!("[[{}]]", canonical(self.key));
        let wrong = || self.expected(&format!("each one under its own {title} heading"));
        let fields = |span: Option<Span<usize>>, table: &'a dyn TableLike| {
            Fields::new(self.text, title.clone(), span.unwrap_or_default(), table)
        };
        match self.item {
            Item::ArrayOfTables(tables) => tables.iter().map(|it| fields(it.span(), it)).collect(),
            Item::Value(Value::Array(values)) => values
                .iter()
                .map(|it| fields(it.span(), it.as_inline_table().ok_or_else(wrong)?))
                .collect(),
            _ => Err(wrong()),
        }
    }
}

fn pair(value: &Value, range: RangeInclusive<f32>) -> Option<Vec2> {
    let array = value.as_array().filter(|array| array.len() == 2)?;
    let number = |index| Some(finite(array.get(index)?)? as f32).filter(|it| range.contains(it));
    Some(Vec2::new(number(0)?, number(1)?))
}

fn finite(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|it| it.is_finite())
}

/// From this [`likeness`] up, a word is taken for a slip of the other.
const ALIKE: f64 = 0.6;

fn likeness(word: &str, real: &str) -> f64 {
    // Edit distance is quadratic, and no real key is this long.
    let word: String = word.chars().take(64).collect();
    strsim::normalized_damerau_levenshtein(&word, real)
}

/// A remedy for a word that is none of the real ones.
pub fn suggest(word: &str, real: &[&str]) -> String {
    let scored = real.iter().map(|option| (likeness(word, option), option));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, nearest)) if score >= ALIKE => format!("Did you mean `{nearest}`?"),
        Some((_, nearest)) => {
            format!("The nearest is `{nearest}`; choose from {}.", real.join(", "))
        }
        None => "Remove it.".to_owned(),
    }
}
