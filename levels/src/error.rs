use std::fmt;
use std::path::{Path, PathBuf};

/// Why a level could not be read or saved: where, what is wrong, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LevelError {
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<usize>,
    pub problem: String,
    pub remedy: String,
}

impl LevelError {
    pub fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { file: None, line: None, problem: problem.into(), remedy: remedy.into() }
    }

    pub fn unwritable(file: &Path, cause: &std::io::Error) -> Self {
        let remedy = "Choose a folder that exists, is writable and has room.";
        Self::new(format!("cannot write it: {cause}"), remedy).in_file(file)
    }

    /// Places the error on the line of `text` that holds byte `offset`.
    pub(crate) fn at(self, text: impl AsRef<[u8]>, offset: usize) -> Self {
        let breaks = text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count();
        Self { line: Some(breaks + 1), ..self }
    }

    /// Names the part of a file that has no lines to go by.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self { problem: format!("in {part}, {}", self.problem), ..self }
    }

    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}. {}", self.problem, self.remedy)
    }
}

/// A piece of a stranger's file, made short and inert enough to stand in a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    let shown: String = text.chars().take(SHOWN_CHARS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}
