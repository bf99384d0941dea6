//! The types of tank or of shell that a level can use: its own, and then the built-in ones.

use std::sync::Arc;

use super::stock::{Stock, Stocked};
use crate::settings::{Overrides, keys_with};
use crate::text::{Field, Fields, Section, canonical, suggest};
use crate::{Items, LevelError, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Kind<S: 'static> {
    pub name: String,
    pub base: &'static Stock<S>,
    pub colour: [u8; 3],
    pub overrides: Overrides<S>,
    /// Of a tank. With none, it has those of its base.
    pub shells: Vec<String>,
}

impl<S: Stocked> Kind<S> {
    pub fn of(base: &'static Stock<S>) -> Self {
        Self {
            name: base.name.to_owned(),
            base,
            colour: base.colour,
            overrides: Overrides::default(),
            shells: Vec::new(),
        }
    }

    pub fn settings(&self) -> S {
        self.overrides.applied_to(self.base.settings)
    }

    pub fn shells(&self) -> Vec<String> {
        if self.shells.is_empty() {
            self.base.shells.iter().map(|it| (*it).to_owned()).collect()
        } else {
            self.shells.clone()
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kinds<S: Stocked>(Items<Arc<Kind<S>>>);

impl<S: Stocked> Default for Kinds<S> {
    fn default() -> Self {
        Self(Items::default())
    }
}

impl<S: Stocked> Kinds<S> {
    pub fn own(&self) -> impl Iterator<Item = &Arc<Kind<S>>> + Clone {
        self.0.values()
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.own().any(|it| it.name == name)
    }

    /// One of its own hides a built-in one of the same name.
    pub fn all(&self) -> impl Iterator<Item = Arc<Kind<S>>> {
        self.own().cloned().chain(
            S::STOCK.iter().filter(|it| !self.is_own(it.name)).map(|it| Arc::new(Kind::of(it))),
        )
    }

    /// Or else the usual one.
    pub fn named(&self, name: &str) -> Arc<Kind<S>> {
        self.all().find(|it| it.name == name).unwrap_or_else(|| Arc::new(Kind::of(&S::STOCK[0])))
    }

    /// In place of any of its name.
    pub(super) fn define(&mut self, kind: Kind<S>) -> Result<(), LevelError> {
        let is_full = self.0.count() >= limits::PRESETS;
        match self.0.find_mut(|_, it| it.name == kind.name) {
            Some(old) => *old = Arc::new(kind),
            None if is_full => {
                return Err(LevelError::new(
                    format!("a level can define {} of [[{}]] at most", limits::PRESETS, S::SECTION),
                    "Remove some.",
                ));
            }
            None => _ = self.0.push(Arc::new(kind)),
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.retain(|_, it| it.name != name);
    }

    /// `given`, as it is spelt here.
    pub(super) fn spelling(&self, field: Field<'_>, given: &str) -> Result<String, LevelError> {
        let (name, known) = (
            canonical(given),
            self.own().map(|it| &*it.name).chain(S::STOCK.iter().map(|it| it.name)),
        );
        if known.clone().any(|it| it == name) {
            Ok(name)
        } else {
            Err(field.error(
                format!("there is no {} {}", S::SECTION, crate::error::quoted(given)),
                suggest(&name, &known.collect::<Vec<_>>()),
            ))
        }
    }

    /// `shells` reads that key, for the kinds that have it.
    pub(super) fn read(
        root: &Fields<'_>,
        shells: impl Fn(&Fields<'_>) -> Result<Vec<String>, LevelError>,
    ) -> Result<Self, LevelError> {
        let (mut kinds, keys) = (Self::default(), ["name", "base", "colour", "shells"]);
        for table in root.get(S::SECTION).map(Field::tables).transpose()?.unwrap_or_default() {
            table.allow_only(&keys_with::<S>(&keys[..3 + S::STOCK[0].shells.len().min(1)]))?;
            let field = table.require("name", "name = \"mine\"")?;
            let name = canonical(field.name()?);
            if name.is_empty() || kinds.is_own(&name) {
                return Err(
                    field.error("this name is empty or taken", "Give each a name of its own.")
                );
            }
            let namesake = S::STOCK.iter().position(|it| it.name == name).unwrap_or_default();
            let base = &S::STOCK[table
                .get("base")
                .map_or(Ok(namesake), |it| it.choice(S::STOCK.iter().map(|it| it.name)))?];
            let colour = table.get("colour").map_or(Ok(base.colour), Field::colour)?;
            let kind =
                Kind { name, base, colour, overrides: table.overrides()?, shells: shells(&table)? };
            kinds.define(kind).map_err(|error| table.error(error.problem, error.remedy))?;
        }
        Ok(kinds)
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = Section> {
        self.0.iter().map(|(id, it)| {
            Section::item(S::SECTION, id)
                .text("name", &it.name)
                .text("base", it.base.name)
                .colour("colour", it.colour)
                .names("shells", &it.shells)
                .overrides(&it.overrides)
        })
    }
}
