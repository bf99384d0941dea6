//! Each command, from its start to its exit.

use std::process::{Command, Stdio};
use std::time::Instant;

/// `@` stands for the level's name.
const LINES: [&str; 9] = [
    "info @.toml",
    "check @.toml",
    "convert @.toml @.zip",
    "convert @.tanks imported.toml",
    "install @.zip",
    "render @.toml -o out.png --overlay threat",
    "sim @.toml --player average --immortal --ticks 3600 --record @.replay",
    "verify @.replay",
    "lab @.toml --runs 4",
];

pub fn run() -> crate::Outcome {
    let folder = tempfile::tempdir()?;
    let levels = crate::inputs::write(folder.path())?;
    let names: Vec<_> = levels.iter().filter_map(|it| it.file_stem()?.to_str()).collect();
    println!("Milliseconds by the clock: the median of three, or one run if that takes a second");
    println!("{}", names.iter().map(|it| format!("{it:>13}")).collect::<String>());
    for line in LINES {
        for name in &names {
            let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
            command
                .args(line.replace('@', name).split(' '))
                .current_dir(folder.path())
                .env("BANKSHOT_DATA", "data");
            let mut times = Vec::new();
            while times.len() < 3 && times.iter().all(|it| *it < 1_000) {
                let start = Instant::now();
                // A check that finds fault has still done its work.
                if command.stdout(Stdio::null()).output()?.stderr.starts_with(b"error") {
                    break;
                }
                times.push(start.elapsed().as_millis());
            }
            times.sort_unstable();
            print!("{:>13}", times.get(times.len() / 2).map_or("-".to_owned(), u128::to_string));
        }
        println!("  {line}");
    }
    Ok(())
}
