use bankshot_levels::LevelError;

use super::{Selection, Symmetry};

#[derive(Clone, Debug)]
pub struct Hand {
    pub tool: Tool,
    pub selection: Selection,
    pub symmetry: Symmetry,
    /// Of the brush, the eraser and a line, in cells.
    pub width: i32,
    pub widest: i32,
    /// Rectangles and ellipses are filled.
    pub fills: bool,
    /// Pieces snap to whole cells, and not to halves.
    pub snaps_whole: bool,
    /// For the status bar: what the last action came to.
    pub message: Option<String>,
    /// A form asks the app for a PNG file.
    pub wants_picture: bool,
    /// The tools that its game has no use for.
    pub lacks: &'static [Tool],
    pub has_threat_map: bool,
    /// The keyboard cursor takes the focus whenever nothing else has it.
    pub uses_cursor: bool,
}

impl Hand {
    pub fn for_game<C: super::Editable>() -> Self {
        let (tool, selection, symmetry, message, snaps_whole, wants_picture) = Default::default();
        let [width, widest] = C::BRUSH;
        Self {
            tool,
            selection,
            symmetry,
            width,
            widest,
            fills: width > 1,
            snaps_whole,
            message,
            wants_picture,
            lacks: C::LACKS,
            has_threat_map: C::HAS_THREAT_MAP,
            uses_cursor: false,
        }
    }

    /// Says why something was not placed, if it was not.
    pub fn report<T>(&mut self, placed: Result<T, LevelError>) -> Option<T> {
        placed.map_err(|error| self.message = Some(format!("Not placed: {error}"))).ok()
    }

    pub fn widen(&mut self, by: i32) {
        self.width = (self.width + by * (self.widest / 32)).clamp(1, self.widest);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Wand,
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Erase,
    /// Takes what is under the pointer as the brush.
    Pick,
    Route,
    /// Shows where a shell would go, and changes nothing.
    Probe,
}

impl Tool {
    /// Whether it puts down what is chosen in the palette.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Fill) || self.draws_figures()
    }

    pub fn draws_figures(self) -> bool {
        matches!(self, Self::Line | Self::Rectangle | Self::Ellipse)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click, or drag a box; Shift adds. Drag the selection or its handles; Ctrl stops snapping."
            }
            Self::Wand => {
                "Click for all the joined tiles of a kind, or every object of a kind. Shift adds."
            }
            Self::Brush => "Drag to paint. The right button erases, and Alt+click picks.",
            Self::Line => {
                "Drag from end to end; Shift keeps it straight. The right button erases a line."
            }
            Self::Rectangle | Self::Ellipse => {
                "Drag from corner to corner; Shift makes the sides equal. The right button erases."
            }
            Self::Fill => {
                "Click to fill joined tiles of a kind, or the selection. The right button clears."
            }
            Self::Erase => "Drag to erase.",
            Self::Pick => "Click a tile or an object to paint with it, settings and all.",
            Self::Route => {
                "Click a bot, then its stops; one stop is a guard post. Drag a stop, or right-click to remove it."
            }
            Self::Probe => "Drag from any point to see where a shell would go.",
        }
    }
}
