//! The product through its window and its command line. An argument picks one part.

mod commands;
mod features;
mod frames;
mod inputs;
mod window;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    [
        ("frames", frames::run as fn() -> Outcome),
        ("features", features::run),
        ("commands", commands::run),
    ]
    .into_iter()
    .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    .try_for_each(|(_, run)| run())
}
