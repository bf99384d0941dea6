//! An Invaders level under the editor's tools.

use std::collections::BTreeSet;

use bankshot_levels::invaders::{BLOCK_SIZE, FIELD, INVADER_SIZE, InvadersLevel, KINDS, Piece};
use bankshot_levels::settings::sentence_case;
use bankshot_levels::{ItemId, LevelError};
use bankshot_runtime::geometry::Aabb;
use egui::{ComboBox, Ui};
use glam::{IVec2, Vec2};

use super::look;
use crate::draw::Sketch;
use crate::edit::{
    Desk, Editable, Entry, Handling, Lattice, Paint, Placed, Pose, Tool, settings_form,
};
use crate::widgets::{field, heading};

/// Painted invaders fall into ranks and files this far apart, from this corner.
const PITCH: f32 = 30.0;
const FIRST_PLACE: Vec2 = Vec2::new(164.0, 30.0);

impl Editable for InvadersLevel {
    type Cell = ();
    type Piece = Piece;
    type Forms = ();

    const STEP: f32 = 2.0;
    const LACKS: &[Tool] = &[Tool::Fill, Tool::Route];
    const FINE_STEP: f32 = 1.0;

    fn area(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, FIELD)
    }

    /// That of a swarm of eleven by five, so that twins fall into its ranks and files.
    fn middle(&self) -> Vec2 {
        FIRST_PLACE + INVADER_SIZE / 2.0 + Vec2::new(5.0, 2.0) * PITCH
    }

    fn sheet(_: IVec2) -> Self {
        let mut sheet = Self::default();
        sheet.retain(|_, _| false);
        sheet
    }

    fn palette(&self) -> Vec<(&'static str, Vec<Entry<Self>>)> {
        let entry = |kind, help| {
            let piece = Piece::new(kind, Vec2::ZERO);
            Entry { name: piece.kind(), caption: piece.kind(), help, paint: Paint::of(&piece) }
        };
        vec![
            ("Invaders", KINDS.iter().map(|kind| entry(Some(kind), kind.about)).collect()),
            ("Barriers", vec![entry(None, "Stops both sides' shots until it wears away.")]),
        ]
    }

    fn items(&self) -> impl Iterator<Item = (ItemId, &Piece)> {
        self.pieces().iter()
    }

    fn names(&self) -> Vec<String> {
        self.pieces().values().map(Piece::kind).collect()
    }

    fn put(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        self.add(piece)
    }

    fn replace(&mut self, item: ItemId, piece: Piece) {
        self.change(item, |old| *old = piece);
    }

    fn take(&mut self, items: &BTreeSet<ItemId>) {
        self.retain(|id, _| !items.contains(&id));
    }

    fn level_form(ui: &mut Ui, desk: &mut Desk<Self>, (): &mut ()) {
        if let Some(change) = settings_form::rules(ui, &desk.document.content().rules) {
            change.apply(&mut desk.document.edit(&change.name()).content.rules);
        }
    }

    fn pieces_form(ui: &mut Ui, desk: &mut Desk<Self>, (): &mut ()) {
        let level = desk.document.content().clone();
        heading(ui, "Placement");
        if let Some((item, piece)) = desk.hand.selection.lone(&level) {
            let (mut at, help) = (piece.at, "Of its top left corner, in pixels.");
            if settings_form::pair(ui, "Position", help, &mut at, [0.0, FIELD.x]) {
                desk.change("Move", |level| level.change(item, |piece| piece.at = at));
            }
        }
        let invaders: Vec<_> =
            desk.hand.selection.pieces(&level).filter_map(|(_, it)| it.invader.as_ref()).collect();
        if invaders.is_empty() {
            return;
        }
        let kind = settings_form::common(invaders.iter().map(|it| it.kind.name));
        field(ui, "Kind", "The settings that it starts from. Its own overrides stay.", |ui| {
            let choices = |ui: &mut Ui| {
                for choice in &KINDS {
                    if ui
                        .selectable_label(kind == Some(choice.name), sentence_case(choice.name))
                        .clicked()
                    {
                        desk.change_selected("Change kind", |it| {
                            it.invader.iter_mut().for_each(|it| it.kind = choice)
                        });
                    }
                }
            };
            let menu = ComboBox::from_id_salt("kind")
                .selected_text(sentence_case(kind.unwrap_or("mixed")));
            menu.show_ui(ui, choices).response
        });
        let members: Vec<_> = invaders.iter().map(|it| (it.kind.settings, &it.overrides)).collect();
        if let Some(change) = settings_form::show(ui, &members, |_| 0..members.len(), None) {
            desk.change_selected(&change.name(), |it| {
                it.invader.iter_mut().for_each(|it| change.apply(&mut it.overrides))
            });
        }
    }

    fn annotate(sketch: &mut Sketch, desk: &Desk<Self>, grid: bool, _: Option<&str>) {
        if grid {
            super::play::coming_path(sketch, desk.document.opening());
        }
    }
}

impl Placed for Piece {
    fn pose(&self) -> Pose {
        Pose { centre: self.at + self.size() / 2.0, size: self.size(), degrees: 0.0 }
    }

    fn set_pose(&mut self, pose: Pose) {
        self.at = pose.centre - self.size() / 2.0;
    }

    fn handling(&self) -> Handling {
        Handling::Stamped
    }

    fn kind(&self) -> String {
        sentence_case(self.invader.as_ref().map_or("block", |it| it.kind.name))
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.block(self.shape().bounds(), look::NIGHT);
        look::piece(sketch, self);
    }

    /// Blocks line up with a stroke's first.
    fn lattice(&self, start: Vec2) -> Lattice {
        let half = BLOCK_SIZE.x / 2.0;
        match self.invader {
            Some(_) => Lattice::through(FIRST_PLACE + INVADER_SIZE / 2.0, PITCH),
            None => Lattice::through((start / half).round() * half, BLOCK_SIZE.x),
        }
    }
}
