//! Our own clients, on good networks and bad.

use std::net::SocketAddr;
use std::time::Duration;

use bankshot_levels::AnyLevel;
use bankshot_levels::pack::Pack;
use bankshot_runtime::games::hover::Mischief;
use bankshot_runtime::net::{Hello, Host, HostOptions, Link, Lobby, Order};
use bankshot_runtime::{Input, Outcome};
use glam::Vec2;

use super::relay::Relay;
use super::{Player, hello, host, level, options, range, stop};
use crate::IDLE;

const FIRE: Input = Input { fire: true, aim: Vec2::X, ..IDLE };

/// Three players join, and then press their buttons until the match is decided.
fn finish_together(level: &AnyLevel, buttons: fn(u32) -> Input) {
    for is_relayed in [false, true] {
        let host = host(level.clone());
        let relays: Vec<_> = (0..3).map(|seed| Relay::to(host.address, seed)).collect();
        let play = |(name, relay): (&str, &Relay), host: SocketAddr| {
            let mut player = Player::joined(if is_relayed { relay.address } else { host }, name);
            player.until("company", |it| it.client.roster().members.len() == 3);
            for tick in 0..3_600 {
                if player.client.link() == Link::Joined {
                    player.press(buttons(tick));
                }
            }
            (player.final_hash(), player.client.repairs())
        };
        let ends = std::thread::scope(|scope| {
            let address = host.address;
            let players = ["Ann", "Bo", "Cy"].into_iter().zip(&relays);
            let threads: Vec<_> =
                players.map(|it| scope.spawn(move || play(it, address))).collect();
            threads.into_iter().map(|it| it.join().unwrap()).collect::<Vec<_>>()
        });
        let report = host.finish().unwrap();
        assert_ne!(report.table.outcome(), Outcome::Running);
        assert_eq!(ends, [(report.table.hash(), 0); 3]);
        assert!(report.players.iter().any(|(_, shots)| *shots > 0), "{:?}", report.players);
    }
}

#[test]
fn three_clients_finish_arena_with_the_hosts_hash() {
    let tanks = "player=[{at=[1.5,1.5]},{at=[1.5,3.5]},{at=[1.5,5.5]}];\
                 bot=[{preset='brown', live_shells=0, health=3, at=[8.5,3.5]}]";
    let board = "..........;".repeat(7);
    finish_together(&level("arena", &format!("{tanks};[board];tiles='''{board}'''")), |tick| {
        Input { fire: tick % 20 == 0, drive: 0.2, ..FIRE }
    });
}

#[test]
fn three_clients_finish_invaders_with_the_hosts_hash() {
    let rest = "rules={march_steps=0, drop=1, step_ticks=1};invader=[{kind='regular', armour=50, at=[300, 200]}]";
    let level = level("invaders", rest);
    finish_together(&level, |tick| Input {
        fire: tick % 2 == 0,
        turn: [1.0, -1.0, -1.0, 1.0][tick as usize / 40 % 4],
        ..IDLE
    });
}

#[test]
fn three_clients_finish_artillery_with_the_hosts_hash() {
    let rest = "rules={turn_time=8};shell=[{name='light', splash=300, damage=10000}];\
                player=[{at=[500,450]},{at=[560,450]},{at=[620,450]}];[terrain];columns='1200x 450a 200e'";
    finish_together(&level("artillery", rest), |tick| Input { fire: tick % 30 < 10, ..IDLE });
}

#[test]
fn three_clients_finish_hover_with_the_hosts_hash() {
    let rest = "rules={lives=1};player=[{at=[8,4]},{at=[8,12]},{at=[8,20]}];tower=[{at=[20,4], size=[2,2]}]";
    let platform = ("#".repeat(24) + ";").repeat(24);
    let level = level("hover", &format!("{rest};[platform];tiles='''{platform}'''"));
    finish_together(&level, |tick| Input { fire: true, drive: -f32::from(tick > 40), ..IDLE });
}

#[test]
fn a_bad_network_loses_no_shot_and_doubles_none() {
    let host = host(range(1));
    let relay = Relay::to(host.address, 7);
    let mut player = Player::joined(relay.address, "Ann");
    (0..40 * 8).for_each(|tick| player.press(Input { fire: tick % 8 == 0, ..FIRE }));
    (0..60).for_each(|_| player.press(IDLE));
    let samples = player.client.samples();
    let loss = samples.iter().map(|it| it.loss).sum::<f32>() / samples.len() as f32;
    assert!(samples.last().unwrap().round_trip_milliseconds >= 200.0 && loss > 0.05, "{samples:?}");
    assert_eq!((player.triggers[0], stop(host).players), (40, vec![("Ann".to_owned(), 40)]));
}

#[test]
fn a_client_that_dies_gets_its_seat_back_and_stalls_nobody() {
    let host = host(range(3));
    let (mut first, relay) = (Player::joined(host.address, "Ann"), Relay::to(host.address, 1));
    let mut dying = Player::joined(relay.address, "Bo");
    dying.client.sit(Some(2));
    dying.until("a new seat", |it| it.seat() == Some(2));
    (0..30).for_each(|_| dying.press(Input { turn: 1.0, ..FIRE }));
    drop(relay);
    let died = first.tick();
    first.until("its keys to come up", |it| it.tick() > died + 90 && it.last[2].turn == 0.0);
    let mut again = Player::joined(host.address, "Bo");
    assert_eq!((again.seat(), again.client.roster().members.len()), (Some(2), 2));
    let report = stop(host);
    assert_eq!([first.final_hash(), again.final_hash()], [report.table.hash(); 2]);
    assert!(matches!(&report.players[..], [_, (name, 1..)] if name == "Bo"));
}

