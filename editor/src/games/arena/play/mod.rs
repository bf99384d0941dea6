//! A match of Arena on screen.

mod beams;
mod effects;
mod hud;
pub mod rays;
mod sounds;
mod steering;
pub mod words;

use bankshot_levels::arena::{BoxKind, Team};
use bankshot_runtime::games::arena::trace::{Body, Trace};
use bankshot_runtime::games::arena::{Arena, Ballistics, Condition, Obstacle, TankId};
use bankshot_runtime::geometry::{Obb, Ray};
use bankshot_runtime::{Input, Ticks};
use egui::Ui;
use glam::{IVec2, Vec2};

use self::effects::Effects;
use self::rays::RecentRays;
use super::look::tank::Figurine;
use super::look::{self, board};
use crate::debug::{Focus, LegendEntry, Overlay, sat};
use crate::draw::{Dash, Pen, Sketch};
use crate::games::{Manner, Stage};
use crate::play::Stick;
use crate::play::options::Action;
use crate::sound::{Sound, Tune};

#[derive(Debug, Default)]
pub struct ArenaStage {
    effects: Effects,
    beams: beams::Beams,
    pub(super) rays: RecentRays,
}

impl Stage<Arena> for ArenaStage {
    const MEMORY: Ticks = effects::LONGEST;
    const TRACE_MEMORY: Ticks = rays::AFTERGLOW;

    const MANNER: Manner = Manner {
        hints: &[
            (&[Action::Forward, Action::Left, Action::Back, Action::Right], "drive"),
            (&[Action::TurretLeft, Action::TurretRight], "aim"),
            (&[Action::Fire], "fire"),
            (&[Action::Special], "mine"),
        ],
        takes_turns: false,
        pointer_keys: None,
        level: "Mission",
        won: "Mission cleared",
        lost: "Mission failed",
        tune: Tune::March,
        actions: &[
            (Action::Forward, "Forward"),
            (Action::Back, "Back"),
            (Action::Left, "Left"),
            (Action::Right, "Right"),
            (Action::TurretLeft, "Turret left"),
            (Action::TurretRight, "Turret right"),
            (Action::Fire, "Fire"),
            (Action::Special, "Mine"),
        ],
        keys: [
            &["W", "S", "A", "D", "Q", "E", "C", "Space"],
            &["Up", "Down", "Left", "Right", "Comma", "Period", "Enter", "Slash"],
            &["I", "K", "J", "L", "U", "O", "M", "N"],
            &["T", "G", "F", "H", "R", "Y", "V", "B"],
        ],
    };

    fn observe(&mut self, arena: &Arena, trace: &Trace) {
        self.effects.observe(arena);
        self.beams.observe(arena);
        self.rays.observe(arena.world().tick, trace);
    }

