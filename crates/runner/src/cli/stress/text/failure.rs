//! The report of a failure: the verdict and the cause, then the counterexample,
//! then where it is saved.

use anyhow::Result;
use jailbreak_batch::shell::runnable;
use jailbreak_fuzz::Trial;
use jailbreak_fuzz::diagnose::{Cause, Diagnosis};
use jailbreak_fuzz::shrink::{Counterexample, RerunCounts};
use jailbreak_harness::layout::{BAD, paragraphs, wrapped};
use jailbreak_harness::text::{counted, visible};
use jailbreak_harness::{Program, Run, Test, Verdict};

use super::{fix, limits};
use crate::cli::stress::fields::{block, field, source_line};
use crate::cli::stress::result::{Failure, StressResult};
use crate::cli::stress::stderr::StderrTail;
use crate::cli::stress::stressable::Stressable;

/// A runtime's error message is cut off after this many characters.
const ERROR_CHARACTERS: usize = 300;

pub fn describe<P: Stressable>(
    result: &StressResult<'_, P>,
    failure: &Failure<P>,
) -> Result<String> {
    let program = &result.program;
    let counterexample = &failure.explanation.counterexample;
    let diagnosis = &failure.explanation.diagnosis;

    let headline = headline(program, &counterexample.failure);
    let remark = remark(program, counterexample.failure.run.verdict);
    let mut parts = vec![headline + &remark];
    for (index, cause) in diagnosis.causes.iter().enumerate() {
        let label = if index == 0 { "Cause" } else { "Also" };
        parts.push(describe_cause(program, label, cause));
    }
    parts.extend([
        observations(result.problem, diagnosis, counterexample),
        result
            .problem
            .describe_counterexample(&failure.explanation)?,
        standard_error(&counterexample.failure.run),
        files_and_next_steps(result, failure),
        fix::describe(result.problem, program, failure),
    ]);
    Ok(paragraphs(parts))
}

fn headline(program: &Program, Trial { test, run }: &Trial<impl Test>) -> String {
    let has_several_cases = test.cases() > 1;
    let case = match run.case {
        Some(index) if has_several_cases => format!(" on case {}", index + 1),
        _ => String::new(),
    };
    let detail = match run.verdict {
        // The report of a sanitizer has fields of its own.
        Verdict::UndefinedBehaviour => String::new(),
        _ => format!(": {}", run.detail),
    };
    let name = program.name();
    format!("{BAD}{name}: {}{case}{detail}{BAD:#}\n", run.verdict)
}

/// What a reader needs to know to understand `verdict`, if anything.
fn remark(program: &Program, verdict: Verdict) -> String {
    let text = match verdict {
        Verdict::UndefinedBehaviour => "Only the build with sanitizers failed. \
                                        The plain build may pass by luck."
            .into(),
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            format!("The limits are {}.", limits::describe(program))
        }
        _ => return String::new(),
    };
    wrapped("", &text)
}

fn describe_cause<K>(program: &Program, label: &str, cause: &Cause<K>) -> String {
    let mut fields = vec![field(label, &format!("it {}", cause.summary))];
    if let Some(error) = &cause.error {
        let start: String = error.chars().take(ERROR_CHARACTERS).collect();
        fields.push(field("Error", &start));
    }
    if let Some(line) = &cause.line {
        fields.push(source_line(program, line));
    }
    fields.push(field("Evidence", &cause.evidence));
    fields.push(field("Remedy", &cause.remedy));
    fields.concat()
}

/// What is known besides the causes.
fn observations<P: Stressable>(
    problem: &P,
    diagnosis: &Diagnosis<P>,
    counterexample: &Counterexample<P::Test>,
) -> String {
    let mut fields = Vec::new();
    let is_cause_unknown = diagnosis.causes.is_empty();
    if is_cause_unknown {
        fields.push(field("Cause", "unknown"));
    }
    if counterexample.is_flaky() {
        fields.push(field("Observed", &flakiness(counterexample.reruns)));
    }
    if let Some(why) = &diagnosis.notes.further_fault {
        let text = format!("there is a second fault, whose cause is unknown: {why}");
        fields.push(field("Also", &text));
    }
    for observation in diagnosis.observations() {
        fields.push(field("Observed", &observation));
    }
    if is_cause_unknown && let [fault] = diagnosis.notes.similar[..] {
        let text = format!(
            "it is wrong on the same {}s as a solution that {}, but \
             the numbers differ",
            problem.terms().case,
            fault.description
        );
        fields.push(field("Observed", &text));
    }
    fields.concat()
}

fn flakiness(reruns: RerunCounts) -> String {
    format!(
        "the failure is flaky: it occurred in {} of {}. Suspect uninitialised \
         memory, a read out of bounds, or a time near the limit",
        reruns.failed,
        counted(reruns.total, "further run")
    )
}

fn standard_error(run: &Run) -> String {
    // A sanitizer's report ends in pages of detail.
    if run.verdict == Verdict::UndefinedBehaviour {
        return String::new();
    }
    let tail = StderrTail::new(&run.errors);
    let title = if tail.is_whole {
        "Standard error"
    } else {
        "Standard error (last lines)"
    };
    let lines: Vec<String> = tail.lines.iter().map(|line| visible(line)).collect();
    block(title, &lines)
}

fn files_and_next_steps<P: Stressable>(
    result: &StressResult<'_, P>,
    failure: &Failure<P>,
) -> String {
    let StressResult {
        program, tested, ..
    } = result;
    let mut fields = Vec::new();
    if let Some(finding) = &tested.search.finding {
        let counterexample = &failure.explanation.counterexample;
        let seconds = tested.time.as_secs_f64();
        let place = P::describe_finding(finding, counterexample);
        let advice = if counterexample.is_complete {
            ""
        } else {
            "; a longer --shrink-time may make it smaller"
        };
        let text = format!("after {seconds:.1} s, {place}{advice}");
        fields.push(field("Found", &text));
    }
    if failure.shrunk != failure.unshrunk {
        let path = failure.shrunk.display();
        let has_answer = failure.explanation.counterexample.failure.test.has_answer();
        let answer = if has_answer { ", its .ans," } else { "" };
        let text = format!("{path}{answer} and unshrunk.in");
        fields.push(field("Saved", &text));
    }
    if result.problem.can_search()
        && failure.fix.is_none()
        && jailbreak_fuzz::fix::supports(program)
    {
        let text = "--fix looks for a small edit that passes the tests";
        fields.push(field("Next", text));
    }
    let replay = result.replay(failure).to_line(runnable);
    fields.push(block("Replay", &[replay]));
    fields.concat()
}
