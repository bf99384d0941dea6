//! The level's pieces by name.

use egui::{Button, RichText, Ui};

use crate::edit::{Desk, Editable, Editor, Placed as _, Selection, Tool};
use crate::widgets::{matches_query, named, search_box};

impl<C: Editable> Editor<C> {
    pub(super) fn outline(&mut self, ui: &mut Ui, Desk { document, hand }: &mut Desk<C>) {
        search_box(ui, "Find an object", &mut self.query);
        let level = document.content();
        let all = level.items().zip(level.names());
        let found: Vec<_> = all.filter(|(_, name)| matches_query(name, &self.query)).collect();
        if ui
            .add_enabled(!found.is_empty(), Button::new(format!("Select these {}", found.len())))
            .clicked()
        {
            (hand.selection, hand.tool) =
                (Selection::of(found.iter().map(|((id, _), _)| *id)), Tool::Select);
        }
        super::rows(ui, "outline", found.len(), |ui, row| {
            let ((id, piece), name) = &found[row];
            let centre = piece.pose().centre;
            let place = RichText::new(format!("{:.1}, {:.1}", centre.x, centre.y)).small().weak();
            let button = Button::selectable(hand.selection.items.contains(id), name.as_str())
                .right_text(place);
            if named(ui.add(button), name).clicked() {
                let (clicked, adds) = (
                    Selection::of([*id]),
                    ui.input(|it| it.modifiers.shift || it.modifiers.command),
                );
                hand.selection =
                    if adds { hand.selection.clone().toggled(&clicked) } else { clicked };
                (hand.tool, self.spotlight) =
                    (Tool::Select, Some((centre, ui.input(|input| input.time))));
            }
        });
    }
}
