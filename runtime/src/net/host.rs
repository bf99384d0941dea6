//! The host: one thread that listens, and plays the match by the clock.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bankshot_levels::AnyLevel;

use super::buttons::Packed;
use super::datagram::{Action, Advert, Request, UPDATE, VERSION};
use super::guests::{Guests, LAPSE};
use super::sockets::Sockets;
use super::stream::{Frame, Frames, Message, Roster};
use super::table::{self, AnyTable};
use crate::{Input, MatchOptions, Outcome, TICKS_PER_SECOND, Ticks};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The ticks in a message over TCP, and in a datagram.
const BATCH: usize = 6;
const REPEATED: usize = 2;
/// From the end of one match to the start of the next.
const INTERVAL: Ticks = 5 * TICKS_PER_SECOND;
/// From a player, in a second.
const MOST_MESSAGES: u32 = 400;

#[derive(Clone)]
pub struct HostOptions {
    /// With port 0, any free one.
    pub address: SocketAddr,
    pub discovery_port: u16,
    pub name: String,
    pub passphrase: String,
    /// Guests may press the numbered buttons that a game guards.
    pub allows_mischief: bool,
    /// Played in turn, from `first`. Never empty.
    pub levels: Vec<AnyLevel>,
    pub first: usize,
    pub seed: u64,
    /// It stops after this many matches, and at this tick of a match.
    pub most_matches: Option<u32>,
    pub most_ticks: Option<Ticks>,
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Remove(u32),
    NextMatch,
    Restart,
    AllowMischief(bool),
    /// The host's own player, who needs no leave for that.
    Trust(u64),
    Stop,
}

/// How the last match stood, and everyone who joined with their shots.
pub struct Report {
    pub table: Box<dyn AnyTable>,
    pub players: Vec<(String, u32)>,
}

/// Dropping it ends the game.
pub struct Host {
    pub address: SocketAddr,
    /// None if another host on this machine has the port, so that only the address finds this one.
    pub discovery: Option<SocketAddr>,
    pub orders: Sender<Order>,
    /// Who came and went, in words.
    pub news: Receiver<String>,
    thread: JoinHandle<Report>,
}

impl Host {
    /// It carries on with `running`, or else starts the first level.
    pub fn start(options: HostOptions, running: Option<Box<dyn AnyTable>>) -> io::Result<Self> {
        let sockets = Sockets::bind(options.address, options.discovery_port)?;
        let (address, discovery) = (sockets.address, sockets.discovery());
        let ((orders, ordered), (tell, news)) = (mpsc::channel(), mpsc::channel());
        let table = running.unwrap_or_else(|| {
            table::fresh(
                &options.levels[options.first],
                0,
                MatchOptions { seed: options.seed, ..MatchOptions::default() },
            )
        });
        let (guests, frames, unposted, round, since_the_end, told) = Default::default();
        let server = Server {
            level: options.first,
            trusted: None,
            teams: table.teams(),
            opened: table.players(),
            table,
            options,
            sockets,
            tell,
            guests,
            frames,
            unposted,
            round,
            since_the_end,
            told,
        };
        Ok(Self {
            address,
            discovery,
            orders,
            news,
            thread: std::thread::spawn(move || server.run(&ordered)),
        })
    }

    /// Waits for it to stop.
    pub fn finish(self) -> Option<Report> {
        let report = self.thread.join().ok();
        // For the last words to reach the players, in case the program now ends.
        std::thread::sleep(Duration::from_millis(100));
        report
    }
}

struct Server {
    options: HostOptions,
    sockets: Sockets,
    guests: Guests,
    trusted: Option<u64>,
    table: Box<dyn AnyTable>,
    teams: Vec<String>,
    /// The seats that get an input. Beyond them, a bot drives until someone sits down.
    opened: usize,
    level: usize,
    round: u32,
    since_the_end: Ticks,
    /// The latest, and how many of them TCP has yet to carry.
    frames: Vec<Frame>,
    unposted: usize,
    tell: Sender<String>,
    /// As the guests last heard it.
    told: Vec<(u32, String, Option<usize>)>,
}

