//! What pressing and dragging on the canvas does to a level.

use bankshot_levels::ItemId;
use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Piece, PieceKind, Tile};
use bankshot_runtime::games::arena::piece_shape;
use bankshot_runtime::geometry::{Aabb, Ray, degrees};
use glam::Vec2;

use super::{ArenaDesk, Brush, place, tidy};
use crate::draw::{Pen, Sketch};
use crate::edit::{Pointer, Tool};
use crate::games::arena::look::INK;

#[derive(Debug)]
pub struct Drag {
    /// For the undo history.
    name: String,
    action: Action,
    start: Vec2,
    last: Vec2,
    /// The pointer has gone far enough that this is more than a click.
    moved: bool,
    /// The level as the drag found it.
    before: ArenaLevel,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Paint(Tile),
    Erase {
        tiles_too: bool,
    },
    Move {
        item: ItemId,
        from: Vec2,
    },
    Turn(ItemId),
    /// Draws a new box from the start of the drag to the pointer.
    Span(ItemId),
    /// Draws a new area from corner to corner.
    Spread(ItemId),
    /// Links a switch or trigger to what is under the pointer, or unlinks them.
    Link(ItemId),
    /// Moves one corner of a box.
    Resize {
        item: ItemId,
        opposite: Vec2,
    },
}

/// The topmost piece at a point.
pub fn piece_at(level: &ArenaLevel, pointer: Pointer) -> Option<(ItemId, &Piece)> {
    level
        .pieces()
        .find(|(_, it)| piece_shape(it).inflated(pointer.reach / 3.0).contains(pointer.at))
}

pub fn turn_handle(piece: &Piece, reach: f32) -> Vec2 {
    let shape = piece_shape(piece);
    shape.point(Vec2::X * (shape.half.x + 3.2 * reach))
}

pub fn link_handle(piece: &Piece, reach: f32) -> Option<Vec2> {
    piece
        .sends_signal()
        .then(|| piece_shape(piece).point(Vec2::NEG_Y * (piece.size().y / 2.0 + 2.4 * reach)))
}

fn is_area(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Box(it) if it.kind.tile().is_none())
}

/// Gives both one signal, or takes it from `listener` if they have one.
fn link(level: &mut ArenaLevel, sender: ItemId, listener: ItemId) {
    let [sent, heeded] = [sender, listener].map(|item| level.piece(item).map_or(0, |it| it.signal));
    let unused = || {
        (1..).find(|signal| level.pieces().all(|(_, it)| it.signal != *signal)).unwrap_or_default()
    };
    let signal = [sent, heeded].into_iter().find(|signal| *signal > 0).unwrap_or_else(unused);
    level.change(sender, |piece| piece.signal = signal);
    level.change(listener, |piece| {
        piece.signal = if heeded == sent && sent > 0 { 0 } else { signal }
    });
}

/// Where a new piece goes: a tank in the middle of a tile, a box on the nearest half tile.
pub fn spot(brush: Brush, pointer: Pointer) -> Vec2 {
    match brush {
        Brush::Tank(_) | Brush::Own(_) | Brush::FreeBox(BoxKind::Switch) if pointer.snaps => {
            pointer.at.floor() + 0.5
        }
        _ => snapped(pointer.at, 0.5, pointer),
    }
}

pub fn on_board(level: &ArenaLevel, point: Vec2) -> bool {
    level.tiles.get(point.floor().as_ivec2()).is_some()
}

fn snapped(value: Vec2, step: f32, pointer: Pointer) -> Vec2 {
    let step = if pointer.snaps { step } else { 0.01 };
    tidy((value / step).round() * step)
}

fn angle(direction: Vec2, pointer: Pointer) -> f32 {
    let step = if pointer.snaps { 15.0 } else { 1.0 };
    (degrees(direction) / step).round() * step
}

impl Drag {
    pub fn begin(desk: &mut ArenaDesk, brush: Brush, pointer: Pointer) -> Option<Self> {
        let level = desk.document.content();
        let under =
            piece_at(level, pointer).map(|(item, it)| (item, it.at, it.as_tank().is_some()));
        let is_on_tile =
            level.tiles.get(pointer.at.floor().as_ivec2()).is_some_and(|it| it != Tile::Floor);
        let tile_over_area =
            is_on_tile && piece_at(level, pointer).is_some_and(|(_, it)| is_area(it));
        let (name, action) = match (pointer.tool, brush, under) {
            // A drag that starts on a piece spares the tiles under it.
            (Tool::Erase, ..) => {
                ("Erase".into(), Action::Erase { tiles_too: under.is_none() || tile_over_area })
            }
            (Tool::Brush, Brush::Tile(tile), _) => {
                (format!("Paint {}", tile.name()), Action::Paint(tile))
            }
            _ if let Some(handle) = handle_at(desk, pointer) => handle,
            // With a tank in the brush, a click on a tank picks it up and does not bury it.
            (Tool::Select, _, Some((item, from, _)))
            | (Tool::Brush, Brush::Tank(_) | Brush::Own(_), Some((item, from, true))) => {
                desk.hand.selected = Some(item);
                ("Move".into(), Action::Move { item, from })
            }
            (Tool::Brush, ..) if on_board(level, pointer.at) => {
                let name = format!("Place {}", brush.words(level).0.to_lowercase());
                let piece = brush.piece(level, spot(brush, pointer))?;
                let (is_area, item) = (is_area(&piece), place(desk, &name, piece)?);
                (
                    name,
                    match () {
                        () if brush.is_tank() => Action::Turn(item),
                        () if is_area => Action::Spread(item),
                        () => Action::Span(item),
                    },
                )
            }
            _ => {
                desk.hand.selected = None;
                return None;
            }
        };
        Some(Self {
            name,
            action,
            start: pointer.at,
            last: pointer.at,
            moved: false,
            before: desk.document.content().clone(),
        })
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        if matches!(self.action, Action::Link(_)) {
            sketch.arrow(self.start, self.last, Pen::new(INK, 2.0));
        }
    }

