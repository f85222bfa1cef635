//! What `dataset` and `grade` both say of a user's problem.

use jailbreak_custom::setting::{Fault, ProblemVersion, SetCoverage};
use jailbreak_harness::Solution;
use jailbreak_harness::layout::wrapped;
use jailbreak_harness::text::{counted, grouped, visible};
use jailbreak_spec::Span;

use crate::cli::terminal::coverage::line;

pub fn coverage(coverage: &SetCoverage) -> String {
    let largest = counted(coverage.most_bytes, "byte");
    let mut text = line(
        "files",
        &format!(
            "{}, with inputs of up to {largest}",
            grouped(coverage.files)
        ),
    );
    let spans: Vec<String> = coverage
        .ranges
        .spans()
        .iter()
        .map(Span::to_string)
        .collect();
    if !spans.is_empty() {
        text += &line("ranges", &spans.join(", "));
    }
    text
}

/// What a version adds to the spec, as a phrase.
pub fn constraints(problem: &ProblemVersion) -> String {
    match &problem.subtask.constraints[..] {
        [] => "no further constraints".into(),
        lines => visible(&lines.join(", ")),
    }
}

/// A line on the boundaries among the `unexposed` faults, if there are any.
pub fn out_of_reach(unexposed: &[Fault]) -> String {
    let boundaries = unexposed.iter().filter(|fault| !fault.is_mutant());
    let names: Vec<&str> = boundaries.map(Solution::name).collect();
    if names.is_empty() {
        return String::new();
    }
    wrapped(
        "",
        &format!(
            "The search found no test with {}.",
            names.join(", or with ")
        ),
    )
}
