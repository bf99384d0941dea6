//! The commands that choose a tool or act on the selection.

use egui::{Key, KeyboardShortcut};
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{App, BARE, CTRL, CTRL_SHIFT, Command, SHIFT, editing};

use crate::edit::{Order, Tool, settings_form};

fn has_selection(app: &App) -> bool {
    editing(app) && !app.workspace.hand().selection.is_empty()
}

/// The selection, or else the brush.
fn can_turn(app: &App) -> bool {
    has_selection(app) || (editing(app) && app.workspace.hand().tool.paints())
}

impl App {
    pub(in crate::app) fn order(&mut self, order: Order) {
        if editing(self) {
            self.workspace.obey(&self.ctx, order);
        }
    }

    /// An arrow key moves the selection, or with none the view.
    fn arrow(&mut self, direction: Vec2) {
        if has_selection(self) {
            self.order(Order::Nudge(direction));
        } else {
            self.viewing.camera.pan(egui::vec2(direction.x, direction.y) * -60.0);
        }
    }
}

macro_rules! tool {
    ($label:literal, $icon:ident, $key:ident, $tool:ident) => {
        command!($label, $icon, [BARE + $key], |app| editing(app) && !app.workspace.hand().lacks.contains(&Tool::$tool), |app| app.workspace.hand_mut().tool = Tool::$tool,
            is_on: |app| app.workspace.hand().tool == Tool::$tool)
    };
}

pub const TOOLS: &[Command] = &[
    tool!("Select", CURSOR, S, Select),
    tool!("Wand", MAGIC_WAND, W, Wand),
    tool!("Brush", PAINT_BRUSH, B, Brush),
    tool!("Line", LINE_SEGMENT, L, Line),
    tool!("Rectangle", RECTANGLE, U, Rectangle),
    tool!("Ellipse", CIRCLE, O, Ellipse),
    tool!("Fill", PAINT_BUCKET, F, Fill),
    tool!("Eraser", ERASER, E, Erase),
    tool!("Eyedropper", EYEDROPPER, I, Pick),
    tool!("Patrol route", PATH, P, Route),
];

pub const TOOL_OPTIONS: &[Command] = &[
    command!("Smaller brush", MINUS, [BARE + OpenBracket], editing, |app| app
        .workspace
        .hand_mut()
        .widen(-1)),
    command!("Larger brush", PLUS, [BARE + CloseBracket], editing, |app| app
        .workspace
        .hand_mut()
        .widen(1)),
    command!("Keyboard cursor", CROSSHAIR_SIMPLE, [BARE + K], editing, |app| {
        app.workspace.hand_mut().uses_cursor = true;
        app.ctx.memory_mut(|it| it.stop_text_input());
    }),
    command!(
        "Go to the settings",
        SLIDERS,
        [CTRL + F],
        |app| editing(app) || super::playing(app),
        |app| settings_form::go_to_search(&app.ctx)
    ),
    command!("Next symmetry", BUTTERFLY, [BARE + M], editing, |app| app.workspace.next_symmetry()),
];

pub const CLIPBOARD: &[Command] = &[
    command!("Cut", SCISSORS, [CTRL + X], has_selection, |app| app.order(Order::Cut)),
    command!("Copy", COPY, [CTRL + C], has_selection, |app| app.order(Order::Copy)),
    command!("Paste", CLIPBOARD_TEXT, [CTRL + V], editing, |app| app
        .ctx
        .send_viewport_cmd(egui::ViewportCommand::RequestPaste)),
    command!("Duplicate", COPY_SIMPLE, [CTRL + D], has_selection, |app| app
        .order(Order::Duplicate)),
    command!("Delete", TRASH, [BARE + Delete, BARE + Backspace], has_selection, |app| app
        .order(Order::Delete)),
];

pub const SELECTION: &[Command] = &[
    command!("Select all", SELECTION_ALL, [CTRL + A], editing, |app| app.order(Order::SelectAll)),
    command!("Select all of this kind", SELECTION_PLUS, [CTRL_SHIFT + A], has_selection, |app| app
        .order(Order::SelectAlike)),
    command!("Deselect", SELECTION_SLASH, [BARE + Escape], has_selection, |app| app
        .order(Order::Deselect)),
];

pub const TURNS: &[Command] = &[
    command!("Flip left and right", FLIP_HORIZONTAL, [BARE + X], can_turn, |app| app
        .order(Order::Flip { axis: 0 })),
    command!("Flip top and bottom", FLIP_VERTICAL, [BARE + Y], can_turn, |app| app
        .order(Order::Flip { axis: 1 })),
    command!("Rotate right", ARROW_CLOCKWISE, [BARE + Z], can_turn, |app| app
        .order(Order::Rotate { degrees: 90.0 })),
    command!("Rotate left", ARROW_COUNTER_CLOCKWISE, [SHIFT + Z], can_turn, |app| app
        .order(Order::Rotate { degrees: -90.0 })),
    command!("Turn 15° right", ARROW_ARC_RIGHT, [BARE + Q], can_turn, |app| app
        .order(Order::Rotate { degrees: 15.0 })),
    command!("Turn 15° left", ARROW_ARC_LEFT, [SHIFT + Q], can_turn, |app| app
        .order(Order::Rotate { degrees: -15.0 })),
];

pub const ARROWS: &[Command] = &[
    command!("Nudge or pan left", ARROW_LEFT, [BARE + ArrowLeft], editing, |app| app
        .arrow(Vec2::NEG_X)),
    command!("Nudge or pan right", ARROW_RIGHT, [BARE + ArrowRight], editing, |app| app
        .arrow(Vec2::X)),
    command!("Nudge or pan up", ARROW_UP, [BARE + ArrowUp], editing, |app| app.arrow(Vec2::NEG_Y)),
    command!("Nudge or pan down", ARROW_DOWN, [BARE + ArrowDown], editing, |app| app
        .arrow(Vec2::Y)),
];
