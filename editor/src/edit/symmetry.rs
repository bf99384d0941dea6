//! Live symmetry. Twins are found by where they stand, so a level stores nothing about it.

use std::collections::{BTreeMap, BTreeSet};

use super::motion::Motion;
use super::{Editable, Placed as _, brush};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    BothWays,
    HalfTurn,
    QuarterTurn,
}

impl Symmetry {
    pub const ALL: [Self; 6] = [
        Self::Off,
        Self::LeftRight,
        Self::TopBottom,
        Self::BothWays,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "No symmetry",
            Self::LeftRight => "Mirror left and right",
            Self::TopBottom => "Mirror top and bottom",
            Self::BothWays => "Mirror both ways",
            Self::HalfTurn => "Half-turn symmetry",
            Self::QuarterTurn => "Quarter-turn symmetry",
        }
    }

    /// A quarter turn needs a square.
    pub fn suits(self, level: &impl Editable) -> bool {
        let size = level.area().max - level.area().min;
        self != Self::QuarterTurn || size.x == size.y
    }

    /// The motions that take something to each of its twins.
    pub(super) fn images(self, level: &impl Editable) -> Vec<Motion> {
        let middle = level.middle();
        let (flip, turn) =
            (|axis| Motion::flip(middle, axis), |degrees| Motion::turn(middle, degrees));
        match self {
            Self::LeftRight => vec![flip(0)],
            Self::TopBottom => vec![flip(1)],
            Self::BothWays => vec![flip(0), flip(1), turn(180.0)],
            Self::HalfTurn => vec![turn(180.0)],
            Self::QuarterTurn if self.suits(level) => [90.0, 180.0, 270.0].map(turn).into(),
            Self::Off | Self::QuarterTurn => Vec::new(),
        }
    }

    /// Those, and last the motion that leaves it in place.
    pub(super) fn motions(self, level: &impl Editable) -> Vec<Motion> {
        self.images(level).into_iter().chain([Motion::NONE]).collect()
    }

    /// Adds, moves and removes the twins of the pieces that were added, moved and removed since
    /// `before`. A twin keeps its own settings.
    pub(super) fn reflect<C: Editable>(self, before: &C, level: &mut C) {
        let images = self.images(before);
        if images.is_empty() {
            return;
        }
        let (after, mut gone) = (level.clone(), before.items().collect::<BTreeMap<_, _>>());
        let (mut added, mut changed, mut still) = (Vec::new(), Vec::new(), Vec::new());
        for (id, piece) in after.items() {
            match gone.remove(&id) {
                None => added.push(piece),
                Some(was)
                    if was == piece
                        || (was.pose(), was.route()) == (piece.pose(), piece.route()) =>
                {
                    still.push((id, piece, piece.pose().centre));
                }
                Some(was) => changed.push((was, Some(piece))),
            }
        }
        changed.extend(gone.into_values().map(|was| (was, None)));
        let mut doomed = BTreeSet::new();
        for (image, (was, now)) in
            images.iter().flat_map(|image| changed.iter().map(move |it| (image, it)))
        {
            let place = image.point(was.pose().centre);
            let found = still.iter().position(|(_, other, centre)| {
                centre.abs_diff_eq(place, C::FINE_STEP / 2.0) && other.can_twin(was)
            });
            match (found.map(|index| still.swap_remove(index)), now) {
                (Some((id, twin, _)), Some(now)) => {
                    let (mut twin, model) = (twin.clone(), image.piece(*now));
                    twin.set_pose(model.pose());
                    twin.set_route(model.route().unwrap_or_default().to_vec());
                    level.replace(id, twin);
                }
                (Some((id, ..)), None) => _ = doomed.insert(id),
                (None, _) => {}
            }
        }
        level.take(&doomed);
        // At a level's limit the original says so by itself, the next time.
        _ = brush::scatter(
            level,
            images.iter().flat_map(|image| added.iter().map(|it| image.piece(*it))),
        );
    }
}
