//! The long part of the command: read the tests, build the programs, and run
//! them.

use anyhow::Result;
use indicatif::ProgressBar;
use jailbreak_batch::interrupt;
use jailbreak_custom::{Jury, Validators};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::text::counted;
use jailbreak_harness::{Error, Program};
use jailbreak_package::problem::Checking;
use jailbreak_pages::verdicts::{ProgramResult, VerdictTable};

use super::entrants::{self, Entrant};
use super::exam::Exam;
use super::flags::Flags;
use super::inspection::{Inspection, Inspector};
use super::selection::Selection;
use super::{groups, judging, text, too_slow};
use crate::cli::terminal;
use crate::cli::test_set::Rules;

const PARTIAL_SCORES: &str = "\
no marks are given, because the checker gives tests scores of its own";

pub struct Session<'a> {
    pub flags: &'a Flags,
    pub selection: &'a Selection,
    pub spinner: ProgressBar,
}

impl<'a> Session<'a> {
    /// Adds to `doubts` whatever keeps a table in which all pass from being a
    /// pass.
    pub fn run(self, entrants: &[Entrant], doubts: &mut Vec<String>) -> Result<VerdictTable> {
        let Self {
            flags, selection, ..
        } = self;
        let set = selection.files.set()?;
        // Limits that cannot be read are no fault of any one program.
        let other_limits = flags.limits.chosen(set)?;
        let exam = self.prepare(doubts)?;
        let groups = groups::find(flags.groups.as_deref(), selection, &exam, doubts)?;

        self.status("finding the limits".into());
        let note = |note| self.spinner.suspend(|| terminal::note(note));
        let own_limits = exam
            .jury
            .own_limits(flags.limits.given(), &note, interrupt::CANCEL)?;

        self.status(format!("compiling {}", counted(entrants.len(), "program")));
        let built = entrants::build_all(entrants, |entrant| {
            let mut program = self.build(entrant, &exam.jury)?;
            program.choose_limits(exam.jury.limits_for(own_limits, &program).or(other_limits));
            Ok(program)
        });
        let package = selection.folder.as_deref();
        let mut table = judging::run_all(&built, &exam, package, &|text| self.status(text))?;

        self.status("timing the programs that are too slow".into());
        too_slow::mark_safely_slow(&mut table, &built, &exam)?;
        if exam.jury.has_given_scores() && !groups.is_empty() {
            doubts.push(PARTIAL_SCORES.into());
        } else {
            table.groups = groups;
        }
        for program in &table.programs {
            if let ProgramResult::NotRun(reason) = &program.outcome {
                doubts.push(format!("{} did not run: {reason}", program.name));
            }
        }
        Ok(table)
    }

    /// Reads the tests, and builds what checks them.
    fn prepare(&self, doubts: &mut Vec<String>) -> Result<Exam<'a>> {
        let Self {
            flags, selection, ..
        } = *self;
        self.status(format!(
            "reading {}",
            counted(selection.tests.len(), "test")
        ));
        let mut inspection = self.inspect()?;

        let mut parts = selection.parts.clone();
        if inspection.fair.iter().all(|test| test.is_jailbreak) {
            parts.checking = Checking::Tokens;
        }
        let settings = flags.problem.settings(flags.limits.cache());
        let jury = Jury::new(parts, settings.clone(), interrupt::CANCEL)?;
        if flags.problem.validator.is_some() || flags.problem.spec.is_some() {
            let validators = Validators::build(jury.parts(), settings, interrupt::CANCEL)?;
            inspection.validate(&jury, &validators)?;
        }
        inspection.ensure_some_are_fair()?;

        self.spinner
            .suspend(|| terminal::warn_each(text::first_few(inspection.illegal)));
        doubts.extend(inspection.doubts);
        let exam = Exam {
            jury,
            tests: inspection.fair,
        };
        let doubt = exam.doubt_about_checker()?;
        self.spinner.suspend(|| terminal::warn_each(doubt));
        Ok(exam)
    }

    fn inspect(&self) -> Result<Inspection<'a>> {
        let set = self.selection.files.set()?;
        let has_manifest = set.is_some_and(|set| set.constraints.is_some());
        let rules = has_manifest.then(|| Rules::from_set(set));
        let inspector = Inspector {
            parts: &self.selection.parts,
            rules: rules.as_ref(),
            is_other_problem: self.flags.problem.is_given()
                || set.is_some_and(|set| set.subtasks.is_some()),
        };
        inspector.inspect(self.selection)
    }

    fn build(&self, entrant: &Entrant, jury: &Jury) -> Result<Program, Error> {
        if let Some(submission) = &entrant.submission {
            return jury.build_submission(&submission.program, interrupt::CANCEL);
        }
        let invocation = Invocation::File(entrant.path.clone());
        let mut program = Program::build(
            invocation,
            self.flags.limits.cache().as_ref(),
            interrupt::CANCEL,
        )?;
        program.probes_stack = true;
        Ok(program)
    }

    fn status(&self, text: String) {
        self.spinner.set_message(text);
    }
}
