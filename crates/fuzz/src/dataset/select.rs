//! The steps by which the tests are chosen.

use std::time::Duration;

use jailbreak_harness::{Budget, Cancel, Described, Result, Solution, parallel};

use super::against_program;
use super::draft::{Draft, DraftKind, Purpose};
use super::minimize::{Caught, Minimizer};
use super::recipes::Recipes;
use crate::Status;
use crate::grade::{Catch, Grade, KnownFault, Miss, SlowFaults};
use crate::subject::Subject;

/// One group of a dataset, or the whole of a set that has no groups.
pub(super) struct Part<P> {
    /// The problem under this part's constraints.
    pub problem: P,
    /// The name of the group, if it is one.
    pub group: Option<String>,
    pub seed: u64,
}

/// The tests of one [`Part`].
pub(super) struct Selection<P: Recipes> {
    pub drafts: Vec<Draft<P::Test>>,
    /// The faults that no legal file was found to expose.
    pub unexposed: Vec<P::Fault>,
}

pub(super) struct Selector<'a, P: Recipes> {
    /// Variants of each random test.
    pub rounds: u32,
    /// Whether to keep the recipe's sample. A package has its own.
    pub keeps_sample: bool,
    /// Programs that some test must fail.
    pub wrong: &'a [&'a dyn Solution<P::Test>],
    /// How long to search for a test that fails each of those.
    pub search_time: Duration,
    /// If given, each part is cut down to so many files, unless it takes more
    /// to catch everything.
    pub most_files: Option<usize>,
    pub status: Status<'a>,
    pub cancel: Cancel<'a>,
}

/// A part while its tests are being chosen.
struct Shortlist<'a, P: Recipes> {
    drafts: Vec<Draft<P::Test>>,
    /// Each file in it has its index in `drafts` for a number.
    grade: Grade<'a, P>,
    unexposed: Vec<P::Fault>,
    seed: u64,
    cancel: Cancel<'a>,
}

impl<'a, P: Recipes> Selector<'a, P> {
    /// A selection for each of `parts`, in that order.
    pub fn select(&self, parts: Vec<Part<P>>) -> Result<Vec<Selection<P>>> {
        let mut shortlists: Vec<Shortlist<'a, P>> =
            parallel::try_map(parts, |part| self.catch_known_faults(part))?;
        for program in 0..self.wrong.len() {
            self.catch_program(program, &mut shortlists)?;
            share_catches(program, &mut shortlists)?;
        }
        if self.most_files.is_some() {
            (self.status)("choosing the files to keep".into());
        }
        parallel::try_map(shortlists, |shortlist| shortlist.finish(self.most_files))
    }

    /// The recipe's files, and one more for each fault that they miss.
    fn catch_known_faults(&self, part: Part<P>) -> Result<Shortlist<'a, P>> {
        (self.status)(match &part.group {
            Some(name) => format!("choosing the tests of {name}"),
            None => "choosing the tests".into(),
        });
        let mut drafts = part.problem.recipe(part.seed, self.rounds, self.cancel)?;
        drafts.retain(|draft| self.keeps_sample || draft.kind != DraftKind::Sample);

        let grade = Grade::new(part.problem)
            .with_known_faults()
            .with_programs(self.wrong.iter().copied());
        let mut shortlist = Shortlist {
            drafts: Vec::new(),
            grade,
            unexposed: Vec::new(),
            seed: part.seed,
            cancel: self.cancel,
        };
        for draft in drafts {
            let slow_faults = match draft.kind {
                DraftKind::Full | DraftKind::Costly => SlowFaults::Run,
                DraftKind::Sample | DraftKind::Ordinary => SlowFaults::Skip,
            };
            shortlist.add(draft, slow_faults)?;
        }
        shortlist.expose_missed_faults()?;
        Ok(shortlist)
    }

    /// Searches in one part after another, until some test fails the wrong
    /// program with this index.
    fn catch_program(&self, program: usize, shortlists: &mut [Shortlist<'a, P>]) -> Result<()> {
        let solution = self.wrong[program];
        // The last group is usually the least constrained.
        for index in (0..shortlists.len()).rev() {
            if shortlists.iter().any(|each| each.catches_program(program)) {
                break;
            }
            let name = solution.name();
            (self.status)(format!("looking for a test that fails {name}"));
            let shortlist = &mut shortlists[index];
            let subject = Subject {
                problem: &shortlist.grade.problem,
                solution,
                cancel: self.cancel,
            };
            let budget = Budget::new(self.search_time);
            if let Some(draft) = against_program::search(subject, shortlist.seed, budget)? {
                shortlist.add(draft, SlowFaults::Run)?;
            }
        }
        Ok(())
    }
}

