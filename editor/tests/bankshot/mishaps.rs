//! A machine that lets the program down, and files at the edge of what it takes.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use bankshot_levels::limits;

use crate::DUEL;
use crate::command_line::{Ran, Shell};

/// After `setup`, which is shell code.
fn run_after(shell: &Shell, setup: &str, line: &str) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_bankshot")]);
    Ran::of(command.current_dir(shell.path("")).env("BANKSHOT_DATA", shell.path("data")))
}

const WRITERS: [&str; 6] = [
    "convert arena out.toml --level 30",
    "convert arena out.zip",
    "sim duel.toml --immortal --ticks 900 --record out.replay",
    "render duel.toml -o out.png",
    "prove out.toml --write",
    "install arena",
];

#[test]
fn a_write_that_fails_halfway_is_reported_and_leaves_the_old_file() {
    let (shell, names) = (Shell::new(), ["out.toml", "out.zip", "out.replay", "out.png"]);
    let old = format!("{DUEL}{}", "# padding\n".repeat(18));
    names.iter().for_each(|name| shell.write(name, &old));
    for line in WRITERS {
        // No file may pass 512 bytes, as on a disk that is nearly full.
        let ran = run_after(&shell, "trap '' XFSZ; ulimit -f 1", line);
        assert!(ran.status == 1 && ran.err.contains("File too large"), "{line}: {}", ran.err);
        assert!(names.iter().all(|name| shell.text(name) == old), "{line}");
    }
    let is_litter = |it: &std::fs::DirEntry| it.file_name().to_string_lossy().starts_with('.');
    assert_eq!(shell.path("").read_dir().unwrap().flatten().filter(is_litter).count(), 0);
}

#[test]
fn a_full_output_is_an_error_and_a_closed_one_is_not() {
    let shell = Shell::new();
    for line in [
        "info arena",
        "info arena --json",
        "sim duel.toml",
        "lab duel.toml --runs 2 --csv",
        "completions bash",
    ] {
        let ran = run_after(&shell, "exec >/dev/full", line);
        assert!(ran.status == 1 && ran.err.contains("No space left"), "{line}: {}", ran.err);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(shell.command(line).stdout(writer).stderr(Stdio::piped()));
        assert_eq!((ran.status, &*ran.err), (0, ""), "{line}");
    }
}

