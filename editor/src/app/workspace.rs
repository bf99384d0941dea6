use std::any::Any;
use std::path::Path;

use bankshot_levels::artillery::Terrain;
use bankshot_levels::file::{self, Opened};
use bankshot_levels::{Check, LevelError, with_game};
use bankshot_runtime::lab::{Problem, Skill, proof};
use bankshot_runtime::replay::{self, Script, Tweak, check};
use bankshot_runtime::{Game as _, MatchOptions, Outcome};
use egui::{Context, Ui};
use glam::Vec2;

use super::Viewing;
use crate::debug::checks::Checker;
use crate::debug::probe::Probe;
use crate::edit::{AnyDocument, Desk, Document, Editor, Hand, Order, Selection, Symmetry, Tool};
use crate::games::{Presented, ShapeOf, Stage as _};
use crate::play::{AnyPlaytest, Playtest};
use crate::workbench::{self, Bench, Direction, Parts};

/// One open level, being edited or played.
pub struct Workspace<C: Presented> {
    pub desk: Desk<C>,
    pub playtest: Option<Playtest<C>>,
    pub bench: Bench<ShapeOf<C>>,
    checker: Checker<C>,
    pub editor: Editor<C>,
    /// Where the player starts in this playtest, if not at its spawn.
    starts_at: Option<Vec2>,
    is_win_kept: bool,
}

/// A workspace of any game.
pub trait AnyWorkspace: Any {
    fn document(&self) -> &dyn AnyDocument;
    /// Ends any drag, which could not go on in a document that changes under it.
    fn document_mut(&mut self) -> &mut dyn AnyDocument;
    fn hand(&self) -> &Hand;
    fn hand_mut(&mut self) -> &mut Hand;
    fn obey(&mut self, ctx: &Context, order: Order);
    fn problems(&self) -> &[Problem];
    fn next_symmetry(&mut self);
    fn take_picture(&mut self, picture: Terrain);
    /// The names in its palette.
    fn brushes(&self) -> Vec<String>;
    fn choose_brush(&mut self, name: &str);
    /// Its tab goes behind.
    fn set_aside(&mut self);

    fn playtest(&self) -> Option<&dyn AnyPlaytest>;
    fn playtest_mut(&mut self) -> Option<&mut dyn AnyPlaytest>;
    /// Starts a match, or starts it again.
    fn play(&mut self);
    fn play_from_pointer(&mut self);
    fn stop(&mut self);

    fn has_unkept_tuning(&self) -> bool;
    fn keep_tuning(&mut self);
    /// Lets a simulated player carry on, or start a playtest.
    fn hand_over(&mut self, skill: Skill);
    /// Whether the playtest is a fair win of the level as it is, which could be its proof.
    fn has_unkept_win(&self) -> bool;
    fn keep_win(&mut self);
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
        Box::new(Workspace::new(Document::new(level, opened.source, origin.map(Path::to_owned)))) })
}

pub fn blank() -> Box<dyn AnyWorkspace> {
    of(Opened::of(bankshot_levels::AnyLevel::default()), None)
}

/// All the slow part of making a workspace is done.
pub type Prepared = Box<dyn FnOnce() -> Box<dyn AnyWorkspace> + Send>;

/// Reads a level to edit, or a replay to watch.
pub fn open(path: &Path) -> Result<Prepared, LevelError> {
    let origin = path.to_owned();
    if !file::has_extension(path, replay::file::EXTENSION) {
        let opened = file::open(path)?;
        return Ok(Box::new(move || of(opened, Some(&origin))));
    }
    let (opened, replay) = replay::file::open(path)?;
    with_game!(opened.level, level => {
        let run = replay.run(&level.content)?;
        Ok(Box::new(|| {
            let playtest = Some(Playtest::of_run(level.clone(), run));
            // With no source, Save asks for a name and never writes to the replay.
            Box::new(Workspace { playtest, ..Workspace::new(Document::new(level, None, Some(origin))) })
        }))
    })
}

impl<C: Presented> Workspace<C> {
    fn new(document: Document<C>) -> Self {
        Self {
            editor: Editor::new(document.content()),
            starts_at: None,
            is_win_kept: false,
            desk: Desk { document, hand: Hand::for_game::<C>() },
            playtest: None,
            bench: Bench::default(),
            checker: Checker::default(),
        }
    }

    fn start(&mut self, script: Script) -> &mut Playtest<C> {
        self.editor.let_go();
        self.desk.document.end_gesture();
        (self.editor.pointer, self.desk.hand.message) = (None, None);
        let level = self.desk.document.level().clone();
        let mut playtest = match &self.playtest {
            Some(last) => last.followed_by(level, script),
            None => Playtest::new(level, script),
        };
        playtest.clock.paused = false;
        self.bench.forget_match();
        self.is_win_kept = false;
        self.playtest.insert(playtest)
    }

    /// Loops a check's stretch on the level as it is now.
    fn watch(&mut self, check: &Check) {
        let Some(mut script) = check::script(check) else {
            return self.desk.hand.message = Some("That check's recording is damaged.".to_owned());
        };
        (script.ticks()..check.ticks[1]).for_each(|_| script.push(&[]));
        let playtest = self.start(script);
        (playtest.range, playtest.looping) = (Some(check.ticks), true);
        playtest.seek(check.ticks[0]);
        let lane = check::lane(&playtest.showing.game, check);
        self.desk.hand.selection = Selection::of(lane.map(|lane| playtest.lanes[lane].item));
    }

    fn restart(&mut self, options: MatchOptions) {
        let mut script = Script::new(options);
        self.starts_at
            .into_iter()
            .for_each(|at| script.change(0, Tweak::Move { tank: 0, to: at.into() }));
        let stand_in = self.playtest.as_ref().and_then(Playtest::stand_in);
        let playtest = self.start(script);
        stand_in.into_iter().for_each(|skill| playtest.hand_over(skill));
    }
}

