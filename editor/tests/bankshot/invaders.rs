//! The shell, serving its second game.

use bankshot::app::Workspace;
use bankshot::campaign::Phase;
use bankshot::play::Playtest;
use bankshot_levels::invaders::InvadersLevel;
use bankshot_runtime::games::invaders::Invaders;
use bankshot_runtime::{Game as _, Outcome};
use egui::Key;

use crate::command_line::Shell;
use crate::window::{CTRL, Window, key_event};

impl Window {
    fn invaders_workspace(&self) -> &Workspace<InvadersLevel> {
        self.0.state().workspace().unwrap()
    }

    fn invaders_in_campaign(&self) -> &Invaders {
        let playtest = (&*self.campaign().game as &dyn std::any::Any)
            .downcast_ref::<Playtest<InvadersLevel>>();
        &playtest.unwrap().showing.game
    }
}

#[test]
fn a_designer_paints_a_formation_saves_it_plays_it_and_tunes_it() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    window.click("File");
    window.click_like("New level of");
    window.click("Invaders");
    window.click("Power");
    window.drag(&[(232.0, 68.0), (322.0, 68.0), (322.0, 98.0)]);
    window.enter("Armour", "4");
    window.click("Block");
    window.drag(&[(264.0, 404.0), (280.0, 404.0)]);
    window.press(CTRL, Key::S);
    window.type_over("mine");
    let info = &shell.json("info mine.toml")["levels"][0];
    assert_eq!(
        (
            &info["game"],
            info["bots"].as_array().unwrap().len(),
            info["blocks"].as_array().unwrap().len()
        ),
        (&"invaders".into(), 5, 24)
    );
    assert!(shell.text("mine.toml").contains("kind = \"power\"\nat = [314, 90]\narmour = 4\n"));

    window.key(Key::F5);
    window.key(Key::P);
    window.click("Lane of Power 1");
    assert!(window.shows("it has 20.0% of the next draw"));
    window.enter("Fire weight", "6");
    assert!(window.shows("it has 60.0% of the next draw"));
    window.click("Keep");
    let level = window.invaders_workspace().desk.document.content();
    assert_eq!(level.invaders().next().unwrap().2.settings().fire_weight, 6.0);
}

#[test]
fn two_people_play_on_one_keyboard_until_game_over_and_the_high_score_is_kept() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    window.click("Invaders: 10 levels");
    window.click("2 players");
    window.key(Key::Enter);
    window.until(Phase::Playing);
    window.send([key_event(Key::ArrowLeft, true), key_event(Key::D, true)]);
    window.frames(9);
    window.send([Key::ArrowLeft, Key::D].map(|key| key_event(key, false)));
    for _ in 0..12 {
        [Key::Space, Key::W].into_iter().for_each(|key| window.key(key));
    }
    let state = window.invaders_in_campaign().state();
    assert_eq!([state.tanks[0].x, state.tanks[1].x], [273.0, 345.0]);
    assert!(
        [0, 1]
            .into_iter()
            .all(|seat| state.shots.iter().filter(|it| it.owner == seat).count() == 12)
    );
    while window.invaders_in_campaign().outcome() == Outcome::Running {
        window.frames(1);
    }
    window.frames(3);
    let score = window.campaign().score();
    assert!(window.shows("Game Over") && score > 0);
    assert!(Window::at_home(&shell).shows(&format!("Invaders: 10 levels, best score {score}")));
}

#[test]
fn an_endless_pack_of_both_games_comes_round_again() {
    let shell = Shell::new();
    shell.write(
        "pack.toml",
        "format = 1\nname = 'Both'\nendless = true\nlevels = ['swarm.toml', 'duel.toml']",
    );
    shell.write("swarm.toml", "format = 1\ngame = 'invaders'\nrules = {march_steps = 0, step_ticks = 60}\ninvader = [{at = [312, 300], fire_weight = 0}]");
    let mut window = Window::at_home(&shell);
    window.0.state_mut().play_pack(
        bankshot_levels::pack::Pack::open(&shell.path("")).unwrap(),
        0,
        0,
    );
    window.until(Phase::Playing);
    window.key(Key::Space);
    window.until(Phase::Aftermath);
    assert!(window.shows("Next Level"));
    window.until(Phase::Playing);
    window.drag(&[(10.5, 1.5)]);
    window.until(Phase::Banner);
    assert!(window.shows("LEVEL 3") && window.invaders_in_campaign().fire_interval() == 60);
}

#[test]
fn leaving_in_mid_match_keeps_the_high_score() {
    let shell = Shell::new();
    let mut window = Window::at_home(&shell);
    window.click("Invaders: 10 levels");
    window.key(Key::Enter);
    window.until(Phase::Playing);
    while window.invaders_in_campaign().tally().is_empty() {
        window.key(Key::Space);
    }
    window.key(Key::Escape);
    window.click("Leave the game");
    assert!(window.shows("Invaders: 10 levels, best score 100"));
}

#[test]
fn the_command_line_serves_it() {
    let shell = Shell::new();
    let ended = shell.json("sim invaders --immortal --record all.replay --trace out.jsonl --include rays,verdicts,contacts");
    assert_eq!(
        (&ended["outcome"], &ended["ticks"], &ended["shots"]),
        (&"lost".into(), &2_581.into(), &9.into())
    );
    for line in [
        "verify all.replay",
        "check invaders",
        "render invaders --level 4 --tick 500 --overlay sat,rays -o out.png",
    ] {
        assert_eq!(shell.run(line).status, 0, "{line}");
    }
}
