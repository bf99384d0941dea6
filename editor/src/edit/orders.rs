//! What keys and menus do to the selection.

use bankshot_levels::LevelError;
use egui::Context;
use glam::Vec2;

use super::motion::{Motion, rounded};
use super::selection::Floating;
use super::{Desk, Editable, Editor, Paint, Selection, Tool, clipboard};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    SelectAll,
    SelectAlike,
    /// Or in mid-drag, take the drag back.
    Deselect,
    Delete,
    Duplicate,
    Copy,
    Cut,
    Paste(String),
    /// With nothing selected, these two act on the brush.
    Rotate {
        degrees: f32,
    },
    Flip {
        axis: usize,
    },
    /// By one step, in this direction.
    Nudge(Vec2),
}

impl<C: Editable> Editor<C> {
    pub fn obey(&mut self, ctx: &Context, desk: &mut Desk<C>, order: Order) {
        if self.drag.take().is_some() && order == Order::Deselect {
            return desk.document.cancel_gesture();
        }
        desk.document.end_gesture();
        desk.hand.message = None;
        let (level, selection) = (desk.document.content().clone(), desk.hand.selection.clone());
        let (symmetry, span) = (desk.hand.symmetry, selection.span(&level));
        let middle = span.map_or(Vec2::ZERO, |it| it.min.midpoint(it.max));
        match order {
            Order::SelectAll => {
                (desk.hand.selection, desk.hand.tool) =
                    (Selection::everything(&level), Tool::Select)
            }
            Order::SelectAlike => desk.hand.selection = selection.alike(&level),
            Order::Deselect => desk.hand.selection = Selection::default(),
            Order::Copy | Order::Cut => match clipboard::write(&level, &selection) {
                Ok(text) => {
                    ctx.copy_text(text);
                    desk.hand.message = Some("Copied.".to_owned());
                    if order == Order::Cut {
                        self.delete(desk, "Cut");
                    }
                }
                Err(error) => desk.hand.message = Some(format!("Not copied: {error}")),
            },
            Order::Delete => self.delete(desk, "Delete"),
            Order::Duplicate => {
                let shift = Vec2::splat(clipboard::pitch(&level, &selection));
                let copy = desk.change("Duplicate", |it| {
                    clipboard::stamp((&level, &selection), it, shift, symmetry)
                });
                self.float(desk, copy, &selection.without_gaps(&level), level);
            }
            Order::Paste(text) => match clipboard::read::<C>(&text) {
                Ok(sheet) => self.paste(desk, &sheet),
                Err(error) => desk.hand.message = Some(format!("Not pasted: {error}")),
            },
            Order::Rotate { degrees } if degrees % 90.0 != 0.0 && !selection.cells().is_empty() => {
                desk.hand.message = Some("Tiles turn only by quarters.".to_owned());
            }
            Order::Rotate { degrees } => self.carry(desk, "Rotate", Motion::turn(middle, degrees)),
            Order::Flip { axis } => self.carry(desk, "Flip", Motion::flip(middle, axis)),
            Order::Nudge(way) => {
                let step =
                    if selection.cells().is_empty() { desk.hand.step::<C>(true) } else { 1.0 };
                self.carry(desk, "Move", Motion::NONE.shifted(way * step));
            }
        }
    }

    fn delete(&mut self, desk: &mut Desk<C>, step: &str) {
        let beneath = Floating::beneath(&self.floating, desk);
        let mut left =
            desk.hand.selection.lifted(desk.document.content(), beneath, desk.hand.symmetry);
        left.take(&std::mem::take(&mut desk.hand.selection).items);
        desk.change(step, |level| *level = left);
    }

    fn carry(&mut self, desk: &mut Desk<C>, step: &str, motion: Motion) {
        let (source, selection) = (desk.document.content().clone(), desk.hand.selection.clone());
        let (motion, symmetry) = (
            selection.on_the_grid(&source, motion),
            selection.symmetry_to_move_by(&source, desk.hand.symmetry),
        );
        if let (true, Paint::Piece(piece)) = (selection.is_empty(), &mut self.paint) {
            *piece = motion.piece(piece);
        } else if selection.stays_on(&source, motion) {
            let lifted =
                selection.lifted(&source, Floating::beneath(&self.floating, desk), symmetry);
            desk.hand.selection = desk.change(step, |level| {
                *level = lifted.clone();
                selection.put_down(&source, level, motion, symmetry)
            });
            self.floating = Floating::on(desk, lifted);
        } else {
            desk.hand.message = Some("That would take tiles off the board.".to_owned());
        }
    }

    /// At the pointer, or else in the middle of the view, and on the board if it fits.
    fn paste(&mut self, desk: &mut Desk<C>, sheet: &C) {
        let (all, beneath, symmetry) =
            (Selection::everything(sheet), desk.document.content().clone(), desk.hand.symmetry);
        let Some(span) = all.span(sheet) else { return };
        let (pitch, area) = (clipboard::pitch(sheet, &all), beneath.area());
        let wanted =
            rounded(self.pointer.unwrap_or(self.view_centre) - span.min.midpoint(span.max), pitch);
        let [least, most] =
            [((area.min - span.min) / pitch).ceil(), ((area.max - span.max) / pitch).floor()];
        let shift = wanted.min(most * pitch).max(least * pitch);
        let pasted =
            desk.change("Paste", |level| clipboard::stamp((sheet, &all), level, shift, symmetry));
        self.float(desk, pasted, &all, beneath);
    }

    fn float(
        &mut self,
        desk: &mut Desk<C>,
        copy: Result<Selection, LevelError>,
        original: &Selection,
        beneath: C,
    ) {
        if let Some(copy) = desk.hand.report(copy) {
            if copy.cells().len() < original.cells().len() {
                desk.hand.message = Some("Some of the tiles did not fit on this board.".to_owned());
            }

            (desk.hand.selection, desk.hand.tool) = (copy, Tool::Select);
            self.floating = Floating::on(desk, beneath);
        }
    }
}
