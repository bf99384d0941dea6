//! Everything that stands on the platform or flies over it, in 3D.

use bankshot_levels::hover::Form;
use bankshot_runtime::games::hover::{
    AFTERGLOW, CUBE_HALF, Event, Hover, LAVA, Pose, Solid, THICKNESS, Weapon, raised, wedge,
};
use bankshot_runtime::{Game as _, seconds};
use egui::{Color32, ColorImage};
use glam::{Quat, Vec3};

use super::{plan, scenery};
use crate::draw::{Diorama, Lens, rgb, scatter, shade};

/// Towards the light.
const SUN: Vec3 = Vec3::new(-0.48, 0.8, -0.36);
const METAL: Color32 = Color32::from_rgb(0x48, 0x48, 0x54);
const FLAME: Color32 = Color32::from_rgba_premultiplied(0xff, 0xb0, 0x40, 0xb0);

pub fn between(previous: Pose, pose: Pose, share: f32) -> Pose {
    Pose { at: previous.at.lerp(pose.at, share), turn: previous.turn.lerp(pose.turn, share) }
}

/// The tank of lane `hidden` has the camera inside it.
pub fn picture(game: &Hover, lens: Lens, share: f32, hidden: Option<usize>) -> ColorImage {
    let (mut scene, state, layout) = (Diorama::new(lens), game.state(), game.layout());
    for slab in &layout.slabs {
        let (pose, half) = (
            Pose { at: raised(slab.min + slab.max, -THICKNESS) / 2.0, turn: Quat::IDENTITY },
            raised(slab.max - slab.min, THICKNESS) / 2.0,
        );
        sides(pose, half).filter(|(_, normal)| normal.y == 0.0).for_each(|(corners, normal)| {
            face(&mut scene, &corners, normal, shade(plan::DECK, -0.45))
        });
    }
    game.standing_solids().for_each(|it| solid(&mut scene, it));
    for (tower, index, pose) in game.loose_cubes() {
        block(&mut scene, pose, CUBE_HALF, cube_colour(tower, index));
    }
    for lane in game.in_play().filter(|lane| Some(*lane) != hidden) {
        let (it, member) = (&state.tanks[lane], &game.members()[lane]);
        tank(&mut scene, between(it.previous, it.pose, share), rgb(member.colour));
        for puff in (0..6).filter(|_| it.health * 5 < member.settings.health * 2) {
            let age = ((state.tick as f32 + share) / 40.0 + puff as f32 / 6.0).fract();
            scene.glow(
                it.pose.point(Vec3::new(-1.5, 1.0, 0.0))
                    + (Vec3::Y * 3.0 - it.velocity * 0.3) * age,
                0.4 + age,
                Color32::from_black_alpha((110.0 * (1.0 - age)) as u8),
            );
        }
    }
    for shot in &state.shots {
        let (head, radius) = (
            shot.previous.lerp(shot.at, share),
            if shot.weapon == Weapon::Cannon { 0.45 } else { 0.14 },
        );
        let tail = shot.velocity * seconds((state.tick - shot.fired).min(2));
        (0..20).map(|it| it as f32 / 20.0).for_each(|back| {
            scene.glow(
                head - tail * back,
                radius * (1.0 - 0.6 * back),
                shade(FLAME, 0.4 - 0.4 * back),
            )
        });
    }
    state
        .recent
        .iter()
        .for_each(|(when, event)| effect(&mut scene, *event, (state.tick - when) as f32 + share));
    scene.render(scenery::backdrop(layout, lens.eye, seconds(state.tick)))
}

/// By the sun, the sky, and the lava's glow from below.
fn face(scene: &mut Diorama, corners: &[Vec3], normal: Vec3, colour: Color32) {
    let depth = corners[0].distance(scene.lens.eye);
    scene.face(corners, normal, || {
        let light = Vec3::splat(0.5 + 0.08 * normal.y + 0.52 * normal.dot(SUN).max(0.0))
            + Vec3::new(0.16, 0.04, 0.0) * (0.7 - normal.y).max(0.0);
        let [red, green, blue] = [0, 1, 2].map(|it| (f32::from(colour[it]) * light[it]) as u8);
        scenery::hazed(Color32::from_rgb(red, green, blue), depth)
    });
}

fn cast_shadow<const N: usize>(scene: &mut Diorama, corners: [Vec3; N], normal: Vec3) {
    if normal.dot(SUN) > 0.0 && corners.iter().any(|it| it.y > 0.1) {
        scene.shadow(&corners.map(|it| it - SUN * it.y.max(0.0) / SUN.y));
    }
}

fn sides(pose: Pose, half: Vec3) -> impl Iterator<Item = ([Vec3; 4], Vec3)> {
    let axes = Vec3::AXES.map(|it| pose.turn * it);
    (0..6).map(move |side| {
        let [out, across, along] =
            [0, 1, 2].map(|it| (side + it) % 3).map(|axis| axes[axis] * half[axis]);
        let (middle, sign) = if side < 3 { (pose.at + out, 1.0) } else { (pose.at - out, -1.0) };
        (
            [across + along, across - along, -across - along, along - across].map(|it| middle + it),
            axes[side % 3] * sign,
        )
    })
}

fn block(scene: &mut Diorama, pose: Pose, half: Vec3, colour: Color32) {
    for (corners, normal) in sides(pose, half) {
        face(scene, &corners, normal, colour);
        cast_shadow(scene, corners, normal);
    }
}