fn many(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn arena(rest: &str) -> String {
    let board = ("#".repeat(2) + &".".repeat(98) + "\n").repeat(100);
    format!(
        "format=1\ngame='arena'\n{rest}\n[[player]]\nat=[50.5,99.5]\n[board]\ntiles='''\n{board}'''"
    )
}

fn artillery(rest: &str, columns: &str) -> String {
    format!("format=1\ngame='artillery'\n{rest}\n[terrain]\ncolumns='{columns}'")
}

fn hover(rest: &str, side: usize) -> String {
    format!(
        "format=1\ngame='hover'\n{rest}\n[platform]\ntiles='''\n{}'''",
        ("#".repeat(side) + "\n").repeat(side)
    )
}

fn spot(n: usize) -> String {
    format!("at=[{}.5,{}.5]\n", 3 + n % 48 * 2, 2 + n / 48 * 2)
}

/// A limit, with the text of a file that has so many of what it counts.
type Limited = (usize, fn(usize) -> String);

fn limited() -> Vec<Limited> {
    const PLAIN: &str = "format=1\ngame='arena'\n[board]\ntiles='''\n";
    const BOT: &str = "[[bot]]\npreset='grey'\nat=[5.5,5.5]\n";
    vec![
        (limits::FILE_BYTES as usize, |n| format!("{DUEL}#{}", "x".repeat(n - DUEL.len() - 1))),
        (limits::BOARD_SIDE, |n| format!("{PLAIN}{}'''", (".".repeat(n) + "\n").repeat(512))),
        (limits::BOARD_SIDE, |n| format!("{PLAIN}{}'''", "...\n".repeat(n))),
        (limits::TANKS, |n| {
            arena(&many(n - 1, |it| format!("[[bot]]\npreset='teal'\n{}", spot(it))))
        }),
        (limits::FREE_BOXES, |n| {
            arena(&many(n, |it| format!("[[wall]]\nsize=[1,1]\nangle=30\n{}", spot(it))))
        }),
        (limits::ROUTE_STOPS, |n| {
            arena(&format!("{BOT}route=[{}]", many(n, |it| format!("[{}.5,9.5],", it + 3))))
        }),
        (limits::SPAWNS, |n| arena(&format!("{BOT}spawns=[{}]", "'grey',".repeat(n)))),
        (limits::PRESETS, |n| {
            arena(&many(n, |it| format!("[[preset]]\nname='p{it}'\nbase='grey'\n")))
        }),
        (limits::NAME_CHARS, |n| arena(&format!("name='{}'", "é".repeat(n)))),
        (limits::COORDINATE as usize, |n| arena(&format!("[[wall]]\nsize=[1,1]\nat=[{n},-{n}]"))),
        (1_024, |n| arena(&format!("[[wall]]\nsize=[{n},0.1]\nat=[9,9]"))),
        (limits::SIGNAL as usize, |n| arena(&format!("{BOT}signal={n}"))),
        (limits::CHECKS, |n| {
            arena(
                &"[[check]]\ntank='Player 1'\nexpect='survives'\nfrom_tick=0\nto_tick=1\n"
                    .repeat(n),
            )
        }),
        (limits::CHECK_TICKS as usize, |n| {
            arena(&format!(
                "[[check]]\ntank='Player 1'\nexpect='survives'\nfrom_tick=0\nto_tick={n}"
            ))
        }),
        (limits::INVADERS_PIECES, |n| {
            let each = |it| {
                format!(
                    "[[invader]]\nkind='diver'\nat=[{},{}]\n",
                    100 + it % 100 * 4,
                    10 + it / 100 * 9
                )
            };
            format!("format=1\ngame='invaders'\n{}", many(n, each))
        }),
        (limits::TERRAIN.x as usize, |n| artillery("", &format!("{n}x 900a 400e"))),
        (limits::TERRAIN.y as usize, |n| artillery("", &format!("2400x 900a {}e", n - 900))),
        (limits::ARTILLERY_TANKS, |n| {
            artillery(
                &many(n, |it| format!("[[bot]]\npreset='gunner'\nat=[{},900]\n", 60 + it * 130)),
                "2400x 900a 400e",
            )
        }),
        (limits::PLATFORM_SIDE as usize, |n| hover("", n)),
        (limits::HOVER_TANKS, |n| {
            hover(&many(n, |it| format!("[[bot]]\npreset='cadet'\nat=[{},9]\n", 9 + it * 9)), 99)
        }),
        (limits::HOVER_BLOCKS, |n| {
            hover(&many(n, |it| format!("[[wall]]\nsize=[1,1]\n{}", spot(it))), 110)
        }),
        (limits::CUBES / 20, |n| {
            hover(&many(n, |it| format!("[[tower]]\nsize=[1,1]\nheight=20\n{}", spot(it))), 110)
        }),
    ]
}

/// A gibibyte, and a minute of a slow build's CPU time.
const CAPS: &str = "ulimit -d 1048576; ulimit -t 60";

#[test]
fn a_level_at_each_limit_plays_and_one_past_it_is_refused() {
    let shell = Shell::new();
    for (row, (limit, level)) in limited().into_iter().enumerate() {
        shell.write("at.toml", level(limit));
        shell.write("past.toml", level(limit + 1));
        for line in ["sim at.toml --ticks 60", "convert at.toml at.zip", "check at.zip --json"] {
            let ran = run_after(&shell, CAPS, line);
            assert!(
                ran.err.lines().all(|it| it.starts_with("note")),
                "row {row}, {line}: {}",
                ran.err
            );
        }
        let ran = run_after(&shell, CAPS, "info past.toml");
        assert!(ran.status == 1 && ran.err.contains("past.toml"), "row {row}: {}", ran.err);
    }
}

#[test]
fn a_pack_at_each_limit_opens_and_one_past_it_is_refused() {
    let shell = Shell::new();
    (0..=limits::PACK_LEVELS).for_each(|it| shell.write(&format!("{it}.toml"), DUEL));
    let manifests: [Limited; 3] = [
        (limits::PACK_LEVELS, |n| format!("levels=[{}]", many(n, |it| format!("'{it}.toml',")))),
        (limits::LIVES as usize, |n| format!("levels=['0.toml']\nlives={n}")),
        (limits::DESCRIPTION_CHARS, |n| {
            format!("levels=['0.toml']\ndescription='{}'", "é".repeat(n))
        }),
    ];
    for (limit, manifest) in manifests {
        for (count, status) in [(limit, 0), (limit + 1, 1)] {
            shell.write("pack.toml", format!("format=1\nname='P'\n{}", manifest(count)));
            assert_eq!(run_after(&shell, CAPS, "install .").status, status, "{count}");
        }
    }
}
