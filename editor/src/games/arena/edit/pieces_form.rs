//! The form for the selected tanks and free boxes, however many they are.

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{BoxKind, Driver, FreeBox, Piece, PieceKind, TankSpec, Team, Tile};
use bankshot_levels::limits;
use bankshot_levels::settings::{Overrides, sentence_case};
use egui::{ComboBox, Ui};

use super::{ArenaDesk, presets};
use crate::edit::settings_form::{self, common, mixed_number, pair};
use crate::edit::{Editable as _, Tool};
use crate::widgets::{counted, field, heading, icon_button};

pub fn show(ui: &mut Ui, desk: &mut ArenaDesk, preset_name: &mut String) {
    let level = desk.document.content().clone();
    let pieces: Vec<_> = desk.hand.selection.pieces(&level).collect();
    let tanks: Vec<_> = pieces.iter().filter_map(|(_, it)| it.as_tank()).collect();
    if let [(_, piece)] = pieces[..] {
        ui.weak(match &piece.kind {
            PieceKind::Box(it) => it.kind.help(),
            PieceKind::Tank(tank) => tank.driver.preset().about,
        });
    }
    heading(ui, "Placement");
    if let [(item, piece)] = pieces[..] {
        let (mut changed, far) = (piece.clone(), limits::COORDINATE);
        let help = "Of its centre, in tiles from the top left corner.";
        let mut step = pair(ui, "Position", help, &mut changed.at, [-far, far]).then_some("Move");
        if let PieceKind::Box(free_box) = &mut changed.kind {
            let ends = [FreeBox::MIN_SIDE, FreeBox::MAX_SIDE];
            step = pair(ui, "Size", "Length and width, in tiles.", &mut free_box.size, ends)
                .then_some("Resize")
                .or(step);
        }
        step.inspect(|step| desk.change(step, |level| level.replace(item, changed)));
    }
    block_kind(ui, desk, &pieces);
    let label = if tanks.is_empty() { "Angle" } else { "Heading" };
    if let Some(degrees) = mixed_number(
        ui,
        [label, "Clockwise from right.", "°"],
        pieces.iter().map(|it| it.1.degrees),
    ) {
        desk.change("Rotate", |level| {
            pieces.iter().for_each(|(item, _)| level.change(*item, |it| it.degrees = degrees))
        });
    }
    let linked = pieces.iter().filter(|(_, it)| it.sends_signal() || it.heeds_signal());
    let help = "A switch or trigger sends it. Doors with the same number open, and bots with it arrive. 0 is none.";
    if let Some(signal) =
        mixed_number(ui, ["Signal", help, ""], linked.map(|it| it.1.signal as f32))
    {
        desk.change_selected("Link", |piece| piece.signal = signal.round() as u32);
    }
    if !tanks.is_empty() {
        tank_fields(ui, desk, &tanks);
    }
    if let ([(item, _)], [tank]) = (&pieces[..], &tanks[..]) {
        presets::saver(ui, desk, *item, tank, preset_name);
    }
    if !tanks.is_empty() {
        tank_settings(ui, desk, &tanks);
    }
}

pub fn change_tanks(desk: &mut ArenaDesk, step: &str, change: impl Fn(&mut TankSpec)) {
    desk.change_selected(step, |piece: &mut Piece| {
        piece.as_tank_mut().into_iter().for_each(&change)
    });
}

fn tank_fields(ui: &mut Ui, desk: &mut ArenaDesk, tanks: &[&TankSpec]) {
    let bots: Vec<_> = tanks.iter().filter(|it| it.driver != Driver::Player).collect();
    let preset = common(tanks.iter().map(|it| it.preset_name()));
    field(ui, "Preset", "The settings that it starts from. Its own overrides stay.", |ui| {
        menu(ui, "preset", preset)
            .show_ui(ui, |ui| presets::choices(ui, desk, preset, !bots.is_empty()))
            .response
    });
    team(ui, desk, common(tanks.iter().map(|it| &it.team)));
    if !bots.is_empty() {
        route(ui, desk, &bots);
        brood(ui, desk, &bots);
    }
    let help = "Sets one slow shell that bursts where you click, and a slow reverse.";
    let could_burst = bots.is_empty() && tanks.iter().all(|it| it.settings().burst_radius == 0.0);
    if could_burst && ui.button("Fit the burst gun").on_hover_text(help).clicked() {
        change_tanks(desk, "Fit the burst gun", |tank| {
            tank.overrides =
                Overrides::between(&tank.preset_settings(), &tank.settings().with_burst_gun());
        });
    }
}

fn tank_settings(ui: &mut Ui, desk: &mut ArenaDesk, tanks: &[&TankSpec]) {
    let players = tanks.iter().filter(|it| it.driver == Driver::Player).count();
    let members: Vec<_> = tanks.iter().map(|it| (it.preset_settings(), &it.overrides)).collect();
    // Players come first, and have no say in what is for bots only.
    let concerned = |it: &bankshot_levels::settings::Setting<_>| if it.bots_only { players } else { 0 }..tanks.len();
    if let Some(change) = settings_form::show(ui, &members, concerned, None) {
        change_tanks(desk, &change.name(), |tank| {
            if tank.driver != Driver::Player || !change.setting.bots_only {
                change.apply(&mut tank.overrides);
            }
        });
    }
}

