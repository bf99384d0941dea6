use bankshot_levels::arena::Preset;
use proptest::prelude::proptest;

use super::{assert_imports_or_says_where, assert_refused_cheaply, import, level, mutated, tanks};
use crate::seeded;

const STAGE: &str = r#"{"player": {"x": 48.5, "y": 88.5, "angle": -1.5707963267948966},
"enemies": [{"x": 1028.5, "y": 1, "angle": 3.141592653589793, "content": 17}, {"x": 0, "y": 0, "angle": 0, "content": 3}],
"blocks": [{"x": 0, "y": 0, "kind": 1, "id": 0}, {"x": 35, "y": 0, "kind": 2.0}], "pits": [{"x": 105, "y": 0}]}"#;

#[test]
fn a_stage_keeps_its_blocks_and_its_tanks_free_positions() {
    let (lone, list) = (
        import("json", format!("\u{feff}{STAGE}")).unwrap(),
        import("JSON", format!("\n[{STAGE},{STAGE}]")).unwrap(),
    );
    let stage = level(&lone, 0);
    assert_eq!(
        (lone.is_lone(), list.is_lone(), &level(&list, 0), &*level(&list, 1).name),
        (true, false, &stage, "Stage 2")
    );
    assert_eq!(
        (&stage.content.tiles.spelt()[0][..5], stage.content.tiles.size().to_array()),
        ("#%.O.", [26, 20])
    );
    assert_eq!(tanks(&stage), ["player 2 3 270 players", "wanshot/tan 30 0.5 180 enemies"]);
    assert_eq!(stage.import_notes.len(), 2, "one tank is off the board, and one is of no type");
    let pink = Preset::named("wanshot/pink").unwrap().settings;
    assert_eq!([pink.speed, pink.shell_speed, pink.hull_length], [4.0, 7.143, 1.229]);
}

#[test]
fn other_json_is_refused_with_the_cause() {
    assert_refused_cheaply(
        "json",
        "{\"name\": \"a package\"}",
        "not a Wanshot level: missing field `player`",
    );
    assert_refused_cheaply("json", "[]", "there is no level");
    assert_refused_cheaply(
        "json",
        format!("{{\"junk\": {}", "[".repeat(1_000_000)),
        "not a Wanshot level",
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_stage_imports_or_says_where(bytes in mutated(STAGE.into(), b"0189-.e,:[]{}\"")) {
        assert_imports_or_says_where("json", &bytes);
    }
}
