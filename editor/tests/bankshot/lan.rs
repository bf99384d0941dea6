//! Hosting and joining, on loopback alone.

use std::io::{BufRead as _, BufReader};
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};

use bankshot::app::Host;
use bankshot_runtime::Game as _;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use serde_json::Value;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{Window, key_event};

fn free_port() -> u16 {
    UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn two_seats() -> String {
    DUEL.replace("wake_time = 3", "live_shells = 0") + "[[player]]\nat = [1.5, 4.5]"
}

/// With the address that it listens on.
fn serve(shell: &Shell, options: &str) -> (Child, String) {
    shell.write("two.toml", two_seats());
    let mut command = shell.command(&format!("serve two.toml --bind 127.0.0.1:0 --json {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, line.split_whitespace().last().unwrap().to_owned())
}

fn result(child: Child) -> Value {
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn serve_with_nobody_plays_what_sim_does_and_records_it() {
    let shell = Shell::new();
    let line = "duel.toml --ticks 40 --seed 3";
    let mut served = shell
        .json(&format!("serve {line} --bind 127.0.0.1:0 --discovery-port 0 --record a.replay"));
    assert_eq!(served.as_object_mut().unwrap().remove("players").unwrap(), Value::Array(vec![]));
    assert_eq!(served, shell.json(&format!("sim {line}")));
    assert_eq!(shell.run("verify a.replay").status, 0);
}

#[test]
fn serve_says_so_when_its_port_is_taken() {
    let shell = Shell::new();
    let (mut first, address) = serve(&shell, "--discovery-port 0");
    let second =
        shell.run(&format!("serve duel.toml --bind {address} --discovery-port 0 --ticks 1"));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.status == 1 && second.err.contains("a port that is free"), "{}", second.err);
}

#[test]
#[ignore = "needs python3"]
fn the_manuals_script_finds_a_game_and_fires() {
    let (shell, port, page) = (Shell::new(), free_port(), crate::manual::read("lan.md"));
    let script = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(script.lines().count() <= 10);
    shell.write("robot.py", script.replace("11500", &port.to_string()));
    let (server, _) = serve(&shell, &format!("--discovery-port {port} --ticks 300"));
    let ran = Command::new("python3").arg(shell.path("robot.py")).arg("127.0.0.1").status();
    let player = &result(server)["players"][0];
    assert!(ran.unwrap().success() && player["name"] == "Robot", "{player}");
    assert!(player["shots"].as_u64().unwrap() > 0);
}

#[test]
fn two_windows_find_each_other_and_play() {
    let (shell, port) = (Shell::new(), free_port());
    let [mut host, mut guest] = [("Ann", two_seats()), ("Bo", DUEL.to_owned())].map(|(name, level)| {
        let network = serde_json::json!({"name": name, "listen_on": "127.0.0.1", "search": "127.0.0.1",
            "discovery_port": port, "game_port": 0, "player_port": 0});
        shell.write(name, serde_json::json!({"format": 1, "network": network}).to_string());
        let host = Host { settings_file: Some(shell.path(name)), ..Host::default() };
        Window::built(Harness::builder().with_step_dt(1.0 / 60.0), &level, host)
    });
    host.key(Key::F5);
    host.frames(30);
    let played = host.arena().tick();
    host.press(Modifiers::SHIFT, Key::Num2);
    host.click("Start hosting");
    host.wait_for("Ann (you)");
    guest.press(Modifiers::SHIFT, Key::Num1);
    guest.wait_for("Join Ann");
    guest.click("Join Ann");
    guest.wait_for("Bo (you)");
    host.wait_for("Remove Bo");
    let game = |window: &Window| {
        let game: &dyn std::any::Any = &**window.0.state().lan.as_ref()?.game.as_ref()?;
        let shown = &game
            .downcast_ref::<bankshot::play::Playtest<bankshot_levels::arena::ArenaLevel>>()?
            .showing
            .game;
        Some((shown.tick(), bankshot_runtime::lab::Watched::place(shown, 1)?))
    };
    guest.wait_until("the host's match", |it| game(it).is_some_and(|(tick, _)| tick > played));
    guest.send([key_event(Key::W, true)]);
    guest.wait_until("a move", |it| game(it).unwrap().1.x > 2.5);
    host.wait_until("the guest's move", |it| game(it).unwrap().1.x > 2.5);
    host.click("Remove Bo");
    guest.wait_for("The host removed you.");
    guest.click("Leave the game");
    assert!(guest.0.state().lan.is_none());
}
