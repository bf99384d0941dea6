use crate::Symbol;

/// What covers the floor of one square, under any tile that stands there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    #[default]
    Plain,
    Shrub,
    Snow,
    Mud,
    Ice,
    Boost,
    /// With its group, below [`Ground::GROUPS`].
    Teleporter(u8),
}

impl Ground {
    /// As many as there are digits and letters to spell them.
    pub const GROUPS: u8 = 36;

    /// What a tank's top speed is multiplied by.
    pub fn tank_pace(self) -> f32 {
        match self {
            Self::Snow => 0.75,
            Self::Mud => 0.5,
            Self::Boost => 4.0,
            _ => 1.0,
        }
    }

    pub fn shell_pace(self) -> f32 {
        match self {
            Self::Snow => 0.75,
            Self::Boost => 2.0,
            _ => 1.0,
        }
    }

    /// Whether flame and blasts remove it.
    pub fn burns(self) -> bool {
        matches!(self, Self::Shrub | Self::Snow)
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Plain => "Bare floor.",
            Self::Shrub => {
                "Hides a tank that stands still and holds its fire. Flame and blasts remove it."
            }
            Self::Snow => {
                "Slows tanks and shells by a quarter. Tanks wear it away; flame and blasts melt it."
            }
            Self::Mud => "Halves a tank's speed.",
            Self::Ice => {
                "Tanks are slow to start and to stop, and can reach four times their speed."
            }
            Self::Boost => "Tanks go four times as fast, and shells twice.",
            Self::Teleporter(_) => {
                "Sends a tank to another teleporter of its group. Both then rest for 5 seconds."
            }
        }
    }
}

impl Symbol for Ground {
    const ALL: &[Self] = &{
        let plain = [Self::Plain, Self::Shrub, Self::Snow, Self::Mud, Self::Ice, Self::Boost];
        let (mut all, mut index) = ([Self::Plain; 6 + Self::GROUPS as usize], 0);
        while index < all.len() {
            all[index] = if index < plain.len() {
                plain[index]
            } else {
                Self::Teleporter((index - plain.len()) as u8)
            };
            index += 1;
        }
        all
    };

    fn symbol(self) -> char {
        match self {
            Self::Plain => '.',
            Self::Shrub => '&',
            Self::Snow => '*',
            Self::Mud => '~',
            Self::Ice => '/',
            Self::Boost => '>',
            Self::Teleporter(group) => char::from_digit(group.into(), Self::GROUPS.into())
                .unwrap_or('0')
                .to_ascii_uppercase(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Shrub => "shrub",
            Self::Snow => "snow",
            Self::Mud => "mud",
            Self::Ice => "ice",
            Self::Boost => "boost panel",
            Self::Teleporter(_) => "teleporter",
        }
    }
}
