//! Terrain in a file: a line for each column, such as `3x 320a 300e 30r`.

use super::terrain::{Column, Soil, Terrain};
use crate::error::quoted;
use crate::text::Field;
use crate::{LevelError, limits};

const LETTERS: [(char, Soil); 3] = [('a', Soil::Air), ('e', Soil::Earth), ('r', Soil::Rock)];

pub fn spell(terrain: &Terrain) -> Vec<String> {
    let line = |alike: &[Column]| {
        let letter = |soil| LETTERS.iter().find(|it| it.1 == soil).map_or('e', |it| it.0);
        let runs = alike[0].runs().map(|(span, soil)| format!("{}{}", span.len(), letter(soil)));
        (alike.len() > 1)
            .then(|| format!("{}x", alike.len()))
            .into_iter()
            .chain(runs)
            .collect::<Vec<_>>()
            .join(" ")
    };
    terrain.columns().chunk_by(|a, b| a == b).map(line).collect()
}

pub fn read(field: Field<'_>) -> Result<Terrain, LevelError> {
    let (mut columns, mut height) = (Vec::new(), None);
    field.each_row(|_, line| {
        let (count, runs) = parse(line)?;
        let sum = runs.iter().fold(0_i32, |sum, (length, _)| sum.saturating_add(*length));
        let (most, first) = (limits::TERRAIN, *height.get_or_insert(sum));
        if sum > most.y || count > most.x - columns.len() as i32 {
            return Err(LevelError::new(
                format!("the terrain is larger than the limit of {} x {} pixels", most.x, most.y),
                "Make it smaller.",
            ));
        }
        if sum != first || sum == 0 {
            return Err(LevelError::new(
                format!("this column is {sum} pixels high, and the first is {first}"),
                "Make the lengths of every line add up to the map's height.",
            ));
        }
        columns.extend(std::iter::repeat_n(Column::of(runs), count as usize));
        Ok(())
    })?;
    Ok(Terrain::of(height.unwrap_or_default(), columns))
}

/// How many columns a line stands for, and their runs.
fn parse(line: &str) -> Result<(i32, Vec<(i32, Soil)>), LevelError> {
    let (mut count, mut runs) = (1, Vec::new());
    for (place, word) in line.split_inclusive(char::is_alphabetic).map(str::trim).enumerate() {
        let mut rest = word.chars();
        let letter = rest.next_back().unwrap_or_default().to_ascii_lowercase();
        match (rest.as_str().trim().parse::<i32>(), LETTERS.iter().find(|it| it.0 == letter)) {
            (Ok(length @ 1..), Some((_, soil))) if runs.len() <= limits::TERRAIN.y as usize => {
                runs.push((length, *soil))
            }
            (Ok(number @ 1..), _) if letter == 'x' && place == 0 => count = number,
            _ => {
                return Err(LevelError::new(
                    format!("{} is not a run of terrain", quoted(word)),
                    "Write a column top down like `320a 300e 30r`, for air, earth and rock, after `3x` if there are three alike.",
                ));
            }
        }
    }
    Ok((count, runs))
}