impl Server {
    fn run(mut self, orders: &Receiver<Order>) -> Report {
        let (mut due, mut swept) = (Instant::now() + TICK, Instant::now());
        while !self.is_finished() {
            match orders.try_recv() {
                Ok(Order::Stop) | Err(TryRecvError::Disconnected) => break,
                Ok(Order::NextMatch) => self.next_match(true),
                Ok(Order::Restart) => self.next_match(false),
                Ok(Order::Trust(id)) => self.trusted = Some(id),
                Ok(Order::AllowMischief(allows)) => self.options.allows_mischief = allows,
                Ok(Order::Remove(number)) => self
                    .guests
                    .present
                    .iter()
                    .position(|it| it.member.number == number)
                    .into_iter()
                    .for_each(|it| self.guests.part(it, "The host removed you.", true)),
                Err(TryRecvError::Empty) => {}
            }
            self.hear();
            self.answer_calls();
            let is_time_to_sweep = swept.elapsed() >= Duration::from_secs(1);
            if is_time_to_sweep {
                swept = Instant::now();
                self.sockets.forget_strangers();
                self.guests.sweep();
            }
            self.tell_roster(is_time_to_sweep);
            if Instant::now() < due {
                std::thread::sleep(Duration::from_millis(1));
            } else {
                // After a long stall it goes on from now, and does not race.
                due = due.max(Instant::now() - 30 * TICK) + TICK;
                self.tick();
            }
        }
        self.post_frames();
        while !self.guests.present.is_empty() {
            self.guests.part(0, "The host has ended the game.", false);
        }
        Report { players: self.guests.shots(), table: self.table }
    }

    fn is_finished(&self) -> bool {
        let is_last = self.options.most_matches.is_some_and(|most| self.round + 1 >= most);
        is_last && (self.table.outcome() != Outcome::Running || self.is_out_of_time())
    }

    fn is_out_of_time(&self) -> bool {
        self.table.tick() >= self.options.most_ticks.unwrap_or(3_600 * TICKS_PER_SECOND)
    }

    fn hear(&mut self) {
        for (request, from) in self.sockets.requests() {
            let reply = match request {
                Request::Player(id, action) => self.obey(id, action, from.address),
                Request::Find => Some(self.advert().text()),
                Request::Register(hello) => {
                    Some(match self.guests.invite(from.address, hello, &self.options.passphrase) {
                        Ok(id) => format!("PlayerRegistered::{id}"),
                        Err(why) => format!("PlayerRefused::{why}"),
                    })
                }
            };
            reply.inspect(|it| self.sockets.reply(from, it));
        }
    }

    fn advert(&self) -> Advert {
        let [game, level] = self.table.title().map(str::to_owned);
        Advert {
            port: self.sockets.address.port(),
            version: VERSION.to_owned(),
            game,
            players: self.guests.present.iter().filter(|it| it.member.seat.is_some()).count() as u8,
            seats: self.teams.len() as u8,
            is_locked: !self.options.passphrase.is_empty(),
            level,
            host: self.options.name.clone(),
        }
    }

    /// Returns any reply.
    fn obey(&mut self, id: u64, action: Action, from: SocketAddr) -> Option<String> {
        let place = self.guests.recognise(id, from, self.teams.len())?;
        let guest = &mut self.guests.present[place];
        (guest.messages < MOST_MESSAGES)
            .then(|| (guest.messages, guest.heard) = (guest.messages + 1, Instant::now()))?;
        match action {
            Action::Pad(_, Some(presses)) => guest.buttons.hear(presses),
            Action::Pad(sticks, None) => guest.buttons.move_sticks(sticks),
            Action::Cannon => guest.buttons.cannon(&self.table.remote()),
            Action::Minigun(is_on) => guest.buttons.minigun(is_on),
            Action::Sit(seat) => self.guests.sit(place, seat, self.teams.len()),
            Action::Leave => self.guests.part(place, "You left.", false),
            Action::Ping(number, milliseconds) => {
                guest.member.ping_milliseconds = milliseconds;
                return Some(format!("Pong::{number}"));
            }
        }
        None
    }

    fn answer_calls(&mut self) {
        for (id, stream) in
            self.sockets.calls(|ip| self.guests.present.iter().any(|it| it.address.ip() == ip))
        {
            let ip = stream.peer_addr().ok().map(|it| it.ip());
            if let Some(guest) =
                self.guests.present.iter_mut().find(|it| it.id == id && Some(it.address.ip()) == ip)
                && guest.listen(stream)
            {
                let start = self.table.start(self.round);
                guest.post(Box::new(|| Message::Start(start())));
                self.tell_roster(true);
            }
        }
    }

