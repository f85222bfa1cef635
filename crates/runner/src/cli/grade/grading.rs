//! Grading a user's test set, as a whole and group by group.

use std::iter;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_files::input;
use jailbreak_fuzz::grade::{Gradable, Grade};
use jailbreak_harness::table::SavedTest;
use jailbreak_harness::text::counted;
use jailbreak_harness::{Program, parallel};
use jailbreak_package::Rules;

use super::scorecard::Scorecard;
use crate::cli::test_set::{AnswerErrors, TestPaths};

pub struct GradedSet<'a, P: Gradable> {
    /// The programs are graded on the whole set. So are the known faults, if
    /// there are no groups.
    pub whole: Scorecard<'a, P>,
    /// The known faults are graded on each group.
    pub groups: Vec<Scorecard<'a, P>>,
    pub answer_files: usize,
    pub answer_errors: AnswerErrors,
    /// What was not graded, and why.
    pub doubts: Vec<String>,
    rules: &'a Rules<P>,
}

impl<'a, P: Gradable + Clone> GradedSet<'a, P> {
    /// It has none of `tests` yet.
    pub fn new(tests: &[&TestPaths], rules: &'a Rules<P>, programs: &'a [Program]) -> Self {
        let mut whole = Grade::new(rules.constraints.clone())
            .with_programs(programs.iter().map(|program| program as _));
        if rules.groups.is_empty() {
            whole = whole.with_known_faults();
        }
        let groups = rules.groups.iter().map(|group| {
            let grade = Grade::new(group.constraints.clone()).with_known_faults();
            Scorecard::new(Some(&group.name), grade)
        });
        Self {
            whole: Scorecard::new(None, whole),
            groups: groups.collect(),
            answer_files: 0,
            answer_errors: AnswerErrors::default(),
            doubts: rules.misplaced(tests),
            rules,
        }
    }

    /// That of the whole set, and then that of each group.
    pub fn scorecards(&self) -> impl Iterator<Item = &Scorecard<'a, P>> {
        iter::once(&self.whole).chain(&self.groups)
    }

    pub fn scorecards_mut(&mut self) -> Vec<&mut Scorecard<'a, P>> {
        iter::once(&mut self.whole)
            .chain(&mut self.groups)
            .collect()
    }

    pub fn has_finding(&self) -> bool {
        self.answer_errors.count() > 0 || self.scorecards().any(Scorecard::has_gap)
    }

    /// Grades a file as part of the whole set and of its group.
    pub fn add_test(&mut self, paths: &TestPaths, saved: &SavedTest<P::Test>) -> Result<()> {
        let name = input::name(&paths.input);
        let mut left_out = self.whole.add(&name, saved)?;
        let own_group = self.rules.group_of(paths);
        let is_shared = paths
            .membership
            .as_ref()
            .is_some_and(|membership| membership.set.shares_tests);
        for (index, group) in self.groups.iter_mut().enumerate() {
            if own_group == Some(index) {
                // A test in a group is held to the constraints of that group.
                left_out = group.add(&name, saved)?;
            } else if is_shared && group.grade.problem.allows(&saved.test) {
                group.add_shared(&name, saved)?;
            }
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
    pub fn find_misses(&mut self) -> Result<()> {
        parallel::try_for_each(self.scorecards_mut(), |scorecard| {
            scorecard.misses = scorecard.grade.misses(interrupt::CANCEL)?;
            Ok(())
        })
    }
}
