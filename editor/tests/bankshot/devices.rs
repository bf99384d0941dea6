//! Controls, the camera and sound.

use bankshot::campaign::Phase;
use bankshot::play::pads::Pad;
use bankshot::sound::{Cue, Mixer, SAMPLE_RATE, Volumes};
use egui::Key;
use glam::Vec2;

use crate::DUEL;
use crate::command_line::Shell;
use crate::window::{Window, key_event};

#[test]
fn two_people_share_the_keyboard_and_the_round_goes_to_the_survivor() {
    let shell = Shell::new();
    let rivals = DUEL
        .replace("[[bot]]\npreset = 'green'", "[[player]]\nteam = 'red'")
        .replace("wake_time = 3", "");
    shell.write("rivals.toml", rivals);
    shell.run("install rivals.toml");
    let mut window = Window::at_home(&shell);
    window.click("Duel: 1 level");
    window.key(Key::Enter);
    window.until(Phase::Playing);
    window.send([
        key_event(Key::W, true),
        key_event(Key::ArrowUp, true),
        key_event(Key::Period, true),
    ]);
    window.send([key_event(Key::Period, false), key_event(Key::Comma, true)]);
    window.send([key_event(Key::Comma, false)]);
    window.frames(10);
    let tanks = &window.match_in_campaign().world().tanks;
    assert!(tanks[0].position().x > 2.5 && tanks[1].position().x < 9.5);
    window.key(Key::Enter);
    window.until(Phase::Aftermath);
    assert!(window.shows("Round to Player 2") && window.campaign().rounds_won == [0, 1, 0, 0]);
}

#[test]
fn a_rebound_key_and_eight_way_steering_are_remembered_and_drive() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    window.key(Key::F10);
    window.click("Eight-way");
    window.click("Fixed to the hull");
    window.click("Back key");
    window.key(Key::L);
    window.click("Close");

    let mut window = Window::at_home(&shell);
    window.key(Key::F5);
    window.send([key_event(Key::L, true)]);
    window.frames(35);
    let pose = window.arena().world().tanks[0].pose;
    assert!(pose.position.y > 3.5 && pose.position.x < 2.0 && pose.turret.y > 0.99, "{pose:?}");
    assert!(
        !window.workspace().playtest.as_ref().unwrap().looping,
        "L is no shortcut while it drives"
    );
}

#[test]
fn a_gamepad_drives_aims_fires_once_a_press_and_pauses() {
    let mut window = Window::showing(DUEL);
    window.key(Key::F5);
    let mut hold = |sticks, button: &str| {
        window.0.state_mut().viewing.pads =
            vec![Pad { sticks, buttons: [button.to_owned()].into() }];
        window.frames(20);
        (window.arena().world().clone(), window.workspace().playtest.as_ref().unwrap().clock.paused)
    };
    let (world, _) = hold([Vec2::NEG_Y, Vec2::Y], "RightTrigger2");
    assert!(world.stats.shots == 1 && world.tanks[0].position().x > 2.0);
    let (world, paused) = hold([Vec2::splat(0.1); 2], "South");
    assert!(
        world.tanks[0].pose.turret.y > 0.99 && world.tanks[0].velocity() == Vec2::ZERO && !paused
    );
    assert!(hold([Vec2::ZERO; 2], "Start").1);
}

#[test]
fn the_camera_follows_on_a_level_too_large_to_show() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    let long = DUEL
        .replace("............\n", &(".".repeat(200) + "\n"))
        .replace("......#.....", &".".repeat(200));
    let level = bankshot_levels::file::Opened::from_text(
        &long.replace("[1.5, 1.5]", "[60.5, 4.5]").replace("= 3", "= 99"),
    )
    .unwrap();
    window.0.state_mut().play_pack(bankshot_levels::pack::Pack::of_level(level), 0, 0);
    window.until(Phase::Playing);
    window.send([key_event(Key::W, true)]);
    window.frames(150);
    let (view, player) = (
        window.0.state().viewing.camera.view(),
        window.match_in_campaign().world().tanks[0].position(),
    );
    assert!(player.x > 74.0 && (view.centre.x - player.x).abs() < 1.0 && view.scale > 30.0);
}

/// The loudness of each side over a time, and the highest sample.
fn listen(mixer: &mut Mixer, seconds: f32) -> ([f32; 2], f32) {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    mixer.fill(&mut samples);
    let loudness = [0, 1].map(|side| {
        (samples.iter().skip(side).step_by(2).map(|it| it * it).sum::<f32>() * 2.0
            / samples.len() as f32)
            .sqrt()
    });
    (loudness, samples.iter().fold(0.0, |most, it| it.abs().max(most)))
}

#[test]
fn sounds_overlap_pan_end_and_never_clip() {
    let mut mixer = Mixer::default();
    for cue in Cue::ALL {
        mixer.play((cue, -1.0));
        let ([left, right], _) = listen(&mut mixer, 0.1);
        assert!(left > 0.02 && left > 1.5 * right, "{cue:?}: {left}");
        listen(&mut mixer, 2.0);
        assert_eq!(listen(&mut mixer, 0.1).1, 0.0);
    }
    mixer.play((Cue::Blast, 0.0));
    listen(&mut mixer, 0.01);
    mixer.play((Cue::Ricochet, 0.0));
    listen(&mut mixer, 0.2);
    assert!(listen(&mut mixer, 0.1).0[0] > 0.02, "the blast outlasts the ricochet");
    for cue in Cue::ALL.repeat(8) {
        mixer.play((cue, 0.0));
        assert!(listen(&mut mixer, 0.002).1 <= 1.0);
    }
    mixer.volumes = Volumes { effects: 0.0, music: 0.0 };
    assert_eq!(listen(&mut mixer, 0.1).1, 0.0);
    mixer.volumes.music = 1.0;
    assert!((0..20).all(|_| listen(&mut mixer, 2.0).0[0] > 0.02), "the music loops without a gap");
}
