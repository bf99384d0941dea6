use bankshot_runtime::replay::Tweak;
use bankshot_runtime::{Game, Playable};
use egui::{Color32, Ui};
use glam::Vec2;

use super::Presented;
use crate::debug::evidence::{Subject, Topic};
use crate::debug::sat::Inspected;
use crate::draw::{Dash, Pen, Sketch};

/// For a ghost on a light ground.
pub(super) const GHOST: Pen = Pen::new(Color32::from_rgb(0x24, 0x50, 0xa8), 1.5).with(Dash::Dashed);

type TraceOf<C> = <<C as Playable>::Game as Game>::Trace;
pub type ShapeOf<C> = <<C as Presented>::Stage as Examiner<C>>::Shape;

/// A game's part of the workbench. Tanks go by their lanes.
pub trait Examiner<C: Playable> {
    /// Names something that can collide, from one tick to the next.
    type Shape: Copy + PartialEq;

    /// Why a tank did what it did on the last tick.
    fn explain(&self, game: &C::Game, trace: &TraceOf<C>, lane: usize) -> Vec<Topic>;

    /// For a state on the timeline.
    fn state_colour(label: &str) -> Color32;

    fn subject_at(game: &C::Game, point: Vec2) -> Option<Subject>;

    fn position(game: &C::Game, lane: usize) -> Vec2;

    /// The name of a tank's preset and the tanks that have it, if there are several.
    fn kin(game: &C::Game, lane: usize) -> Option<(String, Vec<usize>)>;

    /// Shows a tank's settings, and returns any change as made to each of `targets`.
    fn settings_form(
        ui: &mut Ui,
        game: &C::Game,
        lane: usize,
        targets: &[usize],
        reveal: Option<&'static str>,
    ) -> Vec<Tweak>;

    /// Writes a changed setting into the level.
    fn keep(level: &mut C, game: &C::Game, change: &Tweak);

    /// Whatever of `ghost` is not as it is in `game`.
    fn draw_ghost(sketch: &mut Sketch, ghost: &C::Game, game: &C::Game, share: f32);

    fn shape_at(game: &C::Game, point: Vec2) -> Option<Self::Shape>;

    /// The pairs that the last tick tested, of one tank or of all, the closest first.
    fn tested_pairs(
        game: &C::Game,
        trace: &TraceOf<C>,
        lane: Option<usize>,
    ) -> Vec<[Self::Shape; 2]>;

    /// `None` if one of the shapes is gone.
    fn inspect(game: &C::Game, trace: &TraceOf<C>, shapes: [Self::Shape; 2]) -> Option<Inspected>;

    /// What the ray probe can fire. Never empty.
    fn guns(game: &C::Game) -> Vec<String>;

    fn draw_probe(sketch: &mut Sketch, game: &C::Game, drag: [Vec2; 2], gun: usize);
}
