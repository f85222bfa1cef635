//! `jailbreak validate`.

use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_harness::text::counted;

use super::Exit;
use super::flags::ConstraintArgs;
use crate::cli::terminal;
use crate::input::answers::Misread;
use crate::input::find::{self, TestPaths};

/// Check that files are exactly what the contest allows, and list every
/// violation
#[derive(Args)]
#[command(
    after_help = "A legal file has a count of 1 to 100, sides of 2 to 100, two prisoners who can both get out, LF after every \
line, and nothing else. A set from `dataset` is held to the constraints in its manifest, and the flags \
give others. A file is in the group that its folder is named after. \
Exits 1 if a file is not legal, or if its answer file is not plain ASCII.

Examples:
  jailbreak validate tests/01.in tests/02.in
  jailbreak validate tests
  jailbreak validate tests --size 2-50 --groups groups.toml"
)]
pub struct Flags {
    /// Files, or folders of tests; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let groups = self.constraints.read_groups()?;
        let found = find::tests(&self.files, terminal::note)?;
        let mut by_set: BTreeMap<Option<&Path>, Vec<&TestPaths>> = BTreeMap::new();
        for test in &found.tests {
            by_set.entry(set_of(test)).or_default().push(test);
        }
        let mut problems = BTreeMap::new();
        let mut doubts = found.doubts.clone();
        for (set, tests) in by_set {
            let problem = self
                .constraints
                .problem_of(&tests, &self.files, groups.as_ref())?;
            doubts.extend(problem.misplaced(&tests));
            problems.insert(set, problem);
        }
        let mut are_legal = true;
        for test in &found.tests {
            are_legal &= validate(&test.input, problems[&set_of(test)].constraints_of(test))?;
            for misread in test
                .answers
                .iter()
                .filter_map(|path| Misread::in_answers(path).transpose())
            {
                terminal::say(format!("{}\n", misread?))?;
                are_legal = false;
            }
        }
        Ok(Exit::finding_if(!are_legal).unless(doubts))
    }
}

fn set_of(test: &TestPaths) -> Option<&Path> {
    Some(&test.membership.as_ref()?.set.folder)
}

/// Prints each violation and a summary, and returns whether the file is legal.
fn validate(path: &Path, constraints: &Constraints) -> Result<bool> {
    let name = input::name(path);
    let mut violations = 0_u64;
    let mut out = BufWriter::new(io::stdout());
    let cases = constraints.validate(BufReader::new(input::open(path)?), |violation| {
        violations += 1;
        let line = violation.place.line();
        let column = violation.place.column();
        let case = violation
            .case
            .map(|case| format!("case {case}: "))
            .unwrap_or_default();
        // Should this fail, so will the last line below, which reports it.
        _ = writeln!(out, "{name}:{line}:{column}: {case}{}", violation.message);
    });
    drop(out);
    let cases = cases.with_context(|| format!("cannot read {name}"))?;
    terminal::say(match violations {
        0 => format!("{name}: legal, {}\n", counted(cases, "case")),
        _ => format!("{name}: not legal, {}\n", counted(violations, "violation")),
    })?;
    Ok(violations == 0)
}
