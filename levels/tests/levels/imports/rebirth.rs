use std::f32::consts::FRAC_PI_2;
use std::io::Write as _;

use bankshot_levels::arena::{Preset, Rules};
use bankshot_levels::settings::Settings as _;
use proptest::prelude::proptest;

use super::{
    assert_imports_or_says_where, assert_refused_cheaply, assert_survives_conversion, import,
    level, mutated, tanks,
};
use crate::seeded;

const JSON: &str = r#"{"format": 1, "name": "Gate", "note": "Go.", "grantsExtraLife": true, "width": 4, "height": 2.0,
"tanks": [{"x": 0, "y": 1, "facing": "Right", "team": "Blue", "player": "Red"}, {"x": 3, "y": 1, "facing": 1, "team": "1", "tier": "ruby"},
  {"x": 2, "y": 1, "facing": "Up", "team": "NoTeam", "tier": "Plaid"}],
"blocks": [["Wood", 2, 0, 0], [1, 2, 1, 0], ["2", 1, 2, 0], ["Teleporter", 1, 3, 0, 5]]}"#;

fn text(text: &str) -> Vec<u8> {
    let length = if text.len() < 128 {
        vec![text.len() as u8]
    } else {
        vec![text.len() as u8 | 0x80, (text.len() >> 7) as u8]
    };
    [length, text.into()].concat()
}

fn whole(number: i32) -> Vec<u8> {
    number.to_le_bytes().into()
}

/// A player at (1, 2) who faces left, a bot of each type along row 5, and a block of each type along row 0.
fn mission(version: i32, types: &[u8]) -> Vec<u8> {
    let place = |column: usize, row: f32| {
        [column as f32 * 21.7 - 228.15 - 0.6, row * 21.7 - if version < 5 { 43.0 } else { 174.0 }]
            .map(f32::to_le_bytes)
            .concat()
    };
    let rotation =
        (if version == 1 { -FRAC_PI_2 } else { -3.0 * FRAC_PI_2 }).to_le_bytes().to_vec();
    let mut bytes = [
        b"TANK".to_vec(),
        whole(version),
        text("Gate"),
        vec![1; usize::from(version >= 4)],
        whole(types.len() as i32 + 1),
    ]
    .concat();
    bytes.extend([vec![1], place(1, 2.0), rotation.clone(), vec![9, 0, 2]].concat());
    types.iter().enumerate().for_each(|(column, kind)| {
        bytes.extend([vec![0], place(column, 5.0), rotation.clone(), vec![*kind, 3, 1]].concat())
    });
    bytes.extend(whole(5));
    (0..5).for_each(|kind| {
        bytes.extend(
            [vec![kind, 3], place(kind.into(), 0.0), vec![4; usize::from(version >= 2)]].concat(),
        )
    });
    bytes
}

