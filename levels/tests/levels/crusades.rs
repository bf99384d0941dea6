use bankshot_levels::arena::{ArenaLevel, Rules};
use bankshot_levels::settings::Settings as _;
use bankshot_levels::{AnyLevel, LevelError, file};
use glam::Vec2;
use proptest::prelude::proptest;

use crate::seeded;

const LEVEL: &str = "{5,3|0...4-0-hard,1-0...2,1-2-hole,3-2-hole-1.5|0-1-player,4-2-Mint-3}";

fn import(text: &str) -> Result<(ArenaLevel, Vec<String>), LevelError> {
    let file = tempfile::Builder::new().suffix(".TANKS").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let opened = file::open(file.path())?;
    assert!(opened.source.is_none());
    let AnyLevel::Arena(level) = opened.level else { panic!() };
    Ok((level.content, opened.notes))
}

fn teams(level: &ArenaLevel) -> Vec<&str> {
    level.tanks().map(|(.., tank)| tank.team.name()).collect()
}

#[test]
fn obstacles_and_tanks_land_on_their_tiles() {
    let (level, notes) = import(LEVEL).unwrap();
    assert_eq!(level.tiles.spelt(), ["#####", ".%...", ".%.O."]);
    let tanks: Vec<_> =
        level.tanks().map(|(_, it, tank)| (it.at, it.degrees, tank.driver.preset().name)).collect();
    assert_eq!(
        tanks,
        [(Vec2::new(0.5, 1.5), 0.0, "player"), (Vec2::new(4.5, 2.5), 270.0, "crusades/mint")]
    );
    assert_eq!(teams(&level), ["players", "enemies"]);
    assert_eq!(notes, [""; 0]);
    let messy = format!(
        "\u{feff}level\r\n{}\r\n\r\n",
        LEVEL.replace(',', " ,\r\n").replace("4-2-", "4.0-2.0-")
    );
    assert_eq!(import(&messy).unwrap().0, level);
}

#[test]
fn an_undeclared_team_is_hostile_to_all() {
    let (level, _) =
        import("{4,4||0-0-player-0-ally,1-1-gray-0-ally,2-2-gray-0-other,3-3-gray-0|ally-true}")
            .unwrap();
    assert_eq!(teams(&level), ["ally", "ally", "none", "none"]);
}

#[test]
fn whatever_is_changed_or_left_out_is_noted() {
    let text = "{*4,2,9,9,9,0,0,0,45,100,50|0-0-shrub,1-0-shrub,2...999999999-1,0.5-0-hard|1-1-boss-0}\ncoins\n5";
    let (level, notes) = import(text).unwrap();
    assert_eq!(level.tiles.spelt(), ["....", "..%%"]);
    assert_eq!(level.rules.applied_to(Rules::DEFAULT).time_limit, 45.0);
    assert_eq!(level.pieces().last().unwrap().1.at, Vec2::new(1.0, 0.5));
    assert_eq!(
        notes,
        [
            "Obstacles beyond the board's edge were left out.",
            "Obstacles of type `shrub` were left out (2 times).",
            "Tanks of type `boss` became `crusades/brown`.",
            "The `coins` section was left out.",
            "The floor colour was left out.",
        ]
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    for (text, cause) in [
        ("{10000,5||}", "the board is 10000 x 5 tiles"),
        ("{5,5|1-x|}", "`x` in `1-x` is not a number"),
        ("{5,5||NaN-1-gray-0}", "`NaN` in `NaN-1-gray-0` is not a number"),
        ("{5,5|1-1", "there is no whole level string here"),
        ("3,3\n{5,5||}\n{5,5||}", "this is a whole crusade, and Bankshot opens single levels"),
    ] {
        assert_eq!(import(text).unwrap_err().problem, cause);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_damaged_level_imports_or_says_where(at in 0..LEVEL.len(), cut in 0..4usize, junk in "[-,|.0-9e{}é]{0,6}") {
        let damaged = format!("{}{junk}{}", &LEVEL[..at], &LEVEL[(at + cut).min(LEVEL.len())..]);
        match import(&damaged) {
            Ok((level, _)) => assert!(level.pieces().all(|(_, it)| it.at.is_finite() && it.degrees.is_finite())),
            Err(error) => assert!(error.line.is_some(), "{error}"),
        }
    }
}
