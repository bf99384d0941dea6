//! The messages that go over UDP: text, with `::` between the fields.

use glam::Vec2;

use super::buttons::{Packed, Presses};

/// Two programs play the same match only if this is the same.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const FIND: &str = "TankGameServerFind";
const RESPONSE: &str = "TankGameServerResponse";
/// What follows it is not text.
pub const UPDATE: &[u8] = b"Update::";
/// A longer one is dropped.
pub const MOST_BYTES: usize = 512;
pub const NAME_CHARS: usize = 24;
pub const PASSPHRASE_CHARS: usize = 60;

/// A stranger's text as a name: short, on one line, and no threat to a field or a terminal.
pub fn tidy(text: &str, most_chars: usize) -> String {
    let is_plain =
        |it: &char| it.is_alphanumeric() || (it.is_ascii_graphic() && *it != ':') || *it == ' ';
    text.chars().filter(is_plain).take(most_chars).collect::<String>().trim().to_owned()
}

/// Who wants to join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hello {
    pub name: String,
    /// A script has none, and is let in.
    pub version: Option<String>,
    pub passphrase: String,
    pub only_watches: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Find,
    Register(Hello),
    Player(u64, Action),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pad([Vec2; 2], Option<Presses>),
    Cannon,
    Minigun(bool),
    /// A number to send back, and the last round trip in milliseconds.
    Ping(u32, u16),
    /// With none, it watches.
    Sit(Option<usize>),
    Leave,
}

impl Hello {
    pub(super) fn text(&self, from: std::net::SocketAddr) -> String {
        let (name, ip) = (tidy(&self.name, NAME_CHARS), tidy(&from.ip().to_string(), 40));
        let version = self.version.as_ref().map(|it| format!("::version={it}")).unwrap_or_default();
        format!(
            "PlayerRegister::{ip}::{}::{name}{version}::watch={}::pass={}",
            from.port(),
            self.only_watches,
            self.passphrase
        )
    }
}

pub(super) fn pad_text(
    Presses { number, input, ticks_down: [fire, special, choice] }: Presses,
) -> String {
    let it = crate::Input::from(input);
    let aim = it.aim.normalize_or_zero();
    format!(
        "Pad::{:.2}::{:.2}::{:.2}::{:.2}::{number}::{}::{fire}::{special}::{choice}",
        it.turn,
        it.drive,
        aim.x,
        -aim.y,
        u64::from_le_bytes(input.0)
    )
}

impl Request {
    /// `None` for anything malformed.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|it| it.len() <= MOST_BYTES)?
            .trim_end_matches(['\0', '\r', '\n']);
        // A passphrase comes last, and may hold anything.
        let mut ends = text.match_indices("::").skip(3).map(|(at, _)| text.split_at(at));
        let (text, passphrase) = ends
            .find_map(|(head, rest)| Some((head, rest.strip_prefix("::pass=")?)))
            .unwrap_or((text, ""));
        match text.split("::").map(str::trim).collect::<Vec<_>>()[..] {
            [FIND, ..] => Some(Self::Find),
            // The address and port that it names are never used.
            ["PlayerRegister", _, _, name, ref more @ ..] => Some(Self::Register(Hello {
                name: Some(tidy(name, NAME_CHARS))
                    .filter(|it| !it.is_empty())
                    .unwrap_or("Player".to_owned()),
                version: more
                    .iter()
                    .find_map(|it| it.strip_prefix("version="))
                    .map(|it| tidy(it, NAME_CHARS)),
                passphrase: passphrase.to_owned(),
                only_watches: more.contains(&"watch=true"),
            })),
            [id, ref fields @ ..] => Some(Self::Player(id.parse().ok()?, Action::parse(fields)?)),
            [] => None,
        }
    }
}

impl Action {
    fn parse(fields: &[&str]) -> Option<Self> {
        let axis = |text: &str| {
            text.parse::<f32>().ok().filter(|it| it.is_finite()).map(|it| it.clamp(-1.0, 1.0))
        };
        Some(match *fields {
            ["Pad", a, b, c, d, ref more @ ..] => {
                let presses = match *more {
                    [number, input, fire, special, choice] => Some(Presses {
                        number: number.parse().ok()?,
                        input: Packed(input.parse::<u64>().ok()?.to_le_bytes()),
                        ticks_down: [
                            fire.parse().ok()?,
                            special.parse().ok()?,
                            choice.parse().ok()?,
                        ],
                    }),
                    _ => None,
                };
                Self::Pad([Vec2::new(axis(a)?, axis(b)?), Vec2::new(axis(c)?, axis(d)?)], presses)
            }
            ["Cannon", ..] => Self::Cannon,
            [trigger @ ("MinigunOn" | "MinigunOff"), ..] => Self::Minigun(trigger == "MinigunOn"),
            ["Ping", number, milliseconds] => {
                Self::Ping(number.parse().ok()?, milliseconds.parse().ok()?)
            }
            ["Seat", number] => Self::Sit(Some(number.parse::<usize>().ok()?.checked_sub(1)?)),
            ["Watch"] => Self::Sit(None),
            ["Leave"] => Self::Leave,
            _ => return None,
        })
    }
}

/// A host's answer to a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advert {
    pub port: u16,
    pub version: String,
    pub game: String,
    pub players: u8,
    pub seats: u8,
    pub is_locked: bool,
    pub level: String,
    pub host: String,
}

impl Advert {
    pub(super) fn text(&self) -> String {
        let Self { port, version, game, players, seats, is_locked, .. } = self;
        format!(
            "{RESPONSE}::{port}::{version}::{game}::{players}::{seats}::{is_locked}::{}::{}",
            tidy(&self.level, NAME_CHARS),
            tidy(&self.host, NAME_CHARS)
        )
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let [RESPONSE, port, version, game, players, seats, is_locked, level, host, ..] =
            str::from_utf8(bytes).ok()?.split("::").collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let [version, game, level, host] =
            [version, game, level, host].map(|it| tidy(it, NAME_CHARS));
        Some(Self {
            port: port.parse().ok()?,
            players: players.parse().ok()?,
            seats: seats.parse().ok()?,
            is_locked: is_locked.parse().ok()?,
            version,
            game,
            level,
            host,
        })
    }
}
