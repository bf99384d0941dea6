//! The forms for a board, a tank and a free box.

use bankshot_levels::arena::{Driver, FreeBox, Piece, PieceKind, Rules, TankSpec, Team};
use bankshot_levels::settings::{Overrides, Settings as _, sentence_case};
use bankshot_levels::{ItemId, limits};
use bankshot_runtime::games::arena::tank_names;
use bankshot_runtime::geometry::Aabb;
use egui::{ComboBox, DragValue, RichText, Sense, Ui};
use egui_phosphor::regular as icon;
use glam::{IVec2, Vec2};

use super::ArenaDesk;

use crate::edit::settings_form::{self, number, pair};
use crate::games::arena::look;
use crate::widgets::{counted, field, heading, named, swatch};

/// A new size for the board, until it is applied.
#[derive(Debug, Default)]
pub struct Resize {
    /// The size that `size` started from.
    of: IVec2,
    size: IVec2,
    /// Which part stays in place: on each axis, 0, 1 or 2 for the start, the middle or the end.
    anchor: IVec2,
}

pub fn level(ui: &mut Ui, desk: &mut ArenaDesk, resize: &mut Resize) {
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
    let rules = &desk.document.content().rules;
    if let Some(change) = settings_form::show(ui, &Rules::DEFAULT, rules, |_| true, None) {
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

pub fn piece(ui: &mut Ui, desk: &mut ArenaDesk, item: ItemId, piece: &Piece) {
    title(ui, desk, item, piece);
    let mut changed = piece.clone();
    heading(ui, "Placement");
    let help = "Of its centre, in tiles from the top left corner.";
    let far = limits::COORDINATE;
    let mut step =
        pair(ui, "Position", help, &mut changed.at, [-far, far]).then_some("Move".to_owned());
    let label = if piece.as_tank().is_some() { "Heading" } else { "Angle" };
    let degrees = number(&mut changed.degrees, "°").max_decimals(3);
    if field(ui, label, "Clockwise from right.", |ui| ui.add(degrees)).changed() {
        step = Some("Rotate".to_owned());
    }
    if piece.sends_signal() || piece.heeds_signal() {
        let help = "A switch or trigger sends it. Doors with the same number open, and bots with it arrive. 0 is none.";
        if field(ui, "Signal", help, |ui| {
            ui.add(DragValue::new(&mut changed.signal).range(0..=limits::SIGNAL).speed(0.05))
        })
        .changed()
        {
            step = Some("Link".to_owned());
        }
    }
    let own_step = match &mut changed.kind {
        PieceKind::Box(free_box) => {
            let ends = [FreeBox::MIN_SIDE, FreeBox::MAX_SIDE];
            let resized = pair(ui, "Size", "Length and width, in tiles.", &mut free_box.size, ends);
            resized.then_some("Resize".to_owned())
        }
        PieceKind::Tank(spec) => tank(ui, desk, spec),
    };
    if let Some(step) = own_step.or(step) {
        desk.document.edit(&step).content.change(item, |piece| *piece = changed);
    }
}

fn title(ui: &mut Ui, desk: &ArenaDesk, item: ItemId, piece: &Piece) {
    let level = desk.document.content();
    let (name, about) = match &piece.kind {
        PieceKind::Box(it) => (super::palette::box_name(it.kind), it.kind.help()),
        PieceKind::Tank(tank) => {
            let place = level.tanks().position(|(other, ..)| other == item).unwrap_or_default();
            (tank_names(level).nth(place).unwrap_or_default(), tank.driver.preset().about)
        }
    };
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(48.0), Sense::hover());
        let centred = Piece { at: Vec2::ZERO, ..piece.clone() };
        swatch(ui, rect, piece.size().length() * 1.5, |sketch| look::piece(sketch, &centred));
        ui.vertical(|ui| {
            ui.label(RichText::new(name).size(16.0).strong());
            ui.add(egui::Label::new(RichText::new(about).weak()).wrap());
        });
    });
    crate::edit::item_problems(ui, desk, item);
}

/// The name of the edit that was made, if any.
fn tank(ui: &mut Ui, desk: &ArenaDesk, tank: &mut TankSpec) -> Option<String> {
    let (preset, team) = (tank.preset_name().to_owned(), tank.team.clone());
    let is_bot = tank.driver != Driver::Player;
    let help = "The settings that it starts from. Its own overrides stay.";
    field(ui, "Preset", help, |ui| {
        menu(ui, "preset", &preset)
            .show_ui(ui, |ui| super::presets::choices(ui, desk, tank))
            .response
    });
    let help = "Tanks on one team are friends. A tank on none has no friends.";
    field(ui, "Team", help, |ui| {
        let choices = |ui: &mut Ui| {
            let usual = [Team::PLAYERS, Team::ENEMIES, "red", "blue", Team::NONE].map(Team::named);
            let mut others: Vec<_> = desk.document.content().tanks().map(|it| &it.2.team).collect();
            others.sort();
            others.dedup();
            for team in usual.iter().chain(others.into_iter().filter(|it| !usual.contains(it))) {
                ui.selectable_value(&mut tank.team, team.clone(), sentence_case(team.name()));
            }
        };
        menu(ui, "team", &sentence_case(team.name())).show_ui(ui, choices).response
    });
    let base = &tank.preset_settings();
    let help = "Sets one slow shell that bursts where you click, and a slow reverse.";
    if !is_bot
        && tank.settings().burst_radius == 0.0
        && ui.button("Fit the burst gun").on_hover_text(help).clicked()
    {
        tank.overrides = Overrides::between(base, &tank.settings().with_burst_gun());
        return Some("Fit the burst gun".to_owned());
    }
    let change = settings_form::show(ui, base, &tank.overrides, |it| is_bot || !it.bots_only, None);
    match change {
        Some(change) => {
            change.apply(&mut tank.overrides);
            Some(change.name())
        }
        None if tank.preset_name() != preset => Some("Change preset".to_owned()),
        None => (tank.team != team).then(|| "Change team".to_owned()),
    }
}

fn menu(ui: &Ui, id: &str, shown: &str) -> ComboBox {
    let width = ui.available_width() - settings_form::RESET_WIDTH;
    ComboBox::from_id_salt(id).width(width).height(480.0).truncate().selected_text(shown)
}
