use bankshot_levels::arena::presets;
use bankshot_runtime::games::arena::trace::{Trace, Verdict};
use bankshot_runtime::games::arena::{Arena, Event, GunStatus};
use bankshot_runtime::{Game as _, Input, Outcome};
use glam::Vec2;

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, shoot, start, start_immortal};

/// The first tick on which `happened` holds, within `ticks`.
fn wait_for(
    arena: &mut Arena,
    input: Input,
    ticks: u32,
    mut happened: impl FnMut(&Arena) -> bool,
) -> Option<u32> {
    (0..ticks).find(|_| {
        arena.step(&[input], None);
        happened(arena)
    })
}

fn player_is_hit(arena: &Arena) -> bool {
    arena.world().events.iter().any(|event| matches!(event, Event::Hit { tank: 0, .. }))
}

const COVER: &str =
    "............ ............ ....#....... ....#....... ....#....... ....#...#... ............";

#[test]
fn a_predicted_ray_is_the_path_that_the_shell_flies() {
    let mut bounces = 0;
    for seed in 0..40 {
        let bot = "[[bot]]; preset='green'; at=[10.5,4.5]; live_shells=1; [[wall]]; at=[7,1]; size=[2,0.3]; angle=25";
        let mut arena =
            start_immortal(&level(COVER, &format!("[[player]]; at=[2.5,3.5]; {bot}")), seed);
        let mut trace = Trace::default();
        (0..600)
            .find(|_| {
                arena.step(&[], Some(&mut trace));
                trace.bots[0].gun == GunStatus::Fired
            })
            .unwrap();
        let predicted = trace.bots[0].barrel().unwrap();
        assert_eq!(predicted.verdict, Verdict::Enemy(0));
        let flown = play(&mut arena, IDLE, 200).into_iter().filter_map(|event| match event {
            Event::Ricochet { at, shell: 1, .. } | Event::Spent { at, shell: 1, .. } => Some(at),
            _ => None,
        });
        let flown: Vec<Vec2> = flown.collect();
        let (end, turns) = predicted.bends.split_last().unwrap();
        assert_eq!(flown[..flown.len() - 1], turns.iter().map(|bend| bend.at).collect::<Vec<_>>());
        assert!(flown[turns.len()].distance(end.at) < 1e-3);
        bounces += turns.len();
    }
    assert!(bounces > 40, "some shots should have used both ricochets");
}

#[test]
fn only_aim_that_banks_reaches_a_player_behind_cover() {
    for (aim, reaches) in [
        ("aim='bank'", true),
        ("aim='sweep'", true),
        ("aim='direct'", false),
        ("aim_bounces=0", false),
        ("ricochets=0", false),
    ] {
        let pieces =
            format!("[[player]]; at=[2.5,3.5]; [[bot]]; preset='green'; at=[10.5,3.5]; {aim}");
        let mut arena = start(&level(COVER, &pieces), 1);
        assert_eq!(wait_for(&mut arena, IDLE, 1_800, player_is_hit).is_some(), reaches, "{aim}");
        assert_eq!(arena.world().stats.shots > 0, reaches, "{aim}");
    }
}

#[test]
fn a_friend_in_the_way_holds_fire_and_one_behind_the_target_does_not() {
    for (friend, verdict) in [(6, Verdict::Friend(2)), (1, Verdict::Enemy(0))] {
        let bot = "[[bot]]; preset='green'; aim='direct'; at=[10,1.5]; heading=180";
        let mut arena = start(
            &level(
                &floor(12, 3),
                &format!("[[player]]; at=[3,1.5]; {bot}; {DUMMY}; at=[{friend},1.5]"),
            ),
            0,
        );
        let mut trace = Trace::default();
        arena.step(&[], Some(&mut trace));
        assert_eq!(trace.bots[0].barrel().unwrap().verdict, verdict);
        play(&mut arena, IDLE, 300);
        assert_eq!(arena.world().stats.shots > 0, verdict.is_enemy());
    }
}

#[test]
fn a_bot_does_not_shoot_the_wall_at_its_muzzle() {
    let pieces = "[[player]]; at=[0.5,0.5]; [[bot]]; preset='pink'; speed=0; at=[2.4,0.5]; heading=180; sweep_arc=0";
    let mut arena = start(&level(".#...", pieces), 0);
    let mut trace = Trace::default();
    (0..600).for_each(|_| arena.step(&[], Some(&mut trace)));
    assert_eq!(
        (trace.bots[0].barrel().unwrap().verdict, arena.world().stats.shots),
        (Verdict::Itself, 0)
    );
}

