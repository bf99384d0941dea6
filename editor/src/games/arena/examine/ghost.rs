//! The run before a change, drawn as outlines.

use bankshot_runtime::games::arena::{Arena, Mine, Shell};
use bankshot_runtime::geometry::Obb;
use egui::Color32;
use glam::Vec2;

use crate::draw::{Dash, Pen, Sketch};
use crate::games::arena::look::DETAILED;

const OUTLINE: Pen = Pen::new(Color32::from_rgb(0x2b, 0x5c, 0x9e), 1.5);

pub fn draw(sketch: &mut Sketch, ghost: &Arena, arena: &Arena, share: f32) {
    let (old, new, dotted) = (ghost.world(), arena.world(), OUTLINE.with(Dash::Dotted));
    for ((then, now), entrant) in old.tanks.iter().zip(&new.tanks).zip(ghost.roster().entrants()) {
        if then.is_awaited() || (then.pose == now.pose && then.is_alive() == now.is_alive()) {
            continue;
        }
        let pose = then.pose_at(share);
        let hull = Obb { centre: pose.position, axis: pose.heading, half: then.half };
        if then.is_alive() {
            if then.hull() != now.hull() || !now.is_alive() {
                sketch
                    .polygon(hull.corners(), crate::draw::rgb(entrant.colour).gamma_multiply(0.3));
                sketch.outline(&hull, OUTLINE);
            }
            sketch.line(
                pose.position,
                pose.position + pose.turret * hull.half.x * 1.5,
                Pen { width: 2.5, ..OUTLINE },
            );
        } else {
            sketch.cross(pose.position, then.radius() * 0.5 * sketch.view.scale, OUTLINE);
        }
        let is_apart = pose.position.distance(now.position()) > then.radius();
        if sketch.view.scale >= DETAILED && (is_apart || then.is_alive() != now.is_alive()) {
            let below = pose.position + Vec2::Y * (then.radius() + sketch.points(10.0));
            sketch.label(below, OUTLINE.colour, format!("ghost of {}", entrant.name));
        }
    }
    for shell in old.shells.iter().filter(|it| sketch.sees(it.position(), 1.0)).collect::<Vec<_>>()
    {
        if !new.shells.iter().any(|it| it.position() == shell.position()) {
            let at = shell.position_at(share);
            sketch.ring(at, Shell::RADIUS * 1.4, OUTLINE);
            sketch.line(at, at.move_towards(shell.leg.ray.origin, 0.8), dotted);
        }
    }
    for mine in
        old.mines.iter().filter(|old| !new.mines.iter().any(|it| it.position == old.position))
    {
        sketch.ring(mine.position, mine.blast_reach().max(Mine::RADIUS), OUTLINE);
    }
}
