//! Weapons and abilities, mostly as the tanks of Tanks: The Crusades have them.

use bankshot_levels::arena::Preset;
use bankshot_runtime::games::arena::{Arena, Event, Tank};
use bankshot_runtime::{Game as _, Input, Outcome};
use glam::Vec2;

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, shoot, start, start_immortal};

/// A sturdy player, and a bot that faces it from 8 tiles off. `more` goes on from the bot's keys.
fn duel(kind: &str, more: &str) -> Arena {
    duel_on(&floor(30, 15), kind, more, 0)
}

fn duel_on(rows: &str, kind: &str, more: &str, seed: u64) -> Arena {
    start(
        &level(
            rows,
            &format!(
                "[[player]]; at=[6.5, 7.5]; health=100; [[bot]]; preset='crusades/{kind}'; at=[14.5, 7.5]; heading=180; {more}"
            ),
        ),
        seed,
    )
}

fn tank(arena: &Arena, id: usize) -> &Tank {
    &arena.world().tanks[id]
}

fn gap(arena: &Arena) -> f32 {
    tank(arena, 0).position().distance(tank(arena, 1).position())
}

/// The ticks at which something happens while the player is idle.
fn times(arena: &mut Arena, ticks: u32, wanted: fn(&Event) -> bool) -> Vec<u32> {
    (0..ticks).filter(|_| play(arena, IDLE, 1).iter().any(wanted)).collect()
}

fn is_shot(event: &Event) -> bool {
    matches!(event, Event::Fired { tank: 1, .. })
}

fn until_hit(arena: &mut Arena) {
    assert!((0..1_200).any(|_| {
        play(arena, IDLE, 1)
            .iter()
            .any(|it| matches!(it, Event::Hit { tank: 0, .. } | Event::Affected { tank: 0 }))
    }));
}

/// Each tank's speed, its shells' speed and bounces, and their damage, in that game's units.
const DESCRIBED: [(&str, f32, f32, u32, f32); 21] = [
    ("brown", 0.0, 3.125, 1, 1.0),
    ("gray", 0.75, 3.125, 1, 1.0),
    ("mint", 0.75, 6.25, 0, 1.0),
    ("yellow", 1.5, 3.125, 1, 1.0),
    ("magenta", 1.0, 3.125, 1, 1.0),
    ("green", 0.0, 6.25, 2, 1.0),
    ("purple", 1.5, 3.125, 1, 1.0),
    ("white", 1.0, 3.125, 1, 1.0),
    ("cyan", 0.75, 3.125, 0, 0.25),
    ("orange", 1.0, 3.125, 0, 0.2),
    ("maroon", 0.75, 3.125, 3, 1.0),
    ("mustard", 0.0, 3.125, 0, 1.0),
    ("orangered", 0.75, 3.125, 0, 1.0),
    ("darkgreen", 1.5, 6.25, 0, 0.125),
    ("black", 2.0, 6.25, 0, 1.0),
    ("mimic", 1.5, 3.125, 1, 1.0),
    ("pink", 0.0, 6.25, 2, 1.0),
    ("mini", 1.5, 3.125, 0, 0.25),
    ("salmon", 1.25, 6.25, 0, 1.0),
    ("lightpink", 1.0, 3.125, 1, 1.0),
    ("boss", 0.0, 3.125, 3, 1.0),
];

