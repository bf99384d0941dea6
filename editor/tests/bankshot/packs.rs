//! Packs from the editor to the library to the results screen.

use bankshot::app::{Host, Screen};
use bankshot::campaign::{Campaign, Phase};
use bankshot::library::progress::{LevelKey, Progress};
use bankshot_levels::arena::ArenaLevel;
use bankshot_levels::pack::Pack;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window};

impl Window {
    /// As the app starts with no file, for a user whose folders are the shell's.
    pub fn at_home(shell: &Shell) -> Self {
        let host = Host {
            data_folder: Some(shell.path("data/bankshot")),
            settings_file: Some(shell.path("settings.json")),
            ..Host::default()
        };
        let mut window = Self::built(Harness::builder().with_step_dt(1.0 / 30.0), DUEL, host);
        window.0.state_mut().open(shell.path("duel.toml"));
        window.frames(1);
        window.0.state_mut().folder = shell.path("");
        window.0.state_mut().screen = Screen::Home;
        window.wait_for("Drop a pack here");
        window
    }

    pub fn campaign(&self) -> &Campaign {
        self.0.state().campaign.as_ref().unwrap()
    }

    pub fn match_in_campaign(&self) -> &bankshot_runtime::games::arena::Arena {
        let playtest = (&*self.campaign().game as &dyn std::any::Any)
            .downcast_ref::<bankshot::play::Playtest<ArenaLevel>>();
        &playtest.unwrap().showing.game
    }

    pub fn until(&mut self, phase: Phase) {
        assert!(
            (0..900).any(|_| (self.frames(1), self.campaign().phase == phase).1),
            "{phase:?} never came"
        );
        self.frames(2);
    }

    pub fn click_like(&mut self, label: &str) {
        self.0.get_all_by_label_contains(label).last().unwrap().click();
        self.frames(3);
    }

    fn level_names(&self) -> Vec<&str> {
        self.0
            .state()
            .pack
            .as_ref()
            .unwrap()
            .pack()
            .levels
            .iter()
            .map(|level| level.name())
            .collect()
    }
}

pub fn short_pack(shell: &Shell, second_level: &str) {
    std::fs::create_dir_all(shell.path("short")).unwrap();
    shell.write(
        "short/pack.toml",
        "format = 1\nname = 'Short'\nlives = 2\nlevels = ['a.toml', 'b.toml']",
    );
    shell.write("short/a.toml", DUEL);
    shell.write("short/b.toml", second_level);
    assert_eq!(shell.run("install short").status, 0);
}

#[test]
fn a_player_loses_a_life_finishes_a_pack_and_finds_the_progress_kept_through_an_update() {
    let (shell, second) =
        (Shell::new(), DUEL.replace("'Duel'", "'Second'").replace("'green'", "'teal'\nspeed = 0"));
    short_pack(&shell, &second);
    let mut window = Window::at_home(&shell);
    window.click("Short: 2 levels");
    window.key(Key::Enter);
    assert!(window.shows("MISSION 1") && window.shows("Destroy 1 enemy tank"));
    window.until(Phase::Aftermath);
    assert!(window.shows("Mission failed") && window.campaign().lives == 1);
    for _ in 0..2 {
        window.until(Phase::Playing);
        window.drag(&[(10.5, 1.5)]);
        window.until(Phase::Aftermath);
        assert!(window.shows("Mission cleared"));
    }
    window.until(Phase::Results { finished: true });
    assert!(
        ["Pack complete", "Green", "Teal", "Score 12"].into_iter().all(|text| window.shows(text))
    );
    window.click("Leave the game");
    assert!(window.shows("Short: 2 of 2 cleared, best score 12"));

    short_pack(&shell, &second.replace("[10.5, 1.5]", "[10.5, 4.5]"));
    let mut window = Window::at_home(&shell);
    window.click("Short: 2 of 2 cleared, best score 12");
    let has_time = |name| {
        window.0.get_by_label_contains(name).accesskit_node().label().unwrap().contains("0:01")
    };
    assert_eq!([has_time("1. Duel"), has_time("2. Second")], [true, false]);
}

