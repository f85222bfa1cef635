//! Choosing a few files that catch all that a whole set does.
//!
//! It tries three sets, and takes the first that catches everything:
//!
//! 1. The problem's packed recipe.
//! 2. The same, with the cases that are still needed put in its first file, if
//!    a file can have several.
//! 3. A greedy cover, drawn from all of those files and the whole set.

use std::slice;

use jailbreak_harness::{Cancel, Problem, Result, Run, Solution, Verdict, parallel};

use super::draft::{Draft, DraftKind, Purpose, distinct};
use crate::subject::Subject;

/// How many proposals are tried to find the cases of a file that matter.
const SHRINK_RUNS: usize = 60;

/// A wrong solution, with a file of the whole set that it fails.
pub(super) struct Caught<'a, T> {
    pub solution: &'a dyn Solution<T>,
    pub draft: &'a Draft<T>,
    pub run: &'a Run,
}

pub(super) struct Minimizer<'a, P: Problem> {
    pub problem: &'a P,
    pub caught: Vec<Caught<'a, P::Test>>,
    pub cancel: Cancel<'a>,
}

type Drafts<P> = Vec<Draft<<P as Problem>::Test>>;

impl<'a, P: Problem> Minimizer<'a, P> {
    /// As many files as are in `packed`, unless it takes more. `whole` is the
    /// set in which the solutions were caught.
    pub fn choose(&self, packed: Drafts<P>, whole: &[Draft<P::Test>]) -> Result<Drafts<P>> {
        let missed = self.missed_by(&packed)?;
        if missed.is_empty() {
            return Ok(packed);
        }

        if self.problem.most_cases() == 1 {
            return self.cover([&packed, whole].concat(), packed.len());
        }

        let first = &packed[0];
        let targeted = self.targeted_files(&missed, first)?;
        let amended = [&targeted[..1], &packed[1..]].concat();
        if self.missed_by(&amended)?.is_empty() {
            return Ok(amended);
        }

        let pool = [&amended, slice::from_ref(first), &targeted, whole].concat();
        self.cover(pool, packed.len())
    }

    /// Few files of `pool` that catch all that it does, but at least `wanted`.
    fn cover(&self, pool: Drafts<P>, wanted: usize) -> Result<Drafts<P>> {
        let pool = distinct(pool, self.cancel)?;
        let all = Vec::from_iter(&self.caught);
        let catches: Vec<Vec<bool>> = parallel::try_map(&pool, |draft| self.catches(draft, &all))?;
        let chosen = filled_up(greedy_cover(&catches), pool.len(), wanted);
        Ok(chosen.into_iter().map(|file| pool[file].clone()).collect())
    }

