//! Work that the window never waits for.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Poll;
use std::time::Duration;

use egui::Context;

/// What a thread will come up with. The window is woken when it has.
pub struct Pending<T>(Receiver<T>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, coming), ctx) = (mpsc::channel(), ctx.clone());
        std::thread::spawn(move || {
            _ = sender.send(work());
            ctx.request_repaint();
        });
        Self(coming)
    }

    /// Ready with nothing if the thread failed.
    pub fn poll(&self) -> Poll<Option<T>> {
        self.wait(Duration::ZERO)
    }

    /// Gives it a part of this frame, so that quick work is simply done.
    pub fn poll_briefly(&self) -> Poll<Option<T>> {
        self.wait(Duration::from_millis(4))
    }

    pub fn wait(&self, most: Duration) -> Poll<Option<T>> {
        match self.0.recv_timeout(most) {
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}

/// The answer to the latest question that a thread has got round to.
pub struct Background<Q, A> {
    /// The question that is being answered, or else that was.
    asked: Option<Q>,
    coming: Option<Pending<A>>,
    answer: Option<A>,
    is_current: bool,
}

impl<Q, A> Default for Background<Q, A> {
    fn default() -> Self {
        Self { asked: None, coming: None, answer: None, is_current: false }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Background<Q, A> {
    /// Call it each frame. One question is worked on at a time, and those in between are skipped.
    pub fn ask(&mut self, ctx: &Context, question: &Q, work: fn(&Q) -> A) {
        match self.coming.as_ref().map(Pending::poll) {
            Some(Poll::Pending) => return self.is_current = false,
            Some(Poll::Ready(answer)) => (self.answer, self.coming) = (answer, None),
            None => {}
        }
        self.is_current = self.asked.as_ref() == Some(question);
        if !self.is_current {
            let question = self.asked.insert(question.clone()).clone();
            self.coming = Some(Pending::start(ctx, move || work(&question)));
        }
    }

    /// It may be that of an earlier question.
    pub fn answer(&self) -> Option<&A> {
        self.answer.as_ref()
    }

    pub fn is_current(&self) -> bool {
        self.is_current
    }
}
