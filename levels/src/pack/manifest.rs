//! `pack.toml`.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Pack, shelf};
use crate::error::quoted;
use crate::text::{self, Field, Section, Source};
use crate::{LevelError, Shared, file, limits};

pub const MANIFEST: &str = "pack.toml";

#[derive(Clone, Debug, PartialEq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub description: String,
    pub version: String,
    pub licence: String,
    pub lives: u32,
    /// An extra life comes after every this many levels. 0 is never.
    pub extra_life_every: u32,
    /// After the last level, the first comes round again.
    pub endless: bool,
}

impl Default for About {
    fn default() -> Self {
        let [author, description, licence] = Default::default();
        Self {
            name: "Untitled pack".to_owned(),
            author,
            description,
            version: "1".to_owned(),
            licence,
            lives: 3,
            extra_life_every: 5,
            endless: false,
        }
    }
}

pub(super) struct Manifest {
    pub about: About,
    pub files: Vec<String>,
    pub shared: Shared,
    pub source: Source,
}

pub(crate) fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

pub(crate) fn too_many_levels() -> LevelError {
    LevelError::new(
        format!("a pack can hold {} levels at most", limits::PACK_LEVELS),
        "Split it in two.",
    )
}

pub(super) fn read(text: &str) -> Result<Manifest, LevelError> {
    text::with_root(text, "the manifest", |root| {
        let keys = [
            "format",
            "name",
            "author",
            "description",
            "version",
            "licence",
            "license",
            "lives",
            "extra_life_every",
            "endless",
            "levels",
        ];
        root.allow_only(&[&keys, Shared::SECTIONS].concat())?;
        let (short, usual) =
            (|key| root.get(key).map_or(Ok(""), Field::name).map(str::to_owned), About::default());
        let about = About {
            name: root.require("name", "name = \"My pack\"")?.name()?.to_owned(),
            author: short("author")?,
            description: root
                .get("description")
                .map_or(Ok(""), |it| it.text_within(limits::DESCRIPTION_CHARS))?
                .to_owned(),
            version: root
                .get("version")
                .map_or(Ok(usual.version.as_str()), Field::name_or_number)?
                .to_owned(),
            licence: short(if root.get("licence").is_some() { "licence" } else { "license" })?,
            lives: root.get("lives").map_or(Ok(usual.lives), |it| it.whole(1..=limits::LIVES))?,
            extra_life_every: root
                .get("extra_life_every")
                .map_or(Ok(usual.extra_life_every), |it| {
                    it.whole(0..=limits::PACK_LEVELS as u32)
                })?,
            endless: root.get("endless").map_or(Ok(false), Field::switch)?,
        };
        let files = files(root.require("levels", "levels = [\"first.toml\"]")?)?;
        let shared = Shared::read(root)?;
        let source = Source::new(text, outline(&about, files.iter().map(String::as_str), &shared));
        Ok(Manifest { about, files, shared, source })
    })
}

fn files(field: Field<'_>) -> Result<Vec<String>, LevelError> {
    let (names, mut seen) = (field.names()?, BTreeSet::from([shelf::key(MANIFEST)]));
    if names.len() > limits::PACK_LEVELS {
        let error = too_many_levels();
        return Err(field.error(error.problem, error.remedy));
    }
    let checked = |name: &str| {
        let file = name.replace('\\', "/").trim_start_matches("./").to_owned();
        let is_plain = |part: &str| {
            !part.trim_matches(['.', ' ']).is_empty()
                && !part.contains(|it: char| it == ':' || it.is_control())
        };
        if !file.split('/').all(is_plain) || !file::has_extension(Path::new(&file), file::EXTENSION)
        {
            Err(field.error(
                format!("{} is not a level file inside the pack", quoted(name)),
                "Name a `.toml` file beside the manifest, or in a folder there.",
            ))
        } else if !seen.insert(shelf::key(&file)) {
            Err(field.error(
                format!("{} is listed twice, or is the manifest", quoted(name)),
                "Give each level a file of its own.",
            ))
        } else {
            Ok(file)
        }
    };
    names.into_iter().map(checked).collect()
}

fn outline<'a>(
    about: &About,
    files: impl Iterator<Item = &'a str>,
    shared: &Shared,
) -> Vec<Section> {
    let header = Section::root()
        .number("format", text::FORMAT as f32)
        .text("name", about.name.trim())
        .text("author", about.author.trim())
        .text("description", about.description.trim())
        .text("version", about.version.trim())
        .text("licence", about.licence.trim())
        .number("lives", about.lives as f32)
        .number("extra_life_every", about.extra_life_every as f32)
        .switch("endless", about.endless)
        .texts("levels", files);
    std::iter::once(header).chain(shared.sections()).collect()
}

pub(super) fn write(pack: &Pack) -> Result<String, LevelError> {
    let files = pack.levels.iter().map(|level| level.file());
    text::render(&outline(&pack.about, files, &pack.shared), pack.manifest.as_deref())
}
