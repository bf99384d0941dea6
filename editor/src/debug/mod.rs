//! Overlays and their legends. They show the simulation's own record, never a re-enactment.

pub mod checks;
pub mod evidence;
pub mod probe;
pub mod sat;
pub mod threat;

use bankshot_levels::ItemId;
use egui::Ui;
use glam::Vec2;

use crate::draw::Sketch;
use crate::widgets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// Bots' aim rays and routes
    Rays,
    /// Separating axes
    Sat,
}

impl Overlay {
    pub fn title(self) -> &'static str {
        match self {
            Self::Rays => "Rays",
            Self::Sat => "Separating axes",
        }
    }
}

/// Which overlays are on, and how much they show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub sat: bool,
    pub rays: bool,
    /// Every tested pair gets the full diagram, however crowded that is.
    pub every_pair: bool,
    pub selected_only: bool,
}

impl Overlays {
    /// In the order of drawing.
    pub fn shown(self) -> impl Iterator<Item = Overlay> {
        [self.rays.then_some(Overlay::Rays), self.sat.then_some(Overlay::Sat)].into_iter().flatten()
    }
}

/// What the viewer cares about most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    pub overlays: Overlays,
    pub selected: Option<ItemId>,
    /// Only while the match stands still, since in play the pointer aims.
    pub pointer: Option<Vec2>,
}

impl Focus {
    pub fn includes(&self, item: ItemId) -> bool {
        !self.overlays.selected_only || self.selected.is_none_or(|selected| selected == item)
    }
}

/// One mark of an overlay and its meaning.
pub struct LegendEntry {
    pub meaning: &'static str,
    /// Draws the mark between two points, with the overlay's own code.
    pub sample: fn(&mut Sketch, Vec2, Vec2),
}

pub fn legend(ui: &mut Ui, entries: &[LegendEntry]) {
    for entry in entries {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::vec2(44.0, 18.0), egui::Sense::hover());
            widgets::swatch(ui, rect, 0.5, |sketch| {
                (entry.sample)(sketch, Vec2::new(-0.5, 0.0), Vec2::new(0.42, 0.0));
            });
            ui.add(egui::Label::new(entry.meaning).wrap());
        });
    }
}
