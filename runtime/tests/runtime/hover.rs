//! Hover's tanks, towers and bots, and seeking through its physics.

use bankshot_levels::AnyLevel;
use bankshot_levels::hover::HoverLevel;
use bankshot_levels::pack::Pack;
use bankshot_runtime::games::hover::bot::Driving;
use bankshot_runtime::games::hover::{Event, Hover, Mischief, Weapon, flat};
use bankshot_runtime::lab::{Batch, Knob, Measure, Skill};
use bankshot_runtime::replay::{Recordable as _, Run, Script};
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};

use crate::IDLE;

const TWO: &str = "player=[{at=[20, 60]}, {at=[60, 60], heading=180}]";
const CANNON: Input = Input { fire: true, ..IDLE };

/// On a platform of 200 x 120, with `;` for each line break.
fn level(pieces: &str) -> HoverLevel {
    let text = format!("{pieces};[platform];tiles='''{}'''", ("#".repeat(200) + ";").repeat(120));
    let AnyLevel::Hover(level) = crate::read("hover", &text) else { panic!() };
    level.content
}

fn first_map() -> HoverLevel {
    let AnyLevel::Hover(level) = Pack::bundled("hover").unwrap().levels[0].opened.level.clone()
    else {
        panic!()
    };
    level.content
}

const PAIR: MatchOptions = MatchOptions { seed: 0, immortal: false, guests: 1, lap: 0 };

fn hold(game: &mut Hover, input: Input, ticks: u32) -> Vec<Event> {
    (0..ticks)
        .flat_map(|_| {
            game.step(&[input], None);
            game.events().collect::<Vec<_>>()
        })
        .collect()
}

fn press(mischief: Mischief) -> Input {
    Input { choice: mischief as u8, ..IDLE }
}

#[test]
fn a_tank_hovers_thrusts_strafes_and_turns_at_its_figures() {
    let after = |input, ticks| {
        let mut game = level("player=[{at=[20, 20]}, {at=[190, 110]}]").start(PAIR);
        hold(&mut game, input, ticks);
        game.state().tanks[0].clone()
    };
    // Four springs of 300 a tick bear 5,000 x 9.81 when each is 0.68 short of its 4.
    assert!((after(IDLE, 200).pose.at.y - 3.32).abs() < 0.06);
    // 18 over a damping of 0.916.
    for (input, way) in [
        (Input { drive: 1.0, ..IDLE }, glam::Vec2::X),
        (Input { strafe: 1.0, ..IDLE }, glam::Vec2::Y),
    ] {
        assert!(flat(after(input, 300).velocity).distance(way * 19.6) < 0.4);
    }
    let [early, late] =
        [60, 90].map(|ticks| after(Input { turn: 1.0, ..IDLE }, ticks).pose.heading());
    assert!((early.angle_to(late).to_degrees() - 75.0).abs() < 1.0);
}

#[test]
fn the_minigun_fires_by_its_cooldown_and_the_cannon_hits_hard_and_shoves() {
    let mut game = level(TWO).start(PAIR);
    let events = hold(&mut game, Input { special: true, ..IDLE }, 120);
    hold(&mut game, IDLE, 30);
    assert_eq!(
        (
            events
                .iter()
                .filter(|it| matches!(it, Event::Fired { weapon: Weapon::Minigun, .. }))
                .count(),
            game.state().tanks[1].health
        ),
        (20, 800)
    );
    hold(&mut game, CANNON, 1);
    hold(&mut game, IDLE, 120);
    let other = &game.state().tanks[1];
    assert!(
        other.health == 700 && other.pose.at.x > 61.0 && other.pose.at.y < 3.2,
        "it is pushed back, and its springs weaken"
    );

    let mut game = level(&format!("{TWO}; wall=[{{at=[23.4, 60], size=[0.5, 20]}}]")).start(PAIR);
    hold(&mut game, Input { special: true, ..IDLE }, 60);
    assert_eq!(game.state().tanks[1].health, 1_000);
}

#[test]
fn each_fall_costs_a_life_and_the_fifth_the_match() {
    let mut game = level("player=[{at=[6, 60]}, {at=[60, 60]}]").start(PAIR);
    let events = hold(&mut game, Input { drive: -1.0, ..IDLE }, 2_400);
    let count = |wanted: fn(&Event) -> bool| events.iter().filter(|it| wanted(it)).count();
    assert_eq!(
        [
            count(|it| matches!(it, Event::LostLife { fell: true, by: 0, .. })),
            count(|it| matches!(it, Event::Returned { .. }))
        ],
        [5, 4]
    );
    assert_eq!((game.outcome(), game.winners()), (Outcome::Lost, vec![1]));
}

