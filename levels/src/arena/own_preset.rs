//! Presets that a level or a pack defines for itself.

use std::sync::Arc;

use super::{Preset, TankSettings, presets};
use crate::error::quoted;
use crate::settings::{Overrides, keys_with};
use crate::text::{Field, Fields, Section};
use crate::{Items, LevelError, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct OwnPreset {
    /// As [`Self::spelling`] gives it. It hides a built-in preset of the same name.
    pub name: String,
    pub base: &'static Preset,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub overrides: Overrides<TankSettings>,
    /// The presets of the tanks that it spawns. With none, those of its base.
    pub spawns: Vec<String>,
}

impl OwnPreset {
    /// One that differs from `base` in its name alone.
    pub fn like(base: &'static Preset, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            base,
            colour: base.colour,
            overrides: Overrides::default(),
            spawns: Vec::new(),
        }
    }

    pub fn settings(&self) -> TankSettings {
        self.overrides.applied_to(self.base.settings)
    }

    /// `Big Boss` as `big_boss`.
    pub fn spelling(name: &str) -> String {
        crate::text::canonical(name).chars().take(limits::NAME_CHARS).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnPresets(Items<Arc<OwnPreset>>);

impl OwnPresets {
    pub(crate) const SECTION: &str = "preset";

    pub fn iter(&self) -> impl Iterator<Item = &Arc<OwnPreset>> + Clone {
        self.0.values()
    }

    pub fn named(&self, name: &str) -> Option<&Arc<OwnPreset>> {
        self.iter().find(|preset| preset.name == name)
    }

    /// Adds a preset, or replaces the one of its name.
    pub(super) fn define(&mut self, preset: Arc<OwnPreset>) -> Result<(), LevelError> {
        if let Some(old) = self.0.find_mut(|_, old| old.name == preset.name) {
            *old = preset;
        } else if preset.name.is_empty() {
            return Err(LevelError::new("a preset needs a name", "Give it one."));
        } else if self.0.count() >= limits::PRESETS {
            return Err(LevelError::new(
                format!("there can be {} presets at most", limits::PRESETS),
                "Remove some.",
            ));
        } else {
            self.0.push(preset);
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.retain(|_, preset| preset.name != name);
    }

    /// `shared` are the presets of the pack, which its tanks may spawn too.
    pub(crate) fn read(root: &Fields<'_>, shared: &Self) -> Result<Self, LevelError> {
        let (mut all, bases) = (Self::default(), || presets::bots().chain([&presets::PLAYER]));
        let tables = root.get(Self::SECTION).map(Field::tables).transpose()?.unwrap_or_default();
        let names =
            tables.iter().take(limits::PRESETS).filter_map(|table| table.get("name")?.name().ok());
        let names: Vec<_> =
            names.map(OwnPreset::spelling).chain(shared.iter().map(|it| it.name.clone())).collect();
        for table in &tables {
            table.allow_only(&keys_with::<TankSettings>(&["name", "base", "colour", "spawns"]))?;
            let name = OwnPreset::spelling(table.require("name", "name = \"boss\"")?.name()?);
            if all.named(&name).is_some() {
                return Err(
                    table.error(format!("two presets are named {}", quoted(&name)), "Rename one.")
                );
            }
            let base =
                table.require("base", "base = \"grey\"")?.choice(bases().map(|it| it.name))?;
            let base = bases().nth(base).unwrap_or(&presets::PLAYER);
            let colour = table.get("colour").map_or(Ok(base.colour), Field::colour)?;
            let preset = OwnPreset {
                name,
                base,
                colour,
                overrides: table.overrides()?,
                spawns: read_spawns(table, names.iter().map(String::as_str))?,
            };
            all.define(Arc::new(preset))
                .map_err(|error| table.error(error.problem, error.remedy))?;
        }
        Ok(all)
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> {
        self.0.iter().map(|(id, preset)| {
            let mut section = Section::item(Self::SECTION, id)
                .text("name", &preset.name)
                .text("base", preset.base.name);
            if preset.colour != preset.base.colour {
                section = section.colour("colour", preset.colour);
            }
            section.names("spawns", &preset.spawns).overrides(&preset.overrides)
        })
    }
}

/// A table's `spawns`, each of which is one of `own` or a built-in preset.
pub(super) fn read_spawns<'a>(
    table: &Fields<'_>,
    own: impl Iterator<Item = &'a str> + Clone,
) -> Result<Vec<String>, LevelError> {
    let Some(field) = table.get("spawns") else { return Ok(Vec::new()) };
    let names = field.names()?;
    if names.len() > limits::SPAWNS {
        return Err(field
            .error(format!("`spawns` can hold {} names at most", limits::SPAWNS), "Remove some."));
    }
    let known = |name: &str| {
        let spelt = OwnPreset::spelling(name);
        let is_known = own.clone().any(|it| it == spelt) || Preset::named(&spelt).is_some();
        let remedy = "Name a built-in preset, or a [[preset]] of this level or its pack.";
        is_known.then_some(spelt).ok_or_else(|| {
            field.error(format!("there is no preset {} to spawn", quoted(name)), remedy)
        })
    };
    names.into_iter().map(known).collect()
}
