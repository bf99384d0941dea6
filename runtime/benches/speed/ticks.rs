use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, Driver, Piece, Preset, TankSettings, Tile};
use bankshot_levels::settings::{Overrides, Settings as _};
use bankshot_runtime::{Game as _, MatchOptions, Playable as _};
use glam::IVec2;

const ROOM: IVec2 = IVec2::new(26, 20);

/// Copies of one walled room side by side, each with an idle target and its own bots.
pub fn scene(rooms: IVec2, bots: i32) -> Option<ArenaLevel> {
    let mut level = ArenaLevel::new(Grid::from_fn(ROOM * rooms, |cell| {
        let IVec2 { x, y } = cell % ROOM;
        let is_wall = matches!((x, y), (0 | 25, _) | (_, 0 | 19) | (5..=9 | 16..=20, 5 | 9 | 13));
        if is_wall { Tile::Wall } else { Tile::Floor }
    }));
    let magenta = Driver::Bot(Preset::named("crusades/magenta")?);
    for corner in (0..rooms.y).flat_map(|y| (0..rooms.x).map(move |x| IVec2::new(x, y) * ROOM)) {
        let place =
            |driver, x, y| Piece::tank(driver, (corner + IVec2::new(x, y)).as_vec2() + 0.5, 0.0);
        // There is one seat, so the other rooms' targets are bots that neither drive nor fire.
        let mut target =
            place(if corner == IVec2::ZERO { Driver::Player } else { magenta }, 12, 18);
        let idle = TankSettings { speed: 0.0, live_shells: 0, ..TankSettings::DEFAULT };
        let tank = target.as_tank_mut()?;
        (tank.team, tank.overrides) =
            (Driver::Player.default_team(), Overrides::between(&TankSettings::DEFAULT, &idle));
        level.add(target).ok()?;
        for k in 0..bots {
            level.add(place(magenta, 2 + 3 * (k % 8), 2 + 2 * ((3 * k + k / 8) % 8))).ok()?;
        }
    }
    Some(level)
}

pub fn run() {
    const TICKS: u32 = 3_600;
    for (rooms, bots) in [(IVec2::ONE, 8), (IVec2::ONE, 64), (IVec2::new(5, 2), 64)] {
        let Some(level) = scene(rooms, bots) else {
            return eprintln!("The scene could not be built.");
        };
        let (mut seed, mut shells) = (0, 0.0);
        let seconds = crate::median_seconds(|| {
            let mut arena =
                level.start(MatchOptions { seed, immortal: true, ..MatchOptions::default() });
            (0..TICKS).for_each(|_| arena.step(&[], None));
            seed += 1;
            shells += arena.world().mean_live_shells();
        });
        let bots = bots * rooms.element_product();
        println!(
            "{bots:>3} bots: {:>9.0} ticks a CPU-second, {:>4.0} ns a bot a tick, {:.1} shells in the air",
            f64::from(TICKS) / seconds,
            seconds * 1e9 / f64::from(TICKS) / f64::from(bots),
            shells / seed as f64,
        );
    }
}

/// Whole matches of the first level, with a player who sweeps to and fro and fires three times a second.
pub fn invaders() {
    let pack = bankshot_levels::pack::Pack::bundled("invaders").ok();
    let Some(bankshot_levels::AnyLevel::Invaders(level)) =
        pack.as_ref().map(|it| &it.levels[0].opened.level)
    else {
        return;
    };
    for (player, shots_apart) in [("an idle", u32::MAX), ("a firing", 20)] {
        let mut ticks = 0;
        let seconds = crate::median_seconds(|| {
            ticks = 0;
            for seed in 0..20 {
                let mut game =
                    level.content.start(MatchOptions { seed, ..MatchOptions::default() });
                while game.outcome() == bankshot_runtime::Outcome::Running {
                    let turn = if (game.tick() / 200).is_multiple_of(2) { 1.0 } else { -1.0 };
                    game.step(
                        &[bankshot_runtime::Input {
                            turn,
                            fire: game.tick() % shots_apart == shots_apart - 1,
                            ..Default::default()
                        }],
                        None,
                    );
                }
                ticks += game.tick();
            }
        });
        println!("Invaders, {player} player: {:.0} ticks a CPU-second", f64::from(ticks) / seconds);
    }
}
