//! Frames of Arena at its largest, and of a large library.

use bankshot::app::{Host, workspace};
use bankshot::play::Playtest;
use bankshot_levels::arena::{ArenaLevel, Driver, Piece, Tile, presets};
use bankshot_levels::file::Opened;
use bankshot_levels::{AnyLevel, Grid, Level};
use bankshot_runtime::replay::Script;
use bankshot_runtime::{Input, MatchOptions};
use cpu_time::ThreadTime;
use egui::{Event, Key, Modifiers};
use glam::IVec2;

use crate::window::{Window, command, key_event, press};

/// 15% walls, and every native preset in turn, spread evenly and too tough to die.
fn level(size: IVec2, bots: usize) -> ArenaLevel {
    let scatter = |cell: IVec2| {
        let mixed = ((cell.x * 7_919 + cell.y * 104_729) as u32).wrapping_mul(2_654_435_761);
        (mixed ^ mixed >> 15).wrapping_mul(2_246_822_519) >> 8
    };
    let wall_or_floor = |cell| if scatter(cell) % 100 < 15 { Tile::Wall } else { Tile::Floor };
    let mut level = ArenaLevel::new(Grid::from_fn(size, wall_or_floor));
    let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let mut free: Vec<_> = cells.filter(|it| wall_or_floor(*it) == Tile::Floor).collect();
    free.sort_by_key(|cell| scatter(*cell));
    let drivers =
        std::iter::once(Driver::Player).chain(presets::NATIVE[..9].iter().cycle().map(Driver::Bot));
    for (index, (driver, cell)) in drivers.zip(free).take(bots + 1).enumerate() {
        let mut piece = Piece::tank(driver, cell.as_vec2() + 0.5, 0.0);
        if let Some(tank) = piece.as_tank_mut() {
            use bankshot_levels::arena::{TankSettings, Team};
            let base = driver.preset().settings;
            tank.overrides = bankshot_levels::settings::Overrides::between(
                &base,
                &TankSettings { health: 100.0, ..base },
            );
            tank.team = Team::named([Team::PLAYERS, Team::ENEMIES][index % 2]);
        }
        _ = level.add(piece);
    }
    level
}

impl Window {
    /// By a click on the timeline's second lane.
    fn select_a_bot(&mut self) {
        self.click(egui::pos2(45.0, 764.0));
        assert!(
            self.app.workspace::<ArenaLevel>().is_some_and(|it| it
                .desk
                .hand
                .selection
                .first()
                .is_some())
        );
    }
}

/// Jumps about a recorded match as the timeline does, with the trace and effects of each tick.
fn seeking(size: IVec2, bots: usize, minutes: u32) {
    let mut script =
        Script::new(MatchOptions { seed: 1, immortal: true, ..MatchOptions::default() });
    (0..minutes * 3_600).for_each(|tick| {
        script.push(&[Input { aim: glam::vec2(1.0, tick as f32), ..Input::default() }])
    });
    let mut playtest = Playtest::new(Level::untitled(level(size, bots)), script);
    while playtest.run.record(|| 0.0) {}
    let mut times: Vec<_> = (1..=300)
        .map(|jump| {
            let start = ThreadTime::now();
            playtest.showing.seek(&playtest.run, jump * 7_919 % playtest.run.ticks());
            start.elapsed().as_secs_f64() * 1e3
        })
        .collect();
    times.sort_by(f64::total_cmp);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "Seeking in {minutes} minutes with {bots} bots: median {:.2} ms, worst {:.2} ms; peak memory {peak}",
        times[150], times[299]
    );
}

/// The home screen, while it finds 500 installed packs of 30 levels and as it is scrolled.
fn library() -> Result<(), Box<dyn std::error::Error>> {
    let (data, mut pack) = (tempfile::tempdir()?, bankshot_levels::pack::Pack::bundled("arena")?);
    std::fs::create_dir(data.path().join("packs"))?;
    for number in 0..500 {
        pack.about.name = format!("Pack {number}");
        std::fs::write(data.path().join(format!("packs/{number}.zip")), pack.zipped(data.path())?)?;
    }
    let host = Host { data_folder: Some(data.path().to_owned()), ..Host::default() };
    let mut window = Window::new(workspace::blank(), host);
    window.app.screen = bankshot::app::Screen::Home;
    println!("A library of 500 packs");
    let scrolling = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let (unit, delta, phase) =
            (egui::MouseWheelUnit::Point, egui::vec2(0.0, -40.0), egui::TouchPhase::Move);
        vec![
            Event::PointerMoved(egui::pos2(600.0, 450.0)),
            Event::MouseWheel { unit, delta, phase, modifiers: Modifiers::NONE },
        ]
    };
    window.measure("scrolling as it fills", scrolling);
    Ok(())
}

pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    seeking(IVec2::new(28, 18), 8, 10);
    seeking(IVec2::splat(80), 80, 10);
    for (size, bots) in
        [(IVec2::new(28, 18), 8), (IVec2::splat(256), 640), (IVec2::splat(512), 1_999)]
    {
        println!("{} x {}, {bots} bots", size.x, size.y);
        let level = AnyLevel::Arena(Level::untitled(level(size, bots)));
        let mut window = Window::new(workspace::of(Opened::of(level), None), Host::default());
        let roam = |frame: f32| {
            egui::pos2(640.0 + 300.0 * (frame / 19.0).sin(), 450.0 + 250.0 * (frame / 31.0).cos())
        };
        let roaming = |frame| vec![Event::PointerMoved(roam(frame))];
        window.measure("editor, pointing", roaming);
        window.tap(Key::F5);
        window.measure("playing, all overlays", roaming);
        window.select_a_bot();
        window.measure("the same, a bot selected", roaming);
        (0..5).for_each(|_| window.tap(Key::Plus));
        window.measure("the same, zoomed in", roaming);
        [Key::F5, Key::Num0, Key::B].into_iter().for_each(|key| window.tap(key));
        for (what, key) in [
            ("painting", Key::B),
            ("the same, threat map on", Key::T),
            ("drawing an ellipse", Key::O),
        ] {
            window.tap(key);
            window.frame(vec![press(roam(0.0), true)]);
            window.measure(what, roaming);
            window.frame(vec![press(roam(0.0), false), command(Key::Z)]);
            window.frame(vec![command(Key::Z)]);
        }
        window.tap(Key::F);
        window.measure("filling and undoing", |frame| match frame as u32 % 2 {
            0 => vec![
                Event::PointerMoved(roam(frame)),
                press(roam(frame), true),
                press(roam(frame), false),
            ],
            _ => vec![command(Key::Z)],
        });
        [Key::S, Key::Plus, Key::Plus].into_iter().for_each(|key| window.tap(key));
        window.measure("panning", |frame| {
            vec![key_event([Key::ArrowLeft, Key::ArrowRight][frame as usize / 5 % 2], true)]
        });
        window.frame(vec![command(Key::A)]);
        window.measure("everything selected", roaming);
    }
    library()
}
