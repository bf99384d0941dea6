use bankshot_levels::arena::{BoxKind, PieceKind, Rules, Tile};
use bankshot_levels::settings::Settings as _;
use proptest::prelude::proptest;

use super::{
    assert_imports_or_says_where, assert_refused_cheaply, assert_survives_conversion, import,
    level, mutated, tanks,
};
use crate::seeded;

const LEVEL: &str = "{5,3|0...4-0-hard,1-0...2,1-2-hard,3-2-hole-1.5|0-1-player,4-2-Mint-3}";
const CRUSADE: &str = "properties\n5,2,true,false\nitems\nLaser,icon.png,20\nLEVELS
{4,2,10,20,250,20,0,20,45,100,50|0-0-bouncy,1-0-nobounce,2-0-breakable-2.5,3-0-explosive,0...3-0-snow|0-1-player-0-a,1-1-player-1-a,3-1-red-2-b|a-true,b-false} name=Cold_start

{*7,1|0-0-shrub,1-0-mud,2-0-ice,3-0-boostpanel,4-0-teleporter-7,5-0-teleporter,6-0-teleporter-7.0|0-0-player}";

#[test]
fn obstacles_and_tanks_land_on_their_tiles_however_the_file_is_saved() {
    let pack = import("TANKS", LEVEL).unwrap();
    let first = level(&pack, 0);
    assert!(
        pack.is_lone() && pack.levels[0].opened.source.is_none() && first.import_notes.is_empty()
    );
    assert_eq!(first.content.tiles.spelt(), ["#####", ".%...", ".#.O."]);
    assert_eq!(tanks(&first), ["player 0.5 1.5 0 ally", "crusades/mint 4.5 2.5 270 enemy"]);
    let messy = format!(
        "\u{feff}level\r\n{}\r\n\0\r\n",
        LEVEL.replace(',', " ,\r\n").replace("4-2-", "4.0-2.0-")
    );
    assert_eq!(import("tanks", messy).unwrap(), pack);
}

