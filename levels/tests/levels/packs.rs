use std::fs;
use std::io::{Cursor, Write as _};
use std::path::Path;

use bankshot_levels::pack::Pack;
use bankshot_levels::{AnyLevel, LevelError, file};
use zip::write::SimpleFileOptions;

const LEVEL: &str = "format = 1\ngame = 'arena'\nname = 'One'\n[board]\ntiles = '....'\n\n# The boss.\n[[bot]]\npreset = 'Big Boss'\nat = [2.5, 0.5]\n";
const BOSS: &str =
    "[[preset]]\nname = 'big boss'\nbase = 'black'\ncolour = '#A01020'\nhealth = 5\n";

fn manifest(levels: &str) -> String {
    format!(
        "# Mine.\nformat = 1\nname = 'Trial'\nversion = 1.10\nlicense = 'CC0'\nlevels = [{levels}]\n{BOSS}"
    )
}

fn zipped<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Pack, LevelError> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    open_zip(&zip.finish().unwrap().into_inner())
}

fn open_zip(bytes: &[u8]) -> Result<Pack, LevelError> {
    let file = tempfile::Builder::new().suffix(".ZIP").tempfile().unwrap();
    fs::write(&file, bytes).unwrap();
    Pack::open(file.path())
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.toml"), manifest("'one.toml'")).unwrap();
    fs::write(folder.path().join("One.TOML"), LEVEL).unwrap();
    folder
}

fn boss_health(level: &AnyLevel) -> f32 {
    let AnyLevel::Arena(level) = level else { panic!() };
    level.content.tanks().next().unwrap().2.settings().health
}

#[test]
fn a_zip_from_any_system_reads_like_its_folder() {
    let clean = Pack::open(folder().path()).unwrap();
    assert_eq!(
        (&*clean.about.version, &*clean.about.licence, boss_health(&clean.levels[0].opened.level)),
        ("1.10", "CC0", 5.0)
    );
    assert_eq!(open_zip(&clean.zipped(Path::new("")).unwrap()).unwrap(), clean);
    let (windows_text, mac_text) = (
        format!("\u{feff}{}", manifest("'.\\Maps\\one.toml'").replace('\n', "\r\n")),
        manifest("'caf\u{e9}.toml'"),
    );
    let windows = zipped([
        ("Trial\\PACK.TOML", &*windows_text),
        ("Trial\\maps\\One.toml", LEVEL),
        ("Trial\\Thumbs.db", "\0"),
    ]);
    let mac = zipped([
        ("__MACOSX/pack.toml", "\0"),
        ("My pack/.DS_Store", "\0"),
        ("My pack/._pack.toml", "\0"),
        ("My pack/pack.toml", &mac_text),
        ("My pack/cafe\u{301}.toml", LEVEL),
    ]);
    for pack in [windows.unwrap(), mac.unwrap()] {
        assert_eq!(
            (&pack.about, &pack.levels[0].opened.level),
            (&clean.about, &clean.levels[0].opened.level)
        );
    }
}

