//! Validating tests of Jailbreak.

use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use jailbreak_builtin::Constraints;
use jailbreak_core::contest::Violation;
use jailbreak_files::input;
use jailbreak_harness::text::counted;
use jailbreak_package::read::Misread;

use super::{Flags, conclude};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::cli::test_set::{Found, TestPaths};

pub fn validate(flags: &Flags, found: Found) -> Result<Exit> {
    let groups = flags.constraints.read_groups()?;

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
    conclude(&name, violations, Some(counted(cases, "case")))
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
