//! What came of `--fix`, as text.

use std::path::{Path, PathBuf};

use jailbreak_fuzz::fix::{Outcome, Passed, Patch};
use jailbreak_harness::replay::{command_line, operand};
use jailbreak_harness::text::{counted, grouped, one_line};
use jailbreak_harness::{Program, Solution};

use super::failure::of_line;
use super::session::Failure;
use crate::cli::terminal::layout::wrapped;
use crate::cli::terminal::{BAD, BOLD, GOOD};

pub(super) fn of(program: &Program, failure: &Failure) -> String {
    let heading = |text: &str| wrapped("", &format!("{BOLD}{text}{BOLD:#}"));
    match &failure.fix {
        None => String::new(),
        Some(Outcome::Fixed(patch, passed)) => {
            let source = program
                .executable
                .source()
                .map(|source| behind_link(&source.path));
            let paths = source.iter().chain(&failure.patch);
            let command = command_line(
                ["patch".into()]
                    .into_iter()
                    .chain(paths.map(|path| operand(path.as_ref()))),
            );
            format!(
                "{}{}To apply it: {command}\n",
                heading(&of_tests(passed)),
                of_patch(program, patch)
            )
        }
        Some(Outcome::TooSlow(patch)) => {
            let text = "With this change no answer was wrong, but the program is still too slow, so there is no fix.patch:";
            heading(text) + &of_patch(program, patch)
        }
        Some(Outcome::NotFound {
            tried,
            is_cut_short,
            line,
        }) => {
            let more = if *is_cut_short {
                " A longer --fix-time tries more."
            } else {
                ""
            };
            let known = failure
                .explanation
                .diagnosis
                .causes
                .iter()
                .find_map(|cause| cause.line.clone());
            let line = known.or_else(|| program.executable.source()?.line((*line)?));
            let hint =
                line.map(|line| format!("The most likely place:\n{}", of_line(program, &line)));
            heading(&format!(
                "No fix was found among {}.{more}",
                counted(tried, "small edit")
            )) + &hint.unwrap_or_default()
        }
        Some(Outcome::Unsupported(why)) => {
            heading(&format!("--fix did not search, because {why}."))
        }
    }
}

/// `patch` refuses a symbolic link.
fn behind_link(path: &Path) -> PathBuf {
    let target = path
        .is_symlink()
        .then(|| path.canonicalize().ok())
        .flatten();
    target.unwrap_or_else(|| path.into())
}

fn of_tests(
    Passed {
        dataset,
        search,
        with_sanitizers,
    }: &Passed,
) -> String {
    let sanitizers = with_sanitizers
        .map(|maps| format!(", and {} with sanitizers", grouped(maps)))
        .unwrap_or_default();
    format!(
        "This change passes the counterexample, the default dataset and a fresh search: {}{sanitizers}.",
        counted(dataset + search, "test map")
    )
}

fn of_patch(program: &Program, patch: &Patch) -> String {
    let place = |(number, lines): &(usize, Vec<String>)| {
        let lines: Vec<String> = lines
            .iter()
            .map(|line| one_line(&line.replace('\t', "    ")))
            .collect();
        let indentation = |line: &String| line[1..].find(|each| each != ' ');
        let common = lines.iter().filter_map(indentation).min().unwrap_or(0);
        let shown = lines.iter().filter(|line| *line != " ").map(|line| {
            let (mark, text) = line.split_at(1);
            let style = match mark {
                "+" => GOOD,
                "-" => BAD,
                _ => anstyle::Style::new(),
            };
            format!(
                "{style}{mark}   {}{style:#}\n",
                text.get(common..).unwrap_or_default()
            )
        });
        format!(
            "  {}:{number}\n{}",
            program.name(),
            shown.collect::<String>()
        )
    };
    patch.places.iter().map(place).collect()
}
