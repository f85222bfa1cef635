//! What came of `--fix`, as text.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anstyle::Style;
use jailbreak_fuzz::fix::{FixOutcome, Passed, Patch};
use jailbreak_harness::layout::{BAD, BOLD, GOOD, wrapped};
use jailbreak_harness::replay::{command_line, operand};
use jailbreak_harness::text::{counted, grouped, one_line};
use jailbreak_harness::{Program, SourceLine};

use crate::cli::stress::fields::source_line;
use crate::cli::stress::result::Failure;
use crate::cli::stress::stressable::Stressable;

const TOO_SLOW: &str = "\
With this change no answer was wrong, but the program is still too slow, so \
there is no fix.patch:";

/// The text is empty if the user did not ask for a fix.
pub fn describe<P: Stressable>(problem: &P, program: &Program, failure: &Failure<P>) -> String {
    let Some(outcome) = &failure.fix else {
        return String::new();
    };
    match outcome {
        FixOutcome::Fixed(patch, passed) => format!(
            "{}{}To apply it: {}\n",
            heading(&tests_passed(problem, passed)),
            describe_patch(program, patch),
            patch_command(program, failure)
        ),
        FixOutcome::TooSlow(patch) => heading(TOO_SLOW) + &describe_patch(program, patch),
        FixOutcome::NotFound {
            tried,
            is_cut_short,
            line,
        } => {
            let edits = counted(tried, "small edit");
            let advice = if *is_cut_short {
                " A longer --fix-time tries more."
            } else {
                ""
            };
            let mut text = heading(&format!("No fix was found among {edits}.{advice}"));
            if let Some(line) = likeliest_line(program, failure, *line) {
                text += "The most likely place:\n";
                text += &source_line(program, &line);
            }
            text
        }
        FixOutcome::Unsupported(why) => heading(&format!("--fix did not search, because {why}.")),
    }
}

fn heading(text: &str) -> String {
    wrapped("", &format!("{BOLD}{text}{BOLD:#}"))
}

fn tests_passed<P: Stressable>(problem: &P, passed: &Passed) -> String {
    let noun = problem.terms().case;
    let cases = counted(passed.dataset + passed.fresh_search, noun);
    let with_sanitizers = match passed.with_sanitizers {
        Some(cases) => format!(", and {} with sanitizers", grouped(cases)),
        None => String::new(),
    };
    let dataset = P::DATASET;
    let sentence = format!(
        "This change passes the counterexample, {dataset} and a fresh search: {cases}{with_sanitizers}."
    );
    match problem.caveat_on_patch() {
        Some(caveat) => format!("{sentence} {caveat}"),
        None => sentence,
    }
}

/// The line that a cause points to, or else that of the `nearest_edit`.
fn likeliest_line(
    program: &Program,
    failure: &Failure<impl Stressable>,
    nearest_edit: Option<usize>,
) -> Option<SourceLine> {
    for cause in &failure.explanation.diagnosis.causes {
        if let Some(line) = &cause.line {
            return Some(line.clone());
        }
    }
    program.executable.source()?.line(nearest_edit?)
}

/// The shell command that applies the saved patch to the source.
fn patch_command(program: &Program, failure: &Failure<impl Stressable>) -> String {
    let mut words = vec![OsString::from("patch")];
    if let Some(source) = program.executable.source() {
        words.push(operand(follow_link(&source.path).as_ref()));
    }
    if let Some(patch) = &failure.patch {
        words.push(operand(patch.as_ref()));
    }
    command_line(words)
}

/// The file that `path` links to, if it is a symbolic link, because `patch`
/// refuses those.
fn follow_link(path: &Path) -> PathBuf {
    if path.is_symlink()
        && let Ok(target) = path.canonicalize()
    {
        return target;
    }
    path.into()
}

fn describe_patch(program: &Program, patch: &Patch) -> String {
    let mut parts = Vec::new();
    for (first_line, lines) in &patch.places {
        parts.push(format!("  {}:{first_line}\n", program.name()));
        parts.push(describe_hunk(lines));
    }
    parts.concat()
}

/// The lines of one changed place, without the indentation that they share and
/// without empty context. Each of `lines` starts with `+`, `-` or a space.
fn describe_hunk(lines: &[String]) -> String {
    let lines: Vec<String> = lines
        .iter()
        .map(|line| one_line(&line.replace('\t', "    ")))
        .collect();
    let shared_indentation = lines
        .iter()
        .filter_map(|line| indentation(line))
        .min()
        .unwrap_or(0);
    let mut shown = Vec::new();
    for line in &lines {
        let (mark, code) = line.split_at(1);
        let style = match mark {
            "+" => GOOD,
            "-" => BAD,
            _ if code.is_empty() => continue,
            _ => Style::new(),
        };
        let code = code.get(shared_indentation..).unwrap_or_default();
        shown.push(format!("{style}{mark}   {code}{style:#}\n"));
    }
    shown.concat()
}

/// The number of spaces after the mark of a line, unless the line is blank.
fn indentation(line: &str) -> Option<usize> {
    let (_mark, code) = line.split_at(1);
    code.find(|character| character != ' ')
}
