//! A match in a window: its controls, its camera and its picture.

use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::net::Client;
use bankshot_runtime::{Game as _, Outcome, Tally};
use egui::{Context, CursorIcon, Id, Response, Sense, Ui};

use super::{AnyPlaytest, Playtest};
use crate::app::Viewing;
use crate::debug::Focus;
use crate::draw::{Sketch, View};
use crate::games::{Presented, Stage as _};

fn canvas_id() -> Id {
    Id::new("match")
}

impl<C: Presented> Playtest<C> {
    /// Reads the controls and plays this frame's ticks, before anything is drawn.
    pub fn begin_frame(&mut self, ctx: &Context, viewing: &Viewing) {
        self.read_controls(
            ctx,
            viewing,
            self.run.script().options.seats().min(bankshot_runtime::MOST_PLAYERS),
        );
        self.update(ctx.input(|input| input.stable_dt));
        if !self.clock.paused || self.is_catching_up() {
            ctx.request_repaint();
        }
    }

    pub(super) fn read_controls(&mut self, ctx: &Context, viewing: &Viewing, seats: usize) {
        self.controls.read(ctx, ctx.read_response(canvas_id()).as_ref(), viewing.camera.view());
        self.clock.paused ^= self.controls.read_pads(&viewing.pads);
        for (seat, camera) in self.cameras.iter_mut().enumerate().take(self.seats.len()) {
            if self.controls.take_press(seat, &self.seats, super::options::Action::Camera) {
                *camera = (*camera + 1) % C::Stage::CAMERAS.len().max(1);
            }
        }
        if self.clock.paused {
            self.controls.spend();
        } else if let Some(id) = ctx.memory(|it| it.focused()).filter(|_| !ctx.text_edit_focused())
        {
            // Or Space and Enter would press whichever button Tab has reached.
            ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
        self.seats = viewing.options.seats(C::GAME, &C::Stage::MANNER)[..seats].to_vec();
    }

    /// Takes the rest of `ui` for the board.
    pub fn canvas(&mut self, ui: &mut Ui) -> Response {
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, crate::draw::TABLE);
        self.hud(ui);
        C::Stage::dashboard(ui, &self.showing.game);
        let canvas =
            ui.interact(ui.available_rect_before_wrap(), canvas_id(), Sense::CLICK | Sense::DRAG);
        if self.clock.paused { canvas } else { canvas.on_hover_cursor(CursorIcon::Crosshair) }
    }

    /// Round every living player.
    pub fn players(&self) -> Option<Aabb> {
        let seats = 0..self.run.script().options.seats();
        let places =
            seats.filter_map(|seat| C::Stage::player(&self.showing.game, seat, self.clock.share()));
        places.map(|at| Aabb::around(at, 0.0)).reduce(Aabb::union)
    }

    /// What the camera shows when it shows everything.
    pub fn extent(&self) -> Aabb {
        self.showing
            .stage
            .extent(&self.showing.game, self.clock.share())
            .unwrap_or_else(|| self.level.content.extent())
    }

    /// What it follows when it cannot.
    pub fn action(&self) -> Option<Aabb> {
        C::Stage::action(&self.showing.game)
            .map(|at| Aabb::around(at, 0.0))
            .or_else(|| {
                Some(Aabb::around(
                    bankshot_runtime::lab::Watched::place(
                        &self.showing.game,
                        self.remote.as_ref()?.seat?,
                    )?,
                    0.0,
                ))
            })
            .or_else(|| self.players())
    }

    /// With nothing but the board and its gauges.
    pub(super) fn paint(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let canvas = self.canvas(ui);
        if self.show_in_depth(ui, &canvas, Focus::default()) {
            return;
        }
        viewing.camera.chase(
            canvas.rect,
            self.extent(),
            self.action(),
            C::TANK_LENGTH,
            ui.input(|input| input.stable_dt),
        );
        let mut sketch = self.sketch(viewing, &Focus::default());
        if let Some(at) =
            self.ghost.as_ref().and_then(|it| C::Stage::player(&it.game, 0, self.clock.share()))
        {
            let (radius, colour) =
                (0.65 * C::TANK_LENGTH, egui::Color32::from_rgb(0x6f, 0xa8, 0xf0));
            sketch.disc(at, radius, colour.gamma_multiply(0.35));
            sketch.ring(
                at,
                radius,
                crate::draw::Pen::new(colour, 2.0).with(crate::draw::Dash::Dashed),
            );
            sketch.label(
                at - glam::Vec2::Y * (radius + sketch.points(10.0)),
                crate::draw::PLATE,
                "Ghost",
            );
        }
        self.name_the_players(&mut sketch);
        sketch.paint(&ui.painter_at(canvas.rect));
    }

    pub fn sketch(&self, viewing: &Viewing, focus: &Focus) -> Sketch {
        let (showing, share, view) = (&self.showing, self.clock.share(), viewing.camera.view());
        let shakes = viewing.options.screen_shake && !self.clock.paused;
        let shake = showing.stage.shake(&showing.game, share) * f32::from(shakes) / view.scale;
        let mut sketch = Sketch::new(View { centre: view.centre + shake, ..view });
        showing.draw(&mut sketch, share, focus);
        if viewing.options.aim_guide {
            C::Stage::draw_aim_guides(&mut sketch, &showing.game);
        }
        sketch
    }
}

/// A match of any game, as a campaign sees it.
pub trait AnyMatch: AnyPlaytest + std::any::Any {
    /// Plays a frame of it, with nothing but the board and its gauges.
    fn show(&mut self, ui: &mut Ui, viewing: &mut Viewing);
    /// The same, for a match that a host plays.
    fn follow(&mut self, ui: &mut Ui, viewing: &mut Viewing, client: &Client);
    fn outcome(&self) -> Outcome;
    /// How it ended, in words.
    fn result(&self) -> String;
    /// The tick on which it was decided.
    fn decided_at(&self) -> Option<bankshot_runtime::Ticks>;
    fn winners(&self) -> Vec<usize>;
    fn tally(&self) -> &Tally;
    fn goal(&self) -> String;
}

impl<C: Presented> AnyMatch for Playtest<C> {
    fn show(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        self.begin_frame(ui.ctx(), viewing);
        self.paint(ui, viewing);
    }

    fn follow(&mut self, ui: &mut Ui, viewing: &mut Viewing, client: &Client) {
        Self::follow_host(self, ui, viewing, client);
    }

    fn result(&self) -> String {
        C::Stage::result(&self.showing.game)
    }

    fn outcome(&self) -> Outcome {
        self.showing.game.outcome()
    }

    fn decided_at(&self) -> Option<bankshot_runtime::Ticks> {
        (self.outcome() != Outcome::Running).then(|| self.now() - self.ticks_since_the_end)
    }

    fn winners(&self) -> Vec<usize> {
        self.showing.game.winners()
    }

    fn tally(&self) -> &Tally {
        self.showing.game.tally()
    }

    fn goal(&self) -> String {
        C::Stage::goal(&self.showing.game)
    }
}
