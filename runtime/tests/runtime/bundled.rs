//! Every bundled level is sound, and every mission can be won with a player's own inputs.

use bankshot_levels::arena::{ArenaLevel, presets};
use bankshot_levels::pack::{self, Pack};
use bankshot_levels::with_game;
use bankshot_runtime::lab::{Batch, Crew, Measure, Skill, proof};
use bankshot_runtime::{Game as _, MatchOptions, Outcome, Playable as _};

use crate::{IDLE, play, start};

fn levels(pack: &str) -> Vec<(String, ArenaLevel)> {
    crate::levels_of(&Pack::bundled(pack).unwrap())
}

/// After a change to the rules, `bankshot prove --write` renews the runs.
#[test]
fn every_level_is_sound_and_holds_a_run_that_wins_it() {
    for name in pack::bundled_names() {
        for listed in Pack::bundled(name).unwrap().levels {
            let (standing, problems) = with_game!(&listed.opened.level, level => (proof::standing(level, || true), level.content.problems()));
            let is_campaign = !["versus", "waves"].contains(&name);
            assert!(
                standing.is_proven() || !is_campaign && standing.is_in_order(),
                "{}: {standing:?}",
                listed.name()
            );
            assert_eq!(problems, [], "{}", listed.name());
        }
    }
}

#[test]
fn no_mission_kills_an_idle_player_at_once() {
    for (name, level) in levels("arena") {
        for seed in 0..20 {
            let mut arena = start(&level, seed);
            play(&mut arena, IDLE, 150);
            assert_eq!(arena.outcome(), Outcome::Running, "{name}");
        }
    }
}

#[test]
fn four_players_fit_on_every_level_and_the_campaign_has_every_kind_of_bot() {
    let [missions, maps, waves] = ["arena", "versus", "waves"].map(levels);
    assert_eq!([missions.len(), maps.len(), waves.len()], [30, 5, 3]);
    for (name, level) in missions.iter().chain(&maps).chain(&waves) {
        let four = level.start(MatchOptions { guests: 3, ..MatchOptions::default() });
        assert!(
            four.world().tanks[..4].iter().all(|tank| four.terrain().has_room_for(&tank.hull())),
            "{name}"
        );
    }
    assert!(maps.iter().all(|(_, level)| level.is_versus()));
    for preset in presets::bots().filter(|it| it.origin().is_none()) {
        assert!(
            missions.iter().any(|(_, level)| level
                .tanks()
                .any(|(.., tank)| tank.preset_name() == preset.name)),
            "{}",
            preset.name
        );
    }
}

#[test]
fn waves_come_on_every_waves_level_until_they_win() {
    for (name, level) in levels("waves") {
        let mut arena = start(&level, 1);
        let mut crew = Crew::new(&arena, Some(Skill::Expert), 1);
        while arena.outcome() == Outcome::Running && arena.tick() < 30_000 {
            arena.step(crew.press(&arena), None);
        }
        assert!(
            arena.waves().stage >= 2 && arena.outcome() == Outcome::Lost,
            "{name}: stage {}",
            arena.waves().stage
        );
    }
}

#[test]
fn the_campaign_gets_steadily_harder_and_never_hopeless() {
    let batch = Batch { player: Some(Skill::Average), seed: 0, runs: 60 };
    let rates: Vec<_> = levels("arena")
        .iter()
        .map(|(_, level)| crate::lab::run(batch, level).estimate(Measure::WinRate).value)
        .collect();
    assert!(
        crate::samples::rank_correlation(&rates) < -0.85 && rates.iter().all(|it| *it > 0.1),
        "{rates:?}"
    );
}
