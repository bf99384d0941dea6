//! The command line, with a file for each subcommand.

mod check;
mod convert;
mod info;
mod lab;
mod output;
mod render;
mod serve;
mod sim;
mod source;
mod trace;
mod verify;

pub use output::inert;

use std::io::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use bankshot_levels::file::{self, Opened};

use bankshot_levels::pack::Pack;
use bankshot_levels::{LevelError, STARTER_LEVEL};
use clap::{CommandFactory as _, Parser};

use self::source::LevelPath;
use crate::app::{Opening, Screen, window, workspace};
use crate::library;

/// A level editor and tank game. With no command, opens the app.
#[derive(Parser)]
#[command(name = "bankshot", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A level or pack to open in the editor, or a replay to watch
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Parser)]
#[command(name = "bankshot")]
enum Command {
    /// Play a level, a pack or a replay in a window
    Play {
        #[command(flatten)]
        source: LevelPath,
        /// How many play on this machine
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
        players: u8,
    },
    /// Add a pack to the library, or update it there
    Install {
        /// A pack: a .zip or a folder
        path: PathBuf,
    },
    /// Say what a level or pack holds
    Info(info::Arguments),
    /// Report levels' errors and warnings
    Check(check::Arguments),
    /// Write a level or pack in Bankshot's format
    Convert(convert::Arguments),
    /// Play one match with no window
    Sim(sim::Arguments),
    /// Host a LAN game with no window
    Serve(serve::Arguments),
    /// Draw a level, or a moment of a match, to a PNG file
    Render(render::Arguments),
    /// Measure how hard levels are, with simulated players
    Lab(lab::measure::Arguments),
    /// Play two sets of settings on the same seeds
    Compare(lab::compare::Arguments),
    /// Measure a level over the values of one or two settings
    Sweep(lab::sweep::Arguments),
    /// Set presets against each other on a level's board
    Tournament(lab::tournament::Arguments),
    /// Measure how often each start position wins among equal bots
    Fairness(lab::fairness::Arguments),
    /// Change settings until a simulated player wins as often as you want
    Tune(lab::tune::Arguments),
    /// Search for a winning run of each level
    Prove(lab::prove::Arguments),
    /// Play a replay again and compare it with its record, or a pack's winning runs and checks
    Verify(verify::Arguments),
    /// Print a script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
    #[error(
        "cannot open a window: {}. Run it on a desktop, or see `bankshot --help` for the commands \
         that need no display.", cause(.0)
    )]
    Window(#[from] eframe::Error),
    /// The report on standard output says why.
    #[error("the check failed")]
    Check,
}

/// Without the place in the library's source that comes before it.
fn cause(error: &eframe::Error) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').to_owned()
}

impl Failure {
    /// The end of a command that judges. A closed pipe must not turn a failure into a pass.
    fn unless(passed: bool, printed: std::io::Result<()>) -> Result<(), Self> {
        if passed { Ok(printed?) } else { Err(Self::Check) }
    }
}

/// Several words must start with a command, and parsed as such a misspelt one gets a suggestion.
fn arguments() -> Arguments {
    if std::env::args_os().len() > 2 {
        Arguments { path: None, command: Some(Command::parse()) }
    } else {
        Arguments::parse()
    }
}

pub fn main() -> ExitCode {
    match run(arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Check) => ExitCode::FAILURE,
        Err(failure) => {
            output::remark("error", failure);
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { path, command }: Arguments) -> Result<(), Failure> {
    match command {
        None => edit(path),
        Some(Command::Play { source, players }) => play(&source, players),
        Some(Command::Install { path }) => Ok(output::line(
            library::install(library::usual_folder().as_deref(), &Pack::open(&path)?)?.1,
        )?),
        Some(Command::Lab(arguments)) => lab::measure::run(&arguments),
        Some(Command::Compare(arguments)) => lab::compare::run(&arguments),
        Some(Command::Sweep(arguments)) => lab::sweep::run(&arguments),
        Some(Command::Tournament(arguments)) => lab::tournament::run(&arguments),
        Some(Command::Fairness(arguments)) => lab::fairness::run(&arguments),
        Some(Command::Tune(arguments)) => lab::tune::run(&arguments),
        Some(Command::Prove(arguments)) => lab::prove::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Completions { shell }) => {
            // The generator panics if a write fails, as to a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bankshot", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
        Some(Command::Info(arguments)) => info::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Serve(arguments)) => serve::run(&arguments),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
    }
}

fn starter() -> Result<Box<dyn workspace::AnyWorkspace>, LevelError> {
    Ok(workspace::of(Opened::from_text(STARTER_LEVEL)?, None))
}

/// Whatever does not open is reported here, before there is a window.
fn edit(path: Option<PathBuf>) -> Result<(), Failure> {
    let Some(path) = path else {
        return Ok(window::run(starter()?, |app| app.screen = Screen::Home)?);
    };
    let opening = Opening::of(&path)?;
    Ok(window::run(starter()?, move |app| app.take_up(opening, &path))?)
}

fn play(source: &LevelPath, players: u8) -> Result<(), Failure> {
    if file::has_extension(&source.path, bankshot_runtime::replay::file::EXTENSION) {
        return edit(Some(source.path.clone()));
    }
    let pack = source.pack()?;
    let level = source.index_in(&pack)?;
    Ok(window::run(starter()?, move |app| {
        app.screen = Screen::Home;
        app.play_pack(pack, level, players - 1);
    })?)
}
