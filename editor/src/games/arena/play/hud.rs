//! The player's gauges.

use bankshot_runtime::games::arena::Arena;
use bankshot_runtime::seconds;
use egui::{Sense, Ui};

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
