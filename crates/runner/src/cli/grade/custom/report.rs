//! What the result of `grade` says of mutants and bounds.

use jailbreak_custom::CustomTest;
use jailbreak_custom::setting::{Fault, Flaw, ProblemVersion, SetCoverage};
use jailbreak_fuzz::grade::{Miss, Target};
use jailbreak_fuzz::mutant::Mutant;
use jailbreak_harness::layout::BAD;
use jailbreak_harness::text::visible;
use jailbreak_harness::{Content, Solution, Test};
use serde_json::{Value, json};

use crate::cli::grade::json::describe_target;
use crate::cli::grade::scorecard::{Reportable, Scorecard};
use crate::cli::grade::text::not_caught;
use crate::cli::grade::verdict::score;
use crate::cli::other_problem::{self, text};

/// A longer input is only described. `dataset` writes such tests.
const MOST_BYTES_SHOWN: u64 = 600;

/// The same for JSON.
const MOST_BYTES_IN_JSON: u64 = 64 << 10;

impl Reportable for ProblemVersion {
    const LISTS_CATCHES: bool = false;

    fn describe_constraints(&self) -> String {
        text::constraints(self)
    }

    fn describe_coverage(coverage: &SetCoverage) -> String {
        text::coverage(coverage)
    }

    fn describe_misses(scorecard: &Scorecard<'_, Self>) -> String {
        scorecard.misses.iter().filter_map(describe_miss).collect()
    }

    fn describe_unexposed(faults: &[Fault]) -> String {
        text::out_of_reach(faults)
    }

    fn scores(scorecard: &Scorecard<'_, Self>) -> Vec<String> {
        let (mutants, bounds) = mutants_and_bounds(scorecard);
        let scores = [
            score(mutants, 0, "mutant"),
            score(bounds, unreachable_bounds(scorecard), "bound"),
        ];
        scores.into_iter().flatten().collect()
    }

    fn complete_json(scorecard: &Scorecard<'_, Self>, object: &mut Value) {
        let (mutants, bounds) = mutants_and_bounds(scorecard);
        object["faults"] = mutants
            .into_iter()
            .map(|each| mutant_json(scorecard, each))
            .collect();
        object["bounds"] = bounds
            .into_iter()
            .map(|each| bound_json(scorecard, each))
            .collect();
        object["coverage"] = json!({
            "files": scorecard.coverage.files,
            "largest_bytes": scorecard.coverage.most_bytes,
            "ranges": other_problem::ranges_json(&scorecard.coverage.ranges),
        });
    }
}

type Targets<'s> = Vec<&'s Target<Fault>>;

/// A mutant that cannot be exposed is left out.
fn mutants_and_bounds<'s>(
    scorecard: &'s Scorecard<'_, ProblemVersion>,
) -> (Targets<'s>, Targets<'s>) {
    let faults = scorecard.grade.faults.iter();
    let (mut mutants, bounds): (Targets<'s>, _) =
        faults.partition(|target| target.solution.is_mutant());
    let unexposed = scorecard.unexposed();
    mutants.retain(|target| !unexposed.contains(&target.solution));
    (mutants, bounds)
}

pub fn unreachable_bounds(scorecard: &Scorecard<'_, ProblemVersion>) -> usize {
    let unexposed = scorecard.unexposed();
    unexposed.iter().filter(|fault| !fault.is_mutant()).count()
}

/// `None` if it cannot be exposed.
fn describe_miss(miss: &Miss<ProblemVersion>) -> Option<String> {
    let remedy = miss.remedy.as_ref()?;
    let name = miss.fault.name();
    let Flaw::Mutant(mutant) = &miss.fault.flaw else {
        return Some(format!("{BAD}not reached:{BAD:#} {name}\n"));
    };
    let mut text = not_caught(name);
    for line in diff(mutant).iter().chain(&advice(remedy)) {
        text.extend(["  ", line, "\n"]);
    }
    Some(text)
}

fn diff(mutant: &Mutant) -> Vec<String> {
    let lines = [('-', &mutant.before), ('+', &mutant.after)].into_iter();
    lines
        .filter(|(_, line)| !line.is_empty())
        .map(|(mark, line)| format!("{mark} {}", visible(line)))
        .collect()
}

fn advice(remedy: &CustomTest) -> Vec<String> {
    let input = remedy.input();
    if input.len() > MOST_BYTES_SHOWN {
        let origin = &remedy.input.origin;
        return vec![format!(
            "to catch it, add {origin}, as `jailbreak dataset` does"
        )];
    }
    let mut lines = vec!["to catch it, add:".to_owned()];
    lines.extend(
        input
            .text()
            .lines()
            .map(|line| format!("  {}", visible(line))),
    );
    lines
}

fn mutant_json(scorecard: &Scorecard<'_, ProblemVersion>, target: &Target<Fault>) -> Value {
    let fault = &target.solution;
    let mut object = describe_target(scorecard, fault.name(), target.caught.as_ref());
    object["exposable"] = json!(true);
    if let Flaw::Mutant(mutant) = &fault.flaw {
        object["description"] = json!(diff(mutant).join("\n"));
        object["program"] = json!(mutant.original_name());
        object["line"] = json!(mutant.line);
    }
    let remedy = scorecard
        .miss_of(fault)
        .and_then(|miss| miss.remedy.as_ref());
    object["needs"] = json!(remedy.map(|test| test.input.origin.to_string()));
    let input = remedy
        .map(Test::input)
        .filter(|input| input.len() <= MOST_BYTES_IN_JSON);
    object["input"] = json!(input.as_ref().map(Content::text));
    object
}

fn bound_json(scorecard: &Scorecard<'_, ProblemVersion>, target: &Target<Fault>) -> Value {
    let miss = scorecard.miss_of(&target.solution);
    json!({
        "name": target.solution.name(),
        "reached": !target.is_uncaught(),
        "reachable": miss.is_none_or(|miss| miss.remedy.is_some()),
        "file": target.caught.as_ref().map(|catch| scorecard.file_of(catch)),
    })
}
