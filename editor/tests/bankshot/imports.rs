//! Other games' files through the command line, the editor and the library.

use std::path::PathBuf;

use bankshot::campaign::Phase;
use bankshot_levels::arena::{Ground, Tile};
use egui::Key;
use glam::IVec2;
use serde_json::{Value, json};

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window};

const CRUSADE: &str = "properties\n2,2\nitems\nA shop item\nlevels
{12,3|0...11-2-snow|1-1-player,10-1-dummy-2} name=First
{12,3|5-0-lava|1-1-player,10-1-dummy-2}\n";

#[test]
fn every_subcommand_takes_a_crusade_and_leaves_it_as_it_is() {
    let shell = Shell::new();
    shell.write("two.tanks", CRUSADE);
    for line in [
        "info two.tanks",
        "check two.tanks",
        "sim two.tanks --level 2 --ticks 5 --trace trace.json",
        "render two.tanks -o a.png",
        "convert two.tanks two.zip",
    ] {
        assert_eq!(shell.run(line).status, 0, "{line}");
    }
    assert_eq!(shell.run("convert two.tanks two.tanks").status, 1);
    assert_eq!(shell.json("info two.zip"), shell.json("info two.tanks"));
    assert_eq!(
        shell.json("info two.tanks")["levels"][1]["notes"],
        json!(["Obstacles of type `lava` were left out.", "The shop was left out."])
    );
    assert_eq!(shell.text("two.tanks"), CRUSADE);
}

#[test]
fn a_crusade_in_the_library_folder_plays_to_its_end() {
    let shell = Shell::new();
    std::fs::create_dir_all(shell.path("data/bankshot/packs")).unwrap();
    shell.write("data/bankshot/packs/Two.tanks", CRUSADE);
    let mut window = Window::at_home(&shell);
    window.click("Two: 2 levels");
    window.key(Key::Enter);
    for lives in [2, 3] {
        window.until(Phase::Playing);
        window.drag(&[(10.5, 1.5)]);
        window.until(Phase::Aftermath);
        assert_eq!(window.campaign().lives, lives);
    }
    window.until(Phase::Results { finished: true });
}

#[test]
fn a_crusade_opens_as_a_pack_that_shows_its_notes_and_is_saved_elsewhere() {
    let shell = Shell::new();
    shell.write("two.tanks", CRUSADE);
    let mut window = Window::at_home(&shell);
    window.0.state_mut().open(shell.path("two.tanks"));
    window.frames(3);
    window.click("Edit level");
    assert!(window.shows("The shop was left out."));
    window.click("Clear these notes");
    window.press(CTRL, Key::S);
    window.type_over("mine");
    assert!(
        !shell.text("mine/first.toml").contains("shop")
            && shell.text("mine/02-battle-2.toml").contains("shop")
    );
    assert_eq!(shell.text("two.tanks"), CRUSADE);
}

#[test]
fn ground_is_painted_under_tiles_and_a_spawner_is_given_its_brood() {
    let mut window = Window::showing(&format!("{DUEL}spawn_limit = 2"));
    for entry in ["Pit", "Snow", "Bouncy block"] {
        window.click(entry);
        window.drag(&[(0.5, 0.5)]);
    }
    assert_eq!(
        (window.level().tiles.get(IVec2::ZERO), window.level().ground.get(IVec2::ZERO)),
        (Some(Tile::Bouncy), Some(Ground::Snow))
    );
    window.key(Key::S);
    window.drag(&[(10.5, 1.5)]);
    window.click("Spawns");
    window.click("teal");
    assert_eq!(window.selected().as_tank().unwrap().spawns, ["green", "teal"]);
}