#[test]
fn eight_players_take_little_and_the_ninth_watches() {
    let host = host(range(8));
    let mut players: Vec<_> =
        (0..9).map(|it| Player::joined(host.address, &format!("P{it}"))).collect();
    let seats: Vec<_> = players.iter().map(Player::seat).collect();
    assert_eq!(seats, (0..8).map(Some).chain([None]).collect::<Vec<_>>());
    players[0].follow();
    let (bytes, tick) = (players[0].client.bytes(), players[0].tick());
    for tick in 0..120 {
        players[1..].iter().for_each(|it| {
            it.client.press(Input { special: false, fire: false, ..crate::fidget(tick) })
        });
        players[0].press(IDLE);
    }
    // With the headers of a datagram a tick, and of a segment in six.
    let each_tick =
        (players[0].client.bytes() - bytes) / u64::from(players[0].tick() - tick) + 28 + 9;
    assert!((100..20_000 / 60).contains(&each_tick), "{each_tick}");
    players.remove(3);
    players[7].until("the free seat", |it| it.client.roster().members.len() == 8);
    assert_eq!((Player::joined(host.address, "New").seat(), players[7].seat()), (Some(3), None));
}

#[test]
fn a_key_press_is_in_the_next_ticks() {
    let host = host(range(1));
    let mut player = Player::joined(host.address, "Ann");
    let mut lags: Vec<_> = (1..=21)
        .map(|shots| {
            player.press(IDLE);
            let tick = player.tick();
            player.client.press(FIRE);
            player.until("the shot", |it| it.triggers[0] == shots);
            player.tick() - tick
        })
        .collect();
    lags.sort_unstable();
    assert!(lags[10] <= 3, "{lags:?}");
}

#[test]
fn a_difference_of_state_is_found_and_repaired() {
    let host = host(range(1));
    let mut player = Player::joined(host.address, "Ann");
    player.table.as_mut().unwrap().step(&[FIRE], &mut |_| {});
    player.until("the repair", |it| it.client.repairs() == 1 && it.client.backlog() == 0);
    let tick = player.tick();
    player.until("more play", |it| it.tick() > tick + 60);
    assert_eq!(stop(host).table.hash(), player.final_hash());
    assert_eq!(player.client.repairs(), 1);
}

#[test]
fn a_latecomer_plays_in_the_next_match_of_the_pack() {
    let levels = vec![range(1), Pack::bundled("arena").unwrap().levels[1].opened.level.clone()];
    let host =
        Host::start(HostOptions { levels, most_matches: None, ..options(range(1)) }, None).unwrap();
    let (_first, mut late) =
        (Player::joined(host.address, "Ann"), Player::joined(host.address, "Ann"));
    assert_eq!((late.seat(), late.client.roster().members[1].name.as_str()), (None, "Ann 2"));
    host.orders.send(Order::NextMatch).unwrap();
    late.until("a seat", |it| {
        it.seat() == Some(1) && it.table.as_ref().unwrap().title()[1] != "Trial"
    });
    let report = stop(host);
    assert_eq!((late.final_hash(), report.table.players()), (report.table.hash(), 2));
}

#[test]
fn the_host_says_why_it_refuses() {
    let passphrase = "open::sesame ü".to_owned();
    let host =
        Host::start(HostOptions { passphrase: passphrase.clone(), ..options(range(2)) }, None)
            .unwrap();
    let (right, join) =
        (Hello { passphrase, ..hello("Ann") }, |it| Player::greeting(host.address, it));
    assert!(join(hello("Ann")).ending().contains("passphrase"));
    assert!(
        join(Hello { version: Some("0.0.1".to_owned()), ..right.clone() })
            .ending()
            .contains("you have 0.0.1")
    );
    let mut player = join(right.clone());
    player.until("a seat", |it| it.seat().is_some());
    host.orders.send(Order::Remove(player.client.roster().you)).unwrap();
    assert_eq!([player.ending(), join(right).ending()], ["The host removed you."; 2]);
    assert_eq!(stop(host).players.len(), 1);
}

#[test]
fn mischief_is_the_hosts_to_allow() {
    let host = host(level(
        "hover",
        "player=[{at=[1,1]},{at=[6,1]}];[platform];tiles='''########;########'''",
    ));
    let mut player = Player::joined(host.address, "Ann");
    let tries = |player: &mut Player| {
        let (shots, choice) = (player.triggers[0], Mischief::Rebuild as u8);
        (0..20).for_each(|_| player.client.press(Input { choice, ..FIRE }));
        player.until("the buttons", |it| it.triggers[0] > shots + 2);
        let chosen = player.last[0].choice;
        (0..30).for_each(|_| player.press(IDLE));
        chosen
    };
    assert_eq!(tries(&mut player), 0);
    host.orders.send(Order::AllowMischief(true)).unwrap();
    assert_eq!(tries(&mut player), Mischief::Rebuild as u8);
}

#[test]
fn the_lobby_finds_a_host_by_address_and_by_broadcast() {
    let host = host(range(3));
    let (_player, direct) = (Player::joined(host.address, "Ann"), host.discovery.unwrap());
    let broadcast =
        cfg!(target_os = "linux").then(|| SocketAddr::from(([127, 255, 255, 255], direct.port())));
    for lobby in broadcast.into_iter().chain([direct]).map(|it| Lobby::search(it).unwrap()) {
        let wait = |_| (std::thread::sleep(Duration::from_millis(10)), lobby.found().pop()).1;
        let found = (0..1_000).find_map(wait).unwrap();
        let it = &found.advert;
        assert_eq!((found.address, it.players, it.seats), (host.address, 1, 3));
        assert_eq!([&it.game, &it.level, &it.host], ["arena", "Trial", "Host"]);
    }
}
