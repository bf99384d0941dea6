//! The JSON Schemas, which are made from the settings' declarations.

use bankshot_levels::arena::{self, BoxKind, FreeBox, TankSettings, Tile, presets};
use bankshot_levels::file::Opened;
use bankshot_levels::settings::{Range, Setting, Settings};
use bankshot_levels::{Expectation, Symbol, artillery, hover, invaders, limits, pack};
use serde_json::{Value, json};

fn decimal(number: f32) -> Value {
    serde_json::from_str(&number.to_string()).unwrap()
}

fn of_setting<S>(setting: &Setting<S>) -> Value {
    let [min, max] = setting.range.ends().map(decimal);
    let mut schema = match setting.range {
        Range::Number { .. } => json!({"type": "number", "minimum": min, "maximum": max}),
        Range::Whole { .. } => json!({"type": "integer", "minimum": min, "maximum": max}),
        Range::Switch => json!({"type": "boolean"}),
        Range::Choice(names) => json!({"enum": names}),
    };
    schema["description"] = format!("{} ({})", setting.help, setting.range.describe()).into();
    schema
}

fn table(required: &[&str], keys: Value) -> Value {
    json!({"type": "object", "required": required, "additionalProperties": false, "properties": keys})
}

/// Some keys, and then the settings of `S`.
fn with<S: Settings>(mut keys: Value, for_bots: bool) -> Value {
    S::ALL
        .iter()
        .filter(|it| for_bots || !it.bots_only)
        .for_each(|it| keys[it.key] = of_setting(it));
    keys
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn pair(min: f32, max: f32) -> Value {
    let number = json!({"type": "number", "minimum": decimal(min), "maximum": decimal(max)});
    json!({"type": "array", "minItems": 2, "maxItems": 2, "items": number})
}

fn name() -> Value {
    json!({"type": "string", "maxLength": limits::NAME_CHARS})
}

fn whole(min: u32, max: u32) -> Value {
    json!({"type": "integer", "minimum": min, "maximum": max})
}

fn rows<T: Symbol>() -> Value {
    let symbols: String = T::ALL
        .iter()
        .flat_map(|it| [it.symbol(), it.symbol().to_ascii_lowercase()])
        .map(|it| format!("\\x{:02x}", it as u8))
        .collect();
    let legend: Vec<_> = T::ALL.iter().map(|it| format!("{} {}", it.symbol(), it.name())).collect();
    json!({"type": "string", "pattern": format!("^[\\s{symbols}]+$"), "description": legend.join(", ")})
}

fn built_in() -> Vec<&'static str> {
    presets::bots().map(|it| it.name).collect()
}

fn colour() -> Value {
    json!({"type": "string", "pattern": "^#?[0-9a-fA-F]{6}$"})
}

fn spawns() -> Value {
    json!({"type": "array", "maxItems": limits::SPAWNS, "items": name()})
}

fn own_presets() -> Value {
    let bases = [built_in(), vec![presets::PLAYER.name]].concat();
    let keys =
        json!({"name": name(), "base": {"enum": bases}, "colour": colour(), "spawns": spawns()});
    list(table(&["name", "base"], with::<TankSettings>(keys, true)))
}

fn level_of(game: &str, required: &[&str], mut keys: Value) -> Value {
    let tick = whole(0, limits::CHECK_TICKS);
    let check = json!({"tank": name(), "expect": {"enum": Expectation::ALL.map(Expectation::verb)},
        "from_tick": tick, "to_tick": tick, "recording": {"type": "string"}});
    (keys["format"], keys["game"]) = (json!({"const": 1}), json!({"const": game}));
    ["name", "author", "briefing"].into_iter().for_each(|key| keys[key] = name());
    keys["import_notes"] = list(json!({"type": "string", "maxLength": limits::DESCRIPTION_CHARS}));
    keys["proof"] = table(
        &["level", "recording"],
        json!({"level": {"type": "string"}, "recording": {"type": "string"}}),
    );
    keys["check"] = list(table(&["tank", "expect", "from_tick", "to_tick"], check));
    json!({"if": {"properties": {"game": {"const": game}}}, "then": table(required, keys)})
}

