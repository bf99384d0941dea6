use std::any::Any;
use std::path::Path;

use bankshot_levels::file::{self, Opened};
use bankshot_levels::{Check, LevelError, with_game};
use bankshot_runtime::MatchOptions;
use bankshot_runtime::replay::{self, Script, check};
use egui::{CentralPanel, CursorIcon, Frame, Panel, ScrollArea, Sense, Ui};
use glam::Vec2;

use super::Viewing;
use crate::debug::checks::Checker;
use crate::debug::probe::Probe;
use crate::draw::{Sketch, TABLE};
use crate::edit::{self, AnyDocument, Desk, Document, Gesture, Hand, SelectionEdit, Tool};
use crate::games::{Presented, ShapeOf, Tools as _};
use crate::play::{AnyPlaytest, Playtest};
use crate::workbench::{self, Bench, Direction, Parts};

/// One open level, being edited or played.
pub struct Workspace<C: Presented> {
    pub desk: Desk<C>,
    pub playtest: Option<Playtest<C>>,
    pub bench: Bench<ShapeOf<C>>,
    checker: Checker<C>,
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
    /// Starts a match, or starts it again.
    fn play(&mut self);
    fn stop(&mut self);
    fn has_unkept_tuning(&self) -> bool;
    fn keep_tuning(&mut self);
    /// Of the selected tank, or with none of any.
    fn jump_to_mark(&mut self, direction: Direction);
    fn gun_chooser(&self, ui: &mut Ui, probe: &mut Probe);

    fn hint(&self) -> &'static str;
    fn pointer(&self) -> Option<Vec2>;
    fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing);
}

/// `origin` is the file that `opened` came from.
pub fn of(opened: Opened, origin: Option<&Path>) -> Box<dyn AnyWorkspace> {
    with_game!(opened.level, level => {
        let mut document = Document::new(level, opened.source, origin.map(Path::to_owned));
        document.notes = opened.notes;
        Box::new(Workspace::new(document))
    })
}

pub fn blank() -> Box<dyn AnyWorkspace> {
    of(Opened::of(bankshot_levels::AnyLevel::default()), None)
}

/// Opens a level to edit, or a replay to watch.
pub fn open(path: &Path) -> Result<Box<dyn AnyWorkspace>, LevelError> {
    if !file::has_extension(path, replay::file::EXTENSION) {
        return Ok(of(file::open(path)?, Some(path)));
    }
    let (opened, replay) = replay::file::open(path)?;
    with_game!(opened.level, level => {
        let playtest = Some(Playtest::of_run(level.clone(), replay.run(&level.content)?));
        // With no source, Save asks for a name and never writes to the replay.
        Ok(Box::new(Workspace { playtest, ..Workspace::new(Document::new(level, None, Some(path.to_owned()))) }))
    })
}

impl<C: Presented> Workspace<C> {
    fn new(document: Document<C>) -> Self {
        Self {
            desk: Desk { document, hand: Hand::default() },
            playtest: None,
            bench: Bench::default(),
            checker: Checker::default(),
            tools: C::Tools::default(),
            gesture: Gesture::default(),
            pointer: None,
        }
    }

    fn start(&mut self, script: replay::file::ScriptOf<C>) -> &mut Playtest<C> {
        self.gesture.end::<C>(&mut self.tools);
        self.desk.document.end_gesture();
        (self.pointer, self.desk.hand.message) = (None, None);
        let level = self.desk.document.level().clone();
        let mut playtest = match &self.playtest {
            Some(last) => last.followed_by(level, script),
            None => Playtest::new(level, script),
        };
        playtest.clock.paused = false;
        self.bench.forget_match();
        self.playtest.insert(playtest)
    }

    /// Loops a check's stretch on the level as it is now.
    fn watch(&mut self, check: &Check) {
        let Some(mut script) = check::script::<C>(check) else {
            return self.desk.hand.message = Some("That check's recording is damaged.".to_owned());
        };
        (script.ticks()..check.ticks[1]).for_each(|_| script.push(&[]));
        let playtest = self.start(script);
        (playtest.range, playtest.looping) = (Some(check.ticks), true);
        playtest.seek(check.ticks[0]);
        let lane = check::lane(&playtest.showing.game, check);
        self.desk.hand.selected = lane.map(|lane| playtest.lanes[lane].item);
    }

