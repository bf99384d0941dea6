//! Who has registered with a host, and where each sits.

use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use super::buttons::Buttons;
use super::datagram::{Hello, VERSION};
use super::stream::{Member, Message};

pub const MOST_PRESENT: usize = 32;
/// Of those who have not echoed their id, and of those who have left.
const MOST_KEPT: usize = 256;
pub const TIME_OUT: Duration = Duration::from_secs(10);
/// Our own client speaks on every tick, so this much silence means that it is gone.
pub const LAPSE: Duration = Duration::from_millis(600);

/// A message that the writer's thread puts together.
pub type Letter = Box<dyn FnOnce() -> Message + Send>;

pub struct Guest {
    pub id: u64,
    pub address: SocketAddr,
    pub hello: Hello,
    pub member: Member,
    pub buttons: Buttons,
    pub heard: Instant,
    /// Messages in this second.
    pub messages: u32,
    pub shots: u32,
    stream: Option<SyncSender<Letter>>,
    /// When it last asked for one.
    called: Option<Instant>,
}

impl Guest {
    pub fn is_listening(&self) -> bool {
        self.stream.is_some()
    }

    /// False if it asks too often, since each new stream costs a copy of the match.
    pub fn listen(&mut self, mut socket: TcpStream) -> bool {
        if self.called.is_some_and(|since| since.elapsed() < Duration::from_millis(500)) {
            return false;
        }
        let (sender, letters) = mpsc::sync_channel::<Letter>(128);
        (self.stream, self.called) = (Some(sender), Some(Instant::now()));
        std::thread::spawn(move || {
            socket.set_nonblocking(false)?;
            socket.set_nodelay(true)?;
            socket.set_write_timeout(Some(TIME_OUT))?;
            letters.into_iter().try_for_each(|letter| letter().write(&mut socket))
        });
        true
    }

    /// It never waits: a guest who does not keep up loses the stream, and may ask for another.
    pub fn post(&mut self, letter: Letter) {
        self.stream.take_if(|sender| sender.try_send(letter).is_err());
    }

    pub fn send(&mut self, message: Message) {
        self.post(Box::new(|| message));
    }
}

#[derive(Default)]
pub struct Guests {
    /// They have an id, and have not echoed it.
    invited: Vec<Guest>,
    pub present: Vec<Guest>,
    /// With whether the host removed them.
    departed: Vec<(Guest, bool)>,
    count: u32,
}

impl Guests {
    /// Its id, or why not. One who asks again gets the same.
    pub fn invite(
        &mut self,
        address: SocketAddr,
        hello: Hello,
        passphrase: &str,
    ) -> Result<u64, String> {
        let is_same = |it: &Guest| it.address.ip() == address.ip() && it.hello.name == hello.name;
        match &hello.version {
            Some(theirs) if theirs != VERSION => {
                return Err(format!("The host has Bankshot {VERSION}, and you have {theirs}."));
            }
            _ if !passphrase.is_empty() && hello.passphrase != passphrase => {
                return Err("The host asks for a passphrase, and this is not it.".to_owned());
            }
            _ if self.departed.iter().any(|(it, was_removed)| *was_removed && is_same(it)) => {
                return Err("The host removed you.".to_owned());
            }
            _ => {}
        }
        if let Some(known) = self.invited.iter().find(|it| it.address == address && is_same(it)) {
            return Ok(known.id);
        }
        if self.present.len() >= MOST_PRESENT {
            return Err("The game is full.".to_owned());
        }
        // Within what a double holds exactly, for scripts that read it as a number.
        let id = getrandom::u64()
            .map_err(|_| "The host has no source of random numbers.".to_owned())?
            >> 11;
        let member =
            Member { number: 0, name: hello.name.clone(), seat: None, ping_milliseconds: 0 };
        self.invited.drain(..self.invited.len().saturating_sub(MOST_KEPT));
        self.invited.push(Guest {
            id,
            address,
            hello,
            member,
            buttons: Buttons::default(),
            heard: Instant::now(),
            messages: 0,
            shots: 0,
            stream: None,
            called: None,
        });
        Ok(id)
    }

