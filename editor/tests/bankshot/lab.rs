//! The lab and winning runs, in the window and on the command line.

use bankshot::campaign::Phase;
use bankshot_runtime::{Game as _, Outcome};
use egui::Key;
use serde_json::json;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window};

/// The average player wins some and loses some.
fn contest() -> String {
    DUEL.replace("'green'", "'teal'").replace("wake_time = 3", "health = 3")
}

fn lab(page: &str) -> Window {
    let mut window = Window::showing(&contest());
    window.key(Key::F6);
    window.click(page);
    window
}

#[test]
fn the_window_measures_as_the_command_line_does_opens_a_match_and_marks_stale_results() {
    let (shell, mut window) = (Shell::new(), lab("Measure"));
    shell.write("duel.toml", contest());
    let level = &shell.json("lab duel.toml --runs 20 --table matches")["levels"][0];
    window.enter("Matches", "20");
    window.click("Measure the level");
    window.wait_for(&format!("Average wins {}%", 5 * level["wins"].as_u64().unwrap()));
    assert!(window.shows("simulated players") && !window.shows("Stale"));

    window.click_like("Seed 1: ");
    window.wait_for("Timeline");
    let first = &level["matches"][1];
    while window.arena().outcome() == Outcome::Running {
        window.frames(1);
    }
    assert_eq!(
        json!([window.arena().outcome(), window.arena().tick()]),
        json!([first["outcome"], first["ticks"]])
    );
    window.key(Key::F5);
    window.click("Wall");
    window.drag(&[(3.5, 4.5)]);
    assert!(window.shows("Stale"));
    window.press(CTRL, Key::Z);
    assert!(!window.shows("Stale"));

    window.enter("Matches", "100000");
    window.click("Measure the level");
    window.click("Cancel");
    assert!(window.shows("Measure the level") && window.shows("Average wins"));
}

#[test]
fn auto_tune_offers_one_undo_step_which_can_be_compared_with_the_level_before() {
    let mut window = lab("Compare");
    let before = window.level().clone();
    window.click("Pin the level as A");
    window.click("Auto-tune");
    window.enter("Should win", "85");
    window.click("Find the settings");
    window.wait_for("Reached");
    assert_eq!(*window.level(), before);
    window.click("Apply these settings");
    window.click("Compare");
    window.click("Compare A and B");
    window.wait_for("higher with B");
    window.press(CTRL, Key::Z);
    assert_eq!(*window.level(), before);
}

#[test]
fn a_sweep_of_two_settings_and_a_tournament_fill_their_tables() {
    let mut window = lab("Sweep");
    window.enter("Matches", "2");
    window.click("And a second setting");
    window.click("Run the sweep");
    window.wait_for("(down) and bots: reaction time");
    window.click("Tournament");
    window.click("crusades/dummy");
    window.click("Play the tournament");
    window.wait_for("in 2 matches a pair");
    assert!(window.shows("100%"));
}

#[test]
fn a_found_run_and_a_designers_own_win_are_kept_until_the_level_changes() {
    let mut window = lab("Proof");
    window.wait_for("It has no winning run");
    window.click("Search for a winning run");
    window.wait_for("Its run wins");
    window.click("Wall");
    window.drag(&[(3.5, 4.5)]);
    window.wait_for("the level has changed");

    let mut window = Window::showing(DUEL);
    window.key(Key::F5);
    window.drag(&[(10.5, 1.5)]);
    window.wait_for("Keep this win");
    window.click("Keep this win");
    window.key(Key::F5);
    window.key(Key::F6);
    window.click("Proof");
    window.wait_for("Its run wins");
}

#[test]
fn prove_renews_what_verify_misses_and_the_library_marks_only_what_wins() {
    let shell = Shell::new();
    crate::packs::short_pack(&shell, &contest());
    let status = |line| shell.run(line).status;
    assert_eq!([status("verify short"), status("prove short"), status("verify short")], [1, 0, 1]);
    assert_eq!(
        [status("prove short --write"), status("verify short"), status("install short")],
        [0; 3]
    );
    assert!(shell.text("short/a.toml").contains("# The guard."));

    let mut window = Window::at_home(&shell);
    window.click("Short: 2 levels");
    window.wait_for("Beatable");
    window.click("Watch the winning run of level 2");
    window.until(Phase::Aftermath);
    assert_eq!(window.match_in_campaign().outcome(), Outcome::Won);
    window.wait_for("Short: 2 levels");
    window.click("Race the winning run of level 1");
    window.until(Phase::Aftermath);
    assert_eq!(window.match_in_campaign().outcome(), Outcome::Lost, "the ghost harms nobody");

    shell.write("short/b.toml", shell.text("short/b.toml").replace("health = 3", "health = 4"));
    assert!(shell.run("verify short").out.contains("stale") && status("install short") == 0);
    let mut window = Window::at_home(&shell);
    window.click("Short: 2 levels");
    window.wait_for("1 of 2 levels proven beatable");
    let levels = &shell.json("prove short --write")["levels"];
    assert_eq!([&levels[0]["run"], &levels[1]["run"]], ["stored", "written"]);
}

#[test]
fn studies_print_json_and_csv_in_which_a_strangers_name_is_no_formula() {
    let shell = Shell::new();
    shell.write("duel.toml", contest().replace("'Duel'", "'=1+1, x'"));
    assert!(shell.run("lab duel.toml --runs 2 --csv").out.contains("\n1,\"'=1+1, x\",2,"));
    assert_eq!(
        shell.json("lab invaders --level 2 --runs 6 --threads 1"),
        shell.json("lab invaders --level 2 --runs 6 --threads 3")
    );
    for (line, rows) in [
        ("compare duel.toml -b teal.reload=4", 8),
        ("sweep duel.toml --vary bots.reload=1..3 --vary player.speed=2,3 --steps 3", 6),
        ("tournament duel.toml --presets teal,grey,green", 3),
    ] {
        assert_eq!(
            shell.run(&format!("{line} --runs 4 --csv")).out.lines().count(),
            1 + rows,
            "{line}"
        );
        assert!(shell.json(&format!("{line} --runs 4")).is_object());
    }
    for (line, cause) in [
        ("sweep duel.toml --vary bots.relaod=1..3", "`reload`"),
        ("compare duel.toml -b green.reload=1", "no `green`"),
        ("compare duel.toml -b teal.reload=nan", "cannot be `nan`"),
        ("prove arena --write", "bundled"),
    ] {
        let ran = shell.run(line);
        assert!(ran.status == 1 && ran.err.contains(cause), "{line}: {}", ran.err);
    }
    crate::packs::short_pack(&shell, DUEL);
    assert!(shell.run("tune short --target 50 -o short/b.toml").err.contains("is being read"));
    shell.write("short/b.toml", DUEL.replace("[[player]]", "[[bot]]\npreset = 'grey'"));
    assert_eq!(
        shell.run("prove short --budget 0.2").status,
        1,
        "nobody can win a level with no player"
    );
    let ran = shell.run("tune duel.toml --target 99 --vary bots.score --runs 20 -o out.toml");
    assert!(ran.status == 1 && ran.out.contains("not reached") && !shell.path("out.toml").exists());
}
