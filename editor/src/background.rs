//! Work that the window never waits for.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

/// The answer to the latest question that a thread has got round to.
pub struct Background<Q, A> {
    /// The question that is being answered, or else that was.
    asked: Option<Q>,
    coming: Option<Receiver<A>>,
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
        match self.coming.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return self.is_current = false,
            Some(answer) => (self.answer, self.coming) = (answer.ok(), None),
            None => {}
        }
        self.is_current = self.asked.as_ref() == Some(question);
        if !self.is_current {
            let ((sender, coming), ctx, question) =
                (mpsc::channel(), ctx.clone(), question.clone());
            (self.asked, self.coming) = (Some(question.clone()), Some(coming));
            std::thread::spawn(move || {
                _ = sender.send(work(&question));
                ctx.request_repaint();
            });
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
