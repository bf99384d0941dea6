//! The older syntax of a custom tank, `[key=value;key=value]`, read into what TanksON would give.

use serde_json::{Map, Value, json};

use super::tankson::{Scanner, scalar};
use crate::LevelError;

/// The fields of an item that follow its kind.
const BULLET: [&str; 13] = [
    "bullet_type",
    "effect",
    "speed",
    "bounces",
    "damage",
    "max_live_bullets",
    "cooldown",
    "size",
    "recoil",
    "heavy",
    "accuracy_spread_angle",
    "shot_count",
    "multishot_spread_angle",
];
const MINE: [&str; 8] = [
    "timer",
    "triggered_timer",
    "damage_radius",
    "damage",
    "max_live_mines",
    "cooldown",
    "size",
    "destroys_obstacles",
];

impl Scanner<'_> {
    pub fn legacy_tank(&mut self) -> Result<Value, LevelError> {
        if self.eat("*") {
            return Ok(Value::Null);
        }
        if self.eat("<") {
            let name = self.until(|it| it == '>');
            return self
                .expect(">")
                .map(|()| json!({ "obj_type": "tank_ref", "tank": name, "built_in": true }));
        }
        self.expect("[")?;
        self.nested(|it| {
            let mut tank = Map::new();
            while !it.eat("]") {
                let key = it.until(|it| "=;]".contains(it)).trim();
                it.expect("=")?;
                tank.insert(key.to_owned(), it.legacy_value(key)?);
                if !it.rest.starts_with(']') {
                    it.expect(";")?;
                }
            }
            Ok(tank.into())
        })
    }

    fn legacy_value(&mut self, key: &str) -> Result<Value, LevelError> {
        if key.ends_with("_tank") || ["*;", "*]"].iter().any(|it| self.rest.starts_with(it)) {
            self.legacy_tank()
        } else if self.eat("[") {
            let value = match key {
                "spawned_tanks" => self.spawned_tanks()?,
                "bullet" => bullet(item(self.until(|it| it == ']'), &BULLET)),
                "mine" => mine(item(self.until(|it| it == ']'), &MINE)),
                _ => self.until(|it| it == ']').into(),
            };
            self.expect("]").map(|()| value)
        } else if self.eat("§") {
            let text = self.until(|it| it == '§');
            self.expect("§").map(|()| text.into())
        } else if self.eat("<") {
            let length = self
                .until(|it| it == '>')
                .parse()
                .map_err(|_| self.error("a text's length is not a number"))?;
            self.expect(">")?;
            // That game counts UTF-16 units.
            let left = std::cell::Cell::<usize>::new(length);
            Ok(self.until(|it| left.replace(left.get().saturating_sub(it.len_utf16())) == 0).into())
        } else {
            let word = self.until(|it| it == ';' || it == ']').trim();
            Ok(scalar(word).filter(|_| key != "name").unwrap_or_else(|| word.into()))
        }
    }

    /// `WEIGHTxTANK, ...`
    fn spawned_tanks(&mut self) -> Result<Value, LevelError> {
        let mut spawned = Vec::new();
        loop {
            self.until(|it| it != ',' && it != ' ');
            if self.rest.starts_with(']') {
                return Ok(spawned.into());
            }
            let weight = scalar(self.until(|it| it == 'x'));
            self.expect("x")?;
            let tank = self.legacy_tank()?;
            spawned.push(Value::from(Map::from_iter([
                ("weight".to_owned(), weight.into()),
                ("tank".to_owned(), tank),
            ])));
        }
    }
}

fn item(fields: &str, keys: &[&str]) -> Map<String, Value> {
    let values =
        fields.split(',').skip(7).map(str::trim).map(|it| scalar(it).unwrap_or_else(|| it.into()));
    keys.iter().map(|key| (*key).to_owned()).zip(values).collect()
}

/// Each class of bullet of that time stands for some of today's properties.
fn bullet(mut bullet: Map<String, Value>) -> Value {
    let class = bullet.get("bullet_type").and_then(Value::as_str).unwrap_or_default();
    let implied = match class {
        "normal" => json!({ "bullet_type": "bullet" }),
        "flame" => json!({ "bullet_type": "gas", "lifespan": 100 }),
        "air" => json!({ "bullet_type": "gas", "lifespan": 200, "knockback_tank": 0.1 }),
        "electric" => json!({ "bullet_type": "laser", "stun": 100, "chain_count": 3 }),
        "healing" => json!({ "bullet_type": "laser", "damage": -0.01 }),
        "arc" => json!({ "bullet_type": "artillery" }),
        "freezing" => json!({ "bullet_type": "bullet", "freezing": true }),
        "boost" => json!({ "bullet_type": "bullet", "boosting": true }),
        "homing" => json!({ "bullet_type": "bullet", "homing_sharpness": 0.18 }),
        "explosive" => json!({ "bullet_type": "bullet", "explosion": {} }),
        _ => Value::Null,
    };
    bullet.extend(implied.as_object().cloned().into_iter().flatten());
    bullet.into()
}

fn mine(mut mine: Map<String, Value>) -> Value {
    let explosion = ["damage_radius", "damage", "destroys_obstacles"]
        .into_iter()
        .filter_map(|key| mine.remove_entry(key));
    let explosion = Map::from_iter(explosion);
    mine.insert("explosion".to_owned(), explosion.into());
    mine.into()
}
