//! Every setting of an Arena level and its tanks.

use glam::Vec2;

use crate::settings::{Range, choice, settings};

choice! {
    /// Where a bot wants to be.
    Movement {
        Wander = "wander",
        Chase = "chase",
        KeepDistance = "keep_distance",
        Strafe = "strafe",
        Flee = "flee",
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
    /// Whom a bot points its gun at.
    AimsAt {
        Enemies = "enemies",
        Friends = "friends",
    }
}

choice! {
    /// What comes out of a gun. Each is a shell to the rest of the rules.
    Weapon {
        Shell = "shell",
        Beam = "beam",
        Flame = "flame",
        Lob = "lob",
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
            /// The first player starts at any of the spawns, drawn at random, and the others at the next ones.
            random_spawn: bool = false, Range::Switch;
            /// In a pack, winning this level gives a life.
            extra_life: bool = false, Range::Switch;
        }
    }
}

settings! {
    /// A tank's body and weapons, and the numbers that steer the one bot program. The defaults are
    /// the player's tank.
    TankSettings {
        "Hull" {
            /// The damage that destroys the tank. The usual shell or blast deals 1.
            health: f32 = 1.0, Range::number(0.01, 1_000.0, "");
            /// From nose to tail. The default hull can just turn in a one-tile corridor.
            hull_length: f32 = 0.78, Range::number(0.3, 4.0, "tiles");
            /// Across the treads.
            hull_width: f32 = 0.6, Range::number(0.3, 4.0, "tiles");
            /// It fades from people's sight as it arrives, and leaves only tread marks. Bots still see it.
            invisible: bool = false, Range::Switch;
            /// It leaves marks where it drives.
            tread_marks: bool = true, Range::Switch;
            /// Friends that touch a circle this wide ignore shells and blasts, unless they have a
            /// shield themselves. At 0 it has none.
            shield_radius: f32 = 0.0, Range::number(0.0, 30.0, "tiles");
            /// Shells do it no damage.
            shell_proof: bool = false, Range::Switch;
            /// Blasts do it no damage.
            blast_proof: bool = false, Range::Switch;
            /// It cannot be frozen.
            freeze_proof: bool = false, Range::Switch;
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
            /// Wander ignores its target, chase closes in, and keep distance circles at a set range.
            /// Strafe circles wherever it has a shot, and flee backs off whenever it has one.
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
            /// The bot tries to shoot down a shell that is on course for it from this far. At 0 it
            /// never does.
            intercept_range for bots: f32 = 0.0, Range::number(0.0, 30.0, "tiles");
        }
        "Aim" {
            /// A bot that aims at friends heals or boosts the nearest that needs it.
            aims_at for bots: AimsAt = AimsAt::Enemies, AimsAt::RANGE;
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
            /// A beam hits at once. Flame passes shells and mines, and burns shrubs and snow. A lob
            /// flies over everything to the point that was aimed at.
            weapon: Weapon = Weapon::Shell, Weapon::RANGE;
            /// How fast shells fly.
            shell_speed: f32 = 7.14, Range::number(1.0, 60.0, "tiles/s");
            /// Across a shell. It is never more than 70% of the hull's shorter side.
            shell_size: f32 = 0.18, Range::number(0.04, 0.9, "tiles");
            /// How far a shell flies. At 0 there is no limit, but flame then reaches 6 tiles.
            shell_range: f32 = 0.0, Range::number(0.0, 200.0, "tiles");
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
            /// The trigger must be held this long before each shot.
            charge_time: f32 = 0.0, Range::number(0.0, 60.0, "s");
            /// Each shot cuts the next reload and charge by this much, until the gun rests for 3 seconds.
            quickening: f32 = 0.0, Range::number(0.0, 90.0, "%");
            /// How long the tank cannot drive after a shot. It can still turn.
            stun: f32 = 0.083, Range::number(0.0, 5.0, "s");
        }
        "Shells" {
            /// The health that a hit takes. Below 0 it heals, up to 1 more than the tank began with.
            damage: f32 = 1.0, Range::number(-100.0, 100.0, "");
            /// Its shells and blasts can damage its own team, itself included.
            harms_friends: bool = true, Range::Switch;
            /// It destroys a lighter shell and flies on.
            heavy: bool = false, Range::Switch;
            /// How fast a shell turns towards the nearest enemy that is ahead of it and in the open.
            homing: f32 = 0.0, Range::number(0.0, 720.0, "°/s");
            /// A tank that is hit cannot drive for this long.
            hit_stun: f32 = 0.0, Range::number(0.0, 30.0, "s");
            /// A tank that is hit cannot drive, turn or fire for this long.
            hit_freeze: f32 = 0.0, Range::number(0.0, 30.0, "s");
            /// A tank that is hit drives twice as fast for this long.
            hit_boost: f32 = 0.0, Range::number(0.0, 30.0, "s");
            /// The push that a hit gives, along the shell's path.
            knockback: f32 = 0.0, Range::number(0.0, 20.0, "tiles/s");
            /// A hit jumps on to this many more tanks of the same team, each in the open within 8 tiles.
            chain: u32 = 0, Range::whole(0, 10, "tanks");
        }
        "Mines and blasts" {
            /// The most mines that the tank can have on the ground. At 0 it has none.
            live_mines: u32 = 3, Range::whole(0, 20, "");
            /// The wait between mines. A bot lays one whenever it can do so safely.
            mine_interval: f32 = 2.0, Range::number(0.1, 120.0, "s");
            /// A mine goes off by itself after this long. A shell or a blast sets it off sooner.
            mine_fuse: f32 = 10.0, Range::number(0.5, 120.0, "s");
            /// How far a blast reaches. Walls do not stop it.
            blast_radius: f32 = 2.6, Range::number(0.5, 10.0, "tiles");
            /// The health that any of its blasts takes.
            blast_damage: f32 = 1.0, Range::number(0.0, 100.0, "");
            /// It leaves a blast when it is destroyed.
            explodes: bool = false, Range::Switch;
            /// With no friend left that fights, it rushes the enemy and blows up after this long. At 0 it
            /// never does.
            last_stand for bots: f32 = 0.0, Range::number(0.0, 60.0, "s");
        }
        "Spawning" {
            /// The most tanks of its own making that can be alive. A match sets room aside for them as it
            /// starts.
            spawn_limit for bots: u32 = 0, Range::whole(0, 50, "tanks");
            /// How many of them it sends out at once when it arrives.
            spawn_at_start for bots: u32 = 0, Range::whole(0, 50, "tanks");
            /// The average wait for each further one.
            spawn_interval for bots: f32 = 3.3, Range::number(0.1, 600.0, "s");
        }
        "Mission" {
            /// The match is lost if this tank is destroyed.
            protected: bool = false, Range::Switch;
            /// The match is not won while this enemy lives.
            must_destroy for bots: bool = true, Range::Switch;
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

    /// Small enough that a shell which starts at the hull's centre is clear of any wall.
    pub fn shell_radius(&self) -> f32 {
        self.shell_size.min(0.7 * self.hull_length.min(self.hull_width)) / 2.0
    }

    /// How far a shell flies, which may be without end.
    pub fn reach(&self) -> f32 {
        match self.weapon {
            _ if self.shell_range > 0.0 => self.shell_range,
            Weapon::Flame => 6.0,
            _ => f32::MAX,
        }
    }

    /// Whether its gun can damage a tank.
    pub fn is_armed(&self) -> bool {
        self.live_shells > 0 && self.aims_at == AimsAt::Enemies
    }

    /// Length and width.
    pub fn hull_size(&self) -> Vec2 {
        Vec2::new(self.hull_length, self.hull_width)
    }
}
