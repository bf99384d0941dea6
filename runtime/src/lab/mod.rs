//! What can be learnt about a level without a person playing it.

use bankshot_levels::ItemId;

/// Something about a level that its designer should look at. It never stops a save or a playtest.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// A stable name for scripts, such as `no-player`.
    pub kind: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The piece at fault.
    pub item: Option<ItemId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// The level does not play as it is drawn.
    Error,
}

impl Severity {
    /// A stable name for scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}
