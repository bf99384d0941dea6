//! Every setting of an Invaders level and its invaders, and the kinds that they start from.

use crate::settings::{Range, Settings as _, choice, settings};

choice! {
    /// Where an invader sends its shot.
    Shot {
        Straight = "straight",
        Aimed = "aimed",
        Leading = "leading",
    }
}

settings! {
    /// What holds for a whole match.
    Rules {
        "March" {
            /// Steps of one pixel to the side before the swarm descends and turns back.
            march_steps: u32 = 30, Range::whole(0, 300, "steps");
            /// Steps of one pixel down at the end of each pass.
            drop: u32 = 8, Range::whole(1, 100, "steps");
            /// The time from one step to the next.
            step_ticks: u32 = 2, Range::whole(1, 60, "ticks");
            /// The swarm lands when it comes this close to the highest block, or with none to the tanks.
            landing_gap: u32 = 10, Range::whole(0, 200, "px");
            /// The time from one invader's shot to the next. On a pack's later laps it is at most 1 s.
            fire_interval: f32 = 5.0, Range::number(0.05, 60.0, "s");
        }
        "Tanks" {
            /// The damage that destroys a tank. Any tank's end is the end of the game.
            hearts: u32 = 3, Range::whole(1, 10, "hearts");
            /// How far a tank moves in a tick.
            tank_speed: f32 = 1.0, Range::number(0.25, 8.0, "px");
            /// How far its shots fly in a tick.
            tank_shot_speed: f32 = 1.0, Range::number(0.25, 8.0, "px");
            /// The wait between its shots. At 0 every press fires.
            tank_reload: f32 = 0.0, Range::number(0.0, 10.0, "s");
            /// The damage that removes a barrier's block.
            block_hits: u32 = 3, Range::whole(1, 10, "hits");
        }
    }
}

settings! {
    /// One invader.
    InvaderSettings {
        "Invader" {
            /// The shots that it takes to destroy it.
            armour: u32 = 1, Range::whole(1, 50, "hits");
            /// Points for destroying it.
            score: u32 = 100, Range::whole(0, 10_000, "points");
        }
        "Shots" {
            /// How often it is the one to fire, against the others. At 0 it never is.
            fire_weight: f32 = 1.0, Range::number(0.0, 100.0, "");
            /// Straight down, at the nearest tank, or at where that tank will be.
            shot: Shot = Shot::Straight, Shot::RANGE;
            /// The hearts or hits that its shot or its dive costs.
            damage: u32 = 1, Range::whole(1, 10, "hits");
            /// How far its shots fly in a tick.
            shot_speed: f32 = 1.0, Range::number(0.25, 8.0, "px");
        }
        "Diving" {
            /// After this long in the swarm it dives at a tank, and if it misses it returns. At 0 it never dives.
            dive_after: f32 = 0.0, Range::number(0.0, 300.0, "s");
            /// How far it dives in a tick.
            dive_speed: f32 = 1.5, Range::number(0.25, 6.0, "px");
        }
    }
}

/// Stored levels name these, so a name never goes away.
#[derive(Debug, PartialEq)]
pub struct Kind {
    pub name: &'static str,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub about: &'static str,
    pub settings: InvaderSettings,
}

const PLAIN: InvaderSettings = InvaderSettings::DEFAULT;

pub static KINDS: [Kind; 5] = [
    Kind {
        name: "regular",
        colour: [0x7d, 0xe3, 0x8b],
        about: "Falls to one shot.",
        settings: PLAIN,
    },
    Kind {
        name: "armoured",
        colour: [0x9d, 0xb8, 0xe6],
        about: "Takes three shots.",
        settings: InvaderSettings { armour: 3, score: 250, ..PLAIN },
    },
    Kind {
        name: "power",
        colour: [0xff, 0x7a, 0x6b],
        about: "Its shot destroys a tank or a block outright.",
        settings: InvaderSettings { damage: 3, score: 250, ..PLAIN },
    },
    Kind {
        name: "sniper",
        colour: [0xff, 0xd8, 0x5e],
        about: "Fires often, at where you will be.",
        settings: InvaderSettings {
            shot: Shot::Leading,
            fire_weight: 4.0,
            shot_speed: 1.6,
            score: 300,
            ..PLAIN
        },
    },
    Kind {
        name: "diver",
        colour: [0xd8, 0x8c, 0xff],
        about: "Leaves the swarm to ram you.",
        settings: InvaderSettings { dive_after: 8.0, score: 200, ..PLAIN },
    },
];
