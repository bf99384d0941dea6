//! A file's custom tanks, which become presets of the levels that use them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::File;
use super::tankson::Scanner;
use crate::arena::{OwnPreset, Preset, TankSettings, presets};
use crate::error::quoted;
use crate::import::{Draft, Notes};
use crate::settings::{Overrides, Settings as _};
use crate::{LevelError, limits};

mod properties;

/// A tank's name there, in lower case. One that is defined inside another has that one's name, a
/// `-` and a number, which no level can spell.
type Name = String;

enum Definition {
    Tank {
        preset: OwnPreset,
        spawns: Vec<Name>,
        notes: Notes,
    },
    /// It is whatever another tank is.
    Reference(Name),
}

#[derive(Default)]
pub struct CustomTanks {
    definitions: BTreeMap<Name, Definition>,
    /// Whose each preset's name is, since two names can have one spelling.
    spellings: BTreeMap<String, Name>,
    /// Built-in tanks that are spawned as such, whatever custom tank has their name.
    built_ins: BTreeMap<Name, &'static Preset>,
}

fn reference(tank: &Value) -> Option<Name> {
    (tank["obj_type"] == "tank_ref")
        .then(|| tank["tank"].as_str().unwrap_or_default().to_lowercase())
}

impl CustomTanks {
    pub fn read(file: File<'_>) -> Result<Self, LevelError> {
        let mut all = Self::default();
        for line in file.section("tanks") {
            all.read_line(line).map_err(|error| file.place(error, line))?;
        }
        for (name, preset) in std::mem::take(&mut all.built_ins) {
            let plain = preset.label().to_lowercase();
            let definition = if all.definitions.contains_key(&plain) {
                Definition::Tank {
                    preset: OwnPreset::like(preset, &all.spell(&name)),
                    spawns: Vec::new(),
                    notes: Notes::default(),
                }
            } else {
                Definition::Reference(plain)
            };
            all.definitions.insert(name, definition);
        }
        Ok(all)
    }

    fn read_line(&mut self, line: &str) -> Result<(), LevelError> {
        if line.len() > limits::IMPORTED_TANK_BYTES {
            let problem = format!(
                "this custom tank is over the limit of {} kB",
                limits::IMPORTED_TANK_BYTES / 1_000
            );
            return Err(LevelError::new(problem, "Make it simpler."));
        }
        let mut scanner = Scanner::new(line);
        // In a crusade, the numbers of the levels that use it come first.
        let listed = line.strip_prefix('[').and_then(|it| it.split_once(']'));
        if let Some((_, rest)) = listed
            .filter(|(list, _)| list.chars().all(|it| it.is_ascii_digit() || ", ".contains(it)))
        {
            scanner.rest = rest.trim_start();
        }
        let tank = if scanner.rest.starts_with('[') {
            scanner.legacy_tank()?
        } else {
            scanner.tankson()?
        };
        let name = match &tank["name"] {
            Value::String(name) => name.to_lowercase(),
            _ if tank.is_object() => "null".to_owned(),
            _ => return Err(scanner.error("it turns out to be no tank")),
        };
        self.define(name, &tank)
    }

    fn define(&mut self, name: Name, tank: &Value) -> Result<(), LevelError> {
        if self.definitions.len() >= limits::IMPORTED_TANKS {
            return Err(LevelError::new(
                format!("there are over {} custom tanks", limits::IMPORTED_TANKS),
                "Remove some.",
            ));
        }
        let definition = match reference(tank) {
            Some(other) => Definition::Reference(other),
            None => {
                let mut notes = Notes::default();
                let spawns = self.spawns(&name, tank)?;
                let mut note =
                    |what: &str| notes.add(format!("Custom tank {}: {what}", quoted(&name)));
                let wanted = properties::blueprint(tank, !spawns.is_empty(), &mut note).settings();
                let base = presets::plainest_of("crusades");
                let overrides = Overrides::between(&base.settings, &wanted);
                let reached = overrides.applied_to(base.settings);
                for setting in
                    TankSettings::ALL.iter().filter(|it| (it.get)(&reached) != (it.get)(&wanted))
                {
                    note(&format!("`{}` was limited to {}", setting.key, (setting.get)(&reached)));
                }
                let colour = properties::colour(tank);
                Definition::Tank {
                    preset: OwnPreset {
                        colour,
                        overrides,
                        ..OwnPreset::like(base, &self.spell(&name))
                    },
                    spawns,
                    notes,
                }
            }
        };
        self.definitions.insert(name, definition);
        Ok(())
    }

