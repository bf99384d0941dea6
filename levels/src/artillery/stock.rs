//! The built-in types of tank and shell. Stored levels name these, so a name never goes away.

use super::settings::{Hull, ShellSettings, TankSettings, Target};
use crate::settings::Settings;

#[derive(Debug, PartialEq)]
pub struct Stock<S> {
    pub name: &'static str,
    pub about: &'static str,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub settings: S,
    /// Of a tank.
    pub shells: &'static [&'static str],
}

/// Settings that come in named types.
pub trait Stocked: Settings + PartialEq {
    /// The list in a file that defines more of them.
    const SECTION: &str;
    /// The first is the usual one.
    const STOCK: &[Stock<Self>];
}

const fn stock<S>(
    name: &'static str,
    colour: u32,
    shells: &'static [&'static str],
    about: &'static str,
    settings: S,
) -> Stock<S> {
    let [_, red, green, blue] = colour.to_be_bytes();
    Stock { name, about, colour: [red, green, blue], settings, shells }
}

const USUAL: &[&str] = &["light", "heavy", "special"];

impl Stocked for TankSettings {
    const SECTION: &str = "preset";
    const STOCK: &[Stock<Self>] = &[
        stock("gunner", 0xd95b43, USUAL, "A fair shot, who learns from a miss.", Self::DEFAULT),
        stock(
            "rookie",
            0xb89a5e,
            USUAL,
            "Forgets the wind, and is slow to learn.",
            Self {
                aim_error: 7.0,
                power_error: 9.0,
                wind_reading: 55.0,
                learning: 25.0,
                undermining: 0.0,
                aggression: 20.0,
                target: Target::Nearest,
                ..Self::DEFAULT
            },
        ),
        stock(
            "marksman",
            0x3fa35c,
            USUAL,
            "Reads the wind, and seldom misses twice.",
            Self {
                health: 800,
                aim_error: 1.2,
                power_error: 1.5,
                wind_reading: 96.0,
                learning: 70.0,
                hull: Hull::Scout,
                target: Target::Weakest,
                ..Self::DEFAULT
            },
        ),
        stock(
            "sapper",
            0xe0b02e,
            &["light", "digger", "special"],
            "Digs the ground from under you.",
            Self { undermining: 100.0, ..Self::DEFAULT },
        ),
        stock(
            "bruiser",
            0x7a5cc9,
            &["light", "cluster", "bomb"],
            "Tough and slow, and bears a grudge.",
            Self {
                health: 1_300,
                fuel: 50.0,
                aim_error: 5.0,
                power_error: 5.0,
                aggression: 100.0,
                hull: Hull::Heavy,
                target: Target::Attacker,
                ..Self::DEFAULT
            },
        ),
        stock(
            "trickster",
            0x27b0b8,
            &["bouncer", "builder", "special"],
            "Drives far, bounces shells, and buries you.",
            Self {
                health: 850,
                fuel: 220.0,
                climb: 70.0,
                hull: Hull::Scout,
                target: Target::Strongest,
                ..Self::DEFAULT
            },
        ),
    ];
}

impl Stocked for ShellSettings {
    const SECTION: &str = "shell";
    const STOCK: &[Stock<Self>] = &[
        stock("light", 0x6fd06a, &[], "Quick to fire, with a fair crater.", Self::DEFAULT),
        stock(
            "heavy",
            0xe85245,
            &[],
            "Hits hard, and digs little.",
            Self {
                damage: 240,
                crater: 35.0,
                weight: 0.08,
                radius: 7.0,
                delay: 900,
                ..Self::DEFAULT
            },
        ),
        stock(
            "special",
            0xffec9a,
            &[],
            "Hits hardest, every third shot.",
            Self {
                damage: 350,
                crater: 70.0,
                weight: 0.08,
                radius: 10.0,
                delay: 1_330,
                cooldown: 3,
                ..Self::DEFAULT
            },
        ),
        stock(
            "cluster",
            0xff9f40,
            &[],
            "Throws up five bomblets.",
            Self {
                damage: 110,
                crater: 34.0,
                splash: 30.0,
                weight: 0.07,
                delay: 1_000,
                cooldown: 2,
                fragments: 5,
                ..Self::DEFAULT
            },
        ),
        stock(
            "bouncer",
            0xf07fd0,
            &[],
            "Bounces twice.",
            Self {
                damage: 170,
                crater: 38.0,
                splash: 45.0,
                radius: 6.0,
                delay: 800,
                bounces: 2,
                ..Self::DEFAULT
            },
        ),
        stock(
            "digger",
            0xb0b8c4,
            &[],
            "Tunnels, and explodes deep down.",
            Self {
                damage: 160,
                crater: 52.0,
                weight: 0.08,
                radius: 7.0,
                delay: 900,
                burrow: 90.0,
                ..Self::DEFAULT
            },
        ),
        stock(
            "builder",
            0xc99a5b,
            &[],
            "Heaps up a ball of earth.",
            Self {
                damage: 60,
                crater: 46.0,
                weight: 0.07,
                delay: 600,
                cooldown: 2,
                builds: true,
                ..Self::DEFAULT
            },
        ),
        stock(
            "bomb",
            0x9a8cff,
            &[],
            "Harms everything near its blast.",
            Self {
                damage: 300,
                crater: 60.0,
                splash: 110.0,
                weight: 0.1,
                radius: 10.0,
                delay: 1_400,
                cooldown: 3,
                ..Self::DEFAULT
            },
        ),
    ];
}
