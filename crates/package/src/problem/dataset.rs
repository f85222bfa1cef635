//! A folder that `dataset` has written, where its manifest says more than its
//! layout does.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use jailbreak_files::file::has_digest;
use jailbreak_files::input;

use super::comparison;
use super::icpc;
use super::limits::ProblemLimits;
use super::parts::{Checking, Convention, ProblemParts, sort_by_speed};
use super::plain::tests_in;
use super::stored_test::TestSettings;
use crate::constraints::Unknown;
use crate::format::Format;
use crate::manifest::{StoredProblem, StoredSet};
use crate::read::{package_limits, read_manifest};
use crate::write::{ACCEPTED_FOLDER, CHECKER_FOLDER, INPUT_VALIDATOR};

pub(super) struct Manifest {
    format: Format,
    stored: StoredSet<Unknown>,
}

impl Manifest {
    /// One that cannot be read counts as none here. Finding the tests reports
    /// it.
    pub fn of_folder(folder: &Path) -> Option<Self> {
        let stored = read_manifest(folder).ok()??;
        let format = stored.layout?;
        Some(Self { format, stored })
    }

    /// Plain tests of Jailbreak need no problem to go with them.
    pub fn describes_a_problem(&self) -> bool {
        self.format.has_statement() || matches!(self.stored.problem, StoredProblem::Other(..))
    }

    /// The parts in `folder`, which is not in the ICPC format.
    pub fn read_parts(&self, folder: &Path) -> Result<ProblemParts> {
        let mut parts = ProblemParts {
            references: icpc::programs_in(&folder.join(ACCEPTED_FOLDER))?,
            are_references_accepted: true,
            spec: Some(folder.join(self.format.spec_file())).filter(|path| path.is_file()),
            validators: icpc::validators(folder)?,
            validator_convention: Convention::Icpc,
            checking: self.checking(folder),
            settings: Arc::new(self.settings().with_context(|| input::name(folder))?),
            limits: ProblemLimits {
                stated: package_limits::stated(folder),
                ..ProblemLimits::default()
            },
            ..ProblemParts::default()
        };
        sort_by_speed(&mut parts.references);
        parts.submissions = icpc::submissions_in(folder, &mut parts.submission_warnings)?;
        // DMOJ runs Python as it is, and not with PyPy.
        for submission in &mut parts.submissions {
            submission.program.language = None;
        }
        for mut test in tests_in(folder, &mut parts.doubts)? {
            let name = test.path().and_then(Path::file_name).unwrap_or_default();
            test.is_sample = name.to_string_lossy().contains("sample");
            test.settings = parts.settings.clone();
            parts.tests.push(test);
        }
        parts.tests.sort_by_key(|test| !test.is_sample);
        Ok(parts)
    }

    fn checking(&self, folder: &Path) -> Checking {
        let checker = folder.join(CHECKER_FOLDER);
        match &self.stored.problem {
            _ if checker.is_dir() => Checking::Checkers(vec![checker.into()], Convention::Icpc),
            StoredProblem::Other(problem, _) if problem.has_checker => {
                Checking::MissingChecker(folder.join(self.format.manifest()))
            }
            _ => Checking::Tokens,
        }
    }

    fn settings(&self) -> Result<TestSettings> {
        let mut settings = TestSettings::default();
        if let StoredProblem::Other(problem, _) = &self.stored.problem {
            settings.token_rules = comparison::from_flags(&problem.comparison)?;
        }
        Ok(settings)
    }

    /// The validator that was made from the spec says the same, and far more
    /// slowly, until someone edits one of them.
    pub fn drop_redundant_validator(&self, folder: &Path, parts: &mut ProblemParts) {
        let are_unedited = [INPUT_VALIDATOR, Format::SPEC_FILE].iter().all(|name| {
            let digest = self.stored.other_files.get(*name);
            digest.is_some_and(|digest| has_digest(folder, name.as_ref(), digest))
        });
        let validator = folder.join(INPUT_VALIDATOR);
        parts
            .validators
            .retain(|file| !are_unedited || file.path != validator);
    }
}
