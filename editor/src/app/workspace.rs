use std::any::Any;
use std::path::PathBuf;

use bankshot_levels::file::Opened;
use bankshot_levels::with_game;
use bankshot_runtime::MatchOptions;
use egui::{CentralPanel, CursorIcon, Frame, Panel, ScrollArea, Sense, Ui};
use glam::Vec2;

use super::Viewing;
use crate::draw::{Sketch, TABLE};
use crate::edit::{self, AnyDocument, Desk, Document, Gesture, Hand, SelectionEdit};
use crate::games::{Presented, Stage as _, Tools as _};
use crate::play::{AnyPlaytest, Playtest};

/// One open level, being edited or played.
pub struct Workspace<C: Presented> {
    pub desk: Desk<C>,
    pub playtest: Option<Playtest<C>>,
    tools: C::Tools,
    gesture: Gesture,
    /// Where the pointer is on the canvas.
    pointer: Option<Vec2>,
}

/// A workspace of any game.
pub trait AnyWorkspace: Any {
    fn document(&self) -> &dyn AnyDocument;
    /// Ends any drag, which could not go on in a document that changes under it.
    fn document_mut(&mut self) -> &mut dyn AnyDocument;
    fn hand(&self) -> &Hand;
    fn hand_mut(&mut self) -> &mut Hand;
    fn edit_selection(&mut self, edit: SelectionEdit);
    fn playtest(&self) -> Option<&dyn AnyPlaytest>;
    fn playtest_mut(&mut self) -> Option<&mut dyn AnyPlaytest>;
    fn play(&mut self);
    fn stop(&mut self);
    fn controls(&self) -> &'static [[&'static str; 2]];
    fn hint(&self) -> &'static str;
    fn pointer(&self) -> Option<Vec2>;
    fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing);
}

pub fn of(opened: Opened, origin: Option<PathBuf>) -> Box<dyn AnyWorkspace> {
    with_game!(opened.level, level => {
        let mut document = Document::new(level, opened.source, origin);
        document.notes = opened.notes;
        Box::new(Workspace::new(document))
    })
}

impl<C: Presented> Workspace<C> {
    fn new(document: Document<C>) -> Self {
        let desk = Desk { document, hand: Hand::default() };
        Self {
            desk,
            playtest: None,
            tools: C::Tools::default(),
            gesture: Gesture::default(),
            pointer: None,
        }
    }

    fn editor(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, tools, .. } = self;
        Panel::left("palette").resizable(false).exact_size(192.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tools.palette(ui, desk));
        });
        Panel::right("inspector").default_size(330.0).size_range(300.0..=520.0).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(desk.hand.selected.is_some());
            area.auto_shrink(false).show(ui, |ui| edit::inspector(ui, desk, tools));
        });
        let table = CentralPanel::default().frame(Frame::new().fill(TABLE));
        table.show(ui, |ui| self.canvas(ui, viewing));
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.desk.document.end_gesture();
        }
    }

    fn canvas(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, tools, gesture, .. } = self;
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let space_pans = !ui.ctx().text_edit_focused();
        let pans = viewing.camera.steer(&canvas, desk.document.content().extent(), space_pans);
        let view = viewing.camera.view();
        let pointer = if pans {
            gesture.end::<C>(tools);
            canvas.on_hover_cursor(CursorIcon::Grabbing);
            None
        } else {
            gesture.follow(&canvas, view, desk, tools)
        };
        let mut sketch = Sketch::new(view);
        desk.document.content().draw(&mut sketch);
        tools.draw(&mut sketch, desk, pointer, viewing.grid);
        sketch.paint(&painter);
        self.pointer = pointer.map(|it| it.at);
    }
}

impl<C: Presented> AnyWorkspace for Workspace<C> {
    fn document(&self) -> &dyn AnyDocument {
        &self.desk.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.gesture.end::<C>(&mut self.tools);
        &mut self.desk.document
    }

    fn hand(&self) -> &Hand {
        &self.desk.hand
    }

    fn hand_mut(&mut self) -> &mut Hand {
        &mut self.desk.hand
    }

    fn edit_selection(&mut self, edit: SelectionEdit) {
        self.gesture.end::<C>(&mut self.tools);
        if let Some(item) = self.desk.hand.selected {
            self.tools.edit_selection(&mut self.desk, item, edit);
        }
    }

    fn playtest(&self) -> Option<&dyn AnyPlaytest> {
        Some(self.playtest.as_ref()?)
    }

    fn playtest_mut(&mut self) -> Option<&mut dyn AnyPlaytest> {
        Some(self.playtest.as_mut()?)
    }

    fn play(&mut self) {
        self.gesture.end::<C>(&mut self.tools);
        self.desk.document.end_gesture();
        let level = self.desk.document.content().clone();
        (self.playtest, self.pointer) = (Some(Playtest::new(level, MatchOptions::default())), None);
    }

    fn stop(&mut self) {
        self.playtest = None;
    }

    fn controls(&self) -> &'static [[&'static str; 2]] {
        C::Stage::CONTROLS
    }

    fn hint(&self) -> &'static str {
        self.tools.hint(&self.desk)
    }

    fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        match &mut self.playtest {
            Some(playtest) => {
                let selected = &mut self.desk.hand.selected;
                playtest.ui(ui, &mut viewing.camera, &mut viewing.overlays, selected);
            }
            None => self.editor(ui, viewing),
        }
    }
}
