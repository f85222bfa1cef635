//! Telling the kinds of problem folder apart.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_files::input;

use super::dataset::Manifest;
use super::parts::ProblemParts;
use super::{icpc, listing, plain, testcase_ac};
use crate::format::Format;
use crate::read::{SECRET_FOLDER, absolute};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The ICPC format, which Kattis and DOMjudge use, in any version.
    Icpc,
    TestcaseAc,
    /// Any other format that `dataset` writes, unless it has only tests of
    /// Jailbreak.
    Dataset,
    /// Programs that are named after their roles, and tests.
    Plain,
}

impl Layout {
    pub fn of_folder(folder: &Path) -> Self {
        if is_icpc(folder) {
            Self::Icpc
        } else if is_dataset(folder) {
            Self::Dataset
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

fn is_dataset(folder: &Path) -> bool {
    Manifest::of_folder(folder).is_some_and(|manifest| manifest.describes_a_problem())
}

/// The package that has `path` among its tests, if any does. A plain folder
/// does not count, since nothing marks it as one problem's.
pub fn enclosing_package(path: &Path) -> Option<PathBuf> {
    let path = absolute(path);
    let package = path.ancestors().find(|folder| {
        (path.starts_with(folder.join("data")) && is_icpc(folder))
            || is_dataset(folder)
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
        let manifest = Manifest::of_folder(folder);
        let mut parts = match (Layout::of_folder(folder), &manifest) {
            (Layout::Icpc, _) => icpc::read(folder)?,
            (Layout::TestcaseAc, _) => testcase_ac::read(folder)?,
            (Layout::Dataset, Some(manifest)) => manifest.read_parts(folder)?,
            (Layout::Dataset | Layout::Plain, _) => plain::read(folder)?,
        };
        if let Some(manifest) = manifest {
            manifest.drop_redundant_validator(folder, &mut parts);
        }
        let spec = Some(folder.join(Format::SPEC_FILE)).filter(|path| path.is_file());
        parts.spec = parts.spec.or(spec);
        parts.header_folders = listing::header_folders(folder);
        Ok(parts)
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
