//! Random levels, settings and inputs in each game, and what must hold on every tick of them.
//! `BANKSHOT_TICKS` sets how long each game is played.

use bankshot_levels::artillery::Landform;
use bankshot_levels::{AnyLevel, Level, arena, artillery, hover, invaders, with_game};
use bankshot_runtime::games::arena::Arena;
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::replay::Recordable as _;
use bankshot_runtime::{Game as _, Input, MatchOptions, Outcome, Playable, Random};
use glam::Vec2;

use crate::read;

struct Dice(Random);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0.pick(0..end).unwrap()
    }

    fn one_of<'a>(&mut self, words: &'a str) -> &'a str {
        self.0.pick(words.split(' ')).unwrap()
    }

    fn rows(&mut self, [columns, rows]: [usize; 2], symbols: &str) -> String {
        let mut row = |_| {
            (0..columns).map(|_| self.0.pick(symbols.chars()).unwrap()).collect::<String>() + ";"
        };
        (0..rows).map(&mut row).collect()
    }

    /// From one up to `most` tables, each somewhere within `size` and with whatever `more` adds.
    fn pieces(
        &mut self,
        name: &str,
        most: usize,
        size: [usize; 2],
        more: impl Fn(&mut Self) -> String,
    ) -> String {
        let count = 1 + self.below(most);
        let piece = |_| {
            format!(
                "[[{name}]];at=[{}.5,{}.5];{};",
                self.below(size[0]),
                self.below(size[1]),
                more(self)
            )
        };
        (0..count).map(piece).collect()
    }

    fn slab(&mut self, most: usize) -> String {
        format!("size=[{},{}];angle={}", 1 + self.below(most), 1 + self.below(2), self.below(360))
    }

    fn input(&mut self) -> Input {
        let [drive, turn, strafe, x, y] =
            [(); 5].map(|()| self.0.between(-1.5, 1.5).clamp(-1.0, 1.0));
        let choice = if self.0.chance(0.02) { self.below(6) as u8 } else { 0 };
        Input {
            drive,
            turn,
            strafe,
            aim: Vec2::new(x, y),
            fire: self.0.chance(0.4),
            special: self.0.chance(0.1),
            choice,
        }
    }
}

fn arena_level(dice: &mut Dice) -> AnyLevel {
    let size = [8 + dice.below(20), 8 + dice.below(12)];
    let preset =
        |it: &mut Dice| format!("preset='{}'", it.0.pick(arena::presets::bots()).unwrap().name);
    let pieces = dice.pieces("player", 2, size, |_| String::new())
        + &dice.pieces("bot", 6, size, preset)
        + &dice.pieces("wall", 2, size, |it| it.slab(4));
    read(
        "arena",
        &format!(
            "{pieces}[board];tiles='''{}'''",
            dice.rows(size, "..............................##%%O=")
        ),
    )
}

fn artillery_level(dice: &mut Dice) -> AnyLevel {
    let preset = |it: &mut Dice| {
        format!("preset='{}'", it.one_of("gunner rookie marksman sapper bruiser trickster"))
    };
    let pieces = dice.pieces("player", 2, [900, 60], |_| String::new())
        + &dice.pieces("bot", 3, [900, 60], preset);
    let AnyLevel::Artillery(mut level) =
        read("artillery", &format!("{pieces}[terrain];columns='900x 500a'"))
    else {
        panic!()
    };
    let landform = dice.0.pick(Landform::ALL.into_iter()).unwrap();
    level.content.terrain = landform.generate(glam::IVec2::new(900, 500), dice.below(9_999) as u64);
    AnyLevel::Artillery(level)
}

fn invaders_level(dice: &mut Dice) -> AnyLevel {
    let kind =
        |it: &mut Dice| format!("kind='{}'", it.0.pick(invaders::KINDS.iter()).unwrap().name);
    read(
        "invaders",
        &(dice.pieces("invader", 50, [600, 250], kind)
            + &dice.pieces("block", 30, [600, 440], |_| String::new())),
    )
}

fn hover_level(dice: &mut Dice) -> AnyLevel {
    let size = [30 + dice.below(30), 30 + dice.below(30)];
    let preset =
        |it: &mut Dice| format!("preset='{}'", it.0.pick(hover::PRESETS.iter()).unwrap().name);
    let mut pieces =
        dice.pieces("player", 2, size, |_| String::new()) + &dice.pieces("bot", 2, size, preset);
    for name in ["tower", "wall", "ramp"] {
        pieces +=
            &dice.pieces(name, 2, size, |it| format!("{};height={}", it.slab(3), 1 + it.below(4)));
    }
    read(
        "hover",
        &format!("{pieces}[platform];tiles='''{}'''", dice.rows(size, &("#".repeat(60) + "."))),
    )
}

