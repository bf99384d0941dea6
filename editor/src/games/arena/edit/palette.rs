//! Everything that can be put on a board.

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Piece, Tile, presets};
use bankshot_levels::settings::sentence_case;
use bankshot_runtime::geometry::Aabb;
use egui::Ui;
use glam::Vec2;

use super::Brush;
use crate::draw::Sketch;
use crate::edit::Tool;
use crate::edit::palette::{entry, group};
use crate::games::arena::look;

impl Brush {
    /// A name that no other brush has, a shorter one, and its help.
    pub(super) fn words(self, level: &ArenaLevel) -> (String, String, &'static str) {
        match self {
            Self::Tile(tile) => {
                (sentence_case(tile.name()), sentence_case(tile.name()), tile.help())
            }
            Self::FreeBox(kind) => (box_name(kind), sentence_case(kind.key()), kind.help()),
            Self::Tank(driver) => (
                sentence_case(driver.preset().name),
                driver.preset().label(),
                driver.preset().about,
            ),
            Self::Own(index) => {
                let name = level
                    .own_presets()
                    .nth(index)
                    .map(|it| presets::label(&it.name))
                    .unwrap_or_default();
                (format!("Own {name}"), name, "A preset of this level or its pack.")
            }
        }
    }

    fn draw(self, sketch: &mut Sketch, level: &ArenaLevel) {
        let sample = match self {
            Self::Tile(tile) => {
                return look::board::lone_tile(sketch, Aabb::around(Vec2::ZERO, 0.45), tile);
            }
            Self::FreeBox(kind) if kind.tile().is_some() => Some(Piece {
                signal: 1,
                ..Piece::free_box(kind, Vec2::ZERO, Vec2::new(1.3, 0.4), -25.0)
            }),
            Self::FreeBox(kind) => Some(Piece {
                signal: 1,
                ..Piece::free_box(kind, Vec2::ZERO, Vec2::splat(0.85), 0.0)
            }),
            Self::Tank(_) | Self::Own(_) => self.piece(level, Vec2::X * -0.08),
        };
        sample.iter().for_each(|piece| look::piece(sketch, piece));
    }
}

pub(super) fn box_name(kind: BoxKind) -> String {
    if matches!(kind, BoxKind::Wall | BoxKind::Barrier) {
        format!("Free {}", kind.key())
    } else {
        sentence_case(kind.key())
    }
}

pub fn show(ui: &mut Ui, level: &ArenaLevel, brush: &mut Brush, tool: &mut Tool) {
    let bots = |imported: bool| {
        let presets = presets::BOTS.iter().filter(move |it| it.origin().is_some() == imported);
        presets.map(|preset| Brush::Tank(Driver::Bot(preset)))
    };
    let tiles = Tile::ALL.iter().filter(|it| **it != Tile::Floor).map(|it| Brush::Tile(*it));
    let own = (0..level.own_presets().count()).map(Brush::Own);
    let groups: [(&str, Vec<Brush>); 4] = [
        ("Tiles", tiles.collect()),
        ("Any size and angle", BoxKind::ALL.map(Brush::FreeBox).into()),
        (
            "Tanks",
            std::iter::once(Brush::Tank(Driver::Player)).chain(own).chain(bots(false)).collect(),
        ),
        ("Crusades tanks", bots(true).collect()),
    ];
    for (title, brushes) in groups {
        group(ui, title, |ui| {
            for candidate in brushes {
                let ((name, caption, help), chosen) =
                    (candidate.words(level), *tool == Tool::Brush && *brush == candidate);
                if entry(ui, [&name, &caption, help], chosen, 1.1, |sketch| {
                    candidate.draw(sketch, level)
                }) {
                    (*brush, *tool) = (candidate, Tool::Brush);
                }
            }
        });
    }
}
