use bankshot_levels::arena::{Ground, Tile};

/// Both layers of one square of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub tile: Tile,
    pub ground: Ground,
}

impl Square {
    /// A layer on which `over` has nothing stays as it is.
    pub fn coated(self, over: Self) -> Self {
        Self {
            tile: if over.tile == Tile::Floor { self.tile } else { over.tile },
            ground: if over.ground == Ground::Plain { self.ground } else { over.ground },
        }
    }
}
