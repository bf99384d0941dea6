//! A bad network between one client and a host.

use std::io::{Read as _, Write as _};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use bankshot_runtime::Random;

use super::ANY_PORT;

const DELAY: Duration = Duration::from_millis(100);

/// Each way it loses a tenth of the datagrams, doubles a twentieth, and holds each for 100 to 140 ms,
/// which reorders them. Dropping it cuts the line without a word.
pub struct Relay {
    pub address: SocketAddr,
    is_cut: Arc<AtomicBool>,
}

impl Relay {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        let bind = |_| {
            let listener = TcpListener::bind(ANY_PORT).unwrap();
            Some((UdpSocket::bind(listener.local_addr().unwrap()).ok()?, listener))
        };
        let (socket, listener) = (0..20).find_map(bind).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), is_cut: Arc::default() };
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        listener.set_nonblocking(true).unwrap();
        let (is_cut, mut random) = (relay.is_cut.clone(), Random::new(seed, 0));
        std::thread::spawn(move || {
            let (mut client, mut bytes, mut held, mut streams) = (host, [0; 2_048], vec![], vec![]);
            while !is_cut.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut bytes) {
                    client = if from == host { client } else { from };
                    let (to, lot) =
                        (if from == host { client } else { host }, random.between(0.0, 1.0));
                    for _ in 0..usize::from(lot >= 0.1) + usize::from(lot > 0.95) {
                        let due = Instant::now() + DELAY.mul_f32(1.0 + random.between(0.0, 0.4));
                        held.push((due, to, bytes[..length].to_vec()));
                    }
                }
                for (_, to, bytes) in held.extract_if(.., |it| it.0 <= Instant::now()) {
                    _ = socket.send_to(&bytes, to);
                }
                if let Ok((near, _)) = listener.accept()
                    && let Ok(far) = TcpStream::connect(host)
                {
                    near.set_nonblocking(false).unwrap();
                    carry(&near, &far);
                    carry(&far, &near);
                    streams.push(far);
                }
            }
            streams.iter().for_each(|it| _ = it.shutdown(Shutdown::Both));
        });
        relay
    }
}

/// TCP turns loss into delay.
fn carry(from: &TcpStream, to: &TcpStream) {
    let ([mut from, mut to], (sender, chunks)) =
        ([from, to].map(|it| it.try_clone().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        let mut bytes = [0; 4_096];
        for count in 1.. {
            let Ok(length @ 1..) = from.read(&mut bytes) else { break };
            let due = Instant::now() + DELAY * if count % 10 == 0 { 3 } else { 1 };
            _ = sender.send((due, bytes[..length].to_vec()));
        }
    });
    std::thread::spawn(move || {
        for (due, bytes) in chunks {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            _ = to.write_all(&bytes);
        }
        to.shutdown(Shutdown::Both)
    });
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_cut.store(true, Ordering::Relaxed);
    }
}
