//! From what a player asks for to what the tank's buttons are.

use bankshot_levels::arena::TankSettings;
use bankshot_runtime::games::arena::Tank;
use bankshot_runtime::geometry::direction;
use bankshot_runtime::{Input, TICKS_PER_SECOND};
use glam::Vec2;

use crate::play::options::Steering;
use crate::play::{Aiming, Stick};

/// How fast keys turn a turret.
const TURRET_DEGREES_A_TICK: f32 = 2.5;
/// With no pointer to say, a bursting shell goes this many tiles.
const BLIND_RANGE: f32 = 8.0;

pub fn input(tank: &Tank, settings: &TankSettings, stick: Stick) -> Input {
    let pose = tank.pose;
    let (drive, turn) = match (stick.steering, stick.axes.try_normalize()) {
        (Steering::Tank, _) => (-stick.axes.y, stick.axes.x),
        (Steering::EightWay, None) => (0.0, 0.0),
        (Steering::EightWay, Some(way)) => {
            // Either end of the hull will do, unless reverse is slower.
            let gear = if way.dot(pose.heading) < -0.1 && settings.reverse_speed == 100.0 {
                -1.0
            } else {
                1.0
            };
            let off = (pose.heading * gear).angle_to(way).to_degrees();
            let turn = (off * TICKS_PER_SECOND as f32 / settings.turn_rate).clamp(-1.0, 1.0);
            (gear * stick.axes.length().min(1.0) * f32::from(off.abs() < 50.0), turn)
        }
    };
    let aim = match stick.aim {
        Aiming::At(point) => (point - pose.position).clamp_length_min(1.1),
        Aiming::Along(way) => way.normalize_or_zero() * BLIND_RANGE,
        Aiming::Turn(0.0) if !stick.fire => Vec2::ZERO,
        Aiming::Turn(way) => {
            direction(way * TURRET_DEGREES_A_TICK).rotate(pose.turret) * BLIND_RANGE
        }
        Aiming::WithHull => pose.heading * BLIND_RANGE,
    };
    Input {
        choice: 0,
        strafe: 0.0,
        drive,
        turn,
        aim: if aim.is_finite() { aim } else { Vec2::ZERO },
        fire: stick.fire,
        special: stick.special,
    }
}