    /// The solutions that pass all of `drafts`.
    fn missed_by(&self, drafts: &[Draft<P::Test>]) -> Result<Vec<&Caught<'a, P::Test>>> {
        let mut missed = Vec::from_iter(&self.caught);
        for draft in drafts {
            let catches = self.catches(draft, &missed)?;
            let pairs = missed.into_iter().zip(catches);
            missed = pairs
                .filter_map(|(each, is_caught)| (!is_caught).then_some(each))
                .collect();
        }
        Ok(missed)
    }

    /// For each of `solutions`, whether `draft` is seen to catch it.
    fn catches(
        &self,
        draft: &Draft<P::Test>,
        solutions: &[&Caught<'_, P::Test>],
    ) -> Result<Vec<bool>> {
        let test = draft.test(self.cancel)?;
        parallel::try_map(solutions, |caught| {
            if draft.kind == DraftKind::Costly && caught.draft.kind != DraftKind::Costly {
                return Ok(false);
            }
            Ok(caught
                .solution
                .run(&test, self.cancel.into())?
                .verdict
                .is_failure())
        })
    }

    /// Files that hold the cases which catch the `missed` solutions. Each is
    /// filled up with the cases of `filler`.
    fn targeted_files(
        &self,
        missed: &[&Caught<'_, P::Test>],
        filler: &Draft<P::Test>,
    ) -> Result<Drafts<P>> {
        let mut sequences = Vec::new();
        for caught in missed {
            sequences.push(self.problem.split(&self.cases_that_matter(caught)?));
        }
        let most_cases = self.problem.most_cases();
        let filler_cases = self.problem.split(&filler.test(self.cancel)?);

        let mut drafts = Vec::new();
        for (number, mut cases) in (1..).zip(pack(sequences, most_cases)) {
            cases.extend_from_slice(&filler_cases);
            cases.truncate(most_cases);
            drafts.push(Draft::ready(
                format!("targeted-{number}"),
                Purpose::Targeted(Box::new(filler.purpose.clone())),
                filler.seed,
                self.problem.join(cases),
            ));
        }
        Ok(drafts)
    }

    /// The file that catches a solution, less the cases that it does not need.
    fn cases_that_matter(&self, caught: &Caught<'_, P::Test>) -> Result<P::Test> {
        let mut smallest = caught.draft.test(self.cancel)?;
        // With fewer cases, a slow program would fail only just.
        if caught.run.verdict == Verdict::TimeLimit {
            return Ok(smallest);
        }
        let Some(mut shrinker) = self.problem.case_shrinker(&smallest, caught.run.case) else {
            return Ok(smallest);
        };
        let subject = Subject {
            problem: self.problem,
            solution: caught.solution,
            cancel: self.cancel,
        };
        // It counts runs and not time, so that the bytes of a set do not vary.
        for _ in 0..SHRINK_RUNS {
            let Some(input) = shrinker.propose(self.cancel)? else {
                break;
            };
            let test = subject.answer(input)?;
            let run = subject.run(&test)?;
            if run.verdict == caught.run.verdict {
                shrinker.accept(&test, run.case);
                smallest = test;
            }
        }
        Ok(smallest)
    }
}

/// Joins `sequences` of cases into few files, the shortest first. No sequence
/// is split.
fn pack<T>(mut sequences: Vec<Vec<T>>, most_cases: usize) -> Vec<Vec<T>> {
    sequences.sort_by_key(Vec::len);
    let mut files: Vec<Vec<T>> = Vec::new();
    for cases in sequences {
        match files.last_mut() {
            Some(file) if file.len() + cases.len() <= most_cases => file.extend(cases),
            _ => files.push(cases),
        }
    }
    files
}

/// Few files that catch every solution which any file does. `catches` says, for
/// each file, which solutions it catches. On a tie, the earlier file is
/// preferred.
fn greedy_cover(catches: &[Vec<bool>]) -> Vec<usize> {
    let all: Vec<usize> = (0..catches.len()).collect();
    let catchable = count_caught(catches, &all);
    let mut chosen = Vec::new();
    while count_caught(catches, &chosen) < catchable {
        let best = (0..catches.len())
            .rev()
            .max_by_key(|&file| count_caught(catches, &[&chosen[..], &[file]].concat()));
        chosen.extend(best);
    }
    // Later choices may have made an earlier one needless.
    for file in chosen.clone() {
        let mut others = chosen.clone();
        others.retain(|&other| other != file);
        if count_caught(catches, &others) == catchable {
            chosen = others;
        }
    }
    chosen
}

fn count_caught(catches: &[Vec<bool>], files: &[usize]) -> usize {
    let solutions = catches.first().map_or(0, Vec::len);
    (0..solutions)
        .filter(|&solution| files.iter().any(|&file| catches[file][solution]))
        .count()
}

/// `chosen` in order, with the earliest other files added until there are
/// `wanted`.
fn filled_up(mut chosen: Vec<usize>, files: usize, wanted: usize) -> Vec<usize> {
    for file in 0..files {
        if chosen.len() < wanted && !chosen.contains(&file) {
            chosen.push(file);
        }
    }
    chosen.sort_unstable();
    chosen
}
