//! Grading a user's test set, as a whole and group by group.

use std::iter;

use anyhow::Result;
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_core::{Skipped, contest};
use jailbreak_files::input;
use jailbreak_fuzz::grade::Grade;
use jailbreak_harness::Program;
use jailbreak_harness::table::SavedTest;
use jailbreak_harness::text::counted;
use rayon::prelude::*;

use super::scorecard::Scorecard;
use crate::cli::test_set::{self, AnswerErrors, Rules, TestPaths, test};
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
        rules: &'a Rules,
        programs: &'a [Program],
        skipped: impl Fn(&str, &Skipped),
        status: impl Fn(String),
    ) -> Result<Self> {
        let mut graded = Self::without_tests(rules, programs);
        graded.doubts.extend(rules.misplaced(tests));
        graded.doubts.extend(test_set::why_no_known_faults(rules));
        for paths in tests {
            status(format!("grading {}", input::name(&paths.input)));
            let (test, answer_errors) = test::read(paths, &skipped)?;
            graded.answer_files += paths.answers.len();
            graded.answer_errors.extend(answer_errors);
            graded.add_test(rules, paths, &test)?;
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

    fn without_tests(rules: &'a Rules, programs: &'a [Program]) -> Self {
        let contest = Jailbreak::default();
        let mut whole = Grade::new(contest.constrained(rules.constraints.clone()))
            .with_programs(programs.iter().map(|program| program as _));
        if rules.groups.is_empty() {
            whole = whole.with_known_faults();
        }

        let mut groups = Vec::new();
        for group in &rules.groups {
            let problem = contest.constrained(group.constraints.clone());
            let grade = Grade::new(problem).with_known_faults();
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

    /// Grades a file as part of the whole set and of its group.
    fn add_test(
        &mut self,
        rules: &Rules,
        paths: &TestPaths,
        saved: &SavedTest<TestFile>,
    ) -> Result<()> {
        let name = input::name(&paths.input);
        let most_cases = rules.constraints_of(paths).cases;
        // Cases are often gathered in one long file, which can stand for
        // several of the contest's.
        if saved.test.maps.len() > most_cases && most_cases != contest::MAX_CASES {
            self.doubts.push(format!(
                "{name}: skipped it, since it has more than {}",
                counted(most_cases, "case")
            ));
            return Ok(());
        }

        let mut left_out = self.whole.add(&name, saved)?;
        if let Some(index) = rules.group_of(paths) {
            // A test in a group is held to the constraints of that group.
            left_out = self.groups[index].add(&name, saved)?;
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
        let mut scorecards = vec![&mut self.whole];
        scorecards.extend(&mut self.groups);
        scorecards.into_par_iter().try_for_each(|scorecard| {
            scorecard.misses = scorecard.grade.misses(interrupt::CANCEL)?;
            Ok(())
        })
    }
}
