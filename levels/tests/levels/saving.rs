use std::fs;

use bankshot_levels::arena::{
    ArenaLevel, BoxKind, Driver, Piece, Rules, TankSettings, Team, Tile, presets,
};
use bankshot_levels::settings::Settings;
use bankshot_levels::{ItemId, Level, Symbol, file, text};
use glam::{IVec2, Vec2};
use proptest::prelude::{any, proptest};

use crate::{TYPED, read, seeded};

const INLINE: &str = "format=1\ngame='arena'\nrules={time_limit=5}\nboard.tiles=\"..\\n.#\"\n\
    player=[{at=[1,1]},{ at=[0,1], speed=2, } # one\n ,{at=[2,2]}]\n\
    bot = [\n  # first\n  { preset='grey', at=[1,1], lead=3, speed=1 },\n  {team='a',preset='teal',at=[1,1]}\n]\nwall=[]";
const DOTTED: &str = "\u{feff}rules.time_limit = 5\r\nFormat = 1\r\nboard = { tiles = '''..\r\n.#''' }\r\ngame = 'arena'\r\n\
    [[Bot]]\r\n\tpreset = 'grey'\r\n\tat = [\r\n 1,\r\n 1]\r\n\tspeed = 1";

fn saved_after(text: &str, edit: impl FnOnce(&mut Level<ArenaLevel>)) -> String {
    let (mut level, source) = read(text);
    edit(&mut level);
    text::write(&level, Some(&source)).unwrap()
}

fn sniper(level: &Level<ArenaLevel>) -> ItemId {
    level.content.tanks().nth(1).unwrap().0
}

fn tune(level: &mut Level<ArenaLevel>, key: &str, value: Option<f32>) {
    let setting = TankSettings::setting(key).unwrap();
    level.content.change(sniper(level), |piece| {
        let overrides = &mut piece.as_tank_mut().unwrap().overrides;
        match value {
            Some(value) => overrides.set(setting, value),
            None => overrides.reset(setting),
        }
    });
}

#[test]
fn load_then_save_changes_no_byte() {
    for text in [TYPED, INLINE, DOTTED] {
        assert_eq!(saved_after(text, |_| {}), text);
    }
}

