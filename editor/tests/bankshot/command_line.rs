use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::DUEL;

/// A folder to run the program in, with `duel.toml` in it.
pub struct Shell(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("duel.toml", DUEL);
        shell
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn unpack_and_replace(&self, name: &str, old: &str, new: &str) {
        let text =
            std::io::read_to_string(flate2::read::GzDecoder::new(&self.bytes(name)[..])).unwrap();
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut packed, text.replace(old, new).as_bytes()).unwrap();
        self.write(name, packed.finish().unwrap());
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("BANKSHOT_DATA", self.path("data/bankshot"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).out).unwrap()
    }
}

#[test]
fn info_gives_the_promised_fields() {
    let info = Shell::new().json("info duel.toml");
    let level = &info["levels"][0];
    assert_eq!([&info["name"], &level["name"], &level["game"]], ["Duel", "Duel", "arena"]);
    assert_eq!([&level["width"], &level["height"]], [12, 6]);
    assert_eq!(level["grid"][3], "......#.....");
    assert_eq!(level["players"], json!([{"x": 1.5, "y": 1.5, "heading": 0.0, "team": "players"}]));
    assert_eq!((&level["bots"][0]["preset"], &level["notes"]), (&json!("green"), &json!([])));
}

#[test]
fn check_reports_every_file_and_fails_only_on_errors() {
    let shell = Shell::new();
    shell.write("alone.toml", DUEL.split("# The guard").next().unwrap());
    shell.write("buried.toml", DUEL.replace("[10.5, 1.5]", "[6.5, 3.5]"));
    shell.write("typo.toml", DUEL.replace("heading", "haeding"));
    assert_eq!(shell.run("check duel.toml alone.toml").status, 0);
    assert_eq!(shell.run("check buried.toml").status, 1);
    let report = shell.json("check typo.toml duel.toml alone.toml buried.toml");
    let problems = report["problems"].as_array().unwrap().iter();
    let found: Vec<_> =
        problems.map(|it| json!([it["file"], it["kind"], it["severity"], it["line"]])).collect();
    let expected = json!([
        ["typo.toml", "unreadable", "error", 22],
        ["alone.toml", "no-enemy", "warning", null],
        ["buried.toml", "tank-in-wall", "error", null],
    ]);
    assert_eq!(json!(found), expected);
}

#[test]
fn convert_keeps_the_level_and_whatever_it_replaces() {
    let shell = Shell::new();
    shell.write("theirs.tanks", "{6,4|2-2-hard,3-3-lava|1-1-player,4-1-mint}");
    let ran = shell.run("convert theirs.tanks duel.toml");
    assert!(ran.status == 0 && ran.err.contains("`lava` were left out"), "{}", ran.err);
    assert_eq!(shell.text("duel.toml.bak"), DUEL);
    assert_eq!(shell.json("sim theirs.tanks --ticks 300"), shell.json("sim duel.toml --ticks 300"));
}

#[test]
fn sim_stops_at_the_end_or_the_limit_and_traces_each_tick() {
    let shell = Shell::new();
    let lost = shell.json("sim duel.toml --trace run.jsonl");
    assert_eq!((&lost["outcome"], &lost["kills"]), (&json!("lost"), &json!(1)));
    let trace = shell.text("run.jsonl");
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!([&last["tick"], &json!(trace.lines().count())], [&lost["ticks"]; 2]);
    assert_eq!(last["tanks"][0]["health"], 0);
    assert_eq!(shell.json("sim duel.toml")["hash"], lost["hash"]);
    let endless = shell.json("sim duel.toml --immortal --ticks 900 --seed 4");
    assert_eq!(
        json!([endless["outcome"], endless["ticks"], endless["kills"]]),
        json!(["running", 900, 0])
    );
}

