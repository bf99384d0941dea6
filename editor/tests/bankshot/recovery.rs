//! Unsaved work outlives a crash. Dropping a window without quitting stands for one.

use bankshot::app::Host;
use bankshot_levels::arena::Tile;
use egui::Key;
use egui_kittest::Harness;
use glam::IVec2;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window};

fn start(shell: &Shell) -> Window {
    let host = Host { data_folder: Some(shell.path("data")), ..Host::default() };
    Window::built(Harness::builder().with_step_dt(0.1), DUEL, host)
}

fn paint_and_wait(window: &mut Window) {
    window.click("Pit");
    window.drag(&[(0.5, 0.5)]);
    window.frames(40);
}

fn is_offered(shell: &Shell) -> bool {
    start(shell).shows("Recover your work?")
}

#[test]
fn work_is_offered_until_it_is_saved_and_the_real_file_is_untouched() {
    let shell = Shell::new();
    let mut window = start(&shell);
    window.0.state_mut().open(shell.path("duel.toml"));
    window.frames(2);
    paint_and_wait(&mut window);
    assert!(!is_offered(&shell), "its app is still running");
    drop(window);
    assert_eq!(shell.text("duel.toml"), DUEL);

    start(&shell).click("Not now");
    start(&shell).click("Recover");
    let mut window = start(&shell);
    window.click("Recover");
    assert!(
        window.document().is_unsaved() && window.level().tiles.get(IVec2::ZERO) == Some(Tile::Pit)
    );
    window.press(CTRL, Key::S);
    window.type_over("rescued");
    drop(window);
    assert_eq!(shell.text("rescued.toml"), DUEL.replacen("............", "O...........", 1));
    assert!(!is_offered(&shell));
}

#[test]
fn work_that_was_discarded_on_purpose_is_not_offered() {
    let shell = Shell::new();
    let mut window = start(&shell);
    paint_and_wait(&mut window);
    window.press(CTRL, Key::Q);
    window.click("Discard changes");
    drop(window);
    assert!(!is_offered(&shell));
    paint_and_wait(&mut start(&shell));
    start(&shell).click("Discard it");
    assert!(!is_offered(&shell));
}

#[test]
fn an_untitled_pack_comes_back_with_the_level_that_was_being_edited() {
    let shell = Shell::new();
    let mut window = start(&shell);
    window.click("File");
    window.click("New pack");
    window.click("Edit level");
    paint_and_wait(&mut window);
    drop(window);
    let mut window = start(&shell);
    window.click("Recover");
    window.click("Edit level");
    assert!(
        window.0.state().is_unsaved() && window.level().tiles.get(IVec2::ZERO) == Some(Tile::Pit)
    );
}

#[test]
fn saving_a_recovered_pack_keeps_what_was_written_since_the_crash() {
    let shell = Shell::new();
    shell.write("pack.toml", "format = 1\nname = 'One'\nlevels = ['duel.toml']");
    let mut window = start(&shell);
    window.0.state_mut().open(shell.path("pack.toml"));
    window.frames(3);
    window.click("Duplicate level");
    window.frames(40);
    drop(window);
    let newer = DUEL.replace("Duel", "Newer");
    shell.write("duel.toml", &newer);
    let mut window = start(&shell);
    window.click("Recover");
    window.press(CTRL, Key::S);
    assert_eq!(shell.text("duel.toml.bak"), newer);
}
