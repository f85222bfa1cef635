//! Validating tests of a user's problem, by its spec and its validators.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, anyhow, ensure};
use jailbreak_batch::interrupt;
use jailbreak_custom::setting::narrowed;
use jailbreak_custom::{InputSpec, Validators};
use jailbreak_harness::Cache;
use jailbreak_package::problem::{ProblemParts, StoredTest};
use jailbreak_package::read::Misread;
use jailbreak_spec::MOST_INPUT_BYTES;

use super::{Flags, conclude};
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::other_problem;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::{Found, TestPaths};
use crate::signals;

const MOST_MEGABYTES: u64 = MOST_INPUT_BYTES as u64 >> 20;

pub fn validate(flags: &Flags, parts: &ProblemParts, found: Found) -> Result<Exit> {
    let subtasks =
        other_problem::subtasks(parts, &flags.constraints, Some((&found, &flags.files)))?;
    let validators = build_validators(flags, parts)?;
    let specs = subtasks.map(|subtask| narrowed(validators.spec.as_ref(), subtask));

    let mut are_legal = true;
    for (paths, stored) in found.tests.iter().zip(parts.tests_for(&found.tests)) {
        let spec = specs
            .constraints_of(paths)
            .as_ref()
            .map_err(|cause| anyhow!("{cause}"))?;
        are_legal &= validate_file(paths, &stored, spec.as_ref(), &validators)?;
    }
    let misplaced = specs.misplaced(&Vec::from_iter(&found.tests));
    Ok(Exit::finding_if(!are_legal).unless(found.doubts.into_iter().chain(misplaced)))
}

fn build_validators(flags: &Flags, parts: &ProblemParts) -> Result<Validators> {
    ensure!(
        parts.spec.is_some() || !parts.validators.is_empty(),
        "nothing says which inputs are legal; give --spec or --validator"
    );
    if !parts.validators.is_empty() {
        // Their processes and their files have to be cleaned up.
        signals::defer(progress::tick)?;
        ThreadArgs::default().start_pool()?;
    }
    let _spinner = progress::spinner("compiling the validators");
    let settings = flags.source.problem.settings(Cache::of_user());
    Ok(Validators::build(parts, settings, interrupt::CANCEL)?)
}

/// Prints each violation and a summary, and returns whether the file is legal.
fn validate_file(
    paths: &TestPaths,
    stored: &StoredTest,
    spec: Option<&InputSpec>,
    validators: &Validators,
) -> Result<bool> {
    let name = stored.name();
    let bytes = paths.read_input(MOST_MEGABYTES)?;
    let mut violations = 0;
    if let Some(InputSpec { spec, .. }) = spec {
        // A spec allows only ASCII, and would see no more than a wrong token.
        if let Some(misread) = Misread::find(&paths.input, &bytes) {
            terminal::say(format!("{misread}\n"))?;
            return conclude(&name, 1, None);
        }
        let mut out = BufWriter::new(io::stdout());
        spec.list_violations(&bytes, |violation| {
            violations += 1;
            // If this write fails, so does that of the summary, which reports it.
            _ = writeln!(out, "{name}:{}: {}", violation.line, violation.message);
        });
    }
    if let Some(reason) = validators.rejection_of_file(stored, bytes, interrupt::CANCEL)? {
        terminal::say(format!("{name}: {reason}\n"))?;
        violations += 1;
    }
    conclude(&name, violations, None)
}
