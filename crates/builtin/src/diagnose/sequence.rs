//! A failure that needs several cases in one file.

use jailbreak_core::Map;
use jailbreak_fuzz::diagnose::Cause;
use jailbreak_harness::Result;
use jailbreak_harness::text::counted;

use super::cause::{MapCause, MapExperiments, Mistake};
use super::survey::Survey;

/// More cases than this are not each run alone.
const FEW_CASES: usize = 6;

/// A shrunk file with so many cases has them because it must.
const MANY_CASES: usize = 15;

/// `None` unless the parts of `maps` pass alone.
pub(super) fn cause(
    experiments: &mut MapExperiments<'_>,
    maps: &[Map],
    survey: &Survey,
) -> Result<Option<MapCause>> {
    let (part_length, evidence) = if maps.len() <= FEW_CASES {
        (1, "each case passes alone")
    } else {
        (maps.len().div_ceil(2), "each half of the file passes alone")
    };
    for part in maps.chunks(part_length) {
        if !experiments.passes(part.into())? {
            return Ok(None);
        }
    }
    let cause = classify(experiments, maps, evidence)?;

    for probe in survey.wrong().take(FEW_CASES) {
        if experiments.fails(vec![probe.map.clone()])? {
            let reason = "some other maps fail even when they are the only case";
            experiments.notes.further_fault = Some(reason.into());
            break;
        }
    }
    Ok(Some(cause))
}

fn classify(
    experiments: &mut MapExperiments<'_>,
    maps: &[Map],
    evidence: &str,
) -> Result<MapCause> {
    if maps.len() >= MANY_CASES {
        let cases = counted(maps.len(), "case");
        return Ok(Cause::new(
            Mistake::ManyCases,
            format!("runs out of room, or accumulates an error, over {cases}"),
            evidence,
            "allow for 100 cases of 100x100, and reset every counter for each case",
        ));
    }
    if experiments.fails(vec![maps[0].clone(); 2])? {
        return Ok(Cause::new(
            Mistake::SecondCase,
            "fails on a second case even if that repeats the first, \
             so it misreads it or does not start afresh",
            evidence,
            "read each case to its end before the next, \
             and reset every array, list and queue for each case",
        ));
    }
    Ok(Cause::new(
        Mistake::StaleState,
        "lets an earlier case change the result of a later one",
        evidence,
        "reset every array, list, queue and minimum for each case, \
         the ring of outside included",
    ))
}