#[test]
fn one_edit_changes_only_its_own_lines() {
    type Edit = fn(&mut Level<ArenaLevel>);
    let cases: [(Edit, &str, &str); 10] = [
        (|level| level.name = "New \"one\"".to_owned(), "'Typed'", r#""New \"one\"""#),
        (|level| level.author = "Me".to_owned(), "title\n", "title\nauthor = \"Me\"\n"),
        (|level| level.content.tiles.set(IVec2::new(2, 2), Tile::Pit), "#%..#", "#%O.#"),
        (
            |level| level.content.resize(IVec2::new(5, 4), IVec2::ZERO),
            "#%..#\n",
            "#%..#\n    .....\n",
        ),
        (
            |level| level.content.change(sniper(level), |it| it.at.y = 2.1),
            "[3.50, 2.5]",
            "[3.5, 2.1]",
        ),
        (|level| tune(level, "shell_speed", Some(3.3)), "9.0", "3.3"),
        (|level| tune(level, "shell_speed", None), "shell_speed = 9.0\n", ""),
        (
            |level| tune(level, "pathfinding", Some(0.0)),
            "\"direct\"\n",
            "\"direct\"\npathfinding = false\n",
        ),
        (
            |level| {
                let last = level.content.pieces().last().unwrap().0;
                level.content.retain(|id, _| id != last)
            },
            "\n[[wall]]\nat = [2, 2]\nsize = [1, 0.25]\n",
            "",
        ),
        (
            |level| _ = level.content.add(Piece::tank(Driver::Player, Vec2::ONE, 90.0)),
            "[1.5, 1.5]\n",
            "[1.5, 1.5]\n\n[[player]]\nat = [1, 1]\nheading = 90\n",
        ),
    ];
    for (edit, from, to) in cases {
        let expected = TYPED.replacen(from, to, 1);
        assert_eq!(saved_after(TYPED, edit), expected);
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(saved_after(&windows(TYPED), edit), windows(&expected));
    }
}

fn random_edit(level: &mut Level<ArenaLevel>, [action, a, b]: [u8; 3]) {
    let arena = &mut level.content;
    let ids: Vec<_> = arena.pieces().map(|(id, _)| id).collect();
    let id = ids.get(usize::from(a) % ids.len().max(1)).copied();
    let at = Vec2::new(f32::from(a) / 7.0, f32::from(b) - 3.0);
    let cell = IVec2::new((a % 6).into(), (b % 6).into());
    let setting = &TankSettings::ALL[usize::from(b) % TankSettings::ALL.len()];
    let bot = Driver::Bot(&presets::NATIVE[usize::from(b) % presets::NATIVE.len()]);
    match (action % 12, id) {
        (0, _) => arena.tiles.set(cell, Tile::ALL[usize::from(a) % Tile::ALL.len()]),
        (1, _) if a % 2 == 0 => {
            arena.ground.set(cell, bankshot_levels::arena::Ground::ALL[usize::from(b) % 9])
        }
        (1, _) => arena.resize(cell, IVec2::ONE),
        (2, _) => {
            _ = arena.add(Piece::tank(if a % 2 == 0 { bot } else { Driver::Player }, at, at.y))
        }
        (3, _) => {
            _ = arena.add(Piece::free_box(
                [BoxKind::Wall, BoxKind::Barrier, BoxKind::BLOCK, BoxKind::Block(Tile::Pit)]
                    [cell.x as usize % 4],
                at,
                at,
                at.y,
            ))
        }
        (4, _) if a % 2 == 0 => arena.rules.reset(&Rules::ALL[0]),
        (4, _) => arena.rules.set(&Rules::ALL[0], at.x),
        (5, _) => level.author = format!("'{}\"\n#é", char::from(a)),
        (6 | 7, Some(id)) => arena.retain(|other, _| other != id),
        (8, Some(id)) => arena.change(id, |piece| (piece.at, piece.degrees) = (at, at.y)),
        (action, Some(id)) => arena.change(id, |piece| match (action, piece.as_tank_mut()) {
            (9, Some(tank)) if !setting.bots_only || tank.driver != Driver::Player => {
                tank.overrides.set(setting, at.x)
            }
            (10, Some(tank)) => {
                (tank.overrides, tank.team) = (Default::default(), tank.driver.default_team())
            }
            (11, Some(tank)) => tank.team = Team::named(&b.to_string()),
            _ => {}
        }),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn any_edits_of_any_spelling_read_back_with_their_comments(edits in any::<[[u8; 3]; 10]>(), count in 1..=10usize) {
        for original in [TYPED, TYPED.trim_end_matches("\n# The end.\n"), INLINE, DOTTED] {
            let (mut level, source) = read(original);
            edits[..count].iter().for_each(|edit| random_edit(&mut level, *edit));
            let saved = text::write(&level, Some(&source)).unwrap();
            assert_eq!(read(&saved).0, level, "{saved}");
            for comment in original.lines().filter(|line| line.trim_start().starts_with("# ")) {
                assert!(saved.contains(comment), "{comment} is gone from {saved}");
            }
            assert_eq!(read(&text::write(&level, None).unwrap()).0, level);
        }
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, TYPED).unwrap();
    let (mut level, source) = read(TYPED);

    level.name = "x".repeat(1_000);
    assert!(
        file::save(&path, &level, Some(&source)).unwrap_err().remedy.contains("200 characters")
    );

    level.name = "Fine".to_owned();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(file::save(&path, &level, Some(&source)).unwrap_err().problem.contains("read-only"));
    assert!(file::save(&folder.path().join("absent/level.toml"), &level, None).is_err());

    assert_eq!(fs::read_to_string(&path).unwrap(), TYPED);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_swaps_in_a_whole_file_behind_any_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.toml"), folder.path().join("link.toml"));
    fs::write(&real, TYPED).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let opened_before = fs::File::open(&real).unwrap();

    let written = file::save(&link, &Level::untitled(ArenaLevel::default()), None).unwrap();

    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), written);
    assert_eq!(
        std::io::read_to_string(opened_before).unwrap(),
        TYPED,
        "the old file was written over"
    );
}
