//! The built-in bots. A preset is only a set of values: no behaviour depends on its name.
//!
//! Stored levels name these presets and override some of their values, so a name never goes away.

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
}

impl Preset {
    pub fn named(name: &str) -> Option<&'static Self> {
        BOTS.iter().find(|preset| preset.name == name)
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
pub const SEAT_COLOURS: [[u8; 3]; 4] =
    [PLAYER.colour, [0xe0, 0x3c, 0x31], [0x19, 0xb5, 0xc9], [0xf2, 0x9d, 0x1f]];

pub static PLAYER: Preset = Preset {
    name: "player",
    colour: [0x2f, 0x62, 0xd9],
    about: "Where a player starts. A lone player takes the first spawn.",
    settings: TankSettings::DEFAULT,
};

const BOT: TankSettings = TankSettings { turn_rate: 600.0, live_mines: 0, ..TankSettings::DEFAULT };

/// The player's tank in Tanks: The Crusades.
pub(crate) const CRUSADES_PLAYER: TankSettings = TankSettings {
    speed: 3.0,
    shell_speed: 6.25,
    reload: 0.2,
    live_mines: 2,
    blast_radius: 2.25,
    ..TankSettings::DEFAULT
};

const CRUSADES: TankSettings = TankSettings {
    turn_rate: 360.0,
    pursuit: 60.0,
    pathfinding: false,
    aim: Aim::Bank,
    turret_speed: 172.0,
    lead: 100.0,
    aim_error: 2.9,
    reaction_time: 0.1,
    stun: 0.0,
    live_mines: 0,
    mine_interval: 40.0,
    ..CRUSADES_PLAYER
};

pub static BOTS: &[Preset] = &[
    Preset {
        name: "brown",
        colour: [0x96, 0x69, 0x4b],
        about: "Stands still, swings its turret all round and rarely fires.",
        settings: TankSettings {
            speed: 0.0,
            turret_speed: 120.0,
            sweep_arc: 180.0,
            live_shells: 1,
            reload: 25.0,
            stun: 0.0,
            ..BOT
        },
    },
    Preset {
        name: "grey",
        colour: [0x6e, 0x72, 0x76],
        about: "Ambles about, notices shells late and fires now and then.",
        settings: TankSettings {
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
    },
    Preset {
        name: "teal",
        colour: [0x3a, 0x8a, 0x7c],
        about: "Hangs back and fires one fast missile straight at you.",
        settings: TankSettings {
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
    },
    Preset {
        name: "yellow",
        colour: [0xf5, 0xcf, 0x3d],
        about: "Rushes at you and leaves a trail of mines.",
        settings: TankSettings {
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
    },
    Preset {
        name: "pink",
        colour: [0xd9, 0x48, 0x7a],
        about: "Roams quickly and sprays shells whenever its barrel finds you.",
        settings: TankSettings {
            speed: 4.0,
            pivot_angle: 30.0,
            dodge_range: 17.1,
            sweep_arc: 95.0,
            live_shells: 4,
            reload: 0.333,
            score: 5,
            ..BOT
        },
    },
    Preset {
        name: "green",
        colour: [0x45, 0xad, 0x3a],
        about: "Stands still and banks fast shells off two walls to where you will be.",
        settings: TankSettings {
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
    },
    Preset {
        name: "purple",
        colour: [0x93, 0x4a, 0x9e],
        about: "Hunts you down and empties ten shells at close range.",
        settings: TankSettings {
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
    },
    Preset {
        name: "white",
        colour: [0xec, 0xec, 0xe8],
        about: "Invisible but for its tread marks. Keeps far away and banks careful shots.",
        settings: TankSettings {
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
    },
    Preset {
        name: "black",
        colour: [0x2a, 0x2a, 0x30],
        about: "Circles you at speed and leads you with a stream of missiles.",
        settings: TankSettings {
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
    },
    Preset {
        name: "orange",
        colour: [0xf5, 0x86, 0x1f],
        about: "Creeps along behind an endless stream of missiles.",
        settings: TankSettings {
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
    },
    Preset {
        name: "blurple",
        colour: [0x74, 0x81, 0xf7],
        about: "Its shells do no harm, but swap its place with yours.",
        settings: TankSettings {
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
    },
    Preset {
        name: "violet",
        colour: [0xe8, 0x3c, 0xe0],
        about: "Slow and meek, but shields every friend near it.",
        settings: TankSettings {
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
    },
    Preset {
        name: "tan",
        colour: [0xc9, 0xa7, 0x78],
        about: "Stops dead to fire three missiles side by side.",
        settings: TankSettings {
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
    },
    Preset {
        name: "crusades/brown",
        colour: [0xa0, 0x6a, 0x2c],
        about: "Stands still while its turret drifts.",
        settings: TankSettings {
            speed: 0.0,
            aim: Aim::Sweep,
            turret_speed: 29.0,
            sweep_arc: 180.0,
            live_shells: 1,
            reload: 1.2,
            reload_spread: 0.6,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/gray",
        colour: [0x8a, 0x8a, 0x8a],
        about: "Drives slowly while its turret drifts.",
        settings: TankSettings {
            speed: 1.5,
            aim: Aim::Sweep,
            turret_speed: 29.0,
            sweep_arc: 180.0,
            live_shells: 1,
            reload: 1.2,
            reload_spread: 0.6,
            score: 2,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/mint",
        colour: [0x5c, 0xc9, 0xa7],
        about: "Drives slowly and fires one fast shell in a straight line.",
        settings: TankSettings {
            speed: 1.5,
            aim: Aim::Direct,
            turret_speed: 115.0,
            lead: 0.0,
            shell_speed: 12.5,
            ricochets: 0,
            live_shells: 1,
            reload: 2.4,
            reload_spread: 0.6,
            score: 3,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/yellow",
        colour: [0xe3, 0xd2, 0x4a],
        about: "Lays many mines and looks for bank shots.",
        settings: TankSettings {
            speed: 3.0,
            movement: Movement::Chase,
            live_shells: 1,
            reload: 1.2,
            reload_spread: 1.0,
            live_mines: 4,
            mine_interval: 2.5,
            score: 3,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/magenta",
        colour: [0xcc, 0x3f, 0xae],
        about: "Approaches, leads its target and looks for bank shots.",
        settings: TankSettings {
            speed: 2.0,
            movement: Movement::Chase,
            live_shells: 3,
            reload: 0.4,
            reload_spread: 0.2,
            score: 4,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/green",
        colour: [0x6f, 0xbf, 0x2e],
        about: "Stands still and banks fast shells off two walls.",
        settings: TankSettings {
            speed: 0.0,
            aim_bounces: 2,
            search_rate: 20.0,
            shell_speed: 12.5,
            ricochets: 2,
            live_shells: 4,
            reload: 0.8,
            reload_spread: 0.2,
            score: 8,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/purple",
        colour: [0x7a, 0x45, 0xc2],
        about: "Finds a way to its target and fires rapidly.",
        settings: TankSettings {
            speed: 3.0,
            movement: Movement::Chase,
            pathfinding: true,
            reload: 0.2,
            reload_spread: 0.4,
            live_mines: 2,
            score: 7,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/white",
        colour: [0xf7, 0xf7, 0xf7],
        about: "Invisible, and finds a way to its target.",
        settings: TankSettings {
            speed: 2.0,
            movement: Movement::Chase,
            pathfinding: true,
            turret_speed: 258.0,
            reload: 0.6,
            reload_spread: 0.2,
            live_mines: 2,
            score: 6,
            invisible: true,
            ..CRUSADES
        },
    },
    Preset {
        name: "crusades/black",
        colour: [0x1c, 0x1c, 0x1c],
        about: "Circles its target at speed and fires fast shells.",
        settings: TankSettings {
            speed: 4.0,
            movement: Movement::KeepDistance,
            distance: 6.0,
            pathfinding: true,
            aim: Aim::Direct,
            turret_speed: 344.0,
            shell_speed: 12.5,
            ricochets: 0,
            reload: 0.75,
            live_mines: 2,
            score: 9,
            ..CRUSADES
        },
    },
];
