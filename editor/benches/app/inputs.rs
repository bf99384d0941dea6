//! For each game a random level of an ordinary size, and one with ten times the area and the pieces.

use std::path::{Path, PathBuf};

use bankshot_levels::artillery::Landform;
use bankshot_levels::{AnyLevel, arena, file, text};
use bankshot_runtime::Random;
use glam::IVec2;

/// Every `pitch`th cell, in a random order.
fn spots(random: &mut Random, size: IVec2, pitch: i32) -> Vec<IVec2> {
    let grid = (1..size.y / pitch)
        .flat_map(|y| (1..size.x / pitch).map(move |x| IVec2::new(x, y) * pitch));
    let mut spots: Vec<_> = grid.collect();
    spots.sort_by_cached_key(|_| random.between(0.0, 1e6) as u32);
    spots
}

fn tables(spots: &mut Vec<IVec2>, count: usize, head: impl Fn(usize) -> String) -> String {
    let table = |(n, at): (usize, IVec2)| format!("{}\nat=[{}.5,{}.5]\n", head(n), at.x, at.y);
    spots.drain(..count).enumerate().map(table).collect()
}

fn rows(size: IVec2, mut symbol: impl FnMut(IVec2) -> char) -> String {
    (0..size.y)
        .map(|y| (0..size.x).map(|x| symbol(IVec2::new(x, y))).chain(['\n']).collect::<String>())
        .collect()
}

fn body(game: &str, times: usize, random: &mut Random) -> String {
    let grown = |x: f32, y: f32| (glam::vec2(x, y) * (times as f32).sqrt()).as_ivec2();
    let player = |_| "[[player]]\nhealth=100".to_owned();
    match game {
        "arena" => {
            let (size, presets) = (grown(34.0, 22.0), &arena::presets::NATIVE);
            let mut free = spots(random, size, 3);
            let tile = |at: IVec2| match at % 3 != IVec2::ZERO && random.chance(0.18) {
                true => ['#', '%'][usize::from(random.chance(0.3))],
                false => '.',
            };
            let board = rows(size, tile);
            let bots = tables(&mut free, 7 * times, |n| {
                format!("[[bot]]\npreset='{}'", presets[n % 9].name)
            });
            format!("{}{bots}[board]\ntiles='''\n{board}'''", tables(&mut free, 1, player))
        }
        "artillery" => {
            let size = grown(758.0, 410.0);
            let mut free: Vec<_> = (1..size.x / 130).map(|x| IVec2::new(x * 130, 0)).collect();
            let bots =
                tables(&mut free, (2 * times).min(15), |_| "[[bot]]\npreset='gunner'".to_owned());
            format!(
                "{}{bots}[terrain]\ncolumns='{}x {}a'",
                tables(&mut free, 1, player),
                size.x,
                size.y
            )
        }
        "invaders" => {
            let mut free = spots(random, IVec2::new(560, 300), 14);
            tables(&mut free, 60 * times, |n| {
                format!("[[invader]]\nkind='{}'", ["regular", "armoured", "sniper"][n % 3])
            })
        }
        _ => {
            let size = grown(80.0, 80.0);
            let mut free = spots(random, size, 12);
            let towers =
                tables(&mut free, 5 * times, |_| "[[tower]]\nsize=[4,4]\nheight=5".to_owned());
            let bots = tables(&mut free, times.min(6), |_| "[[bot]]\npreset='duellist'".to_owned());
            let players = tables(&mut free, 2, |_| "[[player]]".to_owned());
            format!("{players}{bots}{towers}[platform]\ntiles='''\n{}'''", rows(size, |_| '#'))
        }
    }
}

/// A level of Tanks: The Crusades.
fn foreign(times: usize, random: &mut Random) -> String {
    let size = (glam::vec2(34.0, 22.0) * (times as f32).sqrt()).as_ivec2();
    let mut cells = spots(random, size, 1).into_iter().map(|at| format!("{}-{}", at.x, at.y));
    let walls: Vec<_> = cells.by_ref().take(110 * times).collect();
    let kinds = std::iter::once("player").chain(std::iter::repeat_n("mint", 7 * times));
    let tanks: Vec<_> = cells.zip(kinds).map(|(at, kind)| format!("{at}-{kind}")).collect();
    format!("{{{},{}|{}|{}}}", size.x, size.y, walls.join(","), tanks.join(","))
}

/// Writes them into `folder`, named like `arena-10.toml`, with `arena-10.tanks` to import.
pub fn write(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn std::error::Error>> {
    let (mut random, mut paths) = (Random::new(2_027, 0), Vec::new());
    for (game, times) in AnyLevel::blanks().iter().flat_map(|it| [(it.game(), 1), (it.game(), 10)])
    {
        let path = folder.join(format!("{game}-{times}.toml"));
        let (mut level, _) =
            text::read(&format!("format=1\ngame='{game}'\n{}", body(game, times, &mut random)))?;
        match &mut level {
            AnyLevel::Artillery(it) => {
                it.content.terrain = Landform::Hills.generate(it.content.terrain.size(), 9)
            }
            AnyLevel::Arena(_) => {
                std::fs::write(path.with_extension("tanks"), foreign(times, &mut random))?
            }
            _ => {}
        }
        bankshot_levels::with_game!(&level, level => file::save(&path, level, None))?;
        paths.push(path);
    }
    Ok(paths)
}
