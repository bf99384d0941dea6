//! Figures, fills, symmetry, routes, the threat map and the problems, through the window.

use bankshot_levels::arena::Tile;
use bankshot_runtime::lab::Threat;
use egui::{Event, Key, Modifiers, PointerButton};
use glam::{IVec2, Vec2};
use proptest::prelude::proptest;
use proptest::test_runner::{Config, RngSeed};

use crate::DUEL;
use crate::window::{CTRL, Window};

impl Window {
    pub fn empty(columns: usize, rows: usize) -> Self {
        let tiles = (".".repeat(columns) + "\n").repeat(rows);
        Self::showing(&format!("format = 1\ngame = 'arena'\nboard.tiles = '''\n{tiles}'''"))
    }

    pub fn rows(&self) -> String {
        self.level().tiles.spelt().join(" ")
    }

    /// Each piece's x, y and heading, in order of place.
    pub fn poses(&self) -> Vec<[f32; 3]> {
        let mut poses: Vec<_> =
            self.level().pieces().map(|(_, it)| [it.at.x, it.at.y, it.degrees]).collect();
        poses.sort_by(|a, b| a.partial_cmp(b).unwrap());
        poses
    }

    fn symmetry(&mut self, name: &str) {
        self.click("Symmetry");
        self.click(name);
    }
}

#[test]
fn figures_follow_the_drag_and_each_is_one_step() {
    let mut window = Window::empty(7, 5);
    let mut draw = |key, path: &[(f32, f32)]| {
        window.press(CTRL, Key::Z);
        window.key(key);
        window.drag(path);
        window.rows()
    };
    assert_eq!(
        draw(Key::L, &[(0.5, 0.5), (0.5, 4.5), (6.5, 2.5)]),
        "##..... ..###.. .....## ....... ......."
    );
    assert_eq!(
        draw(Key::U, &[(5.5, 3.5), (0.5, 0.5), (1.5, 1.5)]),
        "....... .#####. .#...#. .#####. ......."
    );
    assert_eq!(draw(Key::O, &[(0.5, 0.5), (6.5, 4.5)]), "..###.. ##...## #.....# ##...## ..###..");
    window.click("Pit");
    window.key(Key::F);
    window.drag(&[(3.5, 2.5)]);
    assert_eq!(window.rows(), "..###.. ##OOO## #OOOOO# ##OOO## ..###..");
    window.key(Key::E);
    [Key::CloseBracket; 2].into_iter().for_each(|key| window.key(key));
    window.drag(&[(1.5, 2.5)]);
    window.key(Key::U);
    window.click("Filled");
    window.drag_with(PointerButton::Secondary, &[(4.5, 0.5), (6.5, 1.5)]);
    assert_eq!(window.rows(), "..##... ...O... ...OOO# ...OO## ..###..");
}

#[test]
fn escape_takes_back_a_drag_that_is_under_way() {
    let mut window = Window::empty(7, 5);
    window.key(Key::U);
    window.point_at((1.5, 1.5));
    window.send([window.button(PointerButton::Primary, (1.5, 1.5), true)]);
    window.point_at((4.5, 3.5));
    assert!(window.document().is_unsaved());
    window.key(Key::Escape);
    window.point_at((5.5, 3.5));
    assert!(!window.document().is_unsaved() && window.document().undo_name().is_none());
}

#[test]
fn the_eyedropper_takes_a_bot_with_its_settings_and_a_line_makes_a_row_of_them() {
    let mut window = Window::showing(DUEL);
    window.key(Key::I);
    window.drag(&[(10.5, 1.5)]);
    window.key(Key::L);
    window.drag(&[(5.5, 3.5), (7.5, 3.5)]);
    assert_eq!(window.poses()[1..3], [[5.5, 3.5, 180.0], [7.5, 3.5, 180.0]]);
    assert_eq!(window.selected().as_tank().unwrap().settings().wake_time, 3.0);
}