#[test]
fn leading_hits_a_crossing_target_that_plain_aim_misses() {
    for (lead, hits) in [(100, true), (0, false)] {
        let bot = format!(
            "[[bot]]; preset='green'; at=[12,12]; heading=270; shell_speed=8; ricochets=0; lead={lead}"
        );
        let mut arena = start(&level(&floor(30, 14), &format!("[[player]]; at=[1,2]; {bot}")), 0);
        assert_eq!(wait_for(&mut arena, FORWARD, 500, player_is_hit).is_some(), hits);
        assert!(arena.world().stats.shots > 0);
    }
}

#[test]
fn error_costs_hits_and_reaction_time_delays_the_shot() {
    let duel = |setting: &str| {
        let bot =
            format!("[[bot]]; preset='green'; at=[16,9]; heading=180; ricochets=0; {setting}");
        start_immortal(&level(&floor(18, 18), &format!("[[player]]; at=[4,9]; {bot}")), 0)
    };
    let accuracy = |setting| {
        let events = play(&mut duel(setting), IDLE, 6_000);
        let count = |kind: fn(&&Event) -> bool| events.iter().filter(kind).count() as f32;
        count(|it| matches!(it, Event::Hit { .. })) / count(|it| matches!(it, Event::Spent { .. }))
    };
    assert_eq!(accuracy("aim_error=0"), 1.0);
    // The hull and shell span 2 degrees to either side, a fifth of the error.
    assert!((0.1..0.3).contains(&accuracy("aim_error=10")));
    let first_shot =
        |setting| wait_for(&mut duel(setting), IDLE, 600, |it| it.world().stats.shots > 0).unwrap();
    assert_eq!(
        first_shot("wake_time=0; reaction_time=2") - first_shot("wake_time=0; reaction_time=0"),
        120
    );
}

#[test]
fn dodging_saves_a_bot_that_would_be_hit_without_it() {
    let deaths = |range: u32| {
        let bot = format!(
            "[[bot]]; preset='purple'; pursuit=100; live_shells=0; at=[14,5]; heading=180; dodge_range={range}"
        );
        let level = level(&floor(16, 10), &format!("[[player]]; at=[1,5]; ricochets=0; {bot}"));
        (0..20)
            .map(|seed| shoot(&mut start(&level, seed), Vec2::X, 150))
            .filter(|events| {
                events.iter().any(|event| matches!(event, Event::Destroyed { tank: 1, .. }))
            })
            .count()
    };
    assert_eq!((deaths(0), deaths(10)), (20, 0));
}

#[test]
fn a_mine_layer_keeps_clear_of_its_own_mines() {
    let deaths = |avoids: bool| {
        let bot = format!(
            "[[bot]]; preset='yellow'; movement='wander'; live_shells=0; at=[9,9]; avoid_mines={avoids}"
        );
        let level = level(&floor(20, 16), &bot);
        (0..20)
            .filter(|seed| {
                let mut arena = start(&level, *seed);
                assert!(
                    play(&mut arena, IDLE, 3_600)
                        .iter()
                        .any(|event| matches!(event, Event::Detonated { .. }))
                );
                !arena.world().tanks[0].is_alive()
            })
            .count()
    };
    assert!(deaths(true) <= 1 && deaths(false) >= 8, "{} {}", deaths(true), deaths(false));
}

#[test]
fn pathfinding_gets_round_pits_and_between_free_walls() {
    let pits = ".....O........ .....O.OOOOO.. .....O.....O.. .....OOOOO.O.. .....O.....O.. .....O.OOOOO.. ..............";
    let gap = "[[wall]]; at=[6,2]; size=[6,0.1]; angle=80; [[wall]]; at=[6.7,6.9]; size=[1,0.1]; angle=80";
    for (rows, walls) in [(pits.to_owned(), ""), (floor(14, 7), gap)] {
        let bot = "[[bot]]; preset='purple'; pursuit=100; live_shells=0; at=[10.5,2.5]";
        for seed in 0..10 {
            let mut arena =
                start(&level(&rows, &format!("[[player]]; at=[1.5,0.5]; {bot}; {walls}")), seed);
            let arrived =
                |it: &Arena| it.world().tanks[1].position().distance(Vec2::new(1.5, 0.5)) < 3.5;
            assert!(wait_for(&mut arena, IDLE, 600, arrived).is_some(), "{rows} {seed}");
        }
    }
}