#[test]
fn each_tank_drives_fires_and_harms_as_described() {
    for (kind, speed, shell_speed, bounces, damage) in DESCRIBED {
        let (mut arena, mut fastest, mut shell, mut loss) =
            (duel(kind, "spawn_limit=0; live_mines=0; burst_radius=0"), 0f32, None, None);
        for _ in 0..3_600 {
            let before = tank(&arena, 0).health;
            play(&mut arena, IDLE, 1);
            fastest = fastest.max(
                tank(&arena, 1).velocity().length()
                    * 60.0
                    * f32::from(gap(&arena) > 2.0 && arena.tick() < 240),
            );
            shell = shell.or(arena
                .world()
                .shells
                .first()
                .map(|it| (it.speed * 60.0, it.bounces + it.ballistics.ricochets)));
            loss = loss.or(Some(before - tank(&arena, 0).health).filter(|it| *it > 0.0));
        }
        let (flown, ricochets) = shell.unwrap_or_else(|| panic!("{kind} never fired"));
        assert!(
            (fastest - 2.0 * speed).abs() < 0.01
                && (flown - 2.0 * shell_speed).abs() < 0.01
                && ricochets == bounces,
            "{kind}: {fastest} {shell:?}"
        );
        assert!(loss.is_some_and(|it| (it - damage).abs() < 1e-3), "{kind}: {loss:?}");
    }
}

#[test]
fn dummy_does_nothing_white_is_unseen_and_yellow_lays_four_mines() {
    let mut arena = duel("dummy", "");
    assert!(play(&mut arena, IDLE, 600).is_empty());
    assert!(Preset::named("crusades/white").unwrap().settings.invisible);
    let mut arena = duel("yellow", "health=100; movement='wander'; live_shells=0; mine_fuse=60");
    assert_eq!(times(&mut arena, 3_000, |it| matches!(it, Event::MineLaid { .. })).len(), 4);
}

#[test]
fn fractions_of_damage_add_up_exactly() {
    for (damage, hits) in [(0.2, 5), (0.125, 8), (0.1, 10), (0.3, 4)] {
        let mut arena = start(
            &level(
                &floor(9, 1),
                &format!("[[player]]; at=[0.5, 0.5]; damage={damage}; {DUMMY}; at=[3.5, 0.5]"),
            ),
            0,
        );
        assert_eq!(
            (1..20).find(|_| (shoot(&mut arena, Vec2::X, 30), arena.outcome()).1 == Outcome::Won),
            Some(hits)
        );
    }
}

#[test]
fn red_charges_a_beam_that_hits_at_once_and_comes_a_quarter_sooner_each_time() {
    let mut arena = duel("red", "reload_spread=0; aim_error=0");
    let shots = times(&mut arena, 200, is_shot);
    assert_eq!(
        (shots[0], shots[1] - shots[0], shots[2] - shots[1], shots[3] - shots[2]),
        (90, 46, 35, 26)
    );
    assert!(
        arena.world().stats.shell_ticks == 0
            && tank(&arena, 0).health == 100.0 - shots.len() as f32
    );
}

#[test]
fn a_charge_needs_the_trigger_held_and_quickening_is_lost_by_resting() {
    let mut arena = start(
        &level(&floor(90, 1), "[[player]]; at=[0.5, 0.5]; charge_time=1; quickening=50; reload=0"),
        0,
    );
    let wait = |arena: &mut Arena| {
        (0..99).position(|_| !play(arena, Input { aim: Vec2::X, fire: true, ..IDLE }, 1).is_empty())
    };
    assert!((0..9).all(|_| shoot(&mut arena, Vec2::X, 10).is_empty()));
    assert_eq!([wait(&mut arena), wait(&mut arena)], [Some(60), Some(30)]);
    play(&mut arena, IDLE, 200);
    assert_eq!(wait(&mut arena), Some(60));
}

#[test]
fn blue_stuns_for_a_second_and_chains_to_three_more_in_the_open() {
    let allies = [(4.5, 5.5), (4.5, 9.5), (2.5, 7.5), (1.5, 4.5), (6.5, 9.5)]
        .map(|(x, y)| format!("{DUMMY}; team='players'; at=[{x}, {y}]"));
    let mut arena =
        duel("blue", &format!("{}; [[wall]]; at=[7, 8.5]; size=[1.6, 0.2]", allies.join(";")));
    until_hit(&mut arena);
    assert_eq!(
        [0, 2, 3, 4, 5, 6].map(|it| tank(&arena, it).health),
        [99.875, 0.875, 0.875, 0.875, 1.0, 1.0]
    );
    let moves = (0..99)
        .position(|_| (play(&mut arena, FORWARD, 1), tank(&arena, 0).velocity()).1 != Vec2::ZERO);
    assert_eq!(moves, Some(60));
}

