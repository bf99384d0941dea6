//! Ground and the special blocks, and bots among them.

use bankshot_levels::arena::{ArenaLevel, Ground, Tile};
use bankshot_levels::{Grid, Symbol as _};
use bankshot_runtime::games::arena::{Arena, Event};
use bankshot_runtime::{Game as _, Input, Playable as _};
use glam::{IVec2, Vec2};

use crate::{DUMMY, FORWARD, IDLE, floor, level, play, shoot, start, start_immortal};

/// `ground` may have fewer rows than the board, and short ones: the last of each goes on.
fn covered(mut level: ArenaLevel, ground: &str) -> ArenaLevel {
    let rows: Vec<_> = ground.split(' ').map(str::as_bytes).collect();
    level.ground = Grid::from_fn(level.tiles.size(), |cell| {
        let row = rows[(cell.y as usize).min(rows.len() - 1)];
        *Ground::ALL
            .iter()
            .find(|it| it.symbol() == char::from(row[(cell.x as usize).min(row.len() - 1)]))
            .unwrap()
    });
    level
}

fn runway(ground: &str) -> Arena {
    start(
        &covered(
            level(&floor(200, 1), "[[player]]; at=[1.5, 0.5]; speed=3; shell_speed=6"),
            ground,
        ),
        0,
    )
}

fn x(arena: &Arena, tank: usize) -> f32 {
    arena.world().tanks[tank].position().x
}

/// In tiles a second.
fn speed(arena: &Arena) -> f32 {
    arena.world().tanks[0].velocity().length() * 60.0
}

fn count(events: &[Event], wanted: fn(&Event) -> bool) -> usize {
    events.iter().filter(|it| wanted(it)).count()
}

#[test]
fn snow_mud_and_boost_panels_scale_tanks_and_shells() {
    for (ground, tank, shell) in
        [(".", 1.0, 1.0), ("*", 0.75, 0.75), ("~", 0.5, 1.0), (">", 4.0, 2.0)]
    {
        let mut arena = runway(ground);
        play(&mut arena, FORWARD, 60);
        assert!((x(&arena, 0) - 1.5 - 3.0 * tank).abs() < 1e-3, "{ground}: {}", x(&arena, 0));
        shoot(&mut arena, Vec2::X, 0);
        let before = arena.world().shells[0].position().x;
        play(&mut arena, IDLE, 60);
        assert!(
            (arena.world().shells[0].position().x - before - 6.0 * shell).abs() < 1e-3,
            "{ground}"
        );
    }
}

#[test]
fn an_effect_fades_within_half_a_second_of_leaving_its_ground() {
    let mut arena = runway(">>>>.");
    while x(&arena, 0) < 4.0 {
        play(&mut arena, FORWARD, 1);
    }
    play(&mut arena, FORWARD, 6);
    assert!(speed(&arena) > 4.0);
    play(&mut arena, FORWARD, 24);
    assert!((speed(&arena) - 3.0).abs() < 1e-3);
}

#[test]
fn ice_is_slow_to_start_on_and_to_stop_on_and_allows_four_times_the_speed() {
    let mut arena = runway("/");
    play(&mut arena, FORWARD, 60);
    assert!((speed(&arena) - 2.5).abs() < 0.01);
    play(&mut arena, FORWARD, 300);
    assert!((speed(&arena) - 12.0).abs() < 0.01);
    play(&mut arena, IDLE, 60);
    assert!((speed(&arena) - 6.42).abs() < 0.05);
    play(&mut arena, IDLE, 900);
    assert_eq!(speed(&arena), 0.0);
}

#[test]
fn no_speed_takes_a_tank_through_the_thinnest_wall() {
    let pieces = "[[player]]; at=[1.5, 0.5]; speed=10; hull_length=0.3; hull_width=0.3; [[wall]]; at=[30.13, 0.5]; size=[0.1, 3]";
    for ground in [">", "/"] {
        let mut arena = start(&covered(level(&floor(60, 1), pieces), ground), 0);
        play(&mut arena, FORWARD, 600);
        assert!((x(&arena, 0) - 29.93).abs() < 0.01, "{ground}");
    }
}

#[test]
fn snow_wears_away_in_two_seconds_and_comes_back_on_a_rewind() {
    let mut arena = runway("*");
    let (under, first) =
        (|arena: &Arena| arena.terrain().turf.under(Vec2::new(1.5, 0.5)), arena.state().clone());
    play(&mut arena, IDLE, 119);
    assert_eq!(under(&arena), Ground::Snow);
    play(&mut arena, IDLE, 1);
    assert_eq!(under(&arena), Ground::Plain);
    arena.restore(first);
    assert_eq!(under(&arena), Ground::Snow);
}

