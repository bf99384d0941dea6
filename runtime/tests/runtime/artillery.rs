//! Artillery's flight, turns, ground and bots.

use bankshot_levels::AnyLevel;
use bankshot_levels::artillery::{ArtilleryLevel, ShellSettings, Soil, Terrain, Weather};
use bankshot_levels::pack::Pack;
use bankshot_levels::settings::Settings as _;
use bankshot_runtime::games::artillery::bot::Verdict;
use bankshot_runtime::games::artillery::flight::{Air, Ending, Projectile, Range, Wind};
use bankshot_runtime::games::artillery::{Artillery, Event};
use bankshot_runtime::lab::{Batch, Knob, Progress, Skill, Tunable as _, study};
use bankshot_runtime::replay::{Recordable as _, Run, Script};
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};
use glam::{IVec2, Vec2};
use proptest::prelude::*;

use crate::IDLE;

const FLAT: &str = "1200x 450a 200e";
const TWO: &str = "player=[{at=[300, 450]}, {at=[900, 450]}]";

/// With `;` for each line break. Unless `rules` is given, there is no wind and no lot.
fn level(columns: &str, pieces: &str) -> ArtilleryLevel {
    let rules = if pieces.contains("rules") { "" } else { "rules={most_wind=0, draw_lots=false}" };
    let text = format!("{rules};{pieces};[terrain];columns='''{columns}'''");
    let AnyLevel::Artillery(level) = crate::read("artillery", &text) else { panic!() };
    level.content
}

fn bundled() -> Vec<ArtilleryLevel> {
    let content = |it: &AnyLevel| {
        if let AnyLevel::Artillery(level) = it { level.content.clone() } else { panic!() }
    };
    Pack::bundled("artillery").unwrap().levels.iter().map(|it| content(&it.opened.level)).collect()
}

/// With a person in each player's tank, on the first turn.
fn start(level: &ArtilleryLevel) -> Artillery {
    let guests = level.tanks().values().filter(|it| it.is_player).count().saturating_sub(1) as u8;
    let mut game = level.start(MatchOptions { guests, ..MatchOptions::default() });
    next_turn(&mut game);
    game
}

fn hold(game: &mut Artillery, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| game.step(&[input; 4], None));
}

/// Everyone is idle until a turn begins or the match ends.
fn next_turn(game: &mut Artillery) -> Vec<Event> {
    let mut events = Vec::new();
    while game.outcome() == Outcome::Running
        && !events.iter().any(|it| matches!(it, Event::TurnBegan { .. }))
    {
        game.step(&[], None);
        events.extend(&game.state().events);
    }
    events
}

fn shoot(game: &mut Artillery, choice: u8, charge: u32) -> Vec<Event> {
    hold(game, Input { choice, fire: true, ..IDLE }, charge);
    next_turn(game)
}

fn blasts(events: &[Event]) -> Vec<Vec2> {
    events
        .iter()
        .filter_map(|it| if let Event::Blast(dent) = it { Some(dent.at) } else { None })
        .collect()
}

/// Until it is back at the height of its launch: the ticks, how far, and how high.
fn flight(weight: f32, power: f32, wind: Wind, weather: Weather) -> (u32, f32, f32) {
    let terrain = Terrain::empty(IVec2::new(2_000, 100));
    let range = Range { terrain: &terrain, air: Air { wind: wind.vector(), weather }, tanks: &[] };
    let mut shell =
        Projectile::new(Vec2::ZERO, Vec2::from_angle(-44_f32.to_radians()) * power / 4.0, None);
    let (path, _) = shell.fly_out(&ShellSettings { weight, ..ShellSettings::DEFAULT }, &range);
    let ticks = 1 + path[1..].iter().position(|it| it.y >= 0.0).unwrap();
    let tenths = |it: f32| (it * 10.0).round() / 10.0;
    (ticks as u32, tenths(path[ticks].x), tenths(path.iter().map(|it| -it.y).fold(0.0, f32::max)))
}

