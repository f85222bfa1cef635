//! A program that fails only in one special case of the spec, such as the smallest
//! size or equal values.
//!
//! Each special case that the counterexample is in is a hypothesis. It stands if inputs
//! outside that case all pass, while many inside it fail.

use std::collections::HashSet;

use jailbreak_fuzz::diagnose::{Cause, Experiments, GeneralCause};
use jailbreak_harness::Result;
use jailbreak_spec::{Input, Scale, Spec, SpecialCase, Style, Theme};

use crate::problem::CustomProblem;

/// So many inputs are generated, of each style and each of these scales in turn. Only
/// some are run.
const POOL: u64 = 1800;
const SCALES: [Scale; 5] = [
    Scale::Tiny,
    Scale::Small,
    Scale::Tiny,
    Scale::Small,
    Scale::Minimum,
];

/// How many inputs outside the case must pass, and how many inside it are tried.
struct Round {
    controls: usize,
    instances: usize,
}

/// The second is for a mistake that only a few inputs in the case show.
const ROUNDS: [Round; 2] = [
    Round {
        controls: 60,
        instances: 20,
    },
    Round {
        controls: 150,
        instances: 60,
    },
];

/// So many of the instances must fail. If the case did not matter, that many failures
/// would all miss the controls less than once in 2,000 times.
const LEAST_FAILING: usize = 6;

/// A hypothesis that has stood.
struct Support {
    case: SpecialCase,
    controls: usize,
    tried: usize,
    failing: usize,
}

/// The inputs to choose from, each with whether the program passes it once that is
/// known.
struct Survey<'s, 'e> {
    experiments: &'s mut Experiments<'e, CustomProblem>,
    pool: Vec<(Input, Option<Outcome>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Passed,
    Failed,
    /// It is not legal, it has no answer, or the time has run out.
    Unknown,
}

pub(super) fn cause(
    experiments: &mut Experiments<'_, CustomProblem>,
) -> Result<Option<Cause<GeneralCause>>> {
    let generator = experiments.problem().spec_generator.as_ref();
    let Some(generator) = generator
        .filter(|_| experiments.can_afford((ROUNDS[0].controls + ROUNDS[0].instances) as u32))
    else {
        return Ok(None);
    };
    let Some(counterexample) = generator.read(&experiments.failure.test.input) else {
        return Ok(None);
    };
    let spec = &generator.spec.spec;
    let mut hypotheses = spec.special_cases();
    hypotheses.retain(|each| each.holds_for(&counterexample));
    if hypotheses.is_empty() {
        return Ok(None);
    }

    let mut survey = Survey {
        experiments,
        pool: pool(spec, counterexample.values()),
    };
    let mut supported = Vec::new();
    for case in hypotheses {
        supported.extend(survey.test(case)?);
    }
    // The case in which the most inputs fail is the nearest to the mistake.
    let best = supported
        .into_iter()
        .min_by_key(|each| 1000 * each.tried / each.failing);
    Ok(best.map(|Support { case, controls, tried, failing }| {
        Cause::new(
            GeneralCause::SpecialCase,
            format!("mishandles the case that {case}"),
            format!("it fails {failing} of {tried} such inputs, and none of {controls} others that are at least as large as this one"),
            "follow the program by hand on this input, and check what it assumes of that case",
        )
    }))
}

/// A smaller input than the counterexample could pass for its size alone, so each has
/// at least `least_values`. One that repeats would add no evidence.
fn pool(spec: &Spec, least_values: usize) -> Vec<(Input, Option<Outcome>)> {
    let themes = SCALES.into_iter().cycle().zip(Style::ALL.iter().cycle());
    let inputs = (0..POOL)
        .zip(themes)
        .filter_map(|(seed, (scale, &style))| spec.generate(seed, Theme::new(scale, style)));
    let mut seen = HashSet::new();
    inputs
        .filter(|input| input.values() >= least_values && seen.insert(input.to_bytes()))
        .map(|input| (input, None))
        .collect()
}

impl Survey<'_, '_> {
    fn test(&mut self, case: SpecialCase) -> Result<Option<Support>> {
        for Round {
            controls,
            instances,
        } in ROUNDS
        {
            if !self.passes_outside(&case, controls)? {
                break;
            }
            let mut inside = self.indices(|input| case.holds_for(input));
            inside.truncate(instances);
            let mut failing = 0;
            for &index in &inside {
                failing += usize::from(self.outcome(index)? == Outcome::Failed);
            }
            if failing >= LEAST_FAILING {
                let tried = inside.len();
                return Ok(Some(Support {
                    case,
                    controls,
                    tried,
                    failing,
                }));
            }
        }
        Ok(None)
    }

    fn passes_outside(&mut self, case: &SpecialCase, controls: usize) -> Result<bool> {
        let outside = self.indices(|input| !case.holds_for(input));
        if outside
            .iter()
            .any(|&index| self.pool[index].1 == Some(Outcome::Failed))
        {
            return Ok(false);
        }
        let mut passed = 0;
        for index in outside.into_iter().take(2 * controls) {
            match self.outcome(index)? {
                Outcome::Failed => return Ok(false),
                Outcome::Passed => passed += 1,
                Outcome::Unknown => {}
            }
            if passed == controls {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn indices(&self, is_wanted: impl Fn(&Input) -> bool) -> Vec<usize> {
        (0..self.pool.len())
            .filter(|&index| is_wanted(&self.pool[index].0))
            .collect()
    }

    fn outcome(&mut self, index: usize) -> Result<Outcome> {
        let (input, known) = &mut self.pool[index];
        if let Some(outcome) = *known {
            return Ok(outcome);
        }
        if !self.experiments.can_afford(1) {
            return Ok(Outcome::Unknown);
        }
        let cancel = self.experiments.options().cancel;
        let trial = match self.experiments.problem().test_of(input.clone(), cancel)? {
            Some(test) => self.experiments.try_on(test)?,
            None => None,
        };
        Ok(*known.insert(match trial {
            Some(trial) if trial.run.passed() => Outcome::Passed,
            Some(_) => Outcome::Failed,
            None => Outcome::Unknown,
        }))
    }
}
