//! Invaders' editing tools.

use bankshot_levels::ItemId;
use bankshot_levels::invaders::{BLOCK_SIZE, FIELD, InvadersLevel, KINDS, Kind, Piece, Rules};
use bankshot_levels::settings::{Settings as _, sentence_case};
use bankshot_runtime::geometry::Aabb;
use egui::{Color32, ComboBox, Ui};
use glam::Vec2;

use super::look;
use crate::draw::{Dash, Pen, Sketch};
use crate::edit::{self, Desk, Pointer, SelectionEdit, Tool, settings_form};
use crate::games::Tools;
use crate::widgets::{ACCENT, field, heading};

type InvadersDesk = Desk<InvadersLevel>;

/// Painted invaders fall into ranks and files this far apart, from this corner.
const PITCH: f32 = 30.0;
const FIRST_PLACE: Vec2 = Vec2::new(164.0, 30.0);

#[derive(Default)]
pub struct InvadersTools {
    /// An index into the kinds, or past them for a block.
    brush: usize,
    /// The pointer's last place, and what it is doing.
    drag: Option<(Vec2, Drag)>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// Blocks line up with the stroke's first.
    Paint {
        first: Vec2,
    },
    Erase,
    Move {
        item: ItemId,
        grip: Vec2,
    },
}

fn area(piece: &Piece) -> Aabb {
    Aabb { min: piece.at, max: piece.at + piece.size() }
}

fn piece_at(level: &InvadersLevel, at: Vec2) -> Option<(ItemId, &Piece)> {
    level.pieces().iter().find(|(_, piece)| area(piece).contains(at))
}

impl InvadersTools {
    fn kind(&self) -> Option<&'static Kind> {
        KINDS.get(self.brush)
    }

    /// What the brush puts down at a point.
    fn piece(&self, at: Vec2, snaps: bool, first: Option<Vec2>) -> Piece {
        let mut piece = Piece::new(self.kind(), at);
        let (origin, step) = match (snaps, self.kind(), first) {
            (false, ..) => (Vec2::ZERO, 1.0),
            (_, Some(_), _) => (FIRST_PLACE, PITCH),
            (_, None, Some(first)) => (first, BLOCK_SIZE.x),
            (_, None, None) => (Vec2::ZERO, BLOCK_SIZE.x / 2.0),
        };
        piece.at = origin + ((at - piece.size() / 2.0 - origin) / step).round() * step;
        piece
    }
}

/// Adds a piece where there is room, and selects it.
fn place(desk: &mut InvadersDesk, step: &str, piece: Piece) {
    let (wanted, level) = (area(&piece).inflated(-0.1), &mut desk.document.edit(step).content);
    let is_on_field = wanted.min.cmpge(Vec2::ZERO).all() && wanted.max.cmple(FIELD).all();
    if is_on_field && !level.pieces().values().any(|other| area(other).overlaps(wanted)) {
        desk.hand.placed(level.add(piece));
    }
}

impl Tools<InvadersLevel> for InvadersTools {
    fn palette(&mut self, ui: &mut Ui, desk: &mut InvadersDesk) {
        for (title, brushes) in
            [("Invaders", 0..KINDS.len()), ("Barriers", KINDS.len()..KINDS.len() + 1)]
        {
            edit::palette::group(ui, title, |ui| {
                for brush in brushes {
                    let piece = Piece::new(KINDS.get(brush), Vec2::ZERO);
                    let (name, help) = KINDS
                        .get(brush)
                        .map_or(("block", "Stops both sides' shots until it wears away."), |it| {
                            (it.name, it.about)
                        });
                    let draw = |sketch: &mut Sketch| {
                        sketch.block(sketch.view.visible(), look::NIGHT);
                        look::piece(sketch, &Piece { at: piece.size() / -2.0, ..piece });
                    };
                    let (name, chosen) =
                        (sentence_case(name), desk.hand.tool == Tool::Brush && self.brush == brush);
                    if edit::palette::entry(ui, [&name, &name, help], chosen, 22.0, draw) {
                        (self.brush, desk.hand.tool) = (brush, Tool::Brush);
                    }
                }
            });
        }
    }

    fn inspect_level(&mut self, ui: &mut Ui, desk: &mut InvadersDesk) {
        if let Some(change) =
            settings_form::show(ui, &Rules::DEFAULT, &desk.document.content().rules, |_| true, None)
        {
            change.apply(&mut desk.document.edit(&change.name()).content.rules);
        }
    }