impl<C: Presented> AnyWorkspace for Workspace<C> {
    fn document(&self) -> &dyn AnyDocument {
        &self.desk.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.editor.let_go();
        &mut self.desk.document
    }

    fn hand(&self) -> &Hand {
        &self.desk.hand
    }

    fn hand_mut(&mut self) -> &mut Hand {
        &mut self.desk.hand
    }

    fn obey(&mut self, ctx: &Context, order: Order) {
        self.editor.obey(ctx, &mut self.desk, order);
    }

    fn problems(&self) -> &[Problem] {
        self.editor.problems()
    }

    fn take_picture(&mut self, picture: Terrain) {
        let mut level = self.desk.document.content().clone();
        level.take_picture(picture);
        self.desk.document.edit("Import a picture").content = level;
        self.desk.document.end_gesture();
    }

    fn next_symmetry(&mut self) {
        let (hand, level) = (&mut self.desk.hand, self.desk.document.content());
        let mut later = Symmetry::ALL.into_iter().skip_while(|it| *it != hand.symmetry).skip(1);
        hand.symmetry = later.find(|it| it.suits(level)).unwrap_or_default();
    }

    fn brushes(&self) -> Vec<String> {
        self.desk
            .document
            .content()
            .palette()
            .into_iter()
            .flat_map(|it| it.1)
            .map(|it| it.name)
            .collect()
    }

    fn choose_brush(&mut self, name: &str) {
        let mut entries = self.desk.document.content().palette().into_iter().flat_map(|it| it.1);
        if let Some(entry) = entries.find(|it| it.name == name) {
            self.editor.choose(&mut self.desk, entry.paint);
        }
    }

    fn set_aside(&mut self) {
        self.editor.let_go();
        self.desk.document.end_gesture();
        self.playtest.iter_mut().for_each(Playtest::interrupt);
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
        self.restart(options);
    }

    fn play_from_pointer(&mut self) {
        let has_player = C::Stage::player(self.desk.document.opening(), 0, 0.0).is_some();
        self.starts_at = self.editor.pointer.filter(|_| has_player);
        match (self.starts_at, has_player) {
            (Some(_), _) => self.play(),
            (None, true) => {
                self.desk.hand.message = Some("Point at the board, then press Shift+F5.".to_owned())
            }
            (None, false) => self.desk.hand.message = Some("Place a player first.".to_owned()),
        }
    }

    fn stop(&mut self) {
        (self.playtest, self.starts_at) = (None, None);
    }

    fn has_unkept_tuning(&self) -> bool {
        self.playtest.as_ref().is_some_and(|it| it.has_unkept_tuning(&self.desk.document))
    }

    fn keep_tuning(&mut self) {
        self.playtest.iter().for_each(|playtest| playtest.keep_tuning(&mut self.desk));
    }

    fn hand_over(&mut self, skill: Skill) {
        if self.playtest.is_none() {
            self.play();
        }
        self.playtest.iter_mut().for_each(|it| it.hand_over(skill));
    }

    fn has_unkept_win(&self) -> bool {
        let is_fair_win = |it: &Playtest<C>| {
            it.showing.game.outcome() == Outcome::Won
                && !it.is_filmed()
                && proof::is_fair(it.run.script())
                && it.level.content == *self.desk.document.content()
        };
        !self.is_win_kept && self.playtest.as_ref().is_some_and(is_fair_win)
    }

    fn keep_win(&mut self) {
        let proof = self
            .playtest
            .as_ref()
            .and_then(|it| proof::of(self.desk.document.content(), it.run.script()));
        self.desk.hand.message = Some(
            if proof.is_some() {
                "This win is now the level's proof."
            } else {
                "A proof must win within half an hour."
            }
            .to_owned(),
        );
        if proof.is_some() {
            (self.desk.document.edit("Keep a winning run").proof, self.is_win_kept) = (proof, true);
        }
    }

    fn jump_to_mark(&mut self, direction: Direction) {
        let Some(playtest) = &mut self.playtest else { return };
        let lane = playtest.lane_of(self.desk.hand.selection.first());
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
            (Tool::Probe, _) => Tool::Probe.hint(),
            (_, Some(_)) => {
                "Click a tank to ask why, or drag it. Click a shell or a wreck to find the shot."
            }
            (_, None) => self.editor.hint(&self.desk),
        }
    }

    fn pointer(&self) -> Option<Vec2> {
        self.editor.pointer
    }

    fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing) {
        let Self { desk, playtest, bench, checker, .. } = self;
        match playtest {
            Some(playtest) => {
                workbench::show(ui, Parts { playtest, bench, desk, checker }, viewing)
            }
            None => self.editor.ui(ui, desk, checker, viewing),
        }
        // Esc reaches this far only when a field had the keyboard, or in mid-drag.
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.editor.let_go();
            self.desk.document.cancel_gesture();
        }
        let is_dragging = ui.input(|input| input.pointer.any_down()) || self.editor.is_dragging();
        if !is_dragging && !ui.ctx().text_edit_focused() {
            self.desk.document.end_gesture();
        }
        if let Some(options) = self.bench.restart_with.take() {
            self.restart(options);
        }
        if let Some((content, script)) = self.editor.lab.take_match() {
            // It is of the level as the lab played it, which may have been edited since.
            let level = bankshot_levels::Level { content, ..self.desk.document.level().clone() };
            let playtest = self.start(Script::new(script.options));
            *playtest = Playtest::new(level, script);
            viewing.workbench = true;
        }
        if let Some(check) = self.checker.to_watch.take() {
            self.watch(&check);
        }
    }
}
