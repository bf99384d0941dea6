//! Artillery in the window and on the command line.

use bankshot::app::Workspace;
use bankshot::campaign::Phase;
use bankshot_levels::artillery::{ArtilleryLevel, Soil};
use bankshot_runtime::games::artillery::Artillery;
use bankshot_runtime::{Game as _, Outcome};
use egui::Key;
use glam::IVec2;

use crate::command_line::Shell;
use crate::window::{CTRL, Window, key_event};

const DUEL: &str = "format = 1\ngame = 'artillery'\nrules = { most_wind = 0, draw_lots = false }\nplayer = [{ at = [200, 450], health = 300 }]
bot = [{ at = [700, 450], preset = 'marksman' }]\nterrain = { columns = '1200x 450a 200e' }";

impl Window {
    fn range(&self) -> &Workspace<ArtilleryLevel> {
        self.0.state().workspace().unwrap()
    }
    fn map(&self) -> &ArtilleryLevel {
        self.range().desk.document.content()
    }
    fn battle(&self) -> &Artillery {
        &self.range().playtest.as_ref().unwrap().showing.game
    }
    fn soil(&self, x: i32, y: i32) -> Soil {
        self.map().terrain.get(IVec2::new(x, y)).unwrap()
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.send([key_event(key, true)]);
        self.frames(frames - 1);
        self.send([key_event(key, false)]);
    }
}

#[test]
fn terrain_is_painted_with_a_round_brush_mirrored_erased_generated_and_imported() {
    let (shell, mut window) = (Shell::new(), Window::showing(DUEL));
    window.key(Key::M);
    window.click("Rock");
    window.drag(&[(100.5, 100.5), (300.5, 200.5)]);
    assert_eq!(
        [(200, 150), (999, 150), (100, 82), (84, 84), (200, 180)].map(|(x, y)| window.soil(x, y)),
        [Soil::Rock, Soil::Rock, Soil::Rock, Soil::Air, Soil::Air]
    );
    window.key(Key::E);
    window.drag(&[(600.0, 460.0), (750.0, 445.0)]);
    assert_eq!(
        (window.soil(700, 455), window.map().tanks().count()),
        (Soil::Air, 2),
        "the eraser spares a tank that it did not start on"
    );

    window.click("Next seed");
    assert_eq!(window.map().terrain, window.map().terrain.mirrored());
    let mut picture = tiny_skia::Pixmap::new(600, 300).unwrap();
    picture.fill_rect(
        tiny_skia::Rect::from_ltrb(0.0, 200.0, 600.0, 300.0).unwrap(),
        &Default::default(),
        Default::default(),
        None,
    );
    shell.write("land.png", picture.encode_png().unwrap());
    window.0.state_mut().folder = shell.path("");
    window.click("Import a PNG…");
    window.pick_file("land.png");
    assert!(
        window.soil(5, 200) == Soil::Earth
            && window.map().tanks().values().all(|it| it.at.y == 200.0)
    );
    (0..3).for_each(|_| window.press(CTRL, Key::Z));
    assert_eq!([window.soil(200, 150), window.soil(700, 455)], [Soil::Rock, Soil::Earth]);
}

#[test]
fn a_buried_tank_is_put_on_the_ground_and_given_a_shell_of_the_levels_own() {
    let mut window = Window::showing(DUEL);
    window.click("Name of the new shell");
    window.type_over("Plum");
    window.click("Add a shell");
    window.click("Sapper");
    window.drag(&[(1000.0, 560.0)]);
    window.wait_for("Sapper 1 starts buried");
    window.click_like("Put it on the ground");
    window.click("Shell 2");
    window.click("Plum");
    let sapper = window.map().tanks().values().last().unwrap();
    assert_eq!(
        (sapper.at.y, sapper.shells()),
        (450.0, ["light", "plum", "special"].map(String::from).into())
    );
}

#[test]
fn a_person_drives_aims_fires_loses_and_rewinds_to_see_why() {
    let mut window = Window::showing(DUEL);
    window.key(Key::F5);
    window.hold(Key::D, 40);
    window.hold(Key::W, 10);
    window.click("Heavy shell");
    assert_eq!(window.battle().state().tanks[0].slot, 1);
    window.key(Key::Num3);
    window.hold(Key::Space, 18);
    let me = &window.battle().state().tanks[0];
    assert_eq!(
        (me.at.x, me.angle.round(), me.last_power, me.cooling),
        (230.0, 32.0, Some(25.0), [0, 0, 2])
    );
    assert!(window.shows("last 25") && window.shows("Player 1 +13"));

    (0..4_000)
        .take_while(|_| {
            window.frames(1);
            window.battle().outcome() == Outcome::Running
        })
        .count();
    window.frames(2);
    assert!(window.shows("Marksman 1 wins"));
    window.key(Key::P);
    let wreck = window.battle().state().tanks[0].at;
    window.drag(&[(wreck.x, wreck.y - 10.0)]);
    window.frames(3);
    assert!(
        window.battle().state().tanks[0].is_alive()
            && window.shows("hits Player 1")
            && window.shows("Wind reading: 96%")
    );
}

#[test]
fn two_people_on_a_map_with_bots_play_for_rounds_with_the_same_keys() {
    let shell = Shell::new();
    shell.write(
        "map.toml",
        DUEL.replace("preset = 'marksman'", "health = 1").replace("[700, 450]", "[1190, 450]"),
    );
    assert_eq!(shell.run("install map.toml").status, 0);
    let mut window = Window::at_home(&shell);
    window.click("Untitled: 1 level");
    window.click("2 players");
    window.click("Play the pack");
    window.until(Phase::Playing);
    window.hold(Key::Space, 8);
    window.frames(90);
    window.hold(Key::D, 40);
    window.until(Phase::Aftermath);
    assert!(window.shows("Round to Player 1"));
}

#[test]
fn fairness_and_every_other_command_serve_it() {
    let (shell, mut window) = (Shell::new(), Window::showing(DUEL));
    shell.write("map.toml", DUEL);
    let first =
        shell.json("fairness map.toml --runs 20")["starts"][0]["win_rate"].as_f64().unwrap();
    window.key(Key::F6);
    window.click("Fairness");
    window.enter("Matches", "20");
    window.click("Measure the fairness");
    window.wait_for(&format!("Start 1 wins {:.0}%", first * 100.0));

    assert_eq!(shell.json("info map.toml")["levels"][0]["earth"], 240_000);
    for line in [
        "sim map.toml --player expert --record a.replay --trace t.jsonl --table rays",
        "verify a.replay",
        "render map.toml -o a.png --tick 1900 --overlay sat,rays",
        "tournament map.toml --presets rookie,sapper --runs 2",
        "check artillery",
    ] {
        assert_eq!(shell.run(line).status, 0, "{line}");
    }
    assert!(
        shell.text("t.jsonl").contains("\"verdict\":\"hits\"")
            && shell.run("fairness duel.toml").status == 1
    );
}
