//! Selections, the clipboard, and editing many things at once.

use bankshot_levels::arena::TankSettings;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable as _;
use glam::Vec2;

use crate::DUEL;
use crate::window::{CTRL, Window};

const YARD: &str = "format = 1\ngame = 'arena'
board.tiles = '''
........
.##.....
.#...O..
........
........'''
preset = [{name = 'boss', base = 'teal', health = 5}]
bot = [
    {preset = 'boss', at = [2.5, 2.5], heading = 30, reload = 4, route = [[2.5, 3.5]]},
    {preset = 'grey', at = [6.5, 0.5]},
    {preset = 'grey', at = [6.5, 4.5], ricochets = 3},
]";

impl Window {
    fn copy(&mut self) -> String {
        self.send([Event::Copy]);
        let copied = |it: &OutputCommand| {
            if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None }
        };
        self.0.output().platform_output.commands.iter().find_map(copied).unwrap()
    }

    fn settings(&self) -> Vec<TankSettings> {
        self.level().tanks().map(|it| it.2.settings()).collect()
    }

    fn with_corner_selected() -> Self {
        let mut window = Self::showing(YARD);
        window.drag(&[(0.3, 0.3), (3.7, 3.7)]);
        window
    }
}

#[test]
fn tiles_and_pieces_flip_turn_and_move_as_one() {
    let mut window = Window::with_corner_selected();
    window.key(Key::X);
    assert_eq!(
        (&window.rows()[9..26], window.poses()[0]),
        (".##..... ..#..O..", [1.5, 2.5, 150.0])
    );
    window.key(Key::Z);
    assert_eq!(
        (&window.rows()[9..26], window.poses()[0]),
        ("..#..... .##..O..", [1.5, 1.5, 240.0])
    );
    window.key(Key::Y);
    window.drag(&[(2.5, 1.5), (0.5, 3.5)]);
    assert_eq!(window.rows(), "........ ........ .....O.. ##...... .#......");
    window.key(Key::ArrowDown);
    assert!(window.shows("off the board"));
    window.key(Key::Delete);
    assert_eq!((window.rows().replace(['.', ' '], ""), window.poses().len()), ("O".into(), 2));
}

#[test]
fn a_selection_passes_over_tiles_without_harm_and_four_turns_bring_it_home() {
    let mut window = Window::with_corner_selected();
    [[Key::ArrowRight; 5], [Key::ArrowLeft; 5]]
        .concat()
        .into_iter()
        .for_each(|key| window.key(key));
    assert!(!window.document().is_unsaved());
    window.drag(&[(0.3, 1.3), (3.7, 1.7)]);
    [Key::Z; 4].into_iter().for_each(|key| window.key(key));
    assert!(!window.document().is_unsaved());
}

#[test]
fn a_copy_crosses_windows_with_its_settings_whatever_the_preset_means_there() {
    let mut from = Window::with_corner_selected();
    let text = from.copy();
    for presets in ["", "[[preset]]\nname = 'boss'\nbase = 'brown'\nspeed = 9"] {
        let mut window = Window::showing(&format!("{DUEL}{presets}"));
        window.point_at((4.0, 3.0));
        window.send([Event::Paste(text.replace('\n', "\r\n"))]);
        let pasted = window.selected().as_tank().unwrap();
        assert_eq!((pasted.settings(), pasted.preset_name()), (from.settings()[0], "boss"));
        assert_eq!(
            (window.selected().at, &pasted.route[..]),
            (Vec2::new(4.5, 3.5), &[Vec2::new(4.5, 4.5)][..])
        );
        assert_eq!(window.level().tiles.spelt()[2..4], ["...##.......", "...#..#....."]);
        window.press(CTRL, Key::Z);
        assert!(!window.document().is_unsaved());
    }
    for text in ["hello", "format = 1\ngame = 'invaders'"] {
        from.send([Event::Paste(text.into())]);
        from.frames(1);
        assert!(from.shows("Not pasted") && !from.document().is_unsaved());
    }
}

#[test]
fn the_wand_takes_a_kind_whose_mixed_values_are_shown_and_set_together() {
    let mut window = Window::showing(YARD);
    window.key(Key::W);
    window.drag(&[(6.5, 0.5)]);
    assert!(window.shows("2 objects"));
    let shown = |window: &Window, label| {
        window.0.get_by_role_and_label(Role::SpinButton, label).value().unwrap()
    };
    assert_eq!([shown(&window, "Ricochets"), shown(&window, "Barrels")], ["mixed", "1"]);
    window.frames(5);
    assert!(!window.document().is_unsaved());
    window.enter("Ricochets", "0");
    assert_eq!(window.settings().iter().map(|it| it.ricochets).collect::<Vec<_>>()[1..], [0, 0]);
    window.click("Find a setting");
    window.type_over("mine fuse");
    assert!(window.shows("Mine fuse") && !window.shows("Ricochets"));
    window.drag(&[(1.5, 1.5)]);
    window.press(CTRL, Key::D);
    assert_eq!(window.rows(), "........ .##..... .###.O.. ..#..... ........");
}

#[test]
fn a_player_among_bots_gets_no_setting_that_is_for_bots_only() {
    let mut window = Window::showing(DUEL);
    window.press(CTRL, Key::A);
    window.enter("Sight", "9");
    window.enter("Health", "2");
    let again = bankshot_levels::file::Opened::from_text(&window.copy());
    assert!(
        again.is_ok()
            && window
                .settings()
                .iter()
                .map(|it| (it.health, it.sight))
                .eq([(2.0, 60.0), (2.0, 9.0)])
    );
}

#[test]
fn the_outline_selects_and_changing_a_preset_changes_its_users() {
    let mut window = Window::showing(YARD);
    window.click("Outline");
    window.click("Boss 1");
    window.press(CTRL, Key::D);
    window.enter("Health", "7");
    window.click("Update every Boss");
    assert_eq!(
        window.settings().iter().map(|it| it.health).collect::<Vec<_>>(),
        [7.0, 1.0, 1.0, 7.0]
    );
    window.click("Grey 2");
    window.press(CTRL | Modifiers::SHIFT, Key::A);
    window.send([Event::Cut]);
    assert_eq!(window.poses().len(), 2);
}

#[test]
fn deleting_moved_tiles_gives_back_what_they_covered() {
    let mut window = Window::showing(YARD);
    window.drag(&[(5.5, 2.5)]);
    window.drag(&[(5.5, 2.5), (1.5, 2.5)]);
    assert_eq!(&window.rows()[18..26], ".O......");
    window.key(Key::Delete);
    assert_eq!(&window.rows()[18..26], ".#......");
}

#[test]
fn symmetry_doubles_no_selected_pair_and_takes_no_player_for_a_bot() {
    let mut window = Window::showing(
        "format = 1\ngame = 'arena'\nboard.tiles = \"\"\"\n.#....#.\n........\n........\"\"\"
        player = [{at = [1.5, 2.5]}]\nbot = [{preset = 'grey', at = [6.5, 2.5]}]",
    );
    window.key(Key::M);
    window.drag(&[(0.2, 0.2), (7.8, 0.8)]);
    window.key(Key::ArrowRight);
    assert_eq!(&window.rows()[..8], "..#....#");
    window.press(CTRL, Key::D);
    assert!(window.shows("did not fit"));
    window.drag(&[(6.5, 2.5)]);
    window.key(Key::Delete);
    assert_eq!(window.poses(), [[1.5, 2.5, 0.0]]);
}
