//! The file that `sim --trace` writes: a line of JSON for each tick, or for each row of one table.

use std::io::{self, Write};
use std::path::PathBuf;

use bankshot_runtime::Ticks;
use bankshot_runtime::replay::Recordable;
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(clap::Args)]
pub struct Options {
    /// Write a line of JSON for each tick
    #[arg(long = "trace", id = "trace", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// Add these tables to each line of the trace, separated by commas
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',', requires = "trace")]
    include: Vec<Table>,
    /// Write only this table to the trace, a flat row on each line
    #[arg(long, value_enum, ignore_case = true, requires = "trace", conflicts_with = "include")]
    table: Option<Table>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    Tanks,
    Shells,
    /// A row for each leg of each aim ray
    Rays,
    /// A row for each bot: what its gun and its driving came to
    Verdicts,
    /// A row for each push between shapes
    Contacts,
}

impl Table {
    fn key(self) -> &'static str {
        match self {
            Self::Tanks => "tanks",
            Self::Shells => "shells",
            Self::Rays => "rays",
            Self::Verdicts => "verdicts",
            Self::Contacts => "contacts",
        }
    }

    fn is_evidence(self) -> bool {
        !matches!(self, Self::Tanks | Self::Shells)
    }
}

#[derive(Serialize)]
struct Line<A, B> {
    tick: Ticks,
    #[serde(flatten)]
    fields: A,
    #[serde(flatten)]
    more: B,
}

/// By way of text, in which an `f32` keeps its short spelling.
fn tables(object: impl Serialize) -> io::Result<Map<String, Value>> {
    Ok(serde_json::from_slice(&serde_json::to_vec(&object)?)?)
}

impl Options {
    pub fn needs_evidence(&self) -> bool {
        self.include.iter().chain(&self.table).any(|table| table.is_evidence())
    }

    pub fn write<G: Recordable>(
        &self,
        out: &mut impl Write,
        game: &G,
        trace: &G::Trace,
    ) -> io::Result<()> {
        let tick = game.tick();
        let mut evidence =
            if self.needs_evidence() { tables(game.evidence(trace))? } else { Map::new() };
        let Some(table) = self.table else {
            evidence.retain(|key, _| self.include.iter().any(|table| table.key() == key));
            serde_json::to_writer(&mut *out, &Line { tick, fields: game.view(), more: evidence })?;
            return writeln!(out);
        };
        let source = if table.is_evidence() { evidence } else { tables(game.view())? };
        for fields in source.get(table.key()).and_then(Value::as_array).into_iter().flatten() {
            serde_json::to_writer(&mut *out, &Line { tick, fields, more: () })?;
            writeln!(out)?;
        }
        Ok(())
    }
}
