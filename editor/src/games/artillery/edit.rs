//! An Artillery level under the editor's tools. Each pixel of terrain is a cell.

use std::collections::BTreeSet;

use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::artillery::{ArtilleryLevel, Scenery, Soil, Tank, Terrain};
use bankshot_levels::{ItemId, LevelError};
use bankshot_runtime::Game as _;
use bankshot_runtime::games::artillery::{middle, standing_place};
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::lab::Remedy;
use egui::Ui;
use glam::{IVec2, Vec2};

use super::land::Colours;
use super::{forms, tank};
use crate::draw::{Dash, INK, PLATE, Pen, Sketch, rgb};
use crate::edit::{Desk, Editable, Entry, Handling, Paint, Placed, Pose};

/// With this terrain, and each tank on the ground nearest to where it was.
pub fn landscape(level: &mut ArtilleryLevel, terrain: Terrain) {
    let stretch = terrain.size().x as f32 / level.terrain.size().x as f32;
    level.change_all(|tank| {
        tank.at = standing_place(&terrain, tank.at.x * stretch).unwrap_or(tank.at)
    });
    level.terrain = terrain;
}

impl Editable for ArtilleryLevel {
    type Cell = Soil;
    type Piece = Tank;
    type Forms = forms::Forms;
    const STEP: f32 = 1.0;
    const FINE_STEP: f32 = 1.0;
    const HAS_PIXELS: bool = true;
    const BRUSH: [i32; 2] = [40, 200];

