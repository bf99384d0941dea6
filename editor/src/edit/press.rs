//! What a press on the canvas begins, with each tool.

use super::drag::{Action, Drag};
use super::handles::{self, Handle, Pointer};
use super::selection::{Floating, content};
use super::{
    Desk, Editable, Editor, Handling, Lattice, Paint, Placed as _, Selection, Tool, brush,
};

type Begun<C> = Option<(String, Action<C>)>;

impl<C: Editable> Editor<C> {
    /// The right button `erases`.
    pub(super) fn press(&mut self, desk: &mut Desk<C>, pointer: Pointer, erases: bool) {
        desk.document.end_gesture();
        desk.hand.message = None;
        let tool = self.tool_for(desk, pointer);
        let begun = match (tool, handles::under(desk, pointer)) {
            (_, Some(Handle::Stop(index))) if erases => {
                self.reroute(desk, "Remove stop", |stops| _ = stops.remove(index));
                None
            }
            (Tool::Route, _) if erases => None,
            _ if erases || tool == Tool::Erase => self.begin_erasing(desk, tool, pointer),
            (Tool::Pick, _) => self.pick(desk, pointer),
            (_, Some(handle)) => {
                let step = match handle {
                    Handle::Turn => "Rotate",
                    Handle::Corner { .. } => "Resize",
                    Handle::Link => "Link",
                    Handle::Stop(_) => "Move stop",
                };
                Some((step.to_owned(), Action::Hold(handle)))
            }
            (Tool::Wand, _) => {
                let found = wand(desk.document.content(), pointer);
                let selection = std::mem::take(&mut desk.hand.selection);
                desk.hand.selection =
                    if pointer.modifiers.shift { selection.toggled(&found) } else { found };
                None
            }
            (Tool::Route, _) => self.add_stop(desk, pointer),
            _ if tool.paints() => self.begin_painting(desk, tool, pointer),
            _ => self.begin_selecting(desk, pointer),
        };
        self.drag = begun.map(|(step, action)| Drag::new(desk, step, action, pointer));
    }

    /// Alt makes an eyedropper of any tool that paints.
    pub(super) fn tool_for(&self, desk: &Desk<C>, pointer: Pointer) -> Tool {
        if pointer.modifiers.alt && desk.hand.tool.paints() { Tool::Pick } else { desk.hand.tool }
    }

    fn begin_selecting(&mut self, desk: &mut Desk<C>, pointer: Pointer) -> Begun<C> {
        let (level, cell) = (desk.document.content(), Lattice::CELLS.cell(pointer.at));
        let (selection, adds) = (&mut desk.hand.selection, pointer.modifiers.shift);
        let under = pointer.piece(level).map(|(id, piece)| (id, piece.pose().centre));
        match under {
            Some((id, _)) if adds => {
                *selection = std::mem::take(selection).toggled(&Selection::of([id]));
                return None;
            }
            Some((id, _)) if !selection.items.contains(&id) => *selection = Selection::of([id]),
            None if adds || !selection.has_cell(cell) => {
                return Some((String::new(), Action::Frame));
            }
            _ => {}
        }
        let beneath = Floating::beneath(&self.floating, desk);
        let symmetry =
            desk.hand.selection.symmetry_to_move_by(desk.document.content(), desk.hand.symmetry);
        let lifted = desk.hand.selection.lifted(desk.document.content(), beneath, symmetry);
        Some(("Move".to_owned(), Action::Carry { lifted, grip: under, symmetry }))
    }

    fn begin_painting(&mut self, desk: &mut Desk<C>, tool: Tool, pointer: Pointer) -> Begun<C> {
        let (level, name) =
            (desk.document.content(), self.paint_name(desk.document.content()).to_lowercase());
        let is_on_tank =
            pointer.piece(level).is_some_and(|(_, it)| it.handling() == Handling::Aimed);
        let lattice = self.paint.lattice(pointer.at, pointer.snaps());
        match &self.paint {
            // A click on a tank picks it up, and does not bury it.
            Paint::Piece(it)
                if tool == Tool::Brush && it.handling() == Handling::Aimed && is_on_tank =>
            {
                self.begin_selecting(desk, pointer)
            }
            Paint::Piece(piece) if self.places_one(tool) => level
                .area()
                .contains(pointer.at)
                .then(|| (format!("Place {name}"), Action::Place(piece.clone()))),
            paint => {
                let verb = match tool {
                    Tool::Fill => "Fill with",
                    Tool::Brush => "Paint",
                    _ => "Draw with",
                };
                Some((
                    format!("{verb} {name}"),
                    Action::Paint { tool, paint: Some(paint.clone()), lattice },
                ))
            }
        }
    }

