use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use bankshot_levels::text::Source;
use bankshot_levels::{AnyLevel, Level, file};
use bankshot_runtime::Playable;

use super::history::History;

/// A level being edited. Every change goes through [`Self::edit`].
pub struct Document<C: Playable> {
    history: History<Level<C>>,
    /// As it was last opened or saved, unless it was recovered.
    saved: Option<Level<C>>,
    source: Option<Source>,
    /// The file that it was last opened from or saved to, in whichever game's format.
    origin: Option<PathBuf>,
    /// The text of `origin`, if that is a file of ours.
    on_disk: Option<String>,

    /// Its file has been deleted, so this may be the only copy.
    is_missing: bool,
    /// Worked out when first asked for after a change.
    unsaved: OnceCell<bool>,
    opening: OnceCell<C::Game>,
}

impl<C: Playable> Document<C> {
    pub fn new(level: Level<C>, source: Option<Source>, origin: Option<PathBuf>) -> Self {
        let on_disk = origin.as_ref().and(source.as_ref()).map(|it| it.text().to_owned());
        Self {
            saved: Some(level.clone()),
            history: History::new(level),
            source,
            origin,
            on_disk,

            is_missing: false,
            unsaved: OnceCell::new(),
            opening: OnceCell::new(),
        }
    }

    pub fn level(&self) -> &Level<C> {
        self.history.present()
    }

    pub fn content(&self) -> &C {
        &self.level().content
    }

    /// A match of the level, before its first tick.
    pub fn opening(&self) -> &C::Game {
        self.opening.get_or_init(|| self.content().start(Default::default()))
    }

    /// The level, to change. Edits of one name make one undo step until [`Self::end_gesture`].
    pub fn edit(&mut self, name: &str) -> &mut Level<C> {
        self.changing().edit(name)
    }

    pub fn end_gesture(&mut self) {
        self.history.seal();
    }

    pub fn cancel_gesture(&mut self) {
        self.changing().cancel();
    }

    fn changing(&mut self) -> &mut History<Level<C>> {
        self.unsaved.take();
        self.opening.take();
        &mut self.history
    }

    pub fn history(&self) -> &History<Level<C>> {
        &self.history
    }
}

/// A document of any game.
pub trait AnyDocument {
    fn name(&self) -> &str;
    fn is_unsaved(&self) -> bool;

    fn undo_name(&self) -> Option<&str>;
    fn redo_name(&self) -> Option<&str>;
    fn undo(&mut self);
    fn redo(&mut self);
    /// The file that it came from, in whichever game's format.
    fn origin(&self) -> Option<&Path>;
    /// Where Save writes. Never another game's file.
    fn path(&self) -> Option<&Path>;
    /// Whether saving would overwrite what another program wrote.
    fn changed_on_disk(&self) -> bool;
    /// `level` was written there as `text`. An edit since then is still unsaved.
    fn note_saved(&mut self, path: &Path, level: &AnyLevel, text: String);
    /// Its work is safe somewhere else, as in its pack.
    fn mark_saved(&mut self);
    /// It is not what its file holds, so Save asks where to put it.
    fn mark_recovered(&mut self);
    fn set_missing(&mut self, is_missing: bool);
    fn opened(&self) -> file::Opened;
    fn level_of_any_game(&self) -> AnyLevel;
}

impl<C: Playable> AnyDocument for Document<C> {
    fn name(&self) -> &str {
        &self.level().name
    }

    fn is_unsaved(&self) -> bool {
        self.is_missing || *self.unsaved.get_or_init(|| Some(self.level()) != self.saved.as_ref())
    }

    fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    fn undo(&mut self) {
        self.changing().undo();
    }

    fn redo(&mut self) {
        self.changing().redo();
    }

    fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    fn path(&self) -> Option<&Path> {
        self.on_disk.as_ref().and(self.origin())
    }

    fn changed_on_disk(&self) -> bool {
        self.path().is_some_and(|path| path.exists() && file::read_text(path).ok() != self.on_disk)
    }

    fn note_saved(&mut self, path: &Path, level: &AnyLevel, text: String) {
        (self.on_disk, self.origin) = (Some(text), Some(path.to_owned()));
        self.mark_saved();
        if self.level_of_any_game() != *level {
            self.saved = None;
        }
    }

    fn mark_recovered(&mut self) {
        (self.saved, self.on_disk) = (None, None);
        self.changing();
    }

    fn set_missing(&mut self, is_missing: bool) {
        self.is_missing = is_missing;
    }

    fn opened(&self) -> file::Opened {
        file::Opened { source: self.source.clone(), ..file::Opened::of(self.level_of_any_game()) }
    }

    fn mark_saved(&mut self) {
        (self.saved, self.is_missing) = (Some(self.level().clone()), false);
        self.changing().seal();
    }

    fn level_of_any_game(&self) -> AnyLevel {
        C::into_any(self.level().clone())
    }
}
