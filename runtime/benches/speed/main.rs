//! Ticks, rays, separating axes and replays, with Parry doing the same work in the same run.
//!
//! Every figure is the median of several rounds, in CPU time. An argument picks one of them.

mod hover;
mod lab;
mod rays;
mod replays;
mod sat;
mod survey;
mod ticks;

use cpu_time::ThreadTime;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (name, run) in [
        ("ticks", ticks::run as fn()),
        ("invaders", ticks::invaders),
        ("rays", rays::run),
        ("sat", sat::run),
        ("replays", replays::run),
        ("survey", survey::run),
        ("lab", lab::run),
        ("hover", hover::run),
        ("artillery", lab::artillery),
    ] {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            run();
        }
    }
}

/// The median CPU seconds that `round` takes.
fn median_seconds(mut round: impl FnMut()) -> f64 {
    let mut times = [(); 9].map(|()| {
        let start = ThreadTime::now();
        round();
        start.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Seeded numbers from 0 up to 1.
fn uniform() -> impl FnMut() -> f32 {
    let mut random = Pcg32::new(1, 1);
    move || (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}
