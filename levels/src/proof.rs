use std::sync::Arc;

use crate::text::{Fields, Section};

/// A run that wins a level. Only the runtime can say whether it still does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The fingerprint of the content that it was made on, in hexadecimal.
    pub level: String,
    /// The match's seed and inputs, packed by the runtime.
    pub recording: Arc<str>,
}

impl Proof {
    pub(crate) const SECTION: &str = "proof";

    /// A damaged one is merely stale, and must not stop its level from opening.
    pub(crate) fn read(root: &Fields<'_>) -> Option<Self> {
        let table = root.get(Self::SECTION)?.table().ok()?;
        let text =
            |key| table.get(key).and_then(|it| it.text_within(usize::MAX).ok()).unwrap_or_default();
        Some(Self { level: text("level").to_owned(), recording: text("recording").into() })
    }

    pub(crate) fn section(proof: Option<&Self>) -> Section {
        let table = Section::table(Self::SECTION);
        proof.into_iter().fold(table, |table, it| {
            table.text("level", &it.level).text("recording", &it.recording)
        })
    }
}
