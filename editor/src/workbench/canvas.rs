//! The match itself. In play the pointer aims; paused, it inspects.

use bankshot_runtime::replay::MarkKind;
use bankshot_runtime::replay::Tweak;
use egui::{CursorIcon, PointerButton, Response, Ui};
use glam::Vec2;

use super::layout::Pane;
use super::{Panes, Picked};
use crate::debug::evidence::{self, Subject};
use crate::debug::{Focus, Overlays};
use crate::draw::Pen;
use crate::edit::Tool;
use crate::games::{Examiner as _, Presented};
use crate::play::AnyPlaytest as _;
use crate::widgets::ACCENT;

impl<C: Presented> Panes<'_, C> {
    pub(super) fn canvas(&mut self, ui: &mut Ui) {
        let canvas = self.playtest.canvas(ui);
        let overlays =
            if self.playtest.is_filmed() { Overlays::default() } else { self.viewing.overlays };
        let focus = Focus { overlays, selected: self.desk.hand.selection.first(), pointer: None };
        if self.playtest.show_in_depth(ui, &canvas, focus) {
            return;
        }
        let (paused, share) = (self.playtest.clock.paused, self.playtest.clock.share());
        let probes = paused && self.desk.hand.tool == Tool::Probe;
        let camera = &mut self.viewing.camera;
        let pans = camera.steer(&canvas, self.playtest.extent(), paused);
        if let Some(players) = self.playtest.action().filter(|_| !paused) {
            camera.follow(players.min.midpoint(players.max));
        }
        let view = camera.view();
        let pointer = canvas.hover_pos().map(|at| view.to_world(at));
        if let Some(at) = pointer.filter(|_| canvas.secondary_clicked()) {
            self.select(match C::Stage::subject_at(&self.playtest.showing.game, at) {
                Some(Subject::Tank { lane } | Subject::Wreck { lane }) => Some(lane),
                _ => None,
            });
        }
        match pointer {
            _ if pans => {}
            _ if probes => self.viewing.probe.follow(&canvas, view),
            Some(at) if paused => self.inspect(&canvas, at),
            _ => {}
        }

        let focus = Focus { pointer: pointer.filter(|_| paused), ..focus };
        let (showing, mut sketch) =
            (&self.playtest.showing, self.playtest.sketch(self.viewing, &focus));
        if let Some(ghost) = &self.playtest.ghost {
            C::Stage::draw_ghost(&mut sketch, &ghost.game, &showing.game, share);
        }
        let lit = self.lit.and_then(|lit| evidence::reasons(&self.topics).nth(lit));
        if let Some((path, pen)) = lit.and_then(|reason| reason.path.as_ref()) {
            sketch.path(path.iter().copied(), Pen::new(ACCENT, 9.0).faded(0.7));
            sketch.path(path.iter().copied(), *pen);
        }
        self.draw_picked(&mut sketch);
        if probes {
            self.viewing.probe.draw::<C>(&mut sketch, &showing.game);
        }
        sketch.paint(&ui.painter_at(canvas.rect));
    }

    fn inspect(&mut self, canvas: &Response, at: Vec2) {
        let (game, view) = (&self.playtest.showing.game, self.viewing.camera.view());
        if let Picked::Picking(first) = self.bench.picked {
            canvas.ctx.set_cursor_icon(CursorIcon::Cell);
            let clicked =
                C::Stage::shape_at(game, at).filter(|it| canvas.clicked() && Some(*it) != first);
            if let Some(shape) = clicked {
                self.bench.picked = first
                    .map_or(Picked::Picking(Some(shape)), |first| Picked::Pair([first, shape]));
            }
            return;
        }
        let subject = C::Stage::subject_at(game, at);
        if canvas.drag_started_by(PointerButton::Primary) {
            let grip = canvas
                .ctx
                .input(|input| input.pointer.press_origin())
                .map_or(at, |it| view.to_world(it));
            self.bench.carried = match C::Stage::subject_at(game, grip) {
                Some(Subject::Tank { lane }) => Some((lane, C::Stage::position(game, lane) - grip)),
                _ => None,
            };
        }
        if let Some((lane, offset)) =
            self.bench.carried.filter(|_| canvas.dragged_by(PointerButton::Primary))
        {
            if canvas.drag_delta() != egui::Vec2::ZERO {
                self.playtest.change(vec![Tweak::Move { tank: lane, to: (at + offset).into() }]);
            }
            return self.select(Some(lane));
        }
        match subject {
            None => self.light_path_near(at, 6.0 / view.scale),
            Some(Subject::Tank { .. }) => canvas.ctx.set_cursor_icon(CursorIcon::Grab),
            Some(_) => {
                canvas.ctx.set_cursor_icon(CursorIcon::PointingHand);
                canvas.clone().on_hover_text_at_pointer("Click to see the decision behind it");
            }
        }
        if canvas.clicked() {
            self.click(subject);
        }
    }

    fn click(&mut self, subject: Option<Subject>) {
        let log = self.playtest.run.log();
        let weapon = match subject {
            None => return self.select(self.lane().filter(|_| self.bench.lit.is_some())),
            Some(Subject::Tank { lane }) => return self.select(Some(lane)),
            Some(Subject::Wreck { lane }) => log
                .marks(lane, MarkKind::Death)
                .iter()
                .rfind(|it| it.tick <= self.playtest.now())
                .map(|it| it.weapon),
            Some(Subject::Weapon { id }) => Some(id),
        };
        if let Some((lane, tick)) = weapon.and_then(|weapon| log.origin_of(weapon)) {
            self.select(Some(lane));
            self.playtest.jump(tick);
            self.raise = Some(Pane::Why);
        }
    }

    fn light_path_near(&mut self, at: Vec2, reach: f32) {
        let distance = |leg: &[Vec2]| {
            let (direction, length) = (leg[1] - leg[0]).normalize_and_length();
            at.distance(leg[0] + direction * direction.dot(at - leg[0]).max(0.0).min(length))
        };
        let paths = evidence::reasons(&self.topics)
            .enumerate()
            .filter_map(|(index, it)| Some((index, &it.path.as_ref()?.0)));
        let legs =
            paths.flat_map(|(index, path)| path.windows(2).map(move |leg| (index, distance(leg))));
        let nearest =
            legs.filter(|(_, distance)| *distance < reach).min_by(|a, b| a.1.total_cmp(&b.1));
        self.bench.lit = nearest.map(|(index, _)| index).or(self.bench.lit);
    }
}
