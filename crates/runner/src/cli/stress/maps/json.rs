//! The keys of the JSON result that are about maps.

use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_fuzz::Trial;
use jailbreak_harness::Test;
use jailbreak_harness::text::truncated;
use serde_json::{Value, json};

use super::speed;
use crate::cli::stress::result::StressResult;

pub fn complete(result: &StressResult<'_, Jailbreak>, object: &mut Value) {
    let coverage = &result.coverage;
    let slowest_full_file = coverage.slowest_full_file.map(|time| time.as_secs_f64());
    object["maps"] = json!(coverage.maps.cases);
    object["maps_with_sanitizers"] = json!(result.tested.sanitizers.cases());
    object["coverage"] = json!(coverage.maps);
    object["speed_tested"] = json!(result.failure.is_none() && speed::is_tested(result));
    object["slowest_full_file_seconds"] = json!(slowest_full_file);
    if let Some(failure) = &result.failure {
        add_counterexample(
            &mut object["failure"],
            &failure.explanation.counterexample.failure,
        );
    }
}

/// Adds the keys for the size of a counterexample and for its answers.
fn add_counterexample(object: &mut Value, Trial { test, run }: &Trial<TestFile>) {
    // One further token shows that the program printed too much.
    let printed = run.tokens().take(test.cases() + 1);
    object["cells"] = json!(test.size());
    object["expected"] = json!(test.answers);
    object["actual"] = printed.map(truncated).collect();
}
