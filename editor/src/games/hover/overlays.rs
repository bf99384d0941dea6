//! Colliders, contacts, springs and bots' rays, in 3D and on the plan alike.

use bankshot_levels::hover::Form;
use bankshot_runtime::Game as _;
use bankshot_runtime::games::hover::bot::Sight;
use bankshot_runtime::games::hover::{
    CUBE_HALF, Hover, Pose, SPRING_LENGTH, TANK_HALF, Thing, flat, raised, wedge,
};
use egui::Color32;
use glam::{Vec2, Vec3};

use crate::debug::{Focus, LegendEntry, Overlay, sat};
use crate::draw::{Dash, Lens, PLATE, Pen, Sketch};

pub const SEES: Pen = Pen::new(Color32::from_rgb(0x10, 0xa0, 0x48), 1.5);
pub const BLOCKED: Pen = Pen::new(Color32::from_rgb(0x40, 0x40, 0x48), 1.5).with(Dash::Dotted);
pub const AIM: Pen = Pen::new(Color32::from_rgb(0xe0, 0x28, 0x28), 1.5).with(Dash::Dashed);
pub const COURSE: Pen = Pen::new(Color32::from_rgb(0x00, 0x88, 0x98), 2.0);
const MOVING: Pen = Pen::new(sat::FIRST.colour, 1.2);
const FIXED: Pen = Pen::new(sat::SECOND.colour, 1.0);
const SPRING: Pen = Pen::new(sat::GAP, 2.5);
const NORMAL: Pen = Pen::new(sat::OVERLAP, 1.5);
/// Of loose cubes, and of contacts. More could not be read.
const MOST: usize = 250;

pub const RAYS: &[LegendEntry] = &[
    LegendEntry {
        meaning: "It sees its target",
        sample: |sketch, from, to| sketch.line(from, to, SEES),
    },
    LegendEntry {
        meaning: "Something is in the way",
        sample: |sketch, from, to| sketch.line(from, to, BLOCKED),
    },
    LegendEntry {
        meaning: "Its aim, with lead and error",
        sample: |sketch, from, to| sketch.line(from, to, AIM),
    },
    LegendEntry {
        meaning: "Where it means to go",
        sample: |sketch, from, to| sketch.arrow(from, to, COURSE),
    },
];

pub const COLLIDERS: &[LegendEntry] = &[
    LegendEntry {
        meaning: "A tank's or a cube's collider",
        sample: |sketch, from, to| sketch.line(from, to, MOVING),
    },
    LegendEntry { meaning: "A fixed one", sample: |sketch, from, to| sketch.line(from, to, FIXED) },
    LegendEntry {
        meaning: "A spring, dotted if it is slack",
        sample: |sketch, from, to| sketch.line(from, to, SPRING),
    },
    LegendEntry {
        meaning: "A contact's normal",
        sample: |sketch, from, to| sketch.arrow(from, to, NORMAL),
    },
];

pub fn pen_of(sight: &Sight) -> Pen {
    if sight.met == Some(Thing::Tank(sight.target)) { SEES } else { BLOCKED }
}

/// Draws in 3D through a lens, or with none on the plan.
pub struct Projector<'a> {
    pub sketch: &'a mut Sketch,
    pub lens: Option<Lens>,
}

impl Projector<'_> {
    fn point(&self, point: Vec3) -> Option<Vec2> {
        self.lens.map_or(Some(flat(point)), |it| Some(it.project(point)?.0))
    }

    fn line(&mut self, ends: [Vec3; 2], pen: Pen) {
        let seen = self.lens.map_or(Some(ends.map(flat)), |it| it.segment(ends));
        seen.inspect(|[from, to]| self.sketch.line(*from, *to, pen));
    }

    fn arrow(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        self.point(from)
            .zip(self.point(to))
            .filter(|(from, to)| from != to)
            .inspect(|(from, to)| self.sketch.arrow(*from, *to, pen));
    }

    fn frame(&mut self, pose: Pose, half: Vec3, pen: Pen) {
        let corner = |bits: usize| {
            pose.point(
                half * Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })),
            )
        };
        for (bits, bit) in (0..8)
            .flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit)))
            .filter(|(bits, bit)| bits & bit == 0)
        {
            self.line([corner(bits), corner(bits | bit)], pen);
        }
    }

    pub fn draw(&mut self, overlay: Overlay, game: &Hover, focus: &Focus) {
        for lane in game.in_play().filter(|lane| focus.includes(game.members()[*lane].item)) {
            let (tank, at) = (&game.state().tanks[lane], game.state().tanks[lane].pose.at);
            if overlay == Overlay::Sat {
                self.frame(tank.pose, TANK_HALF, MOVING);
                for (from, length) in tank.springs.into_iter().filter(|_| game.tick() > 0) {
                    self.line(
                        [from, from - Vec3::Y * length.unwrap_or(SPRING_LENGTH)],
                        if length.is_some() { SPRING } else { SPRING.with(Dash::Dotted) },
                    );
                }
            } else if let Some(sight) = &tank.brain.sight {
                self.line(sight.ray, pen_of(sight));
                self.line([at, sight.aim], AIM);
                self.arrow(at, at + raised(tank.brain.course, 0.0) * 0.6, COURSE);
                let below = Vec2::Y * self.sketch.points(30.0);
                self.point(at).inspect(|at| {
                    self.sketch.label(
                        *at + below,
                        PLATE,
                        format!("{}, {}", tank.brain.driving.label(), tank.brain.gun.label()),
                    )
                });
            }
        }
        if overlay == Overlay::Sat {
            self.colliders(game);
        }
    }

    fn colliders(&mut self, game: &Hover) {
        for solid in game.standing_solids() {
            let corners = wedge(solid.half()).map(|it| solid.pose().point(it));
            match solid.form {
                Form::Ramp => {
                    [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [0, 3], [1, 4], [2, 5]]
                        .into_iter()
                        .for_each(|edge| self.line(edge.map(|it| corners[it]), FIXED))
                }
                _ => self.frame(solid.pose(), solid.half(), FIXED),
            }
        }
        let contacts: Vec<_> = game.state().physics.contacts().take(MOST).collect();
        let touching = contacts.iter().flat_map(|it| it.things).filter_map(|it| {
            if let Thing::Cube(index) = it {
                game.state().cubes.get(index).copied().flatten()
            } else {
                None
            }
        });
        touching.take(MOST).for_each(|cube| self.frame(cube.pose, CUBE_HALF, MOVING.faded(0.5)));
        contacts.iter().for_each(|it| self.arrow(it.at, it.at + it.normal * 1.2, NORMAL));
    }
}
