//! A layer of the board as rows of characters in one multi-line string.

use std::ops::Range as Span;

use glam::IVec2;

use super::Field;
use crate::error::quoted;
use crate::{Grid, LevelError, Symbol, limits};

fn rows_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|row| !row.is_empty())
}

impl Field<'_> {
    /// Indentation, blank lines and letter case make no difference.
    pub fn grid<T: Symbol>(self) -> Result<Grid<T>, LevelError> {
        let mut rows: Vec<Vec<T>> = Vec::new();
        self.each_row(|index, row| {
            parse_row(index, row, rows.first().map(Vec::len)).map(|it| rows.push(it))
        })?;
        let size = IVec2::new(rows[0].len() as i32, rows.len() as i32);
        Ok(Grid::from_fn(size, |cell| rows[cell.y as usize][cell.x as usize]))
    }

    /// Reads the lines of a multi-line string, of which there must be one, and gives an error its line.
    pub fn each_row(
        self,
        mut read: impl FnMut(usize, &str) -> Result<(), LevelError>,
    ) -> Result<(), LevelError> {
        let text = self.item.as_str().filter(|it| !it.trim().is_empty());
        let text = text
            .ok_or_else(|| self.expected("rows of characters between ''' and ''', a row a line"))?;
        rows_of(text).enumerate().try_for_each(|(index, row)| {
            read(index, row).map_err(|error| {
                let place = self.row_spans().and_then(|mut spans| spans.nth(index));
                error.at(self.text, place.map_or(self.key_start, |span| span.start))
            })
        })
    }

    /// One cell, as a grid spells it.
    pub fn cell<T: Symbol>(self) -> Result<T, LevelError> {
        let symbol = self.item.as_str().and_then(|it| it.trim().parse().ok());
        symbol
            .and_then(kind_of)
            .ok_or_else(|| self.expected(&format!("one of these in quotes: {}", legend::<T>())))
    }

    /// Where each row stands in the file. `None` unless the rows stand there literally, a line each.
    pub(super) fn row_spans(self) -> Option<impl Iterator<Item = Span<usize>>> {
        let raw = &self.text[self.value_span()];
        let inside =
            ["'''", "\"\"\""].iter().find_map(|it| raw.strip_prefix(it)?.strip_suffix(it))?;
        let span_of = move |row: &str| {
            let start = row.as_ptr().addr() - self.text.as_ptr().addr();
            start..start + row.len()
        };
        (!inside.contains('\\')).then(|| rows_of(inside).map(span_of))
    }
}

fn parse_row<T: Symbol>(
    index: usize,
    row: &str,
    width: Option<usize>,
) -> Result<Vec<T>, LevelError> {
    let (number, length, most) = (index + 1, row.chars().count(), limits::BOARD_SIDE);
    if length > most || number > most {
        let problem = format!("the board is larger than the limit of {most} x {most} tiles");
        return Err(LevelError::new(problem, "Make it smaller."));
    }
    let cell = |(column, symbol): (usize, char)| {
        kind_of(symbol).ok_or_else(|| {
            let symbol = quoted(&symbol.to_string());
            LevelError::new(
                format!("{symbol} in row {number}, column {} is not a tile", column + 1),
                format!("Use {}.", legend::<T>()),
            )
        })
    };
    let cells = row.chars().enumerate().map(cell).collect::<Result<Vec<T>, _>>()?;
    match width {
        Some(width) if width != length => Err(LevelError::new(
            format!("row {number} has {length} tiles, and the rows above it have {width}"),
            "Make every row the same length.",
        )),
        _ => Ok(cells),
    }
}

fn kind_of<T: Symbol>(symbol: char) -> Option<T> {
    T::ALL.iter().copied().find(|kind| kind.symbol().eq_ignore_ascii_case(&symbol))
}

fn legend<T: Symbol>() -> String {
    let entry = |kinds: &[T]| match kinds {
        [first, .., last] => {
            format!("`{}` to `{}` {}", first.symbol(), last.symbol(), first.name())
        }
        _ => format!("`{}` {}", kinds[0].symbol(), kinds[0].name()),
    };
    T::ALL.chunk_by(|a, b| a.name() == b.name()).map(entry).collect::<Vec<_>>().join(", ")
}
