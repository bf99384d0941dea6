//! A host's sockets, and what bounds the cost of whatever comes to them.

use std::collections::BTreeMap;
use std::io::{self, Read as _};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::time::{Duration, Instant};

use super::datagram::{MOST_BYTES, Request};

/// In a second: the replies to one stranger's address, and the addresses that get any.
const MOST_REPLIES: u32 = 60;
const MOST_STRANGERS: usize = 128;
/// Connections that have yet to say whose they are.
const MOST_CALLERS: usize = 32;
/// From one socket at a time, since a flood must leave time for the match.
const MOST_DATAGRAMS: usize = 256;

/// The way back to a sender.
#[derive(Clone, Copy)]
pub struct Sender {
    pub address: SocketAddr,
    socket: usize,
}

pub struct Sockets {
    pub address: SocketAddr,
    /// For the game, and then for searches.
    datagrams: Vec<UdpSocket>,
    listener: TcpListener,
    callers: Vec<(TcpStream, Instant, Vec<u8>)>,
    replies: BTreeMap<IpAddr, u32>,
}

/// The first sends the replies. On Unix a socket with one address hears no broadcast, so a second does.
fn for_searches(ip: IpAddr, port: u16) -> Vec<UdpSocket> {
    let Ok(own) = UdpSocket::bind((ip, port)) else { return Vec::new() };
    let everyone = if ip.is_loopback() { [127, 255, 255, 255] } else { [255; 4] };
    let port = own.local_addr().ok().filter(|_| !ip.is_unspecified()).map(|it| it.port());
    let broadcasts = port.and_then(|port| UdpSocket::bind((IpAddr::from(everyone), port)).ok());
    std::iter::once(own).chain(broadcasts).collect()
}

impl Sockets {
    pub fn bind(address: SocketAddr, discovery_port: u16) -> io::Result<Self> {
        let bind = || {
            let listener = TcpListener::bind(address)?;
            io::Result::Ok((UdpSocket::bind(listener.local_addr()?)?, listener))
        };
        // A port that the system found free for TCP may be taken for UDP.
        let (game, listener) = (0..8).fold(bind(), |bound, _| bound.or_else(|_| bind()))?;
        let datagrams: Vec<_> =
            [game].into_iter().chain(for_searches(address.ip(), discovery_port)).collect();
        listener.set_nonblocking(true)?;
        datagrams.iter().try_for_each(|it| it.set_nonblocking(true))?;
        let (address, (callers, replies)) = (listener.local_addr()?, Default::default());
        Ok(Self { address, datagrams, listener, callers, replies })
    }

    pub fn discovery(&self) -> Option<SocketAddr> {
        self.datagrams.get(1)?.local_addr().ok()
    }

    /// Those that are well formed, without a stranger's beyond their share.
    pub fn requests(&mut self) -> Vec<(Request, Sender)> {
        let (mut bytes, mut requests) = ([0; MOST_BYTES + 1], Vec::new());
        for (index, socket) in self.datagrams.iter().enumerate() {
            for _ in 0..MOST_DATAGRAMS {
                match socket.recv_from(&mut bytes) {
                    Ok((length, address)) => {
                        let request = Request::parse(&bytes[..length])
                            .filter(|it| index == 0 || *it == Request::Find);
                        requests.extend(
                            request.map(|it| (it, Sender { address, socket: index.min(1) })),
                        );
                    }
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                    Err(_) => {}
                }
            }
        }
        requests.retain(|(it, from)| {
            matches!(it, Request::Player(..)) || self.may_answer(from.address.ip())
        });
        requests
    }

    fn may_answer(&mut self, stranger: IpAddr) -> bool {
        if self.replies.len() >= MOST_STRANGERS && !self.replies.contains_key(&stranger) {
            return false;
        }
        let replies = self.replies.entry(stranger).or_default();
        *replies += 1;
        *replies <= MOST_REPLIES
    }

    /// Called once a second.
    pub fn forget_strangers(&mut self) {
        self.replies.clear();
    }

    /// A datagram may be lost in any case, so a failure to send one is no different.
    pub fn reply(&self, to: Sender, text: &str) {
        _ = self.datagrams[to.socket].send_to(text.as_bytes(), to.address);
    }

    pub fn send(&self, address: SocketAddr, bytes: &[u8]) {
        _ = self.datagrams[0].send_to(bytes, address);
    }

    /// The connections that have now said a PlayerID on a line, with it. From then on they only listen.
    pub fn calls(&mut self, is_known: impl Fn(IpAddr) -> bool) -> Vec<(u64, TcpStream)> {
        for (stream, from) in std::iter::from_fn(|| self.listener.accept().ok()).take(MOST_CALLERS)
        {
            if is_known(from.ip()) && stream.set_nonblocking(true).is_ok() {
                self.callers.drain(..self.callers.len().saturating_sub(MOST_CALLERS));
                self.callers.push((stream, Instant::now(), Vec::new()));
            }
        }
        let mut calls = Vec::new();
        for (stream, since, mut line) in std::mem::take(&mut self.callers) {
            let read = (&stream).take(24 - line.len() as u64).read_to_end(&mut line);
            let is_waiting = read.is_err_and(|it| it.kind() == io::ErrorKind::WouldBlock);
            match line
                .strip_suffix(b"\n")
                .and_then(|it| str::from_utf8(it).ok()?.trim().parse().ok())
            {
                Some(id) => calls.push((id, stream)),
                None if is_waiting && since.elapsed() < Duration::from_secs(3) => {
                    self.callers.push((stream, since, line))
                }
                None => {}
            }
        }
        calls
    }
}