/// A test that fails the wrong program with this index goes to each other part
/// that allows it, so that the program does not earn that part's points.
fn share_catches<P: Recipes>(program: usize, shortlists: &mut [Shortlist<'_, P>]) -> Result<()> {
    let catching: Vec<Draft<P::Test>> = shortlists
        .iter()
        .filter_map(|each| each.catcher_of(program))
        .collect();
    for shortlist in shortlists {
        for draft in &catching {
            if !shortlist.catches_program(program)
                && shortlist
                    .grade
                    .problem
                    .allows(&draft.test(shortlist.cancel)?)
            {
                shortlist.add(draft.clone(), SlowFaults::Skip)?;
            }
        }
    }
    Ok(())
}

impl<P: Recipes> Shortlist<'_, P> {
    /// The draft that first failed the wrong program with this index.
    fn catcher_of(&self, program: usize) -> Option<Draft<P::Test>> {
        let catch = self.grade.programs[program].caught.as_ref()?;
        Some(self.drafts[catch.file].clone())
    }

    /// Adds `draft`, and runs whatever is not yet caught on it.
    fn add(&mut self, draft: Draft<P::Test>, slow_faults: SlowFaults) -> Result<()> {
        if self.grade.has_uncaught(slow_faults) {
            let test = draft.test(self.cancel)?.into();
            let file = self.drafts.len();
            self.grade.add_for(slow_faults, file, &test, self.cancel)?;
        }
        self.drafts.push(draft);
        Ok(())
    }

    fn catches_program(&self, program: usize) -> bool {
        self.grade.programs[program].caught.is_some()
    }

    fn expose_missed_faults(&mut self) -> Result<()> {
        let mut without_remedy = Vec::new();
        for Miss { fault, remedy } in self.grade.misses(self.cancel)? {
            match remedy {
                None => without_remedy.push(fault),
                Some(test) if self.misses(&fault) => {
                    let Described { file, description } = fault.test_against();
                    // The search for it takes no seed.
                    let draft = Draft::ready(file, Purpose::ExposesFault(description), 0, test);
                    self.add(draft, SlowFaults::Run)?;
                }
                Some(_) => {}
            }
        }
        // A file that was added for one fault may have exposed another.
        without_remedy.retain(|fault| self.misses(fault));
        self.unexposed = without_remedy;
        Ok(())
    }

    fn misses(&self, fault: &P::Fault) -> bool {
        self.grade.uncaught_faults().any(|other| other == fault)
    }

    fn finish(self, most_files: Option<usize>) -> Result<Selection<P>> {
        let drafts = match most_files {
            Some(most_files) => self.minimized(most_files)?,
            None => self.drafts,
        };
        Ok(Selection {
            drafts,
            unexposed: self.unexposed,
        })
    }

    fn minimized(&self, most_files: usize) -> Result<Vec<Draft<P::Test>>> {
        let mut caught = Vec::new();
        for target in &self.grade.faults {
            caught.extend(self.caught(&target.solution, target.caught.as_ref()));
        }
        for target in &self.grade.programs {
            caught.extend(self.caught(target.solution, target.caught.as_ref()));
        }
        let problem = &self.grade.problem;
        let mut packed = problem.packed_recipe(self.seed, self.cancel)?;
        packed.truncate(most_files);
        let minimizer = Minimizer {
            problem,
            caught,
            cancel: self.cancel,
        };
        minimizer.choose(packed, &self.drafts)
    }

    fn caught<'s>(
        &'s self,
        solution: &'s dyn Solution<P::Test>,
        catch: Option<&'s Catch>,
    ) -> Option<Caught<'s, P::Test>> {
        catch.map(|catch| Caught {
            solution,
            draft: &self.drafts[catch.file],
            run: &catch.run,
        })
    }
}
