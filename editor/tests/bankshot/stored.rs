//! A file of each released format opens whole. The files must never be made again.

use std::path::{Path, PathBuf};

use bankshot::app::Host;
use bankshot::library::progress::{LevelKey, Progress};
use bankshot_levels::pack::Pack;
use bankshot_levels::{AnyLevel, text, with_game};
use bankshot_runtime::replay;
use egui_kittest::Harness;
use serde_json::Value;

use crate::command_line::Shell;
use crate::window::Window;

const GAMES: [&str; 4] = ["arena", "artillery", "invaders", "hover"];

fn stored(ending: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../runtime/tests/stored/format-1{ending}"))
}

fn text_of(ending: &str) -> String {
    std::fs::read_to_string(stored(ending)).unwrap()
}

/// Everything that `old` says, `new` says too.
fn assert_kept(old: &Value, new: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| assert_kept(it, &new[key])),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(n, it)| assert_kept(it, &new[n]))
        }
        Value::Number(it) => {
            assert_eq!(it.as_f64().map(|it| it as f32), new.as_f64().map(|it| it as f32))
        }
        _ => assert_eq!(old, new),
    }
}

/// Written afresh, so that only what was understood is in it.
fn assert_whole(level: &AnyLevel, game: &str) {
    let written = with_game!(level, level => text::write(level, None)).unwrap();
    let [old, new] = [text_of(&format!("-{game}.toml")), written]
        .map(|it| toml_edit::de::from_str::<Value>(&it).unwrap());
    assert_kept(&old, &new);
}

#[test]
fn a_level_of_each_game() {
    for game in GAMES {
        assert_whole(
            &bankshot_levels::file::open(&stored(&format!("-{game}.toml"))).unwrap().level,
            game,
        );
    }
}

#[test]
fn a_pack() {
    let pack = Pack::open(&stored(".zip")).unwrap();
    let about = &pack.about;
    assert_eq!(
        [&about.name, &about.author, &about.version, &about.licence],
        ["Stored pack", "Bankshot", "1.1", "CC0-1.0"]
    );
    assert_eq!(
        (about.lives, about.extra_life_every, about.endless, pack.levels.len()),
        (4, 2, true, 4)
    );
    assert!(format!("{:?}", pack.shared).contains("foreman"));
    pack.levels.iter().zip(GAMES).for_each(|(it, game)| assert_whole(&it.opened.level, game));
}

#[test]
fn a_replay_of_each_game_plays_to_its_end() {
    for ending in [".replay", "-artillery.replay", "-invaders.replay", "-hover.replay"] {
        let (opened, replay) = replay::file::open(&stored(ending)).unwrap();
        with_game!(&opened.level, level => {
            let mut run = replay.run(&level.content).unwrap();
            while run.record(|| 0.0) {}
            assert!(run.recorded() == run.ticks() && run.ticks() >= 100, "{ending}");
        });
    }
}

#[test]
fn progress() {
    let (shell, pack) = (Shell::new(), Pack::open(&stored(".zip")).unwrap());
    std::fs::create_dir(shell.path("progress")).unwrap();
    shell.write("progress/stored-pack-48563ab3.json", text_of("-progress.json"));
    let progress = Progress::load(&shell.path(""), &pack.id());
    for (number, key) in (1..).zip(pack.levels.iter().map(|it| LevelKey::of(it))) {
        let records = (progress.best_ticks(&key), progress.best_level_score(&key));
        assert_eq!((records, progress.best_score), ((Some(100 * number), Some(10 * number)), 900));
    }
}

#[test]
fn settings() {
    let shell = Shell::new();
    shell.write("settings.json", text_of("-settings.json"));
    let host = Host { settings_file: Some(shell.path("settings.json")), ..Host::default() };
    let mut window = Window::built(Harness::builder(), crate::DUEL, host);
    let options = &mut window.0.state_mut().viewing.options;
    assert_eq!(
        (options.aim_guide, options.volumes.music, options.controls["arena"][3].keys.len()),
        (true, 0.25, 8)
    );
    // A change makes it write all that it holds.
    options.screen_shake = true;
    window.frames(2);
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
    let old =
        text_of("-settings.json").replace("\"screen_shake\": false", "\"screen_shake\": true");
    let [old, new] =
        [old, shell.text("settings.json")].map(|it| serde_json::from_str::<Value>(&it).unwrap());
    assert_kept(&old, &new);
}
