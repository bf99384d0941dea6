//! The open document, and the editor's panels around it.

mod canvas;
mod document;
mod history;
mod inspector;
pub mod pack;
pub mod palette;
pub mod settings_form;

pub use canvas::Gesture;
pub use document::{AnyDocument, Document};
pub use inspector::{inspector, item_problems};

use bankshot_levels::ItemId;
use glam::Vec2;

/// A document, and what the designer holds in hand. Only the document has a history.
pub struct Desk<C: bankshot_runtime::Playable> {
    pub document: Document<C>,
    pub hand: Hand,
}

#[derive(Clone, Debug, Default)]
pub struct Hand {
    pub tool: Tool,
    pub selected: Option<ItemId>,
    /// For the status bar: what the last action came to.
    pub message: Option<String>,
}

impl Hand {
    /// Selects what was just placed, or says why it was not.
    pub fn placed(&mut self, added: Result<ItemId, bankshot_levels::LevelError>) -> Option<ItemId> {
        self.message = added.as_ref().err().map(|error| format!("Not placed: {error}"));
        self.selected = added.ok();
        self.selected
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    /// Paints or places what is chosen in the palette.
    Brush,
    Erase,
    /// Shows where a shell would go, and changes nothing.
    Probe,
}

/// The pointer on the canvas.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Vec2,
    /// The right button erases, whatever the tool.
    pub tool: Tool,
    /// False while Ctrl is held.
    pub snaps: bool,
    /// How near to a handle counts as on it, in world units.
    pub reach: f32,
}

impl Pointer {
    /// [`Self::reach`] on screen.
    pub const REACH_POINTS: f32 = 9.0;
}

/// What a key does to the selected item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionEdit {
    Delete,
    Duplicate,
    Rotate {
        degrees: f32,
    },
    /// By the game's own step, in this direction.
    Nudge(Vec2),
}
