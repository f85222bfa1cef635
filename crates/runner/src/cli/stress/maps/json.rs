//! The keys of the JSON result that are about maps.

use jailbreak_fuzz::stress::shrink::Counterexample;
use jailbreak_fuzz::stress::{Sanitizers, Tested};
use jailbreak_harness::text::truncated;
use serde_json::{Value, json};

/// Adds the keys that say which maps were tried.
pub fn add_coverage(object: &mut Value, tested: &Tested) {
    let coverage = &tested.search.coverage;
    let with_sanitizers = match tested.sanitizers {
        Sanitizers::Ran(cases) => cases,
        _ => 0,
    };
    object["maps"] = json!(coverage.cases);
    object["maps_with_sanitizers"] = json!(with_sanitizers);
    object["coverage"] = json!(coverage);
}

/// Adds the keys for the size of a counterexample and for its answers.
pub fn add_counterexample(object: &mut Value, counterexample: &Counterexample) {
    let Counterexample { input, run, .. } = counterexample;
    let cases = input.maps.len();
    // One further token shows that the program printed too much.
    let printed = run.tokens().take(cases + 1);
    object["cases"] = json!(cases);
    object["cells"] = json!(input.area());
    object["expected"] = json!(input.answers);
    object["actual"] = printed.map(truncated).collect();
}
