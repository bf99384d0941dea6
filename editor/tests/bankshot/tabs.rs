//! Several documents at once, and files that change under them.

use bankshot::app::{Host, Screen};
use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window};

fn with_duel(shell: &Shell) -> Window {
    let host = Host { data_folder: Some(shell.path("data")), ..Host::default() };
    let mut window = Window::built(Harness::builder().with_step_dt(0.1), DUEL, host);
    if !window.shows("Recover your work?") {
        window.0.state_mut().open(shell.path("duel.toml"));
        window.frames(3);
    }
    window
}

fn paint(window: &mut Window, tile: &str) {
    window.click(tile);
    window.drag(&[(0.5, 0.5)]);
}

#[test]
fn each_tab_keeps_its_work_and_quitting_asks_about_each() {
    let shell = Shell::new();
    let mut window = with_duel(&shell);
    paint(&mut window, "Pit");
    window.press(CTRL, Key::N);
    paint(&mut window, "Barrier");
    window.0.state_mut().open(shell.path("./duel.toml"));
    assert_eq!(
        (window.0.state().tab_count(), window.document().undo_name()),
        (2, Some("Paint pit"))
    );
    window.press(CTRL, Key::Tab);
    assert!(window.rows().starts_with('='));
    window.press(CTRL, Key::Q);
    window.click("Discard changes");
    assert!(window.shows("“Duel” has changes"));
    window.click("Save changes");
    drop(window);
    assert!(shell.text("duel.toml").contains("O...") && !with_duel(&shell).shows("Recover"));
}

#[test]
fn the_work_of_every_tab_outlives_a_crash() {
    let shell = Shell::new();
    let mut window = with_duel(&shell);
    paint(&mut window, "Pit");
    window.press(CTRL, Key::N);
    paint(&mut window, "Barrier");
    window.frames(40);
    drop(window);
    let (mut window, mut corners) = (with_duel(&shell), Vec::new());
    for _ in 0..2 {
        window.click("Recover");
        corners.extend(window.rows().chars().next());
    }
    corners.sort();
    assert_eq!((corners, window.0.state().tab_count()), (vec!['=', 'O'], 2));
}

#[test]
fn a_clean_level_reloads_and_a_changed_one_asks_once() {
    let shell = Shell::new();
    let mut window = with_duel(&shell);
    shell.write("duel.toml", "half a file");
    window.wait_for("Not reloaded");
    shell.write("duel.toml", DUEL.replace("Duel", "Second"));
    window.wait_for("Tab Second");
    paint(&mut window, "Pit");
    let replace = |name| {
        bankshot_levels::file::write_atomically(
            &shell.path("duel.toml"),
            DUEL.replace("Duel", name).as_bytes(),
        )
        .unwrap()
    };
    replace("Third");
    window.wait_for("Keep mine");
    window.click("Keep mine");
    window.send([egui::Event::WindowFocused(true)]);
    window.frames(3);
    assert!(!window.shows("Keep mine") && window.rows().starts_with('O'));
    replace("Fourth");
    window.wait_for("Load theirs");
    window.click("Load theirs");
    assert!(window.document().name() == "Fourth" && !window.document().is_unsaved());
}

#[test]
fn a_packs_level_reloads_where_it_is_being_edited() {
    let shell = Shell::new();
    shell.write("pack.toml", "format = 1\nname = 'One'\nlevels = ['duel.toml']");
    let mut window = Window::showing(DUEL);
    window.0.state_mut().open(shell.path("pack.toml"));
    window.frames(3);
    window.click("Edit level");
    shell.write("duel.toml", DUEL.replace('#', "O").replace("O The", "# The"));
    window.wait_for("Reloaded");
    assert!(window.rows().contains('O') && window.shows("Palette"));
}

#[test]
fn a_level_whose_file_is_deleted_is_not_closed_without_asking() {
    let shell = Shell::new();
    let mut window = with_duel(&shell);
    std::fs::remove_file(shell.path("duel.toml")).unwrap();
    window.send([egui::Event::WindowFocused(true)]);
    window.press(CTRL, Key::W);
    assert!(window.shows("Discard changes"));
}

#[test]
fn saving_a_pack_with_spare_spaces_keeps_its_history() {
    let shell = Shell::new();
    shell.write("pack.toml", "format = 1\nname = 'One'\nlevels = ['duel.toml']");
    let mut window = Window::showing(DUEL);
    window.0.state_mut().open(shell.path("pack.toml"));
    window.frames(3);
    window.0.get_by_role_and_label(egui::accesskit::Role::TextInput, "Pack name").focus();
    window.type_over("Two ");
    window.press(CTRL, Key::S);
    window.send([egui::Event::WindowFocused(true)]);
    window.frames(3);
    assert!(shell.text("pack.toml").contains("Two") && !window.shows("Reloaded"));
}

#[test]
fn a_save_that_is_overtaken_by_a_change_of_tab_stays_with_its_own_level() {
    let shell = Shell::new();
    // Long enough that the save outlasts its frame.
    shell.write("long.toml", DUEL.replace("Duel", "Long") + &"# padding\n".repeat(200_000));
    let mut window = Window::opening(&shell.path("duel.toml"));
    window.0.state_mut().open(shell.path("long.toml"));
    window.frames(2);
    window.0.key_press_modifiers(CTRL, Key::S);
    window.0.step();
    assert!(window.0.state().is_busy());
    window.0.state_mut().open(shell.path("duel.toml"));
    window.frames(2);
    assert_eq!(window.document().path(), Some(&*shell.path("duel.toml")));
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|it| it.to_string())
    }
}

#[test]
fn a_level_dropped_on_the_home_screen_opens_in_a_new_tab_or_the_one_that_has_it() {
    let shell = Shell::new();
    shell.write("other.toml", DUEL.replace("Duel", "Other"));
    let mut window = Window::at_home(&shell);
    for (file, name) in [("other.toml", "Other"), ("duel.toml", "Duel")] {
        window.0.state_mut().screen = Screen::Home;
        window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(shell.path(file))));
        window.frames(2);
        assert_eq!((window.document().name(), window.0.state().tab_count()), (name, 2));
        assert!(window.0.state().screen != Screen::Home);
    }
}