    /// Whether a press with this tool places one piece, which the drag then shapes.
    pub(super) fn places_one(&self, tool: Tool) -> bool {
        matches!(&self.paint, Paint::Piece(it)
            if it.handling().is_box() || ((tool == Tool::Brush || C::HAS_PIXELS) && it.handling() == Handling::Aimed))
    }

    fn begin_erasing(&mut self, desk: &Desk<C>, tool: Tool, pointer: Pointer) -> Begun<C> {
        let action = if tool.draws_figures() || tool == Tool::Fill {
            Action::Paint {
                tool,
                paint: None,
                lattice: self.erasing_lattice(desk.document.content(), pointer),
            }
        } else {
            Action::Erase { began_on: pointer.piece(desk.document.content()).map(|(id, _)| id) }
        };
        Some(("Erase".to_owned(), action))
    }

    pub(super) fn erasing_lattice(&self, level: &C, pointer: Pointer) -> Lattice {
        level
            .cell(glam::IVec2::ZERO)
            .map_or_else(|| self.paint.lattice(pointer.at, true), |_| Lattice::CELLS)
    }

    fn pick(&mut self, desk: &mut Desk<C>, pointer: Pointer) -> Begun<C> {
        let level = desk.document.content();
        let piece = pointer.piece(level).map(|(_, piece)| Paint::of(piece));
        self.paint =
            piece.or_else(|| content(level, Lattice::CELLS.cell(pointer.at)).map(Paint::Cell))?;
        if !desk.hand.tool.paints() {
            desk.hand.tool = Tool::Brush;
        }
        None
    }

    fn add_stop(&mut self, desk: &mut Desk<C>, pointer: Pointer) -> Begun<C> {
        let level = desk.document.content();
        let lone =
            desk.hand.selection.lone(level).and_then(|(id, it)| Some((id, it.route()?.len())));
        let clicked = pointer.piece(level).filter(|(_, it)| it.route().is_some()).map(|(id, _)| id);
        let is_on_board = level.area().contains(pointer.at);
        match lone {
            _ if clicked.is_some() && clicked != lone.map(|it| it.0) => {
                desk.hand.selection = Selection::of(clicked)
            }
            Some((_, stops)) if stops >= bankshot_levels::limits::ROUTE_STOPS => {
                desk.hand.message = Some(format!("A route can have {stops} stops at most."));
            }
            Some((_, stops)) if is_on_board => {
                self.reroute(desk, "Add stop", |stops| stops.push(pointer.stop::<C>()));
                return Some(("Add stop".to_owned(), Action::Hold(Handle::Stop(stops))));
            }
            Some(_) => {}
            None => desk.hand.message = Some("Click a bot first.".to_owned()),
        }
        None
    }

    fn reroute(
        &mut self,
        desk: &mut Desk<C>,
        step: &str,
        change: impl FnOnce(&mut Vec<glam::Vec2>),
    ) {
        if let Some((id, piece)) = desk.hand.selection.lone(desk.document.content()) {
            let (mut piece, mut stops) =
                (piece.clone(), piece.route().unwrap_or_default().to_vec());
            change(&mut stops);
            piece.set_route(stops);
            desk.change(step, |level| level.replace(id, piece));
        }
    }
}

/// Every piece of the kind under the pointer, or the cells of a kind that are joined to the one there.
pub(super) fn wand<C: Editable>(level: &C, pointer: Pointer) -> Selection {
    match (pointer.piece(level), level.cell(Lattice::CELLS.cell(pointer.at))) {
        (Some((id, _)), _) => Selection::of([id]).alike(level),
        (None, Some(_)) => {
            Selection::default().with_cells(brush::region(level, Lattice::CELLS, pointer.at, false))
        }
        (None, None) => Selection::default(),
    }
}
