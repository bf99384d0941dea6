use std::fs;
use std::path::PathBuf;

use bankshot_levels::arena::Tile;
use bankshot_runtime::{Game as _, Outcome};
use egui::{Key, ViewportEvent};
use glam::IVec2;
use tempfile::TempDir;

use crate::DUEL;
use crate::window::{CTRL, Window};

/// A file in a folder of its own, open in a window, with one tile painted.
fn edited(name: &str, text: &str) -> (TempDir, PathBuf, Window) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let mut window = Window::opening(&path);
    window.click("Pit");
    window.drag(&[(0.5, 0.5)]);
    (folder, path, window)
}

#[test]
fn a_level_is_drawn_tuned_undone_saved_reopened_and_played() {
    let (folder, _, mut window) = edited("duel.toml", DUEL);
    window.press(CTRL, Key::N);

    window.click("Wall");
    window.drag(&[(12.5, 2.5), (12.5, 5.5)]);
    window.click("Green");
    window.drag(&[(9.5, 8.5), (5.0, 8.5)]);
    window.enter("Shell speed", "20");
    window.enter("Live shells", "0");
    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::S);
    window.type_over("ambush");
    let text = fs::read_to_string(folder.path().join("ambush.toml")).unwrap();
    let bot = "[[bot]]\npreset = \"green\"\nat = [9.5, 8.5]\nheading = 180\nshell_speed = 20\n";
    assert!(text.ends_with(bot), "{text}");

    let drawn = window.level().clone();
    window.press(CTRL, Key::W);
    assert_ne!(*window.level(), drawn);
    window.press(CTRL, Key::O);
    window.pick_file("ambush.toml");
    assert_eq!(*window.level(), drawn);
    assert_eq!(drawn.tiles.get(IVec2::new(12, 4)), Some(Tile::Wall));

    window.key(Key::F5);
    window.frames(240);
    assert_eq!(window.arena().outcome(), Outcome::Lost);
    assert!(window.shows("You lost"));
    window.key(Key::Escape);
    assert!(window.workspace().playtest.is_none() && !window.document().is_unsaved());
}

#[test]
fn save_changes_only_the_edited_line() {
    let (_folder, path, mut window) = edited("duel.toml", DUEL);
    window.press(CTRL, Key::S);
    assert_eq!(fs::read_to_string(path).unwrap(), DUEL.replacen("............", "O...........", 1));
    assert!(!window.document().is_unsaved());
}

#[test]
fn closing_asks_first_and_goes_on_only_after_the_save() {
    let (_folder, path, mut window) = edited("duel.toml", DUEL);
    let ask_to_close = |window: &mut Window| {
        let viewport = window.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        window.frames(1);
        let commands = &window.0.output().viewport_output[&egui::ViewportId::ROOT].commands;
        !commands.contains(&egui::ViewportCommand::CancelClose)
    };
    assert!(!ask_to_close(&mut window));
    window.frames(3);
    window.click("Cancel");
    assert!(window.document().is_unsaved() && !ask_to_close(&mut window));
    window.frames(3);
    window.click("Save changes");
    assert!(fs::read_to_string(path).unwrap().contains("O....") && ask_to_close(&mut window));
}

#[test]
fn a_failed_save_keeps_the_work_and_the_error_on_screen() {
    let (folder, _, mut window) = edited("duel.toml", DUEL);
    drop(folder);
    window.press(CTRL, Key::W);
    window.click("Save changes");
    window.frames(600);
    assert!(window.shows("duel.toml: cannot write it"));
    window.click("Cancel");
    assert!(window.document().is_unsaved());
    assert_eq!(window.level().tiles.get(IVec2::ZERO), Some(Tile::Pit));
}

#[test]
fn another_programs_changes_are_not_overwritten_unasked() {
    let (_folder, path, mut window) = edited("duel.toml", DUEL);
    fs::write(&path, "theirs").unwrap();
    window.wait_for("Keep mine");
    window.click("Keep mine");
    window.press(CTRL, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    window.click("Overwrite");
    assert!(fs::read_to_string(&path).unwrap().contains("O...."));
}

#[test]
fn an_import_is_saved_beside_its_source_and_replaces_nothing_unasked() {
    const FOREIGN: &str = "{6,4|2-2-hard,3-3-lava|1-1-player,4-1-mint}";
    let (folder, path, mut window) = edited("theirs.tanks", FOREIGN);
    assert!(window.shows("`lava` were left out"));
    let taken = folder.path().join("taken.toml");
    fs::write(&taken, "precious").unwrap();
    window.press(CTRL, Key::S);
    window.type_over("taken");
    assert_eq!(fs::read_to_string(&taken).unwrap(), "precious");
    window.click("Replace");
    assert!(fs::read_to_string(&taken).unwrap().contains("crusades/mint"));
    assert_eq!(fs::read_to_string(path).unwrap(), FOREIGN);
}

#[test]
fn a_file_that_does_not_open_leaves_the_document_as_it_was() {
    let (folder, _, mut window) = edited("duel.toml", DUEL);
    fs::write(folder.path().join("typo.toml"), DUEL.replace("wake_time", "wake_tiem")).unwrap();
    window.press(CTRL, Key::O);

    window.pick_file("typo.toml");
    assert!(window.shows("typo.toml:23: ") && window.shows("`wake_time`"));
    assert_eq!(window.level().tiles.get(IVec2::ZERO), Some(Tile::Pit));
}

/// A pipe with no writer stands for a file that takes for ever.
#[cfg(unix)]
#[test]
fn a_slow_file_leaves_the_window_alive_and_can_be_cancelled() {
    use egui_kittest::kittest::Queryable as _;
    let (shell, mut window) = (crate::command_line::Shell::new(), Window::showing(DUEL));
    let slow = shell.path("slow.toml");
    assert!(std::process::Command::new("mkfifo").arg(&slow).status().unwrap().success());
    window.0.state_mut().open(slow.clone());
    std::thread::sleep(std::time::Duration::from_millis(250));
    window.0.run_steps(3);
    assert!(window.shows("Opening…"));
    window.0.get_by_label("Cancel").click();
    window.0.run_steps(3);
    fs::write(slow, bankshot_levels::STARTER_LEVEL).unwrap();
    window.frames(10);
    assert_eq!((window.document().name(), window.shows("Opening…")), ("Duel", false));
}
