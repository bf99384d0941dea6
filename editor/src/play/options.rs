//! A player's choices. The settings file holds them, so their names never change.

use std::collections::BTreeMap;

use bankshot_runtime::MOST_PLAYERS;
use egui::Key;
use serde::{Deserialize, Serialize};

use crate::sound::Volumes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub seats: [Seat; MOST_PLAYERS],
    pub volumes: Volumes,
    pub screen_shake: bool,
    pub aim_guide: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub steering: Steering,
    pub turret: Turret,
    /// By the name that each key's place has on a US keyboard.
    pub keys: BTreeMap<Action, String>,
    /// Of a gamepad, whose sticks always move and aim.
    pub buttons: BTreeMap<Action, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Steering {
    /// Forward and back along the hull, which left and right turn.
    Tank,
    /// The tank goes the way that is pressed.
    EightWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turret {
    Pointer,
    Keys,
    /// To the hull.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    TurretLeft,
    TurretRight,
    Fire,
    Special,
}

impl Action {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Forward, "Forward"),
        (Self::Back, "Back"),
        (Self::Left, "Left"),
        (Self::Right, "Right"),
        (Self::TurretLeft, "Turret left"),
        (Self::TurretRight, "Turret right"),
        (Self::Fire, "Fire"),
        (Self::Special, "Mine"),
    ];
}

impl Default for Options {
    fn default() -> Self {
        let bound = |names: [&str; 8]| {
            Action::ALL
                .into_iter()
                .zip(names)
                .map(|((action, _), name)| (action, name.to_owned()))
                .collect()
        };
        let buttons = [
            "DPadUp",
            "DPadDown",
            "DPadLeft",
            "DPadRight",
            "LeftTrigger",
            "RightTrigger",
            "RightTrigger2",
            "LeftTrigger2",
        ];
        let seat = |turret, keys| Seat {
            steering: Steering::Tank,
            turret,
            keys: bound(keys),
            buttons: bound(buttons),
        };
        let seats = [
            seat(Turret::Pointer, ["W", "S", "A", "D", "Q", "E", "C", "Space"]),
            seat(
                Turret::Keys,
                ["Up", "Down", "Left", "Right", "Comma", "Period", "Enter", "Slash"],
            ),
            seat(Turret::Keys, ["I", "K", "J", "L", "U", "O", "M", "N"]),
            seat(Turret::Keys, ["T", "G", "F", "H", "R", "Y", "V", "B"]),
        ];
        Self { seats, volumes: Volumes::default(), screen_shake: true, aim_guide: false }
    }
}

impl Seat {
    pub fn key(&self, action: Action) -> Option<Key> {
        Key::from_name(self.keys.get(&action)?)
    }

    /// Each control that it needs, and what that does.
    pub fn legend(&self) -> Vec<[String; 2]> {
        let keys = |actions: &[Action]| {
            actions
                .iter()
                .map(|it| self.keys.get(it).map_or("?", String::as_str))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let [aim, fire] = match self.turret {
            Turret::Pointer => ["Pointer".to_owned(), "Click".to_owned()],
            Turret::Keys => {
                [keys(&[Action::TurretLeft, Action::TurretRight]), keys(&[Action::Fire])]
            }
            Turret::Fixed => [String::new(), keys(&[Action::Fire])],
        };
        let drive = keys(&[Action::Forward, Action::Left, Action::Back, Action::Right]);
        let all =
            [(drive, "drive"), (aim, "aim"), (fire, "fire"), (keys(&[Action::Special]), "mine")];
        all.into_iter()
            .filter(|(keys, _)| !keys.is_empty())
            .map(|(keys, does)| [keys, does.to_owned()])
            .collect()
    }
}