fn artillery_keys() -> Value {
    fn own<S: artillery::Stocked>(mut keys: Value) -> Value {
        (keys["name"], keys["colour"]) = (name(), colour());
        keys["base"] = json!({"enum": S::STOCK.iter().map(|it| it.name).collect::<Vec<_>>()});
        list(table(&["name"], with::<S>(keys, true)))
    }
    let shells =
        json!({"type": "array", "minItems": 1, "maxItems": artillery::SLOTS, "items": name()});
    let tank = json!({"preset": name(), "at": pair(-limits::TERRAIN_REACH, limits::TERRAIN_REACH), "facing": {"enum": ["left", "right"]}, "team": name(), "shells": shells});
    let tanks = list(table(&["at"], with::<artillery::TankSettings>(tank, true)));
    json!({ "rules": table(&[], with::<artillery::Rules>(json!({}), true)), "terrain": table(&["columns"], json!({"columns": {"type": "string"}})),
 "shell": own::<artillery::ShellSettings>(json!({})), "preset": own::<artillery::TankSettings>(json!({"shells": shells})), "player": tanks, "bot": tanks })
}

fn hover_keys() -> Value {
    let (at, presets) = (
        pair(-limits::COORDINATE, limits::COORDINATE),
        hover::PRESETS.each_ref().map(|it| it.name),
    );
    let tank = json!({"preset": {"enum": presets}, "at": at, "heading": {"type": "number"}, "team": name()});
    let block = json!({"at": at, "size": pair(0.5, limits::PLATFORM_SIDE as f32), "angle": {"type": "number"}});
    let (tanks, blocks) = (
        list(table(&["at"], with::<hover::TankSettings>(tank, true))),
        list(table(&["at", "size"], with::<hover::BlockSettings>(block, true))),
    );
    json!({ "rules": table(&[], with::<hover::Rules>(json!({}), true)), "platform": table(&["tiles"], json!({"tiles": rows::<hover::Deck>()})),
 "player": tanks, "bot": tanks, "tower": blocks, "wall": blocks, "ramp": blocks })
}

fn level_schema() -> Value {
    let (at, signal) = (pair(-limits::COORDINATE, limits::COORDINATE), whole(0, limits::SIGNAL));
    let player = json!({"preset": name(), "at": at, "heading": {"type": "number"}, "team": name()});
    let mut bot = player.clone();
    (bot["preset"]["examples"], bot["signal"]) = (built_in().into(), signal.clone());
    bot["route"] = json!({"type": "array", "maxItems": limits::ROUTE_STOPS, "items": at});
    bot["spawns"] = spawns();
    let mut arena = json!({
        "rules": table(&[], with::<arena::Rules>(json!({}), true)),
        "board": table(&["tiles"], json!({"tiles": rows::<Tile>(), "ground": rows::<arena::Ground>(), "colour": colour()})),
        "preset": own_presets(),
        "player": list(table(&["at"], with::<TankSettings>(player, false))),
        "bot": list(table(&["preset", "at"], with::<TankSettings>(bot, true))),
    });
    for kind in BoxKind::ALL {
        let mut keys = json!({"at": at, "size": pair(FreeBox::MIN_SIDE, FreeBox::MAX_SIDE), "angle": {"type": "number"}});
        if matches!(kind, BoxKind::Door | BoxKind::Switch | BoxKind::Trigger) {
            keys["signal"] = signal.clone();
        }
        if kind == BoxKind::BLOCK {
            keys["tile"] =
                json!({"enum": Tile::ALL[1..].iter().map(|it| it.symbol()).collect::<Vec<_>>()});
        }
        arena[kind.key()] =
            list(table(&["at", "size", "tile"][..2 + usize::from(kind == BoxKind::BLOCK)], keys));
        arena[kind.key()]["description"] = kind.help().into();
    }
    let (at, kinds) = (pair(0.0, invaders::FIELD.x), invaders::KINDS.each_ref().map(|it| it.name));
    let swarm = json!({
        "rules": table(&[], with::<invaders::Rules>(json!({}), true)),
        "invader": list(table(&["at"], with::<invaders::InvaderSettings>(json!({"kind": {"enum": kinds}, "at": at}), true))),
        "block": list(table(&["at"], json!({"at": at}))),
    });
    let games = bankshot_levels::AnyLevel::blanks().map(|it| it.game());
    json!({"type": "object", "required": ["format", "game"], "properties": {"game": {"enum": games}},
        "allOf": [level_of("arena", &["board"], arena), level_of("invaders", &[], swarm), level_of("artillery", &["terrain"], artillery_keys()), level_of("hover", &["platform"], hover_keys())]})
}

