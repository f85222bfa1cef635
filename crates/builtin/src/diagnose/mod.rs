//! The causes that are particular to Jailbreak, and the experiments that show
//! them.

mod cause;
mod combinations;
mod conditions;
mod features;
mod input;
mod known_faults;
mod output;
mod pattern;
mod sequence;
mod speed;
mod survey;
mod variations;

use jailbreak_core::Map;
use jailbreak_fuzz::diagnose::{Diagnosable, GeneralCause};
use jailbreak_harness::{Cancel, Described, Result, SourceFile, SourceLine, Verdict};
use jailbreak_repair::ParsedSource;

pub use self::cause::{JailbreakCause, Mistake};
use self::cause::{MapCause, MapExperiments};
use self::survey::Survey;
use crate::faults::Printout;
use crate::hints::line_of_sum;
use crate::problem::Jailbreak;
use crate::test_file::TestFile;
use crate::themes;

/// A probe of line endings ends at this many cells.
const PROBE_CELLS: usize = 1000;

impl Diagnosable for Jailbreak {
    type Cause = JailbreakCause;

    const SIZE_BOUNDS_WORK: bool = true;

    fn other_tests(&self, _: &TestFile, _: Cancel<'_>) -> Result<Vec<Described<TestFile>>> {
        let sample = TestFile::new(themes::sample_maps());
        Ok(vec![Described::new(sample, "the sample")])
    }

    fn why_slow(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
        speed::cause(experiments)
    }

    fn misread_input(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
        input::cause(experiments)
    }

    fn misprinted_answers(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
        output::cause(experiments)
    }

    /// Tries the most specific kind of explanation first.
    fn algorithm_causes(experiments: &mut MapExperiments<'_>) -> Result<Vec<MapCause>> {
        let failure = experiments.failure;
        let mut survey = Survey::run(experiments, Survey::files())?;
        let evidence = wrong_numbers(experiments, &survey);
        if let Some(evidence) = evidence.clone() {
            if let Some(cause) = output::same_answer(&evidence) {
                experiments.notes.similar = known_faults::that_print(&evidence);
                return Ok(vec![cause]);
            }
            let known = known_faults::causes(experiments, evidence, |map| Some(map.clone()))?;
            if !known.is_empty() {
                return Ok(known);
            }
        }

        survey.check_pattern(experiments)?;
        let mut causes = match &failure.test.maps[..] {
            [map] => causes_in_one_map(experiments, map, &survey)?,
            maps => Vec::from_iter(sequence::cause(experiments, maps, &survey)?),
        };
        if causes.is_empty() {
            causes.extend(survey.cause());
        }
        if causes.is_empty() {
            causes.extend(
                evidence
                    .as_deref()
                    .and_then(|all| output::infinity(&all[0])),
            );
        }
        if causes.is_empty() && !survey.is_broken() {
            experiments.notes.observations.extend(survey.summary());
        }
        if let Some(evidence) = evidence {
            experiments.notes.similar = known_faults::similar(&evidence);
        }
        Ok(causes)
    }

    fn line_of(kind: JailbreakCause, source: &SourceFile) -> Option<SourceLine> {
        if !kind.is_in_the_sum() {
            return None;
        }
        let parsed = ParsedSource::parse(source.language.name, &source.bytes)?;
        source.line(line_of_sum(&parsed)?)
    }

    fn remedy_for(cause: GeneralCause) -> Option<&'static str> {
        match cause {
            GeneralCause::EndlessLoop => Some(
                "keep one distance for each cell, and queue the cell only if \
                 it is new or that has strictly improved",
            ),
            GeneralCause::EndlessRecursion => Some(
                "mark a cell as visited before the recursive call, \
                 and check the base case",
            ),
            _ => None,
        }
    }

    /// A lost last character matters only if it was the way out, as it is in
    /// one of the corner cases.
    fn line_ending_probes(&self, seed: u64) -> Vec<Vec<Map>> {
        [themes::small(), themes::corners()]
            .iter()
            .map(|theme| theme.maps_up_to(&self.scope, seed, PROBE_CELLS))
            .filter(|maps| !maps.is_empty())
            .collect()
    }
}

/// What the program printed for the counterexample and for the survey. `None`
/// unless it always prints a number for each case.
fn wrong_numbers(experiments: &MapExperiments<'_>, survey: &Survey) -> Option<Vec<Printout>> {
    let failure = experiments.failure;
    if failure.run.verdict != Verdict::WrongAnswer || survey.is_broken() {
        return None;
    }
    let mut printouts = vec![Printout::from_trial(failure)?];
    printouts.extend_from_slice(&survey.printouts);
    Some(printouts)
}

fn causes_in_one_map(
    experiments: &mut MapExperiments<'_>,
    map: &Map,
    survey: &Survey,
) -> Result<Vec<MapCause>> {
    let mut causes = conditions::causes(experiments, map, survey)?;
    if causes.is_empty() {
        causes.extend(variations::cause(experiments, map, survey)?);
    }
    if causes.is_empty() && survey.is_broken() {
        let maps = Survey::files().concat();
        causes.extend(pattern::cause_of_crash(experiments, map, &maps)?);
    }
    Ok(causes)
}
