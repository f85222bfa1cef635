//! Choosing a few files that catch all that a whole set does.

use jailbreak_core::Map;
use jailbreak_gen::shrink::Shrinker;
use jailbreak_harness::table::{self, Runs};
use jailbreak_harness::{Cancel, Result, Run, Solution, TestFile, Verdict};

use super::draft::Draft;
use super::recipe::distinct;
use crate::constraints::Constraints;

/// How many candidates are tried to find the cases of a file that matter.
const SHRINK_RUNS: usize = 60;

/// A wrong solution, with a file of the whole set that it fails.
pub(super) struct Catch<'a> {
    pub solution: &'a dyn Solution,
    pub draft: &'a Draft,
    pub run: &'a Run,
}

pub(super) struct Minimizer<'a> {
    pub catches: Vec<Catch<'a>>,
    pub constraints: &'a Constraints,
    pub cancel: Cancel<'a>,
}

impl Minimizer<'_> {
    /// As many files as are in `packed`, unless it takes more. `whole` is the
    /// set that the catches are in.
    pub fn choose(&self, mut packed: Vec<Draft>, whole: &[Draft]) -> Result<Vec<Draft>> {
        let missed = self.missed_by(&packed)?;
        if missed.is_empty() {
            return Ok(packed);
        }
        // The cases that are needed take the place of the last ones in the
        // first file.
        let needed = missed
            .iter()
            .map(|catch| self.cases_that_matter(catch))
            .collect::<Result<Vec<_>>>()?;
        let mut pool = self.files_of(needed, &packed[0]);
        let original = std::mem::replace(&mut packed[0], pool[0].clone());
        if self.missed_by(&packed)?.is_empty() {
            return Ok(packed);
        }
        let most = packed.len();
        pool = distinct([packed, vec![original], pool, whole.to_vec()].concat());
        let mut chosen = self.cover(&pool)?;
        let spare: Vec<usize> = (0..pool.len())
            .filter(|file| !chosen.contains(file))
            .collect();
        chosen.extend(spare.into_iter().take(most.saturating_sub(chosen.len())));
        chosen.sort_unstable();
        Ok(chosen.into_iter().map(|file| pool[file].clone()).collect())
    }

    fn missed_by(&self, drafts: &[Draft]) -> Result<Vec<&Catch<'_>>> {
        let mut missed: Vec<_> = self.catches.iter().collect();
        for draft in drafts {
            let solutions: Vec<_> = missed.iter().map(|catch| catch.solution).collect();
            let mut runs = self
                .run_all(&solutions, std::slice::from_ref(draft))?
                .into_iter();
            missed.retain(|_| runs.next().is_some_and(|runs| !runs.verdict().is_failure()));
        }
        Ok(missed)
    }

    fn run_all(&self, solutions: &[&dyn Solution], drafts: &[Draft]) -> Result<Vec<Runs>> {
        let load = |file: usize| Result::<_>::Ok(drafts[file].input().into());
        table::run_all(solutions, drafts.len(), load, self.cancel)?
            .into_iter()
            .collect()
    }

    fn cases_that_matter(
        &self,
        Catch {
            solution,
            draft,
            run,
        }: &Catch<'_>,
    ) -> Result<Vec<Map>> {
        let mut shrinker =
            Shrinker::new((draft.maps)(), run.case, &self.constraints.size, 1).cases_only();
        // With fewer cases, a slow program would fail only just.
        for _ in 0..if run.verdict == Verdict::TimeLimit {
            0
        } else {
            SHRINK_RUNS
        } {
            let Some(input) = shrinker.next().map(TestFile::new) else {
                break;
            };
            let again = solution.run(&input, self.cancel.into())?;
            if again.verdict == run.verdict {
                shrinker.accept(input.maps, again.case);
            }
        }
        Ok(shrinker.best().to_vec())
    }

    /// Joins the `needed` runs of cases into few files, shortest first, and
    /// fills each up with the cases of `filler`.
    fn files_of(&self, mut needed: Vec<Vec<Map>>, filler: &Draft) -> Vec<Draft> {
        needed.sort_by_key(Vec::len);
        let mut files: Vec<Vec<Map>> = Vec::new();
        for maps in needed {
            match files
                .last_mut()
                .filter(|file| file.len() + maps.len() <= self.constraints.cases)
            {
                Some(file) => file.extend(maps),
                None => files.push(maps),
            }
        }
        let draft = |(number, maps): (usize, Vec<Map>)| {
            let maps = maps
                .into_iter()
                .chain((filler.maps)())
                .take(self.constraints.cases)
                .collect();
            let purpose = format!(
                "cases that fail particular wrong solutions, and then {}",
                filler.purpose
            );
            Draft::of_maps(format!("targeted-{number}"), purpose, filler.seed, maps)
        };
        (1..).zip(files).map(draft).collect()
    }

    /// Greedy set cover, which prefers earlier files. A file that later ones
    /// make needless is dropped.
    fn cover(&self, pool: &[Draft]) -> Result<Vec<usize>> {
        let solutions: Vec<_> = self.catches.iter().map(|catch| catch.solution).collect();
        let runs = self.run_all(&solutions, pool)?;
        let caught = |files: &[usize]| {
            runs.iter()
                .filter(|runs| files.iter().any(|&file| runs.0[file].verdict.is_failure()))
                .count()
        };
        let (all, mut chosen) = (caught(&(0..pool.len()).collect::<Vec<_>>()), Vec::new());
        while caught(&chosen) < all {
            chosen.extend(
                (0..pool.len())
                    .rev()
                    .max_by_key(|&file| caught(&[&chosen[..], &[file]].concat())),
            );
        }
        for file in chosen.clone() {
            let others: Vec<usize> = chosen
                .iter()
                .copied()
                .filter(|&other| other != file)
                .collect();
            if caught(&others) == all {
                chosen = others;
            }
        }
        Ok(chosen)
    }
}