#[test]
fn cyan_freezes_treads_turret_and_gun() {
    let everything = Input {
        drive: 1.0,
        turn: 1.0,
        aim: Vec2::Y,
        fire: true,
        special: true,
        choice: 0,
        strafe: 0.0,
    };
    let mut arena = duel("cyan", "speed=0; reload=60");
    until_hit(&mut arena);
    let pose = tank(&arena, 0).pose;
    assert!(play(&mut arena, everything, 120).is_empty() && tank(&arena, 0).pose == pose);
    assert!(play(&mut arena, everything, 1).len() == 2 && tank(&arena, 0).pose != pose);
}

#[test]
fn orange_closes_in_because_its_flame_is_short_and_passes_shells() {
    let mut arena = duel("orange", "speed=0");
    assert_eq!(times(&mut arena, 300, is_shot).len(), 0);
    let mut arena = duel("orange", "dodge_range=0; pursuit=100");
    until_hit(&mut arena);
    assert!(gap(&arena) < 6.25 + 0.7);
    let aim = tank(&arena, 1).position() - tank(&arena, 0).position();
    shoot(&mut arena, aim, 60);
    assert_eq!(arena.outcome(), Outcome::Won);
}

#[test]
fn a_heavy_shell_ploughs_through_a_light_one() {
    for (kind, health) in [("maroon", 99.0), ("magenta", 100.0)] {
        let mut arena = duel(kind, "speed=0; aim_error=0; reload=60");
        while arena.world().shells.is_empty() {
            play(&mut arena, IDLE, 1);
        }
        shoot(&mut arena, Vec2::X, 90);
        assert_eq!((tank(&arena, 0).health, tank(&arena, 1).health), (health, 1.0), "{kind}");
    }
}

#[test]
fn mustard_lobs_over_walls_and_tanks_and_only_the_landing_hurts() {
    let mut arena = duel_on(
        &"..........#......... ".repeat(15),
        "mustard",
        &format!("aim_error=0; {DUMMY}; at=[8.5, 7.5]"),
        0,
    );
    until_hit(&mut arena);
    assert_eq!([0, 2].map(|it| tank(&arena, it).health), [99.0, 1.0]);
    while arena.world().shells.is_empty() {
        play(&mut arena, IDLE, 1);
    }
    play(&mut arena, Input { drive: -1.0, ..IDLE }, 90);
    assert_eq!(tank(&arena, 0).health, 99.0);
}

#[test]
fn orangered_bursts_shells_shrugs_off_blasts_and_explodes() {
    let mut arena = duel("orangered", "speed=0; aim_error=0; reload=60; intercept_range=0");
    play(&mut arena, IDLE, 150);
    assert_eq!(tank(&arena, 0).health, 97.0, "the shell and its blast");
    let pieces = "[[player]]; at=[1.5, 1.5]; health=9; mine_fuse=1; [[bot]]; preset='crusades/orangered'; at=[3.5, 1.5]; speed=0; live_shells=0";
    let mut arena = start(&level(&floor(9, 3), pieces), 0);
    play(&mut arena, Input { special: true, ..IDLE }, 110);
    assert_eq!([0, 1].map(|it| tank(&arena, it).health), [8.0, 1.0]);
    shoot(&mut arena, Vec2::X, 40);
    assert_eq!([0, 1].map(|it| tank(&arena, it).health), [6.0, 0.0]);
}

