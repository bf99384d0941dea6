//! The undo history by name, the newest first. A click goes to the level as it was after that step.

use egui::{RichText, Ui};

use crate::edit::{AnyDocument as _, Desk, Editable, Selection};

pub fn show<C: Editable>(ui: &mut Ui, desk: &mut Desk<C>) {
    let (history, mut wanted) = (desk.document.history(), None);
    let (done, all) = history.counts();
    super::rows(ui, "history", all + 1, |ui, row| {
        let step = all - row;
        let text =
            RichText::new(step.checked_sub(1).map_or("As it was opened", |it| history.name(it)));
        if ui
            .selectable_label(step == done, if step > done { text.weak().italics() } else { text })
            .clicked()
        {
            wanted = Some(step);
        }
    });
    if let Some(wanted) = wanted {
        (wanted..done).for_each(|_| desk.document.undo());
        (done..wanted).for_each(|_| desk.document.redo());
        desk.hand.selection = Selection::of(desk.hand.selection.items.clone());
    }
}
