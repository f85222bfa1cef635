//! `jailbreak validate`: whether files are legal input.

use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use jailbreak_builtin::Constraints;
use jailbreak_core::contest::Violation;
use jailbreak_files::input;
use jailbreak_harness::text::counted;
use jailbreak_package::read::Misread;

use crate::cli::exit::Exit;
use crate::cli::flags::ConstraintArgs;
use crate::cli::terminal;
use crate::cli::test_set::{self, TestPaths};

const AFTER_HELP: &str = "\
A legal file has a count of 1 to 100, sides of 2 to 100, two prisoners who \
can both get out, LF after every line, and nothing else. A set from `dataset` \
is held to the constraints in its manifest, and the flags give others. A file \
is in the group that its folder is named after. Exits 1 if a file is not \
legal, or if its answer file is not plain ASCII.

Examples:
  jailbreak validate tests/01.in tests/02.in
  jailbreak validate tests
  jailbreak validate tests --size 2-50 --groups groups.toml";

/// Check that files are exactly what the contest allows, and list every
/// violation
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Files, or folders of tests; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let groups = flags.constraints.read_groups()?;
    let found = test_set::find(&flags.files)?;

    // Each set has constraints of its own.
    let mut rules_by_set = BTreeMap::new();
    let mut doubts = found.doubts;
    for (folder, tests) in group_by_set(&found.tests) {
        let rules = flags
            .constraints
            .rules_for_tests(&tests, &flags.files, groups.as_ref())?;
        doubts.extend(rules.misplaced(&tests));
        rules_by_set.insert(folder, rules);
    }

    let mut are_legal = true;
    for test in &found.tests {
        let rules = &rules_by_set[&set_folder(test)];
        are_legal &= validate_input(&test.input, rules.constraints_of(test))?;
        are_legal &= validate_answer_files(test)?;
    }
    Ok(Exit::finding_if(!are_legal).unless(doubts))
}

/// The folder of the set that `test` belongs to, if there is one.
fn set_folder(test: &TestPaths) -> Option<&Path> {
    let membership = test.membership.as_ref()?;
    Some(&membership.set.folder)
}

fn group_by_set(tests: &[TestPaths]) -> BTreeMap<Option<&Path>, Vec<&TestPaths>> {
    let mut sets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for test in tests {
        sets.entry(set_folder(test)).or_default().push(test);
    }
    sets
}

/// Prints each violation and a summary, and returns whether the file is legal.
fn validate_input(path: &Path, constraints: &Constraints) -> Result<bool> {
    let name = input::name(path);
    let reader = BufReader::new(input::open(path)?);
    let mut violations = 0_u64;
    let mut out = BufWriter::new(io::stdout());
    let cases = constraints.validate(reader, |violation| {
        violations += 1;
        // If this write fails, so does that of the summary, which reports it.
        _ = write_violation(&mut out, &name, &violation);
    });
    drop(out);
    let cases = cases.with_context(|| format!("cannot read {name}"))?;

    let is_legal = violations == 0;
    let summary = if is_legal {
        format!("{name}: legal, {}\n", counted(cases, "case"))
    } else {
        format!("{name}: not legal, {}\n", counted(violations, "violation"))
    };
    terminal::say(summary)?;
    Ok(is_legal)
}

fn write_violation(out: &mut impl Write, file: &str, violation: &Violation) -> io::Result<()> {
    let line = violation.place.line();
    let column = violation.place.column();
    let case = match violation.case {
        Some(case) => format!("case {case}: "),
        None => String::new(),
    };
    writeln!(out, "{file}:{line}:{column}: {case}{}", violation.message)
}

/// Prints a line for each answer file that is not plain ASCII, and returns
/// whether they all are.
fn validate_answer_files(test: &TestPaths) -> Result<bool> {
    let mut are_legal = true;
    for path in &test.answers {
        if let Some(misread) = Misread::in_answers(path)? {
            terminal::say(format!("{misread}\n"))?;
            are_legal = false;
        }
    }
    Ok(are_legal)
}