/// It rises along its own x.
fn ramp(scene: &mut Diorama, pose: Pose, half: Vec3, colour: Color32) {
    let corners = wedge(half).map(|it| pose.point(it));
    for (places, normal) in [
        ([0, 2, 5, 3], Vec3::new(-half.y, half.x, 0.0).normalize()),
        ([1, 2, 5, 4], Vec3::X),
        ([0, 1, 2, 2], Vec3::NEG_Z),
        ([3, 4, 5, 5], Vec3::Z),
    ] {
        face(scene, &places.map(|it| corners[it]), pose.turn * normal, colour);
        cast_shadow(scene, places.map(|it| corners[it]), pose.turn * normal);
    }
}

fn cube_colour(tower: &Solid, index: usize) -> Color32 {
    shade(plan::colour_of(Form::Tower, tower.mass), 0.24 * scatter(index as u32, 1) - 0.12)
}

fn solid(scene: &mut Diorama, solid: &Solid) {
    let (pose, half, colour) =
        (solid.pose(), solid.half(), plan::colour_of(solid.form, solid.mass));
    match solid.form {
        Form::Wall => block(scene, pose, half, colour),
        Form::Ramp => ramp(scene, pose, half, colour),
        Form::Tower => {
            // A dark core shows between the cubes, of which only the outer faces are drawn.
            block(scene, pose, half - 0.06, shade(colour, -0.6));
            let is_outer =
                |at: Vec3| (pose.turn.inverse() * (at - pose.at)).abs().cmpgt(half).any();
            for (index, cube) in solid.cubes.clone().zip(solid.stack()) {
                let outer = sides(cube, Vec3::splat(0.48))
                    .filter(|(_, normal)| is_outer(cube.at + *normal));
                outer.for_each(|(corners, normal)| {
                    face(scene, &corners, normal, cube_colour(solid, index))
                });
            }
        }
    }
}

fn tank(scene: &mut Diorama, pose: Pose, colour: Color32) {
    let part = |at: (f32, f32, f32)| Pose { at: pose.point(at.into()), ..pose };
    let backwards =
        |it: Pose| Pose { turn: it.turn * Quat::from_rotation_y(std::f32::consts::PI), ..it };
    block(scene, part((-0.8, -0.15, 0.0)), Vec3::new(2.0, 0.5, 1.0), colour);
    ramp(scene, backwards(part((2.1, -0.15, 0.0))), Vec3::new(0.9, 0.5, 1.0), colour);
    block(scene, part((-0.9, 0.65, 0.0)), Vec3::new(0.8, 0.3, 0.6), shade(colour, 0.35));
    ramp(
        scene,
        backwards(part((0.35, 0.65, 0.0))),
        Vec3::new(0.45, 0.3, 0.6),
        Color32::from_rgb(0x30, 0x48, 0x68),
    );
    block(scene, part((2.1, 0.2, 0.0)), Vec3::new(1.3, 0.15, 0.15), METAL);
    for side in [-1.0, 1.0] {
        block(scene, part((-0.4, -0.6, 1.25 * side)), Vec3::new(2.4, 0.35, 0.3), METAL);
        ramp(
            scene,
            backwards(part((-2.2, 0.8, 0.9 * side))),
            Vec3::new(0.6, 0.45, 0.08),
            shade(colour, -0.2),
        );
        for at in [(1.5, -1.2, 1.25 * side), (-2.3, -1.2, 1.25 * side), (-2.95, -0.1, 0.5 * side)] {
            scene.glow(
                pose.point(at.into()),
                0.42,
                Color32::from_rgba_premultiplied(0x50, 0xc0, 0xff, 0x70),
            );
        }
    }
}

/// `age` is in ticks.
fn effect(scene: &mut Diorama, event: Event, age: f32) {
    let (at, radius, life) = match event {
        Event::Fired { at, weapon, .. } => {
            (at, if weapon == Weapon::Cannon { 1.2 } else { 0.45 }, 4.0)
        }
        Event::Impact { at, weapon: Weapon::Cannon, .. } => (at, 3.0, 30.0),
        Event::Impact { at, .. } => (at, 0.6, 9.0),
        Event::LostLife { at, fell, .. } => {
            (if fell { at.with_y(LAVA + 3.0) } else { at }, 6.5, AFTERGLOW as f32)
        }
        Event::Nuked { at } => (at, 26.0, AFTERGLOW as f32),
        _ => return,
    };
    let (share, salt) = (age / life, at.x.to_bits());
    for puff in (0..if radius > 2.0 { 7 } else { 2 }).filter(|_| share < 1.0) {
        let way = Vec3::from([0, 1, 2].map(|axis| scatter(puff * 3 + axis, salt) * 2.0 - 1.0));
        let heat = (2.0 * share + 0.5 * scatter(puff, !salt) - 0.2).clamp(0.0, 1.0);
        let colour = shade(FLAME, 0.6 * (1.0 - heat))
            .lerp_to_gamma(Color32::from_rgba_premultiplied(0x20, 0x14, 0x14, 0xa0), heat * heat);
        scene.glow(
            at + (way * share.sqrt() * 0.7 + Vec3::Y * share * 0.6) * radius,
            radius * (0.35 + 0.25 * share.sqrt()),
            colour.gamma_multiply(1.0 - share * share),
        );
    }
}
