//! The delay queue above a match, and the instruments below it.

use bankshot_runtime::games::artillery::{Artillery, power};
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::{Game as _, TICKS_PER_SECOND};
use egui::{Align2, Button, Color32, FontId, Frame, Label, Panel, Rect, RichText, Sense, Ui, vec2};

use crate::draw::{ALARM, TABLE, rgb};
use crate::widgets::{ACCENT, named};

const TROUGH: Color32 = Color32::from_rgb(0x33, 0x35, 0x3d);

pub fn queue(ui: &mut Ui, game: &Artillery) {
    let ([waiting, next], round) = (game.queue(), game.state().round.max(1));
    // It must not wrap, or the match would jump about.
    let width = ui.available_size_before_wrap().x - 270.0;
    let is_roomy = width >= 122.0 * (waiting.len() + next.len()) as f32;
    let mut room = (width / 76.0).max(1.0) as usize;
    for (title, lanes) in [(format!("Round {round}"), waiting), ("then".to_owned(), next)] {
        if !lanes.is_empty() && room > 0 {
            ui.add_space(8.0);
            ui.weak(title);
        }
        for lane in lanes.into_iter().take(room) {
            let (member, is_active) = (&game.members()[lane], game.active() == Some(lane));
            egui::color_picker::show_color(ui, rgb(member.colour), vec2(6.0, 14.0));
            let (title, number) = member.name.rsplit_once(' ').unwrap_or_default();
            let name = if is_roomy {
                format!("{title:.11} {number}")
            } else {
                format!("{title:.1}{number}")
            };
            let entry = RichText::new(format!("{name} +{}", game.state().tanks[lane].delay));
            ui.label(if is_active { entry.color(ACCENT) } else { entry }).on_hover_text(format!(
                "{} and its delay. The lowest goes first in the next round.",
                member.name
            ));
            room -= 1;
        }
    }
}

pub fn dashboard(ui: &mut Ui, game: &Artillery) {
    let panel =
        Panel::bottom("dashboard").resizable(false).exact_size(62.0).show_separator_line(false);
    panel.frame(Frame::new().fill(TABLE).inner_margin(8)).show(ui, |ui| {
        crate::widgets::on_dark(ui);
        let Some(lane) = game.active() else { return };
        let (tank, member, turn) =
            (&game.state().tanks[lane], &game.members()[lane], game.state().turn);
        ui.horizontal_centered(|ui| {
            wind(ui, game);
            let left = game.ticks_left().div_ceil(TICKS_PER_SECOND);
            reading(
                ui,
                "Time",
                &left.to_string(),
                if left <= 5 { Color32::LIGHT_RED } else { Color32::WHITE },
            );
            reading(ui, "Angle", &format!("{:.1}°", tank.angle + 0.0), Color32::WHITE);
            gauge(
                ui,
                "Fuel",
                56.0,
                1.0 - turn.driven / member.settings.fuel.max(0.01),
                Color32::from_rgb(0x5a, 0xb4, 0xe8),
            );
            let width = (ui.available_width() - 3.0 * 92.0 - 8.0).max(60.0);
            let last = tank.last_power.map(|it| format!(", last {it:.0}")).unwrap_or_default();
            let bar = gauge(
                ui,
                &format!("Power {:.0}{last}", power(turn.charge)),
                width,
                power(turn.charge) / 100.0,
                ACCENT,
            );
            (1..10).for_each(|tenth| {
                _ = ui.painter().vline(
                    bar.lerp_inside([tenth as f32 / 10.0, 0.0]).x,
                    bar.y_range(),
                    (1.0, Color32::from_black_alpha(110)),
                )
            });
            tank.last_power.map(|it| {
                ui.painter().vline(
                    bar.lerp_inside([it / 100.0, 0.0]).x,
                    bar.y_range().expand(3.0),
                    (3.0, ALARM),
                )
            });
            for (slot, round) in game.rack(lane).iter().enumerate() {
                let note = match tank.cooling[slot] {
                    0 => format!("{} damage", round.settings.damage),
                    shots => format!("ready in {shots}"),
                };
                let name: String = round.name.chars().take(10).collect();
                let button =
                    Button::new(RichText::new(format!("{} {name}\n{note}", slot + 1)).size(11.5))
                        .selected(tank.slot == slot)
                        .wrap_mode(egui::TextWrapMode::Extend);
                let response =
                    ui.add_enabled(tank.cooling[slot] == 0, button.min_size(vec2(84.0, 40.0)));
                ui.painter().circle_filled(
                    response.rect.right_top() + vec2(-9.0, 11.0),
                    4.0,
                    rgb(round.colour),
                );
                let help =
                    format!("Crater {} px, delay {}", round.settings.crater, round.settings.delay);
                if named(response, &format!("{} shell", round.name)).on_hover_text(help).clicked()
                    && lane < game.seat_teams().len()
                {
                    crate::play::choose(ui.ctx(), slot as u8 + 1);
                }
            }
        });
    });
}

fn titled(ui: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> Rect) -> Rect {
    let column = |ui: &mut Ui| {
        ui.set_width(width);
        ui.add(Label::new(RichText::new(title).size(11.0).weak()).truncate());
        contents(ui)
    };
    ui.vertical(column).inner
}

fn reading(ui: &mut Ui, title: &str, text: &str, colour: Color32) {
    titled(ui, title, 54.0, |ui| {
        ui.add(Label::new(RichText::new(text).size(19.0).color(colour)).extend()).rect
    });
}

fn gauge(ui: &mut Ui, title: &str, width: f32, share: f32, colour: Color32) -> Rect {
    titled(ui, title, width, |ui| {
        let (bar, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
        ui.painter().rect_filled(bar, 3.0, TROUGH);
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + width * share.clamp(0.0, 1.0)),
            3.0,
            colour,
        );
        bar
    })
}

fn wind(ui: &mut Ui, game: &Artillery) {
    let (wind, (dial, _)) =
        (game.state().wind, ui.allocate_exact_size(vec2(46.0, 46.0), Sense::hover()));
    let (painter, way) = (ui.painter(), egui::Vec2::angled(-wind.degrees.to_radians()));
    painter.circle_filled(dial.center(), 23.0, TROUGH);
    if wind.speed > 0.0 {
        let (colour, at) =
            (Color32::WHITE.lerp_to_gamma(ACCENT, wind.speed / 25.0), |along: f32, aside: f32| {
                dial.center() + way * along + way.rot90() * aside
            });
        painter.line_segment([at(-17.0, 0.0), at(8.0, 0.0)], (1.5 + wind.speed / 6.0, colour));
        painter.add(egui::Shape::convex_polygon(
            vec![at(20.0, 0.0), at(6.0, -8.0), at(6.0, 8.0)],
            colour,
            egui::Stroke::NONE,
        ));
    } else {
        painter.text(
            dial.center(),
            Align2::CENTER_CENTER,
            "calm",
            FontId::proportional(11.0),
            Color32::GRAY,
        );
    }
    let title = ["Wind", "Wind, rain", "Wind, snow", "Gusts"][game.rules().weather as usize];
    reading(ui, title, &wind.speed.to_string(), Color32::WHITE);
}