#[test]
fn the_last_life_ends_the_game_and_pause_holds_it() {
    let shell = Shell::new();
    short_pack(&shell, DUEL);
    let mut window = Window::at_home(&shell);
    window.click("Short: 2 levels");
    window.click("Play the pack");
    window.frames(12);
    window.point_at((3.0, 5.0));
    window
        .send([true, false].map(|it| window.button(egui::PointerButton::Primary, (3.0, 5.0), it)));
    window.frames(3);
    assert_eq!(
        (window.campaign().phase, window.match_in_campaign().world().stats.shots),
        (Phase::Playing, 0),
        "a tap skips the banner and no more"
    );
    window.send([egui::Event::WindowFocused(false)]);
    window.send([egui::Event::WindowFocused(true)]);
    window.frames(400);
    assert!(window.shows("Paused") && window.campaign().lives == 2);
    window.key(Key::Escape);
    window.until(Phase::Results { finished: false });
    assert!(window.shows("Game over"));
    window.click("Play again");
    assert_eq!((window.campaign().lives, window.campaign().phase), (2, Phase::Banner));
}

#[test]
fn a_pack_is_built_exported_and_installed_and_plays_for_someone_else() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    window.click("New pack");
    window.click("Pack name");
    window.type_over("Grüße");
    window.click("Edit level");
    window.click("Brown");
    window.drag(&[(9.5, 8.5)]);
    window.click("Back to the pack");
    window.click("Duplicate level");
    window.click("Level name");
    window.type_over("Opener");
    window.click("Earlier");
    window.click("Add from a file…");
    window.pick_file("duel.toml");
    assert_eq!(window.level_names(), ["Opener", "Duel", "Untitled"]);
    let card = |window: &Window, label| window.0.get_by_label_contains(label).rect().center();
    window.drag_on_screen(card(&window, "2. Duel"), card(&window, "3. Untitled"), Modifiers::NONE);
    window.click("Remove level");
    assert_eq!(window.level_names(), ["Opener", "Untitled"]);
    window.press(CTRL, Key::Z);
    assert_eq!(window.level_names(), ["Opener", "Untitled", "Duel"]);
    window.press(CTRL, Key::W);
    window.click("Cancel");
    window.press(CTRL, Key::S);
    window.type_over("mine");
    assert!(!window.0.state().is_unsaved() && shell.text("mine/duel.toml") == DUEL);
    window.click("Remove level");
    window.click("Add from a file…");
    window.pick_file("duel.toml");
    window.press(CTRL, Key::S);
    assert!(
        shell.path("mine/opener.toml").exists() && shell.path("mine/duel-2.toml").exists(),
        "a removed level's file is never used again"
    );
    window.click("Export the zip…");
    window.type_over("gift");

    let friend = Shell::new();
    friend.write("gift.zip", shell.bytes("gift.zip"));
    let mut window = Window::at_home(&friend);
    window.click("Install a pack…");
    window.pick_file("gift.zip");
    window.wait_for("Grüße: 3 levels");
    window.click("Play the pack");
    window.until(Phase::Playing);
    window.drag(&[(9.5, 8.5)]);
    window.until(Phase::Aftermath);
    assert!(window.shows("Mission cleared"));
}

#[test]
fn a_broken_pack_shows_its_error_and_can_be_removed_while_the_rest_are_searched() {
    let shell = Shell::new();
    short_pack(&shell, DUEL);
    shell.write("data/bankshot/packs/bad.zip", "not a zip");
    let mut window = Window::at_home(&shell);
    window.click_like("This pack is broken");
    assert!(window.shows("bad.zip: cannot read it"));
    window.click("Remove…");
    window.click("Remove");
    assert!(!shell.path("data/bankshot/packs/bad.zip").exists() && !window.shows("broken"));
    window.click("Packs");
    window.type_over("ENDLESS");
    assert!(window.shows("Waves: 3 levels") && !window.shows("Short: "));
    window.click("Open a copy in the editor");
    assert_eq!(window.level_names(), ["Open field", "The keep", "Prism"]);
}

#[test]
fn progress_from_two_running_copies_adds_up_and_a_damaged_file_is_kept() {
    let (shell, pack) = (Shell::new(), Pack::bundled("arena").unwrap());
    let (data, keys) =
        (shell.path(""), pack.levels.iter().map(|it| LevelKey::of(it)).collect::<Vec<_>>());
    std::fs::create_dir(shell.path("progress")).unwrap();
    shell.write("progress/p.json", "{ cut");
    std::thread::scope(|scope| {
        for half in keys.chunks(15) {
            scope.spawn(|| {
                half.iter().for_each(|key| {
                    _ = Progress::update(&data, "p", |it| it.add(key, Some(60), 1, 1)).unwrap()
                })
            });
        }
    });
    let progress = Progress::update(&data, "p", |it| it.add(&keys[0], Some(90), 0, 0)).unwrap();
    assert!(keys.iter().all(|key| progress.best_ticks(key) == Some(60)));
    assert_eq!(shell.text("progress/p.json.bak"), "{ cut");
}

