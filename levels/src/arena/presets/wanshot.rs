//! The tanks of Wanshot's level files, in that game's pixels and ticks.

use super::{Preset, rounded};
use crate::arena::{Movement, ShellEffect, TankSettings};
use crate::settings::Settings as _;

pub(crate) const TILE: f32 = 35.0;
/// A hull's length and width.
pub(crate) const HULL: [f32; 2] = [43.0, 33.0];

const fn tiles(pixels: f32) -> f32 {
    rounded(pixels / TILE, 3)
}

const fn seconds(ticks: f32) -> f32 {
    rounded(ticks / 60.0, 3)
}

pub(crate) const PLAYER: TankSettings = TankSettings {
    hull_length: tiles(HULL[0]),
    hull_width: tiles(HULL[1]),
    ..TankSettings::DEFAULT
};

/// A shell's speed and the bounces that it survives.
type Shell = (f32, u32);
const NORMAL: Shell = (250.0, 1);
const MISSILE: Shell = (600.0, 0);

const fn tank(
    [speed, pivot, stop, sense]: [f32; 4],
    [turret, arc]: [f32; 2],
    (shell_speed, ricochets): Shell,
    [cap, cool, stun]: [f32; 3],
    score: u32,
) -> TankSettings {
    TankSettings {
        speed: tiles(speed),
        turn_rate: (pivot * 60.0).min(1_440.0),
        pivot_angle: stop,
        pathfinding: false,
        dodge_range: tiles(sense),
        avoid_mines: false,
        turret_speed: turret * 60.0,
        sweep_arc: arc,
        aim_bounces: ricochets,
        shell_speed: tiles(shell_speed),
        ricochets,
        live_shells: cap as u32,
        reload: seconds(cool),
        stun: seconds(stun),
        live_mines: 0,
        score,
        ..PLAYER
    }
}

const STILL: [f32; 4] = [0.0, 5.0, 35.0, 0.0];
const ROVER: [f32; 4] = [140.0, 10.0, 30.0, 600.0];

/// In the order of their numbers in a file, from [`FIRST_NUMBER`].
#[rustfmt::skip]
pub(super) static ALL: [Preset; 13] = [
    Preset::new("wanshot/brown", 0x966a4b, "Stands still and rarely fires.",
        tank(STILL, [2.0, 180.0], NORMAL, [1.0, 1500.0, 0.0], 1)),
    Preset::new("wanshot/grey", 0x4a4a4a, "Ambles about and fires now and then.",
        tank([80.0, 5.0, 70.0, 150.0], [2.0, 90.0], NORMAL, [1.0, 500.0, 5.0], 2)),
    Preset::new("wanshot/yellow", 0xfee75c, "Heads for you and lays a mine every three seconds.",
        TankSettings { movement: Movement::Chase, live_mines: 4, mine_interval: 3.0,
            ..tank([150.0, 10.0, 30.0, 400.0], [3.0, 95.0], NORMAL, [1.0, 80.0, 5.0], 3) }),
    Preset::new("wanshot/pink", 0xb82a55, "Roams quickly with four shells in the air.",
        tank(ROVER, [3.0, 95.0], NORMAL, [4.0, 20.0, 5.0], 5)),
    Preset::new("wanshot/teal", 0x427d72, "Stops to fire one missile straight at you.",
        tank([70.0, 20.0, 35.0, 800.0], [1.0, 1.0], MISSILE, [1.0, 150.0, 30.0], 4)),
    Preset::new("wanshot/purple", 0x934a9e, "Fast, with ten shells in the air.",
        tank([160.0, 13.0, 35.0, 620.0], [3.0, 60.0], NORMAL, [10.0, 3.0, 3.0], 7)),
    Preset::new("wanshot/white", 0xdbdbdb, "Invisible but for its tread marks.",
        TankSettings { invisible: true, ..tank(ROVER, [3.0, 60.0], NORMAL, [5.0, 15.0, 5.0], 6) }),
    Preset::new("wanshot/green", 0x3ab02e, "Stands still and banks missiles off two walls.",
        tank(STILL, [3.0, 120.0], (550.0, 2), [2.0, 15.0, 0.0], 8)),
    Preset::new("wanshot/black", 0x141414, "Fast, with five missiles in the air.",
        tank([160.0, 10.0, 35.0, 600.0], [3.0, 60.0], MISSILE, [5.0, 12.0, 3.0], 9)),
    Preset::new("wanshot/orange", 0xff8a14, "Creeps along behind a stream of missiles.",
        tank([20.0, 25.0, 90.0, 800.0], [1.0, 1.0], MISSILE, [100.0, 3.0, 5.0], 10)),
    Preset::new("wanshot/blurple", 0x7481f7, "Its shells swap its place with yours.",
        TankSettings { shell_effect: ShellEffect::Swap, ..tank(ROVER, [3.0, 95.0], (450.0, 1), [2.0, 40.0, 10.0], 5) }),
    Preset::new("wanshot/violet", 0xff19f8, "Shields every friend near it.",
        TankSettings { shield_radius: tiles(250.0), ..tank([50.0, 5.0, 70.0, 150.0], [2.0, 90.0], NORMAL, [1.0, 700.0, 5.0], 6) }),
    Preset::new("wanshot/tan", 0xd2b48c, "Stops to fire three missiles side by side.",
        TankSettings { barrels: 3, ..tank(ROVER, [3.0, 95.0], MISSILE, [15.0, 25.0, 40.0], 9) }),
];

pub(crate) const FIRST_NUMBER: usize = 5;