#[test]
fn flame_and_blasts_clear_shrubs_and_snow_and_nothing_else() {
    for (gun, expected) in [
        ("weapon='flame'; shell_range=4.8", "...~/.&*&*"),
        ("burst_radius=2", ".&*~/..*&*"),
        ("", ".&*~/&&*&*"),
    ] {
        let mut arena = start_immortal(
            &covered(
                level(&floor(10, 1), &format!("[[player]]; at=[0.5, 0.5]; {gun}")),
                ".&*~/&&*&*",
            ),
            0,
        );
        shoot(&mut arena, Vec2::X * 4.5, 60);
        assert_eq!(arena.terrain().turf.grid().spelt(), [expected], "{gun}");
    }
}

#[test]
fn a_shrub_hides_a_tank_from_bots_until_it_moves_or_fires() {
    let pieces = "[[player]]; at=[1.5, 1.5]; [[bot]]; preset='teal'; at=[9.5, 1.5]; heading=180; speed=0; wake_time=1; reaction_time=0; aim_error=0";
    let shots = |input: Input| {
        let mut arena = start_immortal(&covered(level(&floor(12, 3), pieces), "&&&&&."), 0);
        assert_eq!(count(&play(&mut arena, IDLE, 200), |it| matches!(it, Event::Fired { .. })), 0);
        let events = [play(&mut arena, input, 40), play(&mut arena, IDLE, 30)].concat();
        count(&events, |it| matches!(it, Event::Fired { tank: 1, .. }))
    };
    assert_eq!([IDLE, FORWARD, Input { aim: Vec2::Y, fire: true, ..IDLE }].map(shots), [0, 1, 1]);
}

#[test]
fn a_teleporter_sends_a_tank_to_another_of_its_group_and_both_then_rest() {
    let mut exits = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let mut arena = start(
            &covered(
                level(&floor(30, 1), "[[player]]; at=[1.5, 0.5]"),
                "...1....2....1......1....2.",
            ),
            seed,
        );
        while count(&play(&mut arena, FORWARD, 1), |it| matches!(it, Event::Teleported { .. })) == 0
        {
            assert!(x(&arena, 0) < 3.5 - 0.55, "it is taken a tank's width from the middle");
        }
        exits.insert(x(&arena, 0) as i32);
        let rest = |arena: &Arena| {
            arena.world().resting.values().map(|until| until + 1 - arena.tick()).collect::<Vec<_>>()
        };
        assert_eq!(rest(&arena), [300, 300]);
        assert_eq!(
            count(&play(&mut arena, IDLE, 600), |it| matches!(it, Event::Teleported { .. })),
            0
        );
        assert_eq!(rest(&arena), [60], "the one that it stands on rests on");
    }
    assert_eq!(Vec::from_iter(exits), [13, 20]);
}

#[test]
fn a_hunter_takes_a_teleporter_into_a_closed_room_which_is_no_problem() {
    let rows = ".......#....... ".repeat(5);
    let pieces = "[[player]]; at=[13.5, 4.5]; live_mines=0; [[bot]]; preset='purple'; at=[1.5, 4.5]; pursuit=100";
    let (closed, linked) = (level(&rows, pieces), covered(level(&rows, pieces), ".....0...0. ."));
    assert_eq!(
        [&closed, &linked].map(|it| it.problems().iter().any(|it| it.kind == "unreachable-bot")),
        [true, false]
    );
    for seed in 0..8 {
        let mut arena = start(&linked, seed);
        play(&mut arena, IDLE, 600);
        assert!(!arena.world().tanks[0].is_alive(), "seed {seed}");
    }
}

#[test]
fn bots_go_round_mud_and_keep_to_their_post_on_ice() {
    let pieces = "[[player]]; at=[0.5, 8.5]; [[bot]]; preset='purple'; live_shells=0; at=[1.5, 1.5]; route=[[12.5, 1.5]]";
    let rows = format!("{} {}", ["..#..........."; 3].join(" "), floor(14, 6));
    let mut arena =
        start(&covered(level(&rows, pieces), &format!("{} .", ["...~~~~~~~~."; 4].join(" "))), 0);
    let muddy = (0..600)
        .filter(|_| {
            (
                play(&mut arena, IDLE, 1),
                arena.terrain().turf.under(arena.world().tanks[1].position()),
            )
                .1
                == Ground::Mud
        })
        .count();
    assert!(muddy < 40 && (x(&arena, 1) - 12.5).abs() < 0.6, "{muddy} ticks in the mud");

    let mut arena = start(&covered(level(&floor(30, 9), pieces), "/"), 0);
    play(&mut arena, IDLE, 900);
    for _ in 0..300 {
        play(&mut arena, IDLE, 1);
        assert!(arena.world().tanks[1].position().distance(Vec2::new(12.5, 1.5)) < 1.5);
    }
}

fn corridor(tiles: &str, gun: &str) -> Arena {
    start_immortal(&level(tiles, &format!("[[player]]; at=[1.5, 0.5]; {gun}")), 0)
}