    pub fn go_on(&mut self, desk: &mut ArenaDesk, pointer: Pointer) {
        let (from, to) = (std::mem::replace(&mut self.last, pointer.at), pointer.at);
        self.moved |= to.distance(self.start) > pointer.reach / 2.0;
        let level = &mut desk.document.edit(&self.name).content;
        match self.action {
            Action::Paint(tile) => paint(level, from, to, tile),
            Action::Erase { tiles_too } => {
                // An area goes only if the drag began on it, or it would be lost with whatever stood in it.
                let spared = |piece: &Piece| {
                    is_area(piece)
                        && (tiles_too
                            || piece_at(&self.before, Pointer { at: self.start, ..pointer })
                                .is_none_or(|(_, it)| it != piece))
                };
                erase_pieces(level, from, to, pointer.reach / 3.0, spared);
                if tiles_too {
                    paint(level, from, to, Tile::Floor);
                }
            }
            _ if !self.moved => {}
            Action::Move { item, from } => {
                level.change(item, |it| it.at = snapped(from + to - self.start, 0.5, pointer));
            }
            Action::Turn(item) => level.change(item, |it| it.degrees = angle(to - it.at, pointer)),
            Action::Span(item) => {
                let [start, end] = [self.start, to].map(|it| snapped(it, 0.5, pointer));
                let length = start.distance(end).max(0.5);
                level.change(item, |piece| {
                    piece.degrees = tidy(Vec2::splat(degrees(end - start))).x;
                    reshape(piece, start.midpoint(end), piece.size().with_x(length));
                });
            }
            Action::Spread(item) => {
                let [start, end] = [self.start, to].map(|it| snapped(it, 0.5, pointer));
                level.change(item, |piece| {
                    reshape(piece, start.midpoint(end), (end - start).abs().max(Vec2::splat(0.5)))
                });
            }
            Action::Link(item) => {
                *level = self.before.clone();
                if let Some((other, _)) =
                    piece_at(&self.before, pointer).filter(|(_, it)| it.heeds_signal())
                {
                    link(level, item, other);
                }
            }
            Action::Resize { item, opposite } => level.change(item, |piece| {
                let shape = piece_shape(piece);
                let diagonal = shape.to_local(to - opposite);
                let least = Vec2::splat(if pointer.snaps { 0.25 } else { 0.1 });
                let size = snapped(diagonal.abs(), 0.25, pointer).max(least);
                reshape(piece, opposite + shape.axis.rotate(size.copysign(diagonal)) / 2.0, size);
            }),
        }
    }
}

fn handle_at(desk: &ArenaDesk, pointer: Pointer) -> Option<(String, Action)> {
    let item = desk.hand.selected?;
    let piece = desk.document.content().piece(item)?;
    let near = |handle: Vec2| handle.distance(pointer.at) <= pointer.reach;
    if link_handle(piece, pointer.reach).is_some_and(near) {
        return Some(("Link".into(), Action::Link(item)));
    }
    if pointer.tool != Tool::Select {
        return None;
    }
    if near(turn_handle(piece, pointer.reach)) {
        return Some(("Rotate".into(), Action::Turn(item)));
    }
    let corners = piece_shape(piece).corners().into_iter().filter(|_| piece.as_tank().is_none());
    let nearest = |a: &Vec2, b: &Vec2| a.distance(pointer.at).total_cmp(&b.distance(pointer.at));
    let corner = corners.min_by(nearest).filter(|it| near(*it))?;
    Some(("Resize".into(), Action::Resize { item, opposite: 2.0 * piece.at - corner }))
}

fn reshape(piece: &mut Piece, centre: Vec2, size: Vec2) {
    if let PieceKind::Box(free_box) = &mut piece.kind {
        (piece.at, free_box.size) = (tidy(centre), tidy(size));
    }
}

/// Sets every tile between two points, since a fast drag leaps over some.
fn paint(level: &mut ArenaLevel, from: Vec2, to: Vec2, tile: Tile) {
    let [from, to] = [from, to].map(Vec2::floor);
    let steps = (to - from).abs().max_element().max(1.0);
    for step in 0..=steps as u32 {
        level.tiles.set(from.lerp(to, step as f32 / steps).round().as_ivec2(), tile);
    }
}

fn erase_pieces(
    level: &mut ArenaLevel,
    from: Vec2,
    to: Vec2,
    margin: f32,
    spared: impl Fn(&Piece) -> bool,
) {
    let (direction, length) = (to - from).normalize_and_length();
    let (ray, swept) = (Ray { origin: from, direction }, Aabb::spanning(from, to));
    let touched = |piece: &Piece| {
        let shape = piece_shape(piece).inflated(margin);
        let crossed = || ray.distance_into(&shape).is_some_and(|it| it <= length);
        shape.bounds().overlaps(swept) && (shape.contains(to) || (length > 0.0 && crossed()))
    };
    let doomed: Vec<_> =
        level.pieces().filter(|(_, it)| touched(it) && !spared(it)).map(|(id, _)| id).collect();
    doomed.into_iter().for_each(|item| level.remove(item));
}
