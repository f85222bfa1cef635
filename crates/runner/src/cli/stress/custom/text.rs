//! What the report of a failure says of a user's problem.

use anyhow::Result;
use jailbreak_custom::{CustomProblem, CustomTest, Origin};
use jailbreak_fuzz::Trial;
use jailbreak_harness::layout::{paragraphs, side_by_side};
use jailbreak_harness::text::{counted, tokens};
use jailbreak_harness::{Legality, Problem, Test, Verdict};

use crate::cli::stress::fields::{block, field};
use crate::cli::terminal::excerpt;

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
    Ok(paragraphs([
        side_by_side(&blocks),
        legality(problem, test) + &lack_of_answer(test),
    ]))
}

fn lack_of_answer(test: &CustomTest) -> String {
    if test.has_answer() {
        return String::new();
    }
    let explanation = "none, since this is beyond the reference. If the reference should manage it, the \
                input may be illegal";
    field("Answer", explanation)
}

/// Nothing for an input that the user or the problem has given.
fn legality(problem: &CustomProblem, test: &CustomTest) -> String {
    let ground = match problem.legality(test) {
        Legality::Validator => format!("accepted by {}", problem.validator_names().join(" and ")),
        Legality::Spec => {
            let name = problem
                .written_spec()
                .map_or("the spec", |spec| spec.name());
            format!("if {name} is right; no --validator has checked it")
        }
        Legality::Inferred => "unverified, since its spec was only inferred from examples. Check \
                               it against the statement, or give --spec or --validator"
            .into(),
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
        return format!("in {origin}; it has {size}");
    }
    if let Origin::Spec(_) = smallest.input.origin {
        return format!(
            "and shrunk to {size} from {origin}, of {}",
            counted(first.size(), "byte")
        );
    }
    format!(
        "in {origin}; the smallest that was seen to fail is {}, of {size}",
        smallest.input.origin
    )
}
