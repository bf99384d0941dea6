//! Arena's editing tools.

mod inspector;
mod marks;
mod palette;
mod pointer;
mod presets;

use bankshot_levels::ItemId;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Piece, Tile};
use egui::Ui;
use glam::Vec2;

use self::pointer::Drag;
use crate::draw::Sketch;
use crate::edit::{Desk, Pointer, SelectionEdit, Tool};
use crate::games::Tools;

type ArenaDesk = Desk<ArenaLevel>;

#[derive(Debug, Default)]
pub struct ArenaTools {
    brush: Brush,
    drag: Option<Drag>,
    resize: inspector::Resize,
    /// The name of a preset to be, as typed so far.
    preset_name: String,
}

/// What the brush puts down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Brush {
    Tile(Tile),
    FreeBox(BoxKind),
    Tank(Driver),
    /// A bot with one of the level's own presets, by its place among them.
    Own(usize),
}

impl Default for Brush {
    fn default() -> Self {
        Self::Tile(Tile::Wall)
    }
}

impl Brush {
    /// The piece that a click would place.
    fn piece(self, level: &ArenaLevel, at: Vec2) -> Option<Piece> {
        let size = |kind: BoxKind| match kind {
            BoxKind::Switch => Vec2::splat(0.9),
            _ if kind.tile().is_some() => Vec2::new(3.0, 0.5),
            _ => Vec2::splat(2.0),
        };
        match self {
            Self::Tile(_) => None,
            Self::FreeBox(kind) => Some(Piece::free_box(kind, at, size(kind), 0.0)),
            Self::Tank(driver) => Some(Piece::tank(driver, at, 0.0)),
            Self::Own(index) => {
                let own = level.own_presets().nth(index)?;
                let mut piece = Piece::tank(Driver::Bot(own.base), at, 0.0);
                piece.as_tank_mut()?.own = Some(own.clone());
                Some(piece)
            }
        }
    }

    fn is_tank(self) -> bool {
        matches!(self, Self::Tank(_) | Self::Own(_))
    }
}

impl Tools<ArenaLevel> for ArenaTools {
    fn palette(&mut self, ui: &mut Ui, desk: &mut ArenaDesk) {
        palette::show(ui, desk.document.content(), &mut self.brush, &mut desk.hand.tool);
    }

    fn inspect_level(&mut self, ui: &mut Ui, desk: &mut ArenaDesk) {
        inspector::level(ui, desk, &mut self.resize);
        presets::list(ui, desk);
    }

    fn inspect_item(&mut self, ui: &mut Ui, desk: &mut ArenaDesk, item: ItemId) -> bool {
        let piece = desk.document.content().piece(item).cloned();
        piece.iter().for_each(|piece| inspector::piece(ui, desk, item, piece));
        if let Some(tank) = piece.as_ref().and_then(Piece::as_tank) {
            presets::saver(ui, desk, item, tank, &mut self.preset_name);
        }
        piece.is_some()
    }

    fn press(&mut self, desk: &mut ArenaDesk, pointer: Pointer) {
        self.drag = Drag::begin(desk, self.brush, pointer);
        self.drag(desk, pointer);
    }

    fn drag(&mut self, desk: &mut ArenaDesk, pointer: Pointer) {
        if let Some(drag) = &mut self.drag {
            drag.go_on(desk, pointer);
        }
    }

    fn release(&mut self) {
        self.drag = None;
    }

    fn edit_selection(&mut self, desk: &mut ArenaDesk, item: ItemId, edit: SelectionEdit) {
        let document = &mut desk.document;
        match edit {
            SelectionEdit::Delete => document.edit("Delete").content.remove(item),
            SelectionEdit::Duplicate => {
                if let Some(piece) = document.content().piece(item) {
                    let copy = Piece { at: tidy(piece.at + Vec2::ONE), ..piece.clone() };
                    place(desk, "Duplicate", copy);
                }
            }
            SelectionEdit::Rotate { degrees } => {
                document.edit("Rotate").content.change(item, |it| it.degrees += degrees);
            }
            SelectionEdit::Nudge(direction) => {
                let nudge = |piece: &mut Piece| piece.at = tidy(piece.at + direction / 2.0);
                document.edit("Move").content.change(item, nudge);
            }
        }
    }

    fn draw(&self, sketch: &mut Sketch, desk: &ArenaDesk, pointer: Option<Pointer>, grid: bool) {
        marks::draw(sketch, desk, self.brush, pointer.filter(|_| self.drag.is_none()), grid);
        self.drag.iter().for_each(|drag| drag.draw(sketch));
    }

    fn hint(&self, desk: &ArenaDesk) -> &'static str {
        match (desk.hand.tool, self.brush) {
            (Tool::Select | Tool::Probe, _) => {
                "Click a tank or a free box to edit it. Drag it or its handles; Ctrl stops snapping."
            }
            (Tool::Erase, _) => "Drag to erase tiles, tanks and free boxes.",
            (_, Brush::Tile(_)) => "Drag to paint. The right button erases.",
            (_, Brush::FreeBox(kind)) if kind.tile().is_none() => {
                "Click to place, or drag from corner to corner. Drag a square handle to link."
            }
            (_, Brush::FreeBox(_)) => "Drag from one end to the other. Ctrl stops snapping.",
            (_, Brush::Tank(_) | Brush::Own(_)) => {
                "Click to place, and drag to aim. The right button erases."
            }
        }
    }
}

/// Adds a piece and selects it, or says why not.
fn place(desk: &mut ArenaDesk, step: &str, piece: Piece) -> Option<ItemId> {
    desk.hand.placed(desk.document.edit(step).content.add(piece))
}

/// Without the tail of digits that would otherwise be saved.
fn tidy(value: Vec2) -> Vec2 {
    ((value.as_dvec2() * 1e3).round() / 1e3).as_vec2()
}
