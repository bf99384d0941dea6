//! Finding hosts.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::datagram::{Advert, FIND};
use super::{locked, socket_for};

const MOST_HOSTS: usize = 100;
/// A host that has not answered for this long is forgotten.
const MEMORY: Duration = Duration::from_millis(3_500);

#[derive(Clone, Debug)]
pub struct Found {
    pub address: SocketAddr,
    pub advert: Advert,
    pub ping: Duration,
    heard: Instant,
}

/// It searches once a second until it is dropped.
pub struct Lobby(Arc<Mutex<BTreeMap<SocketAddr, Found>>>);

impl Lobby {
    /// `target` is a broadcast address, or one host's.
    pub fn search(target: SocketAddr) -> io::Result<Self> {
        let (socket, lobby) = (socket_for(target, 0)?, Self(Arc::default()));
        socket.set_broadcast(target.is_ipv4())?;
        socket.set_read_timeout(Some(Duration::from_millis(100)))?;
        socket.send_to(FIND.as_bytes(), target)?;
        let (found, mut asked, mut bytes) = (Arc::downgrade(&lobby.0), Instant::now(), [0; 512]);
        std::thread::spawn(move || {
            while let Some(found) = found.upgrade() {
                let answer = socket
                    .recv_from(&mut bytes)
                    .ok()
                    .and_then(|(length, from)| Some((from, Advert::parse(&bytes[..length])?)));
                let mut found = locked(&found);
                found.retain(|_, it| it.heard.elapsed() < MEMORY);
                if let Some((from, advert)) = answer.filter(|_| found.len() < MOST_HOSTS) {
                    let address = SocketAddr::new(from.ip(), advert.port);
                    found.insert(
                        address,
                        Found { address, advert, ping: asked.elapsed(), heard: Instant::now() },
                    );
                }
                if asked.elapsed() >= Duration::from_secs(1) {
                    asked = Instant::now();
                    _ = socket.send_to(FIND.as_bytes(), target);
                }
            }
        });
        Ok(lobby)
    }

    pub fn found(&self) -> Vec<Found> {
        locked(&self.0).values().cloned().collect()
    }
}
