//! The built-in bots. A preset is only a set of values: no behaviour depends on its name.
//!
//! Stored levels name these presets and override some of their values, so a name never goes away.

pub(crate) mod crusades;
pub(crate) mod rebirth;
pub(crate) mod wanshot;

use super::{Aim, Movement, ShellEffect, TankSettings};
use crate::settings::{Settings as _, sentence_case};

#[derive(Debug, PartialEq)]
pub struct Preset {
    /// As files spell it. An imported game's presets start with that game's name and a slash.
    pub name: &'static str,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub about: &'static str,
    pub settings: TankSettings,
    /// The presets of the tanks that it spawns.
    pub spawns: &'static [&'static str],
}

impl Preset {
    /// `colour` is `0xrrggbb`.
    const fn new(
        name: &'static str,
        colour: u32,
        about: &'static str,
        settings: TankSettings,
    ) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();
        Self { name, colour: [red, green, blue], about, settings, spawns: &[] }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        bots().find(|preset| preset.name == name)
    }

    /// The game that it was imported from, if any.
    pub fn origin(&self) -> Option<&'static str> {
        self.name.split_once('/').map(|(game, _)| game)
    }

    pub fn label(&self) -> String {
        label(self.name)
    }
}

/// `crusades/mint` as "Mint".
pub fn label(name: &str) -> String {
    sentence_case(name.split_once('/').map_or(name, |(_, name)| name))
}

/// Of each player's tank.
pub const SEAT_COLOURS: [[u8; 3]; 8] = [
    PLAYER.colour,
    [0xe0, 0x3c, 0x31],
    [0x19, 0xb5, 0xc9],
    [0xf2, 0x9d, 0x1f],
    [0x5c, 0xc2, 0x3c],
    [0xd8, 0x4f, 0xd0],
    [0xf4, 0xf0, 0xe4],
    [0x8a, 0x5a, 0x30],
];

pub static PLAYER: Preset = Preset::new(
    "player",
    0x2f62d9,
    "Where a player starts. A lone player takes the first spawn.",
    TankSettings::DEFAULT,
);

const BOT: TankSettings = TankSettings { turn_rate: 600.0, live_mines: 0, ..TankSettings::DEFAULT };

/// Our own, then those of each game that we import.
pub fn bots() -> impl Iterator<Item = &'static Preset> + Clone {
    [&NATIVE[..], &crusades::ALL, &rebirth::ALL, &wanshot::ALL].into_iter().flatten()
}

/// Those of an imported game.
pub fn of(game: &str) -> impl Iterator<Item = &'static Preset> {
    bots().filter(move |it| it.origin() == Some(game))
}

/// What stands in for a tank of that game that we do not know.
pub(crate) fn plainest_of(game: &str) -> &'static Preset {
    of(game).next().unwrap_or(&NATIVE[0])
}

/// To this many decimal places, so that a converted figure reads well in the inspector.
const fn rounded(number: f32, places: u32) -> f32 {
    let scale = 10u32.pow(places) as f32;
    (number * scale).round() / scale
}

