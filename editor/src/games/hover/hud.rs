//! What lies over one player's picture.

use bankshot_runtime::games::hover::{Event, Hover, Thing, Weapon};
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::{Game as _, Outcome, ticks};
use egui::{Align2, Color32, FontId, Painter};
use glam::Vec2;

use super::cameras::WIDE;
use crate::draw::{ALARM, INK, Lens, PLATE, Pen, Sketch, rgb};
use crate::play::Viewport;
use crate::widgets::{ACCENT, GOOD};

fn bar(sketch: &mut Sketch, area: Aabb, share: f32, colour: Color32) {
    sketch.block(area.inflated(1.5), INK);
    sketch.block(
        Aabb {
            max: area.max.with_x(egui::lerp(area.min.x..=area.max.x, share.clamp(0.0, 1.0))),
            ..area
        },
        colour,
    );
}

/// `sketch` is in points from the viewport's corner.
pub fn marks(sketch: &mut Sketch, game: &Hover, viewport: &Viewport, lens: Lens) {
    let (state, seat, size) = (game.state(), viewport.seat, lens.size);
    let health =
        |lane: usize| state.tanks[lane].health as f32 / game.members()[lane].settings.health as f32;
    for lane in game.in_play().filter(|lane| *lane != seat || viewport.camera == WIDE) {
        let (over, member) =
            (state.tanks[lane].pose.at + glam::Vec3::Y * 2.6, &game.members()[lane]);
        match lens.project(over).map(|(at, _)| at).filter(|at| (0.0..size.x).contains(&at.x)) {
            Some(at) => {
                bar(
                    sketch,
                    Aabb::spanning(at - Vec2::new(20.0, 8.0), at + Vec2::new(20.0, -4.0)),
                    health(lane),
                    rgb(member.colour),
                );
                sketch.label(at - Vec2::Y * 20.0, PLATE, &*member.name);
            }
            // Out of sight, an arrow says which way to turn.
            None => {
                let side = lens.to_view(over).x.signum();
                let tip =
                    size / 2.0 + Vec2::new(side * (size.x / 2.0 - 10.0), 26.0 * lane as f32 - 26.0);
                [(INK, 8.0), (rgb(member.colour), 5.5)].into_iter().for_each(|(colour, width)| {
                    sketch.arrow(tip - Vec2::X * side * 40.0, tip, Pen::new(colour, width))
                });
            }
        }
    }
    let Some(me) = state.tanks.get(seat) else { return };
    bar(
        sketch,
        Aabb::spanning(Vec2::new(14.0, 36.0), Vec2::new(214.0, 48.0)),
        health(seat),
        ALARM.lerp_to_gamma(GOOD, (health(seat) * 1.6).min(1.0)),
    );
    let wait = me.ready[Weapon::Cannon as usize].saturating_sub(state.tick) as f32
        / ticks(game.members()[seat].settings.cannon_reload) as f32;
    bar(sketch, Aabb::spanning(Vec2::new(14.0, 53.0), Vec2::new(214.0, 56.0)), 1.0 - wait, ACCENT);
    let is_fresh = |wanted: &dyn Fn(usize, usize) -> bool| {
        state.recent.iter().any(|(when, it)| state.tick < when + 6 && matches!(*it, Event::Impact { by, on: Thing::Tank(lane), .. } if wanted(by, lane)))
    };
    if is_fresh(&|_, lane| lane == seat) {
        sketch.outline(&Aabb::spanning(Vec2::ZERO, size).into(), Pen::new(ALARM, 14.0).faded(0.5));
    }
    let [muzzle, way] = game.line_of_fire(seat, Weapon::Cannon);
    let reach = state
        .physics
        .cast(muzzle, way, 70.0, me.body)
        .map_or(70.0, |(_, distance)| distance.max(8.0));
    if let Some((at, _)) = lens.project(muzzle + way * reach).filter(|_| me.is_in_play()) {
        [Pen::new(INK, 3.5).faded(0.6), Pen::new(Color32::WHITE, 1.5)]
            .into_iter()
            .for_each(|pen| sketch.ring(at, 8.0, pen));
        is_fresh(&|by, _| by == seat).then(|| sketch.cross(at, 11.0, Pen::new(ALARM, 2.5)));
    }
}

pub fn words(painter: &Painter, game: &Hover, Viewport { rect, seat, legend, .. }: &Viewport) {
    let write = |at, anchor, text: &str, size| {
        for (shift, colour) in [(1.0, INK), (0.0, Color32::WHITE)] {
            painter.text(
                at + egui::Vec2::splat(shift),
                anchor,
                text,
                FontId::proportional(size),
                colour,
            );
        }
    };
    let Some(me) = game.state().tanks.get(*seat) else { return };
    write(
        rect.min + egui::vec2(14.0, 12.0),
        Align2::LEFT_TOP,
        &format!(
            "{}   {}   {}",
            game.members()[*seat].name,
            me.health,
            "♥".repeat(me.lives as usize)
        ),
        16.0,
    );
    if !legend.is_empty() {
        let controls: Vec<_> = legend.iter().map(|it| it.join(": ")).collect();
        painter.rect_filled(rect.with_min_y(rect.bottom() - 20.0), 0.0, PLATE);
        write(
            rect.center_bottom() - egui::vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            &controls.join("     "),
            12.0,
        );
    }
    let news = match game.outcome() {
        Outcome::Running if me.is_in_play() => return,
        Outcome::Running if me.lives > 0 => {
            format!("{} {} left", me.lives, if me.lives == 1 { "life" } else { "lives" })
        }
        Outcome::Running => "Out".to_owned(),
        _ => if game.last_team().contains(seat) { "Victory" } else { "Defeat" }.to_owned(),
    };
    write(rect.lerp_inside([0.5, 0.62]), Align2::CENTER_CENTER, &news, 44.0);
}
