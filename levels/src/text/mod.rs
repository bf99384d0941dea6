//! The TOML of a level file, for every game.
//!
//! Reading goes through [`Fields`], which knows where each value stands. Writing goes through an
//! outline of [`Section`]s: printed whole for a new file, or compared with the outline of the file
//! that was opened so that only the differences are spliced into the author's text.

mod fields;
mod outline;
mod patch;
mod rows;

pub use fields::{Field, Fields, suggest};
pub use outline::Section;

use toml_edit::Document;

use crate::level::READERS;
use crate::{AnyLevel, Checks, Content, Level, LevelError, Proof, Shared, with_game};

/// The version of the level format that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;
const COMMON_KEYS: &[&str] = &[
    "format",
    "game",
    "name",
    "author",
    "briefing",
    "import_notes",
    Checks::SECTION,
    Proof::SECTION,
];

/// The text that a level was read from. Every save starts from it again, so whatever undo brings
/// back returns in the author's own spelling.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    outline: Vec<Section>,
}

impl Source {
    pub(crate) fn new(text: &str, outline: Vec<Section>) -> Self {
        Self { text: text.to_owned(), outline }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

pub fn read(text: &str) -> Result<(AnyLevel, Source), LevelError> {
    read_in_pack(text, &Shared::default())
}

pub(crate) fn read_in_pack(text: &str, shared: &Shared) -> Result<(AnyLevel, Source), LevelError> {
    let level = with_root(text, "the level", |root| {
        let game = root.require("game", "game = \"arena\"")?;
        let (_, read_game) = READERS[game.choice(READERS.iter().map(|(name, _)| *name))?];
        read_game(root, shared)
    })?;
    let source = Source::new(text, with_game!(&level, level => outline(level)));
    Ok((level, source))
}

/// Reads the top of a file in a format that this release knows. Messages call it `title`.
pub(crate) fn with_root<T>(
    text: &str,
    title: &str,
    read: impl FnOnce(&Fields<'_>) -> Result<T, LevelError>,
) -> Result<T, LevelError> {
    let document = parse(text)?;
    let root = Fields::root(text, title, document.as_table())?;
    check_format(root.require("format", "format = 1")?, title)?;
    read(&root)
}

/// The level as text: `source` with the edited lines changed, or a new file without one.
pub fn write<C: Content>(level: &Level<C>, source: Option<&Source>) -> Result<String, LevelError> {
    render(&outline(level), source)
}

pub(crate) fn render(outline: &[Section], source: Option<&Source>) -> Result<String, LevelError> {
    match source {
        Some(source) => patch::apply(&source.text, &source.outline, outline),
        None => Ok(outline::print(outline)),
    }
}

fn parse(text: &str) -> Result<Document<&str>, LevelError> {
    // Each of these can cost the parser half a kilobyte. The largest level has fewer than half as many.
    const MOST_MARKS: usize = 1_000_000;
    if text.bytes().filter(|byte| b"=,.[{".contains(byte)).count() > MOST_MARKS {
        return Err(LevelError::new(
            "the file has more values than any level can",
            "Check that it is a level.",
        ));
    }
    Document::parse(text).map_err(|error| {
        LevelError::new(
            format!("this is not valid TOML: {}", error.message().trim_end().replace('\n', ", ")),
            "Write each line as `key = value`, with text in straight quotes and a point in decimals.",
        )
        .at(text, error.span().map_or(0, |span| span.start))
    })
}

fn check_format(field: Field<'_>, title: &str) -> Result<(), LevelError> {
    let version = field.finite()?;
    if version == f64::from(FORMAT) {
        Ok(())
    } else if version > f64::from(FORMAT) {
        Err(field.error(
            format!("{title} is in format {version}, and this Bankshot reads format {FORMAT}"),
            "Open it with a newer Bankshot.",
        ))
    } else {
        Err(field.error(format!("there is no format {version}"), "Write `format = 1`."))
    }
}

pub(crate) fn read_level<C: Content>(
    root: &Fields<'_>,
    shared: &Shared,
) -> Result<Level<C>, LevelError> {
    root.allow_only(&[COMMON_KEYS, C::SECTIONS].concat())?;
    let name_or = |key, default| root.get(key).map_or(Ok(default), Field::name).map(str::to_owned);
    let notes = root
        .get("import_notes")
        .map_or(Ok(Vec::new()), |it| it.texts_within(crate::limits::DESCRIPTION_CHARS))?;
    Ok(Level {
        name: name_or("name", Level::<C>::DEFAULT_NAME)?,
        author: name_or("author", "")?,
        briefing: name_or("briefing", "")?,
        import_notes: notes.into_iter().map(str::to_owned).collect(),
        content: C::read(root, shared)?,
        checks: Checks::read(root)?,
        proof: Proof::read(root),
    })
}

fn outline<C: Content>(level: &Level<C>) -> Vec<Section> {
    let header = Section::root()
        .number("format", FORMAT as f32)
        .text("game", C::GAME)
        .text("name", level.name.trim())
        .text("author", level.author.trim());
    let briefing = level.briefing.trim();
    let header = if briefing.is_empty() { header } else { header.text("briefing", briefing) };
    let notes = level.import_notes.iter().map(String::as_str);
    let header =
        if level.import_notes.is_empty() { header } else { header.texts("import_notes", notes) };
    std::iter::once(header)
        .chain(level.content.sections())
        .chain(level.checks.sections())
        .chain([Proof::section(level.proof.as_ref())])
        .collect()
}

/// The spelling in which keys and choices are compared: `Shell-Speed` is `shell_speed`.
pub fn canonical(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}