pub static NATIVE: [Preset; 13] = [
    Preset::new(
        "brown",
        0x96694b,
        "Stands still, swings its turret all round and rarely fires.",
        TankSettings {
            speed: 0.0,
            turret_speed: 120.0,
            sweep_arc: 180.0,
            live_shells: 1,
            reload: 25.0,
            stun: 0.0,
            ..BOT
        },
    ),
    Preset::new(
        "grey",
        0x6e7276,
        "Ambles about, notices shells late and fires now and then.",
        TankSettings {
            speed: 2.29,
            turn_rate: 300.0,
            pivot_angle: 70.0,
            dodge_range: 4.3,
            turret_speed: 120.0,
            live_shells: 1,
            reload: 8.33,
            score: 2,
            ..BOT
        },
    ),
    Preset::new(
        "teal",
        0x3a8a7c,
        "Hangs back and fires one fast missile straight at you.",
        TankSettings {
            speed: 2.0,
            turn_rate: 1200.0,
            movement: Movement::KeepDistance,
            distance: 10.0,
            pursuit: 70.0,
            dodge_range: 22.9,
            aim: Aim::Direct,
            turret_speed: 60.0,
            aim_bounces: 0,
            aim_error: 2.0,
            reaction_time: 0.3,
            shell_speed: 17.1,
            ricochets: 0,
            live_shells: 1,
            reload: 2.5,
            stun: 0.5,
            score: 4,
            ..BOT
        },
    ),
    Preset::new(
        "yellow",
        0xf5cf3d,
        "Rushes at you and leaves a trail of mines.",
        TankSettings {
            speed: 4.29,
            pivot_angle: 30.0,
            movement: Movement::Chase,
            dodge_range: 11.4,
            sweep_arc: 95.0,
            live_shells: 1,
            reload: 1.33,
            live_mines: 4,
            mine_interval: 3.0,
            score: 3,
            ..BOT
        },
    ),
    Preset::new(
        "pink",
        0xd9487a,
        "Roams quickly and sprays shells whenever its barrel finds you.",
        TankSettings {
            speed: 4.0,
            pivot_angle: 30.0,
            dodge_range: 17.1,
            sweep_arc: 95.0,
            live_shells: 4,
            reload: 0.333,
            score: 5,
            ..BOT
        },
    ),
    Preset::new(
        "green",
        0x45ad3a,
        "Stands still and banks fast shells off two walls to where you will be.",
        TankSettings {
            speed: 0.0,
            aim: Aim::Bank,
            sweep_arc: 120.0,
            aim_bounces: 2,
            search_rate: 30.0,
            lead: 100.0,
            reaction_time: 0.4,
            shell_speed: 15.7,
            ricochets: 2,
            live_shells: 2,
            reload: 0.25,
            stun: 0.0,
            score: 8,
            ..BOT
        },
    ),
    Preset::new(
        "purple",
        0x934a9e,
        "Hunts you down and empties ten shells at close range.",
        TankSettings {
            speed: 4.57,
            turn_rate: 780.0,
            movement: Movement::Chase,
            pursuit: 75.0,
            dodge_range: 17.7,
            sweep_arc: 60.0,
            live_shells: 10,
            reload: 0.05,
            stun: 0.05,
            score: 7,
            ..BOT
        },
    ),
    Preset::new(
        "white",
        0xecece8,
        "Invisible but for its tread marks. Keeps far away and banks careful shots.",
        TankSettings {
            speed: 4.0,
            pivot_angle: 30.0,
            movement: Movement::KeepDistance,
            distance: 13.0,
            dodge_range: 17.1,
            aim: Aim::Bank,
            sweep_arc: 60.0,
            aim_error: 2.0,
            reaction_time: 0.3,
            reload: 0.25,
            reload_spread: 2.0,
            score: 6,
            invisible: true,
            ..BOT
        },
    ),
    Preset::new(
        "black",
        0x2a2a30,
        "Circles you at speed and leads you with a stream of missiles.",
        TankSettings {
            speed: 4.57,
            movement: Movement::KeepDistance,
            distance: 6.0,
            dodge_range: 17.1,
            aim: Aim::Direct,
            sweep_arc: 60.0,
            aim_bounces: 0,
            lead: 100.0,
            aim_error: 4.0,
            reaction_time: 0.25,
            shell_speed: 17.1,
            ricochets: 0,
            reload: 0.2,
            stun: 0.05,
            score: 9,
            ..BOT
        },
    ),
    Preset::new(
        "orange",
        0xf5861f,
        "Creeps along behind an endless stream of missiles.",
        TankSettings {
            speed: 0.57,
            turn_rate: 1_440.0,
            pivot_angle: 90.0,
            dodge_range: 22.9,
            aim: Aim::Direct,
            turret_speed: 60.0,
            aim_bounces: 0,
            reaction_time: 0.4,
            shell_speed: 17.1,
            ricochets: 0,
            live_shells: 100,
            reload: 0.05,
            score: 10,
            ..BOT
        },
    ),
    Preset::new(
        "blurple",
        0x7481f7,
        "Its shells do no harm, but swap its place with yours.",
        TankSettings {
            speed: 4.0,
            pivot_angle: 30.0,
            dodge_range: 17.1,
            sweep_arc: 95.0,
            shell_speed: 12.9,
            shell_effect: ShellEffect::Swap,
            live_shells: 2,
            reload: 0.667,
            stun: 0.167,
            score: 5,
            ..BOT
        },
    ),
    Preset::new(
        "violet",
        0xe83ce0,
        "Slow and meek, but shields every friend near it.",
        TankSettings {
            shield_radius: 7.14,
            speed: 1.43,
            turn_rate: 300.0,
            pivot_angle: 70.0,
            dodge_range: 4.3,
            turret_speed: 120.0,
            live_shells: 1,
            reload: 11.67,
            score: 6,
            ..BOT
        },
    ),
    Preset::new(
        "tan",
        0xc9a778,
        "Stops dead to fire three missiles side by side.",
        TankSettings {
            speed: 4.0,
            pivot_angle: 30.0,
            dodge_range: 17.1,
            sweep_arc: 95.0,
            aim_bounces: 0,
            shell_speed: 17.1,
            ricochets: 0,
            barrels: 3,
            live_shells: 6,
            reload: 0.417,
            stun: 0.667,
            score: 9,
            ..BOT
        },
    ),
];