#[test]
fn flight_matches_the_test_vectors_and_each_weather_changes_it() {
    for (weight, power, speed, degrees, expected) in [
        (0.055, 50.0, 0.0, 0.0, (63, 566.5, 210.1)),
        (0.055, 100.0, 0.0, 0.0, (88, 1582.5, 590.6)),
        (0.055, 50.0, 25.0, 0.0, (63, 1054.7, 210.1)),
        (0.055, 50.0, 25.0, 180.0, (63, 78.2, 210.1)),
        (0.055, 50.0, 25.0, 90.0, (96, 863.2, 481.3)),
        (0.08, 50.0, 0.0, 0.0, (52, 467.6, 174.9)),
    ] {
        assert_eq!(flight(weight, power, Wind { speed, degrees }, Weather::Clear), expected);
    }
    let [clear, rain, snow, gusts] = [Weather::Clear, Weather::Rain, Weather::Snow, Weather::Gusts]
        .map(|it| flight(0.055, 50.0, Wind { speed: 25.0, degrees: 0.0 }, it).1);
    assert!(rain < clear - 50.0 && snow < clear - 50.0 && (gusts - clear).abs() > 20.0);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// Against a test of every pixel.
    #[test]
    fn a_shell_stops_where_it_first_touches_a_pixel(specks in prop::collection::vec((0..80, 0..80), 1..12), to in (0.0..80_f32, 0.0..80_f32), from in (-90.0..170_f32, -40.0..-13_f32), radius in 2.0..12_f32) {
        let terrain = Terrain::from_fn(IVec2::splat(80), |at| if specks.contains(&at.into()) { Soil::Earth } else { Soil::Air });
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        let gap = |at: Vec2| specks.iter().map(|it| at.distance(IVec2::from(*it).as_vec2() + 0.5)).fold(f32::MAX, f32::min) - radius;
        let mut shell = Projectile::new(from, to - from, None);
        let range = Range { terrain: &terrain, air: Air { wind: Vec2::ZERO, weather: Weather::Clear }, tanks: &[] };
        let ending = shell.advance(&ShellSettings { radius, ..ShellSettings::DEFAULT }, &range);
        prop_assert!((0..=400).all(|step| gap(from.lerp(shell.at, step as f32 / 400.0)) > -0.01));
        prop_assert!(if ending == Some(Ending::Ground) { gap(shell.at) < 0.26 } else { shell.at.distance(to) < 0.01 }, "it stopped short");
    }
}

#[test]
fn each_shell_has_its_damage_crater_and_delay_and_the_special_every_third_shot() {
    for (choice, damage, crater, delay) in
        [(1, 130, 48.0, 750), (2, 240, 35.0, 900), (3, 350, 70.0, 1_330)]
    {
        let mut game = start(&level(FLAT, "player=[{at=[300, 450]}, {at=[350, 450]}]"));
        hold(&mut game, Input { aim: Vec2::X, ..IDLE }, 130);
        let at = blasts(&shoot(&mut game, choice, 40))[0];
        assert_eq!(
            (game.state().tanks[1].health, game.state().tanks[0].delay),
            (1_000 - damage, delay + 20)
        );
        assert_eq!(game.terrain().surface(at.x as i32, 0), Some((at.y + crater).round() as i32));
    }
    let mut game = start(&level(FLAT, "player=[{at=[1100, 450]}, {at=[1000, 450]}]"));
    let mut delays = Vec::new();
    while delays.len() < 4 {
        let is_first = game.active() == Some(0);
        hold(&mut game, Input { choice: 3, fire: true, ..IDLE }, 59);
        game.step(&[], None);
        delays.extend(is_first.then(|| game.state().tanks[0].delay - 10));
        next_turn(&mut game);
    }
    assert_eq!(delays, [1_330, 750, 750, 1_330]);
}

#[test]
fn the_least_delay_goes_first_a_turn_lasts_thirty_seconds_and_the_wind_holds_three_rounds() {
    let mut game = start(&level(
        FLAT,
        "rules={least_wind=25, draw_lots=false}; player=[{at=[100, 450]}, {at=[600, 450]}, {at=[1100, 450]}]",
    ));
    shoot(&mut game, 2, 20);
    shoot(&mut game, 1, 20);
    assert!(next_turn(&mut game).contains(&Event::TimedOut { lane: 2 }));
    assert_eq!((game.state().round, &game.state().order), (2, &vec![2, 1, 0]));
    let mut winds = Vec::new();
    while game.state().round <= 7 {
        winds.push((game.state().round, game.state().wind));
        let before = game.tick();
        hold(&mut game, IDLE, 1_799);
        assert!(
            game.acting().is_some()
                && next_turn(&mut game).len() >= 2
                && game.tick() - before < 1_850
        );
    }
    winds.dedup_by_key(|(_, wind)| *wind);
    assert!(winds.iter().map(|(round, wind)| (*round, wind.speed)).eq([
        (2, 25.0),
        (4, 25.0),
        (7, 25.0)
    ]));
}

