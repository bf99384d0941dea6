use std::path::PathBuf;

use bankshot_levels::{LevelError, file, with_game};
use bankshot_runtime::replay::{Run, Script};
use bankshot_runtime::{MatchOptions, Ticks};
use egui::{Pos2, Rect};

use super::Failure;
use super::source::LevelPath;
use crate::debug::{Focus, Overlays, threat};
use crate::draw::{self, Sketch, View};
use crate::games::Presented;
use crate::play::Showing;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// The .png file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The seed of the match
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Draw the match after this many ticks, with an idle player
    #[arg(long, value_name = "T", default_value_t = 0)]
    tick: Ticks,
    /// Overlays, separated by commas. `sat` and `rays` show a tick's record, so they need at least tick 1
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    overlay: Vec<Overlay>,
    /// The most pixels on the picture's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 1600, value_parser = clap::value_parser!(u16).range(64..=8192))]
    size: u16,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Overlay {
    /// Bots' aim rays and routes
    Rays,
    /// Separating axes
    Sat,
    /// What bots can hit from where they start
    Threat,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = &arguments.output;
    let refusal = |problem, remedy| LevelError::new(problem, remedy).in_file(output);
    if !file::has_extension(output, "png") {
        return Err(refusal("pictures are written as PNG", "End the name with `.png`.").into());
    }
    arguments.source.protect_from(output)?;
    let sketch =
        with_game!(&arguments.source.open()?.level, level => sketch(&level.content, arguments));
    let png = draw::png(&sketch)
        .ok_or_else(|| refusal("the picture has no pixels", "Raise `--size`."))?;
    Ok(file::write_atomically(output, &png)?)
}

fn sketch<C: Presented>(level: &C, arguments: &Arguments) -> Sketch {
    let extent = level.extent();
    let most = Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(arguments.size.into()));
    let view = View::fitting(most, extent);
    let size = ((extent.max - extent.min) * view.scale).round().max(glam::Vec2::ONE);
    let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(size.x, size.y));
    let mut sketch = Sketch::new(View { screen, ..view });

    let [sat, rays, threat] =
        [Overlay::Sat, Overlay::Rays, Overlay::Threat].map(|it| arguments.overlay.contains(&it));
    match arguments.tick.max(Ticks::from(sat || rays)) {
        0 => level.draw(&mut sketch),
        tick => {
            let options = MatchOptions {
                seed: arguments.seed,
                guests: level.is_versus().into(),
                ..MatchOptions::default()
            };
            let run = Run::new(level.start(options), Script::new(options), None);
            let mut showing = Showing::<C>::new(run.watcher());
            showing.seek(&run, tick);
            let overlays = Overlays { sat, rays, ..Overlays::default() };
            showing.draw(&mut sketch, 1.0, &Focus { overlays, ..Focus::default() });
        }
    }
    match threat.then(|| level.threat_map(&Default::default())) {
        Some(Some(map)) => threat::draw_map(&mut sketch, &map),
        Some(None) => super::output::remark("note", "this game has no threat map"),
        None => {}
    }
    sketch
}
