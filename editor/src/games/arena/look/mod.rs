//! A toy box on a table. Light falls from the top left.

pub mod board;
pub mod ground;
pub mod mission;
pub mod tank;
pub mod weapons;

use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Piece, PieceKind};
use bankshot_runtime::games::arena::piece_shape;
use egui::Color32;
use glam::Vec2;

use self::tank::Figurine;
use crate::draw::Sketch;
pub use crate::draw::{INK, PLATE};

/// The width of the wall round the board, in tiles.
pub const RIM: f32 = 0.35;
const SHADOW: Color32 = Color32::from_rgba_premultiplied(0x0a, 0x06, 0x00, 0x26);
const SHADOW_FALL: Vec2 = Vec2::new(0.1, 0.14);
/// With fewer points to a tile than this, things are drawn as plain patches of colour.
pub const DETAILED: f32 = 14.0;

pub fn level(sketch: &mut Sketch, level: &ArenaLevel) {
    board::floor(sketch, level.tiles.size(), level.colour);
    ground::all(sketch, &level.ground);
    board::tiles(sketch, level.tiles.size(), |cell| level.tiles.get(cell), |_| 0);
    // Tanks come first in the list, and last in the picture.
    let first = level
        .tanks()
        .next()
        .map(|(.., tank)| tank)
        .filter(|it| it.driver == Driver::Player && !it.team.is_none());
    let home = first.map_or(Driver::Player.default_team(), |it| it.team.clone());
    level.pieces().rev().for_each(|(_, it)| {
        piece(
            sketch,
            it,
            it.as_tank().is_some_and(|it| it.team == home || it.driver == Driver::Player),
        )
    });
}

pub fn piece(sketch: &mut Sketch, piece: &Piece, on_players_side: bool) {
    let shape = piece_shape(piece);
    match &piece.kind {
        PieceKind::Box(free_box) => match (free_box.kind, free_box.kind.tile()) {
            (BoxKind::Door, _) => mission::door(sketch, &shape, piece.signal),
            (_, Some(tile)) => board::free_box(sketch, &shape, tile, 0),
            (kind, None) => mission::zone(sketch, kind, &shape, piece.signal, false),
        },
        PieceKind::Tank(tank) => {
            Figurine::new(shape, tank.colour(), &tank.settings(), on_players_side).draw(sketch)
        }
    }
}

/// What shows on a floor of this colour.
pub fn ink_on(floor: [u8; 3]) -> Color32 {
    if crate::draw::rgb(floor).intensity() < 0.35 { Color32::WHITE } else { INK }
}

fn lighter(colour: Color32, share: f32) -> Color32 {
    colour.lerp_to_gamma(Color32::WHITE, share)
}

fn darker(colour: Color32, share: f32) -> Color32 {
    colour.lerp_to_gamma(Color32::BLACK, share)
}
