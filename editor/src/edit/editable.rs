//! What the editor's tools ask of a game. A level is cells, which are unit squares, and pieces,
//! which lie anywhere. A game may have no cells.

use std::collections::BTreeSet;

use bankshot_levels::{ItemId, LevelError};
use bankshot_runtime::Playable;
use bankshot_runtime::geometry::{Aabb, Obb};
use bankshot_runtime::lab::Remedy;
use egui::Ui;
use glam::{IVec2, Vec2};

use super::Desk;
use crate::draw::Sketch;

pub trait Editable: Playable {
    /// All that a cell holds. The default is nothing.
    type Cell: Copy + Default + PartialEq;
    type Piece: Placed;
    /// What its forms remember between frames.
    type Forms: Default;

    /// What pieces snap to, and what they are rounded to when they do not.
    const STEP: f32;
    const FINE_STEP: f32;
    /// The palette's groups after these start folded.
    const OPEN_GROUPS: usize = usize::MAX;

    /// Its cells are pixels: the brush is round, and nothing outlines them one by one.
    const HAS_PIXELS: bool = false;
    /// The brush's usual width and its greatest, in cells.
    const BRUSH: [i32; 2] = [1, 32];

    /// The tools that it has no use for.
    const LACKS: &[super::Tool] = &[super::Tool::Route];
    const HAS_THREAT_MAP: bool = false;

    /// Where things can be put.
    fn area(&self) -> Aabb;

    /// What symmetry turns about.
    fn middle(&self) -> Vec2 {
        self.area().min.midpoint(self.area().max)
    }

    /// A level with nothing in it.
    fn sheet(cells: IVec2) -> Self;

    /// In groups, each with its title. The first entry is the brush that a level opens with.
    fn palette(&self) -> Vec<(&'static str, Vec<Entry<Self>>)>;

    /// `None` off the board.
    fn cell(&self, _at: IVec2) -> Option<Self::Cell> {
        None
    }

    fn set_cell(&mut self, _at: IVec2, _cell: Self::Cell) {}

    /// Changes those that are on the board.
    fn change_cells(
        &mut self,
        cells: impl Iterator<Item = IVec2>,
        change: impl Fn(Self::Cell) -> Self::Cell,
    ) {
        for at in cells {
            if let Some(old) = self.cell(at) {
                self.set_cell(at, change(old));
            }
        }
    }

    /// Changes the like cells that are joined to one. False if it knows no quicker way than cell by cell.
    fn flood(&mut self, _start: IVec2, _change: impl Fn(Self::Cell) -> Self::Cell) -> bool {
        false
    }

    /// What comes of painting one cell over another.
    fn coated(_under: Self::Cell, over: Self::Cell) -> Self::Cell {
        over
    }

    /// Whether a piece can stand on it.
    fn is_open(cell: Self::Cell) -> bool {
        cell == Self::Cell::default()
    }

    fn draw_cell(_sketch: &mut Sketch, _area: Aabb, _cell: Self::Cell) {}

    /// The topmost first.
    fn items(&self) -> impl Iterator<Item = (ItemId, &Self::Piece)>;

    /// In the order of [`Self::items`].
    fn names(&self) -> Vec<String> {
        let mut counts = std::collections::BTreeMap::<_, u32>::new();
        self.items()
            .map(|(_, it)| {
                format!(
                    "{} {}",
                    it.kind(),
                    counts.entry(it.kind()).and_modify(|count| *count += 1).or_insert(1)
                )
            })
            .collect()
    }

    fn put(&mut self, piece: Self::Piece) -> Result<ItemId, LevelError>;

    /// Puts a piece that comes from another level.
    fn put_foreign(&mut self, piece: Self::Piece, _from: &Self) -> Result<ItemId, LevelError> {
        self.put(piece)
    }

    fn replace(&mut self, item: ItemId, piece: Self::Piece);
    fn take(&mut self, items: &BTreeSet<ItemId>);

    /// Links a piece that [`Placed::links`] to another, or unlinks them.
    fn link(&mut self, _from: ItemId, _to: ItemId) {}

    /// Applies a problem's fix.
    fn mend(&mut self, _item: Option<ItemId>, _remedy: Remedy) {}

    /// Called when its form has set [`super::Hand::wants_picture`], and a file has been chosen.
    fn take_picture(&mut self, _picture: bankshot_levels::artillery::Terrain) {}

    /// The fields of the level that are particular to this game.
    fn level_form(ui: &mut Ui, desk: &mut Desk<Self>, forms: &mut Self::Forms);

    /// Those of the selected pieces, of which there is at least one.
    fn pieces_form(ui: &mut Ui, desk: &mut Desk<Self>, forms: &mut Self::Forms);

    /// The game's own marks over the level. `lit` is the setting under the pointer.
    fn annotate(sketch: &mut Sketch, desk: &Desk<Self>, grid: bool, lit: Option<&str>);
}

pub trait Placed: Clone + PartialEq {
    fn pose(&self) -> Pose;
    /// Takes as much of it as it can.
    fn set_pose(&mut self, pose: Pose);
    fn handling(&self) -> Handling;
    /// Such as "Grey" or "Door".
    fn kind(&self) -> String;
    fn draw(&self, sketch: &mut Sketch);

    /// Where a stroke that starts at a point puts such pieces.
    fn lattice(&self, _start: Vec2) -> Lattice {
        Lattice::CELLS
    }

    /// `None` if it cannot have one.
    fn route(&self) -> Option<&[Vec2]> {
        None
    }

    fn set_route(&mut self, _stops: Vec<Vec2>) {}

    /// Whether symmetry takes another piece for its twin, if that stands in the right place.
    fn can_twin(&self, other: &Self) -> bool {
        self.handling() == other.handling()
    }

    /// Otherwise it is the same either way round.
    fn has_a_front(&self) -> bool {
        !self.handling().is_box()
    }

    fn links(&self) -> bool {
        false
    }

    fn shape(&self) -> Obb {
        let Pose { centre, size, degrees } = self.pose();
        Obb::new(centre, size, degrees)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub centre: Vec2,
    pub size: Vec2,
    pub degrees: f32,
}

/// What the drag that places a piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    /// Paints more of them. They never turn.
    Stamped,
    /// Sets its heading.
    Aimed,
    /// Draws it from end to end.
    Spanned,
    /// Draws it from corner to corner. Other things stand in it.
    Spread,
}

impl Handling {
    /// Otherwise it has a size of its own, and needs room.
    pub fn is_box(self) -> bool {
        matches!(self, Self::Spanned | Self::Spread)
    }
}

/// Squares of one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The top left corner of square (0, 0).
    pub origin: Vec2,
    pub pitch: f32,
}

impl Lattice {
    pub const CELLS: Self = Self { origin: Vec2::ZERO, pitch: 1.0 };

    /// With a square's middle on a point.
    pub fn through(middle: Vec2, pitch: f32) -> Self {
        Self { origin: middle - pitch / 2.0, pitch }
    }

    pub fn cell(self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.pitch).floor().as_ivec2()
    }

    pub fn middle(self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.pitch
    }

    pub fn square(self, cell: IVec2) -> Aabb {
        Aabb::around(self.middle(cell), self.pitch / 2.0)
    }
}

/// What the brush puts down. A piece lies at the origin.
#[derive(Clone, PartialEq)]
pub enum Paint<C: Editable> {
    Cell(C::Cell),
    Piece(C::Piece),
}

/// One choice of the palette.
pub struct Entry<C: Editable> {
    /// No other entry has it.
    pub name: String,
    pub caption: String,
    pub help: &'static str,
    pub paint: Paint<C>,
}
