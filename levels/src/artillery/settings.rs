//! Every setting of an Artillery level, its tanks and its shells. Lengths are in pixels.

use crate::settings::{Range, choice, settings};

choice! { Weather { Clear = "clear", Rain = "rain", Snow = "snow", Gusts = "gusts", } }
choice! { Scenery { Meadow = "meadow", Desert = "desert", Tundra = "tundra", Dusk = "dusk", Volcano = "volcano", } }
choice! { Hull { Standard = "standard", Heavy = "heavy", Scout = "scout", } }
choice! { Target { Easiest = "easiest", Nearest = "nearest", Weakest = "weakest", Strongest = "strongest", Attacker = "attacker", } }

settings! {
    /// What holds for a whole match.
    Rules {
        "Turns" {
            /// A tank that has not fired by then loses its turn.
            turn_time: f32 = 30.0, Range::number(8.0, 120.0, "s");
            /// What each whole second before the shot adds to a tank's delay.
            second_delay: u32 = 10, Range::whole(0, 500, "");
            /// After this many, the match is a draw.
            rounds: u32 = 40, Range::whole(1, 200, "rounds");
            /// The first round's order is drawn by lot. Otherwise it is the level's, with people first.
            draw_lots: bool = true, Range::Switch;
        }
        "Sky" {
            /// The weakest wind that is drawn.
            least_wind: u32 = 0, Range::whole(0, 25, "");
            /// The strongest wind that is drawn.
            most_wind: u32 = 25, Range::whole(0, 25, "");
            /// The wind is drawn again after this many.
            wind_rounds: u32 = 3, Range::whole(1, 200, "rounds");
            /// Rain makes shells a third heavier, snow slows them as they fly, and gusts make the wind swell and drop during a flight.
            weather: Weather = Weather::Clear, Weather::RANGE;
            /// The colours of the land and the sky. It changes no rule.
            scenery: Scenery = Scenery::Meadow, Scenery::RANGE;
        }
    }
}

settings! {
    /// One tank.
    TankSettings {
        "Tank" {
            /// The damage that destroys it.
            health: u32 = 1_000, Range::whole(1, 10_000, "");
            /// How far it can drive in a turn.
            fuel: f32 = 118.5, Range::number(0.0, 600.0, "px");
            /// The steepest slope that it drives up. It always manages a step of 10 px.
            climb: f32 = 60.0, Range::number(20.0, 70.0, "°");
            /// How it looks. It changes no rule.
            hull: Hull = Hull::Standard, Hull::RANGE;
        }
        "Aim" {
            /// The most by which its barrel is off.
            aim_error for bots: f32 = 3.0, Range::number(0.0, 30.0, "°");
            /// The most by which its power is off, out of 100.
            power_error for bots: f32 = 3.0, Range::number(0.0, 30.0, "");
            /// How much of the wind it allows for.
            wind_reading for bots: f32 = 85.0, Range::number(0.0, 100.0, "%");
            /// How much of those three errors it mends after each miss, until the wind or its target changes.
            learning for bots: f32 = 40.0, Range::number(0.0, 100.0, "%");
        }
        "Tactics" {
            /// Whom it would rather hit. The attacker is whoever harmed it last.
            target for bots: Target = Target::Easiest, Target::RANGE;
            /// At 100 only damage counts. Lower, it minds a shell's delay and the risk to its own side.
            aggression for bots: f32 = 60.0, Range::number(0.0, 100.0, "%");
            /// How much it values digging the ground from under an enemy.
            undermining for bots: f32 = 50.0, Range::number(0.0, 100.0, "%");
            /// The share of its fuel that it will spend for a better shot or firmer ground.
            roaming for bots: f32 = 100.0, Range::number(0.0, 100.0, "%");
            /// How long it waits at the start of its turn, up to a sixth of that.
            think_time for bots: f32 = 0.6, Range::number(0.0, 5.0, "s");
        }
    }
}

settings! {
    /// One type of shell.
    ShellSettings {
        "Shell" {
            /// What a direct hit costs.
            damage: u32 = 130, Range::whole(0, 10_000, "");
            /// The radius of its crater.
            crater: f32 = 48.0, Range::number(0.0, 200.0, "px");
            /// A blast also harms tanks this near, and less the further they are.
            splash: f32 = 0.0, Range::number(0.0, 300.0, "px");
            /// A light shell flies longer, so the wind moves it further.
            weight: f32 = 0.055, Range::number(0.02, 0.3, "");
            /// The radius of its body.
            radius: f32 = 8.0, Range::number(2.0, 12.0, "px");
            /// What firing it adds to a tank's delay.
            delay: u32 = 750, Range::whole(0, 5_000, "");
            /// At 3, every third shot can be this one. A tank's first shell never has to wait.
            cooldown: u32 = 1, Range::whole(1, 20, "turns");
        }
        "Tricks" {
            /// Its blast throws up this many bomblets, each with half its damage and its crater.
            fragments: u32 = 0, Range::whole(0, 12, "");
            /// How often it bounces off the ground before it explodes.
            bounces: u32 = 0, Range::whole(0, 8, "");
            /// How far it tunnels through earth before it explodes.
            burrow: f32 = 0.0, Range::number(0.0, 400.0, "px");
            /// It heaps up earth in place of a crater.
            builds: bool = false, Range::Switch;
        }
    }
}
