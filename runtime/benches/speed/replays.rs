use std::error::Error;

use bankshot_levels::Level;
use bankshot_runtime::replay::{Run, Script, file};
use bankshot_runtime::{Input, MatchOptions, Playable as _};
use glam::{IVec2, Vec2};

const MINUTES: u32 = 10;

pub fn run() {
    if let Err(error) = measure() {
        eprintln!("{error}");
    }
}

fn measure() -> Result<(), Box<dyn Error>> {
    let level = Level::untitled(crate::ticks::scene(IVec2::ONE, 8).ok_or("no scene")?);
    let (mut script, mut random) = (
        Script::new(MatchOptions { seed: 1, immortal: true, ..MatchOptions::default() }),
        crate::uniform(),
    );
    // A player whose aim is new on every tick, which is the worst case for a file.
    for tick in 0..MINUTES * 3_600 {
        let (turn, aim) = ((tick / 40 % 3) as f32 - 1.0, Vec2::new(random(), random()) - 0.5);
        script.push(&[Input { drive: 1.0, turn, aim, fire: tick % 45 == 0, ..Input::default() }]);
    }
    let recording = crate::median_seconds(|| {
        let mut run = Run::new(level.content.start(script.options), script.clone(), None);
        while run.record(|| 0.0) {}
    });
    let folder = tempfile::tempdir()?;
    let (path, mut saved) = (folder.path().join("match.replay"), Ok(()));
    let saving = crate::median_seconds(|| saved = file::save(&path, &level, &script));
    saved?;
    let kilobytes = path.metadata()?.len() / 1_000 / u64::from(MINUTES);
    println!(
        "{MINUTES} minutes, 8 bots: recorded in {recording:.2} s, saved in {saving:.2} s, {kilobytes} kB a minute"
    );
    Ok(())
}
