//! Hover in the window, and the 3D picture.

use bankshot::app::Workspace;
use bankshot::draw::{Diorama, Lens, Row};
use bankshot::play::AnyPlaytest as _;
use bankshot_levels::hover::{Deck, HoverLevel};
use bankshot_runtime::Game as _;
use bankshot_runtime::games::hover::Hover;
use egui::{Color32, Key};
use glam::{IVec2, Vec2, Vec3};

use crate::command_line::Shell;
use crate::window::{Window, key_event};

fn duel() -> String {
    let pieces = "player = [{ at = [10, 30] }, { at = [50, 30], heading = 180 }]\ntower = [{ at = [30, 50], size = [3, 3] }]";
    format!(
        "format = 1\ngame = 'hover'\n{pieces}\n[platform]\ntiles = '''\n{}'''",
        ("#".repeat(60) + "\n").repeat(60)
    )
}

impl Window {
    fn deck(&self) -> &Workspace<HoverLevel> {
        self.0.state().workspace().unwrap()
    }
    fn hover(&self) -> &Hover {
        &self.deck().playtest.as_ref().unwrap().showing.game
    }
}

/// Against a ray through each pixel.
#[test]
fn faces_that_cut_through_each_other_and_the_camera_hide_each_other_rightly() {
    let lens =
        Lens::looking(Vec3::new(0.3, 2.0, 0.1), Vec3::new(10.0, 1.0, 1.0), Vec2::new(120.0, 80.0));
    let planes = [
        (Vec3::new(8.0, 1.0, 0.0), Vec3::new(-1.0, 0.2, 0.6), 3.0),
        (Vec3::new(8.0, 2.0, 1.0), Vec3::new(-1.0, 0.1, -0.9), 3.0),
        (Vec3::new(2.0, 0.0, 0.0), Vec3::Y, 7.0),
    ];
    let (mut scene, colours) = (Diorama::new(lens), [Color32::RED, Color32::GREEN, Color32::BLUE]);
    for ((middle, normal, half), colour) in planes.into_iter().zip(colours) {
        let (u, v) = normal.normalize().any_orthonormal_pair();
        scene.face(
            &[u + v, u - v, -u - v, v - u].map(|it| middle + it * half),
            normal.normalize(),
            || colour,
        );
    }
    let image = scene.render(|row: Row<'_>| row.nearness.fill(0.0));
    let expected = |index: usize| {
        let ray = lens.ray(Vec2::new((index % 120) as f32, (index / 120) as f32) + 0.5);
        let hits =
            planes.into_iter().zip(colours).filter_map(|((middle, normal, half), colour)| {
                let (depth, (u, v)) = (
                    normal.dot(middle - lens.eye) / normal.dot(ray),
                    normal.normalize().any_orthonormal_pair(),
                );
                (depth > 0.0
                    && [u, v].iter().all(|it| it.dot(lens.eye + ray * depth - middle).abs() < half))
                .then_some((depth, colour))
            });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Color32::BLACK, |it| it.1)
    };
    assert!(colours.iter().all(|it| image.pixels.contains(it)));
    assert!(
        image
            .pixels
            .iter()
            .enumerate()
            .filter(|(index, colour)| expected(*index) != **colour)
            .count()
            < 5
    );
}

#[test]
fn the_editor_shapes_the_platform_and_mirrors_a_ramp_with_its_slope() {
    let mut window = Window::showing(&duel());
    window.key(Key::M);
    window.click("Ramp");
    window.drag(&[(5.0, 10.0), (20.0, 10.0)]);
    window.click("Heavy tower");
    window.drag(&[(10.0, 40.0), (12.0, 45.0)]);
    window.enter("Height", "3");
    window.key(Key::E);
    window.drag(&[(2.0, 57.0)]);
    let level = window.deck().desk.document.content();
    let blocks: Vec<_> =
        level.blocks().map(|(piece, it)| (piece.at.x, piece.degrees, it.cubes())).collect();
    assert_eq!(
        blocks,
        [(30.0, 0.0, 63), (11.0, 0.0, 30), (49.0, 0.0, 70), (12.5, 0.0, 0), (47.5, 180.0, 0)]
    );
    assert_eq!(
        [2, 30, 57].map(|x| level.platform.get(IVec2::new(x, 57)).unwrap()),
        [Deck::Void, Deck::Floor, Deck::Void]
    );
}

#[test]
fn two_players_fight_on_one_keyboard_and_the_nuke_is_scrubbed_backwards() {
    let mut window = Window::showing(&duel());
    window.key(Key::F5);
    window.enter("Players", "2");
    window.send([Key::Enter, Key::F].map(|it| key_event(it, true)));
    window.frames(28);
    window.send([Key::Enter, Key::F].map(|it| key_event(it, false)));
    window.frames(20);
    assert_eq!([0, 1].map(|it| window.hover().state().tanks[it].health), [900, 950]);
    window.send([Key::L, Key::Q].map(|it| key_event(it, true)));
    window.frames(20);
    let tanks = &window.hover().state().tanks;
    assert!(tanks[0].velocity.z > 3.0 && tanks[1].pose.heading().y > 0.3);

    let before = window.hover().tick();
    window.key(Key::PageUp);
    window.frames(10);
    assert_eq!(window.hover().loose_cubes().count(), 63);
    window.key(Key::P);
    (before..window.hover().tick()).for_each(|_| window.key(Key::Comma));
    assert_eq!(
        (window.hover().loose_cubes().count(), window.deck().playtest.as_ref().unwrap().now()),
        (0, before)
    );
}

#[test]
fn the_mouse_scheme_turns_towards_the_pointer_and_a_bot_is_explained_on_the_plan() {
    let mut window = Window::showing(&duel());
    window.key(Key::F10);
    window.click("WASD and mouse");
    window.key(Key::Escape);
    window.key(Key::F5);
    window.send([egui::Event::PointerMoved(egui::pos2(1_000.0, 600.0)), key_event(Key::W, true)]);
    window.frames(20);
    let me = &window.hover().state().tanks[0];
    assert!(me.velocity.x > 3.0 && me.pose.heading().y > 0.2);
    window.key(Key::P);
    window.click("Plan");
    let rival = window.hover().state().tanks[1].pose.at;
    window.drag(&[(rival.x, rival.z)]);
    assert!(window.shows("it sees Player 1") && window.shows("Circling its target"));
}

#[test]
fn the_command_line_serves_it_with_no_display() {
    let shell = Shell::new();
    shell.write("map.toml", duel());
    assert_eq!(shell.json("info hover --level 1")["levels"][0]["cubes"], 1_568);
    assert_eq!(shell.json("sim map.toml --record a.replay")["winner"], "Rival 2");
    for line in [
        "verify a.replay",
        "render map.toml -o a.png --tick 90 --overlay sat,rays",
        "convert hover copy",
        "fairness map.toml --runs 2",
    ] {
        assert_eq!(shell.run(line).status, 0, "{line}");
    }
    assert_eq!(shell.json("info copy"), shell.json("info hover"));
    shell.write("map.toml", duel().replace("[3, 3]", "[30, 30]"));
    assert!(shell.run("check map.toml").out.contains("4000 cubes"));
}