#[test]
fn render_draws_the_board_and_each_overlay_only_when_asked() {
    let shell = Shell::new();
    // Against the wall, so that there is a pair to test.
    shell.write("duel.toml", DUEL.replace("[1.5, 1.5]", "[7.5, 3.5]"));
    let count = |options: &str, colour: [u8; 3]| {
        assert_eq!(
            shell.run(&format!("render duel.toml -o out.png --size 640 {options}")).status,
            0
        );
        let image = tiny_skia::Pixmap::decode_png(&shell.bytes("out.png")).unwrap();
        image.data().chunks(4).filter(|pixel| pixel[..3] == colour).count()
    };
    let (wall, hitting_ray, gap) = ([0x8c, 0x99, 0xad], [0xe0, 0x28, 0x28], [0x0b, 0x8a, 0x3a]);
    assert!((1_200..2_400).contains(&count("", wall)), "most of one tile of 49 pixels a side");
    assert!(count("--tick 170 --overlay rays", hitting_ray) > 200);
    assert_eq!(count("--tick 170 --overlay sat", hitting_ray), 0);
    assert!(count("--overlay SAT,rays", gap) > 200);
    assert_eq!(count("--tick 1", gap), 0);
    let floor = [0xec, 0xdf, 0xc4];
    assert!(count("--overlay threat", floor) * 10 < count("", floor), "every open tile is tinted");
}

#[test]
fn failures_have_a_status_and_a_cause() {
    let shell = Shell::new();
    let cases = [
        ("sim", 2, "Usage"),
        ("sim duel.toml --level 0", 2, "--level"),
        ("sim duel.toml --level 2", 1, "there is no level 2"),
        ("info absent.toml", 1, "absent.toml: cannot read it"),
        ("sim duel.toml --trace ./duel.toml", 1, "the level that is being read"),
        ("convert duel.toml duel.toml", 1, "the level that is being read"),
        ("render duel.toml -o absent/out.png", 1, "cannot write it"),
        ("render duel.toml -o out.jpg", 1, "`.png`"),
        ("sim duel.toml --record other.toml", 1, "`.replay`"),
        ("sim duel.toml --table rays", 2, "--trace"),
        ("sim duel.toml --trace other.TOML", 1, "`.jsonl`"),
        ("chekc duel.toml", 2, "'check'"),
        ("verify duel.toml", 1, "no checks"),
        ("play absent.replay", 1, "absent.replay: cannot read it"),
    ];
    for (line, status, cause) in cases {
        let ran = shell.run(line);
        assert!(ran.status == status && ran.err.contains(cause), "{line}: {}", ran.err);
    }
    assert_eq!(shell.text("duel.toml"), DUEL);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_says_so() {
    let ran = Shell::new().run("");
    assert!(ran.status == 1 && ran.err.contains("cannot open a window"), "{}", ran.err);
}

#[test]
fn a_strangers_text_cannot_steer_the_terminal() {
    let shell = Shell::new();
    shell.write("duel.toml", DUEL.replace("'Duel'", r#""a\u001b[2Jb\u009bc\u202e\nGame: x""#));
    let printed = shell.run("info duel.toml").out;
    assert!(printed.starts_with(r"Name:       a\u{1b}[2Jb\u{9b}c\u{202e}\nGame: x"), "{printed}");
    assert!(!shell.run("info duel.toml --json").out.contains(['\u{1b}', '\u{9b}']));
    assert_eq!(shell.json("info duel.toml")["name"], "a\u{1b}[2Jb\u{9b}c\u{202e}\nGame: x");
}

#[test]
fn a_trace_can_hold_flat_tables_of_evidence_and_changes_no_hash() {
    let shell = Shell::new();
    shell.write(
        "shy.toml",
        crate::workbench::SHY.replace("[7.5, 2.5]", "[7.5, 2.5]\nheading = 90")
            + "[[bot]]\npreset = 'brown'\nat = [7.5, 3]",
    );
    let plain = shell.json("sim shy.toml --ticks 60");
    let rows = |options: &str| {
        assert_eq!(
            shell.json(&format!("sim shy.toml --ticks 60 --trace out.jsonl {options}")),
            plain
        );
        shell
            .text("out.jsonl")
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let lines = rows("--include verdicts,contacts");
    assert!(lines.len() == 60 && lines[0].get("rays").is_none() && lines[0]["tanks"].is_array());
    assert_eq!(
        [&lines[59]["verdicts"][0]["gun"], &lines[0]["contacts"][0]["with"]],
        ["holding fire", "tank"]
    );
    let leg = &rows("--table rays")[0];
    assert_eq!(
        json!([leg["tick"], leg["tank"], leg["verdict"], leg["other"], leg["x0"]]),
        json!([1, 1, "friend", 2, 12.5])
    );
    assert!(leg.as_object().unwrap().values().all(|it| !it.is_array() && !it.is_object()));
}
