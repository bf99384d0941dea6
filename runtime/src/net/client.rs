//! A player's end. Two threads listen; whoever owns the client plays the match and presses the buttons.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader, Write as _};
use std::net::{Shutdown, SocketAddr, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::buttons::Presses;
use super::datagram::{self, Hello, UPDATE};
use super::guests::TIME_OUT;
use super::stream::{Frame, Frames, Message, Roster, Start};
use super::{locked, socket_for};
use crate::{Input, Ticks};

const PING: Duration = Duration::from_millis(250);
/// Ticks that wait to be played. Further behind, it starts again from the host's script.
const MOST_WAITING: Ticks = 3_600 * crate::TICKS_PER_SECOND;
const MOST_REPAIRS: u32 = 3;
const MOST_SAMPLES: usize = 240;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    Joining,
    Joined,
    /// And why.
    Ended(String),
}

/// Of a quarter of a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub round_trip_milliseconds: f32,
    /// The share of the host's datagrams that did not come, or came after a later one.
    pub loss: f32,
}

#[derive(Default)]
struct Shared {
    link: Link,
    id: Option<u64>,
    roster: Roster,
    /// Until the owner takes it.
    start: Option<Start>,
    /// The match that frames are for, and the ticks of it that the owner has.
    place: Option<(u32, Ticks)>,
    /// By the ticks that come before each.
    frames: BTreeMap<Ticks, Frame>,
    presses: Presses,
    pressed: Option<Instant>,
    stream: Option<TcpStream>,
    repairs: u32,
    samples: VecDeque<Sample>,
    bytes: u64,
}

impl Shared {
    fn end(&mut self, why: &str) {
        if !matches!(self.link, Link::Ended(_)) {
            self.link = Link::Ended(datagram::tidy(why, 200));
        }
        self.hang_up();
    }

    fn hang_up(&mut self) {
        self.stream.take().inspect(|it| _ = it.shutdown(Shutdown::Both));
    }

    fn receive(&mut self, Frames { round, after, frames }: Frames) {
        let Some((_, next)) = self.place.filter(|it| it.0 == round) else { return };
        let numbered = (u64::from(after)..)
            .zip(frames)
            .filter_map(|(tick, it)| Some((Ticks::try_from(tick).ok()?, it)));
        for (tick, frame) in
            numbered.filter(|(tick, it)| *tick >= next && it.inputs.len() <= crate::MOST_SEATS)
        {
            if tick - next >= MOST_WAITING {
                self.place = None;
                return self.hang_up();
            }
            self.frames.insert(tick, frame);
        }
    }
}

/// Dropping it leaves the game.
pub struct Client {
    shared: Arc<Mutex<Shared>>,
    socket: Arc<UdpSocket>,
    pub host: SocketAddr,
}

impl Client {
    /// It returns at once. `port` is where it listens, if that is free.
    pub fn join(host: SocketAddr, hello: Hello, port: u16) -> io::Result<Self> {
        let socket = socket_for(host, port)?;
        // From here on the system drops whatever anyone else sends.
        socket.connect(host)?;
        socket.set_read_timeout(Some(Duration::from_millis(20)))?;
        let (greeting, client) = (
            hello.text(socket.local_addr()?),
            Self { shared: Arc::default(), socket: Arc::new(socket), host },
        );
        let (shared, socket) = (client.shared.clone(), client.socket.clone());
        std::thread::spawn(move || listen_to_datagrams(&shared, &socket, &greeting));
        let shared = client.shared.clone();
        std::thread::spawn(move || {
            while !matches!(locked(&shared).link, Link::Ended(_)) {
                // Whatever broke the stream, a new one starts the match afresh.
                _ = listen_to_stream(&shared, host);
                std::thread::sleep(Duration::from_millis(50));
            }
        });
        Ok(client)
    }

