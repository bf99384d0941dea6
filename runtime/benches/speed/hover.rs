//! Hover's first map: a whole duel, and the nuke.

use bankshot_levels::AnyLevel;
use bankshot_runtime::games::hover::Mischief;
use bankshot_runtime::lab::Tunable as _;
use bankshot_runtime::replay::Recordable as _;
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable as _, seconds};
use cpu_time::ThreadTime;

pub fn run() {
    let Ok(pack) = bankshot_levels::pack::Pack::bundled("hover") else { return };
    let AnyLevel::Hover(level) = &pack.levels[0].opened.level else { return };
    let (Some(duel), start, mut played) = (level.content.levelled(), ThreadTime::now(), 0.0) else {
        return;
    };
    for seed in 0..5 {
        let mut game = duel.start(MatchOptions { seed, ..MatchOptions::default() });
        while game.outcome() == Outcome::Running {
            game.step(&[], None);
        }
        played += seconds(game.tick());
    }
    println!("Hover, a duel: {:.0} times real time", played / start.elapsed().as_secs_f32());

    let (mut game, mut most_bytes) = (level.content.start(MatchOptions::default()), 0);
    let tick = |tick| {
        let start = ThreadTime::now();
        game.step(
            &[Input { choice: Mischief::Nuke as u8 * u8::from(tick == 0), ..Input::default() }],
            None,
        );
        let cost = start.elapsed().as_secs_f32();
        most_bytes = game.bytes().max(most_bytes);
        cost
    };
    let costs: Vec<_> = (0..400).map(tick).collect();
    let worst = |ticks: usize| {
        1e3 * costs.windows(ticks).map(|it| it.iter().sum::<f32>()).fold(0.0, f32::max)
            / ticks as f32
    };
    println!(
        "Hover, the nuke: {:.1} ms for its worst tick, {:.1} ms a tick in its worst second, {} MB a state",
        worst(1),
        worst(60),
        most_bytes >> 20
    );
}
