use bankshot_levels::arena::{PieceKind, Tile};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable as _;
use glam::{IVec2, Vec2};
use proptest::prelude::{any, proptest};
use proptest::test_runner::{Config, RngSeed};

use crate::DUEL;
use crate::window::{CTRL, Window};

#[test]
fn a_fast_stroke_leaves_no_gap_and_is_one_step() {
    let mut window = Window::showing(DUEL);
    window.click("Barrier");
    window.drag(&[(0.5, 5.5), (11.5, 5.5), (11.5, 3.5)]);
    assert_eq!(window.level().tiles.spelt()[3..], ["......#....=", "...........=", "============"]);
    window.drag_with(PointerButton::Secondary, &[(2.5, 5.5), (4.5, 5.5)]);
    assert_eq!(window.level().tiles.spelt()[5], "==...=======");
    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::Z);
    assert!(!window.document().is_unsaved());
    window.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.level().tiles.spelt()[5], "============");
}

#[test]
fn a_click_within_one_frame_paints_the_tile_under_it_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let builder = Harness::builder().with_pixels_per_point(scale);
        let mut window = Window::built(builder, DUEL, Default::default());
        window.click("Pit");
        let corner = (3.97, 4.03);
        let [down, up] = [true, false].map(|it| window.button(PointerButton::Primary, corner, it));
        window.send([Event::PointerMoved(window.on_screen(corner)), down, up]);
        assert_eq!(window.level().tiles.spelt()[4], "...O........");
    }
}

#[test]
fn pieces_are_placed_moved_turned_resized_and_erased() {
    let mut window = Window::showing(DUEL);
    window.click("Pink");
    window.drag(&[(3.2, 3.9), (3.5, 5.5)]);
    assert_eq!((window.selected().at, window.selected().degrees), (Vec2::new(3.5, 3.5), 90.0));
    window.drag(&[(3.5, 3.5), (4.6, 2.4)]);
    window.key(Key::Q);
    window.key(Key::ArrowLeft);
    assert_eq!((window.selected().at, window.selected().degrees), (Vec2::new(4.0, 2.5), 105.0));

    window.click("Free wall");
    window.drag(&[(7.1, 4.9), (11.0, 5.0)]);
    assert_eq!(
        (window.selected().at, window.selected().size()),
        (Vec2::new(9.0, 5.0), Vec2::new(4.0, 0.5))
    );
    window.key(Key::S);
    window.drag(&[(7.0, 4.75), (9.0, 4.25)]);
    assert_eq!(
        (window.selected().at, window.selected().size()),
        (Vec2::new(10.0, 4.75), Vec2::new(2.0, 1.0))
    );

    window.key(Key::E);
    window.drag(&[(8.0, 4.75), (11.9, 4.75)]);
    assert!(window.level().pieces().all(|(_, it)| matches!(it.kind, PieceKind::Tank(_))));
    assert_eq!(window.level().pieces().count(), 3);
}

#[test]
fn a_setting_is_overridden_within_its_range_and_reset() {
    let mut window = Window::showing(DUEL);
    window.drag(&[(10.5, 1.5)]);
    assert!(!window.document().is_unsaved(), "looking at a bot must not change it");
    let ricochets = |window: &Window| window.selected().as_tank().unwrap().settings().ricochets;
    assert!(!window.shows("Reset Ricochets"));
    window.enter("Ricochets", "99");
    assert_eq!(ricochets(&window), 8);
    window.click("Reset Ricochets");
    assert_eq!(ricochets(&window), 2);
    assert!(!window.document().is_unsaved());
}

#[test]
fn typing_a_name_triggers_no_shortcut_and_is_one_step() {
    let mut window = Window::showing(DUEL);
    window.click("Name");
    for (key, letter) in [(Key::B, "b"), (Key::E, "e")] {
        window.send([crate::window::key_event(key, true), Event::Text(letter.into())]);
    }
    window.key(Key::Enter);
    assert_eq!(window.document().name(), "Duelbe");
    assert_eq!(window.workspace().desk.hand.tool, bankshot::edit::Tool::Select);
    window.press(CTRL, Key::Z);
    assert_eq!(window.document().name(), "Duel");
}

