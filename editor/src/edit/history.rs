/// A value with undo and redo. Edits of the same name join into one step until it is sealed.
#[derive(Debug)]
pub struct History<T> {
    present: T,
    /// Each step's name, and the value on its far side.
    past: Vec<(String, T)>,
    future: Vec<(String, T)>,
    /// The step that is still being made.
    open: Option<(String, T)>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new(), future: Vec::new(), open: None }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    pub fn edit(&mut self, name: &str) -> &mut T {
        if self.open.as_ref().is_none_or(|(open, _)| open != name) {
            self.seal();
            self.open = Some((name.to_owned(), self.present.clone()));
        }
        &mut self.present
    }

    /// Ends the open step. One that changed nothing leaves no mark, and keeps what could be redone.
    pub fn seal(&mut self) {
        match self.open.take() {
            Some((_, before)) if before == self.present => {}
            Some(step) => {
                self.past.push(step);
                self.future.clear();
            }
            None => {}
        }
    }

    /// Takes back the open step, as if it had never been begun.
    pub fn cancel(&mut self) {
        if let Some((_, before)) = self.open.take() {
            self.present = before;
        }
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.open.as_ref().or(self.past.last()).map(|(name, _)| name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.future.last().map(|(name, _)| name.as_str())
    }

    /// How many steps are done, and how many there are with those that can be redone.
    pub fn counts(&self) -> (usize, usize) {
        (self.past.len(), self.past.len() + self.future.len())
    }

    /// Of a step, counted from the first.
    pub fn name(&self, step: usize) -> &str {
        self.past.iter().chain(self.future.iter().rev()).nth(step).map_or("", |(name, _)| name)
    }

    pub fn undo(&mut self) {
        self.seal();
        Self::travel(&mut self.past, &mut self.present, &mut self.future);
    }

    pub fn redo(&mut self) {
        self.seal();
        Self::travel(&mut self.future, &mut self.present, &mut self.past);
    }

    fn travel(from: &mut Vec<(String, T)>, present: &mut T, to: &mut Vec<(String, T)>) {
        if let Some((name, value)) = from.pop() {
            to.push((name, std::mem::replace(present, value)));
        }
    }
}