fn pack_schema() -> Value {
    table(
        &["format", "name", "levels"],
        json!({
            "format": {"const": 1}, "name": name(), "author": name(), "licence": name(), "license": name(),
            "description": {"type": "string", "maxLength": limits::DESCRIPTION_CHARS},
            "version": {"type": ["string", "number"]},
            "lives": whole(1, limits::LIVES), "extra_life_every": whole(0, limits::PACK_LEVELS as u32),
            "endless": {"type": "boolean"},
            "levels": {"type": "array", "maxItems": limits::PACK_LEVELS, "items": name()},
            "preset": own_presets(),
        }),
    )
}

fn published(title: &str, mut schema: Value) -> Value {
    (schema["$schema"], schema["title"]) =
        ("http://json-schema.org/draft-07/schema#".into(), title.into());
    schema
}

/// By a validator that is not ours.
fn validator(schema: Value) -> impl Fn(&str) -> bool {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", published("", schema)).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |text| schemas.validate(&toml_edit::de::from_str::<Value>(text).unwrap(), index).is_ok()
}

#[test]
fn the_manuals_schemas_are_current() {
    for (file, schema) in [("level", level_schema()), ("pack", pack_schema())] {
        let text = serde_json::to_string_pretty(&published(&format!("A Bankshot {file}"), schema))
            .unwrap();
        crate::manual::assert_current(&format!("schema/{file}.json"), &(text + "\n"));
    }
}

#[test]
fn every_bundled_file_is_valid() {
    let (level, manifest) = (validator(level_schema()), validator(pack_schema()));
    for name in pack::bundled_names() {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/packs").join(name);
        let read = |file| std::fs::read_to_string(folder.join(file)).unwrap();
        assert!(manifest(&read(pack::MANIFEST)), "{name}");
        pack::Pack::bundled(name).unwrap().levels.iter().for_each(|it| {
            assert!(
                level(&std::fs::read_to_string(folder.join(it.file())).unwrap()),
                "{}",
                it.file()
            )
        });
    }
}

#[test]
fn the_schema_and_the_reader_agree_on_each_key_of_each_table() {
    let is_valid = validator(level_schema());
    let mut lines = [
        "route = [[1, 2]]",
        "route = [1, 2]",
        "signal = 3",
        "team = 'red'",
        "angle = 5",
        "wat = 1",
        "spawns = ['grey']",
        "tile = 'B'",
        "tile = '.'",
    ]
    .map(String::from)
    .to_vec();
    for setting in TankSettings::ALL
        .iter()
        .filter(|it| matches!(it.range, Range::Number { .. } | Range::Whole { .. }))
    {
        let [min, max] = setting.range.ends();
        lines.extend([min, min + 0.5, max + 1.0].map(|value| format!("{} = {value}", setting.key)));
    }
    for table in [
        "[[bot]]\npreset = 'grey'",
        "[[player]]",
        "[[door]]\nsize = [1, 1]",
        "[[wall]]\nsize = [1, 1]",
        "[[block]]\nsize = [1, 1]",
    ] {
        for line in &lines {
            let text = format!("{}{table}\nat = [1, 1]\n{line}", crate::DUEL);
            assert_eq!(is_valid(&text), Opened::from_text(&text).is_ok(), "{table}\n{line}");
        }
    }
}
