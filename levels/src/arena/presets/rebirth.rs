//! The tanks of Tanks Rebirth, from its parameters. Times there are ticks, and angles radians a tick.

use super::{Preset, rounded};
use crate::arena::{Aim, Movement, TankSettings};
use crate::settings::Settings as _;

/// Tiles a second for each unit of a tank's speed, and of a shell's.
const TANK_SPEED: f32 = 1.52;
const SHELL_SPEED: f32 = 1.71;
/// Units of awareness to a tile.
const TILE: f32 = 30.4;

const fn seconds(ticks: f32) -> f32 {
    rounded(ticks / 60.0, 3)
}

const fn degrees_a_second(radians_a_tick: f32) -> f32 {
    rounded((radians_a_tick * 60.0).to_degrees(), 0).min(1_440.0)
}

pub(crate) const PLAYER: TankSettings = TankSettings {
    speed: rounded(1.8 * TANK_SPEED, 3),
    turn_rate: degrees_a_second(0.1),
    shell_speed: rounded(3.0 * SHELL_SPEED, 3),
    reload: seconds(5.0),
    stun: seconds(5.0),
    live_mines: 2,
    mine_interval: 0.25,
    blast_radius: 2.7,
    ..TankSettings::DEFAULT
};

const fn tank(
    [speed, turning, most_turn, random_turn, aggression]: [f32; 5],
    [shell_awareness, mine_awareness]: [f32; 2],
    [turret, aim_offset, least_wait, most_wait]: [f32; 4],
    [shell_speed, ricochets, shells, cooldown, stun]: [f32; 5],
    [mines, mine_wait, mine_chance]: [f32; 3],
    score: u32,
) -> TankSettings {
    let drives = speed > 0.0;
    TankSettings {
        speed: rounded(speed * TANK_SPEED, 3),
        turn_rate: if drives { degrees_a_second(turning) } else { PLAYER.turn_rate },
        pivot_angle: most_turn.max(5.0),
        movement: match () {
            () if aggression > 0.0 => Movement::Chase,
            () if aggression < 0.0 => Movement::Flee,
            () => Movement::Wander,
        },
        // It turns this share of the way to its target several times in each of our moves.
        pursuit: rounded(aggression.abs() * 300.0, 0),
        wander: 2.0 * random_turn,
        pathfinding: false,
        dodge_range: rounded(shell_awareness / TILE, 2),
        avoid_mines: drives && mine_awareness > 0.0,
        aim: if aim_offset == 0.0 { Aim::Direct } else { Aim::Sweep },
        turret_speed: degrees_a_second(turret),
        sweep_arc: aim_offset,
        aim_bounces: ricochets as u32,
        // On average it waits half the time between two chances to fire.
        reaction_time: seconds((least_wait + most_wait) / 4.0),
        shell_speed: rounded(shell_speed * SHELL_SPEED, 3),
        ricochets: ricochets as u32,
        live_shells: shells as u32,
        reload: seconds(cooldown),
        stun: seconds(stun),
        live_mines: mines as u32,
        mine_interval: if mines > 0.0 {
            rounded(mine_wait / mine_chance / 60.0, 1)
        } else {
            PLAYER.mine_interval
        },
        score,
        ..PLAYER
    }
}

const fn unseen(settings: TankSettings) -> TankSettings {
    TankSettings { invisible: true, ..settings }
}

const STILL: [f32; 5] = [0.0; 5];
const UNAWARE: [f32; 2] = [0.0; 2];
const NO_MINES: [f32; 3] = [0.0; 3];