    fn area(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, self.terrain.size().as_vec2())
    }

    fn sheet(cells: IVec2) -> Self {
        Self::of(Terrain::empty(cells))
    }

    fn palette(&self) -> Vec<(&'static str, Vec<Entry<Self>>)> {
        let soil = |name: &str, help, soil| Entry {
            name: name.to_owned(),
            caption: name.to_owned(),
            help,
            paint: Paint::Cell(soil),
        };
        let tank = |tank: Tank, help| Entry {
            name: tank.kind(),
            caption: tank.kind(),
            help,
            paint: Paint::of(&tank),
        };
        let player = tank(
            Tank::new(self.presets().named("gunner"), true, Vec2::ZERO),
            "A person's tank. With nobody in its seat, a bot drives it.",
        );
        let bots = self.presets().all().filter(|it| it.name != "player").map(|it| {
            let about = if self.presets().is_own(&it.name) {
                "One of this level's own types."
            } else {
                it.base.about
            };
            tank(Tank::new(it, false, Vec2::ZERO), about)
        });
        vec![
            (
                "Terrain",
                vec![
                    soil("Earth", "Shells dig it away.", Soil::Earth),
                    soil("Rock", "No shell harms it.", Soil::Rock),
                ],
            ),
            ("Tanks", std::iter::once(player).chain(bots).collect()),
        ]
    }

    fn cell(&self, at: IVec2) -> Option<Soil> {
        self.terrain.get(at)
    }

    fn set_cell(&mut self, at: IVec2, soil: Soil) {
        self.terrain.change(at.x, at.y..at.y + 1, |_| soil);
    }

    /// Neighbours in a column are changed together.
    fn change_cells(&mut self, cells: impl Iterator<Item = IVec2>, change: impl Fn(Soil) -> Soil) {
        let mut spans = vec![0..0; self.terrain.size().x as usize];
        for IVec2 { x, y } in cells {
            match usize::try_from(x).ok().and_then(|x| spans.get_mut(x)) {
                Some(span) if (span.start - 1..=span.end).contains(&y) => {
                    *span = span.start.min(y)..span.end.max(y + 1)
                }
                Some(span) => self.terrain.change(x, std::mem::replace(span, y..y + 1), &change),
                None => {}
            }
        }
        (0..).zip(spans).for_each(|(x, span)| self.terrain.change(x, span, &change));
    }

    fn flood(&mut self, start: IVec2, change: impl Fn(Soil) -> Soil) -> bool {
        for (x, span) in self.terrain.joined(start) {
            self.terrain.change(x, span, &change);
        }
        true
    }

    fn draw_cell(sketch: &mut Sketch, area: Aabb, soil: Soil) {
        let colours = Colours::of(Scenery::Meadow);
        sketch.block(area, if soil == Soil::Rock { colours.rock } else { colours.earth });
        if soil == Soil::Earth {
            sketch.block(
                Aabb { max: area.max.with_y(egui::lerp(area.min.y..=area.max.y, 0.25)), ..area },
                colours.crust,
            );
        }
    }

    fn items(&self) -> impl Iterator<Item = (ItemId, &Tank)> {
        self.tanks().iter()
    }

    fn put(&mut self, tank: Tank) -> Result<ItemId, LevelError> {
        self.add(tank)
    }

    /// It brings the types that it uses, unless this level has its own of those names.
    fn put_foreign(&mut self, tank: Tank, from: &Self) -> Result<ItemId, LevelError> {
        for name in tank.shells().iter().chain(&tank.preset.shells) {
            if from.shells().is_own(name) && !self.shells().is_own(name) {
                self.define_shell((*from.shells().named(name)).clone())?;
            }
        }
        if from.presets().is_own(&tank.preset.name) && !self.presets().is_own(&tank.preset.name) {
            self.define_preset((*tank.preset).clone())?;
        }
        self.add(tank)
    }

    fn replace(&mut self, item: ItemId, tank: Tank) {
        self.change(item, |old| *old = tank);
    }

    fn take(&mut self, items: &BTreeSet<ItemId>) {
        self.retain(|id| !items.contains(&id));
    }

    fn mend(&mut self, item: Option<ItemId>, remedy: Remedy) {
        if let (Some(item), Remedy::Move(centre)) = (item, remedy) {
            self.change(item, |tank| tank.set_pose(Pose { centre, ..tank.pose() }));
        }
    }

    fn take_picture(&mut self, picture: Terrain) {
        landscape(self, picture);
    }

    fn level_form(ui: &mut Ui, desk: &mut Desk<Self>, forms: &mut forms::Forms) {
        forms.level(ui, desk);
    }

    fn pieces_form(ui: &mut Ui, desk: &mut Desk<Self>, _: &mut forms::Forms) {
        forms::tanks(ui, desk);
    }

    /// Each tank's name, where it will land, and how far a selected one can drive.
    fn annotate(sketch: &mut Sketch, desk: &Desk<Self>, _: bool, _: Option<&str>) {
        let (level, pen) = (desk.document.content(), Pen::new(INK, 1.2).with(Dash::Dotted));
        for (((item, tank), name), started) in
            level.items().zip(level.names()).zip(&desk.document.opening().state().tanks)
        {
            let team =
                if tank.team.is_empty() { String::new() } else { format!(" ({})", tank.team) };
            sketch.label(tank.at - Vec2::Y * (30.0 + sketch.points(10.0)), PLATE, name + &team);
            let landing = tank.at.with_y(started.footing.map_or(level.area().max.y, |it| it.rest));
            if landing.y > tank.at.y + 12.0 {
                sketch.arrow(tank.at, landing, pen);
            }
            for way in [-1.0, 1.0].into_iter().filter(|_| desk.hand.selection.items.contains(&item))
            {
                sketch.arrow(
                    landing + Vec2::Y * 8.0,
                    landing + Vec2::new(way * tank.settings().fuel, 8.0),
                    Pen::new(egui::Color32::WHITE, 1.5),
                );
            }
        }
    }
}

impl Placed for Tank {
    fn pose(&self) -> Pose {
        Pose {
            centre: middle(self.at),
            size: Vec2::new(26.0, 20.0),
            degrees: 180.0 * f32::from(self.faces_left),
        }
    }

    fn set_pose(&mut self, pose: Pose) {
        (self.at, self.faces_left) =
            (pose.centre.round() - middle(Vec2::ZERO), pose.degrees.to_radians().cos() < 0.0);
    }

    fn handling(&self) -> Handling {
        Handling::Aimed
    }

    fn kind(&self) -> String {
        self.title()
    }

    fn draw(&self, sketch: &mut Sketch) {
        let aim = Vec2::from_angle(if self.faces_left { -150.0_f32 } else { -30.0 }.to_radians());
        let colour = rgb(if self.is_player { SEAT_COLOURS[0] } else { self.preset.colour });
        tank::draw(
            sketch,
            tank::Figure {
                at: self.at,
                slope: Vec2::X,
                aim: Some(aim),
                hull: self.settings().hull,
                colour,
            },
        );
    }
}
