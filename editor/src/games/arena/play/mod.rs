//! A match of Arena on screen.

mod effects;
mod hud;
pub mod rays;
pub mod words;

use bankshot_runtime::games::arena::trace::{Body, Trace};
use bankshot_runtime::games::arena::{Arena, Obstacle, TankId};
use bankshot_runtime::geometry::Obb;
use bankshot_runtime::{Input, Ticks};
use egui::{Key, Ui};
use glam::{IVec2, Vec2};

use self::effects::Effects;
use self::rays::RecentRays;
use super::look::tank::Figurine;
use super::look::{self, board};
use crate::debug::{Focus, LegendEntry, Overlay, sat};
use crate::draw::{Pen, Sketch};
use crate::games::Stage;
use crate::play::Controls;

#[derive(Debug, Default)]
pub struct ArenaStage {
    effects: Effects,
    pub(super) rays: RecentRays,
}

impl Stage<Arena> for ArenaStage {
    const MEMORY: Ticks = effects::LONGEST;
    const TRACE_MEMORY: Ticks = rays::AFTERGLOW;
    const CONTROLS: &[[&str; 2]] = &[
        ["W, S", "Drive"],
        ["A, D", "Turn"],
        ["Pointer", "Aim"],
        ["Click", "Fire"],
        ["Space", "Lay a mine"],
        ["Right click", "Select a tank"],
    ];

    fn observe(&mut self, arena: &Arena, trace: &Trace) {
        self.effects.observe(arena);
        self.rays.observe(arena.world().tick, trace);
    }

    fn draw(&self, sketch: &mut Sketch, arena: &Arena, share: f32) {
        let (world, roster, terrain) = (arena.world(), arena.roster(), arena.terrain());
        let (size, now) = (terrain.size().as_ivec2(), world.tick as f32 + share);
        let colour = |tank: TankId| look::tank::colour(roster[tank].preset);
        let hits = |obstacle| world.damage.get(&obstacle).copied().unwrap_or_default();
        let tanks = || world.tanks.iter().enumerate();

        board::floor(sketch, size);
        self.effects.draw_tracks(sketch, now);
        for (id, tank) in tanks().filter(|(_, tank)| !tank.is_alive()) {
            look::tank::wreck(sketch, &tank.hull(), colour(id));
        }
        let hits_on = |cell: IVec2| hits(Obstacle::Tile(cell.into()));
        board::tiles(sketch, size, |cell| Some(terrain.tile(cell)), hits_on);
        let mut boxes: Vec<_> = terrain.boxes(sketch.view.visible().inflated(0.3)).collect();
        boxes.sort_by_key(|(obstacle, _)| std::cmp::Reverse(*obstacle));
        for (obstacle, shape) in boxes {
            board::free_box(sketch, shape, terrain.kind(obstacle), hits(obstacle));
        }
        let (blasts, mines): (Vec<_>, Vec<_>) = world.mines.iter().partition(|it| it.is_blast());
        mines.into_iter().for_each(|mine| look::weapons::mine(sketch, mine));
        for shell in &world.shells {
            look::weapons::shell(sketch, shell, share, colour(shell.owner));
        }
        for (id, tank) in tanks().filter(|(_, tank)| tank.is_alive()) {
            let (pose, entrant) = (tank.pose_at(share), &roster[id]);
            let hull = Obb { centre: pose.position, axis: pose.heading, half: tank.half };
            let team = roster.team_name(tank.team);
            let mut figurine = Figurine::new(hull, entrant.preset, &entrant.settings, team);
            (figurine.turret, figurine.recoil) = (pose.turret, self.effects.recoil(id, now));
            figurine.draw(sketch);
            if tank.health < entrant.settings.health {
                look::tank::health(
                    sketch,
                    &hull,
                    tank.health as f32 / entrant.settings.health as f32,
                );
            }
        }
        blasts.into_iter().for_each(|blast| look::weapons::blast(sketch, blast));
        self.effects.draw_bursts(sketch, now);
    }

    fn draw_overlay(
        &self,
        sketch: &mut Sketch,
        overlay: Overlay,
        arena: &Arena,
        trace: &Trace,
        focus: &Focus,
    ) {
        match overlay {
            Overlay::Rays => self.rays.draw(sketch, arena, trace, focus),
            Overlay::Sat => separating_axes(sketch, arena, trace, focus),
        }
    }

    fn legend(overlay: Overlay) -> &'static [LegendEntry] {
        match overlay {
            Overlay::Rays => rays::LEGEND,
            Overlay::Sat => sat::LEGEND,
        }
    }

    fn input(arena: &Arena, controls: &Controls) -> Input {
        let aim = controls.pointer.zip(Self::player(arena, 1.0)).map(|(at, tank)| at - tank);
        Input {
            drive: controls.axis(Key::S, Key::W),
            turn: controls.axis(Key::A, Key::D),
            aim: aim.unwrap_or_default(),
            fire: controls.clicked,
            special: controls.was_pressed(Key::Space),
        }
    }

    fn player(arena: &Arena, share: f32) -> Option<Vec2> {
        let tank = arena.world().tanks[..arena.roster().players()].first()?;
        tank.is_alive().then(|| tank.pose_at(share).position)
    }

    fn hud(ui: &mut Ui, arena: &Arena) {
        hud::gauges(ui, arena);
    }

    fn result(arena: &Arena) -> String {
        words::result(arena)
    }
}

fn separating_axes(sketch: &mut Sketch, arena: &Arena, trace: &Trace, focus: &Focus) {
    let roster = arena.roster();
    if sketch.view.scale >= look::DETAILED {
        for (tank, entrant) in arena.world().tanks.iter().zip(roster.entrants()) {
            if tank.is_alive() && focus.includes(entrant.item) {
                sketch.outline(&tank.hull(), Pen::new(sat::FIRST.colour, 1.0));
            }
        }
    }
    let pairs = trace.tests().filter_map(|record| {
        let other = if let Body::Tank(other) = record.other { other } else { record.tank };
        let items = [record.tank, other].map(|tank| roster[tank].item);
        items.into_iter().any(|item| focus.includes(item)).then(|| sat::Pair {
            shapes: record.shapes,
            test: record.test,
            push: record.push,
            selected: focus.selected.is_some_and(|item| items.contains(&item)),
        })
    });
    sat::draw(sketch, pairs, focus);
}
