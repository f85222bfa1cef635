//! The program to patch, and the settings of the search.

use jailbreak_harness::{Cancel, Program, SourceFile, Test, Verdict};
use jailbreak_repair::ParsedSource;

use crate::Status;
use crate::subject::Trial;

/// A case of more values than this, or a file of more than that, takes real time.
/// Exceeding the time limit on a smaller test is a hang.
const LARGE_CASE: usize = 2000;
const LARGE_FILE: usize = 100_000;

pub struct FixRequest<'a, P> {
    pub problem: &'a P,
    pub program: &'a Program,
    /// Its build with sanitizers, if there is one.
    pub sanitized: Option<&'a Program>,
    /// The seed that found the failure. A patch is tested with another.
    pub seed: u64,
    pub cancel: Cancel<'a>,
    pub status: Status<'a>,
}

/// Whether `program` is one that can be patched.
pub fn supports(program: &Program) -> bool {
    patchable_source(program).is_some()
}

pub(super) fn patchable_source(program: &Program) -> Option<&SourceFile> {
    let source = program.executable.source()?;
    ParsedSource::supports(source.language.name).then_some(source)
}

/// Such a `failure` is taken to show a slow program, and not one that hangs.
pub(super) fn timed_out_on_large_test<T: Test>(failure: &Trial<T>) -> bool {
    let sizes = failure.test.case_sizes();
    let is_large = sizes.iter().any(|&size| size > LARGE_CASE) || failure.test.size() > LARGE_FILE;
    failure.run.verdict == Verdict::TimeLimit && is_large
}
