use crate::Symbol;

/// What stands on one square of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    Barrier,
    Loose,
    Pit,
    Bouncy,
    Absorbing,
    Explosive,
    /// With the shells that it takes to remove it, from 1 to [`Tile::MOST_HITS`].
    Brittle(u8),
}

impl Tile {
    pub const MOST_HITS: u8 = 9;
    /// Of an explosive block's blast.
    pub const BLAST_RADIUS: f32 = 2.25;
    pub const BLAST_DAMAGE: f32 = 2.0;

    /// The damage at which it is gone, if it can be damaged. A shell deals 1.
    pub fn strength(self) -> u8 {
        if let Self::Brittle(hits) = self { hits } else { 3 }
    }

    pub fn yields_to_shells(self) -> bool {
        matches!(self, Self::Barrier | Self::Brittle(_) | Self::Explosive)
    }

    pub fn yields_to_blasts(self) -> bool {
        self.yields_to_shells() || matches!(self, Self::Loose | Self::Bouncy)
    }

    /// Whether a tank's own weapons can remove it.
    pub fn yields_to(self, tank: &super::TankSettings) -> bool {
        let blasts = tank.live_mines > 0 || tank.burst_radius > 0.0;
        (blasts && self.yields_to_blasts()) || (tank.live_shells > 0 && self.yields_to_shells())
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Floor => "Open ground.",
            Self::Wall => "Stops tanks. Shells ricochet.",
            Self::Barrier => "Stops tanks and absorbs shells. Gone after 3 hits or a blast.",
            Self::Loose => "Stops tanks. Shells ricochet, and a blast removes it.",
            Self::Pit => "Stops tanks. Shells fly over it.",
            Self::Bouncy => {
                "Stops tanks. Shells bounce without using up a ricochet. A blast removes it."
            }
            Self::Absorbing => "Stops tanks and absorbs shells. Nothing removes it.",
            Self::Explosive => "Blows up when a tank, a shell or a blast touches it.",
            Self::Brittle(_) => {
                "Stops tanks. Shells ricochet and chip it away, one pip each. A blast removes it."
            }
        }
    }
}

impl Symbol for Tile {
    const ALL: &[Self] = &{
        let plain = [
            Self::Floor,
            Self::Wall,
            Self::Barrier,
            Self::Loose,
            Self::Pit,
            Self::Bouncy,
            Self::Absorbing,
            Self::Explosive,
        ];
        let (mut all, mut index) = ([Self::Floor; 8 + Self::MOST_HITS as usize], 0);
        while index < all.len() {
            all[index] = if index < plain.len() {
                plain[index]
            } else {
                Self::Brittle((index + 1 - plain.len()) as u8)
            };
            index += 1;
        }
        all
    };

    fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Barrier => '=',
            Self::Loose => '%',
            Self::Pit => 'O',
            Self::Bouncy => 'B',
            Self::Absorbing => 'A',
            Self::Explosive => 'X',
            Self::Brittle(hits) => char::from(b'0' + hits),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Barrier => "barrier",
            Self::Loose => "loose block",
            Self::Pit => "pit",
            Self::Bouncy => "bouncy block",
            Self::Absorbing => "absorbing block",
            Self::Explosive => "explosive block",
            Self::Brittle(_) => "brittle block",
        }
    }
}
