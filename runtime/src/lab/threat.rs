use bankshot_levels::ItemId;
use glam::{IVec2, Vec2};

/// The simplest shot that reaches a player in the middle of a tile. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Direct,
    OneRicochet,
    /// Or more.
    TwoRicochets,
    Safe,
    /// No player can stand there.
    Blocked,
}

impl Threat {
    pub fn after(ricochets: usize) -> Self {
        [Self::Direct, Self::OneRicochet, Self::TwoRicochets][ricochets.min(2)]
    }
}

/// What bots can hit from where they start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreatMap {
    pub size: IVec2,
    /// It is of some chosen bots, and others may hit what it calls safe.
    pub is_partial: bool,
    /// Row after row.
    pub tiles: Vec<Threat>,
}

impl ThreatMap {
    #[inline]
    pub(crate) fn index(&self, cell: IVec2) -> Option<usize> {
        let is_on_board = (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size)).all();
        is_on_board.then_some((cell.y * self.size.x + cell.x) as usize)
    }

    pub fn at(&self, cell: IVec2) -> Threat {
        self.index(cell).map_or(Threat::Blocked, |index| self.tiles[index])
    }
}

/// One way in which a bot can hit a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub item: ItemId,
    /// The bot, each ricochet, and the point where the shell passes closest.
    pub path: Vec<Vec2>,
}

impl Shot {
    pub fn ricochets(&self) -> usize {
        self.path.len() - 2
    }

    pub fn length(&self) -> f32 {
        self.path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}
