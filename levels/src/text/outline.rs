//! What a file should say, apart from how its author spelt and arranged it.

use glam::Vec2;
use toml_writer::{ToTomlValue as _, TomlStringBuilder};

use crate::settings::{Overrides, Range, Settings};
use crate::{Grid, ItemId, Symbol};

/// One table of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// Empty for the keys at the top of the file.
    pub(super) name: &'static str,
    /// Present on each `[[item]]` of a list.
    pub(super) id: Option<ItemId>,
    pub(super) entries: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// TOML that is replaced as a whole.
    Line(String),
    Rows(Vec<String>),
}

impl Value {
    pub(super) fn print(&self) -> String {
        match self {
            Self::Line(line) => line.clone(),
            Self::Rows(rows) => format!("'''\n{}\n'''", rows.join("\n")),
        }
    }
}

impl Section {
    pub(crate) fn root() -> Self {
        Self::table("")
    }

    pub fn table(name: &'static str) -> Self {
        Self { name, id: None, entries: Vec::new() }
    }

    pub fn item(name: &'static str, id: ItemId) -> Self {
        Self { id: Some(id), ..Self::table(name) }
    }

    fn line(mut self, key: &'static str, toml: String) -> Self {
        self.entries.push((key, Value::Line(toml)));
        self
    }

    pub fn number(self, key: &'static str, number: f32) -> Self {
        self.line(key, number.to_string())
    }

    pub fn switch(self, key: &'static str, on: bool) -> Self {
        self.line(key, on.to_string())
    }

    pub fn pair(self, key: &'static str, pair: Vec2) -> Self {
        self.line(key, format!("[{}, {}]", pair.x, pair.y))
    }

    /// Left out if there are none.
    pub fn pairs(self, key: &'static str, pairs: &[Vec2]) -> Self {
        let pairs: Vec<_> = pairs.iter().map(|it| format!("[{}, {}]", it.x, it.y)).collect();
        if pairs.is_empty() { self } else { self.line(key, format!("[{}]", pairs.join(", "))) }
    }

    pub fn text(self, key: &'static str, text: &str) -> Self {
        self.line(key, quote(text))
    }

    pub fn colour(self, key: &'static str, [red, green, blue]: [u8; 3]) -> Self {
        self.text(key, &format!("#{red:02x}{green:02x}{blue:02x}"))
    }

    /// A list on one line. Left out if there are none.
    pub fn names(self, key: &'static str, names: &[String]) -> Self {
        let names: Vec<_> = names.iter().map(|it| quote(it)).collect();
        if names.is_empty() { self } else { self.line(key, format!("[{}]", names.join(", "))) }
    }

    /// A list, with a line for each text.
    pub fn texts<'a>(self, key: &'static str, texts: impl Iterator<Item = &'a str>) -> Self {
        let lines: String = texts.map(|text| format!("  {},\n", quote(text))).collect();
        self.line(key, format!("[\n{lines}]"))
    }

    pub fn grid<T: Symbol>(self, key: &'static str, grid: &Grid<T>) -> Self {
        self.lines(key, grid.spelt())
    }

    /// In one multi-line string. There is at least one, and none needs an escape.
    pub fn lines(mut self, key: &'static str, lines: Vec<String>) -> Self {
        self.entries.push((key, Value::Rows(lines)));
        self
    }

    pub fn overrides<S: Settings>(self, overrides: &Overrides<S>) -> Self {
        overrides.iter().fold(self, |section, (setting, value)| match setting.range {
            Range::Choice(_) => section.text(setting.key, &setting.range.show(value)),
            _ => section.line(setting.key, setting.range.show(value)),
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.entries.iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    pub(super) fn assignments(&self) -> impl Iterator<Item = String> {
        self.entries.iter().map(|(key, value)| assignment(key, value))
    }

    /// The section under the heading `name`, after a blank line. Nothing if it has no keys.
    pub(super) fn print_as(&self, name: &str) -> String {
        let heading = match self.id {
            _ if name.is_empty() || self.entries.is_empty() => String::new(),
            Some(_) => format!("\n[[{name}]]\n"),
            None => format!("\n[{name}]\n"),
        };
        self.assignments().fold(heading, |text, line| text + &line + "\n")
    }
}

fn quote(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

pub(super) fn assignment(key: &str, value: &Value) -> String {
    format!("{key} = {}", value.print())
}

pub(super) fn print(outline: &[Section]) -> String {
    outline.iter().map(|section| section.print_as(section.name)).collect()
}
