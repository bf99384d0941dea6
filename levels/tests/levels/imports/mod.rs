//! Other games' files, written here from the descriptions of their formats.

mod crusades;
mod custom_tanks;
mod rebirth;
mod wanshot;

use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::pack::Pack;
use bankshot_levels::{AnyLevel, Level, LevelError};
use proptest::prelude::{Strategy, any, prop};

fn import(extension: &str, content: impl AsRef<[u8]>) -> Result<Pack, LevelError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Sample").with_extension(extension);
    std::fs::write(&path, content).unwrap();
    Pack::open(&path)
}

fn level(pack: &Pack, index: usize) -> Level<ArenaLevel> {
    let AnyLevel::Arena(level) = &pack.levels[index].opened.level else { panic!() };
    level.clone()
}

/// Such as "crusades/mint 4.5 2.5 270 enemy".
fn tanks(level: &Level<ArenaLevel>) -> Vec<String> {
    let tanks = level.content.tanks();
    tanks
        .map(|(_, it, tank)| {
            format!(
                "{} {} {} {} {}",
                tank.preset_name(),
                it.at.x,
                it.at.y,
                it.degrees,
                tank.team.name()
            )
        })
        .collect()
}

/// Whatever is imported can be saved as a pack of ours, and comes back the same.
fn assert_survives_conversion(pack: &Pack) {
    let zip = tempfile::Builder::new().suffix(".zip").tempfile().unwrap();
    std::fs::write(&zip, pack.zipped(zip.path()).unwrap()).unwrap();
    assert_eq!(Pack::open(zip.path()).unwrap(), *pack);
}

/// With some bytes cut out, and others from `alphabet` put in, at a few places.
fn mutated(original: Vec<u8>, alphabet: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let change = (
        any::<prop::sample::Index>(),
        0..5usize,
        prop::collection::vec(prop::sample::select(alphabet), 0..5),
    );
    prop::collection::vec(change, 1..4).prop_map(move |changes| {
        changes.into_iter().fold(original.clone(), |mut bytes, (place, cut, new)| {
            let start = place.index(bytes.len());
            bytes.splice(start..(start + cut).min(bytes.len()), new);
            bytes
        })
    })
}

fn assert_imports_or_says_where(extension: &str, bytes: &[u8]) {
    match import(extension, bytes) {
        Ok(pack) => assert_survives_conversion(&pack),
        Err(error) => assert!(
            error.line.is_some()
                || ["at byte", "in "].iter().any(|it| error.problem.starts_with(it)),
            "{error}"
        ),
    }
}

/// Refused with this cause, in memory that goes by the file's size and not by what it claims.
fn assert_refused_cheaply(extension: &str, content: impl AsRef<[u8]>, cause: &str) {
    let (bytes, mut error) = (content.as_ref(), None);
    let used = allocation_counter::measure(|| error = import(extension, bytes).err()).bytes_max;
    assert!(error.as_ref().is_some_and(|it| it.problem.contains(cause)), "{cause}: {error:?}");
    assert!(used < 2_000_000 + 8 * bytes.len() as u64, "{cause}: {used} bytes");
}
