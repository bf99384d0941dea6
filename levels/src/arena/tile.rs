use serde::{Deserialize, Serialize};

use crate::Symbol;

/// What stands on one square of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    Barrier,
    Loose,
    Pit,
}

impl Tile {
    /// The shells that a barrier absorbs, the last of which removes it.
    pub const BARRIER_HITS: u8 = 3;

    pub fn help(self) -> &'static str {
        match self {
            Self::Floor => "Open ground.",
            Self::Wall => "Stops tanks. Shells ricochet.",
            Self::Barrier => "Stops tanks and absorbs shells. Gone after 3 hits or a blast.",
            Self::Loose => "Stops tanks. Shells ricochet, and a blast removes it.",
            Self::Pit => "Stops tanks. Shells fly over it.",
        }
    }
}

impl Symbol for Tile {
    const ALL: &[Self] = &[Self::Floor, Self::Wall, Self::Barrier, Self::Loose, Self::Pit];

    fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Barrier => '=',
            Self::Loose => '%',
            Self::Pit => 'O',
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Barrier => "barrier",
            Self::Loose => "loose block",
            Self::Pit => "pit",
        }
    }
}
