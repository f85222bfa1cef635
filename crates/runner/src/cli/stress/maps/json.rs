//! The keys of the JSON result that are about maps.

use jailbreak_builtin::{Coverage, TestFile};
use jailbreak_fuzz::Trial;
use jailbreak_fuzz::stress::Sanitizers;
use jailbreak_harness::Test;
use jailbreak_harness::text::truncated;
use serde_json::{Value, json};

/// Adds the keys that say which maps were tried.
pub fn add_coverage(object: &mut Value, coverage: &Coverage, sanitizers: &Sanitizers) {
    let with_sanitizers = match *sanitizers {
        Sanitizers::Ran(cases) => cases,
        _ => 0,
    };
    object["maps"] = json!(coverage.cases);
    object["maps_with_sanitizers"] = json!(with_sanitizers);
    object["coverage"] = json!(coverage);
}

/// Adds the keys for the size of a counterexample and for its answers.
pub fn add_counterexample(object: &mut Value, Trial { test, run }: &Trial<TestFile>) {
    let cases = test.maps.len();
    // One further token shows that the program printed too much.
    let printed = run.tokens().take(cases + 1);
    object["cases"] = json!(cases);
    object["cells"] = json!(test.size());
    object["expected"] = json!(test.answers);
    object["actual"] = printed.map(truncated).collect();
}
