use crate::arena::{ArenaLevel, OwnPresets};
use crate::artillery::ArtilleryLevel;
use crate::hover::HoverLevel;
use crate::invaders::InvadersLevel;
use crate::text::{Fields, Section};
use crate::{Checks, LevelError, Proof};

/// A level of the game whose part of the file is `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Level<C> {
    pub name: String,
    pub author: String,
    /// A line or two for the banner before it is played.
    pub briefing: String,
    /// What was changed or left out when it came from another game.
    pub import_notes: Vec<String>,
    pub content: C,
    pub checks: Checks,
    pub proof: Option<Proof>,
}

impl<C> Level<C> {
    pub const DEFAULT_NAME: &str = "Untitled";

    pub fn untitled(content: C) -> Self {
        Self {
            name: Self::DEFAULT_NAME.to_owned(),
            author: String::new(),
            briefing: String::new(),
            import_notes: Vec::new(),
            content,
            checks: Checks::default(),
            proof: None,
        }
    }
}

impl<C: Content> Level<C> {
    /// What it takes to play it elsewhere: it needs no pack, and has no checks or proof.
    pub fn bare(&self) -> Self {
        Self {
            checks: Checks::default(),
            proof: None,
            content: self.content.detached(),
            ..self.clone()
        }
    }
}

/// One game's part of a level. Clones must be cheap: undo keeps one for every step.
pub trait Content: Clone + PartialEq + Default + Send + Sync + 'static {
    /// The value of `game` in a file.
    const GAME: &str;
    /// The top-level tables that [`Self::read`] understands.
    const SECTIONS: &[&str];

    fn read(root: &Fields<'_>, shared: &Shared) -> Result<Self, LevelError>;

    /// What it was given by its pack.
    fn shared(&self) -> Shared {
        Shared::default()
    }

    /// The same content with its own copy of whatever it uses of that.
    fn detached(&self) -> Self {
        self.clone()
    }

    /// What a file says of this content. Items of one name keep the order in which they were read.
    fn sections(&self) -> Vec<Section>;

    fn into_any(level: Level<Self>) -> AnyLevel;

    /// The same for levels that play the same, whatever their names, comments and spelling.
    fn fingerprint(&self) -> u64 {
        let text = crate::text::write(&Level::untitled(self.detached()), None).unwrap_or_default();
        xxhash_rust::xxh3::xxh3_64(text.as_bytes())
    }
}

/// Follows a placed thing through edits, so that saving can find its lines. Never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    /// For something that a match adds by itself. No level has such an item.
    pub fn unplaced(number: u16) -> Self {
        Self(u32::MAX - u32::from(number))
    }
}

/// What a pack's manifest gives to all its levels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shared {
    pub arena: OwnPresets,
}

impl Shared {
    pub(crate) const SECTIONS: &[&str] = &[OwnPresets::SECTION];

    pub(crate) fn read(root: &Fields<'_>) -> Result<Self, LevelError> {
        Ok(Self { arena: OwnPresets::read(root, &OwnPresets::default())? })
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> {
        self.arena.sections()
    }
}

/// A level of any game. This file holds the one list of games.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyLevel {
    Arena(Level<ArenaLevel>),
    Artillery(Level<ArtilleryLevel>),
    Invaders(Level<InvadersLevel>),
    Hover(Level<HoverLevel>),
}

impl AnyLevel {
    /// What a new level of each game starts from.
    pub fn blanks() -> [Self; 4] {
        [
            Self::Arena(Level::untitled(ArenaLevel::default())),
            Self::Artillery(Level::untitled(ArtilleryLevel::default())),
            Self::Invaders(Level::untitled(InvadersLevel::default())),
            Self::Hover(Level::untitled(HoverLevel::default())),
        ]
    }

    pub fn game(&self) -> &'static str {
        fn of<C: Content>(_: &Level<C>) -> &'static str {
            C::GAME
        }
        crate::with_game!(self, level => of(level))
    }

    pub fn import_notes(&self) -> &[String] {
        crate::with_game!(self, level => &level.import_notes)
    }

    /// A new level of the same game.
    pub fn blank(&self) -> Self {
        Self::blanks().into_iter().find(|blank| blank.game() == self.game()).unwrap_or_default()
    }
}

impl Default for AnyLevel {
    fn default() -> Self {
        let [first, ..] = Self::blanks();
        first
    }
}

/// Evaluates generic code with the [`Level`] inside an [`AnyLevel`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, $level:ident => $body:expr) => {
        match $any {
            $crate::AnyLevel::Arena($level) => $body,
            $crate::AnyLevel::Artillery($level) => $body,
            $crate::AnyLevel::Invaders($level) => $body,
            $crate::AnyLevel::Hover($level) => $body,
        }
    };
}

type Reader = fn(&Fields<'_>, &Shared) -> Result<AnyLevel, LevelError>;

const fn reader<C: Content>() -> (&'static str, Reader) {
    (C::GAME, |root, shared| crate::text::read_level(root, shared).map(C::into_any))
}

pub(crate) const READERS: &[(&str, Reader)] = &[
    reader::<ArenaLevel>(),
    reader::<ArtilleryLevel>(),
    reader::<InvadersLevel>(),
    reader::<HoverLevel>(),
];
