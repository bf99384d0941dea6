//! The ray probe: drag from any point to see where a shell would go.

use egui::{ComboBox, PointerButton, Response, Ui};
use glam::Vec2;

use crate::draw::{Sketch, View};
use crate::games::{Examiner as _, Presented};

#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// The start of the last drag, and its end.
    pub drag: Option<[Vec2; 2]>,
    /// An index into the game's guns.
    gun: usize,
}

impl Probe {
    pub fn follow(&mut self, canvas: &Response, view: View) {
        let origin = canvas.ctx.input(|input| input.pointer.press_origin());
        if let Some((from, to)) = origin.zip(canvas.interact_pointer_pos())
            && canvas.dragged_by(PointerButton::Primary)
        {
            self.drag = Some([from, to].map(|it| view.to_world(it)));
        }
    }

    pub fn draw<C: Presented>(&self, sketch: &mut Sketch, game: &C::Game) {
        if let Some(drag) = self.drag {
            C::Stage::draw_probe(sketch, game, drag, self.gun);
        }
    }

    pub fn chooser<C: Presented>(&mut self, ui: &mut Ui, game: &C::Game) {
        let guns = C::Stage::guns(game);
        self.gun = self.gun.min(guns.len() - 1);
        let menu = ComboBox::from_id_salt("gun").width(250.0).height(420.0);
        let label = ui.label("Gun");
        menu.show_index(ui, &mut self.gun, guns.len(), |index| &guns[index]).labelled_by(label.id);
    }
}
