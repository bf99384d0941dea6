//! Where a match is seen from, and how its picture gets on screen.

use bankshot_levels::hover::HoverLevel;
use bankshot_runtime::Game as _;
use bankshot_runtime::games::hover::{Hover, Thing, raised};
use egui::{Color32, Id, Rect, Sense, TextureHandle, TextureOptions, Ui};
use glam::{Vec2, Vec3};

use super::models;
use crate::draw::Lens;
use crate::play::Viewport;

pub const NAMES: &[&str] = &["Chase", "First person", "Wide"];
const FIRST_PERSON: usize = 1;
pub const WIDE: usize = 2;
/// The whole window's picture has no more, and is stretched over a larger one.
const MOST_PIXELS: f32 = 1.3e6;
/// The points of drag that go once round.
const LAP: f32 = 900.0;

/// Looks at a point from `distance` away, against the unit vector `heading`, and from `rise` times as high.
fn orbiting(at: Vec3, heading: Vec2, [distance, rise]: [f32; 2], orbit: Vec2) -> Vec3 {
    let around = Vec2::from_angle(orbit.x / LAP * std::f32::consts::TAU).rotate(heading);
    at + raised(-around, (rise + orbit.y / 250.0).clamp(0.05, 4.0)).normalize() * distance
}

fn wide(game: &Hover, orbit: Vec2, size: Vec2) -> Lens {
    let platform = game.layout().platform.size().as_vec2();
    let (middle, focal) =
        (raised(platform / 2.0, -8.0), Lens::looking(Vec3::Y, Vec3::X, size).focal);
    let distance =
        platform.max_element().max(40.0) * (0.3 + focal * (1.15 / size.x).max(0.72 / size.y));
    Lens::looking(orbiting(middle, Vec2::NEG_Y, [distance, 0.75], orbit), middle, size)
}

/// In points of the viewport.
pub fn lens(game: &Hover, Viewport { rect, seat, camera, orbit, share, .. }: &Viewport) -> Lens {
    let size = Vec2::new(rect.width(), rect.height()).max(Vec2::ONE);
    let Some(tank) = game.state().tanks.get(*seat).filter(|it| *camera != WIDE && it.lives > 0)
    else {
        return wide(game, *orbit, size);
    };
    let pose = models::between(tank.previous, tank.pose, *share);
    let (heading, head) = (pose.heading(), pose.at.with_y(pose.at.y.max(1.0) + 1.2));
    if *camera == FIRST_PERSON {
        return Lens::looking(head, head + raised(heading, -0.03), size);
    }
    let (way, distance) =
        (orbiting(head, heading, [17.0 * (size.x / size.y / 2.0).max(1.0).sqrt(), 0.3], *orbit)
            - head)
            .normalize_and_length();
    // It comes in front of a wall that is behind the tank.
    let wall = game
        .state()
        .physics
        .cast(head, way, distance, tank.body)
        .filter(|(thing, _)| matches!(thing, Thing::Solid(_)));
    Lens::looking(
        head + way * wall.map_or(distance, |(_, free)| (free - 0.8).max(3.0)),
        head + raised(heading, 0.0) * (5.0 - orbit.length() / 10.0).max(0.0),
        size,
    )
}

/// Draws the picture again only if `key`, the lens or the share has changed.
pub fn paint<K: Clone + PartialEq + Send + Sync + 'static>(
    ui: &Ui,
    rect: Rect,
    id: Id,
    game: &Hover,
    (key, lens, share, hidden): (K, Lens, f32, Option<usize>),
) {
    let (ctx, key) = (ui.ctx(), (key, lens, share));
    let scale = (MOST_PIXELS / ctx.content_rect().area()).sqrt().min(ctx.pixels_per_point());
    let picture = || models::picture(game, lens.scaled(scale), share, hidden);
    let texture = match ctx.data(|data| data.get_temp::<(TextureHandle, (K, Lens, f32))>(id)) {
        Some((texture, old)) if old == key => texture,
        Some((mut texture, _)) => (texture.set(picture(), TextureOptions::LINEAR), texture).1,
        None => ctx.load_texture("diorama", picture(), TextureOptions::LINEAR),
    };
    ui.painter().image(
        texture.id(),
        rect,
        Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    ctx.data_mut(|data| data.insert_temp(id, (texture, key)));
}

pub fn show(ui: &Ui, game: &Hover, viewport: &Viewport) -> Lens {
    let (lens, moment) =
        (lens(game, viewport), (game.tick(), bankshot_runtime::replay::Recordable::digest(game)));
    paint(
        ui,
        viewport.rect,
        Id::new(("seat", viewport.seat)),
        game,
        (moment, lens, viewport.share, (viewport.camera == FIRST_PERSON).then_some(viewport.seat)),
    );
    lens
}

/// Beside the editor's canvas.
pub fn preview(ui: &mut Ui, level: &HoverLevel, opening: &Hover) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
    let (id, drag) = (Id::new("preview"), response.drag_delta());
    let orbit = ui.data_mut(|data| {
        let orbit = data.get_temp_mut_or_default::<Vec2>(id);
        *orbit = Vec2::new(orbit.x + drag.x, (orbit.y + drag.y).clamp(-170.0, 800.0));
        *orbit
    });
    paint(
        ui,
        rect,
        id,
        opening,
        (
            level.clone(),
            wide(opening, orbit, Vec2::new(rect.width(), rect.height()).max(Vec2::ONE)),
            1.0,
            None,
        ),
    );
    ui.painter().text(
        rect.left_bottom() + egui::vec2(8.0, -6.0),
        egui::Align2::LEFT_BOTTOM,
        "Drag to look around",
        egui::FontId::proportional(12.0),
        Color32::WHITE,
    );
}