#[test]
fn a_crusade_keeps_its_names_lives_rules_and_every_kind_of_obstacle() {
    let pack = import("tanks", CRUSADE).unwrap();
    let [first, second] = [0, 1].map(|index| level(&pack, index));
    assert_eq!(
        (&*pack.about.name, pack.about.lives, pack.about.extra_life_every),
        ("Sample", 5, 2)
    );
    assert_eq!([&first.name, &second.name], ["Cold_start", "Battle 2"]);
    assert_eq!(
        [first.content.tiles.spelt(), first.content.ground.spelt()],
        [["BA3X", "...."], ["****", "...."]]
    );
    assert_eq!(second.content.ground.spelt(), ["&~/>010"]);
    let rules = first.content.rules.applied_to(Rules::DEFAULT);
    assert_eq!(
        (rules.time_limit, rules.random_spawn, first.content.colour),
        (45.0, true, [20, 20, 255])
    );
    assert_eq!(
        first.content.tanks().map(|it| it.2.settings().harms_friends).collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_eq!(
        second.import_notes,
        ["Destroyed tanks come back when the level is tried again.", "The shop was left out."]
    );
    assert_survives_conversion(&pack);
    assert_eq!(
        import("tanks", format!("\u{feff}{}", CRUSADE.replace('\n', " \r\n\r\n"))).unwrap(),
        pack
    );
}

#[test]
fn the_first_crusades_had_no_sections() {
    let pack = import("tanks", format!("7,4\n{LEVEL}\n{LEVEL}")).unwrap();
    assert_eq!(
        (pack.about.lives, pack.about.extra_life_every, pack.levels.len(), pack.is_lone()),
        (7, 4, 2, false)
    );
}

#[test]
fn alliance_is_equality_of_declared_teams() {
    let text = "{4,4||0-0-player-0-red,1-1-gray-0-red,2-2-gray-0-Red,3-3-gray-0-none,3-2-gray-0-other,3-1-gray-0|red,Red,none}";
    let level = level(&import("tanks", text).unwrap(), 0);
    let teams: Vec<_> = level.content.tanks().map(|it| it.2.team.name()).collect();
    assert_eq!(teams, ["red", "red", "team-2", "team-3", "none", "none"]);
}

#[test]
fn blocks_off_the_grid_or_under_another_stay_where_they_are() {
    let level =
        level(&import("tanks", "{4,2|0.5...1.5-0.25-hole,3-1-hole,3-1,2.5-1-hard|}").unwrap(), 0);
    let boxes = level.content.pieces().map(|(_, it)| match it.kind {
        PieceKind::Box(free_box) => (free_box.kind, it.at.to_array()),
        PieceKind::Tank(_) => panic!("the level gained a tank"),
    });
    let pit = BoxKind::Block(Tile::Pit);
    assert_eq!(
        boxes.collect::<Vec<_>>(),
        [(BoxKind::Wall, [3.0, 1.5]), (pit, [1.0, 0.75]), (pit, [2.0, 0.75]), (pit, [3.5, 1.5])]
    );
    assert_eq!(level.content.tiles.spelt(), ["....", "...%"]);
}

#[test]
fn too_many_stacked_obstacles_are_noted_and_many_levels_of_free_blocks_are_refused() {
    let stacked = import("tanks", "{57,57|5...50-5...50-hole,5...50-5...50|}").unwrap();
    assert!(level(&stacked, 0).import_notes[0].starts_with("Some obstacles that lie under others"));
    let error = import("tanks", format!("3,3\n{}", "{44,44|0.5...43-0.5...43|}\n".repeat(1_000)))
        .unwrap_err();
    assert!(error.problem.contains("come to over") && error.line < Some(50));
}

#[test]
fn nothing_odd_is_refused_or_dropped_silently() {
    let text = "{4,2,9,9,9,0,0,0,0,40,50|0-0-lava,1-0-lava,2...900-1,0-1-mud,0-1-ice|2-1-mimic-0-a,9-9-ufo-0-a|a-true-1-2-3}\ncoins\n5\nbuilds\nx";
    let level = level(&import("tanks", text).unwrap(), 0);
    assert_eq!(tanks(&level), ["crusades/mimic 2.5 1.5 0 a", "crusades/ufo 9.5 9.5 0 a"]);
    assert_eq!(
        level.import_notes,
        [
            "A tank is off the board, and starts on the nearest free floor.",
            "Coins were left out.",
            "Obstacles beyond the board's edge were left out.",
            "Obstacles of type `lava` were left out (2 times).",
            "Tanks of type `mimic` do not transform.",
            "Tanks of type `ufo` are unknown, and act like `crusades/dummy`.",
            "The lighting was left out.",
            "The player's builds were left out.",
            "The teams' colours were left out.",
            "Where mud and ice share a tile, only the ice was kept.",
        ]
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("{5,5|1-x|}", 1, "`x` in `1-x` is not a number"),
        ("levels\n{5,5||}\n{5,5||NaN-1-gray-0}", 3, "`NaN` in `NaN-1-gray-0` is not a number"),
        ("3,3\n{5,5||}\n\n{5,5|1-1", 4, "there is no whole level string here"),
        ("properties\nmany,3\nlevels\n{5,5||}", 2, "`many` in `many,3` is not a number"),
    ] {
        let error = import("tanks", text).unwrap_err();
        assert_eq!((error.line, &*error.problem), (Some(line), cause));
    }
}

#[test]
fn what_is_huge_is_refused_cheaply() {
    assert_refused_cheaply("tanks", "{10000,10000||}", "the board is 10000 x 10000 tiles");
    assert_refused_cheaply(
        "tanks",
        "{5,5|0...999999999-0...999999999|}",
        "is over the limit of 10000 tiles",
    );
    assert_refused_cheaply(
        "tanks",
        format!("{{512,512|{}|}}", "0...511-0...511,".repeat(40)),
        "come to over 8000000 tiles",
    );
    assert_refused_cheaply(
        "tanks",
        format!("3,3\n{}", "{512,512||}\n".repeat(900)),
        "come to over 8000000 tiles",
    );
    assert_refused_cheaply(
        "tanks",
        format!("3,3\n{}", "{5,5||}\n".repeat(1_001)),
        "1000 levels at most",
    );
    assert_refused_cheaply("tanks", "{512,512|0.5...511-0.5...511|}", "2000 free boxes at most");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_crusade_imports_or_says_where(bytes in mutated(CRUSADE.into(), b"-,|.0123456789e{}\n\0 \xc3\xa9")) {
        assert_imports_or_says_where("tanks", &bytes);
    }
}
