//! TanksON: JSON with comments, bare keys, `=` for `:`, trailing commas and `Infinity`.

use serde_json::{Map, Value};

use crate::{LevelError, limits};

/// What is left of one line, in either syntax.
pub struct Scanner<'a> {
    line: &'a str,
    pub rest: &'a str,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, rest: line, depth: 0 }
    }

    pub fn error(&self, problem: &str) -> LevelError {
        let column = self.line[..self.line.len() - self.rest.len()].chars().count() + 1;
        LevelError::new(
            format!("at character {column} of this custom tank, {problem}"),
            "Mend it there, or save it again from that game.",
        )
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), LevelError> {
        if self.eat(token) { Ok(()) } else { Err(self.error(&format!("`{token}` is missing"))) }
    }

    /// Everything before the first character that `ends` it.
    pub fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, LevelError>,
    ) -> Result<T, LevelError> {
        if self.depth == limits::IMPORTED_DEPTH {
            return Err(
                self.error(&format!("it is nested more than {} deep", limits::IMPORTED_DEPTH))
            );
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if self.eat("/*") {
                self.rest = self.rest.split_once("*/").map_or("", |(_, rest)| rest);
            } else if self.eat("//") {
                self.rest = "";
            } else {
                return;
            }
        }
    }

    pub fn tankson(&mut self) -> Result<Value, LevelError> {
        self.skip_blanks();
        if self.eat("{") {
            self.members("}", Self::property).map(|it| Map::from_iter(it).into())
        } else if self.eat("[") {
            self.members("]", Self::tankson).map(Value::Array)
        } else if self.eat("\"") {
            self.string().map(Value::String)
        } else {
            let word = self.until(|it| it.is_whitespace() || ",]}/".contains(it));
            scalar(word).ok_or_else(|| self.error("there should have been a value"))
        }
    }

    fn members<T>(
        &mut self,
        close: &str,
        member: fn(&mut Self) -> Result<T, LevelError>,
    ) -> Result<Vec<T>, LevelError> {
        self.nested(|it| {
            let mut members = Vec::new();
            loop {
                it.skip_blanks();
                if it.eat(close) {
                    return Ok(members);
                }
                members.push(member(it)?);
                it.skip_blanks();
                if !it.eat(",") {
                    return it.expect(close).map(|()| members);
                }
            }
        })
    }

    fn property(&mut self) -> Result<(String, Value), LevelError> {
        let key = if self.eat("\"") {
            self.string()?
        } else {
            self.until(|it| it.is_whitespace() || ":=,}".contains(it)).to_owned()
        };
        self.skip_blanks();
        if !self.eat("=") {
            self.expect(":")?;
        }
        Ok((key, self.tankson()?))
    }

    /// After its opening quote.
    fn string(&mut self) -> Result<String, LevelError> {
        let mut text = String::new();
        loop {
            text += self.until(|it| it == '"' || it == '\\');
            if !self.eat("\\") {
                return self.expect("\"").map(|()| text);
            }
            let escapes = [("n", '\n'), ("&", '§'), ("\"", '"'), ("\\", '\\')];
            text.extend(
                escapes
                    .into_iter()
                    .find(|(letter, _)| self.eat(letter))
                    .map(|(_, meaning)| meaning),
            );
        }
    }
}

/// A bare word that is a number, a switch or null.
pub fn scalar(word: &str) -> Option<Value> {
    match word.to_ascii_lowercase().as_str() {
        "null" => Some(Value::Null),
        "true" => Some(true.into()),
        "false" => Some(false.into()),
        // This takes `Infinity` too, which becomes a number beyond every range.
        number => number
            .parse::<f64>()
            .ok()
            .filter(|it| !it.is_nan())
            .map(|it| it.clamp(-1e9, 1e9).into()),
    }
}
