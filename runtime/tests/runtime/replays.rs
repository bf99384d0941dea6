//! Replay files, whole and damaged, under these rules and under others.

use std::io::{Read as _, Write as _};
use std::path::Path;

use bankshot_levels::{AnyLevel, Level, LevelError};
use bankshot_runtime::games::arena::Arena;
use bankshot_runtime::replay::Tweak;
use bankshot_runtime::replay::{MarkKind, Run, Script, Standing, file};
use bankshot_runtime::{Game as _, Outcome};
use proptest::prelude::{any, proptest};
use serde_json::{Value, json};

use crate::recording::{finish, recorded, script, set};
use crate::{scene, seeded};

fn saved(name: &str, script: &Script) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.replay");
    file::save(&path, &Level::untitled(scene(name)), script).unwrap();
    std::fs::read(path).unwrap()
}

/// The whole run, and the first tick that does not verify.
fn opened(bytes: &[u8]) -> Result<(Run<Arena>, Option<u32>), LevelError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (opened, replay) = file::open(file.path())?;
    let AnyLevel::Arena(level) = opened.level else { panic!() };
    let mut run = replay.run(&level.content)?;
    finish(&mut run);
    Ok((run, replay.verify(&level.content)?.first_difference))
}

fn packed(json: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(json).unwrap();
    packed.finish().unwrap()
}

fn altered(bytes: &[u8], alter: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut text = String::new();
    flate2::read::GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    let mut json = serde_json::from_str(&text).unwrap();
    alter(&mut json);
    packed(json.to_string().as_bytes())
}

/// To the file, another seed looks just as other rules do.
fn under_other_rules(json: &mut Value) {
    json["script"]["seed"] = json!(1_234);
}

fn tuned_script(immortal: bool) -> Script {
    let mut script = script(1_800, immortal);
    script.change(0, set(0, "health", 30.0));
    script.change(100, set(2, "speed", 5.0));
    script.change(300, Tweak::Move { tank: 1, to: [3.0, 3.0] });
    script
}

#[test]
fn a_replay_comes_back_whole_with_its_changes() {
    let script = tuned_script(false);
    let (run, first_difference) = opened(&saved("angles", &script)).unwrap();
    assert_eq!((run.standing(), first_difference), (Standing::Simulated, None));
    assert_eq!(*run.script(), script);
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let mut script = script(600, true);
    let bytes = saved("angles", &script);
    script.change(200, Tweak::Move { tank: 3, to: [3.0, 3.0] });
    let (run, first_difference) =
        opened(&altered(&bytes, |json| json["script"] = json!(script))).unwrap();
    assert_eq!(
        (run.standing(), first_difference),
        (Standing::Filmed { differs_at: 201 }, Some(201))
    );
}

#[test]
fn under_other_rules_the_track_shows_the_same_match_to_its_end() {
    for (name, immortal) in [("angles", true), ("angles", false), ("pits", false)] {
        let mut script = tuned_script(immortal);
        script.retain_changes(|tick, _| tick != 300);
        let (filmed, _) = opened(&altered(&saved(name, &script), under_other_rules)).unwrap();
        assert!(matches!(filmed.standing(), Standing::Filmed { .. }));
        let truth = recorded(&scene(name), script);
        let (mut shown, mut real) = (filmed.watcher(), truth.watcher());
        for _ in 0..1_800 {
            filmed.advance(&mut shown, None);
            truth.advance(&mut real, None);
            let (shown_world, world) = (shown.world(), real.world());
            for ((a, b), entrant) in
                shown_world.tanks.iter().zip(&world.tanks).zip(real.roster().entrants())
            {
                // A tank that reverses between two poses is out by three ticks' drive.
                let miss = a.position().distance(b.position());
                assert!(
                    miss < 0.1 + entrant.settings.speed * 3.0 / 60.0,
                    "{} by {miss} on {}",
                    entrant.name,
                    world.tick
                );
                assert_eq!(a.health, b.health);
            }
            assert_eq!(shown_world.shells.len(), world.shells.len());
            for shell in &world.shells {
                let twin = shown_world.shells.iter().find(|it| it.id == shell.id).unwrap();
                assert!(twin.position().distance(shell.position()) < 0.02);
            }
            let blasts = |world: &bankshot_runtime::games::arena::World| {
                world.mines.iter().map(|it| (it.id, it.blast_age)).collect::<Vec<_>>()
            };
            assert_eq!((blasts(shown_world), &shown_world.damage), (blasts(world), &world.damage));
            assert_eq!(shown.outcome(), real.outcome());
        }
        assert_eq!(filmed.log().marks(2, MarkKind::Shot), truth.log().marks(2, MarkKind::Shot));
    }
}