    fn spell(&mut self, name: &Name) -> String {
        let short = crate::import::clipped(name, limits::NAME_CHARS / 2);
        let suffixes = std::iter::once(String::new())
            .chain((self.spellings.len()..).map(|number| format!("_{number}")));
        let mut spellings =
            suffixes.map(|suffix| OwnPreset::spelling(&format!("crusades/{short}{suffix}")));
        let spelt = spellings
            .find(|it| self.spellings.get(it).is_none_or(|owner| owner == name))
            .unwrap_or_default();
        self.spellings.insert(spelt.clone(), name.clone());
        spelt
    }

    /// Each name is repeated in proportion to its weight.
    fn spawns(&mut self, parent: &Name, tank: &Value) -> Result<Vec<Name>, LevelError> {
        let mut weighted = Vec::new();
        for (number, entry) in (1..).zip(tank["spawned_tanks"].as_array().into_iter().flatten()) {
            let (child, weight) = (&entry["tank"], entry["weight"].as_f64().unwrap_or(1.0));
            if child.is_object() && weight > 0.0 {
                let name = reference(child)
                    .unwrap_or_else(|| format!("{}-{number}", crate::import::short(parent)));
                let built_in = Preset::named(&format!("crusades/{name}"))
                    .filter(|_| child["built_in"] == true);
                if reference(child).is_none() {
                    self.define(name.clone(), child)?;
                }
                self.built_ins.extend(built_in.map(|preset| (format!("{name}-built-in"), preset)));
                let name = if built_in.is_some() { format!("{name}-built-in") } else { name };
                weighted.push((name, weight));
            }
        }
        if weighted.len() > limits::SPAWNS {
            return Err(LevelError::new(
                format!("a tank spawns over {} kinds of tank", limits::SPAWNS),
                "Remove some.",
            ));
        }
        let (least, total) = weighted
            .iter()
            .fold((f64::MAX, 0.0), |(least, total), (_, it)| (it.min(least), total + it));
        let unit = least.max(total / (limits::SPAWNS - weighted.len()).max(1) as f64);
        let repeated = weighted.into_iter().flat_map(|(name, weight)| {
            std::iter::repeat_n(name, ((weight / unit).round() as usize).max(1))
        });
        Ok(repeated.take(limits::SPAWNS).collect())
    }

    /// The tank that a name comes to. A ring of references comes to the built-in tank of that name.
    fn resolve<'a>(&'a self, name: &'a Name) -> (&'a Name, Option<&'a Definition>) {
        let follow = |name: &&Name| match self.definitions.get(*name) {
            Some(Definition::Reference(other)) => Some(other),
            _ => None,
        };
        let last = std::iter::successors(Some(name), follow)
            .take(limits::IMPORTED_DEPTH)
            .find(|it| follow(it).is_none());
        last.map_or((name, None), |last| (last, self.definitions.get(last)))
    }

    fn preset_name(&self, name: &Name) -> String {
        match self.resolve(name) {
            (_, Some(Definition::Tank { preset, .. })) => preset.name.clone(),
            (name, _) => OwnPreset::spelling(&format!("crusades/{name}")),
        }
    }

    /// Gives the level the presets of a tank and of all that it spawns. Returns the name of the first.
    pub fn bring(&self, name: &Name, draft: &mut Draft) -> Result<String, LevelError> {
        let mut waiting = vec![name.clone()];
        while let Some(name) = waiting.pop() {
            let spelt = self.preset_name(&name);
            if draft.level.own_presets().any(|it| it.name == spelt) {
                continue;
            }
            if let (_, Some(Definition::Tank { preset, spawns, notes })) = self.resolve(&name) {
                let names = spawns.iter().map(|it| self.preset_name(it)).collect();
                draft.level.define_preset(OwnPreset { spawns: names, ..preset.clone() })?;
                draft.notes.add_all(notes);
                waiting.extend(spawns.iter().cloned());
            } else if let Some(preset) = Preset::named(&spelt) {
                if ["Mimic", "Lightpink"].contains(&preset.label().as_str()) {
                    draft.notes.add(format!(
                        "Tanks of type `{}` do not transform",
                        preset.label().to_lowercase()
                    ));
                }
            } else {
                draft.known(&spelt, presets::plainest_of("crusades"))?;
            }
        }
        Ok(self.preset_name(name))
    }
}
