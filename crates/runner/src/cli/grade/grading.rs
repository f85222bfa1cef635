//! Grading a user's test set, as a whole and group by group.

use anyhow::Result;
use jailbreak_core::{Skipped, contest};
use jailbreak_files::input;
use jailbreak_fuzz::faults::{CATALOGUE, Exposures};
use jailbreak_fuzz::grade::{Grade, Miss};
use jailbreak_harness::Program;
use jailbreak_harness::text::counted;
use rayon::prelude::*;

use crate::input::answers::AnswerErrors;
use crate::input::find::TestPaths;
use crate::input::rules::Rules;
use crate::input::test;
use crate::interrupt;

/// The grade of one group, or of the whole set.
pub struct Section<'a> {
    pub group: Option<&'a str>,
    pub grade: Grade<'a>,
    pub misses: Vec<Miss>,
}

pub struct Graded<'a> {
    /// The whole set, and then each group. The programs are graded on the
    /// whole, and the faults on the groups, if any.
    pub sections: Vec<Section<'a>>,
    pub answer_files: usize,
    pub answer_errors: AnswerErrors,
    /// What was not graded, and why.
    pub doubts: Vec<String>,
}

impl<'a> Graded<'a> {
    pub fn of(
        tests: &[&TestPaths],
        problem: &'a Rules,
        programs: &'a [Program],
        skipped: impl Fn(&str, &Skipped),
        status: impl Fn(String),
    ) -> Result<Self> {
        let faults = CATALOGUE.iter().filter(|_| problem.groups.is_empty());
        let whole = Grade::new(
            faults,
            programs.iter().map(|program| program as _),
            problem.constraints.clone(),
        );
        let groups = problem.groups.iter().map(|group| {
            (
                Some(&group.name[..]),
                Grade::new(CATALOGUE, [], group.constraints.clone()),
            )
        });
        let sections = [(None, whole)]
            .into_iter()
            .chain(groups)
            .map(|(group, grade)| Section {
                group,
                grade,
                misses: Vec::new(),
            });
        let mut doubts = problem.misplaced(tests);
        doubts.extend(problem.without_known_faults());
        let mut graded = Self {
            sections: sections.collect(),
            answer_files: 0,
            answer_errors: AnswerErrors::default(),
            doubts,
        };
        for paths in tests {
            let name = input::name(&paths.input);
            status(format!("grading {name}"));
            let (test, answer_errors) = test::read(paths, &skipped)?;
            graded.answer_files += paths.answers.len();
            graded.answer_errors.extend(answer_errors);
            let most = problem.constraints_of(paths).cases;
            // Cases are often gathered in one long file, which can stand for
            // several of the contest's.
            if test.input.maps.len() > most && most != contest::MAX_CASES {
                graded.doubts.push(format!(
                    "{name}: skipped it, since it has more than {}",
                    counted(most, "case")
                ));
                continue;
            }
            let mut left_out = 0;
            for section in [0]
                .into_iter()
                .chain(problem.group_of(paths).map(|group| group + 1))
            {
                left_out = graded.sections[section]
                    .grade
                    .add(&name, &test, interrupt::CANCEL)?;
            }
            graded.doubts.extend((left_out > 0).then(|| {
                format!(
                    "{name}: skipped {} that the problem does not allow; `validate` says why",
                    counted(left_out, "case")
                )
            }));
        }
        status("looking for files that expose the faults that were not caught".into());
        let exposures = Exposures::default();
        graded.sections.par_iter_mut().try_for_each(|section| {
            section
                .grade
                .misses(&exposures, interrupt::CANCEL)
                .map(|misses| section.misses = misses)
        })?;
        Ok(graded)
    }

    pub fn has_finding(&self) -> bool {
        let has_miss = |Section { grade, misses, .. }: &Section<'_>| {
            misses.iter().any(|miss| miss.remedy.is_some())
                || grade.uncaught().any(|target| target.fault.is_none())
        };
        self.answer_errors.count() > 0 || self.sections.iter().any(has_miss)
    }
}