#[test]
fn a_tank_drives_its_distance_tilts_stops_at_a_steep_slope_and_dies_off_the_edge() {
    let after_driving = |ahead: &str| {
        let mut game = start(&level(&format!("330x 450a 200e;{ahead};700x 450a 200e"), TWO));
        hold(&mut game, Input { turn: 1.0, ..IDLE }, 300);
        (game.state().tanks[0].clone(), game.outcome())
    };
    let ramp = |rise: f32| {
        (1..=130)
            .map(|x| (450.0 - rise * x as f32).max(1.0) as u32)
            .map(|top| format!("{top}a {}e", 650 - top))
            .collect::<Vec<_>>()
            .join(";")
    };
    assert_eq!(after_driving("130x 440a 210e").0.at, Vec2::new(418.5, 440.0));
    let climber = after_driving(&ramp(1.0)).0;
    assert!(
        climber.at.x == 418.5 && (climber.slope.to_angle().to_degrees() + 45.0).abs() < 4.0,
        "{climber:?}"
    );
    assert!(
        after_driving(&ramp(2.5)).0.at.x < 330.0 && after_driving("130x 430a 220e").0.at.x < 320.0
    );
    assert_eq!(after_driving("130x 650a").1, Outcome::Lost);
    assert_eq!(after_driving("20x 650a;110x 450a 200e").0.at.x, 418.5, "it bridges a narrow gap");
}

#[test]
fn each_trick_shell_does_its_trick_and_none_harms_rock() {
    let fire = |shell: &str, ground: &str| {
        let level = level(
            ground,
            &format!(
                "shell=[{{name='it', {shell}}}]; player=[{{at=[100, 450], shells=['it']}}, {{at=[520, 450]}}]"
            ),
        );
        let mut game = start(&level);
        let blasts = blasts(&shoot(&mut game, 1, 26));
        (blasts, game.state().tanks[1].health, game.terrain().clone(), level.terrain)
    };
    let (plain, health, ..) = fire("", FLAT);
    assert_eq!((plain.len(), health), (1, 1_000));
    assert!((870..1_000).contains(&fire("splash=150", FLAT).1));
    assert_eq!(fire("fragments=4", FLAT).0.len(), 5);
    assert!(fire("bounces=1", FLAT).0[0].x > plain[0].x + 30.0);
    assert!(fire("burrow=100", FLAT).0[0].y > 500.0);
    assert!(fire("builds=true", FLAT).2.surface(plain[0].x as i32, 0).unwrap() < 400);
    let (_, _, after, before) = fire("burrow=100, fragments=3", "1200x 450a 200r");
    assert_eq!(after, before);
}

#[test]
fn a_bot_with_no_errors_hits_in_any_wind_and_weather() {
    for (seed, weather) in (0..80).zip(["clear", "rain", "snow", "gusts"].into_iter().cycle()) {
        let pieces = format!(
            "rules={{weather='{weather}'}}; player=[{{at=[400, 450]}}]; bot=[{{at=[850, 450], aim_error=0, power_error=0, wind_reading=100}}]"
        );
        let mut game = level(FLAT, &pieces).start(MatchOptions { seed, ..MatchOptions::default() });
        while game.state().round < 2 {
            next_turn(&mut game);
        }
        assert!(game.state().tanks[0].health < 1_000, "seed {seed}");
    }
}

#[test]
fn a_bot_digs_moves_and_chooses_its_target_as_its_settings_say() {
    let decide = |columns: &str, others: &str, settings: &str| {
        let mut game =
            start(&level(columns, &format!("bot=[{{at=[300, 450], {settings}}}, {others}]")));
        hold(&mut game, IDLE, 60);
        game.state().tanks[0].decision.clone().unwrap().candidates[0].clone()
    };
    let ledge = "600x 450a 200e; 600x 450a 20e 180a";
    assert_eq!(decide(ledge, "{at=[800, 450]}", "undermining=100").verdict, Verdict::Drops(1));
    let pair = "{at=[500, 450]}, {at=[650, 450], health=900}";
    assert_eq!(
        ["nearest", "weakest"].map(|it| decide(FLAT, pair, &format!("target='{it}'")).verdict),
        [Verdict::Hits(1), Verdict::Hits(2)]
    );
    assert_eq!(
        decide(FLAT, "{at=[500, 450], team='a'}, {at=[700, 450]}", "team='a'").verdict,
        Verdict::Hits(2)
    );
    let roofed =
        "260x 450a 200r; 100x 380a 20r 50a 200r; 140x 450a 200r; 20x 350a 300r; 680x 450a 200r";
    let [still, roaming] =
        [0, 100].map(|it| decide(roofed, "{at=[700, 450]}", &format!("roaming={it}")));
    assert!(
        still.verdict != Verdict::Hits(1)
            && roaming.verdict == Verdict::Hits(1)
            && roaming.from.x != 300.0,
        "{still:?}"
    );
}

