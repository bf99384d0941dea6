//! An Arena level under the editor's tools.

mod board_form;
mod marks;
mod palette;
mod pieces_form;
mod presets;
mod square;

use std::collections::BTreeSet;

use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Piece, PieceKind, TankSettings, Tile};
use bankshot_levels::settings::{Settings as _, sentence_case};
use bankshot_levels::{Grid, ItemId, LevelError};
use bankshot_runtime::games::arena::tank_names;
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::lab::Remedy;
use egui::Ui;
use glam::{IVec2, Vec2};

use self::square::Square;
use super::look;
use crate::draw::Sketch;
use crate::edit::{Desk, Editable, Entry, Handling, Placed, Pose};

type ArenaDesk = Desk<ArenaLevel>;

#[derive(Debug, Default)]
pub struct Forms {
    resize: board_form::Resize,
    /// The name of a preset to be, as typed so far.
    preset_name: String,
}

impl Editable for ArenaLevel {
    type Cell = Square;
    type Piece = Piece;
    type Forms = Forms;

    const STEP: f32 = 0.5;
    const LACKS: &[crate::edit::Tool] = &[];
    const HAS_THREAT_MAP: bool = true;
    const FINE_STEP: f32 = 0.01;
    const OPEN_GROUPS: usize = 4;

    fn area(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, self.tiles.size().as_vec2())
    }

    fn sheet(cells: IVec2) -> Self {
        Self::new(Grid::blank(cells))
    }

    fn palette(&self) -> Vec<(&'static str, Vec<Entry<Self>>)> {
        palette::groups(self)
    }

    #[inline]
    fn cell(&self, at: IVec2) -> Option<Square> {
        Some(Square { tile: self.tiles.get(at)?, ground: self.ground.get(at)? })
    }

    #[inline]
    fn set_cell(&mut self, at: IVec2, square: Square) {
        self.tiles.set(at, square.tile);
        self.ground.set(at, square.ground);
    }

    fn coated(under: Square, over: Square) -> Square {
        under.coated(over)
    }

    fn is_open(square: Square) -> bool {
        square.tile == Tile::Floor
    }

    fn draw_cell(sketch: &mut Sketch, area: Aabb, square: Square) {
        look::ground::lone(sketch, area, square.ground);
        look::board::lone_tile(sketch, area, square.tile);
    }

    fn items(&self) -> impl Iterator<Item = (ItemId, &Piece)> {
        self.pieces()
    }

    fn names(&self) -> Vec<String> {
        let boxes = self.pieces().filter(|(_, it)| it.as_tank().is_none()).map(|(_, it)| it.kind());
        tank_names(self).chain(boxes).collect()
    }

    fn put(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        self.add(piece)
    }

    fn put_foreign(&mut self, piece: Piece, from: &Self) -> Result<ItemId, LevelError> {
        self.adopt(piece, from)
    }

    fn replace(&mut self, item: ItemId, piece: Piece) {
        self.change(item, |old| *old = piece);
    }

    fn take(&mut self, items: &BTreeSet<ItemId>) {
        self.retain(|id, _| !items.contains(&id));
    }

    /// Gives both one signal, or takes it from the listener if they have one.
    fn link(&mut self, sender: ItemId, listener: ItemId) {
        if !self.piece(listener).is_some_and(Piece::heeds_signal) {
            return;
        }
        let [sent, heeded] =
            [sender, listener].map(|item| self.piece(item).map_or(0, |it| it.signal));
        let unused = || {
            (1..)
                .find(|signal| self.pieces().all(|(_, it)| it.signal != *signal))
                .unwrap_or_default()
        };
        let signal = [sent, heeded].into_iter().find(|signal| *signal > 0).unwrap_or_else(unused);
        self.change(sender, |piece| piece.signal = signal);
        self.change(listener, |piece| {
            piece.signal = if heeded == sent && sent > 0 { 0 } else { signal }
        });
    }

    fn mend(&mut self, item: Option<ItemId>, remedy: Remedy) {
        match (item, remedy) {
            (_, Remedy::AddPlayer(at)) => _ = self.add(Piece::tank(Driver::Player, at, 0.0)),
            (Some(item), Remedy::Move(to)) => self.change(item, |piece| piece.at = to),
            (Some(item), Remedy::Set(key, value)) => self.change(item, |piece| {
                if let Some((tank, setting)) = piece.as_tank_mut().zip(TankSettings::setting(key)) {
                    tank.overrides.set(setting, value);
                }
            }),
            (None, _) => {}
        }
    }

    fn level_form(ui: &mut Ui, desk: &mut ArenaDesk, forms: &mut Forms) {
        board_form::show(ui, desk, &mut forms.resize);
        presets::list(ui, desk);
    }

    fn pieces_form(ui: &mut Ui, desk: &mut ArenaDesk, forms: &mut Forms) {
        pieces_form::show(ui, desk, &mut forms.preset_name);
    }

    fn annotate(sketch: &mut Sketch, desk: &ArenaDesk, grid: bool, lit: Option<&str>) {
        marks::draw(sketch, desk, grid, lit);
    }
}

impl Placed for Piece {
    fn pose(&self) -> Pose {
        Pose { centre: self.at, size: self.size(), degrees: self.degrees }
    }

    fn set_pose(&mut self, pose: Pose) {
        (self.at, self.degrees) = (pose.centre, pose.degrees);
        if let PieceKind::Box(free_box) = &mut self.kind {
            free_box.size = pose.size;
        }
    }

    fn handling(&self) -> Handling {
        match self.kind {
            PieceKind::Tank(_) => Handling::Aimed,
            PieceKind::Box(it) if it.kind.tile().is_some() => Handling::Spanned,
            PieceKind::Box(_) => Handling::Spread,
        }
    }

    fn kind(&self) -> String {
        match &self.kind {
            PieceKind::Tank(tank) if tank.driver == Driver::Player => "Player".to_owned(),
            PieceKind::Tank(tank) => sentence_case(tank.preset_name()),
            PieceKind::Box(it)
                if matches!(it.kind, BoxKind::Wall | BoxKind::Barrier | BoxKind::Block(_)) =>
            {
                format!("Free {}", it.kind.key())
            }
            PieceKind::Box(it) => sentence_case(it.kind.key()),
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        look::piece(
            sketch,
            self,
            self.as_tank().is_some_and(|it| it.team == Driver::Player.default_team()),
        );
    }

    fn route(&self) -> Option<&[Vec2]> {
        self.as_tank().filter(|tank| tank.driver != Driver::Player).map(|tank| &tank.route[..])
    }

    fn set_route(&mut self, stops: Vec<Vec2>) {
        if let Some(tank) = self.as_tank_mut() {
            tank.route = stops;
        }
    }

    /// Bots may differ in their presets.
    fn can_twin(&self, other: &Self) -> bool {
        (self.route().is_some() && other.route().is_some()) || self.kind() == other.kind()
    }

    fn links(&self) -> bool {
        self.sends_signal()
    }
}
