//! What the report of a pass says of a user's problem: which inputs were tried,
//! and what each was checked for.

use jailbreak_custom::{CustomProblem, InputSpec, SpecSource};
use jailbreak_harness::text::{counted, grouped};
use jailbreak_spec::{Coverage, Span};

use super::coverage::TestCoverage;
use crate::cli::stress::result::StressResult;
use crate::cli::stress::stressable::PassText;
use crate::cli::terminal::coverage::line;

pub fn describe(result: &StressResult<'_, CustomProblem>) -> PassText {
    let StressResult {
        problem, coverage, ..
    } = result;
    let mut lines = vec![line("tests", &sources(problem, coverage))];
    let smallest = grouped(coverage.smallest_bytes.unwrap_or(0));
    let largest = counted(coverage.largest_bytes.unwrap_or(0), "byte");
    lines.push(line("sizes", &format!("{smallest} to {largest}")));
    lines.push(line("answers", &answers(problem, coverage)));
    let ranges: Vec<String> = coverage
        .ranges
        .spans()
        .iter()
        .map(Span::to_string)
        .collect();
    if !ranges.is_empty() {
        lines.push(line("ranges", &ranges.join(", ")));
    }
    if coverage.unanswered > 0 {
        lines.push(line("beyond", &unanswered(coverage)));
        lines.extend(
            problem
                .reference_failure()
                .map(|failure| line("because", failure)),
        );
    }

    let speed = if has_tested_speed(result) {
        format!("tested up to the maximum sizes, on inputs of up to {largest}")
    } else {
        format!("tested only on these inputs, of up to {largest}")
    };
    PassText {
        coverage: lines.concat(),
        sanitized: largest_sizes(&result.sanitized_coverage.all_ranges()),
        speed,
        advice: advice(result),
    }
}

/// Whether the inputs were as large as the problem is known to allow.
pub fn has_tested_speed(result: &StressResult<'_, CustomProblem>) -> bool {
    let StressResult {
        problem, coverage, ..
    } = result;
    problem.written_spec().is_some()
        && coverage.has_maximum
        && coverage.all_ranges().reaches_every_maximum()
}

fn advice(result: &StressResult<'_, CustomProblem>) -> &'static str {
    let source = result.problem.spec().map(|spec| &spec.source);
    match source {
        Some(SpecSource::Examples) => {
            "The inputs stayed within what the examples show.\nTo go further, save the output \
             of `jailbreak infer`, widen its bounds to the\nstatement's, and give it with --spec."
        }
        _ if result.has_searched => "A longer --time or another --seed tries other inputs.",
        _ if !result.flags.input.is_empty() => "Only the files of --input were tried.",
        _ if result.problem.reference_name().is_none() => {
            "With a --reference, it would try other inputs too."
        }
        _ => "With a --spec, it would try other inputs too.",
    }
}

fn sources(problem: &CustomProblem, coverage: &TestCoverage) -> String {
    let mut phrases = Vec::new();
    if coverage.samples > 0 {
        phrases.push(counted(coverage.samples, "sample"));
    }
    if coverage.given > 0 {
        phrases.push(counted(coverage.given, "given test"));
    }
    if coverage.generated > coverage.from_spec {
        let inputs = counted(coverage.generated - coverage.from_spec, "distinct input");
        let generators = match problem.generator_names()[..] {
            [only] => only.into(),
            ref several => counted(several.len(), "generator"),
        };
        phrases.push(format!("{inputs} from {generators}"));
    }
    if let Some(spec) = problem.spec().map(InputSpec::name) {
        let inputs = counted(coverage.from_spec, "distinct input");
        phrases.push(match problem.rejected_inputs() {
            0 => format!("{inputs} from {spec}"),
            count => format!(
                "{inputs} from {spec} (the validator rejected {} more)",
                grouped(count)
            ),
        });
    }
    phrases.join(", ")
}

fn answers(problem: &CustomProblem, coverage: &TestCoverage) -> String {
    let source = match problem.reference_name() {
        Some(name) if coverage.generated > 0 => format!("from {name}"),
        Some(name) => format!("from the answer files, or else {name}"),
        None => "from the answer files".into(),
    };
    let rules = problem.jury.parts().settings.token_rules;
    match problem.checker_name() {
        Some(checker) => format!("{source}, checked by {checker}"),
        None if rules.tolerance.is_some() => {
            format!("{source}, compared by tokens, with a tolerance")
        }
        None => format!("{source}, compared by tokens"),
    }
}

fn unanswered(coverage: &TestCoverage) -> String {
    let tests = counted(coverage.unanswered, "test");
    let sizes = largest_sizes(&coverage.unanswered_ranges).map(|phrase| format!(", {phrase},"));
    format!(
        "{tests}{} checked only for crashes and time",
        sizes.unwrap_or_default()
    )
}

/// As in "with N up to 9 and M up to 20".
fn largest_sizes(coverage: &Coverage) -> Option<String> {
    let sizes: Vec<String> = coverage
        .sizes()
        .map(|span| format!("{} up to {}", span.name, span.most))
        .collect();
    (!sizes.is_empty()).then(|| format!("with {}", sizes.join(" and ")))
}