#[test]
fn a_bouncy_block_costs_no_ricochet_but_no_shell_bounces_for_ever() {
    let ricochets = |tiles, ticks| {
        count(&shoot(&mut corridor(tiles, "ricochets=0"), Vec2::X, ticks), |it| {
            matches!(it, Event::Ricochet { .. })
        })
    };
    assert_eq!([ricochets("....B", 90), ricochets("....#", 90), ricochets("....A", 90)], [1, 0, 0]);
    let mut arena =
        start(&level("BBBBBB B....B BBBBBB", "[[player]]; at=[1.5, 1.5]; ricochets=0"), 0);
    let path = arena.terrain().path(
        bankshot_runtime::geometry::Ray { origin: Vec2::new(3.5, 1.5), direction: Vec2::Y },
        bankshot_runtime::games::arena::Ballistics::bouncing(0),
    );
    assert_eq!(path.count(), 101);
    play(&mut arena, Input { special: true, ..IDLE }, 700);
    assert_eq!(arena.terrain().tile(IVec2::new(0, 1)), Tile::Floor, "a blast removes it");
}

#[test]
fn an_absorbing_block_takes_every_shell_and_blast() {
    let mut arena = corridor("...A.", "ricochets=3; mine_fuse=1");
    let events: Vec<_> = (0..5)
        .flat_map(|_| {
            play(&mut arena, Input { aim: Vec2::X, fire: true, special: true, ..IDLE }, 30)
        })
        .collect();
    assert_eq!(
        (
            count(&events, |it| matches!(it, Event::Ricochet { .. })),
            arena.terrain().tile(IVec2::new(3, 0))
        ),
        (0, Tile::Absorbing)
    );
}

#[test]
fn a_brittle_block_bounces_shells_until_its_hits_are_used_up() {
    let mut arena = corridor("....4.", "");
    for hit in 1..=4 {
        assert_eq!(
            count(&shoot(&mut arena, Vec2::X, 60), |it| matches!(it, Event::Ricochet { .. })),
            1
        );
        assert_eq!(arena.terrain().tile(IVec2::new(4, 0)) == Tile::Floor, hit == 4);
    }
}

#[test]
fn an_explosive_block_goes_off_at_a_shell_or_a_touch_and_sets_off_the_next() {
    let pieces = format!("[[player]]; at=[0.5, 0.5]; health=9; {DUMMY}; at=[8.5, 0.5]; health=3");
    let mut arena = start(&level("....X.X......X", &pieces), 0);
    shoot(&mut arena, Vec2::X, 90);
    let health = |arena: &Arena| [0, 1].map(|it| arena.world().tanks[it].health);
    assert_eq!(
        (health(&arena), [4, 6, 13].map(|x| arena.terrain().tile(IVec2::new(x, 0)))),
        ([9.0, 1.0], [Tile::Floor, Tile::Floor, Tile::Explosive])
    );
    let mut arena = start(&level("....X.........", &pieces), 0);
    play(&mut arena, FORWARD, 85);
    assert_eq!(health(&arena), [7.0, 3.0]);
}

#[test]
fn bots_do_not_drive_into_explosive_blocks() {
    let rows = ".............. ..X....XX..... ..X........X.. .......X...... ...XX.......X. .........X.... ..............";
    let bots = [5.5, 10.0]
        .map(|x| format!("[[bot]]; preset='purple'; live_shells=0; at=[{x}, 3.5]"))
        .join(";");
    for seed in 0..10 {
        let mut arena = start(
            &level(rows, &format!("[[player]]; at=[0.5, 6.5]; {bots}; movement='wander'")),
            seed,
        );
        assert_eq!(
            count(&play(&mut arena, IDLE, 1_800), |it| matches!(it, Event::Detonated { .. })),
            0,
            "seed {seed}"
        );
    }
}

#[test]
fn a_free_block_acts_as_its_tile() {
    let mut arena = corridor(
        "..........",
        "[[block]]; tile='O'; at=[4.2, 0.5]; size=[1, 1]; [[block]]; tile='1'; at=[7.3, 0.5]; size=[1, 1]",
    );
    assert_eq!(count(&shoot(&mut arena, Vec2::X, 60), |it| matches!(it, Event::Removed { .. })), 1);
    play(&mut arena, FORWARD, 120);
    assert!((x(&arena, 0) - 3.31).abs() < 0.01);
}

#[test]
fn a_buried_teleporter_is_no_way_out_and_a_tank_deep_in_a_wall_starts_on_the_floor() {
    let mut arena = start(
        &covered(
            level(
                &format!("....###{}", "#".repeat(30)),
                &format!("[[player]]; at=[0.5, 0.5]; {DUMMY}; at=[35.5, 0.5]"),
            ),
            "0....0.",
        ),
        0,
    );
    assert!(play(&mut arena, IDLE, 60).is_empty());
    assert_eq!([x(&arena, 0), x(&arena, 1)], [0.5, 3.5]);
}
