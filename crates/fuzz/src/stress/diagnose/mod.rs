//! Finding out by experiment what a failure depends on. It states only what a run has shown.

mod experiments;
mod probes;
mod variations;

use jailbreak_harness::{Budget, Cancel, Result, Run, RunOptions, Solution, TestFile, Verdict};

use self::experiments::Experiments;
use super::shrink::HANG_TIME_FACTOR;
use crate::faults::{self, Fault, Symptom};

#[derive(Debug, Default)]
pub struct Diagnosis {
    /// A phrase for each, such as "passes once the sealed pocket is filled with wall".
    pub observations: Vec<String>,
    /// Known faults that are wrong on exactly the same test maps.
    pub matches: Vec<&'static Fault>,
    pub maps_tried: usize,
    /// If none fits, known faults that would at least explain an observation.
    pub candidates: Vec<&'static Fault>,
}

/// Experiments around `input`, on which `run` failed and every run fails.
pub fn diagnose(
    solution: &dyn Solution,
    input: &TestFile,
    run: &Run,
    budget: Budget<'_>,
    cancel: Cancel<'_>,
) -> Result<Diagnosis> {
    let is_slow = run.verdict == Verdict::TimeLimit && input.area() > 2000;
    let time_factor =
        if run.verdict == Verdict::TimeLimit && !is_slow { 5.0 * HANG_TIME_FACTOR } else { 1.0 };
    let (options, evidence) =
        (RunOptions { time_factor, ..cancel.into() }, vec![(input.clone(), run.clone())]);
    let mut experiments = Experiments { solution, options, budget, evidence, observations: Vec::new() };
    match &input.maps[..] {
        _ if is_slow => variations::of_slow_input(&mut experiments, &input.maps)?,
        [map] => variations::of_map(&mut experiments, map, input.answers[0])?,
        maps => variations::of_sequence(&mut experiments, maps)?,
    }
    let is_one_wrong_answer = run.verdict == Verdict::WrongAnswer && input.maps.len() == 1;
    if is_one_wrong_answer {
        probes::survey(&mut experiments)?;
    }

    let matches =
        if run.case.is_some() { matches(&experiments.evidence, is_one_wrong_answer) } else { Vec::new() };
    let maps_tried = experiments.evidence.iter().map(|(input, _)| input.maps.len()).sum();
    let matches = not_ruled_out(&mut experiments, matches)?;
    let symptom = experiments.observations.iter().find_map(|(symptom, _)| *symptom);
    let mut candidates =
        if matches.is_empty() { candidates(symptom, input, run.verdict) } else { Vec::new() };
    // The examples of slow faults are full files, and which of those is slowest differs from one program to the next.
    if !is_slow {
        candidates = not_ruled_out(&mut experiments, candidates)?;
    }
    candidates.truncate(3);
    let observations = experiments.observations.into_iter().map(|(_, text)| text).collect();
    Ok(Diagnosis { observations, matches, maps_tried, candidates })
}

/// `faults`, less those whose own example the solution is seen to pass.
fn not_ruled_out(
    experiments: &mut Experiments<'_>,
    faults: Vec<&'static Fault>,
) -> Result<Vec<&'static Fault>> {
    let is_kept = |fault: &'static Fault| Ok((!experiments.passes(Some(fault.example()))?).then_some(fault));
    faults.into_iter().map(is_kept).filter_map(Result::transpose).collect()
}

/// The faults that are wrong on exactly the maps that the solution is, and of those the nearest in what they print.
/// Without a survey there are too few maps for that to mean much, so the numbers must match as well.
fn matches(evidence: &[(TestFile, Run)], was_surveyed: bool) -> Vec<&'static Fault> {
    // On this scale, two different overflowed infinities are nearer to each other than either is to -3.
    let magnitude = |token: &str| token.parse::<f64>().map_or(0.0, f64::asinh);
    let distance = |fault: &Fault| -> Option<f64> {
        let on_file = |(input, run): &(TestFile, Run)| {
            let theirs = fault.run_on(input);
            let gaps = theirs.tokens().zip(run.tokens()).map(|(a, b)| (magnitude(a) - magnitude(b)).abs());
            (theirs.finished() && theirs.wrong_cases(input) == run.wrong_cases(input))
                .then(|| gaps.sum::<f64>())
        };
        evidence.iter().map(on_file).sum()
    };
    let scored: Vec<_> =
        faults::CATALOGUE.iter().filter_map(|fault| Some((distance(fault)?, fault))).collect();
    let wrong: usize =
        evidence.iter().map(|(input, run)| run.wrong_cases(input).iter().filter(|&&is| is).count()).sum();
    let nearest = if was_surveyed && wrong >= 10 {
        scored.iter().map(|each| each.0).fold(f64::MAX, f64::min)
    } else {
        0.0
    };
    scored.into_iter().filter(|&(distance, _)| distance <= nearest).map(|(_, fault)| fault).collect()
}

/// The faults with this symptom that fail `input` too, in the same way if any do.
fn candidates(symptom: Option<Symptom>, input: &TestFile, verdict: Verdict) -> Vec<&'static Fault> {
    // A mistake with arrays or numbers can end in any of these ways. Running out of something is another matter.
    let is_memory_or_arithmetic_error =
        |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::Crash | Verdict::UndefinedBehaviour);
    // What stale memory holds, and what is too slow, differ so much between programs that the same input says little.
    let is_erratic = matches!(symptom, Some(Symptom::EarlierCases | Symptom::Slow));
    let (mut same, mut similar, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for fault in faults::CATALOGUE.iter().filter(|fault| symptom == Some(fault.symptom)) {
        match fault.run_on(input).verdict {
            theirs if theirs == verdict => same.push(fault),
            theirs if is_memory_or_arithmetic_error(verdict) && is_memory_or_arithmetic_error(theirs) => {
                similar.push(fault);
            }
            _ if is_erratic => others.push(fault),
            _ => {}
        }
    }
    [same, similar, others].into_iter().find(|faults| !faults.is_empty()).unwrap_or_default()
}
