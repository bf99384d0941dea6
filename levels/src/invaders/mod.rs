//! An Invaders level: invaders and barrier blocks on a fixed field.
//!
//! Positions are top-left corners, in pixels of a 640 x 480 field with y down.

mod settings;

pub use settings::{InvaderSettings, KINDS, Kind, Rules, Shot};

use glam::Vec2;

use crate::settings::{Overrides, keys_with};
use crate::text::{Field, Fields, Section};
use crate::{AnyLevel, Content, ItemId, Items, Level, LevelError, Shared, limits};

pub const FIELD: Vec2 = Vec2::new(640.0, 480.0);
pub const INVADER_SIZE: Vec2 = Vec2::splat(16.0);
pub const BLOCK_SIZE: Vec2 = Vec2::splat(8.0);

#[derive(Clone, Debug, PartialEq)]
pub struct InvadersLevel {
    pub rules: Overrides<Rules>,
    /// Invaders, then blocks.
    pieces: Items<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub at: Vec2,
    /// With none, it is a block.
    pub invader: Option<Invader>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invader {
    pub kind: &'static Kind,
    pub overrides: Overrides<InvaderSettings>,
}

impl Invader {
    pub fn settings(&self) -> InvaderSettings {
        self.overrides.applied_to(self.kind.settings)
    }
}

impl Piece {
    /// An invader of a kind, or with none a block.
    pub fn new(kind: Option<&'static Kind>, at: Vec2) -> Self {
        Self { at, invader: kind.map(|kind| Invader { kind, overrides: Overrides::default() }) }
    }

    pub fn size(&self) -> Vec2 {
        if self.invader.is_some() { INVADER_SIZE } else { BLOCK_SIZE }
    }
}

impl Default for InvadersLevel {
    /// Three arches, and an empty sky.
    fn default() -> Self {
        let mut level = Self { rules: Overrides::default(), pieces: Items::default() };
        for left in [200.0, 308.0, 416.0] {
            for cell in
                [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.0, 1.0), (2.0, 1.0), (0.0, 2.0), (2.0, 2.0)]
            {
                level
                    .pieces
                    .push(Piece::new(None, Vec2::new(left, 416.0) + Vec2::from(cell) * BLOCK_SIZE));
            }
        }
        level
    }
}

impl InvadersLevel {
    pub fn pieces(&self) -> &Items<Piece> {
        &self.pieces
    }

    pub fn invaders(&self) -> impl Iterator<Item = (ItemId, Vec2, &Invader)> {
        self.pieces.iter().map_while(|(id, piece)| Some((id, piece.at, piece.invader.as_ref()?)))
    }

    pub fn blocks(&self) -> impl Iterator<Item = Vec2> {
        self.pieces.values().filter(|piece| piece.invader.is_none()).map(|piece| piece.at)
    }

    pub fn add(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        let (all, invaders) = (self.pieces.count(), self.invaders().count());
        if all >= limits::INVADERS_PIECES {
            let problem =
                format!("a level can hold {} invaders and blocks at most", limits::INVADERS_PIECES);
            return Err(LevelError::new(problem, "Remove some."));
        }
        let place = if piece.invader.is_some() { invaders } else { all };
        Ok(self.pieces.insert(place, Piece { at: piece.at.clamp(Vec2::ZERO, FIELD), ..piece }))
    }

    /// Changes a piece, which must stay an invader or a block as it was.
    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Piece)) {
        if let Some(piece) = self.pieces.find_mut(|other, _| other == id) {
            change(piece);
            piece.at = piece.at.clamp(Vec2::ZERO, FIELD);
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(ItemId, &Piece) -> bool) {
        self.pieces.retain(wanted);
    }
}

impl Content for InvadersLevel {
    const GAME: &str = "invaders";
    const SECTIONS: &[&str] = &["rules", "invader", "block"];

    fn read(root: &Fields<'_>, _: &Shared) -> Result<Self, LevelError> {
        let mut level = Self { rules: root.rules()?, pieces: Items::default() };
        for list in ["invader", "block"] {
            for table in root.get(list).map(Field::tables).transpose()?.unwrap_or_default() {
                let invader = if list == "invader" {
                    table.allow_only(&keys_with::<InvaderSettings>(&["kind", "at"]))?;
                    let kind = table
                        .get("kind")
                        .map_or(Ok(0), |it| it.choice(KINDS.iter().map(|kind| kind.name)))?;
                    Some(Invader { kind: &KINDS[kind], overrides: table.overrides()? })
                } else {
                    table.allow_only(&["at"])?;
                    None
                };
                let field = table.require("at", "at = [164, 30]")?;
                let at = field.pair(0.0, FIELD.x)?;
                if at.y > FIELD.y {
                    return Err(field.error("this is below the field", "Give a y from 0 to 480."));
                }
                level
                    .add(Piece { at, invader })
                    .map_err(|error| table.error(error.problem, error.remedy))?;
            }
        }
        Ok(level)
    }

    fn sections(&self) -> Vec<Section> {
        let pieces = self.pieces.iter().map(|(id, piece)| match &piece.invader {
            Some(it) => Section::item("invader", id)
                .text("kind", it.kind.name)
                .pair("at", piece.at)
                .overrides(&it.overrides),
            None => Section::item("block", id).pair("at", piece.at),
        });
        std::iter::once(Section::table("rules").overrides(&self.rules)).chain(pieces).collect()
    }

    fn into_any(level: Level<Self>) -> AnyLevel {
        AnyLevel::Invaders(level)
    }
}