fn team(ui: &mut Ui, desk: &mut ArenaDesk, team: Option<&Team>) {
    field(ui, "Team", "Tanks on one team are friends. A tank on none has no friends.", |ui| {
        let choices = |ui: &mut Ui| {
            let usual = [Team::PLAYERS, Team::ENEMIES, "red", "blue", Team::NONE].map(Team::named);
            let others = desk.document.content().tanks().map(|it| it.2.team.clone());
            let others: std::collections::BTreeSet<_> =
                others.filter(|it| !usual.contains(it)).collect();
            for choice in usual.into_iter().chain(others) {
                if ui
                    .selectable_label(team == Some(&choice), sentence_case(choice.name()))
                    .clicked()
                {
                    change_tanks(desk, "Change team", |tank| tank.team = choice.clone());
                }
            }
        };
        menu(ui, "team", team.map(|it| sentence_case(it.name())).as_deref())
            .show_ui(ui, choices)
            .response
    });
}

fn route(ui: &mut Ui, desk: &mut ArenaDesk, bots: &[&&TankSpec]) {
    let stops = common(bots.iter().map(|it| it.route.len()));
    field(ui, "Route", "Stops that it drives round in turn. One alone is a guard post.", |ui| {
        let response = ui.label(match stops {
            None => "Mixed".to_owned(),
            Some(0) => "None".to_owned(),
            Some(1) => "A guard post".to_owned(),
            Some(stops) => counted(stops, "stop"),
        });
        if bots.len() == 1
            && ui.selectable_label(desk.hand.tool == Tool::Route, "Add stops").clicked()
        {
            desk.hand.tool = Tool::Route;
        }
        if stops != Some(0)
            && icon_button(ui, egui_phosphor::regular::TRASH, "Clear the route").clicked()
        {
            change_tanks(desk, "Clear route", |tank| tank.route.clear());
        }
        response
    });
    if bots.iter().any(|it| !it.route.is_empty() && it.settings().speed == 0.0) {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            "With a speed of 0, it cannot follow a route.",
        );
    }
}

fn block_kind(ui: &mut Ui, desk: &mut ArenaDesk, pieces: &[(bankshot_levels::ItemId, &Piece)]) {
    let tile_of = |piece: &Piece| {
        if let PieceKind::Box(FreeBox { kind: BoxKind::Block(tile), .. }) = piece.kind {
            Some(tile)
        } else {
            None
        }
    };
    let tiles: Vec<_> = pieces.iter().filter_map(|(_, it)| tile_of(it)).collect();
    let label = |tile: Tile| match tile {
        Tile::Brittle(hits) => format!("Brittle block {hits}"),
        _ => sentence_case(tile.name()),
    };
    if tiles.is_empty() {
        return;
    }
    let present = common(tiles.into_iter());
    field(ui, "Acts as", "The tile that it behaves like.", |ui| {
        let choices = |ui: &mut Ui| {
            for &tile in Tile::ALL.iter().filter(|it| **it != Tile::Floor) {
                if ui
                    .selectable_label(present == Some(tile), label(tile))
                    .on_hover_text(tile.help())
                    .clicked()
                {
                    desk.change_selected("Change block", |piece| {
                        if let PieceKind::Box(FreeBox { kind: BoxKind::Block(old), .. }) =
                            &mut piece.kind
                        {
                            *old = tile;
                        }
                    });
                }
            }
        };
        menu(ui, "block", present.map(label).as_deref()).show_ui(ui, choices).response
    });
}

fn brood(ui: &mut Ui, desk: &mut ArenaDesk, bots: &[&&TankSpec]) {
    let spawns = bots.iter().any(|it| it.settings().spawn_limit > 0);
    let present = common(bots.iter().map(|it| it.brood()));
    let level = desk.document.content().clone();
    field(
        ui,
        "Spawns",
        "With a spawn limit above 0, each tank that it sends out is one of these presets, drawn at random.",
        |ui| {
            let choices = |ui: &mut Ui| {
                for name in level
                    .own_presets()
                    .map(|it| it.name.as_str())
                    .chain(bankshot_levels::arena::presets::bots().map(|it| it.name))
                {
                    let mut names: Vec<_> =
                        present.iter().flatten().map(|it| (*it).to_owned()).collect();
                    let mut is_in = names.iter().any(|it| it == name);
                    if ui.checkbox(&mut is_in, name).changed() {
                        names.retain(|it| it != name);
                        names.extend(is_in.then(|| name.to_owned()));
                        change_tanks(desk, "Change spawns", |tank| tank.spawns = names.clone());
                    }
                }
            };
            if !spawns {
                return ui.weak("Nothing");
            }
            let menu = menu(ui, "spawns", present.as_ref().map(|it| it.join(", ")).as_deref());
            menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                .show_ui(ui, choices)
                .response
        },
    );
}

fn menu(ui: &Ui, id: &str, shown: Option<&str>) -> ComboBox {
    let width = ui.available_width() - settings_form::RESET_WIDTH;
    ComboBox::from_id_salt(id)
        .width(width)
        .height(480.0)
        .truncate()
        .selected_text(shown.unwrap_or("Mixed"))
}
