//! Each feature in the window: its longest frame, and the time until it is done.

use std::path::Path;
use std::time::{Duration, Instant};

use bankshot::app::{Host, workspace};
use bankshot::games::Presented;
use bankshot_levels::{Level, with_game};
use egui::{Event, Key, pos2};

use crate::window::{Window, command, key_event, press};

impl Window {
    fn wait(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        self.frame(vec![]);
        while self.app.is_busy() || !is_done(self) {
            std::thread::sleep(Duration::from_millis(1));
            self.frame(vec![]);
        }
    }

    fn time(&mut self, what: &str, act: impl FnOnce(&mut Self)) {
        self.times.clear();
        let start = Instant::now();
        act(self);
        self.wait(|_| true);
        self.times.sort_by(f64::total_cmp);
        let (median, worst) = (self.times[self.times.len() / 2], self.times[self.times.len() - 1]);
        let all = start.elapsed().as_secs_f64() * 1e3;
        println!(
            "  {what:<18}frames: median {median:5.1} ms, worst {worst:5.1} ms; done in {all:6.0} ms"
        );
    }
}

fn of<C: Presented>(_: &Level<C>, path: &Path) {
    let mut window = Window::new(workspace::blank(), Host::default());
    let is_surveyed =
        |it: &mut Window| it.app.workspace::<C>().is_some_and(|it| it.editor.is_up_to_date());
    window.wait(|_| true);
    if path.with_extension("tanks").exists() {
        window.time("import", |it| it.app.open(path.with_extension("tanks")));
    }
    window.time("open", |it| it.app.open(path.to_owned()));
    window.time("paint and erase", |it| {
        for (tool, y) in [(Key::B, 420.0), (Key::E, 540.0)] {
            let at = |step: u8| pos2(300.0 + 4.0 * f32::from(step), y - f32::from(step));
            it.tap(tool);
            it.frame(vec![Event::PointerMoved(at(0)), press(at(0), true)]);
            (1..60).for_each(|step| it.frame(vec![Event::PointerMoved(at(step))]));
            it.frame(vec![press(at(60), false)]);
        }
    });
    window.time("check", |it| it.wait(is_surveyed));
    window.time("save", |it| it.frame(vec![command(Key::S)]));

    window.tap(Key::F);
    window.time("fill and undo", |it| {
        for at in [pos2(600.0, 300.0), pos2(420.0, 510.0)] {
            it.click(at);
            it.frame(vec![command(Key::Z)]);
        }
    });
    window.time("wand, select all", |it| {
        it.tap(Key::W);
        it.click(pos2(600.0, 600.0));
        it.frame(vec![command(Key::A)]);
        it.frame(vec![]);
        it.tap(Key::Escape);
    });
    if C::HAS_THREAT_MAP {
        window.time("threat map", |it| {
            it.tap(Key::T);
            it.wait(is_surveyed);
        });
    }
    window.time("playtest start", |it| it.tap(Key::F5));
    window.time("play for 30 s", |it| {
        (0..1_800).for_each(|tick| it.frame(vec![key_event(Key::Space, tick % 90 < 45)]));
    });
    window.time("seek 40 times", |it| {
        for jump in 1..=40 {
            it.click(pos2(150.0 + (jump * 277 % 480) as f32, 722.0));
            it.wait(|_| true);
        }
    });
    window.tap(Key::F5);
    window.tap(Key::F6);
    if let Some(button) = window.place_of("Measure the level") {
        window.time("lab, first second", |it| {
            it.click(button);
            let start = Instant::now();
            it.wait(|_| start.elapsed().as_secs() >= 1);
        });
    }
}

pub fn run() -> crate::Outcome {
    let folder = tempfile::tempdir()?;
    for path in crate::inputs::write(folder.path())? {
        println!("{}", path.file_stem().unwrap_or_default().display());
        with_game!(&bankshot_levels::file::open(&path)?.level, level => of(level, &path));
    }
    Ok(())
}
