use std::path::{Path, PathBuf};

use bankshot_levels::{LevelError, file, with_game};
use bankshot_runtime::Playable as _;
use bankshot_runtime::lab::Severity;
use bankshot_runtime::replay::check;
use serde::Serialize;

use super::{Failure, output};
use crate::widgets::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels to check
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    problems: &'a [Finding],
}

#[derive(Serialize)]
struct Finding {
    file: String,
    level: u32,
    line: Option<usize>,
    kind: &'static str,
    severity: &'static str,
    message: String,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let findings: Vec<_> = arguments.paths.iter().flat_map(|path| findings(path)).collect();
    let errors = findings.iter().filter(|it| it.severity == Severity::Error.name()).count();
    let printed = if arguments.json {
        output::json(&Report { problems: &findings })
    } else {
        print(&findings, arguments.paths.len(), errors)
    };
    Failure::unless(errors == 0, printed)
}

fn findings(path: &Path) -> Vec<Finding> {
    let finding = |line, kind, severity: Severity, message| {
        let file = path.display().to_string();
        Finding { file, level: 1, line, kind, severity: severity.name(), message }
    };
    match file::open(path) {
        Ok(opened) => with_game!(&opened.level, level => {
            let problems = level.content.problems().into_iter().chain(check::broken(level));
            problems.map(|it| finding(None, it.kind, it.severity, it.message)).collect()
        }),
        Err(LevelError { line, problem, remedy, .. }) => {
            vec![finding(line, "unreadable", Severity::Error, format!("{problem}. {remedy}"))]
        }
    }
}

fn print(findings: &[Finding], files: usize, errors: usize) -> std::io::Result<()> {
    for Finding { file, line, kind, severity, message, .. } in findings {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        output::line(format_args!("{file}{line}: {severity}: {message} [{kind}]"))?;
    }
    let (errors, warnings) =
        (counted(errors, "error"), counted(findings.len() - errors, "warning"));
    output::line(format_args!("Checked {}: {errors}, {warnings}.", counted(files, "file")))
}
