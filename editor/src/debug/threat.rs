//! The threat map. Each kind of threat has a mark as well as a colour: a cross for a direct hit, and
//! a pip for each ricochet.

use std::collections::BTreeSet;

use bankshot_levels::ItemId;
use bankshot_runtime::Playable;
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::lab::{Shot, Threat, ThreatMap};
use egui::{Color32, Context, Ui};
use glam::{IVec2, Vec2};

use crate::background::Background;
use crate::draw::{Dash, PLATE, Pen, Sketch};
use crate::widgets::{counted, swatch};

/// More paths than this would hide the board.
const MOST_SHOTS: usize = 16;

fn colour(threat: Threat) -> Color32 {
    match threat {
        Threat::Direct => Color32::from_rgb(0xd6, 0x28, 0x28),
        Threat::OneRicochet => Color32::from_rgb(0xe8, 0x7a, 0x00),
        Threat::TwoRicochets => Color32::from_rgb(0x8a, 0x4f, 0xd8),
        Threat::Safe => Color32::from_rgb(0x1f, 0xa8, 0x5a),
        Threat::Blocked => Color32::TRANSPARENT,
    }
}

fn tint(sketch: &mut Sketch, area: Aabb, threat: Threat) {
    sketch.block(
        area,
        colour(threat).gamma_multiply(if threat == Threat::Safe { 0.36 } else { 0.24 }),
    );
}

fn mark(sketch: &mut Sketch, middle: Vec2, threat: Threat) {
    let ink = colour(threat).gamma_multiply(0.8);
    let mut dot = |x: f32, half: Vec2| {
        let at = middle + Vec2::X * x;
        sketch.block(Aabb { min: at - half, max: at + half }, ink);
    };
    match threat {
        Threat::Direct => {
            [Vec2::new(0.15, 0.03), Vec2::new(0.03, 0.15)].into_iter().for_each(|it| dot(0.0, it))
        }
        Threat::OneRicochet => dot(0.0, Vec2::splat(0.065)),
        Threat::TwoRicochets => [-0.12, 0.12].into_iter().for_each(|x| dot(x, Vec2::splat(0.06))),
        Threat::Safe | Threat::Blocked => {}
    }
}

pub fn draw_map(sketch: &mut Sketch, map: &ThreatMap) {
    let visible = sketch.view.visible();
    let [first, end] = [visible.min.floor(), visible.max.ceil()]
        .map(|it| it.as_ivec2().clamp(IVec2::ZERO, map.size));
    for y in first.y..end.y {
        let mut at = IVec2::new(first.x, y).as_vec2();
        for run in map.tiles[(y * map.size.x) as usize..][first.x as usize..end.x as usize]
            .chunk_by(PartialEq::eq)
        {
            if run[0] != Threat::Blocked {
                tint(sketch, Aabb { min: at, max: at + Vec2::new(run.len() as f32, 1.0) }, run[0]);
            }
            for step in 0..run.len() * usize::from(sketch.view.scale >= 14.0) {
                mark(sketch, at + Vec2::new(step as f32 + 0.5, 0.5), run[0]);
            }
            at.x += run.len() as f32;
        }
    }
}

/// A level, and the bots that are asked about.
type Question<C> = (C, BTreeSet<ItemId>);

/// The map of a level that is being edited, and the shots at the tile under the pointer.
pub struct Threats<C> {
    map: Background<Question<C>, Option<ThreatMap>>,
    shots: Background<(Question<C>, IVec2), (IVec2, Vec<Shot>)>,
    is_behind: bool,
}

impl<C> Default for Threats<C> {
    fn default() -> Self {
        Self { map: Background::default(), shots: Background::default(), is_behind: false }
    }
}

impl<C: Playable> Threats<C> {
    pub fn map(&self) -> Option<&ThreatMap> {
        self.map.answer()?.as_ref()
    }

    pub fn shots(&self) -> &[Shot] {
        self.shots.answer().map_or(&[], |(_, shots)| shots)
    }

    pub fn is_current(&self) -> bool {
        !self.is_behind
    }

    pub fn draw(
        &mut self,
        ctx: &Context,
        sketch: &mut Sketch,
        level: &C,
        chosen: &BTreeSet<ItemId>,
        pointer: Option<Vec2>,
    ) {
        let question = (level.clone(), chosen.clone());
        self.map.ask(ctx, &question, |(level, chosen)| level.threat_map(chosen));
        self.is_behind = !self.map.is_current();
        let Some(map) = self.map() else { return };
        draw_map(sketch, map);
        let Some(cell) =
            pointer.map(|at| at.floor().as_ivec2()).filter(|it| map.at(*it) < Threat::Safe)
        else {
            return;
        };
        self.shots.ask(ctx, &(question, cell), |((level, chosen), cell)| {
            (*cell, level.shots_at(cell.as_vec2() + 0.5, chosen))
        });
        self.is_behind |= !self.shots.is_current();
        let Some((_, shots)) = self.shots.answer().filter(|(at, _)| *at == cell) else { return };
        for shot in shots.iter().take(MOST_SHOTS).rev() {
            let dash = [Dash::Solid, Dash::Dashed, Dash::Dotted][shot.ricochets().min(2)];
            let ink = colour(Threat::after(shot.ricochets())).lerp_to_gamma(Color32::BLACK, 0.25);
            sketch.path(shot.path.iter().copied(), Pen::new(ink, 2.0).with(dash));
        }
        let bots = shots.iter().map(|shot| shot.item).collect::<BTreeSet<_>>().len();
        let text = format!("{} from {}", counted(shots.len(), "shot"), counted(bots, "bot"));
        sketch.label(cell.as_vec2() + Vec2::new(0.5, -sketch.points(12.0)), PLATE, text);
    }

    /// In a row.
    pub fn legend(&self, ui: &mut Ui) {
        if matches!(self.map.answer(), Some(None)) {
            ui.weak("This game has no threat map.");
            return;
        }
        let kinds = [Threat::Direct, Threat::OneRicochet, Threat::TwoRicochets, Threat::Safe];
        for (threat, meaning) in
            kinds.into_iter().zip(["Direct", "1 ricochet", "2 or more", "Safe"])
        {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(18.0), egui::Sense::hover());
            swatch(ui, rect, 0.6, |sketch| {
                tint(sketch, sketch.view.visible(), threat);
                mark(sketch, Vec2::ZERO, threat);
            });
            ui.label(meaning).on_hover_text(
                "By shells from where the bots start. Point at a tile for its shots.",
            );
        }
        if self.map().is_some_and(|map| map.is_partial) {
            ui.colored_label(crate::widgets::accent(ui), "from the selected bots only");
        }
    }
}
