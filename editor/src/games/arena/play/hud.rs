//! The player's gauges, and the list of tanks.

use bankshot_levels::ItemId;
use bankshot_runtime::games::arena::Arena;
use bankshot_runtime::games::arena::trace::Trace;
use bankshot_runtime::seconds;
use egui::{Button, RichText, ScrollArea, Sense, Ui};

use super::words;
use crate::games::arena::look;
use crate::widgets::ACCENT;

pub fn gauges(ui: &mut Ui, arena: &Arena) {
    let (tanks, roster) = (&arena.world().tanks, arena.roster());
    if let Some(limit) = arena.time_limit() {
        let left = seconds(limit.saturating_sub(arena.world().tick)).ceil();
        gauge(ui, "Time left", |ui| _ = ui.strong(format!("{left} s")));
    }
    let player = tanks[..roster.players()].first();
    let hostile =
        tanks.iter().filter(|it| it.is_alive() && player.is_none_or(|p| p.team != it.team));
    let label = if player.is_some() { "Enemies" } else { "Tanks" };
    gauge(ui, label, |ui| _ = ui.strong(hostile.count().to_string()));
    if let Some(tank) = player {
        let settings = &roster[0].settings;
        pips(ui, "Health", tank.health, settings.health);
        pips(
            ui,
            "Shells",
            settings.live_shells.saturating_sub(tank.live_shells),
            settings.live_shells,
        );
        pips(ui, "Mines", settings.live_mines.saturating_sub(tank.live_mines), settings.live_mines);
    }
}

fn gauge(ui: &mut Ui, label: &str, value: impl FnOnce(&mut Ui)) {
    ui.add_space(14.0);
    ui.weak(label);
    value(ui);
}

fn pips(ui: &mut Ui, label: &str, left: u32, all: u32) {
    const PITCH: f32 = 12.0;
    match all {
        0 => {}
        1..=10 => gauge(ui, label, |ui| {
            let (rect, _) =
                ui.allocate_exact_size(egui::vec2(PITCH * all as f32, PITCH), Sense::hover());
            for pip in 0..all {
                let centre = rect.left_center() + egui::vec2(PITCH * (pip as f32 + 0.5), 0.0);
                let fill = ACCENT.gamma_multiply(f32::from(pip < left));
                ui.painter().circle(centre, 4.0, fill, (1.0, ACCENT));
            }
        }),
        _ => gauge(ui, label, |ui| _ = ui.strong(format!("{left} / {all}"))),
    }
}

pub fn roster(ui: &mut Ui, arena: &Arena, trace: &Trace, selected: &mut Option<ItemId>) {
    let (entrants, height) = (arena.roster().entrants(), ui.spacing().interact_size.y);
    ScrollArea::vertical().id_salt("roster").show_rows(ui, height, entrants.len(), |ui, rows| {
        for id in rows {
            let entrant = &entrants[id];
            let doing = match trace.bot(id) {
                _ if !arena.world().tanks[id].is_alive() => "destroyed",
                Some(bot) => words::errand(bot.errand),
                None => "",
            };
            let chip = RichText::new("⏹").color(look::tank::colour(entrant.preset));
            let chosen = *selected == Some(entrant.item);
            let row =
                Button::selectable(chosen, (chip, entrant.name.as_str())).shortcut_text(doing);
            if ui.add(row.min_size(egui::vec2(ui.available_width(), height))).clicked() {
                *selected = (!chosen).then_some(entrant.item);
            }
        }
    });
}
