//! Every setting of an Arena level and its tanks.

use glam::Vec2;

use crate::settings::{Range, choice, settings};

choice! {
    /// Where a bot wants to be.
    Movement {
        Wander = "wander",
        Chase = "chase",
        KeepDistance = "keep_distance",
    }
}

choice! {
    /// How a bot looks for a shot.
    Aim {
        Sweep = "sweep",
        Direct = "direct",
        Bank = "bank",
    }
}

settings! {
    /// What holds for a whole match.
    Rules {
        "Match" {
            /// The match is drawn when this time has passed. 0 is no limit.
            time_limit: f32 = 0.0, Range::number(0.0, 86_400.0, "s");
        }
    }
}

settings! {
    /// A tank's body and weapons, and the numbers that steer the one bot program. The defaults are
    /// the player's tank.
    TankSettings {
        "Hull" {
            /// Shells and blasts that it takes to destroy the tank.
            health: u32 = 1, Range::whole(1, 100, "hits");
            /// From nose to tail. The default hull can just turn in a one-tile corridor.
            hull_length: f32 = 0.78, Range::number(0.3, 4.0, "tiles");
            /// Across the treads.
            hull_width: f32 = 0.6, Range::number(0.3, 4.0, "tiles");
        }
        "Driving" {
            /// Forward and in reverse. At 0 the tank never drives, though others can shove it.
            speed: f32 = 2.86, Range::number(0.0, 10.0, "tiles/s");
            /// How fast the hull turns.
            turn_rate: f32 = 172.0, Range::number(10.0, 1_440.0, "°/s");
            /// With its goal further than this to one side, the bot stops and turns on the spot.
            pivot_angle for bots: f32 = 35.0, Range::number(5.0, 90.0, "°");
            /// Wander ignores enemies, chase closes in on the nearest, and keep distance circles it.
            movement for bots: Movement = Movement::Wander, Movement::RANGE;
            /// The range at which a bot that keeps its distance circles.
            distance for bots: f32 = 7.0, Range::number(2.0, 40.0, "tiles");
            /// The share of its moves in which the bot chases or keeps its distance. It wanders in
            /// the rest.
            pursuit for bots: f32 = 100.0, Range::number(0.0, 100.0, "%");
            /// The most that a wandering bot changes course between moves, unless its way is blocked.
            wander for bots: f32 = 70.0, Range::number(0.0, 180.0, "°");
            /// Plans a way round walls and pits. Without it, the bot approaches only over open ground.
            pathfinding for bots: bool = true, Range::Switch;
        }
        "Dodging" {
            /// The bot dodges a shell that is on course for it from this far. At 0 it never does.
            dodge_range for bots: f32 = 8.0, Range::number(0.0, 30.0, "tiles");
            /// Drives out of the reach of mines and blasts.
            avoid_mines for bots: bool = true, Range::Switch;
        }
        "Aim" {
            /// Sweep swings the turret about and fires when the barrel's ray happens to reach an
            /// enemy. Direct points at the target. Bank also searches for shots off walls.
            aim for bots: Aim = Aim::Sweep, Aim::RANGE;
            /// How fast the turret turns. A person's turret follows the pointer at once.
            turret_speed for bots: f32 = 180.0, Range::number(5.0, 1_440.0, "°/s");
            /// The bot takes the nearest enemy within this distance as its target, walls or not.
            sight for bots: f32 = 60.0, Range::number(1.0, 750.0, "tiles");
            /// How far to either side of the target a sweeping turret swings.
            sweep_arc for bots: f32 = 90.0, Range::number(0.0, 180.0, "°");
            /// The most ricochets that the bot plans a shot with. Its gun may allow fewer.
            aim_bounces for bots: u32 = 1, Range::whole(0, 8, "");
            /// New directions that a bank search tries.
            search_rate for bots: f32 = 10.0, Range::number(1.0, 240.0, "rays/s");
            /// How much of the target's motion the bot allows for: 100 aims where it will be.
            lead for bots: f32 = 0.0, Range::number(0.0, 150.0, "%");
            /// The most by which the bot misjudges its target's direction, drawn anew for each shot.
            aim_error for bots: f32 = 0.0, Range::number(0.0, 30.0, "°");
            /// How long the bot must have had a shot before it takes it.
            reaction_time for bots: f32 = 0.0, Range::number(0.0, 5.0, "s");
            /// The bot holds fire if the shell would pass this close to a friend or to itself.
            friend_margin for bots: f32 = 0.25, Range::number(0.0, 2.0, "tiles");
            /// The bot neither fires nor lays a mine until this long into the match.
            wake_time for bots: f32 = 0.5, Range::number(0.0, 120.0, "s");
        }
        "Gun" {
            /// How fast shells fly.
            shell_speed: f32 = 7.14, Range::number(1.0, 60.0, "tiles/s");
            /// Bounces that a shell survives.
            ricochets: u32 = 1, Range::whole(0, 8, "");
            /// The most shells that the tank can have in the air. At 0 it has no gun.
            live_shells: u32 = 5, Range::whole(0, 100, "");
            /// The wait between shots.
            reload: f32 = 0.083, Range::number(0.0, 60.0, "s");
            /// A random wait of up to this long is added to each reload.
            reload_spread: f32 = 0.0, Range::number(0.0, 30.0, "s");
            /// How long the tank cannot drive after a shot. It can still turn.
            stun: f32 = 0.083, Range::number(0.0, 5.0, "s");
        }
        "Mines" {
            /// The most mines that the tank can have on the ground. At 0 it has none.
            live_mines: u32 = 3, Range::whole(0, 20, "");
            /// The wait between mines. A bot lays one whenever it can do so safely.
            mine_interval: f32 = 2.0, Range::number(0.1, 120.0, "s");
            /// A mine goes off by itself after this long. A shell or a blast sets it off sooner.
            mine_fuse: f32 = 10.0, Range::number(0.5, 120.0, "s");
            /// How far a blast reaches. Walls do not stop it.
            blast_radius: f32 = 2.6, Range::number(0.5, 10.0, "tiles");
        }
    }
}

impl TankSettings {
    /// Length and width.
    pub fn hull_size(&self) -> Vec2 {
        Vec2::new(self.hull_length, self.hull_width)
    }
}