fn campaign(version: i32) -> Vec<u8> {
    let bonuses = if version < 4 { [whole(1), whole(2)].concat() } else { Vec::new() };
    let head = [
        b"TANK".to_vec(),
        whole(version),
        whole(2),
        text("Café"),
        text(&"long ".repeat(40)),
        text("Us"),
        whole(1),
        text("hard"),
        whole(4),
    ];
    [
        head.concat(),
        bonuses,
        text("2.1"),
        vec![0; 7],
        mission(version, &[3]),
        mission(version, &[4]),
        b"stale bytes".to_vec(),
    ]
    .concat()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_binary_version_means_what_its_release_meant() {
    let cases: [(i32, [u8; 6], &str); 5] = [
        (1, [2, 5, 6, 14, 15, 29], "explosive"),
        (2, [2, 5, 6, 14, 15, 29], "cherry"),
        (3, [1, 4, 5, 14, 13, 29], "29"),
        (4, [1, 4, 5, 14, 13, 29], "29"),
        (5, [1, 5, 4, 14, 13, 29], "29"),
    ];
    for (version, types, last) in cases {
        let level = level(&import("mission", mission(version, &types)).unwrap(), 0);
        let bots = (0..)
            .zip(["brown", "yellow", "pink", "citrine", "ruby", last])
            .map(|(column, name)| format!("rebirth/{name} {column}.5 5.5 180 red"));
        assert_eq!(
            tanks(&level),
            std::iter::once("player 1.5 2.5 180 blue".to_owned()).chain(bots).collect::<Vec<_>>(),
            "{version}"
        );
        assert_eq!(
            [&level.content.tiles.spelt()[0][..5], &level.content.ground.spelt()[0][..5]],
            ["#%O..", "...0."]
        );
        assert_eq!(
            (
                level.content.tiles.size().to_array(),
                level.content.rules.applied_to(Rules::DEFAULT).extra_life
            ),
            ([22, 17], version >= 4)
        );
        assert!(
            ["Blocks of type 4", &format!("`{last}` are unknown")]
                .iter()
                .all(|it| level.import_notes.concat().contains(it))
        );
    }
}

#[test]
fn a_campaign_keeps_its_details_and_extra_lives() {
    for version in 2..=5 {
        let pack = import("campaign", campaign(version)).unwrap();
        let about = &pack.about;
        assert_eq!(
            (&*about.name, &*about.author, &*about.version, about.lives, about.extra_life_every),
            ("Café", "Us", "2.1", 4, 0)
        );
        assert!(about.description.len() > 200 && about.description.ends_with("Tags: hard"));
        assert_eq!(
            [0, 1].map(|it| level(&pack, it).content.rules.applied_to(Rules::DEFAULT).extra_life),
            [version >= 4, true]
        );
        assert_survives_conversion(&pack);
    }
}

#[test]
fn json_is_read_plain_or_gzipped_with_names_or_numbers() {
    let first = level(&import("mission", JSON).unwrap(), 0);
    assert_eq!(
        tanks(&first),
        ["player 0.5 1.5 0 blue", "rebirth/ruby 3.5 1.5 180 red", "rebirth/brown 2.5 1.5 270 none"]
    );
    assert_eq!(
        [first.content.tiles.spelt(), first.content.ground.spelt()],
        [["#%O.", "...."], ["...0", "...."]]
    );
    assert_eq!(
        (&*first.briefing, &*first.import_notes[0]),
        ("Go.", "The name `Plaid` is unknown, and was taken as `brown`.")
    );
    let pack = import("campaign", gzipped(&format!("\u{feff}{{\"missions\": [{JSON}]}}"))).unwrap();
    assert_eq!((level(&pack, 0), pack.about.lives, &*pack.about.name), (first, 3, "Sample"));
}

#[test]
fn tanks_keep_their_speeds_in_tiles_a_second() {
    let [yellow, black] =
        ["rebirth/yellow", "rebirth/black"].map(|it| Preset::named(it).unwrap().settings);
    assert_eq!(
        [yellow.speed, yellow.shell_speed, yellow.reload, black.speed, black.shell_speed],
        [2.736, 5.13, 3.0, 3.648, 10.26]
    );
}

#[test]
fn damage_is_placed_and_huge_counts_are_refused_cheaply() {
    let whole_file = mission(5, &[]);
    assert_refused_cheaply(
        "mission",
        &whole_file[..20],
        "at byte 19, the file ends within a tank's position",
    );
    assert_refused_cheaply(
        "mission",
        [&whole_file[..14], &whole(i32::MAX)].concat(),
        "at byte 14, it claims 2147483647 tanks",
    );
    assert_refused_cheaply(
        "mission",
        [&whole_file[..34], &whole(250_000)].concat(),
        "at byte 38, the file ends within a block",
    );
    assert_refused_cheaply(
        "mission",
        [&whole_file[..8], &[0xff, 0xff, 0xff, 0xff, 0x7f]].concat(),
        "ends within the mission's name",
    );
    assert_refused_cheaply("mission", mission(6, &[]), "at byte 4, it is of version 6");
    assert_refused_cheaply("campaign", &whole_file, "at byte 8, it claims");
    assert_refused_cheaply(
        "mission",
        JSON.replace("\"width\": 4", "\"width\": 4e9"),
        "the board is 4000000000 x 2",
    );
    assert_refused_cheaply(
        "mission",
        format!("{{\"tanks\": [{{\"team\": {}", "[".repeat(100_000)),
        "recursion limit",
    );
    assert!(
        import("mission", gzipped(&" ".repeat(17 << 20)))
            .unwrap_err()
            .problem
            .contains("over the limit")
    );
    assert_eq!(
        import("mission", JSON.replace("\"x\": 2", "\"x\": two")).unwrap_err().line,
        Some(3)
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_binary_file_imports_or_says_where(bytes in mutated(campaign(3), b"\0\x01\x02\x05\x7f\x80\xff")) {
        assert_imports_or_says_where("campaign", &bytes);
    }

    #[test]
    fn damaged_json_imports_or_says_where(plain in mutated(JSON.into(), b"0189-.e,:[]{}\""), packed in mutated(gzipped(JSON), b"\0\x01\xff")) {
        assert_imports_or_says_where("mission", &plain);
        assert_imports_or_says_where("mission", &packed);
    }
}
