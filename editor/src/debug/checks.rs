//! The list of a level's checks, and the thread that runs them.

use std::sync::mpsc::{self, Receiver};

use bankshot_levels::{Check, Checks};
use bankshot_runtime::replay::check;
use egui::{Align, Context, Label, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::edit::Document;
use crate::games::Presented;
use crate::widgets::icon_button;

pub struct Checker<C> {
    batch: Option<Batch<C>>,
    /// One that someone asked to watch.
    pub to_watch: Option<Check>,
}

struct Batch<C> {
    level: C,
    checks: Checks,
    results: Vec<Result<(), String>>,
    /// Dropping it stops the thread after its present check.
    coming: Receiver<Result<(), String>>,
}

impl<C> Default for Checker<C> {
    fn default() -> Self {
        Self { batch: None, to_watch: None }
    }
}

impl<C: Presented> Checker<C> {
    pub fn run(&mut self, ctx: &Context, level: &C, checks: &Checks) {
        let (sender, coming) = mpsc::channel();
        let (level, checks, ctx) = (level.clone(), checks.clone(), ctx.clone());
        self.batch = Some(Batch {
            level: level.clone(),
            checks: checks.clone(),
            results: Vec::new(),
            coming,
        });
        std::thread::spawn(move || {
            let sent = checks.iter().map_while(|it| sender.send(check::run(&level, it)).ok());
            sent.for_each(|()| ctx.request_repaint());
        });
    }

    /// The document's checks, and how they fare on `level`.
    pub fn list(&mut self, ui: &mut Ui, document: &mut Document<C>, level: &C) {
        let checks = document.level().checks.clone();
        // Results for any other level would mislead.
        self.batch.take_if(|batch| batch.level != *level || batch.checks != checks);
        if let Some(batch) = &mut self.batch {
            batch.results.extend(batch.coming.try_iter());
        }
        let results = self.batch.as_ref().map(|batch| batch.results.clone());
        ui.horizontal(|ui| {
            if ui.button("Run all checks").clicked() {
                self.run(ui.ctx(), level, &checks);
            }
            ui.label(summary(results.as_deref(), checks.iter().count()));
        });
        for (index, check) in checks.iter().enumerate() {
            let result = results.as_ref().and_then(|results| results.get(index));
            let title = check::title(check);
            let (sign, colour, text) = match result {
                None => (icon::CIRCLE_DASHED, ui.visuals().text_color(), title.clone()),
                Some(Ok(())) => (icon::CHECK_CIRCLE, crate::widgets::GOOD, title.clone()),
                Some(Err(how)) => {
                    (icon::X_CIRCLE, ui.visuals().error_fg_color, format!("{title}: {how}"))
                }
            };
            let row = |ui: &mut Ui| {
                if icon_button(ui, icon::TRASH, &format!("Remove {title}"))
                    .on_hover_text("Remove")
                    .clicked()
                {
                    document.edit("Remove check").checks.remove(index);
                }
                if icon_button(ui, icon::PLAY, &format!("Watch {title}"))
                    .on_hover_text("Watch it")
                    .clicked()
                {
                    self.to_watch = Some(check.clone());
                }
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.add(
                        Label::new(RichText::new(format!("{sign} {text}")).color(colour)).wrap(),
                    );
                });
            };
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), row));
        }
    }
}

fn summary(results: Option<&[Result<(), String>]>, checks: usize) -> String {
    let Some(results) = results else { return "Not run since the last change".to_owned() };
    match results.iter().filter(|result| result.is_err()).count() {
        _ if results.len() < checks => format!("Running {} of {checks}", results.len() + 1),
        0 => "All hold".to_owned(),
        broken => format!("{broken} of {checks} broken"),
    }
}
