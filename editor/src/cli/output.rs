//! Results go to standard output, and remarks to standard error.

use std::fmt::Display;
use std::io::{self, Write as _};

use bankshot_levels::settings::sentence_case;
use serde::Serialize;
use serde_json::Value;

/// Text that may be a stranger's, with whatever could steer a terminal spelt out.
pub fn inert(text: impl Display) -> String {
    let steers = |it: char| {
        it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spell =
        |it: char| if steers(it) { it.escape_default().to_string() } else { it.to_string() };
    text.to_string().chars().map(spell).collect()
}

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", inert(text))
}

pub fn json(object: &impl Serialize) -> io::Result<()> {
    // JSON escapes only the first block of control characters by itself.
    let spell = |it: char| {
        if it.is_control() { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() }
    };
    let text: String = serde_json::to_string(object)?.chars().map(spell).collect();
    writeln!(io::stdout(), "{text}")
}

/// An object's fields, a line each.
pub fn fields(object: &impl Serialize) -> io::Result<()> {
    let object = serde_json::to_value(object)?;
    for (key, value) in object.as_object().into_iter().flatten() {
        let value = match value {
            Value::Null => continue,
            Value::String(text) => text.clone(),
            Value::Number(number)
                if let Some(real) = number.as_f64().filter(|_| number.is_f64()) =>
            {
                format!("{real:.2}")
            }
            other => other.to_string(),
        };
        line(format_args!("{:<18}{value}", sentence_case(key) + ":"))?;
    }
    Ok(())
}

pub fn remark(kind: &str, text: impl Display) {
    // With standard error closed, there is nowhere left to say so.
    _ = writeln!(io::stderr(), "{kind}: {}", inert(text));
}

pub fn remark_on_backup(backup: &std::path::Path) {
    remark("note", format_args!("the old file is kept as {}", backup.display()));
}
