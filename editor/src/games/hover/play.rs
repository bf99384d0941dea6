//! A match of Hover on screen.

use bankshot_runtime::games::hover::{Event, Hover, Thing, Weapon};
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::{Game as _, Input, Outcome, Ticks};
use egui::Ui;
use glam::Vec2;

use super::overlays::{self, Projector};
use super::{cameras, hud, plan};
use crate::debug::{Focus, LegendEntry, Overlay};
use crate::draw::{Dash, INK, Pen, Sketch, View, rgb};
use crate::games::{Manner, Stage};
use crate::play::options::Action;
use crate::play::{Aiming, Stick, Viewport};
use crate::sound::{Cue, Sound, Tune};

/// The state holds its own last moments, so this remembers nothing.
#[derive(Default)]
pub struct HoverStage;

impl Stage<Hover> for HoverStage {
    const MEMORY: Ticks = 0;
    const TRACE_MEMORY: Ticks = 0;
    const CAMERAS: &[&str] = cameras::NAMES;
    const MANNER: Manner = Manner {
        level: "Duel",
        won: "Duel won",
        lost: "Duel lost",
        tune: Tune::Pursuit,
        actions: &[
            (Action::Forward, "Forward"),
            (Action::Back, "Back"),
            (Action::Left, "Left"),
            (Action::Right, "Right"),
            (Action::TurretLeft, "Turn left"),
            (Action::TurretRight, "Turn right"),
            (Action::Fire, "Cannon"),
            (Action::Special, "Minigun"),
            (Action::Camera, "Camera"),
            (Action::First, "Reset tank 1"),
            (Action::Second, "Reset tank 2"),
            (Action::Third, "Nuke the map"),
            (Action::Fourth, "Rebuild the towers"),
        ],
        keys: [
            &["I", "K", "J", "L", "U", "O", "Space", "Enter", "M", "R", "T", "PageUp", "PageDown"],
            &["W", "S", "A", "D", "Q", "E", "F", "G", "C"],
            &["Up", "Down", "Left", "Right", "Comma", "Period", "Slash", "End", "Home"],
            &[],
        ],
        pointer_keys: Some(&["W", "S", "A", "D"]),
        hints: &[
            (&[Action::Forward, Action::Left, Action::Back, Action::Right], "thrust"),
            (&[Action::TurretLeft, Action::TurretRight], "turn"),
            (&[Action::Fire], "cannon"),
            (&[Action::Special], "minigun"),
            (&[Action::Camera], "camera"),
            (&[Action::First, Action::Second], "reset"),
            (&[Action::Third], "nuke"),
            (&[Action::Fourth], "rebuild"),
        ],
        takes_turns: false,
    };

    fn observe(&mut self, _: &Hover, (): &()) {}

    fn draw(&self, sketch: &mut Sketch, game: &Hover, share: f32) {
        plan::moment(sketch, game, share);
    }

    fn show_in_depth(ui: &Ui, game: &Hover, viewport: &Viewport) {
        let (lens, painter) = (cameras::show(ui, game, viewport), ui.painter_at(viewport.rect));
        let mut sketch =
            Sketch::new(View { screen: viewport.rect, centre: lens.size / 2.0, scale: 1.0 });
        hud::marks(&mut sketch, game, viewport, lens);
        viewport.focus.overlays.shown().for_each(|it| {
            Projector { sketch: &mut sketch, lens: Some(lens) }.draw(it, game, &viewport.focus)
        });
        sketch.paint(&painter);
        hud::words(&painter, game, viewport);
    }

    fn draw_overlay(
        &self,
        sketch: &mut Sketch,
        overlay: Overlay,
        game: &Hover,
        (): &(),
        focus: &Focus,
    ) {
        Projector { sketch, lens: None }.draw(overlay, game, focus);
    }

    fn legend(overlay: Overlay) -> &'static [LegendEntry] {
        if overlay == Overlay::Rays { overlays::RAYS } else { overlays::COLLIDERS }
    }

    fn input(_: &Hover, _: usize, stick: Stick) -> Input {
        let turn = match stick.aim {
            // Gentle near the middle, for fine aim.
            Aiming::At(_) => (stick.across * stick.across.abs() * 3.0).clamp(-1.0, 1.0),
            Aiming::Along(way) => way.x * way.x.abs(),
            Aiming::Turn(turn) => turn,
            Aiming::WithHull => 0.0,
        };
        Input {
            drive: -stick.axes.y,
            strafe: stick.axes.x,
            turn,
            fire: stick.fire || stick.holds_fire,
            special: stick.holds_special,
            choice: stick.choice,
            aim: Vec2::ZERO,
        }
    }

    fn sounds(game: &Hover) -> impl Iterator<Item = Sound> {
        let pan = |at: glam::Vec3| {
            game.state().tanks.first().filter(|_| game.players() == 1).map_or(0.0, |me| {
                ((me.pose.turn.inverse() * (at - me.pose.at)).z / 40.0).clamp(-0.9, 0.9)
            })
        };
        game.events().filter_map(move |event| {
            Some(match event {
                Event::Fired { weapon, at, .. } => {
                    (if weapon == Weapon::Cannon { Cue::Shot } else { Cue::Spent }, pan(at))
                }
                Event::Impact { weapon: Weapon::Cannon, at, on, .. } => {
                    (if matches!(on, Thing::Tank(_)) { Cue::Hit } else { Cue::Pop }, pan(at))
                }
                Event::Impact { on: Thing::Tank(_), at, .. } => (Cue::Ricochet, pan(at)),
                Event::Impact { .. } => return None,
                Event::LostLife { at, .. } => (Cue::Wreck, pan(at)),
                Event::Toppled { at } => (Cue::Crumble, pan(at)),
                Event::Nuked { .. } => (Cue::Blast, 0.0),
                Event::Returned { .. } | Event::Rebuilt => (Cue::Arrival, 0.0),
            })
        })
    }

    fn shake(&self, _: &Hover, _: f32) -> Vec2 {
        Vec2::ZERO
    }

    fn draw_aim_guides(sketch: &mut Sketch, game: &Hover) {
        for (at, tank) in (0..game.players())
            .filter_map(|seat| Some((game.place(seat)?, &game.state().tanks[seat])))
        {
            sketch.line(at, at + tank.pose.heading() * 60.0, Pen::new(INK, 1.0).with(Dash::Dotted));
        }
    }

    fn goal(_: &Hover) -> String {
        "Be the last one with a life left".to_owned()
    }

    fn player(game: &Hover, seat: usize, _: f32) -> Option<Vec2> {
        (seat < game.players()).then(|| game.place(seat))?
    }

    fn hud(ui: &mut Ui, game: &Hover) {
        for (member, tank) in game.members().iter().zip(&game.state().tanks) {
            ui.add_space(6.0);
            egui::color_picker::show_color(ui, rgb(member.colour), egui::vec2(6.0, 14.0));
            ui.label(format!("{} ♥{}", member.name, tank.lives));
        }
        ui.add_space(10.0);
    }

    fn result(game: &Hover) -> String {
        let otherwise = if game.outcome() == Outcome::Lost { Self::MANNER.lost } else { "A draw" };
        game.members()
            .name_of(&game.last_team())
            .map_or(otherwise.to_owned(), |it| format!("{it} wins"))
    }
}