#[test]
fn twins_mirror_headings_and_routes_follow_moves_and_are_not_doubled_on_the_axis() {
    let mut window = Window::empty(9, 7);
    window.symmetry("Mirror both ways");
    window.click("Grey");
    window.drag(&[(1.5, 1.5), (3.2, 2.5)]);
    assert_eq!(
        window.poses(),
        [[1.5, 1.5, 30.0], [1.5, 5.5, 330.0], [7.5, 1.5, 150.0], [7.5, 5.5, 210.0]]
    );
    window.key(Key::ArrowRight);
    window.key(Key::P);
    window.drag(&[(0.5, 0.5)]);
    let last = window.level().pieces().map(|it| it.1).find(|it| it.at == Vec2::new(7.0, 5.5));
    assert_eq!(last.unwrap().as_tank().unwrap().route, [Vec2::new(8.5, 6.5)]);
    window.key(Key::Delete);
    window.key(Key::B);
    window.drag(&[(4.5, 1.5), (4.5, 3.5)]);
    window.drag(&[(4.5, 3.5)]);
    assert_eq!(window.poses(), [[4.5, 1.5, 90.0], [4.5, 3.5, 0.0], [4.5, 5.5, 270.0]]);
    window.drag_with(PointerButton::Secondary, &[(4.5, 5.5)]);
    assert_eq!(window.poses().len(), 1);
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_drawn_under_a_symmetry_has_it(
        side in 7..9_i32,
        mode in 0..4_usize,
        strokes in proptest::collection::vec((0..8_usize, [0.1..6.9_f32, 0.1..6.9_f32, 0.1..6.9_f32, 0.1..6.9_f32]), 5),
    ) {
        let mut window = Window::empty(side as usize, side as usize);
        window.symmetry(["Mirror left and right", "Mirror top and bottom", "Half-turn symmetry", "Quarter-turn symmetry"][mode]);
        let image = |at: Vec2| {
            let far = side as f32 - at;
            [at.with_x(far.x), at.with_y(far.y), far, Vec2::new(far.y, at.x)][mode]
        };
        for (tool, [x, y, to_x, to_y]) in strokes {
            window.click(["Wall", "Pit", "Free wall", "Ellipse", "Line", "Eraser", "Rectangle", "Fill"][tool]);
            window.drag(&[(x, y), (to_x, to_y)]);
            let level = window.level();
            for cell in level.tiles.cells() {
                assert_eq!(level.tiles.get(cell), level.tiles.get(image(cell.as_vec2() + 0.5).as_ivec2()));
            }
            let corners: Vec<_> = level.pieces().flat_map(|(_, it)| bankshot_runtime::games::arena::piece_shape(it).corners()).collect();
            assert!(corners.iter().all(|it| corners.iter().any(|other| other.abs_diff_eq(image(*it), 0.02))));
        }
    }
}

#[test]
fn a_route_is_drawn_changed_saved_in_the_level_and_followed() {
    let mut window =
        Window::showing(&DUEL.replace("green", "grey").replace("wake_time = 3", "live_shells = 0"));
    window.key(Key::P);
    [(10.5, 1.5), (9.2, 4.7), (2.5, 4.5), (4.5, 0.5)].into_iter().for_each(|at| window.drag(&[at]));
    window.drag_with(PointerButton::Secondary, &[(4.5, 0.5)]);
    window.drag(&[(2.5, 4.5), (1.5, 5.5)]);
    assert_eq!(
        window.selected().as_tank().unwrap().route,
        [Vec2::new(9.5, 4.5), Vec2::new(1.5, 5.5)]
    );
    window.key(Key::F5);
    let arrives = |_| {
        window.frames(5);
        window.arena().world().tanks[1].position().distance(Vec2::new(1.5, 5.5)) < 0.6
    };
    assert!((0..200).any(arrives));
}