#[test]
fn a_ramp_lifts_a_tank_over_a_wall() {
    let reaches = |ramp: &str| {
        let mut game = level(&format!("player=[{{at=[20, 20]}}, {{at=[9, 99]}}]; wall=[{{at=[71, 20], size=[2, 30], height=5}}]; {ramp}")).start(PAIR);
        hold(&mut game, Input { drive: 1.0, ..IDLE }, 360);
        game.state().tanks[0].pose.at.x > 80.0
    };
    assert_eq!(
        [reaches(""), reaches("ramp=[{at=[60, 20], size=[20, 10], height=5}]")],
        [false, true]
    );
}

#[test]
fn a_tower_stands_until_it_is_shot_or_rammed_and_a_heavy_one_takes_more() {
    let mean_height = |mass: u32, input: Input| {
        let mut game = level(&format!("player=[{{at=[20, 20]}}, {{at=[9, 99]}}]; tower=[{{at=[60, 20], size=[4, 4], mass={mass}}}]")).start(PAIR);
        hold(&mut game, input, 1 + 239 * u32::from(input.drive > 0.0));
        hold(&mut game, IDLE, 500);
        let heights: Vec<_> = game.loose_cubes().map(|(.., pose)| pose.at.y).collect();
        assert!(heights.iter().all(|it| *it > 0.4), "none sinks into the platform");
        (heights.len() > 90).then(|| heights.iter().sum::<f32>() / heights.len() as f32)
    };
    assert_eq!(
        [mean_height(800, IDLE), mean_height(800, Input { special: true, ..IDLE })],
        [None; 2]
    );
    let [light, heavy, rammed] =
        [(800, CANNON), (9_000, CANNON), (800, Input { drive: 1.0, ..IDLE })]
            .map(|(mass, input)| mean_height(mass, input).unwrap());
    assert!(
        light < 2.0 && rammed < 3.0 && light < heavy && heavy < 3.5,
        "{light} {heavy} {rammed}"
    );
}

#[test]
fn the_nuke_clears_the_first_map_and_the_towers_can_be_rebuilt_unless_the_level_forbids_it() {
    let mut level = first_map();
    let mut game = level.start(PAIR);
    assert_eq!((game.standing_solids().count(), level.cubes()), (14, 1_568));
    hold(&mut game, press(Mischief::Nuke), 1);
    assert_eq!(game.loose_cubes().count(), 1_568);
    hold(&mut game, IDLE, 480);
    assert!(game.loose_cubes().count() < 80 && game.state().tanks.iter().all(|it| it.lives == 4));
    hold(&mut game, press(Mischief::Rebuild), 1);
    assert_eq!((game.standing_solids().count(), game.loose_cubes().count()), (14, 0));
    hold(&mut game, Input { strafe: 1.0, ..IDLE }, 40);
    hold(&mut game, press(Mischief::ResetFirst), 1);
    assert!(flat(game.state().tanks[0].pose.at).distance(game.layout().starts[0][0]) < 0.01);

    Knob::find(&level, "rules.mischief").unwrap().turn(&mut level, |_| 0.0);
    let mut game = level.start(PAIR);
    assert_eq!(hold(&mut game, press(Mischief::Nuke), 1), []);
}

#[test]
fn a_duel_with_a_nuke_can_be_scrubbed_backwards_resumed_from_bytes_and_watched_on_its_track() {
    let (level, mut script) = (first_map(), Script::new(MatchOptions::default()));
    (0..520).for_each(|tick| {
        script.push(&[match tick {
            300 => press(Mischief::Nuke),
            450 => press(Mischief::Rebuild),
            _ => CANNON,
        }])
    });
    let (mut seen, mut track, mut saved) = (Vec::new(), Default::default(), Vec::new());
    let cubes = |game: &Hover| game.loose_cubes().map(|(.., pose)| pose.at).collect::<Vec<_>>();
    let Ok(()) = script.play(level.start(script.options), 520, |game| {
        game.film(&mut track);
        seen.push((game.hash(), cubes(game)));
        saved.extend((game.tick() == 250).then(|| postcard::to_stdvec(game.state()).unwrap()));
        Ok::<_, std::convert::Infallible>(())
    });
    let mut run = Run::new(level.start(script.options), script, None);
    let clock = std::cell::Cell::new(0.0);
    while run.record(|| clock.replace(clock.get() + 0.003)) {}
    let (mut watcher, mut filmed) = (run.watcher(), run.watcher());
    for tick in (0..520).step_by(44) {
        run.seek(&mut watcher, 520 - tick);
        assert_eq!(watcher.hash(), seen[520 - tick as usize].0, "{tick} ticks from the end");
        (filmed.tick()..tick).for_each(|_| filmed.mimic(&track));
        let above = |it: &&glam::Vec3| it.y > -20.0;
        assert!(
            cubes(&filmed)
                .iter()
                .filter(above)
                .zip(seen[tick as usize].1.iter().filter(above))
                .take(50)
                .all(|(a, b)| a.distance(*b) < 0.1)
        );
    }
    watcher.restore(postcard::from_bytes(&saved[0]).unwrap());
    (250..520).for_each(|_| run.advance(&mut watcher, None));
    // The second changes whenever the rules or the engine do, and must never differ between platforms.
    assert_eq!([watcher.hash(), seen[520].0], [seen[520].0, 18_268_212_567_600_737_334]);
}