    /// The place among those present of whoever has this id and this address. The first echo admits them.
    pub fn recognise(&mut self, id: u64, address: SocketAddr, seats: usize) -> Option<usize> {
        let is_it = |it: &Guest| it.id == id && it.address == address;
        if let Some(place) = self.present.iter().position(is_it) {
            return Some(place);
        }
        let mut guest = self.invited.swap_remove(
            self.invited.iter().position(is_it).filter(|_| self.present.len() < MOST_PRESENT)?,
        );
        // Someone who comes back takes up where they were.
        let is_same =
            |it: &Guest| it.address.ip() == address.ip() && it.hello.name == guest.hello.name;
        let is_gone = |it: &Guest| it.address == address || it.heard.elapsed() > LAPSE;
        let old = self
            .present
            .iter()
            .position(|it| is_same(it) && is_gone(it))
            .map(|it| self.present.remove(it));
        let old = old.or_else(|| {
            self.departed
                .iter()
                .position(|(it, _)| is_same(it))
                .map(|it| self.departed.remove(it).0)
        });
        self.count += 1;
        (guest.member.number, guest.shots) = (self.count, old.as_ref().map_or(0, |it| it.shots));
        if self.present.iter().any(|it| it.member.name == guest.member.name) {
            guest.member.name = format!("{} {}", guest.member.name, self.count);
        }
        let mut choices = old.and_then(|it| it.member.seat).into_iter().chain(0..seats);
        guest.member.seat =
            choices.find(|it| *it < seats && self.is_free(*it) && !guest.hello.only_watches);
        self.present.push(guest);
        Some(self.present.len() - 1)
    }

    fn is_free(&self, seat: usize) -> bool {
        self.present.iter().all(|it| it.member.seat != Some(seat))
    }

    /// Gives the free seats to those who wait, and takes away any that are no more.
    pub fn fill(&mut self, seats: usize) {
        self.present.iter_mut().for_each(|it| _ = it.member.seat.take_if(|seat| *seat >= seats));
        for place in 0..self.present.len() {
            if self.present[place].member.seat.is_none() && !self.present[place].hello.only_watches
            {
                self.present[place].member.seat = (0..seats).find(|it| self.is_free(*it));
            }
        }
    }

    pub fn sit(&mut self, place: usize, seat: Option<usize>, seats: usize) {
        if seat.is_none_or(|it| it < seats && self.is_free(it)) {
            (self.present[place].member.seat, self.present[place].hello.only_watches) =
                (seat, seat.is_none());
        }
    }

    pub fn part(&mut self, place: usize, reason: &str, was_removed: bool) {
        let mut guest = self.present.remove(place);
        guest.send(Message::Goodbye(reason.to_owned()));
        guest.stream = None;
        self.departed.drain(..self.departed.len().saturating_sub(MOST_KEPT));
        self.departed.push((guest, was_removed));
    }

    /// Called once a second.
    pub fn sweep(&mut self) {
        self.invited.retain(|it| it.heard.elapsed() < TIME_OUT);
        self.present.iter_mut().for_each(|it| it.messages = 0);
        while let Some(place) = self.present.iter().position(|it| it.heard.elapsed() > TIME_OUT) {
            self.part(place, "The host heard nothing from you for ten seconds.", false);
        }
    }

    /// Everyone who joined, in that order, with their shots.
    pub fn shots(&self) -> Vec<(String, u32)> {
        let mut all: Vec<_> =
            self.present.iter().chain(self.departed.iter().map(|(it, _)| it)).collect();
        all.sort_by_key(|it| it.member.number);
        all.into_iter().map(|it| (it.member.name.clone(), it.shots)).collect()
    }
}