/// Progress is stored under these, so they must never change for the same level.
#[test]
fn stored_progress_is_found_by_the_same_names() {
    let shell = Shell::new();
    let pack = Pack::open(&shell.path("duel.toml")).unwrap();
    assert_eq!(
        (pack.id(), format!("{:016x}", pack.levels[0].fingerprint())),
        ("duel-cc270d50".to_owned(), "3a7b5e8eb31fbd58".to_owned())
    );
}

#[test]
fn every_command_takes_a_pack_and_a_level_of_it() {
    let shell = Shell::new();
    for line in [
        "convert arena folder",
        "convert folder all.zip",
        "convert all.zip last.toml --level 30",
        "check arena folder all.zip last.toml",
    ] {
        let ran = shell.run(line);
        assert_eq!((ran.status, &*ran.err), (0, ""), "{line}");
    }
    assert_eq!(shell.json("info all.zip"), shell.json("info arena"));
    assert_eq!(shell.json("info arena")["levels"].as_array().unwrap().len(), 30);
    assert_eq!(
        shell.json("sim last.toml --immortal --ticks 2400"),
        shell.json("sim arena --level 30 --immortal --ticks 2400 --record last.replay")
    );
    assert_eq!(shell.run("verify last.replay").status, 0);
    assert_eq!(
        [
            shell.run("convert folder folder/01-wake-up-call.toml --level 2").status,
            shell.run("convert folder/pack.toml folder").status
        ],
        [1, 1]
    );
    assert!(
        shell.run("convert arena one.toml").err.contains("--level")
            && shell.run("sim waves --level 4").err.contains("holds 3 levels")
    );
}

#[test]
fn a_switch_is_linked_on_the_canvas_and_a_bots_settings_become_a_preset() {
    let mut window = Window::showing(DUEL);
    window.click("Door");
    window.drag(&[(8.0, 3.0), (8.0, 6.0)]);
    window.click("Switch");
    window.drag(&[(2.5, 4.5)]);
    let above = 0.45 + 2.4 * 9.0 / window.0.state().viewing.camera.view().scale;
    for target in [(8.0, 4.0), (10.5, 1.5), (10.5, 1.5), (10.5, 1.5)] {
        window.drag(&[(2.5, 4.5 - above), (8.0, 4.0), target]);
    }
    assert_eq!(window.level().pieces().map(|(_, it)| it.signal).collect::<Vec<_>>(), [0, 1, 1, 1]);
    window.settle();
    assert!(window.workspace().editor.problems().is_empty());

    window.key(Key::S);
    window.drag(&[(10.5, 1.5)]);
    window.click("New preset");
    window.type_over("Late Riser");
    window.click("Create");
    window.click("Own Late riser");
    window.drag(&[(10.5, 4.5)]);
    window.enter("Health", "4");
    window.click("Update every Late riser");
    let bots = window.level().tanks().skip(1).map(|(.., it)| {
        (it.preset_name(), it.settings().health, it.settings().wake_time, it.overrides.is_empty())
    });
    assert_eq!(bots.collect::<Vec<_>>(), [("late_riser", 4.0, 3.0, true); 2]);
}

#[test]
fn damaged_settings_and_progress_are_reported_and_left_alone() {
    let shell = Shell::new();
    let progress = format!("data/bankshot/progress/{}.json", Pack::bundled("arena").unwrap().id());
    std::fs::create_dir_all(shell.path("data/bankshot/progress")).unwrap();
    [&progress, "settings.json"].iter().for_each(|name| shell.write(name, "{ cut"));
    let window = Window::at_home(&shell);
    assert!(
        window.shows("Your progress cannot be read")
            && window.shows("settings.json: it cannot be read")
    );
    assert_eq!([shell.text(&progress), shell.text("settings.json")], ["{ cut"; 2]);
}

#[test]
fn the_arrows_choose_a_pack() {
    let mut window = Window::at_home(&Shell::new());
    [Key::ArrowRight, Key::Enter].into_iter().for_each(|key| window.key(key));
    assert_eq!(window.campaign().pack.about.name, "Artillery");
}