#[test]
fn the_board_grows_away_from_its_anchor() {
    let mut window = Window::showing(DUEL);
    window.enter("Width", "15");
    window.click("Top right");
    window.click("Resize to 15 × 6");
    assert_eq!(window.level().tiles.get(IVec2::new(9, 3)), Some(Tile::Wall));
    assert_eq!(window.level().pieces().next().unwrap().1.at, Vec2::new(4.5, 1.5));
}

#[test]
fn problems_follow_edits_and_undo() {
    let mut window = Window::showing(DUEL);
    window.drag(&[(10.5, 1.5), (6.5, 3.5)]);
    window.settle();
    assert!(window.shows("overlaps an obstacle"));
    window.press(CTRL, Key::Z);
    window.settle();
    assert!(!window.shows("overlaps an obstacle"));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_a_touchpad_pans() {
    let wheel = |unit, y| Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, y),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    let mut window = Window::showing(DUEL);
    let (pivot, other) = (window.on_screen((3.0, 2.0)), window.on_screen((4.0, 2.0)));
    window.point_at((3.0, 2.0));
    window.send([wheel(MouseWheelUnit::Line, 1.0)]);
    assert!(window.on_screen((3.0, 2.0)).distance(pivot) < 0.01);
    assert!(window.on_screen((4.0, 2.0)).x > other.x + 10.0);
    window.send([wheel(MouseWheelUnit::Point, 30.0)]);
    assert!(window.on_screen((3.0, 2.0)).distance(pivot + egui::vec2(0.0, 30.0)) < 0.01);
    window.key(Key::Num0);
    assert_eq!(window.on_screen((4.0, 2.0)), other);
}

#[test]
fn neither_overrides_nor_problems_widen_the_inspector() {
    let mut window = Window::showing(DUEL);
    let before = window.on_screen((10.5, 1.5));
    window.drag(&[(10.5, 1.5)]);
    window.frames(30);
    assert_eq!(window.on_screen((10.5, 1.5)), before);
    window.key(Key::Delete);
    window.settle();
    window.frames(30);
    assert!(window.shows("nobody to defeat") && window.on_screen((10.5, 1.5)) == before);
}

#[test]
fn escape_cancels_a_typed_number_and_tab_disables_no_shortcut() {
    let mut window = Window::showing(DUEL);
    window.drag(&[(10.5, 1.5)]);
    window.0.get_by_role_and_label(egui::accesskit::Role::SpinButton, "Turn rate").focus();
    window.frames(2);
    window.send([Event::Text("90".into())]);
    assert!(window.document().is_unsaved());
    window.key(Key::Escape);
    assert!(!window.document().is_unsaved());
    // Back to that field, and on to the next slider.
    window.key(Key::Tab);
    window.key(Key::Tab);
    window.key(Key::Delete);
    assert_eq!(window.level().pieces().count(), 1);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut window = Window::showing(DUEL);
    window.drag(&[(10.5, 1.5)]);
    window.settle();
    window.frames(120);
    assert!(!window.0.ctx.has_requested_repaint());
}

proptest! {
    #![proptest_config(Config {
        cases: 6, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn undo_all_gives_the_first_level_and_redo_all_the_last(
        strokes in proptest::collection::vec((0..9_usize, [0.0..12_f32, 0.0..6_f32, 0.0..12_f32, 0.0..6_f32], any::<bool>()), 8),
    ) {
        let mut window = Window::showing(DUEL);
        let first = window.level().clone();
        for (tool, [x, y, to_x, to_y], undo_in_mid_drag) in strokes {
            window.click(["Wall", "Grey", "Free barrier", "Select", "Eraser", "Player", "Ellipse", "Fill", "Patrol route"][tool]);
            window.point_at((x, y));
            window.send([window.button(PointerButton::Primary, (x, y), true)]);
            window.point_at((to_x, y));
            if undo_in_mid_drag {
                window.press(CTRL, Key::Z);
            }
            window.point_at((to_x, to_y));
            window.send([window.button(PointerButton::Primary, (to_x, to_y), false)]);
        }
        let exhaust = |window: &mut Window, key| (0..8).for_each(|_| window.press(CTRL, key));
        exhaust(&mut window, Key::Y);
        let last = window.level().clone();
        exhaust(&mut window, Key::Z);
        assert_eq!(*window.level(), first);
        exhaust(&mut window, Key::Y);
        assert_eq!(*window.level(), last);
    }
}
