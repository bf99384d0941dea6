//! The player's gauges.

use bankshot_runtime::games::arena::Arena;
use bankshot_runtime::seconds;
use egui::{Sense, Ui};

use crate::widgets::ACCENT;

pub fn gauges(ui: &mut Ui, arena: &Arena) {
    let (tanks, roster) = (&arena.world().tanks, arena.roster());
    let mission = arena.mission();
    for (label, time) in [("Time left", mission.time_limit), ("Hold out for", mission.survive_time)]
    {
        if let Some(time) = time {
            let left = seconds(time.saturating_sub(arena.world().tick)).ceil();
            gauge(ui, label, |ui| _ = ui.strong(format!("{left} s")));
        }
    }
    if let Some(waves) = Some(arena.waves()).filter(|waves| waves.wave > 0) {
        gauge(ui, "Stage", |ui| {
            _ = ui.strong(format!("{}, wave {} of {}", waves.stage + 1, waves.wave, waves.waves))
        });
    }
    let (label, count) = match roster.players() {
        0 => ("Tanks", tanks.iter().filter(|it| it.is_alive()).count()),
        _ => ("Enemies", arena.hostiles().filter(|it| it.is_alive() || it.due.is_some()).count()),
    };
    gauge(ui, label, |ui| _ = ui.strong(count.to_string()));
    for (tank, entrant) in tanks.iter().zip(roster.entrants()).take(roster.players()) {
        let (settings, is_alone) = (&entrant.settings, roster.players() == 1);
        let shells =
            settings.live_shells.saturating_sub(tank.live_shells) * u32::from(tank.is_alive());
        pips(
            ui,
            if is_alone { "Shells" } else { &entrant.name },
            shells as f32,
            settings.live_shells,
        );
        if is_alone {
            pips(
                ui,
                "Mines",
                settings.live_mines.saturating_sub(tank.live_mines) as f32,
                settings.live_mines,
            );
            pips(ui, "Health", tank.health, settings.health.max(tank.health).ceil() as u32);
        }
    }
}

fn gauge(ui: &mut Ui, label: &str, value: impl FnOnce(&mut Ui)) {
    ui.add_space(14.0);
    ui.weak(label);
    value(ui);
}

fn pips(ui: &mut Ui, label: &str, left: f32, all: u32) {
    const PITCH: f32 = 12.0;
    match all {
        0 => {}
        1..=10 => gauge(ui, label, |ui| {
            let (rect, _) =
                ui.allocate_exact_size(egui::vec2(PITCH * all as f32, PITCH), Sense::hover());
            for pip in 0..all {
                let centre = rect.left_center() + egui::vec2(PITCH * (pip as f32 + 0.5), 0.0);
                ui.painter().circle_filled(
                    centre,
                    4.0 * (left - pip as f32).clamp(0.0, 1.0).sqrt(),
                    ACCENT,
                );
                ui.painter().circle_stroke(centre, 4.0, (1.0, ACCENT));
            }
        }),
        _ => {
            gauge(ui, label, |ui| _ = ui.strong(format!("{} / {all}", (left * 10.0).ceil() / 10.0)))
        }
    }
}