#[test]
fn the_threat_map_follows_edits_and_shows_the_shots_at_a_tile() {
    let mut window = Window::showing(DUEL);
    window.key(Key::T);
    window.point_at((1.5, 1.5));
    window.settle();
    let threat = |window: &Window| window.workspace().editor.threats.map().unwrap().at(IVec2::ONE);
    assert_eq!(threat(&window), Threat::Direct);
    assert_eq!(window.workspace().editor.threats.shots()[0].path[0], Vec2::new(10.5, 1.5));
    window.click("Wall");
    for (to, expected) in [(1.5, Threat::OneRicochet), (5.5, Threat::Safe)] {
        window.drag(&[(4.5, 0.5), (4.5, to)]);
        window.settle();
        assert_eq!(threat(&window), expected);
    }
}

#[test]
fn a_problem_shows_its_place_and_its_fix_is_one_step() {
    let mut window = Window::showing(
        &DUEL.replace("[10.5, 1.5]", "[6.5, 3.5]").replace("[[player]]\nat = [1.5, 1.5]", ""),
    );
    window.settle();
    window.click_like("overlaps an obstacle");
    assert_eq!(window.selected().at, Vec2::new(6.5, 3.5));
    for fix in ["Move it clear", "Place a player"] {
        window.click(fix);
        window.settle();
        assert_eq!(window.document().undo_name(), Some(fix));
    }
    assert!(
        window.shows("None found")
            && window.level().tiles.get(IVec2::new(6, 3)) == Some(Tile::Wall)
    );
}

#[test]
fn play_from_the_pointer_moves_the_player_for_that_playtest_alone() {
    let mut window = Window::showing(DUEL);
    window.point_at((3.5, 4.5));
    window.press(Modifiers::SHIFT, Key::F5);
    window.press(CTRL, Key::R);
    let starts_at = |window: &Window, at: (f32, f32)| {
        window.arena().world().tanks[0].position().distance(at.into()) < 0.01
    };
    assert!(starts_at(&window, (3.5, 4.5)));
    [Key::F5; 2].into_iter().for_each(|key| window.key(key));
    assert!(starts_at(&window, (1.5, 1.5)) && !window.document().is_unsaved());
}

#[test]
fn the_command_palette_runs_commands_and_picks_brushes_and_the_history_goes_back_by_name() {
    let mut window = Window::showing(DUEL);
    for query in ["light th", "paint pit"] {
        window.press(CTRL, Key::P);
        window.send([Event::Text(query.into())]);
        window.key(Key::Enter);
    }
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
    window.drag(&[(0.5, 0.5)]);
    window.drag_with(PointerButton::Secondary, &[(6.5, 3.5)]);
    window.click("History");
    window.click("As it was opened");
    assert!(!window.document().is_unsaved());
    window.click("Paint pit");
    assert_eq!(window.rows().replace(['.', ' '], ""), "O#");
}

#[test]
fn the_keyboard_alone_draws_a_line_as_one_undo_step() {
    let mut window = Window::showing(DUEL);
    let before = window.level().clone();
    [Key::L, Key::K, Key::ArrowUp, Key::ArrowLeft].into_iter().for_each(|key| window.key(key));
    window.send([crate::window::key_event(Key::Enter, true)]);
    [Key::ArrowLeft; 2].into_iter().for_each(|key| window.key(key));
    window.send([crate::window::key_event(Key::Enter, false)]);
    let is_wall = |x| window.level().tiles.get(IVec2::new(x, 2)) == Some(Tile::Wall);
    assert_eq!((0..12).filter(|x| is_wall(*x)).collect::<Vec<_>>(), [3, 4, 5]);
    window.press(CTRL, Key::Z);
    assert_eq!(*window.level(), before);
}

#[test]
fn the_cursor_outlasts_the_command_palette_and_a_key_reaches_the_settings() {
    let mut window = Window::showing(DUEL);
    window.key(Key::K);
    window.press(CTRL, Key::P);
    window.type_over("purple");
    [Key::ArrowUp, Key::ArrowUp, Key::Enter].into_iter().for_each(|key| window.key(key));
    assert_eq!(window.selected().as_tank().unwrap().preset_name(), "purple");
    window.press(CTRL, Key::F);
    window.send([Event::Text("search rate".to_owned())]);
    window.frames(2);
    assert!(window.shows("Search rate") && !window.shows("Hull width"));
}