    fn draw(&self, sketch: &mut Sketch, arena: &Arena, share: f32) {
        let (world, roster, terrain) = (arena.world(), arena.roster(), arena.terrain());
        let (size, now) = (terrain.size().as_ivec2(), world.tick as f32 + share);
        let colour = |tank: TankId| crate::draw::rgb(roster[tank].colour);
        let hits = |obstacle| world.damage.get(&obstacle).copied().unwrap_or_default();
        let tanks = || world.tanks.iter().enumerate();

        board::floor(sketch, size, terrain.colour);
        look::ground::all(sketch, terrain.turf.grid());
        world.resting.keys().for_each(|cell| look::ground::resting(sketch, (*cell).into()));
        for zone in arena.mission().zones.iter().rev().filter(|zone| zone.kind != BoxKind::Trigger)
        {
            look::mission::zone(
                sketch,
                zone.kind,
                &zone.shape,
                zone.signal,
                world.signals.contains(&zone.signal),
            );
        }
        self.effects.draw_tracks(sketch, now, look::ink_on(terrain.colour));
        for (id, tank) in tanks().filter(|(_, tank)| tank.is_wreck()) {
            look::tank::wreck(sketch, &tank.hull(), colour(id));
        }
        let hits_on = |cell: IVec2| hits(Obstacle::Tile(cell.into()));
        board::tiles(sketch, size, |cell| Some(terrain.tile(cell)), hits_on);
        let mut boxes: Vec<_> = terrain.boxes(sketch.view.visible().inflated(0.3)).collect();
        boxes.sort_by_key(|(obstacle, _)| std::cmp::Reverse(*obstacle));
        for (obstacle, shape) in boxes {
            match arena.mission().door_signal(obstacle) {
                Some(signal) => look::mission::door(sketch, shape, signal),
                None => board::free_box(sketch, shape, terrain.kind(obstacle), hits(obstacle)),
            }
        }
        let (blasts, mines): (Vec<_>, Vec<_>) = world.mines.iter().partition(|it| it.is_blast());
        mines.into_iter().for_each(|mine| look::weapons::mine(sketch, mine));
        let shells = |sketch: &mut Sketch, lobbed| {
            for shell in world.shells.iter().filter(|it| it.ballistics.is_lobbed == lobbed) {
                look::weapons::shell(
                    sketch,
                    shell,
                    share,
                    colour(shell.owner),
                    &roster[shell.owner].settings,
                );
            }
        };
        shells(sketch, false);
        self.beams.draw(sketch, now);
        (0..world.tanks.len()).for_each(|id| self.draw_tank(sketch, arena, id, share));
        shells(sketch, true);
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

    fn input(arena: &Arena, seat: usize, stick: Stick) -> Input {
        let tank = arena.world().tanks[..arena.roster().players()].get(seat);
        tank.map(|tank| steering::input(tank, &arena.roster()[seat].settings, stick))
            .unwrap_or_default()
    }

    fn sounds(arena: &Arena) -> impl Iterator<Item = Sound> {
        sounds::of_last_tick(arena)
    }

    fn shake(&self, arena: &Arena, share: f32) -> Vec2 {
        self.effects.shake(arena.world().tick as f32 + share)
    }

    fn draw_aim_guides(sketch: &mut Sketch, arena: &Arena) {
        let players = arena
            .world()
            .tanks
            .iter()
            .zip(arena.roster().entrants())
            .take(arena.roster().players());
        for (tank, entrant) in players.filter(|(tank, _)| tank.is_alive()) {
            let path = arena.terrain().path(
                Ray { origin: tank.position(), direction: tank.pose.turret },
                Ballistics::of(&entrant.settings),
            );
            let pen = Pen::new(crate::draw::rgb(entrant.colour), 2.0).with(Dash::Dotted).faded(0.6);
            sketch.path(std::iter::once(tank.position()).chain(path.map(|leg| leg.end())), pen);
        }
    }

    fn goal(arena: &Arena) -> String {
        words::goal(arena)
    }

    fn player(arena: &Arena, seat: usize, share: f32) -> Option<Vec2> {
        let tank = arena.world().tanks[..arena.roster().players()].get(seat)?;
        tank.is_alive().then(|| tank.pose_at(share).position)
    }

    fn hud(ui: &mut Ui, arena: &Arena) {
        hud::gauges(ui, arena);
    }

    fn result(arena: &Arena) -> String {
        words::result(arena)
    }
}

impl ArenaStage {
    fn draw_tank(&self, sketch: &mut Sketch, arena: &Arena, id: TankId, share: f32) {
        let (world, roster) = (arena.world(), arena.roster());
        let (tank, entrant, now) = (&world.tanks[id], &roster[id], world.tick as f32 + share);
        let (pose, settings, is_player) =
            (tank.pose_at(share), &entrant.settings, id < roster.players());
        let (hull, colour) = (
            Obb { centre: pose.position, axis: pose.heading, half: tank.half },
            crate::draw::rgb(entrant.colour),
        );
        if let Some(due) = tank.due.filter(|due| *due < 75) {
            sketch.ring(
                hull.centre,
                tank.radius() * (1.0 + due as f32 / 50.0),
                Pen::new(colour, 2.5).faded(1.0 - due as f32 / 75.0),
            );
        }
        let Some(arrived) = tank.arrived.filter(|_| tank.is_alive()) else { return };
        let fading = if settings.invisible { 1.5 - (now - arrived as f32) / 40.0 } else { 1.0 };
        let opacity = fading
            .min(tank.condition.exposed as f32 / Condition::HIDING as f32)
            .clamp(0.35 * f32::from(is_player), 1.0);
        let is_friend = if roster.players() > 0 {
            is_player || tank.team == world.tanks[0].team
        } else {
            roster.team_name(tank.team) == Team::PLAYERS
        };
        let mut figurine = Figurine::new(hull, entrant.colour, settings, is_friend);
        (figurine.turret, figurine.recoil) = (pose.turret, self.effects.recoil(id, now));
        sketch.faded(opacity, |sketch| {
            figurine.draw(sketch);
            look::tank::condition(sketch, &hull, pose.turret, tank, settings);
            if let Some(shielder) = world.shielder_of(id, roster) {
                sketch.ring(
                    hull.centre,
                    tank.radius() * 1.3,
                    Pen::new(crate::draw::rgb(roster[shielder].colour), 2.5),
                );
            }
            if tank.health != settings.health {
                let colour = if tank.health > settings.health {
                    look::weapons::FROST
                } else {
                    look::tank::HEALTHY
                };
                look::tank::gauge(
                    sketch,
                    &hull,
                    -1.0,
                    (tank.health / settings.health).min(1.0),
                    colour,
                );
            }
        });
        let reload = bankshot_runtime::ticks(settings.reload + settings.reload_spread);
        if is_player && tank.reloading > 0 && reload >= 30 {
            look::tank::gauge(
                sketch,
                &hull,
                1.0,
                1.0 - tank.reloading as f32 / reload as f32,
                crate::widgets::ACCENT,
            );
        }
        if is_player && roster.players() > 1 {
            sketch.label(
                hull.centre - Vec2::Y * (tank.radius() + sketch.points(12.0)),
                colour,
                (id + 1).to_string(),
            );
        }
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
