use bankshot::app::Host;
use bankshot::play::{AnyPlaytest as _, Playtest};
use bankshot::workbench::layout::{Layout, Pane};
use bankshot_levels::arena::ArenaLevel;
use bankshot_runtime::replay::MarkKind;
use bankshot_runtime::{Game as _, Outcome};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;
use glam::Vec2;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{CTRL, Window, key_event};

pub const SHY: &str = include_str!("../../../docs/examples/held-fire.toml");

impl Window {
    fn playtest(&self) -> &Playtest<ArenaLevel> {
        self.workspace().playtest.as_ref().unwrap()
    }

    /// Plays for a while, and pauses.
    fn after(text: &str, frames: usize) -> Self {
        let mut window = Self::showing(text);
        window.key(Key::F5);
        window.frames(frames);
        window.key(Key::P);
        window
    }

    fn catch_up(&mut self) {
        while self.playtest().is_catching_up() {
            self.frames(1);
        }
        self.frames(2);
    }

    pub fn drag_on_screen(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        self.send([Event::ModifiersChanged(modifiers)]);
        let moves = [0.3, 0.6, 1.0, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        let events = [Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false)]);
        events.for_each(|event| self.send([event]));
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
        self.frames(2);
    }

    /// On a timeline that spans its first ten seconds.
    fn scrub(&mut self, ticks: [u32; 2], modifiers: Modifiers) {
        let ruler = self.0.get_by_label("Time").rect();
        let [from, to] = ticks.map(|tick| ruler.lerp_inside(egui::vec2(tick as f32 / 600.0, 0.5)));
        self.drag_on_screen(from, to, modifiers);
    }
}

#[test]
fn a_tuner_finds_why_a_bot_held_fire_changes_it_beside_the_ghost_and_keeps_it() {
    let mut window = Window::after(SHY, 240);
    assert_eq!(window.arena().world().stats.shots, 0);
    window.click("Lane of Teal 1");
    assert!(window.shows("Held fire: the first leg passes too close to Grey 1"));

    window.scrub([200, 90], Modifiers::NONE);
    assert_eq!(window.arena().tick(), 90);
    window.click("Checks");
    window.click("Friend margin: 1 tile");
    let slider =
        window.0.get_by_role_and_label(egui::accesskit::Role::SpinButton, "Friend margin").rect();
    assert!(slider.bottom() < 2_370.0, "it must be scrolled into view");
    window.enter("Friend margin", "0.2");
    window.catch_up();
    let differs = window.playtest().first_difference().unwrap();
    assert!(differs > 90 && window.shows(&format!("First differs on tick {differs}")));

    window.key(Key::P);
    window.frames(100);
    let ghost = &window.playtest().ghost.as_ref().unwrap().game;
    assert_eq!(ghost.tick(), window.arena().tick());
    assert_eq!((ghost.world().stats.shots, window.arena().world().stats.shots), (0, 1));
    assert!(!window.document().is_unsaved());

    window.click("Keep");
    window.key(Key::F5);
    let margin = |window: &Window| window.selected().as_tank().unwrap().settings().friend_margin;
    assert_eq!(margin(&window), 0.2);
    window.press(CTRL, Key::Z);
    assert!(margin(&window) == 1.0 && !window.document().is_unsaved());
}

#[test]
fn tuning_survives_a_restart_and_is_not_dropped_unasked() {
    let mut window = Window::after(&SHY.replace("grey", "teal"), 20);
    window.click("Lane of Teal 1");
    window.click("Change every Teal");
    window.enter("Health", "7");
    window.press(CTRL, Key::R);
    let health: Vec<_> = window.arena().world().tanks.iter().map(|tank| tank.health).collect();
    assert_eq!(health, [1.0, 7.0, 7.0]);
    window.press(CTRL, Key::W);
    window.click("Keep them");
    window.click("Cancel");
    let health: Vec<_> = window.level().tanks().map(|(.., tank)| tank.settings().health).collect();
    assert_eq!(health, [1.0, 7.0, 7.0]);
}

#[test]
fn stepping_either_way_and_jumping_between_marks_show_what_play_showed() {
    let mut window = Window::after(DUEL, 260);
    let (end, hash) = (window.arena().tick(), window.arena().hash());
    window.key(Key::Comma);
    assert_eq!(window.arena().tick(), end - 1);
    window.key(Key::Period);
    assert_eq!(window.arena().hash(), hash);

    window.click("Lane of Green 1");
    ["Gun state", "Driving state"].into_iter().for_each(|kind| window.click(kind));
    window.key(Key::Home);
    window.press(CTRL, Key::ArrowRight);
    assert!(window.shows("Fired: the first leg reaches"));
    let shot = window.arena().tick();
    window.press(CTRL, Key::ArrowRight);
    assert_eq!(window.arena().world().stats.shots, 2);
    window.press(CTRL, Key::ArrowLeft);
    assert_eq!(window.arena().tick(), shot);
}

