//! A coarse map of where a tank fits, for finding a way and keeping off the edge.

use std::collections::VecDeque;

use bankshot_levels::hover::Form;
use glam::{IVec2, Vec2};

use crate::games::hover::{Layout, State};

const PITCH: f32 = 2.0;
/// What a hull needs round its middle.
const ROOM: f32 = 2.5;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Debug)]
pub struct Chart {
    size: IVec2,
    /// For each square, the steps to the lava, and any solid that is in the way there.
    inland: Vec<u16>,
    solid: Vec<Option<u16>>,
}

impl Chart {
    pub fn of(layout: &Layout) -> Self {
        // With a rim of lava all round.
        let size = (layout.platform.size().as_vec2() / PITCH).ceil().as_ivec2() + 2;
        let mut chart =
            Self { size, inland: Vec::new(), solid: vec![None; size.element_product() as usize] };
        let squares = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let is_lava = |square: &IVec2| {
            [(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (0.5, -0.5)]
                .iter()
                .any(|it| !layout.has_floor(middle(*square) + Vec2::from(*it)))
        };
        chart.inland = chart.flood(squares.filter(is_lava), |_| true);
        // Walls come last, since a tower may fall and they never do.
        for (number, solid) in
            (0..).zip(&layout.solids).filter(|(_, it)| it.form != Form::Ramp && it.height > 1.0)
        {
            let bounds = solid.shape.bounds().inflated(ROOM);
            let [first, last] =
                [bounds.min, bounds.max].map(|it| square(it).clamp(IVec2::ZERO, size - 1));
            for square in (first.y..=last.y)
                .flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
                .filter(|it| solid.shape.touches_circle(middle(*it), ROOM))
            {
                chart.solid[(square.y * size.x + square.x) as usize] = Some(number);
            }
        }
        chart
    }

    fn index(&self, square: IVec2) -> Option<usize> {
        (square == square.clamp(IVec2::ZERO, self.size - 1))
            .then(|| (square.y * self.size.x + square.x) as usize)
    }

    /// The steps from the nearest source to each square.
    fn flood(
        &self,
        sources: impl Iterator<Item = IVec2>,
        is_open: impl Fn(usize) -> bool,
    ) -> Vec<u16> {
        let (mut steps, mut open) =
            (vec![u16::MAX; self.solid.len()], sources.map(|it| (it, 0)).collect::<VecDeque<_>>());
        open.iter()
            .filter_map(|(square, _)| self.index(*square))
            .for_each(|index| steps[index] = 0);
        while let Some((square, count)) = open.pop_front() {
            for next in NEIGHBOURS.map(|step| square + step) {
                if let Some(index) = self
                    .index(next)
                    .filter(|it| steps[*it] == u16::MAX && (is_open(*it) || count < 2))
                {
                    steps[index] = count + 1;
                    open.push_back((next, count + 1));
                }
            }
        }
        steps
    }

    /// How far a point is from the lava.
    pub fn inland(&self, point: Vec2) -> f32 {
        self.index(square(point)).map_or(0.0, |index| f32::from(self.inland[index]) * PITCH)
    }

    fn is_open(&self, index: usize, state: &State) -> bool {
        self.inland[index] >= 2
            && self.solid[index].is_none_or(|it| state.standing[usize::from(it)].is_none())
    }

    pub fn fits(&self, point: Vec2, state: &State) -> bool {
        self.index(square(point)).is_some_and(|index| self.is_open(index, state))
    }

    /// A point some way along the shortest path, if there is one.
    pub fn waypoint(&self, from: Vec2, goal: Vec2, state: &State) -> Option<Vec2> {
        let steps = self.flood([square(goal)].into_iter(), |index| self.is_open(index, state));
        let downhill = |here: &IVec2| {
            let around = NEIGHBOURS
                .into_iter()
                .flat_map(|step| [step, step + step.perp()])
                .map(|step| *here + step);
            around
                .filter_map(|it| Some((steps[self.index(it)?], it)))
                .filter(|(count, _)| *count < u16::MAX)
                .min_by_key(|(count, _)| *count)
                .map(|(_, it)| it)
        };
        std::iter::successors(Some(square(from)), downhill).nth(4).map(middle)
    }
}

fn square(point: Vec2) -> IVec2 {
    (point / PITCH).floor().as_ivec2().saturating_add(IVec2::ONE)
}

fn middle(square: IVec2) -> Vec2 {
    (square.as_vec2() - 0.5) * PITCH
}
