//! Levels and crusades of Tanks: The Crusades. Both are lines of text in sections.

mod custom;
mod legacy;
mod level;
mod tankson;

use self::custom::CustomTanks;
use super::{Budget, Imported, Notes};
use crate::LevelError;
use crate::error::quoted;
use crate::pack::About;

/// Each section that has no counterpart here, and what to say of it.
const LEFT_OUT: [(&str, &str); 5] = [
    ("coins", "Coins were left out"),
    ("shop", "The shop was left out"),
    ("items", "The player's items were left out"),
    ("builds", "The player's builds were left out"),
    ("build_overrides", "The player's builds were left out"),
];
const SECTIONS: [&str; 4] = ["level", "levels", "properties", "tanks"];

/// The whole file, for placing errors.
#[derive(Clone, Copy)]
struct File<'a>(&'a str);

impl<'a> File<'a> {
    /// Puts an error on the line of `part`, which is a slice of the file.
    fn place(self, error: LevelError, part: &str) -> LevelError {
        error.at(self.0, part.as_ptr().addr().saturating_sub(self.0.as_ptr().addr()))
    }

    fn number(self, field: &str, entry: &str, form: &str) -> Result<f32, LevelError> {
        field.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
            let problem = format!("{} in {} is not a number", quoted(field), quoted(entry));
            self.place(LevelError::new(problem, format!("Write it as {form}.")), entry)
        })
    }

    /// A number that may be left out.
    fn number_or(
        self,
        usual: f32,
        field: &str,
        entry: &str,
        form: &str,
    ) -> Result<f32, LevelError> {
        if field.is_empty() { Ok(usual) } else { self.number(field, entry, form) }
    }

    /// Each line that is not blank, with the word that opened its section.
    fn lines(self) -> impl Iterator<Item = (&'static str, &'a str)> + Clone {
        let lines = self.0.lines().map(str::trim).filter(|line| !line.is_empty());
        let sectioned = lines.scan("", |section, line| {
            let mut words = SECTIONS.into_iter().chain(LEFT_OUT.map(|(word, _)| word));
            let word = words.find(|word| word.eq_ignore_ascii_case(line));
            *section = word.unwrap_or(section);
            Some(word.is_none().then_some((*section, line)))
        });
        sectioned.flatten()
    }

    fn section(self, name: &'static str) -> impl Iterator<Item = &'a str> + Clone {
        self.lines().filter(move |(section, _)| *section == name).map(|(_, line)| line)
    }

    /// The level string at the start of `text`, and what follows it.
    fn level_string(self, text: &'a str) -> Result<(&'a str, &'a str), LevelError> {
        let parts = text.split_once('{').and_then(|(_, rest)| rest.split_once('}'));
        parts.filter(|(inside, _)| inside.contains('|')).ok_or_else(|| {
            let remedy = "A level looks like {28,18|4-5-hard|2-2-player-0}. A library of items or tanks holds none.";
            self.place(LevelError::new("there is no whole level string here", remedy), text)
        })
    }
}

/// The first `N` fields, with empty ones for those that are missing.
fn fields<const N: usize>(entry: &str, separator: char) -> [&str; N] {
    let mut fields = entry.split(separator).map(str::trim);
    std::array::from_fn(|_| fields.next().unwrap_or(&entry[entry.len()..]))
}

pub fn read(bytes: &[u8], mut about: About) -> Result<Imported, LevelError> {
    let text = super::text(bytes)?.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n");
    let (file, mut notes, mut budget) = (File(&text), Notes::default(), Budget::default());
    let has_levels = text.lines().any(|line| line.trim().eq_ignore_ascii_case("levels"));
    // The first crusades had no sections: a line of lives, then the levels.
    let first_line = file
        .section("")
        .next()
        .filter(|it| !has_levels && it.starts_with(|it: char| it.is_ascii_digit()));
    let is_lone = !has_levels && first_line.is_none();
    for (section, note) in LEFT_OUT {
        if file.section(section).any(|line| line != "0") {
            notes.add(if section == "items" && !is_lone { "The shop was left out" } else { note });
        }
    }
    let customs = CustomTanks::read(file)?;
    if is_lone {
        let (string, _) = file.level_string(&text)?;
        let level =
            level::read(file, string, &customs, &notes, &mut budget)?.finish(&about.name, "");
        return Ok(Imported { about, levels: vec![level], is_lone });
    }

    let properties = first_line.or(file.section("properties").next()).unwrap_or("3,3");
    let ([lives, bonus, _, respawn], form) = (fields(properties, ','), "LIVES,BONUS_EVERY");
    about.lives = super::lives(file.number_or(3.0, lives, properties, form)?, &mut notes);
    about.extra_life_every = (file.number_or(3.0, bonus, properties, form)? as u32)
        .min(crate::limits::PACK_LEVELS as u32);
    if respawn.eq_ignore_ascii_case("false") {
        notes.add("Destroyed tanks come back when the level is tried again");
    }
    let lines = file.section(if has_levels { "levels" } else { "" }).skip(usize::from(!has_levels));
    super::check_level_count(lines.clone().count())
        .map_err(|error| file.place(error, lines.clone().last().unwrap_or(&text)))?;
    let levels = (1..).zip(lines).map(|(number, line)| {
        let (string, rest) = file.level_string(line)?;
        let given =
            rest.split_once("name=").map(|(_, name)| name.trim()).filter(|name| !name.is_empty());
        let name = given.map_or_else(|| format!("Battle {number}"), str::to_owned);
        Ok(level::read(file, string, &customs, &notes, &mut budget)?.finish(&name, ""))
    });
    Ok(Imported { levels: levels.collect::<Result<_, LevelError>>()?, about, is_lone })
}
