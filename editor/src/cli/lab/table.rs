//! Rows of results, for a terminal or as CSV.

use std::io;

use serde::Serialize;
use serde_json::Value;

use crate::cli::output;

#[derive(clap::Args)]
pub struct Format {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    /// From objects that have the same fields.
    pub fn of(objects: impl IntoIterator<Item = Value>) -> Self {
        let objects: Vec<_> = objects
            .into_iter()
            .filter_map(|it| if let Value::Object(it) = it { Some(it) } else { None })
            .collect();
        let header = objects.first().map(|it| it.keys().cloned().collect()).unwrap_or_default();
        Self { header, rows: objects.into_iter().map(|it| it.into_values().collect()).collect() }
    }

    pub fn print(&self) -> io::Result<()> {
        let cell = |value: &Value| match value {
            Value::String(text) => output::inert(text),
            Value::Null => "-".to_owned(),
            Value::Number(number) if number.is_f64() => {
                format!("{:.3}", number.as_f64().unwrap_or_default())
            }
            other => other.to_string(),
        };
        let header = self.header.iter().map(output::inert).collect();
        let lines: Vec<Vec<_>> = std::iter::once(header)
            .chain(self.rows.iter().map(|row| row.iter().map(cell).collect()))
            .collect();
        let widths: Vec<_> = (0..self.header.len())
            .map(|column| {
                lines.iter().map(|it| it[column].chars().count()).max().unwrap_or_default()
            })
            .collect();
        let is_text = |column: usize| self.rows.iter().any(|row| row[column].is_string());
        lines.iter().try_for_each(|line| {
            let padded = line.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
                if is_text(column) { format!("{text:<width$}") } else { format!("{text:>width$}") }
            });
            output::line(padded.collect::<Vec<_>>().join("  ").trim_end())
        })
    }

    fn print_csv(&self) -> io::Result<()> {
        // A spreadsheet would run a stranger's name that starts like a formula.
        let text = |text: &str| {
            output::inert(if text.trim_start().starts_with(['=', '+', '-', '@']) {
                format!("'{text}")
            } else {
                text.to_owned()
            })
        };
        let cell = |value: &Value| {
            value.as_str().map_or_else(
                || if value.is_null() { String::new() } else { value.to_string() },
                text,
            )
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.header.iter().map(|it| text(it)))?;
        self.rows.iter().try_for_each(|row| csv.write_record(row.iter().map(cell)))?;
        io::Write::write_all(
            &mut io::stdout(),
            &csv.into_inner().map_err(|error| error.into_error())?,
        )
    }
}

impl Format {
    pub fn is_plain(&self) -> bool {
        !self.json && !self.csv
    }

    pub fn print(&self, object: &impl Serialize, heading: &str, table: &Table) -> io::Result<()> {
        match (self.json, self.csv) {
            (true, _) => output::json(object),
            (_, true) => table.print_csv(),
            _ => output::line(heading).and_then(|()| table.print()),
        }
    }
}