#[test]
fn a_wreck_and_a_shell_lead_to_the_decision_that_fired() {
    let mut window = Window::after(DUEL, 260);
    let shot = window.playtest().run.log().marks(1, MarkKind::Shot)[0].tick;
    window.drag(&[(1.5, 1.5)]);
    assert!(window.arena().tick() == shot && window.shows("Fired: the first leg reaches"));
    window.scrub([shot + 10; 2], Modifiers::NONE);
    window.drag(&[window.arena().world().shells[0].position().into()]);
    assert_eq!(window.arena().tick(), shot);
}

#[test]
fn a_row_lights_its_ray_and_a_ray_its_row() {
    let mut window = Window::after(SHY, 60);
    window.click("Lane of Teal 1");
    assert_eq!(window.workspace().bench.lit, None);
    window.0.get_by_label_contains("Barrel: ").hover();
    window.frames(2);
    let row = window.workspace().bench.lit.unwrap();
    window.point_at((10.5, 3.5));
    assert_eq!(window.workspace().bench.lit, None);
    window.point_at((10.5, 1.5));
    assert_eq!(window.workspace().bench.lit, Some(row));
}

#[test]
fn a_marked_stretch_loops() {
    let mut window = Window::after(SHY, 200);
    window.scrub([60, 90], Modifiers::SHIFT);
    window.key(Key::L);
    window.key(Key::P);
    let ticks = (0..100).map(|_| (window.frames(1), window.arena().tick()).1);
    let seen: std::collections::BTreeSet<_> = ticks.collect();
    assert!(seen.into_iter().eq(60..=90));
}

#[test]
fn recorded_inputs_carry_on_after_a_change_until_the_tuner_takes_over() {
    let mut window = Window::showing(SHY);
    window.send([key_event(Key::F5, true), key_event(Key::W, true)]);
    window.frames(59);
    window.send([key_event(Key::W, false), key_event(Key::P, true)]);
    let player = |window: &Window| window.arena().world().tanks[0].position();
    let reached = player(&window);
    window.key(Key::Home);
    window.drag(&[(1.5, 1.5), (1.5, 2.5), (1.5, 4.0)]);
    window.key(Key::End);
    window.catch_up();
    assert!(player(&window).distance(reached + Vec2::new(0.0, 2.5)) < 0.01);
    window.scrub([30; 2], Modifiers::NONE);
    let halfway = player(&window);
    window.key(Key::T);
    window.frames(30);
    assert_eq!(player(&window), halfway);
    window.click("Revert");
    assert_eq!(player(&window), reached);
}

#[test]
fn the_inspector_follows_a_picked_pair_along_the_timeline() {
    let mut window = Window::showing(&DUEL.replace("[1.5, 1.5]", "[3.5, 3.5]"));
    window.send([key_event(Key::F5, true), key_event(Key::W, true)]);
    window.frames(70);
    window.click("SAT inspector");
    window.click("Pick two shapes");
    window.drag(&[(6.7, 3.5)]);
    window.drag(&[(5.6, 3.5)]);
    // A tick's drive is 2.86 / 60 tiles.
    assert!(window.shows("All four overlap. Pushed by (-0.048, 0.000) along axis 1"));
    window.key(Key::Home);
    // From the nose at 3.5 + 0.39 to the wall at 6.
    assert!(
        window.shows("1. Along the length of Player 1: gap 2.110")
            && window.shows("no need to test")
    );
}

#[test]
fn the_probe_draws_in_the_editor_and_while_paused_and_changes_nothing() {
    let draws = |window: &Window, text: &str| {
        let mut shapes = window.0.output().shapes.iter();
        shapes.any(
            |it| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text().starts_with(text)),
        )
    };
    let mut window = Window::showing(DUEL);
    window.key(Key::R);
    window.drag(&[(4.0, 1.5), (5.0, 1.5), (6.0, 1.5)]);
    assert!(draws(&window, "hits Green 1 after 6.0 tiles"));
    window.key(Key::F5);
    window.key(Key::P);
    window.drag(&[(4.0, 3.5), (4.5, 3.5), (5.0, 3.5)]);
    // To the wall at 6 and back to the edge, less the shell's radius at each.
    assert!(draws(&window, "ends after 7.7 tiles"));
    assert!(!window.document().is_unsaved() && window.playtest().ghost.is_none());
}