    pub fn link(&self) -> Link {
        locked(&self.shared).link.clone()
    }
    pub fn roster(&self) -> Roster {
        locked(&self.shared).roster.clone()
    }
    pub fn samples(&self) -> Vec<Sample> {
        locked(&self.shared).samples.iter().copied().collect()
    }
    /// All that it has received.
    pub fn bytes(&self) -> u64 {
        locked(&self.shared).bytes
    }
    pub fn id(&self) -> Option<u64> {
        locked(&self.shared).id
    }

    /// A match to play in place of any other.
    pub fn take_start(&self) -> Option<Start> {
        locked(&self.shared).start.take()
    }

    /// How many ticks are ready or on their way out of order.
    pub fn backlog(&self) -> usize {
        locked(&self.shared).frames.len()
    }

    /// Whether it is more than two seconds behind the host, as after joining late.
    pub fn is_catching_up(&self) -> bool {
        self.backlog() > 2 * crate::TICKS_PER_SECOND as usize
    }

    /// The next tick of the match that was last taken.
    pub fn take_frame(&self) -> Option<Frame> {
        let shared = &mut *locked(&self.shared);
        let (_, next) = shared.place.as_mut().filter(|_| shared.start.is_none())?;
        shared.frames.remove(next).inspect(|_| *next += 1)
    }

    /// The owner's match has stopped agreeing with the digests, so the host is asked for it again.
    pub fn repair(&self) {
        let mut shared = locked(&self.shared);
        (shared.place, shared.repairs) = (None, shared.repairs + 1);
        shared.hang_up();
        if shared.repairs > MOST_REPAIRS {
            shared.end("Your match keeps differing from the host's. Check that you both have the same build.");
        }
    }

    /// In this match.
    pub fn repairs(&self) -> u32 {
        locked(&self.shared).repairs
    }

    pub fn give_up(&self, why: &str) {
        locked(&self.shared).end(why);
    }

    /// Called once a tick.
    pub fn press(&self, input: Input) {
        let mut shared = locked(&self.shared);
        if shared.link == Link::Joined {
            shared.presses.add(input);
            shared.pressed = Some(Instant::now());
            say(&shared, &self.socket, &datagram::pad_text(shared.presses));
        }
    }

    /// With none, it watches.
    pub fn sit(&self, seat: Option<usize>) {
        let text = seat.map_or("Watch".to_owned(), |it| format!("Seat::{}", it + 1));
        (0..3).for_each(|_| say(&locked(&self.shared), &self.socket, &text));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let mut shared = locked(&self.shared);
        (0..3).for_each(|_| say(&shared, &self.socket, "Leave"));
        shared.end("You left.");
    }
}

/// A datagram may be lost in any case, so a failure to send one is no different.
fn say(shared: &Shared, socket: &UdpSocket, text: &str) {
    shared.id.inspect(|id| _ = socket.send(format!("{id}::{text}").as_bytes()));
}