#[test]
fn salmon_homes_on_a_target_that_drives_away() {
    for (homing, health) in [("", 99.0), ("homing=0", 100.0)] {
        let mut arena = duel("salmon", &format!("speed=0; reload=60; aim_error=0; {homing}"));
        play(&mut arena, Input { turn: 1.0, ..IDLE }, 31);
        play(&mut arena, FORWARD, 90);
        assert_eq!(tank(&arena, 0).health, health);
    }
}

#[test]
fn mint_green_purple_white_and_black_shoot_shells_down() {
    for kind in ["mint", "green", "purple", "white", "black"] {
        let survives = |range: &str| {
            let mut arena = duel(kind, &format!("speed=0; reaction_time=5; {range}"));
            shoot(&mut arena, Vec2::new(8.0, 0.2), 120);
            tank(&arena, 1).is_alive()
        };
        assert_eq!([survives(""), survives("intercept_range=0")], [true, false], "{kind}");
    }
}

#[test]
fn darkgreen_flees_black_strafes_and_purple_finds_its_way() {
    for seed in 0..4 {
        let watch = |rows: &str, kind| {
            let (mut arena, mut swept) = (duel_on(rows, kind, "damage=0; live_mines=0", seed), 0.0);
            for _ in 0..240 {
                play(&mut arena, IDLE, 1);
                let [now, before] = [tank(&arena, 1).pose, tank(&arena, 1).previous]
                    .map(|it| it.position - Vec2::new(6.5, 7.5));
                swept += before.angle_to(now).abs();
            }
            (gap(&arena), swept, arena)
        };
        let ((fled, ..), (kept, swept, _)) =
            (watch(&floor(30, 15), "darkgreen"), watch(&floor(30, 15), "black"));
        assert!(fled > 13.0 && kept < 13.0 && swept > 0.9, "seed {seed}: {fled} {kept} {swept}");
        let mut walled = watch(&("..........#......... ".repeat(13) + &floor(20, 2)), "purple").2;
        assert!(
            (0..1_200)
                .any(|_| (play(&mut walled, IDLE, 1), tank(&walled, 1).position().x).1 < 10.0),
            "seed {seed}"
        );
    }
}

#[test]
fn medic_heals_its_friend_to_one_above_full_and_alone_blows_itself_up() {
    let mut arena = duel("medic", "[[bot]]; preset='crusades/brown'; at=[6.5, 2.5]; damage=0");
    play(&mut arena, IDLE, 900);
    assert_eq!([0, 2].map(|it| tank(&arena, it).health), [100.0, 2.0]);
    shoot(&mut arena, Vec2::NEG_Y, 6);
    shoot(&mut arena, Vec2::NEG_Y, 6);
    shoot(&mut arena, Vec2::NEG_Y, 40);
    assert!(tank(&arena, 2).is_wreck() && arena.outcome() == Outcome::Running);
    play(&mut arena, IDLE, 120);
    let before = tank(&arena, 0).health;
    play(&mut arena, IDLE, 280);
    assert_eq!(
        (arena.outcome(), tank(&arena, 0).health, arena.world().stats.own_goals),
        (Outcome::Won, before - 2.0, 0)
    );
}

#[test]
fn gold_doubles_its_friends_speed_and_lightblue_pushes_without_harm() {
    let mut arena = duel("gold", "[[bot]]; preset='crusades/gray'; at=[20.5, 7.5]; damage=0");
    let fastest = (0..600)
        .map(|_| (play(&mut arena, IDLE, 1), tank(&arena, 2).velocity().length() * 60.0).1)
        .fold(0.0, f32::max);
    assert!((fastest - 3.0).abs() < 0.1 && tank(&arena, 2).health == 1.0, "{fastest}");
    let mut arena = duel("lightblue", "speed=0");
    play(&mut arena, IDLE, 180);
    assert!(gap(&arena) > 10.0 && tank(&arena, 0).health == 100.0);
}

