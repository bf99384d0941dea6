use bankshot_levels::arena::{Aim, Rules, TankSettings, presets};
use bankshot_levels::settings::Settings;
use bankshot_levels::{STARTER_LEVEL, file, limits, text};
use glam::Vec2;
use proptest::prelude::{any, proptest};

use crate::{TYPED, read, seeded};

fn error_after(from: &str, to: &str) -> String {
    assert!(TYPED.contains(from));
    text::read(&TYPED.replacen(from, to, 1)).unwrap_err().to_string()
}

#[test]
fn a_typed_level_says_what_its_author_meant() {
    let (level, _) = read(TYPED);
    assert_eq!((level.name.as_str(), level.author.as_str()), ("Typed", ""));
    assert_eq!(level.content.tiles.spelt(), ["#####", "#.O=#", "#%..#"]);
    let tanks: Vec<_> = level.content.tanks().collect();
    let teams: Vec<_> = tanks.iter().map(|(.., tank)| tank.team.name()).collect();
    assert_eq!(teams, ["players", "enemies", "red"]);
    let (_, piece, sniper) = tanks[1];
    assert_eq!((piece.at, piece.degrees), (Vec2::new(3.5, 2.5), 270.0));
    let settings = sniper.settings();
    assert_eq!((settings.shell_speed, settings.aim, settings.ricochets), (9.0, Aim::Direct, 2));
}

#[test]
fn the_ways_people_save_and_type_make_no_difference() {
    let (clean, _) = read(TYPED);
    for variant in [
        format!("\u{feff}{TYPED}"),
        TYPED.replace('\n', "\r\n"),
        TYPED.replace('\n', "  \n\n"),
        TYPED.trim_end().to_owned(),
        TYPED.replace("9.0", "9").replace("format = 1", "format = 1.0"),
        TYPED.replace("shell_speed", "Shell-Speed").replace("[[bot]]", "[[Bot]]"),
        TYPED
            .replace("\"green\"", "\" Green \"")
            .replace("\"arena\"", "\"ARENA\"")
            .replace("red", "Red"),
        TYPED.replace(".O=", ".o="),
    ] {
        assert_eq!(read(&variant).0, clean, "{variant}");
    }
}

#[test]
fn errors_name_the_line_and_the_remedy() {
    for (from, to, expected) in [
        (
            "shell_speed",
            "shel_sped",
            "line 22: [[bot]] has no key `shel_sped`. Did you mean `shell_speed`?",
        ),
        ("format", "fromat", "line 2: the level has no key `fromat`. Did you mean `format`?"),
        ("[[wall]]", "[[walls]]", "line 25: the level has no key `walls`. Did you mean `wall`?"),
        ("\"green\"", "\"gren\"", "line 18: `preset` cannot be `gren`. Did you mean `green`?"),
        (
            "9.0",
            "900",
            "line 22: `shell_speed` cannot be `900`. Write a number from 1 to 60 tiles/s.",
        ),
        ("9.0", "nan", "line 22: `shell_speed` cannot be `nan`. Write a number"),
        (
            "9.0",
            "\"9\"",
            "line 22: `shell_speed` cannot be the text `9`. Write a number, with no quotes.",
        ),
        (
            "shell_speed = 9.0",
            "ricochets = 1.5",
            "line 22: `ricochets` cannot be `1.5`. Write a whole number",
        ),
        ("9.0", "9,5", "line 22: this is not valid TOML"),
        ("[1.5, 1.5]", "[1.5, inf]", "line 14: `at` cannot be `[1.5, inf]`. Write two numbers"),
        ("at = [1.5, 1.5]", "", "line 13: [[player]] lacks `at`. Add `at = [2.5, 4.5]`."),
        ("at = [1.5, 1.5]", "at = [1, 1]\nlead = 5", "line 15: only a bot has `lead`."),
        (
            "[[player]]",
            "[player]",
            "line 13: `player` cannot be a table. Write each one under its own [[player]]",
        ),
        ("#%..#", "#%.#", "line 10: row 3 has 4 tiles, and the rows above it have 5."),
        ("#.O=#", "#.0=#", "line 9: `0` in row 2, column 3 is not a tile. Use `.` floor, `#` wall"),
        ("aim =", "AIM = \"bank\"\naim =", "line 24: `AIM` and `aim` are the same key."),
        ("\"green\"", "\"\\u001b[2J\"", "line 18: `preset` cannot be `\\u{1b}[2J`."),
    ] {
        let error = error_after(from, to);
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_newer_format_is_refused_by_name_before_its_keys_are_judged() {
    assert_eq!(
        error_after("format = 1", "format = 2\nweather = 1"),
        "line 2: the level is in format 2, and this Bankshot reads format 1. Open it with a newer Bankshot."
    );
}

#[test]
fn limits_admit_their_own_value_and_no_more() {
    let level = |columns: usize, rows: usize, tanks: usize| {
        let board = (".".repeat(columns) + "\n").repeat(rows);
        let tanks = "[[player]]\nat = [1, 1]\n".repeat(tanks);
        text::read(&format!(
            "format = 1\ngame = 'arena'\n[board]\ntiles = '''\n{board}'''\n{tanks}"
        ))
    };
    assert!(level(512, 512, 2_000).is_ok());
    assert!(level(513, 1, 0).unwrap_err().problem.contains("512 x 512"));
    assert!(level(1, 513, 0).unwrap_err().problem.contains("512 x 512"));
    assert!(level(1, 1, 2_001).unwrap_err().problem.contains("2000 tanks"));

    let file = tempfile::NamedTempFile::new().unwrap();
    let padded = TYPED.to_owned() + &" ".repeat(limits::FILE_BYTES as usize - TYPED.len());
    std::fs::write(&file, &padded).unwrap();
    assert!(file::open(file.path()).is_ok());
    std::fs::write(&file, padded + " ").unwrap();
    assert!(file::open(file.path()).unwrap_err().problem.contains("16 MiB"));
}

#[test]
fn text_in_another_encoding_is_refused_with_its_file_and_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"format = 1\nname = \"Caf\xe9\"").unwrap();
    let error = file::open(file.path()).unwrap_err().to_string();
    assert!(
        error.starts_with(&format!("{}:2: this is not UTF-8", file.path().display())),
        "{error}"
    );
}

#[test]
fn defaults_and_presets_are_within_their_ranges() {
    fn check<S: Settings>(name: &str, settings: &S) {
        for setting in S::ALL {
            let value = (setting.get)(settings);
            assert_eq!(setting.range.nearest(value), value, "{name}: {}", setting.key);
        }
    }
    check("rules", &Rules::DEFAULT);
    check("player", &TankSettings::DEFAULT);
    presets::bots().for_each(|preset| check(preset.name, &preset.settings));
}

#[test]
fn the_starter_level_has_a_player_and_bots() {
    let (level, _) = read(STARTER_LEVEL);
    let presets: Vec<_> =
        level.content.tanks().map(|(.., tank)| tank.driver.preset().name).collect();
    assert_eq!(presets, ["player", "brown", "grey", "teal"]);
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_damaged_file_reads_or_says_where(at in 0..TYPED.len(), cut in 0..12usize, junk in any::<char>()) {
        let damaged = format!("{}{junk}{}", &TYPED[..at], &TYPED[(at + cut).min(TYPED.len())..]);
        if let Err(error) = text::read(&damaged) {
            assert!(error.line.is_some() && !error.remedy.is_empty(), "{error}");
        }
    }
}
