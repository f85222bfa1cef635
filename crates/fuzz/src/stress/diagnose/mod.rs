//! Finding out by experiment what a failure depends on. It states only what a run has shown.

mod experiments;
mod probes;

use std::time::{Duration, Instant};

use jailbreak_core::Map;

use crate::faults::{self, Fault, Symptom};
use crate::stress::shrink::HANG_TIME_FACTOR;
use crate::{Failure, Run, RunOptions, Solution, Stop, TestFile, Verdict};

/// What the experiments showed.
#[derive(Debug, Default)]
pub struct Diagnosis {
    /// A phrase for each, such as "passes once the sealed pocket is filled with wall".
    pub observations: Vec<String>,
    /// Known faults that go wrong on just the same ones of the maps tried.
    pub matches: Vec<&'static Fault>,
    /// How many maps that was.
    pub maps_tried: usize,
    /// If none fits, known faults that would at least explain an observation.
    pub candidates: Vec<&'static Fault>,
}

/// The state of one diagnosis.
struct Experiments<'a> {
    solution: &'a mut dyn Solution,
    deadline: Instant,
    time_factor: f64,
    /// Every run that ended normally.
    evidence: Vec<(TestFile, Run)>,
    observations: Vec<String>,
    symptoms: Vec<Symptom>,
}

impl Experiments<'_> {
    /// `None` once the time is up.
    fn run(&mut self, maps: Vec<Map>) -> Result<Option<(TestFile, Run)>, Stop> {
        if Instant::now() >= self.deadline {
            return Ok(None);
        }
        let input = TestFile::new(maps);
        let run = self
            .solution
            .run(&input, RunOptions { time_factor: self.time_factor, ..RunOptions::default() })?;
        if run.trouble.is_none() {
            self.evidence.push((input.clone(), run.clone()));
        }
        Ok(Some((input, run)))
    }

    /// Whether the solution is seen to pass. An edit that was not possible, or no time to try, shows nothing.
    fn passes(&mut self, maps: Option<Vec<Map>>) -> Result<bool, Stop> {
        let Some(maps) = maps else { return Ok(false) };
        Ok(self.run(maps)?.is_some_and(|(input, run)| run.failure(&input).is_none()))
    }

    /// `faults`, less those whose own example the solution is seen to pass.
    fn not_ruled_out(&mut self, faults: Vec<&'static Fault>) -> Result<Vec<&'static Fault>, Stop> {
        let mut kept = Vec::new();
        for fault in faults {
            if !self.passes(Some(fault.example()))? {
                kept.push(fault);
            }
        }
        Ok(kept)
    }

    fn note(&mut self, symptom: Option<Symptom>, observation: impl Into<String>) {
        self.symptoms.extend(symptom);
        self.observations.push(observation.into());
    }
}

/// Experiments, for up to about `time`, around an input that fails every time.
pub fn diagnose(
    solution: &mut dyn Solution,
    input: &TestFile,
    failure: &Failure,
    time: Duration,
) -> Result<Diagnosis, Stop> {
    let is_slow = failure.kind == Verdict::TimeLimit && input.area() > 2000;
    let mut experiments = Experiments {
        solution,
        deadline: Instant::now() + time,
        time_factor: if failure.kind == Verdict::TimeLimit && !is_slow {
            5.0 * HANG_TIME_FACTOR
        } else {
            1.0
        },
        evidence: vec![(input.clone(), failure.run.clone())],
        observations: Vec::new(),
        symptoms: Vec::new(),
    };
    match &input.maps[..] {
        _ if is_slow => experiments::on_slow_input(&mut experiments, &input.maps)?,
        [map] => experiments::on_map(&mut experiments, map, input.answers[0])?,
        maps => experiments::on_sequence(&mut experiments, maps)?,
    }
    let is_one_wrong_answer = failure.kind == Verdict::WrongAnswer && input.maps.len() == 1;
    if is_one_wrong_answer {
        probes::survey(&mut experiments)?;
    }

    let matches = if failure.kind == Verdict::WrongAnswer {
        matches(&experiments.evidence, is_one_wrong_answer)
    } else {
        Vec::new()
    };
    let maps_tried = experiments.evidence.iter().map(|(input, _)| input.maps.len()).sum();
    let matches = experiments.not_ruled_out(matches)?;
    let mut candidates =
        if matches.is_empty() { candidates(&experiments.symptoms, input, failure.kind) } else { Vec::new() };
    // The examples of slow faults are full files, and which of those is slowest differs from one program to the next.
    if !is_slow {
        candidates = experiments.not_ruled_out(candidates)?;
    }
    candidates.truncate(3);
    Ok(Diagnosis { observations: experiments.observations, matches, maps_tried, candidates })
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
            (theirs.trouble.is_none() && theirs.wrong_cases(input) == run.wrong_cases(input))
                .then(|| gaps.sum::<f64>())
        };
        evidence.iter().map(on_file).sum()
    };
    if !evidence[0].1.wrong_cases(&evidence[0].0).contains(&true) {
        return Vec::new();
    }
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

/// The faults with the first symptom found that fail `input` too, in the same way if any do.
fn candidates(symptoms: &[Symptom], input: &TestFile, kind: Verdict) -> Vec<&'static Fault> {
    // A mistake with arrays or numbers can end in any of these ways. Running out of something is another matter.
    let is_slip = |kind| matches!(kind, Verdict::WrongAnswer | Verdict::Crash | Verdict::UndefinedBehaviour);
    // What stale memory holds, and what is too slow, differ so much between programs that the same input says little.
    let is_erratic = matches!(symptoms.first(), Some(Symptom::EarlierCases | Symptom::Slow));
    let (mut same, mut similar, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for fault in faults::CATALOGUE.iter().filter(|fault| symptoms.first() == Some(&fault.symptom)) {
        match fault.run_on(input).failure(input) {
            Some(theirs) if theirs.kind == kind => same.push(fault),
            Some(theirs) if is_slip(kind) && is_slip(theirs.kind) => similar.push(fault),
            _ if is_erratic => others.push(fault),
            _ => {}
        }
    }
    [same, similar, others].into_iter().find(|faults| !faults.is_empty()).unwrap_or_default()
}
