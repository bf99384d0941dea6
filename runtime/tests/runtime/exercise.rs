//! All that may be done with a stranger's file. It must be refused or work: no panic, and no hang.
//! The fuzzer shares this.

use std::path::Path;

use bankshot_levels::file::Opened;
use bankshot_levels::pack::Pack;
use bankshot_levels::{Level, artillery, text, with_game};
use bankshot_runtime::lab::{Crew, Skill};
use bankshot_runtime::net::{Advert, Message, Request};
use bankshot_runtime::replay::{self, Recordable as _};
use bankshot_runtime::{Game as _, MatchOptions, Playable};

const TICKS: u32 = 40;

/// By its extension. `lan` is for the bytes of a datagram or a stream.
pub fn file(path: &Path) {
    let bytes = std::fs::read(path).unwrap();
    match path.extension().and_then(|it| it.to_str()) {
        Some("lan") => message(&bytes),
        Some("png") => _ = artillery::Terrain::from_png(path),
        Some("replay") => {
            let Ok((opened, replay)) = replay::file::open(path) else { return };
            with_game!(&opened.level, level => if let Ok(mut run) = replay.run(&level.content) {
                (0..10 * TICKS).take_while(|_| run.record(|| 0.0)).count();
            });
        }
        _ => {
            for it in Pack::open(path).iter().flat_map(|pack| pack.levels.iter().take(2)) {
                with_game!(&it.opened.detached().level, level => play(level));
            }
        }
    }
}

fn play<C: Playable>(level: &Level<C>) {
    let saved = Opened::from_text(&text::write(level, None).unwrap()).unwrap();
    let read_back =
        with_game!(&saved.level, it => bankshot_levels::Content::fingerprint(&it.content));
    assert_eq!(read_back, level.content.fingerprint());
    level.content.problems();
    let mut game = level.content.start(MatchOptions::default());
    let mut crew = Crew::new(&game, Some(Skill::Average), 0);
    for _ in 0..TICKS {
        let mut trace = Default::default();
        game.step(crew.press(&game), Some(&mut trace));
        game.digest();
    }
}

fn message(bytes: &[u8]) {
    _ = (Request::parse(bytes), Advert::parse(bytes));
    // The length is put right, or few inputs would get past it.
    let framed = [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    match Message::read(&mut &framed[..]) {
        Ok((Message::Start(start), _)) if start.ticks < 10 * TICKS => _ = start.table(),
        Ok((Message::Frames(frames), _)) => {
            let level = Opened::from_text(bankshot_levels::STARTER_LEVEL).unwrap().level;
            let mut table = with_game!(&level, it => bankshot_runtime::net::table(it, replay::Script::new(MatchOptions::default())));
            frames
                .frames
                .iter()
                .take(TICKS as usize)
                .for_each(|it| _ = table.step(&it.inputs(), &mut |_| {}));
        }
        _ => _ = Message::read(&mut &bytes[..]),
    }
}
