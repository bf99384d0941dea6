use bankshot_levels::STARTER_LEVEL;

use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _};
use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;

use crate::DUEL;
use crate::window::{CTRL, Window, key_event};

fn playing(text: &str) -> Window {
    let mut window = Window::showing(text);
    window.key(Key::F5);
    window
}

#[test]
fn the_player_aims_fires_once_a_click_and_wins() {
    let mut window = playing(DUEL);
    window.drag(&[(10.5, 1.5); 12]);
    window.key(Key::Space);
    assert_eq!((window.arena().world().stats.shots, window.arena().world().mines.len()), (1, 1));
    window.frames(90);
    assert_eq!(window.arena().outcome(), Outcome::Won);
    window.press(CTRL, Key::R);
    assert_eq!(window.arena().outcome(), Outcome::Running);
}

#[test]
fn keys_drive_by_their_place_and_are_let_go_with_the_focus() {
    let mut window = playing(DUEL);
    // The key in the place of W, on a French keyboard.
    let (key, physical_key) = (Key::Z, Some(Key::W));
    window.send([Event::Key {
        key,
        physical_key,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    window.frames(30);
    let x = |window: &Window| window.arena().world().tanks[0].position().x;
    assert!(x(&window) > 2.8);
    window.send([Event::WindowFocused(false)]);
    let (tick, stopped_at) = (window.arena().tick(), x(&window));
    window.frames(10);
    assert_eq!(window.arena().tick(), tick);
    window.send([Event::WindowFocused(true)]);
    window.key(Key::P);
    window.frames(10);
    assert!(window.arena().tick() > tick);
    assert_eq!(x(&window), stopped_at);
}

#[test]
fn a_match_pauses_steps_and_slows() {
    let mut window = playing(DUEL);
    window.key(Key::P);
    let paused_at = window.arena().tick();
    window.key(Key::Period);
    window.key(Key::Period);
    assert_eq!(window.arena().tick(), paused_at + 2);
    window.key(Key::OpenBracket);
    window.key(Key::OpenBracket);
    window.key(Key::P);
    let resumed_at = window.arena().tick();
    window.frames(40);
    assert_eq!(window.arena().tick(), resumed_at + 10);
}

#[test]
fn a_match_is_the_same_at_any_frame_rate_with_overlays_on_or_off() {
    for (rate, overlays) in [(30, true), (60, false), (144, true)] {
        let builder = Harness::builder().with_step_dt(1.0 / rate as f32);
        let mut window = Window::built(builder, STARTER_LEVEL, Default::default());
        if !overlays {
            window.key(Key::F2);
            window.key(Key::F3);
        }
        window.send([Key::F5, Key::W, Key::D].map(|key| key_event(key, true)));
        window.frames(3 * rate - 1);
        assert_eq!(window.shows("Out of ricochets"), overlays);
        assert!(window.arena().tick().abs_diff(180) <= 1);
        let mut plain = window.level().start(MatchOptions::default());
        let input = Input { drive: 1.0, turn: 1.0, ..Input::default() };
        (0..window.arena().tick()).for_each(|_| plain.step(&[input], None));
        assert_eq!(window.arena().hash(), plain.hash());
    }
}

#[test]
fn editing_keys_do_nothing_to_the_document_during_a_match() {
    let mut window = Window::showing(DUEL);
    window.drag(&[(10.5, 1.5), (10.5, 2.5)]);
    let edited = window.level().clone();
    window.key(Key::F5);
    [Key::Delete, Key::Z, Key::ArrowUp].into_iter().for_each(|key| window.key(key));
    window.press(CTRL, Key::Z);
    assert_eq!(window.arena().world().tanks[1].position().y, 2.5);
    window.key(Key::F5);
    assert_eq!(*window.level(), edited);
}
