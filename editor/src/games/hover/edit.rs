//! A Hover level under the editor's tools.

use std::collections::BTreeSet;

use bankshot_levels::arena::presets::SEAT_COLOURS;
use bankshot_levels::hover::{
    Block, BlockSettings, Deck, Form, HoverLevel, PRESETS, Piece, Role, TANK_SIZE, Tank,
};
use bankshot_levels::settings::{Overrides, Settings as _, sentence_case};
use bankshot_levels::{Grid, ItemId, LevelError, limits};
use bankshot_runtime::geometry::Aabb;
use egui::{ComboBox, Ui};
use glam::{IVec2, Vec2};

use super::plan;
use crate::draw::{PLATE, Sketch, rgb};
use crate::edit::{Desk, Editable, Entry, Handling, Paint, Placed, Pose, settings_form};
use crate::widgets::{field, heading};

/// The editor calls a tower heavy from this mass up.
const HEAVY: f32 = 3_500.0;

impl Editable for HoverLevel {
    type Cell = Deck;
    type Piece = Piece;
    type Forms = ();
    const STEP: f32 = 1.0;
    const FINE_STEP: f32 = 0.05;
    const BRUSH: [i32; 2] = [8, 64];

    fn area(&self) -> Aabb {
        Aabb::spanning(Vec2::ZERO, self.platform.size().as_vec2())
    }

    fn sheet(cells: IVec2) -> Self {
        Self::of(Grid::blank(cells))
    }

    fn palette(&self) -> Vec<(&'static str, Vec<Entry<Self>>)> {
        let entry = |role, help| {
            let piece = Piece { at: Vec2::ZERO, degrees: 0.0, role };
            Entry {
                name: piece.kind(),
                caption: piece.kind().replace(" tower", ""),
                help,
                paint: Paint::of(&piece),
            }
        };
        let block = |form, size: (f32, f32), height, mass| {
            Role::Block(Block {
                form,
                size: size.into(),
                overrides: Overrides::between(
                    &BlockSettings::DEFAULT,
                    &BlockSettings { height, mass },
                ),
            })
        };
        let platform = Entry {
            name: "Platform".to_owned(),
            caption: "Platform".to_owned(),
            help: "Erase it to leave lava.",
            paint: Paint::Cell(Deck::Floor),
        };
        let seat = entry(
            Role::Tank(Tank::new(&PRESETS[0], true)),
            "A person's tank. With nobody in its seat, a bot drives it.",
        );
        vec![
            (
                "Ground",
                vec![
                    platform,
                    entry(block(Form::Wall, (12.0, 2.0), 7, 800.0), "Nothing moves it."),
                    entry(block(Form::Ramp, (16.0, 8.0), 4, 800.0), "It rises along its arrow."),
                ],
            ),
            (
                "Towers",
                vec![
                    entry(
                        block(Form::Tower, (4.0, 4.0), 7, 800.0),
                        "Loose cubes that a shell scatters.",
                    ),
                    entry(
                        block(Form::Tower, (4.0, 4.0), 7, 9_000.0),
                        "Loose cubes that each outweigh a tank.",
                    ),
                ],
            ),
            (
                "Tanks",
                std::iter::once(seat)
                    .chain(
                        PRESETS.iter().map(|it| entry(Role::Tank(Tank::new(it, false)), it.about)),
                    )
                    .collect(),
            ),
        ]
    }

    fn cell(&self, at: IVec2) -> Option<Deck> {
        self.platform.get(at)
    }
    fn set_cell(&mut self, at: IVec2, cell: Deck) {
        self.platform.set(at, cell);
    }
    fn is_open(_: Deck) -> bool {
        true
    }
    fn draw_cell(sketch: &mut Sketch, area: Aabb, _: Deck) {
        sketch.block(area, plan::DECK);
    }
    fn items(&self) -> impl Iterator<Item = (ItemId, &Piece)> {
        self.pieces().iter()
    }
    fn put(&mut self, piece: Piece) -> Result<ItemId, LevelError> {
        self.add(piece)
    }
    fn replace(&mut self, item: ItemId, piece: Piece) {
        self.change(item, |old| *old = piece);
    }
    fn take(&mut self, items: &BTreeSet<ItemId>) {
        self.retain(|id, _| !items.contains(&id));
    }

    fn level_form(ui: &mut Ui, desk: &mut Desk<Self>, (): &mut ()) {
        heading(ui, "Platform");
        let size = desk.document.content().platform.size();
        if let Some((size, level)) = settings_form::resize(
            ui,
            desk,
            size,
            [IVec2::splat(20), IVec2::splat(limits::PLATFORM_SIDE)],
            "units",
        ) {
            level.platform = level.platform.resized(size, IVec2::ZERO);
        }
        ui.weak(format!("{} of {} cubes", desk.document.content().cubes(), limits::CUBES));
        if let Some(change) = settings_form::rules(ui, &desk.document.content().rules) {
            change.apply(&mut desk.document.edit(&change.name()).content.rules);
        }
    }

