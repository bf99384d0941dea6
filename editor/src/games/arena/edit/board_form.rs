//! The form for the board and the rules.

use bankshot_levels::limits;
use bankshot_runtime::geometry::Aabb;
use egui::{DragValue, Ui};
use egui_phosphor::regular as icon;
use glam::{IVec2, Vec2};

use super::ArenaDesk;
use crate::edit::settings_form;
use crate::widgets::{counted, field, heading, named};

/// A new size for the board, until it is applied.
#[derive(Debug, Default)]
pub struct Resize {
    /// The size that `size` started from.
    of: IVec2,
    size: IVec2,
    /// Which part stays in place: on each axis, 0, 1 or 2 for the start, the middle or the end.
    anchor: IVec2,
}

pub fn show(ui: &mut Ui, desk: &mut ArenaDesk, resize: &mut Resize) {
    heading(ui, "Board");
    let size = desk.document.content().tiles.size();
    if resize.of != size {
        (resize.of, resize.size) = (size, size);
    }
    for (axis, label) in ["Width", "Height"].into_iter().enumerate() {
        let side = DragValue::new(&mut resize.size[axis]).range(1..=limits::BOARD_SIDE);
        field(ui, label, "Takes effect with Resize.", |ui| {
            ui.add(side.speed(0.1).suffix(" tiles"))
        });
    }
    if resize.size != size {
        field(ui, "Keep in place", "The board grows or shrinks away from here.", |ui| {
            ui.vertical(|ui| anchors(ui, &mut resize.anchor)).response
        });
        let shift = (resize.size - size) * resize.anchor / 2;
        let board = Aabb::spanning(Vec2::ZERO, resize.size.as_vec2());
        let stranded = desk
            .document
            .content()
            .pieces()
            .filter(|(_, it)| !board.contains(it.at + shift.as_vec2()))
            .count();
        if stranded > 0 {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("This leaves {} off the board.", counted(stranded, "piece")),
            );
        }
        if ui.button(format!("Resize to {} × {}", resize.size.x, resize.size.y)).clicked() {
            desk.document.edit("Resize board").content.resize(resize.size, shift);
        }
    }
    let mut colour = desk.document.content().colour;
    if field(ui, "Floor colour", "Of the bare floor.", |ui| ui.color_edit_button_srgb(&mut colour))
        .changed()
    {
        desk.document.edit("Recolour floor").content.colour = colour;
    }
    let rules = &desk.document.content().rules;
    if let Some(change) = settings_form::rules(ui, rules) {
        change.apply(&mut desk.document.edit(&change.name()).content.rules);
    }
}

fn anchors(ui: &mut Ui, anchor: &mut IVec2) {
    let rows = [
        ("Top", [icon::ARROW_UP_LEFT, icon::ARROW_UP, icon::ARROW_UP_RIGHT]),
        ("Middle", [icon::ARROW_LEFT, icon::DOT_OUTLINE, icon::ARROW_RIGHT]),
        ("Bottom", [icon::ARROW_DOWN_LEFT, icon::ARROW_DOWN, icon::ARROW_DOWN_RIGHT]),
    ];
    for (y, (row, icons)) in (0..).zip(rows) {
        ui.horizontal(|ui| {
            for (x, (sign, column)) in (0..).zip(icons.into_iter().zip(["left", "centre", "right"]))
            {
                named(
                    ui.selectable_value(anchor, IVec2::new(x, y), sign),
                    &format!("{row} {column}"),
                );
            }
        });
    }
}