#[test]
fn a_bot_keeps_the_distance_that_it_is_given() {
    for distance in [5.0, 11.0] {
        let bot = format!("[[bot]]; preset='black'; at=[15,23]; distance={distance}");
        let mut arena =
            start_immortal(&level(&floor(30, 30), &format!("[[player]]; at=[15,15]; {bot}")), 0);
        let ranges = (0..60).map(|_| {
            play(&mut arena, IDLE, 30);
            arena.world().tanks[1].position().distance(Vec2::splat(15.0))
        });
        let mean = ranges.sum::<f32>() / 60.0;
        assert!((mean - distance).abs() < 1.5, "{mean}");
    }
}

#[test]
fn two_bots_that_meet_in_a_corridor_both_get_through() {
    let rows =
        "....########.... ....########.... ................ ....########.... ....########....";
    let chaser = "[[bot]]; preset='purple'; pursuit=100; live_shells=0; speed=3";
    let pieces = format!(
        "[[player]]; at=[0.5,0.5]; {chaser}; at=[9.5,2.5]; heading=180; {chaser}; at=[6.5,2.5]; movement='wander'; wander=0"
    );
    for seed in 0..30 {
        let mut arena = start(&level(rows, &pieces), seed);
        let mut out = [false; 2];
        let both_out = wait_for(&mut arena, IDLE, 900, |arena| {
            for (out, tank) in out.iter_mut().zip(&arena.world().tanks[1..]) {
                *out |= !(4.0..12.0).contains(&tank.position().x);
            }
            out == [true; 2]
        });
        assert!(both_out.is_some(), "seed {seed}: {out:?}");
    }
}

#[test]
fn a_mirrored_duel_is_even() {
    let rows = "............ ...#....#... ...#....#... ............ .....##..... ............";
    let bot = "[[bot]]; preset='crusades/magenta'";
    let level = level(
        rows,
        &format!("{bot}; at=[1.5,1.5]; team='a'; {bot}; at=[10.5,1.5]; heading=180; team='b'"),
    );
    let mut lead = 0i32;
    for seed in 0..2_000 {
        let mut arena = start(&level, seed);
        wait_for(&mut arena, IDLE, 7_200, |it| it.outcome() != Outcome::Running);
        lead += i32::from(arena.outcome() == Outcome::Won)
            - i32::from(arena.outcome() == Outcome::Lost);
    }
    // Three standard deviations of a fair coin; 55 to 45 would lead by 200.
    assert!(lead.abs() < 134, "{lead}");
}

#[test]
fn the_thirteen_presets_each_play_differently() {
    let rows = format!("{} {}", floor(24, 7), COVER.replace(' ', "............ ") + "............");
    let habits: Vec<(&str, [f32; 4])> = presets::NATIVE
        .iter()
        .map(|preset| {
            let level = level(
                &rows,
                &format!("[[player]]; at=[5,4]; [[bot]]; preset='{}'; at=[20,9]", preset.name),
            );
            let mut arena = start_immortal(&level, 1);
            let (mut driven, mut range, mut mines) = (0.0, 0.0, 0);
            for _ in 0..18_000 {
                arena.step(&[], None);
                let world = arena.world();
                driven += world.tanks[1].velocity().length();
                range += world.tanks[1].position().distance(world.tanks[0].position()) / 18_000.0;
                mines +=
                    world.events.iter().filter(|it| matches!(it, Event::MineLaid { .. })).count();
            }
            (preset.name, [driven, range, arena.world().stats.shots as f32, mines as f32])
        })
        .collect();
    assert_eq!(habits.len(), 13);
    for (index, (name, a)) in habits.iter().enumerate() {
        for (other, b) in &habits[..index] {
            let differ = a.iter().zip(b).any(|(a, b)| a.max(*b) > 1.5 * a.min(*b));
            assert!(differ, "{name} {a:?} plays like {other} {b:?}");
        }
    }
}
