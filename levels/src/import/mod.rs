//! Readers of other games' levels. What they change or leave out goes into the level's notes.

pub mod crusades;
mod rectangles;

use std::collections::BTreeMap;

/// Counts what an import changed, so that a thousand shrubs make one note.
#[derive(Default)]
struct Notes {
    counts: BTreeMap<String, usize>,
}

impl Notes {
    const MOST: usize = 50;

    fn add(&mut self, note: impl Into<String>) {
        let mut note = note.into();
        if self.counts.len() >= Self::MOST && !self.counts.contains_key(&note) {
            note = "Other things were changed or left out".to_owned();
        }
        *self.counts.entry(note).or_default() += 1;
    }

    fn into_sentences(self) -> Vec<String> {
        let sentence = |(note, count)| match count {
            1 => format!("{note}."),
            _ => format!("{note} ({count} times)."),
        };
        self.counts.into_iter().map(sentence).collect()
    }
}
