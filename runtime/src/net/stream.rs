//! What the host sends over TCP: each message after its length.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::buttons::Packed;
use crate::{Input, Ticks};

/// The largest level fits, with an hour of eight players who never rest.
const MOST_BYTES: u32 = 128 << 20;

/// One tick: everyone's inputs, and the digest of the match after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub(super) inputs: Vec<Packed>,
    pub digest: u32,
}

impl Frame {
    pub fn inputs(&self) -> Vec<Input> {
        self.inputs.iter().take(crate::MOST_SEATS).map(|it| (*it).into()).collect()
    }
}

/// Ticks of one match that follow one another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frames {
    pub round: u32,
    /// The ticks that came before the first.
    pub after: Ticks,
    pub frames: Vec<Frame>,
}

/// A match so far. A client plays it through, and so never has to trust a stranger's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// Counts the matches of this host.
    pub round: u32,
    /// The text of a level file.
    pub level: String,
    /// JSON, as in a replay.
    pub script: String,
    pub ticks: Ticks,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub members: Vec<Member>,
    /// For each seat, its team or nothing.
    pub teams: Vec<String>,
    /// The number of whoever it is sent to.
    pub you: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub number: u32,
    pub name: String,
    /// With none, they watch.
    pub seat: Option<usize>,
    pub ping_milliseconds: u16,
}

impl Roster {
    pub fn my_seat(&self) -> Option<usize> {
        self.members.iter().find(|it| it.number == self.you)?.seat
    }

    /// Within the limits that an honest host keeps to.
    pub(super) fn tidied(mut self) -> Self {
        self.members.truncate(super::guests::MOST_PRESENT);
        self.teams.truncate(crate::MOST_SEATS);
        self.members.iter_mut().for_each(|it| {
            (it.name, it.seat) = (
                super::datagram::tidy(&it.name, 30),
                it.seat.filter(|seat| *seat < self.teams.len()),
            )
        });
        self.teams.iter_mut().for_each(|it| *it = super::datagram::tidy(it, 30));
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    Start(Start),
    Frames(Frames),
    Roster(Roster),
    Goodbye(String),
}

impl Message {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut bytes = postcard::to_extend(self, vec![0; 4]).map_err(io::Error::other)?;
        let length = bytes.len() as u32 - 4;
        bytes[..4].copy_from_slice(&length.to_le_bytes());
        out.write_all(&bytes)
    }

    /// With its size. Memory is taken only as the bytes arrive.
    pub fn read(source: &mut impl Read) -> io::Result<(Self, usize)> {
        let (mut length, mut bytes) = ([0; 4], Vec::new());
        source.read_exact(&mut length)?;
        // Only the start of a match is large, and the rest take more room decoded than sent.
        let most = |first: u8| if first == 0 { MOST_BYTES } else { 16 << 10 };
        source.take(1).read_to_end(&mut bytes)?;
        let rest = u32::from_le_bytes(length)
            .checked_sub(1)
            .filter(|it| bytes.first().is_some_and(|first| *it < most(*first)));
        source.take(rest.ok_or(io::ErrorKind::InvalidData)?.into()).read_to_end(&mut bytes)?;
        Ok((postcard::from_bytes(&bytes).map_err(io::Error::other)?, 4 + bytes.len()))
    }
}
