//! Arena on the workbench.

mod explain;
mod ghost;
mod pairs;
mod probe;

use bankshot_levels::arena::{ArenaLevel, TankSettings};
use bankshot_levels::settings::{Settings as _, sentence_case};
use bankshot_runtime::games::arena::trace::{Body, Trace};
use bankshot_runtime::games::arena::{Arena, Mine, Shell};
use bankshot_runtime::replay::Tweak;
use egui::{Color32, Ui};
use glam::Vec2;

use super::play::ArenaStage;
use crate::debug::evidence::{Subject, Topic};
use crate::debug::sat::Inspected;
use crate::draw::Sketch;
use crate::edit::settings_form;
use crate::games::Examiner;

impl Examiner<ArenaLevel> for ArenaStage {
    type Shape = Body;

    fn explain(&self, arena: &Arena, trace: &Trace, lane: usize) -> Vec<Topic> {
        explain::topics(arena, trace, &self.rays, lane)
    }

    fn state_colour(label: &str) -> Color32 {
        match label {
            "fired" | "reacting" | "turning" | "charging" | "intercepting" => {
                Color32::from_rgb(0xa8, 0x36, 0x30)
            }
            "holding fire" => Color32::from_rgb(0xa8, 0x62, 0x10),
            "reloading" | "shell limit" | "asleep" | "frozen" => {
                Color32::from_rgb(0x35, 0x52, 0x7a)
            }
            "dodging" | "fleeing" => Color32::from_rgb(0x66, 0x40, 0xa8),
            "closing in" | "backing off" | "circling" | "patrolling" => {
                Color32::from_rgb(0x1c, 0x68, 0x68)
            }
            "unwedging" | "backing out" | "giving way" | "breaking out" => {
                Color32::from_rgb(0x70, 0x64, 0x24)
            }
            _ => Color32::from_rgb(0x3c, 0x3f, 0x46),
        }
    }

    fn subject_at(arena: &Arena, point: Vec2) -> Option<Subject> {
        const SLACK: f32 = 0.25;
        let world = arena.world();
        let shells = world
            .shells
            .iter()
            .map(|it| (Subject::Weapon { id: it.id }, it.position(), Shell::RADIUS));
        let mines =
            world.mines.iter().map(|it| (Subject::Weapon { id: it.id }, it.position, Mine::RADIUS));
        let tanks = world.tanks.iter().enumerate().filter(|(_, tank)| !tank.is_awaited()).map(
            |(lane, tank)| {
                let subject =
                    if tank.is_alive() { Subject::Tank { lane } } else { Subject::Wreck { lane } };
                (subject, tank.position(), tank.radius())
            },
        );
        let near = tanks
            .chain(shells)
            .chain(mines)
            .filter(|(_, at, radius)| at.distance(point) < radius + SLACK);
        near.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
            .map(|(subject, ..)| subject)
    }

    fn position(arena: &Arena, lane: usize) -> Vec2 {
        arena.world().tanks[lane].position()
    }

    fn kin(arena: &Arena, lane: usize) -> Option<(String, Vec<usize>)> {
        let (entrants, name) = (arena.roster().entrants(), &arena.roster()[lane].preset);
        let kin: Vec<_> =
            (0..entrants.len()).filter(|&other| entrants[other].preset == *name).collect();
        (kin.len() > 1).then(|| (sentence_case(name), kin))
    }

    fn settings_form(
        ui: &mut Ui,
        arena: &Arena,
        lane: usize,
        targets: &[usize],
        reveal: Option<&'static str>,
    ) -> Vec<Tweak> {
        let (roster, is_bot) = (arena.roster(), lane >= arena.roster().players());
        let (designed, now) = (&roster[lane].designed, &roster[lane].settings);
        let wanted = |setting: &bankshot_levels::settings::Setting<_>| is_bot || !setting.bots_only;
        settings_form::tweaks(
            ui,
            [designed, now],
            targets.iter().map(|&tank| (tank, &roster[tank].designed)),
            wanted,
            reveal,
        )
    }

    fn keep(level: &mut ArenaLevel, arena: &Arena, change: &Tweak) {
        let Tweak::Set { tank, ref key, value } = *change else { return };
        let Some((entrant, setting)) =
            arena.roster().entrants().get(tank).zip(TankSettings::setting(key))
        else {
            return;
        };
        level.change(entrant.item, |piece| {
            if let Some(spec) = piece.as_tank_mut() {
                spec.overrides.reach(&spec.preset_settings(), setting, value);
            }
        });
    }

    fn draw_ghost(sketch: &mut Sketch, ghost: &Arena, arena: &Arena, share: f32) {
        ghost::draw(sketch, ghost, arena, share);
    }

    fn shape_at(arena: &Arena, point: Vec2) -> Option<Body> {
        pairs::shape_at(arena, point)
    }

    fn tested_pairs(_: &Arena, trace: &Trace, lane: Option<usize>) -> Vec<[Body; 2]> {
        pairs::tested(trace, lane)
    }

    fn inspect(arena: &Arena, trace: &Trace, shapes: [Body; 2]) -> Option<Inspected> {
        pairs::inspect(arena, trace, shapes)
    }

    fn guns(arena: &Arena) -> Vec<String> {
        probe::guns(arena).map(|(name, gun)| probe::describe(name, gun)).collect()
    }

    fn draw_probe(sketch: &mut Sketch, arena: &Arena, drag: [Vec2; 2], gun: usize) {
        probe::draw(sketch, arena, drag, gun);
    }
}
