//! A copy is the text of a small level, so it crosses levels and windows, and any level can be pasted.

use std::any::Any;

use bankshot_levels::file::Opened;
use bankshot_levels::{Level, LevelError, text, with_game};
use glam::Vec2;

use super::motion::Motion;
use super::{Editable, Lattice, Placed as _, Selection, Symmetry};

/// What a copy moves by, so that it stays in line with what is there.
pub fn pitch<C: Editable>(level: &C, selection: &Selection) -> f32 {
    let first = selection.pieces(level).next();
    first.map_or(Lattice::CELLS, |(_, piece)| piece.lattice(Vec2::ZERO)).pitch
}

/// Adds a copy of part of `source`, and returns it.
pub fn stamp<C: Editable>(
    (source, part): (&C, &Selection),
    level: &mut C,
    shift: Vec2,
    symmetry: Symmetry,
) -> Result<Selection, LevelError> {
    let (motion, mut stamped) = (Motion::NONE.shifted(shift), level.clone());
    let pieces =
        part.pieces(source).map(|(_, piece)| stamped.put_foreign(motion.piece(piece), source));
    let items = pieces.collect::<Result<Vec<_>, _>>()?;
    let cells = part.copy_cells(source, &mut stamped, motion, symmetry);
    *level = stamped;
    Ok(Selection::of(items).with_cells(cells))
}

pub fn write<C: Editable>(level: &C, selection: &Selection) -> Result<String, LevelError> {
    let (span, pitch) = (selection.span(level).unwrap_or(level.area()), pitch(level, selection));
    // Only cells have to be brought to the corner.
    let corner = (span.min.max(level.area().min) / pitch).floor()
        * pitch
        * f32::from(!selection.cells().is_empty());
    let size =
        selection.cells().iter().map(|cell| *cell - corner.as_ivec2() + 1).reduce(glam::IVec2::max);
    let mut sheet = C::sheet(size.unwrap_or_default());
    stamp((level, selection), &mut sheet, -corner, Symmetry::Off)?;
    text::write(&Level { name: "Copy".to_owned(), ..Level::untitled(sheet) }, None)
}

pub fn read<C: Editable>(text: &str) -> Result<C, LevelError> {
    let level = Opened::from_text(text)?.level;
    let ours = with_game!(&level, level => (&level.content as &dyn Any).downcast_ref::<C>());
    let problem = format!("the clipboard holds part of an {} level", level.game());
    ours.cloned().ok_or_else(|| LevelError::new(problem, "Paste it into one."))
}
