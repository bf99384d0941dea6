//! LAN play over real sockets, all of them on loopback.
#![expect(clippy::disallowed_types, reason = "a network has a clock")]

mod matches;
mod relay;
mod strangers;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use bankshot_levels::AnyLevel;
use bankshot_runtime::net::{
    AnyTable, Client, Hello, Host, HostOptions, Link, Order, Report, VERSION,
};
use bankshot_runtime::{Input, MOST_SEATS};

const ANY_PORT: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
const TICK: Duration = Duration::from_micros(16_667);

/// With `;` for each line break.
fn level(game: &str, rest: &str) -> AnyLevel {
    crate::read(game, &format!("name='Trial';{rest}"))
}

/// Players in a column, who can fire at the right-hand wall for ever, and a bot that waits out of their way.
fn range(players: usize) -> AnyLevel {
    let spawns: Vec<_> = (0..players)
        .map(|it| {
            format!("{{at=[2.5, {}.5], reload=0.05, ricochets=0, live_shells=20}}", 2 * it + 2)
        })
        .collect();
    let (spawns, floor) = (spawns.join(","), "......;".repeat(20));
    let bot = "bot=[{preset='brown', live_shells=0, at=[0.5, 0.5]}]";
    level("arena", &format!("player=[{spawns}];{bot};[board];tiles='''{floor}'''"))
}

fn options(level: AnyLevel) -> HostOptions {
    HostOptions {
        address: ANY_PORT,
        discovery_port: 0,
        name: "Host".to_owned(),
        passphrase: String::new(),
        allows_mischief: false,
        levels: vec![level],
        first: 0,
        seed: 5,
        most_matches: Some(1),
        most_ticks: None,
    }
}

fn host(level: AnyLevel) -> Host {
    Host::start(options(level), None).unwrap()
}

fn stop(host: Host) -> Report {
    host.orders.send(Order::Stop).unwrap();
    host.finish().unwrap()
}

fn hello(name: &str) -> Hello {
    Hello { name: name.to_owned(), version: Some(VERSION.to_owned()), ..Hello::default() }
}

/// A client with no window.
struct Player {
    client: Client,
    table: Option<Box<dyn AnyTable>>,
    /// The ticks on which each seat's trigger was down, as the host played them.
    triggers: [u32; MOST_SEATS],
    last: Vec<Input>,
}

impl Player {
    fn greeting(host: SocketAddr, hello: Hello) -> Self {
        let client = Client::join(host, hello, 0).unwrap();
        Self { client, table: None, triggers: [0; _], last: Vec::new() }
    }

    fn joined(host: SocketAddr, name: &str) -> Self {
        let mut player = Self::greeting(host, hello(name));
        player.until("joining", |it| it.table.is_some() && !it.client.roster().members.is_empty());
        player
    }

    fn follow(&mut self) {
        if let Some(start) = self.client.take_start() {
            self.table = Some(start.table().unwrap());
        }
        while let Some((table, frame)) = self.table.as_mut().zip(self.client.take_frame()) {
            self.last = frame.inputs();
            self.triggers.iter_mut().zip(&self.last).for_each(|(n, it)| *n += u32::from(it.fire));
            if table.step(&self.last, &mut |_| {}) != frame.digest {
                self.client.repair();
            }
        }
    }

    fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed().as_secs() < 60, "{what}: {:?}", self.client.link());
            std::thread::sleep(Duration::from_millis(1));
            self.follow();
        }
    }

    fn ending(&mut self) -> String {
        self.until("the end", |it| matches!(it.client.link(), Link::Ended(_)));
        self.follow();
        let Link::Ended(why) = self.client.link() else { panic!() };
        why
    }

    fn press(&mut self, input: Input) {
        self.client.press(input);
        std::thread::sleep(TICK);
        self.follow();
    }

    fn seat(&self) -> Option<usize> {
        self.client.roster().my_seat()
    }

    fn tick(&self) -> u32 {
        self.table.as_ref().unwrap().tick()
    }

    fn final_hash(&mut self) -> u64 {
        assert_eq!(self.ending(), "The host has ended the game.");
        self.table.as_ref().unwrap().hash()
    }
}