#[test]
fn a_moment_kept_as_a_check_breaks_with_a_change_in_the_window_and_on_the_command_line() {
    let shell = Shell::new();
    let mut window = Window::opening(&shell.path("duel.toml"));
    window.key(Key::F5);
    window.frames(240);
    window.click("Lane of Green 1");
    window.scrub([170, 230], Modifiers::SHIFT);
    window.click("Checks");
    window.click("Add check");
    window.wait_for("All hold");
    window.key(Key::F5);
    window.press(CTRL, Key::S);
    assert!(shell.text("duel.toml").starts_with(DUEL) && shell.run("verify duel.toml").status == 0);

    window.enter("Wake time", "9");
    window.key(Key::Escape);
    assert!(window.shows("Not run since the last change"));
    window.click("Run all checks");
    window.wait_for("Green 1 fires from 2.8 s to 3.8 s: it did not fire");
    window.press(CTRL, Key::S);
    let verified = shell.run("verify duel.toml");
    assert!(verified.status == 1 && verified.out.starts_with("broken: Green 1 fires"));
    assert_eq!(shell.json("check duel.toml")["problems"][0]["kind"], "broken-check");

    window.click("Watch Green 1 fires from 2.8 s to 3.8 s");
    window.catch_up();
    assert!((170..=230).contains(&window.playtest().now()) && window.shows("Asleep for another"));
}

#[test]
fn a_replay_is_saved_opened_and_watched_and_never_written_over() {
    let shell = Shell::new();
    let mut window = Window::opening(&shell.path("duel.toml"));
    window.key(Key::F5);
    window.drag(&[(10.5, 1.5)]);
    window.frames(120);
    window.press(CTRL, Key::E);
    let hash = window.arena().hash();
    window.type_over("win");
    assert_eq!(shell.run("verify win.replay").status, 0);

    window.press(CTRL, Key::O);
    window.pick_file("win.replay");
    window.frames(300);
    assert_eq!((window.arena().hash(), window.arena().outcome()), (hash, Outcome::Won));
    assert_eq!(window.document().path(), None);
}

#[test]
fn a_replay_from_other_rules_says_so_and_plays_to_its_end() {
    let shell = Shell::new();
    shell.run("sim duel.toml --record old.replay");
    shell.unpack_and_replace("old.replay", "wake_time = 3", "wake_time = 1");
    let verified = shell.run("verify old.replay");
    assert!(verified.status == 1 && verified.out.starts_with("Differs: tick "), "{}", verified.out);
    let mut window = Window::opening(&shell.path("old.replay"));
    // A new window may be told that it has no focus yet.
    window.send([Event::WindowFocused(false)]);
    window.frames(169);
    assert!(
        window.shows("Overlays and resuming need matching rules")
            && !window.playtest().can_take_over()
    );
    assert_eq!(window.arena().outcome(), Outcome::Running);
    window.frames(200);
    assert_eq!(window.arena().outcome(), Outcome::Lost);
}

#[test]
fn panes_dock_and_stay_where_they_were_put() {
    let shell = Shell::new();
    let start = || {
        let host = Host { settings_file: Some(shell.path("new/settings.json")), ..Host::default() };
        let mut window = Window::built(Harness::builder().with_step_dt(1.0 / 60.0), DUEL, host);
        window.key(Key::F5);
        window
    };
    let tab = |window: &Window, name| window.0.get_by_label(name).rect().center();
    let mut window = start();
    window.drag_on_screen(
        tab(&window, "Plots"),
        tab(&window, "Legend") + egui::vec2(70.0, 0.0),
        Modifiers::NONE,
    );
    window.frames(30);
    assert!(tab(&window, "Plots").y < 100.0);
    assert!(tab(&start(), "Plots").distance(tab(&window, "Plots")) < 1.0);

    shell.write("new/settings.json", "{ damaged");
    let mut window = start();
    window.click("Checks");
    assert_eq!(shell.text("new/settings.json"), "{ damaged");
}

#[test]
fn a_stored_layout_gains_the_panes_that_it_lacks_and_loses_its_repeats() {
    let stored = r#"{"row": [[1, {"pane": "match"}], [0, {"tabs": {"active": 7, "tabs": [{"pane": "match"}]}}]]}"#;
    let tree = serde_json::from_str::<Layout>(stored).unwrap().tree();
    let panes: Vec<&Pane> =
        tree.tiles.iter().filter_map(|(id, _)| tree.tiles.get_pane(id)).collect();
    assert_eq!((panes.len(), panes.iter().filter(|it| ***it == Pane::Match).count()), (8, 1));
}
