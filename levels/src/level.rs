use crate::arena::ArenaLevel;
use crate::text::{Fields, Section};
use crate::{Checks, LevelError};

/// A level of the game whose part of the file is `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Level<C> {
    pub name: String,
    pub author: String,
    pub content: C,
    pub checks: Checks,
}

impl<C> Level<C> {
    pub const DEFAULT_NAME: &str = "Untitled";

    pub fn untitled(content: C) -> Self {
        Self {
            name: Self::DEFAULT_NAME.to_owned(),
            author: String::new(),
            content,
            checks: Checks::default(),
        }
    }
}

/// One game's part of a level. Clones must be cheap: undo keeps one for every step.
pub trait Content: Clone + PartialEq + Default + Send + 'static {
    /// The value of `game` in a file.
    const GAME: &str;
    /// The top-level tables that [`Self::read`] understands.
    const SECTIONS: &[&str];

    fn read(root: &Fields<'_>) -> Result<Self, LevelError>;

    /// What a file says of this content. Items of one name keep the order in which they were read.
    fn sections(&self) -> Vec<Section>;
}

/// Follows a placed thing through edits, so that saving can find its lines. Never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemId(pub(crate) u32);

/// A level of any game. This file holds the one list of games.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyLevel {
    Arena(Level<ArenaLevel>),
}

impl Default for AnyLevel {
    /// What New starts from.
    fn default() -> Self {
        Self::Arena(Level::untitled(ArenaLevel::default()))
    }
}

/// Evaluates generic code with the [`Level`] inside an [`AnyLevel`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, $level:ident => $body:expr) => {
        match $any {
            $crate::AnyLevel::Arena($level) => $body,
        }
    };
}

type Reader = fn(&Fields<'_>) -> Result<AnyLevel, LevelError>;

pub(crate) const READERS: &[(&str, Reader)] =
    &[(ArenaLevel::GAME, |root| crate::text::read_level(root).map(AnyLevel::Arena))];
