//! The parts of the report that are about a user's problem.

use anyhow::Result;
use jailbreak_custom::{CustomProblem, CustomTest};
use jailbreak_fuzz::Trial;
use jailbreak_harness::layout::{paragraphs, side_by_side};
use jailbreak_harness::text::{counted, grouped, tokens};
use jailbreak_harness::{Legality, Problem, Test, Verdict};

use super::coverage::TestCoverage;
use super::excerpt;
use crate::cli::stress::fields::{block, field};
use crate::cli::stress::result::StressResult;
use crate::cli::stress::stressable::PassText;
use crate::cli::terminal::coverage::line;

pub fn pass(result: &StressResult<'_, CustomProblem>) -> PassText {
    let StressResult {
        problem, coverage, ..
    } = result;
    let mut lines = vec![line("tests", &sources(problem, coverage))];
    let smallest = grouped(coverage.smallest_bytes.unwrap_or(0));
    let largest = counted(coverage.largest_bytes.unwrap_or(0), "byte");
    lines.push(line("sizes", &format!("{smallest} to {largest}")));
    lines.push(line("answers", &answers(problem, coverage)));

    let advice = if result.has_searched {
        "A longer --time or another --seed tries other inputs."
    } else if result.flags.input.is_empty() {
        "With a --generator, it would try other inputs too."
    } else {
        "Only the files of --input were tried."
    };
    PassText {
        coverage: lines.concat(),
        speed: format!("tested only on these inputs, of up to {largest}"),
        advice,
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
    if coverage.generated > 0 {
        let inputs = counted(coverage.generated, "distinct input");
        let generators = match problem.generator_names()[..] {
            [only] => only.into(),
            ref several => counted(several.len(), "generator"),
        };
        phrases.push(format!("{inputs} from {generators}"));
    }
    phrases.join(", ")
}

fn answers(problem: &CustomProblem, coverage: &TestCoverage) -> String {
    let source = match problem.reference_name() {
        Some(name) if coverage.generated > 0 => format!("from {name}"),
        Some(name) => format!("from the answer files, or else {name}"),
        None => "from the answer files".into(),
    };
    match problem.checker_name() {
        Some(checker) => format!("{source}, checked by {checker}"),
        None => format!("{source}, compared by tokens"),
    }
}

pub fn counterexample(
    problem: &CustomProblem,
    Trial { test, run }: &Trial<CustomTest>,
) -> Result<String> {
    let mut blocks = vec![block("Input", &excerpt::start(&test.input()))];
    let answer = test.answer();
    let is_short = tokens(answer.text()).nth(1).is_none() && run.tokens().nth(1).is_none();
    match &run.difference {
        Some(difference) if !is_short => blocks.extend([
            block("Expected", &excerpt::around(&answer, &difference.expected)?),
            block("Actual", &excerpt::around(&run.output, &difference.actual)?),
        ]),
        _ if run.verdict == Verdict::WrongAnswer => {
            let title = if test.compares_tokens() {
                "Expected"
            } else {
                "Answer"
            };
            blocks.push(block(title, &excerpt::start(&answer)));
            blocks.push(block("Actual", &excerpt::start(&run.output)));
        }
        _ => {}
    }
    Ok(paragraphs([side_by_side(&blocks), legality(problem, test)]))
}

/// Nothing for an input that the user or the problem has given.
fn legality(problem: &CustomProblem, test: &CustomTest) -> String {
    let ground = match problem.legality(test) {
        Legality::Validator => format!("accepted by {}", problem.validator_names().join(" and ")),
        Legality::Generator => "if the generator is right; no --validator has checked it".into(),
        Legality::Given | Legality::BuiltIn => return String::new(),
    };
    field("Legal", &ground)
}

/// `first` is the test that the search found.
pub fn finding(first: &CustomTest, smallest: &CustomTest) -> String {
    let origin = &first.input.origin;
    let size = counted(smallest.size(), "byte");
    if smallest == first {
        return format!("{origin}; it has {size}");
    }
    format!(
        "{origin}; the smallest that was seen to fail is {}, of {size}",
        smallest.input.origin
    )
}
