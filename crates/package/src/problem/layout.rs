//! Telling the kinds of problem folder apart.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_files::input;

use super::parts::ProblemParts;
use super::{icpc, listing, plain, testcase_ac};
use crate::read::{SECRET_FOLDER, absolute};

/// A folder of any layout may have this.
const SPEC_FILE: &str = "input.spec";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The ICPC format, which Kattis and DOMjudge use, in any version.
    Icpc,
    TestcaseAc,
    /// Programs that are named after their roles, and tests.
    Plain,
}

impl Layout {
    pub fn of_folder(folder: &Path) -> Self {
        if is_icpc(folder) {
            Self::Icpc
        } else if testcase_ac::is_problem(folder) {
            Self::TestcaseAc
        } else {
            Self::Plain
        }
    }
}

fn is_icpc(folder: &Path) -> bool {
    let has_settings = ["problem.yaml", "domjudge-problem.ini"]
        .iter()
        .any(|name| folder.join(name).is_file());
    let has_layout = folder.join(SECRET_FOLDER).is_dir() && folder.join("submissions").is_dir();
    (has_settings && folder.join("data").is_dir()) || has_layout
}

/// The package that has `path` among its tests, if any does. A plain folder
/// does not count, since nothing marks it as one problem's.
pub fn enclosing_package(path: &Path) -> Option<PathBuf> {
    let path = absolute(path);
    let package = path.ancestors().find(|folder| {
        (path.starts_with(folder.join("data")) && is_icpc(folder))
            || (path.starts_with(folder.join("tests"))
                && folder.join(plain::POLYGON_FILE).is_file())
            || (path.parent() == Some(folder)
                && path.is_file()
                && folder.join(testcase_ac::METADATA).is_file())
    })?;
    Some(package.into())
}

impl ProblemParts {
    /// Fails for a problem that is not a batch problem.
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(
            folder.is_dir(),
            "{} is not a folder; a problem is one, and a zip must be unpacked \
             first",
            input::name(folder)
        );
        let parts = match Layout::of_folder(folder) {
            Layout::Icpc => icpc::read(folder)?,
            Layout::TestcaseAc => testcase_ac::read(folder)?,
            Layout::Plain => plain::read(folder)?,
        };
        Ok(Self {
            spec: Some(folder.join(SPEC_FILE)).filter(|path| path.is_file()),
            header_folders: listing::header_folders(folder),
            ..parts
        })
    }
}

/// The error for a problem of a `kind` that is not supported. `evidence` is the
/// file that shows that.
pub(super) fn refusal(evidence: &Path, kind: &str) -> anyhow::Error {
    anyhow::anyhow!(
        "{}: this problem {kind}; only problems that read one input and print \
         one output are supported",
        input::name(evidence)
    )
}
