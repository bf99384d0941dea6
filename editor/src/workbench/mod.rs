//! The tuner's docked panes around a playtest, for any game.

mod axes;
mod canvas;
mod checks;
pub mod layout;
mod legend;
mod marks;
pub mod plots;
mod timeline;
mod tune;
mod why;

pub use marks::Direction;

use std::collections::BTreeSet;

use bankshot_levels::Expectation;
use bankshot_runtime::replay::MarkKind;
use egui::{CentralPanel, Frame, Margin, Ui, WidgetText};
use egui_tiles::{Behavior, SimplificationOptions, Tile, TileId, UiResponse};

use self::layout::Pane;
use crate::app::Viewing;
use crate::debug::checks::Checker;
use crate::debug::evidence::Topic;
use crate::edit::Desk;
use crate::games::{Examiner, Presented, ShapeOf};
use crate::play::{AnyPlaytest as _, Playtest};

/// What the panes remember between frames.
pub struct Bench<Shape> {
    /// The reason under the pointer, in its list or on the canvas.
    pub lit: Option<usize>,
    /// A setting to bring into view.
    reveal: Option<&'static str>,
    /// A setting changes on every bot of the selected one's preset.
    tunes_kin: bool,
    /// The shapes that the SAT inspector follows.
    picked: Picked<Shape>,
    /// The lane of the tank that is being dragged, and from the pointer to its centre.
    carried: Option<(usize, glam::Vec2)>,
    /// The ticks that the timeline spans, if it is zoomed in.
    zoom: Option<[f32; 2]>,
    hidden_marks: BTreeSet<MarkKind>,
    plotted: BTreeSet<usize>,
    expect: Expectation,
    /// Options that take a new match.
    pub restart_with: Option<bankshot_runtime::MatchOptions>,
}

#[derive(Clone, Copy, PartialEq)]
enum Picked<Shape> {
    /// The selected tank's closest pair.
    Closest,
    Picking(Option<Shape>),
    Pair([Shape; 2]),
}

impl<Shape> Default for Bench<Shape> {
    fn default() -> Self {
        Self {
            lit: None,
            reveal: None,
            tunes_kin: false,
            picked: Picked::Closest,
            carried: None,
            zoom: None,
            hidden_marks: BTreeSet::new(),
            plotted: [0, 1].into(),
            expect: Expectation::default(),
            restart_with: None,
        }
    }
}

impl<Shape> Bench<Shape> {
    /// Drops whatever named a part of the last match.
    pub fn forget_match(&mut self) {
        (self.picked, self.carried, self.zoom) = (Picked::Closest, None, None);
    }
}

/// All that the panes work on.
pub struct Parts<'a, C: Presented> {
    pub playtest: &'a mut Playtest<C>,
    pub bench: &'a mut Bench<ShapeOf<C>>,
    pub desk: &'a mut Desk<C>,
    pub checker: &'a mut Checker<C>,
}

/// The panes, for one frame.
struct Panes<'a, C: Presented> {
    playtest: &'a mut Playtest<C>,
    bench: &'a mut Bench<ShapeOf<C>>,
    desk: &'a mut Desk<C>,
    checker: &'a mut Checker<C>,
    viewing: &'a mut Viewing,
    /// Why the selected tank does what it does.
    topics: Vec<Topic>,
    /// What was lit when the last frame ended.
    lit: Option<usize>,
    /// A pane to bring to the front of its tabs.
    raise: Option<Pane>,
}

pub fn show<C: Presented>(ui: &mut Ui, parts: Parts<'_, C>, viewing: &mut Viewing) {
    let Parts { playtest, bench, desk, checker } = parts;
    playtest.begin_frame(ui.ctx(), viewing);
    let mut tree = std::mem::replace(&mut viewing.panes, egui_tiles::Tree::empty("none"));
    let (lit, now) = (bench.lit.take(), playtest.now());
    let mut panes =
        Panes { playtest, bench, desk, checker, viewing, topics: Vec::new(), lit, raise: None };
    if let Some(lane) = panes.lane().filter(|_| panes.viewing.workbench) {
        let showing = &panes.playtest.showing;
        panes.topics = showing.stage.explain(&showing.game, &showing.trace, lane);
    }
    CentralPanel::default().frame(Frame::new().fill(ui.visuals().extreme_bg_color)).show(
        ui,
        |ui| {
            if panes.viewing.workbench { tree.ui(&mut panes, ui) } else { panes.canvas(ui) }
        },
    );
    if let Some(pane) = panes.raise {
        tree.make_active(|_, tile| matches!(tile, Tile::Pane(it) if *it == pane));
    }
    let playtest = &panes.playtest;
    let changed = panes.bench.lit != lit || playtest.now() != now || panes.raise.is_some();
    if changed || playtest.is_catching_up() {
        ui.ctx().request_repaint();
    }
    panes.viewing.panes = tree;
}

impl<C: Presented> Panes<'_, C> {
    /// Of the selected tank.
    fn lane(&self) -> Option<usize> {
        self.playtest.lane_of(self.desk.hand.selection.first())
    }

    fn select(&mut self, lane: Option<usize>) {
        self.desk.hand.selection =
            crate::edit::Selection::of(lane.map(|lane| self.playtest.lanes[lane].item));
    }

    /// The selected tank's lane, or else a line that asks for one.
    fn lane_or_ask(&self, ui: &mut Ui, purpose: &str) -> Option<usize> {
        if self.lane().is_none() {
            ui.weak(format!(
                "Select a tank {purpose}: right-click it, or click its name on the timeline."
            ));
        }
        self.lane()
    }
}

impl<C: Presented> Behavior<Pane> for Panes<'_, C> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let is_filmed = self.playtest.is_filmed();
        let scrolled = |ui: &mut Ui, content: &mut dyn FnMut(&mut Ui)| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, content);
        };
        ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
        let margin = if *pane == Pane::Match { Margin::ZERO } else { Margin::symmetric(8, 6) };
        Frame::new().inner_margin(margin).show(ui, |ui| match pane {
            Pane::Match => self.canvas(ui),
            Pane::Timeline => self.timeline(ui),
            Pane::Plots => self.plots(ui),
            _ if is_filmed => _ = ui.weak("This needs the rules that the replay was made with."),
            Pane::Tune => self.tune(ui),
            Pane::Legend => scrolled(ui, &mut |ui| self.legend(ui)),
            Pane::Why => scrolled(ui, &mut |ui| self.why(ui)),
            Pane::Axes => scrolled(ui, &mut |ui| self.axes(ui)),
            Pane::Checks => scrolled(ui, &mut |ui| self.checks(ui)),
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        22.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        80.0
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }
}
