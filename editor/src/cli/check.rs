use std::path::{Path, PathBuf};

use bankshot_levels::pack::{self, Pack};
use bankshot_levels::{LevelError, with_game};
use bankshot_runtime::Playable as _;
use bankshot_runtime::lab::Severity;
use bankshot_runtime::replay::check;
use serde::Serialize;

use super::{Failure, output};
use crate::widgets::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels and packs to check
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
    /// Its file holds other levels too.
    #[serde(skip)]
    is_in_list: bool,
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
    let finding = |file: &Path, level, line, kind, severity: Severity, message| Finding {
        file: file.display().to_string(),
        level,
        line,
        kind,
        severity: severity.name(),
        message,
        is_in_list: false,
    };
    let pack = match Pack::open(path) {
        Ok(pack) => pack,
        Err(LevelError { file, line, problem, remedy }) => {
            return vec![finding(
                file.as_deref().unwrap_or(path),
                1,
                line,
                "unreadable",
                Severity::Error,
                format!("{problem}. {remedy}"),
            )];
        }
    };
    let mut findings = Vec::new();
    if pack.levels.is_empty() {
        findings.push(finding(
            path,
            1,
            None,
            "no-levels",
            Severity::Error,
            "The pack has no levels. Add one.".to_owned(),
        ));
    }
    for (number, listed) in (1..).zip(&pack.levels) {
        let file = if pack::is_pack(path) { path.join(listed.file()) } else { path.to_owned() };
        let problems: Vec<_> = with_game!(&listed.opened.level, level => level.content.problems().into_iter().chain(check::broken(level)).collect());
        findings.extend(problems.into_iter().map(|it| Finding {
            is_in_list: file == path && !pack.is_lone(),
            ..finding(&file, number, None, it.kind, it.severity, it.message)
        }));
    }
    findings
}

fn print(findings: &[Finding], files: usize, errors: usize) -> std::io::Result<()> {
    for Finding { file, level, line, kind, severity, message, is_in_list } in findings {
        let line = line
            .map(|line| format!(":{line}"))
            .or(is_in_list.then(|| format!(", level {level}")))
            .unwrap_or_default();
        output::line(format_args!("{file}{line}: {severity}: {message} [{kind}]"))?;
    }
    let (errors, warnings) =
        (counted(errors, "error"), counted(findings.len() - errors, "warning"));
    output::line(format_args!("Checked {}: {errors}, {warnings}.", counted(files, "file")))
}