/// Checks what holds in every game, and `also`. Returns the ticks that it played.
fn play<C: Playable>(
    level: &C,
    dice: &mut Dice,
    most: u32,
    also: fn(&str, &C::Game),
    name: &str,
) -> u32 {
    let options = MatchOptions {
        seed: dice.below(999) as u64,
        guests: dice.below(3) as u8,
        ..MatchOptions::default()
    };
    let (mut game, mut inputs, mut outcome) =
        (level.start(options), [Input::default(); 3], Outcome::Running);
    let (mut twin, mut decided, lanes) = (level.start(options), most, game.lanes().len());
    while game.tick() < most.min(decided + 60) {
        inputs[dice.below(3)] =
            if dice.0.chance(0.1) { dice.input() } else { inputs[dice.below(3)] };
        let is_compared = game.tick() % 97 == 0;
        if is_compared {
            twin.restore(game.state().clone());
            twin.step(&inputs, Some(&mut Default::default()));
        }
        game.step(&inputs, None);
        let tick = game.tick();
        assert!(
            !is_compared || twin.hash() == game.hash(),
            "{name}, tick {tick}: a restored state plays differently"
        );
        assert!(
            outcome == Outcome::Running || outcome == game.outcome(),
            "{name}, tick {tick}: the outcome changed"
        );
        outcome = game.outcome();
        decided = if outcome == Outcome::Running { most } else { decided.min(tick) };
        assert!(
            (0..lanes).filter_map(|lane| game.place(lane)).all(|at| at.abs().max_element() < 1e4),
            "{name}, tick {tick}: a tank is far away"
        );
        also(name, &game);
    }
    game.tick()
}

/// Of what a script is told: a number that is not finite would be null there.
fn assert_sound_view(name: &str, game: &impl bankshot_runtime::Game) {
    let view = serde_json::to_value(game.view()).unwrap();
    for thing in ["tanks", "shells"].iter().flat_map(|it| view[it].as_array().unwrap()) {
        let is_sound = thing["x"].is_number()
            && thing["y"].is_number()
            && thing.get("health").is_none_or(|it| it.as_f64() >= Some(0.0));
        assert!(is_sound, "{name}, tick {}: {thing}", game.tick());
    }
}

fn assert_sound_arena(name: &str, arena: &Arena) {
    crate::long_matches::assert_nothing_is_in_an_obstacle(name, arena);
    assert_sound_view(name, arena);
}

fn soak<C: Playable>(make: fn(&mut Dice) -> AnyLevel, also: fn(&str, &C::Game)) {
    let content = |any: AnyLevel| with_game!(any, it => (&it as &dyn std::any::Any).downcast_ref::<Level<C>>().unwrap().content.clone());
    let is_playable = |level: &C| level.problems().iter().all(|it| it.kind != "tank-in-wall");
    let (wanted, mut played) =
        (std::env::var("BANKSHOT_TICKS").map_or(20_000, |it| it.parse().unwrap()), 0);
    let mut ends_tried = std::collections::BTreeSet::new();
    for seed in 0.. {
        let (mut dice, name) = (Dice(Random::new(seed, 0)), format!("{} {seed}", C::GAME));
        let plain = content(make(&mut dice));
        let mut level = plain.clone();
        for (holder, dial) in plain
            .holders()
            .iter()
            .flat_map(|it| plain.dials(it.item).into_iter().map(|dial| (it.item, dial)))
        {
            let [least, most] = dial.range.ends();
            for (end, value) in [least, most].into_iter().enumerate() {
                if ends_tried.contains(&(dial.help, end)) {
                    continue;
                }
                let mut level = plain.clone();
                level.turn(holder, dial.key, value);
                if is_playable(&level) {
                    ends_tried.insert((dial.help, end));
                    play(&level, &mut dice, 150, also, &format!("{name}, {} = {value}", dial.key));
                }
            }
            if dice.0.chance(0.1) {
                let value =
                    dice.0.between(least - (most - least) / 2.0, most + (most - least) / 2.0);
                level.turn(holder, dial.key, dial.range.nearest(value));
            }
        }
        if is_playable(&level) {
            played += play(&level, &mut dice, 3_000, also, &name);
        }
        if played >= wanted {
            break;
        }
    }
}

#[test]
fn arena_holds() {
    soak::<arena::ArenaLevel>(arena_level, assert_sound_arena);
}

#[test]
fn artillery_holds() {
    soak::<artillery::ArtilleryLevel>(artillery_level, assert_sound_view);
}

#[test]
fn invaders_holds() {
    soak::<invaders::InvadersLevel>(invaders_level, assert_sound_view);
}

#[test]
fn hover_holds() {
    soak::<hover::HoverLevel>(hover_level, assert_sound_view);
}

#[test]
fn no_stored_file_or_finding_of_the_fuzzer_makes_trouble() {
    for folder in ["stored", "findings"] {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
        folder.read_dir().unwrap().for_each(|it| crate::exercise::file(&it.unwrap().path()));
    }
}
