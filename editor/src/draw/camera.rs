use bankshot_runtime::geometry::Aabb;
use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response};
use glam::Vec2;

use super::View;

/// Pan and zoom. Until someone moves it, it keeps the whole board in the canvas.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    view: View,
    fits: bool,
    /// It has been chasing players, and so glides rather than leaps.
    chasing: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: View { screen: Rect::ZERO, centre: Vec2::ZERO, scale: 1.0 },
            fits: true,
            chasing: false,
        }
    }
}

impl Camera {
    const SCALES: [f32; 2] = [0.5, 400.0];

    pub fn view(&self) -> View {
        self.view
    }

    pub fn fit(&mut self) {
        (self.fits, self.chasing) = (true, false);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.zoom_at(self.view.screen.center(), factor);
    }

    fn zoom_at(&mut self, pivot: Pos2, factor: f32) {
        let fixed = self.view.to_world(pivot);
        self.view.scale = (self.view.scale * factor).clamp(Self::SCALES[0], Self::SCALES[1]);
        self.view.centre += fixed - self.view.to_world(pivot);
        self.fits = false;
    }

    /// Moves the picture by a distance on screen.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.view.centre -= Vec2::new(by.x, by.y) / self.view.scale;
        self.fits &= by == egui::Vec2::ZERO;
    }

    /// Goes to a point that is out of view, or where a tank is too small to make out.
    pub fn reveal(&mut self, point: Vec2, tank_length: f32) {
        const LEGIBLE: f32 = 14.0;
        if self.view.scale * tank_length < LEGIBLE
            || !self.view.visible().inflated(-tank_length).contains(point)
        {
            self.view.scale = self.view.scale.max(1.5 * LEGIBLE / tank_length);
            (self.view.centre, self.fits) = (point, false);
        }
    }

    /// Pans just enough to keep a point in the middle half of the canvas, unless all is in view.
    pub fn follow(&mut self, point: Vec2) {
        if !self.fits {
            let reach = (self.view.visible().max - self.view.centre) / 2.0;
            self.view.centre = self.view.centre.clamp(point - reach, point + reach);
        }
    }

    /// Shows the whole board if tanks are large enough that way, and else keeps `players` in view.
    pub fn chase(
        &mut self,
        screen: Rect,
        board: Aabb,
        players: Option<Aabb>,
        tank_length: f32,
        seconds: f32,
    ) {
        // A tank's length on screen.
        const SMALLEST: f32 = 17.0;
        const CLOSE: f32 = 30.0;
        let whole = View { screen, ..View::fitting(screen.shrink(10.0), board) };
        let goal = match players {
            _ if whole.scale * tank_length >= SMALLEST.min(screen.height() / 31.0) => {
                return self.view = whole;
            }
            Some(players) => {
                let near = View::fitting(screen, players.inflated(9.0 * tank_length));
                let scale = near.scale.min(CLOSE / tank_length).max(whole.scale);
                let reach = (Vec2::new(screen.width(), screen.height()) / scale)
                    .min(board.max - board.min)
                    / 2.0;
                View {
                    centre: near.centre.max(board.min + reach).min(board.max - reach),
                    scale,
                    screen,
                }
            }
            None if self.chasing => self.view,
            None => whole,
        };
        let share = if std::mem::replace(&mut self.chasing, true) {
            1.0 - (-6.0 * seconds).exp()
        } else {
            1.0
        };
        self.view = View {
            screen,
            centre: self.view.centre.lerp(goal.centre, share),
            scale: egui::lerp(self.view.scale..=goal.scale, share),
        };
    }

    /// Takes this frame's pan and zoom gestures on `canvas`. True while a drag is panning.
    pub fn steer(&mut self, canvas: &Response, board: Aabb, space_pans: bool) -> bool {
        let holds_space = space_pans && canvas.ctx.input(|input| input.key_down(Key::Space));
        let pans = canvas.dragged_by(PointerButton::Middle) || holds_space;
        self.view.screen = canvas.rect;
        if self.fits {
            self.view = View::fitting(canvas.rect.shrink(10.0), board);
            self.view.screen = canvas.rect;
        }
        if pans {
            self.pan(canvas.drag_delta());
        }
        if let Some(pointer) = canvas.hover_pos() {
            canvas.ctx.input(|input| input.events.iter().for_each(|it| self.wheel(pointer, it)));
        }
        self.view.centre = self.view.centre.clamp(board.min, board.max);
        pans
    }

    /// A wheel or a pinch zooms at the pointer. Two fingers on a touchpad pan.
    fn wheel(&mut self, pointer: Pos2, event: &Event) {
        match *event {
            Event::Zoom(factor) => self.zoom_at(pointer, factor),
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } => {
                if modifiers.command {
                    self.zoom_at(pointer, (delta.y / 200.0).exp());
                } else {
                    self.pan(delta);
                }
            }
            Event::MouseWheel { delta, .. } => {
                self.zoom_at(pointer, 1.2_f32.powf(delta.y));
                self.pan(egui::vec2(40.0 * delta.x, 0.0));
            }
            _ => {}
        }
    }
}
