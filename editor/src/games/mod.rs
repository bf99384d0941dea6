//! What the shell asks of a game. The shell itself has no branch for any of them.

pub mod arena;
pub mod artillery;
mod examiner;
pub mod hover;
pub mod invaders;

pub use examiner::{Examiner, ShapeOf};

use std::fmt::Display;

use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::{Game, Input};
use egui::Ui;
use glam::Vec2;
use serde::Serialize;

use crate::debug::{Focus, LegendEntry, Overlay};
use crate::draw::Sketch;
use crate::edit::Editable;
use crate::play::Stick;
use crate::play::options::Action;
use crate::sound::{Sound, Tune};

/// It is given a level, and a match of that before its first tick.
pub type Preview<C> = fn(&mut Ui, &C, &<C as bankshot_runtime::Playable>::Game);

/// A game's level, as the shell shows it.
pub trait Presented: Editable {
    type Stage: Stage<Self::Game> + Examiner<Self>;

    /// In world units. The camera goes by it.
    const TANK_LENGTH: f32;
    /// Another view of it, for beside the editor's canvas.
    const PREVIEW: Option<Preview<Self>> = None;

    /// All that there is to see.
    fn extent(&self) -> Aabb;

    fn draw(&self, sketch: &mut Sketch);

    /// For `info`: the fields of an object, and lines for a terminal.
    fn describe(&self) -> impl Serialize + Display;
}

/// A tank as `info` gives it. The names of these fields are promised to scripts.
#[derive(Serialize)]
struct TankFacts {
    x: f32,
    y: f32,
    heading: f32,
    team: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shells: Vec<String>,
}

/// A game's part of the play screen. It remembers the last moments of a match for the sake of
/// effects and overlays, and never feeds back.
pub trait Stage<G: Game>: Default {
    /// The ticks that it must have observed to draw all that it would after the whole match.
    const MEMORY: bankshot_runtime::Ticks;
    /// How many of the last of those it needs the trace of.
    const TRACE_MEMORY: bankshot_runtime::Ticks;
    const MANNER: Manner;
    /// The names of its 3D views, if it has any.
    const CAMERAS: &[&str] = &[];

    /// Called after each tick.
    fn observe(&mut self, game: &G, trace: &G::Trace);

    /// The match at a share of the way through its last tick.
    fn draw(&self, sketch: &mut Sketch, game: &G, share: f32);

    fn draw_overlay(
        &self,
        sketch: &mut Sketch,
        overlay: Overlay,
        game: &G,
        trace: &G::Trace,
        focus: &Focus,
    );

    fn legend(overlay: Overlay) -> &'static [LegendEntry];

    fn input(game: &G, seat: usize, stick: Stick) -> Input;

    /// Of the last tick.
    fn sounds(game: &G) -> impl Iterator<Item = Sound>;

    /// How far the picture is thrown, in screen points.
    fn shake(&self, game: &G, share: f32) -> Vec2;

    fn draw_aim_guides(sketch: &mut Sketch, game: &G);

    /// What the players must do, in a line.
    fn goal(game: &G) -> String;

    /// Where a person's tank is, while there is one.
    fn player(game: &G, seat: usize, share: f32) -> Option<Vec2>;

    /// What a player needs to know at a glance, in a row.
    fn hud(ui: &mut Ui, game: &G);

    /// Paints one of its [`Self::CAMERAS`].
    fn show_in_depth(_ui: &Ui, _game: &G, _viewport: &crate::play::Viewport) {}

    /// Instruments that need a panel of their own, under the match.
    fn dashboard(_ui: &mut Ui, _game: &G) {}

    /// What the camera must show now, if that is more than the level.
    fn extent(&self, _game: &G, _share: f32) -> Option<Aabb> {
        None
    }

    /// What a camera that cannot show it all follows, if not the players.
    fn action(_game: &G) -> Option<Vec2> {
        None
    }

    /// How the match ended.
    fn result(game: &G) -> String;
}

/// A game's words, music and controls.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// What a campaign calls one of its levels, and says when one is won or lost.
    pub level: &'static str,
    pub won: &'static str,
    pub lost: &'static str,
    pub tune: Tune,
    /// What a player can do, with its name.
    pub actions: &'static [(Action, &'static str)],
    /// For each seat, the usual key of each action.
    pub keys: [&'static [&'static str]; bankshot_runtime::MOST_PLAYERS],
    /// The line that teaches the controls.
    pub hints: &'static [(&'static [Action], &'static str)],
    /// If the usual controls are all keys: those of its first actions when the pointer steers instead.
    pub pointer_keys: Option<&'static [&'static str]>,
    /// The players can share keys, since only one acts at a time.
    pub takes_turns: bool,
}

impl Manner {
    pub fn of(level: &bankshot_levels::AnyLevel) -> Self {
        fn of<C: Presented>(_: &bankshot_levels::Level<C>) -> Manner {
            C::Stage::MANNER
        }
        bankshot_levels::with_game!(level, level => of(level))
    }

    pub fn has_turret(&self) -> bool {
        self.actions.iter().any(|(action, _)| *action == Action::TurretLeft)
    }
}
