//! Grading a user's test set, as a whole and group by group.

use std::iter;

use anyhow::Result;
use jailbreak_core::{Skipped, contest};
use jailbreak_files::input;
use jailbreak_fuzz::faults::{CATALOGUE, Exposures};
use jailbreak_fuzz::grade::Grade;
use jailbreak_harness::table::Test;
use jailbreak_harness::text::counted;
use jailbreak_harness::{Program, Solution};
use rayon::prelude::*;

use super::scorecard::Scorecard;
use crate::input::answers::AnswerErrors;
use crate::input::find::TestPaths;
use crate::input::problem::Problem;
use crate::input::test;
use crate::interrupt;

pub struct GradedSet<'a> {
    /// The programs are graded on the whole set. So are the known faults, if
    /// there are no groups.
    pub whole: Scorecard<'a>,
    /// The known faults are graded on each group.
    pub groups: Vec<Scorecard<'a>>,
    pub answer_files: usize,
    pub answer_errors: AnswerErrors,
    /// What was not graded, and why.
    pub doubts: Vec<String>,
}

impl<'a> GradedSet<'a> {
    /// `skipped` is given any text that the reader skips in a file, and
    /// `status` is told what is being done now.
    pub fn grade(
        tests: &[&TestPaths],
        problem: &'a Problem,
        programs: &'a [Program],
        skipped: impl Fn(&str, &Skipped),
        status: impl Fn(String),
    ) -> Result<Self> {
        let mut graded = Self::without_tests(problem, programs);
        graded.doubts.extend(problem.misplaced(tests));
        graded.doubts.extend(problem.without_known_faults());
        for paths in tests {
            status(format!("grading {}", input::name(&paths.input)));
            let (test, answer_errors) = test::read(paths, &skipped)?;
            graded.answer_files += paths.answers.len();
            graded.answer_errors.extend(answer_errors);
            graded.add_test(problem, paths, &test)?;
        }
        status("looking for files that expose the faults that were not caught".into());
        graded.find_misses()?;
        Ok(graded)
    }

    /// That of the whole set, and then that of each group.
    pub fn scorecards(&self) -> impl Iterator<Item = &Scorecard<'a>> {
        iter::once(&self.whole).chain(&self.groups)
    }

    pub fn has_finding(&self) -> bool {
        self.answer_errors.count() > 0 || self.scorecards().any(Scorecard::has_gap)
    }

    fn without_tests(problem: &'a Problem, programs: &'a [Program]) -> Self {
        let faults = CATALOGUE.iter().filter(|_| problem.groups.is_empty());
        let programs = programs.iter().map(|program| program as &dyn Solution);
        let whole = Grade::new(faults, programs, problem.constraints.clone());
        let mut groups = Vec::new();
        for group in &problem.groups {
            let grade = Grade::new(CATALOGUE, [], group.constraints.clone());
            groups.push(Scorecard::new(Some(&group.name), grade));
        }
        Self {
            whole: Scorecard::new(None, whole),
            groups,
            answer_files: 0,
            answer_errors: AnswerErrors::default(),
            doubts: Vec::new(),
        }
    }

    /// Grades `test` as part of the whole set and of its group.
    fn add_test(&mut self, problem: &Problem, paths: &TestPaths, test: &Test) -> Result<()> {
        let name = input::name(&paths.input);
        let most_cases = problem.constraints_of(paths).cases;
        // Cases are often gathered in one long file, which can stand for
        // several of the contest's.
        if test.input.maps.len() > most_cases && most_cases != contest::MAX_CASES {
            self.doubts.push(format!(
                "{name}: skipped it, since it has more than {}",
                counted(most_cases, "case")
            ));
            return Ok(());
        }

        let mut left_out = self.whole.grade.add(&name, test, interrupt::CANCEL)?;
        if let Some(index) = problem.group_of(paths) {
            // A test in a group is held to the constraints of that group.
            let grade = &mut self.groups[index].grade;
            left_out = grade.add(&name, test, interrupt::CANCEL)?;
        }
        if left_out > 0 {
            self.doubts.push(format!(
                "{name}: skipped {} that the problem does not allow; \
                 `validate` says why",
                counted(left_out, "case")
            ));
        }
        Ok(())
    }

    /// Fills in the misses of every scorecard, in parallel.
    fn find_misses(&mut self) -> Result<()> {
        let exposures = Exposures::default();
        let mut scorecards = vec![&mut self.whole];
        scorecards.extend(&mut self.groups);
        scorecards.into_par_iter().try_for_each(|scorecard| {
            scorecard.misses = scorecard.grade.misses(&exposures, interrupt::CANCEL)?;
            Ok(())
        })
    }
}
