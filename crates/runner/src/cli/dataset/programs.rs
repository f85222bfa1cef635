//! The user's wrong and right solutions, against which a dataset is checked.

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_harness::table::Runs;
use jailbreak_harness::{Limits, Program};
use jailbreak_package::Format;
use jailbreak_package::write::Submission;

use crate::cli::terminal::progress;

pub struct Programs {
    /// Some test must fail each of these.
    wrong: Vec<Builds>,
    /// These must pass every test.
    right: Vec<Builds>,
}

impl Programs {
    /// `package_limits` apply only if the format is a package.
    pub fn new(
        wrong: Vec<Program>,
        right: Vec<Program>,
        format: Format,
        package_limits: Limits,
    ) -> Result<Self> {
        let [wrong, right] = [wrong, right].map(|programs| {
            let programs = programs.into_iter();
            programs
                .map(|original| Builds::new(original, format, package_limits))
                .collect::<Result<_>>()
        });
        Ok(Self {
            wrong: wrong?,
            right: right?,
        })
    }

    pub fn wrong(&self) -> impl Iterator<Item = &Program> {
        self.wrong.iter().map(Builds::judged)
    }

    pub fn right(&self) -> impl Iterator<Item = &Program> {
        self.right.iter().map(Builds::judged)
    }

    /// What a package holds of each wrong program, and then of each right one.
    pub fn submissions(&self) -> impl Iterator<Item = Option<&Submission>> {
        let all = self.wrong.iter().chain(&self.right);
        all.map(|builds| builds.submission.as_ref())
    }

    /// Whether every wrong program fails a test, and no right one does.
    pub fn behave_as_expected(&self, runs: &[Runs]) -> bool {
        let (wrong, right) = runs.split_at(self.wrong.len());
        wrong.iter().all(|runs| runs.first_failure().is_some())
            && right.iter().all(|runs| runs.first_failure().is_none())
    }
}

/// One program as the user gave it, and as a package holds it.
struct Builds {
    original: Program,
    submission: Option<Submission>,
}

impl Builds {
    fn new(original: Program, format: Format, package_limits: Limits) -> Result<Self> {
        let submission = prepare_submission(&original, format)?;
        let mut builds = Self {
            original,
            submission,
        };
        let judged = builds.judged_mut();
        judged.probes_stack = true;
        // A package has the same limits for every language, and they decide its
        // programs' verdicts.
        if format.has_statement() {
            judged.choose_limits(package_limits.into());
        }
        Ok(builds)
    }

    /// The build that gets the verdict.
    fn judged(&self) -> &Program {
        match &self.submission {
            Some(submission) => &submission.program,
            None => &self.original,
        }
    }

    fn judged_mut(&mut self) -> &mut Program {
        match &mut self.submission {
            Some(submission) => &mut submission.program,
            None => &mut self.original,
        }
    }
}

/// What the package will hold of `program`, if there is a package.
fn prepare_submission(program: &Program, format: Format) -> Result<Option<Submission>> {
    if !format.has_statement() {
        return Ok(None);
    }
    let name = program.name();
    let _spinner = progress::spinner(format!("compiling {name} as the package has it"));
    Ok(Submission::prepare(program, format, interrupt::CANCEL)?)
}
