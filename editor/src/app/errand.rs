//! Reading and writing files, away from the window's thread.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use bankshot_levels::LevelError;
use bankshot_runtime::lab::Progress;
use egui::{Color32, Frame, Key, Modal, ProgressBar};

use super::App;
use super::files::Leave;
use super::prompts::Prompt;
use crate::background::Pending;

/// Work that is over sooner shows nothing.
const UNNOTICED: Duration = Duration::from_millis(200);

type Sequel = Box<dyn FnOnce(&mut App) + Send>;

/// How the window waits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    /// It takes no input but Cancel. With a title.
    Cancellable(&'static str),
    /// The same, but closing the window waits for it.
    Exporting,
    /// Files are being replaced, which must not stop halfway.
    ToTheEnd(&'static str),
    /// It carries on, so the sequel must allow for whatever has happened since.
    NotAtAll,
}

pub struct Errand {
    waiting: Waiting,
    progress: Arc<Progress>,
    pending: Pending<Sequel>,
    began: Instant,
}

impl App {
    pub(super) fn send_out<T: Send + 'static>(
        &mut self,
        waiting: Waiting,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let pending = Pending::start(&self.ctx, move || -> Sequel {
            let result = work(&shared);
            Box::new(|app| then(app, result))
        });
        match pending.poll_briefly() {
            Poll::Ready(Some(sequel)) => sequel(self),
            _ => self.errands.push(Errand { waiting, progress, pending, began: Instant::now() }),
        }
    }

    /// `failure` is the title over any error.
    pub(super) fn load<T: Send + 'static>(
        &mut self,
        failure: &'static str,
        work: impl FnOnce() -> Result<T, LevelError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.send_out(
            Waiting::Cancellable("Opening…"),
            |_| work(),
            move |app, read| match read {
                Ok(it) => then(app, it),
                Err(error) => app.prompt = Some(Prompt::Failed(failure, error)),
            },
        );
    }

    /// If it fails, `ask_again` offers another place.
    pub(super) fn store<T: Send + 'static>(
        &mut self,
        ask_again: fn(&mut Self),
        work: impl FnOnce() -> Result<T, LevelError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.send_out(
            Waiting::ToTheEnd("Saving…"),
            |_| work(),
            move |app, written| match written {
                Ok(it) => then(app, it),
                Err(error) => app.prompt = Some(Prompt::NotSaved(error, ask_again)),
            },
        );
    }

    /// Writes what `make` gives. The making is the slow part, and can be cancelled.
    pub(super) fn export(
        &mut self,
        path: std::path::PathBuf,
        ask_again: fn(&mut Self),
        make: impl FnOnce(&std::path::Path, &Progress) -> Result<Vec<u8>, LevelError> + Send + 'static,
    ) {
        let work = move |progress: &Progress| (make(&path, progress), path);
        self.send_out(Waiting::Exporting, work, move |app, (bytes, path)| {
            let message = Some(format!("Saved {}", path.display()));
            let write = move || bankshot_levels::file::write_atomically(&path, &bytes?);
            app.store(ask_again, write, |app, ()| app.workspace.hand_mut().message = message);
        });
    }

    pub(super) fn has_errands(&self) -> bool {
        !self.errands.is_empty()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.errands.iter().any(|it| it.waiting != Waiting::NotAtAll)
    }

    pub(super) fn is_writing(&self) -> bool {
        self.errands
            .iter()
            .any(|it| matches!(it.waiting, Waiting::ToTheEnd(_) | Waiting::Exporting))
    }

    /// Called before another tab comes to the front, which no sequel must take for its own.
    pub(super) fn settle_errands(&mut self) {
        self.errands.retain(|it| !matches!(it.waiting, Waiting::Cancellable(_)));
        self.take_sequels(Duration::MAX);
    }

    pub(super) fn finish_errands(&mut self) {
        self.take_sequels(Duration::ZERO);
        if !self.is_writing() && std::mem::take(&mut self.wants_to_quit) && self.prompt.is_none() {
            self.leave(Leave::Quit);
        }
    }

    /// A write gets `patience`.
    fn take_sequels(&mut self, patience: Duration) {
        for errand in std::mem::take(&mut self.errands) {
            let is_write = matches!(errand.waiting, Waiting::ToTheEnd(_));
            match errand.pending.wait(if is_write { patience } else { Duration::ZERO }) {
                Poll::Pending => self.errands.push(errand),
                Poll::Ready(Some(sequel)) => sequel(self),
                Poll::Ready(None) => {
                    let error =
                        LevelError::new("it stopped unexpectedly", "Report it, with the file.");
                    (self.prompt, self.after_save) =
                        (Some(Prompt::Failed("The work was not done", error)), None);
                }
            }
        }
    }

    pub(super) fn show_errand(&mut self) {
        let Some(place) = self.errands.iter().position(|it| it.waiting != Waiting::NotAtAll) else {
            return;
        };
        let (errand, ctx) = (&self.errands[place], &self.ctx);
        let title = match errand.waiting {
            Waiting::Cancellable(title) | Waiting::ToTheEnd(title) => title,
            _ => "Saving…",
        };
        let modal = Modal::new("errand".into());
        ctx.request_repaint_after_secs(0.05);
        if errand.began.elapsed() < UNNOTICED {
            modal.frame(Frame::NONE).backdrop_color(Color32::TRANSPARENT).show(ctx, |_| ());
            return;
        }
        let shown = modal.frame(crate::widgets::dialog_frame(ctx)).show(ctx, |ui| {
            ui.set_width(280.0);
            ui.horizontal(|ui| (ui.spinner(), ui.heading(title)));
            if let [done, all @ (1..)] = errand.progress.steps() {
                ui.add(
                    ProgressBar::new(done as f32 / all as f32).corner_radius(4).show_percentage(),
                );
            }
            !matches!(errand.waiting, Waiting::ToTheEnd(_))
                && (ui.button("Cancel").clicked() || ui.input(|it| it.key_pressed(Key::Escape)))
        });
        if shown.inner {
            self.errands.remove(place).progress.cancel();
            self.wants_to_quit = false;
        }
    }
}
