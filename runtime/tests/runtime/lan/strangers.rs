//! Bare datagrams, from scripts that mean well and from those that do not.

use std::io::{Read as _, Write as _};
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::time::Duration;

use bankshot_levels::pack::Pack;

use super::{ANY_PORT, Player, TICK, hello, host, range, stop};
use crate::IDLE;

struct Script(UdpSocket);

impl Script {
    fn to(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind(ANY_PORT).unwrap();
        socket.connect(host).unwrap();
        Self(socket)
    }

    fn say(&self, text: &str) {
        self.0.send(text.as_bytes()).unwrap();
    }

    fn hear(&self, milliseconds: u64) -> Option<String> {
        let mut bytes = [0; 2_048];
        self.0.set_read_timeout(Some(Duration::from_millis(milliseconds))).unwrap();
        self.0.recv(&mut bytes).ok().map(|it| String::from_utf8_lossy(&bytes[..it]).into_owned())
    }

    fn register(&self, fields: &str) -> String {
        self.say(&format!("PlayerRegister::{fields}"));
        self.hear(10_000).unwrap().strip_prefix("PlayerRegistered::").unwrap().to_owned()
    }
}

fn onlooker(host: SocketAddr) -> Player {
    let hello = bankshot_runtime::net::Hello { only_watches: true, ..hello("Eye") };
    let mut player = Player::greeting(host, hello);
    player.until("joining", |it| it.table.is_some() && !it.last.is_empty());
    player
}

#[test]
fn the_plain_messages_drive_and_fire_in_every_game() {
    for game in ["arena", "artillery", "invaders", "hover"] {
        let mut level = Pack::bundled(game).unwrap().levels[0].opened.level.clone();
        if game == "artillery" {
            level = super::level(
                game,
                "rules={draw_lots=false};player=[{at=[300,450]},{at=[900,450]}];[terrain];columns='1200x 450a 200e'",
            );
        }
        let host = host(level);
        let (mut eye, script) = (onlooker(host.address), Script::to(host.address));
        let id = script.register("127.0.0.1::11502::Robot");
        script.say(&format!("{id}::Pad::-1::1.0::0::1\r\n"));
        script.say(&format!("{id}::MinigunOn"));
        eye.until(game, |it| {
            it.last[0].drive == 1.0 && it.last[0].turn + it.last[0].strafe == -1.0
        });
        script.say(&format!("{id}::MinigunOff"));
        script.say(&format!("{id}::Pad::0::0::0::0"));
        eye.until(game, |it| it.last[0] == IDLE);
        for _ in 0..3 {
            script.say(&format!("{id}::Cannon"));
            let tick = eye.tick();
            eye.until(game, |it| it.tick() > tick + 80);
        }
        assert!(matches!(&stop(host).players[1], (name, 1..) if name == "Robot"), "{game}");
    }
}

#[test]
fn a_stranger_gets_one_small_reply_at_the_address_that_it_came_from() {
    let host = host(range(1));
    let (script, named) = (Script::to(host.address), Script::to(host.address));
    let id =
        script.register(&format!("127.0.0.1::{}::Mallory", named.0.local_addr().unwrap().port()));
    // The id is of no use from another port, nor over TCP before it is echoed.
    named.say(&format!("{id}::Cannon"));
    script.say(&format!("{}::Cannon", id.parse::<u64>().unwrap() + 1));
    let mut stream = TcpStream::connect(host.address).unwrap();
    _ = writeln!(stream, "{id}");
    assert_eq!(stream.read(&mut [0]).unwrap_or(0), 0);
    assert_eq!([script.hear(300), named.hear(1)], [None, None]);
    script.say(&format!("{id}::MinigunOff"));
    assert!(script.hear(10_000).unwrap().starts_with("Update::"));
    named.say(&format!("{id}::Cannon"));
    assert_eq!(named.hear(200), None);
    assert_eq!(stop(host).players, [("Mallory".to_owned(), 0)]);
}

#[test]
fn nonsense_is_dropped_and_names_stay_text() {
    let host = host(range(1));
    let (mut eye, script) = (onlooker(host.address), Script::to(host.address));
    let id = script.register("x::y::\u{1b}[31mEve\u{202e}\n");
    let long = format!("Cannon::{}", "x".repeat(600));
    for message in ["Pad::NaN::1::0::0", "Pad::inf::1::0::0", "Pad::1::1", "Seat::0", "", &long] {
        script.say(&format!("{id}::{message}"));
    }
    script.0.send(&[0xff; 40]).unwrap();
    assert_eq!(script.hear(300), None);
    script.say(&format!("{id}::Pad::1e30::0::0::0"));
    eye.until("the stick", |it| it.last[0].turn == 1.0);
    assert_eq!(stop(host).players[1], ("[31mEve".to_owned(), 0));
}

#[test]
fn a_flood_gets_few_replies_and_the_match_goes_on() {
    let host = host(range(1));
    let (mut player, flood) = (Player::joined(host.address, "Ann"), Script::to(host.address));
    let (start, mut replies) = (std::time::Instant::now(), 0);
    for round in 0..30 {
        (0..100).for_each(|it| flood.say(&format!("PlayerRegister::a::1::N{round}x{it}")));
        std::thread::sleep(TICK);
        replies += std::iter::from_fn(|| flood.hear(1)).count() as u64;
    }
    assert!((1..=60 * (start.elapsed().as_secs() + 2)).contains(&replies), "{replies}");
    let report = stop(host);
    assert_eq!((player.final_hash(), report.players.len()), (report.table.hash(), 1));
}

#[test]
fn cannons_in_quick_succession_do_not_add_up_in_artillery() {
    let host = host(Pack::bundled("artillery").unwrap().levels[0].opened.level.clone());
    let (mut eye, script) = (onlooker(host.address), Script::to(host.address));
    let id = script.register("::::pass=word");
    (0..3).for_each(|_| script.say(&format!("{id}::Cannon")));
    eye.until("the release", |it| it.triggers[0] > 0 && !it.last[0].fire);
    assert_eq!(eye.triggers[0], u32::from(stop(host).table.remote().cannon_ticks));
}