#[test]
fn pink_sends_out_four_minis_and_then_up_to_six_which_must_be_destroyed_too() {
    let pieces =
        "[[player]]; at=[0.5, 0.5]; [[bot]]; preset='crusades/pink'; at=[9.5, 5.5]; team='blue'";
    let mut arena = start_immortal(&level(&floor(20, 11), pieces), 0);
    let minis = |arena: &Arena| {
        arena
            .hostiles()
            .filter(|it| {
                it.is_alive()
                    && it.half == Vec2::new(0.195, 0.15)
                    && it.health == 0.25
                    && it.team == tank(arena, 1).team
            })
            .count()
    };
    assert_eq!(minis(&arena), 0);
    play(&mut arena, IDLE, 1);
    let early = arena.state().clone();
    assert_eq!(minis(&arena), 4);
    play(&mut arena, IDLE, 3_600);
    let hash = arena.hash();
    assert_eq!(minis(&arena), 6);
    arena.restore(early);
    play(&mut arena, IDLE, 3_600);
    assert_eq!(arena.hash(), hash);
}

#[test]
fn boss_is_three_times_the_size_takes_five_hits_and_spawns() {
    let mut arena = duel("boss", "");
    play(&mut arena, IDLE, 1);
    assert_eq!(
        (tank(&arena, 1).half, arena.hostiles().filter(|it| it.is_alive()).count()),
        (Vec2::new(1.17, 0.9), 5)
    );
    let mut arena = duel("boss", "spawn_limit=0; live_shells=0");
    assert_eq!(
        (1..9).find(|_| (shoot(&mut arena, Vec2::X, 70), arena.outcome()).1 == Outcome::Won),
        Some(5)
    );
}

#[test]
fn a_tank_that_spawns_itself_fills_its_slots_and_stays_on_its_side_of_a_wall() {
    let pieces = "[[preset]]; name='germ'; base='crusades/dummy'; spawn_limit=6; spawn_interval=0.1; [[player]]; at=[0.5, 0.5]; [[bot]]; preset='germ'; at=[2.5, 7.5]";
    let mut arena = start(&level(&".#.................. ".repeat(15), pieces), 0);
    play(&mut arena, IDLE, 600);
    assert_eq!(arena.hostiles().filter(|it| it.is_alive() && it.position().x > 2.0).count(), 49);
}

#[test]
fn an_optional_enemy_need_not_die_a_peaceful_team_spares_itself_and_spawns_can_be_drawn() {
    let pieces = format!(
        "[[player]]; at=[0.5, 0.5]; harms_friends=false; {DUMMY}; at=[3.5, 0.5]; {DUMMY}; at=[0.5, 2.5]; team='players'; {DUMMY}; at=[5.5, 2.5]; must_destroy=false"
    );
    let mut arena = start(&level(&floor(9, 3), &pieces), 0);
    shoot(&mut arena, Vec2::Y, 30);
    shoot(&mut arena, Vec2::X, 30);
    assert_eq!(
        (arena.outcome(), [1, 2, 3].map(|it| tank(&arena, it).is_alive())),
        (Outcome::Won, [false, true, true])
    );

    let spawns = level(
        &floor(9, 1),
        "player=[{at=[1.5, 0.5]}, {at=[4.5, 0.5]}, {at=[7.5, 0.5]}]; rules.random_spawn=true",
    );
    let taken: std::collections::BTreeSet<_> =
        (0..20).map(|seed| tank(&start(&spawns, seed), 0).position().x as u8).collect();
    assert_eq!(Vec::from_iter(taken), [1, 4, 7]);
}

#[test]
fn the_young_of_a_tank_that_spares_its_friends_spare_them_too() {
    let mut arena = duel("pink", "harms_friends=false");
    play(&mut arena, IDLE, 1);
    assert_eq!((2..6).filter(|id| tank(&arena, *id).is_alive() && !arena.roster()[*id].settings.harms_friends).count(), 4);
}
