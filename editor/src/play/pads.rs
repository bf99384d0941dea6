//! Gamepads. The only file that knows their library.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, Gilrs};
use glam::Vec2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad {
    /// The left and the right stick, with y down as on a board.
    pub sticks: [Vec2; 2],
    /// The names of the buttons that are down.
    pub buttons: BTreeSet<String>,
}

/// With no support for gamepads on this machine, there are simply none.
pub struct Pads(Option<Gilrs>);

const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::North,
    Button::West,
    Button::LeftTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

impl Pads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self) -> Vec<Pad> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        while gilrs.next_event().is_some() {}
        let state = |(_, pad): (_, gilrs::Gamepad<'_>)| Pad {
            sticks: [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]]
                .map(|[x, y]| Vec2::new(pad.value(x), -pad.value(y))),
            buttons: BUTTONS
                .iter()
                .filter(|it| pad.is_pressed(**it))
                .map(|it| format!("{it:?}"))
                .collect(),
        };
        gilrs.gamepads().map(state).collect()
    }
}
