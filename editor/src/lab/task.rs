//! Long work that shows its progress and can be cancelled.

use std::sync::Arc;
use std::task::Poll;

use bankshot_runtime::lab::{Cancelled, Progress};
use egui::{Button, Color32, Context, ProgressBar, RichText, Ui};

use crate::background::Pending;
use crate::widgets::ACCENT;

/// Keeps its last answer, with the question that it belongs to, until the next is ready.
pub struct Task<Q, A> {
    running: Option<Running<Q, A>>,
    done: Option<(Q, A)>,
}

struct Running<Q, A> {
    progress: Arc<Progress>,
    coming: Pending<Result<(Q, A), Cancelled>>,
}

impl<Q, A> Drop for Running<Q, A> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<Q, A> Default for Task<Q, A> {
    fn default() -> Self {
        Self { running: None, done: None }
    }
}

impl<Q: Send + 'static, A: Send + 'static> Task<Q, A> {
    /// Any work that is under way is cancelled.
    pub fn start(
        &mut self,
        ctx: &Context,
        question: Q,
        work: impl FnOnce(&Q, &Progress) -> Result<A, Cancelled> + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let coming = Pending::start(ctx, move || work(&question, &shared).map(|it| (question, it)));
        self.running = Some(Running { progress, coming });
    }

    pub fn is_running(&mut self) -> bool {
        if let Some(Poll::Ready(done)) = self.running.as_ref().map(|it| it.coming.poll()) {
            (self.done, self.running) = (done.and_then(Result::ok).or(self.done.take()), None);
        }
        self.running.is_some()
    }

    pub fn done(&self) -> Option<&(Q, A)> {
        self.done.as_ref()
    }

    pub fn take(&mut self) -> Option<(Q, A)> {
        self.is_running();
        self.done.take()
    }

    /// The button that starts it, or its progress and a button that cancels it. True on a start.
    pub fn button(&mut self, ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
        ui.add_space(4.0);
        if !self.is_running() {
            let button = Button::new(RichText::new(label).color(Color32::BLACK))
                .fill(ACCENT)
                .min_size(egui::vec2(ui.available_width(), 26.0));
            return ui.add_enabled(is_enabled, button).clicked();
        }
        let [done, all] = self.running.as_ref().map_or([0, 1], |it| it.progress.steps());
        ui.horizontal(|ui| {
            ui.set_min_height(26.0);
            if ui.button("Cancel").clicked() {
                self.running = None;
            }
            ui.add(
                ProgressBar::new(done as f32 / all.max(1) as f32)
                    .corner_radius(4)
                    .text(format!("{done} of {all}")),
            );
        });
        ui.ctx().request_repaint_after_secs(0.1);
        false
    }
}