    fn pieces_form(ui: &mut Ui, desk: &mut Desk<Self>, (): &mut ()) {
        let level = desk.document.content().clone();
        heading(ui, "Placement");
        if let Some((item, old)) = desk.hand.selection.lone(&level) {
            let mut piece = old.clone();
            settings_form::pair(
                ui,
                "Position",
                "Of its middle.",
                &mut piece.at,
                [-limits::COORDINATE, limits::COORDINATE],
            );
            piece.degrees = settings_form::mixed_number(
                ui,
                ["Angle", "Clockwise from right.", "°"],
                [piece.degrees].into_iter(),
            )
            .unwrap_or(piece.degrees);
            if let Role::Block(block) = &mut piece.role {
                settings_form::pair(
                    ui,
                    "Footprint",
                    "Its length and its width.",
                    &mut block.size,
                    [0.5, limits::PLATFORM_SIDE as f32],
                );
            }
            (piece != *old).then(|| desk.change("Place", |level| level.replace(item, piece)));
        }
        let pieces: Vec<_> = desk.hand.selection.pieces(&level).map(|(_, it)| it).collect();
        // Towers come first, and only they have a mass.
        let blocks: Vec<_> = pieces.iter().filter_map(|it| it.block()).collect();
        let (members, towers) = (
            blocks.iter().map(|it| (BlockSettings::DEFAULT, &it.overrides)).collect::<Vec<_>>(),
            blocks.iter().filter(|it| it.form == Form::Tower).count(),
        );
        if let Some(change) = (!blocks.is_empty())
            .then(|| {
                settings_form::show(
                    ui,
                    &members,
                    |it| 0..if it.key == "mass" { towers } else { members.len() },
                    None,
                )
            })
            .flatten()
        {
            desk.change_selected(&change.name(), |it| {
                if let Role::Block(block) = &mut it.role
                    && (block.form == Form::Tower || change.setting.key != "mass")
                {
                    change.apply(&mut block.overrides);
                }
            });
        }
        tanks_form(ui, desk, &pieces.iter().filter_map(|it| it.tank()).collect::<Vec<_>>());
    }

    fn annotate(sketch: &mut Sketch, desk: &Desk<Self>, _: bool, _: Option<&str>) {
        let level = desk.document.content();
        for ((_, piece, _), name) in level.tanks().zip(level.names()) {
            sketch.label(piece.at + Vec2::Y * (3.0 + sketch.points(10.0)), PLATE, name);
        }
    }
}

fn tanks_form(ui: &mut Ui, desk: &mut Desk<HoverLevel>, tanks: &[&Tank]) {
    if tanks.is_empty() {
        return;
    }
    let mut change = |step: &str, change: &dyn Fn(&mut Tank)| {
        desk.change_selected(step, |it| {
            if let Role::Tank(tank) = &mut it.role {
                change(tank);
            }
        })
    };
    settings_form::team(ui, tanks.iter().map(|it| &*it.team))
        .inspect(|team| change("Change team", &|it| it.team.clone_from(team)));
    let preset = settings_form::common(tanks.iter().map(|it| it.preset.name));
    field(ui, "Preset", "The settings that it starts from. Its own overrides stay.", |ui| {
        let choices = |ui: &mut Ui| {
            for choice in PRESETS.iter().filter(|it| {
                ui.selectable_label(preset == Some(it.name), sentence_case(it.name)).clicked()
            }) {
                change("Change preset", &|it| it.preset = choice);
            }
        };
        ComboBox::from_id_salt("preset")
            .selected_text(sentence_case(preset.unwrap_or("mixed")))
            .show_ui(ui, choices)
            .response
    });
    let members: Vec<_> = tanks.iter().map(|it| (it.preset.settings, &it.overrides)).collect();
    settings_form::show(ui, &members, |_| 0..members.len(), None)
        .inspect(|edit| change(&edit.name(), &|it| edit.apply(&mut it.overrides)));
}

impl Placed for Piece {
    fn pose(&self) -> Pose {
        Pose {
            centre: self.at,
            size: self.block().map_or(TANK_SIZE, |it| it.size),
            degrees: self.degrees,
        }
    }

    fn set_pose(&mut self, pose: Pose) {
        (self.at, self.degrees) = (pose.centre, pose.degrees);
        if let Role::Block(block) = &mut self.role {
            block.size = pose.size;
        }
    }

    fn handling(&self) -> Handling {
        self.block().map_or(Handling::Aimed, |it| {
            if it.form == Form::Tower { Handling::Spread } else { Handling::Spanned }
        })
    }

    fn has_a_front(&self) -> bool {
        self.block().is_none_or(|it| it.form == Form::Ramp)
    }

    fn kind(&self) -> String {
        match &self.role {
            Role::Tank(tank) => tank.title(),
            Role::Block(it) if it.form == Form::Tower => {
                format!("{} tower", if it.settings().mass >= HEAVY { "Heavy" } else { "Light" })
            }
            Role::Block(_) => sentence_case(self.list()),
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        match &self.role {
            Role::Tank(it) => plan::tank(
                sketch,
                self.at,
                self.shape().axis,
                rgb(if it.is_player { SEAT_COLOURS[0] } else { it.preset.colour }),
            ),
            Role::Block(it) => plan::solid(sketch, it.form, self.shape(), it.settings().mass),
        }
    }
}
