//! The keys of the JSON result that only a user's problem has.

use jailbreak_custom::{CustomProblem, CustomTest, InputSpec, SpecSource};
use jailbreak_fuzz::Trial;
use jailbreak_harness::text::{tokens, truncated};
use jailbreak_harness::{Content, Test};
use serde_json::{Value, json};

use crate::cli::stress::result::StressResult;

/// How many tokens of an answer or an output are listed.
const TOKENS_LISTED: usize = 100;

pub fn complete(result: &StressResult<'_, CustomProblem>, object: &mut Value) {
    object["reference"] = json!(result.problem.reference_name());
    object["problem_warnings"] = json!(super::warnings(result));
    object["tests_with_sanitizers"] = json!(result.tested.sanitizers.cases());
    object["coverage"] = json!(result.coverage);
    object["speed_tested"] = json!(super::pass::has_tested_speed(result));
    object["spec"] = json!(
        result
            .problem
            .spec()
            .map(|spec| describe_spec(spec, result.problem))
    );
    if let Some(failure) = &result.failure
        && let Some(first) = &result.tested.search.finding
    {
        object["failure"]["origin"] = json!(first.failure.test.input.origin.to_string());
        add_counterexample(
            &mut object["failure"],
            &failure.explanation.counterexample.failure,
        );
    }
}

fn describe_spec(spec: &InputSpec, problem: &CustomProblem) -> Value {
    let source = match spec.source {
        SpecSource::Written(_) => "written",
        SpecSource::Probed | SpecSource::PartlyProbed => "probed",
        SpecSource::Examples => "examples",
    };
    json!({
        "source": source,
        "text": spec.spec.to_string(),
        "rejected": problem.rejected_inputs(),
    })
}

fn add_counterexample(object: &mut Value, Trial { test, run }: &Trial<CustomTest>) {
    let difference = run.difference.as_ref().map(|difference| {
        json!({
            "line": difference.expected.line,
            "token": difference.expected.number,
            "expected": difference.expected.token,
            "actual": difference.actual.token,
        })
    });
    object["bytes"] = json!(test.input.text.len());
    object["expected"] = json!(test.has_answer().then(|| first_tokens(&test.answer())));
    object["actual"] = first_tokens(&run.output);
    object["difference"] = json!(difference);
}

fn first_tokens(content: &Content) -> Value {
    tokens(content.text())
        .take(TOKENS_LISTED)
        .map(truncated)
        .collect()
}