/// A level of `info`, in the terms of `expected.json`.
fn assert_matches(level: &Value, expected: &Value, place: &str) {
    for key in ["name", "width", "height"] {
        assert_eq!(level[key], expected[key], "{place}");
    }
    let rows =
        |key: &str| level[key].as_array().into_iter().flatten().map(|it| it.as_str().unwrap());
    let grid: Vec<_> =
        rows("grid").map(|row| row.replace(|it| !".#%O".contains(it), "?")).collect();
    // Lava does nothing in its own game, and is noted and left out.
    let is_lava = expected["other"].get("lava").is_some();
    let wanted = expected["grid"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap().replace('?', if is_lava { "." } else { "?" }));
    assert_eq!(
        (grid, is_lava),
        (wanted.collect(), rows("notes").any(|it| it.contains("lava"))),
        "{place}"
    );
    let overlaps = expected["quirks"]["cells_with_several_types"].as_u64().unwrap_or_default();
    assert_eq!(overlaps > 0, rows("notes").any(|it| it.contains("share a tile")), "{place}");
    let kinds = [
        ("shrub", '&'),
        ("snow", '*'),
        ("mud", '~'),
        ("ice", '/'),
        ("boostpanel", '>'),
        ("teleporter", 'T'),
        ("bouncy", 'B'),
    ];
    let lost = kinds.map(|(kind, symbol)| {
        expected["other"][kind].as_u64().unwrap_or_default()
            - rows("grid").flat_map(|it| it.matches(symbol)).count() as u64
    });
    assert_eq!(lost.iter().sum::<u64>(), overlaps, "{place}");
    assert_eq!(
        level["time_limit"].as_f64(),
        expected["time_limit_s"].as_f64().or(Some(0.0)),
        "{place}"
    );

    let describe = |[x, y, turns]: [f64; 3], kind: &str, team: &str| {
        format!("{x:.2} {y:.2} {turns} {kind} {team}")
    };
    let ours = ["players", "bots"]
        .into_iter()
        .flat_map(|list| level[list].as_array().unwrap())
        .map(|it| {
            let [x, y, heading] = ["x", "y", "heading"].map(|key| it[key].as_f64().unwrap());
            let kind =
                it["preset"].as_str().map_or("player", |name| name.split_once('/').unwrap().1);
            describe(
                [x - 0.5, y - 0.5, heading / 90.0],
                kind,
                &it["team"]
                    .as_str()
                    .unwrap()
                    .replace("players", "ally")
                    .replace("enemies", "enemy"),
            )
        });
    let theirs = expected["tanks"].as_array().unwrap().iter().map(|it| {
        describe(
            [0, 1, 3].map(|at| it[at].as_f64().unwrap()),
            it[2].as_str().unwrap(),
            it[4].as_str().unwrap(),
        )
    });
    let [mut ours, mut theirs]: [Vec<_>; 2] = [ours.collect(), theirs.collect()];
    ours.sort();
    theirs.sort();
    assert_eq!(ours, theirs, "{place}");
}

#[test]
#[ignore = "needs BANKSHOT_SAMPLES: a folder with samples/ and expected.json"]
fn every_sample_is_as_expected_before_and_after_conversion() {
    let folder = PathBuf::from(std::env::var_os("BANKSHOT_SAMPLES").unwrap());
    let all: serde_json::Map<String, Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(all.len() >= 29);
    for (name, expected) in all {
        let (shell, file) = (Shell::new(), name.rsplit('/').next().unwrap());
        shell.write(file, std::fs::read(folder.join("samples").join(&name)).unwrap());
        let info = shell.json(&format!("info {file}"));
        for key in ["name", "author", "lives"].into_iter().filter(|key| expected.get(key).is_some())
        {
            assert_eq!(info[key], expected[key], "{name}");
        }
        let [levels, wanted] = [&info, &expected].map(|it| it["levels"].as_array().unwrap());
        assert_eq!(levels.len(), wanted.len(), "{name}");
        levels.iter().zip(wanted).for_each(|(level, wanted)| {
            assert_matches(level, wanted, &format!("{name}, {}", wanted["name"]))
        });
        assert_eq!(shell.run(&format!("convert {file} ours.zip")).status, 0, "{name}");
        let [theirs, ours] = [file, "ours.zip"]
            .map(|it| bankshot_levels::pack::Pack::open(&shell.path(it)).unwrap());
        assert!(ours == theirs, "{name}");
        assert_eq!(
            u64::from(ours.about.extra_life_every),
            expected["bonus_life_every"].as_u64().unwrap_or_default(),
            "{name}"
        );
    }
}