    fn tell_roster(&mut self, even_if_unchanged: bool) {
        let present = self.guests.present.iter().map(|it| &it.member);
        if !even_if_unchanged
            && present
                .clone()
                .map(|it| (it.number, it.seat))
                .eq(self.told.iter().map(|it| (it.0, it.2)))
        {
            return;
        }
        let roster =
            Roster { members: present.cloned().collect(), teams: self.teams.clone(), you: 0 };
        let old = std::mem::replace(
            &mut self.told,
            roster.members.iter().map(|it| (it.number, it.name.clone(), it.seat)).collect(),
        );
        let gone = old
            .iter()
            .filter(|it| self.told.iter().all(|now| now.0 != it.0))
            .map(|it| format!("{} left.", it.1));
        let moved = self.told.iter().filter(|it| !old.contains(it)).map(|(_, name, seat)| {
            seat.map_or(format!("{name} watches."), |it| format!("{name} has seat {}.", it + 1))
        });
        gone.chain(moved).for_each(|line| _ = self.tell.send(line));
        for guest in &mut self.guests.present {
            guest.send(Message::Roster(Roster { you: guest.member.number, ..roster.clone() }));
        }
    }

    fn tick(&mut self) {
        let (remote, mut inputs) = (self.table.remote(), [Input::default(); crate::MOST_SEATS]);
        for guest in &mut self.guests.present {
            if guest.hello.version.is_some() && guest.heard.elapsed() > LAPSE {
                guest.buttons.release();
            }
            let (input, is_host) = (guest.buttons.press(&remote), self.trusted == Some(guest.id));
            if let Some(seat) = guest.member.seat {
                inputs[seat] = Input {
                    choice: input.choice
                        * u8::from(
                            !remote.guards_choices || self.options.allows_mischief || is_host,
                        ),
                    ..input
                };
                self.opened = self.opened.max(seat + 1);
            }
        }
        let mut frame = Frame {
            inputs: inputs[..self.opened].iter().map(|it| Packed::from(*it)).collect(),
            digest: 0,
        };
        frame.digest = self.table.step(&frame.inputs(), &mut |lane| {
            self.guests
                .present
                .iter_mut()
                .filter(|it| it.member.seat == Some(lane))
                .for_each(|it| it.shots += 1)
        });
        self.frames.drain(..self.frames.len().saturating_sub(BATCH));
        self.frames.push(frame);
        self.unposted += 1;
        let update =
            postcard::to_extend(&self.latest(REPEATED), UPDATE.to_vec()).unwrap_or_default();
        self.guests.present.iter().for_each(|it| self.sockets.send(it.address, &update));
        if self.unposted == BATCH {
            self.post_frames();
        }
        self.since_the_end += Ticks::from(self.table.outcome() != Outcome::Running);
        if !self.is_finished() && (self.since_the_end == INTERVAL || self.is_out_of_time()) {
            self.next_match(self.table.is_passed());
        }
    }

    fn latest(&self, count: usize) -> Frames {
        let frames = self.frames[self.frames.len().saturating_sub(count)..].to_vec();
        Frames { round: self.round, after: self.table.tick() - frames.len() as Ticks, frames }
    }

    fn post_frames(&mut self) {
        let frames = self.latest(self.unposted);
        self.unposted = 0;
        self.guests
            .present
            .iter_mut()
            .filter(|it| it.is_listening())
            .for_each(|it| it.send(Message::Frames(frames.clone())));
    }

    fn next_match(&mut self, moves_on: bool) {
        self.post_frames();
        (self.level, self.round) = (self.level + usize::from(moves_on), self.round + 1);
        let (levels, people) = (
            &self.options.levels,
            self.guests.present.iter().filter(|it| !it.hello.only_watches).count(),
        );
        let options = MatchOptions {
            seed: self.options.seed.wrapping_add(self.round.into()),
            ..MatchOptions::default()
        };
        self.table = table::fresh(&levels[self.level % levels.len()], people, options);
        (self.teams, self.opened, self.since_the_end, self.frames) =
            (self.table.teams(), self.table.players(), 0, Vec::new());
        self.guests.fill(self.teams.len());
        for guest in self.guests.present.iter_mut().filter(|it| it.is_listening()) {
            let start = self.table.start(self.round);
            guest.post(Box::new(|| Message::Start(start())));
        }
        self.tell_roster(true);
    }
}
