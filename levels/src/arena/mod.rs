//! An Arena level: a board of tiles, and pieces placed freely on it.
//!
//! Positions are centres, in tiles from the board's top-left corner with y down. Angles are degrees
//! clockwise from right.

mod format;
mod piece;
pub mod presets;
mod settings;
mod tile;

pub use piece::{BoxKind, Driver, FreeBox, Piece, PieceKind, TankSpec, Team, wrap_degrees};
pub use presets::Preset;
pub use settings::{Aim, Movement, Rules, TankSettings};
pub use tile::Tile;

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::settings::Overrides;
use crate::{Grid, ItemId, LevelError, limits};

#[derive(Clone, Debug)]
pub struct ArenaLevel {
    pub rules: Overrides<Rules>,
    pub tiles: Grid<Tile>,
    /// Players, bots, walls, then barriers; the oldest of each first.
    pieces: Vec<(ItemId, Arc<Piece>)>,
    next_id: u32,
}

impl PartialEq for ArenaLevel {
    /// Ids are no part of what a level says.
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.tiles == other.tiles
            && self.pieces().map(|(_, piece)| piece).eq(other.pieces().map(|(_, piece)| piece))
    }
}

impl Default for ArenaLevel {
    /// An open board with one player on it.
    fn default() -> Self {
        let mut level = Self::new(Grid::from_fn(IVec2::new(26, 18), |_| Tile::Floor));
        level.insert(Piece::tank(Driver::Player, Vec2::new(3.5, 8.5), 0.0));
        level
    }
}

impl ArenaLevel {
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self { rules: Overrides::default(), tiles, pieces: Vec::new(), next_id: 0 }
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = (ItemId, &Piece)> {
        self.pieces.iter().map(|(id, piece)| (*id, &**piece))
    }

    /// Player spawns, then bots.
    pub fn tanks(&self) -> impl Iterator<Item = (ItemId, &Piece, &TankSpec)> {
        self.pieces().filter_map(|(id, piece)| Some((id, piece, piece.as_tank()?)))
    }

    pub fn piece(&self, id: ItemId) -> Option<&Piece> {
        self.pieces().find(|(other, _)| *other == id).map(|(_, piece)| piece)
    }

    /// Adds a piece, unless the level has as many of its sort as the limits allow.
    pub fn add(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        let tanks = self.pieces.partition_point(|(_, other)| other.as_tank().is_some());
        let (count, most, sort) = match piece.kind {
            PieceKind::Tank(_) => (tanks, limits::TANKS, "tanks"),
            PieceKind::Box(_) => {
                (self.pieces.len() - tanks, limits::FREE_BOXES, "free walls and barriers")
            }
        };
        if count >= most {
            return Err(LevelError::new(
                format!("a level can hold {most} {sort} at most"),
                "Remove some.",
            ));
        }
        Ok(self.insert(piece))
    }

    fn insert(&mut self, piece: Piece) -> ItemId {
        let id = ItemId(self.next_id);
        self.next_id += 1;
        let place = self.pieces.partition_point(|(_, other)| other.list() <= piece.list());
        self.pieces.insert(place, (id, Arc::new(piece.within_limits())));
        id
    }

    /// Changes a piece, which must stay a player, a bot, a wall or a barrier as it was.
    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Piece)) {
        if let Some((_, piece)) = self.pieces.iter_mut().find(|(other, _)| *other == id) {
            let mut changed = Piece::clone(piece);
            change(&mut changed);
            debug_assert_eq!(changed.list(), piece.list());
            *piece = Arc::new(changed.within_limits());
        }
    }

    pub fn remove(&mut self, id: ItemId) {
        self.pieces.retain(|(other, _)| *other != id);
    }

    /// Gives the board a new size and moves everything on it by `shift` tiles. Pieces that end up
    /// off the board are kept.
    pub fn resize(&mut self, size: IVec2, shift: IVec2) {
        let size = size.min(IVec2::splat(limits::BOARD_SIDE as i32));
        self.tiles = Grid::from_fn(size, |cell| self.tiles.get(cell - shift).unwrap_or_default());
        if shift != IVec2::ZERO {
            for (_, piece) in &mut self.pieces {
                // Rounded, or 2.3 + 1 would be saved with a tail of digits.
                let at = ((piece.at.as_dvec2() + shift.as_dvec2()) * 1e4).round() / 1e4;
                *piece =
                    Arc::new(Piece { at: at.as_vec2(), ..Piece::clone(piece) }.within_limits());
            }
        }
    }
}
