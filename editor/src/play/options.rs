//! A player's choices. The settings file holds them, so their names never change.

use std::collections::BTreeMap;

use bankshot_runtime::MOST_PLAYERS;
use egui::Key;
use serde::{Deserialize, Serialize};

use crate::games::Manner;
use crate::sound::Volumes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// By game. One that is missing has its usual controls.
    pub controls: BTreeMap<String, [Seat; MOST_PLAYERS]>,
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
    First,
    Second,
    Third,
    Fourth,
    Camera,
}

impl Action {
    fn usual_button(self) -> &'static str {
        match self {
            Self::Forward => "DPadUp",
            Self::Back => "DPadDown",
            Self::Left => "DPadLeft",
            Self::Right => "DPadRight",
            Self::TurretLeft => "LeftTrigger",
            Self::TurretRight => "RightTrigger",
            Self::Fire => "RightTrigger2",
            Self::Special => "LeftTrigger2",
            Self::First => "West",
            Self::Second => "North",
            Self::Third => "East",
            Self::Fourth => "South",
            Self::Camera => "RightThumb",
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            controls: BTreeMap::new(),
            volumes: Volumes::default(),
            screen_shake: true,
            aim_guide: false,
        }
    }
}

impl Options {
    pub fn seats(&self, game: &str, manner: &Manner) -> [Seat; MOST_PLAYERS] {
        let actions = manner.actions.iter().map(|(action, _)| *action);
        let usual = |seat: usize| Seat {
            steering: Steering::Tank,
            turret: match (manner.has_turret(), seat) {
                (false, _) => Turret::Fixed,
                (true, 0) if manner.pointer_keys.is_none() => Turret::Pointer,
                _ => Turret::Keys,
            },
            keys: actions
                .clone()
                .zip(manner.keys[seat].iter().map(|key| (*key).to_owned()))
                .collect(),
            buttons: actions
                .clone()
                .filter(|it| manner.takes_turns || !(Action::First..=Action::Fourth).contains(it))
                .map(|action| (action, action.usual_button().to_owned()))
                .collect(),
        };
        self.controls.get(game).cloned().unwrap_or_else(|| std::array::from_fn(usual))
    }
}

impl Seat {
    pub fn key(&self, action: Action) -> Option<Key> {
        Key::from_name(self.keys.get(&action)?)
    }

    /// Each control that it needs, and what that does.
    pub fn legend(&self, manner: &Manner) -> Vec<[String; 2]> {
        let keys = |actions: &[Action]| {
            actions
                .iter()
                .filter_map(|it| self.keys.get(it).map(String::as_str))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let or_keys = |pointer: &str, actions| {
            format!("{pointer} or {}", keys(actions)).trim_end_matches(" or ").to_owned()
        };
        let control = |actions: &'static [Action]| match (self.turret, actions) {
            (Turret::Pointer, [Action::TurretLeft, ..]) => or_keys("Pointer", actions),
            (Turret::Pointer, [Action::Fire]) => or_keys("Click", actions),
            (Turret::Pointer, [Action::Special]) if manner.pointer_keys.is_some() => {
                "Right button".to_owned()
            }
            (Turret::Fixed, [Action::TurretLeft, ..]) => String::new(),
            _ => keys(actions),
        };
        manner
            .hints
            .iter()
            .map(|(actions, does)| [control(actions), (*does).to_owned()])
            .filter(|[keys, _]| !keys.is_empty())
            .collect()
    }
}
