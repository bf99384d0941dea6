//! The open document, the tools that change it and the panels around it, for any game.

mod brush;
mod canvas;
mod clipboard;
pub mod cursor;
mod document;
mod drag;
mod editable;
mod editor;
mod figures;
mod hand;
mod handles;
mod history;
mod marks;
mod motion;
mod orders;
pub mod pack;
mod panels;
mod press;
mod selection;
pub mod settings_form;
mod symmetry;

pub use document::{AnyDocument, Document};
pub use editable::{Editable, Entry, Handling, Lattice, Paint, Placed, Pose};
pub use editor::Editor;
pub use hand::{Hand, Tool};
pub use history::History;
pub use orders::Order;
pub use selection::Selection;
pub use symmetry::Symmetry;

/// A document, and what the designer holds in hand. Only the document has a history.
pub struct Desk<C: bankshot_runtime::Playable> {
    pub document: Document<C>,
    pub hand: Hand,
}

impl<C: Editable> Desk<C> {
    /// Edits the level, and under a symmetry does the same to the twins of whatever moved.
    pub fn change<T>(&mut self, step: &str, edit: impl FnOnce(&mut C) -> T) -> T {
        let level = &mut self.document.edit(step).content;
        let before = level.clone();
        let result = edit(level);
        self.hand.symmetry.reflect(&before, level);
        result
    }

    /// The selected pieces, in the level's order.
    pub fn selected(&self) -> impl Iterator<Item = (bankshot_levels::ItemId, &C::Piece)> {
        self.hand.selection.pieces(self.document.content())
    }

    /// Changes each of them by itself, twins or no twins.
    pub fn change_selected(&mut self, step: &str, change: impl Fn(&mut C::Piece)) {
        let pieces: Vec<_> = self.selected().map(|(id, piece)| (id, piece.clone())).collect();
        let level = &mut self.document.edit(step).content;
        for (id, mut piece) in pieces {
            change(&mut piece);
            level.replace(id, piece);
        }
    }
}
