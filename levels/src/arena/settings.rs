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

choice! {
    /// What a shell does to a tank.
    ShellEffect {
        Damage = "damage",
        Swap = "swap",
    }
}

settings! {
    /// What holds for a whole match.
    Rules {
        "Match" {
            /// The match is drawn when this time has passed. 0 is no limit.
            time_limit: f32 = 0.0, Range::number(0.0, 86_400.0, "s");
            /// The match is won by lasting this long. 0 is no such goal.
            survive_time: f32 = 0.0, Range::number(0.0, 86_400.0, "s");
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
            /// It fades from people's sight as it arrives, and leaves only tread marks. Bots still see it.
            invisible: bool = false, Range::Switch;
            /// Friends that touch a circle this wide ignore shells and blasts, unless they have a
            /// shield themselves. At 0 it has none.
            shield_radius: f32 = 0.0, Range::number(0.0, 30.0, "tiles");
        }
        "Driving" {
            /// Going forward. At 0 the tank never drives, though others can shove it.
            speed: f32 = 2.86, Range::number(0.0, 10.0, "tiles/s");
            /// Its speed in reverse, against its speed forward.
            reverse_speed: f32 = 100.0, Range::number(10.0, 100.0, "%");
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
        "Patrol" {
            /// How long a bot with a route waits at each stop.
            patrol_pause for bots: f32 = 0.0, Range::number(0.0, 60.0, "s");
            /// A bot that chases or keeps its distance leaves its route or post for a target this
            /// close. At 0 it never does.
            alert_range for bots: f32 = 0.0, Range::number(0.0, 60.0, "tiles");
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
            /// The bot neither fires nor lays a mine until it has been on the board this long.
            wake_time for bots: f32 = 0.5, Range::number(0.0, 120.0, "s");
        }
        "Gun" {
            /// How fast shells fly.
            shell_speed: f32 = 7.14, Range::number(1.0, 60.0, "tiles/s");
            /// Bounces that a shell survives.
            ricochets: u32 = 1, Range::whole(0, 8, "");
            /// Shells in one shot, side by side. Each counts as a live shell.
            barrels: u32 = 1, Range::whole(1, 5, "");
            /// A swap shell does no harm: the tank that it hits and its owner change places.
            shell_effect: ShellEffect = ShellEffect::Damage, ShellEffect::RANGE;
            /// Above 0, a shell bursts in a blast this wide at the point that was aimed at, or at
            /// whatever ends it sooner.
            burst_radius: f32 = 0.0, Range::number(0.0, 10.0, "tiles");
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
        "Mission" {
            /// The match is lost if this tank is destroyed.
            protected: bool = false, Range::Switch;
            /// It arrives this long after the start, or after its signal. With no enemy left and
            /// nothing else to do, it comes sooner.
            arrives_after for bots: f32 = 0.0, Range::number(0.0, 3_600.0, "s");
            /// Points for destroying it.
            score for bots: u32 = 1, Range::whole(0, 1_000, "points");
        }
    }
}

impl TankSettings {
    /// From one barrel to the next, in tiles.
    pub const BARREL_GAP: f32 = 0.57;

    /// How wide of a friend its middle shell must pass.
    pub fn berth(&self) -> f32 {
        self.friend_margin + self.burst_radius + Self::BARREL_GAP * (self.barrels - 1) as f32 / 2.0
    }

    /// With a slow gun whose one shell bursts at the clicked point, and a slow reverse.
    pub fn with_burst_gun(self) -> Self {
        Self {
            burst_radius: 0.9,
            shell_speed: 24.0,
            ricochets: 0,
            live_shells: 1,
            reload: 1.4,
            reverse_speed: 50.0,
            ..self
        }
    }

    /// Length and width.
    pub fn hull_size(&self) -> Vec2 {
        Vec2::new(self.hull_length, self.hull_width)
    }
}