fn listen_to_datagrams(shared: &Mutex<Shared>, socket: &UdpSocket, greeting: &str) {
    let (began, mut bytes) = (Instant::now(), [0; 1_024]);
    let (mut heard, mut pinged, mut sample) = (began, None::<Instant>, Sample::default());
    // The newest tick that a datagram has brought, and the datagrams that came and were due in this sample.
    let (mut newest, mut came, mut due) = ((0, 0), 0.0, 0.0_f32);
    loop {
        let received = socket.recv(&mut bytes).map(|length| &bytes[..length]);
        if received.as_ref().is_err_and(|it| {
            !matches!(it.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
        }) {
            std::thread::sleep(Duration::from_millis(20));
        }
        let (mut shared, bytes) = (locked(shared), received.unwrap_or_default());
        (shared.bytes, heard) = (
            shared.bytes + bytes.len() as u64,
            if bytes.is_empty() { heard } else { Instant::now() },
        );
        if let Some(frames) =
            bytes.strip_prefix(UPDATE).and_then(|it| postcard::from_bytes::<Frames>(it).ok())
        {
            let last = (frames.round, frames.after.saturating_add(frames.frames.len() as Ticks));
            if last > newest {
                (came, due, newest) = (
                    came + 1.0,
                    due + if last.0 == newest.0 && newest.1 > 0 {
                        (last.1 - newest.1) as f32
                    } else {
                        1.0
                    },
                    last,
                );
            }
            if shared.link == Link::Joining {
                shared.link = Link::Joined;
            }
            shared.receive(frames);
        }
        match str::from_utf8(bytes).ok().and_then(|it| it.split_once("::")) {
            Some(("PlayerRegistered", id)) if shared.id.is_none() => {
                (shared.id, pinged) = (id.split("::").next().and_then(|it| it.parse().ok()), None)
            }
            Some(("PlayerRefused", why)) if shared.id.is_none() => shared.end(why),
            Some(("Pong", sent)) => {
                sample.round_trip_milliseconds = sent.parse::<u32>().map_or(0.0, |it| {
                    (began.elapsed().as_micros() as u32).wrapping_sub(it) as f32 / 1e3
                })
            }
            _ => {}
        }
        match shared.link {
            Link::Ended(_) => return,
            Link::Joining if heard.elapsed() > TIME_OUT / 2 => {
                shared.end("No host answers at this address.")
            }
            _ if heard.elapsed() > TIME_OUT => shared.end("The host has stopped answering."),
            _ if pinged.is_some_and(|it| it.elapsed() < PING) => {}
            _ => {
                pinged = Some(Instant::now());
                shared.id.is_none().then(|| socket.send(greeting.as_bytes()));
                say(
                    &shared,
                    socket,
                    &format!(
                        "Ping::{}::{}",
                        began.elapsed().as_micros() as u32,
                        sample.round_trip_milliseconds.round() as u16
                    ),
                );
                // An owner who has stopped, as in a hidden window, holds no keys down.
                if shared.pressed.is_some_and(|it| it.elapsed() > PING) {
                    shared.presses.add(Input::default());
                    say(&shared, socket, &datagram::pad_text(shared.presses));
                }
                let surplus = shared.samples.len().saturating_sub(MOST_SAMPLES - 1);
                shared.samples.drain(..surplus);
                let is_silent = came == 0.0 && shared.link == Link::Joined;
                let loss = (std::mem::take(&mut due) - came) / came.max(15.0);
                shared
                    .samples
                    .push_back(Sample { loss: if is_silent { 1.0 } else { loss }, ..sample });
                came = 0.0;
            }
        }
    }
}

fn listen_to_stream(shared: &Mutex<Shared>, host: SocketAddr) -> io::Result<()> {
    // The first update shows that the host has heard the id back.
    let Some(id) = Some(locked(shared)).filter(|it| it.link == Link::Joined).and_then(|it| it.id)
    else {
        return Ok(());
    };
    let mut stream = TcpStream::connect_timeout(&host, TIME_OUT / 2)?;
    stream.set_read_timeout(Some(TIME_OUT))?;
    stream.write_all(format!("{id}\n").as_bytes())?;
    locked(shared).stream = Some(stream.try_clone()?);
    let mut stream = BufReader::new(stream);
    loop {
        let (message, length) = Message::read(&mut stream)?;
        let mut shared = locked(shared);
        shared.bytes += length as u64;
        match message {
            _ if shared.stream.is_none() || matches!(shared.link, Link::Ended(_)) => return Ok(()),
            Message::Frames(frames) => shared.receive(frames),
            Message::Roster(roster) => shared.roster = roster.tidied(),
            Message::Goodbye(why) => shared.end(&why),
            Message::Start(start) => {
                shared.repairs *=
                    u32::from(shared.place.is_none_or(|(round, _)| round == start.round));
                (shared.place, shared.frames) = (Some((start.round, start.ticks)), BTreeMap::new());
                shared.start = Some(start);
            }
        }
    }
}
