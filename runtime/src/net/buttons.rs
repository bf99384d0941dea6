//! A remote player's buttons.
//!
//! A datagram says how many ticks each trigger has been down in all, and not that it was just pressed.
//! So the next datagram makes up for a lost one, and one that comes twice or late adds nothing.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Input;

/// How a game takes the two sticks and two triggers of the LAN protocol.
#[derive(Clone, Copy)]
pub struct Remote {
    /// From the left and the right stick, with y up.
    pub sticks: fn(Vec2, Vec2) -> Input,
    /// Whether fire, and the second action, do something for as long as they are held.
    pub is_held: [bool; 2],
    /// The ticks of fire that one `Cannon` message stands for.
    pub cannon_ticks: u16,
    /// Its numbered buttons are the host's to allow.
    pub guards_choices: bool,
}

impl Remote {
    pub const TANK: Self = Self {
        sticks: |left, right| Input {
            drive: left.y,
            turn: left.x,
            aim: Vec2::new(right.x, -right.y),
            ..Input::default()
        },
        is_held: [false; 2],
        cannon_ticks: 1,
        guards_choices: false,
    };
}

/// An input in eight bytes, none of whose values is out of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed(pub [u8; 8]);

/// Steps in a unit of aim, and the longest aim that then fits.
const AIM: [f32; 2] = [256.0, 127.0];

impl From<Input> for Packed {
    fn from(it: Input) -> Self {
        let [drive, turn, strafe] = [it.drive, it.turn, it.strafe]
            .map(|it| ((it.clamp(-1.0, 1.0) * 127.0).round() as i8).cast_unsigned());
        let [[a, b], [c, d]] = (it.aim.clamp_length_max(AIM[1]) * AIM[0])
            .round()
            .to_array()
            .map(|it| (it as i16).to_le_bytes());
        Self([
            drive,
            turn,
            strafe,
            u8::from(it.fire) | u8::from(it.special) << 1 | it.choice.min(63) << 2,
            a,
            b,
            c,
            d,
        ])
    }
}

impl From<Packed> for Input {
    fn from(Packed([drive, turn, strafe, flags, a, b, c, d]): Packed) -> Self {
        let [drive, turn, strafe] =
            [drive, turn, strafe].map(|it| f32::from(it.cast_signed().max(-127)) / 127.0);
        let aim = Vec2::from([[a, b], [c, d]].map(|it| f32::from(i16::from_le_bytes(it)))) / AIM[0];
        Self {
            drive,
            turn,
            strafe,
            aim,
            fire: flags & 1 != 0,
            special: flags & 2 != 0,
            choice: flags >> 2,
        }
    }
}

/// All that our own client has pressed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presses {
    pub number: u64,
    /// As it is now, but with the last numbered button that was pressed.
    pub input: Packed,
    /// Of fire, the second action and numbered buttons. They wrap.
    pub ticks_down: [u16; 3],
}

impl Presses {
    pub fn add(&mut self, input: Input) {
        let choice = if input.choice > 0 { input.choice } else { Input::from(self.input).choice };
        for (count, is_down) in
            self.ticks_down.iter_mut().zip([input.fire, input.special, input.choice > 0])
        {
            *count = count.wrapping_add(is_down.into());
        }
        (self.number, self.input) = (self.number + 1, Input { choice, ..input }.into());
    }
}

/// What the host has heard from one player, and has yet to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buttons {
    heard: Presses,
    /// From a script, which sends these and no [`Presses`].
    sticks: Option<[Vec2; 2]>,
    is_down: [bool; 2],
    was_firing: bool,
    /// The ticks of each trigger that are still to come. A held one runs ahead of the news, below 0.
    owed: [i32; 3],
}

impl Buttons {
    /// More than this would be played long after it was meant.
    const MOST_OWED: i32 = 90;

    pub fn hear(&mut self, presses: Presses) {
        if presses.number > self.heard.number {
            (0..3).for_each(|it| {
                self.owe(it, presses.ticks_down[it].wrapping_sub(self.heard.ticks_down[it]))
            });
            let input = Input::from(presses.input);
            (self.heard, self.sticks, self.is_down) = (presses, None, [input.fire, input.special]);
        }
    }

    fn owe(&mut self, trigger: usize, ticks: u16) {
        self.owed[trigger] = (self.owed[trigger] + i32::from(ticks)).min(Self::MOST_OWED);
    }

    pub fn move_sticks(&mut self, sticks: [Vec2; 2]) {
        self.sticks = Some(sticks);
    }

    pub fn cannon(&mut self, remote: &Remote) {
        // A shot that is charged needs the trigger to come up before the next.
        if remote.cannon_ticks == 1 || !(self.was_firing || self.owed[0] > 0) {
            self.owe(0, remote.cannon_ticks);
        }
    }

    pub fn minigun(&mut self, is_on: bool) {
        self.owe(1, (is_on && !self.is_down[1]).into());
        self.is_down[1] = is_on;
    }

    /// Lets go of everything, and forgets what is owed.
    pub fn release(&mut self) {
        *self =
            Self { heard: Presses { input: Packed::default(), ..self.heard }, ..Self::default() };
    }

    /// For one tick.
    pub fn press(&mut self, remote: &Remote) -> Input {
        let [fire, special, chooses] = [0, 1, 2].map(|it| {
            let is_held = it < 2 && remote.is_held[it] && self.is_down[it];
            let is_pressed = is_held || self.owed[it] > 0;
            self.owed[it] = if is_pressed { (self.owed[it] - 1).max(-Self::MOST_OWED) } else { 0 };
            is_pressed
        });
        self.was_firing = fire;
        let input = self
            .sticks
            .map_or(self.heard.input.into(), |[left, right]| (remote.sticks)(left, right));
        Input { fire, special, choice: input.choice * u8::from(chooses), ..input }
    }
}