    fn inspect_item(&mut self, ui: &mut Ui, desk: &mut InvadersDesk, item: ItemId) -> bool {
        let Some(mut piece) = desk.document.content().pieces().get(item).cloned() else {
            return false;
        };
        heading(ui, if piece.invader.is_some() { "Placement" } else { "Block" });
        edit::item_problems(ui, desk, item);
        let mut step = settings_form::pair(
            ui,
            "Position",
            "Of its top left corner, in pixels.",
            &mut piece.at,
            [0.0, FIELD.x],
        )
        .then(|| "Move".to_owned());
        if let Some(invader) = &mut piece.invader {
            let before = invader.kind;
            field(ui, "Kind", "The settings that it starts from. Its own overrides stay.", |ui| {
                let choices = |ui: &mut Ui| {
                    KINDS.iter().for_each(|it| {
                        _ = ui.selectable_value(&mut invader.kind, it, sentence_case(it.name))
                    })
                };
                ComboBox::from_id_salt("kind")
                    .selected_text(sentence_case(before.name))
                    .show_ui(ui, choices)
                    .response
            });
            step = (invader.kind != before).then(|| "Change kind".to_owned()).or(step);
            if let Some(change) =
                settings_form::show(ui, &before.settings, &invader.overrides, |_| true, None)
            {
                change.apply(&mut invader.overrides);
                step = Some(change.name());
            }
        }
        step.inspect(|step| desk.document.edit(step).content.change(item, |it| *it = piece));
        true
    }

    fn press(&mut self, desk: &mut InvadersDesk, pointer: Pointer) {
        let under = piece_at(desk.document.content(), pointer.at)
            .map(|(item, piece)| Drag::Move { item, grip: pointer.at - piece.at });
        let drag = match pointer.tool {
            Tool::Brush => {
                Some(Drag::Paint { first: self.piece(pointer.at, pointer.snaps, None).at })
            }
            Tool::Erase => Some(Drag::Erase),
            Tool::Select | Tool::Probe => under,
        };
        desk.hand.selected =
            if let Some(Drag::Move { item, .. }) = drag { Some(item) } else { None };
        self.drag = drag.map(|drag| (pointer.at, drag));
        self.drag(desk, pointer);
    }

    fn drag(&mut self, desk: &mut InvadersDesk, pointer: Pointer) {
        let Some((from, drag)) = self.drag else { return };
        let steps = (from.distance(pointer.at) / 2.0).ceil().max(1.0);
        let stroke = (0..=steps as u32).map(|step| from.lerp(pointer.at, step as f32 / steps));
        match drag {
            Drag::Paint { first } => stroke
                .for_each(|at| place(desk, "Paint", self.piece(at, pointer.snaps, Some(first)))),
            Drag::Erase => stroke.for_each(|at| {
                desk.document.edit("Erase").content.retain(|_, piece| !area(piece).contains(at))
            }),
            // A click that wobbles moves nothing.
            Drag::Move { .. } if from.distance(pointer.at) < pointer.reach / 2.0 => return,
            Drag::Move { item, grip } => {
                let step = if pointer.snaps { 2.0 } else { 1.0 };
                desk.document
                    .edit("Move")
                    .content
                    .change(item, |piece| piece.at = ((pointer.at - grip) / step).round() * step);
                // Far from any pointer, so that every later move counts.
                return self.drag = Some((-FIELD, drag));
            }
        }
        self.drag = Some((pointer.at, drag));
    }

    fn release(&mut self) {
        self.drag = None;
    }

    fn edit_selection(&mut self, desk: &mut InvadersDesk, item: ItemId, edit: SelectionEdit) {
        match (edit, desk.document.content().pieces().get(item).cloned()) {
            (SelectionEdit::Delete, _) => {
                desk.document.edit("Delete").content.retain(|other, _| other != item)
            }
            (SelectionEdit::Nudge(way), _) => {
                desk.document.edit("Move").content.change(item, |piece| piece.at += way * 2.0)
            }
            (SelectionEdit::Duplicate, Some(piece)) => {
                let apart = if piece.invader.is_some() { PITCH } else { BLOCK_SIZE.x };
                place(desk, "Duplicate", Piece { at: piece.at + Vec2::X * apart, ..piece });
            }
            _ => {}
        }
    }

    fn draw(&self, sketch: &mut Sketch, desk: &InvadersDesk, pointer: Option<Pointer>, grid: bool) {
        let level = desk.document.content();
        if grid {
            super::play::coming_path(sketch, desk.document.opening());
        }
        if let Some(pointer) = pointer.filter(|it| it.tool == Tool::Brush && self.drag.is_none()) {
            sketch.faded(0.6, |sketch| {
                look::piece(sketch, &self.piece(pointer.at, pointer.snaps, None))
            });
        }
        let under = pointer
            .filter(|it| it.tool != Tool::Brush)
            .and_then(|it| piece_at(level, it.at))
            .map(|(item, _)| item);
        let faulty = edit::AnyDocument::problems(&desk.document)
            .iter()
            .map(|it| (it.item, Pen::new(Color32::LIGHT_RED, 1.5)));
        for (item, pen) in faulty.chain([
            (under, Pen::new(Color32::WHITE, 1.0).with(Dash::Dotted)),
            (desk.hand.selected, Pen::new(ACCENT, 2.0)),
        ]) {
            item.and_then(|item| level.pieces().get(item))
                .inspect(|it| sketch.outline(&area(it).inflated(2.0).into(), pen));
        }
    }

    fn hint(&self, desk: &InvadersDesk) -> &'static str {
        match desk.hand.tool {
            Tool::Brush => "Click to place one, or drag to paint a formation. Ctrl stops snapping.",
            Tool::Erase => "Drag to erase invaders and blocks.",
            Tool::Select | Tool::Probe => "Click an invader to edit it, or drag it.",
        }
    }
}