#[test]
fn no_name_leads_out_of_the_pack() {
    for name in [
        "../one.toml",
        "a/../../one.toml",
        "/etc/one.toml",
        "C:\\one.toml",
        "..\\one.toml",
        "a/.. /one.toml",
        "one.sh",
        "pack.toml",
    ] {
        let error = zipped([("pack.toml", &*manifest(&format!("'{name}'")))]).unwrap_err();
        assert_eq!(error.line, Some(6), "{name}: {error}");
    }
    let mut pack = Pack::open(folder().path()).unwrap();
    let named = file::Opened::from_text(
        "format = 1\ngame = 'arena'\nname = '../../Pack'\n[board]\ntiles = '.'",
    )
    .unwrap();
    pack.insert(9, named, |_| false).unwrap();
    assert_eq!(pack.levels[1].file(), "pack-2.toml");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_neither_read_nor_written() {
    let (inside, outside) = (folder(), folder());
    let pack = Pack::open(inside.path()).unwrap();
    fs::remove_file(inside.path().join("One.TOML")).unwrap();
    std::os::unix::fs::symlink(outside.path().join("One.TOML"), inside.path().join("one.toml"))
        .unwrap();
    assert!(Pack::open(inside.path()).unwrap_err().problem.contains("leads out"));
    assert!(pack.save_folder(inside.path(), None).unwrap_err().problem.contains("leads out"));
}

#[test]
fn a_broken_pack_names_its_file_and_the_cause() {
    let one = manifest("'one.toml'");
    let cases = [
        (zipped([("pack.toml", &*one)]), "one.toml: the pack has no such file"),
        (
            zipped([("pack.toml", &*one), ("one.toml", &LEVEL.replace("Big Boss", "big bos"))]),
            "one.toml:9: `preset` cannot be `big bos`. Did you mean `big_boss`?",
        ),
        (
            zipped([("pack.toml", &*one.replace("version", "verison"))]),
            "pack.toml:4: the manifest has no key `verison`",
        ),
        (zipped([("one.toml", LEVEL)]), "no pack.toml"),
        (open_zip(b"PK\x03\x04 cut short"), "cannot read it"),
    ];
    for (result, message) in cases {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn limits_admit_their_own_value_and_no_more() {
    let pack_of = |count: usize, level: &str| {
        let names: Vec<_> = (0..count).map(|it| format!("{it}.toml")).collect();
        let listing = manifest(&names.iter().map(|it| format!("'{it}',")).collect::<String>());
        zipped(names.iter().map(|it| (it.as_str(), level)).chain([("pack.toml", listing.as_str())]))
    };
    assert_eq!(pack_of(1_000, LEVEL).unwrap().levels.len(), 1_000);
    assert!(pack_of(1_001, LEVEL).unwrap_err().problem.contains("1000 levels"));
    let padded = |bytes| format!("{LEVEL}#{}", " ".repeat(bytes));
    assert!(pack_of(1, &padded(17 << 20)).unwrap_err().problem.contains("16 MiB"));
    assert!(pack_of(18, &padded(15 << 20)).unwrap_err().problem.contains("256 MiB"));
}

#[test]
fn saving_a_folder_touches_only_what_changed_and_keeps_other_peoples_text() {
    let folder = folder();
    let (saved, read) = (Pack::open(folder.path()).unwrap(), |name| {
        fs::read_to_string(folder.path().join(name)).unwrap()
    });
    let mut pack = saved.clone();
    pack.about.name = "Final".to_owned();
    pack.insert(0, saved.levels[0].opened.clone(), |_| false).unwrap();
    fs::write(folder.path().join("One.TOML"), format!("{LEVEL}# Theirs.\n")).unwrap();
    fs::write(folder.path().join("one-2.toml"), "unlisted").unwrap();
    assert_eq!(pack.save_folder(folder.path(), Some(&saved)).unwrap().len(), 1);
    assert!(
        read("One.TOML").ends_with("# Theirs.\n")
            && read("one-2.toml.bak") == "unlisted"
            && read("one-2.toml") == LEVEL
    );
    assert_eq!(
        read("pack.toml"),
        manifest("\n  \"one-2.toml\",\n  \"one.toml\",\n").replace("'Trial'", "\"Final\"")
    );
    assert_eq!(Pack::open(&folder.path().join("pack.toml")).unwrap(), pack);
}

#[test]
fn a_level_uses_its_packs_presets_in_place_and_takes_a_copy_when_it_leaves() {
    let (folder, elsewhere) = (folder(), tempfile::tempdir().unwrap());
    let opened = file::open(&folder.path().join("One.TOML")).unwrap();
    let (AnyLevel::Arena(level), source) = (&opened.level, opened.source.as_ref()) else {
        panic!()
    };
    assert_eq!(file::save(&folder.path().join("two.toml"), level, source).unwrap(), LEVEL);
    let away = elsewhere.path().join("one.toml");
    assert!(file::save(&away, level, source).unwrap().starts_with(LEVEL));
    assert_eq!(boss_health(&file::open(&away).unwrap().level), 5.0);
    let fingerprint = |path: &Path| Pack::open(path).unwrap().levels[0].fingerprint();
    assert_eq!(fingerprint(&away), fingerprint(folder.path()));
    fs::write(
        folder.path().join("pack.toml"),
        manifest("'one.toml'").replace("health = 5", "health = 6"),
    )
    .unwrap();
    assert_ne!(fingerprint(&away), fingerprint(folder.path()));
}

#[test]
fn a_level_never_changes_its_meaning_unnoticed_beside_a_manifest() {
    let (folder, grey) =
        (folder(), file::Opened::from_text(&LEVEL.replace("Big Boss", "grey")).unwrap());
    let (AnyLevel::Arena(level), path) = (&grey.level, |name| folder.path().join(name)) else {
        panic!()
    };
    assert!(file::save(&path("Pack.toml"), level, None).unwrap_err().problem.contains("manifest"));
    fs::write(path("pack.toml"), manifest("").replace("big boss", "grey")).unwrap();
    assert!(
        file::save(&path("two.toml"), level, None)
            .unwrap_err()
            .problem
            .contains("means something else")
    );
    fs::write(path("pack.toml"), "broken").unwrap();
    assert!(file::open(&path("One.TOML")).unwrap_err().problem.contains("the manifest beside it"));
}

#[test]
fn a_flood_of_values_is_refused_before_it_is_parsed() {
    let flood = format!("name = [{}]", "{a=1},".repeat(400_000));
    assert!(file::Opened::from_text(&flood).unwrap_err().problem.contains("more values"));
}
