//! Every setting of a Hover level. A unit is the side of a cube.

use crate::settings::{Range, Settings as _, settings};

settings! {
    /// What holds for a whole match.
    Rules {
        "Match" {
            /// A tank is out when it has lost this many.
            lives: u32 = 5, Range::whole(1, 20, "lives");
            /// The pull on tanks, cubes and shots.
            gravity: f32 = 9.81, Range::number(2.0, 13.0, "u/s²");
            /// Players may reset tanks, nuke the map and rebuild the towers.
            mischief: bool = true, Range::Switch;
        }
    }
}

settings! {
    /// One tank.
    TankSettings {
        "Tank" {
            /// The damage that costs it a life. Its springs weaken as it loses health.
            health: u32 = 1_000, Range::whole(1, 10_000, "");
            /// Its acceleration in any direction. Its top speed is a tenth more, in units a second.
            thrust: f32 = 18.0, Range::number(0.0, 40.0, "u/s²");
            /// Its fastest turn.
            turn_speed: f32 = 150.0, Range::number(10.0, 360.0, "°/s");
        }
        "Weapons" {
            /// What a direct hit from its cannon costs.
            cannon_damage: u32 = 100, Range::whole(0, 10_000, "");
            /// The wait between two shells.
            cannon_reload: f32 = 0.7, Range::number(0.1, 10.0, "s");
            /// The impulse that a shell's blast gives to what is within a unit of it.
            blast: f32 = 90_000.0, Range::number(0.0, 400_000.0, "");
            /// What a bullet costs.
            minigun_damage: u32 = 10, Range::whole(0, 1_000, "");
            /// The wait between two bullets, on every device.
            minigun_cooldown: f32 = 0.1, Range::number(0.03, 2.0, "s");
        }
        "Aim" {
            /// The most by which its nose wanders off its aim.
            aim_error for bots: f32 = 6.0, Range::number(0.0, 30.0, "°");
            /// How much of its target's motion it allows for.
            lead for bots: f32 = 70.0, Range::number(0.0, 100.0, "%");
            /// How long it must have seen its target to fire.
            reaction_time for bots: f32 = 0.5, Range::number(0.0, 5.0, "s");
            /// It uses the minigun within this distance, while the cannon reloads.
            minigun_range for bots: f32 = 40.0, Range::number(0.0, 200.0, "units");
            /// It fires the cannon at a tower that hides its target.
            breaches for bots: bool = true, Range::Switch;
        }
        "Driving" {
            /// How far from its target it likes to fight.
            distance for bots: f32 = 32.0, Range::number(5.0, 150.0, "units");
            /// How hard it circles its target.
            strafing for bots: f32 = 70.0, Range::number(0.0, 100.0, "%");
            /// How likely it is to run behind a wall or a tower after losing a fifth of its health.
            cover for bots: f32 = 50.0, Range::number(0.0, 100.0, "%");
            /// How far it tries to stay from the edge.
            edge_margin for bots: f32 = 10.0, Range::number(0.0, 40.0, "units");
        }
    }
}

settings! {
    /// A wall, a ramp or a tower.
    BlockSettings {
        "Block" {
            /// Of a ramp, at its high end. A tank hovers over anything lower than 2.
            height: u32 = 7, Range::whole(1, 20, "units");
            /// Of each of a tower's cubes. A tank's is 5,000.
            mass: f32 = 800.0, Range::number(100.0, 20_000.0, "");
        }
    }
}

/// Stored levels name these, so a name never goes away.
#[derive(Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    pub colour: [u8; 3],
    pub about: &'static str,
    pub settings: TankSettings,
}

const USUAL: TankSettings = TankSettings::DEFAULT;

pub static PRESETS: [Preset; 4] = [
    Preset {
        name: "duellist",
        colour: [0xe0, 0x48, 0x3c],
        about: "Circles you at middle distance.",
        settings: USUAL,
    },
    Preset {
        name: "cadet",
        colour: [0xe8, 0xc0, 0x58],
        about: "Slow to fire, and aims at where you are.",
        settings: TankSettings {
            aim_error: 11.0,
            lead: 10.0,
            reaction_time: 1.2,
            strafing: 30.0,
            cover: 0.0,
            cannon_reload: 1.2,
            ..USUAL
        },
    },
    Preset {
        name: "sniper",
        colour: [0xb0, 0x70, 0xe8],
        about: "Keeps its distance, and uses cover.",
        settings: TankSettings {
            aim_error: 2.5,
            lead: 95.0,
            distance: 70.0,
            cover: 100.0,
            minigun_range: 15.0,
            cannon_damage: 160,
            cannon_reload: 1.4,
            health: 700,
            ..USUAL
        },
    },
    Preset {
        name: "brawler",
        colour: [0x38, 0xc8, 0xc0],
        about: "Closes in with the minigun.",
        settings: TankSettings {
            distance: 14.0,
            strafing: 100.0,
            cover: 0.0,
            minigun_range: 60.0,
            thrust: 22.0,
            edge_margin: 6.0,
            ..USUAL
        },
    },
];