#[test]
fn the_track_shows_arrivals_doors_and_bursts_too() {
    let pieces = "player=[{at=[1.5, 3.5], health=100, burst_radius=1}]; spawn_area=[{at=[16, 3.5], size=[6, 6]}]
trigger=[{at=[2, 3.5], size=[3, 7], signal=1}]; door=[{at=[6, 3.5], size=[0.5, 7], signal=1}]
bot=[{preset='tan', at=[12.5, 1.5], signal=1, arrives_after=3}]";
    let (level, script) = (crate::level(&crate::floor(20, 7), pieces), script(1_800, false));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.replay");
    file::save(&path, &Level::untitled(level.clone()), &script).unwrap();
    let (filmed, _) = opened(&altered(&std::fs::read(path).unwrap(), under_other_rules)).unwrap();
    let truth = recorded(&level, script);
    let seen = |game: &Arena| {
        let world = game.world();
        let tanks: Vec<_> = world.tanks.iter().map(|it| (it.health, it.arrived)).collect();
        (
            tanks,
            world.mines.iter().map(|it| it.id).collect::<Vec<_>>(),
            world.signals.clone(),
            world.damage.clone(),
        )
    };

    let (mut shown, mut real) = (filmed.watcher(), truth.watcher());
    for tick in (0..=1_800).step_by(18) {
        filmed.seek(&mut shown, tick);
        truth.seek(&mut real, tick);
        assert_eq!(seen(&shown), seen(&real), "tick {tick}");
        let mut pairs = shown.world().tanks.iter().zip(&real.world().tanks);
        assert!(pairs.all(|(a, b)| !b.is_alive() || a.position().distance(b.position()) < 0.01));
    }
    assert!(
        matches!(filmed.standing(), Standing::Filmed { .. })
            && real.world().tanks[2].arrived.is_some()
    );
}

/// This file must open, and be watched to its end, in every later release. Never make it again.
#[test]
fn a_replay_in_format_1_can_be_watched() {
    let bytes =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1.replay"))
            .unwrap();
    for bytes in [altered(&bytes, under_other_rules), bytes] {
        let (run, _) = opened(&bytes).unwrap();
        let mut end = run.watcher();
        run.seek(&mut end, run.ticks());
        let health: Vec<_> = end.world().tanks.iter().map(|tank| tank.health).collect();
        assert_eq!(
            (end.tick(), end.outcome(), health),
            (1_800, Outcome::Lost, vec![0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0])
        );
    }
}

#[test]
fn a_minute_of_restless_play_is_small() {
    assert!(saved("angles", &script(3_600, true)).len() < 100_000);
}

#[test]
fn a_file_that_is_not_a_whole_replay_says_what_it_is() {
    let whole = saved("pits", &script(300, false));
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0x55;
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (whole[..whole.len() - 2].to_vec(), "cut short"),
        (Vec::new(), "cut short"),
        (flipped, "damaged"),
        (b"format = 1\ngame = 'arena'\n".to_vec(), "not a Bankshot replay"),
        (packed(b"{\"hello\": 1}"), "not a Bankshot replay"),
        (altered(&whole, |json| json["format"] = json!(2)), "format 2"),
        (altered(&whole, |json| json["level"] = json!("format = 1")), "its level does not open"),
        (altered(&whole, |json| json["film"]["digests"] = json!([])), "differ in length"),
        (altered(&whole, |json| json["script"]["inputs"][0][0] = json!(u32::MAX)), "24 hours"),
        (
            altered(&whole, |json| {
                json["script"]["changes"] =
                    json!(vec![(0, Tweak::Move { tank: 0, to: [1.0; 2] }); 2_001])
            }),
            "2,000 moves",
        ),
    ];
    for (bytes, cause) in cases {
        let error = opened(&bytes).err().unwrap();
        assert!(error.problem.contains(cause) && error.file.is_some(), "{cause}: {error}");
    }
}

fn numbers<'a>(json: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|it| numbers(it, found)),
        Value::Object(fields) => fields.values_mut().for_each(|it| numbers(it, found)),
        Value::Number(_) => found.push(json),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_track_or_change_with_any_numbers_plays_to_its_end_or_is_refused(
        edits in proptest::collection::vec((any::<proptest::sample::Index>(), 0..5_usize), 1..200),
        part in 0..3_usize,
    ) {
        let bytes = altered(&saved("angles", &tuned_script(false)), |json| {
            under_other_rules(json);
            let mut found = Vec::new();
            let pointer = ["/film/track/happenings", "/film/track/poses", "/script/changes"][part];
            numbers(json.pointer_mut(pointer).unwrap(), &mut found);
            for (index, value) in edits {
                let place = index.index(found.len());
                *found[place] = json!([0, 3, 200, 99_999, i32::MAX][value]);
            }
        });
        match opened(&bytes) {
            Ok((run, _)) => assert_eq!(run.recorded(), 1_800),
            Err(error) => assert!(error.problem.contains("damaged")),
        }
    }
}
