//! LAN play, for any game.
//!
//! The host plays the match, and tells everyone each tick's inputs and a digest of what came of them. A
//! client plays the same match from those. Nobody waits for anybody: the host uses the newest buttons
//! that it has heard of. Ticks go out twice, at once over UDP and a little later over TCP, so that a lost
//! datagram needs no asking for.
#![expect(clippy::disallowed_types, reason = "a network has a clock, though no match does")]

mod buttons;
mod client;
mod datagram;
mod guests;
mod host;
mod lobby;
mod sockets;
mod stream;
mod table;

pub use buttons::Remote;
pub use client::{Client, Link, Sample};
pub use datagram::{Advert, Hello, NAME_CHARS, PASSPHRASE_CHARS, Request, VERSION};
pub use host::{Host, HostOptions, Order, Report};
pub use lobby::{Found, Lobby};
pub use stream::{Frame, Member, Message, Roster, Start};
pub use table::{AnyTable, table};

/// Where hosts listen for a search and for players, and where a player listens if it is free.
pub const DISCOVERY_PORT: u16 = 11_500;
pub const GAME_PORT: u16 = 11_501;
pub const PLAYER_PORT: u16 = 11_502;

/// A socket for talking to `peer`. One on this machine is reached by loopback alone.
fn socket_for(peer: std::net::SocketAddr, port: u16) -> std::io::Result<std::net::UdpSocket> {
    use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};
    let address: IpAddr = match (peer.is_ipv4(), peer.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    UdpSocket::bind((address, port)).or_else(|_| UdpSocket::bind((address, 0)))
}

/// A lock whose holder panicked still guards good data here.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