#[rustfmt::skip]
pub(super) static ALL: [Preset; 18] = [
    Preset::new("rebirth/brown", 0xa5763f, "Stands still, with a slow turret that swings all round.",
        tank(STILL, UNAWARE, [0.01, 170.0, 30.0, 45.0], [3.0, 1.0, 1.0, 300.0, 0.0], NO_MINES, 1)),
    Preset::new("rebirth/ash", 0x7d7b76, "Ambles about and fires now and then.",
        tank([1.2, 0.08, 10.0, 30.0, 0.03], [40.0, 40.0], [0.01, 40.0, 30.0, 45.0], [3.0, 1.0, 1.0, 180.0, 10.0], NO_MINES, 2)),
    Preset::new("rebirth/marine", 0x2b8f86, "Edges away and fires one rocket straight at you.",
        tank([1.0, 0.2, 10.0, 30.0, -0.1], [40.0, 0.0], [0.05, 0.0, 5.0, 10.0], [6.0, 0.0, 1.0, 180.0, 20.0], NO_MINES, 3)),
    Preset::new("rebirth/yellow", 0xefd23c, "Roams quickly and lays many mines.",
        tank([1.8, 0.08, 10.0, 30.0, 0.0], [40.0, 160.0], [0.02, 40.0, 30.0, 45.0], [3.0, 1.0, 1.0, 180.0, 10.0], [4.0, 50.0, 0.5], 3)),
    Preset::new("rebirth/pink", 0xe0607e, "Presses forward with three shells in the air.",
        tank([1.2, 0.08, 10.0, 30.0, 0.2], [40.0, 0.0], [0.02, 40.0, 5.0, 10.0], [3.0, 1.0, 3.0, 30.0, 5.0], NO_MINES, 4)),
    Preset::new("rebirth/violet", 0x9455b8, "Quick, with five shells and a few mines.",
        tank([1.8, 0.08, 10.0, 30.0, 0.1], [60.0, 160.0], [0.03, 40.0, 5.0, 10.0], [3.0, 1.0, 5.0, 30.0, 5.0], [2.0, 50.0, 0.03], 6)),
    Preset::new("rebirth/green", 0x58b032, "Stands still and sweeps for shots off two walls.",
        tank(STILL, UNAWARE, [0.02, 80.0, 5.0, 10.0], [6.0, 2.0, 2.0, 60.0, 0.0], NO_MINES, 7)),
    Preset::new("rebirth/white", 0xf1f1ec, "Invisible but for its tread marks.",
        unseen(tank([1.2, 0.08, 10.0, 30.0, 0.1], [40.0, 160.0], [0.03, 40.0, 5.0, 10.0], [3.0, 1.0, 5.0, 30.0, 5.0], [2.0, 50.0, 0.03], 8))),
    Preset::new("rebirth/black", 0x26262b, "Fast and alert, and fires rockets.",
        tank([2.4, 0.06, 5.0, 30.0, 0.2], [100.0, 0.0], [0.03, 5.0, 5.0, 10.0], [6.0, 0.0, 3.0, 60.0, 10.0], [2.0, 50.0, 0.03], 9)),
    Preset::new("rebirth/bronze", 0xb4722f, "Stands still and fires straight at you.",
        tank(STILL, UNAWARE, [0.06, 0.0, 15.0, 30.0], [4.0, 1.0, 4.0, 40.0, 0.0], NO_MINES, 4)),
    Preset::new("rebirth/silver", 0xb9bfc7, "Roams with eight shells in the air.",
        tank([1.6, 0.13, 15.0, 30.0, 0.0], [100.0, 100.0], [0.045, 60.0, 10.0, 20.0], [4.0, 1.0, 8.0, 15.0, 0.0], [1.0, 80.0, 0.05], 6)),
    Preset::new("rebirth/sapphire", 0x1f4fb8, "Stops to fire a burst of rockets.",
        tank([1.4, 0.15, 20.0, 30.0, 0.0], [70.0, 40.0], [0.01, 10.0, 5.0, 10.0], [5.5, 0.0, 3.0, 10.0, 20.0], [1.0, 35.0, 0.08], 6)),
    Preset::new("rebirth/ruby", 0xc41e3f, "Comes at you behind a stream of slow shells.",
        tank([1.2, 0.5, 45.0, 45.0, 0.3], [50.0, 0.0], [0.025, 3.0, 5.0, 10.0], [3.0, 0.0, 10.0, 8.0, 0.0], NO_MINES, 7)),
    Preset::new("rebirth/citrine", 0xe8c022, "Very fast, and drops mines as it goes.",
        tank([3.2, 0.08, 40.0, 30.0, 0.0], [80.0, 140.0], [0.035, 20.0, 5.0, 10.0], [6.0, 0.0, 3.0, 60.0, 10.0], [4.0, 50.0, 0.2], 7)),
    Preset::new("rebirth/amethyst", 0xa04fd6, "Nimble and hard to hit.",
        tank([2.0, 0.16, 30.0, 30.0, 0.03], [100.0, 80.0], [0.03, 60.0, 10.0, 20.0], [3.5, 1.0, 5.0, 25.0, 5.0], [3.0, 50.0, 0.1], 8)),
    Preset::new("rebirth/emerald", 0x1fae66, "Invisible. Stands still and banks very fast shells.",
        unseen(tank(STILL, UNAWARE, [0.04, 80.0, 5.0, 10.0], [8.0, 2.0, 3.0, 60.0, 0.0], NO_MINES, 9))),
    Preset::new("rebirth/gold", 0xd9a521, "Invisible and slow, and leaves no tread marks.",
        TankSettings { tread_marks: false, ..unseen(
        tank([0.9, 0.06, 15.0, 30.0, 0.0], [80.0, 120.0], [0.02, 40.0, 5.0, 10.0], [4.0, 1.0, 3.0, 30.0, 5.0], [2.0, 80.0, 0.03], 9)) }),
    Preset::new("rebirth/obsidian", 0x2b1f3d, "Very fast, with rockets that bounce twice.",
        tank([3.0, 0.1, 20.0, 30.0, 0.0], [70.0, 140.0], [0.05, 20.0, 5.0, 10.0], [8.5, 2.0, 3.0, 25.0, 0.0], [2.0, 50.0, 0.05], 10)),
];
