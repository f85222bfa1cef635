//! Finding the cause of a failure by experiment. It states only what a run has
//! shown.

mod conditions;
mod errors;
mod experiments;
mod features;
mod input;
mod known;
mod output;
mod speed;
mod survey;
mod variations;

use jailbreak_harness::{
    Budget, Cancel, Result, Run, Solution, SourceFile, SourceLine, TestFile, Verdict,
};
use jailbreak_repair::Source;

pub(super) use self::errors::add_sanitizer_report;
use self::experiments::Experiments;
use self::survey::Survey;
use crate::faults::{Answers, Fault, Symptom};

#[derive(Debug, Default)]
pub struct Diagnosis {
    /// The first accounts for the counterexample, and any other for different
    /// inputs. Empty if the cause is unknown.
    pub causes: Vec<Cause>,
    /// Why there must be a fault besides `causes`, as a phrase.
    pub further_fault: Option<String>,
    /// A phrase for each experiment that shows something but no cause.
    pub observations: Vec<String>,
    /// Known faults that are wrong on the same test maps, but print other
    /// numbers there.
    pub similar: Vec<&'static Fault>,
    /// Whether the failure is a time limit on a large input, as opposed to a
    /// hang on a small one.
    pub is_slow: bool,
    /// Inputs that passed, starting with those most like the counterexample.
    pub passing: Vec<TestFile>,
}

#[derive(Clone, Debug)]
pub struct Cause {
    /// The name of a known fault, or of a kind of cause.
    pub name: &'static str,
    pub symptom: Symptom,
    /// What the program does wrong, as it completes "it ...".
    pub summary: String,
    /// What shows that, as a phrase.
    pub evidence: String,
    pub remedy: String,
    /// What the runtime or a sanitizer reported.
    pub error: Option<String>,
    pub line: Option<SourceLine>,
    /// The known faults that print the same numbers.
    pub faults: Vec<&'static Fault>,
}

impl Cause {
    /// Whether it lies where the three distances are added up.
    fn is_in_the_sum(&self) -> bool {
        (self.symptom == Symptom::Pocket && self.name != "waits-for-every-cell")
            || ["walls-summed", "door-counted-thrice"].contains(&self.name)
    }

    fn new(
        name: &'static str,
        symptom: Symptom,
        summary: impl Into<String>,
        evidence: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        let (summary, evidence, remedy) = (summary.into(), evidence.into(), remedy.into());
        Self {
            name,
            symptom,
            summary,
            evidence,
            remedy,
            error: None,
            line: None,
            faults: Vec::new(),
        }
    }
}

/// Experiments around `input`, on which `run` failed and every run fails.
pub fn diagnose(
    solution: &dyn Solution,
    source: Option<&SourceFile>,
    (input, run): (&TestFile, &Run),
    budget: Budget<'_>,
    cancel: Cancel<'_>,
) -> Result<Diagnosis> {
    let mut experiments = Experiments::new(solution, source, (input, run), budget, cancel);
    experiments.diagnosis.is_slow = experiments.is_slow();
    if let Some(cause) = everyday_cause(&mut experiments)? {
        experiments.diagnosis.causes.push(cause);
    } else {
        algorithm_causes(&mut experiments)?;
        errors::add_crash_report(&mut experiments.diagnosis, run);
        if experiments.diagnosis.causes.is_empty() {
            experiments
                .diagnosis
                .causes
                .extend(speed::endless_loop(input, run));
        }
    }
    for cause in experiments
        .diagnosis
        .causes
        .iter_mut()
        .filter(|cause| cause.line.is_none() && cause.is_in_the_sum())
    {
        cause.line = source.and_then(|source| {
            source.line(Source::parse(source.language.name, &source.bytes)?.line_of_sum()?)
        });
    }
    Ok(experiments.diagnosis)
}

/// A cause that would hide any mistake in the algorithm.
fn everyday_cause(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    if let Some(cause) = speed::costly_runtime(experiments)? {
        return Ok(Some(cause));
    }
    if experiments.is_slow() {
        return speed::cause(experiments);
    }
    for check in [
        input::not_read,
        errors::stack_overflow,
        input::misread,
        output::cause,
    ] {
        if let Some(cause) = check(experiments)? {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

/// Tries the most specific kind of explanation first.
fn algorithm_causes(experiments: &mut Experiments<'_>) -> Result<()> {
    let (input, run) = (experiments.input, experiments.failure);
    if experiments.is_slow() {
        return Ok(());
    }
    let survey = Survey::run(experiments, Survey::files())?;
    let failure = Answers::of(input, run)
        .filter(|_| run.verdict == Verdict::WrongAnswer && !survey.is_broken);
    let evidence: Option<Vec<Answers>> = failure.map(|failure| {
        [failure]
            .into_iter()
            .chain(survey.answers.clone())
            .collect()
    });
    if let Some(evidence) = &evidence
        && let Some(cause) = known::cause(experiments, evidence.clone(), |map| Some(map.clone()))?
    {
        experiments.diagnosis.causes.push(cause);
        return Ok(());
    }
    match &input.maps[..] {
        [map] => {
            conditions::add_causes(experiments, map, &survey)?;
            if experiments.diagnosis.causes.is_empty() {
                variations::of_map(experiments, map, &survey)?;
            }
            if experiments.diagnosis.causes.is_empty() && survey.is_broken {
                let cause = features::of_crash(experiments, map)?;
                experiments.diagnosis.causes.extend(cause);
            }
        }
        maps => variations::of_sequence(experiments, maps, &survey)?,
    }
    let diagnosis = &mut experiments.diagnosis;
    if diagnosis.causes.is_empty() {
        diagnosis.causes.extend(survey.cause());
    }
    if diagnosis.causes.is_empty() && !survey.is_broken {
        diagnosis.observations.extend(survey.summary());
    }
    diagnosis.similar = evidence
        .map(|evidence| known::similar(&evidence))
        .unwrap_or_default();
    Ok(())
}