    fn editor(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, tools, checker, .. } = self;
        Panel::left("palette").resizable(false).exact_size(192.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tools.palette(ui, desk));
        });
        Panel::right("inspector").default_size(330.0).size_range(300.0..=520.0).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(desk.hand.selected.is_some());
            area.auto_shrink(false).show(ui, |ui| edit::inspector(ui, desk, tools, checker));
        });
        let table = CentralPanel::default().frame(Frame::new().fill(TABLE));
        table.show(ui, |ui| self.canvas(ui, viewing));
    }

    fn canvas(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, tools, gesture, .. } = self;
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let space_pans = !ui.ctx().text_edit_focused();
        let pans = viewing.camera.steer(&canvas, desk.document.content().extent(), space_pans);
        let (view, probes) = (viewing.camera.view(), desk.hand.tool == Tool::Probe);
        self.pointer = canvas.hover_pos().map(|at| view.to_world(at));
        let mut pointer = None;
        if pans {
            gesture.end::<C>(tools);
            canvas.on_hover_cursor(CursorIcon::Grabbing);
        } else if probes {
            gesture.end::<C>(tools);
            viewing.probe.follow(&canvas, view);
        } else {
            pointer = gesture.follow(&canvas, view, desk, tools);
        }
        let (level, mut sketch) = (desk.document.content(), Sketch::new(view));
        level.draw(&mut sketch);
        if probes {
            viewing.probe.draw::<C>(&mut sketch, desk.document.opening());
        }
        tools.draw(&mut sketch, desk, pointer, viewing.grid);
        sketch.paint(&painter);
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
        let usual = MatchOptions {
            guests: self.desk.document.content().is_versus().into(),
            ..MatchOptions::default()
        };
        let options = self.playtest.as_ref().map_or(usual, |it| it.run.script().options);
        self.start(Script::new(options));
    }

    fn stop(&mut self) {
        self.playtest = None;
    }

    fn has_unkept_tuning(&self) -> bool {
        self.playtest.as_ref().is_some_and(|it| it.has_unkept_tuning(&self.desk.document))
    }

    fn keep_tuning(&mut self) {
        self.playtest.iter().for_each(|playtest| playtest.keep_tuning(&mut self.desk));
    }

    fn jump_to_mark(&mut self, direction: Direction) {
        let Some(playtest) = &mut self.playtest else { return };
        let lane = playtest.lane_of(self.desk.hand.selected);
        let lanes = lane.map_or(0..playtest.lanes.len(), |lane| lane..lane + 1);
        if let Some(tick) =
            self.bench.next_mark(playtest.run.log(), lanes, playtest.now(), direction)
        {
            playtest.jump(tick);
        }
    }

    fn gun_chooser(&self, ui: &mut Ui, probe: &mut Probe) {
        let game = self.playtest.as_ref().map(|playtest| &playtest.showing.game);
        probe.chooser::<C>(ui, game.unwrap_or_else(|| self.desk.document.opening()));
    }

    fn hint(&self) -> &'static str {
        match (self.desk.hand.tool, &self.playtest) {
            (Tool::Probe, _) => "Drag from any point to see where a shell would go.",
            (_, Some(_)) => {
                "Click a tank to ask why, or drag it. Click a shell or a wreck to find the shot."
            }
            (_, None) => self.tools.hint(&self.desk),
        }
    }

    fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, playtest, bench, checker, .. } = self;
        match playtest {
            Some(playtest) => {
                workbench::show(ui, Parts { playtest, bench, desk, checker }, viewing)
            }
            None => self.editor(ui, viewing),
        }
        // Esc reaches this far only when a field had the keyboard.
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.desk.document.cancel_gesture();
        }
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.desk.document.end_gesture();
        }
        if let Some(options) = self.bench.restart_with.take() {
            self.start(Script::new(options));
        }
        if let Some(check) = self.checker.to_watch.take() {
            self.watch(&check);
        }
    }
}