#[test]
fn a_bot_finds_its_way_round_a_wall_takes_cover_and_wins_without_falling() {
    let level = level(
        "rules={lives=2}; player=[{at=[10, 10]}]; bot=[{at=[110, 10], cover=100}]; wall=[{at=[60, 40], size=[2, 80]}, {at=[30, 40], size=[8, 8]}]",
    );
    let mut game = level.start(MatchOptions::default());
    hold(&mut game, IDLE, 3_000);
    assert_eq!((game.outcome(), game.state().tanks[1].lives), (Outcome::Lost, 2));

    let mut level = first_map();
    Knob::find(&level, "bots.cover").unwrap().turn(&mut level, |_| 100.0);
    let mut game = level.start(MatchOptions::default());
    let mut crew = bankshot_runtime::lab::Crew::new(&game, Some(Skill::Expert), 0);
    assert!((0..3_000).any(|_| {
        game.step(crew.press(&game), None);
        game.state().tanks[1].brain.driving == Driving::TakingCover
    }));
}

#[test]
fn skill_and_leading_pay() {
    let level = level(
        "rules={lives=1}; player=[{at=[50, 60]}]; bot=[{at=[150, 60], heading=180, distance=70, lead=0, aim_error=0}]",
    );
    let survey = |level: &HoverLevel, skill| {
        crate::lab::run(Batch { player: Some(skill), seed: 0, runs: 20 }, level)
    };
    let [novice, expert] = [Skill::Novice, Skill::Expert].map(|it| survey(&level, it));
    assert!(
        novice.count(Outcome::Won) < expert.count(Outcome::Won)
            && expert.estimate(Measure::OwnGoals).value == 0.0
    );
    let mut leading = level.clone();
    Knob::find(&level, "bots.lead").unwrap().turn(&mut leading, |_| 100.0);
    assert!(survey(&leading, Skill::Expert).lanes[1].accuracy() > expert.lanes[1].accuracy());
}

#[test]
fn a_tank_over_the_lava_or_on_a_tower_is_a_problem() {
    let problems = level("player=[{at=[1, 60]}]; bot=[{at=[60, 60]}]; tower=[{at=[60, 60], size=[4, 4]}, {at=[199, 9], size=[4, 4]}]").problems();
    assert!(problems.iter().map(|it| it.kind).eq([
        "over-the-void",
        "tank-on-block",
        "tower-overhangs",
        "one-seat"
    ]));
}

#[test]
fn a_start_is_judged_by_what_is_under_it() {
    let kinds = |pieces: &str| {
        let level = level(&format!("player=[{{at=[20, 60]}}, {pieces}"));
        level.problems().iter().map(|it| it.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds("{at=[20, 60]}]"), ["tanks-overlap"]);
    assert_eq!(kinds("{at=[220, 60]}];wall=[{at=[220, 60], size=[20, 20], height=2}]"), [""; 0]);
    assert_eq!(
        kinds("{at=[220, 60]}];wall=[{at=[220, 60], size=[1, 1], height=5}]"),
        ["over-the-void"]
    );
}

#[test]
fn a_match_goes_on_for_someone_who_took_a_seat_late() {
    let pieces = "rules={lives=1};player=[{at=[220, 60]}, {at=[20, 60]}];bot=[{preset='cadet', at=[180, 60], cannon_damage=0}]";
    let outcome = |inputs: &[Input]| {
        let mut game = level(pieces).start(MatchOptions::default());
        (0..300).for_each(|_| game.step(inputs, None));
        game.outcome()
    };
    assert_eq!([outcome(&[IDLE]), outcome(&[IDLE; 2])], [Outcome::Lost, Outcome::Running]);
}
