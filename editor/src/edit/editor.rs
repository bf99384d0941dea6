use bankshot_runtime::lab::Problem;
use egui::{CentralPanel, Frame, Panel, PointerButton, ScrollArea, Ui};
use glam::Vec2;

use super::drag::Drag;
use super::panels::Side;
use super::selection::Floating;
use super::{Desk, Editable, Handling, Paint, Placed as _, Tool};
use crate::app::Viewing;
use crate::background::Background;
use crate::debug::checks::Checker;
use crate::debug::threat::Threats;
use crate::games::Presented;
use crate::lab::Lab;

/// The editing screen of one level, and all that it remembers between frames.
pub struct Editor<C: Editable> {
    pub(super) paint: Paint<C>,
    pub(super) drag: Option<Drag<C>>,
    /// The button that began the drag.
    pub(super) held: PointerButton,
    pub(super) floating: Option<Floating<C>>,
    pub(super) forms: C::Forms,
    pub(super) side: Side,
    /// What the outline is searched for.
    pub(super) query: String,
    pub(super) survey: Background<C, Vec<Problem>>,
    pub threats: Threats<C>,
    pub lab: Lab<C>,
    /// A place to draw the eye to, and since when.
    pub(super) spotlight: Option<(Vec2, f64)>,
    /// Where the pointer is on the canvas.
    pub pointer: Option<Vec2>,
    pub(super) view_centre: Vec2,
    pub(super) cursor: super::cursor::Cursor,
}

impl<C: Editable> Editor<C> {
    pub fn new(level: &C) -> Self {
        let first = level.palette().into_iter().flat_map(|(_, entries)| entries).next();
        Self {
            paint: first.map_or(Paint::Cell(C::Cell::default()), |entry| entry.paint),
            drag: None,
            held: PointerButton::Primary,
            floating: None,
            forms: C::Forms::default(),
            side: Side::default(),
            query: String::new(),
            survey: Background::default(),
            threats: Threats::default(),
            lab: Lab::default(),
            spotlight: None,
            pointer: None,
            view_centre: Vec2::ZERO,
            cursor: Default::default(),
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Ends any drag where it is.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    /// As they were a moment ago, while a change is still being looked at.
    pub fn problems(&self) -> &[Problem] {
        self.survey.answer().map_or(&[], Vec::as_slice)
    }

    /// Whether the problems and any threat map are those of the level as it is.
    pub fn is_up_to_date(&self) -> bool {
        self.survey.is_current() && self.threats.is_current()
    }

    pub(super) fn paint_name(&self, level: &C) -> String {
        let mut entries = level.palette().into_iter().flat_map(|(_, entries)| entries);
        match &self.paint {
            Paint::Piece(piece) => piece.kind(),
            paint => entries
                .find(|entry| entry.paint == *paint)
                .map_or("tiles".to_owned(), |entry| entry.name),
        }
    }

    /// A tool that paints stays in hand, unless it would put down a tank on every cell.
    pub fn choose(&mut self, desk: &mut Desk<C>, paint: Paint<C>) {
        let is_stamp = !matches!(&paint, Paint::Piece(it) if it.handling() != Handling::Stamped);
        if !(desk.hand.tool.paints() && is_stamp) {
            desk.hand.tool = Tool::Brush;
        }
        self.paint = paint;
    }

    pub fn hint(&self, desk: &Desk<C>) -> &'static str {
        match &self.paint {
            Paint::Piece(piece) if desk.hand.tool.paints() && self.places_one(desk.hand.tool) => {
                match piece.handling() {
                    Handling::Spanned => "Drag from one end to the other. Ctrl stops snapping.",
                    Handling::Spread => "Click to place, or drag from corner to corner.",
                    _ => "Click to place, and drag to aim. The right button erases.",
                }
            }
            _ => desk.hand.tool.hint(),
        }
    }
}

impl<C: Presented> Editor<C> {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<C>,
        checker: &mut Checker<C>,
        viewing: &mut Viewing,
    ) {
        // Undo or the eraser may have taken some.
        if !desk.hand.selection.items.is_empty() {
            desk.hand.selection.items = desk.selected().map(|(id, _)| id).collect();
        }
        self.survey.ask(ui.ctx(), desk.document.content(), C::problems);
        if viewing.lab {
            crate::lab::panel().show(ui, |ui| self.lab.ui(ui, desk));
        }
        Panel::left("palette")
            .resizable(false)
            .exact_size(192.0)
            .show(ui, |ui| self.side_panel(ui, desk));
        Panel::right("inspector").default_size(330.0).size_range(300.0..=520.0).show(ui, |ui| {
            let problems = Panel::bottom("problems")
                .resizable(true)
                .default_size((ui.available_height() / 6.0).clamp(100.0, 170.0))
                .size_range(60.0..=500.0);
            problems.frame(Frame::new()).show(ui, |ui| self.problems_panel(ui, desk));
            let area = ScrollArea::vertical().id_salt(desk.hand.selection.items.is_empty());
            area.auto_shrink(false).show(ui, |ui| self.inspector(ui, desk, checker));
        });
        Panel::top("tool options").show(ui, |ui| self.tool_options(ui, desk, viewing));
        if let Some(preview) = C::PREVIEW {
            let panel = Panel::right("preview")
                .default_size(ui.available_width() * 0.42)
                .size_range(120.0..=1_200.0)
                .frame(Frame::new());
            panel.show(ui, |ui| preview(ui, desk.document.content(), desk.document.opening()));
        }
        let table = CentralPanel::default().frame(Frame::new().fill(crate::widgets::table(ui)));
        table.show(ui, |ui| self.canvas(ui, desk, viewing));
        self.survey.ask(ui.ctx(), desk.document.content(), C::problems);
    }
}
