use bankshot_levels::ItemId;
use glam::Vec2;

/// Something about a level that its designer should look at. It never stops a save or a playtest.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// A stable name for scripts, such as `no-player`.
    pub kind: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The piece at fault.
    pub item: Option<ItemId>,
    /// Where to look.
    pub at: Option<Vec2>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// The level does not play as it is drawn.
    Error,
}

/// The obvious way to be rid of a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub label: &'static str,
    pub remedy: Remedy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// The piece at fault gets this centre.
    Move(Vec2),
    /// One of its settings gets this value.
    Set(&'static str, f32),
    AddPlayer(Vec2),
}

impl Problem {
    pub fn new(severity: Severity, kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, severity, message: message.into(), item: None, at: None, fix: None }
    }

    pub fn of(self, item: ItemId, at: Vec2) -> Self {
        Self { item: Some(item), at: Some(at), ..self }
    }

    pub fn fixed_by(self, label: &'static str, remedy: Option<Remedy>) -> Self {
        Self { fix: remedy.map(|remedy| Fix { label, remedy }), ..self }
    }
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