#[test]
fn a_bot_out_of_range_closes_in_and_a_digger_flies_on_past_a_thin_wall() {
    let mut game = start(&level("2400x 450a 200r", "bot=[{at=[50, 450]}, {at=[2350, 450]}]"));
    (0..4).for_each(|_| _ = next_turn(&mut game));
    assert!(game.state().tanks[0].at.x > 200.0);

    let mut game = start(&level(
        "160x 450a 200e; 5x 650e; 1035x 450a 200e",
        "shell=[{name='light', burrow=100}]; player=[{at=[100, 450]}, {at=[1100, 450]}]",
    ));
    assert!(blasts(&shoot(&mut game, 1, 30))[0].y > 470.0);
}

#[test]
fn each_skill_of_a_bot_or_a_stand_in_pays() {
    let duel = level(
        FLAT,
        "rules={}; player=[{at=[250, 450]}]; bot=[{at=[950, 450], aim_error=6, power_error=6, wind_reading=70}]",
    );
    let wins = |level: &ArtilleryLevel, skill| {
        crate::lab::run(Batch { player: Some(skill), seed: 0, runs: 150 }, level)
            .count(Outcome::Won)
    };
    let [novice, average, expert] = Skill::ALL.map(|it| wins(&duel, it));
    assert!(novice < average && average < expert);
    for (knob, better) in [("learning", 100.0), ("wind_reading", 100.0), ("power_error", 0.0)] {
        let mut harder = duel.clone();
        Knob::find(&duel, &format!("bots.{knob}")).unwrap().turn(&mut harder, |_| better);
        assert!(wins(&harder, Skill::Average) < average, "{knob}");
    }
}

#[test]
fn fairness_finds_the_worse_start_and_none_on_an_even_map() {
    let starts = |columns| {
        study::fairness(
            &level(columns, &format!("rules={{}}; {TWO}")),
            Batch { player: None, seed: 0, runs: 200 },
            &Progress::default(),
        )
        .unwrap()
        .unwrap()
    };
    assert!(
        starts(FLAT).iter().all(|it| (it.wins.interval[0]..it.wins.interval[1]).contains(&0.5))
    );
    assert!(starts("600x 450a 200r; 600x 450a 20e 180a")[0].wins.value > 0.7);
}

#[test]
fn a_buried_tank_and_one_over_the_void_are_problems() {
    let problems = level(
        "600x 450a 200e; 600x 650a",
        "player=[{at=[100, 100]}]; bot=[{at=[300, 550]}, {at=[900, 450]}]",
    )
    .problems();
    assert!(
        problems
            .iter()
            .map(|it| (it.kind, it.fix.is_some()))
            .eq([("tank-buried", true), ("over-the-void", true)])
    );
}

#[test]
fn every_map_is_fought_to_an_end_and_any_moment_can_be_sought_or_watched_on_its_track() {
    let mut digests = Vec::new();
    for level in bundled().iter().map(|it| it.levelled().unwrap()).chain(bundled().pop()) {
        let (mut game, mut script, mut seen, mut track) = (
            level.start(MatchOptions::default()),
            Script::new(MatchOptions::default()),
            Vec::new(),
            Default::default(),
        );
        while game.outcome() == Outcome::Running {
            game.film(&mut track);
            seen.push((game.hash(), game.terrain().clone(), game.state().tanks[1].at.round()));
            script.push(&[]);
            game.step(&[], None);
        }
        let mut run = Run::new(level.start(script.options), script, None);
        while run.record(|| 0.0) {}
        let (mut watcher, mut filmed) = (run.watcher(), run.watcher());
        for tick in (0..seen.len()).step_by(333) {
            let (hash, terrain, _) = &seen[seen.len() - 1 - tick];
            run.seek(&mut watcher, (seen.len() - 1 - tick) as u32);
            assert!(watcher.hash() == *hash && watcher.terrain() == terrain);
            (filmed.tick()..tick as u32).for_each(|_| filmed.mimic(&track));
            assert_eq!(filmed.state().tanks[1].at, seen[tick].2);
        }
        digests.push(game.digest());
    }
    // It changes whenever the rules or the maps do, and must never differ between platforms.
    assert_eq!(digests.into_iter().fold(0, u32::wrapping_add), 3_152_519_172);
}
